"""Levels, hints and reviews, as they are typed and as they are chosen from menus."""

import asyncio
import re

import pytest

from engine import bots
from engine.bots import Fact, Level, Reason
from engine.games import GAMES
from engine.hub import Phase
from engine.hub.tables import thinking
from engine.presentation.actions import menus
from engine.presentation.actions.table import ACTIONS
from engine.presentation.actions.typed import run_command
from engine.presentation.narration import coaching
from engine.presentation.session.dialog_kinds import result_of
from engine.presentation.session.session import Session
from engine.presentation.words.language import LANGUAGES, language
from tests.support.hub import Evening, HeldWorkers, seated
from tests.support.plain import VENUE, Room


def levels(visitor):
    return [seat.level for seat in visitor.current.table.seats[1:]]


async def opened(visitor, action):
    return await result_of(menus.chosen(Session(visitor, VENUE), ACTIONS[action]))


async def choose(menu, label):
    return await result_of(next(item.act for item in menu.items() if item.label == label))


def usual(menu):
    return next(item.label for item in menu.items() if item.is_usual)


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ("bot", [Level.REGULAR]),
        ("bot EXPERT", [Level.EXPERT]),
        ("robot 2 principianti", [Level.BEGINNER] * 2),
        ("bot esperto, 3", [Level.EXPERT] * 3),
        ("bot master", []),
    ],
)
async def test_a_level_is_typed_in_either_language(room, typed, seats):
    (anna,) = await room.table("scopa", "Anna")
    answer = await anna.type(typed)
    assert levels(anna.visitor) == seats
    assert seats or "A bot's level is beginner, regular or expert." in answer
    assert not seats or f"Level {seats[0]}: Gino (bot)" in await anna.type("who")


async def test_a_level_where_there_are_none_is_told_so(room):
    anna = await room.enter("Anna")
    assert "Sette e mezzo has only one kind of bot" in await anna.type("play sette e mezzo expert")
    assert levels(anna.visitor) == [None] * 3


async def test_play_now_remembers_game_and_level_and_shows_my_record(evening):
    anna = await evening.connect("Anna")
    menu = await opened(anna, "play")
    assert usual(menu) == "Saltacavallo"
    assert [item.label for item in menu.items() if not item.act] == ["At Christmas", "All year"]
    await choose(await choose(menu, "Briscola"), "Beginner")
    await anna.as_host.configure(None, {"speed": "instant"})
    await evening.finish(anna)
    wins = int(0 in anna.current.table.outcome.winners)
    await anna.leave()

    evening = await evening.restarted()
    anna = await evening.connect("Anna")
    menu = await opened(anna, "play")
    strengths = await choose(menu, usual(menu))
    assert (usual(menu), usual(strengths)) == ("Briscola", "Beginner")
    assert [item.detail for item in strengths.items()][:2] == [
        f"won {wins} of 1",
        "has sound habits",
    ]
    told = await run_command(Session(anna, VENUE), "games")
    assert f"Briscola against bots: beginner, won {wins} of 1." in told.lines
    await run_command(Session(anna, VENUE), "play")
    assert (anna.current.table.game.name, levels(anna)) == ("briscola", [Level.BEGINNER])
    await anna.forget_me()
    assert (await anna.scores(), anna.last_practice) == ([], None)


async def test_a_game_against_people_or_mixed_levels_is_no_part_of_the_record(evening):
    anna, bruno = await evening.table("Anna", "Bruno", game="scopa", target=1, speed="instant")
    await anna.as_host.add_bots(1)
    await anna.as_host.start()
    await evening.finish(anna, bruno)
    assert await anna.scores() == []


async def test_the_games_say_whether_they_suit_those_who_are_here(room):
    anna, *_ = await room.table("cucu", "Anna", "Bruno", "Carla", "Dario", "Elena")
    fits = dict(re.findall(r"^(.+?) \((.+?)\):", await anna.type("game"), re.MULTILINE))
    assert [fits[game] for game in ("Cucù", "Briscola", "Scopa")] == [
        "suits the 5 of you",
        "needs 1 more player",
        "1 would wait a turn",
    ]


@pytest.mark.parametrize(("label", "players"), [("Expert", 6), ("Bruno", 4)])
async def test_starting_with_five_offers_a_bot_or_one_fewer(evening, label, players):
    anna, *_ = await evening.table("Anna", "Bruno", "Carla", "Dario", "Elena", game="briscola")
    await choose(await opened(anna, "start"), label)
    assert (anna.current.table.phase, len(seated(anna))) == (Phase.PLAYING, players)


