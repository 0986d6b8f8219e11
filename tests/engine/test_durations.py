import pytest
from hypothesis import given, strategies as st

from engine.text.durations import read_duration, write_duration

CENTURY = 100 * 365 * 86_400


@pytest.mark.parametrize(
    ("seconds", "spellings"),
    [
        (90, ["90s", "90 seconds", "1m30s", "1.5m", "1,5 min", " 90S "]),
        (5400, ["1h30m", "1h 30m", "1 hour and 30 minutes", "1 hr, 30 mins", "1 ora e 30 minuti"]),
        (7200, ["2h", "2 hours", "2 ore", "2\u00a0Hours"]),
        (14 * 86_400, ["14d", "2w", "2 weeks", "14 giorni"]),
    ],
)
def test_a_duration_reads_the_same_however_it_is_typed(seconds, spellings):
    assert {read_duration(typed) for typed in spellings} == {seconds}


@pytest.mark.parametrize(
    "typed", ["", "30", "h", "1h30", "0s", "0.1s", "-1h", "1.000s", "5ms", "1e3s", "101y", "٣h"]
)
def test_what_could_mean_two_things_or_nothing_is_not_read(typed):
    assert read_duration(typed) is None


@given(st.integers(1, CENTURY))
def test_what_is_written_reads_back(seconds):
    assert read_duration(write_duration(seconds)) == seconds


@given(st.text() | st.text("0123456789 .,smhdwyand", max_size=60))
def test_any_text_is_a_sensible_length_or_none(typed):
    seconds = read_duration(typed)
    assert seconds is None or 1 <= seconds <= CENTURY


def test_a_short_form_keeps_the_largest_units():
    assert [write_duration(s, 2) for s in (-1, 59, 3661, 86_460)] == ["0s", "59s", "1h1m", "1d"]
