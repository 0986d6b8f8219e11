"""Names at a table: no two alike, counting watchers and whoever is still in the ledger."""

from msgspec.structs import replace

from engine.hub import story
from engine.hub.news import Notice, What
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Viewer
from engine.phrases import Refused, phrase
from engine.text.matching import find_name, look_alike, unlike


def in_use(table: Table) -> dict[str, str]:
    """Every name, and whose account it is."""
    state, attendance = table.state, table.attendance
    return {
        **{account.standing.name: account.holder for account in state.ledger},
        **{attendance.viewers[viewer]: viewer.account for viewer in attendance.seen()},
        **{invitation.name: invitation.account for invitation in state.invitations},
        **{player.name: player.account for player in (*state.seats, *state.queue)},
    }


def name_for(table: Table, viewer: Viewer) -> str:
    """The name that this person has here already, or the nearest to their own that is free."""
    names = in_use(table)
    for name, account in reversed(names.items()):
        if account == viewer.account:
            return name
    return unlike(viewer.name, names, table.services.limits.name_columns)


def require_free(table: Table, name: str, account: str) -> None:
    for other, holder in in_use(table).items():
        if holder != account and look_alike(name, other):
            raise taken(other)


def taken(name: str) -> Refused:
    return Refused(
        phrase("There is already someone called {name} here: choose another name.", name=name)
    )


def find_person(table: Table, typed: str) -> tuple[str, str]:
    """The person behind a name, and the name as the table spells it."""
    state, attendance = table.state, table.attendance
    persons = {
        **{player.name: player.owner for player in (*state.seats, *state.queue)},
        **{attendance.viewers[viewer]: viewer.person for viewer in attendance.seen()},
    }
    name = find_name(typed, persons)
    person = persons[name]
    if person is None:
        raise Refused(phrase("{name} is a bot, and never says a word.", name=name))
    return person, name


def renaming(table: Table, viewer: Viewer, name: str) -> Change:
    state, old, account = table.state, table.name_of(viewer), viewer.account
    if name == old:
        return Change(state)
    require_free(table, name, account)
    state = replace(
        state,
        seats=tuple(replace(p, name=name) if p.account == account else p for p in state.seats),
        queue=tuple(replace(p, name=name) if p.account == account else p for p in state.queue),
        invitations=tuple(
            replace(each, name=name) if each.account == account else each
            for each in state.invitations
        ),
        story=story.renamed(state.story, old, name),
        dealer=name if state.dealer == old else state.dealer,
        ledger=tuple(
            replace(each, standing=replace(each.standing, name=name))
            if each.holder == account
            else each
            for each in state.ledger
        ),
    )

    def relabel() -> None:
        for window in table.attendance.windows_of(viewer.person):
            table.attendance.viewers[window] = name

    return Change(state, (Notice(What.RENAMED, old, name),), then=relabel)
