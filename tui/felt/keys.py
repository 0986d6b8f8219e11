"""The footer of a live table: the keys that work now, and which to keep when room is short."""

from engine.hub.views import Update
from tui import actions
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
}
_THE_REST = 6


def table_keys(update: Update, lang: Language, *, online: bool) -> tuple[Key, ...]:
    keys = [
        Key(key, label, action.name, _RANKS.get(action.name, _THE_REST))
        for key, label, action in actions.footer(update, lang, online=online)
    ]
    if game := next_game(update):
        keys.insert(0, Key("g", game.title, NEXT_GAME))
    return tuple(keys)


def talking_keys(lang: Language) -> tuple[Key, ...]:
    return Key(lang.tr("enter"), lang.tr("Send"), "send"), Key("esc", lang.tr("Close"), "close")
