"""What an expert would play in my place: now, or in the game that has just ended."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import TypeVar

from engine import bots, verify
from engine.bots import Hint, Seen, has_levels, seen_by
from engine.games import GAMES, AnyGame
from engine.games.protocol import Event, Move, Prompt
from engine.games.recovery import recover
from engine.hub.news import Notice, What
from engine.hub.people.requests.base import Requests
from engine.hub.tables import thinking
from engine.hub.tables.table import Table
from engine.hub.views import Review, Slip
from engine.hub.workers import Unanswered
from engine.phrases import Refused, phrase
from engine.record import Record, as_json, read_records

_T = TypeVar("_T")
_MOST_SLIPS = 3


class CoachingRequests(Requests):
    async def hint(self, prompt: Prompt | None) -> Hint:
        """For the question that is due. Any other people in the game are told that I asked."""
        table = self._me.at_table()
        _check_has_expert(GAMES[table.state.game])
        if not table.state.options.hints:
            raise Refused(phrase("The host has turned hints off at this table."))
        seen = thinking.seen(table, self._my_turn(table, prompt))
        hint = await self._ask_expert(partial(bots.hint, seen))
        asker = table.state.seats[self._my_turn(table, prompt).seat]
        others = (p for p in table.state.seats if p.owner and not p.gone and p is not asker)
        if any(others) and table.hinted != prompt:
            table.hinted = prompt
            table.post(Notice(What.HINTED, asker.name))
        return hint

    async def review(self) -> Review:
        """Of the table's latest game. It takes a few seconds, the first time."""
        state = self._me.at_table().state
        chapter = state.evening.latest
        if chapter is None or chapter.stopped_seed:
            raise Refused(phrase("A review comes after a game has ended."))
        _check_has_expert(GAMES[chapter.game])
        players = [state.holder_of(result.name) for result in chapter.results]
        if self._me.member not in players:
            raise Refused(phrase("You did not play in the last game."))
        if not (self._me.review and self._me.review.record.id == chapter.id):
            self._me.tell([Notice(What.REVIEWING)])
            (record,) = read_records(await self._lobby.record(chapter.id, self._me.address))
            self._me.review = await self._review(record, players.index(self._me.member))
        return self._me.review

    async def _review(self, record: Record, seat: int) -> Review:
        slips = []
        for number, seen, move in _choices(record, seat):
            # One at a time, so that the bots of other tables get their turns in between.
            if mistake := await self._ask_expert(partial(bots.mistake, seen, move)):
                slips.append(Slip(number, seen.view, move, mistake))
            await asyncio.sleep(0)
        slips.sort(key=lambda slip: -slip.mistake.cost)
        return Review(record, tuple(slips[:_MOST_SLIPS]))

    def _my_turn(self, table: Table, prompt: Prompt | None) -> Prompt:
        is_due = prompt and table.match and prompt in table.match.due
        if not (prompt and is_due and prompt.seat in self._me.mailbox.latest.place.seats):
            raise Refused(phrase("Ask for a hint when it is your turn."))
        return prompt

    async def _ask_expert(self, question: Callable[[], _T]) -> _T:
        try:
            return await self._services.workers.run(question, self._me.address)
        except Unanswered:
            raise Refused(phrase("The expert is busy just now: ask again in a moment.")) from None


def _check_has_expert(game: AnyGame) -> None:
    if not has_levels(game):
        games = tuple(each.title for each in GAMES.values() if has_levels(each))
        raise Refused(phrase("Hints and reviews are for {games}.", games=games))


def _choices(record: Record, seat: int) -> Iterator[tuple[int, Seen, Move]]:
    """Each move that the seat had a choice about: how many came before it, and what it saw."""
    history: list[Event] = []
    players = len(record.players)
    for number, (before, after) in enumerate(pairwise(verify.replay(record))):
        history += before.events
        prompt = before.due[0]
        if prompt.seat == seat and len(prompt.moves) > 1:
            told = zip(map(type, after.events), as_json(after.events), strict=True)
            if answer := recover(before, told, players):
                rules = before.view(None).rules
                yield number, seen_by(prompt, before, history, rules, players), answer[1]
