"""A link to hand on, with its QR code."""

from functools import lru_cache

from engine.presentation.links.qr import qr_code
from engine.presentation.tableau.model import Part


class Link(Part, frozen=True, tag="link"):
    link: str
    size: int
    path: str
    """The QR code, to be filled on a square of `size`."""
    message: str = ""
    """What goes before it when it is shared."""


@lru_cache(maxsize=256)
def handed(link: str, message: str = "") -> Link:
    code = qr_code(link)
    return Link(link, code.size, code.svg_path(), message)
