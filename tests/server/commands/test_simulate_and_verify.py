import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.phrases import Refused
from server.commands.simulate import simulate
from server.commands.verify import load_records, verify

RECORD = Path(__file__).parents[2] / "fixtures" / "records" / "saltacavallo.json"


def test_the_report_charts_each_seat_and_draws_no_progress_bar_into_a_pipe(capsys):
    assert simulate("Cucù", players=3, games=20, seed=7) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Cucù: 3 players, 20 played, seed 7")
    assert sum("█" in line for line in out.splitlines() if line.startswith("  seat")) == 3
    assert "moves on average" in out
    assert err == ""


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_records(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    simulate("cucu", games=2, records=True)
    out, err = capsys.readouterr()
    assert "100%" in err
    assert [json.loads(line)["game"] for line in out.splitlines()] == ["cucu", "cucu"]


def test_the_figures_are_those_of_the_records_with_the_same_seed(capsys):
    call = {"players": 3, "games": 30, "seed": 5, "rule": ["budget=0,60", "DEALER=host"]}
    simulate("saltacavallo", **call, as_json=True)
    figures = json.loads(capsys.readouterr().out)
    simulate("saltacavallo", **call, records=True)
    games = [json.loads(line)["events"] for line in capsys.readouterr().out.splitlines()]
    winners = [events[-1]["seat"] for events in games]
    assert figures["rules"]["budget"] == 60
    assert figures["wins"] == [winners.count(seat) for seat in range(3)]
    assert figures["win_rate"] == figures["win_rate_from_first"]
    cards = sum(event["type"] == "card" for events in games for event in events)
    assert figures["mean_moves"] == cards / 30


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        ({"players": 41}, "2 to 40"),
        ({"games": 0}, "--games"),
        ({"rule": ["budget"]}, "NAME=VALUE"),
        ({"rule": ["stakes=1"]}, "did you mean stake"),
        ({"as_json": True, "records": True}, "not both"),
    ],
)
def test_a_wrong_call_is_refused(call, reason):
    with pytest.raises(Refused, match=reason):
        simulate("saltacavallo", **call)


def test_a_reader_that_stops_early_causes_no_traceback():
    code = (
        "from server.commands.simulate import simulate as s; s('cucu', games=10**6, records=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=RECORD.parents[3], **pipes) as process:
        assert process.stdout.readline().startswith(b'{"format":1')
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("name", GAMES)
def test_simulated_records_verify_from_standard_input(name, capsys, monkeypatch):
    simulate(name, games=3, records=True)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(capsys.readouterr().out.encode()))
    )
    assert verify(Path("-")) == 0
    assert "all 3 records" in capsys.readouterr().out


def test_an_unsound_record_is_named_with_its_first_wrong_event(tmp_path, capsys):
    fields = json.loads(RECORD.read_text())
    fields["events"][-1]["amount"] += 1
    (tmp_path / "two").write_text(RECORD.read_text() + json.dumps(fields))
    assert verify(tmp_path / "two") == 1
    assert f"Record 2 is unsound. Event {len(fields['events'])} " in capsys.readouterr().out


def test_a_name_cannot_send_control_codes_to_the_terminal(tmp_path, capsys):
    fields = json.loads(RECORD.read_text())
    fields["players"] = ["\x1b]0;x\x07[b]{0}\u202e"] * len(fields["players"])
    (tmp_path / "named").write_text(json.dumps(fields))
    assert verify(tmp_path / "named") == 0
    assert "?]0;x?[b]{0}? wins €" in capsys.readouterr().out


@pytest.mark.parametrize("read", [verify, load_records])
@pytest.mark.parametrize(("name", "reason"), [("nothing", "No such file"), (".", "directory")])
def test_a_file_that_cannot_be_opened_is_refused(tmp_path, read, name, reason):
    with pytest.raises(Refused, match=reason):
        read(tmp_path / name)


def test_an_output_that_cannot_take_accents_still_gets_an_answer(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert (verify(RECORD), simulate("cucu", games=2)) == (0, 0)
    assert b"Cut 2: per?" in sys.stdout.buffer.getvalue()
    assert b"###" in sys.stdout.buffer.getvalue()
