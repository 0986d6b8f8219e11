"""Where I am: the lobby, a table, a seat."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from engine.bots import Level, has_levels
from engine.games import find_game
from engine.hub import codes
from engine.hub.journal import Ending
from engine.hub.options import tidy_settings
from engine.hub.people import arriving, claims, membership, profiles
from engine.hub.people.lobby import no_such_table
from engine.hub.people.requests.base import Requests
from engine.hub.people.requests.hosting import Hosting
from engine.hub.refusals import SomebodyElse
from engine.hub.state import Member, Practice
from engine.hub.tables import members
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door
from engine.hub.views import MyTable, PublicTable, Update
from engine.phrases import Refused, phrase
from engine.text.cleaning import clean_name

_PRACTICE_BOTS = 3


class PlaceRequests(Requests):
    async def arrive(self) -> None:
        """Follow the user name: to its table, to the seat I hold, or nowhere (the lobby).

        Call it once, after any question about my name. If it is refused, I am in the lobby.
        """
        if self._me.door is Door.TV:
            table = await self._lobby.find_table(self._me, self._me.invitation or "")
            await self._enter(table, seated=False)
        elif self._me.invitation:
            await self.join(self._me.invitation)
        elif held := self._lobby.tables.held_by(self._me.person):
            await self._enter(held[0], seated=True)

    def public_tables(self) -> tuple[PublicTable, ...]:
        """Those most worth joining. The same object until one of them changes."""
        return self._lobby.tables.public_tables()

    def my_tables(self) -> list[MyTable]:
        return self._lobby.tables_of(self._me)

    async def open_table(self, game: str, settings: Mapping[str, str]) -> None:
        """Open a table as its host. I keep any seat that I hold elsewhere."""
        chosen = find_game(game)
        tidied = tidy_settings(chosen, settings)
        await self._enter(
            await self._lobby.open_table(self._me, chosen, tidied), seated=True, opened=True
        )
        self._me.last_settings[chosen.name] = tidied
        await profiles.save(self._lobby, self._me)

    async def play_now(self, game: str, level: Level = Level.REGULAR) -> None:
        """Deal at once against bots: as few as will do, in a game that has levels."""
        chosen = find_game(game)
        table = await self._lobby.open_table(self._me, chosen, chosen.against_bots, practice=True)
        await self._enter(table, seated=True, opened=True)
        hosting = Hosting(self._lobby, self._me)
        await hosting.add_bots(
            chosen.min_players - 1 if has_levels(chosen) else _PRACTICE_BOTS, level
        )
        await hosting.start()
        # A game without levels leaves the level as it was.
        last = self._me.last_practice
        kept = last.level if last and not has_levels(chosen) else level
        self._me.last_practice = Practice(chosen.name, kept)
        await profiles.save(self._lobby, self._me)

    async def join(self, code: str, *, confirmed: bool = False) -> None:
        """Take a seat, or wait for one. A secret does as well as a code.

        Another member's secret raises `SomebodyElse`, unless it is `confirmed`.
        """
        me, word = self._me, codes.tidy_code(code)
        me.check_may_act()
        table, me.unconfirmed = await self._lobby.find_table(me, word), None

        def owner() -> Member:
            if (member := table.state.member_with(word)) is None:
                raise no_such_table(word)
            arriving.check_may_become(table, me, member, confirmed=confirmed)
            return member

        try:
            await self._enter(table, seated=True, who=owner if codes.is_secret(word) else None)
        except SomebodyElse:
            me.unconfirmed = word
            raise

    async def answer_link(self, *, is_mine: bool) -> None:
        """After `SomebodyElse`: go in as the link's owner, or as whoever this device already is."""
        if (word := self._me.unconfirmed) is None:
            raise Refused(phrase("No link is waiting for an answer."))
        self._me.unconfirmed = None
        if is_mine:
            await self.join(word, confirmed=True)
        elif (table := await self._lobby.find_table(self._me, word)) is not self._me.table:
            await self._enter(table, seated=True)

    async def watch(self, code: str) -> None:
        self._me.check_may_act()
        table = await self._lobby.find_table(self._me, codes.tidy_code(code))
        await self._enter(table, seated=False)

    async def leave(self, code: str | None = None) -> None:
        """Give up my place for good, here or at one of my tables. From here, go to the lobby."""
        table = await self._here_or_at(code)
        await table.request(lambda: membership.leaving(table, self._who_at(table).id))

    async def check_may_close(self, code: str | None = None) -> None:
        """So that nobody is asked to confirm what would then be refused."""
        self._check_own_table(await self._here_or_at(code))

    async def close_table(self, code: str | None = None) -> None:
        """Delete a table that I host, and all its history."""
        table = await self._here_or_at(code)
        await table.close(Ending.CLOSED, check=lambda: self._check_own_table(table), erasing=True)

    def step_away(self) -> None:
        """Go to the lobby, and keep my seat."""
        self._me.detach()
        self._me.mailbox.post(Update())

    async def sit(self) -> None:
        """Stop watching: take a seat now, or for the next game."""
        await self._enter(self._me.at_table(), seated=True)

    async def sit_out(self, name: str | None = None) -> None:
        """Watch from now on; or take somebody whom I added out of the game."""
        table = self._me.at_table()
        self._rate_limits.allow_notice(self._me)
        await table.request(lambda: membership.sitting_out(table, self._member_at(table), name))

    async def add(self, typed: str) -> None:
        """Seat another person at my keyboard."""
        table, name = self._me.at_table(), clean_name(typed, self._services.limits.name_columns)
        self._check_voice(table)
        await self._request_limited(
            table, lambda: membership.adding(table, self._member_at(table), name)
        )

    async def ask_for_seat(self, name: str) -> None:
        """Say that I am an absent member. The host decides, unless this device has been them."""
        me, table = self._me, self._me.at_table()
        self._rate_limits.allow_notice(me)
        member = claims.find_absentee(table, me, name)
        if me.person in members.ways_to(table.state, member.id):
            await self.join(member.secret, confirmed=True)
        else:
            claims.ask(table, me, member)

    async def invite(self) -> None:
        """Call when showing the invitation, so that the table waits for those who get it."""
        table = self._me.at_table()
        if not table.state.invited:
            await self._request_limited(table, lambda: Change(replace(table.state, invited=True)))

    async def _here_or_at(self, code: str | None) -> Table:
        self._me.check_may_act()
        return await self._lobby.find_table(self._me, code) if code else self._me.at_table()

    def _who_at(self, table: Table) -> Member:
        if (member := arriving.who_at(table, self._me)) is None:
            raise Refused(phrase("You are no longer at that table."))
        return member

    def _check_own_table(self, table: Table) -> bool:
        state = table.state
        if self._who_at(table).id != state.host:
            host = state.name_of(state.host or "")
            raise Refused(phrase("Only {host} can close this table.", host=host))
        return True

    async def _enter(
        self,
        table: Table,
        *,
        seated: bool,
        opened: bool = False,
        who: Callable[[], Member] | None = None,
    ) -> None:
        me = self._me
        # A new connection always gets its seat back, but may not then pop in and out for ever.
        if not opened and (me.has_entered or not (who or table.state.member_of(me.person))):
            self._rate_limits.allow_notice(me)
        me.has_entered = True

        def entering() -> Change:
            member = who() if who else arriving.who_at(table, me)
            return arriving.entering(table, me, member, seated=seated, opened=opened)

        await table.request(entering)
        if me.member:
            self._lobby.sanctions.pass_on_mute(me.person, me.member)
        if me.profile is None:
            await profiles.save(self._lobby, me)
