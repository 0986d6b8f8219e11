"""Scopa and Scopone in words."""

from collections.abc import Iterable, Sequence

from engine.cards import NeapolitanCard, value_of
from engine.games.hands import Part
from engine.games.protocol import Event, Prompt
from engine.games.scopa import HOUSE_RULES, Play, Redeal, Rest, Rules, Sweep, Table, View
from engine.phrases import phrase
from engine.presentation.games.hands.words import (
    HandWords,
    at_the_table,
    by_side,
    side_name,
    the_cards,
    to_win,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names, Section

PARTS = {
    "cards": phrase("Most cards"),
    "denari": phrase("Most denari"),
    "settebello": phrase("Settebello"),
    "primiera": phrase("Primiera"),
    "rebello": phrase("Rebello"),
    "napola": phrase("Napola"),
    "scope": phrase("Scope"),
}
_EXPLAINED = {
    "settebello": phrase("The settebello, the 7 di denari"),
    "primiera": phrase("Primiera, the best card of each suit"),
    "rebello": phrase("The rebello, the Re di denari"),
    "napola": phrase("Napola, denari in a row from the asso"),
    "scope": phrase("Scope, a point each"),
}


class _Words(HandWords[Rules, View]):
    tagline = phrase("Take cards that match yours, or add up to it. Sweep the table for a point.")
    last_label = phrase("Last capture")

    def target(self, rules: Rules) -> int:
        return rules.target

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        return [
            lang.tr("A card takes one of the same number, or some that add up to it."),
            lang.tr("Fante is 8, cavallo 9 and re 10. Clearing the table is a scopa: a point."),
            lang.tr("Most cards, most denari, the 7 di denari and the best 7s also score a point."),
        ]

    def tell(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case Table(cards):
                return [Line(_lying(cards, lang), Kind.DETAIL)]
            case Redeal():
                return [
                    Line(lang.tr("Three re or more are on the table, so the deal is made again."))
                ]
            case Play():
                is_last = not (view.stock or any(view.holding))
                clears = event.takes and len(view.table) == len(event.takes) + 1
                too_late = Line(lang.tr("The hand's very last card never makes a scopa."))
                return [*_played(event, names, lang), *[too_late] * bool(is_last and clears)]
            case Sweep(seat):
                text = lang.tr("Scopa! {name} has cleared the table: a point.", name=names[seat])
                return [Line(text, Kind.MOMENT)]
            case Rest(seat):
                text = lang.tr("What is left goes to {name}, who took last.", name=names[seat])
                return [Line(text)]
        return []

    def tell_part(self, part: Part, view: View, names: Names, lang: Language) -> str:
        what = lang.say(_EXPLAINED.get(part.name) or PARTS[part.name])
        if part.name in ("scope", "napola"):
            return f"{what}: {by_side(part.points, view, names)}."
        if part.figures != part.points:
            what += f" ({'-'.join(map(str, sorted(part.figures, reverse=True)))})"
        if not any(part.points):
            return lang.tr("{part}: level, so no point.", part=what)
        side = part.points.index(1)
        told = lang.tr(
            "{part}: a point for {side}.", part=what, side=side_name(side, view, names, lang)
        )
        if part.figures.count(max(part.figures)) > 1 or part.figures[side] < max(part.figures):
            return f"{told} {lang.tr('More suits beat fewer.')}"
        return told

    def on_the_table(self, view: View, names: Names, lang: Language) -> list[str]:
        return [_lying(view.table, lang) if view.table else lang.tr("The table is empty.")]

    def advice(self, view: View, lang: Language) -> str:
        if any(view.ways):
            return lang.tr("Take the same number, or a sum.")
        return lang.tr("Nothing can take: lay a card.")

    def how_to_type(self, view: View, prompt: Prompt, lang: Language) -> list[str]:
        return [
            lang.tr(
                "{card} takes {ways}.",
                card=lang.neapolitan(card),
                ways=lang.tr("; or ").join(the_cards(way, lang) for way in ways),
            )
            for card, ways in zip(view.cards, view.ways, strict=True)
            if ways
        ] or [self.advice(view, lang)]

    def last_taken(self, view: View, names: Names, lang: Language) -> Section | None:
        if not (last := view.last):
            return None
        text = " ".join(line.text for line in _played(last, names, lang))
        return Section(lang.tr("Last capture"), text, (last.card, *last.takes))

    def so_far(self, view: View, side: int, lang: Language) -> str:
        if view.so_far:
            points = sum(part.points[side] for part in view.so_far)
            return lang.trn("{n} point", "{n} points", points)
        scope = len(view.scope[side]) if view.scope else 0
        return lang.trn("{n} scopa", "{n} scope", scope) if scope else ""

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        deal = {
            3: phrase(
                "Three cards each, and four on the table. When those are played, three more."
            ),
            9: phrase("Nine cards each, and four on the table."),
            10: phrase("Ten cards each, and none on the table."),
        }[rules.hand_size]
        again = lang.tr("Three re on the table mean a new deal.") * (rules.hand_size < 10)
        taking = lang.tr(
            "A card counts its number: fante 8, cavallo 9, re 10. It takes one card of the same "
            "number from the table or, if there is none, any that add up to it. A card that can "
            "take must, and any other stays there. What is left at the end goes to whoever took "
            "last."
        )
        scopa = lang.tr(
            "Clearing the table is worth a point, except with the hand's very last card."
        )
        points = lang.tr(
            "A point each for the most cards, the most denari, the 7 di denari (the settebello) "
            "and the best primiera. Nobody gets a point that is level."
        )
        primiera = lang.tr(
            "Add up your best card of each suit: a 7 is 21, a 6 is 18, an asso 16, a 5 is 15, a 4 "
            "is 14, a 3 is 13, a 2 is 12 and a figure 10. More suits beat fewer, whatever the sum."
        )
        return [
            Section(lang.tr("The cards"), f"{lang.say(deal)} {again}".strip()),
            Section(lang.tr("Taking"), taking, ("7s", "3c", "4b")),
            Section("Scopa", scopa),
            Section(lang.tr("The points"), points, ("7d",)),
            Section("Primiera", primiera, ("7d", "7c", "6s", "1b")),
            *(
                Section(lang.say(each.label), lang.say(each.help))
                for each in HOUSE_RULES
                if getattr(rules, each.name)
            ),
            to_win(rules.target, lang),
            *at_the_table(rules, lang),
        ]


def why(card: str, takes: Sequence[str], lang: Language) -> str:
    """The rule by which a card takes these."""
    number, values = value_of(NeapolitanCard(card)), [value_of(NeapolitanCard(c)) for c in takes]
    if sum(values) != number:
        return lang.tr("an asso takes all")
    if len(values) == 1:
        return lang.tr("the same number")
    return f"{' + '.join(map(str, values))} = {number}"


def _lying(cards: Iterable[str], lang: Language) -> str:
    return lang.tr("On the table: {cards}.", cards=the_cards(cards, lang))


def _played(play: Play, names: Names, lang: Language) -> list[Line]:
    name, card = names[play.seat], lang.the_neapolitan(play.card)
    if not play.takes:
        return [Line(lang.tr("{name} lays {card}, which takes nothing.", name=name, card=card))]
    rule = why(play.card, play.takes, lang)
    return [
        Line(lang.tr("{name} takes with {card}: {why}.", name=name, card=card, why=rule)),
        Line(lang.tr("It takes {cards}.", cards=the_cards(play.takes, lang)), Kind.DETAIL),
    ]


WORDS = _Words()
