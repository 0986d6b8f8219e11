"""The sign that is put on the felt while the table stands still."""

from functools import lru_cache

from msgspec.structs import replace

from engine.hub import Hold, TableView
from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Canvas
from tui.art.cards import CardSize
from tui.art.drawing import frame
from tui.art.palette import Colour, Pen
from tui.art.text import centre, fit, width_of
from tui.felt.buttons import ButtonRow, button_row, buttons_for
from tui.felt.stage import Arrangement, Box, ClickTarget, Piece, Stage

_FRAME = Pen(Colour.SKY, Colour.PANEL)
_WORDS = Pen(Colour.CREAM, Colour.PANEL, bold=True)


def held(
    stage: Stage, laid: Arrangement, table: TableView, offered: tuple[KeyHint, ...]
) -> Arrangement:
    """It is small, since whoever asked for a minute may want to look at the cards."""
    words = stage.lang.tr("Paused")
    if table.hold is Hold.WAIT and table.waited_for:
        words = stage.lang.tr("Waiting for {name}", name=table.waited_for)
    sign = _sign(replace(stage, sitters=(), mine=()), words, offered)
    x, y, width, height = laid.centre.centred(sign.sprite.width, sign.sprite.height)
    x, y = max(0, min(x, stage.width - width)), max(0, min(y, stage.height - height))
    covered = Box(x, y, width, height)
    pieces = (*(p for p in laid.pieces if not _is_chopped(p, covered)), Piece(x, y, sign.sprite))
    return replace(laid, pieces=pieces, targets=(*sign.targets_at(x, y), *laid.targets))


def _is_chopped(piece: Piece, by: Box) -> bool:
    """A large card can still be told from its ends, but words cannot."""
    box = Box(piece.x, piece.y, piece.sprite.width, piece.sprite.height)
    has_words = any(map(str.isalnum, "".join(piece.sprite.glyphs)))
    return has_words and box.height < CardSize.MEDIUM.height and box.overlaps(by)


@lru_cache(maxsize=128)
def _sign(stage: Stage, words: str, offered: tuple[KeyHint, ...]) -> ButtonRow:
    most, look = stage.width - 4, stage.look
    buttons = buttons_for(offered, "ready", "resume")[:1]
    row = button_row(buttons, most, look, tall=False) if buttons else None
    words = fit(words, most, look)
    inside = min(most, max(width_of(words), row.sprite.width if row else 0) + 4) + 2
    height = min(4 if row else 3, stage.height)
    canvas = Canvas(frame(inside + 2, height, _FRAME))
    canvas.write(1, 1, centre(words, inside), _WORDS)
    if row is None:
        return ButtonRow(canvas.sprite(), ())
    canvas.place((canvas.width - row.sprite.width) // 2, 2, row.sprite)
    return ButtonRow(
        canvas.sprite(), (ClickTarget(Box(0, 0, canvas.width, height), buttons[0].does),)
    )
