"""No key misfires: not one that is early or held, nor a sequence, nor the start of a sentence."""

import re

import pytest

from engine.games import GAMES
from engine.hub import Phase, Said, due_prompt
from tests.support.hub import beats, heard, seated
from tests.support.screens import newcomer, window
from tests.support.terminal import ESCAPE, RIGHT

CLICK = "\x1b[<0;40;10M\x1b[<0;40;10m"


async def pause(evening, terminal, seconds):
    await evening.wait(seconds)
    await evening.hub.settled()
    await terminal.settled()


async def tap(evening, terminal, keys, gap):
    for key in keys:
        await terminal.type(key)
        await pause(evening, terminal, gap)


def said(visitor):
    return [event.text for event in heard(visitor) if isinstance(event, Said)]


async def shared_keyboard(evening, game, *, animation=True, **settings):
    """Every prompt is Anna's to answer."""
    (anna,) = await evening.table("Anna", game=game, timer="off", **settings)
    await anna.add("Nonna")
    await anna.prefer(animation=animation)
    await anna.as_host.start()
    await evening.wait(10)
    anna.mailbox.collect()
    anna.tell([])
    return anna


def asked(visitor):
    return visitor.current.place.prompts


@pytest.mark.parametrize("animation", [True, False])
@pytest.mark.parametrize("again", [" ", "\r", "/go\r", CLICK])
@pytest.mark.parametrize("game", ["cucu", "saltacavallo"])
async def test_a_second_press_does_not_answer_the_next_prompt(evening, game, again, animation):
    anna = await shared_keyboard(evening, game, animation=animation)
    async with window(anna) as terminal:
        await pause(evening, terminal, 1)
        first = asked(anna)
        await tap(evening, terminal, " ", 0.15)
        second = asked(anna)
        await tap(evening, terminal, [again], 15)
        assert first != second == asked(anna)
        await terminal.type(" ")
        assert asked(anna) != second


@pytest.mark.parametrize("animation", [True, False])
async def test_a_held_space_makes_one_move(evening, animation):
    anna = await shared_keyboard(evening, "cucu", animation=animation)
    async with window(anna) as terminal:
        await pause(evening, terminal, 1)
        await tap(evening, terminal, " ", 0.5)
        second = asked(anna)
        await tap(evening, terminal, " " * 60, 0.08)
        assert asked(anna) == second
        assert terminal.text.count("too soon") == 1


@pytest.mark.parametrize(("game", "after_bell"), [("cucu", 0.25), ("saltacavallo", 0.0)])
async def test_a_prompt_press_after_the_bell_counts(evening, game, after_bell):
    anna = await shared_keyboard(evening, game, speed="slow")
    async with window(anna) as terminal:
        await pause(evening, terminal, 1)
        terminal.writes.clear()
        await tap(evening, terminal, " ", 0.1)
        while b"\a" not in terminal.output:
            await pause(evening, terminal, 0.05)
        second = asked(anna)
        await pause(evening, terminal, after_bell)
        await terminal.type(" ")
        assert asked(anna) != second


async def test_instant_speed_keeps_its_type_ahead(evening):
    anna = await shared_keyboard(evening, "saltacavallo", speed="instant", budget="4")
    watcher = await evening.connect("Carla")
    await watcher.watch(anna.current.table.code)
    async with window(anna) as terminal:
        await terminal.type("   ")
    assert sum(type(beat.event).__name__ == "Card" for beat in beats(watcher)) == 3


async def my_turn(evening, game):
    """Two at a table of people, and the first is being asked."""
    names = "Anna", "Bruno", "Carla", "Dario"
    people = await evening.table(*names[: max(2, GAMES[game].min_players)], game=game, timer="off")
    await people[0].as_host.start()
    await evening.wait(30)
    while not people[0].current.table.due:
        await evening.wait(30)
    me, other, *_ = sorted(people, key=lambda each: not due_prompt(asked(each)))
    assert due_prompt(asked(me))
    me.mailbox.collect()
    me.tell([])
    heard(other)
    return me, other


@pytest.mark.parametrize("gap", [0.1, 1])
@pytest.mark.parametrize("game", GAMES)
async def test_on_my_turn_what_is_typed_is_said_and_moves_nothing(evening, game, gap):
    me, other = await my_turn(evening, game)
    before = me.current.table, me.current.view, asked(me)
    async with window(me, (45, 14)) as terminal:
        for line in ("tiro io", "7 e mezzo", "3 a 1 per me", "scusate"):
            await pause(evening, terminal, 8)
            await tap(evening, terminal, f"{line}\r\r", gap)
            assert said(other) == [line]
            assert (me.current.table, me.current.view, asked(me)) == before
        await tap(evening, terminal, [ESCAPE, RIGHT, "\r"], 1)
        assert asked(me) != before[2], "an Enter that is meant still plays"


