"""Amounts, the table's own moves, choices told later and shared wins, from a move to a report."""

import json

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st
from msgspec.structs import replace

from engine.games import GAMES
from engine.games.protocol import TABLE, THINKING, IllegalMove, Move, Prompt
from engine.record import dump_record
from engine.shuffle import FairShuffle
from engine.simulate import Played, Tally, simulate
from engine.verify import Unsound, replay, verify
from server.commands.simulate import simulate as simulate_command
from server.commands.verify import verify as verify_command
from tests.support.games import Sitting, sittings
from tests.support.raffle import RING, Raffle, Rules

RAFFLE = Raffle()


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(GAMES, RAFFLE.name, RAFFLE)


def raffle(moves=None):
    """Three players, after so many moves. Seats 0 and 2 win."""
    sitting = Sitting("raffle", 3, FairShuffle("0" * 64))
    buys = [(seat, Move("buy", tickets)) for seat, tickets in ((2, 3), (1, 1), (0, 3))]
    bets = [(seat, Move("bet", amount)) for seat, amount in ((2, 300), (1, 60), (0, 120))]
    for seat, move in [(TABLE, RING), *buys, *bets][:moves]:
        sitting.play(seat, move)
    return sitting


@pytest.mark.parametrize(
    ("moves", "verb", "wrong", "reason"),
    [
        (1, "buy", (0, 4, None, True), "Choose from 1 to 3."),
        (4, "bet", (0, 61, 360, -60), "Choose from €0.60 to €3.00, in steps of €0.60."),
        (4, "buy", (60,), "You cannot make that move now."),
    ],
)
def test_an_amount_out_of_range_is_refused_with_the_range(moves, verb, wrong, reason):
    match = raffle(moves).match
    for move in (Move(verb, amount) for amount in wrong):
        with pytest.raises(IllegalMove) as by_seat:
            match.play(2, move)
        with pytest.raises(IllegalMove) as by_prompt:
            match.answer(match.due[-1], move)
        assert str(by_seat.value) == str(by_prompt.value) == reason


def test_the_table_sees_what_a_spectator_sees_and_makes_its_default_move():
    match = raffle(0).match
    assert match.view(TABLE) == match.view(None) != match.view(2)
    assert match.beats(TABLE) == match.beats(None)
    assert match.bot_move(match.due[0]) == RING
    assert not match.in_play(TABLE)
    with pytest.raises(IllegalMove):
        match.play(2, RING)


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_game_is_read_back_from_its_record(data):
    sitting = data.draw(sittings("raffle"))
    *_, last = replay(sitting.record())
    assert (last.outcome, last.moves_made) == (sitting.match.outcome, len(sitting.moves))


@pytest.mark.parametrize(
    ("index", "change"),
    [
        (1, {"loud": 1}),
        (2, {"tickets": []}),
        (3, {"tickets": [1, 2, 3, 4]}),
        (3, {"seat": 2}),
        (4, {"tickets": 3}),
        (5, {"amount": 360}),
        (5, {"amount": "300"}),
        (6, {"seat": 0}),
        (6, {"amount": 60.5}),
        (8, {"seats": [0]}),
        (8, {"seat": 2}),
    ],
)
def test_a_changed_event_is_the_one_named(index, change):
    record = raffle().record()
    events = list(record.events)
    events[index] |= change
    with pytest.raises(Unsound) as fault:
        verify(replace(record, events=tuple(events)))
    assert fault.value.event == index


def test_a_whole_amount_may_be_saved_with_a_decimal_point():
    record = raffle().record()
    events = (e | {"amount": float(e["amount"])} if "amount" in e else e for e in record.events)
    assert str(verify(replace(record, events=tuple(events))).prize) == "€4.80"


def test_verify_names_all_who_share_the_win(tmp_path, capsys):
    (tmp_path / "game").write_bytes(dump_record(raffle().record()))
    assert verify_command(tmp_path / "game") == 0
    assert "Player 0 and Player 2 share €4.80." in capsys.readouterr().out


def test_a_simulation_counts_every_winner_and_the_wait_of_the_table():
    games = list(simulate(RAFFLE, Rules(), 3, 20, seed=1))
    tally = Tally(3)
    for played in games:
        tally.add(played)
        assert played.winners == verify(played.record()).winners
        assert (played.first, played.winner) == (0, played.winners[0])
        assert played.seconds == pytest.approx(6 + 6 * THINKING + len(played.events))
    assert tally.wins == [sum(seat in played.winners for played in games) for seat in range(3)]
    assert tally.wins == tally.wins_from_first
    assert sum(tally.wins) > tally.games


def test_the_chart_gives_each_seat_its_share_of_the_games(capsys):
    simulate_command("raffle", players=3, games=20, seed=1, as_json=True)
    rate = json.loads(capsys.readouterr().out)["win_rate"][1]
    simulate_command("raffle", players=3, games=20, seed=1)
    report = capsys.readouterr().out
    assert f"seat 1  {rate:7.2%}" in report
    assert "more than 100%" in report


def test_a_game_built_with_one_winner_has_that_one_for_its_winners():
    assert Played(RAFFLE, Rules(), 3, FairShuffle("0" * 64), (), 0, 0, 2).winners == (2,)


def test_a_capture_is_named_in_any_order_or_not_at_all_where_there_is_no_choice():
    def play(cards):
        return Move("play", cards=tuple(cards.split()))

    prompt = Prompt(0, (play("7d 3c 4s"), play("7d 1b 6b"), play("3d 3c"), play("2d")))
    assert prompt.meant(play("7d 4s 3c")) == play("7d 3c 4s")
    assert prompt.meant(play("3d")) == play("3d 3c")
    assert not any(map(prompt.allows, map(play, ["7d", "3c 7d 4s", "7d 3c", "2d 3c", ""])))


def test_an_amount_names_no_card():
    with pytest.raises(IllegalMove):
        raffle(1).match.play(2, Move("buy", 2, ("7d",)))


def test_a_break_changes_nothing_in_a_game_with_no_count():
    match = raffle(2).match
    assert match.resumed() == match
