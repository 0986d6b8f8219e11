"""What every group of requests works with."""

from collections.abc import Callable

from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.phrases import Refused, phrase


class Requests:
    def __init__(self, lobby: Lobby, me: Connection) -> None:
        self._lobby, self._me = lobby, me
        self._services, self._rate_limits = lobby.services, lobby.rate_limits

    async def _request_limited(self, table: Table, decide: Callable[[], Change]) -> None:
        """`Table.request`, counted as a write unless `decide` refuses."""

        def counted() -> Change:
            change = decide()
            self._rate_limits.allow_write(self._me)
            return change

        await table.request(counted)

    def _check_voice(self, table: Table) -> None:
        """Names and cuts are shown to everyone too, so a mute covers them as well as chat."""
        if self._me.member in table.state.muted:
            raise Refused(phrase("The host has muted you at this table."))
        self._lobby.sanctions.check_voice(self._me)

    def _member_at(self, table: Table) -> str:
        """For when a request's turn comes, since I may have gone by then."""
        if not table.has(self._me) or self._me.unseen:
            raise Refused(phrase("You are no longer at that table."))
        return self._me.member
