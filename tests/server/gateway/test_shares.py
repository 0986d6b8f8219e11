import asyncio

import pytest

from engine.hub.tasks import for_everybody
from engine.presentation.session.session import Session
from server.gateway.identity import Identity
from server.gateway.shares import Shares
from tests.support.terminal import Terminal
from tui.app import TavolataApp
from tui.art.palette import Look


class Core:
    """Time passes, and work is done, only when a test says so."""

    def __init__(self):
        self.now = self.worked = 0.0
        self.shares = Shares(lambda: self.now, lambda: self.worked)

    def share(self, number, address):
        return self.shares.of(Identity(number, address))

    def work(self, seconds):
        self.now += seconds
        self.worked += seconds

    def flooded(self, greedy, other=None):
        """The part of ten minutes that the greedy get."""
        while self.now < 600:
            if other:
                other.call(self.work, 0)
            ready = next((share for share in greedy if not share.wait), None)
            if ready:
                ready.call(self.work, 0.05)
            else:
                self.now += 0.05
        return self.worked / self.now


def test_a_connection_gets_a_tenth_however_many_windows_it_has():
    core = Core()
    windows = [core.share(1, "192.0.2.1") for _ in range(4)]
    assert 0.05 < core.flooded(windows, core.share(2, "192.0.2.1")) <= 0.1


def test_an_address_gets_a_quarter_however_many_connections_it_has():
    core = Core()
    connections = [core.share(n, f"2001:db8::{n}") for n in range(1, 30)]
    assert 0.15 < core.flooded(connections, core.share(99, "192.0.2.2")) <= 0.25


def test_work_in_crumbs_is_paid_for_in_full():
    core = Core()
    crumbs, loaf = core.share(1, "192.0.2.1"), core.share(2, "192.0.2.2")
    core.share(3, "192.0.2.3").call(core.work, 0)
    for _ in range(7001):
        crumbs.call(core.work, 0.0001)
    waited = crumbs.wait
    loaf.call(core.work, 0.7001)
    # The last two milliseconds may have yet to be booked, and cost 25 of waiting.
    assert 0 < loaf.wait - waited == pytest.approx(0.7001, abs=0.025)


def test_with_nobody_else_there_is_no_limit():
    core = Core()
    assert core.flooded([core.share(1, "192.0.2.1")]) == 1


def test_a_family_behind_one_address_never_waits():
    core = Core()
    core.share(99, "192.0.2.2").call(core.work, 0.01)
    family = [core.share(n, "192.0.2.1") for n in range(20)]
    for cost in [0.08, *[0.005] * 20]:  # They all arrive at once, and then play.
        for share in family:
            share.call(core.work, cost)
            assert not share.wait
        core.now += 1


async def test_a_share_pays_for_its_own_tasks_and_not_for_what_runs_between():
    core = Core()
    idle, busy = core.share(1, "192.0.2.1"), core.share(2, "192.0.2.2")

    async def toil():
        core.work(2)

    async def delegate():
        await asyncio.create_task(toil())

    await asyncio.gather(idle.run(asyncio.sleep(0)), busy.run(delegate()), toil())
    assert (idle.wait, busy.wait > 0) == (0, True)


async def test_nobody_pays_for_the_hubs_work_by_setting_it_off():
    core = Core()
    other, mover = core.share(1, "192.0.2.1"), core.share(2, "192.0.2.2")

    async def toil():
        core.work(2)

    async def move():
        await for_everybody(toil())

    await asyncio.gather(other.run(asyncio.sleep(0)), mover.run(move()))
    assert (core.worked, mover.wait) == (2, 0)


@pytest.mark.parametrize("cause", ["key", "resize", "news"])
async def test_a_screen_that_has_had_its_share_waits_and_then_catches_up(evening, cause):
    core = Core()
    anna, bruno = await evening.table("Anna", "Bruno")
    share = core.share(1, "192.0.2.1")
    terminal = Terminal(meter=share)
    async with terminal.running(TavolataApp(Session(anna, None), Look())):
        core.share(2, "192.0.2.2").call(core.work, 0)
        share.call(core.work, 0.544)
        terminal.writes.clear()
        if cause == "key":
            terminal.feed("?")
        elif cause == "resize":
            terminal.remote.resize(70, 22)
        else:
            bruno.say("ciao")
        for _ in range(200):
            await asyncio.sleep(0)
        assert terminal.writes == []
        core.now += 1
        await terminal.until(lambda: terminal.writes)
