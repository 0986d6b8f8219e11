"""A table's members and their ways in. Each function says what a table would become."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.hub import codes
from engine.hub.state import Member, TableState, WayIn
from engine.hub.tables.viewer import GUEST, is_remembered

_MOST_DEVICES = 20
"""For one member."""
_MOST_PASSERS_BY = 200


def newcomer(name: str, heard_from: int) -> Member:
    return Member(codes.new_id(), name, codes.new_secret(), heard_from)


def changed(state: TableState, member: str, /, **changes: Any) -> TableState:
    return replace(
        state, members=state.members | {member: replace(state.members[member], **changes)}
    )


def with_member(state: TableState, member: Member, present: Iterable[str] = ()) -> TableState:
    """A crowd of passers-by makes room for them, the earliest first."""
    others = {each: known for each, known in state.members.items() if each != member.id}
    state = replace(state, members=others | {member.id: member})
    if len(others) > _MOST_PASSERS_BY:
        needed = _needed(state) | set(present)
        spare = [m for m in others.values() if m.id not in needed and _is_passer_by(state, m)]
        for each in spare[:-_MOST_PASSERS_BY]:
            state = without(state, each.id)
    return state


def without(state: TableState, member: str) -> TableState:
    """For a member who has no place."""
    return replace(
        state,
        members={each: known for each, known in state.members.items() if each != member},
        ways_in=tuple(way for way in state.ways_in if way.member != member),
        muted=tuple(each for each in state.muted if each != member),
        untimed=tuple(each for each in state.untimed if each != member),
    )


def tidied_away(state: TableState, member: str) -> TableState:
    """Without them, if there is nothing about them to remember."""
    known = state.members[member]
    matters = known.is_known or known.barred or member in state.muted or member in _needed(state)
    return state if matters else without(state, member)


def let_in(state: TableState, person: str, member: str) -> TableState:
    """From now on that device is this member. It is still a way in to whoever it was before."""
    if (current := state.member_of(person)) and current.id == member:
        return state
    new = WayIn(person, member)
    # A guest's id dies with the connection, and a new connection has just taken its place.
    devices = [w for w in state.ways_in if w.member == member and is_remembered(w.person)]
    own = devices[1 - _MOST_DEVICES :]
    ways = (w for w in state.ways_in if w != new and (w.member != member or w in own))
    return replace(state, ways_in=(*ways, new))


def ways_to(state: TableState, member: str) -> list[str]:
    """The persons who have been let in as this member."""
    return [way.person for way in state.ways_in if way.member == member]


def with_keys(state: TableState) -> set[str]:
    return {way.member for way in state.ways_in if not way.person.startswith(GUEST)}


def devices_of(state: TableState, member: str) -> list[str]:
    """The keys and browsers that are this member now."""
    remembered = filter(is_remembered, ways_to(state, member))
    return [person for person in remembered if state.member_of(person) is state.members[member]]


def kept_if_a_familys(state: TableState) -> TableState:
    """A private table is kept from when a second person has come to it, or has been invited."""
    if state.kept or state.options.public:
        return state
    people = sum(not (each.is_television or each.namesake) for each in state.members.values())
    return replace(state, kept=True) if people > 1 else state


def _is_passer_by(state: TableState, member: Member) -> bool:
    has_history = state.kept and bool(member.met)
    return not (member.invited or member.barred or member.merged_into or has_history)


def _needed(state: TableState) -> set[str | None]:
    """The members whom something else in the state points to."""
    players = (each for p in (*state.seats, *state.queue) for each in (p.id, p.owner))
    return {state.host, *players, *(each.merged_into for each in state.members.values())}
