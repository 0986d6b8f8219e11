"""What each address gives, and the headers that it comes with."""

import json
from dataclasses import replace

import aiohttp
import pytest

from server.web.assets import Assets
from tests.support.ssh import HOST, limited
from tests.support.web import fetch, open_socket, open_tab

PROXIED = {"X-Forwarded-For": "192.0.2.7", "X-Forwarded-Proto": "https"}
PROXIED["X-Forwarded-Host"] = "play.example.org"


async def test_a_browser_is_given_a_cookie_that_scripts_cannot_read_and_keeps_it(server):
    first = await fetch(server)
    flags = set(first.headers["Set-Cookie"].split("; ")[1:])
    assert flags == {"HttpOnly", "SameSite=Lax", "Path=/", f"Max-Age={400 * 86400}"}
    again = await fetch(server, headers={"Cookie": f'odd="a b; {first.cookie}; x'})
    assert again.cookie == first.cookie != (await fetch(server)).cookie
    assert len((await fetch(server, headers={"Cookie": "tavolata=1"})).cookie) > 40


@pytest.mark.parametrize("path", ["/", "/torna.aaaaaaaaaaaaaa", "/nothing", "/record/x", "/ws"])
async def test_nothing_is_framed_indexed_stored_or_given_a_foreign_script(server, path):
    headers = (await fetch(server, path)).headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not any(loose in policy for loose in ("unsafe", "*", "http"))
    assert headers["Referrer-Policy"] == "same-origin"
    assert "noindex" in headers["X-Robots-Tag"]
    assert headers["Cache-Control"] == "no-store"


async def test_files_are_compressed_and_cached_under_their_version(server):
    assets = server.web.context.assets
    url, plain = assets.url("js/socket.js"), assets.files["js/socket.js"].plain
    reply = await fetch(server, url)
    assert (reply.body, reply.headers["Content-Encoding"]) == (plain, "gzip")
    assert "immutable" in reply.headers["Cache-Control"]
    assert "Set-Cookie" not in reply.headers
    bare = await fetch(server, url, headers={"Accept-Encoding": "identity"})
    assert (bare.body, "Content-Encoding" in bare.headers) == (plain, False)
    for wrong in (url.replace(assets.version, "old"), url.replace("js/socket.js", "../Makefile")):
        assert (await fetch(server, wrong)).status == 404


def test_any_change_to_a_file_changes_the_version(tmp_path):
    versions = set()
    for name, text in (("a.js", "1"), ("a.js", "2"), ("b.css", "")):
        (tmp_path / name).write_text(text)
        versions |= {Assets(tmp_path).version, Assets(tmp_path).version}
    assert len(versions) == 3


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "null", "", f"http://{HOST}", f"http://{HOST}:1"]
)
async def test_a_socket_or_a_post_from_another_origin_is_refused(server, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await open_socket(server, headers={"Origin": origin})
    assert (await fetch(server, method="POST", headers={"Origin": origin})).status == 403
    assert (await fetch(server, method="POST", headers={"Origin": server.url})).status == 405


async def test_a_refusal_is_in_the_browsers_language(server):
    reply = await fetch(server, "/wp-login.php", headers={"Accept-Language": "de,it-IT;q=0.8,en"})
    assert (reply.status, "A questo indirizzo" in reply.text) == (404, True)


async def test_a_record_is_what_ssh_gives(server):
    anna = await server.script("anna")
    code = await anna.open_table("saltacavallo speed=instant budget=0.20 stake=0.10")
    assert (await fetch(server, f"/record/{code}")).status == 404
    await anna.ask("bot\nauto on\nstart", "The game is over.")
    reply = await fetch(server, f"/record/{code}")
    assert reply.body == (await server.run(command=f"record {code}")).stdout
    assert (reply.headers["Content-Type"], bool(json.loads(reply.body))) == (
        "application/json",
        True,
    )
    assert (await fetch(server, "/record/neve-aaaaa3")).status == 404


async def test_health_follows_the_storage(server):
    assert (await fetch(server, "/health")).status == 200
    server.web.context.is_healthy = lambda: False
    assert (await fetch(server, "/health")).status == 503


@limited(proxies=[HOST])
async def test_behind_a_trusted_proxy_a_visitor_has_their_own_address_and_https(server):
    assert (await fetch(server, headers=PROXIED)).headers["Set-Cookie"].endswith("; Secure")
    await open_tab(server, headers={**PROXIED, "Origin": "https://play.example.org"})
    assert [each.address for each in server.hub.lobby.contacts()] == ["192.0.2.7"]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await open_socket(server, headers={**PROXIED, "Origin": "http://play.example.org"})


async def test_anyone_elses_forwarded_headers_are_ignored_and_the_log_says_so_once(server, caplog):
    assert "Secure" not in (await fetch(server, headers=PROXIED)).headers["Set-Cookie"]
    await open_tab(server, headers=PROXIED)
    assert [each.address for each in server.hub.lobby.contacts()] == [HOST]
    assert caplog.text.count(f"--trusted-proxy {HOST}") == 1


@pytest.mark.parametrize(
    ("server", "opened_at", "link"),
    [
        ({}, "https://a.trycloudflare.com", "https://a.trycloudflare.com/tv/x"),
        ({}, "http://localhost:8222", "http://192.168.1.5:8222/tv/x"),
        ({"web_url": "https://b.example"}, "http://10.0.0.1", "https://b.example/tv/x"),
    ],
    indirect=["server"],
)
async def test_links_begin_with_an_address_that_friends_can_use(server, opened_at, link):
    context = server.web.context
    server.gateway.venue = replace(
        server.gateway.venue, web=context.url or "http://192.168.1.5:8222"
    )
    assert context.venue(opened_at).television_link("x") == link
