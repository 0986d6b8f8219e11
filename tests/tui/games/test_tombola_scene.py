"""With decks left in order, every seat has the same series."""

import re
from itertools import combinations

import pytest
from hypothesis import given, strategies as st

from engine.games.protocol import Move
from engine.games.tombola import BUY
from engine.presentation.games.tombola.smorfia import smorfia_name
from engine.presentation.session.playback import Animation
from tests.support.felt import PEOPLE, Staged
from tests.support.games import Stacked
from tui.art.palette import Colour, Depth, Look, pen_of
from tui.felt.stage import Box
from tui.games.tombola.board import board
from tui.games.tombola.layout import layout

SIZES = [(40, 20), (50, 40), (80, 24), (160, 48)]


def dealt(numbers, counts=(2, 1), size=(80, 24), **how):
    staged = Staged("tombola", len(counts), size, names=PEOPLE, **how)
    staged.shuffle = Stacked(game=numbers)
    staged.start().settle()
    for count in counts:
        staged.move(Move(BUY, count))
    return staged.settle()


def called(numbers, *table, **how):
    staged = dealt(numbers, *table, **how)
    for _ in numbers.split():
        staged.move().settle()
    return staged


def printed_on(staged, paper):
    """Each number on the felt that has this paper, and where it is."""
    frame = staged.frame
    return [
        (int(found[0]), (found.start(), y))
        for y in range(1, staged.on_felt.count("\n") + 2)
        for found in re.finditer(r"\d+", frame.glyphs[y])
        if pen_of(frame.pens[y][found.start()]).paper is paper
    ]


def numbers_on(staged, paper):
    return sorted(number for number, _ in printed_on(staged, paper))


@pytest.mark.parametrize("size", SIZES)
def test_all_six_cards_can_be_read_at_once(size):
    assert numbers_on(dealt("", (6, 1), size), Colour.STOCK) == list(range(1, 91))


def test_a_number_is_lit_and_then_covered_on_the_board_and_on_my_card():
    staged = called("13 90")
    assert numbers_on(staged, Colour.RED) == [13, 13]
    assert numbers_on(staged, Colour.GOLD).count(90) == 1
    assert "'A paura" in staged.on_felt
    assert "fear" in staged.on_felt


def test_nothing_tells_of_a_number_before_it_has_landed():
    staged = dealt("13").move()
    assert "Sant'Antonio" not in staged.text
    assert 13 not in numbers_on(staged, Colour.GOLD)
    assert "Sant'Antonio" in staged.settle().on_felt


@pytest.mark.parametrize("animation", [Animation.FULL, Animation.BARE])
@pytest.mark.parametrize(
    ("size", "look", "shout"),
    [((40, 20), Look(), "AMBO!"), ((80, 24), Look(Depth.NONE, ascii=True), "A M B O")],
)
def test_a_prize_is_shouted_until_the_next_number(size, look, shout, animation):
    staged = called("2 20", (2, 1), size, look=look, animation=animation)
    assert shout in staged.on_felt
    assert "Anna" in staged.on_felt
    assert shout not in staged.move().settle().on_felt


@pytest.mark.parametrize("size", SIZES)
def test_everyone_sees_the_prize_at_stake_and_who_is_one_number_away(size):
    staged = called("2 20 90", (2, 1), size, me=1)
    assert "terno €0.06" in staged.text
    assert "One short of terno: Anna." in staged.text


def test_the_numbers_that_i_need_are_pointed_out():
    staged = called("2 20 90")
    assert numbers_on(staged, Colour.SKY) == [32, 50, 74]
    assert "For the terno you need 32, 50 or 74." in staged.text


def test_a_watcher_has_the_board_and_the_people():
    staged = called("13", me=None)
    assert numbers_on(staged, Colour.STOCK) == []
    assert re.search(r"Anna +2 cards", staged.on_felt)


def test_a_click_buys_so_many_cards():
    staged = Staged("tombola", 2).start().settle()
    assert staged.felt.clicked(*dict(printed_on(staged, Colour.STOCK))[5]) == Move(BUY, 5)


