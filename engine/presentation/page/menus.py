"""What a page has in place of keys and typing: a way to tap every action."""

from collections.abc import Iterator
from functools import partial

from engine.games import GAMES
from engine.games.protocol import Move
from engine.hub import due_prompt
from engine.phrases import phrase
from engine.presentation.actions import menus
from engine.presentation.actions.action import Action, Topic
from engine.presentation.actions.table import ACTIONS, actions_at, commands_at
from engine.presentation.actions.typed import run_command
from engine.presentation.dialogs import games, lobby
from engine.presentation.narration.overview import names_at
from engine.presentation.page.buttons import OTHER_AMOUNT, all_amounts, amount_text
from engine.presentation.page.table_menu import table_menu
from engine.presentation.session.dialog_kinds import (
    Act,
    Item,
    Menu,
    Question,
    Sheet,
    nothing,
)
from engine.presentation.session.session import Session
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import FRENCH
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import Section

WITH_FRIENDS = ("new", "join")

_EVERYTHING = phrase("All commands")


def pressed(session: Session, name: str, text: str) -> Act:
    """What a button does. Nothing, if it has outstayed its moment."""
    if name == OTHER_AMOUNT:
        return partial(_amounts, session)
    action = actions_at(session.situation.game).get(name)
    # A turn is answered only by a request that names its prompt.
    if action is None or action.answers_turn or not action.is_offered(session.situation):
        return nothing
    if name == "play" and text in GAMES:
        return partial(games.against_bots, session, GAMES[text])
    if text:
        return partial(run_command, session, f"{name} {text}")
    if name == "menu":
        return partial(table_menu, session, _more(session))
    if name == "card":
        return partial(_peek, session)
    return menus.chosen(session, action) if action.run or action.opens else nothing


def in_lobby(session: Session) -> Menu:
    """Without what the lobby has larger buttons for."""
    shown = ("play", "quit", *WITH_FRIENDS)
    actions = [action for action in ACTIONS.values() if action.name not in shown]

    def items() -> list[Item]:
        rest = (*menus.in_lobby(session, actions), _more(session), *lobby.public_tables(session))
        return [*lobby.my_tables(session), *rest]

    return Menu("", items)


def _more(session: Session) -> Item:
    everything = partial(Menu, _EVERYTHING, lambda: list(_everything(session)))
    return Item(session.lang.say(_EVERYTHING), everything)


def _everything(session: Session) -> Iterator[Item]:
    now, say = session.situation, session.lang.say
    typed = commands_at(now.game).actions
    offered = [each for each in typed if each.is_offered(now) and not each.answers_turn]
    for topic in Topic:
        if actions := [action for action in offered if action.topic is topic]:
            yield Item(say(topic.value))
        for action in actions:
            asks = action.takes and not action.opens and action.name != "card"
            act = partial(_ask, session, action) if asks else pressed(session, action.name, "")
            yield Item(say(action.label_in(now).full), act, action.command(session.lang))


def _ask(session: Session, action: Action) -> Question:
    lang = session.lang
    return Question(
        action.label_in(session.situation).full,
        f"{lang.say(action.help)}\n{lang.say(action.takes or '')}",
        lambda text: run_command(session, f"{action.name} {text}"),
    )


def _amounts(session: Session) -> Menu | None:
    prompt = due_prompt(session.visitor.current.place.prompts)
    if prompt is None or prompt.amounts is None:
        return None
    items = [
        Item(
            amount_text(prompt.amounts, amount, session.lang),
            partial(session.visitor.move, prompt, Move(prompt.moves[0].verb, amount)),
        )
        for amount in all_amounts(prompt.amounts)
    ]
    return Menu(ACTIONS["go"].label_in(session.situation).full, lambda: items, slim=True)


def _peek(session: Session) -> Menu | Sheet | None:
    """On a shared device nobody's card lies face up, and each looks in turn."""
    table, place = session.visitor.current.table, session.visitor.current.place
    if table is None:
        return None
    due = due_prompt(place.prompts)
    if due or len(place.seats) == 1:
        return _hand(session, due.seat if due else place.seats[0])
    items = [Item(table.seats[seat].name, partial(_hand, session, seat)) for seat in place.seats]
    return Menu(phrase("Whose card?"), lambda: items)


def _hand(session: Session, seat: int) -> Sheet | None:
    table, lang = session.visitor.current.table, session.lang
    if table is None:
        return None
    view, names, tableau = session.visitor.peek(seat), names_at(table), tableau_of(table.game)
    cards = tableau.lay(view, names, lang).seats[seat].cards
    faces = tuple(card.face.removeprefix(FRENCH) for card in cards)
    secrets = words_of(table.game).secrets(view, names, lang)
    heading = lang.tr("For {name} alone:", name=names[seat])
    text = " ".join(secrets) or lang.tr("You have no cards to look at.")
    hand = Section(heading, text, faces if secrets else (), tableau.pack == "french")
    return Sheet(ACTIONS["card"].label_in(session.situation).full, lambda: [hand])
