"""The menu at a table, for a thumb: what is often wanted as tiles, and the rest a tap further."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from engine.phrases import Phrase, phrase
from engine.presentation.actions.action import Group, settled
from engine.presentation.actions.menus import chosen
from engine.presentation.actions.table import ACTIONS
from engine.presentation.session.dialog_kinds import Item, Menu, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.lines import CopyLine

_TELEVISION = "television"
_FOR_THE_HOST = {
    "pause": "pause",
    "resume": "play",
    _TELEVISION: "screen",
    "invited": "letter",
    "set": "sliders",
    "pace": "clock",
    "switch": "sliders",
    "pin": "pin",
    "stop": "stop",
}
_FOR_ALL = {
    "invite": "share",
    "who": "people",
    "summary": "coins",
    "history": "clock",
    "standings": "cup",
    "replay": "play",
    "rules": "rules",
    "settings": "person",
}
_URGENT = ("seat", "sit", "hint", "review", "partner", "players")
_ON_THE_PAGE = ("start", "again", "bot", "react", "ready")
_WAYS_OUT = ("sitout", "lobby", "quit", "leave")
_EXPLAINED: Mapping[str, Phrase] = {
    "add": phrase("for two who share this device"),
    "cut": phrase("a few words of yours change the shuffle"),
    "fair": phrase("the proof that nobody stacked the deck"),
    "rejoin": phrase("your seat on another device"),
    "lock": phrase("whether new people may come in"),
    "newcode": phrase("the old link stops working"),
}


@dataclass
class TiledMenu(Menu):
    signs: Callable[[], Mapping[str, str]] = dict
    """By label, the drawings of those items that are tiles."""


def table_menu(session: Session, everything: Item) -> TiledMenu:
    tr, say = session.lang.tr, session.lang.say

    def is_host() -> bool:
        return session.visitor.current.place.is_host

    def tiled() -> Mapping[str, str]:
        return _FOR_THE_HOST | _FOR_ALL if is_host() else _FOR_ALL

    def rest() -> list[Item]:
        elsewhere = {*tiled(), *_URGENT, *_WAYS_OUT, *_ON_THE_PAGE}
        found = []
        for group in (Group.HOST, Group.TABLE, Group.MYSELF):
            listed = sorted(
                (where.order, name)
                for name, action in ACTIONS.items()
                for where in action.menus
                if where.group is group and name not in elsewhere
            )
            if offered := _items(session, [name for _, name in listed]):
                found += [Item(say(group.value or "")), *offered]
        return [*found, Item(""), *_items(session, () if is_host() else [_TELEVISION]), everything]

    more = Item(tr("More…"), partial(Menu, phrase("More…"), rest))
    ways_out = partial(Menu, phrase("Leave the table?"), partial(_items, session, _WAYS_OUT))
    leave = Item(tr("Leave…"), ways_out)

    def items() -> list[Item]:
        hosts = [Item(say(Group.HOST.value or "")), *_items(session, list(_FOR_THE_HOST))]
        return [
            *_items(session, _URGENT),
            *(hosts if is_host() else ()),
            Item(say(Group.TABLE.value or "")),
            *_items(session, list(_FOR_ALL)),
            Item(""),
            more,
            leave,
        ]

    def signs() -> dict[str, str]:
        return {
            item.label: f"sign-{sign}"
            for name, sign in tiled().items()
            for item in _offered(session, name)
        }

    return TiledMenu(phrase("Menu"), items, signs=signs)


def _items(session: Session, names: Sequence[str]) -> list[Item]:
    return [item for name in names for item in _offered(session, name)]


def _offered(session: Session, name: str) -> Iterator[Item]:
    if name == _TELEVISION:
        yield from _television(session)
        return
    action, now, say = ACTIONS[name], session.situation, session.lang.say
    if not action.is_offered(now):
        return
    if several := next((where.items for where in action.menus if where.items), None):
        yield from several(session)
    else:
        detail = _EXPLAINED.get(name) or settled(action.detail, now) or ""
        yield Item(say(action.label_in(now).full), chosen(session, action), say(detail))


def _television(session: Session) -> Iterator[Item]:
    table, tr = session.visitor.current.table, session.lang.tr
    if link := session.venue.television_link(table.code) if session.venue and table else None:
        heading = tr("Show it on a television")
        how = tr("Open this link on a television or a shared screen. It shows no hidden card.")
        yield Item(heading, partial(Sheet, heading, lambda: [how, CopyLine(link)], to_copy=True))
