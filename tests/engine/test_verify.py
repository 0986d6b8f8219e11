import json
from itertools import groupby
from pathlib import Path

import pytest
from hypothesis import assume, given, settings, strategies as st
from msgspec.structs import replace

from engine import games
from engine.cards import FRENCH, NEAPOLITAN
from engine.games.protocol import Aside
from engine.record import read_records
from engine.verify import Unsound, replay, verify
from tests.support.games import sittings

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records"
every_game = pytest.mark.parametrize("name", games.GAMES)
quick = settings(max_examples=15, deadline=None, derandomize=True)

CHOICES = {
    ("play", "card"),
    ("play", "takes"),
    ("bid", "seat"),
    ("bid", "amount"),
    ("offer", "card"),
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a"), inner),
    max_leaves=4,
)


def stored(name):
    return read_records((FIXTURES / f"{name}.json").read_bytes())[0]


def with_event(record, index, **fields):
    events = list(record.events)
    events[index] = events[index] | fields
    return replace(record, events=tuple(events))


def fault_in(record):
    with pytest.raises(Unsound) as fault:
        verify(record)
    return fault.value


@every_game
def test_the_records_of_earlier_releases_still_verify(name):
    record = stored(name)
    assert verify(record).winner == record.events[-1]["seat"]


@every_game
@quick
@given(st.data())
def test_a_record_needs_no_asides_and_may_hold_what_is_unknown(name, data):
    sitting = data.draw(sittings(name, most_players=6))
    record = sitting.record()
    needed = {k.__struct_config__.tag for k in sitting.game.events if not issubclass(k, Aside)}
    rules = {key: value for key, value in record.rules.items() if key != "dealer"} | {"new": [1]}
    events = [{"type": "applause"}, {"type": []}]
    events += [event | {"at": 1} for event in record.events if event["type"] in needed]
    assert verify(replace(record, rules=rules)) == sitting.match.outcome
    assert verify(replace(record, rules=rules, events=(*events, {}))) == sitting.match.outcome


def test_missing_rules_take_their_defaults():
    record = stored("kiloro")
    assert verify(replace(record, rules={"target": record.rules["target"]})) == verify(record)


def test_what_happens_at_once_may_be_listed_in_any_order():
    record = stored("kiloro")
    events = []
    for kind, run in groupby(record.events, lambda event: event["type"]):
        events += list(run)[:: -1 if kind == "pass" else 1]
    assert tuple(events) != record.events
    events = [e | {"seats": e["seats"][::-1]} if "seats" in e else e for e in events]
    assert verify(replace(record, events=tuple(events))) == verify(record)


@every_game
def test_replay_gives_the_start_and_every_move(name):
    matches = list(replay(stored(name)))
    assert [match.moves_made for match in matches] == list(range(len(matches)))
    assert [match.outcome is None for match in matches] == [True] * (len(matches) - 1) + [False]


def another(value, players):
    """Some other value that could stand where this one does."""
    if isinstance(value, list):
        return st.lists(another(value[0] if value else 0, players), max_size=3)
    if isinstance(value, int) or value in ("pot", "deck"):
        return st.integers(0, players) | st.sampled_from([20, 40, "pot", "deck"])
    return st.sampled_from([*NEAPOLITAN, *FRENCH, "manche", "koloro"])


@every_game
@settings(max_examples=120, deadline=None, derandomize=True)
@given(st.data())
def test_changing_any_one_card_seat_or_amount_names_that_event(name, data):
    record = data.draw(sittings(name, most_players=5)).record()
    index = data.draw(st.integers(0, len(record.events) - 1))
    event = record.events[index]
    assume(len(event) > 1)
    # Nothing follows from a bid that is beaten, so a record takes it on trust.
    assume(event["type"] != "bid" or record.events[index + 1]["type"] != "bid")
    field = data.draw(st.sampled_from(sorted(set(event) - {"type"})))
    value = data.draw(another(event[field], len(record.players)))
    assume(sorted(json.dumps(value)) != sorted(json.dumps(event[field])))
    named = fault_in(with_event(record, index, **{field: value})).event
    if (event["type"], field) == ("bet", "amount") and named != index:
        # Another bet was as good as this one, until it was paid.
        paid = record.events[named]
        assert paid["type"] == "pay"
        assert event["seat"] in (paid["seat"], paid["to"])
        return
    if (event["type"], field) in CHOICES and named != index:
        # Another choice was as good as this one, until the game went on from it.
        assert named > index
        return
    # A host may pick any dealer and anyone may be fined: what follows then contradicts it.
    free_choice = event["type"] == "fine" or (event["type"], record.rules.get("dealer")) == (
        "dealer",
        "host",
    )
    assert named == index or (free_choice and named == index + 1)


@every_game
@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.data(), JSON)
def test_no_value_anywhere_does_worse_than_make_a_record_unsound(name, data, value):
    record = stored(name)
    index = data.draw(st.integers(0, len(record.events) - 1))
    field = data.draw(st.sampled_from(sorted(record.events[index])))
    rule = data.draw(st.sampled_from(sorted(record.rules)))
    for odd in (
        with_event(record, index, **{field: value}),
        replace(record, rules=record.rules | {rule: value}),
    ):
        try:
            verdict = f"{verify(odd) == verify(record)}"
        except Unsound as fault:
            verdict = str(fault)
        assert verdict.isprintable()
        assert verdict != "False"


@every_game
def test_a_record_that_stops_early_or_goes_on_is_unsound(name):
    record = stored(name)
    for length in (0, len(record.events) // 2, len(record.events) - 1):
        assert "stops before" in str(fault_in(replace(record, events=record.events[:length])))
    longer = replace(record, events=(*record.events, record.events[-1]))
    assert fault_in(longer).event == len(record.events)


def test_a_payment_left_out_is_missed():
    record = stored("saltacavallo")
    index = next(index for index, event in enumerate(record.events) if event["type"] == "pay")
    fault = fault_in(replace(record, events=record.events[:index] + record.events[index + 1 :]))
    assert fault.event == index
    assert '"type": "pay"' in str(fault)


def test_a_fine_needs_the_house_rule():
    record = stored("saltacavallo")
    fault = fault_in(replace(record, rules=record.rules | {"silence": False}))
    assert record.events[fault.event]["type"] == "fine"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seed": "f" * 64}, "does not match the commitment"),
        ({"commitment": "f" * 64}, "does not match the commitment"),
        ({"seed": "lucky"}, "not 64 hex digits"),
        ({"cuts": ("però", "buon natale")}, r"Event 1 (events[0]"),
    ],
)
def test_the_shuffle_must_be_the_one_that_was_promised(change, reason):
    record = stored("cucu")
    assert reason in str(fault_in(replace(record, fairness=replace(record.fairness, **change))))


@pytest.mark.parametrize("change", [{"players": ("Anna",)}, {"rules": {"budget": 10**9}}])
def test_rules_that_no_table_allows_are_unsound(change):
    assert "No table plays by" in str(fault_in(replace(stored("saltacavallo"), **change)))


def test_a_game_with_no_stake_cannot_claim_a_prize():
    record = stored("kiloro")
    assert fault_in(with_event(record, -1, amount=99_900)).event == len(record.events) - 1
