"""Tombola as a family plays it: two phones, a terminal that calls, and the television."""

import asyncio
from contextlib import suppress
from unittest.mock import patch

from playwright.async_api import expect

from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.page import sit_down
from tests.support.ssh import loopback_server, until

# With decks left in order every seat has the same series, and only Chiara buys its second card.
SECOND_CARD = "2 20 32 50 74 8 26 44 62 80 14 38 56 68 86"
TO_BE_READ = 0.7
LISTEN = """window.spoken = [];
speechSynthesis.speak = (said) => said.text && spoken.push([said.text, said.lang]);"""


async def test_phones_a_terminal_and_a_television_play_to_the_podium(tmp_path, chromium):
    with patch.object(FairShuffle, "__call__", staticmethod(Stacked(game=SECOND_CARD))):
        async with loopback_server(tmp_path) as server:
            lobby = await server.script(key="marco")
            await lobby.ask("name Marco", "Marco")
            code = await lobby.open_table("tombola caller=host speed=fast timer=off")
            await play(server, chromium, await server.window(code, key="marco"), code)


async def play(server, chromium, marco, code):
    nonna = await chromium.phone(f"{server.url}/{code}", size=(320, 568))
    await sit_down(nonna, "Nonna")
    chiara = await chromium.phone(f"{server.url}/{code}")
    await sit_down(chiara, "Chiara")
    await chiara.get_by_role("button", name="Menu").tap()
    for label in ("Settings", "Cover my numbers by hand"):
        await chiara.get_by_role("button", name=label).tap()
    await chiara.get_by_role("button", name="Cover my numbers by hand On").wait_for()
    await chiara.reload()
    television = await chromium.desktop(size=(960, 540))
    await television.add_init_script(LISTEN)
    await television.goto(f"{server.url}/tv/{code}")
    await television.get_by_text("Tap for sound").click()
    (table,) = server.hub.tables

    async def press(key, asked):
        """Again if need be: a key that comes hard upon a question is not taken for its answer."""
        await marco.wait_for(asked)
        before = table.match
        while table.match is before:
            marco.type(key)
            with suppress(TimeoutError):
                await asyncio.wait_for(until(lambda: table.match is not before), TO_BE_READ)

    await press(" ", "Press Space to start")
    await press("1\r", "how many cards")
    for phone, cards in ((nonna, "1"), (chiara, "2")):
        await phone.get_by_role("button", name="Got it").tap()
        await phone.locator("#amounts").get_by_role("button", name=cards).tap()
        await phone.locator("#go").tap()
    await expect(nonna.locator(".own")).to_have_count(1)
    await expect(chiara.locator(".own").last).to_be_in_viewport(ratio=1)

    await press(" ", "Space draws")
    await marco.wait_for("'A piccerella")
    await expect(television.locator("#board .latest")).to_have_text("2")
    await television.wait_for_function("spoken.length >= 3")
    assert await television.evaluate("spoken") == [
        ["2", "en"],
        ["'A piccerella", "it"],
        ["the little girl", "en"],
    ]
    await expect(chiara.locator(".own .covered")).to_have_count(0)
    await chiara.get_by_role("button", name="Cover 2").tap()
    await expect(chiara.locator(".own .covered")).to_have_text("2")

    await press(" ", "Space draws")
    await marco.wait_for("Ambo! Chiara takes €0.04")
    await television.wait_for_function("() => spoken.some(([text]) => text === 'Ambo!')")
    await expect(television.locator("#prizes li").first).to_contain_text("Chiara")
    await expect(nonna.locator("#headline")).to_have_text("One short of terno: Chiara.")

    marco.type("/set speed=instant\r")
    await until(lambda: table.state.options.speed == "instant")
    while not table.match.outcome:
        await press(" ", "Space draws")
    await marco.wait_for("Chiara wins")
    for page in (nonna, chiara, television):
        await page.locator("#verdict", has_text="Chiara wins").wait_for()
        await expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
        assert "up €0.40" in await page.locator("#podium li").first.inner_text()
