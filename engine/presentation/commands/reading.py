"""Reading what follows a command, as people really type it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from engine.games import GAMES, AnyGame, find_game
from engine.games.settings import fold, setting_name
from engine.hub import TABLE_SETTINGS
from engine.phrases import Refused, excerpt, phrase
from engine.presentation.commands.call import Call
from engine.presentation.words.language import Language
from engine.text.matching import leading_names

_SETTING = re.compile(r"(?<![^\s,;])-{0,2}([^\W\d][\w-]*)\s*=")
_WORD = re.compile(r"\w{2,}")
_QUOTES = "\"'“”‘’«»"
_ON = {"", "on", "yes", "y", "si", "s", "acceso", "1"}
_OFF = {"off", "no", "n", "spento", "0"}


def game_and_settings(call: Call, game: AnyGame | None) -> tuple[AnyGame, dict[str, str]]:
    """`cucu lives = 2 stake=0,40 €`. The game that is given stands, if the text names none."""
    head, *rest = _SETTING.split(call.text)
    words = head.replace(",", " ").split()
    if len(words) > 1:
        with suppress(Refused):  # A name of several words.
            game, words = find_game(" ".join(words)), []
    if words and (game is None or len(words) == 1):
        game = find_game(words.pop(0))
    if game is None:
        games = call.lang.one_of(GAMES)
        command = call.action.command(call.lang)
        raise Refused(phrase("Say which game: {command} {games}.", command=command, games=games))
    if words:
        raise Refused(
            phrase(
                "Write each setting as NAME=VALUE, such as speed=fast, not “{text}”.",
                text=excerpt(" ".join(words)),
            )
        )
    typed = {
        setting_name(name): value.strip().rstrip(",;").strip(f" `*{_QUOTES}")
        for name, value in zip(rest[::2], rest[1::2], strict=True)
    }
    return game, _from_labels(typed, game, call.lang)


def begins_with_a_game(text: str) -> bool:
    words = text.split()
    for length in range(1, len(words) + 1):
        with suppress(Refused):
            return bool(find_game(" ".join(words[:length])))
    return False


def switch(call: Call) -> bool:
    """On, unless it says off."""
    word = fold(call.text).rstrip("'.")
    if word not in _ON | _OFF:
        raise call.misused()
    return word in _ON


def number(call: Call) -> int:
    digits = fold(call.text).rstrip(".")
    if not re.fullmatch(r"[0-9]{1,6}", digits):
        raise call.misused()
    return int(digits)


def unquoted(text: str) -> str:
    """A name that was put in quotes because it has a space in it."""
    quoted = len(text) > 2 and text[0] in _QUOTES and text[-1] in _QUOTES
    return text[1:-1] if quoted else text


def leading_name(text: str, names: Sequence[str]) -> tuple[str, str]:
    """The longest of these names that the text begins with, and the rest of the text."""
    (name,), rest = leading_names(text, names, 1)
    return name, rest


def several_names(text: str, names: Sequence[str]) -> list[str]:
    """With commas between them, or just spaces."""
    return leading_names(text, names, len(names))[0] if text else []


def _from_labels(typed: Mapping[str, str], game: AnyGame, lang: Language) -> dict[str, str]:
    """The words on the set-up form do as well as the names: `velocità=veloce` is `speed=fast`."""
    settings = (*game.settings, *TABLE_SETTINGS)
    by_name = {each.name: each for each in settings}
    labels = {each.name: lang.say(each.label) for each in settings}
    read = {}
    for name, value in typed.items():
        if setting := by_name.get(name) or by_name.get(_labelled(name, labels)):
            choices = {choice.value: lang.say(choice.label) for choice in setting.choices}
            is_exact = fold(value) in choices
            read[setting.name] = value if is_exact else _labelled(value, choices) or value
        else:
            return {name: value}  # It will be refused by this name, whatever else there is.
    return read


def _labelled(typed: str, labels: Mapping[str, str]) -> str:
    """The key of the one label that is this text, or has it for a word, in any gender or number."""
    wanted = fold(typed)
    folded = {key: fold(label) for key, label in labels.items()}
    meant = [key for key, label in folded.items() if label == wanted] or [
        key for key, label in folded.items() if _stem(wanted) in map(_stem, _WORD.findall(label))
    ]
    return meant[0] if len(meant) == 1 else ""


def _stem(word: str) -> str:
    return word[:-1] if len(word) > 4 and word[-1] in "aeio" else word
