"""All that decides which actions are worth offering, in a form small enough to be a cache key."""

from msgspec import Struct

from engine.bots import has_levels
from engine.games import GAMES, AnyGame
from engine.games.protocol import Amounts
from engine.hub import Hold, Phase, Update, due_prompt
from engine.presentation.session.bidding import expects_bids
from engine.presentation.words.game_words import words_of

_NONE = frozenset[str]()


class Situation(Struct, frozen=True):
    online: bool
    game: AnyGame | None = None
    phase: Phase | None = None
    """None in the lobby."""
    hold: Hold | None = None
    practice: bool = False
    locked: bool = False
    counting_down: bool = False
    has_record: bool = False
    has_hints: bool = False
    has_sides: bool = False
    """Only before the deal, while they can be chosen."""
    has_queue: bool = False
    is_alone: bool = False
    has_company: bool = False
    is_stand_in: bool = False
    seat_is_empty: bool = False
    seat_is_asked_for: bool = False
    is_host: bool = False
    seated: bool = False
    has_turns: bool = False
    """Whether a turn of mine is to be expected in this game."""
    queued: bool = False
    due: tuple[str, ...] = ()
    """The verbs that answer my turn, the default first."""
    amounts: Amounts | None = None
    """What the first of them may take."""
    optional: frozenset[str] = frozenset()
    """Those that I may play out of turn."""
    bidding: bool = False
    """Whether I have a seat at an auction that is going on."""
    waited_for: bool = False
    others_are_due: bool = False

    @property
    def next_game(self) -> AnyGame | None:
        """What to offer the host of a practice game that is over."""
        if not (self.game and self.practice and self.phase is Phase.FINISHED and self.is_host):
            return None
        games = list(GAMES.values())
        return games[(games.index(self.game) + 1) % len(games)]


def situation_of(update: Update, *, online: bool) -> Situation:
    table, place = update.table, update.place
    if table is None:
        return Situation(online)
    prompts, seats, is_host = place.prompts, place.seats, place.is_host
    due = due_prompt(prompts) if prompts else None
    return Situation(
        online=online,
        game=table.game,
        phase=table.phase,
        hold=table.hold,
        practice=table.practice,
        locked=table.locked,
        counting_down=table.phase is Phase.WAITING and table.deadline is not None,
        has_record=bool(table.ledger) or table.evening.number > 1,
        has_hints=table.options.hints and has_levels(table.game),
        has_sides=table.phase is Phase.WAITING and bool(table.sides),
        has_queue=bool(table.queue),
        is_alone=table.is_alone,
        has_company=table.has_company,
        is_stand_in=table.stands_in and place.name == table.host,
        seat_is_empty=bool(table.claimable),
        seat_is_asked_for=bool(table.requests),
        is_host=is_host,
        seated=bool(seats),
        has_turns=bool(seats) and words_of(table.game).has_turns(table.rules, is_host=is_host),
        queued=place.queued,
        due=tuple(dict.fromkeys(move.verb for move in due.moves)) if due else (),
        amounts=due.amounts if due else None,
        optional=frozenset(each.moves[0].verb for each in prompts if each.optional)
        if prompts
        else _NONE,
        bidding=expects_bids(update),
        waited_for=place.is_waited_for and table.hold is Hold.WAIT,
        others_are_due=others_are_due(update),
    )


def others_are_due(update: Update) -> bool:
    """Whether a host has somebody to wait for."""
    table, place = update.table, update.place
    return place.is_host and table is not None and not set(table.due).issubset(place.seats)
