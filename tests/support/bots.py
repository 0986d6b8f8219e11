"""Positions to put to the bots."""

import random

import pytest

from engine.bots import seen_by
from engine.shuffle import FairShuffle
from tests.support.games import Sitting

_HOUSE = {"napola": "yes", "rebello": "yes", "ace": "yes"}
TABLES = [
    *(("briscola", players, {}) for players in (2, 3, 4, 6)),
    *(("scopa", players, rules) for players in (2, 3, 4) for rules in ({"target": 1}, _HOUSE)),
    ("scopone", 4, {"target": 1}),
    ("scopone", 4, {"cards": 9}),
    ("scopone", 4, _HOUSE),
    *(("tressette", n, rules) for n in (2, 4) for rules in ({"target": 1}, {"accuse": "yes"})),
]
every_table = pytest.mark.parametrize(
    "table", TABLES, ids=["-".join([name, str(n), *rules]) for name, n, rules in TABLES]
)


def sit(table, seed):
    name, players, settings = table
    return Sitting(name, players, FairShuffle(str(seed)), **settings)


def seen_in(sitting):
    """What the seat to move has seen."""
    match = sitting.match
    return seen_by(match.due[0], match, sitting.events, sitting.rules, sitting.players)


def positions(table, seed):
    """The same sitting before each move of one hand, which is played at random."""
    sitting, rng = sit(table, seed), random.Random(seed)
    while sitting.match.due and sitting.view().hand == 1:
        yield sitting
        sitting.play_at_random(rng, len(sitting.moves) + 1)
