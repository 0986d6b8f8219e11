"""What a table's past costs its present. The hub and the real journal run in this process."""

import tempfile
import time
from pathlib import Path

from engine.hub import Phase
from tests.bench import stored
from tests.support.hub import Evening, FakeClock
from tests.support.plain import Room
from tests.support.store import sqlite_journal

_PAST = (100, 10_000)
_PLAYERS, _GAMES, _ASKED = 4, 30, 200
_SETTINGS = {"game": "cucu", "lives": 1}


async def history(options):
    game = await stored.played(_PLAYERS, **_SETTINGS)
    for games in _PAST:
        with tempfile.TemporaryDirectory(prefix="tavolata-bench-") as name:
            stored.store(Path(name), [stored.with_history(game, games)])
            async with sqlite_journal(Path(name)) as journal:
                evening = Evening(journal=journal, clock=FakeClock(time.time()))
                yield str(games), await _costs(evening, game.state.code, games)


async def _costs(evening, code, games):
    """In CPU of both threads. The moves are those of whole short games, so many end one."""
    people = [await evening.arrive(f"Player {n}", user=code) for n in range(_PLAYERS)]
    host, moves, moving = people[0], 0, 0.0
    for number in range(_GAMES):
        if number:
            await host.as_host.again()
        await host.as_host.start()
        began = time.process_time()
        while host.current.table.phase is Phase.PLAYING:
            moves += bool(await evening.step(*people))
            for person in people:
                person.mailbox.collect()
        moving += time.process_time() - began
    async with Room(evening) as room:
        asker, asking = await room.enter("Player 1", user=code), 0.0
        for _ in range(_ASKED):
            await evening.wait(2)
            began = time.process_time()
            answer = await asker.type("standings")
            asking += time.process_time() - began
            assert str(games + _GAMES) in answer.replace(",", ""), answer
    return {"cpu_ms_a_move": 1000 * moving / moves, "cpu_ms_standings": 1000 * asking / _ASKED}
