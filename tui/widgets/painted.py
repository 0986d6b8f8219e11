"""A widget that is one picture: made of ordinary widgets, it would cost several times the CPU."""

from textual.geometry import Region
from textual.strip import Strip

from tui.art.canvas import Sprite
from tui.internals.canvas_widget import CanvasWidget


class Painted(CanvasWidget):
    def picture(self, width: int, height: int) -> Sprite:
        raise NotImplementedError

    def redraw(self) -> None:
        """Call after changing anything that the picture shows."""
        if size := self.size:
            self.show(self.picture(*size))

    def render_lines(self, crop: Region) -> list[Strip]:
        # Drawn here, not on resize, so that the very first frame has it.
        self.frame = self.picture(*self.size)
        return super().render_lines(crop)
