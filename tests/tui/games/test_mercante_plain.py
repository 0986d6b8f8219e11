"""Mercante in fiera for someone who types and listens."""

import re
from unittest.mock import patch

import pytest

from engine.games.protocol import Move
from engine.hub import Phase
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.page import Page

TO_HEAR = 1
"""Seconds."""


async def fair(room, *names, settings=""):
    people = await room.table(f"mercante {settings}", *names or ("Anna", "Bruno", "Carla"))
    await people[0].type("start")
    await room.evening.wait(TO_HEAR)
    return people


def standing(person):
    sale = person.visitor.current.view.sale
    return sale.bidder, sale.price


@pytest.mark.parametrize(
    ("line", "price"),
    [
        ("bid", 10),
        ("bid 0.50", 50),
        ("offro 0,50 €", 50),
        ("BID 50c", 50),
        ("bid 2", 200),
        ("1,20", 120),
        ("rilancio", 10),
    ],
)
async def test_a_bid_as_people_type_it(room, line, price):
    _, bruno, _ = await fair(room)
    assert f"Bruno bids €{price / 100:.2f}." in await bruno.type(line)
    assert standing(bruno) == (1, price)


async def test_a_wrong_bid_is_told_why_and_changes_nothing(room):
    anna, bruno, _ = await fair(room)
    await anna.type("bid 0.50")
    await room.evening.wait(TO_HEAR)
    for person, line, why in (
        (bruno, "bid 0.30", "That is too low: bid at least €0.60."),
        (bruno, "bid 0.65", "Bids go in whole steps of €0.10."),
        (bruno, "bid 5.10", "That is more than is left in your purse: €5.00."),
        (bruno, "bid lots", "“lots” is not an amount of money"),
        (bruno, "", "It is not your turn."),
        (bruno, "go", "It is not your turn."),
        (anna, "bid", "you cannot bid against yourself."),
        (anna, "bid 2", "you cannot bid against yourself."),
    ):
        assert why in await person.type(line)
        assert standing(anna) == (0, 50)


async def test_a_raise_is_from_the_price_that_was_heard_in_time(room):
    anna, bruno, carla = await fair(room)
    await anna.type("bid 3")
    assert "already stands at €3.00" in await bruno.type("bid")
    await room.evening.wait(TO_HEAR)
    await bruno.type("bid")
    assert standing(anna) == (1, 310)
    # Anna had no price to raise from, and Carla has not been told of Bruno's yet.
    assert "already stands at €3.10" in await anna.type("bid")
    await room.evening.wait(TO_HEAR)
    assert "already stands at €3.10" in await carla.type("bid")
    assert standing(anna) == (1, 310)


async def test_a_bid_typed_on_a_page_is_from_the_price_that_it_was_sent_in_time(evening):
    anna, bruno, _ = await evening.table("Anna", "Bruno", "Carla", game="mercante", start=True)
    page = await Page.of(anna)
    await bruno.move(bruno.current.place.prompts[0], Move("bid", 300))
    await page.read()
    await page.send(talk="/bid")
    assert standing(page) == (1, 300)
    await evening.wait(TO_HEAR)
    await page.send(talk="/bid")
    assert standing(page) == (0, 310)


async def test_a_late_bid_is_not_one_for_the_next_lot(room):
    anna, bruno, _ = await fair(room)
    while anna.visitor.current.view.sale:
        await room.evening.wait(1)
    await room.evening.wait(3)
    assert "Nothing is for sale just now." in await bruno.type("bid 2")


@pytest.mark.parametrize(("hold", "why"), [("pause", "paused the game"), ("wait", "asked to wait")])
async def test_a_bid_while_the_table_stands_still_is_told_so(room, hold, why):
    anna, bruno, _ = await fair(room)
    await anna.type(hold)
    await bruno.news()
    for line in ("bid 0.80", "bid 1", "bid", "0.80"):
        assert why in await bruno.type(line)
    assert standing(anna) == (None, 0)


