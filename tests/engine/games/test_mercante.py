import random

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

from engine.games.match import Match
from engine.games.mercante_in_fiera import KEEP, Ask, Bid, MercanteInFiera, Offer, Sold
from engine.games.protocol import TABLE, BadSetting, IllegalMove, Move, Outbid, StalePrompt
from engine.money import Money
from engine.record import as_json
from engine.shuffle import FairShuffle
from engine.simulate import simulate
from engine.verify import Unsound, verify
from tests.support.games import Sitting, Stacked, of_type, with_other_hidden_cards
from tests.support.hands import recorded

GAME = MercanteInFiera()


def fair(players=4, prizes="", **settings):
    """Both packs are in order, but for these cards on top of the merchant's."""
    return Sitting(GAME.name, players, Stacked(prizes=prizes), **settings)


def bid(amount):
    return Move("bid", amount)


def offer(card):
    return Move("offer", cards=(str(card),))


def asked(sitting, seat):
    return next((prompt for prompt in sitting.match.prompts if prompt.seat == seat), None)


def until(sitting, kind):
    while not recorded(sitting, kind):
        sitting.go()
    return sitting


def market():
    """Seat 0 holds 1 and 2, seat 1 holds 6, seat 2 holds 11 to 15, and seat 3 nothing."""
    left = [1, 2, 6, 11, 12, 13, 14, 15]
    pack = [*left[:4], *(card for card in range(1, 41) if card not in left)]
    return until(fair(prizes=" ".join(map(str, pack))), "market")


