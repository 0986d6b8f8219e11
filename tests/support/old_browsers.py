"""What an old browser lacks, as MDN's compatibility data describes it."""

import json
import re
from functools import cache
from typing import NamedTuple

from tests.support.phones import from_npm

_FORGET = """
for (const [owner, member] of %s) {
  if (!member) delete window[owner];
  else if (owner === "Window") delete window[member];
  else if (member.endsWith("_static")) delete window[owner]?.[member.slice(0, -7)];
  else for (const holder of [window[owner], window[owner]?.prototype]) delete holder?.[member];
}
"""


@cache
def _features():
    return json.loads(from_npm("@mdn/browser-compat-data/data.json"))


class OldBrowser(NamedTuple):
    name: str
    version: int

    def lacks(self, feature):
        always = [{"version_added": "1"}]
        ways = feature.get("__compat", {}).get("support", {}).get(self.name, always)
        return not any(
            (since := way["version_added"])
            and since != "preview"
            and float(".".join(since.lstrip("≤").split(".")[:2])) <= self.version
            and not way.keys() & {"prefix", "alternative_name", "flags"}
            for way in (ways if isinstance(ways, list) else [ways])
        )

    def script(self):
        """It takes every newer interface away from a page."""
        owners = _features()["api"] | _features()["javascript"]["builtins"]
        newer = [(owner, "") for owner, feature in owners.items() if self.lacks(feature)]
        # Playwright itself needs it.
        newer = [each for each in newer if each != ("globalThis", "")]
        newer += [
            (owner, member)
            for owner, members in owners.items()
            for member, feature in members.items()
            if member != "__compat" and self.lacks(feature)
        ]
        return _FORGET % json.dumps(newer)

    def too_new_in(self, styles):
        css, styles = _features()["css"], re.sub(r"/\*.*?\*/", "", styles, flags=re.S)
        declared = re.findall(r"(?<![\w-])([a-z][a-z-]*):\s([^;{}]+);", styles)
        used = {name: css["properties"].get(name, {}) for name, _ in declared}
        for name, value in declared:
            # The data dates start and end by flex boxes. Grids always had them.
            for word in set(re.findall(r"[a-z-]+", value)) - {"start", "end"}:
                used[f"{name}: {word}"] = used[name].get(word, {})
        used |= {f":{n}": css["selectors"].get(n, {}) for n in re.findall(r":([a-z-]+)", styles)}
        used |= {f"@{n}": css["at-rules"].get(n, {}) for n in re.findall(r"@([a-z-]+)", styles)}
        functions = css["types"] | css["types"]["color"] | css["types"]["gradient"]
        used |= {
            f"{n}()": functions.get(n, {}) for n in re.findall(r"(?<![:\w-])([a-z-]+)\(", styles)
        }
        # New units, nesting, and a media query's ranges.
        syntax = re.findall(r"\d(?:[dsl]v[hw]|cq[whib]|r?lh)\b|&|@media[^{]*[<>]", styles)
        return {name for name, feature in used.items() if self.lacks(feature)} | set(syntax)
