"""What has been told and what has been said, newest at the bottom. Each has room of its own."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

from engine.presentation.words.lines import Kind, Line
from tui.art.canvas import Sprite, blank
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of, wrap
from tui.felt.lettering import beside, line, stacked
from tui.felt.stage import Box

_REMEMBERED = 200
"""As many as the tallest window has rows."""
_SIDE_BY_SIDE_FROM = 72
_INDENT = 2
_TALK = (Kind.CHAT, Kind.REACTION)
_NOTHING = stacked(())
_SPEAKER = Pen(Colour.SKY, Colour.NIGHT, bold=True)
_RULE = Pen(Colour.WOOD, Colour.NIGHT)
_PIN = Pen(Colour.SKY, Colour.PANEL)
_PRIMER = Pen(Colour.BLACK, Colour.STOCK)
_PENS = {
    Kind.GAME: Pen(Colour.CREAM, Colour.NIGHT),
    Kind.PASSING: Pen(Colour.CREAM, Colour.NIGHT),
    Kind.MOMENT: Pen(Colour.GOLD, Colour.NIGHT, bold=True),
    Kind.TABLE: Pen(Colour.MUTED, Colour.NIGHT),
    Kind.CHAT: Pen(Colour.SKY, Colour.NIGHT),
    Kind.REACTION: Pen(Colour.SKY, Colour.NIGHT),
    Kind.ALERT: Pen(Colour.ROSE, Colour.NIGHT, bold=True),
    Kind.DETAIL: Pen(Colour.GOLD, Colour.NIGHT),
}


class Notices(NamedTuple):
    """What stays in the log while all else moves."""

    hint: Line = Line("")
    pin: str = ""
    primer: tuple[str, ...] = ()
    page: int = 0
    """Of the primer, if it takes several. They come round again."""


class Strip(NamedTuple):
    sprite: Sprite
    talk: Box = Box(0, 0, 0, 0)
    pages: int = 0


class Log:
    __slots__ = ("_in_view", "_narration", "_talk", "talk_is_latest", "unread")

    def __init__(self) -> None:
        self._narration: deque[Line] = deque(maxlen=_REMEMBERED)
        self._talk: deque[Line] = deque(maxlen=_REMEMBERED)
        self.talk_is_latest = False
        self.unread = 0
        self._in_view = 0

    def add(self, lines: Iterable[Line]) -> None:
        for each in lines:
            if each.kind is not Kind.DETAIL:
                self.talk_is_latest = each.kind in _TALK
                if self.latest and self.latest.kind is each.kind is Kind.PASSING:
                    self._narration.popleft()
                (self._talk if self.talk_is_latest else self._narration).appendleft(each)

    @property
    def latest(self) -> Line | None:
        """Of the narration."""
        return self._narration[0] if self._narration else None

    @property
    def out_of_sight(self) -> int:
        """How much of the unread talk the screen has no room for."""
        return max(0, self.unread - self._in_view)

    def glance(self) -> None:
        """The viewer is at the screen, and so has read the talk, unless some has left it."""
        if not self.out_of_sight:
            self.unread = 0

    def strip(self, width: int, height: int, notices: Notices, look: Look, *, talk: bool) -> Strip:
        """The narration, and the talk unless that is elsewhere."""
        told = tuple(islice(self._narration, height))
        said = tuple(islice(self._talk, height if talk else 0))
        strip = _strip(told, said, bool(said and self.unread), width, height, notices, look)
        self._count_in_view(strip.talk.width, strip.talk.height)
        return strip

    def side(self, width: int, height: int, title: str, look: Look) -> Sprite:
        self._count_in_view(width - 1, height - 1)
        return _column(tuple(islice(self._talk, height)), width, height, title, look)

    def _count_in_view(self, width: int, height: int) -> None:
        if self.unread:
            said = islice(self._talk, height)
            ends = accumulate(rows_of(each, width).height for each in said)
            self._in_view = max(min(1, height), sum(end <= height for end in ends))


@lru_cache(maxsize=256)
def _strip(
    told: tuple[Line, ...],
    said: tuple[Line, ...],
    is_unread: bool,
    width: int,
    height: int,
    notices: Notices,
    look: Look,
) -> Strip:
    """The pinned line on top. Talk is beside the narration or, where that is too narrow, above."""
    pin = _NOTHING
    if notices.pin and height > 1:
        pin = _banner(wrap(notices.pin, width - 2), width, max(1, height // 2), _PIN, look)
    height -= pin.height
    if said and width >= _SIDE_BY_SIDE_FROM:
        left = width * 4 // 7
        narration, pages = _narration(told, left, height, notices, look)
        both = beside(narration, _talk_beside(said, width - left, height, look))
        return Strip(
            stacked((pin, both)), Box(left + 1, pin.height, width - left - 1, height), pages
        )
    kept = rows_of(notices.hint, width).height if notices.hint.text else 0
    share = int(height > 3) if notices.primer else min((height + 1) // 2, height - kept)
    rows = min(max(share, is_unread), sum(rows_of(each, width).height for each in said), height)
    narration, pages = _narration(told, width, height - rows, notices, look)
    whole = stacked((pin, _newest(said, width, rows, look), narration))
    return Strip(whole, Box(0, pin.height, width, rows), pages)


def _narration(
    told: tuple[Line, ...], width: int, height: int, notices: Notices, look: Look
) -> tuple[Sprite, int]:
    """With the primer and the hint at its foot; and how many pages the primer takes."""
    hint, foot = notices.hint, _NOTHING
    for text in hint.text.splitlines():
        each, most = Line(text, hint.kind), height - (height > 2) - foot.height
        if foot.height and rows_of(each, width).height > most:
            break
        foot = stacked((foot, _opening(each, width, most, look)))
    if notices.primer and hint.kind is not Kind.ALERT and height - foot.height < 3:
        foot = _NOTHING
    height -= foot.height
    pages = _pages(notices.primer, width - 2, height) if height > 0 else []
    primer = _NOTHING
    if pages:
        rows = pages[notices.page % len(pages)]
        rows += [""] * (max(map(len, pages)) - len(rows))
        primer = _banner(rows, width, height, _PRIMER, look)
    return stacked((_newest(told, width, height - primer.height, look), primer, foot)), len(pages)


def _pages(sentences: Sequence[str], width: int, height: int) -> list[list[str]]:
    """A sentence to a row if there is room; else run together; else a few at a time."""
    numbered = [f"{number}. {text}" for number, text in enumerate(sentences, 1)]
    wrapped = [wrap(text, width, 3) for text in numbered]
    if sum(map(len, wrapped)) > height:
        together = wrap(" ".join(sentences), width)
        if len(together) <= height or max(map(len, wrapped)) > height:
            return [together[start : start + height] for start in range(0, len(together), height)]
    pages: list[list[str]] = []
    for rows in wrapped:
        if pages and len(pages[-1]) + len(rows) <= height:
            pages[-1] += rows
        else:
            pages.append(rows)
    return pages


def _banner(rows: list[str], width: int, most: int, pen: Pen, look: Look) -> Sprite:
    if len(rows) > most:
        rows = [*rows[: most - 1], fit(" ".join(rows[most - 1 :]), width - 2, look)]
    return stacked(line((f" {row}{' ' * (width - 1 - width_of(row))}", pen)) for row in rows)


@lru_cache(maxsize=4096)
def rows_of(told: Line, width: int) -> Sprite:
    return _inked(told, _wrapped(told, width), width)


@lru_cache(maxsize=4096)
def _opening(told: Line, width: int, most: int, look: Look) -> Sprite:
    """A line in at most so many rows. It is the end that goes, and an ellipsis says so."""
    if (whole := rows_of(told, width)).height <= most:
        return whole
    if most <= 0:
        return _NOTHING
    *texts, last, lost = _wrapped(told, width)[: most + 1]
    return _inked(told, [*texts, fit(f"{last} {lost.lstrip()}", width - 2, look)], width)


def _speaker(told: Line) -> str:
    return f"{told.speaker}:" if told.kind in _TALK else ""


def _wrapped(told: Line, width: int) -> list[str]:
    """Only a line's first row starts at the margin, so that chat cannot pass for narration."""
    return wrap(f"{_speaker(told)} {told.text}", width - 2, _INDENT)


