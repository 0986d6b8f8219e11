"""My hand along the foot, the others round the table, and the cards in play between us."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from msgspec.structs import replace

from engine.games import AnyGame
from engine.presentation.tableau.choosing import ways_by_card
from engine.presentation.tableau.game_tableau import GameTableau, tableau_of
from engine.presentation.tableau.model import (
    LOOSE,
    Card,
    Fly,
    Motion,
    Seat,
    Shout,
    Spot,
    Tableau,
    flying,
    played_spot,
    seat_spot,
)
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art.cards import AnySize, CardSize
from tui.art.palette import Colour, Pen
from tui.art.text import fit, width_of
from tui.felt import motion
from tui.felt.buttons import FeltButton, button_row
from tui.felt.hand_table import centre
from tui.felt.hand_table.choosing import Choosing
from tui.felt.hand_table.plan import Plan, plan_of
from tui.felt.hand_table.rows import Pack, Placed, in_rows, pieces_of, sprite_of
from tui.felt.hand_table.tally import slate
from tui.felt.lettering import GILT, LIT, QUIET, line, ribbon
from tui.felt.panel import Panel, PanelRow, panel
from tui.felt.plaques import Glow, Plaque, plaque_sprite
from tui.felt.ring import seated
from tui.felt.stage import Arrangement, Box, ClickTarget, Piece, Stage

_BACKS = Pen(Colour.WINE, Colour.FELT)
_FOLLOWS = 0.12
"""Of a flight: how far behind each other several cards of one deal fly."""
_MOST_IN_THE_AIR = 3


def arrange_hands(game: AnyGame, stage: Stage, now: Snapshot[Any]) -> Arrangement:
    tableau, lang = tableau_of(game), stage.lang
    laid, pack = _laid(game, now.view, stage.names, lang), Pack(stage.look, tableau.numbers_count)
    assert laid.centre
    # At a shared keyboard, the table turns to whoever is looking at their cards.
    asked = now.prompt.seat if now.prompt else None
    is_holding = asked is not None and all(card.identity for card in laid.seats[asked].cards)
    me = asked if asked is not None and is_holding else stage.me
    eye = now.due[0] if now.due else getattr(now.event, "seat", None)
    plaques = tuple(_plaque(seat, n == eye) for n, seat in enumerate(laid.seats))
    plan = plan_of(stage, me, laid.centre.hand_size, plaques, eye)
    choosing = Choosing(ways_by_card(now.prompt), now.choice) if now.prompt and is_holding else None

    size, places = centre.trick_places(len(plaques), me, laid.centre.lead, plan)
    loose = centre.loose(choosing.loose(laid.centre.loose) if choosing else laid.centre.loose, plan)
    hand = in_rows(laid.seats[me].cards, plan.hand_size, plan.hand)
    pieces, targets, hint = list(_around(laid, me, plan, pack)), list[ClickTarget](), ""
    if not plan.cards and plan.middle.height > size.height:
        pieces += centre.players(laid.seats, stage.names, places, stage.look)
    if hand and plan.hand_size is CardSize.TINY and me in stage.you:
        pieces += _whose(hand[0].box, lang)
    in_play = [*centre.trick(laid.seats, size, places), *loose]
    if choosing:
        pieces += choosing.numbers(hand, plan)
        hand = choosing.hand(hand, plan)
        offer, hint = _offer(tableau, now.view, choosing, in_play, plan, stage)
        targets += (*offer.targets, *choosing.targets(hand, loose))
    elif asked is not None:
        hand, offer = [], _cover(stage.names[asked], plan, stage)
        targets += offer.targets
    motions = tableau.motions(now.event, now.after or now.view, lang) if now.event else ()
    flights = [each for each in motions if isinstance(each, Fly) and now.coming]
    in_the_air = {each.thing for each in flights} - {flying()}
    for placed in (in_play, hand):
        lying = (each for each in placed if flying(each.card.face) not in in_the_air)
        pieces += pieces_of(lying, pack)
    pieces += offer.pieces if asked is not None else _told(laid, motions, now, plan, pack)

    arrangement = _seated(stage, plan, laid, plaques)
    arrangement.pieces, arrangement.targets, arrangement.hint = pieces, targets, hint
    if laid.verdict:
        arrangement.scores = [
            (seat.amount.count, seat.amount.text) for seat in laid.seats if seat.amount
        ]
    if flights and not stage.is_cramped:
        spots = _spots(laid, me, places, [*in_play, *hand], plan)
        after = _laid(game, now.after, stage.names, lang).centre
        ends = (
            {flying(each.card.face): each.box for each in centre.loose(after.loose, plan)}
            if after
            else {}
        )
        arrangement.moving = partial(_in_the_air, flights, spots, ends, size, pack)
    elif any(isinstance(each, Shout) and not each.at for each in motions):
        arrangement.moving = partial(motion.sparks, plan.middle.within(16, 3))
    return arrangement


@lru_cache(maxsize=2048)
def _laid(game: AnyGame, view: Any, names: Names, lang: Language) -> Tableau:
    return tableau_of(game).lay(view, names, lang)


def _plaque(seat: Seat, has_the_eye: bool) -> Plaque:
    glow = Glow.WINS if seat.has_won else Glow.DUE if has_the_eye else Glow.PLAIN
    mark, _ = centre.side_mark(seat.side - 1, str(seat.amount.count if seat.amount else ""))
    return Plaque(mark.strip(), glow=glow, dealer=seat.is_dealer, note=seat.note)


def _seated(stage: Stage, plan: Plan, laid: Tableau, plaques: Sequence[Plaque]) -> Arrangement:
    """Round a table a plaque has its side's colour. In a list it has only the sign."""
    if not plan.cards:
        return seated(stage, plan.places, tuple(plaques))
    places, tiles = plan.places, []
    for number, (seat, plaque, box) in enumerate(
        zip(laid.seats, plaques, places.boxes, strict=True)
    ):
        assert seat.amount
        score = line(
            centre.side_mark(
                seat.side - 1, seat.amount.text if box.height > 1 else str(seat.amount.count)
            )
        )
        plaque, is_mine = replace(plaque, value="", card=score), number in stage.you
        tiles.append(
            plaque_sprite(stage.sitters[number], plaque, is_mine, box[2:], stage.look, stage.lang)
        )
    return Arrangement(places.cloth, places.boxes, tiles, places.boxes, places.centre)


