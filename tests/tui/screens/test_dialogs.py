import pytest

from engine.hub import Announcement
from tests.support.screens import window
from tests.support.terminal import ESCAPE

IN_THE_LOBBY = ["n", "n\x1b[Bxx\r", "j", "jabc\r", "?", "?\r", "g", "s", "s\r", "s\x1b[A\r"]
AT_A_TABLE = ["?", "/help\r", *(f"\t{keys}" for keys in ("", *"lirhcoes", "e\x1b[F\r"))]


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
async def test_every_dialog_fits_above_its_footer_at_the_fullest_table(evening, lang, size):
    anna = await evening.connect("Anna")
    async with window(anna, size, lang=lang) as terminal:

        async def check(keys):
            await terminal.type(keys)
            screen = terminal.app.screen
            box = screen.query_one(".box").region
            assert 0 <= box.y < box.bottom <= screen.keys.region.y, f"{keys!r}\n{terminal.text}"
            assert "esc" in terminal.text
            while len(terminal.app.screen_stack) > 1:
                await terminal.type(ESCAPE)

        for keys in IN_THE_LOBBY:
            await check(keys)
        await terminal.type("n\r")
        await evening.arrive("Bruno", user=anna.current.table.code)
        await anna.as_host.add_bots(38)
        for keys in AT_A_TABLE:
            await check(keys)


async def test_the_longest_announcement_leaves_a_phones_dialog_usable(evening):
    anna = await evening.connect("Anna")
    async with window(anna, (40, 20)) as terminal:
        await terminal.type("j")
        anna.tell([Announcement("word " * 59 + "last")])
        await terminal.wait_for("last")
        await terminal.type("abc")
        assert "abc" in terminal.text


async def test_a_click_beside_a_dialog_closes_it(evening):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.type("\tc")
        await terminal.click("Saltacavallo")
        assert len(terminal.app.screen_stack) == 1


async def test_the_rules_scroll_by_key_and_by_the_footer(evening):
    async with window(await evening.connect("Anna")) as terminal:
        await terminal.type("?\r")
        top = terminal.text
        await terminal.click("↓ Down")
        await terminal.until(lambda: terminal.text != top)
        await terminal.type("\x1b[F")
        await terminal.wait_for("The deal")