async def test_twenty_bidders_do_not_drown_a_listener(room):
    listener, *bidders = await fair(room, *(f"Zio {letter}" for letter in "ABCDEFGHJKLMNPQRSTUV"))
    await listener.news()
    for price, bidder in enumerate(bidders * 2, 1):
        await bidder.type(f"bid {price}0c")
        await room.evening.wait(0.25)
    while listener.visitor.current.view.sales == 1:
        await room.evening.wait(1)
    heard = (await listener.news()).splitlines()
    assert len([line for line in heard if " bids " in line]) == 5
    assert heard[4:8] == [
        "Zio V bids €3.80.",
        "€3.80 from Zio V. Going once!",
        "Going twice!",
        "Sold to Zio V for €3.80!",
    ]


async def test_at_a_shared_keyboard_a_bid_says_whose_it_is(room):
    anna, _ = await room.table("mercante", "Anna", "Bruno")
    await anna.type("add Zio Pino", "start")
    assert "Add who bids: Anna or Zio Pino." in await anna.type("bid 0.50")
    assert "Zio Pino bids €0.50." in await anna.type("bid zio pino 0.50")
    assert "Anna bids €0.70." in await anna.type("bid 70c Anna")
    await room.evening.wait(TO_HEAR)
    assert "Zio Pino bids €0.80." in await anna.type("bid Zio Pino")


@pytest.fixture
async def at_the_market(room):
    """Anna, who is asked first, holds the Cat, the Tower of Pisa, the Anchor and the Coffee Pot."""
    last = "17 25 31 33"
    losers = " ".join(str(n) for n in range(5, 41) if str(n) not in last.split())
    shuffle = Stacked(game=f"{last} 39 40", prizes=f"{last} {losers}")
    with patch.object(FairShuffle, "__call__", staticmethod(shuffle)):
        anna, *_ = await fair(room, settings="speed=instant")
    while anna.visitor.current.view.turn is None:
        await room.evening.wait(1)
    return anna


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("offer 17", "Cat"),
        ("offer the cat", "Cat"),
        ("vendo il Gatto.", "Cat"),
        ("offer l’ancora", "Anchor"),
        ("sell pisa", "Tower of Pisa"),
        ("vendi la torre di Pisa", "Tower of Pisa"),
    ],
)
async def test_a_card_is_offered_by_number_or_by_name_in_either_language(
    at_the_market, typed, card
):
    assert f"Anna puts the {card} up for sale." in await at_the_market.type(typed)
    await at_the_market.visitor.clock.advance(TO_HEAR / 1.5)
    assert "You cannot bid for your own card." in await at_the_market.type("bid")


async def test_no_card_is_sold_by_mistake(at_the_market):
    cards = "Cat, Tower of Pisa, Anchor or Coffee Pot."
    for line, answer in (
        ("offer", f"Say which card: {cards}"),
        ("offer lion", f"“lion” is not one of your cards: {cards}"),
        ("offer the", "is not one of your cards"),
        ("offer 1", "is not one of your cards"),
        ("17", "That move is not possible now."),
        ("bid", "Nothing is for sale just now."),
        ("keep", "Anna sells nothing."),
    ):
        assert answer in await at_the_market.type(line)


async def test_everyone_hears_whose_turn_it_is_at_the_market(at_the_market):
    heard = await at_the_market.type("keep")
    now = at_the_market.visitor.current
    assert f"{now.table.seats[now.view.turn].name} may put a card up for sale." in heard


async def test_a_game_for_eight_lasts_about_ten_minutes_and_tells_who_won_what(room):
    anna = await room.enter("Anna")
    await anna.type("new mercante", "bot 7", "start")
    began = room.evening.clock.now()
    while (now := anna.visitor.current).table.phase is not Phase.FINISHED:
        await room.evening.wait(1)
        if now.view.turn == 0:
            await anna.type("keep")
    assert 8.5 < (room.evening.clock.now() - began) / 60 < 11.5
    await anna.news()
    heard = "\n".join(anna.lines)
    assert len(re.findall(r"^.+ loses the .+!$", heard, re.M)) == 36
    assert len(re.findall(r"^\w+ prize: the .+! .+ takes €[\d.]+$", heard, re.M)) == 4
    net = now.table.outcome.balances[0].amount
    total = f"{'up' if net > 0 else 'down'} €{abs(net) / 100:.2f}" if net else "level"
    assert f"You are {total} in this game." in heard
