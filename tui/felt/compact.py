"""Any game on a stage too small for its scene: the seats, a card, what happened, and buttons."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.games import AnyGame
from engine.games.protocol import Move, Prompt
from engine.money import Money
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.text import fit, width_of, wrap
from tui.felt.buttons import Button, button_row
from tui.felt.cloth import bare_cloth
from tui.felt.lettering import PLAIN, Run, line, stacked
from tui.felt.panel import targets_on
from tui.felt.plaques import Glow, Plaque, plaque_sprite
from tui.felt.ring import in_view, more
from tui.felt.scene import Box, Piece, Scene, Shot, Spread, Stage, ViewT, scene_of

_SEAT_WIDTH, _WITH_A_TAG = 15, 22
_BESIDE_A_VALUE = 8
_SIZES = (CardSize.MEDIUM, CardSize.SMALL)
_TALL_BUTTONS_FROM = 8
_LEAST_TEXT = 12


class CompactScene(Scene[ViewT]):
    """A scene with more to show than a glance, while this keyboard is being asked nothing."""

    def instead_of_glance(self, stage: Stage, shot: Shot[ViewT]) -> Sprite | None:
        """It may fill the stage. The seats have the rows that it leaves."""
        return None

    def instead_of_buttons(self, stage: Stage, shot: Shot[ViewT], rows: int) -> Sprite | None:
        return None


def compact(stage: Stage, game: AnyGame, shot: Shot[Any], latest: str) -> tuple[Spread, bool]:
    """And whether it tells the `latest` event, as it does for a scene with no caption."""
    tall = stage.height >= _TALL_BUTTONS_FROM
    foot = (3 if tall else 1) if stage.mine else 0
    rows = max(1, stage.height - foot - CardSize.SMALL.height)
    room = stage.height - foot - min(rows, -(-len(stage.sitters) // _columns(stage, ())))
    size = next((size for size in _SIZES if size.height <= room), CardSize.TINY)
    scene = scene_of(game)
    glance = scene.glance(stage, shot, size)
    plaques = [
        Plaque(value, glow=Glow.DUE if seat in shot.due else Glow.PLAIN)
        for seat, value in enumerate(glance.holdings or [""] * len(stage.sitters))
    ]
    focus, below = shot.due[0] if shot.due else None, None
    if isinstance(scene, CompactScene) and not shot.prompt:
        if whole := scene.instead_of_glance(stage, shot):
            spread = seats_along_the_top(stage, plaques, focus, stage.height - whole.height)
            return replace(spread, pieces=[Piece(0, spread.centre.y, whole)]), False
        below = scene.instead_of_buttons(stage, shot, foot)
    rows = min(rows, stage.height - foot - size.height)
    spread = seats_along_the_top(stage, plaques, focus, rows)
    middle = spread.centre._replace(height=spread.centre.height - foot)
    caption = glance.caption
    if shot.prompt and not caption:
        names = tuple(sitter.name for sitter in stage.sitters)
        caption = "\n".join(words_of(game).secrets(shot.view, names, stage.lang))
    pieces, targets = _side_by_side(middle, glance.cards, caption or latest, stage), []
    if below:
        pieces.append(Piece((stage.width - below.width) // 2, stage.height - below.height, below))
    if shot.prompt:
        buttons = _answers(game, shot.prompt, shot.choice or shot.prompt.moves[0], stage.lang)
        row = button_row(buttons, stage.width, stage.look, tall=tall)
        x, y = (stage.width - row.sprite.width) // 2, stage.height - row.sprite.height
        pieces.append(Piece(x, y, row.sprite))
        targets = row.targets_at(x, y)
        for offer in (stage.lang.tr("v to look"), stage.lang.tr("v for the odds")):
            targets += targets_on(pieces, offer, "card")
    return replace(spread, pieces=pieces, targets=targets, scores=glance.scores), not caption


def seats_along_the_top(
    stage: Stage, plaques: Sequence[Plaque], focus: int | None, most_rows: int
) -> Spread:
    """As many as fit, and always me and `focus`. The rest of the stage is its centre."""
    seats, width = len(stage.sitters), stage.width
    columns = _columns(stage, plaques)
    rows = min(most_rows, -(-seats // columns))
    shown = _shown(seats, rows * columns, stage.me, focus)
    if rows:
        columns = min(columns, -(-min(seats, rows * columns) // rows))
    across = min(width // columns, 2 * _SEAT_WIDTH)
    left, size = (width - across * columns) // 2, (across, 1)
    tiles = [
        plaque_sprite(
            stage.sitters[seat], plaques[seat], seat in stage.you, size, stage.look, stage.lang
        )
        for seat in shown
    ]
    if len(shown) < min(seats, rows * columns):
        tiles.append(more(seats - len(shown), across, stage.lang))
    boxes = [Box(left + n % columns * across, n // columns, *size) for n in range(len(tiles))]
    rest = boxes[-1] if len(tiles) > len(shown) else Box(0, 0, 0, 0)
    box_of = dict(zip(shown, boxes, strict=False))
    by_seat = [box_of.get(seat, rest) for seat in range(seats)]
    clear = Box(0, rows, width, stage.height - rows)
    return Spread(bare_cloth(width, stage.height), boxes, tiles, by_seat, clear)


def _columns(stage: Stage, plaques: Sequence[Plaque]) -> int:
    """A name may be cut short, but an amount never."""
    is_tagged = any(sitter.absence for sitter in stage.sitters)
    for_names = max(2, stage.width // (_WITH_A_TAG if is_tagged else _SEAT_WIDTH))
    widest = max((width_of(plaque.value) for plaque in plaques), default=0)
    return max(1, min(len(stage.sitters), for_names, stage.width // (widest + _BESIDE_A_VALUE)))


def _shown(seats: int, cells: int, me: int, focus: int | None) -> tuple[int, ...]:
    if cells >= min(seats, 3):
        return in_view(range(seats), cells, me, focus)
    other = (me + 1) % seats if focus in (None, me) else focus
    return (me, other or 0)[:cells]


def _side_by_side(box: Box, cards: Sequence[Sprite], text: str, stage: Stage) -> list[Piece]:
    """The cards, then the words. Of more cards than fit, the latest are kept."""
    while (left := sum(card.width + 1 for card in cards)) > box.width - _LEAST_TEXT:
        cards = cards[1:]
    room = box.width - left - 1
    parts = text.splitlines()
    rows = [row for part in parts for row in wrap(part, room)]
    if len(rows) > box.height:
        rows = wrap(" · ".join(parts), room)
    if len(rows) > box.height > 0:
        rows[box.height - 1 :] = [fit(" ".join(rows[box.height - 1 :]), room, stage.look)]
    wide = max(map(width_of, rows), default=0)
    runs: list[Run] = [(row + " " * (wide - width_of(row)), PLAIN) for row in rows]
    x, pieces = box.centred(left + wide, 1).x, []
    for sprite in (*cards, stacked(map(line, runs))):
        pieces.append(Piece(x, box.centred(1, sprite.height).y, sprite))
        x += sprite.width + 1
    return pieces


def _answers(game: AnyGame, prompt: Prompt, choice: Move, lang: Language) -> tuple[Button, ...]:
    verbs = {verb.name: verb for verb in words_of(game).verbs}

    def answer(move: Move) -> Button:
        verb, lit = verbs[move.verb], move == choice
        label = verb.as_default or verb.label
        if move.target is None:
            key = lang.tr("space") if lit else "".join(verb.keys[:1])
            return Button(lang.say(label.full), move, key, lit)
        if not prompt.amounts:
            return Button(lang.tr("Card {n}", n=move.target + 1), move, lit=lit)
        currency = prompt.amounts.currency
        which = lang.money(Money(move.target, currency)) if currency else str(move.target)
        return Button(f"{lang.say(label.short or label.full)} {which}", move, lit=lit)

    if prompt.amounts:
        return Button("-", "less"), answer(choice), Button("+", "more")
    return tuple(map(answer, sorted(prompt.moves, key=lambda move: move.target or 0)))
