"""How the game stands: the prizes, who is one number away, and the people at the table."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from engine.games.tombola import Purse, View
from engine.presentation.games.tombola.prizes import (
    MOST_NAMED,
    TAKES,
    money,
    one_away,
    some_of,
    title,
    winning_seats,
)
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Look, Pen
from tui.art.text import centre, fit, width_of
from tui.felt.lettering import LIT, PLAIN, QUIET, Run, line
from tui.felt.plaques import Glow, Plaque, plaque_sprite
from tui.felt.stage import Box, Stage

_NEAR = Pen(Colour.SKY, Colour.FELT, bold=True)
_PLAQUE = (21, 30)
"""The least and the greatest width."""


@lru_cache(maxsize=256)
def prizes(view: View, names: Names, box: Box, look: Look, lang: Language) -> Sprite:
    """A row for each, if there is room. If not, as many as fit from the one at stake on."""
    canvas = Canvas(blank(box.width, box.height, PLAIN))
    if box.height == 1:
        chips = _chips(view, box.width, lang)
        canvas.place((box.width - chips.width) // 2, 0, chips)
        return canvas.sprite()
    amounts = [lang.money(money(purse.amount, view)) for purse in view.purses]
    widest = max(map(len, amounts))
    for y, (purse, amount) in enumerate(zip(view.purses, amounts, strict=True)):
        start = f" {_sign(purse, view)} {title(purse.name):<10}{amount:>{widest}}  "
        room = box.width - len(start)
        about = lang.say(TAKES[purse.name]) if purse.is_open else _who(purse, names, room, lang)
        text = start + fit(about, room, look)
        canvas.write(0, y, text + " " * (box.width - width_of(text)), _pen(purse, view))
    return canvas.sprite()


@lru_cache(maxsize=256)
def near(
    purse: Purse | None,
    seats: tuple[int, ...],
    names: Names,
    width: int,
    look: Look,
    lang: Language,
) -> Sprite:
    text = ""
    if seats:
        texts = [one_away(purse, seats, names, lang, most) for most in range(2 * MOST_NAMED, 1, -1)]
        count = lang.trn("{n} player is one away.", "{n} players are one away.", len(seats))
        text = next((text for text in texts if width_of(text) <= width), count)
    return line((centre(fit(text, width, look), width), _NEAR))


def people(stage: Stage, view: View, box: Box, spare: Box) -> tuple[dict[Box, Sprite], list[Box]]:
    """A line for each seat, and where its reactions pop up. Those in the news are listed first."""
    boxes, look, lang = _places(box, len(stage.sitters)), stage.look, stage.lang
    plaques, listed = _plaques(view, lang), _listed(view, len(boxes))
    tiles, seats = {}, [spare._replace(height=1)] * len(stage.sitters)
    for seat, place in zip(listed, boxes, strict=False):
        sitter, mine, size = stage.sitters[seat], seat in stage.you, (place.width, 1)
        tiles[place] = plaque_sprite(sitter, plaques[seat], mine, size, look, lang)
        seats[seat] = place
    if len(listed) < len(boxes):
        rest = lang.trn("{n} other", "{n} others", len(plaques) - len(listed))
        tiles[boxes[-1]] = line((f" + {rest}".ljust(boxes[-1].width), QUIET))
    return tiles, seats


@lru_cache(maxsize=256)
def _places(box: Box, count: int) -> tuple[Box, ...]:
    most = (box.width + 1) // (_PLAQUE[0] + 1)
    if not most or box.height < (1 if count <= most else 2):
        return ()
    rows = min(box.height, ceil(count / most))
    columns = min(most, ceil(count / rows))
    across = min((box.width + 1) // columns, _PLAQUE[1] + 1)
    left = box.centred(columns * across - 1, 0).x
    return tuple(
        Box(left + index // rows * across, box.y + index % rows, across - 1, 1)
        for index in range(min(count, rows * columns))
    )


@lru_cache(maxsize=256)
def _listed(view: View, room: int) -> Sequence[int]:
    seats = range(len(view.bought))
    if len(seats) <= room:
        return seats
    won = sorted((seat for seat in seats if view.won[seat]), key=lambda seat: -view.won[seat])
    first = dict.fromkeys((*view.winners, *view.choosing, *view.near_seats, *won, *seats))
    return tuple(first)[: max(0, room - 1)]


@lru_cache(maxsize=64)
def _plaques(view: View, lang: Language) -> tuple[Plaque, ...]:
    glows = dict.fromkeys(view.near_seats, Glow.DUE)
    glows |= dict.fromkeys(view.winners, Glow.WINS)

    def value(seat: int) -> str:
        if view.won[seat]:
            return f"+{lang.money(money(view.won[seat], view))}"
        count = view.bought[seat]
        return lang.trn("{n} card", "{n} cards", count) if count else lang.tr("choosing")

    seats = range(len(view.bought))
    return tuple(Plaque(value(seat), glow=glows.get(seat, Glow.PLAIN)) for seat in seats)


def _chips(view: View, width: int, lang: Language) -> Sprite:
    runs: list[Run] = []
    for purse in view.purses:
        if purse == view.at_stake:
            runs.append((f" {title(purse.name)} {lang.money(money(purse.amount, view))} ", LIT))
        elif purse.is_open:
            runs.append((f" {title(purse.name)} ", QUIET))
    while len(runs) > 1 and line(*runs).width > width:
        runs.pop()
    return line(*runs)


def _sign(purse: Purse, view: View) -> str:
    return "★" if purse.winners else "▶" if purse == view.at_stake else " "


def _pen(purse: Purse, view: View) -> Pen:
    return LIT if purse == view.at_stake else PLAIN if purse.winners else QUIET


def _who(purse: Purse, names: Names, width: int, lang: Language) -> str:
    seats = winning_seats(purse)
    texts = [lang.all_of(some_of(seats, names, lang, most)) for most in range(MOST_NAMED, 1, -1)]
    return next((text for text in texts if width_of(text) <= width), texts[-1])
