"""The felt explains itself to someone who has never seen it."""

from engine.games.cucu import Lose
from engine.games.protocol import Move
from tests.support.felt import NAMES, Staged, brings


def _my_turn(staged, betting=False):
    def is_mine(match):
        return match.due and match.due[0].seat == 0 and (match.due[0].amounts or not betting)

    all_at_once = len(staged.start().match.due) > 1
    return (staged if all_at_once else staged.play_until(is_mine)).settle()


def test_bets_are_in_money_and_the_odds_answer_a_click():
    staged = _my_turn(Staged("sette-e-mezzo", 5), betting=True)
    assert staged.click("€0.80   €1.00") == Move("bet", 80)
    assert staged.move().settle().click("Odds: Tab, then v") == "card"


def test_a_small_kiloro_shows_my_cards_and_calls_them_cards():
    staged = _my_turn(Staged("kiloro", 5, (45, 14)))
    assert staged.click("Card 2") == Move("flip", 1)
    assert staged.on_felt.count("▒▒▒") == 3


def test_a_ranking_counts_those_whom_it_has_no_room_for():
    felt = (
        Staged("kiloro", 9, (45, 14), settings={"target": "30"}).start().finish().settle().on_felt
    )
    listed = sum(row.count(". ") for row in felt.splitlines())
    assert f"and {9 - listed} more" in felt


def test_the_last_showdown_can_be_read_in_the_next_hand():
    staged = Staged("cucu", 4).start().play_until(brings(Lose)).settle().move().settle()
    assert "hand 2" in staged.text
    assert "Last hand:" in staged.text


def test_a_name_takes_the_margins_of_its_plaque_before_it_is_cut():
    assert "Nonna Concetta" in Staged(names=("Nonna Concetta", *NAMES[1:])).on_felt


def test_a_guest_who_has_gone_is_not_said_to_be_waiting():
    staged = Staged().start().settle().join("Ospite 9")
    assert "Next game: Ospite 9" in staged.text
    assert "Next game" not in staged.drop("Ospite 9").text


def test_the_sign_of_a_wait_chops_no_words_and_leaves_the_deck():
    staged = Staged("cucu", 4).start().settle()
    assert "Pot €" in staged.on_felt
    felt = staged.do(NAMES[0], lambda anna: anna.wait()).settle().on_felt
    assert "Pot" not in felt
    assert "│▒▒▒│" in felt