def _around(laid: Tableau, me: int, plan: Plan, pack: Pack) -> Iterator[Piece]:
    """The stock, the scores, and what the others hold."""
    assert laid.centre
    if laid.centre.tally:
        return
    for pile in laid.piles:
        yield from centre.stock(pile, plan, pack)
    yield from centre.scores(laid.centre.sides, plan.sides, pack.look)
    for number, box in enumerate(plan.cards):
        cards = laid.seats[number].cards
        if number == me or not box.height:
            continue
        if shown := [card for card in cards if card.identity]:
            box = box._replace(width=min(box.width, len(shown) * (CardSize.TINY.width + 1) - 1))
            yield from pieces_of(in_rows(shown, CardSize.TINY, box), pack)
        elif cards and pack.look.paints:
            backs = line((("█▌" if 2 * len(cards) < box.width else "▌") * len(cards), _BACKS))
            yield Piece(box.x, box.y, backs, sheer=True)


def _whose(first: Box, lang: Language) -> list[Piece]:
    """Where the cards are so small that those in my hand look like those in the middle."""
    label = line((lang.tr("you"), QUIET))
    return [Piece(first.x - label.width - (first.x > label.width), first.y, label)] * (
        first.x >= label.width
    )


def _offer(
    tableau: GameTableau[Any],
    view: Any,
    choosing: Choosing,
    in_play: Sequence[Placed],
    plan: Plan,
    stage: Stage,
) -> tuple[Panel, str]:
    """What is said of the chosen card, and the part of it that the felt has no room for."""
    choice, lang, look = choosing.choice, stage.lang, stage.look
    if choice is None:
        return Panel((), [], {}), ""
    label, outlook = (
        tableau.label(view, choice, stage.names, lang),
        tableau.outlook(view, choice, lang),
    )
    others, rows = choosing.others, list[PanelRow]()
    if any(words := [tableau.way(way, lang) for way in others]):
        ways = (
            FeltButton(word or lang.tr("Say nothing"), way, lit=way == choice)
            for way, word in zip(others, words, strict=True)
        )
        rows.append(PanelRow(0, button_row(tuple(ways), plan.middle.width, look, tall=False)))
        rows.append(PanelRow(2, lang.tr("↑ ↓ to say something"), QUIET))
    elif len(others) > 1:
        outlook += " " + lang.tr("(↑ ↓ {n} ways)", n=len(others))
    floor = max((each.box.bottom for each in in_play), default=plan.middle.y)
    free = plan.middle.split(plan.middle.bottom - floor - (not plan.cards and bool(in_play)))[1]
    has_room = free.height > len(rows) and width_of(outlook) <= free.width
    said = panel(free, [*rows, *[PanelRow(1, outlook, GILT)] * has_room])
    press = (FeltButton(label, choice, lang.tr("space"), lit=True),)
    row = button_row(press, plan.button.width, look, tall=plan.button.height > 1)
    button = panel(plan.button, [PanelRow(0, row)])
    unsaid = [
        text for text, is_said in ((label, button.pieces), (outlook, has_room)) if not is_said
    ]
    return Panel(said.pieces + button.pieces, said.targets + button.targets, {}), ". ".join(unsaid)


