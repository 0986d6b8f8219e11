"""Choosing a card on a phone."""

import pytest
from playwright.async_api import expect

from engine.shuffle import FairShuffle
from tests.support.hands import stacked
from tests.support.phones import SMALLEST, axe_faults, guest, host, layout_faults, say

pytestmark = pytest.mark.asyncio(loop_scope="module")

SCOPA = "7d 3c 10c | 1s 9b 2b | 3s 4s 2d 5b"
TEN = "1d 7d 10d 3c 9c 8s 10s 2b 9b 10b"


@pytest.fixture
def deal(house, devices, monkeypatch):
    """Bruno, on a phone, plays first. Anna is in plain mode, and watches."""

    async def start(game, players, pack, *commands, size=(360, 640)):
        monkeypatch.setattr(FairShuffle, "__call__", staticmethod(stacked(players, pack)))
        anna, code = await host(house, game)
        await anna.ask("sitout", "Anna")
        link = f"{house.url}/{code}"
        bruno = await guest(devices, link, "Bruno", size=size, reduced_motion="reduce")
        for command in commands:
            await say(bruno, command)
        await expect(bruno.locator("#guests li")).to_have_count(1 + len(commands))
        if bots := players - 1 - len(commands):
            await anna.ask(f"bot {bots}", "(bot)")
        await anna.ask("start", "deals")
        return anna, bruno

    return start


def card(page, name):
    return page.locator(f'button[data-card="{name}"]')


async def test_a_card_is_lifted_then_played_and_its_capture_is_picked_on_the_table(deal):
    anna, bruno = await deal("scopa", 2, SCOPA, size=SMALLEST)
    go = bruno.locator("#go")
    await expect(bruno.get_by_role("group", name="My cards").get_by_role("button")).to_have_count(3)
    await bruno.keyboard.press("Space")
    await card(bruno, "7d").tap()
    await expect(card(bruno, "7d")).to_have_attribute("aria-pressed", "true")
    await card(bruno, "7d").tap()
    await expect(go).to_be_disabled()
    await card(bruno, "3s").tap()
    await card(bruno, "5b").tap()
    await expect(bruno.locator("#why")).to_have_text("It takes: 2 + 5 = 7")
    await expect(go).to_have_text("Take with the 7 di denari")
    assert await layout_faults(bruno) + await axe_faults(bruno) == []
    assert "Bruno takes" not in anna.text
    await card(bruno, "7d").tap()
    await anna.wait_for("Bruno takes with the 7 di denari: 2 + 5 = 7.")


async def test_each_of_ten_cards_is_under_a_thumb_and_a_lead_can_carry_a_signal(deal):
    anna, bruno = await deal("tressette", 4, TEN)
    for name in TEN.split():
        await card(bruno, name).tap(trial=True)
        await expect(card(bruno, name)).to_be_in_viewport(ratio=1)
    await card(bruno, "3c").tap()
    await bruno.get_by_role("button", name="Busso").tap()
    assert await layout_faults(bruno) + await axe_faults(bruno) == []
    await bruno.locator("#go").tap()
    await anna.wait_for("Bruno leads the 3 di coppe, and says busso.")


async def test_a_setting_makes_it_one_tap(deal):
    anna, bruno = await deal("scopa", 2, SCOPA)
    await bruno.get_by_role("button", name="Menu").tap()
    await bruno.get_by_role("button", name="Settings").tap()
    await bruno.get_by_role("button", name="Play a card with one tap").tap()
    await expect(bruno.get_by_role("button", name="Play a card with one tap On")).to_be_visible()
    while await bruno.get_by_role("dialog").is_visible():
        await bruno.keyboard.press("Escape")
    await card(bruno, "3c").tap()
    await anna.wait_for("Bruno takes with the 3 di coppe")


async def test_a_shared_phone_shows_a_hand_only_once_it_has_been_passed(deal):
    _, phone = await deal("scopa", 2, SCOPA, "/add Luca")
    for name, mine, others in (("Bruno", "3c", "9b"), ("Luca", "9b", "10c")):
        await expect(phone.locator("#cover")).to_contain_text(f"Pass it to {name}")
        await expect(phone.locator("#my-hand .card")).to_have_count(0)
        await phone.get_by_role("button", name="Show my cards").tap()
        await card(phone, mine).tap()
        await expect(phone.locator(f'[data-face="{others}"]')).to_have_count(0)
        await phone.locator("#go").tap()
