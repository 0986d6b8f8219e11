"""What a moderator can see and do. The right is checked here, on every call."""

import asyncio
import contextlib
from collections.abc import Callable, Collection, Iterable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from engine.hub import codes
from engine.hub.guards.sanctions import Contact
from engine.hub.hub import Hub
from engine.hub.journal import AuditEntry, Ending, HouseRules, Report, Sanction
from engine.hub.news import Advice, Announcement
from engine.hub.people import claims, membership, names
from engine.hub.people.connection import Connection
from engine.hub.people.visitor import Visitor
from engine.hub.state import Phase
from engine.hub.tables import seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import GUEST, Door
from engine.hub.views import Overview
from engine.phrases import Phrase, Refused, phrase
from engine.text.cleaning import clean_line, clean_words
from engine.text.durations import write_duration
from engine.text.matching import look_alike

_MOST_SANCTIONS = 10_000


class NotAModerator(Refused):
    """The key is not, or is no longer, in the moderator keys file."""


class TableRow(Struct, frozen=True):
    code: str
    game: str
    phase: Phase
    host: str | None
    players: tuple[str, ...]
    connected: int
    public: bool
    locked: bool


class PlayerRow(Struct, frozen=True):
    id: str
    name: str
    table: str | None
    key: str | None
    """None for a guest."""
    address: str
    idle_seconds: int
    muted: bool
    door: Door = Door.SSH


