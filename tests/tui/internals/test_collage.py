"""The real table, sent part by part, must end up as a full repaint would leave it."""

import random

import pytest

from engine.hub import Phase, Reaction
from engine.presentation.links.venue import Venue
from engine.presentation.session.session import Session
from tests.support.games import WITH_AN_OBVIOUS_MOVE, seats_for
from tests.support.terminal import ESCAPE, Terminal, repainted, seen
from tui.app import TavolataApp
from tui.art.canvas import Sprite
from tui.art.collage import Collage, comparable
from tui.art.palette import Depth, Look
from tui.felt import load

SIZES = [(80, 24), (40, 20), (122, 32), (63, 27), (30, 10)]


async def disturb(terminal, dice, friend):
    match dice.randrange(12):
        case 0:
            await terminal.resize(*dice.choice(SIZES))
        case 1:
            await terminal.type(dice.choice(("?", "\tl", "\t")))
        case 2 | 3 | 4:
            await terminal.type(ESCAPE)
        case 5:
            await terminal.type("日本語 ciao")
        case 6:
            await terminal.type("/look\r")
        case 7:
            friend.react(Reaction.WOW)
        case 8:
            terminal.congested = True


@pytest.mark.parametrize(("seed", "game"), list(enumerate([*WITH_AN_OBVIOUS_MOVE, "scopa"])))
async def test_a_game_leaves_the_same_screen_as_a_full_repaint(evening, monkeypatch, seed, game):
    dice = random.Random(seed)
    bots = seats_for(game, 7) - 2
    anna, bruno = await evening.table("Anna", "李明", game=game, bots=bots, start=True, timer="off")
    look = Look([Depth.XTERM, Depth.TRUE, Depth.ANSI][seed % 3])
    app = TavolataApp(Session(anna, Venue("example.org", 22, "SHA256:x"), "en"), look)
    async with Terminal().running(app) as terminal:
        for _ in range(30):
            monkeypatch.setattr(load.gauge, "level", dice.randrange(4))
            await disturb(terminal, dice, bruno)
            for _ in range(dice.randrange(1, 4)):
                if anna.current.table.phase is Phase.PLAYING:
                    await evening.step(anna, bruno)
                await evening.wait(dice.random())
            terminal.congested = False
            terminal.remote.drained()
            await terminal.settled()
            await terminal.until(lambda: seen(terminal) == seen(repainted(app)), seconds=5)


def _filled(glyph, width, height):
    return Sprite((glyph * width,) * height, ("p" * width,) * height)


@pytest.mark.parametrize(
    ("cloth", "extra", "parts"),
    [
        (".", (5, 2, 2, 1), 2),
        (":", (5, 2, 2, 1), 1),  # The cloth changes under the tile that stays.
        (".", (1, 1, 2, 1), 1),  # The new tile lies on the old.
        (".", (7, 3, 1, 1), 2),
    ],
)
def test_a_tile_that_comes_or_goes_leaves_the_other_parts_apart(cloth, extra, parts):
    areas, tile = ((0, 0, 8, 4), (0, 0, 2, 2)), _filled("a", 2, 2)
    few = Collage(8, 4, areas, (_filled(".", 8, 4), tile))
    more = Collage(8, 4, (*areas, extra), (_filled(cloth, 8, 4), tile, _filled("b", *extra[2:])))
    for old, new in ((few, more), (more, few)):
        before, after = comparable(old, new)
        assert (before.flat(), after.flat()) == (old.flat(), new.flat())
        assert before.areas == after.areas
        assert len(after.areas) == parts
