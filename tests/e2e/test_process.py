"""The real `tavolata serve`: starting, stopping, and all that can go wrong with its disk."""

import asyncio
import re
import resource
import shlex
import signal
import sys

import pytest

from engine.presentation.links.qr import qr_code
from engine.record import read_records
from engine.verify import verify
from server.ssh.keys import fingerprint_of, load_host_key
from tests.support.ssh import HOST, ROOT, ServerProcess, server_process, until
from tests.support.store import contents, sql
from tests.support.web import fetch, open_tab

TAVOLATA = [sys.executable, "-m", "server"]
NOT_LET_IN = 255
CUCU = "cucu speed=instant timer=off"


async def tavolata(server, *words):
    return await server.run_program([*TAVOLATA, *words], PYTHONPATH=str(ROOT))


async def two_at_cucu(server, settings=CUCU):
    anna = await server.script("Anna", key="anna")
    await anna.ask("name Anna", "Anna")
    code = await anna.open_table(settings)
    bruno = await server.script(code, key="bruno")
    await bruno.ask("name Bruno", "Bruno")
    await anna.ask("start", "Hand 1")
    return code, anna, bruno


async def come_back(server):
    clients = [await server.script(key=key) for key in ("anna", "bruno")]
    for client in clients:
        await client.wait_for("Welcome back")
    return clients


async def keep_until(clients, wanted):
    """Each keeps their card whenever asked. The first has `wanted` on screen at the end."""
    answered = dict.fromkeys(clients, 0)

    def answer():
        for client in clients:
            if (asked := client.text.count("Your turn.")) > answered[client]:
                answered[client] = asked
                client.type("keep\n")
        return wanted in clients[0].text

    await until(answer, lambda: "\n\n".join(client.text for client in clients))


async def assert_finishes_soundly(server, code, clients):
    await keep_until(clients, "The game is over.")
    (record,) = read_records((await server.run(command=f"record {code}")).stdout)
    assert f"{record.players[verify(record).winner]} wins" in clients[0].text
    return record


async def get(server, path):
    port = re.search(r"http://127.0.0.1:(\d+)/metrics", server.log)[1]
    reader, writer = await asyncio.open_connection(HOST, int(port))
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    answer = (await reader.read()).decode()
    writer.close()
    return int(answer.split()[1]), answer.partition("\r\n\r\n")[2]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_openssh_players_finish_cucu_across_a_restart(tmp_path, how):
    async with server_process(tmp_path) as server:
        code, anna, bruno = await two_at_cucu(server)
        await anna.ask("say un segreto", "un segreto")
        card = re.search(r"Your card is .*", anna.text)[0]
        assert await server.stop(how) == 0
        for client in (anna, bruno):
            await client.wait_for("The server is stopping")
            await client.exited()
        first_log = server.log

        await server.start()
        clients = await come_back(server)
        await clients[0].wait_for(card)
        record = await assert_finishes_soundly(server, code, clients)
        assert record.fairness.commitment in anna.text
        for private in ("segreto", record.fairness.seed, "ERROR", "Warning", "Traceback"):
            assert private not in first_log + server.log


async def test_a_first_start_prints_lines_that_work(tmp_path):
    server = ServerProcess(tmp_path)
    async with server.exits:
        argv = [*TAVOLATA, "serve", "--port", "0", "--data-dir", server.data_dir]
        argv += ["--web-port", "0"]
        console = server.on_terminal(argv, (200, 50), PYTHONPATH=str(ROOT), TAVOLATA_HOST=HOST)
        await console.wait_for("serving port=")
        server.port = re.search(rf"(?m)^ +ssh -p (\d+) {HOST} *$", console.text)[1]
        assert fingerprint_of(load_host_key(server.data_dir)) in console.text
        assert "only on this machine" in console.text
        server.web_port = re.search(rf"(?m)^ +http://{HOST}:(\d+)/ *$", console.text)[1]
        assert (await fetch(server)).status == 200
        assert all(row in console.text for row in qr_code(f"{server.url}/").half_blocks())
        ssh, *line = shlex.split(re.search(r"Moderate: (.*)", console.text)[1])
        done = await server.run_program([ssh, *server.ssh_options(), *line, "tables"])
        assert (done.status, done.out) == (0, "No tables are open.\n"), done.err
        assert (await server.run("mod", "tables", key="stranger")).status == NOT_LET_IN
        console.process.terminate()
        assert await console.exited() == 0


async def test_the_page_can_be_turned_off(tmp_path):
    async with server_process(tmp_path, "--web-port", "off") as server:
        await until(lambda: "web_port=off" in server.log)
        anna = await server.script()
        await anna.open_table()
        assert "http" not in server.log + anna.text
        with pytest.raises(OSError, match="connect"):
            await fetch(server)


