"""What a host can set, and the rules that follow."""

from collections.abc import Mapping

from msgspec import Struct

from engine.games.protocol import BadSetting, Setting
from engine.games.settings import (
    CURRENCY,
    HIGHEST_STAKE,
    as_typed,
    read_choice,
    read_money,
    read_stake,
    read_whole,
)
from engine.money import Currency, Money
from engine.phrases import phrase

MOST_STEPS = 1000
"""In a purse. Every one of them is a move that a program is offered."""
_STAKE = Setting(
    "stake",
    phrase("Stake"),
    phrase("What each player pays for the first cards. Usually €1.00, or 10 tokens."),
    "",
    money=True,
)
_STEP = Setting(
    "step",
    phrase("Least raise"),
    phrase("Bids go up in steps of this. Usually €0.10, or 1 token."),
    "",
    money=True,
)
_PURSE = Setting(
    "purse",
    phrase("Purse"),
    phrase("The most that a player can spend on bids. Usually €5.00, or 50 tokens."),
    "",
    money=True,
)
_PRIZES = Setting("prizes", phrase("Winning cards"), phrase("How many cards win a prize."), "4")
SETTINGS = (_STAKE, _STEP, _PURSE, CURRENCY, _PRIZES)
_USUAL = {
    Currency.EURO: {_STAKE: "1.00", _STEP: "0.10", _PURSE: "5.00"},
    Currency.TOKENS: {_STAKE: "10", _STEP: "1", _PURSE: "50"},
}


class Rules(Struct, frozen=True):
    stake: int
    step: int
    purse: int
    currency: Currency
    prizes: int

    def money(self, amount: int) -> Money:
        return Money(amount, self.currency)


def read_rules(settings: Mapping[str, str]) -> Rules:
    typed = as_typed(settings, SETTINGS)
    currency = Currency(read_choice(CURRENCY, typed[CURRENCY]))
    typed |= {setting: typed[setting] or usual for setting, usual in _USUAL[currency].items()}
    step = _read_between(_STEP, typed[_STEP], currency, 1, HIGHEST_STAKE)
    return Rules(
        read_stake(_STAKE, typed[_STAKE], currency),
        step,
        _read_between(_PURSE, typed[_PURSE], currency, step, MOST_STEPS * step),
        currency,
        read_whole(_PRIZES, typed[_PRIZES], 3, 6),
    )


def _read_between(setting: Setting, text: str, currency: Currency, least: int, most: int) -> int:
    amount = read_money(setting, text, currency, usual_stakes=0)
    if least <= amount <= most:
        return amount
    reason = phrase(
        "{name} must be from {lowest} to {highest}, not {amount}.",
        name=setting.name,
        lowest=Money(least, currency),
        highest=Money(most, currency),
        amount=Money(amount, currency),
    )
    raise BadSetting(reason, setting.name)
