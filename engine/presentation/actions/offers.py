"""Which keys work at a table just now, and what to call them."""

from functools import cache, lru_cache

from engine.games import AnyGame
from engine.games.protocol import Move, Prompt
from engine.hub import Phase
from engine.presentation.actions.action import Action, settled
from engine.presentation.actions.table import ACTIONS, actions_at
from engine.presentation.session.situation import Situation
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint

_LAST = ("menu", "rules", "quit")
_IDLE = 3
"""The rank of the obvious move between turns: it gives way to the keys that matter and work."""


@lru_cache(maxsize=4096)
def offers(now: Situation, lang: Language) -> tuple[KeyHint, ...]:
    """The most useful first, but for the menu, the rules and leaving."""
    found: dict[str, KeyHint] = {}
    if now.phase is Phase.PLAYING and now.has_turns and not (now.hold or now.due):
        found[""] = _offer(ACTIONS["go"], now, lang)._replace(action="", rank=_IDLE)
    for action in _keyed(now.game):
        if action.is_offered(now) and (keys := action.keys_in(now)):
            found.setdefault(keys[0], _offer(action, now, lang))
    return tuple(found.values())


def action_for(key: str, now: Situation) -> Action | None:
    offered = (each for each in _keyed(now.game) if key in each.keys and each.is_offered(now))
    return next((each for each in offered if key in each.keys_in(now)), None)


def move_for(action: Action, key: str, prompt: Prompt, selected: Move | None) -> Move:
    """What `go`, or a verb's key, answers to the prompt that is due."""
    default = selected or prompt.moves[0]
    if len(action.keys) > 1 and key in action.keys:
        index = action.keys.index(key)
        return Move(action.name, (index + 1) * prompt.amounts.step if prompt.amounts else index)
    return default if action.verb is None or action.name == default.verb else Move(action.name)


@cache
def _keyed(game: AnyGame | None) -> list[Action]:
    keyed = (action for action in actions_at(game).values() if action.keys)
    return sorted(keyed, key=lambda action: action.name in _LAST)


def _offer(action: Action, now: Situation, lang: Language) -> KeyHint:
    key, label = action.keys_in(now)[0], action.label_in(now)
    if key == "space":
        key = lang.tr("space")
    elif action.verb and len(action.keys) > 1:
        keys = action.keys[: now.amounts.most // now.amounts.step] if now.amounts else action.keys
        key = f"{key}-{keys[-1]}" if len(keys) > 1 else key
    short = lang.say(label.short or "")
    return KeyHint(key, lang.say(label.full), action.name, settled(action.rank, now), short)
