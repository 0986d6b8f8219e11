"""Tombola in plain mode. With decks left in order, every seat has the same series."""

from unittest.mock import patch

import pytest

from engine.hub import Phase
from engine.presentation.games.tombola.smorfia import name_and_meaning
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.hub import Evening
from tests.support.plain import Room

FIRST_CARD = "1 13 31 55 73 7 25 43 61 79 19 37 49 67 85"


@pytest.fixture
async def room():
    async with Room(Evening()) as room:
        yield room


def calling(numbers):
    return patch.object(FairShuffle, "__call__", staticmethod(Stacked(game=numbers)))


async def dealt(room, *counts):
    """Anna calls, so an empty line of hers draws a number."""
    people = await room.table("tombola caller=host speed=instant", "Anna", "Bruno")
    await people[0].type("start")
    for person, count in zip(people, counts, strict=True):
        await person.type(f"buy {count}")
    return people


async def test_a_number_comes_with_its_meaning_and_with_what_it_did_for_me(room):
    with calling("2 90 20 32"):
        anna, bruno = await dealt(room, 1, 2)
        assert (await anna.type("draw")).splitlines()[:2] == [
            "Number 2: 'A piccerella, the little girl.",
            "You do not have it.",
        ]
        assert (await bruno.news()).splitlines()[1] == (
            "You have it! Card 2, top row: 1 in that row, 14 to go on the card. "
            "For the ambo you need 20, 32, 50 or 74."
        )
        await anna.type("", "estrai")
        assert (await bruno.news()).splitlines()[-4:] == [
            "Ambo! Bruno takes €0.03.",
            "Playing for the terno, three in a row: €0.06.",
            "Your card 2 makes the ambo: you get €0.03.",
            "For the terno you need 32, 50 or 74.",
        ]


async def test_look_reads_the_board_the_prizes_and_my_cards_alone(room):
    with calling("20 2 7"):
        anna, _ = await dealt(room, 1, 2)
        await anna.type("", "", "")
        said = await anna.type("look")
    assert "3 numbers are out: 2, 7, 20.\nThe latest is 7: 'O vaso, the vase." in said
    assert "Bruno: €0.03 for the ambo." in said
    assert "One short of terno: Bruno." in said
    assert (
        "Your card 1, 14 to go. Top row: 1, 13, 31, 55, 73. "
        "Middle row: 25, 43, 61, 79; covered: 7. Bottom row: 19, 37, 49, 67, 85."
    ) in said
    assert "Your card 2" not in said


async def test_each_person_at_a_keyboard_is_told_of_their_own_cards_by_name(room):
    with calling("2"):
        (anna,) = await room.table("tombola caller=host speed=instant", "Anna")
        await anna.type("add Nonna", "start", "buy 1", "compra 2")
        said = await anna.type("draw")
    assert "Anna: You do not have it.\nNonna: You have it! Card 2" in said


async def test_two_tombolas_on_one_number_are_both_named(room):
    with calling(FIRST_CARD):
        anna, _ = await dealt(room, 1, 1)
        said = await anna.type(*[""] * 15)
    assert "Tombola! Anna and Bruno share €0.16." in said
    assert "Anna wins the game with Bruno: they share €0.16!" in said


@pytest.mark.parametrize("typed", ["buy 7", "buy 0"])
async def test_a_seventh_card_or_none_is_refused_and_changes_nothing(room, typed):
    anna, _ = await room.table("tombola speed=instant", "Anna", "Bruno")
    await anna.type("start")
    assert "Choose from 1 to 6." in await anna.type(typed)
    assert anna.visitor.current.view.bought == (0, 0)


async def test_only_a_host_who_calls_can_draw(room):
    anna, bruno = await dealt(room, 1, 1)
    assert "It is not your turn." in await bruno.type("draw")
    assert anna.visitor.current.view.called == ()


async def test_a_table_of_a_hundred_is_no_flood(room):
    with calling(FIRST_CARD):
        (anna,) = await room.table("tombola caller=host speed=instant", "Anna")
        assert len((await anna.type("bot 99")).splitlines()) <= 3
        assert "for 100 players at most" in await anna.type("bot")
        assert len((await anna.type("start", "go")).splitlines()) <= 15
        numbers = [(await anna.type("draw")).splitlines() for _ in range(14)]
    assert len({seat.name for seat in anna.visitor.current.table.seats}) == 100
    assert max(map(len, numbers)) <= 7
    assert "Ambo! Anna, Gino (bot), Rosa (bot) and 97 others share €2.00." in numbers[1]


async def test_a_game_goes_on_after_a_restart_with_the_same_cards(room):
    anna, bruno = await room.evening.table("Anna", "Bruno", game="tombola", start=True)
    while len(anna.current.view.called) < 9:
        await room.evening.step(anna, bruno)
    before, evening = anna.current.view, await room.evening.restarted()
    anna, bruno = [await evening.arrive(name) for name in ("Anna", "Bruno")]
    assert anna.current.view == before
    await evening.finish(anna, bruno)
    assert anna.current.table.phase is Phase.FINISHED


async def test_nobody_is_forgotten_when_a_hundred_and_their_queue_turn_to_a_small_game(room):
    anna, *others = await room.evening.table(*(f"Cugino {n}" for n in range(130)), game="tombola")
    await anna.as_host.configure("kiloro", {})
    table = anna.current.table
    assert len(table.seats) + len(table.queue) == 1 + len(others)


def test_italian_explains_only_what_is_obscure():
    english, italian = language("en"), language("it")
    assert name_and_meaning(79, italian) == "'O mariuolo, il ladro"
    assert name_and_meaning(90, italian) == "'A paura"
    assert len({name_and_meaning(number, english) for number in range(1, 91)}) == 90
