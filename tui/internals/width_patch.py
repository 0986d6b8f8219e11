"""Textual lays text out by Rich's table of widths. This gives it ours, so that the two agree."""

from typing import Any, cast

from rich import cells, segment
from textual import _compositor, _wrap
from textual.widgets import _input

from engine.text.widths import columns_of


def install() -> None:
    for module in (cells, segment, _compositor, _wrap, _input):
        cast(Any, module).get_character_cell_size = _cell_size
    cells.cached_cell_len.cache_clear()


def _cell_size(character: str, unicode_version: str = "auto") -> int:
    return columns_of(character)
