"""What there is to read: the rules, the ledger, the invitation, the chat and the shuffle."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from engine.games import GAMES, AnyGame
from engine.hub import Said, Standing
from engine.phrases import phrase
from engine.presentation.narration import game_terms, results, shuffles, ways_in
from engine.presentation.narration.summary import Rank, summary_of
from engine.presentation.session.dialog_kinds import Item, Menu, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import LANGUAGES, Language, language
from engine.presentation.words.lines import (
    Block,
    Columns,
    CopyLine,
    Labelled,
    Lead,
    Row,
    SmallPrint,
)


@dataclass
class SummarySheet(Sheet):
    podium: tuple[Rank, ...] = ()
    """What its first blocks say, for a screen that would rather draw it."""


def rules(session: Session) -> Sheet | Menu:
    """This table's; or, in the lobby, those of any game."""
    if table := session.visitor.current.table:
        return _rules(table.game, table.rules, session.lang)
    items = [
        Item(game.title, partial(_rules, game, None, session.lang), stays=True)
        for game in GAMES.values()
    ]
    return Menu(phrase("Rules"), lambda: items)


def ledger(session: Session) -> Sheet | None:
    """As it stood on opening: a live one would tell the winner before the last card is seen."""
    table = session.shown.table
    if table is None:
        return None

    def blocks() -> Iterator[Block]:
        if table.ledger:
            yield from (_standings(table.ledger, session.lang), "")
        yield from results.settlement(table.ledger, table.debts, session.lang)

    return Sheet(phrase("Ledger"), blocks, slim=True)


def summary(session: Session) -> Sheet | None:
    """As it stood on opening, like the ledger."""
    table, lang = session.shown.table, session.lang
    if table is None:
        return None
    evening = summary_of(table, lang)
    podium = [Lead(rank) for rank in evening.podium]
    # That it is play money must be in sight with the first debt.
    *payments, small_print = evening.payments
    parts = (
        [*podium, *map(str, evening.others)],
        [small_print, *payments],
        [*evening.story, evening.comeback],
    )
    blocks = [line for part in parts if any(part) for line in ("", *filter(None, part))][1:]
    as_text = partial(Sheet, evening.title, evening.as_text, to_copy=True)
    items = [Item(lang.tr("As text to paste"), as_text, key="c")]
    return SummarySheet(evening.title, lambda: blocks, lambda: items, podium=evening.podium)


async def invitation(session: Session) -> Sheet:
    """In my friends' language, which need not be mine."""
    await session.visitor.invite()
    codes = sorted(LANGUAGES, key=lambda code: code != session.lang.code)

    def blocks() -> list[str]:
        table = session.visitor.current.table
        return ways_in.invitation(table, session.venue, language(codes[0])) if table else []

    def translate() -> None:
        codes.append(codes.pop(0))

    def items() -> list[Item]:
        return [Item(LANGUAGES[codes[1]], translate, key="tab", stays=True)]

    return Sheet(phrase("Send this to your friends"), blocks, items, to_copy=True)


def way_back(session: Session) -> Sheet | None:
    lines = ways_in.rejoin(session.visitor.current, session.venue, session.lang)
    return Sheet(phrase("How to rejoin"), lambda: lines, to_copy=True) if lines else None


def fairness(session: Session) -> Sheet:
    def blocks() -> list[str]:
        table, venue, lang = session.shown.table, session.venue, session.lang
        lines = shuffles.fairness(table, None, lang) if table else []
        if table and table.seed and venue:
            lines += [lang.tr("Check this game:"), CopyLine(venue.record(table.game_id))]
        return lines

    return Sheet(phrase("Fair shuffle"), blocks, to_copy=True)


def chat(session: Session) -> Sheet:
    return transcript(session.visitor.chat_history, session.lang)


def transcript(history: Callable[[], Sequence[Said]], lang: Language) -> Sheet:
    def blocks() -> Sequence[Block]:
        said = [Labelled(f"{each.name}: ", each.text) for each in history()]
        return said or [SmallPrint(lang.tr("Nobody has said anything yet."))]

    return Sheet(phrase("Chat history"), blocks, from_the_end=True)


def _rules(game: AnyGame, in_force: Any, lang: Language) -> Sheet:
    tagline = Lead(lang.say(words_of(game).tagline))
    blocks: list[Block] = [tagline, *game_terms.rules(game, in_force, lang)]
    return Sheet(phrase("The rules of {game}", game=game.title), lambda: blocks)


def _standings(standings: Sequence[Standing], lang: Language) -> Columns:
    def row(standing: Standing) -> Row:
        moved = [money for money in standing.balances if money.amount]
        balance = " ".join("+" * (money.amount > 0) + lang.money(money) for money in moved)
        is_down = bool(moved) and all(money.amount < 0 for money in moved)
        return Row((standing.name, f"{standing.wins}/{standing.games}", balance or "0"), is_down)

    ranked = sorted(standings, key=lambda s: (-sum(m.amount for m in s.balances), -s.wins))
    headings = lang.tr("Player"), lang.tr("Won"), lang.tr("Up or down")
    return Columns(headings, tuple(map(row, ranked)))
