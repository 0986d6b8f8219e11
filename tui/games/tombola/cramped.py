"""On a cramped stage: the number just called and, under it, as many of my cards as fit."""

from collections.abc import Sequence

from tui.art.canvas import Canvas, Sprite, blank
from tui.art.text import width_of
from tui.felt.lettering import PLAIN, STRONG
from tui.felt.stage import Box, Stage
from tui.games.tombola.call import call
from tui.games.tombola.cards import SQUEEZED, Face, card_sprite

_FORM = SQUEEZED[-1]
_WIDE, _TALL = _FORM.size
_SEAT_ROWS = 1


def call_and_cards(stage: Stage, called: tuple[int, ...], faces: Sequence[Face]) -> Sprite:
    """Where each thing lies depends on the stage and the count of cards, and never on the call."""
    across, room = (stage.width + 1) // (_WIDE + 1), stage.height - 1
    rows = [faces[first : first + across] for first in range(0, len(faces), across)]
    strips = _strips(stage, rows, room)
    hidden = len(faces) - sum(map(len, rows[: (room + 1) // _TALL]))
    note = stage.lang.trn("+{n} card", "+{n} cards", hidden) if hidden else ""
    spare = room - sum(strip.height for strip in strips)
    if hidden and spare:
        note = stage.lang.trn("+{n} card not shown", "+{n} cards not shown", hidden)
    has_row = bool(hidden and spare)
    top = 1 + (spare - has_row > _SEAT_ROWS)
    canvas = Canvas(blank(stage.width, top + room - spare + has_row, PLAIN))
    box = Box(0, 0, stage.width - (0 if has_row else width_of(note) + 1), top)
    canvas.place(0, 0, call(called, box, stage.look, stage.lang).sprite)
    for strip in strips:
        canvas.place((stage.width - strip.width) // 2, top, strip)
        top += strip.height
    x, y = ((stage.width - width_of(note)) // 2, top) if has_row else (box.width + 1, 0)
    canvas.write(x, y, note, STRONG)
    return canvas.sprite()


def _strips(stage: Stage, rows: Sequence[Sequence[Face]], room: int) -> list[Sprite]:
    """A row short, the first cards give up their top edge, and the edge below names them too."""
    rows = rows[: (room + 1) // _TALL]
    is_short = len(rows) * _TALL > room
    strips = []
    for index, row in enumerate(rows):
        canvas = Canvas(blank(len(rows[0]) * (_WIDE + 1) - 1, _TALL, PLAIN))
        above = rows[0] if is_short and index == 1 else ()
        for column, face in enumerate(above):
            edge = face._replace(label=_label(stage, f"↑{face.label}"), prize="")
            canvas.place(column * (_WIDE + 1), 0, card_sprite(edge, _FORM, stage.look).rows(0, 1))
        for column, face in enumerate(row):
            label = f"↑{above[column].label} ↓{face.label}" if above else face.label
            named = face._replace(label=_label(stage, label))
            canvas.place(column * (_WIDE + 1), 0, card_sprite(named, _FORM, stage.look))
        strips.append(canvas.sprite().rows(int(is_short and not index), _TALL))
    return strips


def _label(stage: Stage, which: str) -> str:
    """At a shared keyboard, it has its owner's name already."""
    return which if len(stage.mine) > 1 else stage.lang.tr("Yours: {which}", which=which)
