"""What phones do to a page, each of which has broken some other game."""

import asyncio
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from engine.hub import Hub, SystemClock
from tests.support.browser import LAN_HOST
from tests.support.hub import FlakyJournal
from tests.support.phones import (
    SMALLEST,
    guest,
    host,
    play_until_my_turn,
    say,
    sit_down,
    tap_to_the_end,
    type_to_the_end,
)
from tests.support.ssh import HOST, ROOT, loopback_server, until
from tests.support.web import fetch

pytestmark = pytest.mark.asyncio(loop_scope="module")

SECRET = re.compile(r"(torna\.\w+)@")
LONG_GAME = "budget=4 dealer=host"
WAKINGS = {
    "visibilitychange": "document.dispatchEvent(new Event('visibilitychange'))",
    "pageshow": "dispatchEvent(new Event('pageshow'))",
    "online": "dispatchEvent(new Event('online'))",
}
SPY = """
window.spied = { sockets: [], notes: 0, buzzes: 0, locks: 0, voices: [] };
const watched = (Class, list) => class extends Class {
  constructor(...given) { super(...given); list.push(this); }
};
window.WebSocket = watched(WebSocket, spied.sockets);
window.AudioContext = watched(AudioContext, spied.voices);
const count = (owner, method, name) => {
  const real = owner?.[method];
  if (real) owner[method] = function (...given) { spied[name]++; return real.apply(this, given); };
};
count(OscillatorNode.prototype, "start", "notes");
count(navigator, "vibrate", "buzzes");
count(navigator.wakeLock, "request", "locks");
"""


async def seated(house, devices, *, by=None, settings=LONG_GAME, **options):
    """Anna in plain mode, and Bruno on a phone whose clock can be stopped."""
    anna, code = await host(house, settings=settings)
    bruno = await devices.phone(**options)
    await bruno.context.add_init_script(SPY)
    await bruno.clock.install()
    await bruno.goto(f"{by or house.url}/{code}")
    await sit_down(bruno, "Bruno")
    await anna.wait_for("Bruno sits down")
    return anna, bruno, code


async def playing(house, devices, **options):
    """The same, at Bruno's turn."""
    anna, bruno, code = await seated(house, devices, **options)
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    return anna, bruno, code


async def stop_the_clock(page):
    await page.clock.pause_at(await page.evaluate("Date.now() / 1000") + 5)


async def is_heard(page, anna, words="eccomi"):
    """By the time that this returns, the table has had all that the page sent before."""
    await expect(page.locator("body")).not_to_have_class(re.compile("offline"))
    await say(page, words)
    await anna.wait_for(f"Bruno: {words}")


def seats(house):
    table = next(iter(house.hub.visitors)).current.table
    return [seat.name for seat in table.seats]


def turns(anna):
    return anna.text.count("Bruno turns")


async def test_the_words_that_scripts_rely_on(house, devices):
    anna, code = await host(house, settings=LONG_GAME)
    bruno = await devices.phone(f"{house.url}/{code}", SMALLEST)
    await bruno.get_by_label("Your name").fill("Bruno")
    await bruno.get_by_role("button", name="Sit down").tap()
    await anna.wait_for("Bruno sits down")
    await expect(bruno.get_by_label("Say something")).to_be_in_viewport(ratio=1)

    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    await expect(bruno.get_by_label("Say something")).to_be_in_viewport(ratio=1)
    await expect(bruno.locator("#go")).to_be_in_viewport(ratio=1)
    await bruno.keyboard.press("Space")
    await expect(bruno.get_by_role("log")).to_contain_text("Bruno turns")
    await expect(bruno.locator("body")).not_to_have_class(re.compile("my-turn"))
    await bruno.clock.run_for(1000)
    await expect(bruno.locator("#go")).to_be_disabled()


async def test_a_first_visit_is_light_and_a_second_fetches_only_the_page(house, devices):
    anna, code = await host(house, settings=LONG_GAME)
    bruno = await guest(devices, f"{house.url}/{code}", "Bruno")
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    sizes = """[...performance.getEntriesByType("navigation"),
        ...performance.getEntriesByType("resource")].map((e) => [e.name, e.transferSize])"""
    await expect(bruno.locator("#card-1d")).to_be_attached()
    assert 50_000 < sum(size for _, size in await bruno.evaluate(sizes)) <= 150_000

    await bruno.goto(house.url)
    await expect(bruno.locator("#table")).to_be_visible()
    assert [name for name, size in await bruno.evaluate(sizes) if size] == [f"{house.url}/"]


