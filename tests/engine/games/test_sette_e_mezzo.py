import random

import pytest
from hypothesis import given, settings, strategies as st

from engine.cards import NEAPOLITAN
from engine.games import GAMES
from engine.games.protocol import IllegalMove, Move
from engine.games.sette_e_mezzo import (
    BankPasses,
    Bet,
    Deal,
    Hand,
    Hit,
    PackEmpty,
    Pay,
    Risk,
    Show,
    Stand,
    Standing,
    Win,
)
from engine.money import Currency, Money
from engine.shuffle import FairShuffle, sha256
from engine.simulate import simulate
from tests.support.games import Sitting, Stacked, of_type, sittings, with_other_hidden_cards
from tests.support.sette_e_mezzo import NAME, played, with_the_pack_empty

quick = settings(max_examples=25, deadline=None, derandomize=True)


def payments(sitting):
    return [(pay.seat, pay.to, pay.amount) for pay in of_type(sitting.events, Pay)]


def bankers(sitting):
    return [hand.banker for hand in of_type(sitting.events, Hand)]


def test_the_highest_card_banks_and_is_dealt_last():
    sitting = Sitting(NAME, 3, Stacked(dealer="2d 9c 8s", game="1c 2c 3c"))
    assert bankers(sitting) == [1]
    assert of_type(sitting.events, Deal) == [Deal(2, "1c"), Deal(0, "2c"), Deal(1, "3c")]
    assert sitting.due == [2]


def test_every_hand_is_a_fresh_shuffle_and_the_defaults_are_the_least_bet_and_to_stand():
    sitting = played(["1c 2c", "3c 1c"])
    events = of_type(sitting.go(3), Bet, Stand, Deal)
    assert events == [Bet(0, 1), Stand(0), Stand(1), Deal(0, "3c"), Deal(1, "1c")]


@pytest.mark.parametrize(
    ("typed", "amount", "reason"),
    [
        ({}, 120, "Choose from €0.20 to €1.00, in steps of €0.20."),
        ({}, 30, "Choose from €0.20 to €1.00, in steps of €0.20."),
        ({"currency": "tokens"}, 0, "Choose from 1 token to 5 tokens."),
        ({"limit": 1}, 40, "The only choice is €0.20."),
    ],
)
def test_a_bet_out_of_range_is_refused_with_the_range(typed, amount, reason):
    sitting = Sitting(NAME, 2, Stacked(), **typed)
    with pytest.raises(IllegalMove) as refusal:
        sitting.play(sitting.due[0], Move("bet", amount))
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    ("drawn", "matta", "total"),
    [
        ("", 0.5, 0.5), ("7c", 0.5, 7.5), ("6c", 1, 7), ("5c", 2, 7), ("4c", 3, 7), ("3c", 4, 7),
        ("2c", 5, 7), ("1c", 6, 7), ("8c", 7, 7.5), ("2c 3c", 2, 7), ("6c 9c", 1, 7.5),
        ("3c 4c", 0.5, 7.5), ("4c 4s", 0.5, 8.5),
    ],
)  # fmt: skip
def test_the_matta_takes_its_best_value(drawn, matta, total):
    sitting = played(f"10d 1b 1s {drawn}", "1" + " h" * len(drawn.split()), 3)
    held = sitting.view(0).held[0]
    assert (held.matta / 2, held.total / 2) == (matta, total)


@pytest.mark.parametrize(
    ("cards", "moves", "payment"),
    [
        ("6c 5c", "3 s s", (1, 0, 3)),
        ("5c 6c", "3 s s", (0, 1, 3)),
        ("6c 6s", "3 s s", (0, 1, 3)),
        ("10c 7c 1c", "3 s h", (1, 0, 3)),
        ("10d 9c", "3 s s", (0, 1, 3)),
        ("4c 7c 3c 8c", "3 h h s", (1, 0, 3)),
        ("4c 4s 3c 8c 3s 8s", "3 h h h h", (0, 1, 3)),
        ("7c 7s 8c", "3 h s", (1, 0, 6)),
        ("10d 7s 8c", "3 h s", (1, 0, 6)),
        ("7c 4s 8c 3s 8s", "3 h h h", (1, 0, 6)),
        ("7c 7s 8c 1s", "3 h h", (1, 0, 6)),
        ("7c 7s 8c 8s", "3 h h", (0, 1, 3)),
        ("7c 7s 10d", "3 s h", (0, 1, 3)),
    ],
    ids=[
        "higher", "lower", "tie", "bust banker", "lone matta", "7½", "7½ each", "reale",
        "reale with the matta", "reale against 7½", "reale against a bust", "reale each",
        "the banker's reale",
    ],
)  # fmt: skip
def test_who_pays_what(cards, moves, payment):
    sitting = played(cards, moves)
    assert payments(sitting) == [payment]
    assert bankers(sitting) == [1, 0 if payment[2] == 6 else 1]


def test_a_bust_is_shown_and_paid_at_once_and_stays_lost_if_the_banker_busts():
    sitting = played("5c 2c 7s 6c 7b", "2 h", 3)
    assert of_type(sitting.match.events, Show, Pay) == [Show(0, "5c"), Pay(0, 2, 2)]
    sitting = played("5c 2c 7s 6c 7b", "2 h 4 s h", 3)
    assert payments(sitting) == [(0, 2, 2), (2, 1, 4)]


def test_with_everyone_bust_the_bankers_card_is_never_seen():
    sitting = played("5c 2b 6c", "2 h", hands=1)
    assert sitting.events[-1] == Win((1,), 1)
    assert "2b" not in repr(sitting.beats(0))


