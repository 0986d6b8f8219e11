"""Work that Textual need not do, taken out for the whole process. Nothing looks different."""

from typing import Any, cast

from textual._compositor import Compositor, LayoutUpdate

_render_full_update = Compositor.render_full_update


def install() -> None:
    cast(Any, Compositor).render_full_update = _render_front_alone


def _render_front_alone(compositor: Compositor, simplify: bool = False) -> LayoutUpdate:
    """Textual paints what lies behind a widget that fills the screen, and cuts both into strips."""
    whole = compositor.size.region
    front, regions = next(iter(compositor.visible_widgets.items()), (None, None))
    if simplify or front is None or regions != (whole, whole):
        return _render_full_update(compositor, simplify)
    compositor._dirty_regions.clear()
    return LayoutUpdate([[strip] for strip in front.render_lines(whole)], whole)
