"""Cucù as a `Game`."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from engine.cards import NEAPOLITAN, value_of
from engine.games.common import Story, dealer_cards, draw_highest, next_with, put, winner_takes_all
from engine.games.cucu.bot import keep_or_swap
from engine.games.cucu.events import KEEP, SECONDS, SWAP, Deal, Keep, Swap
from engine.games.cucu.play import ask, deal, show_down
from engine.games.cucu.settings import SETTINGS, Rules, read_rules
from engine.games.cucu.state import Did, State
from engine.games.cucu.view import View, view_of
from engine.games.protocol import Event, Game, Moment, Move, Outcome, Prompt
from engine.money import Money
from engine.shuffle import Shuffle


class Cucu(Game[Rules, State, View]):
    name = "cucu"
    title = "Cucù"
    player_counts = range(2, 21)
    settings = SETTINGS
    events = tuple(SECONDS)
    private_hands = True
    rules_type = Rules

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings)

    def start(
        self, rules: Rules, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[State]]:
        nothing = (None,) * players
        story = Story(State(rules, shuffle, (rules.lives,) * players, nothing, nothing))
        cards = dealer_cards(NEAPOLITAN, shuffle)
        deal(story, draw_highest(story, players, cards, value_of))
        return story.moments

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        return () if state.turn is None else (Prompt(state.turn, (KEEP, SWAP), blind=False),)

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        story = Story(state)
        if move == KEEP:
            story.tell(Keep(seat), did=put(state.did, seat, Did.KEPT), turn=None)
        else:
            ask(story, seat)
        if seat == state.dealer:
            show_down(story, seat)
        else:
            story.amend(turn=next_with(state.lives, seat))
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def face_up(self, state: State) -> View:
        return replace(view_of(state, None), known=state.cards)

    def witness(self, event: Event, seat: int | None) -> Event:
        if isinstance(event, Deal) and seat != event.seat:
            return replace(event, card=None)
        if isinstance(event, Swap) and seat not in (event.seat, event.other):
            return replace(event, gave=None, got=None)
        return event

    def bot(self, view: View, prompt: Prompt) -> Move:
        return keep_or_swap(view)

    def seconds(self, event: Event) -> float:
        return SECONDS[type(event)]

    def in_play(self, state: State, seat: int) -> bool:
        return state.lives[seat] > 0

    def outcome(self, state: State) -> Outcome | None:
        if state.win is None:
            return None
        rules, winner = state.rules, state.win.seat
        each = rules.lives * rules.stake
        balances = winner_takes_all(winner, len(state.lives), each, rules.currency)
        return Outcome((winner,), Money(state.win.amount, rules.currency), balances)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation.
        return 8.6 * rules.lives * math.pow(players - 0.6, 1.24)
