"""Accounts: who has won what, and who pays whom. It is play money."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from engine.money import Currency, Money
from engine.text.cleaning import BOT_MARK


class Standing(Struct, frozen=True):
    """One line of a ledger. What is stored has a player's id for `name`: see `regrouped`."""

    name: str
    games: int = 0
    wins: int = 0
    balances: tuple[Money, ...] = ()
    """Up or down, in each currency that this player has played for."""

    @property
    def is_bot(self) -> bool:
        return self.name.endswith(BOT_MARK)

    def amount(self, currency: Currency) -> int:
        return sum(money.amount for money in self.balances if money.currency is currency)


class Debt(Struct, frozen=True):
    """None is the house: all the bots together."""

    payer: str | None
    payee: str | None
    money: Money


def regrouped(lines: Iterable[Standing], name_of: Callable[[str], str]) -> tuple[Standing, ...]:
    """Each line under its new name. Those that come to share one are added up."""
    groups: dict[str, list[Standing]] = {}
    for line in lines:
        groups.setdefault(name_of(line.name), []).append(line)
    return tuple(_total(name, group) for name, group in groups.items())


def _total(name: str, lines: Sequence[Standing]) -> Standing:
    played_for = {money.currency for line in lines for money in line.balances}
    balances = tuple(
        Money(sum(line.amount(currency) for line in lines), currency)
        for currency in Currency
        if currency in played_for
    )
    return Standing(name, sum(s.games for s in lines), sum(s.wins for s in lines), balances)


def settle(standings: Sequence[Standing]) -> tuple[Debt, ...]:
    """Payments that square everyone: in each currency, fewer than there are people."""
    return tuple(debt for currency in Currency for debt in _settle(standings, currency))


def _settle(standings: Sequence[Standing], currency: Currency) -> Iterable[Debt]:
    owed: dict[str | None, int] = {s.name: s.amount(currency) for s in standings if not s.is_bot}
    owed[None] = sum(s.amount(currency) for s in standings if s.is_bot)
    while True:
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        amount = min(-owed[payer], owed[payee])
        if amount <= 0:
            return
        owed[payer] += amount
        owed[payee] -= amount
        yield Debt(payer, payee, Money(amount, currency))
