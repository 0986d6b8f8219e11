"""Mercante in fiera in a terminal: bidding by key, and what the felt shows."""

import re

import pytest

from engine.games.mercante_in_fiera import Call, Market, Sold
from engine.games.protocol import Move
from engine.presentation.actions.offers import offers
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS
from engine.presentation.session.situation import situation_of
from engine.presentation.words.language import LANGUAGES, language
from tests.support.felt import PEOPLE, Staged, brings
from tests.support.games import Stacked
from tests.support.screens import prose, window
from tests.support.terminal import RIGHT
from tui.art.cards import PAINTED
from tui.art.palette import Colour, Depth, Look
from tui.art.pictures import picture

GAME = "mercante-in-fiera"


async def pause(evening, terminal, seconds):
    await evening.wait(seconds)
    await terminal.settled()


async def press(evening, terminal, *keys, gap=1):
    for key in keys:
        await terminal.type(key)
        await pause(evening, terminal, gap)


async def bid(visitor, amount):
    await visitor.move(visitor.current.place.prompts[0], Move("bid", amount))


def standing(visitor):
    return visitor.current.view.sale.bidder, visitor.current.view.sale.price


@pytest.fixture
async def three(evening):
    people = await evening.table("Anna", "Bruno", "Carla", game=GAME, start=True)
    await evening.wait(4)
    people[0].mailbox.collect()
    people[0].tell([])
    return people


@pytest.mark.parametrize("size", [(30, 8), (80, 24)])
async def test_space_raises_by_a_step_and_the_arrows_or_a_number_by_more(evening, three, size):
    anna, bruno, _ = three
    async with window(anna, size) as terminal:
        for theirs, keys, mine in (
            (20, " ", 30),
            (40, [RIGHT, " "], 90),
            (100, "\r", 110),
            (120, ["2,50\r"], 250),
        ):
            await bid(bruno, theirs)
            await pause(evening, terminal, 1)
            assert f"Bid €{(theirs + 10) / 100:.2f}" in terminal.text
            await press(evening, terminal, *keys)
            assert standing(anna) == (0, mine)


@pytest.mark.parametrize("keys", [" ", "/bid\r"])
async def test_a_press_never_pays_a_price_that_came_as_it_fell(evening, three, keys):
    anna, bruno, _ = three
    async with window(anna) as terminal:
        await pause(evening, terminal, 1)
        await bid(bruno, 300)
        await pause(evening, terminal, 0.3)
        await press(evening, terminal, keys, gap=1.5)
        assert standing(anna) == (1, 300)
        assert "already stands at €3.00" in prose(terminal)
        await terminal.click("Bid €3.10")
        await pause(evening, terminal, 0.1)
        assert standing(anna) == (0, 310)


async def test_a_key_that_is_held_down_bids_once(evening, three):
    anna, bruno, _ = three
    async with window(anna) as terminal:
        await press(evening, terminal, *"   ", gap=0.05)
        await bid(bruno, 300)
        await press(evening, terminal, *" " * 30, gap=0.05)
        assert standing(anna) == (1, 300)


async def test_at_a_shared_keyboard_the_arrows_choose_who_bids(evening):
    anna, bruno = await evening.table("Anna", "Bruno", game=GAME)
    await anna.add("Luca")
    await anna.as_host.start()
    await evening.wait(4)
    luca = anna.current.place.seats[1]
    async with window(anna) as terminal:
        await press(evening, terminal, RIGHT, " ", " ")
        assert standing(anna) == (luca, 10), "the second press is still Luca's, and not Anna's"
        await bid(bruno, 20)
        await pause(evening, terminal, 1)
        await terminal.click("Anna €0.30")
        await pause(evening, terminal, 0.1)
        assert standing(anna) == (0, 30)


@pytest.mark.parametrize("size", [(30, 8), (45, 14), (80, 24), (120, 36)])
def test_a_lot_is_named_when_it_is_turned_and_a_card_when_it_is_lost(size):
    staged = Staged(GAME, 20, size, names=PEOPLE)
    staged.shuffle = Stacked(prizes="2 3 4 5 22")
    staged.start().settle().aside(0, Move("bid", 50)).play_until(brings(Sold)).settle()
    for words in ("Sold!", "Anna", "€0.50", "Pagoda", "Castle", "Lighthouse"):
        assert words in staged.on_felt
    staged.play_until(brings(Call)).settle()
    assert "Castle" in staged.on_felt
    assert "loses it" in staged.on_felt


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_my_cards_are_in_sight_until_they_go_out(size):
    staged = Staged(GAME, 3, size, names=PEOPLE)
    staged.shuffle = Stacked(prizes="40 39 38 37 1 2")
    staged.start().play_until(lambda match: len(match.view(0).called) == 2).settle()
    mine = [str(SUBJECTS[card].name) for card in staged.match.view(0).hands[0]]
    assert len(mine) > 8
    assert [name for name in mine if name not in staged.text] == []
    assert "Infant" not in staged.on_felt


@pytest.mark.parametrize("size", [(30, 8), (80, 24)])
def test_at_the_market_a_click_keeps_or_sells(size):
    staged = Staged(GAME, 4, size, names=PEOPLE)
    staged.shuffle = Stacked(prizes="1 2 3 4")
    staged.start().play_until(brings(Market)).settle()
    assert staged.click("Keep") == Move("keep")
    staged.felt.choice = Move("offer", cards=("2",))
    assert staged.click("Sell") == staged.felt.choice
    assert "Musketeer" in staged.on_felt


def test_a_turn_at_the_market_clears_the_last_sale_away():
    staged = Staged(GAME, 4, (80, 24), names=PEOPLE)
    staged.shuffle = Stacked(prizes="1 2 6 11")
    staged.start().play_until(brings(Market)).move(Move("offer", cards=("2",)))
    staged.play_until(brings(Sold)).settle()
    assert "Anything to" in staged.on_felt
    assert "No bids" not in staged.on_felt


async def test_the_footer_offers_a_bid_only_to_someone_who_can_make_one(three):
    def keys(visitor):
        now = situation_of(visitor.current, online=True)
        return {hint.label: hint.action for hint in offers(now, language("en"))}

    anna, bruno, _ = three
    assert keys(anna)["Bid"]
    await bid(bruno, 500)
    assert not keys(anna)["Bid"]


@pytest.mark.parametrize("players", [3, 20])
def test_the_result_lists_every_prize_and_does_not_call_a_gain_one(players):
    staged = Staged(GAME, players, (80, 24), names=PEOPLE)
    staged.shuffle = Stacked(prizes="1 2 3 4")
    staged.start().finish().settle()
    view = staged.match.view(0)
    for place, won in zip(("4th", "3rd", "2nd", "1st"), view.paid, strict=True):
        row = f"{place} {SUBJECTS[won.card].name} +€{won.amount / 100:.2f} +{PEOPLE[won.seat]}"
        assert re.search(row, staged.on_felt)
    assert f"Net gain: €{max(view.balances) / 100:.2f}" in staged.on_felt
    assert "Prize:" not in staged.on_felt


@pytest.mark.parametrize("look", [Look(), Look(Depth.NONE), Look(ascii=True)])
def test_every_picture_bears_its_whole_name(look):
    for number, subject in SUBJECTS.items():
        for name in (language(code).say(subject.name) for code in LANGUAGES):
            for size in PAINTED:
                card = picture(str(number), name, size, look, Colour.FELT)
                assert (card.width, card.height) == size.value
                assert all(word in " ".join(card.glyphs) for word in name.split())
