"""The tables that the lobby offers, and the ways to join one."""

from functools import partial

from engine.hub import MyTable, Phase, PublicTable, SomebodyElse
from engine.phrases import phrase
from engine.presentation.session.dialog_kinds import Item, Menu, Question, Reply, confirmation, yes
from engine.presentation.session.session import Session
from engine.presentation.words.language import Language

CLOSE_WARNING = phrase(
    "This deletes the table for everyone, with its links, evenings, standings and records."
)
_MOST_NAMED = 3


def tables(session: Session) -> list[Item]:
    """Mine, then the public ones."""
    return [*my_tables(session), *public_tables(session)]


def my_tables(session: Session) -> list[Item]:
    lang, mine = session.lang, session.visitor.my_tables()
    items = [
        Item(_name(each, lang), partial(session.visitor.join, each.code), _news(each, lang))
        for each in mine
    ]
    tidy = Item(lang.tr("Leave or close one…"), partial(_choose_one, session))
    return [Item(lang.tr("My tables")), *items, tidy] if mine else []


def public_tables(session: Session) -> list[Item]:
    visitor, tr = session.visitor, session.lang.tr
    if session.venue is None:
        return []
    mine = {each.code for each in visitor.my_tables()}
    public = [_listed(session, t) for t in visitor.public_tables() if t.code not in mine]
    return [Item(tr("Public tables") if public else tr("No public tables just now.")), *public]


def in_a_sentence(table: MyTable, lang: Language) -> str:
    return f"{table.code}: {', '.join(filter(None, (_name(table, lang), _news(table, lang))))}."


def ask_code(session: Session) -> Question:
    intro = session.lang.tr("Type the table's code, or paste the invitation line.")
    return Question(phrase("Join by code"), intro, partial(follow_link, session))


async def follow_link(session: Session, typed: str | None = None) -> Reply | None:
    """With nothing typed, go where the link that I came by leads. Another's link asks first."""
    visitor, lang = session.visitor, session.lang
    try:
        await (visitor.arrive() if typed is None else visitor.join(typed))
    except SomebodyElse as doubt:
        stay, switch = (partial(visitor.answer_link, is_mine=each) for each in (False, True))
        items = [
            Item(lang.tr("No, I am {name}", name=doubt.mine), stay, key="n"),
            yes(lang.tr("Yes, I am {name}", name=doubt.owner), switch, lang),
        ]
        question = f"{lang.say(doubt.reason)} {lang.tr('Are you {name}?', name=doubt.owner)}"
        how = lang.tr("If so, type: join yes. If not, type: join no")
        ask = partial(Menu, phrase("Whose link is it?"), lambda: items, question)
        return Reply([f"{question} {how}"], on_screen=ask)
    return None


async def close(session: Session, code: str | None = None) -> Menu:
    await session.visitor.check_may_close(code)
    lang, closing = session.lang, partial(session.visitor.close_table, code)
    return confirmation(phrase("Close the table"), lang.say(CLOSE_WARNING), closing, lang)


def _name(table: MyTable, lang: Language) -> str:
    if table.title:
        return table.title
    if not table.people:
        return table.game.title if table.is_practice else f"{table.game.title} · {table.code}"
    return lang.tr("{game} with {names}", game=table.game.title, names=table.people[:_MOST_NAMED])


def _news(table: MyTable, lang: Language) -> str:
    news = [lang.tr("your turn")] if table.is_my_turn else []
    if here := table.here:
        who = lang.all_of(here) if len(here) <= _MOST_NAMED else len(here)
        news.append(lang.tr("here: {who}", who=who))
    is_unfinished = table.phase is Phase.PLAYING and not news
    return lang.tr("unfinished") if is_unfinished else ", ".join(news)


def _choose_one(session: Session) -> Menu:
    lang = session.lang

    def ways_out(table: MyTable) -> list[Item]:
        warning = lang.tr("It leaves your list. Its link still brings you back, to your own name.")
        leaving = partial(session.visitor.leave, table.code)
        leave = partial(confirmation, phrase("Leave for good"), warning, leaving, lang)
        closing = Item(lang.tr("Close the table"), partial(close, session, table.code))
        return [Item(lang.tr("Leave for good"), leave), *[closing] * table.is_host]

    items = [
        Item(
            _name(each, lang), partial(Menu, _name(each, lang), partial(ways_out, each)), each.code
        )
        for each in session.visitor.my_tables()
    ]
    return Menu(phrase("Leave or close one…"), lambda: items)


def _listed(session: Session, table: PublicTable) -> Item:
    visitor, tr = session.visitor, session.lang.tr
    title, is_playing = f"{table.game.title} · {table.host}", table.phase is Phase.PLAYING

    def ways_in() -> list[Item]:
        when = tr("for the next game") if is_playing else ""
        return [
            Item(tr("Take a seat"), partial(visitor.join, table.code), when, "s"),
            Item(tr("Just watch"), partial(visitor.watch, table.code), key="w"),
        ]

    seats = f"{table.players}/{table.game.max_players}"
    if is_playing:
        seats = tr("{seats} playing", seats=table.players)
    return Item(title, partial(Menu, title, ways_in), seats)
