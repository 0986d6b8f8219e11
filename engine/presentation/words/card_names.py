"""Neapolitan cards as people type them: `7d`, `sette di denari`, `settebello`, `ace of swords`."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.cards import ASSO, CAVALLO, FANTE, RE
from engine.games.settings import fold
from engine.phrases import Refused, excerpt, phrase

_VALUE_WORDS = {
    ASSO: "asso assi uno ace one",
    2: "due two deuce",
    3: "tre three",
    4: "quattro four",
    5: "cinque five",
    6: "sei six",
    7: "sette seven",
    FANTE: "fante donna otto jack knave page queen eight",
    CAVALLO: "cavallo cavaliere nove knight horse nine",
    RE: "re dieci king ten",
}
_SUIT_WORDS = {
    "d": "denari denaro danari den ori oro coins coin gold",
    "c": "coppe coppa cop cups cup",
    "s": "spade spada spa swords sword",
    "b": "bastoni bastone bast bas mazze clubs club batons sticks staves",
}
_VALUES = {word: value for value, words in _VALUE_WORDS.items() for word in words.split()}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_INITIALS = {"a": ASSO, "f": FANTE, "c": CAVALLO, "r": RE, "j": FANTE, "k": RE}
_FILLER_WORDS = """
    di of il lo la l un una mio mia the my e ed and con with su on prendo prende prendi prendere
    piglio take takes taking
"""
_FILLERS = frozenset(_FILLER_WORDS.split())
_WORD = re.compile(r"[^\W_]+")
_INITIAL = re.compile(r"([afcrjk])([dcsb])")
_BELLO = "bello"
"""The settebello and the rebello are of denari."""


class Named(NamedTuple):
    """A card, or as much of one as was said."""

    value: int | None = None
    suit: str = ""
    is_digits: bool = False
    """Its value was a number, which with no suit may be its place in a hand."""

    def fits(self, card: str) -> bool:
        return self.value in (None, int(card[:-1])) and self.suit in ("", card[-1])


def read_cards(text: str, others: Collection[str] = ()) -> tuple[list[Named], list[str]]:
    """The cards that the text names, and which of some `others` words are in it."""
    cards, found = list[Named](), []
    for word, token in _tokens(text, others):
        last = cards[-1] if cards else Named(0, "?")
        if token in others:
            found.append(token)
        elif token.isdigit() or token in _VALUES:
            value = _VALUES.get(token) or int(token[:3])
            if not ASSO <= value <= RE:
                raise _unreadable(word)
            # “Denari 7” is a card too.
            suit = cards.pop().suit if last.value is None else ""
            cards.append(Named(value, suit, token.isdigit()))
        elif token not in _FILLERS:
            suit = "d" if token == _BELLO else _SUITS.get(token, token)
            if not last.suit:
                cards[-1] = last._replace(suit=suit)
            elif token in _SUITS:
                cards.append(Named(suit=suit))
            else:
                raise _unreadable(word)
    return cards, found


def _tokens(text: str, others: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each word cut into those that it is made of, so that spaces may be left out."""
    known = sorted({*_VALUES, *_SUITS, *_SUIT_WORDS, *_FILLERS, _BELLO, *others}, key=len)
    part = re.compile("|".join(("[0-9]+", *reversed(known))))
    # The d of “asso d'oro” is no suit.
    folded = re.sub(r"d['’ ](?=or[io])", "di ", " ".join(map(fold, text.split())))
    for word in _WORD.findall(folded):
        if initial := _INITIAL.fullmatch(word):
            tokens = [str(_INITIALS[initial[1]]), initial[2]]
        elif "".join(tokens := part.findall(word)) != word:
            raise _unreadable(word)
        yield from ((word, token) for token in tokens)


def _unreadable(word: str) -> Refused:
    return Refused(
        phrase(
            "“{text}” is not a card. Name one like this: 7d, sette di denari or re di coppe.",
            text=excerpt(word),
        )
    )
