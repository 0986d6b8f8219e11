"""Past evenings and games, in plain mode."""

import re

import pytest

from engine.presentation.words.language import language
from engine.record import read_records


@pytest.fixture
async def two_evenings(room):
    anna, bruno = await room.table("cucu lives=1 speed=instant", "Anna", "Bruno")
    await anna.type("start")
    await room.evening.finish(anna.visitor, bruno.visitor)
    [record] = read_records(await anna.visitor.last_record())
    await anna.type("newevening", "again kiloro target=1", "start")
    await room.evening.finish(anna.visitor, bruno.visitor)
    return bruno, record


async def test_history_leads_to_an_old_game_and_its_replay_hides_no_card(two_evenings):
    bruno, record = two_evenings
    assert len(re.findall(r"(?m)^Evening \d", await bruno.type("history"))) == 2
    assert re.findall(r"Its id is (\w+)\.", await bruno.type("summary 1")) == [record.id]
    told = await bruno.type(f"replay {record.id.upper()}")
    dealt = {event["seat"]: event["card"] for event in record.events if event["type"] == "deal"}
    assert [line for line in told.splitlines() if "Your card" in line] == [
        f"To {name} alone: Your card is {language('en').the_neapolitan(dealt[seat])}."
        for seat, name in enumerate(record.players)
    ]
    assert told.startswith("Cucù again, with every card face up: Anna and Bruno.")
    assert (await bruno.type("replay")).startswith("Kilòro again")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("summary 3", "The evenings here go from 1 to 2."),
        ("standings poker", "There is no game called “poker”"),
        ("replay 12345", "No table or game has that code."),
    ],
)
async def test_what_is_not_there_is_named(two_evenings, line, answer):
    assert answer in await two_evenings[0].type(line)
