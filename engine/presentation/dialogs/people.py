"""Who is at the table, and what I may do about each of them."""

from collections.abc import Iterator
from functools import partial

from engine.games.protocol import Move, Prompt
from engine.hub import Phase, Presence, SeatView, TableView
from engine.phrases import Phrase, phrase
from engine.presentation.narration.overview import empty_places, names_at
from engine.presentation.session.dialog_kinds import (
    Item,
    Menu,
    Question,
    Reply,
    confirmation,
    nothing,
    yes,
)
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import Controls
from engine.presentation.words.verbs import OutOfTurn
from engine.text.matching import answers_to

_PRESENCE = {
    Presence.AWAY: phrase("away"),
    Presence.DROPPED: phrase("disconnected"),
    Presence.GONE: phrase("left"),
}


def everyone(session: Session) -> Menu:
    return Menu(phrase("People"), partial(_everyone, session))


def one_person(session: Session, name: str) -> Menu:
    return Menu(name, partial(_about, session, name))


def seat_request(session: Session) -> Menu | None:
    """For the host: the first request for an empty seat."""
    table, tr = session.visitor.current.table, session.lang.tr
    if table is None or not table.requests:
        return None
    request, host = table.requests[0], session.visitor.as_host
    items = [
        Item(tr("Say no"), partial(host.answer_request, False, request.name), key="n"),
        yes(tr("Give the seat"), partial(host.answer_request, True, request.name), session.lang),
    ]
    question = tr("Is {name} really {seat}?", name=request.name, seat=request.seat)
    return Menu(request.name, lambda: items, question)


def choose_seat(verb: OutOfTurn, session: Session) -> Menu:
    """The seats that a move out of turn can name."""

    def items() -> list[Item]:
        visitor, lang = session.visitor, session.lang
        names = names_at(visitor.current.table) if visitor.current.table else ()
        return [
            Item(
                names[move.target],
                partial(visitor.move, prompt, move),
                lang.say(verb.seat_choice.in_list, name=names[prompt.seat]),
            )
            for prompt, move in _moves(session, verb)
            if move.target is not None and verb.seat_choice
        ] or [Item(lang.tr("Nothing to do here just now."))]

    return Menu(verb.label.full, items)


def claimable_seats(session: Session) -> list[SeatView]:
    """Guests' empty seats, of which one may be mine if I too am a guest with no game in hand."""
    visitor = session.visitor
    table, place = visitor.current.table, visitor.current.place
    if table is None or not visitor.is_guest or (place.seats and table.phase is Phase.PLAYING):
        return []
    if place.name in table.invited:
        return []
    return [SeatView(name, Presence.DROPPED, claimable=True) for name in empty_places(table)]


def seats_to_ask_for(session: Session) -> list[Item]:
    ask, tr = session.visitor.ask_for_seat, session.lang.tr
    return [
        Item(tr("Ask for the seat of {name}", name=seat.name), partial(ask, seat.name))
        for seat in claimable_seats(session)
    ]


def offer_seat(session: Session) -> Menu | Reply | None:
    """A dialog would take a stranger's keys, so only an empty seat's namesake gets one."""
    seats, visitor, lang = claimable_seats(session), session.visitor, session.lang
    if not seats:
        return None
    if mine := next((seat.name for seat in seats if answers_to(seat.name, visitor.name)), None):
        ask = partial(visitor.ask_for_seat, mine)
        items = [
            yes(lang.tr("Yes, ask the host for my seat"), ask, lang),
            Item(lang.tr("No, I am someone else"), nothing, key="n"),
        ]
        question = lang.tr("Are you {name}, coming back?", name=mine)
        return Menu(phrase("Your seat?"), lambda: items, question)
    if visitor.current.place.seats:
        return None
    names = lang.one_of(seat.name for seat in seats)
    if session.controls is Controls.TOUCH:
        how = lang.tr("Were you playing as {names}? Ask for your seat in the menu.", names=names)
        return Reply([how])
    return Reply(
        [lang.tr("Were you playing as {names}? Press m to ask for your seat.", names=names)]
    )


def _everyone(session: Session) -> list[Item]:
    visitor, lang = session.visitor, session.lang
    table, place = visitor.current.table, visitor.current.place
    if table is None:
        return []

    def person(name: str, presence: Presence = Presence.HERE) -> Item:
        marks = ", ".join(map(lang.say, _marks(session, table, name, presence)))
        return Item(name, partial(one_person, session, name), marks, stays=True)

    items = []
    if place.is_host and table.phase is Phase.WAITING:
        host = visitor.as_host
        items.append(Item(lang.tr("Add a bot"), host.add_bots, key="b", stays=True))
        items.append(Item(lang.tr("Shuffle the seats"), host.shuffle_seats, key="s", stays=True))
    for heading, people in (
        (lang.tr("Seated"), [person(seat.name, seat.presence) for seat in table.seats]),
        (lang.tr("Waiting for a seat"), [person(name) for name in table.queue]),
        (lang.tr("Watching"), [person(name) for name in table.watchers]),
    ):
        items += [Item(heading), *people] if people else []
    return items


