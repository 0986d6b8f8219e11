"""Personal invitations: each makes a member, keeps them a seat, and gives the host their secret."""

from msgspec.structs import replace

from engine.games import GAMES
from engine.hub import codes
from engine.hub.news import Notice, What
from engine.hub.people import names
from engine.hub.state import Member, TableState
from engine.hub.tables import members, seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.phrases import Refused, phrase
from engine.text.matching import find_meant, look_alike

MOST_INVITATIONS = 100


def inviting(table: Table, name: str, lang: str | None, *, timed: bool) -> Change:
    """It is also how somebody who was removed is let back in, to their own history."""
    state, game = table.state, GAMES[table.state.game]
    removed = (m for m in state.members.values() if m.barred and look_alike(m.name, name))
    member = next(removed, None) or members.newcomer(name, table.talk.last_number)
    names.require_free(table, name, member.id)
    if len(state.invitees) >= MOST_INVITATIONS:
        raise Refused(
            phrase(
                "A table can have {most} personal invitations at most: withdraw one first.",
                most=MOST_INVITATIONS,
            )
        )
    if not seating.free_seats(state):
        raise Refused(
            phrase(
                "There is no seat left to keep: {game} is for {most} players at most.",
                game=game.title,
                most=game.max_players,
            )
        )
    member = replace(member, invited=True, invited_lang=lang, barred=False, has_sat=False)
    state = members.with_member(state, member, table.attendance.connected())
    untimed = state.untimed if timed else tuple({*state.untimed, member.id})
    return Change(replace(state, invited=True, untimed=untimed), (Notice(What.SEAT_KEPT, name),))


def withdrawing(table: Table, typed: str) -> Change:
    """Someone who has come already stays, on one device. Whoever else opened it is out."""
    member = find(table.state, typed)
    state, window = withdrawn(table.state, member.id), table.attendance.window(member.id)
    theirs = [way for way in state.ways_in if way.member == member.id]
    kept = [way for way in theirs if window and way.person == window.person] or theirs[-1:]
    ways_in = tuple(way for way in state.ways_in if way.member != member.id or way in kept)
    state = replace(state, ways_in=ways_in)
    news = (Notice(What.UNINVITED, member.name),)
    return Change(state if window else members.tidied_away(state, member.id), news)


def withdrawn(state: TableState, member: str) -> TableState:
    """With a new secret for them, and for any whom they have been merged with."""
    for each in [each for each in state.members if state.holder_of(each) == member]:
        state = members.changed(state, each, invited=False, secret=codes.new_secret())
    return state


def find(state: TableState, typed: str) -> Member:
    by_name = {member.name: member for member in state.invitees}
    try:
        return by_name[find_meant(typed, by_name)]
    except Refused:
        raise Refused(phrase("There is no personal invitation in that name.")) from None
