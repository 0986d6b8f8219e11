import re
from itertools import islice

import pytest

from engine.games.common import Reshuffle
from engine.games.saltacavallo import TURN, Card, Comeback, Out, Pay
from engine.presentation.session.playback import Animation
from engine.presentation.session.session import Session
from tests.support.felt import NAMES, PEOPLE, Staged, brings
from tests.support.games import Stacked
from tests.support.hub import beats
from tests.support.screens import VENUE
from tui.app import TavolataApp
from tui.art.cards import CardSize
from tui.art.palette import Depth, Look

_EACH_LAYOUT = pytest.mark.parametrize(
    ("players", "size"), [(4, (40, 20)), (4, (80, 24)), (40, (80, 24)), (6, (160, 48))]
)


def _dealt(game, players=4, size=(80, 24), rules=None, **how):
    """Anna deals. The cards go to Bruno, who is first, then to Carla, and so on."""
    settings = {"dealer": "host", **(rules or {})}
    staged = Staged("saltacavallo", players, size, names=PEOPLE, settings=settings, **how)
    staged.shuffle = Stacked(game=game)
    return staged.start().settle()


def _after(staged, moves):
    for _ in range(moves):
        staged.move().settle()
    return staged


def _felts(staged):
    return [staged.on_felt for _ in staged.frames()]


def _during(staged, kind):
    playback = staged.felt.playback
    return [
        staged.on_felt
        for _ in staged.frames()
        if playback.beat and type(playback.beat.event) is kind
    ]


def _money(felt, name):
    """What a seat has, where each seat is one row. None while the horse is in front of it."""
    found = re.search(rf"{name} +(?:D |dealer )?(€\d+\.\d\d)", felt)
    return found and found[1]


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("players", [2, 4, 9, 15, 40])
def test_everyone_the_pot_and_the_deck_are_in_sight_at_80_by_24(players, lang):
    felt = _after(_dealt("5s", players, lang=lang, me=None), 1).on_felt
    assert all(name[:5] in felt for name in PEOPLE[:players])
    assert "5 spade" in felt
    words = {"en": ("Pot €0.00", "Deck 39"), "it": ("Piatto 0,00 €", "Mazzo 39")}[lang]
    assert all(word in felt for word in words)


@_EACH_LAYOUT
def test_every_card_turns_alike_until_its_face_shows(players, size):
    films = [_dealt(card, players, size).move() for card in ("1s", "8s", "9s", "10s")]
    assert len({tuple(islice(staged.frames(), 2)) for staged in films}) == 1
    assert len({staged.wait(0.5).frame for staged in films}) == len(films)


@_EACH_LAYOUT
def test_cards_still_in_the_deck_leave_no_trace(players, size):
    def film(cards):
        return list(_dealt(cards, players, size).move().frames())

    assert film("8s 1c 9b") == film("8s 9b 1c") != film("1c 8s 9b")


@pytest.mark.parametrize(
    ("card", "players", "rules", "words"),
    [
        ("5s", 4, {}, ["safe"]),
        ("1s", 4, {}, ["pays the pot", "Pot €0.20"]),
        ("8s", 4, {}, ["pays the player", "left", "→ Anna"]),
        ("9s", 4, {}, ["jumps a seat", "→ Peppino"]),
        ("9s", 2, {}, ["jumps home"]),
        ("10s", 4, {}, ["pays the player", "right", "→ Carla"]),
        ("10s", 4, {"king": "pot", "ace_pays": "2"}, ["the pot is empty"]),
    ],
)
def test_a_card_says_what_it_does(card, players, rules, words):
    felt = _after(_dealt(card, players, (160, 48), rules, me=None), 1).on_felt
    assert all(word in felt for word in words)


@pytest.mark.parametrize("animation", list(Animation)[1:])
@pytest.mark.parametrize(("card", "payee"), [("8s", "Anna"), ("9s", "Peppino"), ("10s", "Carla")])
def test_money_leaves_one_seat_as_it_reaches_the_other(card, payee, animation):
    staged = _dealt(card, 40, me=None, animation=animation)
    seen = [(_money(felt, "Bruno"), _money(felt, payee)) for felt in _felts(staged.move())]
    assert list(dict.fromkeys(filter(all, seen))) == [("€0.40", "€0.40"), ("€0.20", "€0.60")]


@_EACH_LAYOUT
@pytest.mark.parametrize("card", ["1s", "9s"])
def test_a_payment_travels_across_the_felt(card, players, size):
    assert len(set(_during(_dealt(card, players, size).move(), Pay))) > 3


def test_going_out_and_coming_back_are_told_with_no_colour():
    plain = Look(Depth.NONE, ascii=True)
    staged = _dealt("1s 8s", 4, (160, 48), {"ace_pays": "2"}, look=plain)
    assert "Bruno is out" in _during(staged.move(), Out)[-1]
    felt = _during(staged.move(), Comeback)[-1]
    assert "is back!" in felt
    assert not re.search(r"\bout\b", felt)


@pytest.mark.parametrize(
    ("moves", "hope"), [(1, "If Carla turns a fante"), (2, "If Peppino turns a cavallo")]
)
def test_someone_who_is_out_hopes_for_the_soonest_card(moves, hope):
    staged = _after(_dealt("1s 5s", rules={"ace_pays": "2"}, me=1), moves)
    assert f"{hope}, you are back in." in staged.text


def test_the_draw_for_dealer_and_its_tie_are_shown():
    staged = Staged(players=3)
    staged.shuffle = Stacked(dealer="10s 10c 2b 3d 7d")
    felts = _felts(staged.start())
    steps = ("Who will deal?", "draw again", "7 di denari", "deals")
    firsts = [next(n for n, felt in enumerate(felts) if step in felt) for step in steps]
    assert firsts == sorted(set(firsts))
    assert re.search(r"Bruno.*\n.*deals", felts[-1])


def test_an_empty_deck_is_shuffled_face_down():
    staged = Staged(players=12).start().play_until(brings(Reshuffle))
    felts = _during(staged, Reshuffle)
    assert all("Shuffling" in felt for felt in felts)
    assert not any(re.search("denari|coppe|spade|bastoni", felt) for felt in felts)
    assert "Deck 39" in staged.on_felt


def test_the_winners_seat_shows_the_whole_prize():
    staged = Staged(players=40).start().finish().settle()
    assert _money(staged.on_felt, f"★{NAMES[staged.match.outcome.winner]}") == "€16.00"


@_EACH_LAYOUT
def test_the_card_can_be_clicked(players, size):
    staged = _after(_dealt("5s", players, size, me=2), 1)
    assert "5 spade" not in staged.on_felt
    assert staged.click("Turn card") == TURN
    cells = [(x, y) for x in range(size[0]) for y in range(size[1] - 2)]
    card = CardSize.MEDIUM.width * CardSize.MEDIUM.height
    assert card < sum(staged.felt.clicked(*cell) == TURN for cell in cells) < len(cells) // 4


@pytest.mark.parametrize("keys", [["space"], ["enter"], []])
async def test_a_card_is_turned_by_key_and_by_click(evening, keys):
    anna, bruno = await evening.table("Anna", "Bruno", dealer="host", speed="instant", start=True)
    beats(anna)
    async with TavolataApp(Session(bruno, VENUE), Look()).run_test() as pilot:
        await pilot.pause()
        await (pilot.press(*keys) if keys else pilot.click(offset=(40, 10)))
        await evening.hub.settled()
    assert [beat.event.seat for beat in beats(anna) if isinstance(beat.event, Card)] == [1]
