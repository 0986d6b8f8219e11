"""When an action is worth offering."""

from engine.bots import has_levels
from engine.hub import Hold, Phase
from engine.presentation.actions.action import When
from engine.presentation.session.situation import Situation
from engine.presentation.words.game_words import words_of


def always(now: Situation) -> bool:
    return True


def at_table(now: Situation) -> bool:
    return now.phase is not None


def placed(now: Situation) -> bool:
    return now.seated or now.queued


def watching(now: Situation) -> bool:
    return at_table(now) and not placed(now)


def host(*phases: Phase) -> When:
    return lambda now: now.is_host and now.phase in (phases or tuple(Phase))


def own_table(now: Situation) -> bool:
    """What cannot be undone is not for a stand-in."""
    return now.is_host and not now.is_stand_in


def in_company(now: Situation) -> bool:
    return now.has_company


def due(now: Situation) -> bool:
    return bool(now.due) and now.hold in (None, Hold.NOBODY)


def offered(verb: str) -> When:
    return lambda now: verb in now.optional or (due(now) and verb in now.due)


def holding_cards(now: Situation) -> bool:
    return now.phase is Phase.PLAYING and now.seated and bool(now.game and now.game.private_hands)


def may_look_back(now: Situation) -> bool:
    return now.phase is not Phase.WAITING and bool(now.game and words_of(now.game).last_label)


def may_ask_hint(now: Situation) -> bool:
    return now.has_hints and now.seated and now.phase is Phase.PLAYING


def may_review(now: Situation) -> bool:
    return now.phase is Phase.FINISHED and now.seated and bool(now.game and has_levels(now.game))


def may_pair(now: Situation) -> bool:
    return now.is_host and now.phase is Phase.WAITING and now.has_sides


def may_pick_players(now: Situation) -> bool:
    return now.is_host and now.phase is Phase.WAITING and now.has_queue


def may_cut(now: Situation) -> bool:
    return now.phase is Phase.WAITING and now.seated


def may_resume(now: Situation) -> bool:
    return now.is_host and now.hold in (Hold.HOST, Hold.RESTART, Hold.WAIT)


def may_pause(now: Situation) -> bool:
    return now.is_host and _is_running(now) and not may_resume(now)


def may_start(now: Situation) -> bool:
    return now.is_host and now.phase is Phase.WAITING and not now.waited_for


def may_wait(now: Situation) -> bool:
    return now.seated and not now.is_alone and _is_running(now) and now.hold in (None, Hold.NOBODY)


def may_play_for(now: Situation) -> bool:
    return now.is_host and now.others_are_due and now.hold not in (Hold.HOST, Hold.RESTART)


def may_answer_request(now: Situation) -> bool:
    return now.is_host and now.seat_is_asked_for


def _is_running(now: Situation) -> bool:
    return now.counting_down or now.phase is Phase.PLAYING
