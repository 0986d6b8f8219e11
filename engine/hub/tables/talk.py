"""What has lately been said at a table, and how much of it each member has heard."""

from collections.abc import Container, Iterable

from engine.hub.journal import Company, Spoken
from engine.hub.news import Said
from engine.hub.state import TableState

_LINES_KEPT = 50


class Talk:
    def __init__(self, stored: Company, state: TableState) -> None:
        self.lines = stored.talk
        self._heard = dict(stored.heard)
        # A crash can lose the last lines, and their numbers must not be used again.
        marks = (*self._heard.values(), *(each.heard_from for each in state.members.values()))
        self.last_number = max((*marks, *(line.number for line in self.lines)), default=0)

    def add(self, member: str, text: str) -> None:
        self.last_number += 1
        self.lines = (*self.lines[1 - _LINES_KEPT :], Spoken(self.last_number, member, text))

    def erase(self, member: str) -> None:
        self.lines = tuple(line for line in self.lines if line.member != member)

    def mark_heard(self, members: Iterable[str]) -> None:
        self._heard |= dict.fromkeys(members, self.last_number)

    def heard_by(self, members: Container[str]) -> dict[str, int]:
        return {member: n for member, n in self._heard.items() if n and member in members}

    def since_coming(self, state: TableState, member: str, ignored: Container[str]) -> list[Said]:
        """A moderator is no member, and reads it all."""
        known = state.members.get(member)
        return self._after(known.heard_from if known else 0, state, ignored)

    def unread(self, state: TableState, member: str, ignored: Container[str]) -> list[Said]:
        heard = max(state.members[member].heard_from, self._heard.get(member, 0))
        return self._after(heard, state, ignored)

    def _after(self, number: int, state: TableState, ignored: Container[str]) -> list[Said]:
        return [
            Said(state.name_of(line.member), line.text)
            for line in self.lines
            if line.number > number and line.member not in ignored
        ]
