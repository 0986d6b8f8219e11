"""Totals and balances, as they are said and as they are written."""

from engine.games.sette_e_mezzo import Held, Rules, View
from engine.money import Money
from engine.presentation.words.language import Language


def spoken(halves: int, lang: Language) -> str:
    """For a sentence, which may reach a terminal that has no ½."""
    whole, half = divmod(halves, 2)
    if not half:
        return str(whole)
    return lang.tr("{whole} and a half", whole=whole) if whole else lang.tr("a half")


def written(halves: int) -> str:
    whole, half = divmod(halves, 2)
    return f"{whole or ''}½" if half else str(whole)


def in_sight(held: Held) -> str:
    """A hand's total, with a question mark for a card that the viewer cannot see."""
    if held.total is not None:
        return written(held.total)
    if held.showing:
        return f"?+{written(held.showing)}"
    return "?" if held.cards else ""


def money(amount: int, view: View) -> Money:
    return Money(amount, view.rules.currency)


def brief(amount: int, rules: Rules, lang: Language) -> str:
    return lang.figure(Money(amount, rules.currency))


def signed(amount: int, rules: Rules, lang: Language) -> str:
    return f"{'+' if amount > 0 else ''}{brief(amount, rules, lang)}"
