import pytest

from engine.cards import NEAPOLITAN
from engine.games.protocol import WrongPlayerCount
from engine.money import Money
from engine.record import as_json
from engine.shuffle import FairShuffle, sha256
from tests.support.games import Sitting
from tests.support.hands import dealt, finish_hand, play, recorded, refusal

PACK = "1d 7c 2s | 3d 4c 2b | 5s 6d 9b"


def test_three_each_are_dealt_from_the_dealers_right_and_the_next_is_trumps():
    sitting = dealt("briscola", 2, PACK)
    assert as_json(sitting.events)[2:] == [
        {"type": "hand", "dealer": 1},
        {"type": "deal", "seat": 0, "cards": ["1d", "7c", "2s"]},
        {"type": "deal", "seat": 1, "cards": ["3d", "4c", "2b"]},
        {"type": "trump", "card": "5s"},
    ]
    view = sitting.view(1)
    assert (view.turn, view.trump, view.stock, view.holding) == (0, "5s", 34, (3, 3))
    assert (sitting.view(0).playable, view.playable) == (("1d", "7c", "2s"), ())


@pytest.mark.parametrize(
    ("led", "answer", "taker"),
    [("1d", "3d", 0), ("10d", "3d", 1), ("7d", "8d", 1), ("4d", "2d", 0), ("2d", "1c", 0),
     ("1d", "2s", 1), ("4s", "1d", 0), ("10s", "3s", 1)],
)  # fmt: skip
def test_the_highest_trump_takes_or_else_the_highest_of_the_suit_led(led, answer, taker):
    sitting = dealt("briscola", 2, f"{led} 4b 5b | {answer} 6b 7b | 5s 9c 10c")
    assert play(sitting, led, answer)[1:] == [
        {"type": "trick", "seat": taker},
        {"type": "draw", "seat": taker, "card": "9c"},
        {"type": "draw", "seat": 1 - taker, "card": "10c"},
    ]
    view = sitting.view()
    assert (view.turn, view.trick, view.last.taker) == (taker, (), taker)
    assert [(each.seat, each.card) for each in view.last.plays] == [(0, led), (1, answer)]


def test_a_draw_is_secret_except_the_last_which_is_the_trump():
    sitting = dealt("briscola", 2, PACK, wins=1)
    finish_hand(sitting)
    draws = [e for e in as_json([beat.event for beat in sitting.beats()]) if e["type"] == "draw"]
    assert [draw["card"] for draw in draws] == [None] * 33 + ["5s"]


@pytest.mark.parametrize(("players", "left_out"), [(2, ""), (3, "2c"), (4, ""), (6, "2d 2c 2s 2b")])
def test_three_and_six_skip_twos_so_that_the_pack_goes_round(players, left_out):
    sitting = dealt("briscola", players, "2c 1d 2b 3d 4d 5d")
    first = [card for card in ["2c", "1d", "2b", "3d", "4d", "5d"] if card not in left_out]
    assert recorded(sitting, "deal")[0]["cards"] == first[:3]
    finish_hand(sitting)
    played = [event["card"] for event in recorded(sitting, "play")]
    assert sorted(played + left_out.split()) == sorted(NEAPOLITAN)
    (score,) = recorded(sitting, "score")
    assert (sum(score["points"]), len(score["points"])) == (120, 3 if players == 3 else 2)


def test_five_cannot_play():
    with pytest.raises(WrongPlayerCount, match="Briscola is for 2, 3, 4 or 6 players, not 5"):
        dealt("briscola", 5)


def test_sixty_all_is_nobodys_hand_and_the_deal_passes_to_the_right():
    sitting = Sitting("briscola", 2, FairShuffle(sha256("0")), wins=1)
    dealer = sitting.view().dealer
    events = finish_hand(sitting)
    assert [(part["name"], part["points"]) for part in events[2:5]] == [
        ("assi", [11, 33]),
        ("tre", [30, 10]),
        ("figures", [19, 17]),
    ]
    assert events[5:7] == [
        {"type": "score", "points": [60, 60]},
        {"type": "hand", "dealer": 1 - dealer},
    ]
    assert (sitting.view().scores, sitting.view().scored) == ((0, 0), (60, 60))


def test_the_first_side_to_win_two_hands_shares_the_stakes():
    sitting = Sitting("briscola", 6, FairShuffle("0" * 64), stake="50c")
    while sitting.due:
        finish_hand(sitting)
    won = [int(e["points"][1] > 60) for e in recorded(sitting, "score") if e["points"][0] != 60]
    side, outcome = won[-1], sitting.match.outcome
    assert (won.count(side), won.count(1 - side) < 2) == (2, True)
    assert as_json(sitting.events[-1]) == {
        "type": "win",
        "seats": [side, side + 2, side + 4],
        "seat": side,
    }
    assert outcome.prize == Money(300)
    assert outcome.balances == tuple(Money(50 if s % 2 == side else -50) for s in range(6))


@pytest.mark.parametrize(("count", "points"), [("no", None), ("yes", (21, 0))])
def test_card_points_are_shown_only_if_the_table_asks(count, points):
    sitting = dealt("briscola", 2, PACK, count=count)
    play(sitting, "1d", "3d")
    assert sitting.view(0).points == points


def test_a_card_that_is_not_mine_is_refused_in_the_same_words_wherever_it_is():
    sitting = dealt("briscola", 2, PACK)
    assert {refusal(sitting, card) for card in ("3d", "5s", "10b", "11z")} == {
        "You can play only a card that is in your hand."
    }
    assert refusal(sitting, "1d 7c") == "Play one card at a time."
    assert refusal(sitting, "1d busso") == "Signals are for Tressette alone."
