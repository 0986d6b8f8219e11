"""The weights that ship, and the script that makes them."""

import numpy as np
import pytest

from engine.bots import has_levels
from engine.bots.expert.network import CEILING, GRAIN, foresee, load, merits, read
from engine.games import GAMES
from scripts.learning import Learner
from scripts.train_bots import TABLES, WEIGHTS, shuffled, train


def test_every_table_has_its_weights_and_all_are_under_a_megabyte():
    games = [game for game in GAMES.values() if has_levels(game)]
    assert set(TABLES) == {f"{game.name}{n}" for game in games for n in game.player_counts}
    files = {path.name: path.stat().st_size for path in WEIGHTS.iterdir()}
    assert set(files) == {f"{table}-{net}.npz" for table in TABLES for net in ("player", "judge")}
    assert sum(files.values()) < 1_000_000


@pytest.mark.parametrize("table", TABLES)
def test_no_product_is_rounded_so_every_machine_makes_the_same_moves(table):
    rng = np.random.default_rng(0)
    deals = shuffled(table, 8, rng)
    while deals.left:
        moves = deals.moves()
        seen, face_up = deals.position(face_up=False), deals.position(face_up=True)
        for inputs in (*seen, *face_up, deals.options(moves).effects):
            assert (inputs * GRAIN % 1 == 0).all()
            assert 0 <= inputs.min() <= inputs.max() <= CEILING
        deals.play(moves.only(moves.best(rng.random(len(moves.deal)))))
        deals.refill()
    for network in ("player", "judge"):
        for name, stored in np.load(WEIGHTS / f"{table}-{network}.npz").items():
            largest_input = CEILING * GRAIN * (len(seen.groups) if name == "pooled" else 1)
            assert np.abs(stored[1:].astype(int)).sum(0).max() * largest_input <= 2**24


@pytest.mark.parametrize("table", TABLES)
def test_the_judge_foresees_how_hands_end(table):
    deals, foreseen = shuffled(table, 40, np.random.default_rng(0)), None
    while deals.left:
        moves = deals.moves()
        deals.play(moves.only(moves.best(merits(load(table, "player"), deals, moves))))
        if deals.left == 6:
            foreseen = foresee(load(table, "judge"), deals)
        deals.refill()
    assert np.corrcoef(foreseen[:, 0, 1], deals.results()[:, 0, 1])[0, 1] > 0.8


def test_the_gradients_are_those_of_the_network():
    rng = np.random.default_rng(0)
    deals = shuffled("scopa2", 6, rng)
    inputs = deals.position(face_up=False), deals.options(deals.moves())
    learner = Learner((5, 6, 7, 8), 1, *inputs)
    for name, weights in learner.weights.items():
        learner.weights[name] = weights + rng.normal(0, 0.8, weights.shape)  # Some units top out.
    errors = rng.normal(size=learner.forward(*inputs).shape)
    gradients = learner.gradients(errors)
    assert set(gradients) == set(learner.weights)
    before = (learner.forward(*inputs) * errors).sum()
    for name, gradient in gradients.items():
        nudge = rng.normal(0, 1e-7, gradient.shape)
        learner.weights[name] += nudge
        after = (learner.forward(*inputs) * errors).sum()
        assert after - before == pytest.approx((gradient * nudge).sum(), rel=1e-2), name
        before = after


def test_a_second_of_training_beats_playing_at_random(tmp_path):
    train("briscola3", 1000, tmp_path)
    with (tmp_path / "briscola3-player.npz").open("rb") as file:
        player = read(file)
    rng = np.random.default_rng(1)
    deals = shuffled("briscola3", 300, rng)
    while deals.left:
        moves = deals.moves()
        learned, by_chance = merits(player, deals, moves), rng.random(len(moves.deal))
        deals.play(moves.only(moves.best(np.where(deals.turn[moves.deal], by_chance, learned))))
        deals.refill()
    assert deals.points[:, 0].mean() > 45
