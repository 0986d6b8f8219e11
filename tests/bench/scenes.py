"""Each thing that is measured of the server. A scene yields its figures by name, as it goes."""

import asyncio
import itertools
import re
import statistics
import sys
import time
from contextlib import nullcontext

from tests.bench import pages, servers, terminals
from tests.bench.bare import SEATS
from tests.bench.hall import FIRST_GAMES, GAMES, Hall, comings_and_goings, percentiles
from tests.bench.report import NEWCOMERS, lags

_TERMINALS, _PAGES = (8, 104, 304, 504, 752, 1000), (8, 1000, 1504, 2000, 3000, 5000)
_USUAL = (8, 48, 96)
_TERMINALS_AT_ONCE, _PAGES_AT_ONCE = (304, 1000), (1000, 5000)
_BESIDE, _A_STEP, _HALVED_FOR = (240,), 128, 300
_DOORS = {"terminals": terminals, "pages": pages}
_PAST_A_FAMILY, _TO_MEASURE = {terminals: 40, pages: 104}, 8
"""So many make the server measure itself, which takes it so many seconds."""
_BUSY = 500
"""From this many players on, newcomers are tried too."""
_NEWCOMERS_A_SECOND = 5
_TO_SETTLE = 8
"""Seconds for the news of the last arrival to fade."""


async def terminal_ramp(options):
    async with servers.tavolata() as server:
        wait, cipher = await _first_frame(server)
        yield "first frame", {"p50_ms": wait}
        runs = []
        async for name, run in _ramp(server, terminals, options.players or _TERMINALS, options):
            if name != NEWCOMERS:
                runs.append(run)
            yield name, run
    for like in _ends(runs):
        async with servers.yardstick("floor", cipher, *_shape(like)) as server:
            yield "floor's first frame", {"p50_ms": (await _first_frame(server))[0]}
            yield f"floor {like['players']}", await _floor(server, terminals, like, options)


async def page_ramp(options):
    async with servers.tavolata() as server:
        runs = []
        async for name, run in _ramp(server, pages, options.players or _PAGES, options):
            if name != NEWCOMERS:
                runs.append(run)
            yield name, run
    for like in _ends(runs):
        async with servers.yardstick("page_floor", *_shape(like)) as server:
            yield f"floor {like['players']}", await _floor(server, pages, like, options)


async def burst(options):
    for players in options.players or _TERMINALS_AT_ONCE:
        async with servers.tavolata() as server:
            with Hall(server) as hall:
                await hall.seat(terminals, players)
                yield str(players), await _burst(hall, options)


async def beside(options):
    """The burst on an earlier commit and on this checkout, turn about, at games that both have."""
    for round_, commit in itertools.product((1, 2), (options.commit, None)):
        async with servers.tavolata(commit) as server:
            with Hall(server, FIRST_GAMES) as hall:
                await hall.seat(terminals, (options.players or _BESIDE)[0])
                yield f"{commit or 'now'} {round_}", await _burst(hall, options)


async def admitted(options):
    """With nothing configured, as many as the server lets in: the burst, then steady play."""
    for (name, door), core in itertools.product(_DOORS.items(), ("whole", "half")):
        with servers.half_the_core(_HALVED_FOR) if core == "half" else nullcontext():
            async with servers.tavolata(can_be_full=True) as server:
                with Hall(server) as hall:
                    await _seat_until_full(hall, door)
                    yield f"{name}, {core} core, burst", await _burst(hall, options)
                    for table in hall.tables:
                        table.hush()
                    yield f"{name}, {core} core", await hall.measure(options.seconds, settle=2)


async def terminal_restart(options):
    for players in options.players or _TERMINALS_AT_ONCE:
        yield str(players), await _restart(terminals, players, patience=75)


async def page_restart(options):
    for players in options.players or _PAGES_AT_ONCE:
        yield str(players), await _restart(pages, players, patience=40)


async def usual(options):
    """More and more players, until it lags."""
    async with servers.yardstick("usual", terminals.CIPHERS[1]) as server:
        with Hall(server, FIRST_GAMES) as hall:
            for players in options.players or _USUAL:
                await hall.fill(terminals, players, start_within=1)
                yield str(players), (run := await hall.measure(options.seconds / 2, settle=1))
                if lags(run):
                    break


async def seats(options):
    """What an update costs at a small table, and at the largest."""
    for count in (4, 40):
        async with servers.tavolata() as server:
            with Hall(server, ["saltacavallo dealer=host"], count) as hall:
                await hall.fill(terminals, 80, start_within=1)
                yield str(count), await hall.measure(options.seconds / 2, settle=2)


async def lobby(options):
    """What a terminal in the lobby costs, while the first public table fills and empties."""
    async with servers.tavolata() as server:
        hosts = []
        for tables in (30, 500):
            while len(hosts) < tables:
                connection = await terminals.log_in(server, "anna", terminals.new_key())
                hosts.append(await connection.create_process("plain"))
                hosts[-1].stdin.write(f"new {GAMES[0]} public=yes\n")
                await hosts[-1].stdout.readuntil("@")
            viewers = [await terminals.in_the_lobby(server) for _ in range(50)]
            await asyncio.sleep(2)
            cpu = server.cpu_seconds()
            for line in ("bot\n", "remove Gino\n"):
                hosts[0].stdin.write(line)
                await asyncio.sleep(3)
            cost = 1000 * (server.cpu_seconds() - cpu) / len(viewers) / 6
            yield str(tables), {"cpu_ms_a_viewer_a_second": cost}
            for viewer in viewers:
                viewer.hang_up()


