import gc
import itertools
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from engine.shuffle import sha256
from tests.support.browser import chromium as chromium
from tests.support.hub import Evening
from tests.support.plain import Room

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Python's collector would walk pytest's whole heap again and again."""
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


def pytest_sessionfinish():
    gc.freeze()


@pytest.fixture(autouse=True)
def _the_same_cards_on_every_run(monkeypatch):
    seeds = (sha256(f"test {number}") for number in itertools.count())
    monkeypatch.setattr("engine.hub.tables.dealing.new_seed", seeds.__next__)


@pytest.fixture(autouse=True)
def _nobodys_real_data_folder(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.getbasetemp() / uuid4().hex))


@pytest.fixture
async def evening():
    return Evening()


@pytest.fixture
async def room(evening, monkeypatch):
    """An evening in plain mode, whose decks are the same on every run."""
    seeds = (sha256(str(number)) for number in itertools.count())
    monkeypatch.setattr("engine.hub.tables.dealing.new_seed", lambda: next(seeds))
    async with Room(evening) as room:
        yield room