@pytest.mark.parametrize(
    ("players", "lots"),
    [(3, [3, 1, 4, 2, 5, 3, 1, 3]), (11, [3, 1, 4, 2, 5, 3, 1, 4, 2, 4]),
     (20, [3, 1, 4, 2, 5, 3, 1, 1])],
)  # fmt: skip
def test_twenty_cards_are_shared_out_and_the_rest_sold_in_lots(players, lots):
    sitting = until(fair(players), "call")
    deals = recorded(sitting, "deal")
    assert [(e["seat"], len(e["cards"])) for e in deals] == [
        (s, 20 // players) for s in range(players)
    ]
    assert [event["size"] for event in recorded(sitting, "lot")] == lots
    cards = [card for event in recorded(sitting, "deal", "sold") for card in event["cards"]]
    assert cards == list(range(1, 41))


def test_the_highest_bid_at_three_pays_the_pot_and_turns_the_lot():
    sitting = fair()
    sitting.play(2, bid(10))
    sitting.play(1, bid(50))
    assert as_json(sitting.go(4)) == [
        {"type": "count", "number": 1},
        {"type": "count", "number": 2},
        {"type": "sold", "seat": 1, "amount": 50, "cards": [21, 22, 23]},
        {"type": "lot", "size": 1},
    ]
    view = sitting.view()
    assert (view.pot, view.purses[1], view.balances[1], view.unsold) == (450, 450, -150, 17)


def test_a_lot_with_no_bid_goes_to_whoever_has_fewest_cards_the_lowest_seat_first():
    sold = of_type(until(fair(), "call").events, Sold)
    assert [(each.seat, each.amount) for each in sold[:6]] == [(s, 0) for s in (0, 1, 2, 3, 1, 3)]


@pytest.mark.parametrize("counted", [0, 1, 2])
def test_a_bid_starts_the_count_and_its_clock_again(counted):
    sitting = fair()
    sitting.go(counted)
    before = asked(sitting, TABLE)
    sitting.play(0, bid(10))
    assert asked(sitting, TABLE).ticket != before.ticket
    with pytest.raises(StalePrompt):
        sitting.match.answer(before, before.moves[0])
    assert [type(event) is Sold for event in sitting.go(3)[:3]] == [False, False, True]


def test_a_restart_starts_the_count_again_and_the_stored_moves_still_replay():
    sitting = fair()
    sitting.play(3, bid(20))
    sitting.go(2)
    sitting.matches[-1] = sitting.match.resumed()
    assert (sitting.view().sale.count, sitting.view().sale.price) == (0, 20)
    assert sitting.go(3)[2] == Sold(3, 20, (21, 22, 23))
    match = sitting.matches[0]
    for seat, move in sitting.moves:
        match = match.play(seat, move)
    assert match == sitting.match


def test_of_twenty_bids_at_once_one_stands_and_the_others_learn_the_price():
    match = fair(20).match
    first, *others = (prompt for prompt in match.prompts if prompt.optional)
    match = match.answer(first, first.moves[0])
    assert len(others) == 19
    for prompt in (*others, first):
        with pytest.raises(Outbid, match=r"stands at €0\.10") as crossed:
            match.answer(prompt, prompt.moves[0])
        assert crossed.value.price == Money(10)


def test_a_bid_that_is_still_high_enough_is_taken_whatever_came_between():
    sitting = fair()
    seen = asked(sitting, 1)
    sitting.play(0, bid(30))
    sitting.go(2)
    assert asked(sitting, 1).ticket == seen.ticket
    assert sitting.match.answer(seen, bid(40)).events == (Bid(1, 40),)
    with pytest.raises(Outbid):
        sitting.match.answer(seen, bid(20))


def test_a_bid_that_crosses_one_for_the_whole_purse_is_no_error():
    sitting = fair()
    seen = asked(sitting, 1)
    sitting.play(0, bid(500))
    with pytest.raises(Outbid):
        sitting.match.answer(seen, bid(10))


def test_a_late_bid_never_reaches_the_next_lot_or_another_game():
    sitting = fair()
    seen = asked(sitting, 1)
    other = Match.start(GAME, sitting.rules, 4, Stacked(), label="other")
    sitting.go(3)
    for match in (sitting.match, other):
        with pytest.raises(StalePrompt, match="Too late"):
            match.answer(seen, bid(10))


@pytest.mark.parametrize(
    ("seat", "amount", "rule"),
    [
        (1, 20, "too low: bid at least €0.40"),
        (1, 0, "too low"),
        (1, 45, "whole steps of €0.10"),
        (1, 510, "left in your purse: €5.00"),
        (2, 410, "left in your purse: €4.00"),
        (0, 40, "cannot bid against yourself"),
    ],
)
def test_a_wrong_bid_is_refused_with_its_rule(seat, amount, rule):
    sitting = fair()
    sitting.play(2, bid(100))
    sitting.go(4)
    sitting.play(0, bid(30))
    with pytest.raises(IllegalMove, match=rule):
        sitting.match.play(seat, bid(amount))


def test_the_merchant_calls_his_pack_in_order_and_nothing_is_for_sale():
    sitting = until(fair(), "call")
    assert as_json(sitting.go()) == [{"type": "call", "card": 6, "seat": 1}]
    assert 6 not in sitting.view().hands[1]
    with pytest.raises(IllegalMove, match="Nothing is for sale"):
        sitting.match.play(0, bid(10))


def test_the_market_opens_at_twice_the_prizes_for_those_who_hold_a_card():
    sitting = market()
    assert (len(sitting.view().called), sitting.view().market) == (32, (0, 1, 2))
    assert sitting.match.due[0].moves == (KEEP, offer(1), offer(2))
    assert sitting.match.move_on_behalf(sitting.match.due[0]) == KEEP
    with pytest.raises(IllegalMove, match="must be your own"):
        sitting.match.play(0, offer(6))


def test_the_price_of_a_card_goes_into_its_owners_purse():
    sitting = market()
    sitting.play(0, offer(2))
    with pytest.raises(IllegalMove, match="your own card"):
        sitting.match.play(0, bid(10))
    sitting.play(3, bid(200))
    assert sitting.go(3)[-2:] == [Sold(3, 200, (2,)), Ask(1)]
    view = sitting.view()
    assert (view.purses, view.pot, view.hands[3]) == ((700, 500, 500, 300), 400, (2,))
    sitting.play(1, offer(6))
    assert asked(sitting, 0).amounts.most == 700
    assert sitting.go(3)[-2:] == [Sold(1, 0, (6,)), Ask(2)]
    sitting.play(2, KEEP)
    assert sitting.due == [TABLE]


@pytest.mark.parametrize(
    ("prizes", "amounts"),
    [(3, [68, 137, 207]), (4, [41, 82, 123, 166]), (6, [19, 39, 58, 78, 98, 120])],
)
def test_prizes_are_turned_smallest_first_and_the_first_takes_what_is_over(prizes, amounts):
    sitting = Sitting(GAME.name, 4, Stacked(), prizes=prizes, stake="1.03")
    paid = recorded(until(sitting, "win"), "prize")
    assert [(e["card"], e["amount"]) for e in paid] == list(
        zip(range(prizes, 0, -1), amounts, strict=True)
    )


def test_equal_balances_share_the_win():
    # Seat 1 has the first and the last prize, and seat 2 the two between.
    sitting = until(fair(prizes="6 11 12 7"), "win")
    assert as_json(sitting.events[-1]) == {"type": "win", "seats": [1, 2], "seat": 1}
    assert [money.amount for money in sitting.match.outcome.balances] == [-100, 100, 100, -100]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(3, 20), st.integers(0, 2**32), st.integers(0, 200))
