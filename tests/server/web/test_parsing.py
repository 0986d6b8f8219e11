import json

import pytest
from hypothesis import given, strategies as st

from engine.phrases import Refused
from server.config import load_config
from server.web.destination import Destination, Target, destination_at
from server.web.forwarded import Forwarded, source_of
from tests.server.web.parsing import PROXIES, PROXY, check_frame, check_headers, check_link

CODE, SECRET = "neve-a3cdef", "torna.a3cdefa3cdefhj"


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=8).map("".join)


keys = st.sampled_from(["command", "open", "path", "tab", "version", "ping"]) | st.text(max_size=2)
documents = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=4),
)
headers = made_of("10.0.0.3", "::ffff:", "2001:db8::1", "[", "]", ":443", ",", "%", "https", "a.b")


@given(st.binary() | documents.map(lambda each: json.dumps(each).encode()))
def test_any_frame_is_a_shallow_object_or_is_refused(data):
    check_frame(data)


@given(headers, headers, headers, headers)
def test_no_header_forges_an_address_or_breaks_out_of_an_origin(host, clients, proto, theirs):
    check_headers(host, clients, proto, theirs)


@given(made_of("/", "tv", CODE, SECRET, "torna.", "%2F", "%", ".", "@", "https://", "[::1]", ":80"))
def test_any_link_opens_one_tidy_thing_or_nothing(text):
    check_link(text)


@pytest.mark.parametrize(
    ("clients", "address"),
    [
        ("1.1.1.1, 192.0.2.7, 10.0.0.9", "192.0.2.7"),
        ("192.0.2.7:4711", "192.0.2.7"),
        ("[2001:DB8::1]:4711", "2001:db8::1"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("10.0.0.8,10.0.0.9", "10.0.0.8"),
        ("1.1.1.1, unknown", PROXY),
        ("", PROXY),
    ],
)
def test_the_client_is_the_rightmost_entry_that_is_not_a_proxy(clients, address):
    assert source_of(PROXY, "a", Forwarded(clients), PROXIES).address == address


@pytest.mark.parametrize(
    ("path", "destination"),
    [
        ("/", Destination()),
        (f"/{CODE.upper()}).", Destination(Target.INVITATION, CODE)),
        (f"//{CODE}%20/", Destination(Target.INVITATION, CODE)),
        (f"/{SECRET}", Destination(Target.SECRET, SECRET)),
        (f"/TV/{CODE}", Destination(Target.TELEVISION, CODE)),
        (f"/tv/{SECRET}", None),
        ("/torna.<b>", None),
        ("/apple-touch-icon.png", None),
    ],
)
def test_a_link_opens_the_same_however_a_chat_app_cut_it(path, destination):
    assert destination_at(path) == destination


@pytest.mark.parametrize(
    ("key", "typed", "read"),
    [
        ("web_url", " HTTPS://Play.Example.org:443/ ", "https://play.example.org"),
        ("web_url", "play.example.org", "https://play.example.org"),
        ("web_url", "http://[2001:db8::1]:8222", "http://[2001:db8::1]:8222"),
        ("web_url", "https://città.example", "https://xn--citt-3na.example"),
        ("web_port", "OFF", None),
    ],
)
def test_settings_are_read_as_people_type_them(key, typed, read):
    assert getattr(load_config({key: typed}, {}), key) == read


def test_proxies_are_a_list_or_a_line(tmp_path):
    (file := tmp_path / "config.toml").write_text('trusted_proxy = ["localhost", "10.1.2.3/8"]')
    listed = load_config({"config": str(file)}, {})
    assert listed == load_config({}, {"TAVOLATA_TRUSTED_PROXY": "127.0.0.1, [::1] 10.0.0.0/8"})
    assert list(map(str, listed.trusted_proxy)) == ["127.0.0.1/32", "::1/128", "10.0.0.0/8"]


@pytest.mark.parametrize(
    ("key", "typed"),
    [
        ("web_url", "https://example.org/tavolata"),
        ("web_url", "ftp://example.org"),
        ("web_url", "https://me@example.org"),
        ("trusted_proxy", "caddy"),
        ("web_port", "70000"),
    ],
)
def test_a_wrong_setting_is_named(key, typed):
    with pytest.raises(Refused, match=f"--{key.replace('_', '-')} cannot be"):
        load_config({key: typed}, {})
