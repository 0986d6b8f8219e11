"""What the four hand games must all obey."""

import random
import re
from functools import reduce

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.json import encode
from msgspec.structs import replace

from engine import games
from engine.games.hands import HandGame
from engine.games.protocol import IllegalMove, Season
from engine.record import as_json
from engine.shuffle import FairShuffle
from engine.simulate import simulate
from engine.verify import Unsound, verify
from tests.support.games import VARIANTS, Sitting, with_other_hidden_cards

GAMES = {name: game for name, game in games.GAMES.items() if isinstance(game, HandGame)}
every_table = pytest.mark.parametrize(
    ("name", "players"), [(name, n) for name, game in GAMES.items() for n in game.player_counts]
)
SHUFFLE = FairShuffle("0" * 64)


def test_they_are_played_all_year_with_time_to_think():
    assert {(game.season, game.timer) for game in GAMES.values()} == {(Season.ALL_YEAR, 45)}


@every_table
def test_simulated_games_verify(name, players):
    game = GAMES[name]
    for played in simulate(game, game.rules({}, players), players, games=2, seed=1):
        assert verify(played.record()).winners == played.winners
        assert played.winners in game.sides(players)


def cards_in(value):
    return set(re.findall(r'"(\d+[dcsb])"', encode(value).decode()))


def all_that_is_shown(sitting, seat):
    """Every beat, with its view and its seconds, and every prompt: of others, all but the moves."""
    return [
        (match.beats(seat), [p if p.seat == seat else replace(p, moves=()) for p in match.prompts])
        for match in sitting.matches
    ]


def face_up(sitting, seat):
    """The cards that the rules let this seat see, from the record and not from `witness`."""
    seen = set()
    for event in as_json(sitting.events):
        is_private = event["type"] == "deal" or (event["type"], sitting.game.name) == (
            "draw",
            "briscola",
        )
        if event["type"] != "dealer_draw" and (not is_private or event["seat"] == seat):
            seen |= cards_in(event)
    return seen


@every_table
@settings(max_examples=12, deadline=None, derandomize=True)
@given(data=st.data(), seed=st.integers(0, 2**32), moves=st.integers(0, 35))
def test_no_hidden_card_reaches_anybody_else(name, players, data, seed, moves):
    """Deal the unseen cards differently, and all that one is shown is the same."""
    seat = data.draw(st.sampled_from([None, *range(players)]))
    typed, rng = data.draw(st.sampled_from(VARIANTS[name])), random.Random(seed)
    sitting = Sitting(name, players, FairShuffle(str(seed)), **typed).play_at_random(rng, moves)
    seen = face_up(sitting, seat) | ({"2d", "2c", "2s", "2b"} if players in (3, 6) else set())
    if "accuse" in typed:  # To declare nothing says something of these.
        seen |= {f"{value}{suit}" for value in (1, 2, 3) for suit in "dcsb"}

    def mixed(game, suit=""):
        def is_hidden(deck, number, card):
            return deck == "game" and card not in seen and card.endswith(suit)

        return with_other_hidden_cards(game, is_hidden, rng, **typed)

    try:
        other = mixed(sitting)
    except IllegalMove:  # In Tressette, what has been played tells of the suits that are held.
        other = reduce(mixed, "dcsb", sitting)
    assert all_that_is_shown(other, seat) == all_that_is_shown(sitting, seat)


@every_table
def test_nobody_plays_out_of_turn(name, players):
    match = Sitting(name, players, SHUFFLE).match
    waiting = (match.due[0].seat + 1) % players
    with pytest.raises(IllegalMove, match="cannot make that move now"):
        match.play(waiting, replace(match.due[0].moves[0], cards=match.view(waiting).cards[:1]))


def test_a_record_may_list_what_is_taken_in_any_order():
    record = Sitting("scopa", 2, SHUFFLE).play_at_random(random.Random(1)).record()
    lists = {"play": "takes", "rest": "cards"}
    events = tuple(
        event | {field: event[field][::-1]} if (field := lists.get(event["type"])) else event
        for event in record.events
    )
    assert {a["type"] for a, b in zip(events, record.events, strict=True) if a != b} == set(lists)
    assert verify(replace(record, events=events)) == verify(record)


def test_a_record_in_which_a_capture_is_passed_over_is_unsound():
    record = Sitting("scopa", 2, SHUFFLE).play_at_random(random.Random(1)).record()
    index = next(index for index, event in enumerate(record.events) if event.get("takes"))
    events = list(record.events)
    events[index] |= {"takes": []}
    with pytest.raises(Unsound) as fault:
        verify(replace(record, events=tuple(events)))
    assert fault.value.event == index
