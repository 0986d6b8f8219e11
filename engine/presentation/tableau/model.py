"""What can lie on a table, and what can move across it. `web/js/types.js` mirrors these."""

from enum import StrEnum
from functools import cache, lru_cache
from typing import Final, Literal

from msgspec import Struct

from engine.money import Currency, Money
from engine.presentation.words.language import Language

Spot = str
"""Where something lies: a pile's name, or what a function such as `seat_spot` gives."""

BACK: Final = "back"
LOOSE: Final = "loose"
"""The spot of the cards that lie in the middle for anybody to take."""
PRIZE_BACK: Final = "back-prize"
PICTURES_BACK: Final = "back-fair"
MERCHANTS_BACK: Final = "back-merchant"
FRENCH: Final = "french-"
PICTURE: Final = "mercante-"
"""These begin the faces of their packs, since packs have names in common."""


class Part(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """Something that a page is sent. What has its default is left out. It is in no cycle."""


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    BAD = "bad"
    GOLD = "gold"
    FADED = "faded"


class Card(Part, frozen=True):
    face: str
    """Which drawing, and so which card: a pack has one of each, and all backs are alike.

    Get a card from `neapolitan`, `french` or `face_down`.
    """
    name: str
    """For a screen reader."""
    tone: Tone = Tone.PLAIN
    worth: str = ""
    """What it counts, where that is not its own number."""
    label: str = ""
    """A word across its back, or in place of its name. Only a spotlight's cards have one."""

    @property
    def identity(self) -> str:
        """Its name in a record or a move. Face down it has none, so it cannot be followed."""
        return "" if self.face.startswith(BACK) else self.face.rpartition("-")[2]


class Amount(Part, frozen=True):
    """Money, lives or points."""

    text: str
    count: int
    """How many stakes, lives or points: the height of a heap, and all that a crowded seat shows."""
    icon: str = ""
    is_tally: bool = False
    """Drawn as `count` icons, where they fit."""
    label: str = ""
    """What the figure is, where that could be mistaken."""


class Status(Part, frozen=True):
    """A seat in words alone, for a terminal. A page is not sent it."""

    value: str = ""
    """Its money or its score."""
    coins: int = 0
    """Stakes or lives, to draw one by one."""
    note: str = ""
    tone: Tone = Tone.PLAIN
    """Of the note. `FADED` dims the whole seat."""
    brief: str = ""
    """Stands for all of these, where a seat has only a few cells. If empty, the value does."""
    legend: str = ""
    """Explains a sign in `brief`."""
    total: str = ""
    """Stands for its cards."""
    unsigned: str = ""
    """In place of `brief`, where there is no room for a legend."""


class Seat(Part, frozen=True, kw_only=True):
    """By keyword, since a tone is a string too, and would pass for a note or a total."""

    amount: Amount | None = None
    cards: tuple[Card, ...] = ()
    note: str = ""
    """A word or two: what the seat did, or its bet."""
    total: str = ""
    """What its cards come to. In a crowd it stands for them, and the note is kept too."""
    tone: Tone = Tone.PLAIN
    """Of the note. `FADED` dims the whole seat."""
    is_dealer: bool = False
    has_won: bool = False
    is_in_play: bool = False
    """Its hand is the one in the middle, and is shown only there."""
    side: int = 0
    """From 1, in a game of sides. Each has its colour."""
    played: Card | None = None
    """What lies before it in the middle: its card of a trick."""
    status: Status | None = None
    """With none, a terminal shows the amount, the note and the total."""


class Pile(Part, frozen=True):
    """Something in the middle: cards, a heap of money, or a number that has been called."""

    name: Spot
    caption: str = ""
    card: Card | None = None
    """The top one. With no card, amount or number, the pile is an empty place."""
    amount: Amount | None = None
    number: int | None = None
    hand: tuple[Card, ...] = ()
    """Fanned out, in place of a top card."""
    total: str = ""
    """What the hand comes to."""
    is_stack: bool = False
    is_main: bool = False
    """What everyone is looking at, so the largest."""
    detail: str = ""
    """Under the caption."""
    under: Card | None = None
    """Face up, and half under the stack."""


class Grid(Part, frozen=True):
    """Numbers in rows: a board, or a card of one's own."""

    caption: str
    columns: int
    cells: tuple[int, ...]
    """Row by row, with 0 for a blank."""
    covered: tuple[int, ...] = ()
    latest: int | None = None
    tone: Tone = Tone.PLAIN
    by_hand: bool = False
    """A covered number waits for its owner's tap before it shows its counter."""
    wanted: tuple[int, ...] = ()
    """Any of these would win something."""


class Prize(Part, frozen=True):
    name: str
    amount: str
    note: str
    """What it takes, or who has won it."""
    tone: Tone = Tone.PLAIN
    """`GOLD` for the one at stake, which is all that a phone shows, and `FADED` once it is won."""


class Side(Part, frozen=True):
    """Those who score together."""

    names: tuple[str, ...]
    score: str
    detail: str = ""
    """What it has made in this hand so far."""


class TallyRow(Part, frozen=True):
    """One line of a count. All but its name are by side."""

    name: str
    figures: tuple[str, ...]
    """What is compared or added up."""
    points: tuple[str, ...] = ()
    """What that earns. Empty for a side that it earns nothing."""
    cards: tuple[tuple[Card, ...], ...] = ()
    is_total: bool = False


class Centre(Part, frozen=True):
    """What lies between the seats, in a game whose cards are played from the hand."""

    sides: tuple[Side, ...]
    hand_size: int
    """The most cards that a hand has."""
    loose: tuple[Card, ...] = ()
    lead: int = 0
    """The seat whose `played` card came first."""
    caption: str = ""
    """Why the cards are going as they are."""
    tally: tuple[TallyRow, ...] = ()
    """The count, as far as it has been told. It takes the whole middle."""


class Tableau(Part, frozen=True):
    """All that one viewer sees of a game."""

    seats: tuple[Seat, ...]
    piles: tuple[Pile, ...] = ()
    board: Grid | None = None
    """With one, seats make way for it and are listed, those with a note first."""
    prizes: tuple[Prize, ...] = ()
    """Beside a board, in the order in which they are played for; and under the verdict."""
    centre: Centre | None = None
    """With one, my hand takes the whole foot of the table, and the piles go to a corner."""
    headline: str = ""
    """Where the game has got to."""
    verdict: str = ""
    """Who has won what. It starts the celebration."""


class Fly(Part, frozen=True, tag="fly"):
    """Something crosses the table. Nothing else changes until it has landed.

    A card that can be seen sets off from where it lies, and any other from `origin`.
    """

    thing: str
    """A drawing: `coin`, `heart`, or what `flying` gives for a card."""
    origin: Spot
    target: Spot
    over: Spot = ""
    """What it leaps on the way."""
    count: int = 1

    @property
    def card(self) -> Card | None:
        face = self.thing.removeprefix(flying(""))
        return None if face == self.thing else Card(face, "")


class Shout(Part, frozen=True, tag="shout"):
    text: str
    at: Spot = ""
    """Empty for the whole table."""
    tone: Tone = Tone.GOLD


class Spoken(Part, frozen=True, tag="call"):
    """Said aloud, by a television's own voice."""

    text: str
    lang: str
    interrupts: bool = False
    """It cuts short what is still being said, so that the voice never falls behind."""


Motion = Fly | Shout | Spoken
Pack = Literal["neapolitan", "french", "mercante", ""]


@cache
def seat_spot(seat: int) -> Spot:
    return f"seat-{seat}"


def card_spot(seat: int, index: int = 0) -> Spot:
    return f"seat-{seat}/{index}"


def played_spot(seat: int) -> Spot:
    return f"seat-{seat}/played"


@cache
def seat_at(spot: Spot) -> int | None:
    """None for a pile."""
    return int(spot.split("/")[0].removeprefix("seat-")) if spot.startswith("seat-") else None


def flying(face: str = BACK) -> str:
    return f"card-{face}"


@cache
def neapolitan(card: str, lang: Language, tone: Tone = Tone.PLAIN) -> Card:
    return Card(card, lang.neapolitan(card), tone)


@cache
def french(card: str, lang: Language, tone: Tone = Tone.PLAIN) -> Card:
    return Card(FRENCH + card, lang.french(card), tone)


@cache
def face_down(lang: Language, back: str = BACK, tone: Tone = Tone.PLAIN) -> Card:
    return Card(back, lang.tr("face down"), tone)


def coin_of(currency: Currency) -> str:
    return "token" if currency is Currency.TOKENS else "coin"


@lru_cache(maxsize=1024)
def coins(money: Money, stake: int, lang: Language) -> Amount:
    return Amount(lang.figure(money), money.amount // stake, coin_of(money.currency))
