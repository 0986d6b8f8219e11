"""A player's language: sentences, amounts, lists and the names of the cards."""

import gettext
import io
import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Literal

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_currency

from engine.cards import (
    ASSO,
    FIGURES,
    JOKER,
    NEAPOLITAN,
    SUIT_NAMES,
    FrenchCard,
    NeapolitanCard,
    rank_of,
    suit_of,
    value_of,
)
from engine.money import Currency, Money
from engine.phrases import Phrase, phrase

LANGUAGES = {"en": "English", "it": "Italiano"}
"""Each code, and what the language calls itself."""
CATALOGUES = files("engine.presentation.words") / "locale"

_LOCALES = {"en": "en_GB", "it": "it_IT"}
_FRENCH_FIGURES = {
    "A": phrase("Ace"),
    "K": phrase("King"),
    "Q": phrase("Queen"),
    "J": phrase("Jack"),
}
_FRENCH_SUITS = {
    "h": phrase("hearts"),
    "d": phrase("diamonds"),
    "c": phrase("clubs"),
    "s": phrase("spades"),
}
_NEAPOLITAN_NAMES = {
    card: f"{FIGURES.get(value, str(value)).title()} di {SUIT_NAMES[suit_of(card)]}"
    for card, value in zip(NEAPOLITAN, map(value_of, NEAPOLITAN), strict=True)
}
_AS_THEY_ARE = {str, int}


class Language:
    """Get one from `language`. Values are put into a template once, so text stays text."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.locale = Locale.parse(_LOCALES[code])
        self._catalogue = _compile(CATALOGUES / code)
        self._translated = cache(self._catalogue.gettext)

    def __repr__(self) -> str:
        return f"language({self.code!r})"

    def tr(self, template: str, /, **values: object) -> str:
        """Translate a literal template. A value is anything that a `Phrase` can hold."""
        return self._fill(self._translated(template), values)

    def trn(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Translate a template whose form depends on the number `{n}`."""
        return self._fill(self._catalogue.ngettext(one, many, n), {"n": n, **values})

    def say(self, sentence: Phrase | str, /, **more: object) -> str:
        """Translate a phrase, with any values that were not known when it was made.

        Text, such as a name, stays as it is.
        """
        if isinstance(sentence, str):
            return sentence
        values = dict(sentence.values, **more)
        if sentence.many is None:
            return self._fill(self._translated(sentence.template), values)
        n = values["n"]
        assert isinstance(n, int)
        return self._fill(self._catalogue.ngettext(sentence.template, sentence.many, n), values)

    def money(self, money: Money) -> str:
        if money.currency is Currency.TOKENS:
            tokens = self.trn("{n} token", "{n} tokens", abs(money.amount))
            return f"-{tokens}" if money.amount < 0 else tokens
        return _euros(money.amount, self.locale)

    def figure(self, money: Money) -> str:
        """Where room is short, tokens go by their number alone."""
        return str(money.amount) if money.currency is Currency.TOKENS else self.money(money)

    def day(self, instant: float, *, brief: bool = False) -> str:
        """Where the server is, which is most likely where the family is."""
        date = datetime.fromtimestamp(instant)
        return format_date(date, "d MMM" if brief else "medium", locale=self.locale)

    def all_of(self, items: Iterable[object]) -> str:
        """Anna, Bruno and Carla."""
        return _listed(tuple([str(self._show(item)) for item in items]), "standard", self.code)

    def one_of(self, items: Iterable[object]) -> str:
        """1, 2 or 3."""
        return _listed(tuple([str(self._show(item)) for item in items]), "or", self.code)

    def neapolitan(self, card: str) -> str:
        """These cards keep their Italian names in every language."""
        return _NEAPOLITAN_NAMES[NeapolitanCard(card)]

    def the_neapolitan(self, card: str) -> str:
        """The name with its article, for the middle of a sentence."""
        if value_of(NeapolitanCard(card)) == ASSO:
            return self.tr("the Asso di {suit}", suit=SUIT_NAMES[card[-1]])
        return self.tr("the {card}", card=self.neapolitan(card))

    def french(self, card: str) -> str:
        if card == JOKER:
            return self.tr("Joker")
        rank, suit = rank_of(FrenchCard(card)), _FRENCH_SUITS[suit_of(FrenchCard(card))]
        return self.tr("{rank} of {suit}", rank=_FRENCH_FIGURES.get(rank, rank), suit=suit)

    def the_french(self, card: str) -> str:
        """The name with its article, which in Italian differs for three of the ranks."""
        suit = _FRENCH_SUITS.get(suit_of(FrenchCard(card)))
        match rank_of(FrenchCard(card)):
            case "":
                return self.tr("a Joker")
            case "A":
                return self.tr("the Ace of {suit}", suit=suit)
            case "Q":
                return self.tr("the Queen of {suit}", suit=suit)
            case "8":
                return self.tr("the 8 of {suit}", suit=suit)
        return self.tr("the {card}", card=self.french(card))

    def _fill(self, template: str, values: Mapping[str, object]) -> str:
        for value in values.values():
            if type(value) not in _AS_THEY_ARE:
                return template.format_map({name: self._show(v) for name, v in values.items()})
        return template.format_map(values)

    def _show(self, value: object) -> object:
        match value:
            case str() | int() | float():
                return value
            case Money():
                return self.money(value)
            case Phrase():
                return self.say(value)
            case tuple():
                return self.all_of(value)
        return str(value)


@cache
def _language(code: str) -> Language:
    return Language(code)


def language(code: str) -> Language:
    """The one object for this code. A code that this release does not know gets English."""
    return _language(code if code in LANGUAGES else "en")


def language_for(env: Mapping[str, str]) -> str | None:
    """The language that a client's locale variables ask for, if it is one of ours."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        code = re.split(r"[_.@-]", env.get(variable, "").strip().lower())[0]
        if code not in ("", "c", "posix"):
            return code if code in LANGUAGES else None
    return None


def _compile(folder: Traversable) -> gettext.NullTranslations:
    """All of a language's catalogues as one. English has none."""
    if not folder.is_dir():
        return gettext.NullTranslations()
    catalogues = (each.read_bytes() for each in folder.iterdir() if each.name.endswith(".po"))
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(b"\n".join(catalogues))))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


@lru_cache(maxsize=1024)
def _listed(items: tuple[str, ...], style: Literal["standard", "or"], code: str) -> str:
    return format_list(items, style, locale=language(code).locale)


@lru_cache(maxsize=4096)
def _euros(cents: int, locale: Locale) -> str:
    # Babel's no-break space is mojibake on an old terminal, and cannot be searched for.
    return format_currency(cents / 100, "EUR", locale=locale).replace("\xa0", " ")
