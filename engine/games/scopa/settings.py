"""What a host can set, and the rules that follow."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.games.hands import SHARED_SETTINGS, HandRules, shared_rules
from engine.games.protocol import Choice, Setting
from engine.games.settings import YES_NO, as_typed, read_choice, read_whole, read_yes
from engine.phrases import phrase

_TARGET = Setting("target", phrase("Points to win"), phrase("The points it takes to win."), "11")
_LONG_TARGET = replace(_TARGET, default="21")
_CARDS = Setting(
    "cards",
    phrase("Cards in hand"),
    phrase("Ten each and none on the table, or nine each and four."),
    "10",
    (Choice("10", phrase("Ten")), Choice("9", phrase("Nine"))),
)
HOUSE_RULES = (
    Setting(
        "napola",
        phrase("Napola"),
        phrase("Asso, due and tre di denari score 3, and one more for each card that follows on."),
        "no",
        YES_NO,
    ),
    Setting("rebello", phrase("Rebello"), phrase("The re di denari scores a point."), "no", YES_NO),
    Setting(
        "ace",
        phrase("Asso sweeps"),
        phrase("An asso takes the whole table, unless another lies there. It is no scopa."),
        "no",
        YES_NO,
    ),
)
SCOPA_SETTINGS = (_TARGET, *HOUSE_RULES, *SHARED_SETTINGS)
SCOPONE_SETTINGS = (_LONG_TARGET, _CARDS, *HOUSE_RULES, *SHARED_SETTINGS)


class Rules(HandRules, frozen=True):
    target: int
    napola: bool
    rebello: bool
    ace: bool

    @property
    def hand_size(self) -> int:
        return 3


class ScoponeRules(Rules, frozen=True):
    cards: int

    @property
    def hand_size(self) -> int:
        return self.cards


def read_rules(given: Mapping[str, str], settings: tuple[Setting, ...]) -> Rules:
    typed = as_typed(given, settings)
    fields = shared_rules(typed)
    fields |= {rule.name: read_yes(rule, typed[rule]) for rule in HOUSE_RULES}
    if _CARDS not in settings:
        return Rules(target=read_whole(_TARGET, typed[_TARGET], 1, 51), **fields)
    target = read_whole(_LONG_TARGET, typed[_LONG_TARGET], 1, 51)
    return ScoponeRules(target=target, cards=int(read_choice(_CARDS, typed[_CARDS])), **fields)
