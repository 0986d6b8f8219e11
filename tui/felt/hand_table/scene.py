"""My hand along the foot, the others round the table, and the cards in play between us."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any

from engine.games import AnyGame
from engine.presentation.tableau.choosing import ways_by_card
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Centre, Fly, Shout, Tableau, flying
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names
from tui.art.cards import CardSize
from tui.art.text import fit
from tui.felt import motion
from tui.felt.hand_table import centre, seats
from tui.felt.hand_table.choosing import Choosing, Offer, cover
from tui.felt.hand_table.flights import Flights, by_face, spots_of
from tui.felt.hand_table.plan import Plan, plan_of
from tui.felt.hand_table.rows import Pack, Placed, in_rows, pieces_of
from tui.felt.hand_table.tally import slate
from tui.felt.lettering import GILT, LIT, QUIET, line, ribbon
from tui.felt.stage import Arrangement, Box, ClickTarget, Piece, Stage

_SLATE_ROWS = 12
"""It is placed as if it had so many, so that it keeps still as the count is told."""


def arrange_hands(game: AnyGame, stage: Stage, now: Snapshot[Any]) -> Arrangement:
    tableau, lang, prompt = tableau_of(game), stage.lang, now.prompt
    laid, middle = _laid(game, now.view, stage.names, lang)
    me, choosing = stage.me, None
    # At a shared keyboard, the table turns to whoever is looking at their cards.
    if prompt and all(card.identity for card in laid.seats[prompt.seat].cards):
        me, choosing = prompt.seat, Choosing(ways_by_card(prompt), now.choice)
    eye = now.due[0] if now.due else getattr(now.event, "seat", None)
    plaques, pack = seats.plaques_of(laid.seats, eye), Pack(stage.look, tableau.numbers_count)
    plan = plan_of(stage, me, middle.hand_size, plaques, eye)

    size, trick = centre.trick_places(len(plaques), me, middle.lead, plan)
    loose = centre.loose(choosing.loose(middle.loose) if choosing else middle.loose, plan)
    in_play = [*centre.trick(laid.seats, size, trick), *loose]
    hand = in_rows(laid.seats[me].cards, plan.hand_size, plan.hand)
    pieces = list[Piece]()
    if not middle.tally:
        pieces += centre.corners(laid.piles, middle.sides, plan, pack)
        pieces += seats.others_cards(laid.seats, me, plan, pack)
    if not plan.cards and plan.middle.height > size.height:
        pieces += centre.players(laid.seats, stage.names, trick, stage.look)
    if hand and plan.hand_size is CardSize.TINY and me in stage.you:
        pieces += _whose(hand[0].box, lang)

    offer, targets = Offer(), list[ClickTarget]()
    if choosing:
        pieces += choosing.numbers(hand, plan)
        hand = choosing.hand(hand, plan)
        offer = choosing.offer(tableau, now.view, _under(in_play, plan), plan, stage)
        targets += choosing.targets(hand, loose)
    elif prompt:
        box = plan.hand.within(plan.places.centre.width, stage.height)
        hand, offer = [], cover(stage.names[prompt.seat], box, stage)
    for each in offer.panels:
        pieces += each.pieces
        targets += each.targets

    motions = tableau.motions(now.event, now.after or now.view, lang) if now.event else ()
    flights = [each for each in motions if isinstance(each, Fly) and now.coming]
    shout = next((each for each in motions if isinstance(each, Shout) and not now.coming), None)
    in_the_air = {each.thing for each in flights} - {flying()}
    for row in (in_play, hand):
        lying = [each for each in row if flying(each.card.face) not in in_the_air]
        pieces += pieces_of(lying, pack)
    pieces += () if prompt else _told(middle, shout, plan, pack)

    drawn = seats.arranged(stage, plan, laid.seats, plaques, pack)
    drawn.pieces, drawn.targets, drawn.hint = pieces, targets, offer.unsaid
    if laid.verdict:
        drawn.scores = [(each.amount.count, each.amount.text) for each in laid.seats if each.amount]
    if flights and not stage.is_cramped:
        spots = spots_of(plan, me, (pile.name for pile in laid.piles), trick)
        after = centre.loose(_laid(game, now.after, stage.names, lang)[1].loose, plan)
        drawn.moving = Flights(
            flights, spots | by_face((*in_play, *hand)), by_face(after), size, pack
        ).at
    elif shout and not shout.at:
        drawn.moving = partial(motion.sparks, plan.middle.within(16, 3))
    return drawn


@lru_cache(maxsize=2048)
def _laid(game: AnyGame, view: Any, names: Names, lang: Language) -> tuple[Tableau, Centre]:
    laid = tableau_of(game).lay(view, names, lang)
    assert laid.centre
    return laid, laid.centre


def _whose(first: Box, lang: Language) -> Iterator[Piece]:
    """Where the cards are so small that those in my hand look like those in the middle."""
    label = line((lang.tr("you"), QUIET))
    if first.x >= label.width:
        yield Piece(max(0, first.x - label.width - 1), first.y, label)


def _under(in_play: Sequence[Placed], plan: Plan) -> Box:
    """The rest of the middle. In a list, a row is left for the players' names."""
    floor = max((each.box.bottom + (not plan.cards) for each in in_play), default=plan.middle.y)
    return plan.middle.split(plan.middle.bottom - floor)[1]


def _told(middle: Centre, shout: Shout | None, plan: Plan, pack: Pack) -> Iterator[Piece]:
    """The count, a shout for the whole table, or why the cards go as they do."""
    box = plan.middle
    if middle.tally:
        box = plan.places.centre.split(plan.places.centre.height - bool(plan.cards))[1]
        sprite = slate(middle, box.width, box.height, pack)
        yield Piece(box.centred(sprite.width, 1).x, box.within(1, _SLATE_ROWS).y, sprite)
    elif shout and not shout.at:
        text = shout.text.upper()
        sprite = ribbon(text, box.width, pack.look) if box.height > 2 else line((f" {text} ", LIT))
        yield Piece(*box.centred(sprite.width, sprite.height)[:2], sprite)
    elif plan.numbers.height:
        text = fit(shout.text if shout else middle.caption, plan.numbers.width, pack.look)
        said = line((text, GILT))
        yield Piece(plan.numbers.centred(said.width, 1).x, plan.numbers.y, said)
