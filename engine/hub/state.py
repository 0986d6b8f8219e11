"""What is kept of a table and of a person. This is the stored format: add, never rename."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from engine.bots import Level
from engine.hub.history import Evening
from engine.hub.limits import Keeping
from engine.hub.options import Options
from engine.shuffle import FairShuffle
from engine.text.cleaning import BOT_MARK

OTHERS = "…"
"""One ledger line for all the members whom a public table has forgotten."""


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


class Preferences(Struct, frozen=True):
    """None means: as the terminal, or the server, suggests."""

    lang: str | None = None
    colours: Literal["true", "256", "16", "none"] | None = None
    ascii: bool | None = None
    animation: bool = True
    bell: bool = True
    auto_turn: bool = False
    cover_by_hand: bool = False
    one_tap: bool = False


class Member(Struct, frozen=True, omit_defaults=True):
    """Somebody whom a table knows, on whatever device they come, or at somebody else's."""

    id: str
    """It never changes. Seats, results, hosting, patience and mutes go by it."""
    name: str
    secret: str
    """Their own way in, from any device."""
    heard_from: int = 0
    """The number of the last line of talk from before they came."""
    met: tuple[str, ...] = ()
    """The games that they have been dealt into at this table."""
    preferences: Preferences | None = None
    """A guest's own, which follow them to their next device."""
    invited: bool = False
    """The host has their secret too, to send as a personal invitation."""
    invited_lang: str | None = None
    has_sat: bool = False
    has_left: bool = False
    """They come back as a newcomer would, though to their own name and history."""
    barred: bool = False
    is_television: bool = False
    namesake: str | None = None
    """A member with the name that they came in by. Until they say who they are, they watch."""
    merged_into: str | None = None

    @property
    def is_known(self) -> bool:
        """Whether their name is theirs even while they are away. A passer-by's is not."""
        has_place = self.invited or (self.has_sat and not self.has_left)
        return (has_place or bool(self.met)) and not self.merged_into

    def __repr__(self) -> str:
        return f"Member(id={self.id!r}, name={self.name!r})"


class WayIn(Struct, frozen=True, array_like=True):
    """A key, a browser or a guest's connection, and a member whom it has been let in as."""

    person: str
    member: str


class Player(Struct, frozen=True):
    id: str
    """A member's. A bot's is its name."""
    name: str
    """Unique at the table. A bot's ends in " (bot)", which no person's can."""
    owner: str | None
    """The member whose keyboard plays this seat. None for a bot."""
    since: float = 0
    gone: bool = False
    """Left for good: the seat plays itself until the game ends."""
    level: Level = Level.REGULAR
    """How well it plays itself, in a game that has levels."""

    @property
    def added(self) -> bool:
        """Whether this is somebody else at the owner's keyboard."""
        return self.owner is not None and self.owner != self.id


class Wait(Struct, frozen=True):
    player: str
    """The id of whoever asked for it."""
    until: float


class Pin(Struct, frozen=True):
    name: str
    text: str


class Cut(Struct, frozen=True):
    name: str
    words: str


class Deal(Struct, frozen=True):
    """The next game, or the one on the table."""

    id: str
    seed: str
    cuts: tuple[Cut, ...] = ()
    rules: dict[str, Any] | None = None
    """Fixed at the start, so a release with other defaults still replays the same game."""
    picked_dealer: int = 0
    waits: tuple[str, ...] = ()
    """Who has asked the table to wait, once for each time."""
    follows_a_loss: bool = False
    """The game before it was damaged on disk, and has been set aside."""
    is_restored: bool = False
    """It was in play in a backup, so its seed may have been shown since."""

    @property
    def shuffle(self) -> FairShuffle:
        return FairShuffle(self.seed, tuple(cut.words for cut in self.cuts))

    def __repr__(self) -> str:
        # The seed must not reach a log by way of a traceback.
        return f"Deal(id={self.id!r})"


class TableState(Struct, frozen=True):
    id: str
    code: str
    game: str
    settings: dict[str, str]
    """As the host typed them."""
    options: Options
    deal: Deal
    title: str = ""
    members: dict[str, Member] = {}
    """By id, the longest absent first. Never changed in place."""
    ways_in: tuple[WayIn, ...] = ()
    """A device is the member whom it was last let in as."""
    host: str | None = None
    phase: Phase = Phase.WAITING
    seats: tuple[Player, ...] = ()
    queue: tuple[Player, ...] = ()
    """Waiting for a seat, first come first. Those who are away keep their place in it."""
    dealer: str | None = None
    """The name that the host picked."""
    paused: bool = False
    locked: bool = False
    practice: bool = False
    invited: bool = False
    kept: bool = False
    """It has been a private table with a second person, and now lasts whatever becomes of it."""
    muted: tuple[str, ...] = ()
    untimed: tuple[str, ...] = ()
    """The members whom no timer hurries."""
    evening: Evening = Evening()
    """The latest. Those before it are in the journal alone."""
    last_game: str | None = None
    former_codes: tuple[str, ...] = ()
    """They still bring back members who have not left, and nobody else."""
    wait: Wait | None = None
    pin: Pin | None = None

    @property
    def placed(self) -> tuple[Player, ...]:
        """Everyone, seated or waiting, whom the table keeps a place for."""
        return tuple(p for p in (*self.seats, *self.queue) if p.owner and not p.gone)

    @property
    def waited_for(self) -> Player | None:
        wait = self.wait
        return next((p for p in self.placed if p.id == wait.player), None) if wait else None

    @property
    def invitees(self) -> list[Member]:
        return [member for member in self.members.values() if member.invited]

    @property
    def words(self) -> set[str]:
        """All that leads here: codes, secrets, and the persons who have been let in."""
        secrets = (member.secret for member in self.members.values())
        return {self.code, *self.former_codes, *secrets, *(way.person for way in self.ways_in)}

    @property
    def keeping(self) -> Keeping:
        if self.kept:
            return Keeping.FOR_GOOD
        is_awaiting = self.invited and not self.options.public
        if is_awaiting or (self.phase is Phase.PLAYING and self.placed):
            return Keeping.LONG
        return Keeping.SHORT if self.invited or self.last_game else Keeping.BRIEF

    def holds(self, member: str) -> bool:
        """Whether the table keeps a place for them."""
        return member == self.host or any(player.owner == member for player in self.placed)

    def member_of(self, person: str) -> Member | None:
        """Who that device is at this table."""
        ways = (way for way in reversed(self.ways_in) if way.person == person)
        return next((self.members[way.member] for way in ways), None)

    def member_with(self, secret: str) -> Member | None:
        ids = (member.id for member in self.members.values() if member.secret == secret)
        return next((self.members[self.holder_of(each)] for each in ids), None)

    def holder_of(self, player: str) -> str:
        """Whose results those are now, after any merge."""
        if member := self.members.get(player):
            return self.holder_of(member.merged_into) if member.merged_into else player
        return player if player.endswith(BOT_MARK) else OTHERS

    def name_of(self, player: str) -> str:
        holder = self.holder_of(player)
        return self.members[holder].name if holder in self.members else holder


class Practice(Struct, frozen=True):
    """A choice of "Play now"."""

    game: str
    level: Level = Level.REGULAR


class Profile(Struct, frozen=True):
    """What stays with a key, or a browser."""

    name: str | None = None
    preferences: Preferences = Preferences()
    settings: dict[str, dict[str, str]] = {}
    """The last that this person chose as a host, by game."""
    practice: Practice | None = None
    since: float = 0
    seen: float = 0
