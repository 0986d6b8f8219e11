"""What a start costs with much in store: `python -m tests.bench.startup`."""

import asyncio
import contextlib
import signal
import sys
import tempfile
import time
from pathlib import Path

from server.garbage import stop_automatic_sweeps
from store.folder import DATABASE
from tests.bench import stored
from tests.bench.servers import LOOPBACK, Server
from tests.support.hub import Evening, FakeClock
from tests.support.store import sqlite_journal

PATIENCE = 120


@contextlib.asynccontextmanager
async def serving(folder):
    flags = ["--host", LOOPBACK, "--port", "0", "--web-port", "0", "--data-dir", str(folder)]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "server", "serve", *flags),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(PATIENCE):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.wait()


async def terminate(process):
    began = time.monotonic()
    process.send_signal(signal.SIGTERM)
    status = await process.wait()
    return f"exit {status} after {time.monotonic() - began:.2f} s"


async def measure(title, folder):
    print(title)
    began = time.monotonic()
    async with serving(folder) as process:
        if not await process.stdout.readline():
            sys.exit((await process.stderr.read()).decode())
        server, took = Server(process, None, None), time.monotonic() - began
        print(f"  listening after {took:.2f} s, and {server.cpu_seconds():.2f} s of CPU")
        print(f"  {(await process.stderr.readline()).decode().strip()}")
        await asyncio.sleep(2)
        print(f"  {server.megabytes():.0f} MB, two seconds later")
        print(f"  SIGTERM when listening: {await terminate(process)}")
    async with serving(folder) as process:
        # The log appears when the database is opened, just before the tables are read.
        while not (folder / f"{DATABASE}-wal").exists():  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        print(f"  SIGTERM on opening the database: {await terminate(process)}")


async def measure_replay(folder):
    """In this process, where the loop can be watched, and collecting as the server does."""
    stop_automatic_sweeps()
    async with sqlite_journal(folder) as journal:
        hub = Evening(journal=journal, clock=FakeClock(time.time())).hub
        await hub.restore()
        reviving = asyncio.ensure_future(next(iter(hub.tables)).revive())
        began, longest = time.process_time(), 0.0
        while not reviving.done():
            before = time.thread_time()
            await asyncio.sleep(0)
            longest = max(longest, time.thread_time() - before)
        await reviving
        took = time.process_time() - began
        print(f"  replaying one: {took:.2f} s of CPU, at most {longest * 1000:.1f} ms at a stretch")


async def main():
    family = await stored.played(4, game="cucu")
    kiloro = await stored.played(1, game="kiloro", bots=16, target=1000)
    long_games = f"ten games of Kilòro, 17 players to 1,000, {len(kiloro.moves):,} moves each"
    for title, tables in (
        ("nothing in store", ()),
        ("100,000 sleeping tables of four", (stored.asleep(family) for _ in range(100_000))),
        (long_games, (stored.in_play(kiloro) for _ in range(10))),
    ):
        with tempfile.TemporaryDirectory(prefix="tavolata-bench-") as name:
            stored.store(Path(name), tables)
            await measure(title, Path(name))
            if title == long_games:
                await measure_replay(Path(name))


if __name__ == "__main__":
    asyncio.run(main())
