import pytest

from engine.hub import Preferences
from tests.support.hub import seated
from tests.support.screens import VENUE, prose, window
from tests.support.terminal import DOWN, ENTER, ESCAPE, RIGHT, UP
from tui.art.palette import Depth, Look


async def test_a_pasted_invitation_joins_and_a_wrong_code_can_be_mended(evening):
    (host,) = await evening.table("Anna")
    async with window(await evening.connect("Bruno")) as terminal:
        await terminal.type("jpresepe-7k3qx\r")
        assert "No table has that code" in terminal.text
        assert "presepe-7k3qx" in terminal.text
        await terminal.type(f"\x15\x1b[200~{VENUE.line(host.current.table.code)}\x1b[201~\r")
        assert seated(host) == ["Anna", "Bruno"]


async def test_a_public_table_appears_by_itself_and_can_be_watched(evening):
    async with window(await evening.connect("Bruno")) as terminal:
        assert "No public tables" in terminal.text
        (host,) = await evening.table("[b]Anna", public="yes")
        await evening.wait(5)
        await terminal.wait_for("Saltacavallo · [b]Anna")
        await terminal.type(RIGHT + ENTER + "w")
        assert host.current.table.watchers == ("Bruno",)


async def test_the_lobby_sends_nothing_while_nothing_changes_and_stops_polling(evening):
    async with window(await evening.connect("Anna")) as terminal:
        sent = len(terminal.output)
        await evening.clock.advance(30, terminal.settled)
        assert len(terminal.output) == sent
    assert not evening.clock.pending


async def test_arrows_reach_every_table_on_a_phone(evening):
    hosts = [(await evening.table(f"Host {n}", public="yes"))[0] for n in range(9)]
    last = evening.hub.public_tables()[-1]
    async with window(await evening.connect("Bruno"), (40, 20)) as terminal:
        await terminal.type(UP)
        assert last.host in terminal.text
        await terminal.type(ENTER + ENTER)
    assert [seated(host) for host in hosts if len(seated(host)) > 1] == [[last.host, "Bruno"]]


async def test_my_table_is_a_click_away(evening):
    (anna,) = await evening.table("Anna")
    code = anna.current.table.code
    async with window(anna) as terminal:
        await terminal.type("\t\x1b[F" + UP + UP + ENTER)
        assert anna.current.table is None
        await terminal.click(code)
        assert anna.current.table.code == code


async def test_the_focus_is_reverse_video_with_no_colour(evening):
    async with window(await evening.connect("Anna"), look=Look(Depth.NONE, True)) as terminal:
        await terminal.type(DOWN)
        assert terminal.cell("New table").reverse
        assert not terminal.cell("Play now").reverse
        assert terminal.output.isascii()


async def test_a_past_game_gives_the_command_for_its_record(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(anna, bruno)
    game_id = anna.current.table.game_id
    await anna.leave()
    async with window(anna) as terminal:
        await terminal.type("g\r")
        await terminal.wait_for("Move 0 of")
        await terminal.type("f")
        assert VENUE.line(command=f"record {game_id}") in terminal.text


@pytest.mark.parametrize("keys", ["n", "j", "?", "?\r", "g", "s", "s\r"])
async def test_escape_closes_what_is_open(evening, keys):
    async with window(await evening.connect("Anna")) as terminal:
        before = terminal.text
        await terminal.type(keys)
        assert terminal.text != before
        for _ in keys:
            await terminal.type(ESCAPE)
        assert terminal.text == before


async def test_settings_apply_at_once(evening):
    anna = await evening.connect("Anna")
    async with window(anna) as terminal:
        await terminal.type("s\rZia Anna\r")
        for setting in ("ASCII only", "Animation", "Bell", "Turn my cards", "Colours"):
            await terminal.click(setting)
        assert terminal.text.isascii()
        assert b"38;2;" in terminal.writes[-1] + terminal.writes[-2]
        await terminal.click("Language")
        assert "Italiano" in terminal.text
        await terminal.type(ESCAPE)
        assert "Zia Anna" in terminal.text
    assert anna.preferences == Preferences("it", "true", True, False, False, True)


async def test_erasing_my_profile_takes_a_deliberate_yes(evening):
    anna = await evening.connect("Anna")
    async with window(anna) as terminal:
        await terminal.type("s" + UP + ENTER + ENTER)
        assert await evening.journal.read(lambda past: past.profile(anna.person))
        await terminal.type(ENTER + "y")
        assert "has been erased" in prose(terminal)
    assert await evening.journal.read(lambda past: past.profile(anna.person)) is None


async def test_a_long_list_of_games_scrolls_inside_its_box(evening):
    (anna,) = await evening.table("Anna", bots=1, start=True, speed="instant")
    for _ in range(20):
        await evening.finish(anna)
        await anna.as_host.again()
    await anna.leave()
    anna.mailbox.collect()
    async with window(anna, (40, 20)) as terminal:
        await terminal.type("g\x1b[F")
        assert terminal.lines[-2].startswith("╰")
        assert terminal.screen.buffer[17][2].bg != terminal.screen.buffer[16][2].bg
