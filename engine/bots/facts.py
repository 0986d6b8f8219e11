"""What can be said for a move. Each fact is certain, from what the seat has seen."""

from enum import Enum, auto

from msgspec import Struct


class Fact(Enum):
    """Most telling first. N is the reason's `number`. In Tressette, points are thirds."""

    ONLY_CARD = auto()
    """No other card may be played, and this one in no other way but with a signal."""

    # Briscola and Tressette.
    ANSWERS_BUSSO = auto()
    """My partner led with a busso, and this is my best card of that suit."""
    RETURNS_SUIT = auto()
    """It leads the suit of my partner's busso."""
    WINS_HAND = auto()
    """Briscola: nobody can beat it, and it brings my side past 60 points, to N or more."""
    DRAWS_TRUMP = auto()
    """Briscola for two: it loses the trick, so I draw the card that was turned for trumps."""
    TAKES_POINTS = auto()
    """Nobody can beat it, and the trick has N points with it: at least one."""
    FEEDS_PARTNER = auto()
    """No opponent can beat my partner's card, and this adds N points: at least one."""
    TAKES_TRICK = auto()
    """Nobody can beat it, and the trick has no points yet."""
    PARTNER_WINNING = auto()
    """My partner's card is the best so far, and this leaves it so."""
    GOES_AHEAD = auto()
    """It beats the cards on the table, but N that others may hold would beat it."""
    LONGEST_SUIT = auto()
    """Tressette: it leads from N cards, at least three, and I have no longer suit."""
    RISKS_NOTHING = auto()
    """It may not take the trick, and is worth no points."""
    CHEAPEST = auto()
    """It may not take the trick, and no card that I may play is worth less than its N points."""
    KEEPS_TRUMPS = auto()
    """Briscola: it is no trump, and I hold N: at least one."""
    KEEPS_ASSO = auto()
    """Tressette: it is no asso, and I could have played one."""
    PLAYS_LAST = auto()
    """Briscola: the trick goes to the seat on my right, so I play last to the next."""
    LETS_TRICK_GO = auto()
    """An opponent's card stays the best, and the trick has N points with mine."""
    LEADS = auto()
    """It leads, and N cards that others may hold would beat it."""

    # Scopa and Scopone.
    MAKES_SCOPA = auto()
    TAKES_SETTEBELLO = auto()
    """From the table, or by taking with it. So too for all that follow."""
    TAKES_REBELLO = auto()
    """Only under that house rule."""
    TAKES_SEVENS = auto()
    """N of them, for the primiera, and not the settebello."""
    TAKES_DENARI = auto()
    """N of them, and not the settebello alone."""
    LEAVES_NO_SCOPA = auto()
    """No card that I have not seen could make a scopa of what it leaves. The hand goes on."""
    TAKES_CARDS = auto()
    """N of them, itself included."""
    HOLDS_ANOTHER = auto()
    """It stays on the table, and I hold another of its number to take it with."""
    NOTHING_TAKES = auto()
    """None of my cards can take."""
    KEEPS_SETTEBELLO = auto()
    LAYS = auto()
    """It stays on the table, where N cards that I have not seen could then take something."""


class Reason(Struct, frozen=True):
    fact: Fact
    number: int | None = None