async def test_a_chat_apps_preview_takes_no_seat_and_names_nobody(house, devices):
    anna, code = await host(house)
    secret = (await anna.ask("invite Nonna", SECRET))[1]
    for word in (code, secret):
        preview = await devices.desktop(f"{house.url}/{word}", java_script_enabled=False)
        title, description, image = [
            await preview.locator(f"meta[property='og:{name}']").get_attribute("content")
            for name in ("title", "description", "image")
        ]
        assert "Saltacavallo" in title
        assert description
        picture = await fetch(house, image.removeprefix(house.url))
        assert picture.headers["Content-Type"] == "image/jpeg"
        assert not re.search("Anna|Nonna", await preview.content())
    assert seats(house) == ["Anna"]

    nonna = await devices.phone(f"{house.url}/{secret}")
    await expect(nonna.get_by_label("Your name")).to_be_hidden()
    await nonna.get_by_role("button", name="Sit down").tap()
    await anna.wait_for("Nonna sits down")
    await expect(nonna).to_have_url(f"{house.url}/{code}")


@pytest.mark.parametrize("waking", WAKINGS)
async def test_a_socket_that_died_unheard_is_replaced_on_waking(house, network, devices, waking):
    anna, bruno, _ = await playing(house, devices, by=network.url)
    await stop_the_clock(bruno)
    network.fall_silent()
    await anna.ask("say ci sei?", "ci sei?")
    heard = len(anna.text)
    assert await bruno.evaluate("spied.sockets.at(-1).readyState === WebSocket.OPEN")

    await bruno.evaluate(WAKINGS[waking])
    await bruno.clock.run_for(1500)
    await expect(bruno.get_by_role("log")).to_contain_text("ci sei?")
    await expect(bruno.locator("#go")).to_be_enabled()
    await expect(bruno.locator("#banner")).to_be_empty()
    await anna.ask("say bene", "bene")
    assert "Bruno" not in anna.text[heard:]


async def test_a_socket_that_died_unheard_is_found_out_with_no_waking(house, network, devices):
    anna, bruno, _ = await seated(house, devices, by=network.url)
    await stop_the_clock(bruno)
    network.fall_silent()
    await anna.ask("say ci sei?", "ci sei?")
    await bruno.clock.run_for(29_000)
    await expect(bruno.get_by_role("log")).to_contain_text("ci sei?")


async def test_a_connection_that_never_opens_is_given_up(house, network, devices):
    anna, bruno, _ = await playing(house, devices, by=network.url, locale="it-IT")
    await bruno.locator("#say").fill("un attimo")
    network.is_down = True
    network.cut()
    await until(lambda: network.stuck)
    await expect(bruno.locator("#banner")).to_contain_text("È caduta la linea")
    await expect(bruno.locator("#go")).to_be_disabled()
    await bruno.locator("#say").press("Enter")

    network.is_down = False
    await bruno.clock.fast_forward(16_000)
    await expect(bruno.locator("#go")).to_be_enabled()
    await expect(bruno.locator("#banner")).to_be_empty()
    await expect(bruno.locator("#say")).to_have_value("un attimo")
    await bruno.locator("#say").press("Enter")
    await anna.wait_for("Bruno: un attimo")


async def test_a_double_tap_is_one_move_even_when_the_next_turn_is_mine(house, devices):
    anna, bruno, _ = await seated(house, devices)
    await say(bruno, "/add Nonna")
    await anna.wait_for("Nonna")
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    await stop_the_clock(bruno)
    box, moves = await bruno.locator("#go").bounding_box(), anna.text.count(" turns ")
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    await bruno.touchscreen.tap(*middle)
    await expect(bruno.locator("#my-status")).to_contain_text("Nonna")
    await bruno.clock.run_for(200)
    await bruno.touchscreen.tap(*middle)
    await is_heard(bruno, anna)
    assert anna.text.count(" turns ") == moves + 1


async def test_a_tap_on_a_page_that_is_out_of_date_is_no_move(house, devices):
    anna, bruno, _ = await playing(house, devices)
    await bruno.evaluate("""() => {
        const socket = spied.sockets.at(-1), hear = socket.onmessage, late = [];
        socket.onmessage = (event) => late.push(event);
        window.catchUp = () => late.forEach(socket.onmessage = hear);
    }""")
    await stop_the_clock(bruno)
    await anna.ask("playfor Bruno", "Your turn")
    await anna.ask("go", "Anna turns")
    moves = turns(anna)

    await bruno.locator("#go").tap()
    await is_heard(bruno, anna)
    assert turns(anna) == moves
    await bruno.evaluate("catchUp()")
    await bruno.clock.run_for(500)
    await bruno.locator("#go").tap()
    await until(lambda: turns(anna) == moves + 1)


