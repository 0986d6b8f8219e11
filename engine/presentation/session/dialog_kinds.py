"""The kinds of dialog, and what choosing something in one can lead to.

A dialog's contents are functions, which a screen calls again whenever anything changes.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from inspect import isawaitable
from typing import NamedTuple

from engine.phrases import Phrase
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Block


@dataclass
class Dialog:
    heading: Phrase | str


@dataclass(frozen=True)
class Reply:
    """What comes of a request, for whoever made it."""

    lines: Sequence[str] = ()
    """Often none: what happens at a table is told to everybody there, through the mailbox."""
    quit: bool = False
    refused: bool = False
    secret: bool = False
    """To be shown for a moment, and kept out of the log."""
    on_screen: "Act | None" = None
    """What a screen does in place of showing the lines."""


Act = Callable[[], object | Awaitable[object]]
"""A request. It may raise `Refused`, and may give a `Dialog` to open or a `Reply` to show."""


class Item(NamedTuple):
    label: str
    act: Act | None = None
    """None for a heading."""
    detail: str = ""
    key: str = ""
    stays: bool = False
    """Whether its dialog stays open."""
    other_key: str = ""
    """One that works too, and is not shown."""
    is_usual: bool = False
    """The one to offer first, such as the last that was chosen."""


@dataclass
class Menu(Dialog):
    items: Callable[[], Sequence[Item]]
    intro: str = ""
    slim: bool = False


@dataclass
class Question(Dialog):
    """One line to type. While the answer is refused, the dialog stays and so does the text."""

    intro: str
    answer: Callable[[str], object]
    value: str = ""


@dataclass
class Sheet(Dialog):
    """Something to read."""

    blocks: Callable[[], Iterable[Block]]
    items: Callable[[], Sequence[Item]] = tuple
    to_copy: bool = False
    from_the_end: bool = False
    slim: bool = False


def confirmation(heading: Phrase | str, warning: str, act: Act, lang: Language) -> Menu:
    """Asks before something that cannot be undone. Enter alone does not do it."""
    items = [Item(lang.tr("No, go back"), nothing, key="n"), yes(lang.tr("Yes"), act, lang)]
    return Menu(heading, lambda: items, warning)


def yes(label: str, act: Act, lang: Language) -> Item:
    """It answers to the y of yes and to the s of sì."""
    key, other_key = ("s", "y") if lang.code == "it" else ("y", "s")
    return Item(label, act, key=key, other_key=other_key)


def nothing() -> None:
    """For an item that only closes its dialog."""


def hang_up() -> Reply:
    return Reply(quit=True)


async def result_of(act: Act) -> Dialog | Reply | None:
    """Make a request from a screen, and give what that screen should show next."""
    result = act()
    if isawaitable(result):
        result = await result
    if isinstance(result, Reply) and result.on_screen:
        return await result_of(result.on_screen)
    return result if isinstance(result, Dialog | Reply) else None
