from itertools import pairwise

import pytest

from engine.games.tressette import Tressette
from engine.record import as_json
from engine.shuffle import FairShuffle, sha256
from tests.support.games import Sitting
from tests.support.hands import dealt, finish_hand, move, offered, play, recorded, refusal

TWO = "1d 2d 3d 1c 1s 4b 5b 6b 7b 8b | 4d 5d 2c 3c 4c 2s 3s 4s 2b 9b | 10b 6d"
FOUR = "3d 1c 2c 3c 4c 5c 6c 7c 8c 9c | 1d 2d 10c 1s 2s 3s 4s 5s 6s 7s"


@pytest.mark.parametrize(("low", "high"), list(pairwise([4, 5, 6, 7, 8, 9, 10, 1, 2, 3])))
def test_the_order_of_a_suit(low, high):
    sitting = dealt("tressette", 2, f"{low}d 1c 2c 3c 4c 5c 6c 7c 8c 9c | {high}d")
    assert play(sitting, f"{low}d", f"{high}d")[1] == {"type": "trick", "seat": 1}


def test_the_suit_must_be_followed_and_a_hand_is_sorted_by_suit_and_strength():
    sitting = dealt("tressette", 2, TWO)
    play(sitting, "1d")
    assert sitting.view(1).cards == tuple("5d 4d 3c 2c 4c 3s 2s 4s 2b 9b".split())
    assert offered(sitting) == {move("4d"), move("5d")}
    assert sitting.view(1).playable == ("5d", "4d")
    assert refusal(sitting, "3c") == "You must follow the suit that was led: play denari."


def test_without_the_suit_any_card_may_be_played_and_none_takes():
    sitting = dealt("tressette", 2, "4d 1d 2d 3d 5d 6d 7d 8d 9d 10d | 3c")
    play(sitting, "4d")
    assert len(offered(sitting)) == 10
    assert play(sitting, "3c")[1] == {"type": "trick", "seat": 0}


def test_two_players_draw_and_show_what_they_drew():
    sitting = dealt("tressette", 2, TWO)
    play(sitting, "4b", "2b")
    assert as_json([beat.event for beat in sitting.match.beats(None)])[3:] == [
        {"type": "draw", "seat": 1, "card": "10b"},
        {"type": "draw", "seat": 0, "card": "6d"},
    ]
    assert (sitting.view().shown, sitting.view().stock) == ((("6d",), ("10b",)), 18)


def test_the_leader_of_four_may_signal_and_all_hear_it():
    sitting = dealt("tressette", 4, FOUR)
    assert {each for each in offered(sitting) if each.cards[0] in ("3d", "1c")} == set(
        map(move, ["3d", "3d busso", "3d volo", "1c", "1c busso", "1c striscio"])
    )
    assert "only with your last card of that suit" in refusal(sitting, "1c volo")
    assert "only if you have more cards of that suit" in refusal(sitting, "3d striscio")
    assert play(sitting, "3d volo") == [{"type": "play", "seat": 0, "card": "3d", "signal": "volo"}]
    assert sitting.view(3).trick[0].signal == "volo"
    assert "Only whoever leads" in refusal(sitting, "1d busso")
    assert play(sitting, "1d") == [{"type": "play", "seat": 1, "card": "1d"}]


def test_two_players_do_not_signal():
    assert "only with four players" in refusal(dealt("tressette", 2, TWO), "1d busso")


def test_a_side_that_takes_everything_has_eleven():
    sitting = dealt("tressette", 4, target=11)
    assert finish_hand(sitting)[2:] == [
        {"type": "part", "name": "thirds", "figures": [32, 0], "points": [10, 0]},
        {"type": "part", "name": "last", "figures": [1, 0], "points": [1, 0]},
        {"type": "score", "points": [11, 0]},
        {"type": "win", "seats": [0, 2], "seat": 0},
    ]


@pytest.mark.parametrize("players", [2, 4])
def test_each_side_drops_its_fraction_and_the_last_trick_is_a_point(players):
    sitting = Sitting("tressette", players, FairShuffle(sha256("1")))
    finish_hand(sitting)
    thirds, trick = [0, 0], 0
    for event in recorded(sitting, "play", "trick"):
        if event["type"] == "play":
            trick += {1: 3, 4: 0, 5: 0, 6: 0, 7: 0}.get(int(event["card"][:-1]), 1)
        else:
            thirds[event["seat"] % 2] += trick
            trick = 0
    thirds[event["seat"] % 2] += 3
    assert recorded(sitting, "score")[0]["points"] == [third // 3 for third in thirds]


@pytest.mark.parametrize(
    ("hand", "points"),
    [("1d 1c 1s", 3), ("2d 2c 2s 2b", 4), ("1b 2b 3b", 3), ("1d 2d 3d 3c 3s", 6),
     ("1d 2d 3d 1c 2c 3c 1s 2s 3s 1b", 19), ("1d 1c 2d 2s 3c 3b 10d 10c 10s", 0)],
)  # fmt: skip
def test_accuse(hand, points):
    low = "4d 5d 6d 7d 4c 5c 6c 7c 4s 5s 6s 7s 4b 5b 6b 7b 8d 8c 8s 8b".split()
    sitting = dealt("tressette", 2, " ".join([*hand.split(), *low]), accuse="yes")
    assert recorded(sitting, "accusa") == [{"type": "accusa", "seat": 0, "points": points}] * (
        points > 0
    )
    assert set(sitting.view(1).shown[0]) == set(hand.split() if points else ())
    finish_hand(sitting)
    assert sum(recorded(sitting, "score")[0]["points"]) == 11 + points


def test_accuse_come_after_the_deal_from_the_dealers_right_and_only_by_the_house_rule():
    events = recorded(dealt("tressette", 2, TWO, accuse="yes"), "deal", "accusa")
    assert [(e["seat"], e.get("points")) for e in events] == [(0, None), (1, None), (0, 6), (1, 3)]
    assert recorded(dealt("tressette", 2, TWO), "show", "accusa") == []


@pytest.mark.parametrize(
    ("typed", "target"), [({}, 21), ({"accuse": "sì"}, 31), ({"accuse": "sì", "target": "5"}, 5)]
)
def test_the_target_follows_the_accuse(typed, target):
    assert Tressette().rules(typed, 4).target == target
