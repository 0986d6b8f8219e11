"""Mercante in fiera as a `Game`. The table is the merchant."""

from collections.abc import Mapping
from math import log

from msgspec.structs import replace

from engine.games.common import Story
from engine.games.mercante_in_fiera.bids import auction_prompts, refuse_bid
from engine.games.mercante_in_fiera.bot import choose
from engine.games.mercante_in_fiera.events import (
    BEFORE_A_CALL,
    BEFORE_A_LOT,
    BEFORE_A_PRIZE,
    BID,
    CALL,
    KEEP,
    OFFER,
    SECONDS,
    Bid,
    Keep,
)
from engine.games.mercante_in_fiera.play import PICTURES, call, count, deal, offer
from engine.games.mercante_in_fiera.settings import SETTINGS, Rules, read_rules
from engine.games.mercante_in_fiera.state import State
from engine.games.mercante_in_fiera.view import View, view_of
from engine.games.protocol import TABLE, Event, Game, IllegalMove, Moment, Move, Outcome, Prompt
from engine.phrases import Refused, phrase
from engine.shuffle import Shuffle

_PACK = tuple(str(number) for number in range(1, PICTURES + 1))


class MercanteInFiera(Game[Rules, State, View]):
    name = "mercante-in-fiera"
    title = "Mercante in fiera"
    aliases = ("mercante",)
    player_counts = range(3, 21)
    settings = SETTINGS
    events = tuple(SECONDS)
    rules_type = Rules

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        return read_rules(settings)

    def start(
        self, rules: Rules, players: int, shuffle: Shuffle, picked_dealer: int
    ) -> list[Moment[State]]:
        merchants = tuple(map(int, shuffle(_PACK, "prizes", 0)))
        story = Story(
            State(
                rules,
                winning=merchants[: rules.prizes],
                losing=merchants[rules.prizes :],
                unsold=tuple(map(int, shuffle(_PACK, "game", 0))),
                hands=((),) * players,
                purses=(rules.purse,) * players,
                pot=rules.stake * players,
            )
        )
        deal(story)
        return story.moments

    def prompts(self, state: State) -> tuple[Prompt, ...]:
        if state.winners:
            return ()
        if state.sale:
            return tuple(auction_prompts(state, state.sale))
        if state.turn is not None:
            offers = (Move(OFFER, cards=(str(card),)) for card in state.hands[state.turn])
            return (Prompt(state.turn, (KEEP, *offers), blind=False),)
        seconds = (
            BEFORE_A_LOT if state.unsold else BEFORE_A_CALL if state.losing else BEFORE_A_PRIZE
        )
        return (Prompt(TABLE, (CALL,), blind=False, seconds=seconds),)

    def play(self, state: State, seat: int, move: Move) -> list[Moment[State]]:
        story, sale = Story(replace(state, sold=None)), state.sale
        if sale and move.target and seat == TABLE:
            count(story, sale, move.target)
        elif sale and move.target:
            raised = replace(sale, price=move.target, bidder=seat, count=0)
            story.tell(Bid(seat, move.target), sale=raised)
        elif move.cards:
            offer(story, seat, int(move.cards[0]))
        elif move == KEEP:
            story.tell(Keep(seat), market=state.market[1:])
        else:
            call(story)
        return story.moments

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state)

    def face_up(self, state: State) -> View:
        return replace(view_of(state), winning=state.winning, stock=state.unsold)

    def refusal(self, view: View, prompt: Prompt, move: Move) -> Refused | None:
        if move.verb == BID and move.target is not None and not move.cards and prompt.seat != TABLE:
            return refuse_bid(view, prompt, move.target)
        if move.verb == OFFER and view.turn == prompt.seat:
            return IllegalMove(phrase("You can put up only one card, and it must be your own."))
        return None

    def resume(self, state: State) -> State:
        sale = state.sale
        return replace(state, sale=replace(sale, count=0)) if sale and sale.count else state

    def bot(self, view: View, prompt: Prompt) -> Move | None:
        return choose(view, prompt)

    def seconds(self, event: Event) -> float:
        return SECONDS[type(event)]

    def in_play(self, state: State, seat: int) -> bool:
        # Whoever has no cards left may still buy one at the market, and wants to hear the end.
        return True

    def outcome(self, state: State) -> Outcome | None:
        if not state.winners:
            return None
        balances, money = state.balances, state.rules.money
        won = sum(balances[seat] for seat in state.winners)
        return Outcome(state.winners, money(won) if won else None, tuple(map(money, balances)))

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation.
        return 410 + 75 * log(players * max(1, rules.stake / rules.step / 10))
