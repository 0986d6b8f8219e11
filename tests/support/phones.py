"""What people do on the page, in Playwright's terms, and what must be true of every screen.

anna, code = await host(server, "cucu")                        # plain mode
bruno = await guest(devices, f"{server.url}/{code}", "Bruno")  # a phone
"""

import asyncio
import re
from functools import cache

from playwright.async_api import expect

from engine.hub import due_prompt
from tests.support.ssh import ROOT, missing, until

SMALLEST = (320, 568)
WINS = re.compile(r"(\w+) (?:wins the game|vince la partita)")

_SHORT = {
    "saltacavallo": "budget=0,40 stake=0,20",
    "kiloro": "target=5",
    "cucu": "lives=1",
    "tombola": "cards=6",
    "sette-e-mezzo": "hands=2",
}
_NAMES = ("Nonna Pina", "Gennaro", "Maria Grazia", "Luca", "Assunta")
_TURN = re.compile(r"^Your turn", re.M)
_REQUEST = """async (request) => {
  const main = document.querySelector("script[type=module]").src;
  (await import(main.replace("main.js", "store.js"))).send(request);
}"""
LAYOUT_FAULTS = """() => {
  const faults = [];
  const name = (each) => each.id || `${each.tagName}.${each.className} ${each.textContent}`;
  const top = document.querySelector("#dialog-layer:not([hidden])") ?? document.body;
  const width = document.documentElement.clientWidth;
  const isShown = (each) => each.checkVisibility({ visibilityProperty: true });
  for (const each of [document.documentElement, ...top.querySelectorAll("*")]) {
    const scrolls = each === document.documentElement || /auto|scroll/.test(
      getComputedStyle(each).overflow);
    if (scrolls && isShown(each) && each.scrollWidth > each.clientWidth + 1) {
      faults.push(`${name(each)} is ${each.scrollWidth} wide in ${each.clientWidth}`);
    }
  }
  for (const each of [...top.querySelectorAll("button, input, a")].filter(isShown)) {
    const box = each.getBoundingClientRect();
    if (Math.round(Math.min(box.width, box.height)) < 44) {
      faults.push(`${name(each)} is only ${box.width} by ${box.height}`);
    }
    if (box.left < -1 || box.right > width + 1) faults.push(`${name(each)} is off the side`);
  }
  return faults;
}"""

OUT_OF_SIGHT = """elements => elements.filter((each) => {
  const { left, top, right, bottom } = each.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  each.style.pointerEvents = "auto";
  const ends = [[x, top + 4], [x, bottom - 4], [left + 4, y], [right - 4, y]];
  const isSeen = ends.every((end) => each.contains(document.elementFromPoint(...end)));
  each.style.pointerEvents = "";
  return !isSeen;
}).map((each) => each.id || each.textContent)"""


def from_npm(path):
    file = ROOT / "node_modules" / path
    if not file.exists():
        missing(f"{path} is not installed: run npm ci")
    return file.read_text()


def short(game):
    return f"{game} speed=instant timer=off {_SHORT.get(game, '')}"


async def host(server, game="saltacavallo", settings=""):
    """Anna, in plain mode, and the code of her table for a short game."""
    anna = await server.script("Anna", key="anna")
    await anna.ask("name Anna", "Anna")
    return anna, await anna.open_table(f"{short(game)} {settings}")


async def crowd(server, game, count, **settings):
    """So many people at a table, each on a bare connection. The first is its host."""
    visitors = []
    for n in range(count):
        visitor = await server.hub.connect(key=f"SHA256:{game}{n}", address=f"10.0.{n}.1")
        await visitor.rename(f"{_NAMES[n % len(_NAMES)]} {chr(ord('A') + n)}.")
        if visitors:
            await visitor.join(visitors[0].current.table.code)
        else:
            await visitor.open_table(game, {"speed": "instant", "timer": "off", **settings})
        visitors.append(visitor)
    return visitors


async def move_all(visitors, until=lambda: False):
    """Each makes the obvious move, for as long as any of them is due."""
    while not until():
        due = [(each, due_prompt(each.current.place.prompts)) for each in visitors]
        if not (due := [pair for pair in due if pair[1]]):
            return
        await due[0][0].move(due[0][1])


async def guest(devices, link, name, *, script="", **options):
    """A phone whose owner has sat down. `script` runs before the page's own."""
    page = await devices.phone(**options)
    if script:
        await page.context.add_init_script(script)
    await page.goto(link)
    await sit_down(page, name)
    return page


async def sit_down(page, name):
    await page.locator("#name").fill(name)
    await page.locator("#enter").tap()
    await expect(page.locator("#table")).to_be_visible()


async def say(page, text):
    """With a slash it is a command."""
    await page.locator("#say").fill(text)
    await page.locator("#say").press("Enter")


async def request(page, **what):
    """What a button would send, for a page that has no talk field or would take many taps."""
    await page.evaluate(_REQUEST, what)


async def tap_to_the_end(page):
    """Makes the obvious move at each turn. Returns the winner's name."""
    go, verdict = page.locator(".my-turn #go:enabled"), page.locator("#verdict:not(:empty)")
    while True:
        await page.wait_for_function(
            "() => document.querySelector('.my-turn #go:enabled, #verdict:not(:empty)')"
        )
        if await verdict.count():
            return WINS.search(await verdict.text_content())[1]
        # Another player's move may end the game before this tap lands.
        await go.or_(verdict).first.tap()


async def type_to_the_end(script):
    """The same in plain mode."""
    answered = 0

    def winner():
        nonlocal answered
        for turn in _TURN.finditer(script.text, answered):
            answered = turn.end()
            script.type("\n")
        return WINS.search(script.text)

    while True:
        heard = len(script.output)
        if found := winner():
            return found[1]
        await until(lambda heard=heard: len(script.output) > heard, lambda: script.text)


async def play_until_my_turn(page, script):
    """Whoever is in plain mode moves until the page is due."""
    others = asyncio.create_task(type_to_the_end(script))
    try:
        await expect(page.locator(".my-turn #go")).to_be_enabled()
    finally:
        others.cancel()


async def double_the_text(page):
    """As the browser's own setting does."""
    session = await page.context.new_cdp_session(page)
    await session.send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})


async def layout_faults(page):
    """What is wider than the screen, or too small for a thumb."""
    return await page.evaluate(LAYOUT_FAULTS)


async def out_of_sight(page, selector):
    """Those that are cut off or covered, once the page has had a little time to lay them out."""
    await expect(page.locator(selector).first).to_be_attached()
    for _ in range(50):
        await page.evaluate("new Promise(requestAnimationFrame)")
        if not (hidden := await page.locator(selector).evaluate_all(OUT_OF_SIGHT)):
            break
    return hidden


async def axe_faults(page):
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(_axe())
    found = await page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
    return [
        f"{rule['id']} at {node['target']}: {node['failureSummary']}"
        for rule in found["violations"]
        for node in rule["nodes"]
    ]


@cache
def _axe():
    return from_npm("axe-core/axe.min.js")
