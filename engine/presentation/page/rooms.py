"""All that a page shows apart from the felt: the lobby, and what surrounds a table."""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from engine.bots import has_levels
from engine.games import GAMES, AnyGame, counts
from engine.hub import Hold, Phase, Place, Presence, SeatView, TableView, Update, due_prompt
from engine.phrases import phrase
from engine.presentation.actions.status import onlookers, status_of
from engine.presentation.actions.table import ACTIONS
from engine.presentation.dialogs.lobby import my_tables
from engine.presentation.narration.choice import by_season
from engine.presentation.narration.events import held, hint, primer, status
from engine.presentation.narration.levels import LEVELS
from engine.presentation.narration.summary import last_time, podium_of
from engine.presentation.page.buttons import action_button, controls
from engine.presentation.page.forms import buttons
from engine.presentation.page.links import Link, handed
from engine.presentation.page.menus import WITH_FRIENDS, in_lobby
from engine.presentation.page.podium import my_results, placings
from engine.presentation.page.requests import Button, Request
from engine.presentation.page.sharing import once_for_all
from engine.presentation.page.stack import LOBBY
from engine.presentation.session.playback import Playback
from engine.presentation.session.session import Session
from engine.presentation.session.situation import situation_of
from engine.presentation.session.welcome import pinned
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import BACK, Part
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Kind

_AT_REST = Playback()
_ABSENCES = {
    Presence.AWAY: phrase("away"),
    Presence.DROPPED: phrase("disconnected"),
    Presence.GONE: phrase("left"),
}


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


class _Table(Part, frozen=True):
    game_id: str
    phase: Phase
    title: str
    terms: str
    tagline: str
    pack: str
    hand: int
    emblem: tuple[str, ...]
    is_open: bool = False
    back: str = BACK


class _Person(Part, frozen=True):
    name: str
    mark: str = ""
    is_absent: bool = False
    is_bot: bool = False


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


def table_parts(
    update: Update, playing: Playback | None, lang: Language, is_television: bool
) -> dict[str, object]:
    """The same object for all who have one role. With `playing`, while its beats are shown."""
    assert update.table
    view = (update.public or update).view
    everyones, by_role = _everyones(update.table, view, lang)
    role = playing is None, is_television or _role(update, lang)
    if (theirs := by_role.get(role)) is None:
        # A role is shared, so only a question is ever worded from a private view.
        seen = update if update.place.prompts else replace(update, view=view)
        made = _on_television if is_television else _in_hand
        theirs = by_role[role] = everyones | made(seen, playing, lang)
    return theirs


def own_parts(session: Session, update: Update, is_television: bool) -> dict[str, object]:
    """What may differ between any two pages at a table."""
    table, place = update.table, update.place
    assert table
    is_inviting = is_television or (
        place.is_host and table.phase is Phase.WAITING and not table.deadline
    )
    return {
        "mine": place.seats,
        "my_results": my_results(table, place, session.lang) if table.outcome else None,
        "pin": _pin(session) if table.pin else None,
        "invitation": _invitation(session, table) if is_inviting else None,
    }


def grid_parts(session: Session, update: Update, view: object) -> dict[str, object]:
    table, seats = update.table, update.place.seats
    assert table
    tableau, visitor = tableau_of(table.game), session.visitor
    if not tableau.has_grids:
        return {}
    names = {seat: table.seats[seat].name if len(seats) > 1 else "" for seat in seats}
    grids = (
        grid
        for seat, whose in names.items()
        for grid in tableau.grids(view, seat, whose, session.lang, visitor.preferences)
    )
    return {f"grid-{number}": grid for number, grid in enumerate(grids)}


@once_for_all
def _everyones(
    table: TableView, view: object, lang: Language
) -> tuple[dict[str, object], dict[Hashable, dict[str, object]]]:
    """The parts that all have alike, and room for those of each role that turns up."""
    is_over = table.phase is Phase.FINISHED
    parts: dict[str, object] = {
        "room": "table",
        "path": f"/{table.code}",
        "table": _table(table.game_id, table.phase, table.game, table.rules, lang),
        "people": _people(table.seats, table.host, table.stands_in, lang),
        "name": table.title,
        "last_time": last_time(table, lang),
        "is_alone": not table.has_company,
        "due": table.due,
        "hold": held(table, lang),
        "awaited": table.awaited,
        "onlookers": onlookers(table.queue, table.watchers, lang)[1:],
        "podium": placings(podium_of(table.ledger, lang)) if is_over else None,
    }
    return parts, {}


