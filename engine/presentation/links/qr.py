"""A link as a QR code, for a terminal or a page."""

from functools import lru_cache
from itertools import groupby, zip_longest
from typing import NamedTuple

import segno

_MARGIN = 2
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class QrCode(NamedTuple):
    rows: tuple[tuple[bool, ...], ...]
    """True where it is dark. The light margin is included."""

    @property
    def size(self) -> int:
        return len(self.rows)

    def half_blocks(self) -> list[str]:
        """Two rows to a line of text, to be shown in black on white."""
        pairs = zip_longest(self.rows[::2], self.rows[1::2], fillvalue=(False,) * self.size)
        return ["".join(_HALVES[cell] for cell in zip(*pair, strict=True)) for pair in pairs]

    def svg_path(self) -> str:
        """To be filled, on a light square of `size` units."""
        runs = []
        for y, row in enumerate(self.rows):
            x = 0
            for is_dark, run in groupby(row):
                width = len(list(run))
                if is_dark:
                    runs.append(f"M{x} {y}h{width}v1h-{width}z")
                x += width
        return "".join(runs)


@lru_cache(maxsize=64)
def qr_code(link: str) -> QrCode:
    # Any mask reads well from a screen, and choosing the best takes most of the time.
    code = segno.make_qr(link, error="L", mask=2)
    return QrCode(tuple(tuple(map(bool, row)) for row in code.matrix_iter(border=_MARGIN)))
