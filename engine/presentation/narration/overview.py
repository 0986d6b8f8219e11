"""How a table stands, in sentences: who is there, and what lies on it."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter

from engine.hub import (
    Presence,
    TableView,
    Update,
)
from engine.phrases import phrase
from engine.presentation.narration.game_terms import terms
from engine.presentation.narration.levels import LEVELS
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, named

_ABSENCES = {
    Presence.AWAY: phrase("Away: {names}."),
    Presence.DROPPED: phrase("Not connected: {names}."),
    Presence.GONE: phrase("Gone for good: {names}."),
}
_MOST_NAMED = 40
_NAME = attrgetter("name")
PINNED = phrase("Pinned by {name}: {other}")


def names_at(table: TableView) -> Names:
    return tuple(map(_NAME, table.seats))


def look(update: Update, lang: Language) -> list[str]:
    table = update.table
    if table is None:
        return [lang.tr("You are in the lobby.")]
    lines = [str(terms(table, lang)), *who(table, lang, briefly=True)]
    if table.pin:
        lines.append(lang.say(PINNED, name=table.pin.name, other=table.pin.text))
    if update.view is not None:
        words = words_of(table.game)
        lines += words.look(update.view, names_at(table), lang)
        lines += for_my_seats(update, partial(words.look_at_mine, update.view), lang)
    return lines


def for_my_seats(
    update: Update, say: Callable[[int, Language], list[str]], lang: Language
) -> list[str]:
    """What there is to say to each of this keyboard's seats: by name, if there are several."""
    table, seats = update.table, update.place.seats
    assert table
    return [
        f"{table.seats[seat].name}: {text}" if len(seats) > 1 else text
        for seat in seats
        for text in say(seat, lang)
    ]


def seating(table: TableView, lang: Language, *, briefly: bool = False) -> str:
    """`briefly` is for someone who did not ask, and is spared the names of a crowd."""
    if briefly and len(table.seats) > _MOST_NAMED:
        return lang.tr(
            "{count} players are seated. Type who for their names.", count=len(table.seats)
        )
    if not table.seats:
        return lang.tr("Nobody is seated.")
    return lang.trn(
        "{n} player is seated: {names}.",
        "{n} players are seated, each to the right of the last: {names}.",
        len(table.seats),
        names=names_at(table),
    )


def line_up(table: TableView, lang: Language, *, briefly: bool = False) -> list[str]:
    """Who is seated, how good the bots are, and who partners whom."""
    by_level = {n: tuple(seat.name for seat in table.seats if seat.level is n) for n in LEVELS}
    levels = (
        lang.tr("Level {level}: {names}.", level=LEVELS[level], names=names)
        for level, names in by_level.items()
        if names
    )
    return [seating(table, lang, briefly=briefly), *levels, *sides(table, lang)]


def sides(table: TableView, lang: Language) -> list[str]:
    """Who partners whom, if anyone does."""
    if not table.sides:
        return []
    one, other = (named(side, names_at(table)) for side in table.sides)
    return [lang.tr("Partners: {one}, against {other}.", one=one, other=other)]


def who(table: TableView, lang: Language, *, briefly: bool = False) -> list[str]:
    groups = [
        (
            phrase("{names} stands in for the host.")
            if table.stands_in
            else phrase("The host is {names}."),
            (table.host,) if table.host else (),
        ),
        *(
            (sentence, tuple(seat.name for seat in table.seats if seat.presence is presence))
            for presence, sentence in _ABSENCES.items()
        ),
        (phrase("Waiting for the next game: {names}."), table.queue),
        (phrase("Not here: {names}."), table.absent),
        (phrase("Seats are kept for {names}."), table.awaited),
        (phrase("With no timer: {names}."), table.untimed),
        (phrase("Watching: {names}."), table.watchers),
        (phrase("Muted by the host: {names}."), table.muted),
    ]
    lines = line_up(table, lang, briefly=briefly)
    lines += [lang.say(text, names=who) for text, who in groups if who]
    if table.locked:
        lines.append(lang.tr("The table is locked: nobody new can come in."))
    return lines


def awaiting_start(table: TableView, lang: Language) -> str:
    if table.host is None:
        return lang.tr("Waiting for the host.")
    return lang.tr("Waiting for {name} to start the game.", name=table.host)
