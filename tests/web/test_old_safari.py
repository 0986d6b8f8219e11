"""Safari 15.0, which an old iPad is left with, as MDN's compatibility data describes it.

tsc holds the language's own library to ES2018.
"""

import asyncio
import json
import re
from functools import cache

import pytest

from tests.support.phones import from_npm, guest, host, say, tap_to_the_end, type_to_the_end
from tests.support.ssh import ROOT

HARMLESS = {
    "cursor": "an iPad has none",
    "overflow-wrap: anywhere": "the body's break-word is inherited instead",
    ":focus-visible": "the browser draws its own ring",
    "overscroll-behavior": "what is behind a dialog may bounce",
    "scrollbar-width": "its scrollbars hide themselves",
    "mask-image": "also given with a prefix",
    "user-select": "also given with a prefix",
}
NEWER_SYNTAX = re.compile(r"\(\?<[=!]|\bstatic\s*\{|\bwith\s*\{\s*type|^await |\busing \w+ =", re.M)
FORGET = """
for (const [owner, member] of %s) {
  if (!member) delete window[owner];
  else if (owner === "Window") delete window[member];
  else if (member.endsWith("_static")) delete window[owner]?.[member.slice(0, -7)];
  else for (const holder of [window[owner], window[owner]?.prototype]) delete holder?.[member];
}
"""


@cache
def features():
    return json.loads(from_npm("@mdn/browser-compat-data/data.json"))


def is_too_new(feature):
    ways = (
        feature.get("__compat", {}).get("support", {}).get("safari_ios", [{"version_added": "1"}])
    )
    return not any(
        (since := way["version_added"])
        and since != "preview"
        and float(".".join(since.lstrip("≤").split(".")[:2])) <= 15
        and not way.keys() & {"prefix", "alternative_name", "flags"}
        for way in (ways if isinstance(ways, list) else [ways])
    )


def too_new_in(styles):
    css, styles = features()["css"], re.sub(r"/\*.*?\*/", "", styles, flags=re.S)
    declared = re.findall(r"(?<![\w-])([a-z][a-z-]*):\s([^;{}]+);", styles)
    used = {name: css["properties"].get(name, {}) for name, _ in declared}
    for name, value in declared:
        # The data dates start and end by flex boxes. Grids always had them.
        for word in set(re.findall(r"[a-z-]+", value)) - {"start", "end"}:
            used[f"{name}: {word}"] = {} if name in HARMLESS else used[name].get(word, {})
    used |= {f":{n}": css["selectors"].get(n, {}) for n in re.findall(r":([a-z-]+)", styles)}
    used |= {f"@{n}": css["at-rules"].get(n, {}) for n in re.findall(r"@([a-z-]+)", styles)}
    functions = css["types"] | css["types"]["color"] | css["types"]["gradient"]
    used |= {f"{n}()": functions.get(n, {}) for n in re.findall(r"(?<![:\w-])([a-z-]+)\(", styles)}
    # New units, nesting, and a media query's ranges.
    syntax = re.findall(r"\d(?:[dsl]v[hw]|cq[whib]|r?lh)\b|&|@media[^{]*[<>]", styles)
    return {name for name, feature in used.items() if is_too_new(feature)} | set(syntax)


def sources(pattern):
    return "\n".join(path.read_text() for path in (ROOT / "web").rglob(pattern))


def test_the_styles_need_nothing_newer():
    newer = (
        "@layer { a:has(b) { text-wrap: pretty; overflow: clip; top: 1dvh; color: oklch(0 0 0); } }"
    )
    assert too_new_in(newer) >= {"@layer", ":has", "text-wrap", "overflow: clip", "1dvh", "oklch()"}
    assert too_new_in(sources("*.css")) <= HARMLESS.keys()


def test_the_scripts_would_parse():
    assert NEWER_SYNTAX.findall(sources("*.js")) == []


@pytest.mark.asyncio(loop_scope="module")
async def test_it_plays_with_every_newer_interface_taken_away(house, devices):
    owners = features()["api"] | features()["javascript"]["builtins"]
    newer = [(owner, "") for owner, feature in owners.items() if is_too_new(feature)]
    newer += [
        (owner, member)
        for owner, members in owners.items()
        for member, feature in members.items()
        if member != "__compat" and is_too_new(feature)
    ]
    anna, code = await host(house)
    link, script = f"{house.url}/{code}", FORGET % json.dumps(newer)
    bruno = await guest(devices, link, "Bruno", script=script, size=(768, 1024))
    assert not await bruno.evaluate("[].at || navigator.wakeLock || window.structuredClone")
    await say(bruno, "/invite")
    await bruno.get_by_role("dialog").get_by_role("button", name="Copy").first.tap()
    await bruno.locator("#dialog-close").tap()
    anna.type("start\n")
    hers, his = await asyncio.gather(type_to_the_end(anna), tap_to_the_end(bruno))
    assert hers == his
