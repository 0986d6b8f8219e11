"""Tombola as a `Game`."""

from collections.abc import Mapping
from math import comb

from engine.games.common import Story
from engine.games.protocol import TABLE, Amounts, Event, Game, Moment, Move, Outcome, Prompt
from engine.games.tombola.cards import HIGHEST_NUMBER, IN_A_ROW, ROWS, SERIES, shuffled_numbers
from engine.games.tombola.events import BUY, DRAW, PAUSE, SECONDS, Number, Open
from engine.games.tombola.play import call, choose
from engine.games.tombola.prizes import purses
from engine.games.tombola.settings import SETTINGS, Rules, read_rules
from engine.games.tombola.state import State, purse_of
from engine.games.tombola.view import View, view_of
from engine.money import Money
from engine.shuffle import Shuffle


class Tombola(Game[Rules, State, View]):
    name = "tombola"
    title = "Tombola"
    player_counts = range(2, 101)
    settings = SETTINGS
    events = tuple(SECONDS)
    rules_type = Rules

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings)

    def start(
        self, rules: Rules, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[State]]:
        story = Story(
            State(
                rules,
                shuffle,
                bag=shuffled_numbers(shuffle, "game", 0),
                bought=(0,) * players,
                choosing=tuple(range(players)),
                cards=((),) * players,
                won=(0,) * players,
                purses=purses(0, tombolino=rules.tombolino),
            )
        )
        story.tell(Open())
        return story.moments

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        if state.choosing:
            usual, amounts = (Move(BUY, state.rules.cards),), Amounts(1, SERIES)
            return tuple(Prompt(s, usual, blind=False, amounts=amounts) for s in state.choosing)
        if state.winners:
            return ()
        by_host = state.rules.caller == "host"
        return (Prompt(TABLE, (DRAW,), blind=False, host_may_answer=by_host, seconds=PAUSE),)

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        story = Story(state)
        if move.target is None:
            call(story)
        else:
            choose(story, seat, move.target)
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state)

    def seconds(self, event: Event) -> float:
        return SECONDS[type(event)]

    def in_play(self, state: State, seat: int) -> bool:
        return True

    def outcome(self, state: State) -> Outcome | None:
        if not state.winners:
            return None
        rules = state.rules
        balances = tuple(
            Money(won - rules.price * bought, rules.currency)
            for won, bought in zip(state.won, state.bought, strict=True)
        )
        prize = Money(purse_of(state, "tombola").amount, rules.currency)
        return Outcome(state.winners, prize, balances)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Another number is called while no card is whole or, with a tombolino, only one.
        cards, size, numbers = players * rules.cards, ROWS * IN_A_ROW, 0.0
        for called in range(HIGHEST_NUMBER):
            whole = comb(called, size) / comb(HIGHEST_NUMBER, size)
            numbers += (1 - whole) ** cards
            if rules.tombolino:
                numbers += cards * whole * (1 - whole) ** (cards - 1)
        return 20 + 0.1 * players + numbers * (PAUSE + SECONDS[Number])
