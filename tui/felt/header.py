"""The top row: the table, its game, how far it has come, who looks on, and what I have not read."""

from functools import lru_cache
from typing import Any, NamedTuple

from engine.games import AnyGame
from engine.hub import TableView
from engine.presentation.actions.status import onlookers
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.language import Language
from tui.art.canvas import Sprite
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of
from tui.felt.lettering import beside, line
from tui.felt.sitters import BUBBLE

_LEAST_TITLE = 8
_ROOM = Pen(Colour.MUTED, Colour.NIGHT)
_TITLE = Pen(Colour.GOLD, Colour.NIGHT, bold=True)
_HEADLINE = Pen(Colour.CREAM, Colour.NIGHT)


class Header(NamedTuple):
    sprite: Sprite
    badge: int = 0
    """How many cells at its right end count the unread talk."""


def header(
    width: int,
    table: TableView,
    view: Any,
    ways_in: tuple[str, ...],
    unread: int,
    look: Look,
    lang: Language,
) -> Header:
    game, is_on = table.game, view is not None
    headline = _headline(game, view, lang) if is_on else ""
    company = onlookers(table.queue, table.watchers, lang) if is_on else ()
    return _header(width, table.title, game.title, headline, ways_in, company, unread, look, lang)


@lru_cache(maxsize=1024)
def _headline(game: AnyGame, view: Any, lang: Language) -> str:
    return tableau_of(game).header(view, lang)


@lru_cache(maxsize=2048)
def _header(
    width: int,
    title: str,
    game: str,
    headline: str,
    ways_in: tuple[str, ...],
    company: tuple[str, ...],
    unread: int,
    look: Look,
    lang: Language,
) -> Header:
    both = (f"{who}   {way}".rstrip() for who in company for way in (*ways_in, ""))
    badge = f" ● {lang.trn('{n} unread', '{n} unread', unread)} " if unread else ""
    width -= width_of(badge)
    # The table's title has what the game leaves, and comes before the corner.
    if title and (room := width - width_of(f" {game} · {headline}  · ")) >= _LEAST_TITLE:
        game = f"{fit(title, room, look)} · {game}"
    titled = title_row(width, game, headline, (*both, *ways_in), look)
    return Header(beside(titled, line((badge, BUBBLE))), width_of(badge))


def title_row(
    width: int, title: str, headline: str, corners: tuple[str, ...], look: Look
) -> Sprite:
    """The first of `corners` that fits goes on the right."""
    title = fit(title, width - 2, look)
    room = width - 2 - width_of(title)
    headline = fit(f" · {headline}" if headline else "", room, look)
    room -= width_of(headline)
    right = next((text for text in corners if width_of(text) < room), "")
    right = f"{' ' * (room - width_of(right))}{right} "
    return line((f" {title}", _TITLE), (headline, _HEADLINE), (right, _ROOM))
