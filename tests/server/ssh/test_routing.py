"""What each way of calling is given."""

import asyncio
import logging
import re
import weakref

import pytest
from textual.dom import DOMNode

from engine.hub import Hub, Limits, SystemClock, Visitor
from engine.presentation.words.language import language
from engine.record import read_records
from server.ssh import connection, routing
from server.ssh.channel import Channel
from server.ssh.connection import SshConnection
from server.ssh.limits import SshLimits
from server.ssh.link import Link
from tests.support.hub import FlakyJournal
from tests.support.memory import Census, no_cycle_collector, until_freed
from tests.support.ssh import FIRST_QUESTION, HOST, loopback_server, until
from tui.app import TavolataApp


async def finished_game(server):
    anna = await server.script("anna", key="anna")
    code = await anna.open_table("saltacavallo speed=instant budget=0.20 stake=0.10")
    anna.type("bot\nstart\n" + "go\n" * 400 + "say enough\n")
    await anna.wait_for("enough")
    assert "The game is over" in anna.text
    return anna, code


async def test_help_piped_in_is_answered_in_plain_text(server):
    done = await server.run(send="help\n")
    assert (done.status, done.err) == (0, "")
    assert "join" in done.out
    assert not set(done.out) & {"\x1b", "\r"}


async def test_piped_lines_all_run_in_order_before_the_end_of_input(server):
    # More than the channel's window, and the last has no ending.
    lines = [f"name N{n}{' ' * 200}" for n in range(300)]
    done = await server.run(send="\r\n".join(lines))
    assert done.status == 0
    assert re.findall(r"\bN(\d+)", done.out) == [str(n) for n in range(300)]


@pytest.mark.parametrize(
    "how", [{"command": "plain", "options": ("-t",)}, {"TERM": "dumb"}], ids=str
)
@pytest.mark.parametrize("way_out", ["\x03", "\x04", "quit\r"])
async def test_plain_mode_on_a_terminal_echoes_and_edits(server, how, way_out):
    window = await server.window(**how)
    await until(lambda: window.output)
    window.type("name Anx\x7f\x1b[Dna")
    await window.wait_for("name Anna")
    window.type("\r")
    await until(lambda: [visitor.name for visitor in server.hub.visitors] == ["Anna"])
    window.type(way_out)
    assert await window.exited() == 0
    assert b"\x1b" not in window.output
    assert window.output.count(b"\n") == window.output.count(b"\r\n")


async def test_news_does_not_swallow_a_half_typed_line(server):
    anna = await server.script("anna")
    bruno = await server.window(await anna.open_table(), TERM="dumb")
    await bruno.wait_for("Welcome")
    bruno.type("say buon")
    await bruno.wait_for("say buon")
    anna.type("say ciao\n")
    await bruno.wait_for(re.compile(r"ciao *\nsay buon"))
    bruno.type("asera\r")
    await anna.wait_for("buonasera")


async def test_an_overlong_line_is_cut_with_a_notice_and_its_rest_never_runs(server):
    done = await server.run(send="name Anna" + " " * 100_000 + "name Evil\nname Bruno\n")
    assert done.out.count("too long") == 1
    assert ("Anna" in done.out, "Evil" in done.out, "Bruno" in done.out) == (True, False, True)


@pytest.mark.parametrize(
    ("server", "environment", "code"),
    [
        ({}, {"LANG": "it_IT.UTF-8"}, "it"),
        ({"lang": "it"}, {}, "it"),
        ({"lang": "it"}, {"LANG": "C.UTF-8"}, "it"),
        ({"lang": "it"}, {"LANG": "en_GB.UTF-8"}, "en"),
    ],
    indirect=["server"],
)
async def test_the_language_is_the_clients_or_else_the_servers(server, environment, code):
    window = await server.window(**environment)
    await window.wait_for(language(code).tr(FIRST_QUESTION))
    assert (FIRST_QUESTION in window.text) == (code == "en")


async def test_a_record_comes_untouched_and_takes_no_seat(server):
    anna, code = await finished_game(server)
    stored = await server.hub.record(code, HOST)
    for options in ((), ("-tt",)):
        argv = server.ssh("anna", f"record {code.upper()}", key="anna", options=options)
        done = await server.run_program(argv)
        assert (done.status, done.stdout) == (0, stored.rstrip(b"\n") + b"\n")
    (record,) = read_records(done.stdout)
    assert (await server.run(command=f"record {record.id}")).stdout == done.stdout
    pasted = f"record Come and play! ssh -p 2222 {code}@play.example.org"
    assert (await server.run(command=pasted)).stdout == done.stdout
    await anna.ask("say still here", "still here")


async def test_with_no_record_yet_the_message_goes_to_stderr(server):
    code = await (await server.script()).open_table()
    for wanted, message in ((code, "not finished a game"), ("nessuno-4k3qx", "No table")):
        done = await server.run(command=f"record {wanted}")
        assert (done.status, done.out) == (1, "")
        assert message in done.err


@pytest.mark.parametrize("command", ["ls -la", "record", "record a b", "sh -c \x1b[2J", "players"])
async def test_an_unknown_command_is_refused_in_one_line(server, command):
    done = await server.run(command=command)
    assert (done.status, done.out) == (2, "")
    assert "record" in done.err
    assert done.err.rstrip("\n").isprintable()


