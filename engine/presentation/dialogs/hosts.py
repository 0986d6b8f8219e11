"""What only a host is asked: personal invitations, patience, the pinned line, stopping a game."""

from functools import partial

from engine.games import counts
from engine.hub import LANG, Invitation, Presence, TableView
from engine.phrases import phrase
from engine.presentation.dialogs import games, sheets
from engine.presentation.narration import ways_in
from engine.presentation.session.dialog_kinds import (
    Item,
    Menu,
    Question,
    Sheet,
    confirmation,
    nothing,
)
from engine.presentation.session.session import Session
from engine.presentation.words.language import LANGUAGES, language
from engine.presentation.words.lines import SmallPrint

STOP_WARNING = phrase("The game will count for nothing, and everyone gets their money back.")


async def start(session: Session) -> Menu | None:
    """A kept seat is not dealt in until its owner has come, so the host is asked first."""
    host, table, lang = session.visitor.as_host, session.visitor.current.table, session.lang
    # With no timer, a game can start with somebody who is not here.
    may_wait = table and table.options.timer is None and table.absent
    if table and counts.advice(table.game, len(table.seats)) and not may_wait:
        return games.make_up_the_number(session)
    if table is None or not table.awaited:
        await host.start()
        return None
    warning = lang.trn(
        "{names} has not come yet, and would have to wait for the next game.",
        "{names} have not come yet, and would have to wait for the next game.",
        len(table.awaited),
        names=table.awaited,
    )
    return confirmation(phrase("Start anyway?"), warning, host.start, lang)


def stop(session: Session) -> Menu:
    host, table, lang = session.visitor.as_host, session.visitor.current.table, session.lang
    host.check_may_stop()
    that_game = partial(host.stop, table.game_id if table else None)
    return confirmation(phrase("Stop the game"), lang.say(STOP_WARNING), that_game, lang)


def play_for(session: Session) -> Menu:
    def items() -> list[Item]:
        visitor, table = session.visitor, session.shown.table
        due = [table.seats[seat] for seat in table.due] if table else []
        return [
            Item(seat.name, partial(visitor.as_host.play_for, seat.name))
            for seat in due
            if seat.presence is not Presence.BOT
        ] or [Item(session.lang.tr("Nothing to do here just now."))]

    return Menu(phrase("Move for someone"), items)


def patience(session: Session) -> Menu:
    def items() -> list[Item]:
        visitor, table, tr = session.visitor, session.visitor.current.table, session.lang.tr
        if table is None:
            return []
        people = (s.name for s in table.seats if s.presence not in (Presence.BOT, Presence.GONE))
        return [
            Item(
                name,
                partial(visitor.as_host.be_patient, name, name not in table.untimed),
                tr("no timer") if name in table.untimed else tr("with the timer"),
                stays=True,
            )
            for name in (*people, *table.queue)
        ]

    return Menu(phrase("No timer for someone"), items)


def table_language(session: Session) -> Menu:
    host, say = session.visitor.as_host, session.lang.say
    items = [
        Item(say(choice.label), partial(host.configure, None, {LANG.name: choice.value}))
        for choice in LANG.choices
    ]
    return Menu(phrase("The table's language"), lambda: items, say(LANG.help))


def pin(session: Session) -> Question:
    table = session.visitor.current.table
    intro = session.lang.tr("Everyone will keep seeing this line. Leave it empty to take it away.")
    pinned = table.pin.text if table and table.pin else ""
    return Question(phrase("Pin a line"), intro, session.visitor.as_host.pin, pinned)


def title(session: Session) -> Question:
    table = session.visitor.current.table
    intro = session.lang.tr("What shall this table be called?")
    host, now = session.visitor.as_host, table.title if table else ""
    return Question(phrase("Name the table"), intro, host.set_title, now)


def new_code(session: Session) -> Menu:
    """Watchers would be sent the new code with the table, so the host says whether they stay."""
    host, table, lang = session.visitor.as_host, session.visitor.current.table, session.lang

    async def replace(*, watchers_stay: bool) -> Sheet:
        await host.replace_code(watchers_stay=watchers_stay)
        return await sheets.invitation(session)

    warning = lang.tr("The old link will let nobody new in. Nobody loses their seat.")
    without, with_them = (partial(replace, watchers_stay=each) for each in (False, True))
    if not (table and table.watchers):
        return confirmation(phrase("New code"), warning, without, lang)
    items = [
        Item(lang.tr("No, go back"), nothing, key="n"),
        Item(lang.tr("Yes, and the watchers go"), without, key="g"),
        Item(lang.tr("Yes, and the watchers stay"), with_them, key="w"),
    ]
    watching = lang.tr("Watching: {names}.", names=table.watchers)
    return Menu(phrase("New code"), lambda: items, f"{warning} {watching}")


