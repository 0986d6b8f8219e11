"""What there is to press at a table: the obvious move, those beside it, and cards to tap."""

from collections.abc import Iterator
from functools import lru_cache, partial

from msgspec.structs import replace

from engine.games import AnyGame
from engine.games.protocol import Amounts, Move
from engine.hub import Phase, Update, due_prompt
from engine.money import Money
from engine.presentation.actions.action import Action
from engine.presentation.actions.table import ACTIONS, actions_at
from engine.presentation.narration.overview import names_at
from engine.presentation.page.requests import Answer, Button, Request
from engine.presentation.session.bidding import bids_for
from engine.presentation.session.situation import Situation
from engine.presentation.tableau.choosing import is_for_a_card
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Part, Pile, Spot
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.verbs import Bidding, OutOfTurn, Verb

OTHER_AMOUNT = "amount"
"""The page's own action, for an amount that has no button."""

_MOST_AMOUNTS, _BEFORE_MORE = 6, 4
_BESIDE = {
    Phase.WAITING: ("sit", "bot", "partner", "set", "pause"),
    Phase.PLAYING: ("wait", "last", "hint"),
    Phase.FINISHED: ("last", "review", "summary", "switch"),
}
"""What earns a button though it is not urgent. The menu has the rest."""
_ICONS = {"wait": "sign-wait", "card": "sign-peek", "last": "sign-peek", "hint": "sign-bot"}
_NAMED_AS = {"switch": "game"}
"""Its own label is too like that of the button beside it."""


class Buttons(Part, frozen=True):
    go: Button | None = None
    """The obvious move, which Space makes too."""
    moves: tuple[Button, ...] = ()
    amounts: tuple[Button, ...] = ()
    taps: tuple[tuple[Spot, Button], ...] = ()
    urgent: tuple[Button, ...] = ()
    """What the table is waiting for, apart from a move."""
    actions: tuple[Button, ...] = ()
    turn: str = ""
    """The ticket of the prompt that is due here."""
    pile: Pile | None = None
    """Takes the place of its namesake in the middle."""


def controls(update: Update, now: Situation, lang: Language) -> Buttons:
    table, place = update.table, update.place
    assert table
    idle = _between_turns(now, len(place.seats) > 1, lang)
    prompt = due_prompt(place.prompts)
    if prompt is None and now.bidding:
        return _with_bids(idle, update, lang)
    if prompt is None or not ACTIONS["go"].is_offered(now):
        return idle
    if is_for_a_card(prompt):
        # The cards are the buttons: see hand.py.
        return replace(idle, go=Button(lang.tr("Tap a card")), turn=prompt.ticket)
    game, default = table.game, prompt.moves[0]
    tableau, names = tableau_of(game), names_at(table)

    def button(move: Move, label: str = "") -> Button:
        label = label or tableau.label(update.view, move, names, lang)
        label = label or lang.say(_verb(game, move).label.full)
        return Button(label, Request(move=Answer.to(prompt, move)))

    def tap(move: Move) -> Button:
        """A card that can be seen is only chosen, and the large button makes the move."""
        if move.cards:
            return replace(named := button(move), confirm=named.label)
        return button(move, obvious if move.target is None else f"{obvious} {move.target + 1}")

    obvious = lang.say(ACTIONS["go"].label_in(now).full)
    spots = {move: spot for move in prompt.moves if (spot := tableau.spot(prompt, move))}
    # Only the cards of the seat at the bottom are large enough for a thumb.
    is_near = place.seats[:1] == (prompt.seat,)
    others = [
        button(move, str(move.target + 1) if move in spots and move.target is not None else "")
        for move in prompt.moves[1:]
        if not (is_near and move in spots)
    ]
    amounts: list[Button] = []
    if prompt.amounts and default.target is not None:
        offered = all_amounts(prompt.amounts)
        few = offered if len(offered) <= _MOST_AMOUNTS else offered[:_BEFORE_MORE]
        for amount in few:
            text = amount_text(prompt.amounts, amount, lang)
            move = Move(default.verb, amount)
            confirm = tableau.label(update.view, move, names, lang) or f"{obvious} {text}"
            amounts.append(replace(button(move, text), confirm=confirm))
        if few != offered:
            amounts.append(Button(lang.tr("More…"), Request(action=OTHER_AMOUNT)))
        obvious = f"{obvious} {amount_text(prompt.amounts, default.target, lang)}"
    return Buttons(
        button(default, tableau.label(update.view, default, names, lang) or obvious),
        tuple(others),
        tuple(amounts),
        tuple((spot, tap(move)) for move, spot in spots.items()),
        idle.urgent,
        idle.actions,
        prompt.ticket,
        tableau.offered(prompt, lang),
    )


def _with_bids(idle: Buttons, update: Update, lang: Language) -> Buttons:
    """One that cannot be made just now keeps its place, so that nothing moves under a thumb."""
    assert update.table
    place = update.place
    first, *others = (
        Button(label, Request(move=Answer.to(*answer)) if answer else None)
        for label, answer in bids_for(place.prompts, place.seats, names_at(update.table), lang)
    )
    if len(place.seats) > 1:
        return replace(idle, moves=(first, *others))
    return replace(idle, go=first, moves=tuple(others))


def action_button(action: Action, now: Situation, lang: Language) -> Button:
    label = lang.say(ACTIONS.get(_NAMED_AS.get(action.name, ""), action).label_in(now).full)
    icon = _ICONS.get(action.name, "")
    return Button(label, Request(action=action.name), icon=icon)


def all_amounts(amounts: Amounts) -> range:
    return range(amounts.least, amounts.most + 1, amounts.step)


def amount_text(amounts: Amounts, amount: int, lang: Language) -> str:
    return lang.money(Money(amount, amounts.currency)) if amounts.currency else str(amount)


def _verb(game: AnyGame, move: Move) -> Verb:
    return next(verb for verb in words_of(game).verbs if verb.name == move.verb)


@lru_cache(maxsize=2048)
def _between_turns(now: Situation, is_shared: bool, lang: Language) -> Buttons:
    button = partial(action_button, now=now, lang=lang)
    go = None
    if ACTIONS["start"].is_offered(now):
        go = button(ACTIONS["start"])
    elif now.phase is Phase.PLAYING and now.has_turns:
        go = Button(lang.say(ACTIONS["go"].label_in(now).full))
    offered = [action for action in actions_at(now.game).values() if action.is_offered(now)]
    urgent = [action for action in offered if action.urgent]
    beside = [action for action in _beside(offered, now, is_shared) if action not in urgent]
    return Buttons(go, urgent=tuple(map(button, urgent)), actions=tuple(map(button, beside)))


def _beside(offered: list[Action], now: Situation, is_shared: bool) -> Iterator[Action]:
    assert now.phase
    tells_more = bool(now.game and words_of(now.game).secrets_label)
    is_on_the_felt = bool(now.game and tableau_of(now.game).has_centre)
    for action in offered:
        is_peek = action.name == "card" and (is_shared or tells_more) and not is_on_the_felt
        is_aside = isinstance(action.verb, OutOfTurn) and not isinstance(action.verb, Bidding)
        if is_peek or is_aside or action.name in _BESIDE[now.phase]:
            yield action
