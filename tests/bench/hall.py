"""The tables that are playing on one server, and the figures of a stretch of their play."""

import asyncio
import contextlib
import itertools
import statistics
import time

from tests.bench import crowd
from tests.bench.bare import SEATS

FIRST_GAMES = ("saltacavallo", "kiloro")
GAMES = (*FIRST_GAMES, "briscola")
_IN_PAIRS = {"briscola": 4}
_AT_ONCE = 16


class Hall(contextlib.AbstractContextManager):
    def __init__(self, server, games=GAMES, seats=SEATS):
        """A yardstick has tables of the same sizes, which need no opening."""
        self.server, self.tables = server, []
        self._games, self._seats = itertools.cycle(games), seats
        self._names = itertools.count()
        self._empty_megabytes = server.megabytes()

    def __exit__(self, *_):
        for player in self.players:
            player.hang_up()
        for table in self.tables:
            table.stop()

    @property
    def players(self):
        return [player for table in self.tables for player in table.players]

    async def fill(self, door, players, start_within=2):
        """`door` is `terminals` or `pages`. Tables are added until so many play in all."""
        await self.start(await self.seat(door, players), start_within)

    async def seat(self, door, players):
        wanted, before = iter(range((players - len(self.players)) // self._seats)), len(self.tables)

        async def seat_tables():
            for _ in wanted:
                game = next(self._games)
                seats = _IN_PAIRS.get(game, self._seats)
                for _ in range(self._seats // seats):
                    friends = await self._seat(door, game, seats)
                    self.tables.append(crowd.Table(friends, chats=not self.server.is_yardstick))

        await asyncio.gather(*(seat_tables() for _ in range(_AT_ONCE)))
        return self.tables[before:]

    async def start(self, tables, within):
        began = time.perf_counter()
        for number, table in enumerate(tables):
            await asyncio.sleep(began + within * number / len(tables) - time.perf_counter())
            table.start()

    async def measure(self, seconds, settle=0):
        await asyncio.sleep(settle)
        return await self.measure_during(asyncio.sleep(seconds))

    async def measure_during(self, work):
        server, players = self.server, self.players
        for table in self.tables:
            table.moves.clear()
            table.lines.clear()
        for player in players:
            player.updates = player.bytes = 0
        began, cpu, own_cpu = time.perf_counter(), server.cpu_seconds(), time.process_time()
        work, samples = asyncio.ensure_future(work), [await server.metrics()]
        while not work.done():
            await asyncio.wait([work], timeout=2)
            samples.append(await server.metrics())
        work.result()
        seconds, cpu = time.perf_counter() - began, server.cpu_seconds() - cpu
        moves = [move for table in self.tables for move in table.moves]
        updates, sent = sum(p.updates for p in players), sum(p.bytes for p in players)
        figures = {
            "players": len(players),
            "seconds": seconds,
            "moves": len(moves),
            "moves_a_table_a_second": len(moves) / len(self.tables) / seconds,
            "updates_a_move": updates / sum(len(t.players) * len(t.moves) for t in self.tables),
            "bytes_an_update": sent / updates,
            "cpu_ms_an_update": 1000 * cpu / updates,
            "cpu_share": cpu / seconds,
            "client_cpu_share": (time.process_time() - own_cpu) / seconds,
            **percentiles(moves),
            "bytes_a_second": sent / len(players) / seconds,
            "most_bytes_a_second": max(player.bytes for player in players) / seconds,
            "megabytes": server.megabytes(),
            "megabytes_a_player": (server.megabytes() - self._empty_megabytes) / len(players),
            "dropped": sum(not player.is_here for player in players),
        }
        if not server.is_yardstick:
            first, last = samples[0], samples[-1]
            animation = statistics.mean(sample["full_animation"] for sample in samples)
            figures["fully_animated_players"] = animation * len(players)
            figures["writes"] = last["journal_writes_total"] - first["journal_writes_total"]
        return figures

    async def _seat(self, door, game, seats):
        if not self.server.is_yardstick:
            friends = await door.seat_friends(self.server, game, seats)
            for friend in friends:
                friend.has_a_hand = game in _IN_PAIRS
            return friends
        name = f"table{next(self._names)}"
        return [await door.connect(self.server, name) for _ in range(seats)]


def percentiles(timings):
    ordered = sorted(1000 * timing.seconds for timing in timings)
    return {
        "p50_ms": statistics.median(ordered),
        "p99_ms": ordered[int(0.99 * len(ordered))],
        "worst_ms": ordered[-1],
    }


@contextlib.asynccontextmanager
async def comings_and_goings(server, door, a_second):
    """Yields the counts of those who `passed` through, and of those who `failed` to."""
    codes = [await door.open_table(server, GAMES[0]) for _ in range(4)]
    counts = {"passed": 0, "failed": 0}

    async def visit(code):
        try:
            await door.pass_through(server, code)
            counts["passed"] += 1
        except OSError:
            counts["failed"] += 1

    async def arrive():
        async with asyncio.TaskGroup() as visits:
            began = time.perf_counter()
            for number, code in enumerate(itertools.cycle(codes)):
                await asyncio.sleep(began + number / a_second - time.perf_counter())
                visits.create_task(visit(code))

    arrivals = asyncio.create_task(arrive())
    try:
        yield counts
    finally:
        arrivals.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await arrivals
