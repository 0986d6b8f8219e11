"""A page's stay outlasts its socket, and is subject to all that a terminal's is."""

import logging

import pytest

from engine.hub import Presence
from engine.phrases import phrase
from server.web.screen.conversation import Conversation
from tests.support.ssh import until
from tests.support.web import fetch, open_socket, open_tab


async def anna_and_bruno(server):
    """Anna hosts from a terminal, and Bruno sits at a page."""
    anna = await server.script("anna", key="anna")
    code = await anna.open_table("cucu speed=instant timer=off")
    bruno = await open_tab(server, f"/{code}")
    await bruno.send(command="name Bruno")
    await bruno.send(command=f"join {code}")
    await anna.wait_for("Bruno")
    return code, anna, bruno


async def come_back(server, tab, **hello):
    return await open_tab(server, cookie=tab.cookie, tab=tab.tab, again=True, **hello)


async def go_away(server, tab):
    away = server.web.visits.away
    await tab.close()
    await until(lambda: server.web.visits.away > away)


def is_here(server, name):
    seats = next(iter(server.hub.visitors)).current.table.seats
    return next(seat for seat in seats if seat.name == name).presence is Presence.HERE


async def test_a_glance_at_another_app_is_not_announced_and_misses_nothing(still):
    _, anna, bruno = await anna_and_bruno(still)
    await anna.ask("say uno", "uno")
    heard = len(anna.text)
    await go_away(still, bruno)
    await anna.ask("say ci sei?", "ci sei?")
    await still.clock.advance(29)
    bruno = await come_back(still, bruno)
    await bruno.wait_for("ci sei?")
    await still.clock.advance(5)
    await anna.ask("say due", "due")
    assert "Bruno" not in anna.text[heard:]
    assert is_here(still, "Bruno")


async def test_a_longer_absence_is_announced_and_the_cookie_gets_the_seat_back(still):
    code, anna, bruno = await anna_and_bruno(still)
    await go_away(still, bruno)
    await still.clock.advance(31)
    assert (still.hub.overview().players, still.web.visits.away) == (1, 0)
    bruno = await come_back(still, bruno, path=f"/{code}")
    await bruno.send(command="say eccomi")
    await anna.wait_for("Bruno: eccomi")


async def test_a_new_socket_replaces_one_that_died_without_a_word(still):
    _, anna, old = await anna_and_bruno(still)
    new = await come_back(still, old)
    await old.closed()
    await still.clock.advance(31)
    await new.send(command="say eccomi")
    await anna.wait_for("Bruno: eccomi")
    assert still.hub.overview().players == 2


async def test_a_tab_is_no_use_without_its_cookie(still):
    _, _, bruno = await anna_and_bruno(still)
    await open_tab(still, tab=bruno.tab)
    await bruno.ask("say ancora io", "ancora io")
    assert still.hub.overview().players == 3


@pytest.mark.parametrize("was_asleep", [False, True])
async def test_a_second_tab_takes_the_seat_and_the_first_is_told(still, was_asleep):
    code, anna, first = await anna_and_bruno(still)
    if was_asleep:
        await go_away(still, first)
    second = await open_tab(still, f"/{code}", cookie=first.cookie)
    if was_asleep:
        first = await come_back(still, first)
    await first.closed()
    assert first.frames[-1] == {
        "socket": "ended",
        "text": "Another window has taken over your seat.",
    }

    unseen = await come_back(still, first, hidden=True)
    assert unseen.signals == ["ended"]
    await second.send(command="say da qui")
    await anna.wait_for("Bruno: da qui")


async def test_a_television_never_takes_its_browsers_seat(still):
    code, anna, bruno = await anna_and_bruno(still)
    television = await open_tab(still, f"/tv/{code}", cookie=bruno.cookie)
    await go_away(still, television)
    await come_back(still, television, path=f"/tv/{code}", hidden=True)
    await bruno.send(command="say al mio posto")
    await anna.wait_for("Bruno: al mio posto")
    assert (still.hub.overview().players, still.web.visits.away) == (3, 0)


@pytest.mark.parametrize("still", [{"connections_per_address": 3}], indirect=True)
async def test_opening_and_closing_pages_does_not_fill_the_server(still):
    for _ in range(8):
        await (await open_tab(still)).close()
        await until(lambda: still.gateway.connections == 0)
    assert still.hub.overview().players == 3


async def test_a_page_of_another_version_is_told_to_reload(still):
    old = await open_tab(still, version="older")
    await old.closed()
    assert (old.signals, still.hub.overview().players) == (["reload"], 0)


async def test_a_stopping_server_tells_pages_to_come_back_and_drops_nobody_late(still):
    _, _, bruno = await anna_and_bruno(still)
    silent = await open_socket(still)
    await go_away(still, await open_tab(still))
    await still.gateway.shutdown(phrase("The server is stopping."))
    assert await bruno.closed() == 1012
    assert bruno.frames[-1] == {"socket": "restarting", "text": "The server is stopping."}
    await silent.closed()
    assert (still.gateway.connections, still.gateway.events["dropped_shutdown"]) == (0, 1)


@pytest.mark.parametrize("was_away", [False, True])
async def test_a_kick_ends_the_page_for_good(still, was_away):
    _, _, bruno = await anna_and_bruno(still)
    if was_away:
        await go_away(still, bruno)
    await still.moderator.kick("Bruno")
    if was_away:
        bruno = await come_back(still, bruno)
    await bruno.closed()
    assert (bruno.signals[-1], "moderator" in bruno.frames[-1]["text"]) == ("ended", True)


async def test_a_mute_reaches_a_page(still):
    _, anna, bruno = await anna_and_bruno(still)
    await still.moderator.mute("Bruno")
    await bruno.ask("say parolaccia", "muted you")
    assert "parolaccia" not in anna.text


async def test_a_drain_reaches_a_page(still):
    await still.moderator.drain()
    await (await open_tab(still)).ask("new cucu", "about to restart")


async def test_a_crash_ends_one_page_and_keeps_its_seat(server, monkeypatch):
    code, anna, bruno = await anna_and_bruno(server)
    server.expected_errors = 1
    with monkeypatch.context() as patch:
        patch.setattr(Conversation, "receive", lambda *_: 1 / 0)
        await bruno.send(command="look")
        await bruno.wait_for("Something went wrong on our side")
    await (await come_back(server, bruno, path=f"/{code}")).send(command="say eccomi")
    await anna.wait_for("Bruno: eccomi")


async def test_no_code_cookie_or_chat_reaches_the_log_and_no_cookie_the_store(still, caplog):
    caplog.set_level(logging.DEBUG)
    code, _, bruno = await anna_and_bruno(still)
    await bruno.ask("say in confidenza", "in confidenza")
    for path in (f"/{code}", f"/tv/{code}", f"/record/{code}"):
        await fetch(still, path, headers={"Referer": still.url + path})
    ours = "\n".join(r.getMessage() for r in caplog.records if not r.name.startswith("asyncssh"))
    token = bruno.cookie.partition("=")[2]
    assert "mode=page" in ours
    assert not any(private in ours for private in (code, token, "confidenza"))
    stored = repr(await still.hub.journal.read(lambda past: past.load()))
    assert ("Bruno" in stored, token in stored) == (True, False)
