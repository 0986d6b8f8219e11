"""All that a screen is given. Nothing here holds a hidden card, a key or an address."""

from enum import Enum, auto
from typing import Any

from msgspec import Struct

from engine.bots import Level, Mistake
from engine.games.match import AnyGame, Beat
from engine.games.protocol import Move, Outcome, Prompt
from engine.hub.history import Evening
from engine.hub.ledger import Debt, Standing
from engine.hub.news import News
from engine.hub.options import Options
from engine.hub.state import Cut, Phase, Pin
from engine.phrases import Phrase, Refused
from engine.record import Record


class Presence(Enum):
    HERE = auto()
    AWAY = auto()
    DROPPED = auto()
    GONE = auto()
    BOT = auto()


class Hold(Enum):
    """Why a table is standing still."""

    HOST = auto()
    NOBODY = auto()
    RESTART = auto()
    STORAGE = auto()
    WAIT = auto()
    """A player has asked for a minute."""


class SeatView(Struct, frozen=True, cache_hash=True):
    name: str
    presence: Presence
    claimable: bool = False
    """Empty, and `Visitor.ask_for_seat` can ask the host for it."""
    level: Level | None = None
    """A bot's, in a game that has levels."""


class SeatRequest(Struct, frozen=True):
    name: str
    seat: str


class TableView(Struct, frozen=True, gc=False, kw_only=True):
    """The same object for everyone at the table.

    It is how things stand after the update's last beat. A screen that is still playing beats must
    hold back `phase`, `due`, `outcome`, `seed` and the ledger, or it gives the result away.
    """

    code: str
    game: AnyGame
    settings: dict[str, str] = {}
    """As the host typed them."""
    options: Options
    rules: Any
    """In force; or, before the start, as they would be for those now seated."""
    phase: Phase
    seats: tuple[SeatView, ...]
    queue: tuple[str, ...] = ()
    """Those who are here, and wait for a seat."""
    watchers: tuple[str, ...] = ()
    host: str | None = None
    """Whoever has the host's rights now, a stand-in included."""
    dealer: str | None = None
    """Whom the host picked, for rules that let the host pick."""
    locked: bool = False
    practice: bool = False
    muted: tuple[str, ...] = ()
    requests: tuple[SeatRequest, ...] = ()
    game_id: str
    commitment: str
    cuts: tuple[Cut, ...] = ()
    seed: str | None = None
    outcome: Outcome | None = None
    ledger: tuple[Standing, ...] = ()
    debts: tuple[Debt, ...] = ()
    hold: Hold | None = None
    due: tuple[int, ...] = ()
    """The seats that the game is waiting for. The table's own move is no seat's."""
    deadline: float | None = None
    """On the hub's clock: when a timer runs out (the host's too), or the countdown ends."""
    waited_for: str | None = None
    wait_until: float | None = None
    """On the hub's clock, while the hold is `WAIT`."""
    untimed: tuple[str, ...] = ()
    invited: tuple[str, ...] = ()
    """Those who have a personal invitation."""
    awaited: tuple[str, ...] = ()
    """Those of them who have yet to come."""
    absent: tuple[str, ...] = ()
    """Members who are neither here nor in a seat, and for whom the table is theirs to come to."""
    sharing: tuple[tuple[str, str], ...] = ()
    """Each player at another's device, and whose it is."""
    claimable: tuple[str, ...] = ()
    """All whom a newcomer can ask the host to be let in as."""
    pin: Pin | None = None
    title: str = ""
    stands_in: bool = False
    """Whether `host` is a stand-in."""
    is_alone: bool = False
    """There is one person here, so nothing hurries them."""
    evening: Evening = Evening()
    """With names. Its ledger and its latest game must be held back, as `ledger` is."""
    evening_is_over: bool = False
    """The next game will begin another."""
    lasts_until: float | None = None
    """If nobody comes after now. None for a table that is kept."""
    follows_a_loss: bool = False
    is_restored: bool = False

    @property
    def timer(self) -> int | None:
        """The seconds for a move, as things stand."""
        return None if self.is_alone else self.options.timer

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side, if those now seated would play as partners. Otherwise empty."""
        players = len(self.seats)
        sides = self.game.sides(players) if players in self.game.player_counts else ()
        return sides if len(sides) < players else ()

    @property
    def has_company(self) -> bool:
        """Whether anybody could hear talk, now or when they come."""
        return not self.is_alone or bool(self.absent or self.awaited)


class Invitation(Struct, frozen=True):
    """A seat kept for one person."""

    name: str
    secret: str
    lang: str | None = None


class Place(Struct, frozen=True, gc=False):
    """One viewer's own part in a table."""

    name: str
    seats: tuple[int, ...] = ()
    """This keyboard's seats, its owner's first. Empty for someone who is watching."""
    prompts: tuple[Prompt, ...] = ()
    """What this keyboard may answer now, those that are due first."""
    is_host: bool = False
    queued: bool = False
    secret: str | None = None
    """For a guest, who needs it to come back. `Visitor.secret` has anybody's own."""
    deadline: float | None = None
    """When this keyboard's own timer runs out."""
    is_novice: bool = False
    """From the deal until their first move, for someone who has never met this game."""
    is_waited_for: bool = False
    namesake: str | None = None
    """For someone who has yet to say whether they are this member."""


