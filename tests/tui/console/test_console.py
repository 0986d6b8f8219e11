import asyncio

import pytest
from msgspec.structs import replace
from textual.widgets import DataTable

from engine.hub import Announcement
from engine.hub.journal import Ending
from tests.support.console import HEALTH, audited, console, context_at
from tests.support.hub import heard
from tests.support.screens import prose
from tests.support.terminal import DOWN, ESCAPE, RIGHT
from tui.art.palette import Depth, Look
from tui.console.app import ConsoleApp
from tui.console.listings import Listing

END, PAGE_DOWN = "\x1b[F", "\x1b[6~"
WHEEL_DOWN = "\x1b[<65;10;10M"


async def a_second_later(evening, terminal):
    await evening.wait(1)
    await terminal.settled()


async def test_under_the_pilot_a_kick_asks_first(evening):
    anna = await evening.connect("Anna")
    async with ConsoleApp(context_at(evening), Look()).run_test() as pilot:
        await pilot.press("2", "k", "enter")
        assert anna.farewell is None
        await pilot.press("k", "y")
    assert "disconnected you" in str(anna.farewell)


async def test_it_follows_the_server_and_writes_only_what_changed(evening):
    health = [HEALTH]
    async with console(evening, health=lambda: health[0]) as terminal:
        assert all(s in terminal.text for s in ("No tables are open.", "Marta", "2 ms", "91 MiB"))
        writes = len(terminal.writes)
        await a_second_later(evening, terminal)
        assert len(terminal.writes) == writes
        anna, _ = await evening.table("Anna", "Bruno")
        anna.report("Bruno", "rude")
        health[0] = replace(HEALTH, storage_failing=True)
        await a_second_later(evening, terminal)
        for words in (anna.current.table.code, "Anna, Bruno", "Disk failing", "Reports +1"):
            assert words in terminal.text
        assert terminal.cell("+1").bg == "d70000"
        await terminal.type("3")
        assert "rude" in terminal.text
        assert "+1" not in terminal.text


async def test_a_crowd_costs_one_page_and_can_be_filtered(evening, monkeypatch):
    for number in range(2000):
        await evening.hub.connect(key=None, address="192.0.2.1", user=f"p{number}x")
    worded, cells = set(), Listing.cells
    monkeypatch.setattr(Listing, "cells", lambda *a: worded.add(a[1].id) or cells(*a))
    async with console(evening) as terminal:
        await terminal.type("2")
        assert "1/2000" in terminal.text
        assert 0 < len(worded) < 24
        await terminal.type(END)
        assert "P1999x" in terminal.text
        await terminal.type("fp1234X\r")
        assert "P1234x" in terminal.text
        assert " 1/1 " in terminal.text
        await terminal.type(ESCAPE)
        assert "1235/2000" in terminal.text


async def test_a_refresh_touches_only_the_cells_that_changed_on_one_page(evening, monkeypatch):
    crowd = [
        await evening.hub.connect(key=None, address="192.0.2.1", user=f"p{number}x")
        for number in range(2000)
    ]
    await evening.wait(60)  # From now on, how long they have been idle changes once a minute.
    async with console(evening) as terminal:
        await terminal.type("2")
        await terminal.resize(80, 100)
        assert terminal.app.screen.query_one(DataTable).row_count == 50
        work = []
        for name in ("add_row", "update_cell"):
            method = getattr(DataTable, name)
            monkeypatch.setattr(
                DataTable, name, lambda *a, do=method, **k: work.append(a) or do(*a, **k)
            )
        crowd[1000].close()
        await a_second_later(evening, terminal)
        assert "1/1999" in terminal.text
        assert not work
        await crowd[1].rename("Nonna")
        await a_second_later(evening, terminal)
        assert "Nonna" in terminal.text
        assert 0 < len(work) <= 2  # Her name, and perhaps how long she has been idle.


async def test_rows_out_of_sight_are_pointed_at_and_reached_by_key_wheel_and_click(evening):
    first, *_ = [await evening.connect(f"P{number}x") for number in range(1, 41)]
    async with console(evening) as terminal:
        await terminal.type("2" + WHEEL_DOWN)
        assert "▼ 4/40" in terminal.text
        await terminal.type(PAGE_DOWN)
        assert "▲▼" in terminal.text
        assert "P1x" not in terminal.text
        place = terminal.find("P15x")
        first.close()
        await a_second_later(evening, terminal)
        assert terminal.find("P15x") == place
        await terminal.type(END)
        await terminal.click("P40x")
        assert "Name: P40x" in terminal.text


