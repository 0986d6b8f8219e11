"""Tombola on the felt: the number just called, the tabellone, and this keyboard's cards."""

from collections.abc import Iterable
from functools import partial
from math import pi, sin

from msgspec.structs import replace

from engine.games import AnyGame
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
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import Controls, Names
from tui.art.canvas import blank
from tui.felt import motion
from tui.felt.answers import buttons_of
from tui.felt.buttons import button_row
from tui.felt.cloth import bare_cloth
from tui.felt.lettering import PLAIN
from tui.felt.panel import PanelRow, panel
from tui.felt.plaques import Glow, Plaque
from tui.felt.ring import along_the_top, seated
from tui.felt.stage import Arrangement, Box, Piece, Stage
from tui.games.tombola import standing
from tui.games.tombola.board import board
from tui.games.tombola.call import call, counter, shout
from tui.games.tombola.cards import FRAMES, Face, card_sprite, cells
from tui.games.tombola.cramped import call_and_cards
from tui.games.tombola.layout import Layout, layout
from tui.games.tombola.sale import sale

Held = tuple[int, int]
"""A seat, and which of its cards."""


def arrange(game: AnyGame, stage: Stage, now: Snapshot[View]) -> Arrangement:
    laid = _cramped(game, stage, now) if stage.is_cramped else _roomy(game, stage, now)
    if not now.view.winners:
        return laid
    return replace(
        laid, scores=[(won, stage.lang.money(money(won, now.view))) for won in now.view.won]
    )


def _roomy(game: AnyGame, stage: Stage, now: Snapshot[View]) -> Arrangement:
    view, look, lang = now.view, stage.look, stage.lang
    cloth, whole = bare_cloth(stage.width, stage.height), Box(0, 0, stage.width, stage.height)
    if not view.cards[-1]:
        (pieces, targets, _), room = sale(game, stage, now)
        tiles, seats = standing.people(stage, view, room, whole._replace(height=1))
        return Arrangement(
            cloth, tuple(tiles), tuple(tiles.values()), seats, whole, pieces, targets
        )
    plan, names = layout(stage.width, stage.height, len(_held(stage, view))), stage.names
    tiles, seats = standing.people(
        stage, view, plan.people, plan.near if plan.near.height else plan.board
    )
    tiles[plan.board] = board(view.called, plan.board_style, look)
    if plan.prizes.height:
        tiles[plan.prizes] = standing.prizes(view, names, plan.prizes, look, lang)
    if plan.near.height:
        near = view.at_stake, view.near_seats, names
        tiles[plan.near] = standing.near(*near, plan.near.width, look, lang)
    marks = []
    for box, (seat, index) in zip(plan.cards, _in_view(stage, now, len(plan.cards)), strict=True):
        face = _face(stage, now, seat, index)
        tiles[box] = card_sprite(face, plan.form, look)
        if now.unmarked:
            marks += [(cell, (seat, n)) for n, cell in cells(face.card, plan.form, box)]
    return Arrangement(
        cloth,
        tuple(tiles),
        tuple(tiles.values()),
        seats,
        plan.centre,
        (_call(stage, now, plan.call, names),),
        hint=_hint(stage, view, plan, names),
        moving=partial(_moving, stage, plan.call, now.latest),
        marks=marks,
    )