class Moderator:
    def __init__(self, hub: Hub, key: str | None, is_listed: Callable[[str], str | None]) -> None:
        """`key` has been proven. `is_listed` gives its name in the keys file, if it is there."""
        self._hub, self._lobby, self._sanctions = hub, hub.lobby, hub.sanctions
        self._key, self._is_listed = key, is_listed
        self.check()

    def check(self) -> str:
        """This moderator's name, for as long as they are one."""
        name = self._is_listed(self._key) if self._key else None
        if name is None:
            raise NotAModerator(phrase("This key is not a moderator's."))
        return name

    def overview(self) -> Overview:
        self.check()
        return self._hub.overview()

    def tables(self) -> list[TableRow]:
        self.check()
        return [_table_row(table) for table in self._hub.tables]

    def players(self) -> list[PlayerRow]:
        now = self._hub.clock.now()
        muted = {each for mute in self.mutes() for each in (mute.person, mute.heir)}
        return [
            PlayerRow(
                id=connection.id,
                name=connection.contact.name,
                table=connection.table.state.code if connection.table else None,
                key=None if connection.is_guest else connection.person,
                address=connection.address,
                idle_seconds=int(now - connection.last_active),
                muted=connection.person in muted or connection.member in muted,
                door=connection.door,
            )
            for connection in self._lobby.connections
        ]

    def reports(self) -> list[Report]:
        self.check()
        return list(self._sanctions.reports)

    def bans(self) -> tuple[Sanction, ...]:
        self.check()
        return self._sanctions.in_force(self._sanctions.rules.bans)

    def mutes(self) -> tuple[Sanction, ...]:
        self.check()
        return self._sanctions.in_force(self._sanctions.rules.mutes)

    def knows(self, who: str) -> bool:
        """Whether this means anybody who is connected, or has gone lately."""
        self.check()
        return any(_means(who, contact.id, contact.name) for contact in self._lobby.contacts())

    def contact(self, who: str) -> Contact:
        """Somebody connected; or, if nobody is, somebody who has gone lately."""
        self.check()
        everyone, here = self._lobby.contacts(), len(self._lobby.connections)
        wanted = who.strip().lower()
        is_gone = any(contact.id == wanted for contact in everyone[here:]) or not any(
            _means(who, contact.id, contact.name) for contact in everyone[:here]
        )
        return _one_of(who, self._sanctions.departed if is_gone else everyone[:here])

    def bystander(self) -> Visitor:
        """This moderator, as screens know a person: at no table, and in no list of players."""
        return Visitor(self._lobby, self._own_connection())

    async def audit(self, most: int = 200) -> list[AuditEntry]:
        self.check()
        return await self._lobby.services.read(lambda past: past.audit(most))

    async def watch(self, code: str) -> Visitor:
        """A spectator's view of any table, unannounced. Close it when done."""
        table = await self._table(code)
        await self._do("watch", table.state.code)
        await table.revive()
        watcher = self._own_connection()
        watcher.attach_unseen(table)
        return Visitor(self._lobby, watcher)

    async def kick(self, who: str) -> str:
        """Cut the connection. They keep their seat, and may come back."""
        connection = self._connection(who)
        name = connection.contact.name
        await self._do("kick", name)
        connection.dismiss(phrase("A moderator has disconnected you."))
        return name

    async def mute(self, who: str) -> str:
        connection = self._connection(who)
        mute = self._sanction(connection.contact, None, by_address=False)
        mute = replace(mute, heir=connection.member or None)
        await self._do(
            "mute", mute.name, edit=lambda r: replace(r, mutes=self._with(r.mutes, mute))
        )
        connection.tell([Advice(phrase("A moderator has muted you."))])
        return mute.name

    async def unmute(self, who: str) -> str:
        self.check()
        here = [c for c in self._lobby.connections if _means(who, c.id, c.contact.name)]
        mutes = self._sanctions.rules.mutes
        mute = _only(
            who,
            [m for m in mutes if _names(who, m) or any(m.is_for(c.person, c.member) for c in here)],
        )
        await self._do(
            "unmute", mute.name, edit=lambda r: replace(r, mutes=_without(r.mutes, mute))
        )
        for connection in self._lobby.connections:
            if mute.is_for(connection.person, connection.member):
                connection.tell([Advice(phrase("A moderator has let you speak again."))])
        return mute.name

    async def ban(
        self, who: str, seconds: float | None = None, *, by_address: bool = False
    ) -> Sanction:
        """By key; and by address if asked, or for a guest, who has nothing else to be known by."""
        contact = self.contact(who)
        by_address = by_address or contact.person.startswith(GUEST)
        ban = self._sanction(contact, seconds, by_address=by_address)
        length = "forever" if seconds is None else write_duration(seconds)
        detail = f"{length} --address" if by_address else length
        await self._do("ban", ban.name, detail, lambda r: replace(r, bans=self._with(r.bans, ban)))
        for other in list(self._lobby.connections):
            if self._sanctions.falls_on(ban, other.person, other.address):
                other.dismiss(self._sanctions.banned(ban))
        # The ban stands even if a table has closed meanwhile, or cannot be saved.
        with contextlib.suppress(Refused):
            await self._lobby.wake_tables_of(contact.person)
        for table in self._hub.tables.visited_by(contact.person):
            with contextlib.suppress(Refused):
                await table.request(partial(_unseating, table, contact.person))
        return ban

    async def unban(self, who: str) -> str:
        ban = _only(who, [ban for ban in self.bans() if _names(who, ban)])
        await self._do("unban", ban.name, edit=lambda r: replace(r, bans=_without(r.bans, ban)))
        return ban.name

    async def close(self, code: str) -> str:
        table = await self._table(code)
        await self._do("close", table.state.code)
        await table.close(Ending.CLOSED)
        return table.state.code

    async def make_host(self, code: str, who: str) -> str:
        """For a host who is gone for good, or who has lost her way in and asks for her place."""
        table = await self._table(code)

        def handing_over() -> Change:
            member, requests = names.find_member(table, who), table.attendance.requests
            for asker, wanted in requests.items():
                if wanted == table.state.host and member.id in (asker.member, wanted):
                    return claims.approving(table, asker)
            return seating.hand_host_to(table.state, member.name)

        state = handing_over().state
        name = state.name_of(state.host or "")
        await self._do("host", table.state.code, name)
        await table.request(handing_over)
        return name

    async def announce(self, typed: str) -> str:
        text = clean_words(typed, self._hub.limits.line_characters)
        await self._do("announce", detail=text, needs_disk=False)
        for connection in self._lobby.connections:
            connection.tell([Announcement(text)])
        return text

    async def drain(self, on: bool = True) -> None:
        """Let the games in progress finish, and start no others."""
        await self._do("drain", detail="on" if on else "off", needs_disk=False)
        self._sanctions.draining = on

    async def lockdown(self, on: bool = True) -> None:
        def edit(rules: HouseRules) -> HouseRules:
            since = rules.lockdown_since or self._hub.clock.now()
            return replace(rules, lockdown_since=since if on else None)

        await self._do("lockdown", detail="on" if on else "off", edit=edit)

    async def _do(
        self,
        action: str,
        target: str = "",
        detail: str = "",
        edit: Callable[[HouseRules], HouseRules] | None = None,
        *,
        needs_disk: bool = True,
    ) -> None:
        """Write the audit line, with any change to the house rules, before the action is taken."""
        entry = AuditEntry(self._hub.clock.now(), self.check(), action, target, detail)
        try:
            await asyncio.shield(self._sanctions.amend(entry, edit))
        except Refused:
            # With a failing disk, telling the players and draining are just what is wanted.
            if needs_disk:
                raise

    def _own_connection(self) -> Connection:
        return Connection(self._lobby.services, f"moderator:{codes.new_id()}", self.check(), "")

    def _connection(self, who: str) -> Connection:
        self.check()
        connections = {connection.contact: connection for connection in self._lobby.connections}
        return connections[_one_of(who, connections)]

    async def _table(self, code: str) -> Table:
        self.check()
        table = await self._lobby.by_code(codes.tidy_code(code))
        if table is None:
            raise Refused(phrase("No table has that code."))
        return table

    def _sanction(self, contact: Contact, seconds: float | None, *, by_address: bool) -> Sanction:
        return Sanction(
            id=contact.id,
            name=contact.name,
            person=contact.person,
            address=contact.address if by_address else None,
            until=None if seconds is None else self._hub.clock.now() + seconds,
            by=self.check(),
        )

    def _with(self, sanctions: Iterable[Sanction], new: Sanction) -> tuple[Sanction, ...]:
        others = (
            replace(each, heir=None) if each.heir in (new.person, new.heir) else each
            for each in self._sanctions.in_force(sanctions)
            if each.person != new.person
        )
        return (*others, new)[-_MOST_SANCTIONS:]


