"""Text can be read at every depth, by the contrast ratio of the web accessibility guidelines."""

from itertools import product

import pytest
from rich.color import Color

from tui.art.palette import Colour

LINUX_CONSOLE = (
    "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
)
PAIRS = [
    *product(("CREAM", "MUTED", "GOLD", "ROSE", "SKY"), ("NIGHT", "PANEL", "FELT", "FELT_DARK")),
    *product(("BLACK", "RED"), ("CREAM", "STOCK")),
    *product(("BLUE", "BROWN"), ("STOCK",)),
    ("BLACK", "GOLD"),
]


def contrast(*colours):
    def light(colour):
        shares = Color.parse(colour).get_truecolor().normalized
        r, g, b = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    darker, lighter = sorted(map(light, colours))
    return lighter / darker


@pytest.mark.parametrize(("ink", "paper"), PAIRS)
def test_text_stands_out_from_its_paper(ink, paper):
    ink, paper = Colour[ink], Colour[paper]
    console = LINUX_CONSOLE.split()
    assert contrast(ink.rgb, paper.rgb) >= 4.5
    assert contrast(f"color({ink.xterm})", f"color({paper.xterm})") >= 4.5
    # Eight papers leave no choice for red on white or black on gold: they meet the lower mark.
    assert contrast(f"#{console[ink.ansi]}", f"#{console[paper.ansi % 8]}") >= 3


def test_a_face_stands_out_from_its_card_with_sixteen_colours():
    assert Colour.SKIN.ansi % 8 not in (Colour.STOCK.ansi, Colour.BROWN.ansi)
