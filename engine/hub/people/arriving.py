"""Coming to a table: who the newcomer is there, whether they may come in, and where they sit."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.hub.news import Arrival, Notice, Welcome, What
from engine.hub.people import membership, names
from engine.hub.people.connection import Connection
from engine.hub.refusals import SomebodyElse
from engine.hub.state import Member, Phase, Player, TableState
from engine.hub.tables import dealing, members, seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door
from engine.phrases import Refused, phrase


def who_at(table: Table, me: Connection) -> Member | None:
    """Who I am there, unless a secret says otherwise."""
    return table.state.members[me.member] if table.has(me) else table.state.member_of(me.person)


def entering(
    table: Table, me: Connection, member: Member | None, *, seated: bool, opened: bool = False
) -> Change:
    """As that member, or as a new one."""
    is_here = table.has(me) and member is not None and member.id == me.member
    if not is_here:
        check_welcome(table, me, member, seated=seated)
    is_first_visit, member = member is None, _as_they_come(table, me, member, is_here=is_here)
    state = _freshened(table, member.id)
    if member != state.members.get(member.id):
        state = members.with_member(state, member, table.attendance.connected())
    state = members.let_in(state, me.person, member.id)
    has_place = any(
        player.id == member.id or (player.owner == member.id and not is_here)
        for player in state.placed
    )
    if has_place:
        is_back = not table.attendance.window(member.id)
        news = (Notice(What.CAME_BACK, member.name),) if is_back else ()
        change, arrival = Change(at_own_keyboard(state, member.id), news), Arrival.RETURNED
    elif seated and not member.namesake:
        change, arrival = sitting_down(table, state, member)
    else:
        is_news = is_first_visit or not (is_here or member.is_television)
        change = Change(state, (Notice(What.WATCHING, member.name),) if is_news else ())
        arrival = Arrival.NAMESAKE if member.namesake else Arrival.WATCHING
    is_numbered = member.name != me.name and not (me.needs_name or member.namesake)
    taken = me.name if is_first_visit and is_numbered and not member.is_television else ""
    welcome = Welcome(Arrival.OPENED if opened else arrival, taken_name=taken)
    return replace(change, then=_letting_in(table, me, member, welcome))


def check_may_become(table: Table, me: Connection, member: Member, *, confirmed: bool) -> None:
    """For a member's secret, on a device that may be somebody else at that table."""
    mine = who_at(table, me)
    if mine is None or mine.id == member.id or mine.namesake:
        return
    _check_not_barred(mine)
    if member.invited and mine.id == table.state.host:
        # A host who tries one out must not lose their own seat by it.
        raise Refused(
            phrase(
                "This invitation is for {name}, and it works: send it on to them.", name=member.name
            )
        )
    if table.attendance.window(mine.id):
        membership.check_has_no_hand(table.state, mine.id)
    if not confirmed:
        raise SomebodyElse(mine.name, member.name)


def check_welcome(table: Table, me: Connection, member: Member | None, *, seated: bool) -> None:
    state = table.state
    if member:
        _check_not_barred(member)
        if state.holds(member.id) or (seated and member.invited):
            return
    if state.locked and (member is None or member.has_left):
        raise Refused(phrase("That table is locked: ask its host to unlock it."))
    view = table.audience.table
    crowded = len(view.watchers) + len(view.queue) >= table.services.limits.onlookers_per_table
    if crowded and not (seated and seating.can_sit(state)):
        raise Refused(phrase("That table has all the watchers it can take. Try again later."))


def sitting_down(table: Table, state: TableState, member: Member) -> tuple[Change, Arrival]:
    player = Player(member.id, member.name, member.id, table.services.clock.now())
    for seat, left in enumerate(state.seats):
        if left.id == member.id:
            # They left this very game, and their seat is still playing it.
            seats = (*state.seats[:seat], player, *state.seats[seat + 1 :])
            state = replace(state, seats=seats, host=state.host or member.id)
            return Change(state, (Notice(What.CAME_BACK, member.name),)), Arrival.RETURNED
    waits = Arrival.FULL if state.phase is Phase.WAITING else Arrival.LATE
    arrival = Arrival.SEATED if seating.can_sit(state, member.id) else waits
    return seating.place(state, player), arrival


def at_own_keyboard(state: TableState, member: str) -> TableState:
    """Somebody who shared a keyboard takes their seat with them. The others there keep theirs."""
    return seating.with_players(state, lambda p: replace(p, owner=member) if p.id == member else p)


def _as_they_come(table: Table, me: Connection, member: Member | None, *, is_here: bool) -> Member:
    member = member or replace(
        members.newcomer(me.name, table.talk.last_number),
        is_television=me.door is Door.TV,
        preferences=me.preferences if me.is_guest else None,
    )
    if member.is_known or member.id == table.state.host or (is_here and not member.namesake):
        return replace(member, has_left=False)
    # One who is in doubt, and asks for a seat all the same, has answered the question.
    may_ask = not (is_here or me.needs_name or member.is_television)
    if may_ask and (namesake := names.namesake(table, me.name)):
        name = names.in_doubt(table, me.name, member.id)
        return replace(member, name=name, namesake=namesake.id, has_left=False)
    name = names.nearest_free(table, me.name, member.id)
    return replace(member, name=name, namesake=None, has_left=False)


def _freshened(table: Table, arriving: str) -> TableState:
    """Whoever is first to come after an evening finds a waiting room, and nobody's ghost in it."""
    state, attendance = table.state, table.attendance
    now, gap = table.services.clock.now(), table.services.times.evening_gap
    if state.phase is Phase.FINISHED and state.evening.is_over(now, gap):
        is_stale = not attendance.people()
    else:
        is_unused = now - (attendance.empty_since or now) >= gap
        is_stale = is_unused and state.phase is Phase.WAITING and state.options.timer is not None
    if not is_stale:
        return state
    state = dealing.next_deal(state) if state.phase is Phase.FINISHED else state
    return seating.set_by(state, [p for p in state.seats if p.owner not in (None, arriving)]).state


def _letting_in(
    table: Table, me: Connection, member: Member, welcome: Welcome
) -> Callable[[], None]:
    def let_in() -> None:
        # The connection may have dropped while the seat was being stored.
        if me.mailbox.closed:
            return
        state, was_here = table.state, table.attendance.window(member.id)
        unread = () if was_here else tuple(table.talk.unread(state, member.id, me.ignored))
        if state.holds(member.id):
            membership.displace(table, member.id, but=me)
        me.attach(table, member.id)
        table.welcome(
            me, member.name, replace(welcome, unread=() if member.is_television else unread)
        )
        if member.id == state.host:
            table.attendance.stand_in = None

    return let_in


def _check_not_barred(member: Member) -> None:
    if member.barred:
        raise Refused(phrase("The host has removed you from that table."))
