"""Kilòro in words."""

from collections.abc import Sequence

from engine.cards import JOKER, FrenchCard, rank_of
from engine.games.common import DealerDraw, DealerTie, Reshuffle
from engine.games.kiloro import (
    KILORO,
    MEZZOKILORO,
    ROUNDS,
    Advance,
    Chosen,
    Deal,
    Draw,
    Earn,
    Flip,
    Manche,
    Pass,
    Passing,
    Replace,
    Round,
    Rules,
    Standing,
    View,
    Win,
    strength,
)
from engine.games.protocol import Event, Prompt
from engine.phrases import phrase
from engine.presentation.games.kiloro.verbs import VERBS
from engine.presentation.words.game_words import GameWords
from engine.presentation.words.language import Language
from engine.presentation.words.lines import (
    Controls,
    Kind,
    Line,
    Names,
    Section,
    dealer_draw,
    dealing,
    named,
)

_EARNED = {
    "kiloro": phrase("Kilòro! The best card of all: {name} draws a prize card at once."),
    "koloro": phrase("Kolòro! Three hearts in one hand: {name} draws a prize card."),
    "manche": phrase("{name} takes the manche, and draws a prize card."),
}
_FLIPS = {
    Standing.THROUGH: phrase("{name} turns {card}: through, for now."),
    Standing.LAST_IN: phrase("{name} turns {card}: now the card to beat."),
    Standing.BEATEN: phrase("{name} turns {card}: not high enough."),
}
_STANDINGS = {
    Standing.WAITING: phrase("Yet to turn a card."),
    Standing.THROUGH: phrase("Going through, for now."),
    Standing.LAST_IN: phrase("Holds the card to beat."),
    Standing.BEATEN: phrase("Not high enough."),
    Standing.OUT: phrase("Out of this manche."),
}


class _Words(GameWords[Rules, View]):
    tagline = phrase("Three cards face down, three rounds, and a race for kilòri.")
    verbs = VERBS

    def primer(self, rules: Rules, lang: Language) -> list[str]:
        return [
            lang.tr("You get three cards face down, and turn one in each round."),
            lang.tr("The highest cards go through, and the best of the final draws a prize card."),
            lang.trn(
                "Prize cards are worth kilòri: the first to {n} kilòro wins.",
                "Prize cards are worth kilòri: the first to {n} wins.",
                rules.target,
            ),
        ]

    def narrate(self, event: Event, view: View, names: Names, lang: Language) -> Sequence[Line]:
        match event:
            case DealerDraw() | DealerTie():
                return [dealer_draw(event, lang.the_french, names, lang)]
            case Deal():
                # The manche's own sentence has said it, once for everybody.
                return []
            case Flip():
                return _flip(event, view, names, lang)
            case Earn(seat, reason):
                return [Line(lang.say(_EARNED[reason], name=names[seat]), Kind.MOMENT)]
            case Win(seat):
                return [Line(_won(seat, view, names, lang), Kind.MOMENT)]
            case Replace() | Passing() | Chosen() | Pass():
                return [_exchange(event, view, names, lang)]
        return [Line(_sentence(event, view, names, lang))]

    def ask(
        self, view: View, prompt: Prompt, names: Names, lang: Language, controls: Controls
    ) -> str:
        slots = lang.one_of(m.target + 1 for m in prompt.moves if m.target is not None)
        is_only_one = controls is Controls.KEYS and len(prompt.moves) == 1
        if prompt.moves[0].verb == "pass":
            if is_only_one:
                return lang.tr("Press Space to pass your last card to your right.")
            if controls is Controls.TYPED:
                return lang.tr("Type pass {slots} to pass a card to your right.", slots=slots)
            if controls is Controls.KEYS:
                return lang.tr("Type {slots} and Enter to pass a card to your right.", slots=slots)
            return lang.tr("Tap a card to pass it to your right.")
        if is_only_one:
            how = lang.tr("Press Space to turn your last card.")
        elif controls is Controls.TYPED:
            how = lang.tr("Type flip {slots} to turn a card.", slots=slots)
        elif controls is Controls.KEYS:
            how = lang.tr("Type {slots} and Enter to turn a card.", slots=slots)
        else:
            how = lang.tr("Tap a card to turn it.")
        if view.to_beat is None:
            return how
        return f"{how} {lang.tr('Beat {card}!', card=lang.the_french(view.to_beat))}"

    def waiting(self, view: View, due: Names, lang: Language) -> str:
        if not view.choosing:
            return super().waiting(view, due, lang)
        if len(due) > 3:
            return lang.tr("Waiting for {count} players to pass a card.", count=len(due))
        return lang.trn(
            "{names} has a card to pass.", "{names} have a card to pass.", len(due), names=due
        )

    def meanwhile(self, event: Event, names: Names, lang: Language) -> str:
        match event:
            case Earn(seat) | Draw(seat):
                return lang.tr("{name} draws a prize card.", name=names[seat])
            case Reshuffle():
                return lang.tr("The prize cards are being shuffled.")
            case Manche() | Deal() | Round(1):
                return dealing(lang)
            case Advance() | Round():
                return lang.tr("On to the next round.")
        return ""

    def hint(self, view: View, seat: int, names: Names, lang: Language) -> str:
        if view.manche and view.standings[seat] is Standing.OUT and view.winner is None:
            return lang.tr("You are out of this manche, and back in for the next.")
        return ""

    def look(self, view: View, names: Names, lang: Language) -> list[str]:
        lines = [_hand(seat, view, name, lang) for seat, name in enumerate(names)]
        if view.winner is not None:
            return [*lines, _won(view.winner, view, names, lang)]
        if view.dealer is not None:
            heading = lang.tr(
                "Manche {number}, dealt by {name}.", number=view.manche, name=names[view.dealer]
            )
            lines.insert(0, f"{heading} {_round(view.round, view.places, len(view.playing), lang)}")
        if view.to_beat:
            lines.append(lang.tr("The card to beat is {card}.", card=lang.the_french(view.to_beat)))
        if view.pot:
            lines.append(lang.tr("The winner takes {pot}.", pot=view.pot))
        return lines

    def terms(self, rules: Rules, lang: Language) -> str:
        aim, stake = goal(rules, lang), rules.stakes(1)
        return f"{aim}, {lang.tr('{stake} a head', stake=stake)}" if stake else aim

    def rules(self, rules: Rules, lang: Language) -> list[Section]:
        aim = lang.trn(
            "Be the first to {n} kilòro: the game ends at once, even in the middle of a "
            "manche. You get it by drawing a prize card from a second deck, the kilòri deck.",
            "Be the first to {n} kilòri: the game ends at once, even in the middle of a "
            "manche. You get them by drawing prize cards from a second deck, the kilòri deck.",
            rules.target,
        )
        if stake := rules.stakes(1):
            aim += " " + lang.tr("Everyone puts in {stake}, and the winner takes all.", stake=stake)
        manche = lang.tr(
            "Everyone gets three cards face down, and nobody may look. In each of three rounds "
            "you turn one, and only that one counts. The best {second} reach the second round, "
            "and the best {final} the final. The best card of the final takes the manche, and "
            "draws a prize card.",
            second=rules.second_round,
            final=rules.final,
        )
        order = lang.tr(
            "Ace, King, Queen, Jack, then 10 down to 2. Between equal cards: hearts, then "
            "diamonds, clubs and spades."
        )
        prizes = lang.tr(
            "A Joker is worth 20 kilòri; a King, Queen or Jack 10; an Ace 1; the others their "
            "number. Drawn cards stay out until all 54 are used."
        )
        deal = lang.tr(
            "The highest card deals first, a Joker counting lowest. Play starts with the dealer, "
            "or the next player still in, and goes to the left; so does the deal after each "
            "manche. The card turned after a Joker or a mezzokilòro may be special too."
        )
        return [
            Section(lang.tr("The aim"), aim),
            Section(lang.tr("A manche"), manche),
            Section(lang.tr("Which card is higher"), order),
            *_specials(lang),
            Section(lang.tr("Prize cards"), prizes),
            Section(lang.tr("The deal"), deal),
        ]


