import asyncio
import logging
import os
import re

import pytest

from engine.hub.codes import new_secret
from server.logs import OneLine, Unblocking, log_loop_error


@pytest.fixture
def log(caplog, monkeypatch):
    # pytest's own copy of the log too: xdist cannot send a raw surrogate.
    for handler in logging.getLogger().handlers:
        if isinstance(handler, type(caplog.handler)):
            monkeypatch.setattr(handler, "formatter", OneLine())
    return logging.getLogger("tavolata.test")


def test_an_event_is_one_printable_line(log, caplog):
    log.warning("visit name=%s", "Nicolò\n\x1b[2J\u202e\u2028\udc80")
    stamp, rest = caplog.text.split(" ", 1)
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", stamp)
    assert rest == "WARNING test: visit name=Nicolò\\n\\x1b[2J\\u202e\\u2028\\udc80\n"


def test_seeds_and_rejoin_codes_are_hidden_whoever_logs_them(log, caplog):
    log.error("user %s seed %s", new_secret(), "ab" * 32)
    assert caplog.text.endswith("user [hidden] seed [hidden]\n")


def test_a_crash_says_what_and_where_but_quotes_nothing(log, caplog):
    def deal(card):
        try:
            {}[card]
        except KeyError as error:
            raise ValueError(card) from error

    try:
        deal("re di denari")
    except ValueError:
        log.exception("channel failed")
    assert re.fullmatch(
        r".*error=ValueError < server/test_logs.py:\d+:deal <.* \| from KeyError <.*\n", caplog.text
    )
    assert "denari" not in caplog.text


async def test_a_failed_callback_does_not_show_its_arguments(log, caplog):
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(log_loop_error)
    loop.call_soon(int, "a line of chat")
    await asyncio.sleep(0)
    assert "ValueError" in caplog.text
    assert "chat" not in caplog.text


def test_a_log_that_nobody_reads_drops_lines_and_later_says_how_many():
    reading, writing = os.pipe()
    handler = Unblocking(writing)
    for _ in range(5000):
        handler.handle(logging.makeLogRecord({"name": "test", "msg": "x" * 200}))
    written = dropped = 0
    with os.fdopen(reading) as pipe:
        while written + dropped < 5000:
            if notice := re.search(r"dropped count=(\d+)", pipe.readline()):
                dropped += int(notice[1])
            else:
                written += 1
    handler.close()
    os.close(writing)
    assert dropped > 0
    assert written + dropped == 5000
