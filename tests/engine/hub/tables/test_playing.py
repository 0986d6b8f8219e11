import asyncio

import pytest

from engine.games import GAMES
from engine.games.protocol import Move, StalePrompt
from engine.hub import DeckCut, Hold, Limits, Phase, Presence, What
from engine.phrases import Refused
from engine.record import read_records
from engine.shuffle import sha256
from engine.verify import replay
from tests.support.hub import Evening, beats, heard, notices, seated

LONG = {"budget": "4", "stake": "0.20"}


def due(*people):
    return next(person for person in people if person.current.place.prompts)


@pytest.mark.parametrize("game", GAMES)
async def test_everyone_sees_one_outcome_and_the_record_replays_to_it(evening, game):
    anna, bruno = await evening.table("Anna", "Bruno", game=game, bots=2)
    commitment = anna.current.table.commitment
    await bruno.cut("buon natale")
    await anna.as_host.start()
    assert anna.current.table.seed is None
    await evening.finish(anna, bruno)

    table = anna.current.table
    assert table.outcome == bruno.current.table.outcome
    assert sha256(table.seed) == commitment
    (record,) = read_records(await evening.hub.record(table.code.upper(), "192.0.2.1"))
    assert list(replay(record))[-1].outcome == table.outcome
    assert list(record.fairness.cuts) == ["buon natale"]
    assert await evening.hub.record(table.game_id, "192.0.2.1") == await anna.last_record()
    assert [past.id for past in await bruno.past_games()] == [table.game_id]


async def test_a_stale_or_borrowed_prompt_changes_nothing(evening):
    people = await evening.table("Anna", "Bruno", start=True, **LONG)
    mover = due(*people)
    (other,) = set(people) - {mover}
    (prompt,) = mover.current.place.prompts
    with pytest.raises(Refused, match="not your turn"):
        await other.move(prompt, Move("turn"))
    await mover.move(prompt, Move("turn"))
    await evening.step(other)
    before = mover.current
    with pytest.raises(StalePrompt):
        await mover.move(prompt, Move("turn"))
    assert mover.current is before


async def test_a_double_press_is_one_move(evening):
    people = await evening.table("Anna", "Bruno", start=True, **LONG)
    mover = due(*people)
    (prompt,) = mover.current.place.prompts
    presses = (mover.move(prompt, Move("turn")) for _ in range(2))
    first, second = await asyncio.gather(*presses, return_exceptions=True)
    assert first is None
    assert isinstance(second, StalePrompt)


