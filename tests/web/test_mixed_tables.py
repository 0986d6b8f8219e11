"""A phone, a full screen and plain mode, at one table."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from engine.record import read_records
from engine.verify import replay
from tests.support.games import WITH_AN_OBVIOUS_MOVE
from tests.support.phones import SMALLEST, guest, host, say, tap_to_the_end, type_to_the_end
from tests.support.ssh import until
from tests.support.web import fetch

pytestmark = pytest.mark.asyncio(loop_scope="module")

WINS = re.compile(r"(\w+) wins(?:!| the game)")


async def press_space_to_the_end(window):
    while not (won := WINS.search(window.text)):
        seen = len(window.output)
        window.type(" ")
        await until(lambda seen=seen: len(window.output) > seen, lambda: window.text)
    return won[1]


@pytest.mark.parametrize("game", WITH_AN_OBVIOUS_MOVE)
async def test_all_three_see_the_same_winner(house, devices, game):
    anna, code = await host(house, game)
    bruno = await house.player("Bruno", code, key="bruno")
    carla = await guest(devices, f"{house.url}/{code}", "Carla", size=SMALLEST)
    await say(carla, "buonasera")
    await bruno.wait_for("buonasera")
    await anna.ask("say ciao Carla", "ciao Carla")
    await expect(carla.get_by_role("log")).to_contain_text("Anna: ciao Carla")

    await anna.ask("start", "The game begins.")
    winners = await asyncio.gather(
        type_to_the_end(anna), press_space_to_the_end(bruno), tap_to_the_end(carla)
    )

    (record,) = read_records((await fetch(house, f"/record/{code}")).body)
    *_, last = replay(record)
    assert list(record.players) == ["Anna", "Bruno", "Carla"]
    assert winners == [record.players[last.outcome.winner]] * 3
    await expect(carla.locator("#verdict")).to_be_in_viewport(ratio=1)
