"""What a scene is given to draw on, and what it gives back."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from engine.games.protocol import Move
from engine.presentation.tableau.spotlight import Mark
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art.canvas import Sprite
from tui.art.palette import Look

Point = tuple[int, int]

_LEAST_STAGE = (40, 13)
"""On a smaller one, the seats are a row or two along the top."""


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

    def within(self, width: int, height: int) -> "Box":
        """The middle of this one, no larger than this."""
        return self.centred(min(self.width, width), min(self.height, height))

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def split(self, rows: int) -> "tuple[Box, Box]":
        """What is above the last so many rows, and those."""
        x, y, width, height = self
        return Box(x, y, width, height - rows), Box(x, y + height - rows, width, rows)


class Piece(Struct, frozen=True, cache_hash=True, gc=False):
    x: int
    y: int
    sprite: Sprite
    sheer: bool = False
    """What lies beneath shows wherever the sprite is the colour of the felt.

    A sheer piece one cell wide is a spark: it is left out where it would touch anything.
    """


class ClickTarget(NamedTuple):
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


class Sitter(Struct, frozen=True, cache_hash=True):
    name: str
    """Without a bot's mark: `plaques.name_of` puts it back, at any width."""
    bot: bool = False
    role: Tag | None = None
    """The host's, in the waiting room; and a stand-in's, always."""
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
    names: Names = ()
    """The sitters' names as a sentence has them, with a bot's mark."""

    @property
    def is_cramped(self) -> bool:
        return self.width < _LEAST_STAGE[0] or self.height < _LEAST_STAGE[1]

    @property
    def me(self) -> int:
        """The seat at the bottom."""
        return self.mine[0] if self.mine else 0

    @property
    def you(self) -> tuple[int, ...]:
        """The seat to call "you". At a shared keyboard there is none: people go by name."""
        return self.mine if len(self.mine) == 1 else ()


class Arrangement(Struct):
    """What lies on the felt. The corner of the stage is (0, 0)."""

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
    targets: Sequence[ClickTarget] = ()
    hint: str = ""
    """A sentence for this viewer alone, kept at the foot of the log."""
    scores: Sequence[tuple[int, str]] = ()
    """By seat, once the game is over: what ranks it, and how that is written."""
    moving: Callable[[float], Iterable[Piece]] | None = None
    """What is in the air, from 0 to 1 of the way through the latest event's motion."""
    marks: Sequence[tuple[Box, Mark]] = ()
    """Where to click, to cover each."""

    def add_tile(self, box: Box, tile: Sprite) -> None:
        self.boxes, self.tiles = (*self.boxes, box), (*self.tiles, tile)
