"""The winner's banner, laid over the game's last spread."""

from functools import lru_cache

from msgspec.structs import replace

from engine.games import GAMES, AnyGame
from engine.games.protocol import Outcome
from engine.hub.views import Update
from tui.art.canvas import blank
from tui.art.coins import crown, trophy
from tui.art.palette import Colour
from tui.felt.lettering import GILT, PLAIN, QUIET, STRONG, ribbon
from tui.felt.panel import Entry, labelled, panel, suits
from tui.felt.scene import Box, Piece, Spread, Stage
from tui.felt.waiting import SHORT_HASH
from tui.session import Venue

_LEAST = (30, 8)
_ROOM_FOR_TROPHY = 17


def next_game(update: Update) -> AnyGame | None:
    """What to offer the host of a practice game that is over."""
    table = update.table
    if table is None or not (table.practice and table.outcome and update.place.is_host):
        return None
    games = list(GAMES.values())
    return games[(games.index(table.game) + 1) % len(games)]


def crowned(
    stage: Stage, spread: Spread, update: Update, outcome: Outcome, venue: Venue | None
) -> Spread:
    """The winner and the prize; and, once the update no longer holds them back, what comes next."""
    table, lang, box = update.table, stage.lang, spread.centre
    assert table
    if box.width < _LEAST[0] or box.height < _LEAST[1]:
        box = Box(0, 0, stage.width, stage.height)
    art = trophy if box.height >= _ROOM_FOR_TROPHY else crown
    wins = lang.tr("{name} wins!", name=table.seats[outcome.winner].name)
    entries = [
        Entry(3, art(stage.look, Colour.FELT)),
        Entry(0, ribbon(wins, box.width, stage.look)),
    ]
    if outcome.prize:
        entries.append(Entry(0, lang.tr("Prize: {money}", money=outcome.prize), GILT))
    offer = []
    if game := next_game(update):
        offer.append(lang.tr("Press g to try {game}.", game=game.title))
        offer += [lang.tr("Press i to invite your friends.")] if venue else []
    entries += [Entry(4), *(Entry(1, text, STRONG) for text in offer)]
    hint = ""
    if table.seed:
        entries += [Entry(6)] * bool(offer)
        entries.append(Entry(2, lang.tr("Seed {seed}", seed=table.seed[:SHORT_HASH]), QUIET))
        if venue and suits(line := venue.line(command=f"record {table.game_id}"), box, stage):
            entries.append(Entry(2, line, QUIET))
        elif venue:
            hint = labelled(lang.tr("This game's record:"), line, stage)
    return replace(
        spread, centre=box, pieces=(_clearing(box), *panel(box, entries)), targets=(), hint=hint
    )


@lru_cache(maxsize=64)
def _clearing(box: Box) -> Piece:
    return Piece(box.x, box.y, blank(box.width, box.height, PLAIN))
