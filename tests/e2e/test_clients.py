"""What real clients and terminals do to the full screen, through OpenSSH."""

import re
import signal

import pytest

from tests.support.ssh import FIRST_QUESTION, loopback_server, server_process, until

PASTE, END_OF_PASTE = "\x1b[200~", "\x1b[201~"


@pytest.fixture
async def server(tmp_path):
    async with loopback_server(tmp_path) as running:
        yield running
    assert running.gateway.events["errors"] == 0


async def table_for_two(server, **how):
    """Anna hosts in plain mode, and Bruno is on the felt."""
    anna = await server.script("Anna")
    code = await anna.open_table("saltacavallo speed=instant")
    bruno = await server.player("Bruno", code, **how)
    await bruno.wait_for("Anna")
    return anna, bruno


async def overhear(listener, speaker, keys, heard):
    speaker.type(keys)
    await listener.wait_for(heard)


def depth_of(window):
    """The richest kind of colour that it has been sent."""
    codes = b";" + b";".join(re.findall(rb"\x1b\[([\d;]*)m", window.output)) + b";"
    kinds = {"true": rb";[34]8;2;\d+;\d+;", "256": rb";[34]8;5;", "16": rb";([349]|10)[0-7];"}
    indexed = re.sub(rb"(?<=;)([34]8;5;)\d+", rb"\1", codes)
    return next((kind for kind, sign in kinds.items() if re.search(sign, indexed)), "none")


async def test_two_windows_over_one_connection_are_independent(server):
    shared = ("-oControlMaster=auto", f"-oControlPath={server.home}/m")
    anna = await server.player("Anna", options=shared)
    bruno = await server.player("Bruno", options=shared, size=(100, 30))
    await anna.wait_for("Ciao, Anna!")
    await bruno.wait_for("Ciao, Bruno!")
    assert (server.gateway.connections, server.listener.channels) == (1, 2)

    bruno.type("\x03")
    assert (await bruno.exited(), bruno.restored) == (0, True)
    anna.type("j")
    await anna.wait_for("paste the invitation")


async def test_keys_typed_before_the_first_frame_are_kept(server):
    window = await server.window()
    window.type("Anna\r")
    await window.wait_for("Ciao, Anna!")


async def test_a_terminal_of_no_size_is_80_by_24(server):
    window = await server.player("Anna", size=(0, 0))
    await window.wait_for("Ciao, Anna!")
    await until(lambda: "Quit" in window.text.splitlines()[23], lambda: window.text)


async def test_a_game_is_redrawn_after_shrinking_to_tiny_and_back(server):
    anna, bruno = await table_for_two(server)
    await anna.ask("start", "The game begins")
    await anna.ask("say ready", "ready")
    await bruno.wait_for("ready")
    bruno.resize(29, 7)
    await bruno.wait_for("at least")
    bruno.resize(1, 1)
    bruno.resize(80, 24)
    await bruno.wait_for("ready")
    await overhear(anna, bruno, "tback again\r", "back again")


async def test_each_terminal_at_one_table_gets_only_what_it_has(server):
    wanted = {
        "xterm-ghostty": "true",
        "xterm-256color": "256",
        "linux": "16",
        "vt100": "none",
        "tmux-256color": "256",
        "never-heard-of-it": "256",
    }
    host = await server.script("Anna")
    code = await host.open_table()
    windows = {term: await server.player(f"P{n}", code, TERM=term) for n, term in enumerate(wanted)}
    await host.ask("start", "The game begins")
    host.type("say tutti qui\n")
    for window in windows.values():
        await window.wait_for("tutti qui")
        assert "Anna" in window.text
    assert {term: depth_of(window) for term, window in windows.items()} == wanted
    assert windows["vt100"].output.isascii()


async def test_old_mouse_reports_and_broken_bytes_do_no_harm(server):
    anna, bruno = await table_for_two(server, size=(160, 40))
    bruno.type(b"\x1b[M \xc8\x21\x1b[M#\xc8\x21\x1b[97:65;2u" + b"caff\xc3")
    await bruno.wait_for("caff")
    await overhear(anna, bruno, b"\xa8 e t\xffe\r", "caffè e t\ufffde")


async def test_a_long_paste_is_cut_and_never_run_as_keys(server):
    anna, bruno = await table_for_two(server)
    keys = "q\ry\r/leave\r" * 20_000
    bruno.type(f"{PASTE}{keys}{END_OF_PASTE}")
    await bruno.wait_for("too long")
    await overhear(anna, bruno, "\r", "q y /leave q y")
    assert "has left" not in anna.text
    assert len(server.hub.visitors) == 2


async def test_markup_escapes_and_wide_characters_stay_text(server):
    anna, bruno = await table_for_two(server)
    anna.type("name [/\nsay [bold]x[/] \x1b]0;owned\x07 \x1b[2J 日本語 fine\n")
    await bruno.wait_for("fine")
    assert "[bold]x[/]" in bruno.text
    assert "日本語" in bruno.text
    assert b"\x1b]0;" not in bruno.output
    anna.type("name 日本語日本語日本語日\nsay done\n")
    await bruno.wait_for("done")

    drawn_bit_by_bit, sent = bruno.text, len(bruno.output)
    bruno.screen.reset()
    bruno.type("\x0c")
    await until(
        lambda: len(bruno.output) > sent and bruno.text == drawn_bit_by_bit, lambda: bruno.text
    )


async def test_back_after_a_drop_while_the_old_connection_looks_alive(server):
    anna, old = await table_for_two(server, key="bruno")
    await anna.ask("start", "The game begins")
    old.process.send_signal(signal.SIGSTOP)

    new = await server.window("whoever", key="bruno")
    await new.wait_for("Anna")
    await overhear(anna, new, "tit is me\r", re.compile("Bruno.*it is me"))

    old.process.send_signal(signal.SIGCONT)
    assert (await old.exited(), old.restored) == (0, True)
    assert "Another window has taken over your seat." in old.text


async def test_a_window_that_is_closed_abruptly_keeps_only_its_seat(server):
    anna, bruno = await table_for_two(server)
    await anna.ask("start", "The game begins")
    bruno.kill()
    await anna.wait_for("Bruno is no longer connected")
    await until(lambda: (server.gateway.connections, server.listener.channels) == (1, 1))


async def test_ctrl_c_ends_one_connection_and_tells_a_guest_the_way_back(server):
    anna, bruno = await table_for_two(server)
    await anna.ask("start", "The game begins")
    bruno.type("\x03")
    assert (await bruno.exited(), bruno.restored) == (0, True)
    secret = re.search(r"(torna\.\w+)@", bruno.text)[1]
    back = await server.window(secret)
    await back.wait_for("Anna")
    await anna.wait_for("Bruno is back")


async def test_the_servers_own_terminal_counts_for_nothing_and_sigterm_tells_everyone(tmp_path):
    async with server_process(tmp_path, NO_COLOR="1") as server:
        anna, bruno = await table_for_two(server)
        newcomer = await server.window()
        await newcomer.wait_for(FIRST_QUESTION)
        assert (depth_of(bruno), depth_of(newcomer)) == ("256", "256")
        frozen = await server.player("Carla")
        frozen.process.send_signal(signal.SIGSTOP)

        assert await server.stop() == 0

        for client in (anna, bruno, newcomer):
            assert await client.exited() == 0
            assert "The server is stopping" in client.text
        assert (bruno.restored, newcomer.restored) == (True, True)
        assert "Traceback" not in server.log
