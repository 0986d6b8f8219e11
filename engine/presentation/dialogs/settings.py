"""My name, my language, and how the table looks and sounds to me. Each applies at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.phrases import phrase
from engine.presentation.session.dialog_kinds import Item, Menu, Question, Reply, confirmation
from engine.presentation.session.session import Session
from engine.presentation.words.language import LANGUAGES
from engine.presentation.words.lines import Controls


def settings(session: Session) -> Menu:
    return Menu(phrase("Settings"), partial(_items, session))


def cycle(session: Session, label: str, field: str, now: object, names: Mapping[Any, str]) -> Item:
    """Each choosing takes a preference to its next value."""
    values = list(names)
    following = values[(values.index(now) + 1) % len(values)]
    prefer = partial(session.visitor.prefer, **{field: following})
    return Item(label, prefer, names[now], stays=True)


def switch(session: Session, label: str, field: str, is_on: bool) -> Item:
    tr = session.lang.tr
    return cycle(session, label, field, is_on, {True: tr("On"), False: tr("Off")})


def _items(session: Session) -> list[Item]:
    visitor, tr = session.visitor, session.lang.tr
    mine = visitor.preferences
    is_touch = session.controls is Controls.TOUCH
    bell = tr("Sound and vibration") if is_touch else tr("Bell on my turn")
    items = [
        Item(tr("Name"), partial(_ask_name, session), visitor.name, stays=True),
        cycle(session, tr("Language"), "lang", session.lang.code, LANGUAGES),
        *session.device.settings(session),
        switch(session, tr("Animation"), "animation", mine.animation),
        switch(session, bell, "bell", mine.bell),
        switch(session, tr("Turn my cards for me"), "auto_turn", mine.auto_turn),
        switch(session, tr("Cover my numbers by hand"), "cover_by_hand", mine.cover_by_hand),
    ]
    if is_touch:
        items.append(switch(session, tr("Play a card with one tap"), "one_tap", mine.one_tap))
    if visitor.is_remembered:
        erase = Item(tr("Erase my profile"), partial(_ask_to_erase, session), stays=True)
        items += [Item(""), erase]
    return items


def _ask_name(session: Session) -> Question:
    question, visitor = session.lang.tr("What is your name?"), session.visitor
    return Question(phrase("Name"), question, visitor.rename, visitor.name)


def _ask_to_erase(session: Session) -> Menu:
    async def erase() -> Reply:
        await session.visitor.forget_me()
        return Reply([session.lang.tr("Your profile has been erased.")])

    warning = session.lang.tr(
        "Your name, settings and list of games will be forgotten, "
        "and your name taken out of your tables' history and records."
    )
    return confirmation(phrase("Erase my profile"), warning, erase, session.lang)
