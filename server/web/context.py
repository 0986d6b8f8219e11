"""What every web connection shares, and what one request says of its sender."""

import logging
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web

from engine.presentation.links.venue import Venue
from engine.presentation.words.language import LANGUAGES, Language, language
from server.gateway.addresses import Reach, reach_of
from server.gateway.gateway import Gateway
from server.web import cookie
from server.web.assets import Assets
from server.web.destination import Destination
from server.web.forwarded import Forwarded, Network, Source, is_same_origin, is_trusted, source_of
from server.web.limits import WebLimits

_log = logging.getLogger("tavolata.web")


class Sender(NamedTuple):
    source: Source
    token: str | None
    """From their cookie."""
    lang: str | None
    """What their browser asks for, if it is one of ours."""
    is_exposed: bool = False
    """What we sent them would cross the internet unencrypted, and nobody asked for that."""

    @property
    def browser(self) -> str | None:
        return self.token and cookie.browser_of(self.token)


@dataclass
class WebContext:
    gateway: Gateway
    limits: WebLimits
    url: str = ""
    """What links begin with. Empty for whatever address a page was opened at."""
    proxies: Collection[Network] = ()
    is_healthy: Callable[[], bool] = lambda: True
    assets: Assets = field(default_factory=Assets)
    events: Counter[str] = field(default_factory=Counter)
    """Totals of what only web clients do. The rest are the gateway's."""
    _advised: set[str] = field(default_factory=set)

    def sender(self, request: web.BaseRequest) -> Sender:
        headers, peer = request.headers, request.remote or ""
        forwarded = Forwarded(
            *(",".join(headers.getall(f"X-Forwarded-{x}", ())) for x in ("For", "Proto", "Host"))
        )
        is_proxied = is_trusted(peer, self.proxies)
        # Not for a peer out in the world: any stranger can send the header.
        if forwarded.clients and not is_proxied and reach_of(peer) is not Reach.WORLD:
            self.advise(
                "visitors come through a proxy, and share its address for limits and bans:"
                " if it is yours, set --trusted-proxy %s",
                peer,
            )
        source = source_of(peer, headers.get("Host", ""), forwarded, self.proxies)
        if is_same_origin(self.url, source.origin):
            source = source._replace(origin=self.url)
        token = cookie.token_in(";".join(headers.getall("Cookie", ())))
        lang = preferred_language(headers.get("Accept-Language", ""))
        is_plain = not ((is_proxied and source.is_secure) or self.url.startswith("http://"))
        return Sender(source, token, lang, is_plain and reach_of(source.address) is Reach.WORLD)

    async def look_up(self, destination: Destination, sender: Sender) -> Destination:
        """With its preview. Nothing changes, except that a wrong code is counted."""
        if not destination.word:
            return destination
        hub, address = self.gateway.hub, sender.source.address
        preview = await hub.preview(destination.word, address, sender.browser, destination.door)
        return replace(destination, preview=preview, refusal=preview.refusal)

    def language(self, sender: Sender, destination: Destination | None = None) -> Language:
        """Until there is a session, which also knows their own choice."""
        if destination and (preview := destination.preview):
            wanted = preview.invited_lang or sender.lang or preview.table_lang
            return language(wanted or self.gateway.lang)
        return language(sender.lang or self.gateway.lang)

    def venue(self, origin: str) -> Venue | None:
        """With links that begin as the page's own address does, unless nobody else can use it."""
        venue = self.gateway.venue
        if venue is None or self.url or not origin:
            return venue
        is_local = reach_of(_host(origin)) is Reach.MACHINE
        if is_local and venue.web and reach_of(_host(venue.web)) is not Reach.MACHINE:
            return venue
        return replace(venue, web=origin)

    def advise(self, warning: str, *details: str) -> None:
        """Tell the operator, once, of something that only they can mend."""
        if warning not in self._advised:
            self._advised.add(warning)
            _log.warning(warning, *details)


def preferred_language(header: str) -> str | None:
    """Browsers list them in order of preference."""
    codes = (each.strip().lower().partition(";")[0].partition("-")[0] for each in header.split(","))
    return next((code for code in codes if code in LANGUAGES), None)


def _host(origin: str) -> str:
    try:
        return urlsplit(origin).hostname or ""
    except ValueError:
        return ""
