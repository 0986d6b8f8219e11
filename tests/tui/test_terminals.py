import pytest

from tui.art.palette import Depth, Look
from tui.charsets import Charset
from tui.terminals import look_for


@pytest.mark.parametrize(
    ("terms", "look"),
    [
        ("xterm xterm-256color tmux-256color screen rxvt-unicode-256color what", Look(Depth.XTERM)),
        ("xterm-ghostty xterm-kitty alacritty foot xterm-direct", Look(Depth.TRUE)),
        ("linux LINUX ansi xterm-16color xterm-color rxvt", Look(Depth.ANSI)),
        ("xterm-mono linux-m", Look(Depth.NONE)),
        ("vt100 vt220 vt102-w", Look(Depth.NONE, ascii=True)),
    ],
)
def test_by_name(terms, look):
    assert {look_for(term, {}) for term in terms.split()} == {look}


@pytest.mark.parametrize(
    ("term", "env", "look"),
    [
        ("xterm", {"COLORTERM": "truecolor"}, Look(Depth.TRUE)),
        ("linux", {"COLORTERM": "truecolor"}, Look(Depth.ANSI)),
        ("xterm-kitty", {"NO_COLOR": "1"}, Look(Depth.NONE)),
        ("xterm", {"NO_COLOR": ""}, Look()),
        ("xterm", {"LANG": "it_IT.ISO-8859-15"}, Look(ascii=True)),
        ("xterm", {"LANG": "it_IT.UTF-8", "LC_ALL": "C"}, Look(ascii=True)),
        ("xterm", {"LANG": "C", "LC_CTYPE": "UTF-8"}, Look()),
        ("xterm", {"LANG": "C.utf8"}, Look()),
        ("", {"LANG": "it_IT"}, Look()),
    ],
)
def test_by_environment(term, env, look):
    assert look_for(term, env) == look


@pytest.mark.parametrize(
    ("env", "is_ascii"),
    [
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LANG": "zh_TW.UTF-8", "LC_CTYPE": "UTF-8"}, True),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "ko_KR"}, True),
        ({"LANG": "ja_JP.UTF-8", "LC_CTYPE": "it_IT.UTF-8"}, False),
        ({"LANG": "kok_IN.UTF-8"}, False),
    ],
)
def test_cjk_locales_start_in_ascii(env, is_ascii):
    assert look_for("xterm", env).ascii is is_ascii


@pytest.mark.parametrize(
    ("locale", "codec"),
    [
        ("it_IT.iso88591", "latin-1"),
        ("it_IT.ISO-8859-15@euro", "iso8859-15"),
        ("it_IT@euro", "iso8859-15"),
        ("it_IT.CP1252", "cp1252"),
        ("it_IT.windows-1252", "cp1252"),
        ("it_IT.UTF-8@euro", "utf-8"),
        *((name, "utf-8") for name in ("", "it_IT", "UTF-8", "it_IT.nonsense", "it_IT.\0")),
        *((f"it_IT.{name}", "utf-8") for name in ("utf-16", "utf-7", "rot13", "idna", "hex")),
    ],
)
def test_the_codec_is_the_one_that_the_locale_names(locale, codec):
    charset = Charset({"LANG": locale})
    assert charset.decode("Niccolò".encode(codec)) == "Niccolò"
    assert charset.encode("Niccolò") == "Niccolò".encode(codec)