def merge(session: Session) -> Menu:
    table, tr = session.visitor.current.table, session.lang.tr
    names = everyone_known(table) if table else []

    def ask_who(first: str) -> Menu:
        items = [Item(n, partial(confirm_merge, session, first, n)) for n in names if n != first]
        return Menu(heading, lambda: items, tr("Who is {name} really?", name=first))

    heading, items = phrase("Merge two people"), [Item(n, partial(ask_who, n)) for n in names]
    return Menu(heading, lambda: items, tr("Who came under a second name?"))


def confirm_merge(session: Session, first: str, second: str) -> Menu:
    host, warning = session.visitor.as_host, merge_warning(session, first, second)
    merging = partial(host.merge, first, second)
    return confirmation(phrase("Merge two people"), warning, merging, session.lang)


def merge_warning(session: Session, first: str, second: str) -> str:
    first, second = session.visitor.as_host.check_may_merge(first, second)
    return session.lang.tr(
        "The games, money and devices of {first} will be those of {second}, for good.",
        first=first,
        second=second,
    )


def everyone_known(table: TableView) -> list[str]:
    people = (seat.name for seat in table.seats if seat.presence is not Presence.BOT)
    others = (*table.queue, *table.watchers, *table.absent, *table.awaited, *table.claimable)
    return list(dict.fromkeys((*people, *others)))


def invitations(session: Session) -> Menu:
    def items() -> list[Item]:
        table, tr = session.visitor.current.table, session.lang.tr
        if table is None:
            return []
        made = [
            Item(
                name,
                partial(_about, session, name),
                tr("not here yet") if name in table.awaited else "",
                stays=True,
            )
            for name in table.invited
        ]
        return [Item(tr("Keep a seat for someone"), partial(_ask_name, session), key="n"), *made]

    intro = session.lang.tr(
        "A link of their own takes someone straight to their seat, on any device."
    )
    return Menu(phrase("Personal invitations"), items, intro)


def to_send(session: Session, invitation: Invitation) -> Sheet:
    blocks = [*message(session, invitation), "", SmallPrint(warning(session, invitation))]
    return Sheet(phrase("Send this to {name}", name=invitation.name), lambda: blocks, to_copy=True)


def message(session: Session, invitation: Invitation) -> list[str]:
    """In the language of whoever will read it."""
    table, venue = session.visitor.current.table, session.venue
    if table is None or venue is None:
        return []
    lang = language(invitation.lang or table.options.lang or session.lang.code)
    return ways_in.personal_invitation(table, invitation, venue, lang)


def warning(session: Session, invitation: Invitation) -> str:
    return session.lang.tr(
        "Send this to {name} alone: whoever has it can play that seat and see its cards.",
        name=invitation.name,
    )


def _about(session: Session, name: str) -> Menu:
    host, tr = session.visitor.as_host, session.lang.tr
    label, withdraw = tr("Withdraw the invitation"), partial(host.withdraw_invitation, name)
    warning = tr("The link that you sent to {name} will stop working.", name=name)
    items = [
        Item(tr("Show the invitation"), lambda: to_send(session, host.invitation_for(name))),
        Item(label, partial(confirmation, label, warning, withdraw, session.lang)),
    ]
    return Menu(name, lambda: items)


def _ask_name(session: Session) -> Question:
    question = session.lang.tr("Who is the seat for?")
    return Question(phrase("Keep a seat for someone"), question, partial(_ask_how, session))


def _ask_how(session: Session, typed: str) -> Menu:
    host, tr = session.visitor.as_host, session.lang.tr
    name = host.check_may_keep_seat(typed)

    async def keep(lang: str, timed: bool) -> Sheet:
        return to_send(session, await host.keep_seat(name, lang, timed=timed))

    def ask_timer(lang: str) -> Menu:
        answers = [
            Item(tr("With the timer"), partial(keep, lang, True)),
            Item(tr("With no timer"), partial(keep, lang, False)),
        ]
        question = tr("Should {name} play with the timer, or take their time?", name=name)
        return Menu(heading, lambda: answers, question)

    heading = phrase("A seat for {name}", name=name)
    languages = {LANG.default: tr("Their device's language"), **LANGUAGES}
    items = [Item(label, partial(ask_timer, code)) for code, label in languages.items()]
    return Menu(heading, lambda: items, tr("Which language does {name} read?", name=name))
