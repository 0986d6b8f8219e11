"""What a keyboard is offered at a table: what Space does, the buttons, and the footer."""

from collections.abc import Iterator
from functools import lru_cache

from engine.hub import Phase
from engine.presentation.actions.action import Action
from engine.presentation.actions.table import ACTIONS, actions_at
from engine.presentation.session.situation import Situation
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint
from engine.presentation.words.verbs import OutOfTurn

_AWAITED = ("ready", "go", "start")
_NEXT = ("resume", "again")
"""These take an arrow first: a stray Space must not end a pause, or clear the winner away."""


def awaited(now: Situation) -> str | None:
    """The action that the table is waiting for from me. Space does it."""
    return next((name for name in _AWAITED if ACTIONS[name].is_offered(now)), None)


def next_step(now: Situation) -> str | None:
    """The action that would make the table go on."""
    return next((name for name in (*_AWAITED, *_NEXT) if ACTIONS[name].is_offered(now)), None)


@lru_cache(maxsize=1024)
def buttons(now: Situation, lang: Language, chosen: str | None = None) -> tuple[KeyHint, ...]:
    """Every action that could have a button now. The one that Space presses has rank 0."""
    lit = chosen or awaited(now)
    keys = {lit: lang.tr("space")} if lit else {next_step(now): f"→, {lang.tr('space')}"}
    return tuple(
        KeyHint(keys.get(name, ""), lang.say(action.label_in(now).full), name, int(name != lit))
        for name, action in ACTIONS.items()
        if action.is_offered(now)
    )


@lru_cache(maxsize=4096)
def offers(now: Situation, lang: Language, chosen: str | None = None) -> tuple[KeyHint, ...]:
    """The footer. `chosen` is the action or the verb that the arrows have reached."""

    def hint(key: str, action: Action, rank: int) -> KeyHint:
        label = action.label_in(now)
        return KeyHint(key, lang.say(label.full), action.name, rank, lang.say(label.short or ""))

    def hints() -> Iterator[KeyHint]:
        actions, name = actions_at(now.game), awaited(now)
        # Between turns these two are dimmed, so that the rest keep their places.
        has_turns = now.phase is Phase.PLAYING and now.has_turns and not now.hold
        if lit := (chosen if chosen and actions[chosen].is_offered(now) else name):
            yield hint(lang.tr("space"), actions[lit], 0)._replace(action="space")
        elif has_turns:
            rank = 7 if now.optional else 0
            yield hint(lang.tr("space"), ACTIONS["go"], rank)._replace(action="")
        elif now.bidding:
            can_bid = bool(now.optional)
            yield KeyHint(lang.tr("space"), lang.tr("Bid"), "space" * can_bid)
            yield KeyHint("←→", lang.tr("Choose"), "more" * can_bid, 5)
            yield KeyHint("0-9", lang.tr("Amount"), "talk" * can_bid, 5)
        if now.phase is not Phase.PLAYING or (not name and next_step(now)):
            yield KeyHint("←→", lang.tr("Choose"), "more", 4)
        elif (name == "go" or has_turns) and _has_choices(now):
            yield KeyHint("←→", lang.tr("Choose"), "more" if name else "", 4)
        for action in actions.values():
            is_aside = isinstance(action.verb, OutOfTurn) and not now.bidding
            if (is_aside or action.name == "hint") and action.is_offered(now):
                yield hint(f"/{action.command(lang)}", action, 0 if is_aside else 3)
        if ACTIONS["talk"].is_offered(now):
            yield hint("a-z", ACTIONS["talk"], 2)
        yield KeyHint("/", lang.tr("Commands"), "command", 6)
        yield hint("tab", ACTIONS["menu"], -1)
        yield hint("?", ACTIONS["rules"], 4)
        yield hint("ctrl+c", ACTIONS["quit"], 3)

    return tuple(hints())


def _has_choices(now: Situation) -> bool:
    verbs = words_of(now.game).verbs if now.game else ()
    in_turn = [verb for verb in verbs if not isinstance(verb, OutOfTurn)]
    return len(in_turn) > 1 or any(verb.takes for verb in in_turn)
