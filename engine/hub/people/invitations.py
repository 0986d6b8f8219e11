"""Personal invitations: each keeps a seat and a name, for whoever opens it."""

from msgspec.structs import replace

from engine.games import GAMES
from engine.hub import codes
from engine.hub.news import Notice, What
from engine.hub.people import names
from engine.hub.state import Invitation, TableState
from engine.hub.tables import seating
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import GUEST
from engine.phrases import Refused, phrase
from engine.text.matching import find_meant

MOST_INVITATIONS = 100


def inviting(table: Table, name: str, lang: str | None, *, timed: bool) -> Change:
    state, game = table.state, GAMES[table.state.game]
    invitation = Invitation(name, codes.new_secret(), GUEST + codes.new_id(), lang)
    names.require_free(table, name, invitation.account)
    if len(state.invitations) >= MOST_INVITATIONS:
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
    state = replace(
        state,
        invited=True,
        invitations=(*state.invitations, invitation),
        untimed=state.untimed if timed else seating.remembered(state.untimed, invitation.account),
    )
    return Change(state, (Notice(What.SEAT_KEPT, name),))


def withdrawing(state: TableState, typed: str) -> Change:
    """Someone who has come already stays where they are."""
    invitation = find(state, typed)
    return Change(
        seating.without_invitation(state, invitation.person),
        (Notice(What.UNINVITED, invitation.name),),
    )


def find(state: TableState, typed: str) -> Invitation:
    by_name = {invitation.name: invitation for invitation in state.invitations}
    try:
        return by_name[find_meant(typed, by_name)]
    except Refused:
        raise Refused(phrase("There is no personal invitation in that name.")) from None


def check_may_open(state: TableState, secret: str, person: str) -> None:
    """A host who tries one out must not lose their own seat by it."""
    for invitation in state.invitations:
        if invitation.secret == secret and person == state.host != invitation.person:
            raise Refused(
                phrase(
                    "This invitation is for {name}, and it works: send it on to them.",
                    name=invitation.name,
                )
            )
