"""The lobby, as a page shows it."""

from collections.abc import Iterator

from engine.bots import has_levels
from engine.games import GAMES, AnyGame, counts
from engine.presentation.actions.table import ACTIONS
from engine.presentation.dialogs.lobby import my_tables
from engine.presentation.narration.choice import by_season
from engine.presentation.narration.levels import LEVELS
from engine.presentation.page.buttons import action_button
from engine.presentation.page.forms import buttons
from engine.presentation.page.menus import WITH_FRIENDS, in_lobby
from engine.presentation.page.requests import Button, Request
from engine.presentation.page.stack import LOBBY
from engine.presentation.session.session import Session
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Part
from engine.presentation.words.game_words import words_of


class _Game(Part, frozen=True):
    title: str
    tagline: str
    pack: str
    emblem: tuple[str, ...]
    players: str
    play: Button


class _Shelf(Part, frozen=True):
    heading: str
    games: tuple[_Game, ...]


class _Lobby(Part, frozen=True):
    greeting: str
    friends: tuple[Button, ...]
    shelves: tuple[_Shelf, ...]
    tables: tuple[Button, ...]
    items: tuple[Button, ...]


def lobby_parts(session: Session) -> dict[str, object]:
    lang = session.lang
    greeting = lang.tr("Ciao, {name}! What shall we play?", name=session.visitor.name)
    items = buttons(LOBBY, in_lobby(session).items())
    friends = tuple(action_button(ACTIONS[name], session.situation, lang) for name in WITH_FRIENDS)
    mine = len(my_tables(session))
    lobby = _Lobby(greeting, friends, tuple(_shelves(session)), items[:mine], items[mine:])
    return {"room": "lobby", "path": "/", "lobby": lobby}


def _shelves(session: Session) -> Iterator[_Shelf]:
    lang, last = session.lang, session.visitor.last_practice

    def tile(game: AnyGame, play: Button) -> _Game:
        tagline, tableau = lang.say(words_of(game).tagline), tableau_of(game)
        players = lang.say(counts.in_words(game))
        return _Game(game.title, tagline, tableau.pack, tableau.emblem, players, play)

    label = lang.tr("Play now against bots")
    if last:
        game = GAMES[last.game]
        at_level = f"{label}: {lang.say(LEVELS[last.level])}" if has_levels(game) else label
        again = tile(game, Button(at_level, Request(command="play")))
        yield _Shelf(lang.tr("As last time"), (again,))
    for season, games in by_season().items():
        tiles = (tile(g, Button(label, Request(action="play", text=g.name))) for g in games)
        yield _Shelf(lang.say(season), tuple(tiles))