def _unseating(table: Table, person: str) -> Change:
    member = table.state.member_of(person)
    if member is None or member.barred:
        return Change(table.state)
    return membership.expelling(table, member.id, barred=False)


def _table_row(table: Table) -> TableRow:
    state = table.state
    return TableRow(
        code=state.code,
        game=state.game,
        phase=state.phase,
        host=table.host_name,
        players=tuple(player.name for player in state.seats),
        connected=sum(1 for _ in table.attendance.seen()),
        public=state.options.public,
        locked=state.locked,
    )


def _means(who: str, listed_id: str, name: str) -> bool:
    return who.strip().lower() == listed_id or look_alike(who, name)


def _names(who: str, sanction: Sanction) -> bool:
    return _means(who, sanction.id, sanction.name) or who.strip() in {
        sanction.address,
        sanction.person,
    }


def _one_of(who: str, contacts: Collection[Contact]) -> Contact:
    """An id wins over a name, or a player could hide behind somebody else's id."""
    by_id = [contact for contact in contacts if contact.id == who.strip().lower()]
    found = by_id or [*{c.person: c for c in contacts if look_alike(who, c.name)}.values()]
    if len(found) != 1:
        raise Refused(_not_one(who, len(found)))
    return found[0]


def _only(who: str, sanctions: list[Sanction]) -> Sanction:
    if not sanctions:
        who = clean_line(who)[:40]
        raise Refused(phrase("{name} has no such ban or mute: see bans and mutes.", name=who))
    if len(sanctions) > 1:
        raise Refused(_not_one(who, len(sanctions)))
    return sanctions[0]


def _not_one(who: str, found: int) -> Phrase:
    who = clean_line(who)[:40]
    if found:
        return phrase("More than one player is called {name}: use the id.", name=who)
    return phrase("Found nobody with the name or the id {name}.", name=who)


def _without(sanctions: Iterable[Sanction], lifted: Sanction) -> tuple[Sanction, ...]:
    return tuple(sanction for sanction in sanctions if sanction.id != lifted.id)
