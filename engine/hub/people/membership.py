"""Staying at a table and leaving it, by choice or not."""

from msgspec.structs import replace

from engine.hub import codes
from engine.hub.news import News, Notice, Parting, What
from engine.hub.people import invitations, names
from engine.hub.state import Phase, Player, TableState
from engine.hub.tables import members, seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door, Viewer
from engine.phrases import Refused, phrase
from engine.text.matching import find_name, look_alike

_FORMER_CODES = 10


def adding(table: Table, owner: str, name: str) -> Change:
    """A child who has played at somebody's keyboard before is the same member again."""
    state = table.state
    if not state.holds(owner):
        raise Refused(phrase("Take a seat yourself before you add somebody."))
    if state.phase is Phase.WAITING and not seating.can_sit(state):
        raise seating.no_room(state)
    taken = {way.member for way in state.ways_in} | {player.id for player in state.seats}
    known = (m for m in table.attendance.absentees(state) if not (m.id in taken or m.invited))
    member = next((each for each in known if look_alike(each.name, name)), None)
    if member is None:
        names.require_free(table, name)
        member = members.newcomer(name, table.talk.last_number)
    state = seating.vacate(state, lambda player: player.id == member.id)
    state = members.with_member(state, member, table.attendance.connected())
    return seating.place(state, Player(member.id, member.name, owner, table.services.clock.now()))


def sitting_out(table: Table, member: str, typed: str | None) -> Change:
    """The host can also free the seat of somebody who is not here."""
    state, attendance = table.state, table.attendance
    if typed and state.phase is Phase.WAITING and member == attendance.host(state):
        name = find_name(typed, (player.name for player in (*state.seats, *state.queue)))
        for player in state.seats:
            if player.name == name and player.owner and not attendance.window(player.owner):
                return seating.set_by(state, [player])
    change = seating.sit_out(state, member, typed)
    return replace(change, state=_without_guests(state, change.state))


def check_has_no_hand(state: TableState, member: str) -> None:
    if state.phase is Phase.PLAYING and any(p.owner == member for p in state.seats):
        raise Refused(phrase("You have a seat in this game already."))


def detach(table: Table, viewer: Viewer) -> None:
    """A window has closed, or moved on. Whatever place its member holds is kept."""
    what = What.DROPPED if table.state.holds(viewer.member) else What.STOPPED_WATCHING
    news = Notice(what, table.name_of(viewer))
    table.show_out(viewer)
    table.post(*([] if viewer.unseen or viewer.door is Door.TV else [news]))


def displace(table: Table, member: str, but: Viewer | None = None) -> None:
    for window in table.attendance.windows_of(member):
        if window is not but:
            table.show_out(window)
            window.dismiss(phrase("Another window has taken over your seat."))


def leaving(table: Table, member: str) -> Change:
    state = table.state
    what = What.LEFT if state.holds(member) else What.STOPPED_WATCHING
    return _parting(table, state, member, what, Parting.LEFT)


def removing(table: Table, host: str, typed: str) -> Change:
    state, ids = table.state, names.in_use(table)
    name = find_name(typed, ids)
    player = next((p for p in (*state.seats, *state.queue) if p.id == ids[name]), None)
    if player and (player.owner is None or player.added):
        vacated = _without_guests(state, seating.vacate(state, player.__eq__))
        return Change(vacated, (Notice(What.REMOVED, name),))
    if ids[name] == host:
        raise Refused(phrase("To go yourself, leave the table."))
    if ids[name] == state.host:
        raise Refused(phrase("A stand-in cannot remove the host."))
    return expelling(table, ids[name], barred=True)


def expelling(table: Table, member: str, *, barred: bool) -> Change:
    """Whether or not they are barred, no secret that they have seen works any more."""
    state = invitations.withdrawn(table.state, member)
    state = members.changed(state, member, barred=barred)
    return _parting(table, state, member, What.REMOVED, Parting.REMOVED)


def replacing_code(table: Table, code: str, *, watchers_stay: bool) -> Change:
    """Those who have left, and those watchers who are not to stay, will need the new code."""
    state, here = table.state, table.attendance.connected()
    former = (*state.former_codes, state.code)[-_FORMER_CODES:]
    state = replace(state, code=code, former_codes=former)
    outsiders = [
        each.id
        for each in state.members.values()
        if not (each.invited or each.merged_into or each.id == state.host)
        if each.has_left or not (each.has_sat or (watchers_stay and each.id in here))
    ]
    for member in outsiders:
        state = members.changed(state, member, has_left=True, secret=codes.new_secret())

    def show_out() -> None:
        for window in [w for member in outsiders for w in table.attendance.windows_of(member)]:
            table.show_out(window, table.parted(window, Parting.NEW_CODE))

    return Change(state, (Notice(What.NEW_CODE),), then=show_out)


def _parting(table: Table, before: TableState, member: str, what: What, how: Parting) -> Change:
    news: tuple[News, ...] = (Notice(what, before.name_of(member)),)
    with_them = [player.name for player in before.placed if player.owner == member and player.added]
    news += tuple(Notice(What.LEFT, name) for name in with_them)
    state = _without_guests(before, seating.vacate(before, lambda player: player.owner == member))
    state = members.changed(state, member, has_left=True)
    if state.host == member:
        present = table.attendance.present()
        heir = seating.longest_seated(
            [p for p in state.placed if p.owner in present] or state.placed
        )
        state = replace(state, host=heir.owner if heir else None)
        news += (Notice(What.NEW_HOST, state.name_of(state.host)),) if state.host else ()
    if not state.placed:
        state = replace(state, locked=False, paused=False)

    def show_out() -> None:
        for window in table.attendance.windows_of(member):
            table.show_out(window, table.parted(window, how, with_them))

    return Change(members.tidied_away(state, member), news, then=show_out)


def _without_guests(before: TableState, after: TableState) -> TableState:
    """Whoever was at another's keyboard, and has lost their place, has left."""
    still_here = {player.id for player in after.placed}
    for player in before.placed:
        if player.added and player.id not in still_here:
            after = members.tidied_away(members.changed(after, player.id, has_left=True), player.id)
    return after
