"""What helps to choose a game: when it is played, and whether it suits those who are here."""

from collections.abc import Iterator

from engine.games import GAMES, AnyGame, counts
from engine.games.protocol import Season
from engine.hub import Presence, TableView
from engine.phrases import Phrase, phrase, plural
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language

SEASONS = {Season.CHRISTMAS: phrase("At Christmas"), Season.ALL_YEAR: phrase("All year")}


def by_season() -> dict[Phrase, list[AnyGame]]:
    groups: dict[Phrase, list[AnyGame]] = {}
    for game in GAMES.values():
        groups.setdefault(SEASONS[game.season], []).append(game)
    return groups


def people_at(table: TableView | None) -> int:
    """Those who are here to play."""
    if table is None:
        return 0
    return sum(s.presence in (Presence.HERE, Presence.AWAY) for s in table.seats) + len(table.queue)


def fit(game: AnyGame, people: int) -> Phrase:
    """For somebody alone, only how many can play: bots will make up any number."""
    if people < 2:
        return counts.in_words(game)
    if people in game.player_counts:
        return phrase("suits the {people} of you", people=people)
    if people > game.max_players:
        return plural(
            "{n} would wait a turn", "{n} would wait their turn", people - game.max_players
        )
    return plural(
        "needs {n} more player", "needs {n} more players", counts.filled(game, people) - people
    )


def in_sentences(people: int, lang: Language) -> Iterator[str]:
    for season, games in by_season().items():
        yield f"{lang.say(season)}:"
        for game in games:
            suits, tagline = lang.say(fit(game, people)), lang.say(words_of(game).tagline)
            yield f"{game.title} ({suits}): {tagline}"


def to_type(lang: Language) -> str:
    """Each game by the name that a command takes."""
    return " ".join(
        f"{lang.say(season)}: {lang.one_of(game.name for game in games)}."
        for season, games in by_season().items()
    )
