"""Freeing apps and widgets without the garbage collector, whose full passes stall every player."""

from asyncio import CancelledError
from collections.abc import Iterable, Sequence
from typing import Any, cast
from weakref import WeakSet, proxy

from textual._compositor import Compositor, CompositorMap
from textual.app import App
from textual.cache import LRUCache
from textual.css.styles import RenderStyles
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen
from textual.signal import Signal
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker
from textual.worker_manager import WorkerManager


class Registry(WeakSet[DOMNode]):
    """An app's live widgets. Each is loosened as it leaves, and remembered until it is freed."""

    def __init__(self) -> None:
        super().__init__()
        self.departed: WeakSet[DOMNode] = WeakSet()

    def discard(self, node: DOMNode) -> None:
        super().discard(node)
        self.departed.add(node)
        _loosen(node)


class Workers(WorkerManager):
    def _remove_worker(self, worker: Worker[Any]) -> None:
        """A finished worker is held by its own task's context, and by its cancellation."""
        super()._remove_worker(worker)
        worker._task = None
        if isinstance(worker._error, CancelledError):
            worker._error.__traceback__ = None


def dismantle(app: App[None], registry: Registry) -> None:
    """Empty an app that has ended, and what is left of its widgets, whatever their own cycles."""
    for part in [*registry, *registry.departed, app._animator, app]:
        vars(part).clear()
        # An app that ends while a screen is mounting can leave an alarm set: it must find this.
        vars(part)["_running"] = False


def _loosen_styles(node: DOMNode) -> None:
    """A node and its styles hold each other; let the styles hold it weakly."""
    node._css_styles.node = node._inline_styles.node = proxy(node)


def _loosen_components(components: Iterable[RenderStyles]) -> None:
    for styles in components:
        if styles.node is not None:
            _loosen_styles(styles.node)


def _loosen(node: DOMNode) -> None:
    """Break Textual's cycles through a removed widget, and leave it fit to be looked at."""
    _loosen_styles(node)
    _loosen_components(node._component_styles.values())
    node._nodes._displayed_nodes = node._nodes._displayed_visible_nodes = (-1, [])
    for part in vars(node).values():
        if isinstance(part, Timer):
            part._callback = None
        elif isinstance(part, Signal):
            part._subscriptions.clear()
    if isinstance(node, Widget):
        node._animate = None
        # Textual holds an app's first screen to the end, so what was painted must go now.
        node._styles_cache.clear()
        node._layout_cache.clear()
        node._box_model_cache.clear()
    if isinstance(node, Screen):
        node._compositor = Compositor()
        node._dirty_widgets.clear()
        node._layout_widgets.clear()
        node._result_callbacks.clear()
        node._callbacks.clear()


_divide, _clear, _arrange_root = Strip.divide, LRUCache.clear, Compositor._arrange_root
_process_component_classes = Stylesheet._process_component_classes


def _divide_strip(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    """Textual caches an undivided strip inside itself: a cycle for each line it paints."""
    cuts = [cut for cut in cuts if cut <= strip.cell_length]
    return [strip] if cuts == [strip.cell_length] else _divide(strip, cuts)


def _clear_cache(cache: LRUCache[Any, Any]) -> None:
    """Its entries form a ring, which Textual merely lets go of."""
    for link in cache._cache.values():
        link.clear()
    _clear(cache)


def _arrange(
    compositor: Compositor, root: Widget, size: Size, visible_only: bool = True
) -> tuple[CompositorMap, set[Widget]]:
    """A closure that refers to itself outlives each layout: take the widgets out of its hands."""
    layout, widgets = _arrange_root(compositor, root, size, visible_only)
    kept = layout.copy(), widgets.copy()
    layout.clear()
    widgets.clear()
    return kept


def _style_components(stylesheet: Stylesheet, node: DOMNode) -> None:
    """Each restyling makes a new node for every component, and merely lets go of the last."""
    replaced = list(node._component_styles.values())
    _process_component_classes(stylesheet, node)
    _loosen_components(replaced)


def install() -> None:
    """Mend, for the whole process, the places where Textual makes cycles as it runs."""
    cast(Any, Strip).divide = _divide_strip
    cast(Any, LRUCache).clear = cast(Any, LRUCache).__del__ = _clear_cache
    cast(Any, Compositor)._arrange_root = _arrange
    cast(Any, Stylesheet)._process_component_classes = _style_components
