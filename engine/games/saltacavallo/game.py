"""Saltacavallo as a `Game`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.cards import ASSO, FANTE, NEAPOLITAN, value_of
from engine.games.common import Story, winner_takes_all
from engine.games.protocol import Event, Game, Moment, Move, Outcome, Prompt, RecordedEvent
from engine.games.saltacavallo.cards import TEN_OF_DENARI
from engine.games.saltacavallo.events import SECONDS, Card, Claim, Dealer, Fine
from engine.games.saltacavallo.play import draw_for_dealer, move_on, pay, turn_card
from engine.games.saltacavallo.settings import POT, SETTINGS, Rules, read_rules
from engine.games.saltacavallo.state import State
from engine.games.saltacavallo.view import View, view_of
from engine.money import Money
from engine.shuffle import Shuffle

TURN = Move("turn")


class Saltacavallo(Game[Rules, State, View]):
    name = "saltacavallo"
    title = "Saltacavallo"
    player_counts = range(2, 41)
    has_comebacks = True
    settings = SETTINGS
    events = tuple(SECONDS)
    rules_type = Rules

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings)

    def start(
        self, rules: Rules, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[State]]:
        story = Story(
            State(rules, shuffle, (rules.budget,) * players, shuffle(NEAPOLITAN, "game", 0))
        )
        dealer = picked_dealer % players if rules.dealer == "host" else draw_for_dealer(story)
        story.tell(Dealer(dealer), dealer=dealer, turn=(dealer + 1) % players)
        return story.moments

    def host_picks_dealer(self, rules: Rules) -> bool:
        return rules.dealer == "host"

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        if state.turn is None:
            return ()
        turn = Prompt(state.turn, (TURN,))
        return (turn, *_silence_prompts(state)) if state.rules.silence else (turn,)

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        story = Story(state)
        if move.target is None:
            turn_card(story, seat)
        elif move.verb == "claim":
            claim = Claim(seat, move.target)
            story.tell(claim, claims=(*state.claims, claim))
        else:
            story.tell(Fine(seat, move.target), turn=None, fined=True)
            pay(story, seat, move.target, state.rules.stake)
        move_on(story)
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state)

    def command(self, move: Move, names: Sequence[str]) -> str:
        return move.verb if move.target is None else f"{move.verb} {names[move.target]}"

    def recover_start(
        self, rules: Rules, stated: RecordedEvent, events: Sequence[RecordedEvent]
    ) -> tuple[Rules, int]:
        if "dealer" not in stated:
            draw = [entry for entry in events if entry["type"] in ("dealer_draw", "dealer_tie")]
            tied = any(entry["type"] == "dealer_tie" for entry in draw)
            if not draw:
                rules = replace(rules, dealer="host")
            elif draw[-1].get("card") == TEN_OF_DENARI and not tied:
                rules = replace(rules, dealer="ten")
        dealer = next((entry.get("seat") for entry in events if entry["type"] == "dealer"), 0)
        return rules, dealer if isinstance(dealer, int) else 0

    def seconds(self, event: Event) -> float:
        dull = isinstance(event, Card) and ASSO < value_of(event.card) < FANTE
        return 0.5 if dull else SECONDS[type(event)]

    def in_play(self, state: State, seat: int) -> bool:
        return state.money[seat] > 0

    def outcome(self, state: State) -> Outcome | None:
        if state.win is None:
            return None
        rules, winner = state.rules, state.win.seat
        balances = winner_takes_all(winner, len(state.money), rules.budget, rules.currency)
        return Outcome((winner,), Money(state.win.amount, rules.currency), balances)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation. One card in ten feeds the pot, which takes all but a few stakes.
        stakes = rules.budget // rules.stake
        cards = 10 * (players * stakes - 3 - 1.6 * (stakes - 2) / players)
        if rules.king == POT:
            cards *= (1 + 1.3 / stakes) * players / (players + 6 / stakes)
        elif rules.ace_pays == 2:
            cards *= 0.5 + 0.27 / stakes
        return 4 + cards * (1.65 + 0.5 / stakes)


def _silence_prompts(state: State) -> list[Prompt]:
    living = [seat for seat, money in enumerate(state.money) if money]
    standing = {(claim.seat, claim.accused) for claim in state.claims}
    prompts = []
    for seat, money in enumerate(state.money):
        if money:
            moves = [Move("admit", claim.seat) for claim in state.claims if claim.accused == seat]
        else:
            moves = [Move("claim", other) for other in living if (seat, other) not in standing]
        if moves:
            prompts.append(
                Prompt(seat, tuple(moves), blind=False, optional=True, host_may_answer=money > 0)
            )
    return prompts
