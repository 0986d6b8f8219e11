"""Saying who somebody really is: a request for an absent member's seat, and a merge."""

from msgspec.structs import replace

from engine.hub import codes
from engine.hub.news import Advice, Notice, What
from engine.hub.people import arriving, membership, names
from engine.hub.state import Member, Phase, Player, TableState, WayIn
from engine.hub.tables import members, seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Viewer
from engine.phrases import Refused, phrase
from engine.text.matching import answers_to, find_meant, find_name

_THE_HOSTS_SEAT = phrase(
    "That is the host's seat, so nobody here can give it. On your usual device, How to rejoin "
    "has a link for this one. If that device is lost, ask whoever runs the server."
)


def find_absentee(table: Table, asker: Viewer, typed: str) -> Member:
    absent = {each.name: each for each in table.attendance.absentees(table.state)}
    # The absent come first: whoever means "Nonna Concetta" may be here as "Nonna" herself.
    is_absent = any(answers_to(name, typed) for name in absent)
    name = find_meant(typed, absent if is_absent else names.in_use(table))
    if name not in absent:
        raise Refused(phrase("Only the seat of somebody who is not here can be asked for."))
    membership.check_has_no_hand(table.state, asker.member)
    return absent[name]


def ask(table: Table, asker: Viewer, member: Member) -> None:
    if member.id in members.with_keys(table.state):
        raise Refused(
            phrase(
                "{name} comes with an SSH key, so only a guest's seat can be asked for. "
                "With that key, rejoin gives a link for this device.",
                name=member.name,
            )
        )
    table.attendance.requests[asker] = member.id
    table.post(Notice(What.SEAT_ASKED, table.name_of(asker), member.name))
    if member.id == table.state.host:
        asker.tell([Advice(_THE_HOSTS_SEAT)])


def find_asker(table: Table, typed: str | None) -> Viewer:
    """The one who has waited longest, or the one named."""
    askers = {table.name_of(asker): asker for asker in table.attendance.requests}
    if not askers:
        raise Refused(phrase("Nobody is asking for a seat."))
    return askers[find_name(typed, askers) if typed else next(iter(askers))]


def denying(table: Table, asker: Viewer) -> Change:
    def forget() -> None:
        table.attendance.requests.pop(asker, None)

    return Change(table.state, (Notice(What.SEAT_DENIED, table.name_of(asker)),), then=forget)


def check_may_approve(table: Table, host: str, asker: Viewer) -> None:
    if asker.member == host:
        raise Refused(phrase("Nobody can approve their own request."))
    if table.attendance.requests[asker] == table.state.host:
        raise Refused(phrase("A stand-in cannot give away the host's place. A moderator can."))


def approving(table: Table, asker: Viewer) -> Change:
    """Their device is that member from now on. Whoever it was before keeps their own results."""
    state, was = table.state, asker.member
    member = state.members[table.attendance.requests[asker]]
    membership.check_has_no_hand(state, was)
    news = (Notice(What.SEAT_GIVEN, table.name_of(asker), member.name),)
    state = seating.vacate(state, lambda player: player.owner == was)
    state = members.changed(members.changed(state, was, has_left=True), member.id, has_left=False)
    state = members.let_in(members.tidied_away(state, was), asker.person, member.id)
    if any(player.id == member.id for player in state.placed):
        state = arriving.at_own_keyboard(state, member.id)
    else:
        state = arriving.sitting_down(table, state, member)[0].state
    return Change(state, news, then=lambda: _carry_over(table, was, member.id, asker))


def check_merge(table: Table, first: str, second: str) -> tuple[Member, Member]:
    state = table.state
    double, member = names.find_member(table, first), names.find_member(table, second)
    if double.id == member.id:
        raise Refused(phrase("Name two different people."))
    if state.phase is Phase.PLAYING:
        raise Refused(phrase("Not during a game: merge them when it is over."))
    if double.id == state.host:
        raise Refused(phrase("Nobody can merge themselves into another: put your own name second."))
    if member.barred or not member.is_known or double.is_television:
        raise Refused(phrase("Only two players of this table can be merged."))
    return double, member


def merging(table: Table, first: str, second: str) -> Change:
    """The first's results, devices and secret become the second's. No result is rewritten."""
    double, member = check_merge(table, first, second)
    state = _with_one_place(table.state, double, member)
    if double.invited and not member.invited:
        # The host has that secret, and must not come by another's seat through it.
        state = members.changed(state, double.id, secret=codes.new_secret())
    state = members.changed(state, double.id, merged_into=member.id, invited=False, has_left=True)
    state = members.changed(
        state,
        member.id,
        met=tuple(dict.fromkeys((*member.met, *double.met))),
        has_sat=member.has_sat or double.has_sat,
        has_left=member.has_left and double.has_left,
    )
    ways_in = (WayIn(way.person, state.holder_of(way.member)) for way in state.ways_in)
    state = replace(
        state,
        ways_in=tuple(ways_in),
        muted=tuple(dict.fromkeys(map(state.holder_of, state.muted))),
        untimed=tuple(dict.fromkeys(map(state.holder_of, state.untimed))),
    )

    def carry_over() -> None:
        attendance = table.attendance
        if window := attendance.window(member.id) or attendance.window(double.id):
            _carry_over(table, double.id, member.id, window)

    return Change(state, (Notice(What.MERGED, double.name, member.name),), then=carry_over)


def _with_one_place(state: TableState, double: Member, member: Member) -> TableState:
    if any(player.id == member.id for player in (*state.seats, *state.queue)):
        state = seating.vacate(state, lambda player: player.id == double.id)

    def passed_on(player: Player) -> Player:
        if player.owner == double.id and not player.gone:
            player = replace(player, owner=member.id)
        is_double = player.id == double.id and not player.gone
        return replace(player, id=member.id, name=member.name) if is_double else player

    return seating.with_players(state, passed_on)


def _carry_over(table: Table, was: str, member: str, window: Viewer) -> None:
    """That window stays, as the member. Any other of either of them goes."""
    for each in (was, member):
        membership.displace(table, each, but=window)
    if table.has(window):
        table.show_out(window)
        window.member = member
        window.take_preferences(table.state.members[member].preferences)
        table.attendance.add(window, table.state.name_of(member))
        if member == table.state.host:
            table.attendance.stand_in = None
