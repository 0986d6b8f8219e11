"""The footer of a live table: the keys that work now, and which to keep when room is short."""

from collections.abc import Hashable

from engine.hub.state import Phase
from engine.hub.views import Update
from tui import actions
from tui.art.text import width_of
from tui.felt.result import next_game
from tui.felt.window import Key
from tui.language import Language

NEXT_GAME = "next_game"
_RANKS = {
    **dict.fromkeys(("go", "start", "again", "resume", "approve", "deny", "admit", "swap"), 0),
    "menu": 1,
    **dict.fromkeys(("flip", "pass", "card", "claim"), 2),
    **dict.fromkeys(("rules", "talk"), 3),
    "quit": 4,
    **dict.fromkeys(("bot", "react"), 5),
    **dict.fromkeys(("ledger", "pause", "set", "cut"), 6),
    "keep": 8,
}
_THE_REST = 7

_known: dict[Hashable, tuple[Key, ...]] = {}
"""A table can be in only so many situations."""


def table_keys(update: Update, lang: Language, *, online: bool) -> tuple[Key, ...]:
    situation = (_situation(update), lang, online)
    if situation not in _known:
        _known[situation] = _work_out(update, lang, online=online)
    return _known[situation]


def _situation(update: Update) -> Hashable:
    """All that decides which keys work."""
    table, place = update.table, update.place
    if table is None:
        return None
    due = actions.due_prompt(place.prompts)
    return (
        (table.game, table.phase, table.hold, table.practice),
        (table.deadline is None, not table.requests, place.is_host, not place.seats),
        due and due.moves[0].verb,
        frozenset(prompt.moves[0].verb for prompt in place.prompts if prompt.optional),
    )


def _work_out(update: Update, lang: Language, *, online: bool) -> tuple[Key, ...]:
    playing = update.table and update.table.phase is Phase.PLAYING
    ranks = _RANKS if playing else _RANKS | {"invite": 4}
    keys = [
        Key(key, label, action.name, ranks.get(action.name, _THE_REST))
        for key, label, action in actions.footer(update, lang, online=online)
    ]
    if game := next_game(update):
        keys.insert(0, Key("g", game.title, NEXT_GAME))
    is_held = update.table and update.table.hold
    if (
        playing
        and not is_held
        and update.place.seats
        and not actions.due_prompt(update.place.prompts)
    ):
        go = actions.ACTIONS["go"]
        keys.insert(0, Key("", " " * width_of(actions.key_name(go, lang) + lang.say(go.label)), ""))
    return tuple(keys)


def talking_keys(lang: Language) -> tuple[Key, ...]:
    return Key(lang.tr("enter"), lang.tr("Send"), "send"), Key("esc", lang.tr("Close"), "close")
