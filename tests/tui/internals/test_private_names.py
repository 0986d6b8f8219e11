"""One test for each private name of Textual's that `tui/internals` uses.

Python lets us write an attribute, or override a method, that Textual has renamed, and then nothing
happens. So each name is looked for in Textual's source, which our patches cannot have touched.
Private modules need no test: importing one that has gone fails by itself.
"""

import ast
import asyncio
import inspect
import re
from functools import cache
from pathlib import Path

import pytest
from textual._compositor import Compositor
from textual._node_list import NodeList
from textual.app import App
from textual.cache import LRUCache
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.drivers.linux_driver import LinuxDriver
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.signal import Signal
from textual.timer import Timer
from textual.widget import Widget
from textual.worker import Worker
from textual.worker_manager import WorkerManager

import tui.internals

_THEIRS = {
    App: """
        _animator _background_screens _batch_count _capture_stderr _capture_stdout _context
        _deliver_binary _disable_notifications _disable_tooltips _display _driver
        _exception _exception_event _exit _exit_renderables _handle_exception _loop
        _press_keys _process_messages _ready _register_child _registry
        _return_code _screen_stack _set_pointer_shape _shutdown _workers
    """,
    MessagePump: "_close_messages_no_wait _context _message_queue _running _task",
    DOMNode: """
        _component_styles _css_styles _css_type_names _has_hover_style _inline_styles _nodes
        _pseudo_classes_cache_key
    """,
    Widget: "_animate _box_model_cache _layout_cache _set_dirty _styles_cache",
    Screen: """
        _callbacks _compositor _dirty_widgets _layout_required _layout_widgets
        _on_timer_update _repaint_required _result_callbacks
    """,
    Compositor: "_arrange_root _dirty_regions",
    LinuxDriver: "_disable_mouse_support _enable_mouse_support",
    LRUCache: "_cache",
    NodeList: "_displayed_nodes _displayed_visible_nodes",
    Signal: "_subscriptions",
    Stylesheet: "_parse_cache _process_component_classes",
    Timer: "_callback",
    Worker: "_error _task",
    WorkerManager: "_remove_worker",
    asyncio.Event: "_waiters",
}
_OURS = {
    App: """
        _admit _deliver _forced_exit _framebuffer _frames_dropped _gate _look _paste _run_gate
        _send_changes _stop_listening _wire _write
    """,
    Widget: "_collage _frame _paint _shared_style",
    LinuxDriver: "_entered _terminal",
}
"""What we add to Textual's objects, or reach through them."""


def _each(table):
    return [
        pytest.param(owner, name, id=f"{owner.__name__}.{name}")
        for owner, names in table.items()
        for name in names.split()
    ]


def _bound(body):
    """The names that the statements of a class or a module define."""
    for statement in body:
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                yield name
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                yield name


def _on_self(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name("self")):
                yield node


@cache
def _parsed(module):
    return ast.parse(inspect.getsource(module))


@cache
def _defined_by(owner):
    names = set()
    for base in owner.__mro__:
        if base.__module__.startswith(("textual", "asyncio")):
            body = _parsed(inspect.getmodule(base)).body
            (tree,) = (n for n in body if isinstance(n, ast.ClassDef) and n.name == base.__name__)
            names.update(_bound(tree.body))
            names.update(node.attr for node in _on_self(tree) if isinstance(node.ctx, ast.Store))
    return names


def _used_in(source):
    """Every private name that could be Textual's: all but those of a class with no base."""
    tree = ast.parse(source)
    plain = [node for node in tree.body if isinstance(node, ast.ClassDef) and not node.bases]
    own = {node for each in plain for node in (each, *_on_self(each))}
    slots = {node.attr for each in plain for node in _on_self(each)}
    names = set()
    for node in set(ast.walk(tree)) - own:
        match node:
            case ast.Attribute(attr=name) | ast.keyword(str(name)):
                names.add(name)
            case ast.Constant(str(name)) if name not in slots:
                names.add(name)
            case ast.ClassDef():
                names.update(_bound(node.body))
    return {name for name in names if re.fullmatch(r"_[a-z]\w*", name)}


@pytest.mark.parametrize(("owner", "name"), _each(_THEIRS))
def test_textual_still_has(owner, name):
    assert name in _defined_by(owner)


@pytest.mark.parametrize(("owner", "name"), _each(_OURS))
def test_textual_has_not_taken(owner, name):
    assert name not in _defined_by(owner)


def test_the_lists_hold_every_private_name_that_we_use_and_no_other():
    files = Path(tui.internals.__file__).parent.rglob("*.py")
    used = {name for file in files for name in _used_in(file.read_text(encoding="utf-8"))}
    assert used == set(" ".join([*_THEIRS.values(), *_OURS.values()]).split())


@pytest.mark.parametrize(
    "source",
    [
        "app._gone",
        "app._gone = 1",
        "getattr(app, '_gone', None)",
        "vars(app).update(_gone=1)",
        "class Ours(App):\n def _gone(self): ...",
        "class Ours(App):\n _gone = 1",
        "class Ours(App):\n def run(self): self._gone = 1",
        "class Ours:\n def run(self): self._app._gone()",
    ],
)
def test_a_name_is_found_however_it_is_used(source):
    assert _used_in(source) == {"_gone"}


def test_what_we_set_on_textuals_classes_does_not_pass_for_theirs(monkeypatch):
    monkeypatch.setattr(Timer, "_gone", None, raising=False)
    assert "_gone" not in _defined_by.__wrapped__(Timer)
