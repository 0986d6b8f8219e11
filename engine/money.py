"""Play money: whole cents, or whole tokens."""

import re
import unicodedata
from enum import StrEnum

from msgspec import Struct

from engine.phrases import Refused, excerpt, phrase

_EUROS = re.compile(
    r"(?:€|euro?)? ?(?=[.,]?\d)(\d{0,12})(?:[.,](\d{0,2}))? ?(?:€|euros?|eur)?", re.ASCII
)
_CENTS = re.compile(r"(\d{1,12}) ?(?:c|¢|cents?|centesim[oi])", re.ASCII)
_TOKENS = re.compile(r"(\d{1,12}) ?(?:tokens?|getton[ei])?", re.ASCII)
_THOUSANDS = re.compile(r"\d[.,]\d{3}(?!\d)", re.ASCII)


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


def parse_money(text: str, currency: Currency = Currency.EURO) -> Money:
    """Read an amount as people type it: `0,40`, `€0.40`, `40c`, `2`. Raises `Refused`."""
    typed = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if currency is Currency.TOKENS:
        if tokens := _TOKENS.fullmatch(typed):
            return Money(int(tokens[1]), currency)
        raise Refused(
            phrase("Tokens come in whole numbers, such as 2, not “{text}”.", text=excerpt(text))
        )
    if cents := _CENTS.fullmatch(typed):
        return Money(int(cents[1]))
    if euros := _EUROS.fullmatch(typed):
        return Money(int(euros[1] or 0) * 100 + int((euros[2] or "").ljust(2, "0")))
    if _THOUSANDS.search(typed):
        raise Refused(
            phrase(
                "“{text}” is ambiguous, as the mark could set off thousands or decimals: "
                "write 1000 or 1.00.",
                text=excerpt(text),
            )
        )
    raise Refused(
        phrase("“{text}” is not an amount of money: write 0.40, 40c or 2.", text=excerpt(text))
    )
