"""The count at the end of a hand, as a slate in the middle of the table."""

from functools import lru_cache

from engine.presentation.tableau.model import Card, Centre, TallyRow
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize
from tui.art.palette import Colour, Pen
from tui.art.text import centre, fit, width_of
from tui.felt.hand_table.centre import side_mark, side_names
from tui.felt.hand_table.rows import Pack, in_rows, pieces_of
from tui.felt.lettering import stacked
from tui.felt.stage import Box

_SLATE = Pen(Colour.CREAM, Colour.PANEL)
_POINTS = Pen(Colour.GOLD, Colour.PANEL, bold=True)
_NAME, _WIDEST_COLUMN, _FIGURE = 16, 20, 5
_FOUR_CARDS = 13


@lru_cache(maxsize=256)
def slate(middle: Centre, width: int, height: int, pack: Pack) -> Sprite:
    """Short of rows, it keeps the latest."""
    count = len(middle.sides)
    named = min(_NAME, width // 3 + 1) + 1
    column = min(_WIDEST_COLUMN, (width - named) // count)
    size = named + count * column
    heading = Canvas(blank(size, 1, _SLATE))
    for number, side in enumerate(middle.sides):
        text, pen = side_mark(number, side_names(side, column - 5, pack.look))
        heading.write(named + number * column, 0, centre(text.strip(), column - 1), pen)
    rows = []
    has_cards = column >= _FOUR_CARDS and height > len(middle.tally) + 1
    for row in middle.tally:
        rows.append(_row(row, named, column, pack))
        if row.cards and has_cards:
            rows.append(_cards(row.cards, named, column, pack))
    return stacked((heading.sprite(), *rows[max(0, len(rows) + 1 - height) :]))


def _row(row: TallyRow, named: int, column: int, pack: Pack) -> Sprite:
    canvas = Canvas(blank(named + len(row.figures) * column, 1, _SLATE))
    pen = _POINTS if row.is_total else _SLATE
    canvas.write(1, 0, fit(row.name, named - 1, pack.look), pen)
    for number, figure in enumerate(row.figures):
        end = named + number * column + min(max(_FIGURE, column // 2), column - 4)
        canvas.write(end - width_of(figure), 0, figure, pen)
        if row.points:
            canvas.write(end + 1, 0, row.points[number], _POINTS)
    return canvas.sprite()


def _cards(hands: tuple[tuple[Card, ...], ...], named: int, column: int, pack: Pack) -> Sprite:
    canvas = Canvas(blank(named + len(hands) * column, 1, _SLATE))
    for number, hand in enumerate(hands):
        box = Box(named + number * column, 0, column - 1, 1)
        for piece in pieces_of(in_rows(hand, CardSize.TINY, box), pack):
            canvas.place(piece.x, piece.y, piece.sprite)
    return canvas.sprite()
