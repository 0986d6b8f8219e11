import pytest

from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import language
from tests.support.games import Sitting, Stacked

EN, NAMES = language("en"), ("Anna", "Bruno", "Carla")


def said(**typed):
    """The terms, the aim, a look at the table, and then the win."""
    shuffle = Stacked(dealer="Ah", game="Ah", kilori="joker")
    sitting = Sitting("kiloro", 3, shuffle, target=20, **typed)
    words = words_of(sitting.game)
    look = words.look(sitting.view(), NAMES, EN)[-1]
    (win,) = words.narrate(sitting.go()[-1], sitting.view(), NAMES, EN)
    return words.terms(sitting.rules, EN), words.rules(sitting.rules, EN)[0].text, look, win.text


def test_a_stake_is_told_wherever_the_aim_is():
    terms, aim, look, win = said(stake="50c")
    assert terms == "first to 20 kilòri, €0.50 a head"
    assert aim.endswith("Everyone puts in €0.50, and the winner takes all.")
    assert look == "The winner takes €1.50."
    assert win == "Anna wins the game with 20 kilòri and takes €1.50!"


@pytest.mark.parametrize("currency", ["euro", "tokens"])
def test_without_one_nothing_speaks_of_money(currency):
    assert not [text for text in said(currency=currency) if "€" in text or "token" in text]