def _marks(session: Session, table: TableView, name: str, presence: Presence) -> Iterator[Phrase]:
    visitor = session.visitor
    if name == visitor.current.place.name:
        yield phrase("you")
    if name == table.host:
        yield phrase("host")
    if name == table.dealer and table.game.host_picks_dealer(table.rules):
        yield phrase("dealer")
    if name in table.muted or name in visitor.ignored.values():
        yield phrase("muted")
    if presence in _PRESENCE:
        yield _PRESENCE[presence]


def _about(session: Session, name: str) -> list[Item]:
    visitor, tr = session.visitor, session.lang.tr
    table, place = visitor.current.table, visitor.current.place
    if table is None:
        return []
    seat = next((seat for seat in table.seats if seat.name == name), None)
    if seat is None and name not in (*table.queue, *table.watchers):
        return [Item(tr("No longer at this table."))]
    is_mine = name in {place.name, *(table.seats[n].name for n in place.seats)}
    is_other = not is_mine and not (seat and seat.presence is Presence.BOT)
    items = list(_as_player(session, table, seat)) if seat else []
    if is_other:
        items += _as_company(session, name)
    if place.is_host:
        items += _as_host(session, table, name, is_other)
    if is_mine and seat and table.phase is not Phase.PLAYING:
        added = None if name == place.name else name
        items.append(Item(tr("Sit out"), partial(visitor.sit_out, added)))
    return items or [Item(tr("Nothing to do here just now."))]


def _as_player(session: Session, table: TableView, seat: SeatView) -> Iterator[Item]:
    visitor, lang, tr = session.visitor, session.lang, session.lang.tr
    number = table.seats.index(seat)
    if seat in claimable_seats(session):
        yield Item(tr("This is my seat"), partial(visitor.ask_for_seat, seat.name))
    for verb in words_of(table.game).out_of_turn:
        for prompt, move in _moves(session, verb):
            if verb.seat_choice and move.target == number:
                label = lang.say(verb.seat_choice.in_menu, name=table.seats[prompt.seat].name)
                yield Item(label, partial(visitor.move, prompt, move))
    if visitor.current.place.is_host and table.phase is Phase.WAITING:
        where = tr("seat {n} of {total}", n=number + 1, total=len(table.seats))
        yield Item(tr("Move up"), partial(_shift, session, seat.name, -1), where, "u", stays=True)
        yield Item(tr("Move down"), partial(_shift, session, seat.name, 1), key="d", stays=True)
        if table.game.host_picks_dealer(table.rules):
            yield Item(tr("Make dealer"), partial(visitor.as_host.pick_dealer, seat.name))


def _moves(session: Session, verb: OutOfTurn) -> Iterator[tuple[Prompt, Move]]:
    for prompt in session.visitor.current.place.prompts:
        yield from ((prompt, move) for move in prompt.moves if move.verb == verb.name)


def _as_company(session: Session, name: str) -> Iterator[Item]:
    visitor, tr = session.visitor, session.lang.tr
    is_ignored = name in visitor.ignored.values()
    label = tr("Hear them again") if is_ignored else tr("Mute for myself")
    yield Item(label, partial(visitor.ignore, name, not is_ignored))
    yield Item(tr("Report to the moderators"), partial(_ask_reason, session, name))


def _as_host(session: Session, table: TableView, name: str, is_other: bool) -> Iterator[Item]:
    host, lang, tr = session.visitor.as_host, session.lang, session.lang.tr
    remove = partial(host.remove, name)
    if is_other:
        is_muted = name in table.muted
        label = tr("Let them talk again") if is_muted else tr("Mute for everyone")
        yield Item(label, partial(host.mute, name, not is_muted))
        yield Item(tr("Make host"), partial(host.hand_over, name))
        warning = tr("{name} will not be able to come back to this table.", name=name)
        yield Item(tr("Remove"), partial(confirmation, phrase("Remove"), warning, remove, lang))
    elif name != session.visitor.current.place.name:
        yield Item(tr("Remove"), remove)


async def _shift(session: Session, name: str, step: int) -> None:
    visitor = session.visitor
    names = list(names_at(visitor.current.table)) if visitor.current.table else []
    if name in names:
        position = (names.index(name) + step) % len(names)
        names.remove(name)
        names.insert(position, name)
        await visitor.as_host.arrange(names)


def _ask_reason(session: Session, name: str) -> Question:
    def report(reason: str) -> Reply:
        session.visitor.report(name, reason)
        return Reply([session.lang.tr("The moderators have been told.")])

    intro = session.lang.tr("What has {name} done?", name=name)
    return Question(phrase("Report to the moderators"), intro, report)
