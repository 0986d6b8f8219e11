"""Kilòro on the felt: the cut as it stands, the race, and my three cards at my turn."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.cards import JOKER
from engine.games.kiloro import MEZZOKILORO, ROUNDS, Draw, Earn, Flip, Pass, Replace, Standing, View
from engine.games.protocol import Event
from engine.presentation.games.kiloro.words import WORDS
from engine.presentation.session.playback import Timing
from engine.presentation.words.language import Language
from tui.art import cards
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.felt import motion
from tui.felt.lettering import LIT, QUIET, line
from tui.felt.ring import Seating
from tui.felt.scene import Box, Glance, Piece, Scene, Shot, Spread, Stage, Target
from tui.games.kiloro.hands import TINY, Hand, back, face, hand_of, hand_sprite, labelled
from tui.games.kiloro.layout import Size, middle_of, places_of
from tui.games.kiloro.seats import Seat, legend, seat_sprite, seats_of
from tui.games.kiloro.spotlight import Sight, goal, sight_of, spotlight
from tui.games.kiloro.turn import asking

_TIMINGS: dict[type[Event], Timing] = {
    Flip: Timing(lands=0.6),
    Replace: Timing(lands=0.5),
    Pass: Timing(lands=0.8),
    Earn: Timing(rests=0.5),
    Draw: Timing(lands=0.6),
}
_SPECIAL_FLIP = Timing(lands=0.2)
"""Its beat is three times as long, and a slower turn would give the card away."""
_TURNED = 0.55
"""How far through a draw the card is face up, and its kilòri set off."""
_NAME, _SWING = 12, 10


class _Shared(NamedTuple):
    """What is the same for everyone with a window of one size."""

    seats: tuple[Seat, ...]
    tiles: tuple[Sprite, ...]
    sight: Sight
    pieces: tuple[Piece, ...]
    legend: str


class KiloroScene(Scene[View]):
    def headline(self, view: View, lang: Language) -> str:
        if view.manche == 0 or view.winner is not None:
            return goal(view, lang)
        if view.round == ROUNDS:
            return lang.tr("manche {manche} · the final", manche=view.manche)
        return lang.tr("manche {manche} · round {round} of 3", manche=view.manche, round=view.round)

    def timing(self, event: Event) -> Timing:
        if isinstance(event, Flip) and event.card in (JOKER, MEZZOKILORO):
            return _SPECIAL_FLIP
        return _TIMINGS.get(type(event), Timing())

    def spread(self, stage: Stage, shot: Shot[View]) -> Spread:
        view, look, lang = shot.view, stage.look, stage.lang
        places, last = places_of(stage, view), shot.told[-1] if shot.told else None
        boxes, centre, size = places.boxes, places.centre, places.boxes[0][2:]
        shared = _shared(_for_anyone(stage), size, centre, view, last, shot.coming, shot.due)
        tiles, pieces, targets = list(shared.tiles), shared.pieces, tuple[Target, ...]()
        for seat in stage.you:
            sitter = stage.sitters[seat]
            tiles[seat] = seat_sprite(sitter, shared.seats[seat], True, size, look, lang)
        if prompt := shot.prompt:
            heading, hand = _heading(stage, prompt.seat, shared.sight), hand_of(view, prompt.seat)
            moves = prompt.moves, shot.choice or prompt.moves[0]
            pieces, targets = asking(centre, view, heading, hand, *moves, look, lang)
        elif mine := _my_cards(stage, view, middle_of(centre).hand):
            # Each viewer has their own. As a tile, it leaves the rest of the felt for all to share.
            boxes = (*boxes, mine[0])
            tiles.append(mine[1])
        hint = WORDS.hint(view, stage.me, (), lang) if stage.you else ""
        loose = pieces, targets, f"{shared.legend}\n{hint}".strip(), view.scores
        return Spread(places.cloth, boxes, tiles, _names(places), centre, *loose)

    def glance(self, stage: Stage, shot: Shot[View], size: CardSize) -> Glance:
        """My three cards at my turn, and otherwise the one just turned."""
        view, look, last = shot.view, stage.look, shot.told[-1] if shot.told else None
        shown: tuple[Sprite, ...] = ()
        if shot.prompt:
            each = TINY if size is CardSize.TINY else CardSize.SMALL.value
            shown = (hand_sprite(hand_of(view, shot.prompt.seat), each, look, stage.lang),)
        elif isinstance(last, Flip | Draw):
            shown = (face(last.card, size.value, look),)
        return Glance([str(score) for score in view.scores], shown, scores=view.scores)

    def moving(
        self, stage: Stage, shot: Shot[View], event: Event, progress: float
    ) -> Iterable[Piece]:
        places, look = places_of(stage, shot.view), stage.look
        card = middle_of(places.centre).card
        match event:
            case Flip():
                return (_turning(card, event, progress, look),)
            case Replace() | Pass():
                return (_slide(places, card, event, progress, look),)
            case Draw():
                return _draw(places, card, event, progress, look)
        return motion.sparks(card.centred(card.width * 5 // 6, card.height - 2), progress)


@lru_cache(maxsize=4096)
def _for_anyone(stage: Stage) -> Stage:
    return replace(stage, mine=())


@lru_cache(maxsize=1024)
def _shared(
    stage: Stage,
    size: Size,
    centre: Box,
    view: View,
    last: Event | None,
    coming: Event | None,
    due: tuple[int, ...],
) -> _Shared:
    look, lang = stage.look, stage.lang
    seats, sight = seats_of(view, last, coming, due), sight_of(view, last, coming, lang)
    tiles = tuple(
        seat_sprite(sitter, seat, False, size, look, lang)
        for sitter, seat in zip(stage.sitters, seats, strict=True)
    )
    pieces = spotlight(middle_of(centre), view, sight, stage.sitters, look, lang)
    return _Shared(seats, tiles, sight, pieces, legend(seats, size, look, lang))


@lru_cache(maxsize=1024)
def _names(places: Seating) -> tuple[Box, ...]:
    """What reactions pop up beside. A row may be as wide as the felt."""
    if not places.listed:
        return places.boxes
    return tuple(Box(x, y, min(width, _NAME), 1) for x, y, width, _ in places.boxes)


def _heading(stage: Stage, seat: int, sight: Sight) -> tuple[str, str]:
    """The special card that brought this turn about, if any, and whose turn it is."""
    name, (shout, pen) = stage.sitters[seat].name, sight.shout
    turn = (
        stage.lang.tr("Your turn!") if stage.you else stage.lang.tr("Your turn, {name}!", name=name)
    )
    return shout if pen == LIT and not sight.prize else "", turn


def _my_cards(stage: Stage, view: View, box: Box | None) -> tuple[Box, Sprite] | None:
    if not (box and stage.you and view.manche and view.winner is None):
        return None
    if view.standings[stage.me] is Standing.OUT or not (hand := hand_of(view, stage.me)):
        return None
    return _hand_tile(hand, box, stage.look, stage.lang)


@lru_cache(maxsize=1024)
def _hand_tile(hand: Hand, box: Box, look: Look, lang: Language) -> tuple[Box, Sprite]:
    size = TINY if box.height == 1 else CardSize.SMALL.value
    sprite = labelled(line((lang.tr("Your cards"), QUIET)), hand_sprite(hand, size, look, lang))
    return box.centred(sprite.width, sprite.height), sprite


def _turning(box: Box, event: Flip | Draw, progress: float, look: Look) -> Piece:
    down, up = back(box[2:], look, isinstance(event, Draw)), face(event.card, box[2:], look)
    return Piece(box.x, box.y, cards.turning(down, up, progress, Colour.FELT))


def _slide(places: Seating, card: Box, event: Replace | Pass, progress: float, look: Look) -> Piece:
    """A card on its way, face down: from the stock, or from a neighbour."""
    start, end, over = card.middle, places.before(event.seat, 2), None
    if isinstance(event, Pass):
        start, end = end, places.before(event.to, 2)
        if places.listed:
            # Between rows it swings out, or it would move by one cell and be missed.
            inwards = _SWING if end[0] <= places.centre.middle[0] else -_SWING
            over = end[0] + inwards, (start[1] + end[1]) // 2
    sprite = back(CardSize.SMALL.value, look)
    return motion.carried(sprite, motion.along(start, end, progress, over))


def _draw(places: Seating, box: Box, draw: Draw, progress: float, look: Look) -> list[Piece]:
    if box.height < CardSize.MEDIUM.height:
        # Even the smallest window sees it large for a moment, over the list.
        width, height = CardSize.MEDIUM.value
        box = Box((places.cloth.width - width) // 2, 0, width, height)
    pieces = [_turning(box, draw, progress / _TURNED, look)]
    if progress > _TURNED:
        flown = (progress - _TURNED) / (1 - _TURNED)
        at = motion.along(box.middle, places.before(draw.seat), flown)
        pieces.append(motion.coin(at, flown, look))
    return pieces


SCENE = KiloroScene()
