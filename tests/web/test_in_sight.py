"""What matters stays in sight: in a crowd, at the end, and whatever a browser does to the page."""

import re
from itertools import combinations

import pytest
from playwright.async_api import expect

from engine.hub import Phase, due_prompt
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.phones import crowd, double_the_text, guest, move_all, out_of_sight, sit_down
from tests.support.ssh import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

PHONE = {"size": (360, 640), "reduced_motion": "reduce"}
SMALLEST_TYPE = "all => Math.min(...all.map((each) => parseFloat(getComputedStyle(each).fontSize)))"
BOXES = "all => all.map((each) => each.getBoundingClientRect().toJSON())"
NO_NUMBER_UNDER_HOLD = """() => {
  const hold = document.querySelector("#hold").getBoundingClientRect();
  return [...document.querySelectorAll(".ball, .own, #board")].every((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    return left >= hold.right || hold.left >= right || top >= hold.bottom || hold.top >= bottom;
  });
}"""
# As Chrome's translator does, to all text that has not asked to be left alone.
TRANSLATE = """() => {
  const texts = document.createTreeWalker(document.querySelector("#table"), NodeFilter.SHOW_TEXT);
  const found = [];
  while (texts.nextNode()) found.push(texts.currentNode);
  for (const text of found.filter((each) => each.parentElement.translate || each.data > 0)) {
    text.replaceWith(Object.assign(document.createElement("font"), { textContent: text.data }));
  }
}"""
WRONG_CLOCK = "{ let now = 0; Date.now = () => (now += 3600000); }"


def stack(monkeypatch, **tops):
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(Stacked(**tops)))


async def among(house, devices, game, count, settings=None, **options):
    """Nonna's phone, and the others at her table."""
    others = await crowd(house, game, count, **settings or {})
    link = f"{house.url}/{others[0].current.table.code}"
    page = await guest(devices, link, "Nonna", **PHONE | options)
    return page, others


async def test_twelve_on_a_phone_at_any_zoom(house, devices, monkeypatch):
    stack(monkeypatch, dealer="10d")
    page, others = await among(house, devices, "sette-e-mezzo", 11)
    await others[0].as_host.hand_over("Nonna")
    await expect(page.locator("#company h2")).to_have_attribute("data-count", "12")
    assert await out_of_sight(page, ".guest, #invitation .qr") == []

    await page.locator("#go").tap()
    await until(lambda: others[0].current.table.phase is Phase.PLAYING)
    await move_all(others)
    await expect(page.locator("#amounts .button")).to_have_count(5)
    assert await out_of_sight(page, ".other .note:not(:empty), .other .name") == []
    assert await page.locator(".name").evaluate_all(SMALLEST_TYPE) >= 12

    for width, height in ((240, 427), (427, 240), (180, 320)):
        await page.set_viewport_size({"width": width, "height": height})
        assert await out_of_sight(page, "#go, #say") == [], width
        await expect(page.locator("#piles")).to_be_visible()


async def test_large_text_grows_on_the_felt_and_a_wrong_clock_changes_no_timer(house, devices):
    settings = {"timer": "60", "dealer": "host", "budget": "4"}
    page, (host,) = await among(house, devices, "saltacavallo", 1, settings, script=WRONG_CLOCK)
    await host.as_host.start()
    await expect(page.locator("#go")).to_be_enabled()
    await expect(page.locator("#seconds")).to_have_text(re.compile(r"^[3-6]\d$"))
    words = page.locator("#felt .name, #felt .caption, #felt .amount:not(:empty)")
    usual = await words.evaluate_all(SMALLEST_TYPE)
    await double_the_text(page)
    await page.reload()
    assert await out_of_sight(page, "#go, #say") == []
    assert await words.evaluate_all(SMALLEST_TYPE) >= 1.3 * usual


async def test_the_primer_leaves_the_first_payment_in_sight(house, devices, monkeypatch):
    stack(monkeypatch, game="1c 5c 6c")
    settings = {"speed": "fast", "dealer": "host", "budget": "4"}
    page, others = await among(house, devices, "saltacavallo", 2, settings)
    await others[0].as_host.start()
    await move_all(others)
    await expect(page.locator("#payment")).to_contain_text("€0.20")
    assert await out_of_sight(page, "#primer, #payment > span, #go") == []


@pytest.mark.parametrize("cards", [2, 6])
async def test_tombola_needs_no_scrolling_and_outlasts_a_translator(house, devices, cards):
    page, (host,) = await among(house, devices, "tombola", 1, {"caller": "host"})
    await host.as_host.start()
    await page.get_by_role("button", name=str(cards), exact=True).tap()
    await page.locator("#go").tap()
    await move_all([host], until=lambda: host.current.view.called)
    await expect(page.locator(".own")).to_have_count(cards)
    await page.evaluate(TRANSLATE)
    await until(lambda: due_prompt(host.current.place.prompts))
    await move_all([host], until=lambda: len(host.current.view.called) == 3)
    await expect(page.locator("#board .covered")).to_have_count(3)
    await expect(page.locator("#board .cell")).to_have_text([str(n) for n in range(1, 91)])
    assert await out_of_sight(page, ".own, #board") == []
    board, shout = [await page.locator(each).bounding_box() for each in ("#board", ".centre")]
    assert board["y"] < shout["y"] < board["y"] + board["height"]

    await move_all([host])
    await expect(page.locator("#prizes-won li")).to_have_count(5)
    assert await out_of_sight(page, "#verdict, #prizes-won li, #my-results p") == []


