"""Safari 15.0, which an old iPad is left with, as MDN's compatibility data describes it.

tsc holds the language's own library to ES2018.
"""

import asyncio
import re

import pytest

from tests.support.old_browsers import OldBrowser
from tests.support.phones import guest, host, say, tap_to_the_end, type_to_the_end
from tests.support.ssh import ROOT

HARMLESS = {
    "cursor": "an iPad has none",
    "overflow-wrap: anywhere": "the body's break-word is inherited instead",
    ":focus-visible": "the browser draws its own ring",
    "overscroll-behavior": "what is behind a dialog may bounce",
    "scrollbar-width": "its scrollbars hide themselves",
    "mask-image": "also given with a prefix",
    "forced-color-adjust": "an iPad forces no colours",
    "user-select": "also given with a prefix",
}
NEWER_SYNTAX = re.compile(r"\(\?<[=!]|\bstatic\s*\{|\bwith\s*\{\s*type|^await |\busing \w+ =", re.M)
SAFARI = OldBrowser("safari_ios", 15)


def sources(pattern):
    return "\n".join(path.read_text() for path in (ROOT / "web").rglob(pattern))


def test_the_styles_need_nothing_newer():
    newer = (
        "@layer { a:has(b) { text-wrap: pretty; overflow: clip; top: 1dvh; color: oklch(0 0 0); } }"
    )
    assert SAFARI.too_new_in(newer) >= {
        "@layer",
        ":has",
        "text-wrap",
        "overflow: clip",
        "1dvh",
        "oklch()",
    }
    too_new = SAFARI.too_new_in(sources("*.css"))
    assert {each for each in too_new if each.split(": ")[0] not in HARMLESS} <= HARMLESS.keys()


def test_the_scripts_would_parse():
    assert NEWER_SYNTAX.findall(sources("*.js")) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_it_plays_with_every_newer_interface_taken_away(house, devices):
    anna, code = await host(house)
    link, script = f"{house.url}/{code}", SAFARI.script()
    bruno = await guest(devices, link, "Bruno", script=script, size=(768, 1024))
    assert not await bruno.evaluate("[].at || navigator.wakeLock || window.structuredClone")
    await say(bruno, "/invite")
    await bruno.get_by_role("dialog").get_by_role("button", name="Copy").first.tap()
    await bruno.locator("#dialog-close").tap()
    anna.type("start\n")
    hers, his = await asyncio.gather(type_to_the_end(anna), tap_to_the_end(bruno))
    assert hers == his
