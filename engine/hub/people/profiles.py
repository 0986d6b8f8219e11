"""Storing and erasing what stays with a key, or a browser."""

from functools import partial

from msgspec.structs import replace

from engine.hub.journal import ANONYMOUS, EraseName, EraseProfile, JournalError, SaveProfile
from engine.hub.news import Advice, Notice, What
from engine.hub.people import names
from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby
from engine.hub.services import or_refuse
from engine.hub.state import Preferences, Profile
from engine.hub.tables import members
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import is_remembered
from engine.phrases import Refused, phrase

_SEEN_EVERY = 24 * 3600
"""Seconds. An unchanged profile is stored this often, so that it does not expire while in use."""
_EVERY_TABLE = 1000
_ERASED_AT_ONCE = 20
"""Records. Other tables' moves are stored in between."""


def is_stale(profile: Profile, now: float) -> bool:
    return now - profile.seen > _SEEN_EVERY


async def save(lobby: Lobby, me: Connection) -> None:
    """Never refused: neither a failing disk nor a rate limit may keep anyone from playing."""
    if not is_remembered(me.person):
        return
    now, old = lobby.services.clock.now(), me.profile
    profile = Profile(
        name=None if me.needs_name else me.name,
        preferences=me.preferences,
        settings=dict(me.last_settings),
        practice=me.last_practice,
        since=old.since if old else now,
        seen=now,
    )
    if (
        old
        and me.profile_is_stored
        and replace(old, seen=now) == profile
        and not is_stale(old, now)
    ):
        return
    # Before the write, so that a request made meanwhile is compared with this one.
    me.profile = profile
    for connection in lobby.connections_of(me.person):
        connection.profile_is_stored = connection is me
    try:
        lobby.rate_limits.allow_write(me)
        lobby.rate_limits.check_storage(me.address)
        await lobby.services.journal.write([SaveProfile(me.person, profile)])
    except (JournalError, Refused):
        me.profile_is_stored = False
        me.tell([Advice(phrase("The server cannot save just now: this lasts until you go."))])


async def erase(lobby: Lobby, me: Connection) -> None:
    """The profile goes last, so that whatever a failing disk leaves undone can be asked again."""
    lobby.rate_limits.allow_write(me)
    person, services = me.person, lobby.services
    tables = await lobby.wake_tables_of(person, _EVERY_TABLE)
    mine = {table: member.id for table in tables if (member := table.state.member_of(person))}
    ids = {
        table.state.id: {each for each in table.state.members if table.state.holder_of(each) == own}
        for table, own in mine.items()
    }
    seats = await services.read(lambda past: past.seats_of(person, me.name, ids))
    for first in range(0, len(seats), _ERASED_AT_ONCE):
        erasures = [EraseName(*each) for each in seats[first : first + _ERASED_AT_ONCE]]
        await or_refuse(services.journal.write(erasures))
    for table, own in mine.items():
        await table.request(partial(_anonymous, table, own))
    await or_refuse(services.journal.write([EraseProfile(person)]))
    for connection in lobby.connections_of(person):
        connection.profile, connection.preferences = None, Preferences()
        connection.last_settings, connection.last_practice = {}, None
        connection.needs_name = True


def _anonymous(table: Table, member: str) -> Change:
    """Their results stay, so that everybody else's still add up."""
    state, name = table.state, names.nearest_free(table, ANONYMOUS, member)
    notice = Notice(What.RENAMED, state.name_of(member), name)
    for each in [each for each in state.members if state.holder_of(each) == member]:
        state = members.changed(state, each, preferences=None)
        state = members.changed(state, each, name=name) if each != member else state
    state = names.renamed(state, member, name)
    if not (state.holds(member) or table.attendance.window(member) or state.members[member].barred):
        state = replace(state, ways_in=tuple(w for w in state.ways_in if w.member != member))
    return Change(state, (notice,), then=lambda: table.talk.erase(member))
