import math
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st
from msgspec.structs import replace

from engine.phrases import Refused
from server import values
from server.config import SETTINGS, Config, load_config
from server.values import Address

ROOT = Path(__file__).parents[2]
SAMPLE = """\
# Il server della città
port = 2200
data-dir = "però"
public_address = "play.example.org:22"

[limits]
players = 50
login_seconds = 5

[times]
empty_table = "1,5 hours"

[keep]
games = "forever"
"""
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def load(folder, content, environment=None, **flags):
    file = folder / "config.toml"
    file.write_bytes(content.encode() if isinstance(content, str) else content)
    return load_config({"config": str(file), **flags}, environment or {})


def test_a_file_sets_every_kind_of_setting(tmp_path):
    config = load(tmp_path, SAMPLE)
    assert (config.port, config.data_dir) == (2200, tmp_path / "però")
    assert config.public_address == Address("play.example.org", 22)
    assert (config.limits.players, config.gateway_limits.login_seconds) == (50, 5)
    assert (config.times.empty_table, config.keep.games) == (5400, math.inf)
    assert config.limits.tables == Config().limits.tables


def test_a_time_is_read_as_a_moderator_would_type_it(tmp_path):
    times = load(tmp_path, '[times]\nempty_table = "1h30m"\ncountdown = 0.5').times
    assert (times.empty_table, times.countdown) == (5400, 0.5)


def test_a_flag_beats_a_variable_which_beats_the_file(tmp_path):
    variables = {"TAVOLATA_PORT": "2201", "TAVOLATA_LIMITS_PLAYERS": "7", "TAVOLATA_LANG": ""}
    assert load(tmp_path, SAMPLE, variables, port="2202").port == 2202
    config = load(tmp_path, SAMPLE, variables, port=None)
    assert (config.port, config.limits.players, config.lang) == (2201, 7, "en")


def test_a_mistyped_variable_is_named_and_a_strangers_is_left_alone():
    with pytest.raises(Refused, match=r"TAVOLATA_PROT .* TAVOLATA_PORT\?"):
        load_config({}, {"TAVOLATA_PROT": "3"})
    theirs = ["SERVICE_HOST", "SERVICE_PORT", "PORT_2222_TCP", "PORT_2222_TCP_PORT", "VERSION"]
    assert load_config({}, {f"TAVOLATA_{name}": "x" for name in theirs}) == load_config({}, {})


def test_a_variable_can_name_the_file_and_a_flag_is_relative_to_here(tmp_path):
    load(tmp_path, SAMPLE)
    config = load_config({"data_dir": "d"}, {"TAVOLATA_CONFIG": str(tmp_path / "config.toml")})
    assert (config.port, config.data_dir) == (2200, Path.cwd() / "d")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\r\r\n"])
def test_it_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    assert load(tmp_path, SAMPLE.replace("\n", newline).encode(encoding)) == load(tmp_path, SAMPLE)


