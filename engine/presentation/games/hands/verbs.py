"""Playing a card: by its name or its place in the hand, with what it takes or a signal."""

from collections.abc import Sequence

from engine.games.hands import PLAY
from engine.games.protocol import Move
from engine.games.tricks import SIGNALS
from engine.phrases import Refused, phrase
from engine.presentation.tableau.choosing import ways_by_card
from engine.presentation.words.card_names import Named, read_cards
from engine.presentation.words.language import Language
from engine.presentation.words.verbs import Label, Turn, Verb

_NO_CARD = ""
"""Stands for what is named and is not there, so that the game gives its own rule."""


class _Play(Verb):
    def read(self, text: str, turn: Turn) -> Move | None:
        return _move(text, turn, is_bare=False)

    def read_bare(self, text: str, turn: Turn) -> Move | None:
        return _move(text, turn, is_bare=True)


def _move(text: str, turn: Turn, *, is_bare: bool) -> Move | None:
    named, signals = read_cards(text, SIGNALS)
    if not named or len(set(signals)) > 1:
        return None
    (first, *rest), hand, lang = named, turn.view.cards, turn.lang
    fitting = [card for card in hand if first.fits(card)]
    if first.is_digits and first.value and not first.suit and not rest:
        # Alone, a number is the card that the screen numbers so. After `play` it may be either.
        placed = hand[first.value - 1 : first.value]
        if is_bare and not placed:
            raise Refused(phrase("Choose a card from 1 to {most}.", most=len(hand)))
        fitting = placed if is_bare else [card for card in hand if card in (*fitting, *placed)]
    card = _one_of(fitting, lang)
    ways = [way.cards[1:] for way in ways_by_card(turn.prompt).get(card, ())]
    if len(ways) > 1 and any(ways) and not rest:
        typed = (" ".join((lang.tr("play"), card, *way)) for way in ways)
        raise Refused(
            phrase("That card can take in more than one way: {ways}.", ways=lang.one_of(typed))
        )
    takes = [_taken(each, ways, lang) for each in rest]
    return Move(PLAY, SIGNALS.index(signals[0]) if signals else None, (card, *takes))


def _taken(named: Named, ways: Sequence[Sequence[str]], lang: Language) -> str:
    if named.value and named.suit:
        return f"{named.value}{named.suit}"
    return _one_of(sorted({card for way in ways for card in way if named.fits(card)}), lang)


def _one_of(cards: Sequence[str], lang: Language) -> str:
    if len(cards) > 1:
        names = lang.one_of(map(lang.the_neapolitan, cards))
        raise Refused(phrase("Say which card: {cards}.", cards=names))
    return cards[0] if cards else _NO_CARD


VERBS = (
    _Play(
        name=PLAY,
        alias="gioca",
        label=Label(phrase("Play a card"), phrase("Play it")),
        help=phrase(
            "Play a card, such as 7d. Add those to take if there is a choice, or a signal."
        ),
        takes=phrase("CARD [CARD ...] [SIGNAL]"),
    ),
)
