"""Looking at where a code or a secret leads, without going there."""

from msgspec.structs import replace

from engine.games import GAMES
from engine.hub import codes
from engine.hub.people import arriving
from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby, no_such_table
from engine.hub.refusals import NoSuchTable
from engine.hub.state import Member
from engine.hub.tables.viewer import Door
from engine.hub.views import Opens, Preview
from engine.phrases import Refused


async def preview(lobby: Lobby, me: Connection, typed: str) -> Preview:
    return (await _look(lobby, me, codes.tidy_code(typed)))[0]


async def prepare(lobby: Lobby, me: Connection, word: str) -> Preview:
    """Give a newcomer what awaits them, so that their first screen asks nothing that is known."""
    found, member = await _look(lobby, me, word)
    me.table_lang = found.table_lang
    if member and not found.refusal:
        me.invited_lang = found.invited_lang
        me.take_preferences(member.preferences)
        if me.needs_name:
            me.name, me.needs_name = member.name, False
    return found


async def _look(lobby: Lobby, me: Connection, word: str) -> tuple[Preview, Member | None]:
    """And whose secret it is."""
    try:
        if not codes.opens_a_table(word):
            raise no_such_table(word)
        table = await lobby.find_table(me, word)
    except Refused as refusal:
        if isinstance(refusal, NoSuchTable):
            me.wrong_guess = word
        return _refused(Preview(Opens.NOTHING), refusal), None
    state = table.state
    mine, owner = state.member_of(me.person), state.member_with(word)
    member = owner or mine
    found = Preview(
        Opens.TABLE if owner is None else Opens.KEPT_SEAT if owner.invited else Opens.OWN_SEAT,
        GAMES[state.game],
        state.options.lang,
        member.invited_lang if member else None,
        owner.name if owner else None,
        is_mine=mine is member and mine is not None and mine.has_sat and not mine.has_left,
        title=state.title,
    )
    try:
        if owner:
            arriving.check_may_become(table, me, owner, confirmed=True)
        arriving.check_welcome(table, me, member, seated=me.door is not Door.TV)
    except Refused as refusal:
        return _refused(found, refusal), owner
    return found, owner


def _refused(found: Preview, refusal: Refused) -> Preview:
    return replace(found, refusal=refusal.reason, refusal_kind=type(refusal))