async def test_a_second_click_anywhere_on_a_row_opens_it(evening):
    _, bruno = [await evening.connect(name) for name in ("Anna", "Bruno")]
    async with console(evening) as terminal:
        await terminal.click("2 Players")
        await terminal.click("Bruno")
        assert "Name: Bruno" not in terminal.text
        await terminal.click(bruno.id)
        assert "Name: Bruno" in terminal.text


async def test_a_narrow_window_drops_columns_and_titles_and_a_filter_is_never_markup(evening):
    await evening.connect("[b]Anna")
    async with console(evening) as terminal:
        await terminal.type("2f[b]\r")
        assert all(words in terminal.text for words in ("Address", "6 Audit", "Filter: [b]"))
        await terminal.resize(40, 20)
        assert all(words in terminal.text for words in ("[b]Anna", "Notes", "2 Players"))
        assert not any(words in terminal.text for words in ("Address", "Audit"))


async def test_with_no_colour_the_highlight_the_open_tab_and_the_badge_stand_out(evening):
    anna, _ = await evening.table("Anna", "Bruno")
    anna.report("Bruno", "rude")
    async with console(evening, look=Look(Depth.NONE)) as terminal:
        await terminal.type("2" + DOWN)
        assert all(terminal.cell(words).reverse for words in ("Bruno", "2 Players", "+1"))
        assert not any(terminal.cell(words).reverse for words in ("Anna", "1 Tables"))
        await terminal.type("k")
        assert not terminal.cell("2 Players").reverse


async def test_the_highlight_stays_on_its_player_when_others_go(evening):
    anna, _, _ = [await evening.connect(name) for name in ("Anna", "Bruno", "Carla")]
    async with console(evening) as terminal:
        await terminal.type(RIGHT + DOWN)
        anna.close()
        await a_second_later(evening, terminal)
        await terminal.type("m")
        assert "Bruno is muted" in terminal.text
        assert "u Unmute" in terminal.text
        await terminal.type("5u")
    assert await audited(evening) == [("mute", "Bruno"), ("unmute", "Bruno")]


@pytest.mark.parametrize(
    ("keys", "question", "action"),
    [
        ("2k", "Kick Anna?", "kick"),
        ("/kick anna\r", "Kick Anna?", "kick"),
        (":ban anna 2 hours\r", "Ban Anna for 2h?", "ban"),
        ("c", "Its game ends", "close"),
        ("wc", "Its game ends", "close"),
        ("d", "Drain the server?", "drain"),
        ("l", "Begin a lockdown?", "lockdown"),
        ("aA dopo\r", "Tell everyone this?", "announce"),
    ],
)
@pytest.mark.parametrize("answer", ["\r", "y"])
async def test_what_hurts_needs_a_yes(evening, keys, question, action, answer):
    await evening.table("Anna")
    async with console(evening) as terminal:
        await terminal.type(keys)
        assert question in prose(terminal)
        assert "Quit" not in terminal.text
        await terminal.type(answer)
        assert question not in prose(terminal)
    assert (action in dict(await audited(evening))) == (answer == "y")


async def test_a_yes_falls_on_whoever_was_asked_about(evening):
    troll, other = await evening.connect("Troll"), await evening.connect("Bruno")
    async with console(evening) as terminal:
        await terminal.type("/ban Troll\r")
        await troll.rename("Angel")
        await other.rename("Troll")
        await terminal.type("y")
    assert list(evening.hub.visitors) == [other]


async def test_an_address_ban_says_whom_else_it_reaches_and_can_be_lifted(evening):
    for name in ("Troll", "Nonna"):
        await evening.connect(name, address="192.0.2.7")
    async with console(evening) as terminal:
        await terminal.type("2ba")
        assert "everyone at 192.0.2.7" in prose(terminal)
        assert "now: 2" in prose(terminal)
        await terminal.type("2")
        assert not evening.hub.visitors
        await terminal.type("4")
        assert "1h" in terminal.lines[terminal.find("192.0.2.7")[1]]
        await terminal.type("u")
        assert "Nobody is banned." in terminal.text
        await terminal.type("6")
        assert terminal.find("unban")[1] < terminal.find("1h --address")[1]


