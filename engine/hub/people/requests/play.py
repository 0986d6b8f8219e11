"""The game itself: cutting, moving, waiting, and looking at my cards."""

from typing import Any

from engine.games.match import Beat
from engine.games.protocol import Event, Move, Outbid, Prompt
from engine.hub.news import NewPrice, Notice
from engine.hub.people.requests.base import Requests
from engine.hub.tables import dealing, patience, thinking
from engine.hub.tables.audience import may_answer
from engine.hub.tables.change import Change
from engine.hub.views import Hold
from engine.phrases import Refused, phrase
from engine.text.cleaning import clean_words


class PlayRequests(Requests):
    async def cut(self, typed: str) -> None:
        table, words = (
            self._me.at_table(),
            clean_words(typed, self._services.limits.line_characters),
        )
        self._check_voice(table)
        self._rate_limits.allow_notice(self._me)
        if not table.state.holds(self._me.member):
            raise Refused(phrase("Only players cut the deck: take a seat first."))
        most = self._services.limits.cuts_per_game
        await table.request(lambda: dealing.cut(table.state, table.name_of(self._me), words, most))

    async def move(self, prompt: Prompt, move: Move | None = None) -> None:
        """Answer one of `current.place.prompts`. With no move, play what the timer would."""
        table = self._me.at_table()
        self._me.touch(self._services.clock.now())

        def moving() -> Change:
            table.name_of(self._me)
            if table.match is None or not may_answer(table.audience.place_of(self._me), prompt):
                raise Refused(phrase("It is not your turn."))
            if table.hold in {Hold.HOST, Hold.RESTART}:
                raise Refused(phrase("The game is paused: the host can resume it."))
            if table.hold is Hold.WAIT:
                raise Refused(phrase("The table has been asked to wait a moment."))
            if move is None and prompt in table.match.prompts:
                return table.moving(prompt, thinking.timers_move(table, prompt))
            return table.moving(prompt, move or prompt.moves[0])

        try:
            await table.request(moving)
            table.story.moves_missed.pop(prompt.seat, 0)
        except Outbid as outbid:
            self._me.tell([NewPrice(outbid.price)])

    async def wait(self) -> None:
        """Hold the table for a minute."""
        table = self._me.at_table()
        self._me.touch(self._services.clock.now())
        await table.request(lambda: patience.waiting(table, self._member_at(table)))

    async def ready(self) -> None:
        """End my own wait or, as the host, anybody's."""
        table = self._me.at_table()
        await table.request(lambda: patience.being_ready(table, self._member_at(table)))

    def story(self) -> tuple[Beat | Notice, ...]:
        """The last events of the game on the table, as a spectator saw them."""
        table = self._me.table
        return tuple(table.story.events) if table else ()

    def moves_missed(self) -> int:
        """How many the table has made for this keyboard, unasked, since its last."""
        table, seats = self._me.table, self._me.mailbox.latest.place.seats
        if table is None or self._me.preferences.auto_turn:
            return 0
        return sum(table.story.moves_missed[seat] for seat in seats)

    def peek(self, seat: int) -> Any:
        """The game as one of this keyboard's seats sees it. With several, updates show no hand."""
        table = self._me.at_table()
        if table.match is None or seat not in self._me.mailbox.latest.place.seats:
            raise Refused(phrase("You have no cards to look at."))
        return table.match.view(seat)

    def witnessed(self) -> list[Event]:
        """Every event of the game on the table, as I have been allowed to see it."""
        table, seats = self._me.table, self._me.mailbox.latest.place.seats
        if table is None or table.match is None:
            return []
        seat = seats[0] if len(seats) == 1 else None
        return [table.match.game.witness(event, seat) for event in table.history]
