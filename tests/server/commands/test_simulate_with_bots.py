import json
import os
import shlex
import sys

import pytest

from engine.games import GAMES
from engine.record import read_records
from engine.verify import verify
from server.cli import main
from tests.support.games import VARIANTS

PROGRAM = """
import json, os, sys
log = open(os.path.join(os.path.dirname(__file__), f"{os.getpid()}.log"), "w", buffering=1)
for text in sys.stdin:
    log.write(text)
    if moves := json.loads(text).get("moves"):
        %s
"""
FIRST, LAST = "print(moves[0], flush=True)", "print(moves[-1], flush=True)"
# As `sitecustomize`, this tells each job to stop just after one step in its program's life.
STOP_AFTER = """
import pathlib, signal, subprocess
step = getattr(subprocess.Popen, "{step}")
def stopped(process, *arguments, **options):
    result = step(process, *arguments, **options)
    pathlib.Path(__file__).with_name(f"{{process.pid}}.log").touch()
    signal.raise_signal(signal.SIGTERM)
    return result
setattr(subprocess.Popen, "{step}", stopped)
"""


@pytest.fixture
def program(tmp_path):
    """A `--bot` that does this when it is asked. Each process logs its input."""

    def written(answer, name="my bot.py"):
        (tmp_path / name).write_text(PROGRAM % answer)
        return f"run:{shlex.join([sys.executable, '-S', str(tmp_path / name)])}"

    return written


@pytest.fixture
def simulate(capsys):
    def run(line, *bots, status=0):
        named = [word for bot in bots for word in ("--bot", bot)]
        assert main(["simulate", *line.split(), "--seed", "1", *named]) == status
        return capsys.readouterr()[status > 0]

    return run


def inputs(folder):
    return [list(map(json.loads, log.read_text().splitlines())) for log in folder.glob("*.log")]


def assert_all_ended(folder):
    for log in folder.glob("*.log"):
        with pytest.raises(ProcessLookupError):
            os.kill(int(log.stem), 0)


def deals(record):
    return [event for event in record.events if event["type"] == "deal"][:2]


@pytest.mark.parametrize("name", GAMES)
def test_programs_play_any_game_to_a_sound_record(name, program, simulate):
    rules = " ".join(f"--rule {key}={value}" for key, value in VARIANTS[name][-1].items())
    bots = program(FIRST), "regular", program(LAST, "last.py")
    for record in read_records(simulate(f"{name} --games 2 --records {rules}", *bots).encode()):
        assert verify(record).winner == record.events[-1]["seat"]


def test_a_program_is_started_once_a_seat_and_told_all_that_it_may_see(program, simulate, tmp_path):
    out = simulate("briscola --games 3 --rule wins=1 --records", "beginner", program(FIRST))
    recorded = [event for record in read_records(out.encode()) for event in record.events]
    logs = sorted(inputs(tmp_path), key=lambda lines: lines[0]["start"]["seat"])
    for seat, lines in zip((1, 3), logs, strict=True):
        assert [line["start"]["seat"] for line in lines if "start" in line] == [seat] * 3
        told = [line["event"] for line in lines if "event" in line]
        trump = None
        for seen, event in zip(told, recorded, strict=True):
            trump = event["card"] if event["type"] == "trump" else trump
            if event["type"] == "deal" and event["seat"] != seat:
                assert seen == event | {"cards": [None] * 3}
            elif event["type"] == "draw" and event["seat"] != seat and event["card"] != trump:
                assert seen == event | {"card": None}
            else:
                assert seen == event


def test_both_sides_get_the_same_cards_whoever_plays_and_on_any_number_of_cores(program, simulate):
    call, bots = "scopa --players 2 --games 3 --rule target=1 --records", ("regular", program(LAST))
    out = simulate(f"{call} --both-sides", *bots)
    assert simulate(f"{call} --both-sides --jobs 2", *bots) == out
    records, alone = read_records(out.encode()), read_records(simulate(call).encode())
    assert list(map(deals, records[::2])) == list(map(deals, records[1::2]))
    assert list(map(deals, records[::2])) == list(map(deals, alone))
    assert records[0].events != records[1].events


def test_the_tally_gives_each_bot_its_wins_and_their_interval(program, simulate):
    call, bots = "cucu --players 2 --games 10 --both-sides", ("regular", program(LAST))
    records = read_records(simulate(f"{call} --records", *bots).encode())
    wins = sum(record.events[-1]["seat"] == number % 2 for number, record in enumerate(records))
    figures = json.loads(simulate(f"{call} --json", *bots))
    assert figures["games"] == 20
    ours, theirs = figures["bots"]
    assert (ours["bot"], ours["wins"], theirs["wins"]) == ("regular", wins, 20 - wins)
    assert f"{wins / 20:7.2%}  {ours['interval'][0]:7.2%} to " in simulate(call, *bots)


def test_a_level_is_the_one_that_is_named_and_regular_is_the_default(simulate):
    call = "briscola --players 2 --games 2 --records"
    assert simulate(call) == simulate(call, "Regular") != simulate(call, "beginner")


def test_a_bot_that_plays_itself_from_both_sides_wins_half(simulate):
    out = simulate("saltacavallo --players 2 --games 50 --both-sides --json", "expert", "expert")
    (share, _) = json.loads(out)["bots"]
    assert share["interval"] == pytest.approx([0.4038, 0.5962], abs=1e-4)


@pytest.mark.parametrize(
    ("answer", "flags", "fault"),
    [
        ("sys.exit(3)", "", "ended before the games did"),
        ("sys.exit(3)", "--jobs 2", "ended before the games did"),
        ("print(moves[0], end='')", "--bot-timeout 0.5", "gave no answer in 0.5 s"),
        ("import time; time.sleep(60)", "--bot-timeout 0.5 --jobs 2", "gave no answer"),
        ("print('play 11d', flush=True)", "", "answered “play 11d”, which is not one of its moves"),
        ("os.write(1, b'\\x1b\\xff' * 9999)", "", "answered “?"),
    ],
)
def test_a_program_that_fails_is_named_and_ended(answer, flags, fault, program, simulate, tmp_path):
    error = simulate(f"scopa --players 2 {flags}", "regular", program(answer), status=2)
    assert f"my bot.py', in seat 1, {fault}" in error
    assert_all_ended(tmp_path)


@pytest.mark.parametrize(
    ("step", "fault"), [("__init__", "One of the --jobs ended"), ("__enter__", "answered “no”")]
)
def test_a_job_that_is_stopped_as_its_program_starts_or_ends_still_ends_it(
    step, fault, program, simulate, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text(STOP_AFTER.format(step=step))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    stubborn = program("print('no', flush=True); import time; time.sleep(20)")
    assert fault in simulate("scopa --players 2 --jobs 2", "regular", stubborn, status=2)
    assert list(tmp_path.glob("*.log"))
    assert_all_ended(tmp_path)


@pytest.mark.parametrize(
    ("flags", "bots", "mend"),
    [
        ("", ["master"], "beginner, regular, expert or run:COMMAND"),
        ("", ["run:"], "write run:PROGRAM"),
        ("", ["run:'open"], "quotes closed"),
        ("", ["run:./no-such-program"], "could not be started: No such file"),
        ("--players 2", ["regular"] * 3, "3 bots for 2 seats"),
        ("--both-sides", ["regular"], "at least two"),
        ("--jobs 0", [], "--jobs must be"),
        ("--bot-timeout nan", [], "--bot-timeout must be"),
    ],
)
def test_a_wrong_call_is_refused(flags, bots, mend, simulate):
    assert mend in simulate(f"scopa {flags}", *bots, status=2)
