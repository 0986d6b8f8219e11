"""Train the expert's networks from nothing, by self-play alone.

`OPENBLAS_NUM_THREADS=1 python -m scripts.train_bots [TABLE ...]` rewrites the weights in
engine/bots/expert/weights. All ten tables take about nine minutes on one core of an AMD EPYC.
More `--hands` make stronger networks.

The judge learns how deals end when the player has every seat. The player learns what the judge,
who sees every hand, says of each of its moves: on average, that is what they are worth to a seat
that sees only its own.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.bots.expert.arrays import Floats, Ints
from engine.bots.expert.deals import Deals, Moves, Options, Position
from engine.bots.expert.games.scopa import Scopa
from engine.bots.expert.games.tricks import Briscola, Tressette
from engine.bots.expert.network import foresee, verdicts
from engine.bots.games.briscola import LEFT_OUT
from scripts.learning import Learner, Widths

WEIGHTS = Path(__file__).parents[1] / "engine/bots/expert/weights"
_SMALL, _LARGE = (24, 64, 32, 16), (48, 128, 64, 32)
TABLES: dict[str, tuple[int, Widths]] = {
    "briscola2": (50_000, _LARGE),
    "briscola3": (12_000, _SMALL),
    "briscola4": (60_000, _LARGE),
    "briscola6": (12_000, _SMALL),
    "scopa2": (100_000, (32, 96, 64, 32)),
    "scopa3": (10_000, _SMALL),
    "scopa4": (10_000, _SMALL),
    "scopone4": (50_000, (32, 96, 64, 32)),
    "tressette2": (20_000, (64, 96, 64, 32)),
    "tressette4": (55_000, (64, 96, 64, 32)),
}
"""How many hands each learns from, and the size of its networks."""
_HANDS = 384
"""Played at once, between lessons."""
_JUDGED = 4
_BATCH = 1024
_RATE = 0.006
_TRACE = 0.8
"""The lambda of TD(lambda)."""
_HOT, _COLD = 0.04, 0.012
"""The temperature of the player's choices, at first and at last."""


class Turn(NamedTuple):
    """One card played in every deal."""

    position: Position
    options: Options
    worth: Floats
    """Of each option to its side, by the judge."""
    after: Position | None
    turn: Ints
    foreseen: Floats
    """By the judge, after the move that was made."""
    expected: Floats
    """The same, before it was chosen."""


def shuffled(table: str, count: int, rng: np.random.Generator) -> Deals:
    """New hands. A few have house rules, or a side that starts ahead."""
    game, players = table[:-1], int(table[-1])
    out = LEFT_OUT.get(players, ()) if game == "briscola" else ()
    cards = [number for number, card in enumerate(Briscola.cards) if card not in out]
    packs = rng.permuted(np.tile(cards, (count, 1)), axis=1)
    if game == "briscola":
        return Briscola(packs, players)
    deals: Deals
    if game == "tressette":
        deals = Tressette(packs, players)
    else:
        house = rng.integers(2, size=(count, 3)) * (rng.random((count, 1)) < 0.25)
        each = 3 if game == "scopa" else 9 if rng.random() < 0.15 else 10
        deals = Scopa(packs, players, each, house)
    ahead = rng.integers(5, size=deals.points.shape) * (rng.random((count, 1)) < 0.15)
    deals.points += deals.unit * ahead
    return deals


def play(
    deals: Deals, player: Learner, judge: Learner, heat: float, rng: np.random.Generator
) -> list[Turn]:
    turns = []
    while deals.left:
        moves = deals.moves()
        position, options = deals.position(face_up=False), deals.options(moves)
        logits = player.forward(position, options)[:, 0] / heat
        # Judging is most of the work, so only a few moves are judged: mostly the likely ones.
        order = np.lexsort((-logits / 4 - rng.gumbel(size=len(logits)), moves.deal))
        few = order[np.arange(len(order)) - moves.starts[moves.deal] < _JUDGED]
        moves, logits = moves.only(few), logits[few]
        options = Options(moves.deal, options.group[few], options.effects[few])
        after = deals.after(moves)
        results = foresee(judge.weights, after)
        worth = results[np.arange(len(after)), deals.turn[moves.deal] % deals.sides].mean(1)
        expected = np.add.reduceat(moves.chances(logits)[:, None, None] * results, moves.starts)
        # The judge must know what follows a bad move too.
        wild = np.where(rng.random(len(deals)) < 0.04, 1000, 1)[moves.deal]
        chosen = moves.best(logits + wild * rng.gumbel(size=len(logits)))
        deals = after[chosen]
        shown = deals.position(face_up=True) if deals.left else None
        turns.append(Turn(position, options, worth, shown, deals.turn, results[chosen], expected))
        deals.refill()
    return turns


