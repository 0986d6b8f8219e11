"""What Briscola and Tressette share: a trick, who takes it, and drawing from the stock."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Final, Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import NEAPOLITAN_SUITS, NeapolitanCard, suit_of, value_of
from engine.games.common import Story, round_from
from engine.games.hands import (
    PLAY,
    SHARED_SECONDS,
    Cards,
    Gather,
    HandGame,
    HandState,
    HandView,
    RulesT,
    Seconds,
)
from engine.games.protocol import Event, Moment, Move, Told
from engine.phrases import Phrase, phrase

SIGNALS: Final = ("busso", "volo", "striscio")
"""What a leader may say in Tressette. A move's target is its place here, so keep the order."""


class Play(Event, frozen=True, tag="play", omit_defaults=True):
    tells = (Told(PLAY, target="signal", among=SIGNALS, cards=("card",)),)

    seat: int
    card: NeapolitanCard
    signal: str | None = None


class Trick(Event, frozen=True, tag="trick"):
    """The seat takes it."""

    seat: int


class Draw(Event, frozen=True, tag="draw"):
    seat: int
    card: NeapolitanCard | None


class OpenDraw(Draw, frozen=True, tag="draw"):
    """A draw that everybody sees. A record does not tell it from any other."""


TRICK_SECONDS: Seconds = {**SHARED_SECONDS, Play: 0.6, Trick: 1.4, Draw: 0.3, OpenDraw: 1.2}


class LastTrick(Struct, frozen=True):
    plays: tuple[Play, ...]
    taker: int


class State(HandState[RulesT], Generic[RulesT], frozen=True):
    trump: NeapolitanCard | None = None
    trick: tuple[Play, ...] = ()
    last: LastTrick | None = None
    accuse: tuple[int, ...] = ()


class View(HandView[RulesT], Generic[RulesT], frozen=True, cache_hash=True):
    trump: NeapolitanCard | None
    """The card that was turned, for the whole hand. It is the last of the stock, if any is left."""
    trick: tuple[Play, ...]
    """What lies on the table, the lead first: each card with its seat."""
    last: LastTrick | None
    """From the moment that it is taken. `trick` has the same cards until they are gathered."""
    playable: Cards
    """Private: on my turn, those of my cards that I may play."""
    accuse: tuple[int, ...]
    """By seat, what it declared in this hand of Tressette. Empty in Briscola."""
    points: tuple[int, ...] | None
    """By side, the card points taken in this hand: in Tressette, thirds. Only with `count`."""

    @property
    def public(self) -> Self:
        return replace(self, seat=None, cards=(), playable=())


class TrickGame(HandGame[RulesT, State[RulesT], View[RulesT]]):
    state_type: Any = State
    order: ClassVar[tuple[int, ...]]
    """The numbers of a suit, from low to high."""
    worth: ClassVar[dict[int, int]]
    """What a card of each number counts, if anything."""

    @abstractmethod
    def playable(self, state: State[RulesT], seat: int) -> Cards: ...

    @abstractmethod
    def draws_openly(self, state: State[RulesT]) -> bool:
        """Whether everybody sees the top card of the stock as it is drawn."""

    @abstractmethod
    def score(self, story: Story[State[RulesT]], last_taker: int) -> None:
        """End the hand."""

    def place_in_hand(self, card: NeapolitanCard) -> tuple[int, int]:
        return NEAPOLITAN_SUITS.index(suit_of(card)), -self.order.index(value_of(card))

    def play(self, state: State[RulesT], seat: int, move: Move) -> list[Moment[State[RulesT]]]:
        story, players, card = Story(state), len(state.hands), NeapolitanCard(move.cards[0])
        play = Play(seat, card, None if move.target is None else SIGNALS[move.target])
        trick = (*state.trick, play)
        following = (seat + 1) % players if len(trick) < players else None
        story.tell(play, hands=state.without(seat, card), trick=trick, turn=following)
        if following is None:
            self._take_trick(story)
        return story.moments

    def view(self, state: State[RulesT], seat: int | None) -> View[RulesT]:
        return View(
            **self.shared_view(state, seat),
            trump=state.trump,
            trick=state.trick,
            last=state.last,
            playable=self.playable(state, seat) if seat is not None and seat == state.turn else (),
            accuse=state.accuse,
            points=self.card_points(state) if state.rules.count else None,
        )

    def witness(self, event: Event, seat: int | None) -> Event:
        if type(event) is Draw and seat != event.seat:
            return Draw(event.seat, None)
        return super().witness(event, seat)

    def command(self, move: Move, names: Sequence[str]) -> str:
        plain = super().command(move, names)
        return plain if move.target is None else f"{plain} {SIGNALS[move.target]}"

    def broken_rule(self, view: View[RulesT], move: Move) -> Phrase | None:
        if len(move.cards) > 1:
            return phrase("Play one card at a time.")
        return phrase("Signals are for Tressette alone.")

    def card_points(self, state: State[Any]) -> tuple[int, ...]:
        return tuple(sum(self.worth.get(value_of(c), 0) for c in pile) for pile in state.taken)

    def _take_trick(self, story: Story[State[RulesT]]) -> None:
        state = story.state
        trumps, led = state.trump and suit_of(state.trump), suit_of(state.trick[0].card)

        def strength(play: Play) -> tuple[bool, bool, int]:
            suit = suit_of(play.card)
            return suit == trumps, suit == led, self.order.index(value_of(play.card))

        taker = max(state.trick, key=strength).seat
        story.tell(Trick(taker), last=LastTrick(state.trick, taker))
        taken = state.with_taken(taker, (play.card for play in state.trick))
        story.tell(Gather(taker), taken=taken, trick=(), shown=frozenset())
        for seat in round_from(taker, len(state.hands)) if state.stock else ():
            self._draw(story, seat)
        if story.state.hands[taker]:
            story.amend(turn=taker)
        else:
            self.score(story, taker)

    def _draw(self, story: Story[State[RulesT]], seat: int) -> None:
        card = story.state.stock[0]
        if self.draws_openly(story.state):
            self.give(story, OpenDraw(seat, card), seat, 1)
            story.amend(shown=story.state.shown | {card})
        else:
            self.give(story, Draw(seat, card), seat, 1)