def _cramped(game: AnyGame, stage: Stage, now: Snapshot[View]) -> Arrangement:
    """The cards are too small to click here, so the numbers cover themselves."""
    view, lang, now = now.view, stage.lang, replace(now, unmarked=None)
    plaques = tuple(
        Plaque(
            lang.money(money(won, view)) if won else "",
            glow=Glow.DUE if seat in now.due else Glow.PLAIN,
        )
        for seat, won in enumerate(view.won)
    )
    if view.cards[-1]:
        faces = [_face(stage, now, *each) for each in _held(stage, view)]
        cards = call_and_cards(stage, view.called, faces)
        rows, seat_rows = [PanelRow(0, cards)], stage.height - cards.height
    else:
        price = lang.tr(
            "The cards are on sale, at {price} each.", price=money(view.rules.price, view)
        )
        if now.prompt:
            price = words_of(game).ask(view, now.prompt, stage.names, lang, Controls.TOUCH)
        rows, seat_rows = [PanelRow(1, price)], stage.height // 4
    if now.prompt and now.choice and not view.cards[-1]:
        buttons = buttons_of(game, now.prompt, now.choice, 0, lang)
        rows.append(PanelRow(0, button_row(buttons, stage.width, stage.look, tall=seat_rows > 1)))
    places = along_the_top(stage, plaques, now.due[0] if now.due else None, seat_rows)
    pieces, targets, _ = panel(places.centre, rows, stage.height if view.cards[-1] else 0)
    return seated(stage, places, plaques, pieces, targets)


def _moving(stage: Stage, box: Box, event: Event | None, progress: float) -> Iterable[Piece]:
    if isinstance(event, Shout):
        whole = Box(0, 0, stage.width, stage.height)
        return motion.confetti(whole if event.name == "tombola" else box, progress, stage.look)
    # The counter rolls in face down.
    disc = counter(None, box.height, stage.look)
    way = round((box.width - disc.width - 1) * (1 - sin(progress * pi / 2)))
    return (Piece(box.x + 1 + way, box.y, disc),)


def _call(stage: Stage, now: Snapshot[View], box: Box, names: Names) -> Piece:
    view, lang = now.view, stage.lang
    if isinstance(now.coming, Number):
        return Piece(box.x, box.y, blank(box.width, box.height, PLAIN))
    for event in reversed(now.told):
        if isinstance(event, Shout):
            who = lang.all_of(some_of(event.seats, names, lang, most=3))
            prize = lang.money(money(event.amount, view))
            return shout(title(event.name), f"{who} · {prize}", box, stage.look)
    return call(view.called, box, stage.look, lang)


def _held(stage: Stage, view: View) -> list[Held]:
    return [(seat, index) for seat in stage.mine for index in range(view.bought[seat])]


def _in_view(stage: Stage, now: Snapshot[View], room: int) -> list[Held]:
    """Where not all fit: those with a number to cover, and then the nearest to a prize."""
    view = now.view
    held = _held(stage, view)
    if len(held) <= room:
        return held
    near = {(each.seat, each.card) for each in view.near}

    def urgency(each: Held) -> tuple[bool, bool, int]:
        card = view.cards[each[0]][each[1]]
        return not _lit(now, *each), each not in near, card.left

    return sorted(sorted(held, key=urgency)[:room], key=held.index)


def _lit(now: Snapshot[View], seat: int, index: int) -> frozenset[int]:
    covered = now.view.cards[seat][index].covered
    if now.unmarked is None:
        return covered.intersection(now.view.called[-1:])
    return frozenset(number for number in covered if (seat, number) in now.unmarked)


def _face(stage: Stage, now: Snapshot[View], seat: int, index: int) -> Face:
    view, is_shared = now.view, len(stage.mine) > 1
    label = f"{index + 1} {stage.sitters[seat].name}" if is_shared else str(index + 1)
    frame = FRAMES[(stage.mine.index(seat) if is_shared else index) % len(FRAMES)]
    wanted = wanted_on(view, seat, index)
    *_, prize = "", *prizes_of(view, seat, index)
    return Face(view.cards[seat][index], label, frame, _lit(now, seat, index), wanted, prize)


def _hint(stage: Stage, view: View, plan: Layout, names: Names) -> str:
    lang, held = stage.lang, len(_held(stage, view))
    if stage.you and (hope := hope_of(view, stage.me, lang)):
        return hope
    if len(plan.cards) < held:
        shown = len(plan.cards)
        return lang.tr("{shown} of {count} cards in view: all count.", shown=shown, count=held)
    return "" if plan.near.height else one_away(view.at_stake, view.near_seats, names, lang, most=2)
