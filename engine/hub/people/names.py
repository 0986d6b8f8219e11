"""Names at a table: no two alike, among those who are here and those whom it knows."""

from msgspec.structs import replace

from engine.hub.news import Notice, What
from engine.hub.state import Member, TableState
from engine.hub.tables import members, seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.phrases import Refused, phrase
from engine.text.matching import answers_to, find_name, look_alike, unlike


def in_use(table: Table, but: str = "") -> dict[str, str]:
    """Every name and whose it is, apart from one member's own."""
    state, here = table.state, table.attendance.connected()
    names = {m.name: m.id for m in state.members.values() if m.is_known or m.id in here}
    names |= {player.name: player.id for player in state.seats if player.owner is None}
    return {name: whose for name, whose in names.items() if whose != but}


def nearest_free(table: Table, name: str, member: str) -> str:
    return unlike(name, in_use(table, member), table.services.limits.name_columns)


def namesake(table: Table, name: str) -> Member | None:
    """The absent member whom a newcomer of this name may well be."""
    absent = table.attendance.absentees(table.state)
    alike = (each for each in absent if look_alike(each.name, name))
    return next(alike, None) or next((m for m in absent if answers_to(m.name, name)), None)


def in_doubt(table: Table, name: str, member: str) -> str:
    """What somebody goes by until they have said whether they are their namesake."""
    taken = in_use(table, member)
    while (name := f"{name}?") in taken:
        pass
    return name


def require_free(table: Table, name: str, member: str = "") -> None:
    doubtful = {each.id for each in table.state.members.values() if each.namesake}
    for other, holder in in_use(table, member).items():
        if holder not in doubtful and look_alike(name, other):
            raise Refused(
                phrase(
                    "There is already someone called {name} here: choose another name.", name=other
                )
            )


def find_member(table: Table, typed: str) -> Member:
    ids = in_use(table)
    name = find_name(typed, ids)
    if ids[name] not in table.state.members:
        raise Refused(phrase("{name} is a bot, and never says a word.", name=name))
    return table.state.members[ids[name]]


def find_speaker(table: Table, typed: str) -> tuple[str, str]:
    """The member at whose keyboard that name talks, and the name as the table spells it."""
    member = find_member(table, typed)
    owners = (player.owner for player in table.state.placed if player.id == member.id)
    return next(owners, None) or member.id, member.name


def renaming(table: Table, member: str, name: str) -> Change:
    old = table.state.name_of(member)
    if name == old:
        return Change(table.state)
    require_free(table, name, member)
    return Change(renamed(table.state, member, name), (Notice(What.RENAMED, old, name),))


def renamed(state: TableState, member: str, name: str) -> TableState:
    old, pin = state.name_of(member), state.pin
    state = members.changed(state, member, name=name, namesake=None)
    cuts = tuple(replace(cut, name=name) if cut.name == old else cut for cut in state.deal.cuts)
    return replace(
        seating.with_players(state, lambda p: replace(p, name=name) if p.id == member else p),
        dealer=name if state.dealer == old else state.dealer,
        pin=replace(pin, name=name) if pin and pin.name == old else pin,
        deal=replace(state.deal, cuts=cuts),
    )
