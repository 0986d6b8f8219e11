"""My turn, where it is to play a card from the hand: every way to play each."""

from engine.games import AnyGame
from engine.games.protocol import Move, Prompt
from engine.hub import Update, due_prompt
from engine.presentation.narration.overview import names_at
from engine.presentation.page.requests import Answer, Button, Request
from engine.presentation.session.session import Session
from engine.presentation.tableau.choosing import is_for_a_card
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Card, Part
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names


class Way(Part, frozen=True):
    card: str
    button: Button
    outlook: str
    takes: tuple[str, ...] = ()
    word: str = ""
    """Tells it from the card's other ways, where what they take does not."""


class Hand(Part, frozen=True):
    turn: str
    """The prompt's ticket. This is sent ahead of the steps, and counts once the buttons agree."""
    seat: int
    ways: tuple[Way, ...]
    cards: tuple[Card, ...] = ()
    """On a shared device, whose felt shows nobody's. They stay covered until they are asked for."""
    cover: str = ""


def hand_of(session: Session, update: Update) -> Hand | None:
    table, prompt = update.table, due_prompt(update.place.prompts)
    if not (table and prompt and is_for_a_card(prompt)):
        return None
    is_shared = len(update.place.seats) > 1
    view = session.visitor.peek(prompt.seat) if is_shared else update.view
    return _hand(table.game, view, prompt, names_at(table), session.lang, is_shared)


def _hand(
    game: AnyGame, view: object, prompt: Prompt, names: Names, lang: Language, is_shared: bool
) -> Hand:
    tableau = tableau_of(game)

    def way(move: Move) -> Way:
        label, request = tableau.label(view, move, names, lang), Answer.to(prompt, move)
        outlook, word = tableau.outlook(view, move, lang), tableau.way(move, lang)
        return Way(
            move.cards[0], Button(label, Request(move=request)), outlook, move.cards[1:], word
        )

    ways = tuple(map(way, prompt.moves))
    if not is_shared:
        return Hand(prompt.ticket, prompt.seat, ways)
    cards = tableau.lay(view, names, lang).seats[prompt.seat].cards
    cover = lang.tr("Pass it to {name}", name=names[prompt.seat])
    return Hand(prompt.ticket, prompt.seat, ways, cards, cover)
