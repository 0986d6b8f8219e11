"""What happens at a table, apart from the game itself."""

from enum import Enum, StrEnum, auto

from msgspec import Struct

from engine.hub.ledger import Debt, Standing
from engine.money import Money
from engine.phrases import Phrase


class What(Enum):
    """`name` is whom it is about. Where there is an `other`, the comment says what it is."""

    SAT_DOWN = auto()
    QUEUED = auto()  # watching, and seated for the next game
    WATCHING = auto()
    STOPPED_WATCHING = auto()
    CAME_BACK = auto()
    DROPPED = auto()  # disconnected; the seat is kept
    LEFT = auto()  # for good
    REMOVED = auto()
    SAT_OUT = auto()  # by choice, by absence at a rematch, or for want of a seat
    RENAMED = auto()  # other: the new name
    TIMED_OUT = auto()
    AWAY = auto()
    AWAKE = auto()
    SEAT_ASKED = auto()  # other: the empty seat that `name` says is theirs
    SEAT_GIVEN = auto()  # other: that seat, which is now `name`'s seat and name
    SEAT_DENIED = auto()
    NEW_HOST = auto()
    STAND_IN = auto()
    HOST_BACK = auto()
    MUTED = auto()
    UNMUTED = auto()
    DEALER_PICKED = auto()
    SEAT_KEPT = auto()  # by a personal invitation
    UNINVITED = auto()
    WAIT = auto()  # `name` has asked the table to wait
    READY = auto()
    UNTIMED = auto()
    TIMED = auto()
    PLAYED_FOR = auto()  # by the host
    HINTED = auto()  # `name` has asked for a hint
    PINNED = auto()  # other: the line
    TITLED = auto()  # other: the title
    MERGED = auto()  # other: who `name` really was
    # The rest are about the table, and have no name.
    PAUSED = auto()
    RESUMED = auto()
    NOBODY_HERE = auto()  # everyone is away, so the table waits
    STORAGE_FAILED = auto()
    STORAGE_BACK = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    NEW_CODE = auto()
    SETTINGS_CHANGED = auto()
    SEATS_CHANGED = auto()
    CHANGED_AFTER_CUT = auto()
    UNPINNED = auto()
    UNTITLED = auto()
    NEW_EVENING = auto()
    REMATCH = auto()  # back in the waiting room, with a new commitment and a countdown
    COUNTDOWN_STOPPED = auto()
    STARTED = auto()  # comes before the game's first beats
    REVIEWING = auto()  # for whoever asked, while they wait
    ENDED = auto()  # comes after its last: the seed, the record and the ledger are ready


class Notice(Struct, frozen=True):
    what: What
    name: str = ""
    other: str = ""


class Arrival(Enum):
    OPENED = auto()
    SEATED = auto()
    RETURNED = auto()
    LATE = auto()  # the game has begun: watching, and seated for the next
    FULL = auto()  # no seat is free: watching, and first for the next game
    WATCHING = auto()
    NAMESAKE = auto()  # watching, until they say whether they are the member of that name


class Said(Struct, frozen=True):
    name: str
    text: str


class Welcome(Struct, frozen=True):
    """For the newcomer alone, as the first thing they hear from a table."""

    arrival: Arrival
    unread: tuple[Said, ...] = ()
    """What was said while they were away."""
    taken_name: str = ""
    """The name that they came by, if somebody who is here has it."""


class Parting(Enum):
    LEFT = auto()
    REMOVED = auto()
    CLOSED = auto()
    NEW_CODE = auto()  # a watcher, whom the host has not asked to stay


class Parted(Struct, frozen=True):
    """For the one who is no longer at the table: they are in the lobby."""

    parting: Parting
    standings: tuple[Standing, ...] = ()
    debts: tuple[Debt, ...] = ()
    """What this keyboard's players owe and are owed."""
    still_playing: bool = False
    """Their seat plays on, so the ledger will change once more."""
    with_me: tuple[str, ...] = ()
    """The others at this keyboard, who have gone too."""


class Reaction(StrEnum):
    BRAVO = "bravo"
    LAUGH = "laugh"
    OUCH = "ouch"
    WOW = "wow"
    LUCK = "luck"
    THANKS = "thanks"


class Reacted(Struct, frozen=True):
    name: str
    reaction: Reaction


class DeckCut(Struct, frozen=True):
    name: str
    words: str
    number: int
    """From 1, in the order the cuts came."""


class Stopped(Struct, frozen=True):
    """The host has ended the game with no result, and the table is back in its waiting room."""

    seed: str


class Announcement(Struct, frozen=True):
    """From a moderator, to everyone on the server."""

    text: str


class Advice(Struct, frozen=True):
    """Something that went wrong with no request to refuse: a countdown that could not start."""

    reason: Phrase


class NewPrice(Struct, frozen=True):
    """For a bidder alone, whose bid crossed with another on the way."""

    price: Money


News = (
    NewPrice
    | Notice
    | Welcome
    | Parted
    | Said
    | Reacted
    | DeckCut
    | Stopped
    | Announcement
    | Advice
)
