"""A table's past: its evenings and their games. This is stored: add, never rename.

What is stored knows players by id. `named` gives the same thing with their names as they are now,
so a change of name, or a merge, rewrites nothing.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.hub.ledger import Standing, regrouped

NameOf = Callable[[str], str]

ALL_GAMES = ""
"""In place of a game's name, for the totals over all of them."""


class Chapter(Struct, frozen=True):
    """One game of an evening, won or stopped."""

    id: str
    game: str
    results: tuple[Standing, ...] = ()
    """By seat: this game alone, so each balance is what that player won or lost."""
    number: int = 1
    """In its evening."""
    comebacks: int = 0
    """How many times the first of the winners was out, and came back in."""
    stopped_seed: str | None = None
    """For a game that the host stopped, which has no record to show its seed in."""

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(result.name for result in self.results if result.wins)

    def named(self, name_of: NameOf) -> Self:
        return replace(self, results=regrouped(self.results, name_of))


class Evening(Struct, frozen=True):
    number: int = 1
    began: float = 0
    """When its first game started."""
    ended: float = 0
    """When its latest game ended."""
    ledger: tuple[Standing, ...] = ()
    games: int = 0
    latest: Chapter | None = None

    def following(self) -> "Evening":
        """One with no game in it is not used up."""
        return Evening(self.number + bool(self.games))

    def is_over(self, now: float, gap: float) -> bool:
        return bool(self.games) and now - self.ended >= gap

    def with_game(self, chapter: Chapter, now: float, holder_of: NameOf) -> Self:
        return replace(
            self,
            began=self.began or now,
            ended=now,
            ledger=regrouped((*self.ledger, *chapter.results), holder_of),
            games=self.games + 1,
            latest=replace(chapter, number=self.games + 1),
        )

    def named(self, name_of: NameOf) -> Self:
        latest = self.latest and self.latest.named(name_of)
        return replace(self, ledger=regrouped(self.ledger, name_of), latest=latest)


class Rivalry(Struct, frozen=True):
    """How often one person won a game that another played and did not win."""

    winner: str
    loser: str
    games: int


class AllTime(Struct, frozen=True):
    """Both are by game, and under `ALL_GAMES`."""

    standings: Mapping[str, Sequence[Standing]]
    rivalries: Mapping[str, Sequence[Rivalry]]

    def named(self, name_of: NameOf) -> "AllTime":
        return AllTime(
            {game: regrouped(lines, name_of) for game, lines in self.standings.items()},
            {game: _named(pairs, name_of) for game, pairs in self.rivalries.items()},
        )


def _named(rivalries: Sequence[Rivalry], name_of: NameOf) -> list[Rivalry]:
    games: dict[tuple[str, str], int] = {}
    for each in rivalries:
        pair = name_of(each.winner), name_of(each.loser)
        games[pair] = games.get(pair, 0) + each.games
    return [Rivalry(one, other, count) for (one, other), count in games.items() if one != other]
