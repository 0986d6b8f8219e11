"""What is worked out once for a table is what each page would have worked out for itself."""

import json
import sys
from collections import defaultdict
from functools import partial

import pytest
from msgspec.structs import replace

from engine.games import GAMES
from engine.hub import Phase
from engine.presentation.page.frames import Frames
from engine.presentation.page.stack import DialogStack
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls
from tests.support.hub import Evening
from tests.support.page import VENUE


def frames_for(visitor):
    session = Session(visitor, VENUE, controls=Controls.TOUCH)
    return Frames(session, DialogStack(session), dict)


def alone(update):
    """Equal, but no part of it is anybody else's."""
    return replace(update, table=replace(update.table), events=(*update.events,), public=None)


def shown_after(frame, parts):
    frame = json.loads(frame or "{}")
    steps = [step["parts"] for step in frame.get("steps", ())]
    for changed in (frame.get("now", {}), *steps, frame.get("later", {})):
        parts = parts | changed
    return {name: part for name, part in parts.items() if part}


async def play_on(evening, people):
    if any(not p.optional for visitor in people for p in visitor.current.place.prompts):
        await evening.step(*people)
    else:
        await evening.wait(1)


@pytest.mark.parametrize("game", GAMES)
async def test_no_page_is_sent_what_was_meant_for_another(game):
    evening = Evening()
    people = await evening.table("Anna", "Bruno", "Carla", "Dario", game=game)
    host, code = people[0], people[0].current.table.code
    people.append(await evening.arrive("Zio", user=code, guest=True))
    people.append(await evening.arrive("Nonna", user=code, novice=True))
    await people[2].prefer(lang="it")
    await host.as_host.start()
    people.append(await evening.arrive("Late", user=code))
    pages = [(visitor, frames_for(visitor), frames_for(visitor)) for visitor in people]
    moves = 0
    for turn in range(120):
        # One page is often behind.
        for visitor, shared, own in pages[: -1 if turn % 3 else None][::-1]:
            if not (updates := visitor.mailbox.collect()):
                continue
            frame, expected = shared.next(updates), own.next(list(map(alone, updates)))
            assert json.loads(frame or "{}") == json.loads(expected or "{}")
            moves += b'"steps"' in (frame or b"")
        if host.current.table.phase is Phase.FINISHED:
            break
        await play_on(evening, people)
    assert moves > 20


@pytest.mark.parametrize("game", GAMES)
async def test_a_page_that_has_followed_a_game_shows_what_a_new_one_would(game):
    evening = Evening()
    people = await evening.table("Anna", "Bruno", "Carla", "Dario", game=game, start=True)
    host, bruno = people[:2]
    upsets = {
        7: host.as_host.pause,
        8: host.as_host.resume,
        15: bruno.wait,
        16: bruno.ready,
        23: partial(bruno.prefer, lang="it"),
        31: partial(host.as_host.hand_over, "Carla"),
    }
    pages, shown = {visitor: frames_for(visitor) for visitor in people}, defaultdict(dict)
    for turn in range(60):
        for visitor, frames in pages.items():
            shown[visitor] = shown_after(frames.next(visitor.mailbox.collect()), shown[visitor])
            assert shown[visitor] == shown_after(frames_for(visitor).next([]), {})
        if host.current.table.phase is Phase.FINISHED:
            break
        await upsets.get(turn, partial(play_on, evening, people))()
    assert turn > min(upsets)


async def test_one_more_page_at_a_table_adds_little_work():
    async def calls_for_a_move(seats):
        evening, calls = Evening(), []
        people = await evening.table(*(f"P{n}" for n in range(seats)), dealer="host", start=True)
        pages = [(visitor, frames_for(visitor)) for visitor in people]
        for is_counted in (False, False, True):
            await evening.step(*people)
            sys.setprofile(lambda _, kind, __: calls.append(kind) if is_counted else None)  # noqa: B023
            for visitor, frames in pages:
                frames.next(visitor.mailbox.collect())
            sys.setprofile(None)
        return calls.count("call")

    assert (await calls_for_a_move(40) - await calls_for_a_move(10)) / 30 < 90
