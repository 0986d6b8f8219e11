"""Scopa and Scopone as `Game`s. They differ only in the deal."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from engine.cards import NEAPOLITAN_SUITS, RE, NeapolitanCard, suit_of, value_of
from engine.games.common import Story, put
from engine.games.hands import PLAY, Gather, HandGame, Part
from engine.games.protocol import Event, Moment, Move, Setting
from engine.games.scopa.captures import captures, takes_all, why_not
from engine.games.scopa.count import count
from engine.games.scopa.events import CAPTURE_SECONDS, SECONDS, Play, Redeal, Rest, Sweep, Table
from engine.games.scopa.settings import (
    SCOPA_SETTINGS,
    SCOPONE_SETTINGS,
    Rules,
    ScoponeRules,
    read_rules,
)
from engine.games.scopa.view import State, View
from engine.phrases import Phrase, phrase


class Scopa(HandGame[Rules, State, View]):
    name = "scopa"
    title = "Scopa"
    player_counts: ClassVar[tuple[int, ...]] = (2, 3, 4)
    settings: ClassVar[tuple[Setting, ...]] = SCOPA_SETTINGS
    event_seconds = SECONDS
    events = tuple(SECONDS)
    rules_type: type[Rules] = Rules
    state_type = State

    @property
    def package(self) -> str:
        return Scopa.name

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings, self.settings)

    def place_in_hand(self, card: NeapolitanCard) -> tuple[int, int]:
        return value_of(card), NEAPOLITAN_SUITS.index(suit_of(card))

    def deal(self, story: Story[State], dealer: int) -> None:
        self.begin_hand(story, dealer, table=(), last=None, scope=((),) * len(story.state.scores))
        self.deal_round(story, dealer, story.state.rules.hand_size)
        if table := story.state.stock[:4]:
            story.tell(Table(table), table=table, stock=story.state.stock[4:])
        if [value_of(card) for card in table].count(RE) >= 3:
            story.tell(Redeal())
            self.deal(story, dealer)
        else:
            story.amend(turn=(dealer + 1) % len(story.state.hands))

    def legal_moves(self, state: State, seat: int) -> Iterator[Move]:
        for card in state.hands[seat]:
            for takes in captures(card, state.table, state.rules) or ((),):
                yield Move(PLAY, cards=(card, *takes))

    def broken_rule(self, view: View, move: Move) -> Phrase | None:
        if move.target is not None:
            return phrase("Signals are for Tressette alone.")
        return why_not(NeapolitanCard(move.cards[0]), move.cards[1:], view.table, view.rules)

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        story, card = Story(state), NeapolitanCard(move.cards[0])
        play = Play(seat, card, tuple(other for other in state.table if other in move.cards))
        story.tell(play, hands=state.without(seat, card), table=(*state.table, card), turn=None)
        goes_on = bool(state.stock) or any(story.state.hands)
        if play.takes:
            left = tuple(other for other in state.table if other not in play.takes)
            story.amend(last=play)
            story.tell(Gather(seat), table=left, taken=state.with_taken(seat, (card, *play.takes)))
            if goes_on and not left and not takes_all(card, state.table, state.rules):
                side = state.side_of(seat)
                story.tell(Sweep(seat), scope=put(state.scope, side, (*state.scope[side], card)))
        if not goes_on:
            self._score(story)
            return story.moments
        if not any(story.state.hands):
            # The dealer has just played, being last.
            self.deal_round(story, seat, state.rules.hand_size)
        story.amend(turn=(seat + 1) % len(state.hands))
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        mine = () if seat is None else state.hands[seat]
        return View(
            **self.shared_view(state, seat),
            table=state.table,
            ways=tuple(captures(card, state.table, state.rules) for card in mine),
            last=state.last,
            scope=state.scope,
            so_far=_count(state) if state.rules.count and state.hand else None,
        )

    def seconds(self, event: Event) -> float:
        return CAPTURE_SECONDS if isinstance(event, Play) and event.takes else SECONDS[type(event)]

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation.
        a_hand = (2.1 if players == 3 else 2.7) + 0.5 * rules.rebello + 0.5 * rules.napola
        # An empty table to begin with gives away more scope.
        a_hand += 0.9 * (rules.hand_size == 10)
        return 5 + max(1.1, 0.3 + rules.target / a_hand) * 85

    def _score(self, story: Story[State]) -> None:
        state = story.state
        if state.table:
            # Of any eleven cards two are alike, so somebody has taken.
            assert state.last
            seat = state.last.seat
            story.tell(Rest(seat, state.table), table=(), taken=state.with_taken(seat, state.table))
        self.count_hand(story, _count(story.state), state.rules.target)


class Scopone(Scopa):
    name = "scopone"
    title = "Scopone"
    aliases = ("scopone scientifico",)
    player_counts = (4,)
    settings = SCOPONE_SETTINGS
    rules_type = ScoponeRules


def _count(state: State) -> tuple[Part, ...]:
    return count(state.taken, tuple(map(len, state.scope)), state.rules)
