"""Every screen is for everyone: small phones, large text, a keyboard alone and a screen reader."""

import asyncio
from collections import Counter

import pytest
from playwright.async_api import expect

from engine.games import GAMES
from tests.support.games import WITH_AN_OBVIOUS_MOVE
from tests.support.phones import (
    SMALLEST,
    WINS,
    axe_faults,
    double_the_text,
    guest,
    host,
    layout_faults,
    play_until_my_turn,
    request,
    short,
    sit_down,
    tap_to_the_end,
    type_to_the_end,
)
from tests.support.ssh import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

# Contrast cannot be judged in the middle of a fade.
STILL = {"reduced_motion": "reduce"}
DIALOGS = ("menu", "rules", "set", "invite", "pin", "react", "ledger", "summary", "settings")
LISTENER = """
window.announced = [];
const live = "[role=log], [role=status], [role=alert], [aria-live]";
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (!target.closest?.(live) || target.closest("[aria-live=off], [aria-hidden=true]")) continue;
    for (const node of addedNodes) {
      if (node.getAttribute?.("aria-hidden") !== "true") announced.push(node.textContent);
    }
  }
}).observe(document, { childList: true, subtree: true });
"""
ANIMATIONS = """
window.moved = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) { moved++; return animate.apply(this, given); };
for (const name of ["animationstart", "transitionstart"]) addEventListener(name, () => moved++);
"""


class Audit(dict):
    """The faults of each screen that has any."""

    async def look(self, screen, page, *, with_axe=True):
        if faults := await layout_faults(page) + (await axe_faults(page) if with_axe else []):
            self[screen] = faults

    def report(self):
        return "\n".join(f"{screen}: {faults}" for screen, faults in self.items())


async def small_and_large(devices, link):
    """Two of the smallest phones. The second is Italian, and has its text at 200%."""
    small = await devices.phone(link, SMALLEST, **STILL)
    large = await devices.phone(size=SMALLEST, locale="it-IT", **STILL)
    await double_the_text(large)
    await large.goto(link)
    assert await large.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    return small, large


async def test_the_welcome_the_lobby_and_every_kind_of_dialog(house, devices):
    audit = Audit()
    small, large = await small_and_large(devices, house.url)
    for page, name in [(small, "Anna"), (large, "Bruno")]:
        await expect(page.locator("#welcome")).to_be_visible()
        await audit.look((name, "welcome"), page, with_axe=page is small)
        await page.locator("#name").fill(name)
        await page.locator("#enter").tap()
        await expect(page.locator("#lobby")).to_be_visible()
        await audit.look((name, "lobby"), page, with_axe=page is small)

        await page.locator("#friends button").first.tap()
        await page.locator("#dialog-submit").tap()
        await expect(page.locator("#invitation .qr")).to_be_visible()
        await request(page, talk="/pin https://call.example.org")
        await expect(page.locator("#pin a")).to_be_visible()
        await audit.look((name, "inviting"), page, with_axe=page is small)
        await request(page, talk=f"/game {short('saltacavallo')}")
        for line in ("/bot", "/start"):
            await request(page, talk=line)
        await tap_to_the_end(page)
        await request(page, talk="/again saltacavallo budget=4")
        await expect(page.locator(".my-turn #go")).to_be_enabled()
        await request(page, talk="/stop yes")
        await expect(page.locator("#waiting")).to_be_visible()
        await request(page, talk="/invite Nonna")
        await page.locator("#dialog-close").tap()
        for dialog in DIALOGS:
            await request(page, action=dialog)
            await expect(page.get_by_role("dialog"), dialog).to_be_visible()
            await audit.look((name, dialog), page, with_axe=page is small)
            await page.locator("#dialog-close").tap()
            await expect(page.get_by_role("dialog")).to_be_hidden()
        await page.locator("#open-log").tap()
        await audit.look((name, "log"), page, with_axe=page is small)
    assert not audit, audit.report()


@pytest.mark.parametrize("game", WITH_AN_OBVIOUS_MOVE)
async def test_a_game_on_the_smallest_phones_and_a_television(house, devices, game):
    audit = Audit()
    anna, code = await host(house, game)
    await anna.ask("sitout", "Anna")
    small, large = await small_and_large(devices, f"{house.url}/{code}")
    await sit_down(small, "Bruno")
    await sit_down(large, "Mariagiovanna")
    television = await devices.desktop(f"{house.url}/tv/{code}", (1280, 720), **STILL)
    await expect(television.locator("#invitation .qr")).to_be_visible()

    async def look(moment, *, with_axe=True):
        await audit.look(("small", moment), small, with_axe=with_axe)
        await audit.look(("large", moment), large, with_axe=False)
        await audit.look(("television", moment), television, with_axe=with_axe)

    await look("waiting", with_axe=game == next(iter(GAMES)))
    await anna.ask("start", "The game begins.")
    for page in (small, large, television):
        await expect(page.locator("#waiting")).to_be_hidden()
    await look("playing")

    winners = await asyncio.gather(tap_to_the_end(small), tap_to_the_end(large))
    await expect(television.locator("#verdict")).to_contain_text(f"{winners[0]} wins")
    assert winners[0] == winners[1]
    for page in (small, television):
        await expect(page.locator("#verdict")).to_be_in_viewport(ratio=1)
    await expect(large.locator("#verdict")).to_be_in_viewport()
    await look("won")
    assert not audit, audit.report()


