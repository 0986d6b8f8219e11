import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

from engine.games import GAMES
from engine.record import Record, Unreadable, dump_record, read_records, stream_records

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records"
LINE = (FIXTURES / "saltacavallo.json").read_text().strip()
FIELDS = json.loads(LINE)
(RECORD,) = read_records(LINE.encode())
MIB = 1024 * 1024

EVENT_FIELDS = {
    "saltacavallo": {
        "dealer": "seat", "card": "seat card", "pay": "seat to amount", "fine": "seat to",
        "win": "seat amount",
    },
    "kiloro": {
        "manche": "dealer", "deal": "seat cards", "flip": "seat slot card", "replace": "seat card",
        "pass": "seat slot to card", "advance": "seats", "draw": "seat card points reason",
        "win": "seat",
    },
    "cucu": {
        "hand": "dealer", "deal": "seat card", "keep": "seat", "swap": "seat with gave got",
        "block": "seat by card", "lose": "seats", "win": "seat amount",
    },
}  # fmt: skip


@pytest.mark.parametrize("name", EVENT_FIELDS)
def test_events_have_the_names_that_other_programs_read(name):
    written = {
        kind.__struct_config__.tag: set(kind.__struct_encode_fields__)
        for kind in GAMES[name].events
    }
    for tag, fields in EVENT_FIELDS[name].items():
        assert set(fields.split()) <= written[tag]


def test_a_record_is_one_line_of_ascii():
    assert "però" in RECORD.fairness.cuts
    assert dump_record(RECORD).decode("ascii") == LINE


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("indent", [None, 2, "\t"])
@pytest.mark.parametrize(("copies", "newline"), [(1, "\n"), (3, "\r\n")])
def test_a_record_is_read_however_it_was_saved(encoding, indent, copies, newline):
    text = json.dumps(FIELDS, indent=indent, ensure_ascii=False, sort_keys=True) + "\n\n"
    assert (
        read_records((text * copies).replace("\n", newline).encode(encoding)) == [RECORD] * copies
    )


@pytest.mark.parametrize(
    "data",
    [
        f"\ufeff{LINE}{LINE}".encode("utf-16-be"),
        f"{LINE}\n".encode("utf-8-sig") * 2,
        f"[{LINE}, {LINE}]".encode(),
    ],
    ids=["big-endian with a mark", "files joined", "a list"],
)
def test_several_records_in_other_shapes(data):
    assert read_records(data) == [RECORD, RECORD]


def test_the_limit_is_on_a_record_and_not_on_the_file():
    padded = json.dumps(FIELDS | {"note": "x" * 9 * MIB})
    assert read_records(f"{padded}\n{padded}".encode()) == [RECORD, RECORD]


def test_an_endless_record_is_refused_without_reading_much():
    sizes = []

    def read(size):
        sizes.append(size)
        return b'{"a"' if len(sizes) == 1 else b" " * size

    with pytest.raises(Unreadable, match="16 MiB"):
        next(stream_records(read))
    assert sum(sizes) < 40 * MIB


def changed(**fields):
    return json.dumps(FIELDS | fields).encode()


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"[]", "empty"),
        (b"hi", "line 1, in “hi”"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a record"),
        (f"{LINE}\n{LINE}\noops".encode(), "line 3"),
        (b"[" * 200_000, "nested too deeply"),
        (b'{"a":' * 200_000, "nested too deeply"),
        (b'{"format":' + b"9" * 10_000 + b"}", "breaks at line 1"),
        (b'{"format":1e' + b"9" * 30 + b"}", "breaks at line 1"),
        (b"{}", "it has no “format”"),
        (b'{"format": 1,}', "breaks at line 1"),
        (b"[1]", "should be a JSON object"),
        (changed(format=2, events="new"), "format 2.*newer version"),
        (changed(game="\x1b[2Jpoker"), r"no game called “\?\[2Jpoker”"),
        (changed(events=[1]), r"“events” should be a list of objects, but events\[0\] is 1"),
        (changed(players="Anna"), '“players” should be a list of names, not "Anna"'),
        (changed(fairness={"seed": "0"}), "“fairness” should be an object with a commitment"),
        (changed(players=["\udc00", "B"]), "not a record"),
        (changed(note="x" * 16 * MIB), "16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_record_is_refused_with_the_cause(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_records(data)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.integers(2, len(LINE) - 1), st.sampled_from(["utf-8", "utf-16"]))
def test_a_record_cut_off_anywhere_says_so(length, encoding):
    with pytest.raises(Unreadable, match="cut off before its end"):
        read_records(LINE[:length].encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_list_is_read_a_record_at_a_time_however_long(encoding):
    padded = json.dumps(FIELDS | {"note": "x" * MIB}, indent=1)
    file = io.BytesIO(f"[\n{' , '.join([padded] * 17)}\n]\n[]{LINE}".encode(encoding))
    records = stream_records(file.read)
    assert (next(records), file.tell() < 8 * MIB) == (RECORD, True)
    assert list(records) == [RECORD] * 17


@pytest.mark.parametrize(
    ("shape", "reason"),
    [
        ("[", "cut off before"),
        ("[R", "cut off before"),
        ("[R, ", "cut off before"),
        ("[R R]", "breaks at"),
        ("[R,]", "breaks at"),
        ("[,R]", "breaks at"),
        ("[R]]", "breaks at"),
        ("R,R", "breaks at"),
        ("[[R]]", "not a record"),
    ],
)
def test_a_broken_list_is_refused(shape, reason):
    with pytest.raises(Unreadable, match=reason):
        read_records(shape.replace("R", LINE).encode())


def test_a_break_far_along_one_line_is_placed():
    start = "\n[" + f"{json.dumps(FIELDS | {'note': 'x' * MIB})}," * 3
    with pytest.raises(Unreadable, match=r'line 2, in “\{"format": oops}]”'):
        read_records(f'{start}{{"format": oops}}]'.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("into_the_next", [-1, 0, MIB])
def test_the_first_accent_may_come_anywhere_in_a_long_file(encoding, into_the_next):
    text = json.dumps(FIELDS, ensure_ascii=False)
    gap = " " * (MIB + into_the_next - text.index("ò"))
    assert read_records((gap + text).encode(encoding)) == [RECORD]


def test_an_unknown_field_may_hold_any_number():
    assert read_records(changed(at=2**64, rate=0.5)) == [RECORD]


@pytest.mark.parametrize("newer", ["2", 2.0, "2.0", "2e0", 1.5, "1.1", 10**400])
def test_a_newer_format_is_refused_however_it_is_spelled(newer):
    with pytest.raises(Unreadable, match="newer version"):
        read_records(changed(format=newer, events="new"))


@pytest.mark.parametrize("wrong", [0, "0", -1, "-1", True, None, "", "v2", "nan", "inf", [1]])
def test_what_is_no_format_is_refused(wrong):
    with pytest.raises(Unreadable, match="“format” should be the number 1, not "):
        read_records(changed(format=wrong))


@pytest.mark.parametrize("field", Record.__struct_fields__)
@pytest.mark.parametrize("wrong", [0.5, True, [[]]])
def test_any_field_of_the_wrong_kind_is_named_in_plain_words(field, wrong):
    with pytest.raises(Unreadable, match=f"^This is not a record: “{field}” should be [^$`]*$"):
        read_records(changed(**{field: wrong}))


@pytest.mark.parametrize("ours", ["1", 1.0, "1.0"])
def test_our_format_is_read_however_it_is_spelled(ours):
    assert read_records(changed(format=ours)) == [RECORD]