@pytest.mark.parametrize("late", [0.5, 1.3])
async def test_an_enter_that_is_late_or_held_after_a_line_never_plays(evening, late):
    me, _ = await my_turn(evening, "cucu")
    before = asked(me)
    async with window(me) as terminal:
        await pause(evening, terminal, 1)
        await tap(evening, terminal, ["ciao\r"], late)
        await tap(evening, terminal, "\r" * 30, 0.05)
        assert asked(me) == before


async def test_enter_twice_in_a_dialog_does_not_start_the_game(evening):
    (anna,) = await evening.table("Anna", bots=1)
    async with window(anna) as terminal:
        await tap(evening, terminal, ["\tcbuon Natale\r", "\r"], 0.3)
        assert (len(anna.current.table.cuts), anna.current.table.phase) == (1, Phase.WAITING)


@pytest.mark.parametrize(
    ("game", "plays"),
    [("kiloro", True), ("tombola", True), ("cucu", False), ("saltacavallo", False)],
)
async def test_a_number_alone_is_a_move_only_on_a_turn_that_asks_for_one(evening, game, plays):
    me, other = await my_turn(evening, game)
    before = asked(me)
    async with window(me) as terminal:
        await pause(evening, terminal, 1)
        await terminal.type("2")
        assert ("enter Make the move" in terminal.lines[-1]) == plays
        await tap(evening, terminal, "\r", 8)
        assert (asked(me) != before, said(other)) == (plays, [] if plays else ["2"])
        await terminal.type("3\r")
        assert said(other) == ["3"]


async def test_a_number_begun_before_my_turn_is_no_move(evening):
    first, me = await my_turn(evening, "kiloro")
    async with window(me) as terminal:
        await terminal.type("2")
        while not asked(me):
            await evening.step(first)
        before = asked(me)
        await pause(evening, terminal, 15)
        await terminal.type("\r")
        assert (asked(me), "too soon" in terminal.text) == (before, True)


async def test_a_question_mark_and_tab_keep_what_is_being_typed(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    async with window(anna) as terminal:
        await terminal.type("chi?\t")
        assert "At the table" in terminal.text
        await terminal.type(ESCAPE)
        await terminal.type(" io\rx\x7f?")
        assert (said(bruno), "The aim" in terminal.text) == (["chi? io"], True)


@pytest.mark.parametrize(
    ("lang", "begun", "shown", "whole"),
    [("en", "/bo", "  Seat a bot", "/bot "), ("it", "/RO", "/RObot", "/RObot "),
     ("it", "/bo", "/bot", "/bot ")],
)  # fmt: skip
async def test_a_command_is_completed(evening, lang, begun, shown, whole):
    (anna,) = await evening.table("Anna")
    async with window(anna, lang=lang) as terminal:
        await terminal.type(begun)
        assert shown in terminal.lines[-2]
        await terminal.type("\t2")
        assert f"{whole}2" in terminal.lines[-2]
        await terminal.type("\r")
        assert len(seated(anna)) == 3


async def test_what_works_now_is_completed_first(evening):
    me, _ = await my_turn(evening, "cucu")
    async with window(me) as terminal:
        await terminal.type("/s")
        assert terminal.lines[-2].split()[1] == "/swap"
        assert "say" in terminal.lines[-2].split()


async def test_alone_i_am_offered_no_talk_and_no_waiting_but_may_still_talk(evening):
    (anna,) = await evening.table("Anna", bots=2, start=True)
    async with window(anna, (120, 50)) as terminal:
        await terminal.type("\t")
        assert "Rules" in terminal.text
        await terminal.type(ESCAPE)
        assert not re.search(b"Talk|Wait|React", terminal.output)
        await terminal.type("ciao\r/say ci sono\r")
        assert [each.text for each in anna.chat_history()] == ["ciao", "ci sono"]


async def test_alt_edits_the_talk_line_by_words(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    async with window(anna) as terminal:
        await terminal.type("uno due tre\x1b\x7fsei\x1bb\x1bbe \x1bf!\x1bc\r")
    assert (said(bruno), len(seated(anna))) == (["uno e due! sei"], 2)


@pytest.mark.parametrize("how", ["{}", "\x1b[200~{}\x1b[201~"])
async def test_joined_and_new_emoji_reach_the_talk_line(evening, how):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.type(how.format("👨\u200d👩🩷"))
        assert terminal.app.screen.children[0].felt.typing.text == "👨\u200d👩🩷"


async def test_a_name_typed_under_kittys_protocol_replaces_the_suggestion(evening):
    visitor = await newcomer(evening, "mario")
    async with window(visitor) as terminal:
        await terminal.type("\x1b[57441;2u\x1b[15~\x1b[97;2;65unna\x1b[57414;129u")
    assert visitor.name == "Anna"
