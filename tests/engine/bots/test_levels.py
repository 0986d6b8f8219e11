"""What every level must obey, and the habits that a person would look for."""

import pickle
import random
import subprocess
import sys
from functools import reduce

import pytest
from hypothesis import given, settings, strategies as st

from engine.bots import Level, choose, has_levels
from engine.games import GAMES
from engine.games.protocol import IllegalMove
from engine.record import as_json
from engine.shuffle import FairShuffle
from tests.support.bots import every_table, positions, seen_in, sit
from tests.support.games import Sitting, with_other_hidden_cards
from tests.support.hands import dealt, move, play

every_level = pytest.mark.parametrize("level", Level)


def test_only_the_hand_games_have_levels():
    with_levels = {name for name, game in GAMES.items() if has_levels(game)}
    assert with_levels == {"briscola", "scopa", "scopone", "tressette"}


@every_level
def test_another_game_has_its_own_bot_at_every_level(level):
    sitting = Sitting("sette-e-mezzo", 3, FairShuffle("1"))
    for _ in range(20):
        prompt = sitting.match.due[0]
        chosen = choose(seen_in(sitting), level, 0)
        assert chosen == sitting.match.bot_move(prompt)
        sitting.play(prompt.seat, chosen)


@every_table
def test_every_level_plays_legal_moves(table):
    for sitting in positions(table, seed=5):
        seen = pickle.loads(pickle.dumps(seen_in(sitting)))
        # The expert is slow, and seven is a multiple of no table's size.
        for level in Level if len(sitting.moves) % 7 == 0 else (Level.BEGINNER, Level.REGULAR):
            assert choose(seen, level, 0) in seen.prompt.moves


def known_to(seat, sitting):
    """The cards whose place this seat knows, from the record and not from `witness`."""
    known = set()
    for event in as_json(sitting.events):
        draws = event["type"] == "draw" and sitting.game.name == "briscola"
        is_private = draws or event["type"] == "deal"
        if event["type"] != "dealer_draw" and (not is_private or event["seat"] == seat):
            known |= {event.get("card"), *event.get("cards", ())}
    return known


@every_table
@settings(max_examples=4, deadline=None, derandomize=True)
@given(seed=st.integers(0, 2**32), moves=st.integers(0, 30))
def test_every_level_makes_the_same_move_however_the_unseen_cards_lie(table, seed, moves):
    rng = random.Random(seed)
    sitting = sit(table, seed).play_at_random(rng, moves)
    known = known_to(sitting.due[0], sitting)
    if table[:2] in (("briscola", 3), ("briscola", 6)):  # These are left out.
        known |= {"2d", "2c", "2s", "2b"}
    if "accuse" in table[2]:  # To declare nothing says something of these.
        known |= {f"{value}{suit}" for value in (1, 2, 3) for suit in "dcsb"}

    def mixed(game, suit=""):
        def is_unseen(deck, number, card):
            return deck == "game" and card not in known and card.endswith(suit)

        return with_other_hidden_cards(game, is_unseen, rng, **table[2])

    try:
        other = mixed(sitting)
    except IllegalMove:  # In Tressette, what has been played tells of the suits that are held.
        other = reduce(mixed, "dcsb", sitting)
    assert pickle.dumps(seen_in(other)).count(b"Shuffle") == 0
    for level in Level:
        assert choose(seen_in(other), level, seed) == choose(seen_in(sitting), level, seed)


def test_only_the_expert_loads_numpy():
    program = """
import sys
from engine.bots import Level, choose, reasons, seen_by
from engine.games.match import Match
from engine.games.scopa import Scopa
from engine.shuffle import FairShuffle
rules = Scopa().rules({}, 2)
match = Match.start(Scopa(), rules, 2, FairShuffle(""))
seen = seen_by(match.due[0], match, match.events, rules, 2)
for level in Level:
    reasons(seen, choose(seen, level, 0))
    print("numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "False", "True"], done.stderr


@pytest.mark.parametrize("level", [Level.REGULAR, Level.EXPERT])
@pytest.mark.parametrize(
    ("name", "players", "pack", "before", "sound"),
    [
        ("briscola", 2, "1c 4s 5s | 2d 4b 10s | 7d", ["1c"], "2d"),
        ("briscola", 2, "4c 4s 5s | 1d 4b 3s | 7d", ["4c"], "4b"),
        ("briscola", 2, "1c 4s 3d | 2d 4b 10s | 7d", [], "4s"),
        ("briscola", 4, "4c 5c 6c | 1d 5s 6s | 2b 5b 6b | 1s 4b 2d | 7d", ["4c", "1d", "2b"], "1s"),
        ("scopa", 2, "7c 9s 2b | 4c 4s 4b | 7d 9c 10b 8s", [], "7c 7d"),
        ("scopa", 2, "10c 1s 9b | 5c 5s 5b | 1c 2s 3b 4c", [], "10c 1c 2s 3b 4c"),
    ],
)
def test_sound_habits(level, name, players, pack, before, sound):
    sitting = dealt(name, players, pack)
    for text in before:
        play(sitting, text)
    assert choose(seen_in(sitting), level, 0) == move(sound)


KNOCKING = (
    "1d 2d 4d 5d 4c 5c 6c 4s 5s 4b | 6d 7d 7c 8c 9c 6s 7s 5b 6b 7b |"
    "3d 8d 3c 2c 1c 3s 2s 8s 8b 9b | 9d 10d 10c 9s 10s 1s 10b 1b 2b 3b"
)


@every_level
def test_a_partner_answers_busso_with_its_best_and_leads_the_suit_back(level):
    sitting = dealt("tressette", 4, KNOCKING)
    play(sitting, "4d busso", "6d")
    assert choose(seen_in(sitting), level, 0) == move("3d")
    play(sitting, "3d", "9d")
    assert choose(seen_in(sitting), level, 0) == move("8d volo")


def test_a_regular_knocks_for_the_one_card_that_its_suit_lacks():
    chosen = choose(seen_in(dealt("tressette", 4, KNOCKING)), Level.REGULAR, 0)
    assert chosen == move(f"{chosen.cards[0][:-1]}d busso")
