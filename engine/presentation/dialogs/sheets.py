"""What there is to read: the rules, the invitation, the chat and the shuffle."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.games import GAMES, AnyGame
from engine.hub import Said
from engine.phrases import phrase
from engine.presentation.narration import game_terms, shuffles, ways_in
from engine.presentation.session.dialog_kinds import Item, Menu, Sheet
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import LANGUAGES, Language, language
from engine.presentation.words.lines import (
    Block,
    CopyLine,
    Labelled,
    Lead,
    SmallPrint,
)


def rules(session: Session) -> Sheet | Menu:
    """This table's; or, in the lobby, those of any game."""
    if table := session.visitor.current.table:
        return _rules(table.game, table.rules, session.lang)
    items = [
        Item(game.title, partial(_rules, game, None, session.lang), stays=True)
        for game in GAMES.values()
    ]
    return Menu(phrase("Rules"), lambda: items)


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
    visitor = session.visitor
    lines = ways_in.rejoin(visitor.current, session.venue, session.lang, visitor.secret or "")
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
