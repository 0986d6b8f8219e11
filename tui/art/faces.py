"""The picture in the middle of a card: which drawings it is made of, and where they go."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.cards import FANTE, FIGURES, FrenchCard, NeapolitanCard, rank_of, suit_of, value_of
from tui.art.drawing import Drawing, centred, compose, pixel_map, sheet

_HAND = "*"
"""Marks where a figure holds its suit."""

# X and Y in a pixel map are the colours of the suit.
_NEAPOLITAN_DRESS = {"d": "RB", "c": "PV", "s": "BR", "b": "VR"}
_SUIT_COLOURS = {"d": "A", "c": "R", "s": "B", "b": "V"}
_FRENCH_DRESS = {"h": "RB", "d": "RV", "c": "KV", "s": "KB", "": "RB"}

# Rows of three places: `o` is a pip and `-` is one that lies across the card.
_ROUND_PIPS = {
    2: ".o. .o.",
    3: ".o. o.o",
    4: "o.o o.o",
    5: "o.o .o. o.o",
    6: "o.o o.o o.o",
    7: "o.o ooo o.o",
}
_LONG_PIPS = {**_ROUND_PIPS, 2: "o.o", 3: "ooo", 6: "ooo ooo", 7: "ooo .-. ooo"}
_FRENCH_PIPS = {
    "2": "... .o. ... ... ... .o. ...",
    "3": ".o. ... ... .o. ... ... .o.",
    "4": "... o.o ... ... ... o.o ...",
    "5": "... o.o ... .o. ... o.o ...",
    "6": "o.o ... ... o.o ... ... o.o",
    "7": "o.o .o. ... o.o ... ... o.o",
    "8": "o.o .o. ... o.o ... .o. o.o",
    "9": "o.o ... o.o .o. o.o ... o.o",
    "10": "o.o .o. o.o ... o.o .o. o.o",
}


class Panel(NamedTuple):
    """The room for a picture: in pixels, or in cells if it is to be made of text."""

    size: str
    width: int
    height: int
    text: bool

    def drawings(self, deck: str) -> Mapping[str, Drawing]:
        if self.text:
            return sheet(f"ascii-{self.size}")
        return sheet(f"{deck}-{self.size}")

    def dress(self, drawing: Drawing, colours: str) -> Drawing:
        return drawing if self.text else pixel_map(drawing, X=colours[0], Y=colours[1])


def neapolitan_face(card: NeapolitanCard, panel: Panel) -> Drawing:
    value, suit = value_of(card), suit_of(card)

    def draw(name: str) -> Drawing:
        return panel.dress(panel.drawings("neapolitan")[name], _NEAPOLITAN_DRESS[suit])

    if value >= FANTE:
        return _holding(draw(FIGURES[value]), draw(f"held-{suit}"), panel)
    if value not in _ROUND_PIPS:
        return _alone(draw(card), panel)
    if suit in "dc":
        return _arranged(_ROUND_PIPS[value], {"o": draw(card)}, panel)
    return _arranged(_LONG_PIPS[value], {"o": draw(card), "-": draw(f"across-{suit}")}, panel)


def held_face(card: NeapolitanCard, width: int, height: int) -> Drawing:
    """With no room for its pips, a number has one."""
    value, suit, drawings = value_of(card), suit_of(card), sheet("neapolitan-held")
    name = FIGURES[value] if value >= FANTE else card if card in drawings else suit
    return centred(pixel_map(drawings[name], X=_SUIT_COLOURS[suit]), width, height)


def french_face(card: FrenchCard, panel: Panel) -> Drawing:
    rank, suit = rank_of(card), suit_of(card)
    drawings = panel.drawings("french")

    def draw(name: str) -> Drawing:
        return panel.dress(drawings[name], _FRENCH_DRESS[suit])

    if rank in _FRENCH_PIPS:
        return french_pips(rank, draw(f"pip-{suit}"), panel)
    if f"{rank}-half" in drawings:
        half = compose(
            panel.width,
            panel.height // 2,
            [(0, 0, draw(f"{rank}-half")), (0, 1, draw(f"pip-{suit}"))],
        )
        return half + tuple(row[::-1] for row in reversed(half))
    return _alone(draw(card if card in drawings else rank), panel)


def french_pips(rank: str, pip: Drawing, panel: Panel) -> Drawing:
    return _arranged(_FRENCH_PIPS[rank], {"o": pip}, panel)


def _arranged(layout: str, pips: Mapping[str, Drawing], panel: Panel) -> Drawing:
    rows = layout.split()
    width, height = len(pips["o"][0]), len(pips["o"])
    step = min((panel.width - width) // 2, max(3, width + 1))
    span = min(panel.height - height, (len(rows) - 1) * (height + (1 if panel.text else 3)))
    top = (panel.height - height - span) // 2

    def parts() -> Iterator[tuple[int, int, Drawing]]:
        for index, row in enumerate(rows):
            y = top + round(index * span / max(1, len(rows) - 1))
            for column, mark in enumerate(row, -1):
                if pip := pips.get(mark):
                    x = (panel.width - len(pip[0])) // 2 + column * step
                    yield x, y + (height - len(pip)) // 2, pip

    return compose(panel.width, panel.height, parts())


def _alone(drawing: Drawing, panel: Panel) -> Drawing:
    """Whole pictures are drawn from the panel's left edge, so only their height needs centring."""
    return centred(tuple(row.ljust(panel.width) for row in drawing), panel.width, panel.height)


def _holding(figure: Drawing, emblem: Drawing, panel: Panel) -> Drawing:
    y, x = next((y, row.index(_HAND)) for y, row in enumerate(figure) if _HAND in row)
    hand = ("o" if panel.text else "S",)
    held = (x - len(emblem[0]) // 2, y - len(emblem), emblem)
    return _alone(compose(panel.width, len(figure), [(0, 0, figure), (x, y, hand), held]), panel)
