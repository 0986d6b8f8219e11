"""What a screen offers is in sight, and answers a click."""

import pytest

from tests.support.screens import prose, window


async def test_a_sheet_scrolls_down_and_back_up(evening):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.type("?")
        await terminal.wait_for("↓ Down")
        await terminal.click("↓ Down")
        await terminal.until(lambda: "The aim" not in terminal.text)
        await terminal.click("↑ Up")
        await terminal.wait_for("The aim")


@pytest.mark.parametrize("size", [(40, 20), (45, 14), (80, 24)], ids=str)
@pytest.mark.parametrize("game", ["saltacavallo", "kiloro"])
async def test_every_row_of_the_form_comes_into_sight(evening, game, size):
    (anna,) = await evening.table("Anna", game=game)
    async with window(anna, size) as terminal:
        await terminal.type("\to")
        screen, reached = terminal.app.screen, []
        for _ in screen.query(".form Label"):
            row, foot = screen.focused, screen.query_one(".foot")
            await terminal.until(lambda row=row, foot=foot: 0 < row.region.y < foot.region.y, 3)
            reached.append(row.name)
            await terminal.type("\x1b[B")
        assert "lang" in reached


async def test_the_seed_of_a_stopped_game_is_in_the_menu(evening):
    anna, _ = await evening.table("Anna", "Bruno")
    await anna.as_host.start()
    async with window(anna) as terminal:
        await anna.as_host.stop()
        await terminal.wait_for("has stopped the game")
        seed = anna.current.table.evening.latest.stopped_seed
        assert seed[:20] not in terminal.text
        await terminal.type("\tf")
        assert seed in prose(terminal).replace(" ", "")
