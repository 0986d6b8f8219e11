"""What every game is: a small pure state machine with no clock and no chance but its shuffle."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

from engine.money import Currency, Money
from engine.phrases import Phrase, Refused
from engine.shuffle import Shuffle

RulesT = TypeVar("RulesT", bound=Struct)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")

TABLE = -1
"""The seat of a prompt that is nobody's: the table answers it by itself."""

THINKING = 0.6
"""Seconds that a quick player takes over a move."""

GO = "go"
"""The command, in every game, that does what the timer would."""

RecordedEvent = Mapping[str, Any]
"""An event as it stands in a record: nothing about it can be trusted."""


class BadSetting(Refused):
    """A setting that is unknown, unreadable or at odds with another."""

    def __init__(self, reason: Phrase, setting: str | None = None) -> None:
        super().__init__(reason)
        self.setting = setting
        """The field a form should point at."""


class WrongPlayerCount(Refused):
    """Too few or too many for this game."""


class StalePrompt(Refused):
    """The question has been answered already, or was never asked."""


class Outbid(StalePrompt):
    """Another bid got there first. It is nobody's mistake: show the new price, not an error."""

    def __init__(self, reason: Phrase, price: Money) -> None:
        super().__init__(reason)
        self.price = price


class IllegalMove(Refused):
    """Not one of the moves that the prompt offers."""


class Season(Enum):
    """When a game is played, which is how the lobby groups them."""

    ALL_YEAR = auto()
    CHRISTMAS = auto()


class Told(Struct, frozen=True):
    """A move that an event tells of, and the fields of the record that say who made it and how."""

    verb: str
    target: str | None = None
    """A list there stands for its length."""
    seat: str = "seat"
    cards: tuple[str, ...] = ()
    """The fields that name its cards, each with one or a list."""
    among: tuple[str, ...] = ()
    """Where the target is recorded as a word: the word for each, from 0."""


class Event(Struct, frozen=True, gc=False, tag_field="type"):
    """Something that happened. A subclass's tag and fields are those of the record."""

    any_order: ClassVar[bool] = False
    """Several happen at once, one for each `seat`, so a record may list them in any order."""
    unordered: ClassVar[tuple[str, ...]] = ("seats",)
    """The fields whose lists a record may have in any order."""
    tells: ClassVar[tuple[Told, ...]] = ()
    """The moves that bring it about, which is how `verify` reads them back. Set it on the first
    event that a move leaves in the record, unless there was no other move to make."""


class Aside(Event, frozen=True):
    """An event that follows from the others. A record is sound without it."""


class TableTalk(Aside, frozen=True):
    """An event that changes no card and no money. It is told at the table, and not recorded."""


class Move(Struct, frozen=True, gc=False):
    """These three fields are what is stored."""

    verb: str
    """One of the game's own. It is never renamed."""
    target: int | None = None
    """A slot from 0, a seat, an amount, or the number of a signal."""
    cards: tuple[str, ...] = ()
    """The card that is played, then any that it takes. Each is its name in a record."""

    def __post_init__(self) -> None:
        # A capture is the same move in whatever order its cards are named.
        if len(self.cards) > 2:
            force_setattr(self, "cards", (self.cards[0], *sorted(self.cards[1:])))


class Amounts(Struct, frozen=True):
    """A range to choose from, both ends included."""

    least: int
    most: int
    step: int = 1
    currency: Currency | None = None
    """None where they count things, and are not money."""

    def __contains__(self, amount: object) -> bool:
        return type(amount) is int and amount in range(self.least, self.most + 1, self.step)


class Prompt(Struct, frozen=True, gc=False):
    """One question: a choice among `moves`, which may name cards, or one of some `amounts`."""

    seat: int
    """Who is asked, or `TABLE`."""
    moves: tuple[Move, ...]
    """The first is the default: what a timer plays, unless the game has levels of bot."""
    blind: bool = True
    """No move is better than another, so a player may leave it to the table."""
    optional: bool = False
    """Out of turn: the game goes on whether or not it is answered."""
    host_may_answer: bool = False
    """For a seat, as well as its player. The table's own prompt then waits for the host."""
    amounts: Amounts | None = None
    """The default move may take any of these for its target."""
    seconds: float | None = None
    """How long the table waits before its own move, at normal speed; or the least that a seat's
    timer allows. The table's wait begins again after anybody's move."""
    topic: str = ""
    """What several prompts are about, such as one lot at an auction. An optional prompt with a
    topic keeps its ticket, and may still be answered, for as long as any prompt has that topic."""
    ticket: str = ""
    """Set by `Match`, to tell this question from the same one asked later."""

    def allows(self, move: Move) -> bool:
        return self.meant(move) is not None

    def meant(self, move: Move) -> Move | None:
        """The whole of a legal move. What a card takes may be left out if there is no choice."""
        if move in self.moves:
            return move
        if self.amounts and move.target in self.amounts:
            return move if move == Move(self.moves[0].verb, move.target) else None
        ways = [way for way in self.moves if move == Move(way.verb, way.target, way.cards[:1])]
        return ways[0] if len(ways) == 1 else None


class Choice(Struct, frozen=True):
    value: str
    label: Phrase


