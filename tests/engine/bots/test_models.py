"""The expert's own models, its imagined deals and its endings, held to the real rules."""

import random
from collections import Counter
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

from engine.bots import Level, choose
from engine.bots.expert.beliefs import Beliefs
from engine.bots.expert.deals import Moves
from engine.bots.expert.games import Reading
from engine.bots.expert.packs import Clues, Given, Revealed, packs_that_fit
from engine.bots.games.briscola import LEFT_OUT
from engine.games.hands import Score
from engine.games.tressette import Accusa
from tests.support.bots import every_table, positions, seen_in, sit
from tests.support.games import Sitting, of_type
from tests.support.hands import dealt, play

seeds = st.integers(0, 2**31)


def names(reading, mask):
    return {card for card, number in reading.numbers.items() if mask >> number & 1}


def state_of(sitting):
    return sitting.match.moments[-1].state


@every_table
@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=seeds)
def test_the_model_has_the_moves_hands_and_score_of_the_real_game(table, seed):
    sitting, rng = sit(table, seed), random.Random(seed)
    state, reading = state_of(sitting), Reading(seen_in(sitting))
    first, players = state.turn, sitting.players
    pack = [card for seat in range(players) for card in state.hands[(first + seat) % players]]
    pack += [*getattr(state, "table", ()), *state.stock]
    reading.head_start = None
    deal = reading.deal(np.array([[reading.numbers[card] for card in pack]]))
    while deal.left:
        state, legal = state_of(sitting), sitting.match.due[0].moves
        assert (first + deal.turn[0]) % players == state.turn
        hands = np.roll(deal.hands[0], first)
        assert [names(reading, hand) for hand in hands] == [set(hand) for hand in state.hands]
        moves = deal.moves()
        assert sorted(zip(moves.card, moves.takes, strict=True)) == sorted(
            reading.encode(*move.cards) for move in legal if move.target is None
        )
        chosen = rng.choice(legal)
        deal.play(Moves(*np.array([0, *reading.encode(*chosen.cards)])[:, None]))
        deal.refill()
        before = sitting.events
        events = sitting.play(state.turn, chosen)
    points = np.roll(deal.points[0] // deal.unit, first)
    for accusa in of_type(before, Accusa):
        points[accusa.seat % 2] += accusa.points
    assert tuple(points) == of_type(events, Score)[0].points


@every_table
@settings(max_examples=3, deadline=None, derandomize=True)
@given(seed=seeds, moves=st.integers(0, 35))
def test_the_real_game_would_look_the_same_from_any_imagined_pack(table, seed, moves):
    name, players, rules = table
    # To declare nothing says something of a hand, which the expert does not use.
    rules = {key: value for key, value in rules.items() if key != "accuse"}
    sitting = sit((name, players, rules), seed).play_at_random(random.Random(seed), moves)
    seen = seen_in(sitting)
    reading = Reading(seen)
    for numbers in packs_that_fit(reading.clues(), 2, np.random.RandomState(seed)):
        pack = [reading.model.cards[number] for number in numbers]
        if name == "briscola":
            pack.insert(3 * players, pack.pop())
            pack += LEFT_OUT.get(players, ())

        def shuffle(deck, which, number, pack=pack):
            return tuple(pack) if which == "game" else sitting.shuffle(deck, which, number)

        other = Sitting(name, players, shuffle, **rules)
        for seat, move in sitting.moves:
            # A hard clue is only what is certain to be gone. Striscio is weighed instead.
            other.play(seat, move if move.target == 1 else replace(move, target=None))
        again = seen_in(other)
        assert Reading(again).clues() == reading.clues()
        assert again.prompt.moves == seen.prompt.moves


def test_every_deal_that_fits_is_as_likely():
    story = [Given(seat, None) for seat in (0, 0, 0, 1, 1)] + [Revealed(0, 6)]
    clues = Clues(range(7), story, lacks={0: 0b11})
    packs = packs_that_fit(clues, 9000, np.random.RandomState(1)).tolist()
    deals = Counter((frozenset(pack[:3]), frozenset(pack[3:5])) for pack in packs)
    assert all(6 in first and not first & {0, 1} for first, _ in deals)
    assert len(deals) == comb(4, 2) * comb(4, 2)
    assert all(190 < times < 310 for times in deals.values())


def chance_of_holding(sitting, seat, cards, memory):
    """By the beliefs of the seat to play. Seat 0 played first."""
    reading = Reading(seen_in(sitting))
    deals, times = Beliefs(reading, 2000, memory).draw(500)
    holds = [bool(names(reading, hand) & set(cards.split())) for hand in deals.hands[:, seat]]
    return times @ holds / 500


def test_whoever_leaves_the_settebello_is_thought_to_have_no_seven():
    sitting = dealt("scopa", 2, "10c 2s 3b | 4c 4s 5b | 7d 9c 8b 6s")
    play(sitting, "10c")
    unreasoned = chance_of_holding(sitting, 0, "7c 7s 7b", memory=0)
    assert unreasoned == pytest.approx(1 - comb(29, 2) / comb(32, 2), abs=0.04)
    assert chance_of_holding(sitting, 0, "7c 7s 7b", memory=1) < unreasoned / 3


@pytest.mark.parametrize(
    ("lead", "cards", "least", "most"),
    [
        ("4d", "1d 2d 3d", 0.5, 0.8),
        ("4d busso", "1d 2d 3d", 0.95, 1),
        ("4d striscio", "1d 2d 3d 5d", 0.7, 1),
        ("4s volo", "1s 2s 3s 8s 9s 10s", 0, 0),
    ],
)
def test_a_signal_is_believed(lead, cards, least, most):
    pack = "1d 2d 4d 5d 4c 5c 6c 4s 8b 4b | 6d 7d 8d 9d 10d 6s 7s 5b 6b 7b"
    sitting = dealt("tressette", 4, pack)
    play(sitting, lead)
    assert least <= chance_of_holding(sitting, 0, cards, memory=0) <= most


def best_margin(match, side):
    """Of the hand in play, if both sides make every best move in the real game."""
    if scores := of_type(match.events, Score):
        return scores[0].points[side] - scores[0].points[1 - side]
    prompt = match.due[0]
    margins = [best_margin(match.answer(prompt, move), side) for move in prompt.moves]
    return max(margins) if prompt.seat == side else min(margins)


@pytest.mark.parametrize(("name", "cards"), [("briscola", 6), ("scopa", 6), ("tressette", 8)])
@settings(max_examples=6, deadline=None, derandomize=True)
@given(seed=seeds)
def test_with_no_stock_the_expert_plays_as_well_as_can_be(name, cards, seed):
    for sitting in positions((name, 2, {}), seed):
        view = sitting.view()
        if not view.stock and sum(view.holding) in (cards, cards - 1):
            match, seat = sitting.match, view.turn
            chosen = choose(seen_in(sitting), Level.EXPERT, 0)
            assert best_margin(match.play(seat, chosen), seat) == best_margin(match, seat)
