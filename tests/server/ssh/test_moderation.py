"""The moderator's channel, through OpenSSH."""

import json

import pytest

from engine.hub import Hub, Limits, SystemClock
from tests.support.hub import FlakyJournal
from tests.support.ssh import loopback_server, server_process, until

REMOVED = "Your key is no longer a moderator's."


@pytest.fixture
def server(server):
    server.appoint("marta")
    return server


async def mod(server, command="", **how):
    return await server.run("mod", command, key="marta", **how)


async def done(server, command):
    answer = await mod(server, command)
    assert (answer.status, answer.err) == (0, "")
    return answer.out


async def listed(server, command, field):
    return [row[field] for row in json.loads(await done(server, f"{command} --json"))]


async def test_every_command_does_what_it_says(server):
    anna = await server.script("Anna", key="anna")
    code = await anna.open_table()
    troll = await server.script("Big Troll", key="troll")
    await troll.ask(f"join {code}", "Anna")
    await troll.ask("say goats", "goats")
    await anna.ask("report Big Troll rude", "moderators")

    assert code in await done(server, "tables")
    assert await listed(server, "players", "name") == ["Anna", "Big Troll"]
    assert await listed(server, "reports", "about") == ["Big Troll"]
    assert "goats" in await done(server, f"chat {code}")
    assert "Players: 2" in await done(server, "health")
    assert "kick WHO" in await done(server, "help")
    await done(server, "mute big troll")
    await troll.ask("say hello", "muted")
    assert await listed(server, "mutes", "name") == ["Big Troll"]
    await done(server, "unmute 'Big Troll'")
    await troll.ask("say sorry", "Big Troll: sorry")
    await done(server, "announce It's late")
    await anna.wait_for("[moderator] It's late")
    await done(server, "kick Big Troll")
    await troll.exited()
    await done(server, "ban Big Troll 2 hours")
    assert "120 more minutes" in (await server.run(key="troll")).err
    await done(server, "unban Big Troll")
    assert await listed(server, "bans", "name") == []
    await done(server, "lockdown")
    assert "need an invitation" in (await server.run()).err
    await done(server, "lockdown off")
    await done(server, "drain")
    await anna.ask("new cucu", "no new games")
    await done(server, "drain off")
    await done(server, f"close {code.upper()}")
    await anna.wait_for("has been closed")

    rows = [line.split(None, 2)[2] for line in (await done(server, "audit")).splitlines()]
    assert "marta ban Big Troll 2h" in [" ".join(row.split()) for row in rows]
    assert len(rows) == 13


@pytest.mark.parametrize(
    ("command", "status"), [("kick Zorro", 1), ("kick", 2), ("dance", 2), ("chat x --json", 1)]
)
async def test_a_failure_has_a_status_and_one_line_on_stderr_alone(server, command, status):
    answer = await mod(server, command)
    assert (answer.status, answer.out, answer.err.count("\n")) == (status, "", 1)


async def test_piped_lines_all_run_and_the_worst_status_counts(server):
    answer = await mod(server, send="\ufeff# tonight\r\n\r\nkick Zorro\r\ndrain\r\nbans --json")
    assert (answer.status, answer.out.splitlines()[1:]) == (1, ["[]"])
    assert "Zorro" in answer.err
    assert server.hub.sanctions.draining
    assert (await mod(server, send="quit\ndrain off\n")) == (0, b"", b"")


async def test_a_dumb_terminal_gets_lines(server):
    window = await server.window("mod", key="marta", TERM="dumb")
    await window.wait_for("one command a line")
    window.type("tables\rquit\r")
    assert await window.exited() == 0
    assert "No tables are open." in window.text
    assert b"\x1b" not in window.output


async def test_the_console_is_no_player_and_gives_the_terminal_back(server):
    window = await server.window("mod", key="marta")
    await window.wait_for("No tables are open.")
    assert not server.hub.visitors
    window.type("q")
    assert (await window.exited(), window.restored) == (0, True)


async def test_a_removed_key_loses_whatever_it_has_open(server):
    window, script = (
        await server.window("mod", key="marta"),
        await server.script("mod", key="marta"),
    )
    await window.wait_for("Moderating")
    await script.ask("bans", "Nobody")
    server.appoint("somebody else")
    assert (await window.exited(), await script.exited(), window.restored) == (1, 1, True)
    assert REMOVED.encode() in window.output.rpartition(b"\x1b[?1049l")[2]
    assert REMOVED in script.text
    assert (await mod(server, "tables")).status == 255


async def test_an_old_connection_opens_nothing_for_a_removed_key(server):
    connection = await server.connect("mod", key="marta")
    server.appoint()
    answer = await connection.run("players")
    assert (answer.exit_status, answer.stdout) == (1, b"")


async def test_under_another_name_a_moderator_is_a_player(server):
    assert (await server.run("marta", "drain", key="marta")).status == 2
    assert not server.hub.sanctions.draining


async def test_an_agent_may_offer_other_keys_first(server):
    socket = server.home / "agent"
    server.on_pipes(["ssh-agent", "-D", "-a", socket])
    await until(socket.exists)
    keys = [server.key(name) for name in ("work", "old", "marta")]
    await server.run_program(["ssh-add", *keys], SSH_AUTH_SOCK=str(socket))
    await server.run("mod", "drain", options=(f"-oIdentityAgent={socket}",))
    assert await listed(server, "audit", "moderator") == ["marta"]


async def test_neither_a_full_server_nor_a_banned_address_keeps_a_moderator_out(tmp_path):
    hub = Hub(SystemClock(), FlakyJournal(), Limits(players=1))
    async with loopback_server(tmp_path, hub=hub) as server:
        server.appoint("marta")
        await (await server.script("Troll")).wait_for("Welcome")
        assert "full" in (await server.run()).err
        assert "everyone at 127.0.0.1" in await done(server, "ban Troll")
        assert "banned" in (await server.run(key="marta")).err
        await (await server.window("mod", key="marta")).wait_for("Moderating")
        await done(server, "unban 127.0.0.1")


async def test_a_ban_cuts_a_live_screen_and_survives_a_restart(tmp_path):
    async with server_process(tmp_path) as server:
        server.appoint("marta")
        troll = await server.player("Troll", key="troll")
        await done(server, "ban Troll 1d")
        await troll.exited()
        assert troll.restored
        assert b"You are banned" in troll.output
        server.process.kill()
        server.process.wait()
        await server.start()
        assert "banned" in (await server.run(key="troll")).err
        assert await listed(server, "audit", "target") == ["Troll"]
        assert json.loads(await done(server, "health --json"))["memory_bytes"] > 2**20
        window = await server.window("mod", key="marta")
        window.type("4")
        await window.wait_for("Troll")
        assert "MiB" in window.text
