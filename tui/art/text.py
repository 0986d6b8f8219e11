"""Text measured in terminal cells, exactly as a canvas will lay it out."""

from engine.text.seven_bit import seven_bit
from engine.text.widths import columns_of, head
from tui.art.canvas import WIDE_TAIL, cells_of
from tui.art.clusters import spelled
from tui.art.palette import Look


def width_of(text: str) -> int:
    return len(cells_of(text))


def fit(text: str, width: int, look: Look) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`. It is not padded."""
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    return head(text, width - 1).rstrip() + ("~" if look.ascii else "…")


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
        start = head(rest, width - len(lead)) or rest[0]
        space = rest.rfind(" ", 0, len(start) + 1)
        if space > 0:
            start = rest[:space]
        lines.append(lead + start.rstrip(" "))
        rest, lead = rest[len(start) :].lstrip(" "), margin
    return [*lines, lead + rest] if rest or not lines else lines


def to_ascii(cells: str) -> str:
    """Seven-bit cells for a string of one character a cell. The width never changes."""
    if cells.isascii() and WIDE_TAIL not in cells:
        return cells
    # Marks take no cell.
    return "".join(seven_bit(cell) for cell in spelled(cells) if cell < "\xa0" or columns_of(cell))
