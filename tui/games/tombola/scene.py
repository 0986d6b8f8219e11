"""Tombola on the felt: the number just called, the tabellone, and this keyboard's cards."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import pi, sin

from msgspec.structs import replace

from engine.games.protocol import Event
from engine.games.tombola import Number, Shout, View
from engine.presentation.games.tombola.my_cards import hope_of
from engine.presentation.games.tombola.prizes import (
    money,
    one_away,
    prizes_of,
    some_of,
    title,
    wanted_on,
)
from engine.presentation.session.playback import Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from engine.text.cleaning import BOT_MARK
from tui.art.canvas import Sprite, blank
from tui.art.cards import CardSize
from tui.felt import motion
from tui.felt.cloth import bare_cloth
from tui.felt.compact import CompactScene
from tui.felt.lettering import PLAIN
from tui.felt.scene import Box, Glance, Mark, Piece, Shot, Sitter, Spread, Stage
from tui.games.tombola import standing
from tui.games.tombola.board import board
from tui.games.tombola.call import call, counter, shout
from tui.games.tombola.cards import FRAMES, Face, card_sprite, cells
from tui.games.tombola.cramped import call_and_cards
from tui.games.tombola.layout import Layout, layout
from tui.games.tombola.sale import sale

_TIMINGS: dict[type[Event], Timing] = {Number: Timing(lands=0.3), Shout: Timing(rests=0.7)}

Held = tuple[int, int]
"""A seat, and which of its cards."""


class TombolaScene(CompactScene[View]):
    def headline(self, view: View, lang: Language) -> str:
        if view.at_stake is None:
            return lang.tr("{price} a card", price=money(view.rules.price, view))
        return f"{view.at_stake.name} {lang.money(money(view.at_stake.amount, view))}"

    def timing(self, event: Event) -> Timing:
        return _TIMINGS.get(type(event), Timing())

    def spread(self, stage: Stage, shot: Shot[View]) -> Spread:
        view, look, lang = shot.view, stage.look, stage.lang
        cloth, whole = bare_cloth(stage.width, stage.height), Box(0, 0, stage.width, stage.height)
        if not view.cards[-1]:
            pieces, targets, room = sale(stage, shot)
            tiles, seats = _people(stage, view, room, whole._replace(height=1))
            return Spread(cloth, tuple(tiles), tuple(tiles.values()), seats, whole, pieces, targets)
        plan, names = _layout(stage, view), _names(stage.sitters)
        tiles, seats = _people(
            stage, view, plan.people, plan.near if plan.near.height else plan.board
        )
        tiles[plan.board] = board(view.called, plan.board_style, look)
        if plan.prizes.height:
            tiles[plan.prizes] = standing.prizes(view, names, plan.prizes, look, lang)
        if plan.near.height:
            near = view.at_stake, view.near_seats, names
            tiles[plan.near] = standing.near(*near, plan.near.width, look, lang)
        marks = []
        for box, (seat, index) in zip(
            plan.cards, _in_view(stage, shot, len(plan.cards)), strict=True
        ):
            face = _face(stage, shot, seat, index)
            tiles[box] = card_sprite(face, plan.form, look)
            if shot.unmarked:
                marks += [(cell, (seat, n)) for n, cell in cells(face.card, plan.form, box)]
        return Spread(
            cloth,
            tuple(tiles),
            tuple(tiles.values()),
            seats,
            plan.centre,
            (_call(stage, shot, plan.call, names),),
            hint=_hint(stage, view, plan, names),
            marks=marks,
        )

    def glance(self, stage: Stage, shot: Shot[View], size: CardSize) -> Glance:
        view, lang = shot.view, stage.lang
        return Glance([lang.money(money(amount, view)) if amount else "" for amount in view.won])

    def instead_of_glance(self, stage: Stage, shot: Shot[View]) -> Sprite | None:
        """Nothing here can be clicked, so the numbers cover themselves."""
        view, shot = shot.view, replace(shot, unmarked=None)
        if not view.cards[-1]:
            return None
        faces = [_face(stage, shot, *each) for each in _held(stage, view)]
        return call_and_cards(stage, view.called, faces)

    def to_mark(self, event: Event, view: View, seats: Sequence[int]) -> Iterable[Mark]:
        if not isinstance(event, Number):
            return ()
        number = event.number
        return [
            (seat, number) for seat in seats for card in view.cards[seat] if number in card.covered
        ]

    def moving(
        self, stage: Stage, shot: Shot[View], event: Event, progress: float
    ) -> Iterable[Piece]:
        box = _layout(stage, shot.view).call
        if isinstance(event, Number):
            # The counter rolls in face down.
            disc = counter(None, box.height, stage.look)
            way = round((box.width - disc.width - 1) * (1 - sin(progress * pi / 2)))
            return (Piece(box.x + 1 + way, box.y, disc),)
        assert isinstance(event, Shout)
        whole = Box(0, 0, stage.width, stage.height)
        return motion.confetti(whole if event.name == "tombola" else box, progress, stage.look)


def _layout(stage: Stage, view: View) -> Layout:
    return layout(stage.width, stage.height, sum(view.bought[seat] for seat in stage.mine))


@lru_cache(maxsize=64)
def _names(sitters: tuple[Sitter, ...]) -> Names:
    return tuple(sitter.name + BOT_MARK * sitter.bot for sitter in sitters)


def _people(
    stage: Stage, view: View, room: Box, elsewhere: Box
) -> tuple[dict[Box, Sprite], list[Box]]:
    """Their tiles, and where each one's reactions pop up."""
    tiles, seats = {}, [elsewhere._replace(height=1)] * len(stage.sitters)
    for seat, box, sprite in standing.people(stage, view, room):
        tiles[box] = sprite
        if seat is not None:
            seats[seat] = box
    return tiles, seats


