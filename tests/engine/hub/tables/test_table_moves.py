"""What the game protocol allows beyond one verb and one winner, tried with a tiny game."""

import msgspec
import pytest
from msgspec import Struct

from engine.games import GAMES
from engine.games.protocol import (
    TABLE,
    Amounts,
    Event,
    Game,
    IllegalMove,
    Moment,
    Move,
    Outcome,
    Prompt,
    Setting,
)
from engine.hub import PastGame, What
from engine.phrases import Refused, phrase
from tests.support.hub import notices

CALLS = 4


class Rules(Struct, frozen=True):
    by_host: bool


class State(Struct, frozen=True):
    by_host: bool
    bids: tuple[int | None, ...]
    calls: int = 0


class Happened(Event, frozen=True):
    pass


class Auction(Game):
    """Everyone bids at once, the table calls four times, and the highest bids win."""

    name = title = "auction"
    player_counts = (2, 3, 4)
    settings = (Setting("caller", phrase("Caller"), phrase("Who calls."), "table"),)
    events = (Happened,)
    rules_type = Rules

    def rules(self, settings, players):
        return Rules(settings.get("caller") == "host")

    def start(self, rules, players, shuffle, picked_dealer):
        return [Moment(Happened(), State(rules.by_host, (None,) * players))]

    def prompts(self, state):
        if None in state.bids:
            return tuple(
                Prompt(seat, (Move("bid", 2),), amounts=Amounts(2, 10, 2), seconds=45)
                for seat, bid in enumerate(state.bids)
                if bid is None
            )
        call = Prompt(TABLE, (Move("call"),), host_may_answer=state.by_host, seconds=6)
        return (call,) if state.calls < CALLS else ()

    def play(self, state, seat, move):
        if seat == TABLE:
            return [Moment(Happened(), State(state.by_host, state.bids, state.calls + 1))]
        bids = (*state.bids[:seat], move.target, *state.bids[seat + 1 :])
        return [Moment(Happened(), State(state.by_host, bids))]

    def view(self, state, seat):
        return state

    def recover(self, view, prompt, ahead):
        return None

    def seconds(self, event):
        return 0

    def in_play(self, state, seat):
        return True

    def outcome(self, state):
        if state.calls < CALLS:
            return None
        return Outcome(tuple(s for s, bid in enumerate(state.bids) if bid == max(state.bids)))

    def expected_seconds(self, rules, players):
        return 30


@pytest.fixture(autouse=True)
def auction(monkeypatch):
    monkeypatch.setitem(GAMES, "auction", Auction())


async def bid(person, amount):
    await person.move(person.current.place.prompts[0], Move("bid", amount))


async def calling(evening, **settings):
    """Anna and Carla have outbid Bruno, and the first call is next."""
    people = await evening.table("Anna", "Bruno", "Carla", game="auction", start=True, **settings)
    for person, amount in zip(people, (8, 4, 8), strict=True):
        await bid(person, amount)
    return people


@pytest.mark.parametrize(("speed", "seconds"), [("normal", 6), ("fast", 3)])
async def test_the_table_makes_its_own_move_in_its_own_time(evening, speed, seconds):
    anna, *_ = await calling(evening, speed=speed)
    table = anna.current.table
    assert (table.due, table.deadline, anna.current.place.prompts) == ((), None, ())
    with pytest.raises(Refused, match="not your turn"):
        await anna.move(anna.table.match.due[0], Move("call"))
    await evening.wait(seconds - 0.5)
    assert anna.current.view.calls == 0
    await evening.wait(1)
    assert anna.current.view.calls == 1


async def test_the_tables_moves_survive_a_restart(evening):
    await calling(evening)
    await evening.wait(13)
    (table,) = evening.hub.tables
    assert evening.moves_stored(table.state)[3:] == [(TABLE, Move("call"))] * 2
    evening = await evening.restarted()
    anna, _ = [await evening.arrive(name) for name in ("Anna", "Bruno")]
    assert (anna.current.view.bids, anna.current.view.calls) == ((8, 4, 8), 2)
    await evening.wait(13)
    assert anna.current.table.outcome.winners == (0, 2)


async def test_the_table_waits_for_a_host_who_calls(evening):
    anna, bruno, _ = await calling(evening, caller="host", timer="off")
    await evening.wait(100)
    assert (anna.current.view.calls, bruno.current.place.prompts) == (0, ())
    (prompt,) = anna.current.place.prompts
    with pytest.raises(Refused, match="not your turn"):
        await bruno.move(prompt, Move("call"))
    await anna.move(prompt, Move("call"))
    assert bruno.current.view.calls == 1


async def test_a_stand_in_can_call_for_a_host_who_has_walked_off(evening):
    _, bruno, _ = await calling(evening, caller="host", timer="off")
    await evening.wait(600)
    assert bruno.current.view.calls == 0
    await evening.step(bruno)
    assert bruno.current.view.calls == 1


async def test_the_table_calls_until_a_dropped_host_is_back(evening):
    anna, bruno, _ = await calling(evening, caller="host", timer="off")
    anna.close()
    await evening.wait(13)
    assert bruno.current.view.calls == 2
    await evening.arrive("Anna")
    await evening.wait(600)
    assert bruno.current.view.calls == 2


async def test_a_silent_host_is_timed_out_and_then_the_table_calls(evening):
    _, bruno, _ = await calling(evening, caller="host")
    assert bruno.current.table.deadline == evening.clock.now() + 20
    notices(bruno)
    await evening.wait(41)
    assert notices(bruno) == [(What.TIMED_OUT, "Anna")] * 2 + [(What.AWAY, "Anna")]
    await evening.wait(6)
    assert bruno.current.view.calls == 3


@pytest.mark.parametrize(("timer", "seconds"), [(20, 45), (90, 90)])
async def test_a_prompts_seconds_are_the_least_that_the_timer_allows(evening, timer, seconds):
    anna, _ = await evening.table("Anna", "Bruno", game="auction", start=True, timer=timer)
    await evening.wait(seconds - 1)
    assert anna.current.table.due == (0, 1)
    await evening.wait(2)
    assert anna.current.view.bids == (2, 2)


@pytest.mark.parametrize("amount", [0, 3, 12, None])
async def test_an_amount_outside_the_range_is_refused(evening, amount):
    anna, _ = await evening.table("Anna", "Bruno", game="auction", start=True)
    with pytest.raises(IllegalMove):
        await bid(anna, amount)


async def test_every_winner_counts(evening):
    anna, *_ = await calling(evening, speed="instant")
    await evening.finish(anna)
    assert [standing.wins for standing in anna.current.table.ledger] == [1, 0, 1]
    (past,) = await anna.past_games()
    assert (past.winner, past.winners) == ("Anna", ("Anna", "Carla"))


def test_a_past_game_of_the_first_release_has_its_one_winner():
    stored = b'{"id":"x","game":"cucu","ended":1,"players":2,"winner":"Anna","prize":null}'
    assert msgspec.json.decode(stored, type=PastGame).winners == ("Anna",)
