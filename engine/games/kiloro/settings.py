"""What a host can set, and the rules that follow."""

from collections.abc import Mapping

from msgspec import Struct

from engine.games.protocol import BadSetting, Setting
from engine.games.settings import (
    CURRENCY,
    OPTIONAL_STAKE,
    as_typed,
    read_optional_stake,
    read_whole,
)
from engine.money import Currency, Money
from engine.phrases import phrase

FEWEST_PLAYERS, MOST_PLAYERS = 2, 17
HIGHEST_TARGET = 1000
_SECOND_ROUND = Setting(
    "second_round",
    phrase("Semifinalists"),
    phrase("How many reach the second round. Left empty, about six in ten."),
    "",
)
_FINAL = Setting(
    "final",
    phrase("Finalists"),
    phrase("How many reach the final. Left empty, about three in ten."),
    "",
)
_TARGET = Setting("target", phrase("Kilòri to win"), phrase("The kilòri it takes to win."), "50")
SETTINGS = (_SECOND_ROUND, _FINAL, _TARGET, OPTIONAL_STAKE, CURRENCY)


class Rules(Struct, frozen=True, omit_defaults=True):
    """A record names a stake and its currency only if there is one, and the rest always."""

    second_round: int
    final: int
    target: int
    stake: int = 0
    currency: Currency | None = None

    def stakes(self, count: int) -> Money | None:
        """So many stakes, in a game that has one."""
        return Money(count * self.stake, self.currency) if self.currency else None


def read_rules(settings: Mapping[str, str], players: int | None) -> Rules:
    typed = as_typed(settings, SETTINGS)
    seated = max(players or MOST_PLAYERS, FEWEST_PLAYERS)
    second, final = max(min(3, seated), (6 * seated + 5) // 10), max(2, (3 * seated + 5) // 10)
    if typed[_SECOND_ROUND]:
        second = read_whole(_SECOND_ROUND, typed[_SECOND_ROUND], 2, MOST_PLAYERS)
        final = min(final, second)
    if typed[_FINAL]:
        final = read_whole(_FINAL, typed[_FINAL], 2, MOST_PLAYERS)
    if second > seated:
        reason = phrase(
            "{second} cannot reach the second round out of {players} players: "
            "lower second_round, or seat more players.",
            second=second,
            players=seated,
        )
        raise BadSetting(reason, _SECOND_ROUND.name)
    if final > second:
        reason = phrase(
            "{final} cannot reach the final when only {second} reach the second round: "
            "lower final, or raise second_round.",
            final=final,
            second=second,
        )
        raise BadSetting(reason, _FINAL.name)
    target = read_whole(_TARGET, typed[_TARGET], 1, HIGHEST_TARGET)
    stake, currency = read_optional_stake(typed)
    return Rules(second, final, target, stake, currency if stake else None)