def _call(stage: Stage, shot: Shot[View], box: Box, names: Names) -> Piece:
    view, lang = shot.view, stage.lang
    if isinstance(shot.coming, Number):
        return Piece(box.x, box.y, blank(box.width, box.height, PLAIN))
    for event in reversed(shot.told):
        if isinstance(event, Shout):
            who = lang.all_of(some_of(event.seats, names, lang, most=3))
            prize = lang.money(money(event.amount, view))
            return shout(title(event.name), f"{who} · {prize}", box, stage.look)
    return call(view.called, box, stage.look, lang)


def _held(stage: Stage, view: View) -> list[Held]:
    return [(seat, index) for seat in stage.mine for index in range(view.bought[seat])]


def _in_view(stage: Stage, shot: Shot[View], room: int) -> list[Held]:
    """Where not all fit: those with a number to cover, and then the nearest to a prize."""
    view = shot.view
    held = _held(stage, view)
    if len(held) <= room:
        return held
    near = {(each.seat, each.card) for each in view.near}

    def urgency(each: Held) -> tuple[bool, bool, int]:
        card = view.cards[each[0]][each[1]]
        return not _lit(shot, *each), each not in near, card.left

    return sorted(sorted(held, key=urgency)[:room], key=held.index)


def _lit(shot: Shot[View], seat: int, index: int) -> frozenset[int]:
    covered = shot.view.cards[seat][index].covered
    if shot.unmarked is None:
        return covered.intersection(shot.view.called[-1:])
    return frozenset(number for number in covered if (seat, number) in shot.unmarked)


def _face(stage: Stage, shot: Shot[View], seat: int, index: int) -> Face:
    view, is_shared = shot.view, len(stage.mine) > 1
    label = f"{index + 1} {stage.sitters[seat].name}" if is_shared else str(index + 1)
    frame = FRAMES[(stage.mine.index(seat) if is_shared else index) % len(FRAMES)]
    wanted = wanted_on(view, seat, index)
    *_, prize = "", *prizes_of(view, seat, index)
    return Face(view.cards[seat][index], label, frame, _lit(shot, seat, index), wanted, prize)


def _hint(stage: Stage, view: View, plan: Layout, names: Names) -> str:
    lang, held = stage.lang, sum(view.bought[seat] for seat in stage.mine)
    if stage.you and (hope := hope_of(view, stage.me, lang)):
        return hope
    if len(plan.cards) < held:
        shown = len(plan.cards)
        return lang.tr("{shown} of {count} cards in view: all count.", shown=shown, count=held)
    return "" if plan.near.height else one_away(view.at_stake, view.near_seats, names, lang, most=2)


SCENE = TombolaScene()