async def stillness(options):
    """A waiting room and a lobby in which nothing happens. Heartbeats are not counted."""
    async with servers.tavolata() as server:
        doors = {
            name: [
                *await door.seat_friends(server, GAMES[0], SEATS),
                await door.in_the_lobby(server),
            ]
            for name, door in _DOORS.items()
        }
        await asyncio.sleep(_TO_SETTLE)
        before = {name: sum(player.bytes for player in doors[name]) for name in doors}
        await asyncio.sleep(options.seconds)
        for name, players in doors.items():
            sent = sum(player.bytes for player in players) - before[name]
            dropped = sum(not player.is_here for player in players)
            yield name, {"bytes": sent, "seconds": options.seconds, "dropped": dropped}


async def startup(options):
    """In a process of its own, since it changes how garbage is collected."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "tests.bench.startup", stdout=asyncio.subprocess.PIPE
    )
    told = (await process.communicate())[0].decode()
    for title, report in re.findall(r"^(\S.*)\n((?: .*\n)+)", told, re.MULTILINE):
        stops = re.findall(r"exit 0 after ([\d.]+)", report)
        figures = {
            "listening_seconds": float(re.search(r"listening after ([\d.]+)", report)[1]),
            "megabytes": float(re.search(r"(\d+) MB", report)[1]),
            "stopping_seconds": max(float(stops[0]), float(stops[1])),
        }
        yield title, figures
    if process.returncode:
        raise RuntimeError(f"tests.bench.startup ended with status {process.returncode}")


async def _ramp(server, door, steps, options):
    """More and more players, until it lags. Each run with newcomers replaces the one before."""
    seconds = options.seconds
    with Hall(server) as hall:
        for players in steps:
            await hall.fill(door, players)
            # A game begins with some seconds in which the table draws for the deal.
            yield str(players), (run := await hall.measure(seconds, settle=seconds / 2))
            if lags(run):
                break
            if players >= _BUSY:
                async with comings_and_goings(server, door, _NEWCOMERS_A_SECOND) as counts:
                    run = await hall.measure(seconds, settle=2)
                yield NEWCOMERS, run | counts


async def _burst(hall, options):
    """Every table starts in the same second, and somebody at each says a line a second."""
    await asyncio.sleep(3)

    async def evening():
        for table in hall.tables:
            table.chatter()
        await hall.start(hall.tables, within=1)
        await asyncio.sleep(1.5 * options.seconds - 1)

    began, run = time.perf_counter(), await hall.measure_during(evening())
    timings = [each for table in hall.tables for each in (*table.moves, *table.lines)]
    seconds = {}
    for timing in sorted(timings):
        seconds.setdefault(int(timing.at - began), []).append(timing)
    by_second = [round(percentiles(each)["p99_ms"]) for each in seconds.values()]
    return run | percentiles(timings) | {"p99_ms_by_second": by_second}


async def _seat_until_full(hall, door):
    """Until the server's own figures say that another table would not fit."""
    room, pause = _PAST_A_FAMILY[door], _TO_MEASURE
    while room >= SEATS:
        await hall.seat(door, len(hall.players) + int(min(room, _A_STEP)))
        await asyncio.sleep(pause)
        now, pause = await hall.server.metrics(), 1
        room = (now["capacity"] - now["load"]) * len(hall.players) / now["load"]


async def _floor(server, door, like, options):
    with Hall(server) as hall:
        await hall.fill(door, like["players"], start_within=1)
        return await hall.measure(options.seconds / 2, settle=1)


async def _restart(door, players, patience):
    """From the moment that the new process listens until the last player is back in their seat."""
    async with servers.tavolata() as server:
        with Hall(server) as hall:
            await hall.fill(door, players)
            await asyncio.sleep(4)
            for table in hall.tables:
                table.stop()
            began = time.perf_counter()
            await server.restart()
            down = time.perf_counter() - began
            for table in hall.tables:
                table.resume()
            returns = [asyncio.create_task(player.come_back()) for player in hall.players]
            run = await hall.measure_during(asyncio.wait(returns, timeout=patience))
            for each in returns:
                if not each.cancel():
                    each.result()
            return run | {"down_seconds": down}


async def _first_frame(server):
    """The median wait in milliseconds, and the cipher that was agreed."""
    waits = []
    for _ in range(20):
        player = await terminals.connect(server, "anna")
        waits.append(player.first_frame)
        player.hang_up()
        await asyncio.sleep(0.03)
    return 1000 * statistics.median(waits), player.connection.get_extra_info("recv_cipher")


def _shape(run):
    """The size of its updates, and how many make a move."""
    return round(run["bytes_an_update"]), max(1, round(run["updates_a_move"]))


def _ends(runs):
    """The first, and the last that kept up."""
    return runs[:1] + [run for run in runs[1:] if not lags(run)][-1:]