@pytest.mark.parametrize(
    ("content", "told"),
    [
        ("prot = 1", "“prot” is not a setting. Did you mean port?"),
        ("keys = 'a'", "Did you mean moderator_keys?"),
        ("players = 5", "Did you mean players, under [limits]?"),
        ("[limits]\nport = 5", "Did you mean port, at the top"),
        ("[server]\nport = 5", "Did you mean port, at the top"),
        ("[limts]\nplayers = 5", "players, under [limits]"),
        ("limits = 5", "write [limits]"),
        ("zzz = 5", "docs/configuration.md"),
        ("data_dir = 'a'\ndata-dir = 'b'", "data_dir is set twice"),
        ("port = 70000", "port cannot be “70000”"),
        ("port = true", "port cannot be"),
        ("[port]\nx = 1", "port cannot be"),
        ("lang = 'fr'", "en or it"),
        ("[limits]\nplayers = 0", "limits.players cannot be “0”"),
        ("[limits]\nplayers = 2.000", "limits.players cannot be"),
        ("[limits]\nplayers = '2,000'", "no separators"),
        ("[times]\ncountdown = nan", "times.countdown cannot be"),
        ("[times]\ncountdown = '1.000'", "times.countdown cannot be"),
        ("[keep]\ngames = 30", "with its unit"),
        ('data_dir = "C:\\temp"', "backslash"),
        ("port = 1\nlang = it", "line 2"),
        ("lang = “it”", "straight quotes"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("port = 1\n# città".encode("cp1252"), "line 2, is not UTF-8"),
        (b"#" * 300_000, "too large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_named_with_its_mend(tmp_path, content, told):
    with pytest.raises(Refused, match=re.escape(told)) as refused:
        load(tmp_path, content)
    assert "config.toml" in str(refused.value)


def test_a_mistake_is_named_as_it_was_given():
    with pytest.raises(Refused, match=r"^--metrics-port cannot be"):
        load_config({"metrics_port": "x"}, {})
    with pytest.raises(Refused, match=r"^TAVOLATA_PORT cannot be"):
        load_config({}, {"TAVOLATA_PORT": "x"})


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" play.example.org ", ("play.example.org", None)),
        ("ssh://play.example.org:22/", ("play.example.org", 22)),
        ("203.0.113.7:2200", ("203.0.113.7", 2200)),
        ("2001:db8::1", ("2001:db8::1", None)),
        ("[2001:DB8::1]", ("2001:db8::1", None)),
        ("[2001:db8::1]:22", ("2001:db8::1", 22)),
        ("città.example", ("xn--citt-3na.example", None)),
    ],
)
def test_a_public_address_is_read_as_people_write_it(typed, meant):
    assert values.address(typed) == meant


@pytest.mark.parametrize(
    "typed", ["", ":22", "2222", "a:0", "a:", "a:b:22", "me@a", "a b", "-oX", "a;b", "1.2.3.400"]
)
def test_what_is_not_an_address_is_refused(typed):
    with pytest.raises(ValueError, match="HOST"):
        values.address(typed)


@seeded
@given(st.text("ab1.:-[]%;$ /\n", max_size=12) | st.text(max_size=8).map("fe80::1%{}".format))
def test_an_accepted_address_is_safe_to_paste_into_a_shell(typed):
    try:
        host = values.address(typed).host
    except ValueError:
        return
    assert shlex.quote(host) == host
    assert not host.startswith("-")


_VALUES = st.one_of(
    st.text(max_size=12).map(repr),
    st.text("0123456789.,-_e dhms~/", max_size=8).map('"{}"'.format),
    st.integers().map(str),
    st.floats().map(str),
    st.sampled_from(["true", "false", "[]", "{a = 1}", "1979-05-27", "9" * 5000, '"\\u0000"']),
)
_LINES = st.builds("{} = {}".format, st.sampled_from(list(SETTINGS)) | st.text(max_size=6), _VALUES)


@seeded
@given(st.binary(max_size=40) | st.lists(_LINES, max_size=3).map("\n".join))
def test_any_file_gives_usable_settings_or_one_clean_line(tmp_path_factory, content):
    try:
        config = load(tmp_path_factory.getbasetemp(), content)
    except Refused as refused:
        told = str(refused)
    else:
        told = ""
        assert 0 <= config.port <= 65535
        assert config.limits.players >= 1
        assert 0 < config.times.countdown < math.inf
    assert told.isprintable()


@seeded
@given(st.sampled_from(list(SETTINGS)), st.text())
def test_any_variable_is_read_or_refused_by_name(key, text):
    name = f"TAVOLATA_{key.replace('.', '_').upper()}"
    try:
        told = load_config({}, {name: text}) and name
    except Refused as refused:
        told = str(refused)
    assert told.startswith(name)


def assert_every_default(folder, content):
    names = re.findall(r"^(\w+) = ", content, re.MULTILINE)
    assert sorted(names) == sorted(key.rpartition(".")[2] for key in SETTINGS)
    examples = {
        "public_address": None,
        "moderator_keys": None,
        "web_host": None,
        "data_dir": Config().data_dir,
    }
    config = load(folder, content)
    times = replace(config.times, empty_table=None)
    limits = replace(config.limits, capacity=None)
    assert replace(config, times=times, limits=limits, **examples) == Config()


def test_the_example_shows_every_key_with_its_default(tmp_path):
    example = (ROOT / "deploy/config.toml").read_text()
    assert load(tmp_path, example) == Config()
    assert_every_default(tmp_path, re.sub(r"(?m)^# (\w+ = )", r"\1", example))


def test_the_manual_shows_every_key_with_its_default(tmp_path):
    page = (ROOT / "docs/configuration.md").read_text()
    rows = re.findall(r"(?m)^## `(\[\w+\])`|^\| `(\w+)` \| (?:`(.+?)`)?", page)
    examples = defaultdict(lambda: "'example'", capacity=1000, empty_table="'2y'")
    lines = [table or f"{key} = {value or examples[key]}" for table, key, value in rows]
    assert_every_default(tmp_path, "\n".join(lines))
