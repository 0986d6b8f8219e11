"""Cucù on the felt: my own card large in the middle, and the others' face down round the ring."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.cards import NeapolitanCard
from engine.games.common import DealerDraw, DealerTie
from engine.games.cucu import (
    Block,
    Deal,
    Hand,
    Jump,
    Keep,
    Lose,
    Out,
    Rules,
    Showdown,
    Swap,
    View,
)
from engine.games.protocol import Event
from engine.money import Money
from engine.presentation.games.cucu.words import WORDS, asked_next, last_hand
from engine.presentation.session.playback import Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art import cards, coins
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.felt import motion
from tui.felt.lettering import GILT, PLAIN, QUIET, STRONG, Run, plate, ribbon
from tui.felt.middle import Middle, middle_of, pot_and_deck
from tui.felt.panel import PanelRow, panel, targets_on
from tui.felt.plaques import name_of
from tui.felt.ring import Seating, seated, seating
from tui.felt.scene import Box, Glance, Piece, Point, Scene, Shot, Spread, Stage, Target
from tui.games.cucu.choice import choices
from tui.games.cucu.seats import Held, card_spots, card_sprite, held_by, lives_in_brief, seats_of
from tui.games.cucu.showdown import showdown

_SHOWING = Timing(lands=0.25, rests=0.7)
"""A card is turned, and then has its way."""
_TIMINGS: dict[type[Event], Timing] = {
    Swap: Timing(lands=0.7),
    Block: _SHOWING,
    Jump: _SHOWING,
    Showdown: Timing(lands=0.2),
    Lose: Timing(lands=0.6),
}


class _Sight(NamedTuple):
    """The large card, whose it is, and the words beside it."""

    card: Held
    owner: str
    words: tuple[Run, ...] = ()
    shout: str = ""
    across: tuple[str, ...] = ()
    """Written over its back."""


class CucuScene(Scene[View]):
    def headline(self, view: View, lang: Language) -> str:
        stake = lang.tr("{stake} a life", stake=Money(view.rules.stake, view.rules.currency))
        return f"{lang.tr('hand {number}', number=view.hand)} · {stake}" if view.hand else stake

    def timing(self, event: Event) -> Timing:
        return _TIMINGS.get(type(event), Timing())

    def recap(self, event: Event, view: View, names: Names, lang: Language) -> str | None:
        """From one showdown until I have played again, or until the next."""
        if isinstance(event, Lose):
            return last_hand(event, view, names, lang)
        is_mine = isinstance(event, Keep | Swap | Block) and event.seat == view.seat
        return "" if is_mine or isinstance(event, Showdown | DealerDraw) else None

    def spread(self, stage: Stage, shot: Shot[View]) -> Spread:
        view, look, lang = shot.view, stage.look, stage.lang
        ring, clear, middle = _felt(stage, shot)
        plaques, pieces = seats_of(stage, shot, ring)
        hint = WORDS.hint(view, stage.me, (), lang) if len(stage.mine) == 1 else ""
        event, targets = _event(shot), tuple[Target, ...]()
        if isinstance(event, Showdown):
            turned, lowest = (0.0, ()) if shot.coming else (1.0, view.lowest)
            if everyone := showdown(ring.centre, event.cards, turned, lowest, stage.sitters, look):
                return seated(stage, ring, plaques, everyone, hint=hint)
        sight = _sight(stage, shot, middle)
        if middle.caption or not shot.prompt:
            pieces += _pot(middle.pot, view.pot, view.rules, look, lang)
        if shot.prompt:
            asks = stage.sitters[view.asks] if isinstance(view.asks, int) else None
            buttons, targets = choices(middle, asks, shot.choice, look, lang)
            pieces += buttons
        pieces += _centrepiece(middle, clear, sight, shot.prompt is not None, look)
        if sight.across:
            targets += tuple(targets_on(pieces, sight.across[-1], "card"))
        return seated(stage, ring, plaques, pieces, targets, hint)

    def glance(self, stage: Stage, shot: Shot[View], size: CardSize) -> Glance:
        view, lang = shot.view, stage.lang
        lives = [lives_in_brief(each, lang) for each in view.lives]
        if view.seat is None or not view.card:
            return Glance(lives, caption=lang.tr("v to look") if shot.prompt else "")
        card, caption = card_sprite(view.card, size, stage.look), ""
        for told in shot.told:
            if isinstance(told, Swap) and told.gave and told.got:
                gave = told.gave if told.seat == view.seat else told.got
                got = lang.neapolitan(view.card)
                caption = lang.tr("{got}, for {gave}", got=got, gave=lang.the_neapolitan(gave))
        if shot.prompt:
            asks = stage.sitters[view.asks] if isinstance(view.asks, int) else None
            swap = lang.tr("Swap with the deck?")
            if asks:
                swap = lang.tr("Swap with {name}?", name=name_of(asks, stage.width, stage.look))
            caption = f"{caption or lang.neapolitan(view.card)}\n{swap}"
        return Glance(lives, (card,), caption)

    def moving(
        self, stage: Stage, shot: Shot[View], event: Event, progress: float
    ) -> Iterable[Piece]:
        (ring, _, middle), look = _felt(stage, shot), stage.look
        match event:
            case Swap(seat, other):
                ends = _spot(ring, middle, seat), _spot(ring, middle, other)
                return _swap(*ends, progress, look)
            case Showdown(shown):
                return showdown(ring.centre, shown, progress, (), stage.sitters, look)
            case Lose(seats):
                pot = middle.pot.middle[0], middle.pot.y + 1
                ways = (motion.along(ring.before(seat), pot, progress) for seat in seats)
                return [motion.coin(at, progress, look) for at in ways]
        assert isinstance(event, Block | Jump)
        lands = _SHOWING.lands / _SHOWING.rests
        if shot.coming:
            down, up = (card_sprite(held, middle.size, look) for held in (True, event.card))
            card = cards.turning(down, up, progress / lands, Colour.FELT)
            return (Piece(middle.card.x, middle.card.y, card),)
        progress = max(0.0, (progress - lands) / (1 - lands))
        if isinstance(event, Block):
            return motion.sparks(middle.card, progress)
        return (_leap(ring, middle, shot.view, event, progress, look),)


def _event(shot: Shot[View]) -> Event | None:
    """The one being told. Once the game waits for somebody, it is old news."""
    return None if shot.due else shot.coming or (shot.told[-1] if shot.told else None)


def _felt(stage: Stage, shot: Shot[View]) -> tuple[Seating, Box, Middle]:
    view = shot.view
    focus = shot.due[0] if shot.due else view.lowest[0] if view.lowest else view.dealer
    if isinstance(event := _event(shot), DealerDraw | Keep | Swap | Block | Jump):
        focus = event.seat
    ring = seating(stage, focus)
    clear = card_spots(ring.boxes, ring.centre)[0]
    return ring, clear, _middle(clear)


@lru_cache(maxsize=256)
def _middle(clear: Box) -> Middle:
    """The usual middle, with more room made for a shout and for the buttons."""
    size, card, pot, caption = middle = middle_of(clear)
    if caption is None:
        return middle._replace(pot=pot._replace(y=pot.y + 2))
    if pot.x == caption.x and clear.height >= card.height + 2:
        caption = caption._replace(y=card.y - 1, height=card.height)
        return Middle(size, card, pot._replace(y=caption.bottom), caption)
    return middle


def _sight(stage: Stage, shot: Shot[View], middle: Middle) -> _Sight:
    view, lang, event = shot.view, stage.lang, _event(shot)

    def name(seat: int | str) -> str:
        if isinstance(seat, str):
            return lang.tr("The deck")
        return name_of(stage.sitters[seat], middle.card.width - 1, stage.look)

    words: tuple[Run, ...]
    match event:
        case DealerDraw(seat, card):
            words = ((lang.neapolitan(card), GILT), (lang.tr("Who will deal?"), PLAIN))
            return _Sight(NeapolitanCard(card), name(seat), words)
        case DealerTie():
            return _Sight(True, "", ((lang.tr("A tie: draw again"), STRONG),))
        case Block(_, asked) | Jump(_, asked) if shot.coming:
            return _Sight(True, name(asked))
        case Block(seat, asked, card):
            words = ((name(seat), STRONG), (lang.tr("cannot swap"), PLAIN))
            return _Sight(card, name(asked), words, lang.tr("CUCÙ!"))
        case Jump(seat, asked, card):
            onwards = asked_next(view, event)
            if isinstance(onwards, int):
                asks = lang.tr("now asks {name}", name=name(onwards))
            else:
                asks = lang.tr("now asks the deck")
            words = ((name(seat), STRONG), (asks, PLAIN))
            return _Sight(card, name(asked), words, lang.tr("JUMP!"))
        case Showdown() | Lose() | Out() if view.lowest:
            return _lowest(view, event, [name(seat) for seat in view.lowest], lang)
    words = _doings(view, event, name, lang)
    if view.seat is not None and view.card:
        owner = lang.tr("Your card") if len(stage.mine) == 1 else name(view.seat)
        return _Sight(held_by(view, shot.coming)[view.seat], owner, words)
    if shot.prompt:
        # Below the card, these words would seem to belong to the seat at the bottom.
        return _Sight(True, "", across=(name(shot.prompt.seat), lang.tr("v to look")))
    actor = event.seat if isinstance(event, Keep | Swap) else view.turn
    return _Sight(True, "" if actor is None else name(actor), words)


def _doings(
    view: View, event: Event | None, name: Callable[[int | str], str], lang: Language
) -> tuple[Run, ...]:
    match event:
        case Hand() | Deal() if view.dealer is not None:
            return (name(view.dealer), STRONG), (lang.tr("deals"), GILT)
        case Keep(seat):
            return (name(seat), STRONG), (lang.tr("keeps"), GILT)
        case Swap(seat, int(other)):
            return (name(seat), STRONG), (lang.tr("swaps with"), GILT), (name(other), STRONG)
        case Swap(seat):
            return (name(seat), STRONG), (lang.tr("swaps with the deck"), GILT)
    if view.turn is None:
        return ()
    return (name(view.turn), STRONG), (lang.tr("Keep or swap?"), QUIET)


def _lowest(view: View, event: Event | None, names: list[str], lang: Language) -> _Sight:
    seat = event.seat if isinstance(event, Out) else view.lowest[0]
    name, card = names[view.lowest.index(seat)], view.shown[seat] or True
    if isinstance(event, Out):
        return _Sight(card, name, ((lang.tr("{name} is out", name=name), STRONG),))
    pays = lang.trn("loses a life", "each lose a life", len(names))
    if not isinstance(event, Lose):
        pays = lang.neapolitan(card) if isinstance(card, str) else ""
    elif not event.seats:
        pays = lang.tr("Nobody pays")
    who = names if len(names) <= 3 else [lang.tr("{count} players", count=len(names))]
    words = (*((each, STRONG) for each in who), (pays, PLAIN))
    return _Sight(card, name, words, lang.tr("LOWEST"))


@lru_cache(maxsize=512)
def _pot(box: Box, pot: int, rules: Rules, look: Look, lang: Language) -> tuple[Piece, ...]:
    deck = lang.tr("The deck") if box.height > 2 else ""
    money = Money(pot, rules.currency)
    return tuple(pot_and_deck(box, money, pot // rules.stake, deck, look, lang))


@lru_cache(maxsize=2048)
def _centrepiece(
    middle: Middle, clear: Box, sight: _Sight, choosing: bool, look: Look
) -> tuple[Piece, ...]:
    card, caption = middle.card, middle.caption
    under = Box(card.x - 1, card.bottom, card.width + 2, 1)
    pieces = [Piece(card.x, card.y, card_sprite(sight.card, middle.size, look))]
    for y, text in enumerate(sight.across, card.middle[1] - 1):
        pieces.append(plate(text, under._replace(y=y), look, lit=True))
    if sight.owner:
        # With no row to spare, the plate covers the card's second index.
        pieces.append(plate(sight.owner, under._replace(y=min(under.y, clear.bottom - 1)), look))
    if caption is None and sight.shout:
        pieces.append(plate(sight.shout, under._replace(y=under.y + 1), look, lit=True))
    elif caption and not choosing:
        rows = [PanelRow(0, ribbon(sight.shout, caption.width, look))] if sight.shout else []
        rows += [PanelRow(rank, *run) for rank, run in enumerate(sight.words, 1)]
        pieces += panel(caption, rows)
    return tuple(pieces)


def _spot(ring: Seating, middle: Middle, seat: int | str) -> Point:
    if isinstance(seat, str):
        return middle.pot.middle[0], middle.pot.bottom - 3
    spots = card_spots(ring.boxes, ring.centre)[1]
    return spots[seat].middle if spots else ring.before(seat)


def _swap(one: Point, other: Point, progress: float, look: Look) -> list[Piece]:
    """Two backs, which pass each other on either side."""
    x, y = (one[0] + other[0]) // 2, (one[1] + other[1]) // 2
    dx, dy = (0, 1) if abs(one[0] - other[0]) > 2 * abs(one[1] - other[1]) else (3, 0)
    down = card_sprite(True, CardSize.SMALL, look)
    return [
        motion.carried(down, motion.along(other, one, progress, (x + dx, y + dy))),
        motion.carried(down, motion.along(one, other, progress, (x - dx, y - dy))),
    ]


def _leap(
    ring: Seating, middle: Middle, view: View, jump: Jump, progress: float, look: Look
) -> Piece:
    start, end = _spot(ring, middle, jump.seat), _spot(ring, middle, asked_next(view, jump))
    at = motion.along(start, end, progress, ring.before(jump.over, reach=2))
    return motion.carried(coins.horse(look, Colour.FELT, leftwards=end[0] < start[0]), at)


SCENE = CucuScene()
