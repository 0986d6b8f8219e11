"""An evening by mouse alone, on a phone with its keyboard open, and with a camera."""

import pytest

from engine.hub import Phase, Said
from engine.presentation.links.qr import qr_code
from engine.presentation.links.venue import Venue
from tests.support.hub import heard
from tests.support.screens import newcomer, prose, window
from tests.support.terminal import ESCAPE
from tui.art.palette import Depth, Look

WITH_A_PAGE = Venue("play.example.org", 22, "SHA256:" + "f" * 43, "https://play.example.org")
PHONES = pytest.mark.parametrize("size", [(30, 8), (45, 14)], ids=str)
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"


async def press(evening, terminal, keys):
    await terminal.type(keys)
    await evening.wait(1)
    await terminal.settled()


def reports_the_mouse(terminal):
    return terminal.output.rfind(MOUSE_ON) > terminal.output.rfind(MOUSE_OFF)


def scan(terminal, size):
    """The dark modules of the square that is printed on white."""
    cells = [[row[x] for x in sorted(row)] for _, row in sorted(terminal.screen.buffer.items())]
    printed = [[cell.data for cell in row if cell.bg == "ffffff"] for row in cells]
    halves = [[each in dark for each in row] for row in printed if row for dark in ("▀█", "▄█")]
    return tuple(map(tuple, halves[:size]))


async def test_a_host_plays_an_evening_in_italian_by_mouse_alone(evening):
    (anna,) = await evening.table("Anna", speed="instant")
    async with window(anna, lang="it") as terminal:
        await terminal.click(" Invita ")
        await terminal.click("Chiudi")
        await terminal.click("Aggiungi bot")
        await terminal.click("(bot)")
        assert "Sposta" in terminal.text
        await terminal.click("Chiudi")
        await terminal.click("[spazio]")
        while anna.current.table.phase is Phase.PLAYING:
            await evening.wait(1)
            await terminal.settled()
            if "[spazio]" in terminal.text:
                await terminal.click("[spazio]")
        await terminal.wait_for("Vince")
        await terminal.click("La serata")
        await terminal.click("c ")
        assert reports_the_mouse(terminal)
        await terminal.click("Chiudi")
        await terminal.click("Rivincita")
        assert anna.current.table.phase is Phase.PLAYING


async def test_someone_who_clicked_can_select_text_for_a_while(evening):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.click("Invite")
        assert reports_the_mouse(terminal)
        await terminal.click("Select to copy")
        assert not reports_the_mouse(terminal)
        await evening.wait(20)
        assert reports_the_mouse(terminal)


@PHONES
async def test_a_newcomer_on_a_phone_is_named_talks_and_moves(evening, size):
    (anna,) = await evening.table("Anna", dealer="host")
    teen = await newcomer(evening, anna.current.table.code)
    async with window(teen, size) as terminal:
        await terminal.type("quinto")
        assert "quinto" in terminal.text
        await press(evening, terminal, "\r")
        await press(evening, terminal, "quando si comincia?")
        assert "quando si comincia?" in terminal.text
        await press(evening, terminal, "\r")
        assert Said("quinto", "quando si comincia?") in heard(anna)
        await anna.as_host.start()
        await evening.wait(8)
        await terminal.wait_for("Turn card")
        asked = teen.current.place.prompts
        await terminal.click("Turn card")
        assert teen.current.place.prompts != asked


@PHONES
async def test_menus_questions_and_forms_work_on_a_phone(evening, size):
    anna = await evening.connect("Anna")
    async with window(anna, size) as terminal:
        await terminal.click("New table")
        assert "Saltacava" in terminal.text
        await terminal.click("enter OK")
        await press(evening, terminal, "\tc")
        await terminal.type("tre parole")
        assert "tre parole" in terminal.text
        await press(evening, terminal, "\r")
        assert [cut.words for cut in anna.current.table.cuts] == ["tre parole"]
        await press(evening, terminal, "\t")
        await terminal.type("\x1b[F")
        assert "Leave" in terminal.text
        await terminal.click("esc Close")
        assert "Start" in terminal.text


