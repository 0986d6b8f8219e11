"""What `hint` and `review` are given."""

import pickle

import pytest

from engine.bots import Fact, Level, Reason, choose, hint, mistake, reasons
from tests.support.bots import positions, seen_in
from tests.support.hands import dealt, move, play


def test_a_hint_is_the_experts_move_with_its_reasons():
    seen = seen_in(dealt("scopa", 2, "7c 9s 2b | 4c 4s 4b | 7d 9c 10b 8s"))
    given = hint(seen)
    assert given.move == move("7c 7d") == choose(seen, Level.EXPERT, 123)
    assert given.reasons[0] == Reason(Fact.TAKES_SETTEBELLO)


def test_a_scopa_that_was_missed_costs_at_least_its_point():
    seen = seen_in(dealt("scopa", 2, "10c 1s 9b | 5c 5s 5b | 1c 2s 3b 4c"))
    missed = pickle.loads(pickle.dumps(mistake(seen, move("1s 1c"))))
    assert missed.better == hint(seen)
    assert 1 < missed.points < 4
    assert 0.05 < missed.chance < 0.6
    assert mistake(seen, move("10c 4c 3b 2s 1c")) is None


def test_to_give_away_an_asso_costs_more_than_a_re():
    sitting = dealt("briscola", 2, "5c 4s 5s | 1b 10b 2s | 7d")
    play(sitting, "5c")
    asso, re = (mistake(seen_in(sitting), move(card)) for card in ("1b", "10b"))
    assert asso.better.move == move("2s")
    assert asso.cost > (re.cost if re else 0)
    assert asso.points > 6


@pytest.mark.parametrize(
    "table", [("briscola", 3, {}), ("scopone", 4, {"cards": 9}), ("tressette", 4, {})], ids=str
)
def test_any_move_can_be_reviewed_and_the_hint_is_never_a_mistake(table):
    found = []
    for sitting in positions(table, seed=2):
        if len(sitting.moves) % 5 == 0:
            seen = seen_in(sitting)
            assert mistake(seen, hint(seen).move) is None
            if made := mistake(seen, seen.prompt.moves[-1]):
                assert made.better.reasons == reasons(seen, made.better.move)
                assert 0 <= made.chance <= 1
                assert made.chance + made.points > 0
                found.append(made)
    assert found
