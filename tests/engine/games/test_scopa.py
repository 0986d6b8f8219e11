import pytest

from engine.games.scopa import Scopa
from engine.games.scopa.count import count
from engine.record import as_json
from engine.shuffle import FairShuffle, sha256
from tests.support.games import Sitting
from tests.support.hands import dealt, finish_hand, move, offered, play, recorded, refusal


def scopa(mine, table, **settings):
    return dealt("scopa", 2, f"{mine} | 8b 9b 10b | {table}", **settings)


def types(events):
    return [event["type"] for event in events]


def test_three_each_then_four_on_the_table_and_three_more_when_all_are_played():
    sitting = scopa("7d 1d 2d", "3c 4s 5c 6b")
    assert as_json(sitting.events)[2:] == [
        {"type": "hand", "dealer": 1},
        {"type": "deal", "seat": 0, "cards": ["7d", "1d", "2d"]},
        {"type": "deal", "seat": 1, "cards": ["8b", "9b", "10b"]},
        {"type": "table", "cards": ["3c", "4s", "5c", "6b"]},
    ]
    assert as_json(sitting.go(6))[-2:] == [
        {"type": "deal", "seat": 0, "cards": ["3d", "4d", "5d"]},
        {"type": "deal", "seat": 1, "cards": ["6d", "8d", "9d"]},
    ]
    assert (sitting.due, sitting.view().stock) == ([0], 24)


@pytest.mark.parametrize(("cards", "tables"), [(10, []), (9, [["7b", "8b", "9b", "10b"]])])
def test_scopone_deals_the_whole_pack(cards, tables):
    sitting = dealt("scopone", 4, cards=cards)
    assert [event["cards"] for event in recorded(sitting, "table")] == tables
    view = sitting.view()
    assert (view.holding, view.stock, view.sides) == ((cards,) * 4, 0, ((0, 2), (1, 3)))
    assert view.rules.target == 21


@pytest.mark.parametrize(
    ("table", "again"), [("10d 10c 10s 1b", 1), ("10d 10c 10s 10b", 1), ("10d 10c 9s 1b", 0)]
)
def test_three_re_on_the_table_are_dealt_again_by_the_same_dealer(table, again):
    sitting = dealt("scopa", 2, f"1d 2d 3d | 4d 5d 6d | {table}", "7c 7s 7b")
    assert recorded(sitting, "hand") == [{"type": "hand", "dealer": 1}] * (1 + again)
    assert sitting.view(0).cards == (("7c", "7s", "7b") if again else ("1d", "2d", "3d"))
    assert (sitting.view().hand, sitting.due) == (1, [0])


def test_a_card_takes_one_of_its_like_or_else_any_sum_or_else_stays():
    sitting = scopa("7d 4d 2d", "4c 4s 3c 1b")
    assert offered(sitting) == set(map(move, ["2d", "4d 4c", "4d 4s", "7d 4c 3c", "7d 4s 3c"]))
    view = sitting.view(0)
    assert dict(zip(view.cards, view.ways, strict=True)) == {
        "2d": (),
        "4d": (("4c",), ("4s",)),
        "7d": (("4c", "3c"), ("4s", "3c")),
    }
    assert play(sitting, "2d") == [{"type": "play", "seat": 0, "card": "2d", "takes": []}]
    assert (sitting.view().table[-1], sitting.view().last) == ("2d", None)


@pytest.mark.parametrize("text", ["8d", "8d 5c 2c 1c", "8d 1c 5c 2c"])
def test_a_card_that_can_take_must_and_its_cards_are_named_in_any_order_or_not_at_all(text):
    sitting = scopa("8d 4d 3d", "2c 5c 1c 9c")
    assert play(sitting, text)[0]["takes"] == ["2c", "5c", "1c"]
    view = sitting.view()
    assert (view.table, view.taken, view.last.card) == (("9c",), (4, 0), "8d")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("8b", "only a card that is in your hand"),
        ("7d", "more than one way"),
        ("7d 4c 1b", "must add up to the card that you play: that is 5, not 7"),
        ("2d 1b", "that is 1, not 2"),
        ("4d 3c 1b", "same number is on the table"),
        ("7d 3s 4c", "only cards that lie on the table"),
        ("2d 1b 1b", "each only once"),
        ("2d volo", "Signals are for Tressette"),
    ],
)
def test_a_wrong_capture_is_refused_with_its_rule(text, rule):
    assert rule in refusal(scopa("7d 4d 2d", "4c 4s 3c 1b"), text)


def test_clearing_the_table_is_a_scopa():
    sitting = scopa("10d 5d 6d", "1c 2c 3c 4c")
    assert play(sitting, "10d")[1:] == [{"type": "scopa", "seat": 0}]
    assert sitting.view().scope == (("10d",), ())


