"""Play money: whole cents, or whole tokens."""

import re
from enum import StrEnum

from msgspec import Struct

from engine.phrases import Refused, excerpt, phrase
from engine.text.pasted import WRAPPING, as_meant

_LONGEST = 80
_GROUPED = r"[1-9]\d{0,2}(?P<mark>[., '’])\d{3}(?:(?P=mark)\d{3}){0,2}"
_WHOLE = rf"(?P<whole>\d{{1,12}}|{_GROUPED})"
_EUROS = re.compile(
    rf"(?:€|e|euro?)? ?(?=[.,]?\d){_WHOLE}?(?:(?P<point>[.,])(?P<cents>\d{{0,2}}))?"
    r" ?(?:€|e|euros?|eur)?",
    re.ASCII,
)
_CENTS = re.compile(rf"{_WHOLE} ?(?:c|¢|cents?|centesim[oi])", re.ASCII)
_TOKENS = re.compile(rf"{_WHOLE} ?(?:tokens?|getton[ei])?", re.ASCII)
_COUNT = re.compile(_WHOLE, re.ASCII)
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
    """Read an amount as people type it: `0,40`, `€0.40`, `40c`, `2.000,00 €`. Raises `Refused`."""
    typed = _bare(text)
    if currency is Currency.TOKENS:
        if tokens := _TOKENS.fullmatch(typed):
            return Money(_whole(tokens), currency)
        raise Refused(
            phrase("Tokens come in whole numbers, such as 2, not “{text}”.", text=excerpt(text))
        )
    if cents := _CENTS.fullmatch(typed):
        return Money(_whole(cents))
    if (euros := _EUROS.fullmatch(typed)) and not _is_ambiguous(euros):
        return Money(_whole(euros) * 100 + int((euros["cents"] or "").ljust(2, "0")))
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


def parse_count(text: str) -> int | None:
    """A whole number, with or without marks between its thousands."""
    found = _COUNT.fullmatch(_bare(text))
    return _whole(found) if found else None


def _bare(text: str) -> str:
    """Without what clings to an amount that was copied out of a sentence."""
    if len(text) > _LONGEST:
        return ""
    return as_meant(text).lstrip(WRAPPING).rstrip(f"{WRAPPING}.,;:!?").removeprefix("+")


def _whole(found: re.Match[str]) -> int:
    return int("".join(filter(str.isdigit, found["whole"] or "0")))


def _is_ambiguous(euros: re.Match[str]) -> bool:
    """1.000 could be one or a thousand. A second mark settles it, unless it is 1.000.50."""
    mark = euros["mark"]
    if mark not in (".", ","):
        return False
    return mark == euros["point"] if euros["point"] else euros["whole"].count(mark) == 1
