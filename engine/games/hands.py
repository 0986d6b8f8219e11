"""What the hand games share: sides, the deal, a hand of one's own, the count and the win."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import NEAPOLITAN, NeapolitanCard, value_of
from engine.games.common import (
    DealerDraw,
    DealerTie,
    Story,
    dealer_cards,
    draw_highest,
    put,
    round_from,
)
from engine.games.protocol import (
    Aside,
    Event,
    Game,
    IllegalMove,
    Moment,
    Move,
    Outcome,
    Prompt,
    Season,
    Setting,
    TableTalk,
)
from engine.games.settings import CURRENCY, OPTIONAL_STAKE, YES_NO, read_optional_stake, read_yes
from engine.money import Currency, Money
from engine.phrases import Phrase, Refused, phrase
from engine.shuffle import Shuffle

PLAY = "play"
Cards = tuple[NeapolitanCard, ...]
BySeat = tuple[NeapolitanCard | None, ...]
Seconds = Mapping[type[Event], float]
"""How long each kind of event deserves."""

_COUNT = Setting(
    "count",
    phrase("Show points"),
    phrase("Whether the points taken so far are shown during a hand."),
    "no",
    YES_NO,
)
SHARED_SETTINGS = (_COUNT, OPTIONAL_STAKE, CURRENCY)


class HandRules(Struct, frozen=True, kw_only=True):
    count: bool
    stake: int
    """0 in a game for honour."""
    currency: Currency


def shared_rules(typed: Mapping[Setting, str]) -> dict[str, Any]:
    stake, currency = read_optional_stake(typed)
    return {"count": read_yes(_COUNT, typed[_COUNT]), "stake": stake, "currency": currency}


class Hand(Event, frozen=True, tag="hand"):
    dealer: int


class Deal(Event, frozen=True, tag="deal"):
    seat: int
    cards: tuple[NeapolitanCard | None, ...]


class Gather(TableTalk, frozen=True, tag="gather"):
    """The seat picks up what it has taken, which lay on the table until now for all to see."""

    seat: int


class Part(Aside, frozen=True, tag="part", omit_defaults=True):
    """One line of the count. All but its name are by side."""

    name: str
    figures: tuple[int, ...]
    """What is compared or added up, such as the number of denari."""
    points: tuple[int, ...]
    cards: tuple[Cards, ...] = ()
    """Those that make the figure, where they are few: in the primiera."""


class Score(Event, frozen=True, tag="score"):
    points: tuple[int, ...]
    """By side, for this hand alone."""


class Pot(Aside, frozen=True, tag="pot"):
    """In a game with a stake, what the winners are about to share."""

    amount: int


class Win(Event, frozen=True, tag="win"):
    seats: tuple[int, ...]
    seat: int


SHARED_SECONDS: Seconds = {
    DealerDraw: 0.4, DealerTie: 1.0, Hand: 1.0, Deal: 0.4, Gather: 0.5, Score: 3.0, Pot: 0.1,
    Win: 3.0,
}  # fmt: skip

RulesT = TypeVar("RulesT", bound=HandRules)


class HandState(Struct, Generic[RulesT], frozen=True, gc=False):
    rules: RulesT
    shuffle: Shuffle
    hands: tuple[Cards, ...]
    taken: tuple[Cards, ...]
    """By side."""
    scores: tuple[int, ...]
    stock: Cards = ()
    shown: frozenset[NeapolitanCard] = frozenset()
    draw: BySeat = ()
    dealer: int | None = None
    turn: int | None = None
    shuffles: int = 0
    hand: int = 0
    counting: bool = False
    parts: tuple[Part, ...] = ()
    scored: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    def side_of(self, seat: int) -> int:
        return seat % len(self.scores)

    def without(self, seat: int, card: NeapolitanCard) -> tuple[Cards, ...]:
        """The hands, once this card has been played."""
        return put(self.hands, seat, tuple(held for held in self.hands[seat] if held != card))

    def with_taken(self, seat: int, cards: Iterable[NeapolitanCard]) -> tuple[Cards, ...]:
        side = self.side_of(seat)
        return put(self.taken, side, (*self.taken[side], *cards))


class HandView(Struct, Generic[RulesT], frozen=True, gc=False, cache_hash=True):
    rules: RulesT
    seat: int | None
    """Whose view this is."""
    sides: tuple[tuple[int, ...], ...]
    draw: BySeat
    """The cards drawn for dealer. Empty from the first hand."""
    dealer: int | None
    hand: int
    """From 1; 0 during the draw for dealer."""
    turn: int | None
    cards: Cards
    """Private: my hand, sorted."""
    holding: tuple[int, ...]
    """By seat, how many cards it holds."""
    shown: tuple[Cards, ...]
    """By seat, those of its cards that everybody has been shown since the last trick."""
    stock: int
    """The cards that are still to be dealt or drawn."""
    taken: tuple[int, ...]
    """By side, how many cards are in its pile."""
    scores: tuple[int, ...]
    """By side, towards the game: points, or in Briscola hands won."""
    counting: bool
    """The hand is over, and the next has not begun."""
    parts: tuple[Part, ...]
    """The last count, as far as it has been told. It stays until the next."""
    scored: tuple[int, ...]
    """By side, what that count came to."""
    winners: tuple[int, ...]
    prize: int
    """All the stakes, in cents or tokens."""

    @property
    def public(self) -> Self:
        """As a spectator has it."""
        return replace(self, seat=None, cards=())


StateT = TypeVar("StateT", bound=HandState[Any])
ViewT = TypeVar("ViewT", bound=HandView[Any])


class HandGame(Game[RulesT, StateT, ViewT]):
    season = Season.ALL_YEAR
    timer = 45
    private_hands = True
    state_type: type[StateT]
    event_seconds: Seconds

    @abstractmethod
    def deal(self, story: Story[StateT], dealer: int) -> None:
        """Begin a hand, as far as its first turn."""

    @abstractmethod
    def legal_moves(self, state: StateT, seat: int) -> Iterable[Move]: ...

    @abstractmethod
    def broken_rule(self, view: ViewT, move: Move) -> Phrase | None:
        """What is wrong with playing this card, which is in the hand, in this way."""

    @abstractmethod
    def place_in_hand(self, card: NeapolitanCard) -> tuple[int, int]:
        """The key that a hand is sorted by."""

    def sides(self, players: int) -> tuple[tuple[int, ...], ...]:
        return _sides(players)

    def start(
        self, rules: RulesT, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[StateT]]:
        sides = len(self.sides(players))
        story = Story(self.state_type(rules, shuffle, ((),) * players, ((),) * sides, (0,) * sides))
        self.deal(story, draw_highest(story, players, dealer_cards(NEAPOLITAN, shuffle), value_of))
        return story.moments

    def prompts(self, state: StateT) -> tuple[Prompt, ...]:
        if state.turn is None:
            return ()
        # Never blind, even with one legal card: a move made at once would show that there was one.
        return (Prompt(state.turn, tuple(self.legal_moves(state, state.turn)), blind=False),)

    def refusal(self, view: ViewT, prompt: Prompt, move: Move) -> Refused | None:
        if view.turn != prompt.seat or move.verb != PLAY:
            return None
        if not move.cards or move.cards[0] not in view.cards:
            return IllegalMove(phrase("You can play only a card that is in your hand."))
        rule = self.broken_rule(view, move)
        return IllegalMove(rule) if rule else None

    def face_up(self, state: StateT) -> ViewT:
        return replace(self.view(state, None), shown=state.hands)

    def witness(self, event: Event, seat: int | None) -> Event:
        if isinstance(event, Deal) and seat != event.seat:
            return Deal(event.seat, (None,) * len(event.cards))
        return event

    def seconds(self, event: Event) -> float:
        return self.event_seconds[type(event)]

    def in_play(self, state: StateT, seat: int) -> bool:
        return True

    def outcome(self, state: StateT) -> Outcome | None:
        if not state.winners:
            return None
        rules, players = state.rules, len(state.hands)
        if not rules.stake:
            return Outcome(state.winners)
        pot = rules.stake * players
        balances = tuple(
            Money(pot // len(state.winners) * (seat in state.winners) - rules.stake, rules.currency)
            for seat in range(players)
        )
        return Outcome(state.winners, Money(pot, rules.currency), balances)

    def shared_view(self, state: StateT, seat: int | None) -> dict[str, Any]:
        """The fields of `HandView`."""
        shown: tuple[Cards, ...] = ((),) * len(state.hands)
        if state.shown:
            shown = tuple(tuple(c for c in hand if c in state.shown) for hand in state.hands)
        return {
            "rules": state.rules,
            "seat": seat,
            "sides": self.sides(len(state.hands)),
            "draw": state.draw,
            "dealer": state.dealer,
            "hand": state.hand,
            "turn": state.turn,
            "cards": () if seat is None else state.hands[seat],
            "holding": tuple(map(len, state.hands)),
            "shown": shown,
            "stock": len(state.stock),
            "taken": tuple(map(len, state.taken)),
            "scores": state.scores,
            "counting": state.counting,
            "parts": state.parts,
            "scored": state.scored,
            "winners": state.winners,
            "prize": state.rules.stake * len(state.hands),
        }

    def begin_hand(
        self, story: Story[StateT], dealer: int, left_out: Cards = (), **cleared: object
    ) -> None:
        """Gather the cards and shuffle them. A deal that is made again is still the same hand."""
        state = story.state
        pack = state.shuffle(NEAPOLITAN, "game", state.shuffles)
        story.tell(
            Hand(dealer),
            dealer=dealer,
            stock=tuple(card for card in pack if card not in left_out),
            shuffles=state.shuffles + 1,
            hand=state.hand + (dealer != state.dealer),
            hands=((),) * len(state.hands),
            taken=((),) * len(state.taken),
            draw=(),
            counting=False,
            **cleared,
        )

    def deal_round(self, story: Story[StateT], dealer: int, each: int) -> None:
        for seat in round_from(dealer + 1, len(story.state.hands)):
            self.give(story, Deal(seat, story.state.stock[:each]), seat, each)

    def give(self, story: Story[StateT], event: Event, seat: int, count: int) -> None:
        """So many cards go from the top of the stock into a hand, which is kept sorted."""
        state = story.state
        hand = tuple(sorted(state.hands[seat] + state.stock[:count], key=self.place_in_hand))
        story.tell(event, hands=put(state.hands, seat, hand), stock=state.stock[count:])

    def end_hand(
        self, story: Story[StateT], points: Sequence[int], gains: Sequence[int], target: int
    ) -> None:
        """Tell the hand's points and add its `gains` to the scores. Then the win, or a new hand."""
        state = story.state
        scores = tuple(map(sum, zip(state.scores, gains, strict=True)))
        story.tell(Score(tuple(points)), scores=scores, scored=tuple(points), counting=True)
        if max(scores) >= target and any(alone := best_alone(scores)):
            winners = self.sides(len(state.hands))[alone.index(1)]
            if state.rules.stake:
                story.tell(Pot(state.rules.stake * len(state.hands)))
            story.tell(Win(winners, winners[0]), winners=winners)
        else:
            assert state.dealer is not None
            self.deal(story, (state.dealer + 1) % len(state.hands))

    def tell_count(self, story: Story[StateT], parts: Sequence[Part]) -> list[int]:
        """Part by part. Gives what they come to, by side."""
        for told, part in enumerate(parts, 1):
            story.tell(part, parts=tuple(parts[:told]), scored=(), counting=True)
        return [sum(side) for side in zip(*(part.points for part in parts), strict=True)]

    def count_hand(self, story: Story[StateT], parts: Sequence[Part], target: int) -> None:
        """End a hand whose points go towards the game as they are."""
        points = self.tell_count(story, parts)
        self.end_hand(story, points, points, target)


@cache
def _sides(players: int) -> tuple[tuple[int, ...], ...]:
    count = players if players < 4 else 2
    return tuple(tuple(range(side, players, count)) for side in range(count))


def best_alone(figures: Sequence[Any]) -> tuple[int, ...]:
    """1 for the side with the highest, and 0 for the rest. Equals get nothing."""
    best = max(figures)
    return tuple(int(figure == best and figures.count(best) == 1) for figure in figures)