def goal(rules: Rules, lang: Language) -> str:
    return lang.trn("first to {n} kilòro", "first to {n} kilòri", rules.target)


def _flip(flip: Flip, view: View, names: Names, lang: Language) -> list[Line]:
    name, card = names[flip.seat], lang.the_french(flip.card)
    if flip.card == JOKER:
        text = lang.tr("{name} turns a Joker! It is changed for a new card.", name=name)
        return [Line(text, Kind.MOMENT)]
    if flip.card == MEZZOKILORO:
        text = lang.tr("{name} turns the 2 of hearts: mezzokilòro!", name=name)
        return [Line(text, Kind.MOMENT)]
    standing = view.standings[flip.seat]
    if flip.card == KILORO:
        sentence = phrase("{name} turns {card}.")
    elif view.round == ROUNDS and standing is Standing.LAST_IN:
        sentence = phrase("{name} turns {card}, and leads.")
    elif view.round < ROUNDS and view.places >= len(view.playing):
        sentence = phrase("{name} turns {card}.")
    else:
        sentence = _FLIPS[standing]
    lines = [Line(lang.say(sentence, name=name, card=card))]
    loser = just_beaten(view)
    if loser is not None and loser != flip.seat:
        lines.append(Line(lang.tr("That pushes {name} out.", name=names[loser]), Kind.DETAIL))
    if loser is not None and loses_on_suit(view, loser):
        order = phrase("{name} loses the tie: suits rank hearts, diamonds, clubs, spades.")
        lines.append(Line(lang.say(order, name=names[loser])))
    return lines


def just_beaten(view: View) -> int | None:
    """Whom the last card has left too low: whoever turned it, or the one it pushed out."""
    beaten = [seat for seat in view.playing if view.standings[seat] is Standing.BEATEN]
    if view.last and view.last.seat in beaten:
        return view.last.seat
    return max(beaten, key=lambda seat: strength(counting(view, seat)), default=None)


