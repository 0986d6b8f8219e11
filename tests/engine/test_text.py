import unicodedata

import pytest
from hypothesis import given, strategies as st

from engine.phrases import Refused
from engine.text.cleaning import clean_line, clean_name, suggest_name
from engine.text.matching import find_name, look_alike, unlike
from engine.text.widths import columns
from tui.art.canvas import cells_of
from tui.art.text import to_ascii, width_of


@given(st.text(st.characters(codec=None)))
def test_a_clean_line_is_visible_text_and_stays_as_it_is(typed):
    line = clean_line(typed)
    assert {"Cc", "Cf", "Cs", "Co"}.isdisjoint(map(unicodedata.category, line))
    assert not any(char.isspace() and char != " " for char in line)
    assert clean_line(line) == line


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (" Zio\u00a0 Pino\r\n", "Zio Pino"),
        ("\x1b[31mrosso\x1b[0m", "rosso"),
        ("a\u202eb\u200bc\udc80", "abc"),
        ("[bold]{x}[/", "[bold]{x}[/"),
        ("Niccolo\u0300", "Niccolò"),
        ("x" + "\u0321" * 50, "x\u0321\u0321"),
        ("👍🏽❤️", "👍❤"),
        ("नमस्ते", "नमस्ते"),
        ("🩷 🫨", "🩷 🫨"),
        ("ကျော်", "ကျော်"),
        ("ज़ें", "ज़ें"),
        ("ก" + "\u0e49" * 50, "ก\u0e49"),
        ("a\U000e0002\uffff\u2065b", "ab"),
        ("\u1100\u1161 Anna\u1161", "가 Anna"),
    ],
)
def test_cleaning(typed, line):
    assert clean_line(typed) == line


@pytest.mark.parametrize(
    "name",
    [
        *("", "…", "\u3164", "x" * 21, "Anna: ciao", "Anna꞉ ciao"),
        *("Mod", "m0derator", "Моd", "ᴍᴏᴅ", "[MOD] Anna", "admin2"),
        *("Gino (bot)", "Gino (bοt)", "ＴＡＶＯＬＡＴＡ", "You"),
        *("[m°derator] Bye", "m●d", "a♦min", "Gino (b°t)", "Anna▒ ciao", "Mo\u1161d", "\u1161"),
        *("[chat] Anna", "［chat］ Anna", "Gino(b)", "Gino (B)", "Gino（b）x", "Gino (botte)"),
        *("Anna (host)", "Anna (tu)", "[moderatorx] Bye"),
    ],
)
def test_names_that_are_refused(name):
    with pytest.raises(Refused):
        clean_name(name, 20)


@pytest.mark.parametrize(
    "name",
    [
        "Modesto",
        "Botticelli",
        "D'Angelo",
        "李明",
        "Zia Tu",
        "[b]Ugo",
        "Ада",
        "किरण",
        "दुःख",
        "Nguyễn",
        "น้ำผึ้ง",
        "مُحَمَّد",
        "김민준",
        "Anna 🩷",
        "Anna (Modena)",
        "Chatterjee",
        "\U00031350",
    ],
)
def test_names_that_are_kept(name):
    assert clean_name(name, 20) == name


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Carla", "CarIa", True),
        ("Ilaria", "ilaria", True),
        ("Marco", "Μаrсо", True),
        ("Niccolò", "NICCOLO", True),
        ("Zio Pino", "Zio_Pino", True),
        ("Bruno", "𝐁𝐫𝐮𝐧𝟎", True),
        ("Anna", "Anna\u1161", True),
        ("Marco", "Marc°", True),
        ("Sara", "♠ara", True),
        ("Lodo", "£ø♦o", True),
        ("किरण", "करण", False),
        ("김민준", "김민주", False),
        ("Anna", "Anna 2", False),
        ("Lina", "Nina", False),
        ("李明", "李华", False),
    ],
)
def test_look_alikes(one, other, alike):
    assert look_alike(one, other) is alike


def test_a_taken_name_gets_a_number_within_the_limit():
    long = "名" * 10
    assert unlike("Anna", ["anna", "Anna 2"], 20) == "Anna 3"
    assert width_of(unlike(long, [long], 20)) <= 20


def test_a_person_is_found_before_a_bot_of_the_same_name():
    assert find_name("gino", ["Gino (bot)", "Gino"]) == "Gino"
    assert find_name("toto", ["Totò (bot)"]) == "Totò (bot)"


def test_a_user_name_is_only_a_suggestion():
    assert [suggest_name(user, 20) for user in ("anna", "admin", "", "x" * 99)] == [
        "Anna",
        None,
        None,
        "X" + "x" * 19,
    ]


@given(st.text("Anoc°●♥♠£|│ß.\u1161\u0301", min_size=1, max_size=8))
def test_a_name_is_like_whatever_ascii_mode_draws_for_it(typed):
    name = clean_line(f"A{typed}")
    assert look_alike(name, to_ascii(name))


@pytest.mark.parametrize(
    ("name", "in_a_terminal"),
    [
        ("Nonna 👵🏽", "Nonna 👵"),
        ("Zia ❤\ufe0f", "Zia ❤"),
        ("Noi 👨\u200d👩\u200d👧", "Noi 👨👩👧"),
        ("Zio 🇮🇹", "Zio IT"),
        ("Ian 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "Ian 🏴"),
        ("Ugo 1\ufe0f\u20e3", "Ugo 1"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_a_name_keeps_all_that_a_phone_can_type_and_a_terminal_shows_it_apart(name, in_a_terminal):
    assert clean_name(f" \u200e{name}\u200b ", 20) == name
    assert cells_of(name) == cells_of(in_a_terminal)
    assert columns(name) == columns(in_a_terminal)
    assert look_alike(name, in_a_terminal)
    assert find_name(name, ["Anna", name]) == name


def test_glue_that_joins_nothing_is_dropped_and_flags_spell_no_reserved_word():
    assert clean_name("An\u200dna🏽\ufe0f\ufffc", 20) == "Anna"
    with pytest.raises(Refused, match="moderator"):
        clean_name("🇧🇴T", 20)
