"""What a start costs with much in store: `python -m tests.bench.startup`."""

import asyncio
import contextlib
import signal
import sys
import tempfile
import time
from pathlib import Path

import msgspec

from engine.hub import Phase, SaveMove, SaveTable, TableState, codes
from server.garbage import stop_automatic_sweeps
from store.database import Database
from store.folder import DATABASE
from store.schema import open_database
from tests.bench.servers import LOOPBACK, Server
from tests.support.hub import Evening, FakeClock
from tests.support.store import sqlite_journal

PATIENCE = 120


async def played(people, **settings):
    """A table whose game is over, as the journal has it."""
    evening = Evening(clock=FakeClock(time.time()))
    host, *_ = seated = await evening.table(
        *(f"Player {n}" for n in range(people)), speed="instant", **settings
    )
    await host.as_host.start()
    await evening.finish(*seated)
    return await evening.journal.table(host.table.state.id)


def renamed(state, number):
    """With keys of their real length."""
    return state.replace("SHA256:Player", f"SHA256:{number:041}").replace("Player", f"P{number}")


def store(folder, stored, copies, phase=Phase.FINISHED):
    """Copies of a table, each with its own code and people. One in play lacks its last move."""
    moves = stored.moves if phase is Phase.FINISHED else stored.moves[:-1]
    template = msgspec.json.encode(stored.state).decode()
    db = open_database(folder / DATABASE)
    with contextlib.closing(Database(db)) as database:
        states = [
            msgspec.structs.replace(
                msgspec.json.decode(renamed(template, n), type=TableState),
                id=codes.new_id(),
                code=codes.new_code(),
                deal=msgspec.structs.replace(stored.state.deal, id=codes.new_id()),
                phase=phase,
            )
            for n in range(copies)
        ]
        database.write([SaveTable(state) for state in states])
        first = states[0]
        database.write(
            [SaveMove(first.id, first.deal.id, n, *move) for n, move in enumerate(moves, 1)]
        )
        db.execute(
            "INSERT INTO moves SELECT id, number, json_extract(CAST(state AS TEXT), '$.deal.id'),"
            " seat, verb, target FROM tables CROSS JOIN moves WHERE table_id = ? AND id != ?"
            " ORDER BY id, number",
            (first.id, first.id),
        )
    return len(moves)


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
    kiloro = await played(1, game="kiloro", bots=16, target=1000)
    for title, stored, copies, phase in (
        ("10,000 finished tables of eight", await played(8), 10_000, Phase.FINISHED),
        ("Ten games of Kilòro, 17 players to 1,000", kiloro, 10, Phase.PLAYING),
    ):
        with tempfile.TemporaryDirectory(prefix="tavolata-bench-") as name:
            moves = store(Path(name), stored, copies, phase)
            await measure(f"{title}, {moves:,} moves each", Path(name))
            await measure_replay(Path(name))


if __name__ == "__main__":
    asyncio.run(main())