def loses_on_suit(view: View, seat: int) -> bool:
    if view.standings[seat] is not Standing.BEATEN or not view.to_beat:
        return False
    return rank_of(counting(view, seat)) == rank_of(view.to_beat)


def counting(view: View, seat: int) -> FrenchCard:
    """The card that a seat has turned in this round."""
    return next(slot.card for slot in view.slots[seat] if slot.card and slot.round == view.round)


def _exchange(
    event: Replace | Passing | Chosen | Pass, view: View, names: Names, lang: Language
) -> Line:
    match event:
        case Replace(seat):
            return Line(lang.tr("{name} gets a new card, face down.", name=names[seat]))
        case Passing(()):
            return Line(lang.tr("Nobody else still in has a card face down, so nothing is passed."))
        case Passing(seats) if len(seats) < len(view.playing):
            text = lang.tr(
                "{names} each pass one face-down card to the right.", names=named(seats, names)
            )
            return Line(text, Kind.MOMENT)
        case Passing():
            text = lang.tr("Everyone still in passes one face-down card to the right.")
            return Line(text, Kind.MOMENT)
        case Chosen(seat):
            return Line(lang.tr("{name} has chosen a card to pass.", name=names[seat]), Kind.DETAIL)
    text = lang.tr(
        "{name} passes a card to {other}.", name=names[event.seat], other=names[event.to]
    )
    return Line(text, Kind.DETAIL)


def _sentence(event: Event, view: View, names: Names, lang: Language) -> str:
    match event:
        case Manche(dealer):
            return lang.tr(
                "Manche {number}: {name} deals everyone three cards, face down.",
                number=view.manche,
                name=names[dealer],
            )
        case Round(number, places):
            return _round(number, places, len(view.playing), lang)
        case Advance(seats) if view.round == 1:
            return lang.tr("Through to the second round: {names}.", names=named(seats, names))
        case Advance(seats):
            return lang.tr("Through to the final: {names}.", names=named(seats, names))
        case Draw(seat, card, points):
            return lang.trn(
                "{name} draws {card}: {n} kilòro, making {score}.",
                "{name} draws {card}: {n} kilòri, making {score}.",
                points,
                name=names[seat],
                card=lang.the_french(card),
                score=view.scores[seat],
            )
    assert isinstance(event, Reshuffle)
    return lang.tr("The prize cards have run out: all 54 are shuffled again.")


def _round(number: int, places: int, playing: int, lang: Language) -> str:
    if number == ROUNDS:
        return lang.tr("The final: the highest card takes the manche.")
    if places >= playing:
        return lang.tr("Round {number} of 3: everyone goes through this one.", number=number)
    return lang.tr(
        "Round {number} of 3: the {places} highest cards go through.", number=number, places=places
    )


def _won(seat: int, view: View, names: Names, lang: Language) -> str:
    if view.pot:
        return lang.trn(
            "{name} wins the game with {n} kilòro and takes {pot}!",
            "{name} wins the game with {n} kilòri and takes {pot}!",
            view.scores[seat],
            name=names[seat],
            pot=view.pot,
        )
    return lang.trn(
        "{name} wins the game with {n} kilòro!",
        "{name} wins the game with {n} kilòri!",
        view.scores[seat],
        name=names[seat],
    )


def _hand(seat: int, view: View, name: str, lang: Language) -> str:
    score = lang.trn(
        "{name} has {n} kilòro.", "{name} has {n} kilòri.", view.scores[seat], name=name
    )
    if view.winner is not None or not view.slots[seat]:
        return score
    sentences = [score, lang.say(_STANDINGS[view.standings[seat]])]
    if view.standings[seat] is not Standing.OUT:
        cards = [
            lang.french(slot.card) if slot.card else lang.tr("face down")
            for slot in view.slots[seat]
        ]
        sentences.append(lang.tr("Cards: {cards}.", cards=", ".join(cards)))
    return " ".join(sentences)


def _specials(lang: Language) -> list[Section]:
    kiloro = lang.tr("The Ace of hearts beats every card, and you draw a prize card at once.")
    joker = lang.tr(
        "It is changed for a new card, face down. Then you turn that one, or another of yours."
    )
    mezzo = lang.tr(
        "The 2 of hearts is changed for a new card, face down. Then everyone still in who has a "
        "face-down card passes one, unseen, to the next such player on the right. Then you turn "
        "a card again."
    )
    koloro = lang.tr(
        "If you reach the final and all three of your cards are hearts, you draw a prize card, "
        "win or lose. A Joker or a 2 of hearts that was changed does not count."
    )
    return [
        Section("Kilòro", kiloro, (KILORO,), french=True),
        Section(lang.tr("Joker"), joker, (JOKER,), french=True),
        Section("Mezzokilòro", mezzo, (MEZZOKILORO,), french=True),
        Section("Kolòro", koloro, ("5h", "9h", "Qh"), french=True),
    ]


WORDS = _Words()
