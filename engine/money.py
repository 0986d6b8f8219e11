"""Play money: whole cents, or whole tokens."""

from enum import StrEnum

from msgspec import Struct


class Currency(StrEnum):
    EURO = "euro"
    TOKENS = "tokens"


class Money(Struct, frozen=True):
    amount: int
    currency: Currency = Currency.EURO

    def __str__(self) -> str:
        if self.currency is Currency.TOKENS:
            return f"{self.amount} token{'' if abs(self.amount) == 1 else 's'}"
        euros, cents = divmod(abs(self.amount), 100)
        return f"{'-' if self.amount < 0 else ''}€{euros}.{cents:02}"
