"""A widget that skips Textual's painting, and puts its frames straight in the framebuffer."""

from functools import partial
from itertools import takewhile
from typing import Any

from textual import getters
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.art.canvas import Canvas, Sprite, blank
from tui.art.collage import Collage
from tui.internals.app import SafeApp
from tui.internals.framebuffer import BARE, Framebuffer
from tui.internals.strips import sprite_strips
from tui.internals.tones import veiled


class CanvasWidget(Widget):
    """Shows frames of its own size. It can have no border and no padding: draw those."""

    DEFAULT_CSS = "CanvasWidget { width: 1fr; height: 1fr; }"

    app = getters.app(SafeApp)

    _frame = Sprite((), ())
    _collage: Collage | None = None
    rings = False
    """Whether the next collage is to ring the bell, which then needs no packet of its own."""

    @property
    def frame(self) -> Sprite:
        return self._collage.flat() if self._collage else self._frame

    @frame.setter
    def frame(self, frame: Sprite) -> None:
        self._frame, self._collage = frame, None

    def show_collage(self, collage: Collage) -> None:
        """`show`, and several times cheaper for as long as nothing else is on the terminal."""
        app, old = self.app, self._collage
        rings, self.rings = self.rings, False
        if (
            not app.congested
            and (changes := app._framebuffer.swap(old, collage, app.look)) is not None
        ):
            self._collage = collage
            app._write(f"{changes}\a" if rings else changes)
            return
        if rings:
            app.bell()
        self.show(collage.flat())
        self._collage = collage
        if self.is_running and self.screen.is_active and self.region.size == app._framebuffer.size:
            app._framebuffer.hold(collage)

    def show(self, frame: Sprite) -> None:
        """Put a frame on the terminal now, in one write of the cells that changed."""
        if frame == self.frame:
            return
        self.frame = frame
        if not self.is_running:
            return
        app = self.app
        stack = app._screen_stack
        if stack and self not in stack[-1]._compositor.visible_widgets:
            stack = [*app._background_screens, app.screen]
        for depth in reversed(range(len(stack))):
            # If it is on none of these, Textual will ask for the frame when it comes into view.
            if self in stack[depth]._compositor.visible_widgets:
                self._paint(app._framebuffer, stack[depth], stack[depth + 1 :])
                app._send_changes()
                return
            if stack[depth].styles.background.a == 1:
                return

    def render_lines(self, crop: Region) -> list[Strip]:
        return sprite_strips(_cropped(self.frame, crop))

    def _paint(
        self, framebuffer: Framebuffer, screen: Screen[Any], dialogs: list[Screen[Any]]
    ) -> None:
        layout = screen._compositor.visible_widgets  # From front to back.
        whole, clip = layout[self]
        region = whole.intersection(clip)
        sprite = _cropped(self.frame, region.translate(-whole.offset))
        in_front = [layout[other] for other in takewhile(lambda other: other is not self, layout)]
        for dialog in dialogs:
            sprite = sprite.recoded(partial(veiled, veil=dialog.styles.background))
            shown = dialog._compositor.visible_widgets
            in_front += [regions for widget, regions in shown.items() if widget is not dialog]
            dialog._set_dirty()  # It keeps a picture of what lies beneath it, now out of date.
        covers = [region.intersection(other).intersection(clip) for other, clip in in_front]
        kept = [(cover, _cropped(framebuffer.picture.sprite(), cover)) for cover in covers if cover]
        framebuffer.place(region.x, region.y, sprite)
        for cover, cells in kept:
            framebuffer.place(cover.x, cover.y, cells)


def _cropped(sprite: Sprite, crop: Region) -> Sprite:
    if crop == (0, 0, sprite.width, sprite.height):
        return sprite
    canvas = Canvas(blank(crop.width, crop.height, BARE))
    canvas.place(-crop.x, 0, sprite.rows(crop.y, crop.bottom))
    return canvas.sprite()
