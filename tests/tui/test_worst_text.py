"""The worst text through every command, with the work counted and not timed."""

import random
import sys
from contextlib import contextmanager
from functools import cache

import pytest

from engine.hub import Limits
from engine.presentation.actions.table import COMMANDS
from engine.presentation.actions.typed import run_command
from engine.presentation.session.session import Session
from engine.text.durations import seconds_in
from server.gateway.limits import GatewayLimits
from tests.support.console import context_at
from tests.support.hub import Evening
from tests.support.plain import VENUE
from tui.console import commands as moderators

MOST_BYTES = GatewayLimits().input_bytes
MOST_CALLS = 60_000
"""For one line. A call costs about a fifth of a microsecond."""
NAMES = [f"a a a a a a a a {number}" for number in range(100)]


@cache
def worst_texts():
    return tuple(_worst_texts())


def _worst_texts():
    rng = random.Random(13)

    def scattered(first, last):
        return "".join(chr(rng.randrange(first, last)) for _ in range(MOST_BYTES))

    fillers = {
        "expansions": "ﷺ",
        "words that expand": "ﷺ" * 30 + " ",
        "words": "a ",
        "one word": "a",
        "piles": "\u0301\u0321",
        "accents": "e\u0301\u0321",
        "ideographs": scattered(0x4E00, 0x9FFF),
        "anything": scattered(0x21, 0x3000),
        "names": " ".join(NAMES[1:]) + " ",
        "settings": "".join(f"a{number}=ﷺ " for number in range(999)),
        "digits": "1.",
        "links": "a.b/c@%41",
        "dots": "a.",
        "flags": "--a ",
        "brackets": "(a",
    }
    for kind, filler in fillers.items():
        for size in (280, MOST_BYTES - 70):
            text = (filler * size).encode()[:size].decode(errors="ignore")
            yield f"{size} bytes of {kind}", f"{text} 1 2 3 4 5 6 7 8 9"
        yield f"a setting of {kind}", f"cucu stake={text}"
        yield f"a name and {kind}", f"{NAMES[1]} {text}"


class TooMuchWork(BaseException):
    """It passes the handlers that turn a command's failure into an answer."""


@contextmanager
def bounded(what):
    calls = 0

    def count(frame, event, arg):
        nonlocal calls
        calls += event in ("call", "c_call")
        if calls > MOST_CALLS:
            raise TooMuchWork(what)

    sys.setprofile(count)
    try:
        yield
    except TooMuchWork:
        pytest.fail(f"{what} took over {MOST_CALLS} calls", pytrace=False)
    finally:
        sys.setprofile(None)


@pytest.fixture
async def evening():
    """With no rate limit to turn a line away before it is read."""
    return Evening(Limits(chat_burst=1000, wrong_codes_per_minute=1000))


async def crowded_table(evening):
    host, *_ = await evening.table(*NAMES)
    await evening.hub.settled()
    return host


@pytest.mark.parametrize("word", ["", *(action.name for action in COMMANDS.actions)])
async def test_no_player_s_line_is_much_work(evening, word):
    session = Session(await crowded_table(evening), VENUE, "en")
    # What a command costs with no text, such as starting a game, is not the text's doing.
    await run_command(session, f"{word} x")
    for kind, text in worst_texts():
        with bounded(f"{word} with {kind}"):
            await run_command(session, f"{word} {text}")
        await evening.hub.settled()


@pytest.mark.parametrize("word", ["", *moderators.COMMANDS])
async def test_no_moderator_s_line_is_much_work(evening, word):
    await crowded_table(evening)
    context = context_at(evening)
    for kind, text in worst_texts():
        with bounded(f"{word} with {kind}"):
            await moderators.run_moderator_command(context, f"{word} {text}")
        await evening.hub.settled()


def test_a_duration_that_fails_late_fails_at_once():
    # A regular expression's work cannot be counted, but 2 to the 200th would never end.
    assert seconds_in("0.5s" * 200 + "!") is None
