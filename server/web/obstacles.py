"""Why a page cannot be had, or cannot connect: a sentence for the player, and a line in the log."""

from aiohttp import web

from engine.phrases import Phrase, excerpt, phrase
from server.web.context import Sender, WebContext

_LONGEST_ORIGIN = 100


def plain_http(context: WebContext) -> Phrase:
    context.events["plain_http_refused"] += 1
    context.advise(
        "refused plain HTTP to a visitor on the internet: put HTTPS in front, with a trusted proxy"
        " that sets X-Forwarded-Proto, or allow it with --web-url http://ADDRESS:PORT"
    )
    if context.url:
        return phrase(
            "This address is not encrypted. Use the link that begins with {url} instead.",
            url=context.url,
        )
    return phrase(
        "This link is not encrypted, so it opens only on the server's own network. "
        "Ask whoever runs the server for a link that begins with https://. "
        "They will find how under “From far away” in its manual."
    )


def other_origin(context: WebContext, request: web.BaseRequest, sender: Sender) -> Phrase:
    """It is another site's doing, or a proxy has changed `Host`."""
    context.events["origins_refused"] += 1
    context.advise(
        "refused a page at %r, since its requests arrive as if for %r: if that page is yours,"
        " set --web-url to its address, or have the proxy pass Host on with its port",
        excerpt(request.headers.get("Origin", ""), _LONGEST_ORIGIN),
        sender.source.origin,
    )
    return phrase(
        "The server does not know this address as its own, so the page cannot connect. "
        "Tell whoever runs it: its log says what to set."
    )


def no_socket(context: WebContext) -> Phrase:
    """For a page whose requests arrive, and whose sockets do not."""
    context.advise(
        "a page can fetch, but cannot open its WebSocket: if there is a proxy in front,"
        " have it pass on the headers Upgrade and Connection"
    )
    return phrase(
        "Something between you and the server blocks the page's connection (a WebSocket). "
        "Try another network, or tell whoever runs the server."
    )
