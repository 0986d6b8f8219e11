"""Giving somebody time: a minute that they ask for, no timer at all, or a move made for them."""

from msgspec.structs import replace

from engine.games.protocol import TABLE
from engine.hub.news import Notice, What
from engine.hub.state import Phase, TableState, Wait
from engine.hub.tables import thinking
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.views import Hold
from engine.phrases import Refused, phrase
from engine.text.matching import find_meant

WAIT_SECONDS = 60
WAITS_EACH, WAITS_IN_ALL = 3, 12
"""In one game."""


def waiting(table: Table, member: str) -> Change:
    state, waits = table.state, table.state.deal.waits
    mine = [player for player in state.seats if player.owner == member and not player.gone]
    if not mine:
        raise Refused(phrase("Only someone who is playing can ask the table to wait."))
    if table.attendance.is_alone:
        raise Refused(phrase("Nobody else is here, so there is no hurry."))
    if state.phase is not Phase.PLAYING and table.countdown is None:
        raise Refused(phrase("No game is going on, so there is no hurry."))
    if table.hold not in (None, Hold.NOBODY):
        raise Refused(phrase("The table is waiting already."))
    if waits.count(member) >= WAITS_EACH or len(waits) >= WAITS_IN_ALL:
        raise Refused(phrase("The table has waited enough in this game: ask the host to pause."))
    asker = min(mine, key=lambda player: player.added)
    wait = Wait(asker.id, table.services.clock.now() + WAIT_SECONDS)
    state = replace(state, wait=wait, deal=replace(state.deal, waits=(*waits, member)))
    return Change(state, (Notice(What.WAIT, asker.name),), then=lambda: _count(table, wait.until))


def being_ready(table: Table, member: str) -> Change:
    waited_for = table.state.waited_for
    if waited_for is None:
        raise Refused(phrase("Nobody has asked the table to wait."))
    if waited_for.owner == member:
        return going_on(table, Notice(What.READY, waited_for.name))
    if table.attendance.host(table.state) != member:
        raise Refused(phrase("Only {name} or the host can end the wait.", name=waited_for.name))
    return going_on(table, Notice(What.RESUMED))


def going_on(table: Table, notice: Notice) -> Change:
    """The end of a wait. It passes in silence if something else is holding the table."""
    news = (notice,) if table.hold is Hold.WAIT or notice.what is What.READY else ()
    now = table.services.clock.now()
    return Change(replace(table.state, wait=None), news, then=lambda: _count(table, now))


def untiming(state: TableState, typed: str, on: bool) -> Change:
    ids = {each.name: each.id for each in state.members.values() if each.is_known}
    name = find_meant(typed, dict.fromkeys([*ids, *(player.name for player in state.seats)]))
    if name not in ids:
        raise Refused(phrase("{name} has no timer: that seat plays itself.", name=name))
    untimed = (*(member for member in state.untimed if member != ids[name]), *[ids[name]] * on)
    return Change(
        replace(state, untimed=untimed), (Notice(What.UNTIMED if on else What.TIMED, name),)
    )


def playing_for(table: Table, typed: str) -> Change:
    """The move that the timer would make. It ends a wait, as the host may."""
    state = table.state
    if table.match is None or state.phase is not Phase.PLAYING:
        raise Refused(phrase("No game is going on, so there is no hurry."))
    if table.hold in (Hold.HOST, Hold.RESTART):
        raise Refused(phrase("The game is paused: the host can resume it."))
    name = find_meant(typed, (player.name for player in state.seats))
    for prompt in table.match.due:
        if prompt.seat != TABLE and state.seats[prompt.seat].name == name:
            moved = table.moving(prompt, thinking.timers_move(table, prompt))
            news = (Notice(What.PLAYED_FOR, name),)
            return replace(moved, state=replace(moved.state, wait=None), news=news)
    raise Refused(phrase("It is not {name}'s turn.", name=name))


def _count(table: Table, since: float) -> None:
    """Begin a running countdown again."""
    if table.countdown is not None:
        table.countdown = since + table.services.times.countdown
