"""Tressette in words."""

from collections.abc import Sequence

from engine.games.hands import Part
from engine.games.protocol import Event, Prompt
from engine.games.tressette import Accusa, Rules, Show, Tressette
from engine.games.tricks import View
from engine.phrases import phrase
from engine.presentation.games.hands.words import (
    at_the_table,
    by_side,
    side_name,
    the_cards,
    to_win,
)
from engine.presentation.games.tricks.words import TrickWords, suit_name
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names, Section

MEANINGS = (
    phrase("Partner, play your best and lead the suit back"),
    phrase("This is my last of the suit"),
    phrase("I have more of the suit"),
)
"""Of each of `SIGNALS`."""


class _Words(TrickWords[Rules]):
    tagline = phrase("Ten cards, no trumps, and the suit must be followed. The 3 is highest.")
    order = Tressette.order

    def target(self, rules: Rules) -> int:
        return rules.target

    def points(self, count: int, lang: Language) -> str:
        if count % 3:
            return lang.trn("a third of a point", "{n} thirds of a point", count)
        return super().points(count // 3, lang)

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        return [
            lang.tr("Follow the suit that was led if you can: its highest card takes the trick."),
            lang.tr("Highest first: 3, 2, asso, re, cavallo, fante, then 7 to 4."),
            lang.tr("An asso or the last trick is a point. A 3, a 2 or a figure is a third."),
        ]

    def tell(self, event: Event, view: View[Rules], names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case Show(seat, cards):
                shown = the_cards(cards, lang)
                return [Line(lang.tr("{name} declares {cards}.", name=names[seat], cards=shown))]
            case Accusa(seat, points):
                text = lang.tr(
                    "That is {points} points for {name}.", points=points, name=names[seat]
                )
                return [Line(text, Kind.MOMENT)]
        return super().tell(event, view, names, lang)

    def tell_part(self, part: Part, view: View[Rules], names: Names, lang: Language) -> str:
        if part.name == "last":
            side = side_name(part.points.index(1), view, names, lang)
            return lang.tr("The last trick: a point for {side}.", side=side)
        if part.name == "accuse":
            return lang.tr("Declared: {figures}.", figures=by_side(part.points, view, names))
        figures = by_side(map(in_thirds, part.figures), view, names)
        return lang.tr(
            "The cards: {figures}. Thirds that are left over do not count.", figures=figures
        )

    def advice(self, view: View[Rules], lang: Language) -> str:
        if not view.trick:
            return lang.tr("Lead any card.")
        suit = suit_name(view.trick[0].card)
        if suit in map(suit_name, view.cards):
            return lang.tr("You must play {suit}.", suit=suit)
        return lang.tr("You have no {suit}: play any card.", suit=suit)

    def how_to_type(self, view: View[Rules], prompt: Prompt, lang: Language) -> list[str]:
        if any(move.target is not None for move in prompt.moves):
            return [lang.tr("Lead any card. After it you may add busso, volo or striscio.")]
        return [self.advice(view, lang)]

    def so_far(self, view: View[Rules], side: int, lang: Language) -> str:
        declared = sum(view.accuse[seat] for seat in view.sides[side]) if view.accuse else 0
        made = [in_thirds(view.points[side])] if view.points else []
        return " + ".join(made + [lang.tr("{points} declared", points=declared)] * bool(declared))

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        cards = lang.tr("From the highest: 3, 2, asso, re, cavallo, fante, 7, 6, 5 and 4.")
        trick = lang.tr(
            "You get ten cards, and there are no trumps. Each plays one, of the suit that was led "
            "if they have it. The highest of that suit takes them all, and leads. Two players then "
            "draw a card each, and show it."
        )
        points = lang.tr(
            "An asso is a point, and a 3, a 2 or a figure is a third of one. The last trick is a "
            "point. Thirds that are left over do not count, so a hand has 11."
        )
        signals = lang.tr(
            "With four players, whoever leads may say one word, which all hear. Busso: play your "
            "best, and lead the suit back. Volo: this is my last of the suit. Striscio: I have "
            "more."
        )
        accuse = lang.tr(
            "The ten cards dealt are shown and scored if they hold three assi, three 2s or three "
            "3s (3 points), all four (4), or the asso, 2 and 3 of one suit (3)."
        )
        return [
            Section(lang.tr("The cards"), cards, ("3c", "2c", "1c", "10c", "9c")),
            Section(lang.tr("A trick"), trick),
            Section(lang.tr("The points"), points),
            Section(lang.tr("Signals"), signals),
            *[Section(lang.tr("Declarations"), accuse)] * rules.accuse,
            to_win(rules.target, lang),
            *at_the_table(rules, lang),
        ]


def in_thirds(thirds: int) -> str:
    whole, rest = divmod(thirds, 3)
    return f"{whole or ''} {rest}/3".strip() if rest else str(whole)


WORDS = _Words()
