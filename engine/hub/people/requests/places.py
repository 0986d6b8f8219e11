"""Where I am: the lobby, a table, a seat."""

from collections.abc import Mapping

from msgspec.structs import replace

from engine.games import find_game
from engine.hub import codes
from engine.hub.options import tidy_settings
from engine.hub.people import guests, invitations, membership, profiles
from engine.hub.people.lobby import no_such_table
from engine.hub.people.requests.base import Requests
from engine.hub.people.requests.hosting import Hosting
from engine.hub.tables import seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door, is_remembered
from engine.hub.views import PublicTable, Update
from engine.text.cleaning import clean_name

_PRACTICE_BOTS = 3


class PlaceRequests(Requests):
    async def arrive(self) -> None:
        """Follow the user name: to its table, to the seat I hold, or nowhere (the lobby).

        Call it once, after any question about my name. If it is refused, I am in the lobby.
        """
        if self._me.door is Door.TV:
            table, _ = self._lobby.find_table(self._me, self._me.invitation or "")
            await self._enter(table, seated=False)
        elif self._me.invitation:
            await self.join(self._me.invitation)
        elif held := self._lobby.tables.held_by(self._me.person):
            await self._enter(held[0], seated=True)

    def public_tables(self) -> tuple[PublicTable, ...]:
        """Those most worth joining. The same object until one of them changes."""
        return self._lobby.tables.public_tables(self._services.clock.now())

    def my_tables(self) -> list[str]:
        """The codes of the tables where I hold a place, the latest first."""
        return [table.state.code for table in self._lobby.tables.held_by(self._me.person)]

    async def open_table(self, game: str, settings: Mapping[str, str]) -> None:
        """Open a table as its host. I keep any seat that I hold elsewhere."""
        chosen = find_game(game)
        tidied = tidy_settings(chosen, settings)
        await self._enter(
            await self._lobby.open_table(self._me, chosen, tidied), seated=True, opened=True
        )
        self._me.last_settings[chosen.name] = tidied
        await profiles.save(self._lobby, self._me)

    async def play_now(self, game: str) -> None:
        """Deal at once against bots."""
        table = await self._lobby.open_table(self._me, find_game(game), {}, practice=True)
        await self._enter(table, seated=True, opened=True)
        hosting = Hosting(self._lobby, self._me)
        await hosting.add_bots(_PRACTICE_BOTS)
        await hosting.start()

    async def join(self, code: str) -> None:
        """Take a seat, or wait for one. A secret does as well as a code."""
        me = self._me
        me.check_may_act()
        table, person = self._lobby.find_table(me, code)
        if person != me.person:
            await self._take_over(table, person, codes.tidy_code(code))
        await self._enter(table, seated=True)

    async def watch(self, code: str) -> None:
        self._me.check_may_act()
        await self._enter(self._lobby.find_table(self._me, code)[0], seated=False)

    async def leave(self) -> None:
        """Give up my place for good, and go to the lobby."""
        table = self._me.at_table()
        await table.request(lambda: membership.leaving(table, self._me))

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
        await table.request(lambda: seating.sit_out(table.state, self._me.person, name))

    async def add(self, typed: str) -> None:
        """Seat another person at my keyboard."""
        table, name = self._me.at_table(), clean_name(typed, self._services.limits.name_columns)
        self._check_voice(table)
        await self._request_limited(table, lambda: membership.adding(table, self._me, name))

    def ask_for_seat(self, name: str) -> None:
        """Tell the host that a `claimable` seat is mine."""
        self._rate_limits.allow_notice(self._me)
        guests.ask_for_seat(self._me.at_table(), self._me, name)

    async def invite(self) -> None:
        """Call when showing the invitation, so that the table waits for those who get it."""
        table = self._me.at_table()
        if not table.state.invited:
            await self._request_limited(table, lambda: Change(replace(table.state, invited=True)))

    async def _take_over(self, table: Table, person: str, secret: str) -> None:
        me = self._me
        invitations.check_may_open(table.state, secret, me.person)
        # To become that person opens their profile and their seats elsewhere too. Only a guest's
        # own secret may do so: a personal invitation is known to the host, and can be withdrawn.
        is_own = table.state.invitation_of(person) is None
        if is_own and not (is_remembered(me.person) or is_remembered(person)):
            self.step_away()
            self._lobby.change_person(me, person)
            me.take_preferences(membership.kept_preferences(table.state, person))
            return

        def handing_over() -> Change:
            found = self._lobby.tables.by_secret(secret)
            if found is None:
                raise no_such_table(secret)
            if found[1] == me.person:
                return Change(table.state)
            membership.check_not_barred(table.state, me.person)
            change = guests.handing_over(table, found[1], me, by_secret=True)

            def then() -> None:
                self._lobby.sanctions.pass_on_mute(found[1], me.person)
                if change.then:
                    change.then()

            return replace(change, then=then)

        await self._request_limited(table, handing_over)

    async def _enter(self, table: Table, *, seated: bool, opened: bool = False) -> None:
        # A new connection always gets its seat back, but may not then pop in and out for ever.
        if not opened and (self._me.has_entered or not table.holds(self._me.person)):
            self._rate_limits.allow_notice(self._me)
        self._me.has_entered = True

        def entering() -> Change:
            change = membership.entering(table, self._me, seated=seated, opened=opened)

            def then() -> None:
                if self._me.table is not table:
                    self._me.detach()
                # The connection may have dropped while the seat was being stored.
                if change.then and not self._me.mailbox.closed:
                    self._me.attach(table)
                    change.then()

            return replace(change, then=then)

        await table.request(entering)
        if self._me.profile is None:
            await profiles.save(self._lobby, self._me)
