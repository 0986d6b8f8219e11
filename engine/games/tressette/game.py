"""Tressette as a `Game`. Its state, its view and most of its events are in `tricks.py`."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from engine.cards import ASSO, CAVALLO, FANTE, RE, SUIT_NAMES, NeapolitanCard, suit_of
from engine.games.common import Story, put, round_from
from engine.games.hands import PLAY, SHARED_SETTINGS, Cards, HandRules, Part, Seconds, shared_rules
from engine.games.protocol import Move, Setting
from engine.games.settings import YES_NO, as_typed, read_whole, read_yes
from engine.games.tressette.accuse import Accusa, Show, combinations
from engine.games.tricks import SIGNALS, TRICK_SECONDS, State, TrickGame, View
from engine.phrases import Phrase, phrase

_BUSSO, _VOLO, _STRISCIO = range(len(SIGNALS))
_SECONDS: Seconds = {**TRICK_SECONDS, Show: 2.5, Accusa: 1.0, Part: 2.0}
_TARGET = Setting(
    "target",
    phrase("Points to win"),
    phrase("The points it takes to win. Left empty, 21, or 31 with accuse."),
    "",
)
_ACCUSE = Setting(
    "accuse",
    phrase("Accuse"),
    phrase("Three or four assi, due or tre score when they are dealt, and so does a napoletana."),
    "no",
    YES_NO,
)


class Rules(HandRules, frozen=True):
    target: int
    accuse: bool


class Tressette(TrickGame[Rules]):
    name = "tressette"
    title = "Tressette"
    aliases = ("tresette",)
    player_counts = (2, 4)
    settings = (_TARGET, _ACCUSE, *SHARED_SETTINGS)
    event_seconds = _SECONDS
    events = tuple(_SECONDS)
    rules_type = Rules
    order = (4, 5, 6, 7, FANTE, CAVALLO, RE, ASSO, 2, 3)
    worth: ClassVar = {ASSO: 3, 2: 1, 3: 1, FANTE: 1, CAVALLO: 1, RE: 1}
    """In thirds of a point."""

    def rules(self, settings: Mapping[str, str], players: int | None) -> Rules:
        typed = as_typed(settings, self.settings)
        accuse = read_yes(_ACCUSE, typed[_ACCUSE])
        target = read_whole(_TARGET, typed[_TARGET] or ("31" if accuse else "21"), 1, 101)
        return Rules(target, accuse, **shared_rules(typed))

    def deal(self, story: Story[State[Rules]], dealer: int) -> None:
        players = len(story.state.hands)
        self.begin_hand(story, dealer, last=None, accuse=(0,) * players)
        self.deal_round(story, dealer, 10)
        for seat in round_from(dealer + 1, players) if story.state.rules.accuse else ():
            _declare(story, seat)
        story.amend(turn=(dealer + 1) % players)

    def playable(self, state: State[Rules], seat: int) -> Cards:
        hand = state.hands[seat]
        return (_suit_mates(hand, state.trick[0].card) if state.trick else ()) or hand

    def legal_moves(self, state: State[Rules], seat: int) -> Iterator[Move]:
        cards = self.playable(state, seat)
        yield from (Move(PLAY, cards=(card,)) for card in cards)
        for card in cards if len(state.hands) == 4 and not state.trick else ():
            yield Move(PLAY, _BUSSO, (card,))
            yield Move(PLAY, _STRISCIO if len(_suit_mates(cards, card)) > 1 else _VOLO, (card,))

    def broken_rule(self, view: View[Rules], move: Move) -> Phrase | None:
        if move.cards[0] not in view.playable:
            suit = SUIT_NAMES[suit_of(view.trick[0].card)]
            return phrase("You must follow the suit that was led: play {suit}.", suit=suit)
        if len(move.cards) > 1:
            return super().broken_rule(view, move)
        if len(view.holding) < 4 or view.trick:
            return phrase("Only whoever leads may signal, and only with four players.")
        if move.target == _VOLO:
            return phrase("Volo is said only with your last card of that suit.")
        if move.target == _STRISCIO:
            return phrase("Striscio is said only if you have more cards of that suit.")
        return None

    def draws_openly(self, state: State[Rules]) -> bool:
        return True

    def score(self, story: Story[State[Rules]], last_taker: int) -> None:
        state = story.state
        thirds = self.card_points(state)
        last = put((0, 0), state.side_of(last_taker), 1)
        parts = [Part("thirds", thirds, tuple(n // 3 for n in thirds)), Part("last", last, last)]
        if any(state.accuse):
            accuse = sum(state.accuse[::2]), sum(state.accuse[1::2])
            parts.append(Part("accuse", accuse, accuse))
        self.count_hand(story, parts, state.rules.target)

    def expected_seconds(self, rules: Rules, players: int) -> float:
        # Fitted to simulation.
        hands = max(1, 0.3 + rules.target / (7.6 if rules.accuse else 6.3))
        return 5 + hands * (117 if players == 2 else 76)


def _suit_mates(hand: Cards, card: NeapolitanCard) -> Cards:
    return tuple(held for held in hand if suit_of(held) == suit_of(card))


def _declare(story: Story[State[Rules]], seat: int) -> None:
    points = 0
    for cards in combinations(story.state.hands[seat]):
        story.tell(Show(seat, cards), shown=story.state.shown | set(cards))
        points += len(cards)
    if points:
        story.tell(Accusa(seat, points), accuse=put(story.state.accuse, seat, points))
