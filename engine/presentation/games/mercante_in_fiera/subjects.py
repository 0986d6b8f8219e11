"""What each of the forty cards shows. The pictures and the records use the same numbers."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.phrases import Phrase, phrase


class Subject(NamedTuple):
    name: Phrase
    """For a caption: "Anchor"."""
    called: Phrase
    """With its article, as the merchant calls it: "the Anchor"."""


SUBJECTS = {
    1: Subject(phrase("Infant"), phrase("the Infant")),
    2: Subject(phrase("Musketeer"), phrase("the Musketeer")),
    3: Subject(phrase("Gondolier"), phrase("the Gondolier")),
    4: Subject(phrase("Ballerina"), phrase("the Ballerina")),
    5: Subject(phrase("Jester"), phrase("the Jester")),
    6: Subject(phrase("Cook"), phrase("the Cook")),
    7: Subject(phrase("Wizard"), phrase("the Wizard")),
    8: Subject(phrase("Mermaid"), phrase("the Mermaid")),
    9: Subject(phrase("Befana"), phrase("the Befana")),
    10: Subject(phrase("Lion"), phrase("the Lion")),
    11: Subject(phrase("Elephant"), phrase("the Elephant")),
    12: Subject(phrase("Giraffe"), phrase("the Giraffe")),
    13: Subject(phrase("Peacock"), phrase("the Peacock")),
    14: Subject(phrase("Rooster"), phrase("the Rooster")),
    15: Subject(phrase("Owl"), phrase("the Owl")),
    16: Subject(phrase("Swan"), phrase("the Swan")),
    17: Subject(phrase("Cat"), phrase("the Cat")),
    18: Subject(phrase("Butterfly"), phrase("the Butterfly")),
    19: Subject(phrase("Whale"), phrase("the Whale")),
    20: Subject(phrase("Snail"), phrase("the Snail")),
    21: Subject(phrase("Pagoda"), phrase("the Pagoda")),
    22: Subject(phrase("Castle"), phrase("the Castle")),
    23: Subject(phrase("Lighthouse"), phrase("the Lighthouse")),
    24: Subject(phrase("Windmill"), phrase("the Windmill")),
    25: Subject(phrase("Tower of Pisa"), phrase("the Tower of Pisa")),
    26: Subject(phrase("Pyramid"), phrase("the Pyramid")),
    27: Subject(phrase("Volcano"), phrase("the Volcano")),
    28: Subject(phrase("Ship"), phrase("the Ship")),
    29: Subject(phrase("Balloon"), phrase("the Balloon")),
    30: Subject(phrase("Locomotive"), phrase("the Locomotive")),
    31: Subject(phrase("Anchor"), phrase("the Anchor")),
    32: Subject(phrase("Mandolin"), phrase("the Mandolin")),
    33: Subject(phrase("Coffee Pot"), phrase("the Coffee Pot")),
    34: Subject(phrase("Hourglass"), phrase("the Hourglass")),
    35: Subject(phrase("Umbrella"), phrase("the Umbrella")),
    36: Subject(phrase("Bell"), phrase("the Bell")),
    37: Subject(phrase("Moon"), phrase("the Moon")),
    38: Subject(phrase("Sunflower"), phrase("the Sunflower")),
    39: Subject(phrase("Grapes"), phrase("the Grapes")),
    40: Subject(phrase("Mushroom"), phrase("the Mushroom")),
}


def listed(cards: Iterable[int]) -> tuple[Phrase, ...]:
    return tuple(SUBJECTS[card].name for card in cards)
