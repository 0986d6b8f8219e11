"""Whole games, and a whole evening, on the real server with OpenSSH clients."""

import asyncio
import re
import signal

import pytest

from engine.games import GAMES
from engine.hub import SPEED
from engine.record import read_records
from engine.shuffle import sha256
from engine.verify import replay
from tests.support.ssh import CODE, server_process, until
from tests.support.terminal import DOWN, RIGHT

WINNER = re.compile(r"(\w+) wins!")
PRIZE = re.compile(r"Prize: (\S+)")


@pytest.fixture
async def server(tmp_path):
    async with server_process(tmp_path) as running:
        yield running
        assert "Traceback" not in running.log


def form_keys(game, wanted):
    """What to press in the set-up form, from its top to Enter."""
    keys = RIGHT * list(GAMES).index(game)
    for setting in (*GAMES[game].settings, SPEED):
        keys += DOWN
        if value := wanted.get(setting.name):
            values = [choice.value for choice in setting.choices]
            steps = values and (values.index(value) - values.index(setting.default)) % len(values)
            keys += RIGHT * steps if values else value
    return keys + "\r"


async def press_space_to_the_end(window):
    while not WINNER.search(window.text):
        seen = len(window.output)
        window.type(" ")
        await until(lambda seen=seen: len(window.output) > seen, lambda: window.text)


async def play(server, game, **settings):
    """Anna opens a table and sends the invitation. Returns each last screen, and the outcome."""
    anna = await server.player("Anna", key="anna")
    anna.type("n" + form_keys(game, {"speed": "instant", **settings}))
    code = (await anna.wait_for(CODE))[1]
    bruno = await server.player("Bruno", code, key="bruno", size=(120, 40))
    carla = await server.player("Carla", code)
    for name in ("Bruno", "Carla"):
        await anna.wait_for(name)

    windows = (anna, bruno, carla)
    await asyncio.gather(*map(press_space_to_the_end, windows))

    (record,) = read_records((await server.run(command=f"record {code}")).stdout)
    *_, last = replay(record)
    return windows, record, last.outcome


async def test_three_friends_play_saltacavallo(server):
    windows, record, outcome = await play(server, "saltacavallo", budget="0,60", stake="0,20")
    for window in windows:
        assert (await window.wait_for(WINNER))[1] == record.players[outcome.winner]
        assert (await window.wait_for(PRIZE))[1] == "€1.80"


async def test_three_friends_play_kiloro_to_fifty(server):
    windows, record, outcome = await play(server, "kiloro")
    assert record.rules["target"] == 50
    for window in windows:
        assert (await window.wait_for(WINNER))[1] == record.players[outcome.winner]


async def play_to_the_end(host, *others):
    """Each answers every turn with an empty line, until the host hears that it is over."""
    start = len(host.text)
    answered = {client: len(client.text) for client in (host, *others)}
    turn = re.compile(r"^(Your turn|Tocca a te)", re.M)

    def is_over():
        for client, since in answered.items():
            if found := turn.search(client.text, since):
                answered[client] = found.end()
                client.type("\n")
        return "The game is over." in host.text[start:]

    host.type("start\n")
    await until(is_over, lambda: host.text[start:])


async def test_a_whole_evening(server):
    anna = await server.script("Anna", key="anna")
    await anna.ask("name Anna", "Anna")
    code = await anna.open_table("saltacavallo speed=instant timer=off dealer=host")
    secret = (await anna.ask("invite Nonna lang=it timer=off", re.compile(r"(torna\.\w+)@")))[1]
    bruno = await server.script(code, key="bruno")
    await bruno.ask("name Bruno", "Bruno")
    nonna = await server.script(secret)
    await nonna.wait_for("Nonna!")
    await anna.wait_for("Nonna sits down.")
    await anna.ask("pin https://call.example.org", "Pinned by Anna")

    commitment = (await anna.ask("fair", re.compile(r"commitment: (\w{64})")))[1]
    await anna.ask("start", "The game begins.")
    await nonna.ask("aspettate!", "Nonna dice: aspettate!")
    await bruno.ask("go", "Nonna has asked for a minute.")
    await nonna.ask("eccomi", "eccomi")
    await bruno.ask("go", "Bruno turns")
    nonna.kill()
    await anna.wait_for("Nonna is no longer connected.")
    nonna = await server.script(secret)
    await nonna.wait_for("Tocca a te")
    await bruno.ask("stop", "Only the host can do that: ask Anna.")
    await anna.ask("stop", "To stop it, type: stop yes")
    assert sha256((await anna.ask("stop yes", re.compile(r"stopped: (\w{64})")))[1]) == commitment
    await play_to_the_end(anna, bruno, nonna)

    await server.stop(signal.SIGKILL)
    await server.start()
    anna, bruno = [await server.script(key=name) for name in ("anna", "bruno")]
    nonna = await server.script(secret)
    for client in (anna, bruno, nonna):
        await client.wait_for("https://call.example.org")
    assert "Messaggio fissato" in nonna.text
    for game in ("cucu lives=1", "kiloro target=1"):
        await anna.ask(f"again {game}", "Another game!")
        await play_to_the_end(anna, bruno, nonna)

    told = re.compile(r"Our evening at Tavolata, [^\n]+\n(.+)It is play money", re.S)
    summary = (await bruno.ask("summary", told))[1]
    games = re.findall(r"^Game (\d), (\w+): (stopped|\w+ won)", summary, re.M)
    assert [(number, game, end == "stopped") for number, game, end in games] == [
        ("1", "Saltacavallo", True),
        ("2", "Saltacavallo", False),
        ("3", "Cucù", False),
        ("4", "Kilòro", False),
    ]
    ranks = re.findall(r"^\d\. (\w+): (\d) wins?, (up|down|even) ?€?([\d.]*)$", summary, re.M)
    cents = {
        name: int(amount.replace(".", "") or 0) * (-1 if way == "down" else 1)
        for name, _, way, amount in ranks
    }
    assert (set(cents), sum(int(rank[1]) for rank in ranks)) == ({"Anna", "Bruno", "Nonna"}, 3)
    assert (sum(cents.values()), any(cents.values())) == (0, True)
    for payer, payee, whole, part in re.findall(r"(\w+) owes (\w+) €(\d+)\.(\d\d)", summary):
        cents[payer] += int(whole + part)
        cents[payee] -= int(whole + part)
    assert not any(cents.values())