async def test_reload_and_back_keep_the_seat_and_the_turn(house, devices):
    anna, bruno, _ = await playing(house, devices)
    await bruno.reload()
    await expect(bruno.locator("#go")).to_be_enabled()
    await bruno.goto(f"{house.url}/health")
    await bruno.go_back()
    await bruno.locator("#go").tap()
    await anna.wait_for("Bruno turns")
    assert seats(house) == ["Anna", "Bruno"]


async def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight(house, devices):
    anna, first, _ = await playing(house, devices)
    second = await first.context.new_page()
    await second.goto(house.url)
    await expect(second.locator("#go")).to_be_enabled()
    await expect(first.get_by_text("Another window has taken over your seat.")).to_be_visible()

    sockets = await first.evaluate("spied.sockets.length")
    await stop_the_clock(first)
    for waking in WAKINGS.values():
        await first.evaluate(waking)
    await first.clock.run_for(10_000)
    assert await first.evaluate("spied.sockets.length") == sockets

    await first.get_by_role("button", name="Come back in").tap()
    await first.locator("#go").tap()
    await anna.wait_for("Bruno turns")
    await expect(second.get_by_text("Another window has taken over your seat.")).to_be_visible()


async def test_a_browser_is_known_by_the_servers_cookie_and_nothing_else(house, devices):
    _, bruno, code = await playing(house, devices)
    (cookie,) = await bruno.context.cookies()
    assert cookie["httpOnly"]
    await bruno.context.close()
    again = await devices.phone(storage_state={"cookies": [cookie], "origins": []})
    await again.goto(f"{house.url}/{code}")
    await expect(again.locator("#go")).to_be_enabled()


async def test_a_lost_cookie_is_mended_by_the_personal_link(house, devices):
    anna, bruno, code = await playing(house, devices)
    await say(bruno, "/rejoin")
    link = await bruno.locator("#dialog .link-card .address").text_content()
    await bruno.context.close()

    again = await devices.phone(f"http://{link}")
    await again.get_by_role("button", name="Sit down").tap()
    await again.locator("#go").tap()
    await anna.wait_for("Bruno turns")
    await expect(again).to_have_url(f"{house.url}/{code}")


@pytest.mark.parametrize("house", [{"away_seconds": 0.01}], indirect=True, ids=[""])
@pytest.mark.parametrize("is_missed_first", [True, False])
async def test_a_lost_cookie_is_mended_by_the_hosts_approval(house, devices, is_missed_first):
    anna, bruno, code = await playing(house, devices)
    if is_missed_first:
        await bruno.context.close()
        await anna.wait_for("Bruno is no longer connected.")
    again = await guest(devices, f"{house.url}/{code}", "Bruno")
    await bruno.context.close()
    await again.get_by_role("button", name="Yes, ask the host for my seat").tap()
    await anna.wait_for("approve")
    anna.type("approve\n")
    await again.locator("#go").tap()
    await anna.wait_for("Bruno turns")
    assert seats(house) == ["Anna", "Bruno"]


@asynccontextmanager
async def started(folder, journal, before=None):
    hub = Hub(SystemClock(), journal)
    await hub.restore()
    ports = {"port": before.port, "web_port": before.web_port} if before else {}
    async with loopback_server(folder, hub=hub, **ports) as server:
        yield server


@pytest.mark.parametrize("is_upgraded", [False, True])
async def test_a_page_comes_back_after_a_restart(tmp_path, devices, monkeypatch, is_upgraded):
    journal = FlakyJournal()
    async with started(tmp_path, journal) as old:
        anna, bruno, code = await playing(old, devices)
        await is_heard(bruno, anna, "prima")
        await bruno.evaluate("window.isTheOldPage = true")
    await expect(bruno.locator("#banner")).not_to_be_empty()
    if is_upgraded:
        newer = shutil.copytree(ROOT / "web", tmp_path / "web")
        (newer / "css" / "new.css").write_text("")
        monkeypatch.setattr("server.web.assets._page_folder", lambda: newer)

    async with started(tmp_path, journal, old) as new:
        anna = await new.script(code, key="anna")
        await anna.wait_for("Saltacavallo")
        await until(lambda: new.hub.overview().players == 2)
        await expect(bruno.locator("#banner")).to_be_empty()
        await is_heard(bruno, anna)
        assert await bruno.evaluate("'isTheOldPage' in window") is not is_upgraded
        if not is_upgraded:
            await expect(bruno.locator("#talk p")).to_have_text(["Bruno: prima", "Bruno: eccomi"])
        anna.type("resume\n")
        await bruno.locator("#go").tap()
        await anna.wait_for("Bruno turns")


