"""My turn: the cards that can be chosen, what the chosen one would do, and the button."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.games.protocol import Move
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import Card, Tone
from tui.art.text import width_of
from tui.felt.buttons import FeltButton, button_row
from tui.felt.hand_table.plan import Plan
from tui.felt.hand_table.rows import Placed
from tui.felt.lettering import GILT, QUIET, line
from tui.felt.panel import Panel, PanelRow, panel
from tui.felt.stage import Box, ClickTarget, Piece, Stage


class Offer(NamedTuple):
    panels: tuple[Panel, ...] = ()
    unsaid: str = ""
    """What the felt has no room for."""


class Choosing(NamedTuple):
    """A click on a move chooses it, and a click on the move that is chosen makes it."""

    ways: dict[str, list[Move]]
    """By card."""
    choice: Move | None

    @property
    def others(self) -> list[Move]:
        """Every way to play the chosen card."""
        return self.ways[self.choice.cards[0]] if self.choice else []

    def hand(self, placed: Sequence[Placed], plan: Plan) -> list[Placed]:
        """The chosen card is lit, and rises if it has room."""
        chosen = self.choice.cards[0] if self.choice else None
        return [
            Placed(replace(card, tone=Tone.GOLD), size, box.moved(0, -plan.numbers.height))
            if card.identity == chosen
            else Placed(card, size, box)
            for card, size, box in placed
        ]

    def loose(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        """What would be taken is lit, and what the card cannot take at all is shaded."""
        if not (self.choice and self.choice.cards[1:]):
            return cards
        tones = {card: Tone.PLAIN for way in self.others for card in way.cards}
        tones |= dict.fromkeys(self.choice.cards, Tone.GOLD)
        return tuple(replace(card, tone=tones.get(card.identity, Tone.FADED)) for card in cards)

    def numbers(self, placed: Sequence[Placed], plan: Plan) -> Iterator[Piece]:
        """In gold over a card that can take something."""
        for number, (card, _, box) in enumerate(placed if plan.numbers.height else (), 1):
            if (ways := self.ways.get(card.identity)) and self.choice not in ways:
                label = line((str(number), GILT if len(ways[0].cards) > 1 else QUIET))
                yield Piece(box.centred(label.width, 1).x, plan.numbers.y, label)

    def targets(self, hand: Sequence[Placed], loose: Sequence[Placed]) -> Iterator[ClickTarget]:
        for card, _, box in hand:
            if ways := self.ways.get(card.identity):
                yield ClickTarget(box, self.choice if self.choice in ways else ways[0])
        if self.choice:
            at = self.others.index(self.choice)
            following = self.others[at + 1 :] + self.others[:at]
            for card, _, box in loose:
                if way := next((way for way in following if card.identity in way.cards), None):
                    yield ClickTarget(box, way)

    def offer(
        self, tableau: GameTableau[Any], view: Any, free: Box, plan: Plan, stage: Stage
    ) -> Offer:
        """What the chosen card would do, on the `free` felt, and the button that plays it."""
        choice, lang, look = self.choice, stage.lang, stage.look
        if choice is None:
            return Offer()
        label = tableau.label(view, choice, stage.names, lang)
        outlook, rows = tableau.outlook(view, choice, lang), list[PanelRow]()
        if any(words := [tableau.way(way, lang) for way in self.others]):
            ways = tuple(
                FeltButton(word or lang.tr("Say nothing"), way, lit=way == choice)
                for way, word in zip(self.others, words, strict=True)
            )
            rows.append(PanelRow(0, button_row(ways, free.width, look, tall=False)))
            rows.append(PanelRow(2, lang.tr("↑ ↓ to say something"), QUIET))
        elif len(self.others) > 1:
            outlook += " " + lang.tr("(↑ ↓ {n} ways)", n=len(self.others))
        press = FeltButton(label, choice, lang.tr("space"), lit=True)
        row = button_row((press,), plan.button.width, look, tall=False)
        unsaid = [] if plan.button.height else [label]
        if free.height > len(rows) and width_of(outlook) <= free.width:
            rows.append(PanelRow(1, outlook, GILT))
        else:
            unsaid.append(outlook)
        return Offer((panel(free, rows), panel(plan.button, [PanelRow(0, row)])), ". ".join(unsaid))


def cover(name: str, box: Box, stage: Stage) -> Offer:
    """In place of the hand, at a shared keyboard."""
    lang = stage.lang
    show = FeltButton(lang.tr("Show my cards"), "card", lang.tr("space"), lit=True)
    rows = [
        PanelRow(0, lang.tr("Pass it to {name}", name=name), GILT, "card"),
        PanelRow(1, button_row((show,), box.width, stage.look, tall=box.height > 3)),
    ]
    return Offer((panel(box, rows),))
