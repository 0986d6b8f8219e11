"""What a game's painter is given, and what it gives back.

A scene is pure. It lays out the felt as it stands (`spread`), which is asked for only when
something has changed, and says what is in the air above it (`moving`), which is asked for at every
frame. The felt around it does the rest: timing, the waiting room, talk, pauses and the winner.
On a stage too small for a scene it draws a compact table, and asks only for a `glance`.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from engine.games import AnyGame
from engine.games.protocol import Event, Move, Prompt
from engine.presentation.session.playback import Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Look

ViewT = TypeVar("ViewT")
Point = tuple[int, int]
Mark = tuple[int, int]
"""A seat, and a number of its own that its player may cover by hand. It changes nothing."""

LEAST_STAGE = (40, 13)
"""The smallest that a scene is asked to spread."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def centred(self, width: int, height: int) -> "Box":
        """A box of this size in the middle of this one."""
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)


class Piece(NamedTuple):
    x: int
    y: int
    sprite: Sprite
    sheer: bool = False
    """What lies beneath shows wherever the sprite is the colour of the felt.

    A sheer piece one cell wide is a spark: it is left out where it would touch anything.
    """


class Target(NamedTuple):
    """A click here makes this move, if the viewer may make it."""

    box: Box
    move: Move | str
    """Or the name of an action; or "less" or "more", to change the amount that is chosen."""


class Tag(NamedTuple):
    """A word about a seat. Where it has no room it is left out, unless a legend has its sign."""

    word: str
    sign: str = ""
    vital: bool = False
    """Worth shortening the name for."""


class Sitter(NamedTuple):
    name: str
    """Without a bot's mark: `plaques.name_of` puts it back, at any width."""
    bot: bool = False
    host: bool = False
    """Marked only in the waiting room."""
    absence: Tag | None = None
    """Away, dropped or left."""


class Stage(Struct, frozen=True, cache_hash=True):
    """One viewer's felt, apart from the game. It is cheap to hash: use it as a key for caches."""

    width: int
    height: int
    """An 80 by 24 window gives 80 by 17, or by 18 when more than 14 are seated."""
    look: Look
    lang: Language
    sitters: tuple[Sitter, ...]
    mine: tuple[int, ...] = ()
    """This keyboard's seats. Empty for someone who is watching."""

    @property
    def is_cramped(self) -> bool:
        return self.width < LEAST_STAGE[0] or self.height < LEAST_STAGE[1]

    @property
    def me(self) -> int:
        """The seat at the bottom."""
        return self.mine[0] if self.mine else 0

    @property
    def you(self) -> tuple[int, ...]:
        """The seat to call "you". At a shared keyboard there is none: people go by name."""
        return self.mine if len(self.mine) == 1 else ()


class Shot(Struct, Generic[ViewT], frozen=True):
    """The game at one moment of its telling."""

    view: ViewT
    """What to draw. Until `coming` has landed, this is how things stood before it."""
    told: tuple[Event, ...] = ()
    """The events of the latest move that have landed. They stay until the next move."""
    coming: Event | None = None
    """The event in the air. Never set without animation: `told` must say it all."""
    after: ViewT | None = None
    """How things will stand once it lands."""
    due: tuple[int, ...] = ()
    """The seats to light up. Empty until the move has been told."""
    prompt: Prompt | None = None
    """What this keyboard is being asked now."""
    choice: Move | None = None
    """The one of its moves that the arrows have selected, and that Space would make."""
    unmarked: frozenset[Mark] | None = None
    """What waits for a click. None unless this viewer covers by hand."""


class Holding(Protocol):
    """What a seat's plaque says that it has."""

    @property
    def value(self) -> str: ...

    @property
    def card(self) -> Sprite | None: ...


class Spread(Struct, frozen=True):
    """The felt with nothing moving on it. The corner of the stage is (0, 0)."""

    cloth: Sprite
    """As large as the stage. Cache it, so that viewers share it."""
    boxes: Sequence[Box]
    tiles: Sequence[Sprite]
    """One to fill each box. They never overlap, and only those that change are sent again."""
    seats: Sequence[Box]
    """By seat, where its reactions pop up."""
    centre: Box
    """Where the winner is announced. Loose pieces are left out meanwhile."""
    pieces: Sequence[Piece] = ()
    """Loose things, laid on top in this order."""
    targets: Sequence[Target] = ()
    hint: str = ""
    """A sentence for this viewer alone, kept at the foot of the log."""
    scores: Sequence[int] = ()
    """By seat, in a game that has them: for when the winner's banner covers the seats."""
    plaques: Sequence[Holding] = ()
    """By seat, in a scene that is `seated`."""
    marks: Sequence[tuple[Box, Mark]] = ()
    """Where to click, to cover each."""


class Glance(NamedTuple):
    """What a compact table shows of a game, besides who is due and the buttons."""

    holdings: Sequence[str] = ()
    """By seat, in a few cells: money, lives or a score."""
    cards: Sequence[Sprite] = ()
    """Mine, or the one just turned. Of more than fit, the last are kept."""
    caption: str = ""
    """A line or two beside them. With none: my secrets at my turn, or the last event."""
    scores: Sequence[int] = ()
    """As in a `Spread`."""


class Scene(ABC, Generic[ViewT]):
    @abstractmethod
    def headline(self, view: ViewT, lang: Language) -> str:
        """Follows the game's name in the header: the stake, or the round."""

    @abstractmethod
    def spread(self, stage: Stage, shot: Shot[ViewT]) -> Spread: ...

    def to_mark(self, event: Event, view: ViewT, seats: Sequence[int]) -> Iterable[Mark]:
        """What an event leaves for these seats to cover, given the view just after it."""
        return ()

    def recap(self, event: Event, view: ViewT, names: Names, lang: Language) -> str | None:
        """A result to keep in the log while play goes on. None leaves the last one there."""
        return None

    @abstractmethod
    def timing(self, event: Event) -> Timing:
        """`Timing()` for an event that has no motion."""

    @abstractmethod
    def moving(
        self, stage: Stage, shot: Shot[ViewT], event: Event, progress: float
    ) -> Iterable[Piece]:
        """What is in the air, from 0 to 1 of the way through the event's motion."""

    def glance(self, stage: Stage, shot: Shot[ViewT], size: CardSize) -> Glance:
        """With cards of this size. Unless a scene says more, its plaques or its scores will do."""
        width, height = LEAST_STAGE
        spread = self.spread(replace(stage, width=width, height=height), shot)
        values = [" ".join(plaque.value.split()) for plaque in spread.plaques]
        holdings = values or [str(score) for score in spread.scores]
        mine = [spread.plaques[seat].card for seat in stage.you if spread.plaques]
        return Glance(holdings, tuple(filter(None, mine)), scores=spread.scores)


@cache
def scene_of(game: AnyGame) -> Scene[Any]:
    return cast(Scene[Any], import_module(f"tui.games.{game.package}.scene").SCENE)
