"""The table's invitation, and personal ones."""

import re
from functools import partial

from engine.games.settings import fold
from engine.hub import LANG, Invitation
from engine.phrases import Refused, phrase
from engine.presentation.commands import myself, reading
from engine.presentation.commands.call import Call
from engine.presentation.dialogs import hosts, sheets
from engine.presentation.narration import ways_in
from engine.presentation.session.dialog_kinds import Reply

_OPTION = re.compile(r"(?<![^\s,;])-{0,2}(\w{1,20})\s*=\s*")
_OPTIONS = {
    "lang": "lang",
    "language": "lang",
    "lingua": "lang",
    "timer": "timer",
    "tempo": "timer",
}
_TIMED = {"on": True, "yes": True, "si": True, "acceso": True}
_TIMED |= {"off": False, "no": False, "spento": False}


async def invite(call: Call) -> Reply:
    if call.text:
        return await _invite_one(call)
    await call.visitor.invite()
    lines = ways_in.invitation(call.table, call.session.venue, call.lang)
    return Reply(
        lines, on_screen=partial(sheets.invitation, call.session) if call.session.venue else None
    )


async def invited(call: Call) -> Reply:
    if call.text:
        return _to_send(call, call.visitor.as_host.invitation_for(call.text))
    if names := call.table.invited:
        return Reply([call.lang.tr("With a personal invitation: {names}.", names=names)])
    return Reply([call.lang.tr("Nobody has a personal invitation.")])


async def uninvite(call: Call) -> None:
    await call.visitor.as_host.withdraw_invitation(reading.unquoted(call.needed))


async def _invite_one(call: Call) -> Reply:
    if call.session.venue is None:
        raise Refused(phrase("This game is on this computer alone, so it has no invitation."))
    name, *rest = (part.strip(" ,;") for part in _OPTION.split(call.text))
    options = {
        _OPTIONS.get(fold(option)): fold(value).strip("\"'“”‘’«».")
        for option, value in zip(rest[::2], rest[1::2], strict=True)
    }
    timed = _TIMED.get(options.get("timer", "on"))
    if not name or None in options or timed is None:
        raise call.misused()
    lang = options.get("lang", LANG.default)
    host = call.visitor.as_host
    return _to_send(
        call,
        await host.keep_seat(
            reading.unquoted(name), myself.language_named(lang) or lang, timed=timed
        ),
    )


def _to_send(call: Call, invitation: Invitation) -> Reply:
    lines = [hosts.warning(call.session, invitation), *hosts.message(call.session, invitation)]
    return Reply(lines, on_screen=partial(hosts.to_send, call.session, invitation))
