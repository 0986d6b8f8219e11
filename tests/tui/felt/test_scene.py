"""The one scene: what holds for every game that it draws, and for a tableau it has never met."""

import random
from functools import cache
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

from engine.games import GAMES, cucu, kiloro, sette_e_mezzo
from engine.presentation.tableau import model
from engine.presentation.tableau.game_tableau import GameTableau, tableau_of
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from tests.support.felt import GAMES_SHOWN, PEOPLE, Staged, text_of
from tests.support.games import ONE_HAND, Sitting, Stacked
from tui.art.palette import Depth, Look
from tui.felt.compositor import Compositor
from tui.felt.scene import arrange, scene_of
from tui.felt.stage import Box, Sitter, Stage

_DRAWN = [name for name in GAMES_SHOWN if scene_of(GAMES[name]) is arrange]
_SIZES = st.tuples(st.integers(30, 160), st.integers(4, 50)) | st.sampled_from(
    [(30, 4), (45, 8), (40, 13), (80, 17), (88, 29)]
)
EN = language("en")


def _stage(size, players, mine=(), look=None, lang=EN):
    names = PEOPLE[:players]
    return Stage(*size, look or Look(), lang, tuple(map(Sitter, names)), mine, names)


def _text(game, stage, now):
    compositor = Compositor()
    compositor.lay(arrange(game, stage, now))
    return text_of(compositor.flat())


@cache
def _matches(name, players):
    sitting = Sitting(name, players, FairShuffle(f"{players:064x}"))
    return [each for each in sitting.play_at_random(random.Random(1), 80).matches if each.due]


def test_only_tombola_has_a_scene_of_its_own():
    assert set(GAMES_SHOWN) - set(_DRAWN) - set(ONE_HAND) == {"tombola"}


@settings(max_examples=200)
@given(st.sampled_from(_DRAWN), _SIZES, st.sampled_from(["en", "it"]), st.booleans(), st.data())
def test_nothing_overlaps_or_leaves_the_felt_and_each_move_can_be_clicked(
    name, size, lang, is_ascii, data
):
    game = GAMES[name]
    players = data.draw(st.sampled_from(game.player_counts))
    match = data.draw(st.sampled_from(_matches(name, players)))
    prompt = match.due[0]
    me = data.draw(st.sampled_from([max(0, prompt.seat), (prompt.seat + 1) % players, None]))
    beats = match.beats(me)
    told = tuple(beat.event for beat in beats)
    moments = [Snapshot(beat.view, told[: n + 1]) for n, beat in enumerate(beats)][-8:]
    moments += [
        replace(before, coming=after.told[-1], after=after.view)
        for before, after in pairwise(moments)
    ]
    asked = prompt if me == prompt.seat else None
    choice = asked and asked.moves[0]
    moments.append(Snapshot(match.view(me), told, due=(prompt.seat,), prompt=asked, choice=choice))
    stage = _stage(size, players, () if me is None else (me,), Look(ascii=is_ascii), language(lang))
    for now in moments:
        laid = arrange(game, stage, now)
        loose = (Box(p.x, p.y, p.sprite.width, p.sprite.height) for p in laid.pieces)
        boxes = [*laid.boxes, *loose]
        assert all(min(b.x, b.y, size[0] - b.right, size[1] - b.bottom) >= 0 for b in boxes)
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert {does for _, does in laid.targets} >= set(asked.moves if asked else ())


def test_a_tableau_that_says_nothing_of_a_spotlight_is_drawn_from_its_piles(monkeypatch):
    game = GAMES["saltacavallo"]
    for method in ("spotlight", "aside"):
        monkeypatch.setattr(type(tableau_of(game)), method, getattr(GameTableau, method))
    sitting = Sitting(game.name, 3, Stacked(game="1c"), 2, dealer="host", budget="3")
    sitting.go()
    text = _text(game, _stage((80, 17), 3), Snapshot(sitting.match.view(None)))
    assert all(words in text for words in ("asso", "Pot €0.20", "Deck", "€2.80", "€3.00"))
    assert text.count("Anna") == 2


def test_only_a_card_that_shows_has_an_identity():
    assert model.neapolitan("7d", EN).identity == "7d"
    assert model.french("Qh", EN).identity == "Qh"
    assert not model.face_down(EN).identity
    assert not model.face_down(EN, model.PRIZE_BACK).identity


def test_a_card_that_flies_face_up_sets_off_from_where_it_lies(monkeypatch):
    game = GAMES["sette-e-mezzo"]
    sitting = Sitting(game.name, 2, Stacked(dealer="1d 10b", game="2c 6s 3b"))
    staged = Staged(game.name, 2, (120, 36), me=0)
    staged.shuffle = sitting.shuffle
    view = staged.start().move().move(sette_e_mezzo.HIT).match.view(0)

    def start_of(card):
        flight = model.Fly(model.flying(card), model.seat_spot(0), model.seat_spot(1))
        monkeypatch.setattr(type(tableau_of(game)), "motions", lambda *_: [flight])
        now = Snapshot(view, coming=sette_e_mezzo.Hit(0, card), after=view)
        (piece,) = arrange(game, _stage((88, 29), 2, (0,)), now).moving(0.01)
        return piece.x, piece.y

    (left, row), (right, same_row), (_, from_the_seat) = map(start_of, ("2c", "3b", model.BACK))
    assert left < right
    assert row == same_row < from_the_seat


def _all_face_up(name, players):
    """A watcher's view as a replay has it, once there is something to see."""
    match = _matches(name, players)[name == "kiloro"]
    view, state = match.view(None), match.moments[-1].state
    if name == "cucu":
        return match, replace(view, known=state.cards), state.cards
    if name == "kiloro":
        slots = tuple(
            tuple(slot if slot.card else kiloro.Slot(card) for slot, card in zip(*row, strict=True))
            for row in zip(view.slots, state.hands, strict=True)
        )
        return match, replace(view, slots=slots), state.hands[view.last.seat]
    held = tuple(match.view(seat).held[seat] for seat in range(players))
    return match, replace(view, held=held), [each.cards[0] for each in held]


@pytest.mark.parametrize("size", [(80, 17), (88, 29)], ids=str)
@pytest.mark.parametrize("name", ["cucu", "kiloro", "sette-e-mezzo"])
def test_a_view_with_every_card_face_up_is_drawn_with_no_back(name, size):
    match, view, _ = _all_face_up(name, 4)
    stage, due = _stage(size, 4, look=Look(Depth.NONE, ascii=True)), (match.due[0].seat,)
    hidden, shown = (
        _text(GAMES[name], stage, Snapshot(each, due=due)) for each in (match.view(None), view)
    )

    def backs(text):
        return sum(map(text.count, ("[##]", " ?  ", "/\\/\\/\\/\\/\\", "|###|")))

    the_deck = name == "cucu"
    assert backs(shown) == the_deck < backs(hidden)


def test_in_a_replay_of_cucu_the_card_of_whoever_is_to_play_is_the_large_one():
    match, view, cards = _all_face_up("cucu", 4)
    assert isinstance(view, cucu.View)
    suit = EN.neapolitan(cards[view.turn]).split()[-1]
    assert suit in _text(GAMES["cucu"], _stage((80, 17), 4), Snapshot(view, due=(view.turn,)))
    assert suit not in _text(GAMES["cucu"], _stage((80, 17), 4), Snapshot(match.view(None)))
