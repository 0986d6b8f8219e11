"""Everybody may move at once, against a count."""

import asyncio
from itertools import pairwise

import pytest

from engine.games.protocol import Move
from engine.hub import NewPrice, Notice, Phase, Presence, What
from engine.money import Money
from tests.support.hub import beats, heard

THREE = ("Anna", "Bruno", "Carla")


def told(visitor):
    return [type(beat.event).__name__ for beat in beats(visitor)]


async def bid(visitor, prompt=None):
    prompt = prompt or visitor.current.place.prompts[0]
    await visitor.move(prompt, prompt.moves[0])


async def until(evening, visitor, event):
    """The seconds until the merchant gets to it, to a tenth."""
    began = evening.clock.now()
    heard(visitor)
    while event not in told(visitor):
        await evening.wait(0.1)
    return evening.clock.now() - began


async def test_twenty_bids_in_one_instant_leave_one_and_no_error(evening):
    people = await evening.table(*(f"Zio {n}" for n in range(20)), game="mercante", start=True)
    for person in people:
        heard(person)
    await asyncio.gather(*(bid(each, each.current.place.prompts[0]) for each in people))
    sale = people[0].current.view.sale
    assert (sale.price, sale.bidder) == (10, 0)
    prices = [[e.price for e in heard(person) if isinstance(e, NewPrice)] for person in people]
    assert prices == [[], *[[Money(10)]] * 19]


async def test_a_late_tap_pays_no_more_than_it_saw(evening):
    anna, bruno, _ = await evening.table(*THREE, game="mercante", start=True)
    seen = bruno.current.place.prompts[0]
    await anna.move(anna.current.place.prompts[0], Move("bid", 200))
    await bid(bruno, seen)
    assert heard(bruno)[-1] == NewPrice(Money(200))
    assert bruno.current.view.sale.bidder == 0


@pytest.mark.parametrize("interruption", ["restart", "pause", "wait"])
async def test_the_count_begins_again_after_a_break(evening, interruption):
    anna, *_ = await evening.table(*THREE, game="mercante", start=True)
    await bid(anna)
    await until(evening, anna, "Count")
    await until(evening, anna, "Count")
    assert anna.current.view.sale.count == 2
    if interruption == "restart":
        evening = await evening.restarted()
        anna, *_ = [await evening.arrive(name) for name in THREE]
    else:
        await (anna.as_host.pause() if interruption == "pause" else anna.wait())
        await evening.wait(30)
        await anna.as_host.resume()
    assert (anna.current.view.sale.count, anna.current.view.sale.price) == (0, 10)
    assert await until(evening, anna, "Sold") == pytest.approx(10, abs=0.15)
    evening = await evening.restarted()
    assert (await evening.arrive("Anna")).current.view.purses == (490, 500, 500)


@pytest.mark.parametrize(
    ("settings", "untimed", "seconds"),
    [
        ({}, False, 10.5),
        ({"speed": "instant"}, False, 3),
        ({}, True, 19.5),
        ({"timer": "off"}, False, 19.5),
    ],
)
async def test_how_long_a_bid_stands(evening, settings, untimed, seconds):
    anna, *_ = await evening.table(*THREE, game="mercante", **settings)
    await anna.as_host.be_patient("Bruno", on=untimed)
    await anna.as_host.start()
    await bid(anna)
    assert await until(evening, anna, "Sold") == pytest.approx(seconds, abs=0.15)


async def test_nobody_bids_or_sells_for_a_person_or_counts_their_silence(evening):
    people = await evening.table(*THREE, game="mercante", bots=2, start=True)
    anna, bruno, carla = people
    bruno.close()
    await carla.leave()
    events = []
    while anna.current.table.phase is Phase.PLAYING:
        if anna.current.view.sale:
            assert (anna.current.table.due, anna.current.place.deadline) == ((), None)
        await evening.step(anna)
        events += heard(anna)
    moves = [getattr(each, "event", None) for each in events]
    assert {e.seat for e in moves if type(e).__name__ in ("Bid", "Offer")} == {3, 4}
    assert Notice(What.TIMED_OUT, "Anna") not in events
    assert anna.current.table.seats[0].presence is Presence.HERE


async def test_bots_bid_one_at_a_time_and_at_no_fixed_interval(evening):
    (anna,) = await evening.table("Anna", game="mercante", bots=5, start=True)
    moments = []
    while len(moments) < 8:
        await evening.wait(0.1)
        moments += [evening.clock.now()] * told(anna).count("Bid")
    gaps = {round(later - earlier, 1) for earlier, later in pairwise(moments)}
    assert min(gaps) > 1
    assert len(gaps) > 3