async def test_a_refused_command_stays_on_the_line_and_a_paste_is_never_keys(evening):
    anna = await evening.connect("Anna")
    async with console(evening) as terminal:
        await terminal.type("\x1b[200~anounce dyq\x1b[201~\r")
        assert "Did you mean announce?" in terminal.text
        assert "anounce dyq" in terminal.text
        await terminal.type(ESCAPE)
        await terminal.type("/announce it's [b]late\ry")
        assert "Announced: it's [b]late" in terminal.text
    assert heard(anna) == [Announcement("it's [b]late")]


async def test_the_mouse_alone_is_enough(evening):
    await evening.table("Anna", "[b]Troll")
    async with console(evening) as terminal:
        await terminal.click("2 Players")
        await terminal.click("[b]Troll")
        await terminal.click("[b]Troll")
        assert "Key: SHA256:[b]Troll" in terminal.text
        await terminal.click("Ban ")
        await terminal.click("For a day")
        await terminal.click("? Help")
        assert "lockdown [off]" in terminal.text
        await terminal.click("esc Close")
        await terminal.click("/ Command")
        assert "A command, such as" in terminal.text
    assert await audited(evening) == [("ban", "[b]Troll")]


async def test_watching_shows_the_felt_and_the_chat_and_is_not_noticed(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    anna.say("said [b]before")
    heard(anna)
    async with console(evening) as terminal:
        await terminal.type("w")
        await terminal.wait_for("Anna: said [b]before")
        assert (heard(anna), anna.current.table.watchers) == ([], ())
        await terminal.type("h")
        bruno.say("said after")
        await terminal.wait_for("│ Bruno: said after")
        await terminal.type("qp")
        assert f"Filter: {anna.current.table.code}" in terminal.text
        assert len(anna.table.attendance.viewers) == 2
        await terminal.type("w")
        await anna.table.close(Ending.CLOSED)
        await terminal.wait_for("The table has been closed.")
        assert "Uptime" in terminal.text


async def test_a_watching_moderator_is_sent_no_hidden_card(evening):
    anna, _ = await evening.table("Anna", "Bruno", game="cucu", start=True, speed="instant")
    table = anna.table
    async with console(evening) as terminal:
        await terminal.type("w")
        await terminal.wait_for("Bruno")
        (watcher,) = set(table.attendance.viewers) - set(evening.hub.lobby.connections)
        assert watcher.mailbox.latest.view == table.match.view(None) != anna.current.view


@pytest.mark.parametrize("slow_disk", [False, True])
async def test_hanging_up_while_watching_leaves_nothing_behind(evening, slow_disk):
    (anna,) = await evening.table("Anna")
    alarms = evening.clock.pending
    async with console(evening) as terminal:
        if slow_disk:
            evening.journal.gate.clear()
            terminal.feed("w")
            await terminal.until(evening.hub.sanctions._amending.locked)
            app = terminal.app
            terminal.remote.close()
            await terminal.until(lambda: not app.is_running)
            evening.journal.gate.set()
        else:
            await terminal.type("w")
    await asyncio.sleep(0)
    assert [viewer.person for viewer in anna.table.attendance.viewers] == [anna.person]
    assert evening.clock.pending == alarms


@pytest.mark.parametrize("keys", ["", "w", "d"])
async def test_it_closes_once_its_key_is_not_listed(evening, keys):
    await evening.table("Anna")
    listed = {"key": "Marta"}
    async with console(evening, listed=listed) as terminal:
        await terminal.type(keys)
        listed.clear()
        await evening.wait(1)
        await terminal.until(terminal.task.done)


@pytest.mark.parametrize("size", [(1, 1), (12, 5), (40, 20), (200, 60)])
async def test_every_screen_holds_at_any_size_and_in_ascii(evening, size):
    anna, _ = await evening.table("Anna", "李小龍")
    anna.report("李小龍", "x" * 300)
    async with console(evening, size, lang="it", look=Look(Depth.NONE, ascii=True)) as terminal:
        await terminal.type("wq2bn3\rq456?q/health\rq2")
        await terminal.resize(80, 24)
        assert anna.id in terminal.text
        assert terminal.output.isascii()
