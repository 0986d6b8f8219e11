"""How a guest, who has no key to be known by, gets their seat back."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.hub import codes, ledger
from engine.hub.news import Notice, What
from engine.hub.people import membership
from engine.hub.state import Phase, Player, TableState
from engine.hub.tables import seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import GUEST, Viewer
from engine.phrases import Refused, phrase
from engine.text.matching import answers_to, find_meant, find_name


def ask_for_seat(table: Table, asker: Viewer, typed: str) -> None:
    players = {player.name: player for player in (*table.state.seats, *table.state.queue)}
    empty = [name for name, player in players.items() if table.attendance.is_claimable(player)]
    # The empty seats come first: whoever means "Nonna Concetta" may be here as "Nonna" herself.
    name = find_meant(typed, empty if any(answers_to(n, typed) for n in empty) else players)
    if name not in empty:
        raise Refused(phrase("Only the empty seat of a guest can be asked for."))
    _check_has_no_hand(table, asker)
    table.attendance.requests[asker] = name
    table.post(Notice(What.SEAT_ASKED, table.name_of(asker), name))


def answering(table: Table, approve: bool, typed: str | None) -> Change:
    askers = {table.name_of(asker): asker for asker in table.attendance.requests}
    if not askers:
        raise Refused(phrase("Nobody is asking for a seat."))
    name = find_name(typed, askers) if typed else next(iter(askers))
    asker = askers[name]
    seat = next(p for p in table.state.members if p.name == table.attendance.requests[asker])
    if approve and seat.owner:
        if seat.added:
            given = _handing_over_one(table, seat, asker)
        else:
            given = handing_over(table, seat.owner, asker, by_secret=False)
        return replace(given, news=(Notice(What.SEAT_GIVEN, name, seat.name),))

    def forget() -> None:
        table.attendance.requests.pop(asker, None)

    return Change(table.state, (Notice(What.SEAT_DENIED, name),), then=forget)


def handing_over(table: Table, guest: str, heir: Viewer, *, by_secret: bool) -> Change:
    """All that was the guest's becomes the heir's, who gives up any place of their own.

    A secret that brought a guest here must bring them again, on their next device.
    """
    state = _without_place(table, heir)
    known = (p.secret for p in state.members if p.owner == guest and by_secret)
    secret = (next(known, None) or codes.new_secret()) if heir.is_guest else None
    preferences = membership.kept_preferences(state, guest)

    def inherited(player: Player) -> Player:
        if player.owner != guest:
            return player
        return replace(player, owner=heir.person, secret=None if player.gone else secret)

    def renamed(persons: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(heir.person if person == guest else person for person in persons)

    def moved(account: str) -> str:
        is_theirs = account.startswith(f"{guest}/")
        return heir.person + account.removeprefix(guest) if is_theirs else account

    state = replace(
        _with_accounts(seating.with_players(state, inherited), moved),
        deal=replace(state.deal, waits=renamed(state.deal.waits)),
        host=heir.person if state.host == guest else state.host,
        muted=renamed(state.muted),
        invitations=tuple(
            replace(each, person=heir.person) if each.person == guest else each
            for each in state.invitations
        ),
    )

    def take_over() -> None:
        heir.take_preferences(preferences)
        membership.displace(table, guest)
        membership.displace(table, heir.person, but=heir)
        table.attendance.pass_on(guest, heir.person, table.services.clock.now())

    return Change(state, then=take_over)


def _handing_over_one(table: Table, seat: Player, heir: Viewer) -> Change:
    """The seat of somebody who shared a keyboard. The others at that keyboard keep theirs."""
    secret = codes.new_secret() if heir.is_guest else None
    own = replace(seat, owner=heir.person, added=False, secret=secret)
    state = seating.with_players(_without_place(table, heir), lambda p: own if p == seat else p)
    if seat.owner in state.muted:
        state = replace(state, muted=seating.remembered(state.muted, heir.person))
    return Change(
        _with_accounts(state, lambda account: own.account if account == seat.account else account),
        then=lambda: membership.displace(table, heir.person, but=heir),
    )


def _without_place(table: Table, heir: Viewer) -> TableState:
    """Nobody holds two invitations: the heir's own goes back to waiting, with its money."""
    _check_has_no_hand(table, heir)
    state = seating.vacate(table.state, lambda player: player.owner == heir.person)
    if (own := state.invitation_of(heir.person)) is None:
        return state
    waiting = replace(own, person=GUEST + codes.new_id(), has_come=False)
    return replace(
        _with_accounts(state, lambda each: waiting.account if each == own.account else each),
        invitations=tuple(waiting if each == own else each for each in state.invitations),
    )


def _with_accounts(state: TableState, moved: Callable[[str], str]) -> TableState:
    return replace(
        state,
        ledger=ledger.transfer(state.ledger, moved),
        untimed=tuple(map(moved, state.untimed)),
        wait=state.wait and replace(state.wait, account=moved(state.wait.account)),
    )


def _check_has_no_hand(table: Table, viewer: Viewer) -> None:
    state = table.state
    if state.phase is not Phase.WAITING and any(p.owner == viewer.person for p in state.seats):
        raise Refused(phrase("You have a seat in this game already."))
