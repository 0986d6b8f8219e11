import re

import pytest

from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import language
from engine.presentation.words.lines import Controls
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.sette_e_mezzo import played

EN, NAMES = language("en"), ("Anna", "Bruno", "Carla")


def told(sitting, seat=None):
    words, names = words_of(sitting.game), NAMES[: sitting.players]
    beats = sitting.beats(seat)[sitting.players :]
    return [line.text for b in beats for line in words.narrate(b.event, b.view, names, EN)]


def test_a_hand_is_told_as_one_player_sees_it():
    assert told(played("7c 5s 4d 10d 3b 2c", "2 h 1 h h", 3, hands=1), 0) == [
        "Hand 1 of 1: Carla has the bank, and deals.",
        "Your card is the 7 di coppe, worth 7.",
        "Anna bets 2 tokens.",
        "Anna takes the matta. You have 7 and a half.",
        "The matta counts a half.",
        "Anna shows the 7 di coppe, and has 7 and a half.",
        "The matta counts a half.",
        "Reale! Anna has seven and a half in two cards.",
        "Bruno bets 1 token.",
        "Bruno takes the 3 di bastoni.",
        "Bruno shows the 5 di spade, and has 8.",
        "Bruno is bust!",
        "Bruno pays 1 token to the bank.",
        "Carla shows the 4 di denari, and has 4.",
        "Carla takes the 2 di coppe, and has 6.",
    ]


@pytest.mark.parametrize(
    ("cards", "moves", "players", "win"),
    [
        ("7c 1d", "3 s s", 2, "Anna wins the game and takes 3 tokens!"),
        (
            "7c 6c 1d",
            "2 s 2 s s",
            3,
            "Anna wins the game together with Bruno: each takes 2 tokens!",
        ),
    ],
)
def test_the_win_names_every_winner(cards, moves, players, win):
    assert told(played(cards, moves, players, hands=1))[-1] == win


def test_the_banker_is_told_what_can_be_seen_and_what_rides_on_it():
    sitting = played("1c 6s 4d 3b", "2 h s 5 s", 3)
    (prompt,) = sitting.match.due
    assert words_of(sitting.game).ask(sitting.view(2), prompt, NAMES, EN, Controls.TYPED) == (
        "You have 4. Anna has 3 and a hidden card, with 2 tokens on it. "
        "Bruno has only a hidden card, with 5 tokens on it. A bust costs 7 tokens. "
        "Type hit for another card, or stand."
    )


@pytest.mark.parametrize("controls", Controls)
def test_the_banker_alone_is_told_what_a_bust_would_cost_with_a_reale_counted_twice(controls):
    def asked(moves):
        sitting = played("7c 6s 4d 8b", moves, 3)
        (prompt,) = sitting.match.due
        return words_of(sitting.game).ask(sitting.view(prompt.seat), prompt, NAMES, EN, controls)

    assert "A bust costs 9 tokens." in asked("2 h 5 s")
    assert "bust" not in asked("2 h 5")


def test_my_odds_count_the_cards_that_i_have_not_seen():
    sitting = played("5c 6s", "1")
    # Every 3, 4, 5, 6 and 7 but my own.
    assert words_of(sitting.game).secrets(sitting.view(0), NAMES, EN) == [
        "You hold the 5 di coppe: that makes 5.",
        "Your chance of going bust is 49%: 19 of the 39 cards not yet seen.",
    ]


async def test_a_shared_keyboard_hears_a_card_only_by_asking(room, monkeypatch):
    shuffle = Stacked(dealer="1d 10b", game="5c 6s 1b")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    anna = await room.enter("Anna")
    heard = await anna.type("new 7½ timer=off", "add Bruno", "start", "bet 2", "hit", "look")
    assert "Anna takes the Asso di bastoni." in heard
    assert not re.search("di coppe|di spade|You have 6", heard)
    assert "the 5 di coppe and the Asso di bastoni: that makes 6." in await anna.type("card")
