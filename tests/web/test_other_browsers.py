"""The main path in WebKit and in Firefox. It runs only when asked for:

apt-get install webkit2gtk-driver xvfb xauth firefox-esr
OTHER_BROWSERS=build/pictures pytest tests/web/test_other_browsers.py

The folder gets a picture of each screen, to be looked at.
"""

import asyncio
import os
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.presentation.tableau.game_tableau import tableau_of
from tests.support.games import WITH_AN_OBVIOUS_MOVE
from tests.support.other_browsers import ENTER, firefox, webkit
from tests.support.phones import LAYOUT_FAULTS, WINS, host, type_to_the_end
from tests.support.relay import relay_to
from tests.support.ssh import loopback_server

PICTURES = os.environ.get("OTHER_BROWSERS")
MY_TURN = ".my-turn #go:enabled"
AWAIT_A_PAINT = """void ((window.isPainted = false),
  requestAnimationFrame(() => requestAnimationFrame(() => (window.isPainted = true))))"""

pytestmark = pytest.mark.skipif(not PICTURES, reason="OTHER_BROWSERS is not set")


def has(selector):
    return f"Boolean(document.querySelector({selector!r}))"


def logs(words):
    return f"document.querySelector('[role=log]').textContent.includes({words!r})"


@pytest.mark.parametrize("game", WITH_AN_OBVIOUS_MOVE)
@pytest.mark.parametrize("launch", [webkit, firefox])
async def test_sit_talk_reconnect_and_play_to_the_win(tmp_path, launch, game):
    async def look(screen):
        await browser.wait_for(
            "document.getAnimations().every((a) => a.effect.getTiming().iterations === Infinity)"
        )
        await browser.evaluate(AWAIT_A_PAINT)
        await browser.wait_for("window.isPainted")
        save(f"{launch.__name__}-{game}-{screen}.png", await browser.screenshot())
        assert await browser.evaluate(f"({LAYOUT_FAULTS})()") == []

    async with (
        loopback_server(tmp_path) as server,
        relay_to(server.web_port) as network,
        launch(server.home) as browser,
    ):
        anna, code = await host(server, game)
        await browser.open(f"{network.url}/{code}")
        await browser.wait_for(has("#enter:enabled"))
        if tableau_of(GAMES[game]).pack:
            await browser.wait_for(has("#card-1d, #card-french-Ah"))
        await look("welcome")
        await browser.click("#name")
        await browser.type("Bruno")
        await browser.click("#enter")
        await browser.click("#say")
        await browser.type("ciao a tutti" + ENTER)
        await anna.wait_for("Bruno: ciao a tutti")
        await look("waiting")
        await browser.click("[data-action=rules]")
        await browser.wait_for(has("#dialog-layer:not([hidden])"))
        await look("rules")
        await browser.click("#dialog-close")

        network.fall_silent()
        await anna.ask("say ci sei?", "ci sei?")
        await browser.evaluate("dispatchEvent(new Event('online'))")
        await browser.wait_for(logs("ci sei?"))
        assert await browser.evaluate("errors") == []
        await browser.open(f"{server.url}/")
        assert await browser.evaluate("location.origin") == server.url
        await browser.wait_for(logs("ci sei?"))

        await anna.ask("start", "The game begins.")
        hers = asyncio.create_task(type_to_the_end(anna))
        await browser.wait_for(has(f"{MY_TURN}, #verdict:not(:empty)"))
        await look("playing")
        while not (won := WINS.search(await browser.text("#verdict"))):
            await browser.click(MY_TURN)
            await browser.wait_for(has(f"{MY_TURN}, #verdict:not(:empty)"))
        assert won[1] == await hers
        await look("won")
        assert await browser.evaluate("errors") == []


def save(name, picture):
    Path(PICTURES).mkdir(parents=True, exist_ok=True)
    Path(PICTURES, name).write_bytes(picture)
