"""Sets of cards as bit masks, many at once, and the inputs that a network makes of them.

Card `10 * suit + rank` is that bit of a mask, so each suit is a *word* of ten bits.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Reals = NDArray[np.float64]

WORD = 0b11111_11111
SUITS = np.arange(0, 40, 10)
"""Where each suit's word begins."""
EVERY_SUIT = sum(1 << start for start in range(0, 40, 10))
"""A word times this is the same ranks in all four suits."""

BITS = np.arange(WORD + 1)[:, None] >> np.arange(10) & 1
"""The ten bits of each word."""
_INPUTS = BITS.astype(np.float32)

# Once a block this large has been freed, glibc keeps its memory instead of asking the system for
# each array anew. That takes a quarter off a search.
np.empty(2**24, np.uint8)


def count(masks: Ints) -> Ints:
    return np.bitwise_count(masks).astype(np.int64)


def mask_of(cards: Ints) -> Ints:
    """The set of the cards in each row."""
    masks: Ints = (1 << cards).sum(-1)
    return masks


def union(masks: Ints) -> Ints:
    """The cards in any mask of each row."""
    united: Ints = np.bitwise_or.reduce(masks, axis=-1)
    return united


def members(masks: Ints) -> tuple[Ints, Ints]:
    """Every card of every mask, in order: the mask's index, and the card."""
    bits = np.unpackbits(masks.astype("<i8").view(np.uint8), bitorder="little")
    places = np.flatnonzero(bits.view(np.bool_))
    return places >> 6, places & 63


def words(masks: Ints) -> Ints:
    """The four suits of each mask, along a new first axis."""
    return masks >> SUITS.reshape(4, *[1] * masks.ndim) & WORD


def bits(word: NDArray[np.integer[Any]]) -> Floats:
    """Ten inputs for each word, along a new last axis."""
    return _INPUTS.take(word, axis=0)


def ramp(values: Ints, steps: int, step: int = 1) -> Floats:
    """Inputs that fill up one after another as a value grows. `step` is a power of two."""
    return _ramps(steps, step).take(values, axis=0, mode="clip")


@cache
def _ramps(steps: int, step: int) -> Floats:
    values = np.arange(steps * step + 1, dtype=np.float32)[:, None]
    return (values / step - np.arange(steps, dtype=np.float32)).clip(0, 1)


def beside(parts: Sequence[Any], axes: int = 1) -> Floats:
    """The parts side by side, each flattened after its first `axes` axes."""
    shape = parts[0].shape[:axes]
    return np.concatenate([part.reshape(*shape, -1) for part in parts], -1, dtype=np.float32)


def odds_of(logits: NDArray[Any]) -> Ints:
    """About 2**30 times `exp` of what is at most 0, which `np.exp` gives differently by machine."""
    power = np.maximum(1 + logits.astype(np.float64) / 256, 0)
    for _ in range(8):
        power *= power
    odds: Ints = (power * 2**30).astype(np.int64)
    return odds
