"""The line in which a player types at the table or the door, with no layout pass to open it."""

from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Pen
from tui.art.text import width_of
from tui.felt.lettering import LIT
from tui.graphemes import first_grapheme, last_grapheme, whole_graphemes

_TEXT = Pen(Colour.CREAM, Colour.PANEL)
_HINT = Pen(Colour.MUTED, Colour.PANEL)
_MARK = Pen(Colour.GOLD, Colour.PANEL, bold=True)
_MARGIN = 3


class TypingLine:
    def __init__(self, text: str, hint: str, most: int, *, selected: bool = False) -> None:
        """While `selected`, typing replaces the text."""
        self._before, self._after = whole_graphemes(text, most), ""
        self._hint, self._most, self.selected = hint, most, selected
        self.suggestion = ""
        """Shown after the text, while the cursor is at its end."""

    @property
    def text(self) -> str:
        return self._before + self._after

    def insert(self, text: str) -> bool:
        """Whether all of it fitted."""
        if self.selected:
            self._before, self.selected = "", False
        room = self._most - len(self.text)
        self._before += whole_graphemes(text, room)
        return len(text) <= room

    def press(self, key: str, character: str | None = None) -> None:
        """A key that neither types a character nor edits leaves text and selection alone."""
        if character:
            self.insert(character)
            return
        before, after = self._before, self._after
        if self.selected and key in ("backspace", "delete", "ctrl+w"):
            key = "ctrl+u"
        match key:
            case "backspace" | "ctrl+w":
                before = before.removesuffix(_behind(before, by_word=key == "ctrl+w"))
            case "delete" | "ctrl+d" | "ctrl+delete":
                after = after.removeprefix(_in_front(after, by_word=key == "ctrl+delete"))
            case "left" | "ctrl+left":
                step = _behind(before, by_word=key == "ctrl+left")
                before, after = before.removesuffix(step), step + after
            case "right" | "ctrl+right":
                step = _in_front(after, by_word=key == "ctrl+right")
                before, after = before + step, after.removeprefix(step)
            case "home" | "ctrl+a":
                before, after = "", before + after
            case "end" | "ctrl+e":
                before, after = before + after, ""
            case "ctrl+u":
                before = ""
            case "ctrl+k":
                after = ""
            case _:
                return
        self._before, self._after, self.selected = before, after, False

    def sprite(self, width: int) -> Sprite:
        canvas = Canvas(blank(width, 1, _TEXT))
        # It scrolls half a line at a time, so that most keys change one cell.
        step = (width - _MARGIN) // 2
        hidden = max(0, width_of(self._before) + _MARGIN + 2 - width)
        start = _MARGIN - -(-hidden // step) * step
        x = canvas.write(start, 0, self._before, LIT if self.selected else _TEXT)
        rest = self._after or (self.suggestion if self._before else f" {self._hint}")
        under_cursor = first_grapheme(rest)
        x = canvas.write(x, 0, under_cursor or " ", LIT)
        canvas.write(x, 0, rest[len(under_cursor) :], _TEXT if self._after else _HINT)
        canvas.write(0, 0, " ‹ " if hidden else " › ", _MARK)
        return canvas.sprite()


def _behind(text: str, *, by_word: bool) -> str:
    return text[text.rstrip(" ").rfind(" ") + 1 :] if by_word else last_grapheme(text)


def _in_front(text: str, *, by_word: bool) -> str:
    if not by_word:
        return first_grapheme(text)
    _, space, rest = text.lstrip(" ").partition(" ")
    return text.removesuffix(space + rest)
