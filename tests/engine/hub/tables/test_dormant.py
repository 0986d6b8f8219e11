"""After a restart, a table's game is replayed only when somebody needs it."""

import asyncio

import pytest

from engine.games import GAMES
from engine.games.match import Match
from engine.hub import Hold, JournalError, Moderator, Opens, Phase
from engine.hub.tables.replay import MOVES_A_SLICE
from engine.phrases import Refused


@pytest.fixture
def replayed(monkeypatch):
    """Every stored move that is played again. Live moves go by `Match.answer`."""
    moves, play = [], Match.play

    def counted(match, seat, move):
        moves.append(move)
        return play(match, seat, move)

    monkeypatch.setattr(Match, "play", counted)
    return moves


def moderator_of(evening):
    return Moderator(evening.hub, "SHA256:Nonna", lambda _: "Nonna")


async def finished(evening, *names, **settings):
    people = await evening.table(*names, start=True, **settings)
    await evening.finish(*people)
    return people[0]


async def test_lists_previews_records_and_sleep_replay_nothing(evening, replayed):
    anna = await finished(evening, "Anna", "Bruno", public="yes")
    people = await evening.table("Carla", "Dario", game="kiloro", start=True)
    await evening.step(*people)
    await evening.table("Elsa")
    code, record = anna.current.table.code, await anna.last_record()
    listed = evening.hub.public_tables()
    rows = [(r.code, r.phase, r.host, r.players) for r in moderator_of(evening).tables()]

    evening = await evening.restarted()
    hub = evening.hub
    after = [(r.code, r.phase, r.host, r.players) for r in moderator_of(evening).tables()]
    assert sorted(after) == sorted(rows)
    assert hub.public_tables() == listed != ()
    assert (hub.overview().tables, hub.overview().games) == (3, 1)
    assert (await hub.preview(code, "192.0.2.9")).opens is Opens.TABLE
    assert await hub.record(code, "192.0.2.9") == record
    await evening.wait(hub.times.sleep + 1)
    assert (len(hub.tables), replayed) == (0, [])


@pytest.mark.parametrize("game", GAMES)
async def test_a_finished_game_is_replayed_once_and_shows_its_result(evening, replayed, game):
    anna = await finished(evening, "Anna", "Bruno", "Carla", "Zio", game=game)
    before, table = anna.current, anna.table
    await finished(evening, "Dario", "Elsa")

    evening = await evening.restarted()
    for person in await asyncio.gather(evening.arrive("Anna"), evening.arrive("Bruno")):
        assert person.current.table.outcome == before.table.outcome
    anna = await evening.arrive("Anna")
    assert anna.current.view == before.view
    assert (anna.table.history, anna.table.comebacks) == (table.history, table.comebacks)
    assert len(replayed) == table.match.moves_made


async def test_long_replays_leave_the_loop_free_however_many_there_are(evening, replayed):
    hosts = [
        await finished(evening, f"Anna {n}", bots=7, game="kiloro", speed="instant", target=30)
        for n in range(10)
    ]
    evening = await evening.restarted()
    reviving = asyncio.gather(*(table.revive() for table in evening.hub.tables))
    at_a_stretch = []
    while not reviving.done():
        before = len(replayed)
        await asyncio.sleep(0)
        at_a_stretch.append(len(replayed) - before)
    assert sum(at_a_stretch) == sum(host.table.match.moves_made for host in hosts)
    assert max(at_a_stretch) <= 4 * MOVES_A_SLICE < sum(at_a_stretch) / 4


async def test_a_game_left_to_bots_goes_on_with_nobody_there(evening):
    (anna,) = await evening.table("Anna", bots=3, start=True)
    await anna.leave()
    evening = await evening.restarted()
    (table,) = evening.hub.tables
    assert table.state.phase is Phase.PLAYING
    await evening.wait(3000)
    assert table.state.phase is Phase.FINISHED


async def test_a_moderator_sees_the_game_at_a_table_that_nobody_has_come_back_to(evening):
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    before = anna.current
    watcher = await moderator_of(await evening.restarted()).watch(before.table.code)
    assert (watcher.current.view, watcher.current.table.hold) == (before.view, Hold.RESTART)


async def test_a_disk_that_cannot_be_read_for_a_while_loses_no_table(evening, monkeypatch):
    async def unreadable(query):
        raise JournalError("no answer")

    anna, _ = await evening.table("Anna", "Bruno", start=True)
    view = anna.current.view
    evening = await evening.restarted()
    with monkeypatch.context() as patch:
        patch.setattr(evening.journal, "read", unreadable)
        with pytest.raises(Refused, match="Nothing is lost"):
            await evening.arrive("Anna")
        await evening.wait(10)
    await evening.wait(10)
    anna = await evening.arrive("Anna")
    assert (anna.current.view, anna.current.table.hold) == (view, None)
