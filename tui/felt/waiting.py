"""The waiting room: everyone already in their seats, and the invitation on the felt."""

from engine.hub.views import Presence, TableView, Update
from tui import descriptions
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG
from tui.felt.panel import Entry, panel
from tui.felt.plaques import Glow, Plaque
from tui.felt.scene import Spread, Stage
from tui.felt.seating import seated, seating
from tui.language import Language
from tui.session import Venue

SHORT_HASH = 12
"""Digits of a commitment or a seed that a screen shows."""


def waiting_room(stage: Stage, update: Update, venue: Venue | None) -> Spread:
    table, lang = update.table, stage.lang
    assert table
    present = (Presence.HERE, Presence.BOT)
    ready, absent = Plaque(lang.tr("ready")), Plaque(glow=Glow.OUT)
    plaques = tuple(ready if seat.presence in present else absent for seat in table.seats)
    entries = [
        *_game(table, lang),
        *_invitation(table, venue, lang),
        *_company(table, lang),
        *_shuffle(table, lang),
    ]
    if venue and update.place.secret:
        entries += [
            Entry(9),
            Entry(1, lang.tr("Your secret way back to this seat:"), QUIET),
            Entry(1, venue.line(update.place.secret), STRONG),
        ]
    # In a list, the latest to arrive are the ones to see.
    places = seating(stage, len(plaques) - 1, panel=True)
    return seated(stage, places, plaques, panel(places.centre, entries))


def _game(table: TableView, lang: Language) -> list[Entry]:
    players = max(len(table.seats), table.game.min_players)
    seconds = table.game.expected_seconds(table.rules, players) * table.options.speed.tempo
    return [
        Entry(2, descriptions.terms(table, lang), PLAIN),
        Entry(5, descriptions.length(seconds, lang), QUIET),
        Entry(7),
    ]


def _invitation(table: TableView, venue: Venue | None, lang: Language) -> list[Entry]:
    if venue is None:
        return [
            Entry(0, lang.tr("Press m to seat another person at this keyboard."), GILT),
            Entry(8),
        ]
    if table.locked:
        return [Entry(0, lang.tr("The table is locked: nobody new can come in."), GILT), Entry(8)]
    return [
        Entry(0, lang.tr("Send this line to your friends:"), GILT),
        Entry(0, venue.line(table.code), LIT),
        Entry(8),
    ]


def _company(table: TableView, lang: Language) -> list[Entry]:
    entries = []
    for names, rank, listed, counted in (
        (
            table.queue,
            3,
            lang.tr("Waiting for the next game: {names}.", names=table.queue[:3]),
            lang.tr("Waiting for a seat: {n}", n=len(table.queue)),
        ),
        (
            table.watchers,
            6,
            lang.tr("Watching: {names}.", names=table.watchers[:3]),
            lang.tr("Watching: {n}", n=len(table.watchers)),
        ),
    ):
        if names:
            entries.append(Entry(rank, listed if len(names) <= 3 else counted, QUIET))
    return entries


def _shuffle(table: TableView, lang: Language) -> list[Entry]:
    seal = lang.tr("Commitment {commitment}", commitment=table.commitment[:SHORT_HASH])
    return [
        Entry(4, seal, QUIET),
        *(
            # If not all fit, the latest are kept.
            Entry(
                6 + (len(table.cuts) - number) * 4,
                descriptions.cut(number, cut.name, cut.words, lang),
                QUIET,
            )
            for number, cut in enumerate(table.cuts, 1)
        ),
    ]
