"""A hint and a review, in words. Each reason is a fact that the bot found in the position."""

from babel.numbers import format_decimal

from engine.bots import Fact, Hint, Mistake, Reason
from engine.games import AnyGame
from engine.games.protocol import Move
from engine.games.tricks import SIGNALS
from engine.hub import Slip
from engine.phrases import phrase, plural
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language

# Each follows "It". The number of a plural is filled in when it is said.
_FACTS = {
    Fact.ONLY_CARD: phrase("is the only card that you can play"),
    Fact.ANSWERS_BUSSO: phrase("answers your partner's busso with your best card"),
    Fact.RETURNS_SUIT: phrase("leads back the suit of your partner's busso"),
    Fact.WINS_HAND: phrase("wins the hand with at least {points}"),
    Fact.DRAWS_TRUMP: phrase("loses the trick, so that you draw the trump that lies face up"),
    Fact.TAKES_POINTS: phrase("is sure to take at least {points}"),
    Fact.FEEDS_PARTNER: phrase("adds {points} to a trick that your side is sure of"),
    Fact.TAKES_TRICK: phrase("is sure to take the trick"),
    Fact.PARTNER_WINNING: phrase("leaves your partner's card the best so far"),
    Fact.RISKS_NOTHING: phrase("is worth no points itself"),
    Fact.CHEAPEST: phrase("risks only {points}, the least that you can"),
    Fact.KEEPS_ASSO: phrase("keeps your asso back"),
    Fact.PLAYS_LAST: phrase("lets you play last to the next trick"),
    Fact.LETS_TRICK_GO: phrase("gives up a trick that holds {points}"),
    Fact.LONGEST_SUIT: phrase("leads from {n} cards of a suit, and you have none longer"),
    Fact.MAKES_SCOPA: phrase("makes a scopa"),
    Fact.TAKES_SETTEBELLO: phrase("takes the settebello"),
    Fact.TAKES_REBELLO: phrase("takes the rebello"),
    Fact.LEAVES_NO_SCOPA: phrase("leaves the next player no scopa"),
    Fact.TAKES_CARDS: phrase("adds {n} cards to your pile"),
    Fact.HOLDS_ANOTHER: phrase("can be taken back with another that you hold"),
    Fact.NOTHING_TAKES: phrase("stays on the table, since none of your cards can take"),
    Fact.KEEPS_SETTEBELLO: phrase("keeps the settebello in your hand"),
    Fact.GOES_AHEAD: plural(
        "is the best so far, though {n} card that others may hold beats it",
        "is the best so far, though {n} cards that others may hold beat it",
        0,
    ),
    Fact.KEEPS_TRUMPS: plural("saves your trump", "saves your {n} trumps", 0),
    Fact.LEADS: plural(
        "leads, and {n} card that others may hold beats it",
        "leads, and {n} cards that others may hold beat it",
        0,
    ),
    Fact.TAKES_SEVENS: plural(
        "takes a seven for the primiera", "takes {n} sevens for the primiera", 0
    ),
    Fact.TAKES_DENARI: plural("takes one of the denari", "takes {n} denari", 0),
    Fact.LAYS: plural(
        "stays on the table, where {n} card that you have not seen could take something",
        "stays on the table, where {n} cards that you have not seen could take something",
        0,
    ),
}


def hint(game: AnyGame, advice: Hint, lang: Language) -> str:
    what = lang.tr("The expert would play {move}.", move=_move(advice.move, lang))
    return f"{what} {why(game, advice.reasons, lang)}"


def slip(game: AnyGame, slip: Slip, lang: Language) -> str:
    better = slip.mistake.better
    what = lang.tr(
        "Hand {hand}, move {number}: you played {played}. Better was {better}.",
        hand=slip.view.hand,
        number=slip.moves_before + 1,
        played=_move(slip.played, lang),
        better=_move(better.move, lang),
    )
    return f"{what} {why(game, better.reasons, lang)} {_cost(slip.mistake, lang)}"


def why(game: AnyGame, reasons: tuple[Reason, ...], lang: Language) -> str:
    """The most telling reason; and the next too, if both are short enough for one sentence."""
    first, *more = (_clause(game, reason, lang) for reason in reasons[:2])
    if more and "," not in first + more[0]:
        sentence = lang.tr("It {first}, and {second}.", first=first, second=more[0])
    else:
        sentence = lang.tr("It {first}.", first=first)
    return sentence[0].upper() + sentence[1:]


def _clause(game: AnyGame, reason: Reason, lang: Language) -> str:
    number = reason.number or 0
    return lang.say(_FACTS[reason.fact], n=number, points=words_of(game).points(number, lang))


def _move(move: Move, lang: Language) -> str:
    card, *takes = map(lang.the_neapolitan, move.cards)
    if takes:
        return lang.tr("{card}, to take {cards}", card=card, cards=tuple(takes))
    return card if move.target is None else f"{card} ({SIGNALS[move.target]})"


def _cost(mistake: Mistake, lang: Language) -> str:
    if percent := round(100 * mistake.chance):
        return lang.trn(
            "It would have won the hand about {n} more time in 100.",
            "It would have won the hand about {n} more times in 100.",
            percent,
        )
    points = format_decimal(max(0.1, mistake.points), "0.0", lang.locale)
    return lang.tr("On average it would have gained {points} points.", points=points)
