"""Each screen as text. After a change that was meant: pytest --snapshot-update."""

import random

import pytest
from syrupy.extensions.amber import AmberSnapshotExtension

from tests.support.screens import newcomer, window
from tests.support.terminal import ESCAPE
from tui.art.palette import Depth, Look

WINDOWS = {
    "40x20": ((40, 20), Look()),
    "80x24": ((80, 24), Look()),
    "160x48": ((160, 48), Look()),
    "ascii": ((80, 24), Look(Depth.NONE, ascii=True)),
}
each_window = pytest.mark.parametrize(("size", "look"), WINDOWS.values(), ids=WINDOWS)


@pytest.fixture(autouse=True)
def _same_codes_and_cards(monkeypatch):
    dice = random.Random(25)
    monkeypatch.setattr("secrets.choice", dice.choice)
    monkeypatch.setattr("secrets.token_hex", lambda size: dice.randbytes(size).hex())


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(AmberSnapshotExtension)


def whole(terminal):
    return "\n".join(line.rstrip() for line in terminal.lines)


def dialog(terminal):
    """Its box and its footer, without whatever lies beneath."""
    box = terminal.app.screen.query_one(".box").region
    rows = [line[box.x : box.right] for line in terminal.lines[box.y : box.bottom]]
    keys = terminal.app.screen.keys.region
    return "\n".join(row.rstrip() for row in (*rows, *terminal.lines[keys.y :]))


@each_window
async def test_from_the_title_to_a_new_table(evening, snapshot, size, look):
    await evening.table("Zio Pino", "Elena", game="kiloro", public="yes")
    async with window(await newcomer(evening, user="anna"), size, look=look) as terminal:
        assert whole(terminal) == snapshot(name="title")
        await terminal.type("\r")
        assert whole(terminal) == snapshot(name="lobby")
        for key, name in {"s": "settings", "n": "set-up"}.items():
            await terminal.type(key)
            assert dialog(terminal) == snapshot(name=name)
            await terminal.type(ESCAPE)


@each_window
async def test_dialogs_at_a_table(evening, snapshot, size, look):
    people = await evening.table("Anna", "Bruno", "Carla", start=True, speed="instant")
    await evening.finish(*people)
    async with window(people[0], size, look=look) as terminal:
        for keys, name in {"?": "rules", "\tl": "ledger", "\ti": "invite", "\t": "menu"}.items():
            await terminal.type(keys)
            assert dialog(terminal) == snapshot(name=name)
            await terminal.type(ESCAPE)
