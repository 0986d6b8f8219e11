"""A typed line: all of plain mode, and any line that starts with / on a screen."""

import re

from engine.games.protocol import Prompt
from engine.games.settings import fold
from engine.games.tricks import SIGNALS
from engine.hub import Phase, opens_a_table, tidy_code
from engine.phrases import Refused, excerpt, phrase
from engine.presentation.actions.action import Action
from engine.presentation.actions.table import ACTIONS, COMMANDS, actions_at, commands_at
from engine.presentation.commands.call import NOT_AT_A_TABLE, Call
from engine.presentation.commands.moves import empty_line
from engine.presentation.commands.reading import begins_with_a_game
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.session import Session
from engine.presentation.session.situation import Situation
from engine.presentation.words.card_names import read_cards
from engine.presentation.words.language import Language

_NUMBER = re.compile(r"[€+-]? ?[.,]?\d")
"""How one begins, and no command or code does."""
_NUMBER_ALONE = re.compile(r"€? ?\d+([.,]\d+)? ?[€c]?")


async def run_command(
    session: Session, line: str, *, prompts: tuple[Prompt, ...] | None = None
) -> Reply:
    """Do what the line asks. A refusal is a reply like any other.

    A screen that lags behind the table passes the `prompts` that it has shown, so that a move
    answers only a question that was seen.
    """
    if prompts is None:
        prompts = session.visitor.current.place.prompts
    prompts = session.prices.seen(prompts, session.visitor.clock.now())
    try:
        action, text = _read(line, session.situation)
        assert action.run
        return await action.run(Call(session, action, text, prompts)) or Reply()
    except Refused as refusal:
        return Reply([session.lang.say(refusal.reason)], refused=True)


def is_a_move(line: str, now: Situation) -> bool:
    """Where other lines are talk: a number alone, when a card, an amount or a bid is wanted."""
    if not (_NUMBER_ALONE.fullmatch(line) and (now.bidding or ACTIONS["go"].is_offered(now))):
        return False
    return now.bidding or any(actions_at(now.game)[verb].takes for verb in now.due)


def completion(begun: str, now: Situation, lang: Language) -> tuple[str, str]:
    """What would finish a command's word, and a note: the other commands, or this one's help."""
    commands = commands_at(now.game)
    word, space, text = begun.partition(" ")
    if space:
        action = None if text else commands.find(word)
        return "", _explained(action, lang) if action else ""
    usable = [each for each in commands.actions if now.online or not each.online]
    usable.sort(key=lambda each: not each.is_offered(now))
    word = fold(word)
    words = [each.command(lang) for each in usable if each.command(lang).startswith(word)]
    words = words or [each for action in usable for each in action.words if each.startswith(word)]
    if not words:
        return "", ""
    first, *others = sorted(dict.fromkeys(words), key=lambda each: each != word)
    note = "  ".join(others) or _explained(commands.words[first], lang)
    return first[len(word) :], f"  {note}"


def _explained(action: Action, lang: Language) -> str:
    return f"{lang.say(action.takes or '')}  {lang.say(action.help)}".lstrip()


def is_urgent(line: str) -> bool:
    """Whether it asks for a running game to stand still."""
    words = line.strip().removeprefix("/").split(maxsplit=1)
    return bool(words) and COMMANDS.find(words[0]) in (ACTIONS["pause"], ACTIONS["stop"])


def _read(line: str, now: Situation) -> tuple[Action, str]:
    # A file saved on Windows begins with a byte order mark.
    line = " ".join(line.replace("\ufeff", "").split())
    if not line:
        return ACTIONS["go"]._replace(run=empty_line), ""
    if now.game and _NUMBER.match(line):
        return ACTIONS["go"], line
    word, _, text = line.removeprefix("/").lstrip().partition(" ")
    if word in ("", "?"):
        return ACTIONS["help"], text
    here = commands_at(now.game)
    # One word can both play a card and open a game.
    if (action := here.find(word)) and action.verb and action.name in ACTIONS:
        is_a_card = now.phase is Phase.PLAYING and _names_cards(text)
        wants_a_game = not is_a_card and (not text or begins_with_a_game(text))
        return ACTIONS[action.name] if wants_a_game else action, text
    if action:
        return action, text
    if ("@" in line or "://" in line or not text) and opens_a_table(tidy_code(line)):
        return ACTIONS["join"], line
    if not COMMANDS.find(word):
        raise here.unknown(word)
    if now.game is None:
        raise Refused(NOT_AT_A_TABLE)
    raise Refused(
        phrase("There is no move “{word}” in {game}.", word=excerpt(word), game=now.game.title)
    )


def _names_cards(text: str) -> bool:
    """As far as it goes: “sette di denari” does, and “sette e mezzo” does not."""
    try:
        read_cards(text, SIGNALS)
    except Refused:
        return False
    return True