def _inked(told: Line, texts: list[str], width: int) -> Sprite:
    speaker = _speaker(told)
    rows: list[Sprite] = []
    for text in texts:
        name = speaker if not rows and text.startswith(speaker) else ""
        rest = text[len(name) :] + " " * (width - 1 - width_of(text))
        rows.append(line((f" {name}", _SPEAKER), (rest, _PENS[told.kind])))
    return stacked(rows)


def _newest(lines: Iterable[Line], width: int, height: int, look: Look) -> Sprite:
    shown: list[Sprite] = []
    for each in lines:
        # Old narration is not worth showing in part.
        least = rows_of(each, width).height if shown and each.kind not in _TALK else 1
        if height < least:
            break
        shown.append(_opening(each, width, height, look))
        height -= shown[-1].height
    if height > 0:
        shown.append(blank(width, height, _PENS[Kind.GAME]))
    return stacked(reversed(shown))


@lru_cache(maxsize=256)
def _column(talk: tuple[Line, ...], width: int, height: int, title: str, look: Look) -> Sprite:
    heading = rows_of(Line(title, Kind.TABLE), width - 1)
    return _ruled(stacked((heading, _newest(talk, width - 1, height - heading.height, look))))


@lru_cache(maxsize=256)
def _talk_beside(talk: tuple[Line, ...], width: int, height: int, look: Look) -> Sprite:
    return _ruled(_newest(talk, width - 1, height, look))


def _ruled(sprite: Sprite) -> Sprite:
    return beside(stacked([line(("│", _RULE))] * sprite.height), sprite)
