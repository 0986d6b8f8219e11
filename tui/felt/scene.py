"""The scene that draws any game from its tableau.

`arrange` is called only when something has changed. What it returns says what moves at each frame.
The felt around it does the rest: timing, the waiting room, talk, pauses and the winner.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any, cast

from msgspec.structs import replace

from engine.games import AnyGame
from engine.games.common import round_from
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.spotlight import Snapshot, Spotlight
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from tui.art.cards import CardSize
from tui.art.text import width_of
from tui.felt import below, open_hands
from tui.felt.answers import answers, rows_for_buttons
from tui.felt.contents import Contents, contents_of
from tui.felt.flights import Flights
from tui.felt.hand_table.scene import arrange_hands
from tui.felt.hands import card_sprite
from tui.felt.middle import middle
from tui.felt.plaques import Plaque, is_brief
from tui.felt.ring import BESIDE_A_VALUE, Seating, along_the_top, seated, seating
from tui.felt.stage import Arrangement, Piece, Stage

Scene = Callable[[AnyGame, Stage, Snapshot[Any]], Arrangement]

_LARGEST = (84, 32)
"""Of the middle, unless it is a gallery."""
_UNDER_A_LIST = (4, 7)
"""The least rows that the middle keeps under a list of the seats, and what it would like."""


@cache
def scene_of(game: AnyGame) -> Scene:
    """Only a game that is played on grids of numbers has a scene of its own."""
    if tableau_of(game).has_centre:
        return arrange_hands
    if not tableau_of(game).has_grids:
        return arrange
    return cast(Scene, import_module(f"tui.games.{game.package}.scene").arrange)


def arrange(game: AnyGame, stage: Stage, now: Snapshot[Any]) -> Arrangement:
    contents = contents_of(game, now, stage.names, stage.look, stage.lang)
    style, spotlight, plaques = contents.style, contents.spotlight, contents.plaques
    if stage.is_cramped:
        plaques = tuple(_without_a_legend(plaque, stage.width) for plaque in plaques)
    places = _seating(game, stage, now, contents._replace(plaques=plaques))
    pieces, tile = tuple[Piece, ...](), None
    if places.cards and not spotlight.gallery:
        before = zip(places.cards, contents.seats.laid.seats, plaques, strict=True)
        pieces = tuple(
            Piece(box.x, box.y, card_sprite(seat.cards[0], CardSize.SMALL, style))
            for box, seat, plaque in before
            if plaque.card
        )
        plaques = tuple(plaque.without_card() for plaque in plaques)
    room = places.centre if spotlight.gallery else places.clear.within(*_LARGEST)
    offered, hint = answers(game, stage, now, spotlight, room), ""
    if tableau_of(game).hand > 1 and not tableau_of(game).is_open:
        top, under = room.split(
            below.rows_for(stage, room.height - offered.rows, game.private_hands)
        )
        if spotlight.rivals and not stage.is_cramped:
            pieces = below.rivals(spotlight.rivals, under, style)
        if (
            under.height
            and not (pieces or now.prompt)
            and (hand := _hand(game, stage, now, spotlight))
        ):
            tile = below.own_hand(hand, under, style, stage.lang)
        # Those who share a view share one middle, whether or not they have a hand under it.
        room = top if pieces or tile or not (game.private_hands or now.prompt) else room
    if tableau_of(game).is_open:
        mine = _hand_of(game, now.view, stage.me, "", stage.lang) if stage.you else None
        offered = open_hands.answers(game, stage, now, room)
        laid, tile, hint = open_hands.lay(room, spotlight, offered, mine, style, stage.lang)
    else:
        laid = middle(room, spotlight, offered, style, stage.lang)
    arrangement = seated(stage, places, plaques, (*pieces, *laid.pieces), laid.targets)
    if tile:
        arrangement.add_tile(*tile)
    if not stage.is_cramped:
        legend = contents.seats.legend * is_brief(places.size)
        arrangement.hint = _hint(game, stage, now, legend or hint)
        arrangement.moving = Flights(contents, places, laid).at
    arrangement.scores = contents.seats.scores
    return arrangement


def _without_a_legend(plaque: Plaque, width: int) -> Plaque:
    """Words take the place of a sign, unless they would leave room for only one seat."""
    fits = width_of(plaque.unsigned) <= width // 2 - BESIDE_A_VALUE
    return replace(plaque, brief=plaque.unsigned) if plaque.unsigned and fits else plaque


def _seating(game: AnyGame, stage: Stage, now: Snapshot[Any], contents: Contents) -> Seating:
    """A list goes beside one card, or over a hand. It is in playing order, and ends by score."""
    tableau, count, scores = tableau_of(game), len(stage.sitters), contents.seats.scores
    eye = now.due[0] if now.due else contents.spotlight.seat
    if stage.is_cramped:
        rows = stage.height - rows_for_buttons(stage, 0) * bool(stage.mine) - CardSize.SMALL.height
        return along_the_top(stage, contents.plaques, eye, max(1, rows))
    order = round_from(0, count, tableau.direction)
    if scores:
        order = iter(sorted(order, key=lambda seat: -scores[seat][0]))
    least, most = _UNDER_A_LIST
    rows = max(least, min(most, stage.height - (count + 1) // 2)) if tableau.hand > 1 else 0
    return seating(stage, eye, rows, order, lays_cards=tableau.hand == 1)


def _hand(
    game: AnyGame, stage: Stage, now: Snapshot[Any], spotlight: Spotlight
) -> Spotlight | None:
    """Mine or, for a watcher, that of the seat with the eye. Never one that is in sight already."""
    seat = stage.me if stage.you else spotlight.seat
    if seat is None:
        return None
    hand = _hand_of(game, now.view, seat, "" if stage.you else stage.names[seat], stage.lang)
    return None if hand and (seat, hand.cards) == (spotlight.seat, spotlight.cards) else hand


@lru_cache(maxsize=4096)
def _hand_of(game: AnyGame, view: Any, seat: int, whose: str, lang: Language) -> Spotlight | None:
    return tableau_of(game).hand_of(view, seat, whose, lang)


def _hint(game: AnyGame, stage: Stage, now: Snapshot[Any], legend: str) -> str:
    hope = tableau_of(game).hope(now.view, stage.mine, stage.names, stage.lang)
    if stage.you and not hope:
        hope = words_of(game).hint(now.view, stage.me, stage.names, stage.lang)
    return f"{legend}\n{hope}".strip()
