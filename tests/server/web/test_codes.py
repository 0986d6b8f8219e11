"""Codes, secrets and sanctions, on every route."""

import re

import pytest
from msgspec.structs import replace

from tests.support.ssh import until
from tests.support.web import TABLE_CODE, fetch, open_socket, open_tab

WRONG = "neve-aaaaa3"
OUT_OF_GUESSES = "Too many wrong codes"


async def table_with_a_guest(server):
    """Its code, and the guest's secret."""
    anna = await server.script("Annunziata")
    code = await anna.open_table()
    return code, (await anna.wait_for(re.compile(r"(torna\.\w+)@")))[1]


async def test_a_preview_of_a_link_changes_nothing_and_names_no_player(still):
    code, secret = await table_with_a_guest(still)
    before = await still.hub.journal.read(lambda past: past.load())
    for path in (f"/{code}", f"/{secret}", f"/tv/{code}"):
        reply = await fetch(still, path)
        assert (reply.status, "Annunziata" in reply.text) == (200, False)
    assert (
        await still.hub.journal.read(lambda past: past.load()),
        still.hub.overview().players,
    ) == (before, 1)


async def guess_by_socket(server):
    await (await open_tab(server, f"/{WRONG}")).closed()


@pytest.mark.parametrize(
    "guess",
    [
        lambda server: fetch(server, f"/{WRONG}"),
        lambda server: fetch(server, "/torna.aaaaaaaaaaaaaa"),
        lambda server: fetch(server, f"/tv/{WRONG}"),
        lambda server: fetch(server, f"/record/{WRONG}"),
        guess_by_socket,
    ],
    ids=["code", "secret", "television", "record", "socket"],
)
async def test_wrong_codes_count_on_every_route_but_a_seat_is_always_reached(still, guess):
    holder = await open_tab(still)
    code = await holder.open_table()
    for _ in range(19):
        await guess(still)
    assert (await fetch(still, f"/{code}")).status == 200
    await guess(still)
    for path in (f"/{code}", f"/tv/{code}", f"/record/{code}"):
        reply = await fetch(still, path)
        assert (reply.status, OUT_OF_GUESSES in reply.text) == (429, True)
    assert OUT_OF_GUESSES in (await still.run(code)).out
    assert (await fetch(still, f"/{code}", headers={"Cookie": holder.cookie})).status == 200
    await (await open_tab(still, f"/{code}", cookie=holder.cookie)).ask("say eccomi", "eccomi")


async def test_every_way_back_to_a_seat_is_open_while_newcomers_are_kept_out(still):
    anna = await still.script("Anna", key="anna")
    code = await anna.open_table()
    personal = (await anna.ask("invite Nonna", re.compile(r"(torna\.\w+)@")))[1]
    bruno = await open_tab(still, f"/{code}")
    await bruno.send(sit="Bruno")
    secret = (await bruno.ask("rejoin", re.compile(r"torna\.\w+")))[0]
    await anna.ask("lock", "locked")
    new_code = (await anna.ask("newcode", re.compile(rf"\b(?!{code}){TABLE_CODE.pattern}")))[1]
    await still.moderator.lockdown()
    await still.moderator.drain()
    assert {(await fetch(still, f"/{WRONG}")).status for _ in range(20)} == {404}
    assert (await fetch(still, f"/{new_code}")).status == 429

    async def sit(path, name, cookie=None):
        """With no cookie it is another device, which has to tap."""
        first = await fetch(still, path, headers={"Cookie": cookie} if cookie else None)
        assert first.status == 200, path
        tab = await open_tab(still, path, cookie=first.cookie)
        if not cookie:
            await tab.send(sit="")
        await until(lambda: tab.parts.get("mine"), lambda: f"{path}: {tab.text}")
        assert tab.parts["people"][tab.parts["mine"][0]]["name"] == name

    for path in ("/", f"/{code}", f"/{new_code}", f"/{secret}"):
        await sit(path, "Bruno", bruno.cookie)
    await sit(f"/{secret}", "Bruno")
    await sit(f"/{personal}", "Nonna")
    await (await still.script(secret)).ask("say col segreto", "Bruno: col segreto")
    await (await still.script(code, key="anna")).ask("say con la chiave", "Anna: con la chiave")


async def test_what_is_not_shaped_like_a_code_is_no_guess(still):
    code, _ = await table_with_a_guest(still)
    for path in ("/favicon.ico", "/apple-touch-icon.png", "/record/.env", "/tv/x") * 25:
        assert (await fetch(still, path)).status == 404
    assert (await fetch(still, f"/{code}")).status == 200


async def test_a_ban_on_a_page_falls_on_both_doors(still):
    code, _ = await table_with_a_guest(still)
    bruno = await open_tab(still)
    await bruno.send(command="name Bruno")
    await until(lambda: still.moderator.knows("Bruno"))
    await still.moderator.ban("Bruno")
    await bruno.wait_for("You are banned")
    script = await open_socket(still)
    await script.ask("look", "You are banned")
    assert "You are banned" in (await open_tab(still, cookie=bruno.cookie)).text
    elsewhere = {"source": "127.0.0.2"}
    for path in (f"/{code}", f"/tv/{code}", f"/record/{code}", "/"):
        for how in ({}, {**elsewhere, "headers": {"Cookie": bruno.cookie}}):
            reply = await fetch(still, path, **how)
            assert (reply.status, "You are banned" in reply.text) == (403, True), (path, how)
    assert (await fetch(still, f"/{code}", **elsewhere)).status == 200
    assert "You are banned" in (await still.run()).err


async def test_in_a_lockdown_a_browser_needs_an_invitation(still):
    code, _ = await table_with_a_guest(still)
    await still.moderator.lockdown()
    assert "need an invitation" in (await open_tab(still)).text
    assert (await open_tab(still, f"/{code}")).signals == ["ready"]


async def test_a_browser_is_never_a_moderator(still):
    assert (await fetch(still, "/mod")).status == 404
    tab = await open_tab(still)
    await tab.ask("lockdown on", "lockdown")
    assert not still.hub.overview().lockdown
    assert [each.is_guest for each in still.hub.visitors] == [True]


async def test_both_doors_fill_one_server(still):
    still.hub.limits = replace(still.hub.limits, players=1)
    await (await still.script()).wait_for("Welcome")
    assert "The server is full" in (await open_tab(still)).text