def test_seven_and_a_half_is_shown_and_stands_by_itself():
    sitting = played("4c 1s 1b 3c 8c", "1 h h", 3)
    assert (of_type(sitting.events, Stand), sitting.due) == ([], [1])
    assert sitting.view().held[0].cards == ("4c", "3c", "8c")
    assert sitting.view().held[0].standing is Standing.SEVEN_AND_A_HALF


def test_the_bank_passes_to_the_first_reale_paid_in_playing_order():
    # Seat 1 takes the bank. In the next hand seat 2 plays before seat 0.
    sitting = played(["1c 7c 5c 8c", "7c 7s 5c 8c 8s"], "1 s 1 h s  1 h 1 h s", 3)
    assert bankers(sitting) == [2, 1, 2]
    assert payments(sitting)[2:] == [(1, 2, 2), (1, 0, 2)]


def test_with_bank_round_it_passes_to_the_right_whatever_was_dealt():
    sitting = played("1c 7c 5c 8c", "1 s 1 h s", 3, bank="round")
    assert (bankers(sitting), of_type(sitting.events, BankPasses)) == ([2, 0], [BankPasses(2, 0)])


def test_with_the_pack_empty_each_still_bets_and_then_stands_by_itself():
    sitting = with_the_pack_empty()
    assert (sitting.view().cards_left, sitting.due, sitting.view().betting) == (0, [10], True)
    assert sitting.view(10).risk is None
    assert sitting.match.due[0].allows(sitting.match.bot_move(sitting.match.due[0]))
    sitting.play(10, Move("bet", 5))
    assert of_type(sitting.events, PackEmpty, Stand) == [PackEmpty(9), PackEmpty(10), PackEmpty(11)]
    assert payments(sitting)[9:] == [(11, 9, 1), (11, 10, 5)]


@pytest.mark.parametrize(
    ("moves", "winners", "prize"), [("2 s 2 s s", (0, 1), 4), ("2 s 3 s s", (1,), 3)]
)
def test_the_highest_balance_wins_and_equals_share(moves, winners, prize):
    sitting = played("7c 7s 1c", moves, 3, hands=1)
    outcome = sitting.match.outcome
    assert sitting.events[-1] == Win(winners, winners[0])
    assert (outcome.winners, outcome.prize) == (winners, Money(prize, Currency.TOKENS))
    assert outcome.balances[2].amount < 0


def test_when_all_are_level_all_win_and_there_is_no_prize():
    outcome = played(["7c 1c", "1c 7c"], "1 s s 1 s s", hands=2).match.outcome
    assert (outcome.winners, outcome.prize) == ((0, 1), None)


def test_the_banker_sees_what_shows_and_what_rides_on_each_hand():
    view = played("3c 7c 5s 10d 8c", "2 h s 4 h", 3).view(2)
    hidden, reale, mine = view.held
    assert (hidden.cards, hidden.total, hidden.matta) == ((None, "10d"), None, None)
    assert (hidden.showing, hidden.riding, hidden.standing) == (1, 2, Standing.STOOD)
    assert (reale.total, reale.bet, reale.riding, reale.standing) == (15, 4, 8, Standing.REALE)
    assert (view.turn, view.at_stake, view.riding, mine.shown, view.total) == (2, 6, 10, True, 10)
    # Every 3 to 7 but the 5 and the 7 that it has seen: it knows nothing of the hidden 3.
    assert view.risk == Risk(18, 36)


def test_the_matta_is_no_risk_and_there_is_none_after_standing():
    assert played("7c 1c").view(0).risk == Risk(27, 39)
    assert played("7c 1c", "1 s").view(0).risk is None


@quick
@given(st.data())
def test_money_is_conserved_and_every_bet_is_settled_once(data):
    sitting = data.draw(sittings(NAME))
    assert all(sum(beat.view.balances) == 0 for beat in sitting.beats())
    assert len(payments(sitting)) == (sitting.players - 1) * sitting.rules.hands
    balances = [0] * sitting.players
    for payer, payee, amount in payments(sitting):
        balances[payer] -= amount
        balances[payee] += amount
    assert [money.amount for money in sitting.match.outcome.balances] == balances


@quick
@given(st.integers(2, 12), st.integers(0, 30), st.integers(0, 2**32))
def test_games_that_differ_only_in_cards_that_i_have_not_seen_look_the_same(players, moves, seed):
    rng = random.Random(seed)
    sitting = Sitting(NAME, players, FairShuffle(sha256(str(seed))), hands=1)
    sitting.play_at_random(rng, moves)
    viewer = rng.choice([None, *range(players)])
    seen = {beat.event.card for beat in sitting.beats(viewer) if isinstance(beat.event, Deal)}
    seen |= {event.card for event in of_type(sitting.events, Hit, Show)}
    hidden = set(NEAPOLITAN) - seen
    for _ in range(8):
        try:
            other = with_other_hidden_cards(
                sitting, lambda deck, _, card: deck == "game" and card in hidden, rng, hands=1
            )
        except IllegalMove:
            continue
        # With another hidden card, a hand may go bust or make 7½, which everyone is told.
        if of_type(other.events, Show) == of_type(sitting.events, Show):
            assert other.beats(viewer) == sitting.beats(viewer)
            assert other.match.prompts == sitting.match.prompts


def test_against_bots_everyone_holds_the_bank():
    game = GAMES["sette-e-mezzo"]
    for one in simulate(game, game.rules(game.against_bots, 4), 4, 3, seed=1):
        assert {hand.banker for hand in of_type(one.events, Hand)} == {0, 1, 2, 3}
