"""The evening's account: who has won what, and who pays whom. It is play money."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.games.protocol import Outcome
from engine.money import Currency, Money


class Standing(Struct, frozen=True):
    name: str
    games: int = 0
    wins: int = 0
    balances: tuple[Money, ...] = ()
    """Up or down, in each currency that this person has played for."""


class Account(Struct, frozen=True):
    holder: str
    standing: Standing


class Debt(Struct, frozen=True):
    payer: str
    payee: str
    money: Money


def enter(
    ledger: Iterable[Account], seats: Sequence[tuple[str, str]], outcome: Outcome
) -> tuple[Account, ...]:
    """Add one game, whose seats are given as (holder, name)."""
    standings = {account.holder: account.standing for account in ledger}
    for seat, (holder, name) in enumerate(seats):
        game = Standing(name, 1, int(seat == outcome.winner), outcome.balances[seat : seat + 1])
        standings[holder] = combined(standings.get(holder, Standing(name)), game)
    return tuple(Account(holder, standing) for holder, standing in standings.items())


def combined(earlier: Standing, later: Standing) -> Standing:
    totals: dict[Currency, int] = {}
    for money in (*earlier.balances, *later.balances):
        totals[money.currency] = totals.get(money.currency, 0) + money.amount
    balances = tuple(Money(amount, currency) for currency, amount in totals.items())
    return Standing(later.name, earlier.games + later.games, earlier.wins + later.wins, balances)


def settle(standings: Sequence[Standing]) -> tuple[Debt, ...]:
    """Payments that square everyone: in each currency, fewer than there are people."""
    return tuple(debt for currency in Currency for debt in _settle(standings, currency))


def _settle(standings: Sequence[Standing], currency: Currency) -> Iterable[Debt]:
    owed = {
        standing.name: money.amount
        for standing in standings
        for money in standing.balances
        if money.currency is currency
    }
    while owed:
        payer, payee = min(owed, key=owed.__getitem__), max(owed, key=owed.__getitem__)
        amount = min(-owed[payer], owed[payee])
        if amount <= 0:
            return
        owed[payer] += amount
        owed[payee] -= amount
        yield Debt(payer, payee, Money(amount, currency))
