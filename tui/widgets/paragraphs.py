"""The parts of a sheet, as paragraphs for a terminal."""

from collections.abc import Iterable, Iterator

from engine.presentation.words.lines import (
    Block,
    Columns,
    CopyLine,
    Labelled,
    Lead,
    Section,
    SmallPrint,
)
from tui.art.canvas import Sprite
from tui.art.cards import CardSize, of_either_pack
from tui.art.palette import Colour, Look
from tui.art.text import fit, width_of
from tui.widgets.prose import Paragraph

_NAME_COLUMN = 20
_INKS: dict[type, Colour] = {Lead: Colour.SKY, SmallPrint: Colour.MUTED}


def paragraphs_of(blocks: Iterable[Block], look: Look, *, wide: bool) -> Iterator[Paragraph]:
    for block in blocks:
        match block:
            case CopyLine():
                yield from (Paragraph(), Paragraph(block, Colour.GOLD), Paragraph())
            case str():
                yield Paragraph(block, _INKS.get(type(block), Colour.CREAM))
            case Labelled(label, text):
                yield Paragraph(text, lead=label)
            case Section(title, text):
                yield Paragraph(text, title=title, pictures=_pictures(block, wide, look))
            case Columns(headings, rows):
                columns = zip(headings, *(row.cells for row in rows), strict=True)
                widths = [max(map(width_of, column)) for column in columns]
                widths[0] = min(widths[0], _NAME_COLUMN if wide else _NAME_COLUMN // 2)
                yield Paragraph(lead=_aligned(headings, widths, look))
                for cells, is_loss in rows:
                    ink = Colour.ROSE if is_loss else Colour.CREAM
                    yield Paragraph(_aligned(cells, widths, look), ink)


def _pictures(section: Section, wide: bool, look: Look) -> tuple[Sprite, ...]:
    size = CardSize.MEDIUM if wide and len(section.cards) <= 2 else CardSize.SMALL
    return tuple(
        of_either_pack(card, section.french, size, look, Colour.PANEL) for card in section.cards
    )


def _aligned(cells: tuple[str, ...], widths: list[int], look: Look) -> str:
    name = fit(cells[0], widths[0], look)
    figures = map(str.rjust, cells[1:], widths[1:])
    return "  ".join([name + " " * (widths[0] - width_of(name)), *figures])
