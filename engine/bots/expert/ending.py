"""The end of a hand, played perfectly by two sides that know every card."""

import numpy as np

from engine.bots.expert.arrays import Floats
from engine.bots.expert.deals import Deals, Moves


def solve(deal: Deals, moves: Moves) -> Floats:
    """The `results` of each move, in one deal that has no stock."""
    first = deals = deal.after(moves)
    plies = []
    while deals.left:
        replies = deals.moves()
        replies = replies.only(deals.distinct(replies))
        after = deals.after(replies)
        gains = after.points - deals.points[replies.deal]
        _, firsts, same = np.unique(after.transpositions(), return_index=True, return_inverse=True)
        plies.append((replies, 1 - 2 * (deals.turn[replies.deal] % 2), gains, same))
        deals = after[firsts]
    to_come = np.zeros_like(deals.points)
    for replies, sign, gains, same in reversed(plies):
        totals = gains + to_come[same]
        to_come = totals[replies.best(sign * (totals[:, 0] - totals[:, 1]))]
    first.points += to_come
    return first.results()
