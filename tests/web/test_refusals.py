"""Whoever is turned away is told why and what to do, in their language, and loses nothing."""

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from engine.games import GAMES
from tests.support.phones import (
    SMALLEST,
    axe_faults,
    guest,
    host,
    layout_faults,
    request,
    say,
    sit_down,
)
from tests.support.ssh import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

ITALIAN = {"locale": "it-IT", "size": SMALLEST, "reduced_motion": "reduce"}


async def is_told(page, words):
    await expect(page.get_by_text(words).filter(visible=True).first).to_be_in_viewport()
    await expect(page.locator("html")).to_have_attribute("lang", "it")
    assert await layout_faults(page) + await axe_faults(page) == []


async def test_a_wrong_address_a_wrong_code_and_an_old_one(house, devices):
    anna, code = await host(house)
    await anna.ask("newcode", "code")
    page = await devices.phone(**ITALIAN)
    for path, words in [
        ("/dove/sono/finito", "Controlla il link"),
        ("/tv/lupo-2bcdef", "chiedi un nuovo invito"),
        ("/torna.2bcdefghjk", "chiedi l'invito"),
        (f"/{code}", "chiedi un nuovo invito"),
    ]:
        assert (await page.goto(house.url + path)).status == 404
        await is_told(page, words)
    await page.get_by_role("link").tap()
    await expect(page.locator("#name")).to_be_visible()


async def test_a_locked_table(house, devices):
    anna, code = await host(house)
    early = await devices.phone(f"{house.url}/{code}", **ITALIAN)
    await early.locator("#name").fill("Bruno")
    await anna.ask("lock", "locked")
    await is_told(await devices.phone(f"{house.url}/{code}", **ITALIAN), "chiedi al capotavola")

    await early.locator("#enter").tap()
    await is_told(early, "chiedi al capotavola")
    await expect(early.locator("#name")).to_have_value("Bruno")
    anna.type("lock off\n")
    await anna.ask("say entra", "entra")
    await early.locator("#enter").tap()
    await anna.wait_for("Bruno sits down")


async def test_a_full_table(house, devices):
    anna, code = await host(house, "kiloro")
    await anna.ask(f"bot {GAMES['kiloro'].max_players - 1}", "(bot)")
    await is_told(await guest(devices, f"{house.url}/{code}", "Bruno", **ITALIAN), "guardi finché")


async def test_a_ban(house, devices):
    _, code = await host(house)
    bruno = await guest(devices, f"{house.url}/{code}", "Bruno", **ITALIAN)
    await house.moderator.ban("Bruno")
    await is_told(bruno, "non puoi più entrare")
    for path in (f"/{code}", "/"):
        await bruno.goto(house.url + path)
        await is_told(bruno, "non puoi più entrare")


async def test_a_full_server(house, devices):
    _, code = await host(house)
    house.hub.limits = replace(house.hub.limits, players=1)
    bruno = await devices.phone(f"{house.url}/{code}", **ITALIAN)
    await is_told(bruno, "Riprova tra qualche minuto")
    house.hub.limits = replace(house.hub.limits, players=2)
    await bruno.locator("#come-back").tap()
    await sit_down(bruno, "Bruno")


async def test_a_name_outlasts_a_lost_connection(house, network, devices):
    anna, code = await host(house)
    bruno = await devices.phone(**ITALIAN)
    await bruno.clock.install()
    await bruno.goto(f"{network.url}/{code}")
    await bruno.locator("#name").fill("Bruno")
    await until(lambda: house.hub.overview().players == 2)
    network.is_down = True
    network.cut()
    await until(lambda: network.stuck)
    await bruno.locator("#enter").tap()
    await is_told(bruno, "È caduta la linea")

    network.is_down = False
    await bruno.clock.fast_forward(16_000)
    await expect(bruno.locator("#banner")).to_be_empty()
    await bruno.locator("#enter").tap()
    await anna.wait_for("Bruno sits down")


async def test_every_form_keeps_what_it_refuses(house, devices):
    page = await devices.phone(house.url, **ITALIAN)
    await page.locator("#name").fill("!?")
    await page.locator("#enter").tap()
    await expect(page.locator("#welcome-error")).not_to_be_empty()
    await expect(page.locator("#name")).to_have_value("!?")
    await page.locator("#name").fill("Bruno")
    await page.locator("#enter").tap()

    for way, field, typed in [(1, "input", "lupo-2bcdef"), (0, "#field-budget", "tanto")]:
        await page.locator("#friends button").nth(way).tap()
        await page.get_by_role("dialog").locator(field).fill(typed)
        await page.locator("#dialog-submit").tap()
        await expect(page.locator("#dialog-error")).to_be_in_viewport()
        await expect(page.locator("#dialog-error")).not_to_be_empty()
        await expect(page.get_by_role("dialog").locator(field)).to_have_value(typed)
        assert await axe_faults(page) == []
        await page.locator("#dialog-close").tap()

    _, code = await host(house)
    await request(page, talk=f"/join {code}")
    await say(page, "/boh")
    await expect(page.locator("#toast.refusal")).not_to_be_empty()
    await expect(page.locator("#say")).to_have_value("/boh")
