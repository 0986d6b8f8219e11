"""Coming to a table and leaving it, by choice or not."""

from msgspec.structs import replace

from engine.hub import codes
from engine.hub.news import Arrival, News, Notice, Parting, Welcome, What
from engine.hub.people import names
from engine.hub.state import Phase, Player, Preferences, TableState
from engine.hub.tables import seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Viewer
from engine.phrases import Refused, phrase
from engine.text.matching import find_name


def entering(table: Table, viewer: Viewer, *, seated: bool, opened: bool = False) -> Change:
    state, person = table.state, viewer.person
    if not table.holds(person) and not table.has(viewer):
        check_welcome(table, viewer, seated=seated)
    name = names.name_for(table, viewer)
    mine = [player for player in state.members if player.owner == person]
    if table.has(viewer):
        mine = [player for player in mine if not player.added]
    if mine:
        back = not table.attendance.window(person)
        change = Change(state, (Notice(What.CAME_BACK, name),) if back else ())
        arrival = Arrival.RETURNED
    elif not seated:
        change = Change(state, () if table.has(viewer) else (Notice(What.WATCHING, name),))
        arrival = Arrival.WATCHING
    else:
        change, arrival = _sitting_down(table, viewer, name)

    def let_in() -> None:
        if table.holds(person):
            displace(table, person, but=viewer)
        table.welcome(viewer, name, Welcome(Arrival.OPENED if opened else arrival))
        if person == table.state.host:
            table.attendance.stand_in = None

    return replace(change, then=let_in)


def adding(table: Table, viewer: Viewer, name: str) -> Change:
    state = table.state
    if not table.holds(viewer.person):
        raise Refused(phrase("Take a seat yourself before you add somebody."))
    if state.phase is Phase.WAITING and not seating.can_sit(state):
        raise seating.no_room(state)
    player = replace(_new_player(table, viewer, name), added=True, preferences=None)
    names.require_free(table, name, player.account)
    if any(other.account == player.account for other in (*state.seats, *state.queue)):
        raise names.taken(name)
    return seating.place(state, player)


def kept_preferences(state: TableState, person: str) -> Preferences | None:
    return next((p.preferences for p in state.members if p.account == f"{person}/"), None)


def keeping_preferences(state: TableState, viewer: Viewer) -> Change:
    def kept(player: Player) -> Player:
        is_mine = player.account == viewer.account
        return replace(player, preferences=viewer.preferences) if is_mine else player

    return Change(seating.with_players(state, kept))


def detach(table: Table, viewer: Viewer) -> None:
    """A window has closed, or moved on. Whatever place its person holds is kept."""
    name = table.name_of(viewer)
    table.show_out(viewer)
    what = What.DROPPED if table.holds(viewer.person) else What.STOPPED_WATCHING
    table.post(*([] if viewer.unseen else [Notice(what, name)]))


def displace(table: Table, person: str, but: Viewer | None = None) -> None:
    for window in table.attendance.windows_of(person):
        if window is not but:
            table.show_out(window)
            window.dismiss(phrase("Another window has taken over your seat."))


def leaving(table: Table, viewer: Viewer) -> Change:
    name = table.name_of(viewer)
    if table.holds(viewer.person):
        return _parting(table, table.state, viewer.person, Notice(What.LEFT, name), Parting.LEFT)

    def show_out() -> None:
        if table.has(viewer):
            table.show_out(viewer, table.parted(viewer, Parting.LEFT))

    return Change(table.state, (Notice(What.STOPPED_WATCHING, name),), then=show_out)


def removing(table: Table, host: Viewer, typed: str) -> Change:
    state = table.state
    players = {p.name: p for p in (*state.seats, *state.queue) if not p.gone}
    watchers = table.audience.table.watchers
    player = players.get(name := find_name(typed, [*players, *watchers]))
    notice = Notice(What.REMOVED, name)
    if player and (player.owner is None or player.added):
        return Change(seating.vacate(state, player.__eq__), (notice,))
    person = names.find_person(table, name)[0]
    if person == host.person:
        raise Refused(phrase("To go yourself, leave the table."))
    if person == state.host:
        raise Refused(phrase("A stand-in cannot remove the host."))
    return expelling(table, person, name)


def expelling(table: Table, person: str, name: str) -> Change:
    state = table.state
    # Clearing away an empty seat is tidying up, not a judgement on its owner.
    if table.attendance.window(person):
        state = replace(state, barred=seating.remembered(state.barred, person))
    state = seating.without_invitation(state, person)
    return _parting(table, state, person, Notice(What.REMOVED, name), Parting.REMOVED)


def _parting(table: Table, state: TableState, person: str, notice: Notice, how: Parting) -> Change:
    state = seating.vacate(state, lambda player: player.owner == person)
    news: tuple[News, ...] = (notice,)
    if state.host == person:
        present = table.attendance.present()
        heir = seating.longest_seated(
            [p for p in state.members if p.owner in present] or state.members
        )
        state = replace(state, host=heir.owner if heir else None)
        news += (Notice(What.NEW_HOST, heir.name),) if heir else ()
    if not state.members:
        state = replace(state, locked=False, paused=False)

    def show_out() -> None:
        for window in table.attendance.windows_of(person):
            table.show_out(window, table.parted(window, how))

    return Change(state, news, then=show_out)


def check_not_barred(state: TableState, person: str) -> None:
    if person in state.barred:
        raise Refused(phrase("The host has removed you from that table."))


def check_welcome(table: Table, viewer: Viewer, *, seated: bool) -> None:
    check_not_barred(table.state, viewer.person)
    if seated and table.state.invitation_of(viewer.person):
        return
    if table.state.locked:
        raise Refused(phrase("That table is locked: ask its host to unlock it."))
    view = table.audience.table
    crowded = len(view.watchers) + len(view.queue) >= table.services.limits.onlookers_per_table
    if crowded and not (seated and seating.can_sit(table.state)):
        raise Refused(phrase("That table has all the watchers it can take. Try again later."))


def _sitting_down(table: Table, viewer: Viewer, name: str) -> tuple[Change, Arrival]:
    state, player = table.state, _new_player(table, viewer, name)
    for seat, left in enumerate(state.seats):
        if left.account == player.account:
            # They left this very game, and their seat is still playing it.
            seats = (*state.seats[:seat], player, *state.seats[seat + 1 :])
            state = replace(state, seats=seats, host=state.host or viewer.person)
            return Change(state, (Notice(What.CAME_BACK, name),)), Arrival.RETURNED
    waits = Arrival.FULL if state.phase is Phase.WAITING else Arrival.LATE
    arrival = Arrival.SEATED if seating.can_sit(state, viewer.person) else waits
    return seating.place(state, player), arrival


def _new_player(table: Table, viewer: Viewer, name: str) -> Player:
    secrets = (player.secret for player in table.state.members if player.owner == viewer.person)
    secret = next(secrets, None) or (codes.new_secret() if viewer.is_guest else None)
    preferences = viewer.preferences if viewer.is_guest else None
    now = table.services.clock.now()
    return Player(name, viewer.person, now, secret=secret, preferences=preferences)
