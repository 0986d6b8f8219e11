"""What the console offers to do, and the question that it asks first where that hurts."""

from collections.abc import Iterator
from functools import partial

from engine.hub import (
    GUEST,
    Contact,
    Overview,
    PlayerRow,
    Report,
    Sanction,
    TableRow,
    tidy_code,
)
from engine.phrases import Phrase, Refused, phrase
from engine.presentation.session.dialog_kinds import Item, Menu, Question, nothing
from engine.text.cleaning import clean_line
from engine.text.durations import UNITS, write_duration
from tui.console.commands import ADDRESS
from tui.console.context import ConsoleContext
from tui.console.controller import Controller
from tui.console.listings import BANS
from tui.console.parsing import CommandCall

_TERMS = (
    (phrase("For ten minutes"), 10 * UNITS["m"]),
    (phrase("For an hour"), UNITS["h"]),
    (phrase("For a day"), UNITS["d"]),
    (phrase("For a week"), UNITS["w"]),
    (phrase("For good"), None),
)


def for_row(controller: Controller, row: object, listing: object) -> Iterator[Item]:
    tr = controller.context.lang.tr

    def command(label: str, key: str, name: str, target: str) -> Item:
        return Item(label, partial(controller.propose, CommandCall(name, target)), key=key)

    match row:
        case TableRow(code=code):
            yield command(tr("Watch"), "w", "watch", code)
            yield Item(tr("Who is there"), partial(controller.show_players_at, code), key="p")
            yield command(tr("Close table"), "c", "close", code)
        case PlayerRow(id=who, table=table) | Report(about_id=who, code=table):
            if table:
                yield command(tr("Watch"), "w", "watch", table)
            if not who:
                return
            yield command(tr("Kick"), "k", "kick", who)
            if isinstance(row, PlayerRow) and row.muted:
                yield command(tr("Unmute"), "u", "unmute", who)
            else:
                yield command(tr("Mute"), "m", "mute", who)
            yield Item(tr("Ban"), partial(_choose_ban, controller, who), key="b")
        case Sanction(id=who) if listing is BANS:
            yield command(tr("Unban"), "u", "unban", who)
        case Sanction(id=who):
            yield command(tr("Unmute"), "u", "unmute", who)


def for_server(controller: Controller, overview: Overview) -> Iterator[Item]:
    tr = controller.context.lang.tr
    drain = tr("End drain") if overview.draining else tr("Drain")
    lockdown = tr("End lockdown") if overview.lockdown else tr("Lockdown")
    yield Item(tr("Announce"), partial(_write_announcement, controller), key="a")
    yield Item(
        drain, partial(controller.propose, CommandCall("drain", on=not overview.draining)), key="d"
    )
    yield Item(
        lockdown,
        partial(controller.propose, CommandCall("lockdown", on=not overview.lockdown)),
        key="l",
    )


def question_for(
    context: ConsoleContext, call: CommandCall
) -> tuple[CommandCall, Phrase, str] | None:
    """The call, its question and its warning; or None if it does no harm.

    A name becomes an id here, so that the answer falls on whoever was asked about.
    """
    tr = context.lang.tr
    match call.name:
        case "kick":
            contact = context.moderator.contact(call.target)
            warning = tr("They are disconnected, keep their seat, and may come straight back.")
            heading = phrase("Kick {name}?", name=contact.name)
            return call._replace(target=contact.id), heading, warning
        case "ban":
            contact = context.moderator.contact(call.target)
            heading = phrase("Ban {name} for good?", name=contact.name)
            if call.seconds:
                term = write_duration(call.seconds)
                heading = phrase("Ban {name} for {duration}?", name=contact.name, duration=term)
            by_address = ADDRESS in call.flags or contact.person.startswith(GUEST)
            return call._replace(target=contact.id), heading, _reach(context, contact, by_address)
        case "close":
            code = tidy_code(call.target)
            if code not in {table.code for table in context.moderator.tables()}:
                raise Refused(phrase("No table has that code."))
            warning = tr("Its game ends with no result, and everyone there goes to the lobby.")
            return call, phrase("Close {code}?", code=code), warning
        case "announce":
            return call, phrase("Tell everyone this?"), clean_line(call.target)
        case "drain" if call.on:
            warning = tr("Games in play go on. Nobody can open a table or start another game.")
            return call, phrase("Drain the server?"), warning
        case "lockdown" if call.on:
            warning = tr("Guests and new keys will need an invitation to a private table.")
            return call, phrase("Begin a lockdown?"), warning
    return None


def _reach(context: ConsoleContext, contact: Contact, by_address: bool) -> str:
    if not by_address:
        return context.lang.tr("They are disconnected, lose their seat, and their key is kept out.")
    there = sum(player.address == contact.address for player in context.moderator.players())
    return context.lang.tr(
        "This keeps out everyone at {address}, which may be a whole household."
        " Connected from there now: {count}.",
        address=contact.address,
        count=there,
    )


def _choose_ban(controller: Controller, who: str, by_address: bool = False) -> None:
    context, lang = controller.context, controller.context.lang
    contact = context.moderator.contact(who)
    is_guest = contact.person.startswith(GUEST)
    ban = CommandCall("ban", contact.id, flags=frozenset([ADDRESS] * by_address))
    items = [Item(lang.tr("No, go back"), nothing, key="n")]
    for key, (label, seconds) in enumerate(_TERMS, 1):
        act = partial(controller.perform, ban._replace(seconds=seconds))
        items.append(Item(lang.say(label), act, key=str(key)))
    if not is_guest:
        other = lang.tr("Only their key…") if by_address else lang.tr("Their address too…")
        items.append(Item(other, partial(_choose_ban, controller, who, not by_address), key="a"))
    heading = phrase("Ban {name}?", name=contact.name)
    warning = _reach(context, contact, by_address or is_guest)
    controller.open(Menu(heading, lambda: items, warning))


def _write_announcement(controller: Controller) -> None:
    def review(text: str) -> None:
        if not clean_line(text):
            raise Refused(phrase("Type a few words first."))
        controller.attempt_later(partial(controller.propose, CommandCall("announce", text)))

    intro = controller.context.lang.tr("Everyone connected will see this.")
    controller.open(Question(phrase("Announce"), intro, review))
