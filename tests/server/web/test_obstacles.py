"""Who is refused plain HTTP, and what a page that cannot connect is told."""

import aiohttp
import pytest

from server.web import context
from server.web.forwarded import Source
from tests.support.ssh import HOST, limited
from tests.support.web import fetch, open_socket, open_tab

WORLD = "11.22.33.44"


def come_from(monkeypatch, address):
    """As if that were the connection's own address."""
    monkeypatch.setattr(
        context, "source_of", lambda _, host, *__: Source(address, f"http://{host}")
    )


@pytest.mark.parametrize("address", [WORLD, "2a00::5", "172.32.0.1", "100.128.0.1"])
async def test_the_internet_gets_no_card_talk_or_cookie_in_the_clear(server, monkeypatch, address):
    come_from(monkeypatch, address)
    for path in ("/", "/neve-aaaaa3", "/tv/neve-aaaaa3", "/record/neve-aaaaa3"):
        reply = await fetch(server, path, headers={"X-Forwarded-Proto": "https"})
        assert (reply.status, "Set-Cookie" in reply.headers) == (403, False)
        assert "a link that begins with https://" in reply.text
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await open_socket(server)
    assert (await fetch(server, "/health")).status == 200


async def test_private_networks_and_tailscale_are_served(server, monkeypatch):
    for address in "::1 10.0.0.2 172.16.0.2 192.168.1.5 100.64.0.9 fd7a::9 fe80::1%eth0".split():
        come_from(monkeypatch, address)
        assert (await open_tab(server)).signals == ["ready"]


@pytest.mark.parametrize(
    ("server", "told"),
    [
        ({"web_url": "http://a.example"}, "Pull up a chair"),
        ({"web_url": "https://a.example"}, "Use the link that begins with https://a.example"),
    ],
    indirect=["server"],
)
async def test_only_a_web_url_that_is_plain_itself_allows_it(server, monkeypatch, told):
    come_from(monkeypatch, WORLD)
    reply = await fetch(server, headers={"Host": "a.example"})
    assert told in reply.text
    assert (reply.status == 200) == server.web.context.url.startswith("http:")


@limited(proxies=[HOST])
async def test_a_trusted_proxy_must_say_that_it_has_https_and_the_log_says_so_once(server, caplog):
    for proto, status in (("https", 200), ("http", 403), ("", 403)):
        headers = {"X-Forwarded-For": WORLD, "X-Forwarded-Proto": proto}
        assert (await fetch(server, headers=headers)).status == status
    assert caplog.text.count("refused plain HTTP") == 1


@limited(connections_per_address=1)
async def test_a_page_that_is_one_too_many_is_told_that_and_no_proxy_is_blamed(server, caplog):
    await open_tab(server)
    reply = await fetch(server, "/ws", method="POST")
    assert (reply.status, "Upgrade" in caplog.text) == (429, False)
