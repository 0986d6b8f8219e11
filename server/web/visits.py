"""A page's stay in the hub, which outlasts its socket for as long as a glance at another app."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from engine.hub import Alarm, Door, network_of
from engine.phrases import Refused, phrase
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls
from server.gateway.identity import Identity
from server.web.context import Sender, WebContext
from server.web.destination import Destination
from server.web.messages import Message
from server.web.screen.conversation import Conversation

_TAKEN_OVER = phrase("Another window has taken over your seat.")


class Visit:
    def __init__(
        self, session: Session, destination: Destination, identity: Identity, tab: str
    ) -> None:
        self.session, self.destination, self.tab = session, destination, tab
        self.browser, self.network = identity.browser, network_of(identity.address)
        self.conversation = Conversation(session, destination)
        self.hang_up: Callable[[], None] | None = None
        """Gets rid of the socket that it has. None while the page is away."""
        self._turn = asyncio.Lock()

    async def receive(self, message: Message) -> None:
        """One at a time, even if the last came by a socket that has since died."""
        async with self._turn:
            if not self.session.visitor.mailbox.closed:
                await self.conversation.receive(message)


class Visits:
    def __init__(self, context: WebContext) -> None:
        self._context, self._gateway = context, context.gateway
        self._tabs: dict[str | None, dict[str, Visit]] = {}
        """By browser, then by tab."""
        self._away: dict[str, dict[Visit, Alarm]] = {}
        """By network, the longest away first."""

    @property
    def away(self) -> int:
        return sum(map(len, self._away.values()))

    def held(self, browser: str | None, tab: str) -> Visit | None:
        return self._tabs.get(browser, {}).get(tab)

    def check_not_in_use(self, browser: str | None) -> None:
        """For a tab that nobody is looking at, which must not take the seat from another."""
        if browser and any(map(_is_playing, self._tabs.get(browser, {}).values())):
            raise Refused(_TAKEN_OVER)

    async def open(
        self, identity: Identity, destination: Destination, sender: Sender, tab: str = ""
    ) -> Visit:
        """Raises `Refused`. Follow it with `attach`. With no `tab` it ends with its socket."""
        mode = "script" if destination.scripted else "tv" if destination.door is Door.TV else "page"
        identity = replace(identity, user=destination.word, door=destination.door)
        session = await self._gateway.open_visit(identity, sender.lang, mode)
        session.venue = self._context.venue(sender.source.origin)
        session.controls = Controls.TYPED if destination.scripted else Controls.TOUCH
        try:
            visit = Visit(session, destination, identity, tab)
            await visit.conversation.start()
        except BaseException:
            session.visitor.close()
            raise
        if tab:
            if twin := self.held(visit.browser, tab):
                self.close(twin)
            self._tabs.setdefault(visit.browser, {})[tab] = visit
        return visit

    def attach(self, visit: Visit, hang_up: Callable[[], None]) -> None:
        """The older socket is dead, whether or not we have heard so."""
        self._stop_waiting(visit)
        older, visit.hang_up = visit.hang_up, hang_up
        if older:
            older()

    def detach(self, visit: Visit, hang_up: Callable[[], None]) -> None:
        """Its socket has closed. So many may be away from an address as may be connected."""
        if visit.hang_up != hang_up:
            return
        visit.hang_up = None
        if not visit.tab or visit.session.visitor.mailbox.closed:
            self.close(visit)
            return
        if len(away := self._away.get(visit.network, {})) >= self._most_away:
            self.close(next(iter(away)))
        clock = self._gateway.hub.clock
        self._away.setdefault(visit.network, {})[visit] = clock.call_at(
            clock.now() + self._context.limits.away_seconds, lambda: self.close(visit)
        )

    def close(self, visit: Visit) -> None:
        self._stop_waiting(visit)
        tabs = self._tabs.get(visit.browser, {})
        if tabs.get(visit.tab) is visit:
            del tabs[visit.tab]
            if not tabs:
                del self._tabs[visit.browser]
        visit.session.visitor.close()

    @property
    def _most_away(self) -> int:
        return self._gateway.limits.connections_per_address

    def _stop_waiting(self, visit: Visit) -> None:
        away = self._away.get(visit.network, {})
        if alarm := away.pop(visit, None):
            alarm.cancel()
            if not away:
                del self._away[visit.network]


def _is_playing(visit: Visit) -> bool:
    is_at_table = visit.session.visitor.current.table is not None
    return is_at_table and visit.hang_up is not None and visit.destination.door is Door.WEB
