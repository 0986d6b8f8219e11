"""Each thing that is measured."""

import asyncio
import contextlib
import itertools
import statistics
import sys
import time

from tests.bench import crowd, servers
from tests.bench.bare import SEATS

GAMES = ("saltacavallo", "kiloro")
LATE_MS = 100
_AT_ONCE = 8


class Hall:
    """The tables that are playing on one server."""

    def __init__(self, server, games=None, seats=SEATS):
        """Without `games`, the server is a yardstick: its tables need no opening."""
        self.server, self.tables = server, []
        self._games, self._seats = games and itertools.cycle(games), seats
        self._names = itertools.count()

    @property
    def players(self):
        return [player for table in self.tables for player in table.players]

    async def fill(self, players):
        wanted = iter(range(players // self._seats - len(self.tables)))
        seated = []

        async def seat_tables():
            for _ in wanted:
                seated.append(await self._seat())

        await asyncio.gather(*(seat_tables() for _ in range(_AT_ONCE)))
        for friends in seated:
            self.tables.append(crowd.Table(friends, chats=bool(self._games)))
            await asyncio.sleep(2 / len(seated))

    async def measure(self, label, seconds, settle):
        await asyncio.sleep(settle)
        server, players = self.server, self.players
        for table in self.tables:
            table.latencies.clear()
        for player in players:
            player.updates = player.bytes = 0
        began, cpu, own_cpu = time.perf_counter(), server.cpu_seconds(), time.process_time()
        animation = []
        while time.perf_counter() - began < seconds:
            await asyncio.sleep(1)
            animation.append((await server.metrics()).get("full_animation"))
        seconds, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
        latencies = sorted(each for table in self.tables for each in table.latencies)
        updates, sent = sum(p.updates for p in players), sum(p.bytes for p in players)
        figures = {
            "players": len(players),
            "moves": len(latencies),
            "moves_a_table_a_second": len(latencies) / len(self.tables) / seconds,
            "updates_a_move": updates / self._seats / len(latencies),
            "bytes_an_update": sent / updates,
            "cpu_ms_an_update": 1000 * cpu / updates,
            "cpu_ms_a_viewer_a_move": 1000 * cpu / self._seats / len(latencies),
            "cpu_share": cpu / seconds,
            "client_cpu_share": (time.process_time() - own_cpu) / seconds,
            "p50_ms": 1000 * statistics.median(latencies),
            "p99_ms": 1000 * latencies[int(0.99 * len(latencies))],
            "worst_ms": 1000 * latencies[-1],
            "most_bytes_a_second": max(player.bytes for player in players) / seconds,
            "megabytes": server.megabytes(),
        }
        if self._games:
            figures["fully_animated_players"] = statistics.mean(animation) * len(players)
        return tell(label, figures)

    def close(self):
        for table in self.tables:
            table.close()

    async def _seat(self):
        port = self.server.port
        if self._games:
            return await crowd.seat_friends(port, next(self._games), self._seats)
        name = f"table{next(self._names)}"
        return [await crowd.Player.connect(port, name) for _ in range(self._seats)]


def tell(label, figures):
    figures = {name: round(value, 3) for name, value in figures.items()}
    print(label, *(f"{name}={value}" for name, value in figures.items()), file=sys.stderr)
    return figures


@contextlib.asynccontextmanager
async def comings_and_goings(port, a_second):
    """Yields the list of each newcomer's wait for a first frame."""
    codes = [await crowd.open_table(port, GAMES[0], crowd.new_key()) for _ in range(4)]
    waits = []

    async def visit(code):
        waits.append(await crowd.pass_through(port, code))

    async def arrive(visits):
        began = time.perf_counter()
        for number, code in enumerate(itertools.cycle(codes)):
            await asyncio.sleep(began + number / a_second - time.perf_counter())
            visits.create_task(visit(code))

    async with asyncio.TaskGroup() as visits:
        arrivals = visits.create_task(arrive(visits))
        yield waits
        arrivals.cancel()


async def first_frame(port, label):
    waits = []
    for _ in range(40):
        player = await crowd.Player.connect(port, "anna")
        waits.append(player.first_frame)
        player.hang_up()
        await asyncio.sleep(0.05)
    cipher = player.connection.get_extra_info("recv_cipher")
    return tell(label, {"p50_ms": 1000 * statistics.median(waits)}), cipher


async def tavolata(steps, seconds):
    async with servers.tavolata() as server:
        with contextlib.closing(Hall(server, GAMES)) as hall:
            connect, cipher = await first_frame(server.port, "tavolata first frame")
            ramp = []
            for players in steps:
                await hall.fill(players)
                # One table makes few moves, so it is given longer.
                length = seconds * (3 if players == SEATS else 1)
                ramp.append(await hall.measure("tavolata", length, settle=seconds / 2))
            async with comings_and_goings(server.port, 5) as waits:
                # The server reports its longest stall of the last minute.
                churn = await hall.measure("tavolata, coming and going", 3 * seconds, settle=3)
                stall = (await server.metrics())["loop_worst_lag_seconds"]
            churn |= tell("stall", {"connections": len(waits), "longest_stall_ms": 1000 * stall})
    return {"first_frame": connect, "cipher": cipher, "ramp": ramp, "churn": churn}


async def floor(cipher, like, seconds):
    """The same players, and the same updates of the same size, as the run that it is `like`."""
    size, updates = round(like["bytes_an_update"]), max(1, round(like["updates_a_move"]))
    async with servers.yardstick("floor", cipher, size, updates) as server:
        with contextlib.closing(Hall(server)) as hall:
            connect, _ = await first_frame(server.port, "floor first frame")
            await hall.fill(like["players"])
            return {**await hall.measure("floor", seconds, 2), "first_frame_ms": connect["p50_ms"]}


async def usual(cipher, steps, seconds):
    """More and more players, until it lags."""
    ramp = []
    async with servers.yardstick("usual", cipher) as server:
        with contextlib.closing(Hall(server)) as hall:
            for players in steps:
                await hall.fill(players)
                ramp.append(await hall.measure("usual", seconds, settle=2))
                if ramp[-1]["p50_ms"] > 2 * LATE_MS:
                    break
    return ramp


async def seats(count, players, seconds):
    async with servers.tavolata() as server:
        with contextlib.closing(Hall(server, GAMES[:1], count)) as hall:
            await hall.fill(players)
            # Forty players take a while to draw for the deal.
            return await hall.measure(f"{count} seats", seconds, settle=30)


async def stillness(seconds):
    """A waiting room and a lobby in which nothing happens."""
    async with servers.tavolata() as server:
        players = await crowd.seat_friends(server.port, GAMES[0], SEATS)
        players.append(await _in_the_lobby(server.port))
        await asyncio.sleep(3)
        before = sum(player.bytes for player in players)
        await asyncio.sleep(seconds)
        return tell("stillness", {"bytes": sum(player.bytes for player in players) - before})


async def lobby(tables, viewers, seconds):
    """What a viewer of the lobby costs, while the first public table fills and empties."""
    async with servers.tavolata() as server:
        hosts = []
        for _ in range(tables):
            connection = await crowd.log_in(server.port, "anna", crowd.new_key())
            hosts.append(await connection.create_process("plain"))
            hosts[-1].stdin.write(f"new {GAMES[0]} public=yes\n")
            await hosts[-1].stdout.readuntil("@")
        players = [await _in_the_lobby(server.port) for _ in range(viewers)]
        await asyncio.sleep(3)
        cpu, before = server.cpu_seconds(), sum(player.updates for player in players)
        for second in range(int(seconds)):
            hosts[0].stdin.write("remove Gino\n" if second % 6 > 2 else "bot\n" * (second % 6 == 0))
            await asyncio.sleep(1)
        cost = 1000 * (server.cpu_seconds() - cpu) / viewers / int(seconds)
        updates = sum(player.updates for player in players) - before
        return tell(
            "lobby", {"tables": tables, "cpu_ms_a_viewer_a_second": cost, "updates": updates}
        )


async def soak(players, minutes, a_second):
    """Memory, minute by minute, while tables play and people come and go."""
    async with servers.tavolata() as server:
        with contextlib.closing(Hall(server, GAMES)) as hall:
            await hall.fill(players)
            async with comings_and_goings(server.port, a_second) as waits:
                return [
                    {**await hall.measure(f"minute {minute + 1}", 60, 0), "connections": len(waits)}
                    for minute in range(minutes)
                ]


async def _in_the_lobby(port):
    player = await crowd.Player.connect(port, "anna")
    await player.type("\r")
    return player
