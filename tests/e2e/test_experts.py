"""A real server and its workers, killed in the middle of a game that a program is playing."""

import json
import os
import re
import signal
import subprocess
import urllib.request

from engine.record import read_records
from engine.verify import verify
from tests.support.ssh import needs, server_process, until

pytestmark = [needs("ssh"), needs("pgrep")]
SEATS = 4
ASKED = re.compile(r'"moves".*\n\Z')


def workers_of(server):
    found = subprocess.run(
        ["pgrep", "-P", str(server.process.pid)], capture_output=True, text=True, check=False
    )
    return list(map(int, found.stdout.split()))


def is_running(pid):
    """One that has ended may wait for ever to be reaped, in a container with no init."""
    found = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True, check=False
    )
    return found.stdout.strip()[:1] not in ("", "Z")


def thoughts(server):
    with urllib.request.urlopen(re.search(r"http://\S+/metrics", server.log)[0]) as page:
        return dict(re.findall(r'bot_thoughts_total\{event="(\w+)"\} (\d+)', page.read().decode()))


def sent(program, key):
    lines = map(json.loads, program.text.split("\n")[:-1])
    return [line[key] for line in lines if key in line]


def events(program, kind):
    return [event for event in sent(program, "event") if event["type"] == kind]


async def asked(program):
    """The moves of a question that has not been answered."""
    await until(lambda: ASKED.search(program.text), lambda: program.text)
    return sent(program, "moves")[-1]


async def play(program):
    """Gives whether the next to play is a bot."""
    move, played = (await asked(program))[0], len(events(program, "play")) + 1
    await program.ask(move, re.compile('"event".*\n'))
    tricks, on_the_table = divmod(played, SEATS)
    await until(lambda: len(events(program, "trick")) >= tricks)
    return bool(on_the_table or events(program, "trick")[tricks - 1]["seat"])


async def test_a_game_outlasts_a_killed_worker_and_a_server_killed_in_mid_trick(tmp_path):
    flags = "--metrics-port", "0"
    async with server_process(tmp_path, *flags) as server:
        anna = await server.script("anna", "json", key="anna")
        code = await anna.open_table("briscola speed=instant wins=1")
        await anna.ask("bot 3 esperti", "sits down")
        assert workers_of(server) == []
        anna.type("start\n")
        while await asked(anna) and not workers_of(server):
            await play(anna)

        # Stopped first, so that it dies with a question in hand.
        (worker,) = workers_of(server)
        os.kill(worker, signal.SIGSTOP)
        while not await play(anna):
            pass
        assert thoughts(server)["died"] == "0"
        os.kill(worker, signal.SIGKILL)
        while await asked(anna) and not (workers_of(server) and len(events(anna, "play")) % SEATS):
            await play(anna)
        assert thoughts(server)["died"] == "1"

        (worker,) = workers_of(server)
        before = sent(anna, "event"), await asked(anna)
        await server.stop(signal.SIGKILL)
        await until(lambda: not is_running(worker))

        await server.start(*flags)
        back = await server.script(code, "json", key="anna")
        assert (await asked(back), sent(back, "event"))[::-1] == before
        # A drawn hand is played again.
        while not events(back, "win"):
            await play(back)
            await until(lambda: events(back, "win") or ASKED.search(back.text))
        (record,) = read_records((await server.run("anna", f"record {code}")).stdout)
        assert verify(record).winners in ((0, 2), (1, 3))

        running = workers_of(server)
        assert await server.stop() == 0
        assert not any(map(is_running, running))
        await back.exited()
        assert "stopping" in " ".join(sent(back, "text"))
