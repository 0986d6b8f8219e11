"""The two decks. A card is its name in a record: `1d`, `10b`, `Ah`, `joker`."""

from typing import NewType

NeapolitanCard = NewType("NeapolitanCard", str)
FrenchCard = NewType("FrenchCard", str)

SUIT_NAMES = {"d": "denari", "c": "coppe", "s": "spade", "b": "bastoni"}
"""They stay Italian in every language."""
NEAPOLITAN_SUITS = "".join(SUIT_NAMES)
ASSO, FANTE, CAVALLO, RE = 1, 8, 9, 10
FIGURES = {ASSO: "asso", FANTE: "fante", CAVALLO: "cavallo", RE: "re"}
NEAPOLITAN = tuple(
    NeapolitanCard(f"{value}{suit}") for suit in NEAPOLITAN_SUITS for value in range(1, 11)
)

FRENCH_SUITS = "hdcs"
"""Hearts, diamonds, clubs, spades: strongest first."""
FRENCH_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
JOKER = FrenchCard("joker")
FRENCH = (
    *(FrenchCard(f"{rank}{suit}") for suit in FRENCH_SUITS for rank in FRENCH_RANKS),
    JOKER,
    JOKER,
)


def value_of(card: NeapolitanCard) -> int:
    """1 for the asso, up to 10 for the re."""
    return int(card[:-1])


def rank_of(card: FrenchCard) -> str:
    """One of `FRENCH_RANKS`, or nothing for a joker."""
    return "" if card == JOKER else card[:-1]


def suit_of(card: NeapolitanCard | FrenchCard) -> str:
    """The suit's letter, or nothing for a joker."""
    return "" if card == JOKER else card[-1]
