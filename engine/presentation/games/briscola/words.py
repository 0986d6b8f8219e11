"""Briscola in words."""

from collections.abc import Sequence

from engine.games.briscola import Briscola, Rules, Trump
from engine.games.hands import Part, best_alone
from engine.games.protocol import Event, Prompt
from engine.games.tricks import View
from engine.phrases import phrase
from engine.presentation.games.hands.words import at_the_table, by_side, side_name, with_stake
from engine.presentation.games.tricks.words import TrickWords, suit_name
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind, Line, Names, Section

PARTS = {
    "assi": phrase("Assi, 11 each"),
    "tre": phrase("Tre, 10 each"),
    "figures": phrase("Re 4, cavalli 3, fanti 2"),
}


class _Words(TrickWords[Rules]):
    tagline = phrase("Three cards in hand, one suit of trumps, and 120 points to take.")
    order = Briscola.order

    def target(self, rules: Rules) -> int:
        return rules.wins

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        return [
            lang.tr("Play any card: the highest trump takes, or else the highest of the suit led."),
            lang.tr("Highest first: asso (11 points), 3 (10), re (4), cavallo (3), fante (2)."),
            lang.tr("Then 7 to 2, worth nothing. Take the most points to win the hand."),
        ]

    def tell(self, event: Event, view: View[Rules], names: Names, lang: Language) -> Sequence[Line]:
        if not isinstance(event, Trump):
            return super().tell(event, view, names, lang)
        card, suit = lang.the_neapolitan(event.card), suit_name(event.card)
        text = lang.tr("The dealer turns {card}: {suit} are trumps.", card=card, suit=suit)
        return [Line(text, Kind.MOMENT)]

    def tell_part(self, part: Part, view: View[Rules], names: Names, lang: Language) -> str:
        figures = by_side(part.points, view, names)
        return lang.tr("{part}. Points: {figures}.", part=PARTS[part.name], figures=figures)

    def tell_score(self, view: View[Rules], names: Names, lang: Language) -> list[str]:
        points = lang.tr("Of 120 points: {figures}.", figures=by_side(view.scored, view, names))
        result = lang.tr("The best are level, so nobody wins the hand.")
        if any(best := best_alone(view.scored)):
            side = side_name(best.index(1), view, names, lang)
            result = lang.tr("The hand goes to {side}.", side=side)
        won = lang.tr("Hands won: {figures}.", figures=by_side(view.scores, view, names))
        return [points, f"{result} {won}"]

    def on_the_table(self, view: View[Rules], names: Names, lang: Language) -> list[str]:
        trumps = [self.advice(view, lang)] if view.trump else []
        return trumps + super().on_the_table(view, names, lang)

    def advice(self, view: View[Rules], lang: Language) -> str:
        assert view.trump
        return lang.tr("Trumps are {suit}.", suit=suit_name(view.trump))

    def how_to_type(self, view: View[Rules], prompt: Prompt, lang: Language) -> list[str]:
        return []

    def so_far(self, view: View[Rules], side: int, lang: Language) -> str:
        return lang.trn("{n} point", "{n} points", view.points[side]) if view.points else ""

    def terms(self, rules: Rules, lang: Language) -> str:
        return with_stake(lang.trn("{n} hand wins", "{n} hands win", rules.wins), rules, lang)

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        aim = lang.trn(
            "Take the most of the pack's 120 points to win the hand. If the best are level, nobody "
            "does. The first to win {n} hand wins the game.",
            "Take the most of the pack's 120 points to win the hand. If the best are level, nobody "
            "does. The first to win {n} hands wins the game.",
            rules.wins,
        )
        cards = lang.tr(
            "From the highest: asso (11 points), 3 (10), re (4), cavallo (3) and fante (2). Then "
            "7, 6, 5, 4 and 2, which are worth nothing."
        )
        trumps = lang.tr(
            "You get three cards. The next is turned up: its suit is trumps, the briscola, and it "
            "is the last card to be drawn."
        )
        trick = lang.tr(
            "Each plays one card, of any suit. The highest trump takes them all or, with no trump, "
            "the highest card of the suit that was led. Everyone draws, the taker first, and the "
            "taker leads."
        )
        pack = lang.tr("Three players leave out the 2 di coppe, and six leave out every 2.")
        return [
            Section(lang.tr("The aim"), aim),
            Section(lang.tr("The cards"), cards, ("1d", "3d", "10d", "9d", "8d")),
            Section(lang.tr("Trumps"), trumps),
            Section(lang.tr("A trick"), trick),
            Section(lang.tr("The pack"), pack),
            *at_the_table(rules, lang),
        ]


WORDS = _Words()
