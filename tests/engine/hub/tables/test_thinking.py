"""Bots with levels at a live table, and the moves that are made for a person."""

import pytest

from engine.bots import Level, choose
from engine.hub import Phase
from engine.hub.tables import thinking
from tests.support.hub import Evening, HeldWorkers


def regulars_move(visitor):
    table = visitor.table
    return choose(thinking.seen(table, table.match.due[0]), Level.REGULAR, table.match.moves_made)


def last_move(evening, visitor):
    return evening.moves_stored(visitor.table.state)[-1][1]


async def against_a_thinking_expert():
    workers = HeldWorkers()
    evening = Evening(workers=workers)
    (anna,) = await evening.table("Anna", game="scopa", speed="instant")
    await anna.as_host.add_bots(1, Level.EXPERT)
    await anna.as_host.start()
    for prompt in anna.current.place.prompts:
        await anna.move(prompt)
    await workers.asked.wait()
    return evening, anna, workers


@pytest.mark.parametrize("how", ["timer", "go", "host"])
async def test_the_move_made_for_a_person_is_the_regulars(evening, how):
    people = await evening.table("Anna", "Bruno", game="briscola", speed="instant", start=True)
    was_not_the_first = False
    for _ in range(12):
        for person in people:
            person.touch()
        mover = next(person for person in people if person.current.place.prompts)
        (prompt,), expected = mover.current.place.prompts, regulars_move(mover)
        if how == "timer":
            await evening.wait(45)
        else:
            await (mover.move(prompt) if how == "go" else people[0].as_host.play_for(mover.name))
        assert last_move(evening, mover) == expected
        was_not_the_first |= expected != prompt.moves[0]
    assert was_not_the_first


async def test_a_table_answers_while_its_expert_thinks_and_drops_a_move_that_is_overtaken():
    evening, anna, workers = await against_a_thinking_expert()
    await anna.as_host.pause()
    moves = anna.table.match.moves_made
    workers.gate.set()
    await evening.wait(1)
    assert anna.table.match.moves_made == moves
    await anna.as_host.resume()
    await evening.wait(1)
    assert anna.table.match.moves_made == moves + 1


async def test_a_thought_about_a_game_that_was_stopped_comes_to_nothing():
    evening, anna, workers = await against_a_thinking_expert()
    await anna.as_host.stop()
    workers.gate.set()
    await evening.wait(1)
    assert (anna.current.table.phase, anna.current.view) == (Phase.WAITING, None)


async def test_when_the_workers_are_behind_the_regular_moves():
    evening, anna, workers = await against_a_thinking_expert()
    expected, workers.behind = regulars_move(anna), True
    workers.gate.set()
    await evening.wait(1)
    assert last_move(evening, anna) == expected


@pytest.mark.parametrize("game", ["scopa", "tressette"])
async def test_cards_signals_and_levels_come_back_after_a_restart(evening, game):
    (anna,) = await evening.table("Anna", game=game, speed="instant", target=1)
    await anna.as_host.add_bots(1, Level.BEGINNER)
    await anna.as_host.add_bots(2)
    await anna.as_host.start()
    for _ in range(6):
        await evening.step(anna)
    before = anna.current
    evening = await evening.restarted()
    anna = await evening.arrive("Anna")
    assert (anna.current.view, anna.current.table.seats) == (before.view, before.table.seats)
    assert anna.current.table.seats[1].level is Level.BEGINNER
    await evening.finish(anna)
