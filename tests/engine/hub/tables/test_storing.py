import asyncio

import pytest
from msgspec.structs import replace

from engine.games import GAMES
from engine.games.protocol import Move
from engine.hub import Hold, Phase, SaveMove, SaveTable, What
from engine.phrases import Refused
from engine.record import read_records
from engine.verify import replay
from tests.support.hub import beats, heard, notices

LONG = {"budget": "4", "stake": "0.20"}


async def test_nobody_sees_a_move_before_it_is_stored_even_if_the_mover_drops(evening):
    people = await evening.table("Anna", "Bruno", start=True, **LONG)
    other, mover = sorted(people, key=lambda person: bool(person.current.place.prompts))
    heard(other)
    evening.journal.gate.clear()
    moving = asyncio.ensure_future(mover.move(mover.current.place.prompts[0], Move("turn")))
    await evening.clock.advance(1)
    await evening.clock.advance(1)
    assert heard(other) == []
    moving.cancel()
    evening.journal.gate.set()
    await other.mailbox.wait()
    assert beats(other)
    assert len(evening.moves_stored(mover.table.state)) == 1


async def test_a_failing_disk_holds_the_table_until_it_recovers(evening):
    (anna,) = await evening.table("Anna", bots=3, start=True, **LONG)
    await anna.prefer(auto_turn=True)
    await evening.wait(10)
    evening.journal.broken = True
    heard(anna)
    view = anna.current.view
    await evening.wait(300)
    assert (anna.current.view, anna.current.table.hold) == (view, Hold.STORAGE)
    assert notices(anna) == [(What.STORAGE_FAILED, "")]
    with pytest.raises(Refused, match="Nothing is lost"):
        await anna.as_host.lock()
    anna.say("chat needs no disk")
    anna = await evening.arrive("Anna")

    evening.journal.broken = False
    await evening.wait(10)
    assert (What.STORAGE_BACK, "") in notices(anna)
    assert anna.current.view != view
    await evening.finish(anna)
    (record,) = read_records(await anna.last_record())
    assert list(replay(record))[-1].outcome == anna.current.table.outcome


@pytest.mark.parametrize("game", GAMES)
async def test_a_restart_brings_back_the_table_and_waits_for_half_its_people(evening, game):
    names = ["Anna", "Bruno", "Carla", "Dario"]
    people = await evening.table(*names, game=game, start=True)
    await evening.finish(*people)
    await people[0].as_host.again()
    await people[0].as_host.start()
    for _ in range(3):
        await evening.step(*people)
    before = people[1].current

    evening = await evening.restarted()
    await evening.wait(600)
    bruno = await evening.arrive("Bruno")
    assert bruno.current.table.hold is Hold.RESTART
    assert bruno.current.view == before.view
    for field in ("code", "commitment", "ledger", "rules", "due"):
        assert getattr(bruno.current.table, field) == getattr(before.table, field)
    carla = await evening.arrive("Carla")
    assert (What.RESUMED, "") in notices(bruno)
    await evening.finish(bruno, carla)
    (record,) = read_records(await bruno.last_record())
    assert list(replay(record))[-1].outcome == bruno.current.table.outcome


async def test_the_host_can_resume_after_a_restart_without_the_others(evening):
    await evening.table("Anna", "Bruno", "Carla", start=True)
    evening = await evening.restarted()
    anna = await evening.arrive("Anna")
    await anna.as_host.resume()
    assert anna.current.table.hold is None
    assert notices(anna) == [(What.RESUMED, "")]


@pytest.mark.parametrize("damage", ["an illegal move", "an unknown game"])
async def test_a_game_that_will_not_replay_goes_and_its_table_stays(evening, caplog, damage):
    people = await evening.table("Anna", "Bruno", start=True)
    await evening.finish(*people)
    await people[0].as_host.again()
    await people[0].as_host.start()
    state, ledger = people[0].table.state, people[0].current.table.ledger
    illegal = SaveMove(state.id, state.deal.id, 1, 7, Move("fly"))
    unknown = SaveTable(replace(state, game="poker"))
    await evening.journal.write([illegal if damage == "an illegal move" else unknown])

    evening = await evening.restarted()
    table = (await evening.arrive("Anna")).current.table
    assert (table.phase, table.follows_a_loss, table.ledger) == (Phase.WAITING, True, ledger)
    assert table.commitment != state.deal.shuffle.commitment
    assert evening.journal.db.execute("SELECT table_id FROM set_aside").fetchall() == [(state.id,)]
    assert state.id in caplog.text
    assert state.deal.seed not in caplog.text + repr(state)


async def test_a_key_keeps_its_name_and_preferences_until_it_erases_them(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, stake="0,10")
    await anna.prefer(lang="it")
    await evening.finish(anna, bruno)

    evening = await evening.restarted()
    anna = await evening.hub.connect(key="SHA256:Anna", address="192.0.2.1", user="root")
    assert (anna.name, anna.needs_name, anna.preferences.lang) == ("Anna", False, "it")
    assert anna.last_settings == {"saltacavallo": {"stake": "0,10"}}
    await anna.forget_me()
    anna = await evening.hub.connect(key="SHA256:Anna", address="192.0.2.1", user="root")
    assert (anna.name, anna.needs_name, anna.preferences.lang) == ("Root", True, None)
    assert await anna.past_games() == []
