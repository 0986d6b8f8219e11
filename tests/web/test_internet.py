"""What keeps a page safe among strangers, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from engine.hub import Moderator
from engine.presentation.links.qr import qr_code
from tests.support.page import sit_down
from tests.support.ssh import PATIENCE, loopback_server, until
from tests.support.web import fetch

NAME = "<i x>A&amp;\"'"
MARKUP = '"><i x>https://example.org/a</i><script>x</script>&lt;'
SHARE = """navigator.share = async (what) => { window.shared = what; };
window.drawn = [];
window.Path2D = class extends Path2D { constructor(path) { super(path); drawn.push(path); } };"""
# Keeps every element that markup would have made, however briefly it was there.
SPY = """window.made = [];
new MutationObserver(() => made.push(...document.querySelectorAll("i[x]")))
  .observe(document, { childList: true, subtree: true });"""

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
async def server(tmp_path):
    async with loopback_server(tmp_path) as running:
        running.moderator = Moderator(running.hub, "key", lambda _: "mod")
        yield running
    assert running.gateway.events["errors"] == 0


@pytest.fixture
async def host(server):
    host = await server.hub.connect(key="SHA256:anna", address="192.0.2.1")
    await host.rename("Anna")
    await host.open_table("cucu", {"speed": "instant", "timer": "off", "lives": "1"})
    return host


async def opened(chromium, url, script=""):
    page = await chromium.phone()
    await page.add_init_script(script)
    await page.goto(url)
    return page


async def say(page, text):
    await page.get_by_label("Say something").fill(text)
    await page.keyboard.press("Enter")


async def test_a_secret_leaves_the_address_bar_and_is_never_shared(server, host, chromium):
    await host.as_host.keep_seat("Nonna")
    secret, code = host.table.state.invitees[0].secret, host.current.table.code
    first = await fetch(server, f"/{secret}")
    assert (first.headers["Cache-Control"], secret in first.text) == ("no-store", False)

    page = await opened(chromium, f"{server.url}/{secret}", SHARE)
    entries = await page.evaluate("history.length")
    await page.get_by_role("button", name="Sit down").tap()
    await expect(page).to_have_url(f"{server.url}/{code}")
    assert await page.evaluate("history.length") == entries

    await page.evaluate("path => history.replaceState(null, '', path)", f"/{secret}")
    await host.as_host.hand_over("Nonna")
    invitation = page.locator("#invitation")
    await invitation.get_by_role("button", name="Share").tap()
    shared = str(await page.evaluate("shared"))
    assert (f"{server.url}/{code}" in shared, secret in shared) == (True, False)
    assert await page.evaluate("drawn.at(-1)") == qr_code(f"{server.url}/{code}").svg_path()


async def test_a_players_text_is_only_ever_text(server, host, chromium):
    code = host.current.table.code
    await host.rename(NAME)
    await host.as_host.keep_seat(f"{NAME}2")
    secret = host.table.state.invitees[0].secret
    page = await opened(chromium, f"{server.url}/{secret}", SPY)
    await expect(page.locator("#welcome-heading")).to_contain_text(NAME)
    await page.get_by_role("button", name="Sit down").tap()
    television = await opened(chromium, f"{server.url}/tv/{code}", SPY)
    for each in (page, television):
        await expect(each.locator("#guests")).to_contain_text(f"{NAME}2")

    await television.locator("#show-talk").tap()
    host.say(f"detto {MARKUP}")
    await host.cut(f"taglio {MARKUP}")
    await host.as_host.pin(f"fisso {MARKUP}")
    for path in (f"/{code}", f"/{secret}", f"/tv/{code}"):
        assert not re.search(r"<i x|&lt;i x", (await fetch(server, path)).text)
    await host.as_host.start()
    for each in (page, television):
        await expect(each.locator("#seats")).to_contain_text(NAME)
        await expect(each.locator("#talk")).to_contain_text(f"{NAME}: detto {MARKUP}")
        await expect(each.locator("#pin")).to_contain_text(f"fisso {MARKUP}")
    await expect(page.locator("#story")).to_contain_text(f"taglio {MARKUP}")
    await expect(television.get_by_role("log")).not_to_contain_text("taglio")
    await page.get_by_role("button", name="Menu").tap()
    await page.get_by_role("dialog").get_by_role("button", name="People").tap()
    await expect(page.get_by_role("dialog")).to_contain_text(NAME)
    for each in (page, television):
        assert await each.evaluate("made.length") == 0
        await expect(each.locator("#table a, #dialog a")).to_have_count(0)


async def test_only_the_pinned_line_holds_a_link_and_only_an_https_one(server, host, chromium):
    page = await chromium.phone(f"{server.url}/{host.current.table.code}")
    await sit_down(page, "Bruno")
    link = "https://example.org/call?x=1"
    host.say(link)
    await expect(page.locator("#talk")).to_contain_text(link)
    for text in ("javascript:alert(1)", "http://example.org", "data:,a", "https://a.org@b.org"):
        await host.as_host.pin(text)
        await expect(page.locator("#pin")).to_contain_text(text)
        await expect(page.locator("#table a")).to_have_count(0)
    await host.as_host.pin(f"La chiamata: {link}.")
    await expect(page.locator("#table a")).to_have_text([link])
    await expect(page.locator("#pin a")).to_have_attribute("href", link)
    await expect(page.locator("#pin a")).to_have_attribute("rel", "noopener noreferrer")


async def test_a_moderator_mutes_kicks_and_bans_a_phone(server, host, chromium):
    invitation = f"{server.url}/{host.current.table.code}"
    page = await chromium.phone(invitation)
    await sit_down(page, "Bruno")
    farewell = page.locator("#farewell-text:visible")

    await server.moderator.mute("Bruno")
    await say(page, "parolaccia")
    await expect(page.get_by_label("Say something")).to_have_value("parolaccia")
    await expect(page.locator("#toast")).to_contain_text("muted you")
    await server.moderator.unmute("Bruno")
    await say(page, "scusate")
    await until(host.chat_history)
    assert [said.text for said in host.chat_history()] == ["scusate"]

    await server.moderator.kick("Bruno")
    await expect(farewell).to_contain_text("moderator")
    await until(lambda: server.web.sockets == 0)

    await page.goto(server.url)
    await until(lambda: server.web.sockets == 1 and server.hub.overview().players == 2)
    await server.moderator.ban("Bruno")
    await expect(farewell).to_contain_text("You are banned")
    await page.context.clear_cookies()
    assert (await page.goto(invitation)).status == 403
    await expect(farewell).to_contain_text("You are banned")


async def test_a_lockdown_and_a_drain_reach_a_phone(server, host, chromium):
    page = await chromium.phone(server.url)
    await page.get_by_label("Your name").fill("Bruno")
    await page.keyboard.press("Enter")
    play = page.get_by_role("button", name="Play now against bots").first
    await play.wait_for()
    await server.moderator.drain()
    await play.tap()
    await expect(page.locator("#toast.refusal")).to_contain_text("about to restart")
    await server.moderator.drain(on=False)

    await server.moderator.lockdown()
    await page.reload()
    await expect(page.locator("#farewell-text:visible")).to_contain_text("need an invitation")
    await page.goto(f"{server.url}/{host.current.table.code}")
    await sit_down(page, "Bruno")
    assert [seat.name for seat in host.current.table.seats] == ["Anna", "Bruno"]