def test_where_a_keyboards_cards_do_not_all_fit_those_with_the_number_are_in_view():
    staged = Staged("tombola", 1, (40, 20), settings={"cards": "6"})
    staged.shuffle = Stacked(game="90")
    staged.do("Anna", lambda anna: anna.add("Nonna")).start()
    for _ in range(2):
        staged.do("Anna", lambda anna: anna.move(anna.current.place.prompts[0], Move(BUY, 6)))
    staged.settle().move().settle()
    assert "6 Anna" in staged.on_felt
    assert "6 Nonna" in staged.on_felt
    assert "6 of 12 cards in view" in staged.text


def test_by_hand_a_number_waits_for_its_click():
    staged = dealt("13 2 90")
    staged.felt.covers_by_hand = True
    for _ in range(3):
        staged.move().settle()
    waiting = dict(printed_on(staged, Colour.GOLD))
    assert numbers_on(staged, Colour.RED) == [2, 13], "on the board alone"
    assert staged.felt.cover_at(*waiting[13])
    assert numbers_on(staged, Colour.RED) == [2, 13, 13]
    assert not staged.felt.cover_at(*dict(printed_on(staged, Colour.STOCK))[55])
    staged.felt.covers_by_hand = False
    assert numbers_on(staged, Colour.RED) == [2, 2, 13, 13]


def test_those_who_share_a_size_share_one_tabellone():
    staged = dealt("13 90")
    staged.move().settle()
    assert staged.frame
    drawn = board.cache_info().misses
    assert staged.seen_by("Bruno").frame
    assert board.cache_info().misses == drawn


@given(st.integers(40, 200), st.integers(13, 60), st.integers(0, 30))
def test_nothing_overlaps_and_six_cards_always_fit(width, height, cards):
    plan = layout(width, height, cards)
    parts = (plan.call, plan.board, plan.prizes, plan.near, plan.people, *plan.cards)
    boxes = [box for box in parts if box.height]
    assert len(plan.cards) >= min(cards, 6)
    for one, other in combinations(boxes, 2):
        across = one.x < other.right and other.x < one.right
        assert not (across and one.y < other.bottom and other.y < one.bottom)
    whole = Box(0, 0, width, height)
    assert all(whole.holds(b.x, b.y) and whole.holds(b.right - 1, b.bottom - 1) for b in boxes)


def test_a_tiny_window_has_the_call_and_the_cards_that_fit():
    staged = called("90", (6, 1), (32, 11))
    assert "Number 90" in staged.text
    assert 90 in numbers_on(staged, Colour.GOLD)
    assert len(numbers_on(staged, Colour.STOCK)) == 2 * 15
    assert "+4 cards" in staged.on_felt


@pytest.mark.parametrize("count", [1, 3, 4, 6])
def test_a_phone_shows_all_my_cards_as_mine_and_nothing_shifts(count):
    staged = dealt("13 90 55 4", (count, 1), (45, 14))
    places = printed_on(staged, Colour.STOCK)
    assert len(places) == 15 * count
    labels = " ".join(re.findall(r"Yours: ([↑↓\d ]+)", staged.on_felt))
    assert sorted(map(int, re.findall(r"\d", labels))) == list(range(1, count + 1))
    calls = set()
    for number in (13, 90, 55, 4):
        staged.move().settle()
        assert set(printed_on(staged, Colour.STOCK)) <= set(places)
        lit, (_, row) = next(each for each in printed_on(staged, Colour.GOLD))
        assert lit == number
        assert smorfia_name(number) in staged.frame.glyphs[row]
        assert f"Number {number}" in staged.text
        calls.add(row)
    assert len(calls) == 1


@pytest.mark.parametrize("size", [(30, 8), (30, 14), (45, 11)], ids=str)
def test_cards_that_do_not_fit_are_counted(size):
    staged = dealt("", (6, 1), size)
    hidden = int(re.search(r"\+(\d) cards", staged.on_felt)[1])
    assert 0 < len(numbers_on(staged, Colour.STOCK)) == 15 * (6 - hidden)
