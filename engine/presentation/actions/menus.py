"""Actions as things to choose: the lobby's menu, a table's, and what choosing one does."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from engine.phrases import phrase
from engine.presentation.actions.action import Action, Group, InMenu, settled
from engine.presentation.commands.call import Call
from engine.presentation.session.dialog_kinds import Act, Item, Menu, confirmation
from engine.presentation.session.session import Session


def chosen(session: Session, action: Action) -> Act:
    """What an action's button, or its line in a menu, does."""
    if action.opens:
        return partial(action.opens, session)
    assert action.run, f"{action.name} is for each screen to do in its own way"
    lang, prompts = session.lang, session.visitor.current.place.prompts
    run = partial(action.run, Call(session, action, "", prompts))
    if action.confirms:
        heading = action.label_in(session.situation).full
        return partial(confirmation, heading, _warning(session, action), run, lang)
    return run


def _warning(session: Session, action: Action) -> str:
    lang = session.lang
    table = session.visitor.current.table
    me = session.visitor.current.place.name
    with_me = tuple(name for name, owner in table.sharing if owner == me) if table else ()
    if action.name != "leave" or not with_me:
        return lang.say(action.help)
    too = lang.trn(
        "{names} will leave with you.",
        "{names} will all leave with you.",
        len(with_me),
        names=with_me,
    )
    return f"{lang.say(action.help)} {too}"


def in_lobby(session: Session, actions: Iterable[Action]) -> list[Item]:
    return list(_group(session, actions, Group.LOBBY))


def at_table(session: Session, actions: Sequence[Action]) -> Menu:
    def items() -> list[Item]:
        found: list[Item] = []
        for group in Group if session.visitor.current.table else ():
            if group.value and (offered := list(_group(session, actions, group))):
                found += [Item(session.lang.say(group.value)), *offered]
        return found

    return Menu(phrase("Menu"), items)


def _group(session: Session, actions: Iterable[Action], group: Group) -> Iterator[Item]:
    now, say = session.situation, session.lang.say
    listed: list[tuple[InMenu, Action]] = [
        (where, action)
        for action in actions
        for where in action.menus
        if where.group is group and action.is_offered(now)
    ]
    for where, action in sorted(listed, key=lambda each: each[0].order):
        if where.items:
            yield from where.items(session)
            continue
        label, detail = say(action.label_in(now).full), say(settled(action.detail, now) or "")
        yield Item(label, chosen(session, action), detail, where.key)
