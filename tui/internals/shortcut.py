"""The short cut past Textual's painting: a widget that puts its frames straight on the glass."""

from textual import getters
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.art.canvas import Canvas, Sprite, blank
from tui.internals.app import SafeApp
from tui.internals.glass import BARE
from tui.internals.strips import sprite_strips


class CanvasWidget(Widget):
    """Shows frames of its own size. It can have no border and no padding: draw those."""

    DEFAULT_CSS = "CanvasWidget { width: 1fr; height: 1fr; }"

    app = getters.app(SafeApp)

    frame = Sprite((), ())

    def show(self, frame: Sprite) -> None:
        """Put a frame on the terminal now, in one write of the cells that changed."""
        if frame == self.frame:
            return
        self.frame = frame
        region = self._find_exposed(self.app.screen) if self.is_attached else None
        if region is None:
            self.refresh()
        else:
            self.app.paint(region.x, region.y, self._cropped(region.size.region))

    def render_lines(self, crop: Region) -> list[Strip]:
        return sprite_strips(self._cropped(crop))

    def _cropped(self, crop: Region) -> Sprite:
        if crop == (0, 0, self.frame.width, self.frame.height):
            return self.frame
        canvas = Canvas(blank(crop.width, crop.height, BARE))
        canvas.place(-crop.x, -crop.y, self.frame)
        return canvas.sprite()

    def _find_exposed(self, top: Screen[object]) -> Region | None:
        """Where this widget is, if all of it is on the top screen with nothing over it."""
        layout = top._compositor.visible_widgets  # From front to back.
        if self not in layout:
            return None
        region, clip = layout[self]
        for widget, (other, other_clip) in layout.items():
            if widget is self:
                break
            if region.overlaps(other.intersection(other_clip)):
                return None
        return region if clip.contains_region(region) else None


class Picture(CanvasWidget):
    """A sprite among ordinary widgets, taking just the room it needs."""

    DEFAULT_CSS = "Picture { width: auto; height: auto; }"

    def __init__(
        self,
        sprite: Sprite,
        *,
        id: str | None = None,  # noqa: A002
        classes: str | None = None,
    ) -> None:
        super().__init__(id=id, classes=classes)
        self.frame = sprite

    def show(self, frame: Sprite) -> None:
        if (frame.width, frame.height) != (self.frame.width, self.frame.height):
            self.refresh(layout=True)
        super().show(frame)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return self.frame.width

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self.frame.height
