"""The two small networks of each table, in arithmetic that is the same on every machine.

The *player* sees what one seat sees, and says what each of its moves is worth. The *judge* sees
every hand of an imagined deal, and says how that deal will end.

A library adds up a matrix product in whatever order suits the processor, and floats round
differently in each. Here no product is rounded: weights are bytes times a power of two, and inputs
are small multiples of 1/64, so every partial sum fits the 24 bits of a float exactly.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from typing import IO

import numpy as np

from engine.bots.expert.arrays import Floats
from engine.bots.expert.deals import Deals, Moves, Options, Position

CEILING = 8
"""No unit's output is higher."""
GRAIN = 64
"""Each is a multiple of one over this."""

Weights = Mapping[str, Floats]
Activate = Callable[[Floats], Floats]


def _activate(sums: Floats) -> Floats:
    sums.clip(0, CEILING, out=sums)
    # A float this large has no bits left for anything finer than the grain.
    sums += 2**23 / GRAIN
    sums -= 2**23 / GRAIN
    return sums


def forward(
    weights: Weights,
    position: Position,
    options: Options | None = None,
    activate: Activate = _activate,
) -> Floats:
    """A row of outputs for each deal, or for each option."""

    def layer(name: str, inputs: Floats, *more: Floats) -> Floats:
        sums = inputs @ weights[name]
        for term in (weights[f"{name}_bias"], *more):
            sums += term
        return sums

    groups, deals, inputs = position.groups.shape
    each = activate(layer("group", position.groups.reshape(-1, inputs)))
    pooled = each.reshape(groups, deals, -1).sum(0) @ weights["pooled"]
    middle = layer("middle", activate(layer("whole", position.whole, pooled)))
    if options:
        own = each.take(options.group * deals + options.deal, 0) @ weights["own"]
        middle = layer("effects", options.effects, own, middle.take(options.deal, 0))
    return layer("out", activate(layer("deep", activate(middle))))


def merits(player: Weights, deals: Deals, moves: Moves) -> Floats:
    """What each move is worth to the seat that makes it, against that seat's other moves."""
    return forward(player, deals.position(face_up=False), deals.options(moves))[:, 0]


def verdicts(outputs: Floats) -> Floats:
    """The judge's outputs as `Deals.results`, with the side that is to play first."""
    results = outputs.reshape(len(outputs), -1, 2).copy()
    results[..., 0] /= np.sqrt(1 + np.square(results[..., 0]))
    return results


def foresee(judge: Weights, deals: Deals) -> Floats:
    """What `results` will be when these deals are over."""
    if not deals.left:
        return deals.results()
    turned = verdicts(forward(judge, deals.position(face_up=True)))
    sides = (np.arange(deals.sides) - deals.turn[:, None]) % deals.sides
    return turned[np.arange(len(deals))[:, None], sides]


@cache
def load(table: str, network: str) -> Weights:
    """`network` is "player" or "judge". `scripts/train_bots.py` writes the file."""
    with (files(__package__) / "weights" / f"{table}-{network}.npz").open("rb") as file:
        return read(file)


def read(file: IO[bytes]) -> Weights:
    # The first row has each column's power of two.
    return {
        name: np.ldexp(stored[1:].astype(np.float32), stored[0])
        for name, stored in np.load(file).items()
    }
