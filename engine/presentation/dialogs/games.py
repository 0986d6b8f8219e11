"""Choosing a game, the level of its bots, and who plays it with whom."""

from collections.abc import Callable, Iterator
from functools import partial

from engine.bots import Level, has_levels
from engine.games import GAMES, AnyGame, counts
from engine.hub import Phase, Practice, TableView
from engine.phrases import Refused, phrase
from engine.presentation.narration import choice, levels, overview
from engine.presentation.narration.overview import names_at
from engine.presentation.session.dialog_kinds import Act, Item, Menu, nothing
from engine.presentation.session.session import Session


def last_choice(session: Session) -> Practice:
    return session.visitor.last_practice or Practice(next(iter(GAMES)))


def play_now(session: Session) -> Menu:
    last = last_choice(session)

    def item(game: AnyGame) -> Item:
        act, players = partial(against_bots, session, game), counts.in_words(game)
        return Item(game.title, act, session.lang.say(players), is_usual=game.name == last.game)

    items = list(_grouped(session, item))
    return Menu(phrase("Play now"), lambda: items, session.lang.tr("Which game, against bots?"))


async def against_bots(session: Session, game: AnyGame) -> Menu | None:
    """Deals at once, unless there is a level to choose."""
    visitor, lang = session.visitor, session.lang
    if not has_levels(game):
        await visitor.play_now(game.name)
        return None
    scores = {each.level: each for each in await visitor.scores() if each.game == game.name}
    items = []
    for level in Level:
        item = _level(session, level, partial(visitor.play_now, game.name, level))
        record = levels.won(scores[level], lang) if level in scores else item.detail
        items.append(item._replace(detail=record, is_usual=level is last_choice(session).level))
    intro = lang.tr("How good should the bots be? None of them can see your cards.")
    return Menu(game.title, lambda: items, intro)


def change_game(session: Session) -> Menu:
    """In the waiting room, or for a rematch."""
    host, table = session.visitor.as_host, _table(session)
    people, change = (
        choice.people_at(table),
        host.again if table.phase is Phase.FINISHED else host.configure,
    )

    def item(game: AnyGame) -> Item:
        fit = session.lang.say(choice.fit(game, people))
        return Item(game.title, partial(change, game.name, {}), fit, is_usual=game is table.game)

    items = list(_grouped(session, item))
    return Menu(phrase("Change game"), lambda: items)


async def add_bot(session: Session) -> Menu | None:
    host = session.visitor.as_host
    if not has_levels(_table(session).game):
        await host.add_bots()
        return None
    items = [_level(session, level, partial(host.add_bots, 1, level)) for level in Level]
    return Menu(phrase("Add bot"), lambda: items)


def make_up_the_number(session: Session) -> Menu:
    """For a host who would start with a number that cannot play."""
    host, table, lang = session.visitor.as_host, _table(session), session.lang
    game, names = table.game, names_at(table)
    missing = counts.filled(game, len(names)) - len(names)

    async def with_bots(level: Level) -> None:
        await host.add_bots(missing, level)
        await host.start()

    async def without(name: str) -> None:
        await host.arrange([each for each in names if each != name])
        await host.start()

    fill = lang.trn("Start with {n} bot more", "Start with {n} bots more", missing)
    items = [Item(fill, partial(with_bots, Level.REGULAR))]
    if has_levels(game):
        items = [Item(fill), *(_level(session, n, partial(with_bots, n)) for n in Level)]
    if len(names) - 1 in game.player_counts:
        waiting = (Item(name, partial(without, name)) for name in reversed(names))
        items += [Item(lang.tr("Or start without")), *waiting]
    # Enter pressed twice must not deal.
    items = [Item(lang.tr("No, go back"), nothing, key="n", is_usual=True), *items]
    return Menu(phrase("Start"), lambda: items, lang.say(counts.advice(game, len(names)) or ""))


def partners(session: Session) -> Menu:
    host, lang = session.visitor.as_host, session.lang

    def items() -> list[Item]:
        table = _table(session)
        if not table.sides:
            return [Item(lang.tr("Nothing to do here just now."))]
        names, me = names_at(table), next(iter(session.visitor.current.place.seats), 0)
        mine = next(side for side in table.sides if me in side)
        return [
            Item(lang.tr("Who plays with {name}?", name=names[me])),
            *(
                Item(name, partial(host.pair, names[me], name), lang.tr("partner") * (seat in mine))
                for seat, name in enumerate(names)
                if seat != me
            ),
        ]

    return Menu(phrase("Choose partners"), items, " ".join(overview.sides(_table(session), lang)))


def who_plays(session: Session) -> Menu:
    """With more people than the game seats."""
    host, table, tr = session.visitor.as_host, _table(session), session.lang.tr
    heading, names = phrase("Choose who plays"), names_at(table)

    def in_place_of(newcomer: str) -> Menu:
        items = [
            Item(
                name, partial(host.arrange, [newcomer if each == name else each for each in names])
            )
            for name in names
        ]
        return Menu(heading, lambda: items, tr("In whose place does {name} play?", name=newcomer))

    items = [Item(name, partial(in_place_of, name)) for name in table.queue]
    return Menu(heading, lambda: items, tr("Who of those waiting shall play?"))


def _grouped(session: Session, item: Callable[[AnyGame], Item]) -> Iterator[Item]:
    for season, games in choice.by_season().items():
        yield Item(session.lang.say(season))
        yield from map(item, games)


def _level(session: Session, level: Level, act: Act) -> Item:
    say = session.lang.say
    label, about = say(levels.LEVELS[level]).capitalize(), say(levels.ABOUT[level])
    return Item(label, act, about, is_usual=level is Level.REGULAR)


def _table(session: Session) -> TableView:
    if (table := session.visitor.current.table) is None:
        raise Refused(phrase("You are no longer at that table."))
    return table