@pytest.mark.parametrize("size", [(30, 8), (80, 24)], ids=str)
async def test_the_seconds_run_over_a_dialog_and_a_click_on_them_closes_it(evening, size):
    _, bruno = await evening.table("Anna", "Bruno", dealer="host", start=True)
    async with window(bruno, size) as terminal:
        await evening.wait(5)
        await press(evening, terminal, "?")
        for left in (10, 9):
            await evening.wait(bruno.current.place.deadline - evening.clock.now() - left + 0.1)
            await terminal.wait_for(f" {left} s · Your turn")
        await terminal.click("9 s · ")
        assert "Turn card" in terminal.text


@pytest.mark.parametrize("start", [False, True])
async def test_the_secret_is_on_screen_only_when_asked_for(evening, start):
    (anna,) = await evening.table("Anna")
    guest = await evening.arrive("Nonna", user=anna.current.table.code, guest=True)
    if start:
        await anna.as_host.start()
    secret = guest.current.place.secret
    async with window(guest) as terminal:
        await evening.wait(5)
        assert "rejoin if you are cut off: Tab, then j" in prose(terminal) or start
        for letter in "just":
            await terminal.type(letter)
            await evening.wait(0.15)
        await press(evening, terminal, ESCAPE)
        assert secret.encode() not in terminal.output
        await evening.wait(2)
        await press(evening, terminal, "\tj")
        assert secret in terminal.text


@pytest.mark.parametrize(("size", "keys"), [((80, 24), "\tir"), ((100, 40), "\ti")])
async def test_the_invitation_has_its_link_as_a_qr_code(evening, size, keys):
    (anna,) = await evening.table("Anna")
    async with window(anna, size, venue=WITH_A_PAGE, look=Look(Depth.TRUE)) as terminal:
        for key in keys:
            await press(evening, terminal, key)
        code = qr_code(WITH_A_PAGE.link(anna.current.table.code))
        assert scan(terminal, code.size) == code.rows


@pytest.mark.parametrize(("size", "look"), [((45, 14), Look()), ((100, 40), Look(ascii=True))])
async def test_no_qr_code_is_offered_that_could_not_be_scanned(evening, size, look):
    (anna,) = await evening.table("Anna")
    async with window(anna, size, venue=WITH_A_PAGE, look=look) as terminal:
        await press(evening, terminal, "\ti")
        assert WITH_A_PAGE.link(anna.current.table.code) in terminal.text
        assert "QR" not in terminal.text
        assert not scan(terminal, 99)


@pytest.mark.parametrize("size", [(30, 8), (80, 24)], ids=str)
async def test_a_pinned_line_stays_until_it_is_taken_away(evening, size):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    async with window(bruno, size) as terminal:
        await anna.as_host.pin("cena alle otto")
        await evening.wait(30)
        await terminal.wait_for("Anna: cena alle otto")
        await anna.as_host.pin("")
        await terminal.until(lambda: "◆" not in terminal.text)


async def test_the_summary_has_a_podium_and_the_same_as_text(evening):
    people = await evening.table("Anna", "Bruno", "Carla", start=True, speed="instant")
    await evening.finish(*people)
    table = people[0].current.table
    winner = table.seats[table.outcome.winner].name
    async with window(people[0]) as terminal:
        await press(evening, terminal, "\tl")
        assert terminal.find(f"  {winner}  ")[1] < terminal.find("It is play money")[1]
        for name in {seat.name for seat in table.seats} - {winner}:
            rank, note = terminal.find(f". {name}: 0 wins, down €"), terminal.find("It is play")
            assert rank[1] < note[1] == terminal.find(f"owes {winner}")[1] - 1
        assert "up €" in terminal.text
        assert f"owes {winner}" in terminal.text
        await press(evening, terminal, "c")
        assert f"1. {winner}: 1 win" in terminal.text
