"""The sprite sheets: complete, light, and safe to put in the page's own document."""

import gzip
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from engine.cards import FRENCH, NEAPOLITAN
from engine.presentation.games.mercante_in_fiera.subjects import SUBJECTS

ART = Path(__file__).parents[2] / "web" / "art"
CARD, SQUARE = "0 0 200 320", "0 0 100 100"
THINGS = ("coin", "token", "horse", "crown", "trophy", "heart", "dealer", "bean", "basket", "logo")
SYMBOLS = {
    "neapolitan": {f"card-{card}": CARD for card in NEAPOLITAN},
    # 7d names a card of each pack, so the French ids have a prefix of their own.
    "french": {f"card-french-{card}": CARD for card in FRENCH},
    "mercante": {f"card-mercante-{card}": CARD for card in SUBJECTS}
    | {"card-back-fair": CARD, "card-back-merchant": CARD},
    "table": {"card-back": CARD, "card-back-prize": CARD} | dict.fromkeys(THINGS, SQUARE),
}
GZIPPED_BYTES = {"neapolitan": 28_000, "french": 14_000, "mercante": 23_000, "table": 6_000}
SHAPES = {"svg", "defs", "symbol", "g", "use", "path", "circle", "rect"}
ATTRIBUTES = {
    *("id", "href", "viewBox", "transform", "d", "x", "y", "width", "height", "rx", "cx", "cy"),
    *("r", "color", "fill", "opacity", "stroke", "stroke-width", "stroke-dasharray"),
    *("stroke-linecap", "stroke-linejoin"),
}

each_sheet = pytest.mark.parametrize("sheet", SYMBOLS)


def elements(sheet):
    return list(ElementTree.parse(ART / f"{sheet}.svg").iter())


def tag(element):
    return element.tag.removeprefix("{http://www.w3.org/2000/svg}")


def values(sheet, attribute):
    return [each.get(attribute) for each in elements(sheet) if attribute in each.attrib]


@each_sheet
def test_every_card_and_thing_has_its_symbol(sheet):
    symbols = [each for each in elements(sheet) if tag(each) == "symbol"]
    assert {each.get("id"): each.get("viewBox") for each in symbols} == SYMBOLS[sheet]


def test_the_sheets_can_share_a_document():
    ids = Counter(name for sheet in SYMBOLS for name in values(sheet, "id"))
    assert [name for name, count in ids.items() if count > 1] == []


@each_sheet
def test_a_sheet_uses_all_its_own_parts_and_no_others(sheet):
    parts = {f"#{name}" for name in values(sheet, "id") if name not in SYMBOLS[sheet]}
    assert set(values(sheet, "href")) == parts


@each_sheet
def test_a_sheet_is_only_flat_shapes(sheet):
    """Styles and scripts are refused by the page's policy, and text depends on the fonts."""
    for element in elements(sheet):
        assert tag(element) in SHAPES
        assert set(element.attrib) <= ATTRIBUTES
        assert not any("url(" in value for value in element.attrib.values())


@each_sheet
def test_a_sheet_is_light(sheet):
    assert len(gzip.compress((ART / f"{sheet}.svg").read_bytes())) <= GZIPPED_BYTES[sheet]


def test_a_neapolitan_card_has_one_number_and_it_is_upright():
    """In the far corner a 9 is taken for a 6, whichever way up it stands."""
    uses = ElementTree.parse(ART / "neapolitan.svg").findall("{*}symbol/{*}use")
    numbers = [use for use in uses if use.get("href").removeprefix("#n-").isdigit()]
    assert len(numbers) == len(NEAPOLITAN)
    assert not any("rotate" in use.get("transform") for use in numbers)
