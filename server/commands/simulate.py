"""`tavolata simulate`: bots play many games, to show who tends to win and how long it takes."""

import json
import secrets
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated

import msgspec
from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress

from engine import simulate as engine
from engine.games import find_any_game
from engine.games.match import check_player_count
from engine.phrases import Refused, excerpt, phrase
from engine.record import dump_record
from server.commands.output import show

_BAR = 40


def simulate(
    game: str,
    /,
    *,
    players: int = 4,
    games: int = 1000,
    seed: int | None = None,
    rule: Annotated[Sequence[str], Parameter(show_default=False)] = (),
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
    as_json
        Print the same figures as JSON.
    records
        Write one record a line instead.
    """
    chosen = find_any_game(game)
    check_player_count(chosen, players)
    rules = chosen.rules(dict(map(_setting, rule)), players)
    if not 1 <= games <= sys.maxsize:
        raise Refused(phrase("--games must be at least 1, and a number that can be played."))
    if as_json and records:
        raise Refused(phrase("Choose --json for the figures or --records for the games, not both."))
    seed = secrets.randbelow(10**9) if seed is None else seed
    played = engine.simulate(chosen, rules, players, games, seed)
    # Records scrolling past on the terminal are their own sign of progress.
    if sys.stderr.isatty() and not (records and sys.stdout.isatty()):
        played = _with_progress(played, games, chosen.title)
    if records:
        return _print(dump_record(one.record()).decode() for one in played)
    tally = engine.Tally(players)
    for one in played:
        tally.add(one)
    stated = msgspec.to_builtins(rules)
    if as_json:
        heading = {"game": chosen.name, "players": players, "games": games, "seed": seed}
        return _print([json.dumps(heading | {"rules": stated} | _figures(tally), indent=2)])
    return _print(
        [f"{chosen.title}: {players} players, {games:,} played, seed {seed}", *_report(tally)]
    )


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
