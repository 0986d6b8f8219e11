"""The title, and the one question that a new player is asked."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine.presentation.session.session import Session
from engine.presentation.words.language import LANGUAGES
from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.drawing import frame
from tui.art.footer import Footer, footer
from tui.art.palette import Colour, Pen
from tui.art.title import title
from tui.felt.lettering import centred_text, stacked
from tui.felt.typing_line import TypingLine
from tui.internals.app import PasteCut
from tui.screens.base import SessionApp
from tui.widgets.painted import Painted

_LONGEST_TYPED = 80
_FIELD_WIDTH = 30
_LEAST_TITLE = 6
_SWITCHES_LANGUAGE = ("tab", "f2", "up", "down")
_WORDS = Pen(Colour.CREAM, Colour.NIGHT)
_QUESTION = Pen(Colour.CREAM, Colour.NIGHT, bold=True)
_SMALL_PRINT = Pen(Colour.MUTED, Colour.NIGHT)
_NOTICE = Pen(Colour.ROSE, Colour.NIGHT, bold=True)
_RIM = Pen(Colour.GOLD, Colour.NIGHT)


class _Title(Painted):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.typing = _suggesting(session.visitor.name)
        self.notice = ""
        self._session = session

    @property
    def next_language(self) -> str:
        codes = list(LANGUAGES)
        return codes[(codes.index(self._session.lang.code) + 1) % len(codes)]

    @property
    def footer(self) -> Footer:
        tr = self._session.lang.tr
        keys = (
            KeyHint(tr("enter"), tr("Come in"), "enter"),
            KeyHint("tab", LANGUAGES[self.next_language], "tab"),
            KeyHint("ctrl+c", tr("Quit"), "ctrl+c"),
        )
        return footer(self.size.width, keys)

    def picture(self, width: int, height: int) -> Sprite:
        tr = self._session.lang.tr
        small_print = tr("Moderators can read the chat.") if self._session.venue else ""
        field = self.typing.sprite(min(_FIELD_WIDTH, max(8, width - 2)))
        asking = stacked(
            (centred_text(tr("What is your name?"), _QUESTION, width), _boxed(field, width))
        )
        notice = centred_text(
            self.notice or small_print or " ", _NOTICE if self.notice else _SMALL_PRINT, width
        )
        tagline = centred_text(tr("The Italian family card table") + "\n ", _WORDS, width)
        if tagline.height + asking.height + notice.height + _LEAST_TITLE >= height:
            tagline = stacked(())
        words = stacked((tagline, asking, notice))
        above = title(width, max(0, height - 1 - words.height), self.app.look)
        # A long refusal pushes the question off the top, and never the field.
        whole = stacked((above, words))
        first = min(whole.height - height + 1, asking.height - 2)
        return stacked((whole.rows(first, first + height - 1), self.footer.sprite))


class NameScreen(Screen[None]):
    app: SessionApp

    def __init__(self, session: Session, named: Callable[[], Awaitable[None]]) -> None:
        super().__init__()
        self._visitor, self._named = session.visitor, named
        self._title = _Title(session)

    def compose(self) -> ComposeResult:
        yield self._title

    def tell(self, text: str) -> None:
        self._title.notice = text
        self.restyle()

    def restyle(self) -> None:
        if not self.app.types_on:
            self._title.redraw()

    async def press(self, event: events.Key) -> bool:
        typing = self._title.typing
        if event.key == "enter":
            self.restyle()
            if await self.app.attempt(partial(self._visitor.rename, typing.text)):
                await self._named()
            return True
        if event.key in _SWITCHES_LANGUAGE:
            self._title.notice = ""
            is_nameless = typing.text == self.app.session.lang.tr("Guest")
            await self._visitor.prefer(lang=self._title.next_language)
            if is_nameless:
                self._title.typing = _suggesting(self.app.session.lang.tr("Guest"))
        else:
            typing.press(event.key, event.character if event.is_printable else None)
        self.restyle()
        return True

    def on_paste(self, event: events.Paste) -> None:
        if not self._title.typing.insert(event.text):
            self.post_message(PasteCut())
        self.restyle()

    def on_click(self, event: events.Click) -> None:
        row = event.screen_y - (self.size.height - 1)
        if key := self._title.footer.action_at(event.screen_x, row):
            self.app.simulate_key(key)


def _suggesting(name: str) -> TypingLine:
    return TypingLine(name, "", _LONGEST_TYPED, selected=True)


def _boxed(field: Sprite, width: int) -> Sprite:
    canvas, x = Canvas(blank(width, 3, _WORDS)), (width - field.width) // 2
    canvas.place(x - 1, 0, frame(field.width + 2, 3, _RIM))
    canvas.place(x, 1, field)
    return canvas.sprite()
