"""The benchmark: `make bench`. It needs Linux and two idle cores, and stays on loopback."""

import argparse
import asyncio
import gc
import json
import os
import platform
import re
import resource
import signal
import sys
import time
import traceback
from contextlib import aclosing
from importlib.metadata import version
from pathlib import Path

from tests.bench import phone, report, scenes
from tests.bench.experts import experts
from tests.bench.history import history
from tests.bench.servers import CORES
from tests.bench.soak import soak

SCENES = {
    "pages": scenes.page_ramp,
    "page-restart": scenes.page_restart,
    "terminals": scenes.terminal_ramp,
    "burst": scenes.burst,
    "beside": scenes.beside,
    "admitted": scenes.admitted,
    "terminal-restart": scenes.terminal_restart,
    "first-visit": phone.first_visit,
    "in-play": phone.in_play,
    "page-memory": phone.memory,
    "startup": scenes.startup,
    "history": history,
    "experts": experts,
    "stillness": scenes.stillness,
    "usual": scenes.usual,
    "seats": scenes.seats,
    "lobby": scenes.lobby,
}
_ON_BOTH_CORES = ("first-visit", "in-play", "page-memory", "startup", "history")
_SECONDS, _A_SCENE, _IN_ALL = 10, 420, 2400
"""The usual length of a measurement, and the time allowed at that length."""


class Figures:
    """By scene, then by run. They are saved at every change, beside those of other scenes."""

    def __init__(self, path):
        self._path = path
        self.found = json.loads(path.read_text()) if path.exists() else {}
        self.found["machine"] = machine()

    def add(self, scene, name, run):
        run = {key: round(v, 3) if isinstance(v, float) else v for key, v in run.items()}
        print(f"{scene}, {name}:", *(f"{key}={v}" for key, v in run.items()), file=sys.stderr)
        self.found[scene][name] = run
        self._path.write_text(json.dumps(self.found, indent=1, ensure_ascii=False) + "\n")


def run_scene(name, scene, options, figures, seconds):
    """False if it failed. What it had measured by then is kept."""

    async def run():
        async with asyncio.timeout(seconds), aclosing(scene(options)) as runs:
            async for each in runs:
                figures.add(name, *each)

    os.sched_setaffinity(0, CORES if name in _ON_BOTH_CORES else CORES[1:] or CORES)
    figures.found[name], began = {}, time.monotonic()
    try:
        asyncio.run(run())
    except Exception as error:
        traceback.print_exc()
        figures.add(name, "failed", {"error": repr(error)})
    gc.collect()
    print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return "failed" not in figures.found[name]


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "processor": model[1] if model else platform.machine(),
        "cores": len(CORES),
        "python": platform.python_version(),
        **{name: version(name) for name in ("aiohttp", "asyncssh", "textual")},
    }


def parse():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="*", choices=SCENES, metavar="SCENE", help=", ".join(SCENES))
    add("--seconds", type=int, default=_SECONDS, help="the length of each measurement")
    add("--players", type=int, nargs="+", help="the steps, in place of a scene's own")
    add("--commit", default="f137c87", help="the earlier commit, for the scene beside")
    add("--soak", action="store_true", help="watch memory and the log instead")
    add("--minutes", type=int, default=30, help="the length of the soak")
    add("--out", type=Path, default=Path("build/bench"), help="the folder to write")
    return parser.parse_args()


def main():
    options = parse()
    # So that its servers are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    # A pause to collect garbage here would be counted against the server.
    gc.disable()
    options.out.mkdir(parents=True, exist_ok=True)
    figures, failed = Figures(options.out / "figures.json"), []
    if options.soak:
        if not run_scene("soak", soak, options, figures, 60 * options.minutes + _A_SCENE):
            failed.append("soak")
    else:
        stretch = max(1, options.seconds / _SECONDS)
        end = time.monotonic() + _IN_ALL * stretch
        for name in SCENES if options.only is None else options.only:
            allowed = min(_A_SCENE * stretch, end - time.monotonic())
            if allowed <= 0 or not run_scene(name, SCENES[name], options, figures, allowed):
                failed.append(name)

    (options.out / "tables.md").write_text(tables := report.tables(figures.found))
    if not options.only:
        print(tables)
    print(f"Written to {options.out}")
    sys.exit(f"Failed, or out of time: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
