"""The television: in the Chromium 68 of an old set, in iOS, and with a crowd to show.

Biome holds the scripts' syntax, and tsc the language's library.
"""

import re
from functools import cache

import pytest
from playwright.async_api import expect

from engine.games import GAMES
from server.web.assets import Assets
from tests.support.browser import LAN_HOST
from tests.support.old_browsers import OldBrowser
from tests.support.phones import crowd, out_of_sight
from tests.support.ssh import HOST

pytestmark = pytest.mark.asyncio(loop_scope="module")

SCREEN = (960, 540)
CHROMIUM_68 = OldBrowser("chrome", 68)
SWITCHED = """async () => {
  const main = document.querySelector("script[type=module]").src;
  const { queue } = await import(new URL("jobs.js", main));
  await new Promise(requestAnimationFrame);
  await new Promise((drawn) => queue(drawn));
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")];
  const shown = [...document.querySelectorAll("#table *")].filter((each) => each.offsetParent
    && !each.closest(".unseen, #air, #log") && (each.matches(".card") || each.firstChild?.data));
  const [modern, old] = sheets.map((sheet) => {
    for (const each of sheets) each.sheet.disabled = each !== sheet;
    return shown.map((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      const size = parseFloat(getComputedStyle(each).fontSize);
      return { x: x + width / 2, y: y + height / 2, size };
    });
  });
  for (const each of sheets) each.sheet.disabled = each !== sheets[0];
  return shown.filter((_, n) => Math.hypot(modern[n].x - old[n].x, modern[n].y - old[n].y) > 60
    || Math.abs(Math.log(modern[n].size / old[n].size)) > 0.35).map((each) => each.outerHTML);
}"""
SPEECH = """window.spoken = [];
navigator.audioSession = {};
speechSynthesis.speak = ({ text }) => spoken.push([text, window.event?.type]);"""


def as_chromium_68_reads(styles):
    """Without each rule and declaration that it drops, and with its own fallbacks."""
    is_too_new = cache(CHROMIUM_68.too_new_in)

    def rule(found):
        selector, declarations = found.groups()
        if is_too_new(selector):
            return ""
        dropped = (
            ("gap", "column-gap") if re.search(r"display: (inline-)?flex", declarations) else ()
        )
        kept = (
            each
            for each in map(str.strip, declarations.split(";"))
            if not (is_too_new(f"{each};") - {"gap"} or each.startswith(dropped))
        )
        return f"{selector}{{{';'.join(kept)}}}"

    styles = re.sub(r"/\*.*?\*/", "", styles, flags=re.S)
    return re.sub(r"([^{}]+)\{([^{}]*)\}", rule, styles).replace("not (inset: 0)", "(top: 0)")


async def test_every_game_looks_the_same_in_chromium_68(house, devices):
    old = as_chromium_68_reads(Assets().files["css/page.css"].plain.decode())
    assert not re.search(r"\b(min|max|clamp|env)\(|[;{]inset:|:is\(", old)
    host, *_ = await crowd(house, "saltacavallo", 4)
    page = await devices.desktop(size=SCREEN, reduced_motion="reduce")
    await page.add_init_script(f"{CHROMIUM_68.script()}; CSS.supports = () => false")
    await page.route("**/old.css", lambda route: route.fulfill(body=old, content_type="text/css"))
    await page.goto(f"{house.url}/tv/{host.current.table.code}")
    assert not await page.evaluate("[].flat || window.queueMicrotask || document.replaceChildren")
    await page.add_style_tag(url=f"{house.url}/old.css")
    await expect(page.locator("#invitation .qr")).to_be_visible()
    faults = {"waiting": await page.evaluate(SWITCHED)}
    for name, game in GAMES.items():
        await host.as_host.configure(name, {})
        await host.as_host.start()
        await expect(page.locator("#title")).to_have_text(game.title)
        await expect(page.locator(".seat").first).to_be_visible()
        faults[name] = await page.evaluate(SWITCHED)
        await host.as_host.stop()
    assert {screen: moved for screen, moved in faults.items() if moved} == {}


async def test_it_shows_a_crowd_and_a_code_speaks_in_a_tap_and_stays_awake(house, devices):
    host, *others = visitors = await crowd(house, "tombola", 16, caller="host", cards="1")
    page = await devices.desktop(size=SCREEN)
    await page.add_init_script(SPEECH)
    await page.goto(f"{house.url.replace(HOST, LAN_HOST)}/tv/{host.current.table.code}")
    await expect(page.locator(".guest")).to_have_count(len(visitors))
    assert await out_of_sight(page, ".guest, #invitation .qr") == []
    await page.wait_for_function("() => document.querySelector('video').currentTime > 0")

    await page.locator("#tap-for-sound").click()
    assert await page.evaluate("spoken") == [["", "click"]]
    assert await page.evaluate("navigator.audioSession.type") == "playback"
    film = "(v => [v.muted, v.paused, v.srcObject.getAudioTracks().length])"
    assert await page.locator("video").evaluate(film) == [False, False, 1]

    await host.as_host.start()
    await expect(page.locator(".seat")).to_have_count(1 + len(others))
    assert await out_of_sight(page, ".seat, #prizes li, #board, #latecomers .qr") == []
