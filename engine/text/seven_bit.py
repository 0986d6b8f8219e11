"""What stands for a character in ASCII mode. The hub judges names by it, and screens draw it."""

import unicodedata
from functools import lru_cache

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
    " ": "€",  # There is no room for EUR, and E0.20 looks like an error's number.
    "L": "£Ł",
    "l": "ł",
    "O": "Ø",
    "!": "¡",
}
_PLAIN = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


@lru_cache(maxsize=1024)
def seven_bit(glyph: str) -> str:
    """One printable ASCII character."""
    if glyph in _PLAIN:
        return _PLAIN[glyph]
    if "\u2500" <= glyph <= "\u257f":  # What is left of box drawing is corners and joints.
        return "+"
    letter = unicodedata.normalize("NFKD", glyph)[0]
    return letter if " " <= letter <= "~" else "?"
