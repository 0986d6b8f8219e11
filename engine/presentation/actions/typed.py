"""A typed line: all of plain mode, and any line that starts with / on a screen."""

import re

from engine.games.protocol import Prompt
from engine.hub import due_prompt, opens_a_table, tidy_code
from engine.phrases import Refused
from engine.presentation.actions.action import Action
from engine.presentation.actions.table import ACTIONS, COMMANDS
from engine.presentation.commands.call import Call
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.session import Session

_AMOUNT = re.compile(r"[€+-]? ?[.,]?\d")
"""How one begins, and no command or code does."""


async def run_command(
    session: Session, line: str, *, prompts: tuple[Prompt, ...] | None = None
) -> Reply:
    """Do what the line asks. A refusal is a reply like any other.

    A screen that lags behind the table passes the `prompts` that it has shown, so that a move
    answers only a question that was seen.
    """
    if prompts is None:
        prompts = session.visitor.current.place.prompts
    try:
        action, text = _read(line, due_prompt(prompts))
        assert action.run
        return await action.run(Call(session, action, text, prompts)) or Reply()
    except Refused as refusal:
        return Reply([session.lang.say(refusal.reason)], refused=True)


def is_urgent(line: str) -> bool:
    """Whether it asks for a running game to stand still."""
    words = line.strip().removeprefix("/").split(maxsplit=1)
    return bool(words) and COMMANDS.find(words[0]) in (ACTIONS["pause"], ACTIONS["stop"])


def _read(line: str, due: Prompt | None) -> tuple[Action, str]:
    # A file saved on Windows begins with a byte order mark.
    line = " ".join(line.replace("\ufeff", "").split())
    if line in ("", "1", "2", "3") or (due and due.amounts and _AMOUNT.match(line)):
        return ACTIONS["go"], line
    word, _, text = line.removeprefix("/").lstrip().partition(" ")
    if word in ("", "?"):
        return ACTIONS["help"], text
    if action := COMMANDS.find(word):
        return action, text
    if ("@" in line or "://" in line or not text) and opens_a_table(tidy_code(line)):
        return ACTIONS["join"], line
    raise COMMANDS.unknown(word)
