"""Finding a command by its word, and the help that lists them."""

import difflib
from collections.abc import Iterable
from functools import partial

from engine.games.settings import fold
from engine.phrases import Refused, excerpt, phrase
from engine.presentation.actions.action import Action, Topic
from engine.presentation.commands.call import Call
from engine.presentation.session.dialog_kinds import Reply, Sheet
from engine.presentation.words.language import Language


class Commands:
    """The actions that can be typed."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self.actions = tuple(action for action in actions if action.alias)
        self.words = {word: each for each in self.actions for word in each.words}

    def find(self, word: str) -> Action | None:
        """In either language, whatever its case and accents."""
        return self.words.get(fold(word).strip("'’:.!,\"“”«»"))

    def unknown(self, word: str) -> Refused:
        shown = excerpt(word)
        if close := difflib.get_close_matches(fold(shown), self.words, n=1, cutoff=0.7):
            reason = phrase(
                "There is no command “{word}”: did you mean {close}?", word=shown, close=close[0]
            )
        else:
            reason = phrase(
                "There is no command “{word}”: "
                "type help for the list, or say and your words to talk.",
                word=shown,
            )
        return Refused(reason)


def explain(call: Call, here: Commands, anywhere: Commands) -> Reply:
    """At a table the list has the moves of its game, and in the lobby those of every game."""
    lang = call.lang
    if call.text:
        word = call.text.split()[0].lstrip("/")
        action = here.find(word) or anywhere.find(word)
        if action is None:
            raise here.unknown(word)
        both = lang.tr(
            "In English it is {name}, and in Italian {alias}.", name=action.name, alias=action.alias
        )
        return Reply([f"{_explained(action, lang)} {both}"])
    listed = here if call.update.table else anywhere
    usable = [each for each in listed.actions if call.session.venue or not each.online]
    lines = [lang.tr("Type one command a line. What is in [brackets] may be left out.")]
    for topic in Topic:
        lines.append(f"{lang.say(topic.value)}:")
        lines += [f"  {_explained(action, lang)}" for action in usable if action.topic is topic]
    return Reply(lines, on_screen=partial(Sheet, phrase("Help"), lambda: lines))


def _explained(action: Action, lang: Language) -> str:
    return f"{action.usage(lang)}: {lang.say(action.help)}"
