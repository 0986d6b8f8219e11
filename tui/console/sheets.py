"""What there is to read in the console: one row in full, and the commands."""

from collections.abc import Iterator, Sequence

from engine.phrases import Phrase, phrase
from engine.presentation.session.dialog_kinds import Item, Sheet
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Block, Labelled, Lead, SmallPrint
from tui.console.commands import COMMANDS, NOTES


def details(heading: Phrase, facts: Sequence[tuple[str, str]], items: Sequence[Item] = ()) -> Sheet:
    """The row's own keys work here as they do in the list."""
    blocks = [Labelled(f"{label}: ", value) for label, value in facts]
    return Sheet(heading, lambda: blocks, lambda: items, slim=True)


def help_sheet(lang: Language) -> Sheet:
    def blocks() -> Iterator[Block]:
        yield Lead(lang.tr("Press / to type any of these."))
        usages = {command: command._replace(flags=()).usage for command in COMMANDS.values()}
        width = max(map(len, usages.values())) + 2
        for command, usage in usages.items():
            yield Labelled(usage.ljust(width), lang.say(command.summary))
        yield ""
        yield from (SmallPrint(lang.say(note)) for note in NOTES.values())

    return Sheet(phrase("Commands"), blocks)
