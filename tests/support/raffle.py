"""A small game that uses all that the protocol offers.

The table rings a bell. Everyone buys tickets at once, which are told only when all have chosen.
Then each in turn, from the last seat, bets. Those with the most tickets share the bets.
"""

from msgspec import Struct

from engine.games.common import Story, put
from engine.games.protocol import (
    TABLE,
    Amounts,
    Event,
    Game,
    Move,
    Outcome,
    Prompt,
    TableTalk,
    Told,
)
from engine.money import Currency, Money

RING = Move("ring")
TICKETS, BETS = Amounts(1, 3), Amounts(60, 300, 60, Currency.EURO)


class Rules(Struct, frozen=True):
    pass


class Open(Event, frozen=True, tag="open"):
    pass


class Bell(Event, frozen=True, tag="bell"):
    loud: bool


class Chosen(TableTalk, frozen=True, tag="chosen"):
    seat: int


class Buy(Event, frozen=True, tag="buy"):
    tells = (Told("buy", target="tickets"),)

    seat: int
    tickets: tuple[int, ...]


class Bet(Event, frozen=True, tag="bet"):
    tells = (Told("bet", target="amount"),)

    seat: int
    amount: int


class Win(Event, frozen=True, tag="win"):
    seats: tuple[int, ...]
    seat: int


class State(Struct, frozen=True):
    numbers: tuple[int, ...]
    bought: tuple[int, ...]
    bets: tuple[int, ...]
    rung: bool = False
    winners: tuple[int, ...] = ()


class Raffle(Game):
    name = "raffle"
    title = "Raffle"
    player_counts = (2, 3, 4)
    settings = ()
    events = (Open, Bell, Chosen, Buy, Bet, Win)
    private_hands = True
    rules_type = Rules

    def rules(self, settings, players):
        return Rules()

    def start(self, rules, players, shuffle, picked_dealer):
        story = Story(State(shuffle(range(12), "game", 0), (0,) * players, (0,) * players))
        story.tell(Open())
        return story.moments

    def prompts(self, state):
        if not state.rung:
            return (Prompt(TABLE, (RING,), blind=False, seconds=6),)
        if buying := [seat for seat, bought in enumerate(state.bought) if not bought]:
            return tuple(Prompt(s, (Move("buy", 2),), blind=False, amounts=TICKETS) for s in buying)
        betting = [seat for seat, bet in enumerate(state.bets) if not bet]
        return tuple(Prompt(seat, (Move("bet", 60),), amounts=BETS) for seat in betting[-1:])

    def play(self, state, seat, move):
        story = Story(state)
        if move == RING:
            story.tell(Bell(loud=True), rung=True)
        elif move.verb == "buy":
            story.tell(Chosen(seat), bought=put(state.bought, seat, move.target))
            if all(story.state.bought):
                for buyer, bought in enumerate(story.state.bought):
                    story.tell(Buy(buyer, state.numbers[3 * buyer :][:bought]))
        else:
            story.tell(Bet(seat, move.target), bets=put(state.bets, seat, move.target))
            if all(story.state.bets):
                most = max(state.bought)
                winners = tuple(s for s, bought in enumerate(state.bought) if bought == most)
                story.tell(Win(winners, winners[0]), winners=winners)
        return story.moments

    def view(self, state, seat):
        """The seat's lucky number."""
        return None if seat is None else state.numbers[seat]

    def bot(self, view, prompt):
        return Move("buy", view % 3 + 1)

    def seconds(self, event):
        return 1

    def in_play(self, state, seat):
        return True

    def outcome(self, state):
        return Outcome(state.winners, Money(sum(state.bets))) if state.winners else None

    def expected_seconds(self, rules, players):
        return 9 + 4.2 * players
