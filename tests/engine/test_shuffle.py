import pytest

from engine.cards import FRENCH, NEAPOLITAN
from engine.shuffle import FairShuffle, new_seed

EXAMPLE = FairShuffle("0123456789abcdef" * 4, ("buon natale", "però"))


def test_the_worked_example_has_its_commitment_and_key():
    assert EXAMPLE.commitment == "a8ae6e6ee929abea3afcfc5258c8ccd6f85273e0d4626d26c7279f3250f77c8e"
    assert EXAMPLE.key == "bdc387b54bce88154a6c20021e8556574b5dac36e3f01bd78657f533531ef566"


@pytest.mark.parametrize(
    ("deck", "name", "number", "top"),
    [
        (NEAPOLITAN, "game", 0, "2s 10s 3d 1c 6b 9s 10c 5d"),
        (NEAPOLITAN, "game", 1, "6s 8d 8c 4c 9d 2d 3s 10c"),
        (FRENCH, "kilori", 0, "6d 4d 4c 2d As 8d Js 7c"),
    ],
)
def test_the_worked_example_has_its_cards(deck, name, number, top):
    cards = EXAMPLE(deck, name, number)
    assert " ".join(cards[:8]) == top
    assert sorted(cards) == sorted(deck)


def test_every_seed_is_new_and_64_hex_digits():
    seeds = {new_seed() for _ in range(20)}
    assert [len(bytes.fromhex(seed)) for seed in seeds] == [32] * 20


def test_a_traceback_would_not_show_the_seed():
    assert EXAMPLE.seed not in f"{EXAMPLE!r} {EXAMPLE}"
