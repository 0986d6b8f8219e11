"""The title picture, as fine as its room allows."""

from tui.art.canvas import Sprite
from tui.art.title import title
from tui.widgets.painted import Painted


class Banner(Painted):
    def picture(self, width: int, height: int) -> Sprite:
        return title(width, height, self.app.look)
