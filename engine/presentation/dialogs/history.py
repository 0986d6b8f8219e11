"""The table's past: an evening's sheet, all the evenings, the standings, and a game again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from msgspec.structs import replace

from engine.hub import ALL_GAMES, AllTime, Chapter, Evening, Phase
from engine.phrases import Refused, phrase
from engine.presentation.narration import results, standings, summary
from engine.presentation.narration.summary import Rank, Summary
from engine.presentation.session.dialog_kinds import Item, Menu, Sheet
from engine.presentation.session.replay import Replay
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls, Lead
from engine.record import read_records


@dataclass
class SummarySheet(Sheet):
    podium: Callable[[], tuple[Rank, ...]] = tuple
    """What its first blocks say, for a screen that would rather draw it."""


class EveningSoFar:
    """An evening and its games. The present one follows the screen, and never runs ahead of it."""

    def __init__(self, session: Session, evening: Evening, chapters: Sequence[Chapter]) -> None:
        self._session, self._evening = session, evening
        self._chapters = {chapter.id: chapter for chapter in chapters}

    def chapters(self) -> list[Chapter]:
        table = self._session.shown.table
        if table is None or table.evening.number != self._evening.number:
            return list(self._chapters.values())
        self._evening = replace(table.evening, ledger=table.ledger)
        if latest := table.evening.latest:
            self._chapters[latest.id] = latest
        untold = table.game_id if table.phase is Phase.PLAYING else None
        return [chapter for chapter in self._chapters.values() if chapter.id != untold]

    def summary(self) -> Summary:
        chapters, table = self.chapters(), self._session.visitor.current.table
        title = table.title if table else ""
        return summary.summary_of(self._evening, chapters, title, self._session.lang)


async def evening_at(session: Session, number: int | None = None) -> EveningSoFar:
    """With no number, the latest."""
    visitor = session.visitor
    if number is None and visitor.current.table:
        evening = visitor.current.table.evening
    else:
        evenings = {each.number: each for each in await visitor.evenings()}
        if number not in evenings:
            raise Refused(phrase("The evenings here go from 1 to {last}.", last=max(evenings)))
        evening = evenings[number]
    return EveningSoFar(session, evening, await visitor.chapters(evening.number))


async def evening_sheet(session: Session, number: int | None = None) -> SummarySheet:
    """The ledger and the summary, as one."""
    evening, tr = await evening_at(session, number), session.lang.tr

    def blocks() -> Iterator[str]:
        told = evening.summary()
        # That it is play money must be in sight with the first debt.
        *payments, small_print = told.payments
        table = session.shown.table
        is_over = number is None and table and table.evening_is_over
        parts = (
            [*map(Lead, told.podium), *map(str, told.others)],
            [tr("That was last time. The next game begins a new evening.")] if is_over else [],
            [small_print, *payments],
            [*told.story, told.comeback],
        )
        lines = (line for part in parts if any(part) for line in ("", *filter(None, part)))
        return islice(lines, 1, None)

    def items() -> list[Item]:
        as_text = partial(Sheet, title, evening.summary().as_text, to_copy=True)
        found = [Item(tr("As text to paste"), as_text, key="c")]
        found = [] if session.controls is Controls.TOUCH else found
        if games := [each for each in evening.chapters() if not each.stopped_seed]:
            found.append(Item(tr("Replay a game"), partial(_games, session, games), key="r"))
        return found

    title = evening.summary().title
    return SummarySheet(title, blocks, items, podium=lambda: evening.summary().podium)


async def evenings(session: Session) -> Menu:
    lang = session.lang
    items = [
        Item(
            lang.tr("{date}, evening {number}", date=lang.day(each.began), number=each.number),
            partial(evening_sheet, session, each.number),
            summary.leaders(each, lang).rstrip("."),
        )
        for each in reversed(await session.visitor.evenings())
        if each.games
    ]
    intro = "" if items else lang.tr("No game has been finished at this table yet.")
    return Menu(phrase("Past evenings"), lambda: items, intro)


async def standings_sheet(session: Session, game: str = ALL_GAMES) -> Sheet:
    return _standings(session, await session.visitor.all_time(), game)


async def replay(session: Session, game_id: str = "") -> Replay:
    """With no id, the table's last game or, in the lobby, mine."""
    visitor = session.visitor
    if not (game_id or visitor.current.table):
        game_id = next((past.id for past in await visitor.past_games()), "")
        if not game_id:
            raise Refused(phrase("You have not finished a game yet."))
    (record,) = read_records(await (visitor.record(game_id) if game_id else visitor.last_record()))
    return await Replay.of(record, session.lang, visitor.clock)


def _games(session: Session, games: Sequence[Chapter]) -> Menu:
    items = [
        Item(
            f"{each.number}. {results.title_of(each.game)}",
            partial(replay, session, each.id),
            results.who_won(each.winners, session.lang).rstrip("."),
        )
        for each in games
    ]
    return Menu(phrase("Replay a game"), lambda: items)


def _standings(session: Session, all_time: AllTime, game: str) -> Sheet:
    lang, games = session.lang, standings.games_played(all_time)
    by_game = [
        Item(results.title_of(each), partial(_standings, session, all_time, each)) for each in games
    ]
    choose = Item(lang.tr("By game"), partial(Menu, phrase("By game"), lambda: by_game), key="g")
    blocks = partial(standings.in_columns, all_time, game, lang)
    return Sheet(standings.heading(game, lang), blocks, lambda: [choose] * (len(games) > 1))
