"""What can be pressed to answer a prompt."""

from functools import lru_cache

from msgspec import Struct

from engine.games import AnyGame
from engine.games.protocol import Amounts, Move, Prompt
from engine.money import Money
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import card_spot
from engine.presentation.tableau.spotlight import Snapshot, Spotlight
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from tui.art.text import width_of
from tui.felt.buttons import FeltButton
from tui.felt.lettering import LIT, QUIET
from tui.felt.panel import PanelRow
from tui.felt.stage import Box, Stage

_AROUND_AMOUNT, _ARROWS = 3, 8
"""Columns: round each amount, and for the arrows of a row that has pages."""
_MOST_AMOUNTS = 10
_TALL_FROM, _TALL_IF_CRAMPED = 15, 8


class Answers(Struct, frozen=True, cache_hash=True):
    buttons: tuple[FeltButton, ...] = ()
    rows: int = 0
    """That the buttons take under the cards. With none, they are among the captions."""
    choice: Move | None = None
    by_card: tuple[Move | None, ...] = ()
    """Where a move is the choice of one of the spotlight's cards, each card's."""
    on_cards: Move | None = None
    """Otherwise, what a click on them does."""
    offer: PanelRow | None = None
    """Of a look at my cards, or at the odds."""


UNASKED = Answers()


def rows_for_buttons(stage: Stage, room: int) -> int:
    is_tall = stage.height >= _TALL_IF_CRAMPED if stage.is_cramped else room >= _TALL_FROM
    return 3 if is_tall else 1


def answers(
    game: AnyGame, stage: Stage, now: Snapshot[object], spotlight: Spotlight, room: Box
) -> Answers:
    if not (prompt := now.prompt):
        return UNASKED
    tableau, lang, choice = tableau_of(game), stage.lang, now.choice or prompt.moves[0]
    buttons = buttons_of(game, prompt, choice, 0 if stage.is_cramped else room.width, lang)
    rows = rows_for_buttons(stage, room.height) if tableau.hand > 1 or stage.is_cramped else 0
    spots = {spot: move for move in prompt.moves if (spot := tableau.spot(prompt, move))}
    by_card = tuple(spots.get(card_spot(prompt.seat, n)) for n in range(len(spotlight.cards)))
    if any(by_card):
        return Answers(buttons, rows, choice, by_card)
    offer = None
    if game.private_hands and not all(card.identity for card in spotlight.cards):
        offer = PanelRow(0, lang.tr("Look: Tab, then v"), LIT, "card")
    elif words_of(game).secrets_label and not (prompt.amounts or now.is_shared):
        offer = PanelRow(4, lang.tr("Odds: Tab, then v"), QUIET, "card")
    return Answers(buttons, rows, choice, (), next(iter(spots.values()), None), offer)


@lru_cache(maxsize=1024)
def buttons_of(
    game: AnyGame, prompt: Prompt, choice: Move, width: int, lang: Language
) -> tuple[FeltButton, ...]:
    """Amounts have a button each, in a row so wide. With no `width` they have less and more."""
    verbs = {verb.name: verb for verb in words_of(game).verbs}

    def answer(move: Move) -> FeltButton:
        label, lit = verbs[move.verb].label, move == choice
        if move.target is None:
            return FeltButton(lang.say(label.full), move, lang.tr("space") * lit, lit)
        if not prompt.amounts:
            return FeltButton(lang.tr("Card {n}", n=move.target + 1), move, lit=lit)
        amount = _amount(move.target, prompt.amounts, lang)
        return FeltButton(f"{lang.say(label.short or label.full)} {amount}", move, lit=lit)

    if not prompt.amounts:
        return tuple(map(answer, sorted(prompt.moves, key=lambda move: move.target or 0)))
    if width:
        return _page_of(prompt.amounts, choice, width, lang)
    return FeltButton("-", "less"), answer(choice), FeltButton("+", "more")


def _page_of(amounts: Amounts, choice: Move, width: int, lang: Language) -> tuple[FeltButton, ...]:
    """The amounts round the selected one. Arrows lead to the rest."""
    every = range(amounts.least, amounts.most + 1, amounts.step)
    wide = max(3, width_of(_amount(amounts.most, amounts, lang)))
    in_row = min(_MOST_AMOUNTS, (width + 1) // (wide + _AROUND_AMOUNT))
    if in_row < len(every):
        in_row = min(in_row, (width + 1 - _ARROWS) // (wide + _AROUND_AMOUNT))
    first = every.index(choice.target or amounts.least) // in_row * in_row
    buttons = [FeltButton("←", "less")] if first else []
    for amount in every[first : first + in_row]:
        label, move = f"{_amount(amount, amounts, lang):^{wide}}", Move(choice.verb, amount)
        buttons.append(FeltButton(label, move, lit=move == choice))
    return *buttons, *[FeltButton("→", "more")] * (first + in_row < len(every))


def _amount(amount: int, amounts: Amounts, lang: Language) -> str:
    return lang.figure(Money(amount, amounts.currency)) if amounts.currency else str(amount)
