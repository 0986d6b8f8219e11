"""How often a level wins a single hand against another bot, and the CPU that its moves take.

`python -m tests.bench.strength --against regular`, or `--against "run:python3 mine.py"`.
Each deal is played from every side, as by `tavolata simulate --both-sides`.
"""

import argparse
import os
import time
from contextlib import ExitStack, closing
from statistics import fmean

from engine.bots import Level
from engine.games import GAMES
from engine.simulate import HouseBot, play_out, shuffle_for
from server.commands.contest import read_entrant
from server.commands.programs import Program

TABLES = ("briscola2", "briscola4", "scopa2", "scopone4", "tressette2", "tressette4")


class Timed(HouseBot):
    def __init__(self, level, seconds):
        super().__init__(level)
        self.seconds = seconds

    def choose(self, prompts, view):
        began = time.process_time()
        answer = super().choose(prompts, view)
        self.seconds.append(time.process_time() - began)
        return answer


def measure(table, level, against, hands, seed):
    """The share of hands that the level won, and the seconds of each of its moves."""
    game, players = GAMES[table[:-1]], int(table[-1])
    rules = game.rules({"wins" if game.name == "briscola" else "target": "1"}, players)
    sides, seconds, won = len(game.sides(players)), [], 0
    with ExitStack() as programs:
        ours = [Timed(level, seconds) for _ in range(players)]
        theirs = [
            programs.enter_context(closing(Program(against.name, against.command, seat, 60)))
            if against.command
            else HouseBot(Level(against.name))
            for seat in range(players)
        ]
        for hand in range(hands):
            deal, side = divmod(hand, sides)
            bots = [(ours if seat % sides == side else theirs)[seat] for seat in range(players)]
            won += side in play_out(game, rules, players, shuffle_for(seed, deal), bots).winners
    return won / hands, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=TABLES, help="such as scopa3")
    parser.add_argument("--level", type=Level, default=Level.EXPERT)
    parser.add_argument("--against", type=read_entrant, default="regular")
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2028)
    given = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads would count as CPU.
    for table in given.tables:
        share, seconds = measure(table, given.level, given.against, given.hands, given.seed)
        doubt = 1.96 * (share * (1 - share) / given.hands) ** 0.5
        print(
            f"{table:<11} {share:.1%} ±{100 * doubt:.1f} of {given.hands} hands;"
            f" {1000 * fmean(seconds):.1f} ms a move, {1000 * max(seconds):.0f} at most",
            flush=True,
        )


if __name__ == "__main__":
    main()