async def test_settings_reach_the_players(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('public-address = "play.example.org"\nlang = "it"\n[limits]\nplayers = 1')
    async with server_process(tmp_path, "--config", config, TAVOLATA_LANG="en") as server:
        anna = await server.script()
        code = await anna.open_table()
        await anna.wait_for(f"ssh -p {server.port} {code}@play.example.org")
        assert "The server is full" in (await server.run()).err


async def test_a_second_server_is_refused_and_the_first_carries_on(tmp_path):
    async with server_process(tmp_path) as server:
        serve = ["serve", "--host", HOST, "--data-dir"]
        other, port = tmp_path / "other", server.port
        for flags, told in (
            ([server.data_dir, "--port", 0], "already using"),
            ([other, "--port", port], f"Port {port} is already in use"),
            ([other, "--port", 0, "--metrics-port", port], "--metrics-port"),
            ([other, "--port", 0, "--web-port", port], "another with --web-port"),
        ):
            done = await tavolata(server, *serve, *flags)
            assert (done.status, done.out, done.err.count("\n")) == (2, "", 1), done.err
            assert told in done.err
        assert "Welcome" in (await server.run(send="look\n")).out


async def test_a_database_from_a_newer_version_is_refused_untouched(tmp_path):
    async with server_process(tmp_path) as server:
        await server.stop()
        sql(server.data_dir, "PRAGMA user_version = 99")
        before = contents(server.data_dir)
        done = await tavolata(server, "serve", "--host", HOST, "--data-dir", server.data_dir)
        assert (done.status, "newer Tavolata" in done.err) == (2, True)
        assert contents(server.data_dir) == before


async def test_tables_that_cannot_be_restored_are_set_aside_and_the_rest_play_on(tmp_path):
    async with server_process(tmp_path) as server:
        for name in ("carla", "dario"):
            await server.run(key=name, send=f"name {name}\nnew kiloro\nbot\nstart\n")
        code, *_ = await two_at_cucu(server)
        await server.stop()
        for name, text in (("carla", '"seats"'), ("dario", "kiloro")):
            spoil = "UPDATE tables SET state = replace(state, ?, 'x') WHERE instr(state, ?)"
            sql(server.data_dir, spoil, text, f'"{name}"')
        await server.start()
        await until(lambda: "tables=1" in server.log)
        for name in ("carla", "dario"):
            assert (await server.run(key=name, send="look\n")).status == 0
        assert [server.log.count(f"{each} set aside") for each in ("table", "game")] == [1, 1]
        assert sql(server.data_dir, "SELECT count(*) FROM set_aside") == [(2,)]
        await assert_finishes_soundly(server, code, await come_back(server))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's files")
async def test_a_full_disk_pauses_the_table_until_there_is_room(tmp_path):
    quick = {"TAVOLATA_TIMES_STORAGE_RETRY": "0.1"}
    async with server_process(tmp_path, "--metrics-port", "0", **quick) as server:
        code, *clients = await two_at_cucu(server)
        room = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        await keep_until(clients, "cannot save")
        await clients[1].wait_for("cannot save")
        assert "keeps their card" not in clients[0].text
        assert (await get(server, "/health"))[0] == 503

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        await clients[0].wait_for("can save again")
        assert (await get(server, "/health"))[0] == 200
        await assert_finishes_soundly(server, code, clients)


async def test_a_backup_taken_while_serving_carries_the_game_to_a_new_folder(tmp_path):
    async with server_process(tmp_path) as server:
        code, *clients = await two_at_cucu(server)
        await keep_until(clients, "Hand 2")
        file = tmp_path / "backup.zip"
        assert (await tavolata(server, "backup", file, "--data-dir", server.data_dir)).status == 0
        await server.stop(signal.SIGKILL)
        server.data_dir = tmp_path / "new"
        assert (await tavolata(server, "restore", file, "--data-dir", server.data_dir)).status == 0
        await server.start()
        # These clients know the old host key, and would refuse another.
        clients = await come_back(server)
        await assert_finishes_soundly(server, code, clients)
        assert "Hand 1:" not in clients[0].text


async def test_old_games_expire_while_it_serves(tmp_path):
    async with server_process(tmp_path, TAVOLATA_KEEP_GAMES="1s") as server:
        code, *clients = await two_at_cucu(server, f"{CUCU} lives=1")
        await keep_until(clients, "The game is over.")
        await until(lambda: "expired tables=0 rows=1" in server.log)
        assert (await server.run(command=f"record {code}")).status == 1


async def test_metrics_count_what_is_there(tmp_path):
    async with server_process(tmp_path, "--metrics-port", "0") as server:
        code, *_ = await two_at_cucu(server)
        await open_tab(server)
        status, page = await get(server, "/metrics")
        figures = dict(line.split() for line in page.splitlines() if not line.startswith("#"))
        counts = [float(figures[f"tavolata_{name}"]) for name in ("players", "tables", "games")]
        assert (status, counts, code in page) == (200, [3, 1, 1], False)
        assert (figures["tavolata_web_sockets"], figures["tavolata_connections"]) == ("1.0", "3.0")
        assert figures['tavolata_web_events_total{event="sockets"}'] == "1.0"
        assert await get(server, "/health") == (200, "ok\n")
        assert (await get(server, "/"))[0] == 404


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="reads another process's limits")
async def test_it_takes_all_the_descriptors_it_may(tmp_path):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (512, hard))
    try:
        async with server_process(tmp_path) as server:
            assert resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE) == (hard, hard)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


async def test_talk_from_just_before_a_stop_is_there_after_it(tmp_path):
    async with server_process(tmp_path) as server:
        await server.run(key="anna", send="name Anna\nnew cucu\nsay one\nsay a domani\n")
        await server.stop()
        await server.start()
        assert "a domani" in (await server.run(key="anna", send="chat\n")).out
