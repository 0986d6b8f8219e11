"""The benchmark: `make bench`. It needs Linux and two idle cores, and stays on loopback."""

import argparse
import asyncio
import gc
import json
import os
import platform
import re
import resource
from importlib.metadata import version
from pathlib import Path

from tests.bench import chart, scenes
from tests.bench.servers import CORES

_STEPS = (8, 104, 200, 504, 1000)
_USUAL_STEPS = (8, 16, 24, 48, 96, 144)
_LONGEST = 3600


async def benchmark(steps, seconds):
    ours = await scenes.tavolata(steps, seconds)
    ramp, cipher = ours["ramp"], ours["cipher"]
    return {
        "tavolata": ours,
        "floor": [await scenes.floor(cipher, run, seconds) for run in (*ramp[:2], ramp[-1])],
        "usual": await scenes.usual(cipher, _USUAL_STEPS, seconds),
        "seats": {count: await scenes.seats(count, 120, seconds) for count in (4, 40)},
        "lobby": [await scenes.lobby(tables, 100, seconds) for tables in (30, 500)],
        "stillness": await scenes.stillness(seconds),
    }


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return {
        "processor": model[1] if model else platform.machine(),
        "cores": len(CORES),
        "python": platform.python_version(),
        **{name: version(name) for name in ("asyncssh", "textual")},
    }


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, help="the length of each measurement")
    parser.add_argument("--players", type=int, nargs="+", default=_STEPS, help="the steps")
    parser.add_argument("--soak", action="store_true", help="30 minutes of memory instead")
    parser.add_argument("--out", type=Path, default=Path("build/bench"), help="the folder to write")
    options = parser.parse_args()

    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    os.sched_setaffinity(0, CORES[1:] or CORES)
    # A pause to collect garbage here would be counted against the server.
    gc.disable()
    work = scenes.soak(200, 30, 3) if options.soak else benchmark(options.players, options.seconds)
    figures = asyncio.run(asyncio.wait_for(work, _LONGEST))

    name = "soak" if options.soak else "figures"
    options.out.mkdir(parents=True, exist_ok=True)
    found = {"machine": machine(), **({"minutes": figures} if options.soak else figures)}
    (options.out / f"{name}.json").write_text(json.dumps(found, indent=1) + "\n")
    if not options.soak:
        (options.out / "latency.svg").write_text(chart.draw(figures))
    print(f"Written to {options.out}")


if __name__ == "__main__":
    main()
