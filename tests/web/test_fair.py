"""Mercante in fiera in a real browser: a small phone, and the television with its voice."""

import pytest
from playwright.async_api import expect

from engine.games.protocol import Move
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.hub import Evening
from tests.support.phones import axe_faults, guest, layout_faults
from tests.support.ssh import loopback_server, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

LISTEN = """window.spoken = [];
speechSynthesis.speak = (said) => spoken.push(said.text);"""
PRESS_AS_IT_CHANGES = """go => new MutationObserver((_, observer) => {
    if (!go.textContent.includes("3.10")) return;
    observer.disconnect();
    go.click();
}).observe(go, {childList: true, characterData: true, subtree: true})"""


async def test_a_phone_wins_a_lot_loses_a_card_and_sells_one(tmp_path, devices, monkeypatch):
    shuffle = Stacked(prizes="7 8 1 2 19")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    evening = Evening()
    async with loopback_server(tmp_path, hub=evening.hub) as server:
        (marco,) = await evening.table("Marco", game="mercante", timer="off")
        code = marco.current.table.code
        phone = await guest(
            devices,
            f"{server.url}/{code}",
            "Pina",
            size=(360, 640),
            hurried=False,
            reduced_motion="reduce",
        )
        await marco.add("Luca")
        television = await devices.desktop(size=(960, 540), reduced_motion="reduce")
        await television.add_init_script(LISTEN)
        await television.goto(f"{server.url}/tv/{code}")
        await television.locator("#title").click()
        await marco.as_host.start()

        async def play_until(condition):
            while not condition(marco.current.view):
                await evening.step(marco)

        go = phone.locator("#go")
        await marco.move(marco.current.place.prompts[0], Move("bid", 10))
        await expect(go).to_have_text("Bid €0.20")
        await go.evaluate(PRESS_AS_IT_CHANGES)
        await expect(phone.locator("#go:not([data-settling])")).to_be_enabled()
        await marco.move(marco.current.place.prompts[0], Move("bid", 300))
        await expect(go).to_have_text("Bid €3.10")
        await expect(phone.locator("#go:not([data-settling])")).to_be_enabled()
        assert marco.current.view.sale.price == 300
        await go.tap()
        await until(lambda: marco.current.view.sale.price == 310)
        await expect(phone.locator("#their-status")).to_have_text("Your bid of €3.10 leads.")
        await expect(phone.locator(".me .what")).to_have_text("purse")
        await play_until(lambda view: view.sold)
        await expect(phone.locator(".me").get_by_role("img", name="Whale")).to_be_visible()
        await television.wait_for_function(
            "() => spoken.join().includes('Sold to Pina for €3.10!')"
        )
        await television.close()

        # A page would draw each of the moves that are skipped.
        link = phone.url
        await phone.goto("about:blank")
        await play_until(lambda view: view.called)
        await phone.goto(link)
        await expect(phone.locator(".me [data-tone=bad] .face")).to_have_accessible_name("Whale")
        await expect(phone.locator(".main .detail")).to_have_text("Pina loses it")
        assert await layout_faults(phone) + await axe_faults(phone) == []

        await play_until(lambda view: view.turn == 1)
        await phone.locator("[data-card='8']:not([data-settling])").tap()
        await expect(phone.locator("#go:not([data-settling])")).to_have_text("Sell the Mermaid")
        await expect(phone.locator("#moves button")).to_have_text("Keep my cards")
        assert marco.current.view.sale is None
        await go.tap()
        await until(lambda: marco.current.view.sale)

        await phone.goto("about:blank")
        await play_until(lambda view: view.winners)
        await phone.goto(link)
        prizes = phone.locator("#prizes-won li")
        await expect(prizes).to_have_count(4)
        await expect(prizes.nth(1)).to_have_text("2nd Mermaid€1.83Pina")
        assert await layout_faults(phone) + await axe_faults(phone) == []


async def test_the_pictures_are_fetched_only_when_they_come_into_sight(house, devices):
    phone = await devices.phone(size=(360, 640))
    fetched = []
    phone.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    await phone.goto(house.url)
    await phone.locator("#name").fill("Pina")
    await phone.locator("#enter").tap()
    tile = phone.locator(".game", has_text="Mercante in fiera")
    await expect(tile).to_be_attached()
    await expect(phone.locator("#card-1d")).to_be_attached()
    assert "mercante.svg" not in fetched
    await tile.scroll_into_view_if_needed()
    await expect(phone.locator("#card-mercante-1")).to_be_attached()
