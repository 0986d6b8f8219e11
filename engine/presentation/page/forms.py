"""Any dialog, as a page draws it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from engine.presentation.dialogs.history import SummarySheet
from engine.presentation.dialogs.setup import SetUp
from engine.presentation.page.links import Link, handed
from engine.presentation.page.podium import Placing, placings
from engine.presentation.page.requests import Button, Request
from engine.presentation.page.table_menu import TiledMenu
from engine.presentation.session.dialog_kinds import Dialog, Item, Menu, Question, Sheet
from engine.presentation.tableau.model import Card, Pack, Part, french, neapolitan
from engine.presentation.words.language import Language
from engine.presentation.words.lines import (
    Block,
    Columns,
    CopyLine,
    Labelled,
    Lead,
    Section,
    SmallPrint,
)

ANSWER = "answer"
"""A question's one field."""

_STYLES: dict[type, str] = {Lead: "lead", SmallPrint: "small", CopyLine: "address"}


class _Text(Part, frozen=True, tag="text"):
    text: str
    style: str = ""


class _Labelled(Part, frozen=True, tag="labelled"):
    label: str
    text: str


class _Section(Part, frozen=True, tag="section"):
    title: str
    text: str
    cards: tuple[Card, ...] = ()
    pack: Pack = ""


class _Columns(Part, frozen=True, tag="columns"):
    headings: tuple[str, ...]
    rows: tuple[tuple[tuple[str, ...], bool], ...]


class _Podium(Part, frozen=True, tag="podium"):
    placings: tuple[Placing, ...]


class _Group(Part, frozen=True, tag="group"):
    lines: tuple[_Text, ...]
    fold: str = ""
    """If there is one, all that shows until it is tapped."""


_Block = _Text | _Labelled | _Section | _Columns | _Podium | _Group | Link


class _Field(Part, frozen=True):
    name: str
    label: str
    help: str
    value: str
    choices: tuple[tuple[str, str], ...] = ()
    placeholder: str = ""


class Form(Part, frozen=True):
    id: int
    heading: str
    blocks: tuple[_Block, ...] = ()
    items: tuple[Button, ...] = ()
    fields: tuple[_Field, ...] = ()
    button: str = ""
    footnote: str = ""
    to_copy: str = ""
    is_slim: bool = False
    from_the_end: bool = False
    error: str = ""
    at_fault: str = ""
    """The field that the error is about."""


def form_of(number: int, dialog: Dialog, lang: Language) -> Form:
    heading = lang.say(dialog.heading)
    match dialog:
        case Menu():
            signs = dialog.signs() if isinstance(dialog, TiledMenu) else None
            intro = _blocks(dialog.intro.splitlines(), lang)
            items = buttons(number, dialog.items(), signs)
            return Form(number, heading, intro, items, is_slim=dialog.slim)
        case Question():
            label, *more = dialog.intro.splitlines() or [heading]
            field = _Field(ANSWER, label, " ".join(more).strip(), dialog.value)
            return Form(number, heading, fields=(field,), button=lang.tr("OK"))
        case SummarySheet():
            return _summary(number, heading, dialog)
        case Sheet():
            blocks = list(dialog.blocks())
            return Form(
                number,
                heading,
                _folded(blocks, lang) if dialog.to_copy else _blocks(blocks, lang),
                buttons(number, dialog.items()),
                to_copy=_to_copy(blocks) if dialog.to_copy else "",
                from_the_end=dialog.from_the_end,
            )
    assert isinstance(dialog, SetUp)
    estimate = dialog.estimate()
    unset = estimate.placeholders if estimate else {}
    fields = tuple(
        _Field(f.name, f.label, f.help, f.value, tuple(f.choices.items()), unset.get(f.name, ""))
        for f in dialog.fields()
    )
    length = estimate.length if estimate else ""
    return Form(number, heading, fields=fields, button=dialog.button, footnote=length)


def buttons(
    dialog: int, items: Sequence[Item], signs: Mapping[str, str] | None = None
) -> tuple[Button, ...]:
    return tuple(
        Button(
            item.label,
            Request(dialog=dialog, item=index, text=item.label) if item.act else None,
            item.detail,
            signs.get(item.label, "") if signs and item.act else "",
            is_main="y" in (item.key, item.other_key),
        )
        for index, item in enumerate(items)
    )


def _summary(number: int, heading: str, sheet: SummarySheet) -> Form:
    lines = [block for block in sheet.blocks() if isinstance(block, str)]
    ranks = sheet.podium()
    runs = groupby(lines[len(ranks) :], bool)
    groups = [_Group(tuple(map(_text, run))) for is_text, run in runs if is_text]
    podium = [_Podium(placings(ranks))] if ranks else []
    items, text = buttons(number, sheet.items()), "\n".join([heading, "", *lines])
    return Form(number, heading, (*podium, *groups), items, to_copy=text)


def _folded(blocks: Sequence[Block], lang: Language) -> tuple[_Block, ...]:
    """What follows a link is about terminals, apart from the small print."""
    end = next((n for n, block in enumerate(blocks, 1) if _is_link(block)), len(blocks))
    after = [block for block in blocks[end:] if block and isinstance(block, str)]
    warnings = [line for line in after if isinstance(line, SmallPrint)]
    by_ssh = tuple(_text(line) for line in after if line not in warnings)
    fold = [_Group(by_ssh, lang.tr("For someone who uses a terminal"))] if by_ssh else []
    return (*_blocks([*blocks[:end], *warnings], lang), *fold)


def _is_link(block: Block) -> bool:
    return isinstance(block, CopyLine) and block.startswith(("http://", "https://"))


def _to_copy(blocks: Sequence[Block]) -> str:
    """Whoever is sent a link needs no word about terminals, only the sentence that opens it."""
    lines = [block for block in blocks if isinstance(block, str)]
    for number, line in enumerate(lines):
        if _is_link(line):
            return f"{lines[0]} {line}" if number == 1 else str(line)
    return "\n".join(lines)


def _blocks(blocks: Iterable[Block], lang: Language) -> tuple[_Block, ...]:
    return tuple(_block(block, lang) for block in blocks if block)


def _block(block: Block, lang: Language) -> _Block:
    match block:
        case Labelled(label, text):
            return _Labelled(label, text)
        case Columns(headings, rows):
            return _Columns(headings, tuple((row.cells, row.is_loss) for row in rows))
        case Section(title, text, names, is_french):
            pack: Pack = "french" if is_french else "neapolitan"
            cards = tuple((french if is_french else neapolitan)(name, lang) for name in names)
            return _Section(title, text, cards, pack if cards else "")
        case CopyLine() if _is_link(block):
            return handed(str(block))
    return _text(block)


def _text(line: str) -> _Text:
    return _Text(str(line), _STYLES.get(type(line), ""))
