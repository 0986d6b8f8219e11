"""With no `capacity` set, the server turns newcomers away by what it measures."""

import asyncio
import math

import pytest

from engine.hub import Limits
from engine.phrases import Refused
from server import capacity
from server.capacity import Capacity
from server.health import Monitor, TimedSelector
from tests.support.hub import Evening
from tests.support.ssh import until
from tui.felt import load


@pytest.fixture
def speeds(monkeypatch):
    """What each measurement will find."""
    found = []

    async def measure():
        return found.pop(0)

    monkeypatch.setattr(capacity, "samples_a_second", measure)
    return found


async def test_half_the_core_carries_half_as_many_and_one_bad_minute_does_not_count(speeds):
    speeds += [8000, 8000, 10, 4000, 4000]
    watched = Capacity()
    whole, *later = [await watched.after(0, 500, 60 * minute) for minute in range(5)]
    assert later == [whole, whole, whole / 2, whole / 2]


async def test_a_bad_first_measure_is_outvoted_within_seconds(speeds):
    speeds += [10, 8000, 8000]
    watched = Capacity()
    found = [await watched.after(0, 500, second) for second in range(60)]
    assert found[0] == 100 < 500 < found[10] == found[-1]


async def test_a_family_is_neither_measured_for_nor_turned_away(speeds):
    assert await Capacity().after(0, 99, 0) == math.inf
    speeds.append(1)
    assert await Capacity().after(5, 100, 0) == 100


async def test_nobody_new_is_let_in_while_it_lags_but_a_hiccup_does_not_count(speeds):
    speeds += [8000] * 3
    watched = Capacity()
    lags = [0] * 50 + [1] * 5 + [0.1] * 25 + [0] * 30
    found = [await watched.after(lag, 500, number / 10) for number, lag in enumerate(lags)]
    assert found[54] == found[-1] == found[0] > 500 > found[79]


@pytest.mark.parametrize(("configured", "is_full"), [(None, True), (101, False)])
async def test_the_measure_reaches_the_door_unless_a_capacity_is_set(
    speeds, monkeypatch, configured, is_full
):
    monkeypatch.setattr(load, "gauge", load.Gauge())
    speeds += [1] * 3
    evening = Evening(Limits(capacity=configured))
    for number in range(100):
        await evening.connect(f"P{number}")
    evening.journal.failing = False
    monitor = Monitor(evening.hub, evening.journal, TimedSelector())
    watching = asyncio.create_task(monitor.watch())
    await until(lambda: monitor.health().worst_lag > 0)
    watching.cancel()
    assert (load.gauge.capacity < 100) is is_full
    if not is_full:
        await evening.connect("Anna")
    with pytest.raises(Refused, match="The server is full"):
        await evening.connect("Bruno")