class Setting(Struct, frozen=True):
    """One line of the set-up form, and one `NAME=VALUE`."""

    name: str
    label: Phrase
    help: Phrase
    default: str
    """As it would be typed. Empty when it follows from the other settings or the players."""
    choices: tuple[Choice, ...] = ()
    """Empty when the value is typed freely."""
    money: bool = False
    """An amount in the table's `currency`. Rules and records hold it in cents or tokens."""


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    """Ascending, and never empty."""
    prize: Money | None = None
    balances: tuple[Money, ...] = ()
    """What each seat won or lost. They add up to nothing; empty in a game without money."""

    @property
    def winner(self) -> int:
        return self.winners[0]


class Moment(Struct, Generic[StateT], frozen=True, gc=False):
    """An event and the state just after it, so a screen can show cause before effect."""

    event: Event
    state: StateT


class Game(ABC, Generic[RulesT, StateT, ViewT]):
    name: ClassVar[str]
    """In commands and records."""
    title: ClassVar[str]
    aliases: ClassVar[tuple[str, ...]] = ()
    """What else people call it. Case, accents, spaces and hyphens make no difference."""
    player_counts: ClassVar[Sequence[int]]
    """Every number of players that it can be played by, ascending."""
    season: ClassVar[Season] = Season.CHRISTMAS
    timer: ClassVar[int] = 20
    """Seconds for a move, unless the host says otherwise."""
    settings: ClassVar[tuple[Setting, ...]]
    against_bots: ClassVar[Mapping[str, str]] = {}
    """Settings, as they would be typed, for one person who plays with bots alone."""
    events: ClassVar[tuple[type[Event], ...]]
    """Every kind of event that the game brings about."""
    private_hands: ClassVar[bool] = False
    """Whether a seat ever knows more than a spectator. If not, all share one view."""
    has_comebacks: ClassVar[bool] = False
    """Whether a player can be out of the game, and then get back into it."""
    rules_type: type[RulesT]

    @property
    def package(self) -> str:
        """The name of its folder under each `games/`."""
        return self.name.replace("-", "_")

    @property
    def min_players(self) -> int:
        return self.player_counts[0]

    @property
    def max_players(self) -> int:
        return self.player_counts[-1]

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        """The seats of each side. Those of one side win together."""
        return tuple((seat,) for seat in range(players))

    @abstractmethod
    def rules(self, settings: Mapping[str, str], players: int | None) -> RulesT:
        """Read settings as they were typed and fill in the rest, or raise `BadSetting`.

        With `players` unknown, refuse only what no number of players could mend.
        """

    @abstractmethod
    def start(
        self, rules: RulesT, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[StateT]]:
        """Everything up to the first prompt. The pick counts only where the rules allow one."""

    @abstractmethod
    def prompts(self, state: StateT) -> tuple[Prompt, ...]:
        """Who may move, and how. Empty once the game is over."""

    @abstractmethod
    def play(self, state: StateT, seat: int, move: Move) -> list[Moment[StateT]]:
        """Everything up to the next prompt: at least one moment. The move is known to be legal."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What a seat, or a spectator, may know. Frozen and hashable."""

    def face_up(self, state: StateT) -> ViewT:
        """A spectator's view with every player's cards turned up, for the replay of a past game."""
        return self.view(state, None)

    def witness(self, event: Event, seat: int | None) -> Event:
        """The event without the cards that this seat, or a spectator, may not see."""
        return event

    def refusal(self, view: ViewT, prompt: Prompt, move: Move) -> Refused | None:
        """The rule that an illegal move breaks, from the mover's view, or None for a stock answer.

        The prompt is the one that was answered. A seat that was asked nothing has an empty one.
        """
        return None

    def command(self, move: Move, names: Sequence[str]) -> str:
        """What is typed, in English, to make this move. It is not asked of `amounts`."""
        return " ".join((move.verb, *move.cards))

    def resume(self, state: StateT) -> StateT:
        """The state to go on from after a break. Its moves must be legal without the break too."""
        return state

    def host_picks_dealer(self, rules: RulesT) -> bool:
        """Whether `start` heeds its `picked_dealer`."""
        return False

    def bot(self, view: ViewT, prompt: Prompt) -> Move | None:
        """A seat's move, from its own view. None lets an optional prompt go by for now."""
        return None if prompt.optional else prompt.moves[0]

    def on_behalf(self, view: ViewT, prompt: Prompt) -> Move:
        """The move made for a person who is away, from their own view."""
        return prompt.moves[0]

    def recover_start(
        self, rules: RulesT, stated: RecordedEvent, events: Sequence[RecordedEvent]
    ) -> tuple[RulesT, int]:
        """The rules and the picked dealer of a recorded game whose record states these rules.

        Only a game whose host may pick the dealer needs it. Both are checked afterwards.
        """
        return rules, 0

    @abstractmethod
    def seconds(self, event: Event) -> float:
        """How long a spectator's sight of the event deserves, at normal speed."""

    @abstractmethod
    def in_play(self, state: StateT, seat: int) -> bool:
        """Whether the seat is still being dealt cards."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def expected_seconds(self, rules: RulesT, players: int) -> float:
        """About how long a game lasts at normal speed, with `THINKING` before each move."""
