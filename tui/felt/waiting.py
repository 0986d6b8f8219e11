"""The waiting room: everyone in their seats, a welcome for guests, the invitation for the host."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from engine.games import AnyGame, counts
from engine.hub import Presence, TableView, Update
from engine.presentation.links.venue import Venue
from engine.presentation.narration import game_terms, overview, shuffles
from engine.presentation.session.welcome import Greeting, greeting
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint, at_most
from tui.art import cards
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.art.text import width_of
from tui.felt.buttons import button_row, buttons_for
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, paragraphs, ribbon
from tui.felt.panel import WIDEST, PanelRow, panel
from tui.felt.plaques import Glow, Plaque
from tui.felt.ring import along_the_top, seated, seating
from tui.felt.stage import Arrangement, Box, Sitter, Stage, Tag

_MOST_CARDS = 4
_MOST_NAMES = 3
_LAST_CUT = 6
_IF_ROOM = 20
_WHOLE_LINE = 32
"""In a narrower list, saying who is ready would crowd out who is the host."""
_RIBBON_FROM, _TALL_BUTTONS_FROM = 8, 11
_LEAST_PANEL, _UNDER_A_LIST = 6, 8


def waiting_room(
    stage: Stage, update: Update, venue: Venue | None, offered: tuple[KeyHint, ...]
) -> Arrangement:
    table, lang, hello = update.table, stage.lang, greeting(update, stage.lang)
    assert table
    assert hello
    laid = _seats(stage, table)
    box = laid.centre
    hints: list[str] = []
    if update.place.is_host:
        opening, hints = _invitation(table, venue, box, stage)
    else:
        opening = [_shout(hello.hello, box, stage)]
    if hello.last_time:
        opening.append(PanelRow(1, hello.last_time, GILT))
    elif table.evening.latest and table.evening.latest.stopped_seed:
        opening.insert(0, PanelRow(1, lang.tr("The last game was stopped."), GILT))
    entries = [
        PanelRow(_IF_ROOM, _special_cards(table.game, table.rules, box.width, stage.look, lang)),
        PanelRow(_IF_ROOM),
        *[PanelRow(2, f"“{table.title}”", STRONG)] * bool(table.title),
        *opening,
        *_game(table, hello, lang, is_host=update.place.is_host),
        *(PanelRow(1, text, GILT) for text in overview.sides(table, lang)),
        *_company(table, lang),
        *_cuts(table, lang),
    ]
    first = ("start", "bot", "partner", "invite") if update.place.is_host else ("rules", "talk")
    actions = (*first[:1], *["summary"] * bool(table.evening.games), *first[1:])
    if buttons := buttons_for(offered, *actions):
        row = button_row(buttons, box.width, stage.look, tall=box.height >= _TALL_BUTTONS_FROM)
        entries += [PanelRow(10), PanelRow(0, row)]
    pieces, targets, _ = panel(box, entries)
    pieces = (*laid.pieces, *pieces)
    return replace(laid, pieces=pieces, targets=targets, hint="\n".join(hints))


def _seats(stage: Stage, table: TableView) -> Arrangement:
    """Kept seats come after the others."""
    kept = Tag(stage.lang.tr("expected"), "?", vital=True)
    awaited = tuple(Sitter(name, absence=kept) for name in table.awaited)
    if awaited:
        stage = replace(stage, sitters=stage.sitters + awaited)
    # In a list, the latest to arrive are the ones to see.
    latest = len(table.seats) - 1 if table.seats else None
    places = None if stage.is_cramped else seating(stage, latest, _UNDER_A_LIST)
    cramped = not places or (places.listed and all(b.width < _WHOLE_LINE for b in places.boxes))
    ready, absent = Plaque("" if cramped else stage.lang.tr("ready")), Plaque(glow=Glow.OUT)
    present = (Presence.HERE, Presence.BOT)
    plaques = tuple(ready if seat.presence in present else absent for seat in table.seats)
    plaques += (absent,) * len(awaited)
    places = places or along_the_top(stage, plaques, latest, max(1, stage.height - _LEAST_PANEL))
    return seated(stage, places, plaques)


@lru_cache(maxsize=64)
def _special_cards(game: AnyGame, rules: Any, width: int, look: Look, lang: Language) -> Sprite:
    """The cards that the rules picture, each over its title."""
    size, step = CardSize.MEDIUM, CardSize.MEDIUM.width + 3
    sections = [each for each in game_terms.rules(game, rules, lang) if each.cards]
    sections = sections[: min(_MOST_CARDS, width // step)]
    canvas = Canvas(blank(step * len(sections), size.height + 2, PLAIN))
    for place, section in enumerate(sections):
        card = cards.of_either_pack(section.cards[0], section.french, size, look, Colour.FELT)
        canvas.place(step * place + 1, 0, card)
        canvas.place(step * place, size.height, paragraphs(step - 1, (section.title, QUIET)))
    return canvas.sprite()


def _shout(text: str, box: Box, stage: Stage, does: str = "") -> PanelRow:
    if box.height < _RIBBON_FROM:
        return PanelRow(0, text, LIT, does)
    return PanelRow(0, ribbon(text, box.width, stage.look), does=does)


def _game(table: TableView, hello: Greeting, lang: Language, *, is_host: bool) -> list[PanelRow]:
    players = counts.filled(table.game, len(table.seats))
    seconds = table.game.expected_seconds(table.rules, players) * table.options.speed.tempo
    game = PanelRow(2, hello.game, STRONG)
    length = PanelRow(5, game_terms.length(seconds, players, lang), QUIET)
    if is_host:
        return [PanelRow(9), game, PanelRow(7, game_terms.terms(table, lang).pace), length]
    starts = PanelRow(3, hello.who_starts, GILT)
    return [game, PanelRow(4, hello.tagline), length, PanelRow(9), starts]


def _invitation(
    table: TableView, venue: Venue | None, box: Box, stage: Stage
) -> tuple[list[PanelRow], list[str]]:
    """What goes on the felt, and what goes below it."""
    tr = stage.lang.tr
    if venue is None:
        return [PanelRow(1, tr("To seat another person at this keyboard, press Tab."), GILT)], []
    if table.locked:
        return [PanelRow(1, tr("The table is locked: nobody new can come in."), GILT)], []
    link, line = venue.link(table.code), venue.line(table.code)
    first = link or line
    if stage.is_cramped and width_of(first) > box.width:
        return [_shout(table.code, box, stage, "invite")], []
    if width_of(first) > min(box.width, WIDEST) and box.width < stage.width:
        # A line to be copied must stay in one piece, and the log is wider than the felt's centre.
        joint = " " if width_of(tr("Invitation:") + first) < stage.width - 2 else "\n"
        heading = PanelRow(1, tr("Send your friends the line below the table."), GILT)
        below = [tr("Invitation:") + joint + first, *([line] if link else [])]
        return [heading, _shout(table.code, box, stage, "invite")], below
    if not link:
        heading = PanelRow(1, tr("Send this line to your friends:"), GILT)
        return [heading, _shout(line, box, stage, "invite")], []
    heading = PanelRow(1, tr("Send this link to your friends:"), GILT)
    rows = [heading, _shout(link, box, stage, "invite")]
    if width_of(line) <= box.width:
        return [*rows, PanelRow(2, line, QUIET)], []
    return rows, [line] if width_of(line) <= stage.width - 2 else []


def _company(table: TableView, lang: Language) -> Iterator[PanelRow]:
    if queue := at_most(table.queue, lang, _MOST_NAMES):
        yield PanelRow(3, lang.tr("Waiting for the next game: {names}.", names=queue), QUIET)
    if watchers := at_most(table.watchers, lang, _MOST_NAMES):
        yield PanelRow(3, lang.tr("Watching: {names}.", names=watchers), QUIET)


def _cuts(table: TableView, lang: Language) -> Iterator[PanelRow]:
    """If not all fit, the latest are kept."""
    for number, cut in enumerate(table.cuts, 1):
        rank = _LAST_CUT + (len(table.cuts) - number) * 6
        yield PanelRow(rank, shuffles.cut(number, cut.name, cut.words, lang), QUIET)
