"""Decoding gives each table its own copy of what most have in common. Here they share one."""

from collections.abc import Hashable
from typing import Any, TypeVar, cast

from msgspec.json import encode
from msgspec.structs import replace

from engine.hub import Standing, TableState

_T = TypeVar("_T")


class Sharing:
    """Safe because no part of a state is ever changed in place."""

    def __init__(self) -> None:
        self._seen: dict[Hashable, Any] = {}

    def compact(self, state: TableState) -> TableState:
        """An equal state, about a third smaller."""
        one, rules = self._one, state.deal.rules
        return replace(
            state,
            game=one(state.game),
            settings=one(state.settings, encode(state.settings)),
            options=one(state.options),
            deal=replace(state.deal, rules=one(rules, encode(rules))),
            seats=tuple([replace(p, name=one(p.name), met=one(p.met)) for p in state.seats]),
            ledger=tuple([replace(a, standing=self._standing(a.standing)) for a in state.ledger]),
        )

    def _standing(self, standing: Standing) -> Standing:
        one = self._one
        return replace(standing, name=one(standing.name), balances=one(standing.balances))

    def _one(self, value: _T, key: bytes | None = None) -> _T:
        """The first that was seen of its equals. What cannot be hashed needs a `key`."""
        return cast(_T, self._seen.setdefault(key or value, value))
