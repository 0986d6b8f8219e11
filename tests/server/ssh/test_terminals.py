"""Clients whose terminals are old, foreign or tiny."""

import pytest

from tests.support.ssh import until

ENCODINGS = [
    ("it_IT.ISO-8859-1", "Niccolò", "latin-1"),
    ("fr_FR@euro", "Œdipe", "iso8859-15"),
    ("ru_RU.KOI8-R", "Жанна", "koi8-r"),
    ("ja_JP.eucJP", "花子", "euc-jp"),
    ("it_IT.utf-16", "Niccolò", "utf-8"),
]


async def connect(server, locale, **how):
    window = await server.window(options=("-t", "-o", f"SetEnv=LANG={locale}"), **how)
    await until(lambda: window.output)
    return window


@pytest.mark.parametrize("how", [b"%s\r", b"\x1b[200~%s\x1b[201~\r"], ids=["typed", "pasted"])
@pytest.mark.parametrize(("locale", "name", "codec"), ENCODINGS)
async def test_a_name_is_read_in_the_declared_encoding(server, locale, name, codec, how):
    window = await connect(server, locale)
    window.type(how % name.encode(codec))
    (visitor,) = server.hub.visitors
    await until(lambda: not visitor.needs_name)
    assert visitor.name == name


@pytest.mark.parametrize(("locale", "name", "codec"), ENCODINGS)
async def test_plain_mode_answers_in_the_same_encoding(server, locale, name, codec):
    window = await connect(server, locale, command="plain")
    window.type(f"name {name}\rnonsense\rquit\r".encode(codec))
    assert await window.exited() == 0
    assert window.output.count(name.encode(codec)) >= 2
    assert "?nonsense" not in window.output.decode(codec, "replace")


async def test_a_tiny_window_is_given_the_whole_invitation(server):
    code = await (await server.script("anna")).open_table()
    window = await server.window(code, size=(20, 5))
    await window.wait_for("plain")
    assert f"{code}@" in "".join(window.text.split())
    window.type("Q")
    assert await window.exited() == 0
    assert f"{code}@" in window.output.decode().rpartition("\x1b[?1049l")[2]


@pytest.mark.parametrize(("locale", "in_english"), [("en_GB.UTF-8", True), ("C", False)])
async def test_a_clients_own_language_comes_before_its_tables(server, locale, in_english):
    code = await (await server.script("anna")).open_table("cucu lang=it")
    window = await connect(server, locale, user=code, command="plain")
    window.type("rules\rquit\r")
    assert await window.exited() == 0
    assert (b" the " in window.output) is in_english