def teach_judge(judge: Learner, turns: list[Turn], rate: float, rng: np.random.Generator) -> None:
    targets, surprise = [], 0.0
    for turn, following in zip(turns[-2::-1], turns[:0:-1], strict=True):
        target = following.expected + _TRACE * surprise
        surprise = target - turn.foreseen
        sides = (turn.turn[:, None] + np.arange(target.shape[1])) % target.shape[1]
        targets.append(np.take_along_axis(target, sides[..., None], 1))
    wanted = np.concatenate(targets[::-1])
    positions = _joined([turn.after for turn in turns if turn.after])
    for rows in _batches(np.arange(len(wanted)), rng):
        errors = verdicts(judge.forward(_some(positions, rows))) - wanted[rows]
        judge.learn(errors.reshape(len(rows), -1), rate)


def teach_player(
    player: Learner, turns: list[Turn], heat: float, rate: float, rng: np.random.Generator
) -> None:
    positions = _joined([turn.position for turn in turns])
    choices = np.concatenate([np.bincount(turn.options.deal) for turn in turns])
    firsts = choices.cumsum() - choices
    group = np.concatenate([turn.options.group for turn in turns])
    effects = np.concatenate([turn.options.effects for turn in turns])
    worth = np.concatenate([turn.worth for turn in turns])
    for rows in _batches(np.flatnonzero(choices > 1), rng):
        deal = np.repeat(np.arange(len(rows)), choices[rows])
        moves = Moves(deal, deal, deal)
        starts = moves.starts
        which = firsts[rows][deal] + np.arange(len(deal)) - starts[deal]
        options = Options(deal, group[which], effects[which])
        said = player.forward(_some(positions, rows), options)[:, 0]
        # Only the differences between a seat's moves matter, and most among its likely ones.
        care, errors = moves.chances(said / (2 * heat)) + 0.03, said - worth[which]
        errors -= (np.add.reduceat(care * errors, starts) / np.add.reduceat(care, starts))[deal]
        player.learn((care * errors)[:, None], rate)


def train(table: str, hands: int, folder: Path) -> None:
    rng, widths = np.random.default_rng(0), TABLES[table][1]
    deals = shuffled(table, 1, rng)
    player = Learner(widths, 1, deals.position(face_up=False), deals.options(deals.moves()))
    judge = Learner(widths, 2 * deals.sides, deals.position(face_up=True))
    for played in range(0, hands, _HANDS):
        to_go = 1 - played / hands
        heat, rate = _COLD + (_HOT - _COLD) * to_go**2, _RATE * to_go
        turns = play(shuffled(table, _HANDS, rng), player, judge, heat, rng)
        teach_judge(judge, turns, rate, rng)
        teach_player(player, turns, heat, rate, rng)
    player.save(folder / f"{table}-player.npz")
    judge.save(folder / f"{table}-judge.npz")


def _batches(rows: Ints, rng: np.random.Generator) -> list[Ints]:
    return np.array_split(rng.permutation(rows), len(rows) // _BATCH)


def _joined(positions: list[Position]) -> Position:
    groups, whole = zip(*positions, strict=True)
    return Position(np.concatenate(groups, 1), np.concatenate(whole))


def _some(position: Position, rows: Ints) -> Position:
    return Position(position.groups.take(rows, 1), position.whole.take(rows, 0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument("--hands", type=int, help="learn from this many instead")
    parser.add_argument("--into", type=Path, default=WEIGHTS, help="another folder")
    given = parser.parse_args()
    if unknown := set(given.tables) - set(TABLES):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    given.into.mkdir(parents=True, exist_ok=True)
    for table in given.tables or TABLES:
        hands, began = given.hands or TABLES[table][0], time.process_time()
        train(table, hands, given.into)
        print(f"{table}: {hands} hands in {time.process_time() - began:.0f} s of CPU", flush=True)


if __name__ == "__main__":
    main()
