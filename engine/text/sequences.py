"""Characters that a phone joins into one sign, and that no two terminals measure alike."""

import re

_PICTURE = (
    "[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u21aa\u231a-\u2328\u23cf-\u23fa\u24c2\u25aa-\u27bf"
    "\u2934\u2935\u2b05-\u2b55\u3030\u303d\u3297\u3299"
    "\U0001f000-\U0001f1e5\U0001f200-\U0001f3fa\U0001f400-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]?"
)
_ARABIC_OR_INDIC = "[\u0620-\u06d3\u0900-\u0dff]"

SEQUENCE = re.compile(
    "\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f"  # The flag of a region.
    "|[\U0001f1e6-\U0001f1ff]{2}"
    "|[0-9#*]\ufe0f\u20e3"
    f"|{_PICTURE}(?:\u200d{_PICTURE}){{0,3}}"
    f"|(?<={_ARABIC_OR_INDIC})[\u200c\u200d](?={_ARABIC_OR_INDIC})"
)
"""An emoji with all its parts, or a joiner where a script needs one."""

GLUE = frozenset(
    (0x200C, 0x200D, 0x20E3, 0xFE0F, *range(0x1F3FB, 0x1F400), *range(0xE0061, 0xE0080))
)
_APART = dict.fromkeys(GLUE) | {0x1F1E6 + letter: ord("A") + letter for letter in range(26)}


def taken_apart(text: str) -> str:
    """As a terminal shows it: emoji side by side with no skin tone, and a flag as its letters."""
    return text.translate(_APART)