@pytest.mark.parametrize("size", [(1280, 720), (960, 540), (844, 390)], ids=str)
async def test_a_television_of_any_size_lists_every_prize_on_a_line(house, devices, size):
    anna, code = await host(house, "tombola", "caller=host tombolino=yes")
    television = await devices.desktop(f"{house.url}/tv/{code}", size, **STILL)
    await anna.ask("bot\nstart\nbuy 1\ndraw", "Number")
    prizes = television.locator("#prizes b")
    await expect(prizes).to_have_count(6)
    for prize in await prizes.all():
        await expect(prize).to_be_in_viewport(ratio=1)
    assert len({round((await prize.bounding_box())["height"]) for prize in await prizes.all()}) == 1


async def test_the_winner_reads_that_they_have_won(house, devices):
    anna, code = await host(house, "cucu")
    await anna.ask("sitout", "Anna")
    link, names = f"{house.url}/{code}", ("Bruno", "Carla")
    pages = {name: await guest(devices, link, name, size=SMALLEST) for name in names}
    await anna.ask("start", "The game begins.")
    winner, _ = await asyncio.gather(*map(tap_to_the_end, pages.values()))
    for page in pages.values():
        await expect(page.get_by_text(f"{winner} wins").first).to_be_in_viewport(ratio=1)


async def tab_to(page, wanted):
    for _ in range(40):
        if await wanted.evaluate("(element) => element === document.activeElement"):
            return
        await page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {wanted}")


async def test_a_keyboard_alone(house, devices):
    anna, code = await host(house)
    page = await devices.desktop(f"{house.url}/{code}")
    keys, dialog = page.keyboard, page.get_by_role("dialog")
    await tab_to(page, page.get_by_label("Your name"))
    await keys.type("Bruno\n")
    await expect(page.locator("#table")).to_be_visible()

    menu = page.get_by_role("button", name="Menu")
    await tab_to(page, menu)
    assert await menu.evaluate("(e) => getComputedStyle(e).outlineStyle") != "none"
    await keys.press("Enter")
    await expect(dialog).to_be_focused()
    for key in ["Tab"] * (await dialog.get_by_role("button").count() + 2) + ["Shift+Tab"] * 4:
        await keys.press(key)
        assert await dialog.evaluate("(e) => e.contains(document.activeElement)")
    await keys.press("Escape")
    await expect(menu).to_be_focused()

    await keys.type("ciao a tutti\n")
    await anna.wait_for("Bruno: ciao a tutti")
    await keys.press("Escape")

    async def press_space():
        while not await page.locator("#verdict").text_content():
            await page.wait_for_function(
                "() => document.querySelector('.my-turn #go:enabled, #verdict:not(:empty)')"
            )
            await keys.press("Space")

    anna.type("start\n")
    winner, _ = await asyncio.gather(type_to_the_end(anna), press_space())
    await expect(page.locator("#verdict")).to_contain_text(f"{winner} wins")


async def test_nothing_moves_for_someone_who_asked_for_that(house, devices):
    anna, code = await host(house, settings="dealer=host")
    await anna.ask("set speed=fast", "fast")
    link = f"{house.url}/{code}"
    still = await guest(devices, link, "Bruno", script=ANIMATIONS, **STILL)
    lively = await guest(devices, link, "Carla", script=ANIMATIONS)
    anna.type("start\n")
    await play_until_my_turn(still, anna)
    await still.locator("#go").tap()
    await expect(lively.locator("#go")).to_be_enabled()
    await expect(still.get_by_role("log")).to_contain_text("Bruno turns")
    assert await lively.evaluate("moved") > 0
    assert await still.evaluate("moved") == 0


async def test_a_screen_reader_hears_each_thing_once(house, network, devices):
    anna, code = await host(house)
    bruno = await guest(devices, f"{network.url}/{code}", "Bruno", script=LISTENER)
    log = bruno.get_by_role("log")
    await anna.ask("say prima", "prima")
    await expect(log).to_contain_text("prima")
    await anna.ask("react bravo", "Anna")
    network.fall_silent()
    await anna.ask("say dopo", "dopo")
    network.cut()
    await expect(log).to_contain_text("dopo")
    await house.moderator.announce("Si chiude a mezzanotte")
    await until(lambda: "mezzanotte" in anna.text)

    anna.type("start\n")
    await asyncio.gather(type_to_the_end(anna), tap_to_the_end(bruno))
    await expect(log).to_contain_text(WINS)
    announced = Counter(await bruno.evaluate("announced"))
    for words in ("Anna: prima", "Anna: dopo", "mezzanotte", "wins the game"):
        assert sum(n for said, n in announced.items() if words in said) == 1, words
    moves = Counter(line for line in anna.text.splitlines() if " turns " in line)
    assert moves
    assert {line: announced[line] for line in moves} == moves