async def test_pages_come_back_from_a_restart_spread_over_a_few_seconds(tmp_path, devices):
    async with loopback_server(tmp_path) as server:
        pages = [await devices.phone() for _ in range(2)]
        for page, luck in zip(pages, (0, 0.99), strict=True):
            await page.add_init_script(f"{SPY}; Math.random = () => {luck}")
            await page.clock.install()
            await page.goto(server.url)
            await expect(page.locator("#welcome")).to_be_visible()
            await stop_the_clock(page)
            await page.evaluate("spied.sockets.length = 0")

    async def have_tried(milliseconds):
        for page in pages:
            await expect(page.locator("#banner")).not_to_be_empty()
            await page.clock.run_for(milliseconds)
        return [await page.evaluate("spied.sockets.length > 0") for page in pages]

    assert await have_tried(2000) == [True, False]
    assert await have_tried(2000) == [True, True]


async def test_plain_http_plays_and_offers_only_what_works(house, devices):
    anna, code = await host(house)
    bruno = await guest(devices, f"{house.url.replace(HOST, LAN_HOST)}/{code}", "Bruno")
    lacking = "isSecureContext || ['clipboard', 'share', 'wakeLock'].some((n) => n in navigator)"
    assert not await bruno.evaluate(lacking)

    await say(bruno, "/invite")
    dialog = bruno.get_by_role("dialog")
    await dialog.get_by_role("button", name="Copy").first.tap()
    await expect(bruno.locator("#toast")).to_have_text("Copied.")
    await expect(dialog.get_by_role("button", name="Share")).to_have_count(0)
    await dialog.get_by_role("button", name="Close").tap()
    await bruno.locator("#say").press("Control+V")
    await expect(bruno.locator("#say")).to_have_value(re.compile(f"{LAN_HOST}:\\d+/{code}"))
    await bruno.locator("#say").fill("")

    anna.type("start\n")
    hers, his = await asyncio.gather(type_to_the_end(anna), tap_to_the_end(bruno))
    assert hers == his


async def test_sitting_down_is_the_tap_that_sound_and_wake_lock_need(house, devices):
    anna, code = await host(house, settings=LONG_GAME)
    bruno = await devices.phone()
    await bruno.add_init_script(SPY)
    await bruno.goto(f"{house.url}/{code}")
    assert await bruno.evaluate("spied.voices.length + spied.locks") == 0
    await sit_down(bruno, "Bruno")
    await bruno.wait_for_function("() => spied.locks && spied.voices[0].state === 'running'")
    anna.type("start\n")
    await play_until_my_turn(bruno, anna)
    assert await bruno.evaluate("spied.notes > 0 && spied.buzzes === 1")

    switch = bruno.get_by_role("button", name="Sound and vibration")
    await switch.tap()
    await expect(switch).to_have_attribute("aria-pressed", "false")
    await bruno.evaluate("spied.notes = spied.buzzes = 0")
    await bruno.locator("#go").tap()
    await anna.wait_for("Bruno turns")
    await anna.ask("go", "Anna turns")
    await expect(bruno.locator(".my-turn #go")).to_be_enabled()
    assert await bruno.evaluate("spied.notes + spied.buzzes") == 0


@pytest.mark.parametrize("has_script", [False, True])
async def test_no_script_or_an_old_browser_gets_the_ssh_line(house, devices, has_script):
    _, code = await host(house)
    page = await devices.phone(size=SMALLEST, java_script_enabled=has_script)
    await page.add_init_script("CSS.supports = () => false")
    await page.goto(f"{house.url}/{code}")
    shown = await page.locator("#entrance").inner_text()
    assert shown.count("This page needs JavaScript and a newer browser") == 1
    assert re.search(f"ssh .*{code}@", shown)
    assert "Sit down" not in shown
    assert house.web.visits.away + house.hub.overview().players == 1
