"""What a game's tableau has to show at one moment, before any of it is given a place.

It is the same from any seat and at any size, so all who share a view share it.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from engine.games import AnyGame
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import (
    Card,
    Fly,
    Motion,
    Seat,
    Status,
    Tableau,
    Tone,
    seat_at,
)
from engine.presentation.tableau.spotlight import Snapshot, Spotlight, Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.felt.hands import CardStyle, card_sprite, chip
from tui.felt.plaques import Glow, Plaque

_GLOWS = {Tone.GOOD: Glow.GAINS, Tone.BAD: Glow.LOSES, Tone.GOLD: Glow.DUE}
_INKS = {
    Tone.GOOD: Colour.SKY,
    Tone.BAD: Colour.ROSE,
    Tone.GOLD: Colour.GOLD,
    Tone.FADED: Colour.MUTED,
}


class Seats(NamedTuple):
    """What a view says of them, whatever is happening."""

    laid: Tableau
    plaques: tuple[Plaque, ...]
    legend: str
    scores: Sequence[tuple[int, str]]


class Contents(NamedTuple):
    style: CardStyle
    spotlight: Spotlight
    seats: Seats
    plaques: tuple[Plaque, ...]
    """Those of `seats`, lit for what is happening."""
    timing: Timing
    motions: Sequence[Motion]
    turned: Sequence[tuple[Card | None, Card | None]]
    """Each card in the middle, as it is and as it will be once the event has landed."""


@lru_cache(maxsize=2048)
def contents_of(
    game: AnyGame, now: Snapshot[Any], names: Names, look: Look, lang: Language
) -> Contents:
    tableau, event = tableau_of(game), now.event
    style = CardStyle(look, tableau.pack == "french", tableau.suits_count)
    seats = _seats(game, now.view, names, style, lang)
    spotlight = tableau.draw_for_dealer(event, names, lang) or tableau.spotlight(
        now, seats.laid, names, lang
    )
    spotlight = replace(spotlight, aside=tableau.aside(now, seats.laid, lang))
    plaques = list(seats.plaques)
    for seat, glow in () if seats.scores else _glows(spotlight, now.due).items():
        plaques[seat] = replace(plaques[seat], glow=glow)
    timing = tableau.timing(event) if event else Timing()
    motions = tableau.motions(event, now.after or now.view, lang) if event and any(timing) else ()
    turned = []
    if now.coming and timing.turns:
        landed = Snapshot(now.after, (*now.told, now.coming), is_shared=now.is_shared)
        after = contents_of(game, landed, names, look, lang).spotlight
        turned = list(zip(_shown(spotlight), _shown(after), strict=False))
    for each in motions if now.coming and tableau.hand == 1 else ():
        # A card that is in the air is in nobody's hand.
        if isinstance(each, Fly) and each.card and (lifted := seat_at(each.origin)) is not None:
            plaques[lifted] = plaques[lifted].without_card()
    return Contents(style, spotlight, seats, tuple(plaques), timing, motions, turned)


def _glows(spotlight: Spotlight, due: tuple[int, ...]) -> dict[int, Glow]:
    """Whoever is due outshines the rest. While nobody is, the seat that has the eye is lit."""
    glows = {} if due or spotlight.seat is None else {spotlight.seat: Glow.DUE}
    glows |= {seat: _GLOWS[tone] for seat, tone in spotlight.tones}
    return glows | dict.fromkeys(due, Glow.DUE)


def _shown(spotlight: Spotlight) -> Sequence[Card | None]:
    return [pile.card for pile in spotlight.gallery] or spotlight.cards


@lru_cache(maxsize=2048)
def _seats(game: AnyGame, view: Any, names: Names, style: CardStyle, lang: Language) -> Seats:
    tableau = tableau_of(game)
    laid = tableau.lay(view, names, lang)
    seats, scores = laid.seats, []
    if laid.verdict:
        scores = [(seat.amount.count if seat.amount else 0, _status(seat).value) for seat in seats]
    if laid.verdict and tableau.hand > 1:
        # The scores are all that matters now.
        seats = tuple(Seat(has_won=seat.has_won, status=_status(seat)) for seat in seats)
    if tableau.is_open:
        # A plaque has no room for a card that goes by its name.
        seats = tuple(replace(seat, cards=()) for seat in seats)
    legends = {seat.status.legend for seat in seats if seat.status} - {""}
    plaques = tuple([_plaque(seat, style) for seat in seats])
    return Seats(laid, plaques, "  ".join(sorted(legends)), scores)


def _status(seat: Seat) -> Status:
    value = seat.amount.text if seat.amount else ""
    return seat.status or Status(value, note=seat.note, tone=seat.tone, total=seat.total)


@lru_cache(maxsize=4096)
def _plaque(seat: Seat, style: CardStyle) -> Plaque:
    """Of several cards it has the last that counts and, where there is room, the faded ones."""
    status = _status(seat)
    is_out = status.tone is Tone.FADED
    face_up = [card for card in seat.cards if card.identity]
    counting = [card for card in face_up if card.tone is not Tone.FADED]
    card = counting[-1] if counting else seat.cards[0] if len(seat.cards) == 1 else None
    tiny = card_sprite(card, CardSize.TINY, style, Colour.PANEL) if card else None
    faded = [card_sprite(each, CardSize.TINY, style) for each in face_up if each not in counting]
    return Plaque(
        status.value,
        status.coins,
        Glow.WINS if seat.has_won else Glow.OUT if is_out else Glow.PLAIN,
        seat.is_dealer,
        chip(status.total, style.look) if status.total else tiny,
        status.note,
        _INKS.get(seat.tone if is_out else status.tone, Colour.CREAM),
        status.brief,
        status.unsigned,
        () if is_out else tuple(sprite.glyphs[0] for sprite in faded),
        has_cards=bool(seat.cards),
    )
