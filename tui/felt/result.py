"""The winner's banner, laid over the game's last spread."""

from functools import lru_cache

from engine.games import GAMES, AnyGame
from engine.games.protocol import Outcome
from engine.hub.views import Update
from tui.art.canvas import blank
from tui.art.coins import crown, trophy
from tui.art.palette import Colour
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG
from tui.felt.panel import Entry, panel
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


def banner_box(stage: Stage, spread: Spread) -> Box:
    """The clear felt; or, beside a list, the whole of it."""
    centre = spread.centre
    if centre.width >= _LEAST[0] and centre.height >= _LEAST[1]:
        return centre
    return Box(0, 0, stage.width, stage.height)


def banner(
    stage: Stage, box: Box, update: Update, outcome: Outcome, venue: Venue | None
) -> list[Piece]:
    """The winner and the prize; and, once the update no longer holds them back, what comes next."""
    table, lang = update.table, stage.lang
    assert table
    art = trophy if box.height >= _ROOM_FOR_TROPHY else crown
    entries = [
        Entry(3, art(stage.look, Colour.FELT)),
        Entry(7),
        Entry(0, lang.tr("{name} wins!", name=table.seats[outcome.winner].name), LIT),
    ]
    if outcome.prize:
        entries.append(Entry(0, lang.tr("Prize: {money}", money=outcome.prize), GILT))
    offer = []
    if game := next_game(update):
        offer.append(lang.tr("Press g to try {game}.", game=game.title))
        offer += [lang.tr("Press i to invite your friends.")] if venue else []
    entries += [Entry(4), *(Entry(1, text, STRONG) for text in offer)]
    if table.seed:
        entries += [Entry(6)] * bool(offer)
        entries.append(Entry(2, lang.tr("Seed {seed}", seed=table.seed[:SHORT_HASH]), QUIET))
        if venue:
            entries.append(Entry(2, venue.line(command=f"record {table.game_id}"), QUIET))
    return [_clearing(box), *panel(box, entries)]


@lru_cache(maxsize=64)
def _clearing(box: Box) -> Piece:
    return Piece(box.x, box.y, blank(box.width, box.height, PLAIN))