async def test_partners_and_players_are_chosen_by_command_and_by_menu(room):
    anna, *_ = await room.table("scopa", "Anna", "Bruno", "Carla", "Dario", "Elena")
    assert "Partners: Anna and Dario, against Bruno and Carla." in await anna.type("partner dario")
    await choose(await opened(anna.visitor, "partner"), "Bruno")
    await choose(await choose(await opened(anna.visitor, "players"), "Elena"), "Carla")
    assert "Partners: Anna and Bruno, against Dario and Elena." in await anna.type("seats")


async def at_scopa(room, settings=""):
    people = await room.table(f"scopa speed=instant target=1 {settings}", "Anna", "Bruno")
    await people[0].type("start")
    return sorted(people, key=lambda each: not each.visitor.current.place.prompts)


async def test_a_hint_is_the_experts_move_and_the_others_hear_only_that_it_was_asked(room):
    mover, other = await at_scopa(room)
    table = mover.visitor.table
    card = bots.hint(thinking.seen(table, table.match.due[0])).move.cards[0]
    assert "Ask for a hint when it is your turn." in await other.type("hint")
    answer = await mover.type("hint", "consiglio")
    assert answer.count(f"The expert would play {language('en').the_neapolitan(card)}") == 2
    assert await other.news() == f"{mover.visitor.name} has asked for a hint."
    assert table.match.moves_made == 0
    await choose(await opened(mover.visitor, "hint"), "Play it")
    assert table.match.events[0].card == card


async def test_the_host_turns_hints_off_even_during_a_game(room):
    mover, other = await at_scopa(room)
    host = mover if mover.visitor.current.place.is_host else other
    await host.type("set hints=no")
    assert await mover.type("hint") == "The host has turned hints off at this table."


async def test_a_hint_that_comes_too_late_or_not_at_all_says_so():
    workers = HeldWorkers()
    async with Room(Evening(workers=workers)) as room:
        mover, other = await at_scopa(room)
        session = Session(mover.visitor, VENUE)
        asking = asyncio.ensure_future(run_command(session, "hint"))
        await workers.asked.wait()
        await mover.type("go")
        workers.gate.set()
        assert (await asking).refused
        workers.behind = True
        assert "The expert is busy" in await other.type("hint")
        assert "hint" not in await mover.news()
        assert workers.addresses == [each.visitor._me.address for each in (mover, other)]


async def test_a_review_lists_my_costliest_moves_and_opens_the_replay_before_one(room):
    (anna,) = await room.table("tressette speed=instant target=1", "Anna")
    await anna.type("bot", "start")
    await room.evening.finish(anna.visitor)
    slips = (await anna.visitor.review()).slips
    costs = [slip.mistake.cost for slip in slips]
    assert (len(slips), costs) == (3, sorted(costs, reverse=True))
    assert (
        len(re.findall(r"^\d\. Hand 1, move \d+: you played", await anna.type("review"), re.M)) == 3
    )
    held = language("en").neapolitan(slips[0].mistake.better.move.cards[0])
    assert re.search(f"Your cards: .*{held}", await anna.type("review 1"))

    replay = await choose(await opened(anna.visitor, "review"), "Replay number 2")
    before, after = (replay.update(replay.move + n, 0) for n in (0, 1))
    assert before.table.due == (0,)
    assert slips[1].mistake.better.move.cards[0] in before.view.shown[0]
    assert after.events[0].event.card == slips[1].played.cards[0]

    watcher = await room.enter("Bruno", user=anna.code)
    assert await watcher.type("review") == "You did not play in the last game."


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_fact_is_a_sentence(code):
    for fact in Fact:
        for number in (1, 2):
            said = coaching.why(GAMES["briscola"], (Reason(fact, number),), language(code))
            assert re.fullmatch(r"[A-ZÈ][^{}.]+\.", said)


def test_two_short_reasons_make_one_sentence_and_tressette_counts_in_thirds():
    def why(game, *reasons):
        return coaching.why(GAMES[game], reasons, language("en"))

    both = Reason(Fact.TAKES_SETTEBELLO), Reason(Fact.LEAVES_NO_SCOPA)
    assert why("scopa", *both) == "It takes the settebello, and leaves the next player no scopa."
    assert why("briscola", Reason(Fact.TAKES_POINTS, 3)) == "It is sure to take at least 3 points."
    assert why("tressette", Reason(Fact.TAKES_POINTS, 3)) == "It is sure to take at least 1 point."
    assert "4 thirds of a point" in why("tressette", Reason(Fact.TAKES_POINTS, 4))
