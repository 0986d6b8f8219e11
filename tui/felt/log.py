"""What has been told and said, newest at the bottom."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from tui.art.canvas import Sprite, blank
from tui.art.palette import Colour, Pen
from tui.art.text import width_of, wrap
from tui.felt.lettering import line, stacked
from tui.lines import Kind, Line

_REMEMBERED = 200
"""As many as the tallest window has rows."""
_PINNED_FOR = 10
"""Lines of narration for which the last thing said stays in view."""
_INDENT = 2
_TALK = (Kind.CHAT, Kind.REACTION)
_SPEAKER = Pen(Colour.SKY, Colour.NIGHT, bold=True)
_PENS = {
    Kind.GAME: Pen(Colour.CREAM, Colour.NIGHT),
    Kind.MOMENT: Pen(Colour.GOLD, Colour.NIGHT, bold=True),
    Kind.TABLE: Pen(Colour.MUTED, Colour.NIGHT),
    Kind.CHAT: Pen(Colour.SKY, Colour.NIGHT),
    Kind.REACTION: Pen(Colour.SKY, Colour.NIGHT),
    Kind.ALERT: Pen(Colour.ROSE, Colour.NIGHT, bold=True),
    Kind.DETAIL: Pen(Colour.GOLD, Colour.NIGHT),
}


class Log:
    __slots__ = ("_lines", "_narration", "_since_chat", "_talk")

    def __init__(self) -> None:
        self._lines: deque[Line] = deque(maxlen=_REMEMBERED)
        self._narration: deque[Line] = deque(maxlen=_REMEMBERED)
        self._talk: deque[Line] = deque(maxlen=_REMEMBERED)
        self._since_chat = _PINNED_FOR

    def add(self, lines: Iterable[Line]) -> None:
        for each in lines:
            if each.kind is not Kind.DETAIL:
                self._lines.appendleft(each)
                self._since_chat = 0 if each.kind is Kind.CHAT else self._since_chat + 1
                (self._talk if each.kind in _TALK else self._narration).appendleft(each)

    def strip(self, width: int, height: int, hint: str, kind: Kind, *, talk: bool = True) -> Sprite:
        """Narration, with the talk unless that is at the side. A hint keeps the last rows."""
        pinned = self._since_chat if talk and self._since_chat < _PINNED_FOR else 0
        lines = islice(self._lines if talk else self._narration, max(height, pinned + 1))
        return _strip(tuple(lines), pinned, width, height, hint, kind)

    def side(self, width: int, height: int, title: str) -> Sprite:
        return _column(tuple(islice(self._talk, height)), width, height, title)


@lru_cache(maxsize=256)
def _strip(
    lines: tuple[Line, ...], pinned: int, width: int, height: int, hint: str, kind: Kind
) -> Sprite:
    foot = stacked(rows_of(Line(row, kind), width) for row in hint.splitlines())
    most = max(0, height - 1)
    foot = Sprite(foot.glyphs[:most], foot.pens[:most])
    rows = _newest(lines, width, height - foot.height)
    return stacked((_with_last_said(rows, lines[: pinned + 1], width) if pinned else rows, foot))


def _with_last_said(rows: Sprite, lines: tuple[Line, ...], width: int) -> Sprite:
    """Narration is quick, and would carry off a remark before anyone had read it."""
    *since, said = (rows_of(each, width) for each in lines)
    if said.height + sum(each.height for each in since) <= rows.height:
        return rows
    kept = min(said.height, rows.height // 2)
    return Sprite(said.glyphs[:kept] + rows.glyphs[kept:], said.pens[:kept] + rows.pens[kept:])


@lru_cache(maxsize=4096)
def rows_of(told: Line, width: int) -> Sprite:
    """Only a line's first row starts at the margin, so that chat cannot pass for narration."""
    speaker = f"{told.speaker}:" if told.kind in _TALK else ""
    rows: list[Sprite] = []
    for text in wrap(f"{speaker} {told.text}", width - 2, _INDENT):
        name = speaker if not rows and text.startswith(speaker) else ""
        rest = text[len(name) :] + " " * (width - 1 - width_of(text))
        rows.append(line((f" {name}", _SPEAKER), (rest, _PENS[told.kind])))
    return stacked(rows)


def _newest(lines: Iterable[Line], width: int, height: int) -> Sprite:
    glyphs: tuple[str, ...] = ()
    pens: tuple[str, ...] = ()
    for each in lines:
        if len(glyphs) >= height:
            break
        rows = rows_of(each, width)
        glyphs, pens = rows.glyphs + glyphs, rows.pens + pens
    if (spare := height - len(glyphs)) > 0:
        return stacked((blank(width, spare, _PENS[Kind.GAME]), Sprite(glyphs, pens)))
    return Sprite(glyphs[-spare:], pens[-spare:])


@lru_cache(maxsize=256)
def _column(talk: tuple[Line, ...], width: int, height: int, title: str) -> Sprite:
    rule = line(("│", Pen(Colour.WOOD, Colour.NIGHT)))
    heading = rows_of(Line(title, Kind.TABLE), width - 1)
    glyphs, pens = stacked((heading, _newest(talk, width - 1, height - heading.height)))
    return Sprite(
        tuple(rule.glyphs[0] + row for row in glyphs), tuple(rule.pens[0] + row for row in pens)
    )
