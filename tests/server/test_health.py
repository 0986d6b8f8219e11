import asyncio
import time

from server.health import Monitor, TimedSelector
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
        monitor = Monitor(evening.hub, journal, TimedSelector())
        watching = asyncio.create_task(monitor.watch())
        await asyncio.sleep(0)
        time.sleep(0.2)  # noqa: ASYNC251
        await until(lambda: reports)
        watching.cancel()
    health = monitor.health()
    assert health.worst_lag == max(reports) >= 0.09
    assert health.memory > 10_000_000


def test_only_waiting_with_nothing_to_do_counts_as_idle():
    async def idle_after(wait):
        await wait()
        return selector.idle

    async def held_up():
        time.sleep(0.01)  # noqa: ASYNC251
        await asyncio.sleep(0)

    selector = TimedSelector()
    with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner:
        assert runner.run(idle_after(held_up)) == 0
        assert runner.run(idle_after(lambda: asyncio.sleep(0.2))) > 0
