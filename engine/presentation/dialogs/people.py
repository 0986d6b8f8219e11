"""Who is at the table, and what I may do about each of them."""

from collections.abc import Iterator
from functools import partial

from engine.games.protocol import Move, Prompt
from engine.hub import Phase, Presence, SeatView, TableView
from engine.phrases import Phrase, phrase
from engine.presentation.dialogs import games
from engine.presentation.narration.levels import LEVELS
from engine.presentation.narration.overview import names_at
from engine.presentation.narration.ways_in import is_it_really
from engine.presentation.session.dialog_kinds import (
    Act,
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
from engine.presentation.words.language import Language
from engine.presentation.words.verbs import OutOfTurn
from engine.text.matching import look_alike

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
    return Menu(request.name, lambda: items, is_it_really(request, session.lang))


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


def claimable(session: Session) -> tuple[str, ...]:
    """The absent members of whom I may be one, if I have no game in hand and no link of my own."""
    table, place = session.visitor.current.table, session.visitor.current.place
    if table is None or place.is_host or place.name in table.invited:
        return ()
    return () if place.seats and table.phase is Phase.PLAYING else table.claimable


def seats_to_ask_for(session: Session) -> list[Item]:
    ask, tr = session.visitor.ask_for_seat, session.lang.tr
    items = [Item(name, partial(ask, name)) for name in claimable(session)]
    choose = partial(Menu, phrase("Which of these are you?"), lambda: items)
    return [Item(tr("Ask for my seat"), choose)] if items else []


def offer_seat(session: Session) -> Menu | None:
    """For a newcomer who has the name of a member who is not here."""
    visitor, lang, place = session.visitor, session.lang, session.visitor.current.place
    # They may have come while that member's old window was still thought to be open.
    is_numbered = place.name != visitor.name and place.name.startswith(visitor.name)
    namesakes = (name for name in claimable(session) if look_alike(name, visitor.name))
    if not (mine := place.namesake or (is_numbered and next(namesakes, ""))):
        return None
    items = [
        yes(lang.tr("Yes, ask the host for my seat"), partial(visitor.ask_for_seat, mine), lang),
        Item(lang.tr("No, I am someone else"), visitor.sit if place.namesake else nothing, key="n"),
    ]
    question = lang.tr("Are you {name}, coming back?", name=mine)
    return Menu(phrase("Your seat?"), lambda: items, question)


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
        items.append(
            Item(lang.tr("Add a bot"), partial(games.add_bot, session), key="b", stays=True)
        )
        items.append(Item(lang.tr("Shuffle the seats"), host.shuffle_seats, key="s", stays=True))
    for heading, people in (
        (lang.tr("Seated"), [person(seat.name, seat.presence) for seat in table.seats]),
        (lang.tr("Waiting for a seat"), [person(name) for name in table.queue]),
        (lang.tr("Watching"), [person(name) for name in table.watchers]),
        (lang.tr("On the way"), [person(name) for name in table.awaited]),
        (lang.tr("Not here"), [person(name) for name in table.absent]),
    ):
        items += [Item(heading), *people] if people else []
    return items


def _marks(session: Session, table: TableView, name: str, presence: Presence) -> Iterator[Phrase]:
    visitor = session.visitor
    if name == visitor.current.place.name:
        yield phrase("you")
    if name == table.host:
        yield phrase("stands in") if table.stands_in else phrase("host")
    if name in table.untimed:
        yield phrase("no timer")
    if owner := dict(table.sharing).get(name):
        yield phrase("with {name}", name=owner)
    if name == table.dealer and table.game.host_picks_dealer(table.rules):
        yield phrase("dealer")
    if name in table.muted or name in visitor.ignored.values():
        yield phrase("muted")
    yield from (LEVELS[seat.level] for seat in table.seats if seat.level and seat.name == name)
    if presence in _PRESENCE:
        yield _PRESENCE[presence]


def _about(session: Session, name: str) -> list[Item]:
    visitor, tr = session.visitor, session.lang.tr
    table, place = visitor.current.table, visitor.current.place
    if table is None:
        return []
    seat = next((seat for seat in table.seats if seat.name == name), None)
    if seat is None and name not in (*table.queue, *table.watchers, *table.awaited, *table.absent):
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
    if seat.name in claimable(session):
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
        if seat.presence is Presence.DROPPED:
            yield Item(tr("Free the seat for now"), partial(visitor.sit_out, seat.name))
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
        if not table.stands_in:
            warning = tr("Only {name} will be able to give the table back to you.", name=name)
            yield _asking_first(tr("Make host"), warning, partial(host.hand_over, name), lang)
    if name in dict(table.sharing):
        warning = tr("{name} will lose their seat.", name=name)
        yield _asking_first(tr("Remove"), warning, remove, lang)
    elif is_other:
        warning = tr(
            "{name} will be shut out, on every device that they have used here. To keep them "
            "from coming in as somebody new, also lock the table or replace its code.",
            name=name,
        )
        yield _asking_first(tr("Remove"), warning, remove, lang)
    elif name != session.visitor.current.place.name and table.phase is Phase.PLAYING:
        warning = tr("{name} will play to the end of this game, and then go.", name=name)
        yield _asking_first(tr("Remove"), warning, remove, lang)
    elif name != session.visitor.current.place.name:
        yield Item(tr("Remove"), remove)


def _asking_first(label: str, warning: str, act: Act, lang: Language) -> Item:
    return Item(label, partial(confirmation, label, warning, act, lang))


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
