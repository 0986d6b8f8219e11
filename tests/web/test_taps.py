"""A tap counts only on what it was meant for, and Back closes what is open."""

import time

import pytest
from playwright.async_api import expect

from tests.support.phones import guest, host, play_until_my_turn, say

pytestmark = pytest.mark.asyncio(loop_scope="module")

LONG_GAME = "budget=4 dealer=host"


async def stopped(devices, link):
    """Bruno's phone, on which no time passes unless the test says so."""
    page = await devices.phone(size=(360, 640), hurried=False)
    await page.clock.install()
    await page.goto(link)
    await page.locator("#name").fill("Bruno")
    await page.keyboard.press("Enter")
    await expect(page.locator("#table")).to_be_visible()
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 5)
    return page


async def tap(control, *, after=600):
    """With a finger, which waits for nothing."""
    await expect(control).to_be_visible()
    await control.page.clock.run_for(after)
    await control.evaluate("() => document.getAnimations().forEach((each) => each.cancel())")
    await control.scroll_into_view_if_needed()
    box = await control.bounding_box()
    await control.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


async def has_arrived(page, anna, words):
    """By then the table has had all that the page sent before."""
    await say(page, words)
    await anna.wait_for(f"Bruno: {words}")


async def test_no_tap_lands_on_what_has_just_appeared_moved_or_been_tapped(house, devices):
    anna, code = await host(house, settings=LONG_GAME)
    bruno = await stopped(devices, f"{house.url}/{code}")
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    go, dialog, sound = bruno.locator("#go"), bruno.get_by_role("dialog"), bruno.locator("#sound")

    await tap(bruno.locator("#react"))
    await tap(dialog.get_by_role("button", name="Ouch!"), after=200)
    await tap(dialog.get_by_role("button", name="Wow!"))
    await expect(dialog).to_be_hidden()
    await tap(go, after=200)

    await tap(sound)
    await expect(sound).to_have_attribute("aria-pressed", "false")
    await tap(sound, after=450)

    await bruno.clock.run_for(600)
    await go.evaluate("go => { go.parentElement.style.marginBottom = '30px'; }")
    await tap(go, after=200)

    await bruno.locator("#say").fill("fatto")
    await tap(bruno.locator("#send"))
    await bruno.keyboard.press("Space")
    await has_arrived(bruno, anna, "davvero")
    assert [anna.text.count(each) for each in ("Ouch!", "Wow!", "fatto")] == [0, 1, 1]
    assert "Bruno turns" not in anna.text
    await expect(sound).to_have_attribute("aria-pressed", "false")

    await tap(go)
    await anna.wait_for("Bruno turns")


async def test_back_closes_a_sheet_then_the_log_which_my_turn_leaves_open(house, devices):
    anna, code = await host(house, settings=LONG_GAME)
    bruno = await guest(devices, f"{house.url}/{code}", "Bruno")
    opener, heading = bruno.locator("#open-log"), bruno.locator("#dialog-heading:visible")
    await opener.tap()
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    await expect(opener).to_have_attribute("aria-expanded", "true")

    async def go_back():
        await bruno.wait_for_function("() => history.state.isOver")
        await bruno.evaluate("history.back()")

    await bruno.get_by_role("button", name="Menu").tap()
    for name in ("People", "Anna"):
        await bruno.get_by_role("dialog").get_by_role("button", name=name).tap()
        await expect(heading).to_have_text(name)
    await go_back()
    await expect(heading).to_have_text("People")
    await go_back()
    await expect(heading).to_have_count(0)
    await go_back()
    await expect(opener).to_have_attribute("aria-expanded", "false")
    await expect(bruno).to_have_url(f"{house.url}/{code}")
    await go_back()
    await expect(bruno).to_have_url("about:blank")


async def test_a_tap_is_judged_by_when_it_was_made_however_late_the_page_hears_of_it(
    house, devices
):
    page = await devices.phone(house.url, size=(360, 640), hurried=False)
    touch, made_at = await page.context.new_cdp_session(page), time.time()
    await page.locator("#name").fill("Nonna")
    await page.keyboard.press("Enter")
    new_table = page.locator("#friends .first:not([data-settling])")
    await expect(page.locator("#games .game").first).to_be_visible()
    await page.evaluate("new Promise(requestAnimationFrame)")
    box = await new_table.bounding_box()
    await page.evaluate("""() => {
      window.heard = [];
      addEventListener("click", (event) => heard.push(!event.defaultPrevented), true);
    }""")
    for when in (made_at, time.time()):
        for kind, points in (("Start", [{"x": box["x"] + 20, "y": box["y"] + 20}]), ("End", [])):
            event = {"type": f"touch{kind}", "touchPoints": points, "timestamp": when}
            await touch.send("Input.dispatchTouchEvent", event)
    await expect(page.get_by_role("dialog")).to_be_visible()
    assert await page.evaluate("heard") == [False, True]


async def test_your_turn_leads_back_to_the_table_from_any_depth(house, devices):
    anna, code = await host(house, settings=LONG_GAME)
    bruno = await guest(devices, f"{house.url}/{code}", "Bruno")
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    await bruno.get_by_role("button", name="Menu").tap()
    for label in ("People", "Anna"):
        await bruno.get_by_role("dialog").get_by_role("button", name=label).tap()
    await expect(bruno.locator("#dialog-heading")).to_have_text("Anna")
    await bruno.locator("#dialog-turn").tap()
    await expect(bruno.get_by_role("dialog")).to_be_hidden()
