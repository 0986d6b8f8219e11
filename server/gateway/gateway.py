"""From a connection to the hub: admit it, open its visit or fetch its record, and end it all."""

import asyncio
import itertools
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from engine.hub import Door, Hub
from engine.phrases import Phrase, Refused, phrase
from engine.presentation.links.venue import Venue
from engine.presentation.session.session import Session
from engine.presentation.words.language import language
from server.gateway.admission import Admission
from server.gateway.identity import Identity
from server.gateway.limits import GatewayLimits
from server.gateway.shares import Shares

_log = logging.getLogger("tavolata.gateway")

_TO_HANG_UP, _TO_CLEAR_UP = 2.0, 0.5
"""Seconds that a shutdown waits for clients to go, and then for what they leave behind."""
_CROWDED = phrase("Too many connections are open from your address: close one and try again.")
_BUSY = phrase("Too many records are being fetched just now: try again shortly.")


class Busy(Refused):
    """The same request may well succeed in a moment."""


class Gateway:
    def __init__(self, hub: Hub, limits: GatewayLimits, lang: str = "en") -> None:
        self.hub, self.limits = hub, limits
        self.lang = lang
        """For a client that asks for no language."""
        self.venue: Venue | None = None
        """What invitations say. Set it once the ports are bound."""
        self.events: Counter[str] = Counter()
        """Running totals under a few fixed names, such as `logins` and `errors`."""
        self.admission = Admission(limits, self.events)
        self.shares = Shares()
        self._numbers = itertools.count(1)
        self._large_downloads = 0
        self._closers: list[Callable[[], None]] = []
        self._farewell: Phrase | None = None

    @property
    def connections(self) -> int:
        return len(self.admission.clients)

    def admit(self, address: str) -> Identity:
        """A guest's identity for a new connection, or `Refused`.

        Follow it with `admission.enter`, with no `await` between: only that takes up the room.
        """
        self.check_room(address)
        self.events["connections"] += 1
        return Identity(next(self._numbers), address)

    def check_room(self, address: str) -> None:
        """Raises what `admit` would."""
        if self._farewell is not None:
            raise Refused(self._farewell)
        if not self.admission.has_room_for(address):
            self.events["connections_refused"] += 1
            _log.debug("too many connections address=%s", address)
            raise Refused(_CROWDED)

    @asynccontextmanager
    async def visit(
        self, identity: Identity, lang: str | None, mode: str
    ) -> AsyncIterator[Session]:
        """A stay in the hub, or `Refused`.

        `lang` is what the client asks for, if anything. `mode` names the front end in the log.
        """
        session = await self.open_visit(identity, lang, mode)
        try:
            yield session
        finally:
            session.visitor.close()

    async def open_visit(self, identity: Identity, lang: str | None, mode: str) -> Session:
        """A `visit` that may outlast its connection. The caller closes its visitor."""

        def nameless(table_lang: str | None) -> str:
            guest = language(lang or table_lang or self.lang).tr("Guest")
            return "TV" if identity.door is Door.TV else guest

        visitor = await self.hub.connect(
            key=identity.key,
            address=identity.address,
            user=identity.user,
            nameless=nameless,
            browser=identity.browser,
            door=identity.door,
            is_drawn=mode == "screen",
        )
        _log.info("visit conn=%d player=%s mode=%s", identity.number, visitor.id, mode)
        return Session(visitor, self.venue, self.lang, client_lang=lang)

    @asynccontextmanager
    async def record(self, identity: Identity, code: str) -> AsyncIterator[bytes]:
        """A record and its final newline, or `Refused`. Send it inside the block, which is counted.

        The hub is never told of a visitor, so fetching a record takes over no seat.
        """
        record = await self.hub.record(code, identity.address, identity.key, identity.browser)
        large = len(record) > self.limits.output_bytes
        if large and self._large_downloads >= self.limits.large_downloads:
            raise Busy(_BUSY)
        _log.info("record conn=%d bytes=%d", identity.number, len(record))
        self._large_downloads += large
        try:
            yield record if record.endswith(b"\n") else record + b"\n"
        finally:
            self._large_downloads -= large

    def on_shutdown(self, stop_listening: Callable[[], None]) -> None:
        """Have this called first of all, before any client is told."""
        self._closers.append(stop_listening)

    async def shutdown(self, farewell: Phrase) -> None:
        """Stop listening, tell every client, stop the tables, and drop whoever lingers."""
        self._farewell, admission = farewell, self.admission
        for stop_listening in self._closers:
            stop_listening()
        # All in one step: a thousand apps would not each get round to it in time.
        for client in list(admission.clients):
            client.dismiss(farewell)
        saving = self.hub.shut_down(farewell)
        await admission.until_empty(_TO_HANG_UP)
        for client in list(admission.clients):
            admission.drop(client, "shutdown")
        await admission.until_empty(_TO_CLEAR_UP)
        admission.cancel_tasks()
        await asyncio.wait([saving], timeout=_TO_CLEAR_UP)
