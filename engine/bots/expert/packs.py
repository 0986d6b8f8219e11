"""Deal the unseen cards, in ways that fit all that a seat has seen. Each way is as likely."""

from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
from msgspec import Struct
from numpy.random import RandomState

from engine.bots.expert.arrays import Ints

_UNKNOWN = -1


class Given(Struct, frozen=True):
    """The next card of the pack went to a seat, or with none to the table."""

    seat: int | None
    card: int | None


class Revealed(Struct, frozen=True):
    """A seat turned out to hold a card."""

    seat: int
    card: int


class Clues(Struct, frozen=True):
    """What is known of a pack. Cards are numbered as in the game's `Deals`."""

    cards: Sequence[int]
    """All that it has."""
    story: Sequence[Given | Revealed]
    lacks: Mapping[int | None, int] = {}
    """By seat, a mask of the cards that it cannot have been given unseen."""
    bottom: int | None = None


def packs_that_fit(clues: Clues, count: int, rng: RandomState) -> Ints:
    """A row for each, with the cards in the order in which they leave the pack."""
    packs, rows = np.full((count, len(clues.cards)), _UNKNOWN), np.arange(count)
    blanks: dict[int | None, list[Ints]] = {}
    """By seat, where in each pack its unknown cards came from."""
    placed, dealt = set(), 0
    for clue in clues.story:
        if clue.card is None:
            blanks.setdefault(clue.seat, []).append(np.full(count, dealt))
        elif isinstance(clue, Given):
            packs[:, dealt] = clue.card
        elif clue.card not in placed:
            # It is any one of the unknown cards that the seat has been given so far.
            places = np.stack(blanks[clue.seat])
            which = rng.randint(len(places), size=count)
            packs[rows, places[which, rows]] = clue.card
            places[which, rows] = places[-1]
            blanks[clue.seat] = list(places[:-1])
        placed.add(clue.card)
        dealt += isinstance(clue, Given)
    if clues.bottom is not None:
        packs[:, -1] = clues.bottom
    unseen = np.array([card for card in clues.cards if card not in {*placed, clues.bottom}])
    if unseen.size:
        stock = [np.full(count, at) for at in range(dealt, packs.shape[1]) if packs[0, at] < 0]
        lacks = np.array([*(clues.lacks.get(seat, 0) for seat in blanks), 0])
        may_hold = ~lacks >> unseen[:, None] & 1
        owners = _share_out(may_hold, [len(places) for places in blanks.values()], count, rng)
        by_owner = unseen[(owners + rng.random_sample(owners.shape)).argsort(kind="stable")]
        packs[rows, np.stack([*chain(*blanks.values()), *stock])] = by_owner.T
    return packs


def _share_out(may_hold: Ints, room: Sequence[int], count: int, rng: RandomState) -> Ints:
    """An owner for each card, `count` times. The last owner takes what the others have no room for.

    It counts the ways to finish from every point, so it never meets a dead end.
    """
    # A state says how much room each owner has left. One more, the last, is a dead end.
    states = np.arange(np.prod(np.add(room, 1))).reshape(np.add(room, 1))
    after = np.full((states.size + 1, len(room) + 1), -1)
    after[:-1, -1] = states.ravel()
    for owner in range(len(room)):
        by_room = states.swapaxes(0, owner)
        after[by_room[1:], owner] = by_room[:-1]
    ways = [(np.arange(len(after)) == 0).astype(np.int64)]
    for allowed in may_hold[:-1]:
        ways.append(ways[-1][after] @ allowed)

    owners, state = [], np.full(count, states.size - 1)
    for allowed, finishes in zip(may_hold[::-1], ways[::-1], strict=True):
        odds = (finishes[after[state].T] * allowed[:, None]).cumsum(0)
        owners.append((odds <= odds[-1] * rng.random_sample(count)).sum(0))
        state = after[state, owners[-1]]
    return np.stack(owners[::-1], 1)
