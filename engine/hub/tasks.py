"""The hub's own tasks."""

import asyncio
from collections.abc import Coroutine
from contextvars import Context
from typing import Any, TypeVar

_T = TypeVar("_T")


def for_everybody(work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
    """A task with a context of its own, so that whoever set it off is not charged for it."""
    return asyncio.create_task(work, context=Context())
