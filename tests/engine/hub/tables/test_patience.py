"""Waiting, timers that give way, and stopping a game."""

import asyncio

import pytest

from engine.games import GAMES
from engine.games.protocol import Move
from engine.hub import Hold, Phase, Stopped, What
from engine.hub.tables.patience import WAITS_EACH, WAITS_IN_ALL
from engine.phrases import Refused, phrase
from engine.shuffle import sha256
from tests.support.hub import heard, notices


async def bruno_to_move(evening, *others, **settings):
    return await evening.table("Anna", "Bruno", *others, dealer="host", start=True, **settings)


def moves(visitor):
    return visitor.table.match.moves_made


async def test_a_wait_lasts_a_minute_and_the_timer_then_begins_again(evening):
    anna, bruno = await bruno_to_move(evening)
    await bruno.wait()
    await evening.wait(59)
    assert (anna.current.table.hold, anna.current.table.waited_for) == (Hold.WAIT, "Bruno")
    await evening.wait(1)
    assert (anna.current.table.hold, moves(anna)) == (None, 0)
    assert bruno.current.place.deadline == evening.clock.now() + 20


async def test_only_the_asker_or_the_host_ends_a_wait(evening):
    anna, bruno, carla = await bruno_to_move(evening, "Carla")
    for end in (bruno.ready, anna.ready, anna.as_host.resume):
        await bruno.wait()
        with pytest.raises(Refused, match="Only Bruno or the host"):
            await carla.ready()
        await end()
        assert anna.current.table.hold is None


async def test_waits_are_rationed_for_each_and_for_all_even_across_a_restart(evening):
    names = "Anna", "Bruno", "Carla", "Dario", "Elsa"
    *people, _ = await bruno_to_move(evening, *names[2:])
    assert len(people) * WAITS_EACH == WAITS_IN_ALL
    for person in people:
        for _ in range(WAITS_EACH):
            await person.wait()
            await person.ready()
        with pytest.raises(Refused, match="waited enough"):
            await person.wait()
    evening = await evening.restarted()
    *_, elsa = [await evening.arrive(name) for name in names]
    with pytest.raises(Refused, match="waited enough"):
        await elsa.wait()


async def test_a_wait_holds_the_countdown(evening):
    anna, bruno = await bruno_to_move(evening)
    await evening.finish(anna, bruno)
    await anna.as_host.again()
    await bruno.wait()
    await evening.wait(40)
    await bruno.ready()
    await evening.wait(9)
    assert anna.current.table.phase is Phase.WAITING
    await evening.wait(1)
    assert anna.current.table.phase is Phase.PLAYING


async def test_patience_lifts_one_timer_and_the_host_can_then_move_for_them(evening):
    anna, bruno = await bruno_to_move(evening)
    await anna.as_host.be_patient("bruno")
    await evening.wait(3600)
    assert (moves(anna), bruno.current.place.deadline) == (0, None)
    with pytest.raises(Refused, match="Only the host"):
        await bruno.as_host.play_for("Bruno")
    await anna.as_host.play_for("Bruno")
    assert (moves(anna), anna.current.place.deadline is not None) == (1, True)
    assert (What.PLAYED_FOR, "Bruno") in notices(bruno)
    await anna.as_host.be_patient("Bruno", on=False)
    assert anna.current.table.untimed == ()


async def test_an_idle_host_is_stood_in_for_while_a_game_waits_with_no_timer(evening):
    anna, bruno, carla = await bruno_to_move(evening, "Carla")
    await anna.as_host.be_patient("Bruno")
    await evening.wait(100)
    anna.touch()
    await evening.wait(119)
    assert carla.current.table.host == "Anna"
    await evening.wait(1)
    # Bruno has been seated longer, but he is the one whom they are waiting for.
    await carla.as_host.play_for("Bruno")
    anna.touch()
    assert (moves(anna), bruno.current.table.host) == (1, "Anna")


async def test_so_is_a_stand_in_who_leaves_their_own_turn_unplayed(evening):
    anna, bruno, carla = await evening.table("Anna", "Bruno", "Carla", dealer="host", timer="off")
    anna.close()
    await evening.wait(60)
    await bruno.as_host.start()
    await evening.wait(119)
    assert (carla.current.table.due, carla.current.table.host) == ((1,), "Bruno")
    await evening.wait(3600)
    assert notices(carla).count((What.STAND_IN, "Carla")) == 1
    await carla.as_host.play_for("Bruno")


@pytest.mark.parametrize(("timer", "first"), [(20, 40), (100, 130)])
async def test_a_first_game_lengthens_only_the_first_timer(evening, timer, first):
    (anna,) = await evening.table("Anna", dealer="host", timer=timer, budget="2")
    bruno = await evening.arrive("Bruno", user=anna.current.table.code, novice=True)
    await anna.as_host.start()
    for seconds in (first, timer):
        assert bruno.current.place.is_novice == (seconds == first)
        assert bruno.current.place.deadline - bruno.table.pace.shown_at == pytest.approx(seconds)
        await evening.step(bruno)
        await evening.step(anna)
    await evening.finish(anna, bruno)
    evening = await evening.restarted()
    (anna,) = await evening.table("Anna")
    bruno = await evening.arrive("Bruno", user=anna.current.table.code, novice=True)
    await anna.as_host.start()
    assert not bruno.current.place.is_novice


@pytest.mark.parametrize("then", ["start", "again"])
async def test_a_stopped_game_counts_for_nothing_and_shows_its_seed(evening, then):
    anna, bruno = await bruno_to_move(evening)
    await evening.step(bruno)
    stopped = anna.current.table
    with pytest.raises(Refused, match="Only the host"):
        await bruno.as_host.stop()
    await anna.as_host.stop()
    (seed,) = [event.seed for event in heard(bruno) if isinstance(event, Stopped)]
    assert sha256(seed) == stopped.commitment != anna.current.table.commitment
    assert (anna.current.table.ledger, await anna.past_games()) == ((), [])
    with pytest.raises(Refused):
        await anna.record(stopped.game_id)
    evening = await evening.restarted()
    anna, bruno = [await evening.arrive(name) for name in ("Anna", "Bruno")]
    await getattr(anna.as_host, then)()
    await evening.wait(10)
    with pytest.raises(Refused, match="over already"):
        await anna.as_host.stop(stopped.game_id)
    await evening.finish(anna, bruno)
    assert [chapter.stopped_seed for chapter in await anna.chapters(1)] == [seed, None]


async def test_a_bots_illegal_move_is_logged_once_and_the_default_is_played(
    evening, monkeypatch, caplog
):
    monkeypatch.setattr(type(GAMES["cucu"]), "bot", lambda *_: Move("cheat"))
    async with asyncio.timeout(20):
        (anna,) = await evening.table("Anna", game="cucu", bots=2, speed="instant", start=True)
        await evening.finish(anna)
    assert caplog.text.count("illegal") == 1


async def test_a_move_that_a_game_keeps_refusing_is_not_tried_for_ever(
    evening, monkeypatch, caplog
):
    (anna,) = await evening.table("Anna", bots=2, dealer="host", start=True)

    def refuse(*_):
        raise Refused(phrase("It is not your turn."))

    monkeypatch.setattr(type(anna.table.match.game), "play", refuse)
    async with asyncio.timeout(20):
        await evening.wait(30)
    assert caplog.text.count("table stalled") == 1
