"""Kilòro as a `Game`."""

from collections.abc import Mapping, Sequence
from functools import cache
from math import log, sqrt

from msgspec.structs import replace

from engine.cards import FRENCH, JOKER
from engine.games.common import Story, dealer_cards, draw_highest, winner_takes_all
from engine.games.kiloro.cards import MEZZOKILORO, strength
from engine.games.kiloro.events import SECONDS, Deal, Flip, Pass, Replace
from engine.games.kiloro.play import choose_pass, deal, flip_card
from engine.games.kiloro.settings import FEWEST_PLAYERS, MOST_PLAYERS, SETTINGS, Rules, read_rules
from engine.games.kiloro.state import ROUNDS, State, face_down, yet_to_choose
from engine.games.kiloro.view import View, view_of
from engine.games.protocol import Event, Game, Moment, Move, Outcome, Prompt
from engine.shuffle import Shuffle


class Kiloro(Game[Rules, State, View]):
    name = "kiloro"
    title = "Kilòro"
    player_counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    settings = SETTINGS
    events = tuple(SECONDS)
    rules_type = Rules

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings, players)

    def start(
        self, rules: Rules, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[State]]:
        story = Story(
            State(
                rules,
                shuffle,
                scores=(0,) * players,
                kilori=shuffle(FRENCH, "kilori", 0),
                hands=((),) * players,
                slots=((),) * players,
                chosen=(None,) * players,
                playing=tuple(range(players)),
            )
        )
        cards = dealer_cards(FRENCH, shuffle)
        deal(story, draw_highest(story, players, cards, strength))
        return story.moments

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        verb, seats = (
            ("pass", yet_to_choose(state)) if state.turn is None else ("flip", (state.turn,))
        )
        return tuple([_prompt(seat, verb, *face_down(state, seat)) for seat in seats])

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        assert move.target is not None
        story = Story(state)
        (flip_card if move.verb == "flip" else choose_pass)(story, seat, move.target)
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state)

    def face_up(self, state: State) -> View:
        slots = tuple(
            tuple(replace(slot, card=card) for slot, card in zip(slots, hand, strict=False))
            for slots, hand in zip(state.slots, state.hands, strict=True)
        )
        return replace(view_of(state), slots=slots)

    def witness(self, event: Event, seat: int | None) -> Event:
        if isinstance(event, Deal):
            return Deal(event.seat, (None,) * ROUNDS)
        return replace(event, card=None) if isinstance(event, Replace | Pass) else event

    def command(self, move: Move, names: Sequence[str]) -> str:
        assert move.target is not None
        return f"{move.verb} {move.target + 1}"

    def seconds(self, event: Event) -> float:
        special = isinstance(event, Flip) and event.card in (JOKER, MEZZOKILORO)
        return 1.5 if special else SECONDS[type(event)]

    def in_play(self, state: State, seat: int) -> bool:
        return seat in state.playing

    def outcome(self, state: State) -> Outcome | None:
        winner, players = state.winner, len(state.scores)
        if winner is None:
            return None
        if (pot := state.rules.stakes(players)) is None:
            return Outcome((winner,))
        balances = winner_takes_all(winner, players, state.rules.stake, pot.currency)
        return Outcome((winner,), pot, balances)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation. A draw is worth about 7, and the luckiest player runs ahead of
        # the average one by `lead` standard deviations.
        needed, lead = rules.target / 7 + 0.6, log(players)
        draws = players * ((sqrt(lead**2 + 4 * needed) - lead) / 2) ** 2
        flips = players + rules.second_round + rules.final
        return 8 + draws / (1 + flips / 38) * (5.5 + 1.85 * flips)


@cache
def _prompt(seat: int, verb: str, *slots: int) -> Prompt:
    return Prompt(seat, tuple(Move(verb, slot) for slot in slots))
