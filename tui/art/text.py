"""Text measured in terminal cells, exactly as a canvas will lay it out."""

import unicodedata
from functools import lru_cache

from tui.art.canvas import WIDE_TAIL, cells_of
from tui.art.palette import Look

_LOOKALIKES = {
    "-": "─━╌╍┄┅┈┉╴╶–—−‐‑·",
    "=": "═≡",
    "|": "│┃║╎╏┆┇┊┋╵╷▏▕▎▊",
    "#": "█▓▌▐▉▋▍■▙▟▛▜▅▆▇",
    ":": "▒",
    ".": "░…○◦",
    '"': "▀“”„«»",
    "_": "▄▁▂▃",
    "'": "‘’′",
    "o": "●°ø",
    "*": "•★☆✓✔◆♛♚",
    ">": "→▶►▸›⇒❯",
    "<": "←◀◄◂‹⇐",
    "^": "↑▲▴",
    "v": "↓▼▾",
    "x": "×✗✘",
    "h": "♥♡",
    "d": "♦♢đ",
    "c": "♣♧",
    "s": "♠♤ß",
    "E": "€",
    "L": "£Ł",
    "l": "ł",
    "O": "Ø",
    "!": "¡",
}
_PLAIN = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


def width_of(text: str) -> int:
    return len(cells_of(text))


def fit(text: str, width: int, look: Look) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`. It is not padded."""
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    return _head(text, width - 1).rstrip() + ("~" if look.ascii else "…")


def centre(text: str, width: int) -> str:
    """The text padded on both sides to `width`. Wider text comes back as it is."""
    spare = max(0, width - width_of(text))
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """Lines no wider than `width`, broken at spaces. All but the first start `indent` cells in."""
    margin = " " * max(0, min(indent, width - 2))
    lines: list[str] = []
    rest, lead = text.strip(" "), ""
    while width_of(lead + rest) > width and len(rest) > 1:
        head = _head(rest, width - len(lead)) or rest[0]
        space = rest.rfind(" ", 0, len(head) + 1)
        if space > 0:
            head = rest[:space]
        lines.append(lead + head.rstrip(" "))
        rest, lead = rest[len(head) :].lstrip(" "), margin
    return [*lines, lead + rest] if rest or not lines else lines


def to_ascii(cells: str) -> str:
    """Seven-bit cells for a string of one character a cell. The width never changes."""
    if cells.isascii() and WIDE_TAIL not in cells:
        return cells
    return "".join(map(_plain, cells))


@lru_cache(maxsize=1024)
def _plain(glyph: str) -> str:
    if glyph in _PLAIN:
        return _PLAIN[glyph]
    if "\u2500" <= glyph <= "\u257f":  # What is left of box drawing is corners and joints.
        return "+"
    letter = unicodedata.normalize("NFKD", glyph)[0]
    return letter if " " <= letter <= "~" else "?"


def _head(text: str, width: int) -> str:
    """As much of the text as fits, in whole glyphs."""
    for index, char in enumerate(text):
        width -= width_of(char)
        if width < 0:
            return text[:index]
    return text
