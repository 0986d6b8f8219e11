"""What has been played: my own games, and the table's evenings, standings and records."""

from engine.hub.history import AllTime, Chapter, Evening
from engine.hub.journal import PastGame, Score
from engine.hub.people.requests.base import Requests

_PAST_GAMES = 50


class PastRequests(Requests):
    async def past_games(self) -> list[PastGame]:
        return await self._services.read(lambda past: past.past_games(self._me.person, _PAST_GAMES))

    async def scores(self) -> list[Score]:
        """My record against bots."""
        return await self._services.read(lambda past: past.scores(self._me.person))

    async def evenings(self) -> list[Evening]:
        """From the first to the present one, which may have no game yet."""
        table = self._me.at_table()
        stored = await self._services.read(lambda past: past.evenings(table.state.id))
        state = table.state
        earlier = (each for each in stored if each.number != state.evening.number)
        return [each.named(state.name_of) for each in (*earlier, state.evening)]

    async def chapters(self, evening: int) -> list[Chapter]:
        table = self._me.at_table()
        stored = await self._services.read(lambda past: past.chapters(table.state.id, evening))
        return [each.named(table.state.name_of) for each in stored]

    async def all_time(self) -> AllTime:
        table = self._me.at_table()
        stored = await self._services.read(lambda past: past.all_time(table.state.id))
        return stored.named(table.state.name_of)

    async def record(self, code_or_id: str) -> bytes:
        return await self._lobby.record(code_or_id, self._me.address)

    async def last_record(self) -> bytes:
        return await self.record(self._me.at_table().state.code)
