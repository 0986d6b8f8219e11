"""A hand at each seat, the stock, the sides and the count."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic

from msgspec.structs import replace

from engine.games.common import DealerDraw
from engine.games.hands import Deal, Gather, Part, ViewT
from engine.games.protocol import Event, Move
from engine.phrases import Phrase
from engine.presentation.games.hands.words import HandWords, verdict
from engine.presentation.tableau.game_tableau import GameTableau
from engine.presentation.tableau.model import (
    Amount,
    Card,
    Centre,
    Fly,
    Motion,
    Pile,
    Seat,
    Side,
    Spot,
    Tableau,
    TallyRow,
    face_down,
    flying,
    neapolitan,
    played_spot,
    seat_spot,
)
from engine.presentation.tableau.spotlight import Timing
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, named

STOCK = "stock"
TIMINGS: Mapping[type[Event], Timing] = {
    DealerDraw: Timing(lands=0.6),
    Deal: Timing(lands=0.8),
    Gather: Timing(lands=0.8),
}


class HandTableau(GameTableau[ViewT], Generic[ViewT]):
    pack = "neapolitan"
    has_centre = True
    words: ClassVar[HandWords[Any, Any]]
    parts: ClassVar[Mapping[str, Phrase]]
    """What each line of the count is called."""
    receipts: ClassVar[tuple[type[Any], ...]] = (Deal,)
    """The events that give a seat cards, and so are told to it in other words."""

    @abstractmethod
    def with_play(self, laid: Tableau, view: ViewT, lang: Language) -> Tableau:
        """With the cards that have been played."""

    @abstractmethod
    def moved(self, event: Event, view: ViewT, lang: Language) -> Sequence[Motion]:
        """By one of the game's own events."""

    def hand_size(self, view: ViewT) -> int:
        return self.hand

    def figure(self, part: Part, side: int) -> str:
        """What a side has to show in a line of the count. Nothing, if its points say it all."""
        return "" if part.figures == part.points else str(part.figures[side])

    def my_cards(self, view: ViewT, lang: Language) -> tuple[Card, ...]:
        return faces(view.cards, lang)

    def lay(self, view: ViewT, names: Names, lang: Language) -> Tableau:
        """What a spectator sees, with my own side laid over it."""
        laid = _laid_for_all(self, view.public, names, lang)
        if view.seat is None:
            return laid
        mine = self._my_side(view, view.seat, laid.seats, lang)
        return replace(laid, seats=tuple(map(mine.get, range(len(names)), laid.seats)))

    def own_seats(
        self, event: Event, view: ViewT, seats: Sequence[Seat], lang: Language
    ) -> dict[int, Seat] | None:
        if view.seat is None or (isinstance(event, self.receipts) and event.seat == view.seat):
            return None
        return self._my_side(view, view.seat, seats, lang)

    def lay_for_all(self, view: ViewT, names: Names, lang: Language) -> Tableau:
        sides = tuple(
            Side(named(view.sides[side], names), str(score), self.words.so_far(view, side, lang))
            for side, score in enumerate(view.scores)
        )
        left = lang.trn("{n} left", "{n} left", view.stock)
        stock = Pile(STOCK, left, face_down(lang), total=str(view.stock), is_stack=True)
        laid = Tableau(
            tuple(self._seat(seat, view, lang) for seat in range(len(names))),
            (stock if view.stock else Pile(STOCK),),
            centre=Centre(
                sides,
                self.hand_size(view),
                caption=lang.say(self.draw_is_for) if view.draw else "",
                tally=tuple(self._tally(view, lang)) if view.counting else (),
            ),
            verdict=verdict(view, names, lang) if view.winners else "",
        )
        return self.with_play(laid, view, lang) if view.hand else laid

    def motions(self, event: Event, view: ViewT, lang: Language) -> Sequence[Motion]:
        match event:
            case DealerDraw(seat):
                return [Fly(flying(), STOCK, played_spot(seat))]
            case Deal(seat, cards):
                return [Fly(flying(), STOCK, seat_spot(seat), count=len(cards))]
        return self.moved(event, view, lang)

    def label(self, view: ViewT, move: Move, names: Names, lang: Language) -> str:
        return lang.tr("Play {card}", card=lang.the_neapolitan(move.cards[0]))

    def header(self, view: ViewT, lang: Language) -> str:
        terms = self.words.terms(view.rules, lang)
        return f"{lang.tr('hand {number}', number=view.hand)} · {terms}" if view.hand else terms

    def _my_side(
        self, view: ViewT, me: int, seats: Sequence[Seat], lang: Language
    ) -> dict[int, Seat]:
        mine = {me: replace(seats[me], cards=self.my_cards(view, lang))}
        for seat in view.sides[me % len(view.sides)]:
            if seat != me and not seats[seat].note:
                mine[seat] = replace(seats[seat], note=lang.tr("partner"))
        return mine

    def _seat(self, seat: int, view: ViewT, lang: Language) -> Seat:
        """Cards that were shown come first, so that their places tell nothing of the rest."""
        side, shown = seat % len(view.sides), view.shown[seat]
        drawn = view.draw[seat] if view.draw else None
        return Seat(
            amount=_score(view.scores[side], self.words.target(view.rules), lang),
            cards=faces(shown, lang) + (face_down(lang),) * (view.holding[seat] - len(shown)),
            is_dealer=seat == view.dealer,
            has_won=seat in view.winners,
            side=side + 1,
            played=neapolitan(drawn, lang) if drawn else None,
        )

    def _tally(self, view: ViewT, lang: Language) -> Iterator[TallyRow]:
        for part in view.parts:
            yield TallyRow(
                lang.say(self.parts[part.name]),
                tuple(self.figure(part, side) for side in range(len(view.sides))),
                tuple(f"+{points}" if points else "" for points in part.points),
                tuple(faces(cards, lang) for cards in part.cards),
            )
        if view.scored:
            yield TallyRow(lang.tr("This hand"), tuple(map(str, view.scored)), is_total=True)
            yield TallyRow(lang.tr("The game"), tuple(map(str, view.scores)), is_total=True)


_laid_for_all = lru_cache(maxsize=64)(HandTableau[Any].lay_for_all)
"""A table's viewers ask in the same instant."""


@lru_cache(maxsize=256)
def _score(score: int, target: int, lang: Language) -> Amount:
    so_far = lang.tr("{score} of {target}", score=score, target=target)
    return Amount(so_far if score <= target else str(score), score)


def faces(cards: Iterable[str], lang: Language) -> tuple[Card, ...]:
    return tuple([neapolitan(card, lang) for card in cards])


def gathered(cards: Iterable[str], origin: Spot, seat: int) -> list[Motion]:
    return [Fly(flying(card), origin, seat_spot(seat)) for card in cards]


def with_centre(laid: Tableau, **changes: object) -> Tableau:
    assert laid.centre
    return replace(laid, centre=replace(laid.centre, **changes))
