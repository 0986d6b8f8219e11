"""Who is at a table right now. None of it is stored: after a restart, everyone has dropped."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.hub.limits import Times
from engine.hub.state import Member, Phase, Player, TableState
from engine.hub.tables import members
from engine.hub.tables.seating import longest_seated
from engine.hub.tables.viewer import Door, Viewer
from engine.hub.views import Presence

_TIMEOUTS_TO_BE_AWAY = 2


class Stall(NamedTuple):
    """A game is waiting for moves that no timer will make."""

    since: float
    members: set[str | None]


class Attendance:
    """All that it keeps is by member, so it follows a person from one device to the next."""

    def __init__(self, times: Times, empty_since: float) -> None:
        self.viewers: dict[Viewer, str] = {}
        """Each connection, and the name it goes by at this table."""
        self.requests: dict[Viewer, str] = {}
        """Those who say that they are an absent member, and which."""
        self.novices: set[int] = set()
        """The seats that meet this game for the first time, until they have moved."""
        self.stand_in: str | None = None
        self.stall: Stall | None = None
        self.empty_since: float | None = empty_since
        self.visited = False
        """Whether anyone has come since the table woke."""
        self.is_alone = False
        """Whether one person has the table to themselves."""
        self._times = times
        self._all_dropped_at = empty_since
        self._windows: dict[str, Viewer] = {}
        self._dropped_at: dict[str, float] = {}
        self._timeouts: dict[str, int] = {}
        self._waiting_since: float | None = None

    def add(self, viewer: Viewer, name: str) -> None:
        self.viewers[viewer] = name
        if not viewer.unseen:
            self._windows[viewer.member] = viewer
            self.empty_since, self.visited = None, True

    def discard(self, viewer: Viewer, now: float) -> None:
        del self.viewers[viewer]
        self.requests.pop(viewer, None)
        if viewer.unseen:
            return
        self._windows = {each.member: each for each in self.seen()}
        self._dropped_at[viewer.member] = now
        self._timeouts.pop(viewer.member, None)
        if not self._windows:
            self.empty_since = now

    def seen(self) -> Iterator[Viewer]:
        return (viewer for viewer in self.viewers if not viewer.unseen)

    def windows_of(self, member: str) -> list[Viewer]:
        return [viewer for viewer in self.seen() if viewer.member == member]

    def window(self, member: str | None) -> Viewer | None:
        return self._windows.get(member or "")

    def connected(self) -> set[str]:
        return set(self._windows)

    def people(self) -> set[str]:
        """Those connected who are not a television."""
        return {member for member, window in self._windows.items() if window.door is not Door.TV}

    def present(self) -> set[str]:
        """Connected, and not away."""
        return {member for member in self._windows if not self.is_away(member)}

    def presence(self, player: Player) -> Presence:
        if player.owner is None:
            return Presence.BOT
        if player.gone:
            return Presence.GONE
        if player.owner not in self._windows:
            return Presence.DROPPED
        return Presence.AWAY if self.is_away(player.owner) else Presence.HERE

    def absentees(self, state: TableState) -> list[Member]:
        """The members who are not here, on a device of their own or at another's."""
        here = {*self._windows, *(p.id for p in state.placed if p.owner in self._windows)}
        return [m for m in state.members.values() if m.is_known and not (m.barred or m.id in here)]

    def claimable(self, state: TableState) -> list[Member]:
        """Those whom the host can let a newcomer in as. Only a key proves who has a key."""
        with_keys = members.with_keys(state)
        return [each for each in self.absentees(state) if each.id not in with_keys]

    def timer(self, state: TableState) -> int | None:
        """None for a table that is at leisure."""
        return None if self.is_alone else state.options.timer

    def dropped_at(self, member: str | None) -> float:
        return self._dropped_at.get(member or "", self._all_dropped_at)

    def is_away(self, member: str) -> bool:
        return self._timeouts.get(member, 0) >= _TIMEOUTS_TO_BE_AWAY

    def time_out(self, member: str) -> None:
        self._timeouts[member] = self._timeouts.get(member, 0) + 1

    def wake(self, member: str) -> bool:
        """Note a sign of life, and say whether they had been away."""
        return self._timeouts.pop(member, 0) >= _TIMEOUTS_TO_BE_AWAY

    def introduce(self, before: TableState, game: str) -> None:
        """At the deal, with the table as it was before it."""
        self.novices = {
            seat
            for seat, player in enumerate(before.seats)
            if (window := self.window(player.owner))
            and game not in before.members[player.id].met
            and (player.added or game not in window.met)
        }
        for player in before.seats:
            if not player.added and (window := self.window(player.owner)):
                window.met.add(game)

    def host(self, state: TableState) -> str | None:
        return self.stand_in or state.host

    def review(self, state: TableState, now: float) -> None:
        """Catch up with the table: names, seat requests, and who stands in for the host."""
        for viewer in self.seen():
            self.viewers[viewer] = state.members[viewer.member].name
        owners = {state.host, *(player.owner for player in state.placed)}
        self._dropped_at = {who: at for who, at in self._dropped_at.items() if who in owners}
        if self.requests:
            claimable = {member.id for member in self.claimable(state)}
            self.requests = {who: m for who, m in self.requests.items() if m in claimable}
        seated = {player.id for player in state.seats if player.owner and not player.gone}
        self.is_alone = len(seated | self.people()) <= 1

        successor = self._successor(state)
        if successor is None or (state.phase is Phase.PLAYING and not state.paused):
            self._waiting_since = None
        elif self._waiting_since is None:
            self._waiting_since = now
        due = self.stand_in_due(state)
        has_gone = self.stand_in and self.stand_in not in owners & self.present()
        if self.stand_in and self.stand_in == state.host:
            self.stand_in = None
        elif has_gone or (due is not None and due <= now):
            self.stand_in = successor

    def stand_in_due(self, state: TableState) -> float | None:
        """When the host's rights pass on, unless whoever has them gives a sign of life."""
        stall = self.stall
        if self.stand_in and not (stall and self.stand_in in stall.members):
            return None
        host, since = self.window(self.host(state)), stall.since if stall else self._waiting_since
        if host is None:
            dropped_at = self.dropped_at(state.host)
            return dropped_at + self._times.host_dropped if self._successor(state) else None
        if since is None or not (successor := self._successor(state)):
            return None
        if stall and successor in stall.members:
            return None
        return max(host.last_active, since) + self._times.host_idle

    def _successor(self, state: TableState) -> str | None:
        """If it can be helped, not somebody whom the game is waiting for."""
        here = [
            player
            for player in state.placed
            if player.owner != state.host and self.presence(player) is Presence.HERE
        ]
        others = self.stall and [p for p in here if p.owner not in self.stall.members]
        player = longest_seated(others or here)
        return player.owner if player else None