def test_the_very_last_card_makes_no_scopa():
    # Each card is taken at once by its like in the next hand.
    sitting = dealt("scopone", 4, target=1)
    assert types(finish_hand(sitting)) == ["play", *["part"] * 5, "score", "win"]
    assert len(recorded(sitting, "scopa")) == 19
    assert recorded(sitting, "score") == [{"type": "score", "points": [0, 23]}]
    assert [part.name for part in sitting.view().parts] == [
        "cards", "denari", "settebello", "primiera", "scope",
    ]  # fmt: skip


@pytest.mark.parametrize("players", [2, 3, 4])
def test_what_is_left_goes_to_whoever_took_last(players):
    sitting = Sitting("scopa", players, FairShuffle(sha256("1")))
    assert types(finish_hand(sitting))[:2] == ["play", "rest"]
    captures = [event for event in recorded(sitting, "play") if event["takes"]]
    (rest,) = recorded(sitting, "rest")
    assert rest["seat"] == captures[-1]["seat"]
    assert sum(1 + len(event["takes"]) for event in captures) + len(rest["cards"]) == 40


def test_an_asso_takes_all_by_the_house_rule_and_it_is_no_scopa():
    sitting = dealt("scopa", 2, "1d 5d 6d | 1s 9b 10b | 2c 3c 9c 10c", ace="yes")
    assert "takes all the cards" in refusal(sitting, "1d 2c")
    assert play(sitting, "1d") == [
        {"type": "play", "seat": 0, "card": "1d", "takes": ["2c", "3c", "9c", "10c"]}
    ]
    assert play(sitting, "1s")[0]["takes"] == []
    assert play(scopa("1d 5d 6d", "2c 3c 9c 10c"), "1d")[0]["takes"] == []


def test_an_asso_takes_as_usual_where_another_lies():
    assert play(scopa("1d 5d 6d", "1c 3c 9c 10c", ace="yes"), "1d")[0]["takes"] == ["1c"]
    sitting = dealt("scopa", 2, "1d 1c 6d | 1s 9b 10b | 2c 3c 9c 10c", ace="yes")
    assert types(play(sitting, "1d", "1s", "1c")) == ["play", "scopa"]


def parts(*piles, **settings):
    piles = [tuple(pile.split()) for pile in piles]
    return {p.name: p for p in count(piles, (0,) * len(piles), Scopa().rules(settings, 2))}


def test_equals_get_nothing():
    counted = parts("7d 6c 1s", "6d 7c 1b", "2d")
    assert {name: part.points for name, part in counted.items()} == {
        "cards": (0, 0, 0),
        "denari": (0, 0, 0),
        "settebello": (1, 0, 0),
        "primiera": (0, 0, 0),
        "scope": (0, 0, 0),
    }


def test_the_primiera_adds_the_best_of_each_suit():
    primiera = parts("7d 6d 6c 1c 1s 5s 5b 4b", "4d 3d 3c 2c 2s 10s 8b")["primiera"]
    assert primiera.cards == (("7d", "6c", "1s", "5b"), ("4d", "3c", "2s", "8b"))
    assert (primiera.figures, primiera.points) == ((70, 49), (1, 0))


def test_in_the_primiera_more_suits_beat_fewer():
    primiera = parts("7d 7c 7s", "8d 9c 10s 8b")["primiera"]
    assert (primiera.figures, primiera.points) == ((63, 40), (0, 1))


@pytest.mark.parametrize(
    ("pile", "points"),
    [("1d 2d 4d 3c", 0), ("1d 2d 3d", 3), ("1d 2d 3d 4d 5d 7d", 5), ("2d 3d 4d", 0),
     ("1d 2d 3d 4d 5d 6d 7d 8d 9d 10d", 10)],
)  # fmt: skip
def test_napola(pile, points):
    assert parts(pile, "1c", napola="yes")["napola"].points == (points, 0)


def test_the_house_rules_add_to_the_score():
    assert parts("10c", "10d", rebello="yes")["rebello"].points == (0, 1)
    sitting = dealt("scopone", 4, napola="yes", rebello="yes")
    finish_hand(sitting)
    assert recorded(sitting, "score")[0]["points"] == [0, 23 + 10 + 1]


def test_points_count_only_at_the_end_of_a_hand():
    sitting = dealt("scopone", 4, target=1)
    sitting.go(39)
    assert (sitting.view().scores, sitting.match.outcome) == ((0, 0), None)


def test_equal_highest_play_another_hand():
    sitting = Sitting("scopa", 2, FairShuffle(sha256("18")), target=1)
    finish_hand(sitting)
    first, second = sitting.view().scores
    assert first == second >= 1
    assert (sitting.view().hand, sitting.match.outcome) == (2, None)


def test_the_count_so_far_is_shown_only_if_the_table_asks():
    shown, hidden = (scopa("7d 5d 6d", "7c 2c 9c 10c", count=on) for on in ("yes", "no"))
    play(shown, "7d")
    play(hidden, "7d")
    assert [part.figures for part in shown.view().so_far[:3]] == [(2, 0), (1, 0), (1, 0)]
    assert hidden.view().so_far is None
