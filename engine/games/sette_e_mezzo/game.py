"""Sette e mezzo as a `Game`."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from engine.cards import NEAPOLITAN, value_of
from engine.games.common import Story, dealer_cards, draw_highest
from engine.games.protocol import Amounts, Event, Game, Moment, Move, Outcome, Prompt
from engine.games.sette_e_mezzo.bot import choose
from engine.games.sette_e_mezzo.events import BET, HIT, SECONDS, STAND, Deal
from engine.games.sette_e_mezzo.play import bet, deal, hit, stand
from engine.games.sette_e_mezzo.settings import SETTINGS, Rules, read_rules
from engine.games.sette_e_mezzo.state import Holding, State, must_bet
from engine.games.sette_e_mezzo.view import View, view_of
from engine.money import Money
from engine.shuffle import Shuffle


class SetteEMezzo(Game[Rules, State, View]):
    name = "sette-e-mezzo"
    title = "Sette e mezzo"
    aliases = ("sette", "7 e mezzo", "7½", "7 1/2")
    player_counts = range(2, 13)
    settings = SETTINGS
    # A reale is so rare that nearly half the seats would never hold the bank.
    against_bots: ClassVar = {"bank": "round"}
    events = tuple(SECONDS)
    private_hands = True
    rules_type = Rules

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings)

    def start(
        self, rules: Rules, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[State]]:
        story = Story(State(rules, shuffle, (0,) * players, (Holding(),) * players))
        deal(story, draw_highest(story, players, dealer_cards(NEAPOLITAN, shuffle), value_of))
        return story.moments

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        if state.turn is None:
            return ()
        if not must_bet(state):
            return (Prompt(state.turn, (STAND, HIT), blind=False),)
        rules = state.rules
        amounts = Amounts(rules.stake, rules.limit * rules.stake, rules.stake, rules.currency)
        return (Prompt(state.turn, (Move(BET, rules.stake),), blind=False, amounts=amounts),)

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        story = Story(state)
        if move.target is not None:
            bet(story, seat, move.target)
        else:
            (hit if move == HIT else stand)(story, seat)
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat)

    def face_up(self, state: State) -> View:
        held = tuple(view_of(state, seat).held[seat] for seat in range(len(state.holdings)))
        return replace(view_of(state, None), held=held)

    def witness(self, event: Event, seat: int | None) -> Event:
        is_hidden = isinstance(event, Deal) and seat != event.seat
        return replace(event, card=None) if is_hidden else event

    def bot(self, view: View, prompt: Prompt) -> Move:
        return choose(view)

    def on_behalf(self, view: View, prompt: Prompt) -> Move:
        return prompt.moves[0] if view.betting else choose(view)

    def seconds(self, event: Event) -> float:
        return SECONDS[type(event)]

    def in_play(self, state: State, seat: int) -> bool:
        return True

    def outcome(self, state: State) -> Outcome | None:
        if not state.winners:
            return None
        currency = state.rules.currency
        won = sum(state.balances[seat] for seat in state.winners)
        balances = tuple(Money(balance, currency) for balance in state.balances)
        return Outcome(state.winners, Money(won, currency) if won else None, balances)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation.
        return 4 + rules.hands * (0.3 + 6.2 * players)
