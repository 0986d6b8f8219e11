"""Doing once what every page at a table needs.

The hub hands them all the same objects, and they take their turns one after another. So a short
memory is enough, and it goes by identity, which needs nothing hashed or compared.
"""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")

_MOST_REMEMBERED = 64


def once_for_all(work: Callable[[*_Arguments], _T]) -> Callable[[*_Arguments], _T]:
    """For a function of things that never change."""
    # The arguments are kept, or another object could come to have the id of one.
    done: dict[tuple[int, ...], tuple[_T, object]] = {}

    @wraps(work)
    def shared(*arguments: *_Arguments) -> _T:
        key = tuple(map(id, arguments))
        if key not in done:
            if len(done) >= _MOST_REMEMBERED:
                del done[next(iter(done))]
            done[key] = work(*arguments), arguments
        return done[key][0]

    return shared
