"""A page that has been away: for a minute, or for a week."""

import pytest
from playwright.async_api import expect

from engine.hub import Hub, Phase
from tests.support.hub import FakeClock, FlakyJournal
from tests.support.phones import crowd, guest, layout_faults, move_all, out_of_sight, say
from tests.support.relay import relay_to
from tests.support.ssh import loopback_server, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

PHONE = {"size": (360, 640), "reduced_motion": "reduce"}
WEEK = 7 * 24 * 3600


async def test_after_a_minute_offline_it_tells_what_happened_once(tmp_path, devices):
    hub = Hub(FakeClock(), FlakyJournal())
    async with loopback_server(tmp_path, hub=hub) as server, relay_to(server.web_port) as network:
        (host,) = await crowd(server, "saltacavallo", 1, budget="4", dealer="host", timer="20")
        page = await guest(devices, f"{network.url}/{host.current.table.code}", "Nonna", **PHONE)
        await host.as_host.start()
        await page.locator(".my-turn #go").tap()
        await say(page, "torno subito")
        await expect(page.locator("#talk")).to_contain_text("torno subito")
        network.is_down = True
        network.cut()
        await until(lambda: server.web.visits.away)
        while host.table.story.moves_missed[1] < 3:
            await move_all([host])
            await hub.clock.advance(5, host.settled)
        assert not server.web.visits.away

        network.is_down = False
        await page.evaluate("dispatchEvent(new Event('online'))")
        await expect(page.locator("#toast")).to_contain_text("the table made 3 moves for you")
        turns = page.locator("#story p", has_text="Nonna turns")
        await expect(turns).to_have_count(4)
        await expect(page.locator("#talk p")).to_have_count(1)
        await page.reload()
        await expect(turns).to_have_count(4)


async def test_a_week_later_it_says_who_won_and_replays_with_every_card_up(tmp_path, devices):
    hub = Hub(FakeClock(), FlakyJournal())
    async with loopback_server(tmp_path, hub=hub) as server:
        others = host, _ = await crowd(server, "cucu", 2, lives="1")
        link = f"{server.url}/{host.current.table.code}"
        await host.as_host.set_title("Natale da Nonna")
        page = await guest(devices, link, "Nonna", **PHONE)
        await host.as_host.start()
        nonna = next(each for each in hub.visitors if each.name == "Nonna")
        await move_all([*others, nonna])
        table = host.current.table
        assert table.phase is Phase.FINISHED
        await page.goto("about:blank")
        for each in others:
            each.close()
        await until(lambda: server.web.visits.away)
        await hub.clock.advance(WEEK)

        await page.goto(link)
        await expect(page.locator("#title")).to_have_text("Natale da Nonna")
        await expect(page.locator("#last-time")).to_contain_text(table.evening.latest.winners[0])
        assert await out_of_sight(page, "#last-time, .guest") == []

        await page.get_by_role("button", name="Menu").tap()
        for label in ("Past evenings", "won 1 game", "Replay a game", "Cucù"):
            await page.get_by_role("dialog").get_by_role("button", name=label).tap()
        await expect(page.locator("#title")).to_have_text("Replay")
        await expect(page.locator(".seat .face")).to_have_count(3)
        await expect(page.locator(".seat .face[aria-label='face down']")).to_have_count(0)
        await page.get_by_role("button", name="Next").tap()
        await expect(page.locator("#status")).to_contain_text("Move 1 of")
        assert await layout_faults(page) + await out_of_sight(page, "#buttons .button") == []
        moved = page.locator("#story p", has_text="keeps their card")
        await expect(moved).to_have_count(1)
        await page.get_by_role("button", name="Back").tap()
        await expect(moved).to_have_count(0)
        await page.get_by_role("button", name="Next").tap()
        await expect(moved).to_have_count(1)
        await page.evaluate("history.back()")
        await expect(page.locator("#last-time")).to_be_visible()
        await expect(moved).to_have_count(0)
        await expect(page.locator("#story")).to_contain_text("Welcome back")