def test_no_prize_or_unsold_card_shows_early(players, seed, moves):
    rng = random.Random(seed)
    sitting = Sitting(GAME.name, players, FairShuffle(str(seed))).play_at_random(rng, moves)
    turned = {
        "game": {card for event in recorded(sitting, "deal", "sold") for card in event["cards"]},
        "prizes": {event["card"] for event in recorded(sitting, "call", "prize")},
    }
    other = with_other_hidden_cards(
        sitting, lambda deck, _, card: int(card) not in turned[deck], rng
    )
    assert (other.beats(), other.beats(1)) == (sitting.beats(), sitting.beats(1))
    assert [match.prompts for match in other.matches] == [m.prompts for m in sitting.matches]


@pytest.mark.parametrize("players", [3, 7, 20])
def test_bots_bid_and_trade_and_the_money_adds_up_to_nothing(players):
    games = list(simulate(GAME, GAME.rules({}, players), players, games=3, seed=1))
    for played in games:
        assert sum(money.amount for money in verify(played.record()).balances) == 0
        assert len({each.seat for each in of_type(played.events, Sold) if each.amount}) > 1
    assert any(of_type(played.events, Offer) for played in games)


def test_a_bot_bids_no_more_than_the_odds_are_worth():
    # Twenty cards share €4.00, so a lot of three is worth €0.60.
    sitting = fair()
    assert any(sitting.match.bot_move(asked(sitting, seat)) for seat in range(4))
    sitting.play(0, bid(60))
    sitting.go(2)
    assert not any(sitting.match.bot_move(asked(sitting, seat)) for seat in (1, 2, 3))


def test_a_game_for_eight_lasts_about_ten_minutes():
    for played in simulate(GAME, GAME.rules({}, 8), 8, games=3, seed=1):
        assert 8 * 60 < played.seconds < 12 * 60


def test_a_record_with_a_bid_over_the_purse_is_unsound():
    record = next(simulate(GAME, GAME.rules({}, 4), 4, games=1, seed=1)).record()
    with pytest.raises(Unsound, match="“bid”"):
        verify(replace(record, rules=record.rules | {"purse": 20}))


def test_the_usual_amounts_follow_the_currency():
    assert as_json(GAME.rules({"currency": "tokens"}, 3)) == {
        "stake": 10, "step": 1, "purse": 50, "currency": "tokens", "prizes": 4,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "mend"),
    [({"step": "0"}, "step must be from €0.01"), ({"step": "6"}, "purse must be from €6.00"),
     ({"purse": "101"}, "to €100.00, not €101.00"), ({"prizes": "7"}, "from 3 to 6")],
)  # fmt: skip
def test_a_bad_amount_is_refused(typed, mend):
    with pytest.raises(BadSetting, match=mend):
        GAME.rules(typed, 3)