class Update(Struct, frozen=True, gc=False):
    """What happened, and how things stand after it, so that a screen can always skip ahead."""

    events: tuple[News | Beat, ...] = ()
    table: TableView | None = None
    """None in the lobby."""
    place: Place = Place("")
    view: Any = None
    """The game as this viewer sees it. None in the waiting room."""
    public: "Update | None" = None
    """The table's last update as a spectator has it, which is one object for everyone there."""

    @property
    def game_id(self) -> str | None:
        return self.table.game_id if self.table else None


class Slip(Struct, frozen=True):
    """One of my moves that an expert would not have made."""

    moves_before: int
    """In the whole game, by anybody."""
    view: Any
    """What I could see then."""
    played: Move
    mistake: Mistake


class Review(Struct, frozen=True):
    """Of a game that is over, so its record hides nothing."""

    record: Record
    slips: tuple[Slip, ...]
    """The costliest first."""


class PublicTable(Struct, frozen=True):
    code: str
    game: AnyGame
    host: str
    players: int
    phase: Phase


class MyTable(Struct, frozen=True):
    """A table that I belong to, as the lobby lists it."""

    code: str
    title: str
    game: AnyGame
    phase: Phase
    people: tuple[str, ...]
    """The others who belong to it."""
    here: tuple[str, ...]
    is_my_turn: bool
    is_host: bool
    is_practice: bool


class Overview(Struct, frozen=True):
    players: int
    tables: int
    games: int
    """In progress: when draining, the server is safe to stop at none."""
    draining: bool
    lockdown: bool


class Opens(Enum):
    NOTHING = auto()
    TABLE = auto()
    """It is the table's code."""
    KEPT_SEAT = auto()
    """It is a personal invitation."""
    OWN_SEAT = auto()
    """It is a member's own secret."""


class Preview(Struct, frozen=True):
    """What a code or a secret would lead to."""

    opens: Opens
    game: AnyGame | None = None
    table_lang: str | None = None
    invited_lang: str | None = None
    name: str | None = None
    """Whose secret it is."""
    is_mine: bool = False
    """Whoever asks is that member already, or belongs to that table."""
    title: str = ""
    refusal: Phrase | None = None
    """Why they would not be let in."""
    refusal_kind: type[Refused] | None = None


def due_prompt(prompts: tuple[Prompt, ...]) -> Prompt | None:
    """The question that this keyboard's keys answer now."""
    for prompt in prompts:
        if not prompt.optional:
            return prompt
    return None
