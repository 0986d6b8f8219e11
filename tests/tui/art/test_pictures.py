"""Cards, tokens and the title, in every look."""

from itertools import product

import pytest

from engine.cards import FRENCH, JOKER, NEAPOLITAN, rank_of, suit_of, value_of
from tui.art.cards import CardSize, back, empty_slot, french, neapolitan, turning
from tui.art.coins import big_coin, coin, crown, horse, pile, trophy
from tui.art.palette import Colour, Depth, Look, pen_of
from tui.art.title import title

FELT = Colour.FELT
LOOKS = [Look(depth, ascii=plain) for depth in Depth for plain in (False, True)]
CONSOLE_GLYPHS = set("▀▄█▒─│═╭╮╰╯♥♦♣♠●")
SUITS = {"d": "denari", "c": "coppe", "s": "spade", "b": "bastoni"}
SIGNS = {"h": "♥", "d": "♦", "c": "♣", "s": "♠"}

every_look = pytest.mark.parametrize("look", LOOKS, ids=lambda k: f"{k.depth.name}-{k.ascii}")
every_size = pytest.mark.parametrize("size", CardSize, ids=lambda size: size.name)


def assert_shows(sprite, width, height, look):
    """It has this size, and asks nothing of a terminal that the look does not have."""
    assert [len(row) for row in sprite.glyphs] == [width] * height
    assert [len(row) for row in sprite.pens] == [width] * height
    unusual = {glyph for glyph in "".join(sprite.glyphs) if not " " <= glyph <= "~"}
    assert unusual <= (set() if look.ascii else CONSOLE_GLYPHS)
    if look.depth == Depth.ANSI:
        for glyph, code in zip("".join(sprite.glyphs), "".join(sprite.pens), strict=True):
            assert glyph == "█" or pen_of(code).paper.ansi < 8


def decks(size, look):
    yield [*(neapolitan(card, size, look, FELT) for card in NEAPOLITAN), back(size, look, FELT)]
    yield [*(french(card, size, look, FELT) for card in set(FRENCH)), back(size, look, FELT, True)]


@every_look
@every_size
def test_cards_fit_their_size_and_differ_by_more_than_colour(size, look):
    for deck in decks(size, look):
        sprites = [*deck, empty_slot(size, look, FELT)]
        for sprite in sprites:
            assert_shows(sprite, size.width, size.height, look)
        assert len({sprite.glyphs for sprite in sprites}) == len(sprites)


@every_look
@pytest.mark.parametrize("size", [CardSize.MEDIUM, CardSize.LARGE])
def test_neapolitan_pictures_differ_even_without_their_writing(size, look):
    sprites = [neapolitan(card, size, look, FELT) for card in NEAPOLITAN]
    assert len({sprite.glyphs[1:-1] for sprite in sprites}) == 40


@every_look
@every_size
def test_rank_and_suit_are_written(size, look):
    for card in NEAPOLITAN:
        suit = suit_of(card)
        name = f" {SUITS[suit]}" if size.width > 5 else suit.upper()
        rows, value = neapolitan(card, size, look, FELT).glyphs, value_of(card)
        if size.width > 5 and not 2 <= value <= 7:
            assert f"{SUITS[suit]} {value}" in rows[-1]
        else:
            assert f"{value}{name}" in rows[0]
    for card in set(FRENCH) - {JOKER}:
        rows = french(card, size, look, FELT).glyphs
        assert rank_of(card) in rows[0]
        assert (suit_of(card) if look.ascii else SIGNS[suit_of(card)]) in "".join(rows[:2])
    assert ("JOKER" if size.width > 5 else "JKR") in french(JOKER, size, look, FELT).glyphs[0]


@pytest.mark.parametrize("count", range(2, 11))
def test_a_french_card_has_as_many_pips_as_its_rank(count):
    rows = french(f"{count}h", CardSize.MEDIUM, Look(), FELT).glyphs
    assert "".join(rows[1:-1]).count("♥") == count


@pytest.mark.parametrize("count", range(2, 8))
@pytest.mark.parametrize(("suit", "pip"), [("d", "(o)"), ("c", "_|_"), ("s", "-+-"), ("b", "I")])
def test_a_neapolitan_card_has_as_many_pips_as_its_value(suit, pip, count):
    rows = neapolitan(f"{count}{suit}", CardSize.MEDIUM, Look(ascii=True), FELT).glyphs
    picture = "\n".join(rows).replace("( o )", "(o)").replace("##", "I")
    assert picture.count(pip) == count


@every_look
@every_size
def test_a_turning_card_keeps_its_secret_until_half_way(size, look):
    hidden = back(size, look, FELT)
    one, other = (neapolitan(card, size, look, FELT) for card in ("9c", "1d"))
    for percent in range(101):
        frame = turning(hidden, one, percent / 100, FELT)
        assert_shows(frame, size.width, size.height, look)
        if percent < 50:
            assert frame == turning(hidden, other, percent / 100, FELT)
    assert turning(hidden, one, 0, FELT) == hidden
    assert turning(hidden, one, 1, FELT) == one
    assert turning(hidden, one, 0.45, FELT) != hidden


@every_look
def test_tokens_keep_one_size(look):
    assert_shows(coin(look, FELT), 1, 1, look)
    assert_shows(crown(look, FELT), 9, 3, look)
    assert_shows(trophy(look, FELT), 13, 6, look)
    for frame in range(5):
        assert_shows(big_coin(look, FELT, frame), 4, 2, look)
    for leftwards in (False, True):
        assert_shows(horse(look, FELT, leftwards), 9, 3, look)
    assert horse(look, FELT, True) != horse(look, FELT)


@every_look
def test_each_stake_shows_on_the_pile_until_it_is_full(look):
    piles = [pile(stakes, look, FELT) for stakes in range(19)]
    assert len(set(piles)) == 19
    assert not "".join(piles[0].glyphs).strip()
    assert pile(400, look, FELT) == piles[-1]
    assert_shows(piles[-1], 11, 3, look)


@every_look
def test_the_title_fills_any_box(look):
    for width, height in product((0, 8, 40, 71, 80, 106, 160, 300), (0, 1, 6, 7, 12, 14, 20, 30)):
        assert_shows(title(width, height, look), width, height, look)


@pytest.mark.parametrize(
    ("width", "height", "shown"),
    [(20, 3, "TAVOLATA"), (40, 6, "♠"), (80, 7, "♠"), (80, 14, "denari 9"), (160, 30, "asso")],
)
def test_the_title_shows_more_in_a_larger_box(width, height, shown):
    assert shown in "".join(title(width, height, Look()).glyphs)
