"""When the table moves: for itself, a bot, a player who is absent, or one who is too slow."""

from enum import Enum, auto
from zlib import crc32

from msgspec import Struct

from engine.games.match import Match
from engine.games.protocol import TABLE, THINKING, Prompt
from engine.hub.limits import Times
from engine.hub.state import TableState
from engine.hub.tables.attendance import Attendance, Stall
from engine.hub.views import Presence

_HURRY = 0.35
_TO_READ_THE_PRIMER = 30
"""Seconds, or as long again as the timer if that is less."""
_QUICKEST_BID, _SLOWEST_BID = 0.7, 2.2
"""Seconds that a bot takes to speak out of turn, at normal speed."""
_SHORTEST_COUNT = 1.0
"""Seconds for each number of a count that a person could break, at any speed."""
_UNHURRIED = 2
"""How many times as long a count is, if anyone plays with no timer."""


class Why(Enum):
    BOT = auto()
    """The seat plays itself, as well as it can."""
    ON_BEHALF = auto()
    TIMER = auto()
    OWN_MOVE = auto()
    """The prompt is the table's own."""


class AutoMove(Struct, frozen=True):
    at: float
    prompt: Prompt
    why: Why


class Pace:
    def __init__(self, attendance: Attendance, times: Times) -> None:
        self.tempo = 1.0
        self.shown_at = 0.0
        """When every screen has finished showing the last move."""
        self._attendance, self._times = attendance, times
        self._asked_at: dict[Prompt, float] = {}
        self._racing: set[int] = set()
        """The seats that may answer before the table's count is out."""
        self._moves_made = 0

    def set_tempo(self, state: TableState, before: Match, after: Match) -> None:
        """The table hurries over a move that no person had a part in, before or after."""
        people = (seat for seat, p in enumerate(state.seats) if p.owner and not p.gone)
        matters = after.outcome or any(before.in_play(s) or after.in_play(s) for s in people)
        self.tempo = state.options.speed.tempo * (1 if matters else _HURRY)

    def ask(self, match: Match, at: float) -> None:
        """Start the clocks of the new prompts, at the moment when screens will show them."""
        self.shown_at, self._moves_made = at, match.moves_made
        # A race is put to the bots again after every move: some wait for the count.
        race = {prompt: at for prompt in match.prompts if prompt.optional and prompt.topic}
        self._racing = {prompt.seat for prompt in race}
        self._asked_at = race | {prompt: self._asked_at.get(prompt, at) for prompt in match.due}

    def let_go(self, prompt: Prompt) -> None:
        """A bot has nothing to say to this optional prompt, until the next move."""
        self._asked_at.pop(prompt, None)

    def restart_clocks(self, now: float) -> None:
        self._asked_at = dict.fromkeys(self._asked_at, max(now, self.shown_at))

    def auto_moves(self, state: TableState) -> list[AutoMove]:
        asked = self._asked_at.items()
        return [move for prompt, at in asked if (move := self._auto_move(state, prompt, at))]

    def stall(self, state: TableState) -> Stall | None:
        if self._attendance.timer(state) is not None and not state.untimed:
            return None
        due = {prompt: at for prompt, at in self._asked_at.items() if not prompt.optional}
        untimed = {p: at for p, at in due.items() if not self._auto_move(state, p, at)}
        members = {state.host if p.seat == TABLE else state.seats[p.seat].owner for p in untimed}
        return Stall(min(untimed.values()), members) if untimed else None

    def _auto_move(self, state: TableState, prompt: Prompt, asked_at: float) -> AutoMove | None:
        if prompt.seat == TABLE:
            return self._own_move(state, prompt, asked_at)
        player = state.seats[prompt.seat]
        presence = self._attendance.presence(player)
        if prompt.optional:
            at = asked_at + self._hesitation(prompt.seat) * self.tempo
            return AutoMove(at, prompt, Why.BOT) if presence is Presence.BOT else None
        soon = asked_at + THINKING * self.tempo
        if presence is Presence.GONE and (prompt.amounts or prompt.moves[-1].cards):
            # It is still their money, and their cards.
            return AutoMove(soon, prompt, Why.ON_BEHALF)
        if presence in {Presence.BOT, Presence.GONE}:
            return AutoMove(soon, prompt, Why.BOT)
        window = self._attendance.window(player.owner)
        wants_it = window and window.preferences.auto_turn and prompt.blind
        is_real = prompt.amounts or not prompt.blind
        if is_real and not wants_it and self._attendance.timer(state) is None:
            # At leisure, nothing that matters is decided for anybody.
            return None
        if presence is Presence.AWAY or wants_it:
            return AutoMove(soon, prompt, Why.ON_BEHALF)
        timed = self._timed_move(state, prompt, asked_at)
        if presence is Presence.HERE:
            return timed
        given_up = max(soon, self._attendance.dropped_at(player.owner) + self._times.dropped_grace)
        return timed if timed and timed.at < given_up else AutoMove(given_up, prompt, Why.ON_BEHALF)

    def _own_move(self, state: TableState, prompt: Prompt, asked_at: float) -> AutoMove | None:
        # A stand-in may answer too, but never asked for the job, so is not waited for.
        if prompt.host_may_answer and state.host in self._attendance.present():
            return self._timed_move(state, prompt, asked_at)
        seconds = (THINKING if prompt.seconds is None else prompt.seconds) * self.tempo
        if prompt.topic:
            if any(state.seats[seat].owner and not state.seats[seat].gone for seat in self._racing):
                seconds = max(seconds, _SHORTEST_COUNT)
            if state.options.timer is None or any(p.id in state.untimed for p in state.seats):
                seconds *= _UNHURRIED
        return AutoMove(asked_at + seconds, prompt, Why.OWN_MOVE)

    def _hesitation(self, seat: int) -> float:
        """It differs from seat to seat and from move to move, so that bots speak as people do."""
        chance = crc32(f"{self._moves_made} {seat}".encode()) % 100 / 100
        return _QUICKEST_BID + chance * (_SLOWEST_BID - _QUICKEST_BID)

    def _timed_move(self, state: TableState, prompt: Prompt, asked_at: float) -> AutoMove | None:
        timer = self._attendance.timer(state)
        member = state.host if prompt.seat == TABLE else state.seats[prompt.seat].id
        if timer is None or member in state.untimed:
            return None
        seconds = max(timer, prompt.seconds or 0)
        if prompt.seat in self._attendance.novices:
            seconds += min(timer, _TO_READ_THE_PRIMER)
        return AutoMove(asked_at + seconds, prompt, Why.TIMER)
