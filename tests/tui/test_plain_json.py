"""The seat for a program, at a live table."""

import asyncio
import json
import random
import re

import pytest

from engine.games import GAMES, counts
from engine.hub import Limits, Phase
from engine.presentation.words.language import language
from engine.record import read_records
from tests.support.hub import Evening
from tests.support.plain import Room
from tui.plain_json import JsonVoice

SHORT = {
    "saltacavallo": "budget=1",
    "tombola": "caller=host",
    "briscola": "wins=1",
    **dict.fromkeys(("scopa", "scopone", "tressette"), "target=1"),
}


def lines_of(program, key):
    lines = list(map(json.loads, program.lines))
    assert {len(line) for line in lines} == {1}
    assert {key for line in lines for key in line} <= {"start", "event", "moves", "text"}
    return [line[key] for line in lines if key in line]


def since_the_start(program):
    lines = list(map(json.loads, program.lines))
    start = max(number for number, line in enumerate(lines) if "start" in line)
    return lines[start]["start"], [line["event"] for line in lines[start:] if "event" in line]


async def play_on(room, programs, moves=10_000):
    """Each answers its latest question at random, once."""
    chance, answered = random.Random(1), dict.fromkeys(programs, 0)
    for _ in range(moves):
        if programs[0].visitor.current.table.phase is Phase.FINISHED:
            break
        for program in programs:
            await program.news()
            asked = [line for line in program.lines[answered[program] :] if line[2:7] == "moves"]
            answered[program] = len(program.lines)
            if asked and program.visitor.current.place.prompts:
                listed = json.loads(asked[-1])["moves"]
                await program.type(chance.choice([listed[0], *listed[-1:] * 2]))
                break
        else:
            await room.evening.wait(1)
    for program in programs:
        await program.news()


async def at_a_table(room, game, *names):
    new = f"{game} speed=instant timer=off {SHORT.get(game, '')}"
    programs = await room.table(new, *names, kind=JsonVoice)
    await programs[0].type(f"bot {counts.filled(GAMES[game], 3) - len(names)}", "start")
    return programs


def hides(seen, whole):
    """Whether it is the same, but for cards that are null."""
    if isinstance(seen, dict):
        return seen.keys() == whole.keys() and all(hides(seen[key], whole[key]) for key in seen)
    if isinstance(seen, list):
        return len(seen) == len(whole) and all(map(hides, seen, whole))
    return seen in (None, whole)


@pytest.mark.parametrize("game", GAMES)
async def test_a_program_plays_a_whole_game_and_is_sent_its_record_less_what_is_hidden(room, game):
    anna, bruno = await at_a_table(room, game, "Anna", "Bruno")
    watcher = await room.enter("Carla", user=anna.code, kind=JsonVoice)
    await play_on(room, [anna, bruno])
    await watcher.news()
    (record,) = read_records(await anna.visitor.last_record())
    for seat, program in ((0, anna), (1, bruno), (None, watcher)):
        start, events = since_the_start(program)
        assert start == {
            "game": game,
            "seat": seat,
            "players": list(record.players),
            "rules": record.rules,
        }
        assert hides(events, list(record.events))
        for dealt in (e for e in events if e["type"] == "deal" and GAMES[game].private_hands):
            cards = dealt.get("cards") or [dealt["card"]]
            assert dealt["seat"] == seat or not any(cards)


@pytest.mark.parametrize("game", ["briscola", "scopa", "scopone", "tressette"])
async def test_no_line_names_a_card_in_another_hand_before_it_is_played(room, game):
    anna, bruno = await room.table(
        f"{game} speed=instant {SHORT[game]}", "Anna", "Bruno", kind=JsonVoice
    )
    await anna.type("bot 2", "start", "look", "hint", "last")
    await play_on(room, [anna, bruno], moves=6)
    await anna.type("look", "hint", "last", "card", "quit")
    anna.visitor.close()
    back = await room.enter("Anna", kind=JsonVoice)
    match, lines = bruno.visitor.table.match, "\n".join([*anna.lines, *back.lines])
    # The draw for dealer, and the card for trumps, were shown to all before they were dealt.
    shown = {e["card"] for e in lines_of(back, "event") if e["type"] in ("dealer_draw", "trump")}
    held = [{*match.view(seat).cards} - shown for seat in range(4)]

    def named(cards):
        names = {card: rf"\b({card}|{language('en').neapolitan(card)})\b" for card in cards}
        return {card for card, name in names.items() if re.search(name, lines)}

    assert named(held[0]) == held[0]
    assert all(held[1:])
    assert not any(map(named, held[1:]))


async def test_twenty_programs_that_bid_at_once_leave_one_bid_and_hear_the_price(room):
    names = (f"Zio {number}" for number in range(20))
    programs = await room.table("mercante", *names, kind=JsonVoice)
    await programs[0].type("start")
    answers = await asyncio.gather(*(program.type("bid 0.10") for program in programs))
    assert sum("The bid already stands at" in answer for answer in answers) == 19
    await programs[1].news()
    assert [e["amount"] for e in lines_of(programs[1], "event") if e["type"] == "bid"] == [10]
    outbid = next(program for program in programs if program.visitor.current.place.prompts)
    assert lines_of(outbid, "moves")[-1][::49] == ["bid 0.20", "go"]
    assert await outbid.type("go") == ""


async def test_a_refusal_is_text_and_the_question_stands(room):
    (anna,) = await at_a_table(room, "cucu", "Anna")
    asked = lines_of(anna, "moves")
    said = json.loads(await anna.type("fly"))
    assert "fly" in said["text"]
    assert lines_of(anna, "moves") == asked
    assert '"event"' in await anna.type(asked[-1][0])


async def test_coming_back_gives_the_start_every_event_and_the_question(room):
    (anna,) = await at_a_table(room, "cucu", "Anna")
    await play_on(room, [anna], moves=3)
    await anna.type("quit")
    anna.visitor.close()
    back = await room.enter("Anna", kind=JsonVoice)
    assert since_the_start(back) == since_the_start(anna)
    assert lines_of(back, "moves") == lines_of(anna, "moves")[-1:]


async def test_a_program_that_fell_behind_is_sent_the_game_again_whole():
    async with Room(Evening(Limits(mailbox=2))) as room:
        anna, bruno = await at_a_table(room, "cucu", "Anna", "Bruno")
        mover = anna if anna.visitor.current.place.prompts else bruno
        await mover.type("go")
        for _ in range(3):
            bruno.visitor.say("presto!")
        await play_on(room, [anna, bruno])
        (record,) = read_records(await anna.visitor.last_record())
        assert len(lines_of(anna, "start")) > 1
        assert hides(since_the_start(anna)[1], list(record.events))
