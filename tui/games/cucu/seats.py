"""What each seat shows: its lives, its card as this viewer knows it, and what it did."""

from functools import lru_cache

from engine.cards import NeapolitanCard, value_of
from engine.games.common import DealerDraw, DealerTie
from engine.games.cucu import Block, Did, Jump, Keep, Swap, View
from engine.games.protocol import Event
from engine.money import Money
from engine.phrases import Phrase, phrase
from engine.presentation.words.language import Language
from tui.art import cards
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.felt.plaques import Glow, Plaque
from tui.felt.ring import Seating
from tui.felt.scene import Box, Piece, Shot, Stage

_DID = {
    Did.KEPT: phrase("kept"),
    Did.SWAPPED: phrase("swapped"),
    Did.BLOCKED: phrase("stopped"),
}
_LOWEST = phrase("lowest")
_MOST_COINS = 3
"""In a row, on a one-line plaque."""
_MARGIN = (6, 4)
"""The strip of felt in front of the seats, where their cards lie on a large table."""
_LEAST_WITHIN = (57, 18)

Held = NeapolitanCard | bool
"""A card that the viewer knows; or whether there is one, face down."""


def card_sprite(held: Held, size: CardSize, look: Look, paper: Colour = Colour.FELT) -> Sprite:
    if isinstance(held, str) and size in (CardSize.TINY, CardSize.SMALL):
        return cards.by_value(value_of(held), size, size.width, look, paper)
    if isinstance(held, str):
        return cards.neapolitan(held, size, look, paper)
    return (cards.back if held else cards.empty_slot)(size, look, paper)


def held_by(view: View, coming: Event | None) -> list[Held]:
    """By seat. A card that is in the air is in nobody's hand."""
    if view.hand == 0:
        return [card or False for card in view.draw or view.known]
    held: list[Held] = [card or has for card, has in zip(view.known, view.holding, strict=True)]
    if isinstance(coming, Swap):
        held[coming.seat] = False
        if isinstance(coming.other, int):
            held[coming.other] = False
    return held


@lru_cache(maxsize=256)
def card_spots(boxes: tuple[Box, ...], centre: Box) -> tuple[Box, tuple[Box, ...]]:
    """The felt that is left in the middle, and each seat's card. None, if they would not fit."""
    within = centre.centred(centre.width - 2 * _MARGIN[0], centre.height - 2 * _MARGIN[1])
    width, height = CardSize.SMALL.value
    spots = tuple(
        Box(
            max(centre.x, min(box.centred(width, height).x, centre.right - width)),
            max(centre.y, min(box.centred(width, height).y, centre.bottom - height)),
            width,
            height,
        )
        for box in boxes
    )
    apart = all(
        abs(one.x - other.x) > width or abs(one.y - other.y) >= height
        for index, one in enumerate(spots)
        for other in spots[:index]
    )
    roomy = within.width >= _LEAST_WITHIN[0] and within.height >= _LEAST_WITHIN[1]
    return (within, spots) if roomy and apart else (centre, ())


def seats_of(
    stage: Stage, shot: Shot[View], ring: Seating
) -> tuple[tuple[Plaque, ...], list[Piece]]:
    """The plaques; and the cards, if there is room to lay them on the felt instead."""
    view, look, lang = shot.view, stage.look, stage.lang
    spots, held = card_spots(ring.boxes, ring.centre)[1], held_by(view, shot.coming)
    glows, framed = _glows(shot), ring.boxes[0].height > 1
    plaques = [
        _plaque(
            lives,
            False if spots else held[seat],
            _LOWEST if seat in view.lowest else _DID.get(did) if did and not view.lowest else None,
            glows.get(seat),
            seat == view.dealer,
            framed,
            look,
            lang,
        )
        for seat, (lives, did) in enumerate(zip(view.lives, view.did, strict=True))
    ]
    if view.winner is not None:
        prize = lang.money(Money(view.prize, view.rules.currency))
        plaques[view.winner] = Plaque(prize, glow=Glow.WINS)
    laid = [
        Piece(spot.x, spot.y, card_sprite(card, CardSize.SMALL, look))
        for spot, card in zip(spots, held, strict=False)
        if card
    ]
    return tuple(plaques), laid


@lru_cache(maxsize=2048)
def _plaque(
    lives: int,
    held: Held,
    note: Phrase | None,
    glow: Glow | None,
    dealer: bool,
    framed: bool,
    look: Look,
    lang: Language,
) -> Plaque:
    return Plaque(
        "" if lives and framed else lives_in_brief(lives, lang),
        lives,
        glow or (Glow.PLAIN if lives else Glow.OUT),
        dealer,
        card_sprite(held, CardSize.TINY, look, Colour.PANEL) if held else None,
        lang.say(note) if note else "",
    )


def lives_in_brief(lives: int, lang: Language) -> str:
    return ("●" * lives if lives <= _MOST_COINS else f"●{lives}") if lives else lang.tr("out")


def _glows(shot: Shot[View]) -> dict[int, Glow]:
    if shot.due or shot.view.winner is not None:
        return dict.fromkeys(shot.due, Glow.DUE)
    match shot.coming or (shot.told[-1] if shot.told else None):
        case DealerTie(seats):
            return dict.fromkeys(seats, Glow.DUE)
        case Block(_, int(seat)) | Jump(_, seat) if not shot.coming:
            return {seat: Glow.DUE}
        case DealerDraw(seat) | Keep(seat) | Swap(seat) | Block(seat) | Jump(seat):
            return {seat: Glow.DUE}
    return dict.fromkeys(shot.view.lowest, Glow.LOSES)
