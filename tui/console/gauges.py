"""The top of the console: who I am, any warnings, and the server's figures on a strip of felt."""

from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.drawing import ROUNDED, frame
from tui.art.palette import Colour, Pen
from tui.art.text import centre, fit, width_of
from tui.console.vitals import Vitals
from tui.felt.header import title_row
from tui.widgets.painted import Painted

_FELT = Pen(Colour.MUTED, Colour.FELT)
_VALUE = Pen(Colour.GOLD, Colour.FELT, bold=True)
_WORRY = Pen(Colour.ROSE, Colour.FELT, bold=True, standout=True)
_RIM = Pen(Colour.WOOD, Colour.FELT)
_BADGE = Pen(Colour.CREAM, Colour.RED, bold=True, standout=True)
_NARROWEST = 9


class Gauges(Painted):
    def __init__(self, moderator: str, lang: Language, vitals: Vitals) -> None:
        super().__init__()
        self._moderator, self._lang, self.vitals = moderator, lang, vitals

    def picture(self, width: int, height: int) -> Sprite:
        canvas = Canvas(blank(width, height, _FELT))
        self._draw_header(canvas, self.vitals)
        self._draw_figures(canvas, self.vitals)
        return canvas.sprite()

    def _draw_header(self, canvas: Canvas, vitals: Vitals) -> None:
        width, role = canvas.width, self._lang.tr("Moderating")
        warnings = vitals.warnings(self._lang)
        corner = () if warnings else (self._moderator,)
        canvas.place(0, 0, title_row(width, "Tavolata", role, corner, self.app.look))
        for warning in warnings:
            width -= width_of(warning) + 3
            canvas.write(width, 0, f" {warning} ", _BADGE)

    def _draw_figures(self, canvas: Canvas, vitals: Vitals) -> None:
        look, inside = self.app.look, canvas.width - 2
        rail = ("█▀█", "█ █", "█▄█") if look.paints else ROUNDED
        canvas.place(0, 1, frame(canvas.width, 4, _RIM, rail))
        figures = vitals.figures(self._lang)[: inside // _NARROWEST]
        each = inside // max(1, len(figures))
        for place, (label, value, worrying) in enumerate(figures):
            x = 1 + (inside - each * len(figures)) // 2 + place * each
            canvas.write(x, 2, centre(fit(value, each, look), each), _WORRY if worrying else _VALUE)
            canvas.write(x, 3, centre(fit(label, each - 1, look), each), _FELT)
