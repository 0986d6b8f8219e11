"""From pens and Textual's styles to the colour codes that one terminal understands.

Textual works in true colour for everybody. A terminal's depth is applied only here, on the way
out, so it cannot leak through Textual's shared caches and no widget can slip past it.
"""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from rich.color import Color, ColorSystem
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from rich.terminal_theme import DEFAULT_TERMINAL_THEME
from textual.color import Color as Veil
from textual.renderables.background_screen import BackgroundScreen

from tui.art.palette import Colour, Depth, Pen, code_of, pen_of

_RGB = {colour: Color.parse(colour.rgb).get_truecolor() for colour in Colour}
_PALETTE = {rgb: colour for colour, rgb in _RGB.items()}
_TINT = 24**2
"""Within this squared distance, a blend is taken for the palette colour it was made from."""
_BRIGHT = 8
_LEAST_CONTRAST = 1.8

_FIRST_BLEND = 0x4000
"""Codes for blends start well above those of the palette's pens."""
_MOST_BLENDS = 4096


class _Tone(NamedTuple):
    """A pen whose colours need not be in the palette."""

    ink: ColorTriplet
    paper: ColorTriplet
    bold: bool
    standout: bool
    underline: bool = False


class Sgr(Struct, frozen=True, cache_hash=True, gc=False):
    """A terminal's drawing state, as parameters of Select Graphic Rendition."""

    ink: str
    paper: str
    effects: str
    """One digit each: 1 bold, 4 underline, 7 reverse."""


_blends: list[_Tone] = []
_blend_codes: dict[_Tone, str] = {}


@lru_cache(maxsize=2048)
def style_of(code: str) -> Style:
    """The style with which Textual paints a cell's pen."""
    tone = _tone_of(code)
    return Style(
        color=Color.from_triplet(tone.ink),
        bgcolor=Color.from_triplet(tone.paper),
        bold=tone.bold or None,
        underline=tone.underline or None,
        meta={"standout": True} if tone.standout else None,
    )


@lru_cache(maxsize=2048)
def code_of_style(style: Style | None) -> str:
    """The inverse of `style_of`, for any style at all."""
    style = style or Style.null()
    ink, paper = _rgb_of(style.color, Colour.CREAM), _rgb_of(style.bgcolor, Colour.NIGHT)
    if style.dim:
        ink = ColorTriplet(*((2 * a + b) // 3 for a, b in zip(ink, paper, strict=True)))
    if style.reverse:
        ink, paper = paper, ink
    standout = bool(style.reverse or style.meta.get("standout"))
    tone = _Tone(ink, paper, bool(style.bold), standout, bool(style.underline))
    if tone in _blend_codes:
        return _blend_codes[tone]
    is_pen = ink in _PALETTE and paper in _PALETTE and not tone.underline
    if is_pen or len(_blends) == _MOST_BLENDS:
        return code_of(Pen(_nearest(ink), _nearest(paper), tone.bold, standout))
    _blend_codes[tone] = chr(_FIRST_BLEND + len(_blends))
    _blends.append(tone)
    return _blend_codes[tone]


@lru_cache(maxsize=4096)
def veiled(code: str, veil: Veil) -> str:
    """A pen as Textual paints it beneath a screen with a translucent background."""
    (segment,) = BackgroundScreen.process_segments([Segment("", style_of(code))], veil)
    return code_of_style(segment.style)


@lru_cache(maxsize=8192)
def sgr_of(code: str, depth: Depth) -> tuple[Sgr, Sgr]:
    """How to draw text with a pen, and how to draw blocks: only text has to be readable."""
    tone = _tone_of(code)
    effects = "1" * tone.bold + "4" * tone.underline
    if depth is Depth.ANSI:
        return _in_sixteen(tone, effects)
    if depth is Depth.NONE:
        lit = tone.standout or _nearest(tone.paper) is Colour.GOLD
        sgr = Sgr("", "", effects + "7" * lit)
    elif depth is Depth.XTERM:
        sgr = Sgr(f"38;5;{_xterm(tone.ink)}", f"48;5;{_xterm(tone.paper)}", effects)
    else:
        sgr = Sgr("38;2;{};{};{}".format(*tone.ink), "48;2;{};{};{}".format(*tone.paper), effects)
    return sgr, sgr


@lru_cache(maxsize=8192)
def switch(old: Sgr | None, new: Sgr) -> str:
    """The shortest sequence from one drawing state (None: unknown) to another."""
    if old == new:
        return ""
    # A VT100 can end an effect only by ending them all.
    if old is None or not set(old.effects) <= set(new.effects):
        parts = ["0", *new.effects, new.ink, new.paper]
    else:
        parts = [effect for effect in new.effects if effect not in old.effects]
        parts += [new.ink * (new.ink != old.ink), new.paper * (new.paper != old.paper)]
    return f"\x1b[{';'.join(filter(None, parts))}m"


def _tone_of(code: str) -> _Tone:
    if ord(code) >= _FIRST_BLEND:
        return _blends[ord(code) - _FIRST_BLEND]
    pen = pen_of(code)
    return _Tone(_RGB[pen.ink], _RGB[pen.paper], pen.bold, pen.standout)


def _rgb_of(colour: Color | None, default: Colour) -> ColorTriplet:
    return _RGB[default] if colour is None or colour.is_default else colour.get_truecolor()


def _distance(one: ColorTriplet, other: ColorTriplet) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))


def _nearest(rgb: ColorTriplet) -> Colour:
    return _PALETTE.get(rgb) or min(Colour, key=lambda colour: _distance(rgb, _RGB[colour]))


def _xterm(rgb: ColorTriplet) -> int | None:
    colour = _nearest(rgb)
    if _distance(rgb, _RGB[colour]) <= _TINT:
        return colour.xterm
    return Color.from_triplet(rgb).downgrade(ColorSystem.EIGHT_BIT).number


def _in_sixteen(tone: _Tone, effects: str) -> tuple[Sgr, Sgr]:
    ink = _nearest(tone.ink).ansi
    paper = _nearest(tone.paper).ansi % _BRIGHT  # A bright paper blinks on some consoles.
    choices = (ink, ink | _BRIGHT, 0, 15)
    readable = next(each for each in choices if _contrast(each, paper) >= _LEAST_CONTRAST)

    def drawn_in(ink: int) -> Sgr:
        if ink >= _BRIGHT:
            return Sgr(str(90 + ink - _BRIGHT), str(40 + paper), effects)
        # Bold would turn a dark ink into its bright twin.
        return Sgr(str(30 + ink), str(40 + paper), effects.replace("1", ""))

    return drawn_in(readable), drawn_in(ink)


def _contrast(one: int, other: int) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(ansi: int) -> float:
    red, green, blue = DEFAULT_TERMINAL_THEME.ansi_colors[ansi].normalized
    return float(0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2)
