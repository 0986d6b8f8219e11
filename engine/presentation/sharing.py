"""Doing once what every screen at a table needs.

The hub hands them all the same objects, and wakes them in one turn of the event loop. So a result
goes by identity, which needs nothing hashed or compared, and is forgotten after that turn: kept
any longer, it would cost more to collect and to free than it did to make.
"""

import asyncio
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")

# The arguments are kept too, or another object could come to have the id of one.
_done: dict[tuple[object, ...], tuple[Any, object]] = {}


def once_for_all(work: Callable[[*_Arguments], _T]) -> Callable[[*_Arguments], _T]:
    """For a function of things that never change."""

    @wraps(work)
    def shared(*arguments: *_Arguments) -> _T:
        key = work, *map(id, arguments)
        if (found := _done.get(key)) is None:
            found = work(*arguments), arguments
            if not _done:
                asyncio.get_running_loop().call_soon(_done.clear)
            _done[key] = found
        result: _T = found[0]
        return result

    return shared
