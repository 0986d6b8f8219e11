"""Stacked deals for the hand games. The last seat deals, so seat 0 is dealt to and plays first."""

import pytest

from engine.games.protocol import IllegalMove, Move, TableTalk
from engine.games.tricks import SIGNALS
from engine.record import as_json
from tests.support.games import Sitting, Stacked


def stacked(players, *packs):
    """Each pack is the top of one shuffle. A | in it is only for the eye."""
    draw = " ".join([*(f"{seat + 1}d" for seat in range(players - 1)), "10d"])
    return Stacked(dealer=draw, game=[pack.replace("|", " ") for pack in packs])


def dealt(name, players, *packs, **settings):
    return Sitting(name, players, stacked(players, *packs), **settings)


def move(text):
    """`7d 3c 4s`, or `3d busso`."""
    *cards, last = text.split()
    if last in SIGNALS:
        return Move("play", SIGNALS.index(last), tuple(cards))
    return Move("play", cards=(*cards, last))


def in_the_record(events):
    return as_json([event for event in events if not isinstance(event, TableTalk)])


def play(sitting, *moves):
    """Make these moves in turn. Gives what the last brought about, as a record has it."""
    for text in moves:
        events = sitting.play(sitting.due[0], move(text))
    return in_the_record(events)


def refusal(sitting, text):
    with pytest.raises(IllegalMove) as refused:
        sitting.match.answer(sitting.match.due[0], move(text))
    return str(refused.value)


def offered(sitting):
    return set(sitting.match.due[0].moves)


def recorded(sitting, *types):
    return [event for event in as_json(sitting.events) if event["type"] in types]


def finish_hand(sitting):
    """Make default moves until a hand is scored. Gives what the last brought about."""
    while True:
        events = in_the_record(sitting.go())
        if any(event["type"] == "score" for event in events):
            return events
