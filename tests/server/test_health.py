import asyncio
import time

from server.health import Monitor
from tests.support.hub import Evening
from tests.support.ssh import until
from tests.support.store import sqlite_journal
from tui.felt import load


async def test_a_stalled_loop_shows_in_the_health_and_reaches_the_animation(tmp_path, monkeypatch):
    reports = []
    monkeypatch.setattr(load.gauge, "report", lambda lag, busy: reports.append(lag))
    async with sqlite_journal(tmp_path) as journal:
        evening = Evening(journal=journal)
        await evening.table("Anna", "Bruno", start=True)
        await evening.table("Carla")
        monitor = Monitor(evening.hub, journal)
        watching = asyncio.create_task(monitor.watch())
        await asyncio.sleep(0)
        time.sleep(0.2)  # noqa: ASYNC251
        await until(lambda: reports)
        watching.cancel()
    health = monitor.health()
    assert health.worst_lag == max(reports) >= 0.09
    assert health.memory > 10_000_000
