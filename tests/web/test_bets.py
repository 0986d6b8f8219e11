"""Bets and purchases in a real browser, on the smallest phone and a television."""

import pytest
from playwright.async_api import expect

from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.page import sit_down
from tests.support.phones import guest
from tests.support.ssh import loopback_server, until

_ALL_IN_SIGHT = """cards => cards.map(card => card.getBoundingClientRect())
    .every(({left, right}) => 0 <= left && right <= innerWidth)"""
_IS_CLEAR_OF_THE_TALK = """() => document.getElementById("go").getBoundingClientRect().bottom
    <= document.getElementById("talk-form").getBoundingClientRect().top"""
_NOTE_THE_STATUS_AT_THE_WIN = """ending => new MutationObserver(() => {
    if (!ending.hidden) window.statusAtTheWin ??= document.getElementById("status").textContent;
}).observe(ending, {attributes: true})"""


async def _host(server, game, **settings):
    host = await server.hub.connect(key="SHA256:marco", address="192.0.2.1", user="")
    await host.rename("Marco")
    await host.open_table(game, {"timer": "off", **settings})
    return host


async def _asked_to_bet(server, chromium, size, speed):
    host = await _host(server, "sette", speed=speed, lang="it")
    await host.sit_out()
    link = f"{server.url}/{host.current.table.code}"
    phones = {
        name: await guest(chromium, link, name, size=size, locale="it-IT")
        for name in ("Pina", "Gino")
    }
    await host.as_host.start()
    [seat] = host.current.table.due
    phone = phones[host.current.table.seats[seat].name]
    await expect(phone.locator("#amounts .button")).to_have_count(5)
    return phone


async def test_a_bet_is_chosen_then_confirmed_and_a_long_hand_is_played_to_the_win(
    tmp_path, chromium, monkeypatch
):
    figures = "8c 8s 8b 8d 9c 9s 9b"
    shuffle = Stacked(dealer="10b 1d", game=f"3c 4s {figures}")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    async with loopback_server(tmp_path) as server:
        banker = await _host(server, "sette", speed="instant", hands="1")
        code = banker.current.table.code
        phone = await chromium.phone(f"{server.url}/{code}", size=(320, 568))
        await sit_down(phone, "Pina")
        television = await chromium.desktop(f"{server.url}/tv/{code}")
        await banker.as_host.start()

        await phone.get_by_role("button", name="€0.60", exact=True).tap()
        await expect(phone.get_by_role("button", name="€0.60", pressed=True)).to_be_visible()
        await phone.get_by_role("button", name="Bet €0.60").tap()
        await expect(phone.locator(".me .note")).to_have_text("you bet €0.60")
        await expect(phone.get_by_role("img", name="3 di coppe")).to_have_count(1)
        await phone.get_by_role("button", name="My odds").tap()
        await expect(phone.get_by_role("dialog")).to_contain_text("12 of the 39 cards")
        await phone.keyboard.press("Escape")
        for total in ("3½", "4", "4½", "5", "5½", "6", "6½"):
            await phone.get_by_role("button", name="Take a card").tap()
            await expect(phone.locator(".me .total")).to_have_text(total)
        for page in (phone, television):
            await expect(page.locator("#payment")).to_have_text("Pina bets €0.60.")
        assert await phone.locator("#felt .card").evaluate_all(_ALL_IN_SIGHT)
        await expect(television.locator(".fanned .total")).to_have_text("?+3½")
        await expect(television.get_by_label("3 di coppe")).to_have_count(0)

        await phone.locator("#go").tap()
        await expect(television.locator(".fanned .total")).to_have_text("4")
        (prompt,) = banker.current.place.prompts
        await banker.move(prompt, prompt.moves[0])
        for page in (phone, television):
            await expect(page.locator("#verdict")).to_have_text(
                "Pina wins the game and takes €0.60!"
            )


async def test_nobody_is_said_to_be_playing_under_the_trophy(tmp_path, chromium, monkeypatch):
    shuffle = Stacked(dealer="10b 1d", game="7c 6s")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    async with loopback_server(tmp_path) as server:
        banker = await _host(server, "sette", speed="fast", hands="1")
        phone = await chromium.phone(f"{server.url}/{banker.current.table.code}")
        await sit_down(phone, "Pina")
        await phone.locator("#ending").evaluate(_NOTE_THE_STATUS_AT_THE_WIN)
        await banker.as_host.start()
        await phone.get_by_role("button", name="Bet €").tap()
        await expect(phone.get_by_role("button", name="Take a card")).to_be_visible()
        # That heading only tells the verdict from a podium, and there is none yet.
        await expect(phone.locator("#this-game")).to_have_js_property("hidden", True)
        await phone.locator("#go").tap()
        await expect(phone.locator("#status")).to_contain_text("Marco")
        await until(lambda: banker.current.place.prompts, lambda: "The banker is not asked.")

        (prompt,) = banker.current.place.prompts
        await banker.move(prompt, prompt.moves[0])
        await phone.locator("#verdict").wait_for()
        assert "Marco" not in await phone.evaluate("statusAtTheWin")
        await expect(phone.locator("#this-game")).to_be_visible()


async def test_buying_cards_always_says_how_many_and_what_they_cost(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        host = await _host(server, "tombola")
        url = f"{server.url}/{host.current.table.code}"
        phone = await chromium.phone(url, size=(320, 568), locale="it-IT")
        await phone.locator("#name").fill("Pina")
        await phone.locator("#enter").tap()
        await phone.locator("#say").wait_for()
        await host.as_host.start()

        chosen, buy = phone.locator("#amounts [aria-pressed=true]"), phone.locator("#go")
        await expect(chosen).to_have_text("2")
        assert await buy.text_content() == "Compra 2 cartelle: 0,40\N{NO-BREAK SPACE}€"
        await phone.get_by_role("button", name="3", exact=True).tap()
        await expect(chosen).to_have_text("3")
        assert await buy.text_content() == "Compra 3 cartelle: 0,60\N{NO-BREAK SPACE}€"
        await expect(phone.locator("#primer p:not(:empty)").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [(320, 480), (568, 320), (667, 331)], ids=str)
async def test_the_bet_needs_no_scrolling_in_what_a_browsers_bars_leave(tmp_path, chromium, size):
    async with loopback_server(tmp_path) as server:
        phone = await _asked_to_bet(server, chromium, size, speed="instant")
        await phone.wait_for_function(_IS_CLEAR_OF_THE_TALK)


@pytest.mark.parametrize("size", [(320, 568), (375, 553)], ids=str)
async def test_a_newcomer_sees_the_whole_primer_above_the_bets(tmp_path, chromium, size):
    async with loopback_server(tmp_path) as server:
        phone = await _asked_to_bet(server, chromium, size, speed="fast")
        await expect(phone.locator("#primer p:not(:empty)").last).to_be_in_viewport(ratio=1)
        await phone.wait_for_function(_IS_CLEAR_OF_THE_TALK)
