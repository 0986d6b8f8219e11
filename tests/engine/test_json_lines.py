import json
import random

import pytest

from engine.games import GAMES
from engine.games.protocol import TABLE, Move
from engine.json_lines import commands_for, event_lines, meant_command, moves_line, start_line
from engine.presentation.actions.typed import run_command
from engine.presentation.session.session import Session
from engine.record import as_json
from engine.shuffle import FairShuffle
from tests.support.games import VARIANTS, Sitting, every_move
from tests.support.hands import dealt
from tests.support.hub import Evening
from tests.support.plain import VENUE

NAMES = ["Anna", "Zio Pino", "Nicolò", "Robo"]
SHUFFLE = FairShuffle("0" * 64)


def commands(sitting, seat):
    prompts = [prompt for prompt in sitting.match.prompts if prompt.seat == seat]
    return commands_for(sitting.game, prompts, NAMES)


def scopa():
    return dealt("scopa", 2, "7d 2b 5d | 8b 9b 10b | 4s 3c 6c 1b")


def test_the_lines_of_a_seat():
    sitting = scopa()
    line = start_line(sitting.game, sitting.rules, NAMES[1:3], 1)
    assert line.isascii()
    assert json.loads(line) == {
        "start": {
            "game": "scopa",
            "seat": 1,
            "players": ["Zio Pino", "Nicolò"],
            "rules": as_json(sitting.rules),
        }
    }
    assert event_lines(beat.event for beat in sitting.beats(1))[3:5] == [
        '{"event": {"type": "deal", "seat": 0, "cards": [null, null, null]}}',
        '{"event": {"type": "deal", "seat": 1, "cards": ["8b", "9b", "10b"]}}',
    ]
    assert json.loads(moves_line(commands(sitting, 0))) == {
        "moves": ["play 2b", "play 5d 1b 4s", "play 7d 3c 4s", "play 7d 1b 6c"]
    }


@pytest.mark.parametrize("name", GAMES)
def test_the_events_are_the_records_and_every_legal_move_has_one_command(name):
    sitting = Sitting(name, 4, SHUFFLE, **VARIANTS[name][-1]).play_at_random(random.Random(1))
    told = [json.loads(line)["event"] for line in event_lines(sitting.events)]
    assert told == list(sitting.record().events)
    for match in sitting.matches[:60]:
        for prompt in (prompt for prompt in match.prompts if prompt.seat != TABLE):
            listed = commands_for(sitting.game, [prompt], NAMES)
            answers = [(prompt, move) for move in every_move(prompt)]
            assert list(listed.values()) == answers + [None] * prompt.optional


def test_amounts_signals_and_letting_a_bid_go_by():
    def first(name, seat, **settings):
        return list(commands(Sitting(name, 4, SHUFFLE, **settings), seat))

    assert first("mercante-in-fiera", 0, purse="25c") == ["bid 0.10", "bid 0.20", "go"]
    assert first("mercante-in-fiera", 0, currency="tokens", step=25)[0] == "bid 25 tokens"
    assert first("tombola", 0)[:2] == ["buy 1", "buy 2"]
    assert commands(dealt("tressette", 4), 0)["play 3d striscio"][1] == Move("play", 2, ("3d",))


@pytest.mark.parametrize(
    ("text", "meant"),
    [("play 2b\r\n", "play 2b"), (" PLAY  7d 4s 3c", "play 7d 3c 4s"), ("play 5d", "play 5d 1b 4s"),
     ("play 7d", None), ("play 3c 7d 4s", None), ("play 7d 3c", None), ("play", None), ("", None)],
)  # fmt: skip
def test_the_way_back_from_a_command(text, meant):
    assert meant_command(text, commands(scopa(), 0)) == meant


@pytest.mark.parametrize("name", GAMES)
async def test_plain_mode_reads_each_command_as_its_move(name, monkeypatch):
    evening, rng = Evening(), random.Random(1)
    settings = {key: str(value) for key, value in VARIANTS[name][-1].items()}
    people = await evening.table(*NAMES, game=name, start=True, timer="off", **settings)
    made = []
    for _ in range(30):
        if not (asked := [person for person in people if person.current.place.prompts]):
            break
        person = rng.choice(asked)
        listed = commands_for(GAMES[name], person.current.place.prompts, NAMES)
        command, answer = rng.choice([pair for pair in listed.items() if pair[1]])
        with monkeypatch.context() as patch:
            patch.setattr(type(person), "move", spy(type(person).move, made))
            await run_command(Session(person, VENUE), command)
        assert made.pop() == answer, command


def spy(move, made):
    async def spying(visitor, *answer):
        made.append(answer)
        await move(visitor, *answer)

    return spying
