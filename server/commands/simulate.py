"""`tavolata simulate`: bots play many games, to show who tends to win and how long it takes."""

import json
import secrets
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from math import sqrt
from typing import Annotated, TypedDict

import msgspec
from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress

from engine import simulate as engine
from engine.games import find_game
from engine.games.match import check_player_count
from engine.phrases import Refused, excerpt, phrase, printable
from engine.record import dump_record
from server.commands.contest import REGULAR, Contest, read_entrant
from server.commands.output import show

_BAR = 40
_MOST_JOBS, _LONGEST_TIMEOUT = 256, 86_400
_Z = 1.96
"""Standard errors on each side of a 95% interval."""


class _Share(TypedDict):
    """One bot's share of the wins, as --json gives it."""

    bot: str
    wins: int
    win_rate: float
    interval: tuple[float, float]


def simulate(
    game: str,
    /,
    *,
    players: int = 4,
    games: int = 1000,
    seed: int | None = None,
    rule: Annotated[Sequence[str], Parameter(show_default=False)] = (),
    bot: Annotated[Sequence[str], Parameter(show_default=False)] = (),
    both_sides: bool = False,
    bot_timeout: float = 10,
    jobs: int = 1,
    as_json: Annotated[bool, Parameter(name="--json")] = False,
    records: bool = False,
) -> int:
    """Let bots play many games, and print the win rate by seat and the length of a game.

    Parameters
    ----------
    game
        The game's name, in any case, with or without its accent.
    players
        How many sit at the table.
    games
        How many games they play.
    seed
        A whole number. The same seed gives the same games; without one, a new one is shown.
    rule
        A setting of the game, as NAME=VALUE. Repeat it for more.
    bot
        beginner, regular, expert, or run:COMMAND for a program of your own.
        Repeat it, and they take the seats in turn.
        Without it, all are regular.
    both_sides
        Play each deal once for each bot, a seat further on, so that luck cancels out.
        With two bots, that is twice --games.
    bot_timeout
        The seconds that a program has for each answer.
    jobs
        How many cores to use. The results are the same.
    as_json
        Print the same figures as JSON.
    records
        Write one record a line instead.
    """
    chosen = find_game(game)
    check_player_count(chosen, players)
    rules = chosen.rules(dict(map(_setting, rule)), players)
    if not 1 <= games <= sys.maxsize:
        raise Refused(phrase("--games must be at least 1, and a number that can be played."))
    if as_json and records:
        raise Refused(phrase("Choose --json for the figures or --records for the games, not both."))
    seed = secrets.randbelow(10**9) if seed is None else seed
    entrants = tuple(map(read_entrant, bot)) or (REGULAR,)
    contest = Contest(chosen, rules, players, games, seed, entrants, both_sides, bot_timeout)
    _check(contest, jobs)
    with closing(contest.play(jobs)) as playing:
        played: Iterator[engine.Played] = playing
        # Records scrolling past on the terminal are their own sign of progress.
        if sys.stderr.isatty() and not (records and sys.stdout.isatty()):
            played = _with_progress(played, contest.games, chosen.title)
        if records:
            return _print(dump_record(one.record()).decode() for one in played)
        tally, by_bot = _add_up(contest, played)
    if as_json:
        heading = {"game": chosen.name, "players": players, "games": tally.games, "seed": seed}
        figures = heading | {"rules": msgspec.to_builtins(rules)} | _figures(tally)
        return _print([json.dumps(figures | ({"bots": by_bot} if bot else {}), indent=2)])
    title = f"{chosen.title}: {players} players, {tally.games:,} played, seed {seed}"
    return _print([title, *(_bots_report(by_bot) if bot else ()), *_report(tally)])


def _check(contest: Contest, jobs: int) -> None:
    bots, players = len(contest.entrants), contest.players
    if bots > players:
        raise Refused(
            phrase(
                "There are {bots} bots for {players} seats: raise --players.",
                bots=bots,
                players=players,
            )
        )
    if contest.both_sides and bots < 2:
        raise Refused(phrase("--both-sides needs at least two of --bot."))
    if not 1 <= jobs <= _MOST_JOBS:
        raise Refused(phrase("--jobs must be from 1 to {most}.", most=_MOST_JOBS))
    if not 0 < contest.timeout <= _LONGEST_TIMEOUT:
        raise Refused(
            phrase(
                "--bot-timeout must be more than 0 seconds, and at most {most}.",
                most=_LONGEST_TIMEOUT,
            )
        )


def _add_up(contest: Contest, played: Iterable[engine.Played]) -> tuple[engine.Tally, list[_Share]]:
    """A bot has won a game if any of its seats has."""
    tally, wins = engine.Tally(contest.players), Counter[int]()
    for number, one in enumerate(played):
        tally.add(one)
        wins.update({contest.entrant_in(seat, number) for seat in one.winners})
    return tally, [
        _Share(
            bot=entrant.name,
            wins=wins[place],
            win_rate=wins[place] / tally.games,
            interval=_interval(wins[place], tally.games),
        )
        for place, entrant in enumerate(contest.entrants)
    ]


def _interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, which holds for few games and for a bot that wins them all."""
    middle = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - spread) / (games + _Z**2)), min(1, (middle + spread) / (games + _Z**2))


def _bots_report(shares: Iterable[_Share]) -> Iterator[str]:
    yield "\nWins by bot, with 95% intervals"
    for share in shares:
        low, high = share["interval"]
        yield f"  {share['win_rate']:7.2%}  {low:7.2%} to {high:7.2%}  {printable(share['bot'])}"


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and value.strip()):
        raise Refused(phrase("Write --rule as NAME=VALUE, not “{text}”.", text=excerpt(text)))
    return name, value


def _with_progress(
    played: Iterator[engine.Played], games: int, title: str
) -> Iterator[engine.Played]:
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(played, total=games, description=title)


def _figures(tally: engine.Tally) -> dict[str, object]:
    return {
        "wins": tally.wins,
        "win_rate": [wins / tally.games for wins in tally.wins],
        "win_rate_from_first": [wins / tally.games for wins in tally.wins_from_first],
        "mean_moves": tally.mean_moves,
        "fewest_moves": min(tally.lengths),
        "most_moves": max(tally.lengths),
        "mean_seconds": round(tally.mean_seconds, 1),
    }


def _report(tally: engine.Tally) -> Iterator[str]:
    seats = range(len(tally.wins))
    yield "\nWins by seat"
    yield from _chart([f"seat {seat}" for seat in seats], tally.wins, tally.games)
    yield "\nWins by place, going right from whoever plays first"
    places = [f"+{seat}" if seat else "first" for seat in seats]
    yield from _chart(places, tally.wins_from_first, tally.games)
    if sum(tally.wins) > tally.games:
        yield "\nA shared win counts for each who shares it, so these add up to more than 100%."
    minutes, seconds = divmod(round(tally.mean_seconds), 60)
    yield (
        f"\nLength: {tally.mean_moves:,.1f} moves on average "
        f"({min(tally.lengths):,} to {max(tally.lengths):,}), "
        f"about {minutes} min {seconds} s at normal speed"
    )


def _chart(labels: Sequence[str], wins: Sequence[int], games: int) -> Iterator[str]:
    block = "█" if "utf" in sys.stdout.encoding.lower() else "#"
    for label, won in zip(labels, wins, strict=True):
        bar = block * round(_BAR * won / max(wins))
        yield f"  {label:<7} {won / games:7.2%}  {bar}".rstrip()


def _print(lines: Iterable[str]) -> int:
    for line in lines:
        if not show(line):
            break
    return 0
