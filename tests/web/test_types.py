"""What the server sends, against what the page expects."""

import re
from enum import Enum
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings, strategies as st
from msgspec import Struct
from msgspec.structs import fields

from engine.games import GAMES
from engine.presentation.page import buttons, forms, hand, links, requests, steps
from engine.presentation.tableau import model
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.language import language
from tests.support.games import sittings

TYPES = (Path(__file__).parents[2] / "web" / "js" / "types.js").read_text(encoding="utf-8")
ON_THE_FELT = "Card Amount Seat Pile Side TallyRow Centre Grid Prize Fly Shout Spoken"
MIRRORED = {name: getattr(model, name) for name in ON_THE_FELT.split()} | {
    "Button": requests.Button,
    "Buttons": buttons.Buttons,
    "Dialog": forms.Form,
    "Hand": hand.Hand,
    "Way": hand.Way,
    "Link": links.Link,
    "Sentence": steps.Sentence,
    "Step": steps.Step,
}
NEVER_SENT = {("Card", "label"), ("Seat", "status")}
"""They are for a terminal."""


@pytest.mark.parametrize("name", MIRRORED)
def test_the_page_knows_each_field_and_which_may_be_left_out(name):
    declared = re.search(rf"@typedef \{{\{{([^@]*)\}}\}} {name}\n", TYPES)[1]
    expected = {field: not mark for field, mark in re.findall(r"(\w+)(\??):", declared)}
    expected.pop("type", None)
    sent = [field for field in fields(MIRRORED[name]) if (name, field.name) not in NEVER_SENT]
    assert {field.name: field.required for field in sent} == expected


def misplaced(value, kind=None):
    """Enum members where words belong, and the other way round."""
    if isinstance(value, Struct):
        for field in fields(value):
            yield from misplaced(getattr(value, field.name), field.type)
    elif isinstance(value, tuple | list):
        for each in value:
            yield from misplaced(each, next(iter(get_args(kind)), None))
    elif isinstance(value, Enum) != (kind is model.Tone):
        yield value


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=3, deadline=None)
@given(data=st.data())
def test_no_tone_is_shown_as_a_word(name, data):
    sitting = data.draw(sittings(name, most_players=4))
    tableau, lang = tableau_of(sitting.game), language("it")
    names = tuple(f"P{n}" for n in range(sitting.players))
    for beat in sitting.beats(0)[:25]:
        laid = tableau.lay(beat.view, names, lang)
        sent = steps.encode(steps.parts_of(laid)).decode()
        without_amounts = re.sub(r'"amount":\{[^}]*\}', "", sent)
        assert not any(f'"{field}":' in without_amounts for _, field in NEVER_SENT)
        assert not list(misplaced([laid, *tableau.motions(beat.event, beat.view, lang)]))
