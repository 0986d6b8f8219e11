"""Reading settings as people type them. Whatever cannot be read raises `BadSetting`."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping

from engine.games.protocol import BadSetting, Choice, Setting
from engine.money import Currency, Money, parse_count, parse_money
from engine.phrases import Refused, excerpt, phrase

YES_NO = (Choice("yes", phrase("Yes")), Choice("no", phrase("No")))
HIGHEST_STAKE = 100_000

CURRENCY = Setting(
    "currency",
    phrase("Currency"),
    phrase("Play for euros or for tokens. Either way it is play money."),
    "euro",
    (Choice("euro", phrase("Euros")), Choice("tokens", phrase("Tokens"))),
)
OPTIONAL_STAKE = Setting(
    "stake",
    phrase("Stake"),
    phrase("What each player puts in: the winner takes it all. Left empty, nothing."),
    "",
    money=True,
)

_MOST_FOLDED = 200
"""Characters. Nothing longer is a name or a choice, and the work must not grow with the text."""
_SYNONYMS = {
    "yes": ("y", "si", "s", "on", "true", "1"),
    "no": ("n", "off", "false", "0"),
    "euro": ("euros", "eur", "€"),
    "tokens": ("token", "gettoni"),
}


def fold(text: str) -> str:
    """A word or two without case, accents, anything invisible or the spaces around it."""
    letters = unicodedata.normalize("NFKD", text.strip()[:_MOST_FOLDED].casefold())
    if letters.isascii():
        return letters
    return "".join(
        letter
        for letter in letters[:_MOST_FOLDED]
        if not unicodedata.combining(letter) and unicodedata.category(letter) != "Cf"
    ).strip()


def setting_name(text: str) -> str:
    """The name that was meant: `Ace-Pays` is `ace_pays`."""
    return fold(text).replace("-", "_")


def check_names(names: Iterable[str], settings: Iterable[Setting]) -> None:
    known = tuple(setting.name for setting in settings)
    for name in names:
        if setting_name(name) in known:
            continue
        if close := difflib.get_close_matches(setting_name(excerpt(name)), known, n=1):
            raise BadSetting(
                phrase(
                    "There is no setting called “{name}”: did you mean {close}?",
                    name=excerpt(name),
                    close=close[0],
                )
            )
        raise BadSetting(
            phrase(
                "There is no setting called “{name}”: choose from {known}.",
                name=excerpt(name),
                known=known,
            )
        )


def as_typed(typed: Mapping[str, str], settings: tuple[Setting, ...]) -> dict[Setting, str]:
    """What was typed for each setting, or else its default."""
    check_names(typed, settings)
    given = {setting_name(name): text.strip() for name, text in typed.items()}
    return {setting: given.get(setting.name) or setting.default for setting in settings}


def read_choice(setting: Setting, text: str) -> str:
    typed = fold(text)
    for choice in setting.choices:
        if typed == choice.value or typed in _SYNONYMS.get(choice.value, ()):
            return choice.value
    raise BadSetting(
        phrase(
            "{name} cannot be “{text}”: choose from {choices}.",
            name=setting.name,
            text=excerpt(text),
            choices=tuple(choice.value for choice in setting.choices),
        ),
        setting.name,
    )


def read_yes(setting: Setting, text: str) -> bool:
    return read_choice(setting, text) == "yes"


def read_whole(setting: Setting, text: str, lowest: int, highest: int) -> int:
    count = parse_count(text)
    if count is not None and lowest <= count <= highest:
        return count
    raise BadSetting(
        phrase(
            "{name} must be a whole number from {lowest} to {highest}, not “{text}”.",
            name=setting.name,
            lowest=lowest,
            highest=highest,
            text=excerpt(text),
        ),
        setting.name,
    )


def read_money(setting: Setting, text: str, currency: Currency, *, usual_stakes: int) -> int:
    """In cents or tokens. Nothing typed means so many of the usual stake: €0.20, or a token."""
    if not text:
        return usual_stakes * (20 if currency is Currency.EURO else 1)
    try:
        return parse_money(text, currency).amount
    except Refused as refusal:
        raise BadSetting(refusal.reason, setting.name) from None


def read_optional_stake(typed: Mapping[Setting, str]) -> tuple[int, Currency]:
    """0 for a game without one."""
    currency, text = Currency(read_choice(CURRENCY, typed[CURRENCY])), typed[OPTIONAL_STAKE]
    stake = read_money(OPTIONAL_STAKE, text, currency, usual_stakes=0)
    return stake and read_stake(OPTIONAL_STAKE, text, currency), currency


def read_stake(setting: Setting, text: str, currency: Currency) -> int:
    stake = read_money(setting, text, currency, usual_stakes=1)
    if not 1 <= stake <= HIGHEST_STAKE:
        raise BadSetting(
            phrase(
                "The stake must be from {lowest} to {highest}.",
                lowest=Money(1, currency),
                highest=Money(HIGHEST_STAKE, currency),
            ),
            setting.name,
        )
    return stake