@pytest.mark.parametrize("program", [["sftp"], ["scp"], ["scp", "-O"]], ids=" ".join)
async def test_file_transfer_is_refused(server, program):
    what = [HOST] if program == ["sftp"] else [server.key("file"), f"{HOST}:{server.home}/copy"]
    done = await server.run_program([*program, *server.ssh_options(), *what])
    assert done.status != 0
    assert server.gateway.events["logins"] == 1
    assert not (server.home / "copy").exists()


async def test_forwarding_is_refused(server):
    ours = f"{HOST}:{server.port}"
    through = await server.run(options=("-oLogLevel=INFO", "-W", ours))
    assert (through.status, "administratively prohibited" in through.err) == (255, True)
    for listen in (f"{HOST}:0", server.home / "back"):
        back = await server.run(options=("-oExitOnForwardFailure=yes", "-NR", f"{listen}:{ours}"))
        assert (back.status, "forwarding failed" in back.err) == (255, True)

    socket = server.home / "forward"
    await server.script(options=("-L", f"{socket}:{ours}"))
    await until(lambda: socket.exists() and server.hub.visitors)
    reader, writer = await asyncio.open_unix_connection(socket)
    assert await reader.read() == b""
    writer.close()
    assert server.gateway.events["connections"] == 4


async def test_a_full_server_says_so(tmp_path):
    hub = Hub(SystemClock(), FlakyJournal(), Limits(players=1))
    async with loopback_server(tmp_path, hub=hub) as server:
        await (await server.script()).ask("help", "join")
        window = await server.window()
        assert await window.exited() == 1
        assert "The server is full" in window.text


async def test_a_crash_ends_one_screen_with_one_line(server, monkeypatch, caplog):
    settle = TavolataApp.settle

    async def crash_for_bruno(app):
        if app.session.visitor.name == "Bruno":
            raise RuntimeError("the deck")
        await settle(app)

    monkeypatch.setattr(TavolataApp, "settle", crash_for_bruno)
    server.expected_errors = 1
    anna, bruno = await server.player("Anna"), await server.window()
    bruno.type("Bruno\r")
    assert (await bruno.exited(), bruno.restored) == (1, True)
    assert "Something went wrong" in bruno.text
    assert b"the deck" not in bruno.output
    assert "the deck" in caplog.text
    anna.type("\x03")
    assert await anna.exited() == 0


@pytest.mark.parametrize(
    ("owner", "name"), [(routing, "run_plain"), (SshLimits, "clamp"), (connection, "excerpt")]
)
async def test_an_exception_of_ours_is_logged(server, monkeypatch, caplog, owner, name):
    monkeypatch.setattr(owner, name, lambda *args: 1 / 0)
    server.expected_errors = 1
    assert (await server.run(send="help\n")).status != 0
    await until(lambda: "ZeroDivisionError" in caplog.text)


@pytest.mark.parametrize(
    "nonsense",
    [b"GET / HTTP/1.1\r\n\r\n", b"SSH-2.0-\xff\r\n", b"SSH-2.0-x\r\n" + b"\xff" * 64, bytes(9000)],
    ids=["http", "not ascii", "huge packet", "no line"],
)
async def test_a_scanners_nonsense_is_dropped_and_not_logged(server, caplog, nonsense):
    caplog.set_level(logging.INFO)
    caplog.set_level(logging.WARNING, "asyncssh")
    reader, writer = await server.knock()
    await reader.readline()
    writer.write(nonsense)
    await until(lambda: not server.gateway.connections)
    assert not caplog.records


@pytest.mark.parametrize("how", ["closed window", "ctrl+c", "plain", "before login"])
async def test_everything_is_freed_without_the_cycle_collector(server, how):
    census = Census(Link, SshConnection, Channel, Visitor, TavolataApp)
    with no_cycle_collector():
        if how == "before login":
            reader, writer = await server.knock()
            await reader.readline()
        elif how == "plain":
            client = await server.script()
            await client.open_table()
        else:
            client = await server.player("Anna")
        held = census.take()
        assert len(held) == {"before login": 2, "plain": 4}.get(how, 5)
        held += [weakref.ref(ref()._socket_transport) for ref in held if type(ref()) is Link]
        if how == "before login":
            writer.close()
        elif how == "ctrl+c":
            client.type("\x03")
        else:
            client.kill()
        await until_freed(held)
    assert (server.gateway.connections, server.gateway.admission.waiting) == (0, 0)


async def test_what_a_screen_was_styled_with_is_freed_without_the_cycle_collector(server):
    census = Census(DOMNode)
    with no_cycle_collector():
        client = await server.player("Anna")
        held = census.take()
        assert held
        client.kill()
        await until_freed(held)


async def test_a_nameless_guest_is_called_one_in_the_tables_language(server):
    anna = await server.hub.connect(key="SHA256:anna", address=HOST, user="anna")
    await anna.open_table("cucu", {"lang": "it"})
    done = await server.run(anna.current.table.code, command="plain")
    assert "Ospite" in done.out