async def test_two_timeouts_mark_a_player_away_until_their_next_key(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant", **LONG)
    for _ in range(2):
        if anna.current.place.prompts:
            await evening.step(anna)
        assert anna.current.table.deadline == evening.clock.now() + 20
        await evening.wait(19.9)
        assert bruno.current.place.prompts
        await evening.wait(0.1 + 1e-6)
    assert notices(anna)[-2:] == [(What.TIMED_OUT, "Bruno"), (What.AWAY, "Bruno")]

    await evening.step(anna)
    assert anna.current.place.prompts, "the table plays for Bruno at once"
    bruno.touch()
    assert anna.current.table.seats[1].presence is Presence.HERE
    await evening.step(anna)
    assert bruno.current.place.prompts


async def test_the_table_waits_when_every_person_is_away(evening):
    anna, _ = await evening.table("Anna", "Bruno", bots=2, start=True, timer=1, **LONG)
    await evening.wait(600)
    assert anna.current.table.hold is Hold.NOBODY
    heard(anna)
    await evening.wait(3600)
    assert heard(anna) == []
    anna.touch()
    await evening.wait(5)
    assert beats(anna)


async def test_a_dropped_player_is_waited_for_then_played_for(evening):
    anna, bruno = await evening.table(
        "Anna", "Bruno", start=True, timer="off", speed="instant", **LONG
    )
    if anna.current.place.prompts:
        await evening.step(anna)
    bruno.close()
    await evening.wait(29)
    assert anna.current.table.due == (1,)
    await evening.wait(2)
    assert anna.current.table.due == (0,)


async def test_a_pause_stops_moves_and_timers_and_resuming_gives_the_full_time(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant", **LONG)
    mover = due(anna, bruno)
    (prompt,) = mover.current.place.prompts
    await evening.wait(15)
    await anna.as_host.pause()
    with pytest.raises(Refused, match="paused"):
        await mover.move(prompt, Move("turn"))
    await evening.wait(100)
    await anna.as_host.resume()
    assert mover.current.place.prompts == (prompt,)
    assert mover.current.table.deadline == evening.clock.now() + 20


async def test_cards_turn_themselves_but_decisions_do_not(evening):
    for game, ends in [("saltacavallo", True), ("cucu", False)]:
        (anna,) = await evening.table(
            f"Anna {game}", game=game, bots=1, speed="instant", timer="off"
        )
        await anna.prefer(auto_turn=True)
        await anna.as_host.start()
        await anna.settled()
        assert (anna.current.table.phase is Phase.FINISHED) is ends


async def test_a_bot_moves_only_after_the_last_move_has_been_shown(evening):
    (anna,) = await evening.table("Anna", bots=1, start=True, **LONG)
    while not anna.current.place.prompts:
        await evening.wait(1)
    heard(anna)
    await evening.step(anna)
    await evening.wait(sum(beat.seconds for beat in beats(anna)))
    assert beats(anna) == []
    await evening.wait(0.7)
    assert beats(anna)


async def test_speed_scales_every_beat(evening):
    lengths = {}
    for speed in ["slow", "normal", "fast", "instant"]:
        (host,) = await evening.table(speed, bots=1, start=True, speed=speed, dealer="host")
        lengths[speed] = beats(host)[0].seconds
    assert lengths["slow"] > lengths["normal"] > lengths["fast"] > lengths["instant"] == 0


async def test_play_now_deals_at_once_against_three_bots(evening):
    anna = await evening.connect("Anna")
    await anna.play_now("saltacavallo")
    table = anna.current.table
    assert table.phase is Phase.PLAYING
    assert [seat.presence for seat in table.seats].count(Presence.BOT) == 3
    assert all(name.endswith(" (bot)") for name in seated(anna)[1:])


async def test_the_host_picks_the_dealer(evening):
    anna, _, _ = await evening.table("Anna", "Bruno", "Carla", dealer="host")
    assert anna.current.table.dealer == "Anna"
    await anna.as_host.pick_dealer("bruno")
    await anna.as_host.start()
    assert anna.current.table.due == (2,)


async def test_one_keyboard_answers_for_all_its_seats(evening):
    (anna,) = await evening.table("Anna")
    await anna.add("Nonna")
    await anna.as_host.start()
    await evening.finish(anna)
    assert anna.current.place.seats == (0, 1)
    assert [line.name for line in anna.current.table.ledger] == ["Anna", "Nonna"]


async def test_only_a_lone_seat_is_sent_its_hand(evening):
    anna, bruno = await evening.table("Anna", "Bruno", game="cucu")
    await bruno.add("Nonna")
    watcher = await evening.connect("Walter")
    await watcher.watch(anna.current.table.code)
    await anna.as_host.start()

    assert anna.current.view == anna.peek(0) != watcher.current.view
    assert bruno.current.view == watcher.current.view != bruno.peek(2)
    assert beats(bruno) == beats(watcher) != beats(anna)
    for nosy in (bruno, watcher):
        with pytest.raises(Refused):
            nosy.peek(0)


async def test_cuts_are_shown_in_order_and_a_later_change_is_announced(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    await anna.as_host.configure(None, {"budget": "0,60"})
    assert (What.CHANGED_AFTER_CUT, "") not in notices(bruno)
    await bruno.cut("  pero\u0300\n")
    assert heard(bruno) == [DeckCut("Bruno", "però", 1)]

    await anna.as_host.configure(None, {"speed": "fast"})
    assert (What.CHANGED_AFTER_CUT, "") not in notices(bruno)
    for change in (
        anna.as_host.arrange(["Bruno"]),
        anna.as_host.add_bots(),
        anna.as_host.configure(None, {"budget": "0,80"}),
    ):
        await change
        assert (What.CHANGED_AFTER_CUT, "") in notices(bruno)
    await anna.as_host.start()
    with pytest.raises(Refused, match="before a game"):
        await bruno.cut("too late")


async def test_there_is_no_record_until_a_game_has_ended(evening):
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    for wanted in [anna.current.table.code, anna.current.table.game_id] * 15:
        with pytest.raises(Refused, match="yet"):
            await evening.hub.record(wanted, "192.0.2.9")


async def test_a_full_mailbox_keeps_the_newest():
    evening = Evening(Limits(mailbox=4))
    anna, bruno = await evening.table("Anna", "Bruno", bots=8, start=True)
    await evening.finish(anna, bruno)
    updates = bruno.mailbox.collect()
    assert len(updates) == 4
    assert updates[-1].table.outcome is not None


@pytest.mark.parametrize(
    ("game", "settings", "cause"),
    [
        ("saltacavallo", {"budget": "0.20"}, "two stakes"),
        ("saltacavallo", {"sped": "fast"}, "speed"),
        ("saltacavallo", {"timer": "0"}, "timer"),
        ("kiloro", {"final": "1"}, "2"),
        ("ramino", {}, "saltacavallo"),
    ],
)
async def test_a_bad_table_is_refused_with_the_cause(evening, game, settings, cause):
    anna = await evening.connect("Anna")
    with pytest.raises(Refused, match=f"(?i){cause}"):
        await anna.open_table(game, settings)
    assert len(evening.hub.tables) == 0
