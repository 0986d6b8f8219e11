"""Real worker processes, given work that ends when a test says so."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from functools import partial

import pytest

from engine.hub import Unanswered
from server.bots import BotWorkers
from tests.support.ssh import until


@pytest.fixture
async def workers(monkeypatch):
    # However slowly a process starts on this machine.
    monkeypatch.setattr("server.bots._TO_ANSWER", 60)
    workers = BotWorkers(2, patience=0.2)
    yield workers
    pids = workers.pids
    await workers.close()
    for pid in pids:
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


async def thinking_for_ever(workers, address):
    thought = asyncio.ensure_future(workers.run(signal.pause, address))
    await until(lambda: workers.pids)
    return thought


async def test_one_starts_when_first_needed_and_is_used_again(workers):
    assert workers.pids == []
    answers = [await workers.run(os.getpid, address) for address in ("a", "b", "a")]
    assert answers == workers.pids * 3
    assert os.getpriority(os.PRIO_PROCESS, answers[0]) > os.getpriority(os.PRIO_PROCESS, 0)


async def test_one_that_is_killed_in_mid_thought_is_counted_and_replaced(workers):
    thought = await thinking_for_ever(workers, "a")
    os.kill(workers.pids[0], signal.SIGKILL)
    with pytest.raises(Unanswered):
        await thought
    assert await workers.run(partial(pow, 2, 10), "a") == 1024
    assert workers.outcomes == {"answered": 1, "behind": 0, "died": 1}


def test_one_ends_in_mid_thought_when_its_input_does():
    """As it does when the server is killed."""
    worker = [sys.executable, "-m", "server.bots"]
    subprocess.run(worker, input=pickle.dumps(signal.pause), timeout=60, check=True)


async def test_one_address_cannot_take_them_all(workers):
    thought = await thinking_for_ever(workers, "a")
    with pytest.raises(Unanswered):
        await workers.run(os.getpid, "a")
    assert await workers.run(os.getpid, "b") == workers.pids[0]
    assert workers.outcomes == {"answered": 1, "behind": 1, "died": 0}
    thought.cancel()


async def test_one_that_is_slow_is_not_waited_for_and_is_left_to_finish(workers, monkeypatch):
    pid = await workers.run(os.getpid, "a")
    monkeypatch.setattr("server.bots._TO_ANSWER", 0.05)
    with pytest.raises(Unanswered):
        await workers.run(signal.pause, "a")
    assert (workers.pids, workers.outcomes["behind"]) == ([pid], 1)


async def test_an_asker_who_goes_leaves_no_answer_for_the_next(workers):
    first = asyncio.ensure_future(workers.run(partial(str, "first"), "a"))
    await until(lambda: workers.pids)
    first.cancel()
    assert [await workers.run(partial(str, n), "b") for n in range(3)] == ["0", "1", "2"]


def test_the_server_does_not_load_numpy():
    check = "import sys, server.serve; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