def _cover(name: str, plan: Plan, stage: Stage) -> Panel:
    """In place of the hand, at a shared keyboard."""
    lang, box = stage.lang, plan.hand
    show = (FeltButton(lang.tr("Show my cards"), "card", lang.tr("space"), lit=True),)
    rows = [
        PanelRow(0, lang.tr("Pass it to {name}", name=name), GILT, "card"),
        PanelRow(1, button_row(show, box.width, stage.look, tall=box.height > 3)),
    ]
    return panel(box, rows)


def _told(
    laid: Tableau, motions: Sequence[Motion], now: Snapshot[Any], plan: Plan, pack: Pack
) -> Iterator[Piece]:
    """The count, a shout for the whole table, or why the cards go as they do."""
    assert laid.centre
    box, shouts = plan.middle, [each for each in motions if isinstance(each, Shout)]
    if laid.centre.tally:
        box = plan.places.centre
        wide = box.width if len(laid.seats) > 2 or not plan.cards else box.width + 20
        sprite = slate(laid.centre, wide, box.height - bool(plan.cards), pack)
        yield Piece(box.centred(sprite.width, 1).x, box.y + bool(plan.cards), sprite)
    elif shouts and not shouts[0].at:
        text = shouts[0].text.upper()
        sprite = ribbon(text, box.width, pack.look) if box.height > 2 else line((f" {text} ", LIT))
        yield Piece(*box.centred(sprite.width, sprite.height)[:2], sprite)
    elif plan.numbers.height:
        text = shouts[0].text if shouts and not now.coming else laid.centre.caption
        said = line((fit(text, plan.numbers.width, pack.look), GILT))
        yield Piece(plan.numbers.centred(said.width, 1).x, plan.numbers.y, said)


def _spots(
    laid: Tableau, me: int, places: Sequence[Box], cards: Sequence[Placed], plan: Plan
) -> dict[Spot, Box]:
    spots = {LOOSE: plan.middle, **{pile.name: plan.stock._replace(width=5) for pile in laid.piles}}
    for seat, box in enumerate(plan.places.boxes):
        spots[seat_spot(seat)] = plan.hand if seat == me else box
        spots[played_spot(seat)] = places[seat]
    return spots | {flying(card.face): box for card, _, box in cards if card.identity}


def _in_the_air(
    flights: Sequence[Fly],
    spots: dict[Spot, Box],
    ends: dict[Spot, Box],
    size: AnySize,
    pack: Pack,
    progress: float,
) -> Iterator[Piece]:
    """A card that can be seen sets off from where it lay, and comes down where it will lie."""
    for flight in flights:
        start = spots.get(flight.thing, spots[flight.origin])
        end = ends.get(flight.thing, spots[flight.target])
        card = flight.card or Card("", "")
        sprite = sprite_of(card, size if card.identity else CardSize.SMALL, pack)
        for behind in range(min(flight.count, _MOST_IN_THE_AIR)):
            at = motion.along(start.middle, end.middle, max(0, progress - behind * _FOLLOWS))
            yield motion.carried(sprite, at)
