"""The page in real Chromium, slowed to a cheap phone on a poor connection."""

import asyncio
import statistics
from contextlib import suppress

from engine.games import GAMES
from engine.games.hands import HandGame
from tests.bench import pages, servers
from tests.bench.servers import LOOPBACK
from tests.support.browser import launch_chromium
from tests.support.page import sit_down

_SLOWDOWN = 4
_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}
_TABLES = {
    "40 seats": ("saltacavallo dealer=host budget=4", 40),
    "Tombola, six cards": ("tombola cards=6 caller=host", 8),
}
_TIMED = {
    **{game.title: (name, min(game.max_players, 40)) for name, game in GAMES.items()},
    **_TABLES,
    "Games that end at once": ("saltacavallo budget=0.40", 3),
}
"""Every game at its fullest table."""
_MOVES, _WARMING = 1000, 100
_TO_DRAW_THE_ROOM = 1
_TO_ANSWER = 0.2
"""Seconds of silence after which the game may be over."""

_WHEN_READY = """
new MutationObserver((_, watcher) => {
  if (document.getElementById("enter")?.disabled !== false) return;
  watcher.disconnect();
  window.readyAt = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["disabled"] });
"""
_BYTES = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
_PLAY = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((t) => t.duration)))
    .observe({ type: "longtask" });
  const offered = ["#go:enabled", "#my-hand button:enabled"];
  setInterval(() => offered.map((each) => document.querySelector(each)).find(Boolean)?.click(), 50);
}"""


async def first_visit(options):
    """With an empty cache, from following an invitation until "Sit down" can be pressed."""
    async with servers.tavolata() as server, launch_chromium() as chromium:
        code, visits = await pages.open_table(server, "saltacavallo"), []
        for _ in range(3):
            phone, tools = await _slow_phone(chromium)
            await tools.send("Network.enable")
            await tools.send("Network.emulateNetworkConditions", _NETWORK)
            await phone.add_init_script(_WHEN_READY)
            await phone.goto(_link(server, code), wait_until="commit")
            await sit_down(phone, "Zia")
            visits.append((await phone.evaluate("readyAt") / 1000, await phone.evaluate(_BYTES)))
            await phone.context.close()
        seconds, sizes = zip(*visits, strict=True)
        yield "all", {"seconds": statistics.median(seconds), "bytes": max(sizes)}


async def in_play(options):
    """The longest task, from the deal on, at a move a second."""
    async with servers.tavolata() as server, launch_chromium() as chromium:
        for name, (settings, seats) in _TIMED.items():
            phone, _, table = await _seated(server, chromium, settings, seats)
            with suppress(TimeoutError):
                async with asyncio.timeout(2 * options.seconds):
                    await table.play(_MOVES, pause=1)
            tasks = await phone.evaluate("longTasks")
            figures = {"long_tasks": len(tasks), "longest_task_ms": max(tasks, default=0)}
            yield name, figures | {"moves": table.moves, "page_errors": len(chromium.errors)}
            await phone.context.close()


async def memory(options):
    """Over a thousand moves without pauses."""
    async with servers.tavolata() as server, launch_chromium() as chromium:
        for name, (settings, seats) in _TABLES.items():
            figures = {}
            phone, tools, table = await _seated(
                server, chromium, f"{settings} speed=instant", seats
            )
            await tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            for stage, moves in (("before", _WARMING), ("after", _MOVES)):
                await table.play(moves, pause=0)
                await tools.send("HeapProfiler.collectGarbage")
                heap = await tools.send("Runtime.getHeapUsage")
                figures[f"megabytes_{stage}"] = heap["usedSize"] / 1e6
                figures[f"nodes_{stage}"] = (await tools.send("Memory.getDOMCounters"))["nodes"]
            yield name, figures | {"page_errors": len(chromium.errors)}
            await phone.context.close()


class _Friends:
    """All the others at the phone's table. The first is its host."""

    def __init__(self, players):
        self._players, self.moves = players, 0

    async def play(self, moves, pause):
        """What all must answer at once, such as buying cards, is done without a pause."""
        host = self._players[0]
        while moves:
            due = [player for player in self._players if player.may_move]
            news = [player.listen() for player in self._players]
            if due:
                due[0].move()
                self.moves += 1
            if (await asyncio.wait(news, timeout=_TO_ANSWER))[1]:
                host.again()
            if len(due) == 1:
                moves -= 1
                await asyncio.sleep(pause)


async def _seated(server, chromium, settings, seats):
    friends = await pages.seat_friends(server, settings, seats - 1)
    for friend in friends:
        friend.has_a_hand = isinstance(GAMES[settings.split()[0]], HandGame)
    phone, tools = await _slow_phone(chromium)
    await phone.goto(_link(server, friends[0].word))
    await sit_down(phone, "Zia")
    await phone.wait_for_load_state("networkidle")
    await asyncio.sleep(_TO_DRAW_THE_ROOM)
    await phone.evaluate(_PLAY)
    friends[0].start()
    return phone, tools, _Friends(friends)


async def _slow_phone(chromium):
    phone = await chromium.phone()
    tools = await phone.context.new_cdp_session(phone)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
    return phone, tools


def _link(server, code):
    return f"http://{LOOPBACK}:{server.web_port}/{code}"