def _role(update: Update, lang: Language) -> Hashable:
    """All that `_in_hand` makes of a place. Most who wait for their turn have the same."""
    table, place = update.table, update.place
    assert table
    if place.prompts or place.is_host or place.is_waited_for or place.deadline:
        return place
    seats = len(place.seats), set(table.due).isdisjoint(place.seats)
    is_asking = place.namesake or any(each.name == place.name for each in table.requests)
    return (
        place if is_asking else seats,
        place.queued,
        not place.secret,
        place.is_novice,
        hint(update, lang),
    )


def _in_hand(update: Update, playing: Playback | None, lang: Language) -> dict[str, object]:
    assert update.table
    return {
        "deadline": _deadline(update.table, update.place),
        "hold": status(update, lang, Controls.TOUCH) if update.table.hold else "",
        "primer": primer(update, lang),
        "small_print": _small_print(update.table, update.place, lang),
        "standing": _standing(update.table, update.place, lang),
        "status": _status(update, playing, lang),
        "question": _question(update, lang),
        "controls": controls(update, situation_of(update, online=True), lang),
    }


def _on_television(update: Update, playing: Playback | None, lang: Language) -> dict[str, object]:
    table = update.table
    assert table
    is_quiet = playing or table.hold or table.phase is Phase.FINISHED
    return {
        "path": f"/tv/{table.code}",
        "deadline": _deadline(table, update.place),
        "status": "" if is_quiet else status(update, lang, Controls.TOUCH),
    }


@lru_cache(maxsize=2048)
def _table(game_id: str, phase: Phase, game: AnyGame, rules: object, lang: Language) -> _Table:
    words, tableau = words_of(game), tableau_of(game)
    terms, tagline = words.terms(rules, lang), lang.say(words.tagline)
    return _Table(
        game_id,
        phase,
        game.title,
        terms,
        tagline,
        tableau.pack,
        tableau.hand,
        tableau.emblem,
        tableau.is_open,
        tableau.back,
    )


@lru_cache(maxsize=2048)
def _people(
    seats: tuple[SeatView, ...], host: str | None, stands_in: bool, lang: Language
) -> tuple[_Person, ...]:
    role = phrase("stands in") if stands_in else phrase("host")

    def person(seat: SeatView) -> _Person:
        absence = _ABSENCES.get(seat.presence)
        mark = absence or (role if seat.name == host else LEVELS[seat.level] if seat.level else "")
        return _Person(seat.name, lang.say(mark), bool(absence), seat.presence is Presence.BOT)

    return tuple(map(person, seats))


def _deadline(table: TableView, place: Place) -> float | None:
    """My own when I am due, which may be longer than the others', or none."""
    if table.hold is Hold.WAIT:
        return table.wait_until
    is_mine = any(seat in place.seats for seat in table.due)
    return place.deadline if is_mine else table.deadline


def _status(update: Update, playing: Playback | None, lang: Language) -> str:
    """What has a place of its own on the page is left out."""
    table, place = update.table, update.place
    assert table
    if table.hold:
        return ""
    if due_prompt(place.prompts):
        return status(update, lang, Controls.TOUCH)
    if table.requests and place.is_host:
        return ""
    return hint(update, lang) or status_of(playing or _AT_REST, update, lang, Controls.TOUCH)


def _small_print(table: TableView, place: Place, lang: Language) -> str:
    """For the waiting room, and under the primer."""
    if table.phase is not Phase.WAITING and not place.is_novice:
        return ""
    said = []
    if any(each.money and getattr(table.rules, each.name) for each in table.game.settings):
        said.append(lang.tr("It is all play money."))
    if place.is_novice and table.timer:
        said.append(lang.tr("Your first turn has extra time."))
    return " ".join(said)


def _standing(table: TableView, place: Place, lang: Language) -> str:
    """Why someone who came to play is only watching."""
    if place.seats or not place.queued or table.phase is not Phase.PLAYING:
        return ""
    return lang.tr("This game began before you came. Your seat is ready for the next one.")


def _pin(session: Session) -> dict[str, str] | None:
    pin = pinned(session)
    if pin and pin.text == pin.link:
        pin = pin._replace(before=session.lang.tr("From {name}, open:", name=pin.name) + " ")
    return pin._asdict() if pin else None


def _question(update: Update, lang: Language) -> str:
    """What the urgent buttons answer."""
    table, place = update.table, update.place
    assert table
    if table.requests and place.is_host:
        return status_of(_AT_REST, update, lang, Controls.TOUCH)
    if update.view is None or not place.prompts:
        return ""
    line = words_of(table.game).unsettled(update.view, table, place, lang, Controls.TOUCH)
    return line.text if line and line.kind is Kind.ALERT else ""


def _invitation(session: Session, table: TableView) -> Link | None:
    link = session.venue.link(table.code) if session.venue else None
    if link is None or table.locked:
        return None
    return handed(link, session.lang.tr("Come and play {game}!", game=table.game.title))
