"""Turns a table into each viewer's update. What is the same for many is made once."""

import math
from collections.abc import Mapping

from msgspec.structs import replace

from engine.bots import Level, has_levels
from engine.games import GAMES
from engine.games.match import Beat, Match
from engine.games.protocol import TABLE, Prompt
from engine.hub import ledger
from engine.hub.news import News
from engine.hub.services import Services
from engine.hub.state import Phase, Player, TableState
from engine.hub.tables import dealing
from engine.hub.tables.attendance import Attendance
from engine.hub.tables.viewer import Viewer
from engine.hub.views import Hold, Place, SeatRequest, SeatView, TableView, Update


class Audience:
    """Good until anything but a move happens."""

    def __init__(
        self, state: TableState, match: Match | None, attendance: Attendance, services: Services
    ) -> None:
        self.table = _table_view(state, match, attendance, services)
        self._novices = attendance.novices
        held = _held(state)
        self._places = {
            viewer: _place(state, attendance, viewer, held.get(viewer.member, {}))
            for viewer in attendance.viewers
        }

    def post(
        self,
        match: Match | None,
        *,
        before: tuple[News, ...],
        beats: tuple[Beat, ...],
        after: tuple[News, ...],
        tempo: float,
        hold: Hold | None,
        deadline: float | None,
        timers: Mapping[int, float],
        welcomes: dict[Viewer, News],
    ) -> None:
        """`beats` are the spectators'. A viewer with a hand of their own gets their own instead."""
        due = tuple(prompt.seat for prompt in match.due if prompt.seat != TABLE) if match else ()
        table = replace(self.table, hold=hold, due=due, deadline=deadline)
        prompts = match.prompts if match and hold in {None, Hold.NOBODY} else ()
        view = _last_view(match, None, beats) if match else None
        public = Update((*before, *beats, *after), table, view=view)
        for viewer, place in self._places.items():
            events, view = public.events, public.view
            if match and match.game.private_hands and len(place.seats) == 1:
                own = match.beats(place.seats[0], tempo) if beats else ()
                events, view = (*before, *own, *after), _last_view(match, place.seats[0], own)
            if viewer in welcomes:
                events = (welcomes[viewer],)
            if mine := [prompt for prompt in prompts if may_answer(place, prompt)]:
                mine.sort(key=lambda prompt: prompt.optional)
                is_mine = mine[0].seat in place.seats or mine[0].seat == TABLE
                own_timer = timers.get(mine[0].seat) if is_mine and not mine[0].optional else None
                place = replace(place, prompts=tuple(mine), deadline=own_timer)
            if not self._novices.isdisjoint(place.seats):
                place = replace(place, is_novice=True)
            viewer.mailbox.post(Update(events, table, place, view, public))

    def place_of(self, viewer: Viewer) -> Place:
        return self._places[viewer]


def may_answer(place: Place, prompt: Prompt) -> bool:
    return prompt.seat in place.seats or (prompt.host_may_answer and place.is_host)


def host_name(state: TableState, attendance: Attendance) -> str | None:
    host = attendance.host(state)
    return state.name_of(host) if host else None


def _last_view(match: Match, seat: int | None, beats: tuple[Beat, ...]) -> object:
    return beats[-1].view if beats else match.view(seat)


def _held(state: TableState) -> dict[str, dict[int, Player]]:
    """Each member's players, by seat. Those in the queue are numbered on from the last seat."""
    held: dict[str, dict[int, Player]] = {}
    for seat, player in enumerate((*state.seats, *state.queue)):
        if player.owner and not player.gone:
            held.setdefault(player.owner, {})[seat] = player
    return held


def _place(
    state: TableState, attendance: Attendance, viewer: Viewer, held: Mapping[int, Player]
) -> Place:
    name = attendance.viewers[viewer]
    if viewer.unseen:
        return Place(name)
    member, mine = state.members[viewer.member], list(held.values())
    seats = [seat for seat in held if seat < len(state.seats)]
    needs_secret = viewer.is_guest and (member.has_sat or bool(mine))
    return Place(
        name=name,
        seats=tuple(sorted(seats, key=lambda seat: state.seats[seat].added)),
        is_host=member.id in (state.host, attendance.stand_in),
        queued=len(seats) < len(mine),
        is_waited_for=state.waited_for in mine,
        secret=member.secret if needs_secret else None,
        namesake=member.namesake and state.name_of(member.namesake),
    )


def _level(state: TableState, player: Player) -> Level | None:
    return player.level if player.owner is None and has_levels(GAMES[state.game]) else None


def _table_view(
    state: TableState, match: Match | None, attendance: Attendance, services: Services
) -> TableView:
    now, times, connected = services.clock.now(), services.times, attendance.connected()
    placed, seated = {p.id for p in state.placed}, {p.id for p in state.seats if not p.gone}
    watchers = (attendance.viewers[v] for v in attendance.seen() if v.member not in placed)
    claimable = {member.id: member.name for member in attendance.claimable(state)}
    absent = (m for m in attendance.absentees(state) if m.has_sat and not m.has_left)
    evening, lifetime = state.evening.named(state.name_of), times.lifetime(state.keeping)
    return TableView(
        code=state.code,
        title=state.title,
        game=GAMES[state.game],
        settings=state.settings,
        options=state.options,
        rules=dealing.rules_of(state),
        phase=state.phase,
        seats=tuple(
            SeatView(
                p.name, attendance.presence(p), p.id in claimable and not p.gone, _level(state, p)
            )
            for p in state.seats
        ),
        queue=tuple(player.name for player in state.queue if player.owner in connected),
        watchers=tuple(dict.fromkeys(watchers)),
        absent=tuple(member.name for member in absent if member.id not in seated),
        sharing=tuple((p.name, state.name_of(p.owner or "")) for p in state.placed if p.added),
        claimable=tuple(claimable.values()),
        host=host_name(state, attendance),
        stands_in=attendance.stand_in is not None,
        is_alone=attendance.is_alone,
        dealer=state.seats[dealing.pick(state)].name if state.seats else None,
        locked=state.locked,
        practice=state.practice,
        muted=tuple(map(state.name_of, state.muted)),
        requests=tuple(
            SeatRequest(attendance.viewers[asker], state.name_of(member))
            for asker, member in attendance.requests.items()
            if member != state.host
        ),
        game_id=state.deal.id,
        commitment=state.deal.shuffle.commitment,
        cuts=state.deal.cuts,
        seed=state.deal.seed if state.phase is Phase.FINISHED else None,
        follows_a_loss=state.deal.follows_a_loss,
        is_restored=state.deal.is_restored,
        outcome=match.outcome if match else None,
        evening=evening,
        evening_is_over=state.phase is not Phase.PLAYING
        and evening.is_over(now, times.evening_gap),
        ledger=evening.ledger,
        debts=ledger.settle(evening.ledger),
        waited_for=state.waited_for.name if state.waited_for else None,
        wait_until=state.wait.until if state.wait else None,
        untimed=tuple(map(state.name_of, state.untimed)),
        invited=tuple(each.name for each in state.invitees),
        awaited=tuple(each.name for each in state.invitees if not each.has_sat),
        pin=state.pin,
        lasts_until=None if math.isinf(lifetime) else now + lifetime,
    )