async def test_a_pause_in_tombola_covers_no_number(house, devices):
    page, (host,) = await among(house, devices, "tombola", 1, {"caller": "host"}, locale="it-IT")
    link = f"{house.url}/tv/{host.current.table.code}"
    television = await devices.desktop(link, locale="it-IT", reduced_motion="reduce")
    await host.as_host.start()
    await page.locator("#go").tap()
    await move_all([host], until=lambda: host.current.view.called)
    await until(lambda: due_prompt(host.current.place.prompts))
    await move_all([host], until=lambda: host.current.view.called)
    await host.as_host.pause()
    for screen, sizes in [
        (page, [(360, 640), (320, 568), (844, 390), (1280, 800)]),
        (television, [(960, 540), (1920, 1080)]),
    ]:
        await expect(screen.locator("#hold")).to_contain_text("pausa")
        await expect(screen.locator(".ball")).to_be_visible()
        for width, height in sizes:
            await screen.set_viewport_size({"width": width, "height": height})
            assert await out_of_sight(screen, "#hold") == []
            await screen.wait_for_function(NO_NUMBER_UNDER_HOLD)


@pytest.mark.parametrize("game", ["briscola", "cucu"])
async def test_a_bubble_leaves_its_speakers_name_in_sight(house, devices, game):
    page, (host,) = await among(house, devices, game, 1)
    await host.as_host.start()
    await expect(page.locator(".other .card").first).to_be_visible()
    host.say("che fortuna, ragazzi")
    bubble = await page.locator(".bubble").bounding_box()
    name = await page.locator(".plate", has_text="Pina").bounding_box()
    assert bubble["y"] >= name["y"] + name["height"]


async def test_a_bubble_takes_the_place_of_those_that_it_would_cover(house, devices):
    page, others = await among(house, devices, "cucu", 7)
    await others[0].as_host.start()
    await expect(page.locator(".other .card").first).to_be_visible()
    for number, other in enumerate(others):
        other.say(f"che fortuna, ragazzi, {number}")
    await expect(page.locator(".bubble").last).to_have_text("che fortuna, ragazzi, 6")
    boxes = await page.locator(".bubble").evaluate_all(BOXES)
    assert 1 < len(boxes) < len(others)
    for a, b in combinations(boxes, 2):
        is_beside = a["right"] <= b["left"] + 1 or b["right"] <= a["left"] + 1
        assert is_beside or a["bottom"] <= b["top"] + 1 or b["bottom"] <= a["top"] + 1


async def test_a_qr_code_is_black_on_white_in_any_theme(house, devices):
    page, (host,) = await among(house, devices, "cucu", 1, forced_colors="active")
    await host.as_host.hand_over("Nonna")
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    picture = await page.locator("#invitation .qr").screenshot()
    shares = """async (bytes) => {
        const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        const { data } = pen.getImageData(0, 0, image.width, image.height);
        const reds = data.filter((_, n) => !(n % 4));
        const share = (test) => reds.filter(test).length / reds.length;
        return [share((red) => red < 64), share((red) => red > 192)];
    }"""
    dark, light = await page.evaluate(shares, list(picture))
    assert 0.2 < dark < light
    await expect(page.locator("#go")).to_have_css("border-top-width", "2px")


async def test_a_names_error_is_above_the_keyboard_and_a_name_stays_whole(house, devices):
    (host,) = await crowd(house, "cucu", 1)
    page = await devices.phone(f"{house.url}/{host.current.table.code}", (360, 280))
    await page.locator("#name").fill("!!!")
    await page.keyboard.press("Enter")
    await expect(page.locator("#welcome-error")).to_contain_text("letter")
    assert await out_of_sight(page, "#welcome-error, #name") == []

    await page.set_viewport_size({"width": 360, "height": 640})
    await sit_down(page, "🎄 कि D’Amico")
    await expect(page.locator(".guest.me bdi")).to_have_text("🎄 कि D’Amico")
    await expect(page.locator(".guest.me .counter")).to_have_text("किD")


async def test_cucus_last_loss_is_not_pinned_over_the_next_hand(house, devices, monkeypatch):
    stack(monkeypatch, dealer="10d 1d", game="3c 5c")
    page, (host,) = await among(house, devices, "cucu", 1)
    await host.as_host.start()
    await page.locator(".my-turn #go").tap()
    await until(lambda: due_prompt(host.current.place.prompts))
    await move_all([host])
    await expect(page.locator("#headline")).to_have_text("Hand 2")
    await expect(page.locator("#story")).to_contain_text("has the lowest card")
    await expect(page.locator("#payment")).to_be_empty()
    await page.reload()
    await expect(page.locator("#story")).to_contain_text("has the lowest card")
    await expect(page.locator("#payment")).to_be_empty()
