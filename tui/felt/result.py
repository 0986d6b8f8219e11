"""The celebration, laid over the game's last arrangement."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from engine.games.protocol import Outcome
from engine.hub import Update
from engine.money import Money
from engine.presentation.session.situation import situation_of
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.capitals import capitals
from tui.art.coins import crown, trophy
from tui.art.palette import Colour, Look
from tui.art.text import fit, width_of
from tui.felt import motion
from tui.felt.buttons import button_row, buttons_for
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, line, ribbon
from tui.felt.panel import PanelRow, panel
from tui.felt.plaques import name_of, shortened
from tui.felt.ring import more
from tui.felt.stage import Arrangement, Box, Piece, Stage

_LEAST = (30, 8)
_ROOMY, _GRAND = 14, 22
"""Rows from which there is a ribbon and tall buttons; and a cup over letters of twice the size."""
_PODIUM, _NAME, _LEAST_NAME = 3, 20, 5
_MOST_NAMED = 3
_SHORT_SEED = 12
_BUTTONS, _NEWS, _MORE, _PRIZES, _PLACED, _LETTERS, _ALSO_RAN, _CROWN = 1, 2, 3, 4, 5, 8, 9, 200
"""Ranks. Each further place in the standings comes before the crown."""


def crowned(
    stage: Stage, laid: Arrangement, update: Update, outcome: Outcome, offered: tuple[KeyHint, ...]
) -> Arrangement:
    """The winners and the prize; and, once the update no longer holds it back, what comes next."""
    box = laid.centre
    # A row is left clear at the top, where the crown would touch a seat.
    within = box._replace(y=box.y + 1, height=box.height - 1)
    if box.width < _LEAST[0] or box.height < _LEAST[1]:
        within = box = Box(0, 0, stage.width, stage.height)
    is_covered = any(map(box.overlaps, laid.seats))
    # Seats that have no room share one box.
    in_sight = not is_covered and len(set(laid.seats)) == len(laid.seats)
    standings = [] if in_sight else list(_standings(stage, laid.scores, outcome, box.width))
    above = [*_cheer(stage, outcome, within), *_prizes(stage, update, within.width), *standings]
    below = list(_what_next(stage, update, offered, within))
    pieces, targets, _ = panel(within, [*above, *below])
    if 0 < _missing(standings, pieces) < len(standings):
        # The row that counts them changes what else fits, so it is measured blank first.
        pieces, targets, _ = panel(within, [*above, PanelRow(_MORE), *below])
        if missing := _missing(standings, pieces):
            rest = PanelRow(_MORE, more(missing, _NAME, stage.lang))
            pieces, targets, _ = panel(within, [*above, rest, *below])
    picture = Piece(box.x, box.y, _strewn(box, pieces, stage.look))
    return replace(
        laid,
        seats=() if is_covered else laid.seats,
        centre=box,
        pieces=(picture,),
        targets=targets,
        hint="",
    )


def _missing(rows: Sequence[PanelRow], pieces: Sequence[Piece]) -> int:
    shown = {piece.sprite for piece in pieces}
    return sum(row.content not in shown for row in rows)


def _cheer(stage: Stage, outcome: Outcome, box: Box) -> Iterator[PanelRow]:
    lang, look = stage.lang, stage.look
    winners = [stage.sitters[seat] for seat in outcome.winners]
    names = tuple(name_of(winner, box.width, look) for winner in winners)
    if len(names) == 1:
        wins = lang.tr("{name} wins!", name=names[0])
    elif len(names) <= _MOST_NAMED:
        wins = lang.tr("{names} win together!", names=names)
    else:
        wins = lang.tr("{count} players win together!", count=len(names))
    grand = box.height >= _GRAND
    yield PanelRow(_CROWN, (trophy if grand else crown)(look, Colour.FELT))
    yield PanelRow(_CROWN + 3)
    room = box.width - 2, 5 if grand else 3, look, Colour.FELT
    own = capitals(winners[0].name, *room) if len(winners) == 1 else None
    if letters := own or capitals(lang.tr("Hooray!"), *room):
        yield PanelRow(_LETTERS, letters)
    if box.height >= _ROOMY:
        yield PanelRow(0, ribbon(wins, box.width, look))
    else:
        starred = f"★ {wins} ★"
        yield PanelRow(0, starred if width_of(starred) < box.width else wins, LIT)
    if outcome.prize:
        yield PanelRow(_BUTTONS, _winnings(outcome, outcome.prize, lang), GILT)


def _winnings(outcome: Outcome, money: Money, lang: Language) -> str:
    """A pot holds the winners' own stakes too. With no pot to take, the figure is their gain."""
    if money.amount != sum(outcome.balances[seat].amount for seat in outcome.winners):
        return lang.tr("Prize: {money}", money=money)
    if len(outcome.winners) > 1:
        return lang.tr("Net gain between them: {money}", money=money)
    return lang.tr("Net gain: {money}", money=money)


def _prizes(stage: Stage, update: Update, width: int) -> Iterator[PanelRow]:
    """Who won each, in columns. A board has its own list beside it."""
    assert update.table
    laid = tableau_of(update.table.game).lay(update.view, stage.names, stage.lang)
    if laid.board or not laid.prizes:
        return
    rows = [(prize.name, prize.amount, prize.note) for prize in laid.prizes]
    left, figures, right = (max(map(width_of, column)) for column in zip(*rows, strict=True))
    right = min(right, max(_LEAST_NAME, width - left - figures - 4))
    for name, amount, note in rows:
        winner = shortened(note, right, stage.look)
        text = f"{name:<{left}}  {amount:>{figures}}  {winner}{' ' * (right - width_of(winner))}"
        yield PanelRow(_PRIZES, line((fit(text, width, stage.look), STRONG)))


def _what_next(
    stage: Stage, update: Update, offered: tuple[KeyHint, ...], box: Box
) -> Iterator[PanelRow]:
    """While the last beat plays its room is kept, so that the picture does not jump."""
    table, lang, tall = update.table, stage.lang, box.height >= _ROOMY
    assert table
    if not offered:
        seed = table.seed and lang.tr("Shuffle seed: {seed}", seed=table.seed[:_SHORT_SEED])
        yield PanelRow(_NEWS, seed or "", QUIET)
        return
    yield PanelRow(_CROWN + 1)
    if not table.outcome:
        yield PanelRow(_BUTTONS, blank(1, 3 if tall else 1, PLAIN))
        return
    if game := situation_of(update, online=False).next_game:
        offer = lang.tr("Or try another game: {game}.", game=game.title)
        yield PanelRow(_NEWS, offer, STRONG)
    others = ("invite",) if table.practice else ("summary", "fair")
    if buttons := buttons_for(offered, "again", "review", "next", *others):
        yield PanelRow(_BUTTONS, button_row(buttons, box.width, stage.look, tall=tall))


def _standings(
    stage: Stage, scores: Sequence[tuple[int, str]], outcome: Outcome, width: int
) -> Iterator[PanelRow]:
    """My own place and the first three, then as many more as there is room for."""
    if not any(score for seat, (score, _) in enumerate(scores) if seat not in outcome.winners):
        return
    widest = max(width_of(written) for _, written in scores)
    wide = min(_NAME, width - widest - 6)
    for row, seat in enumerate(sorted(range(len(scores)), key=lambda seat: -scores[seat][0])):
        place = 1 + sum(score > scores[seat][0] for score, _ in scores)
        name, mine = name_of(stage.sitters[seat], wide, stage.look), seat in stage.you
        text = f"{place:>2}. {name}{' ' * (wide - width_of(name))} {scores[seat][1]:>{widest}}"
        rank = _NEWS if mine else (_PLACED if row < _PODIUM else _ALSO_RAN) + row
        yield PanelRow(rank, line((text, GILT if mine else PLAIN)))


@lru_cache(maxsize=128)
def _strewn(box: Box, pieces: tuple[Piece, ...], look: Look) -> Sprite:
    """The pieces on clear felt, with confetti on either side of them."""
    canvas = Canvas(blank(box.width, box.height, PLAIN))
    for piece in pieces:
        canvas.place(piece.x - box.x, piece.y - box.y, piece.sprite)
    written = [len(row.strip()) for row in canvas.glyphs]
    for scrap in motion.confetti(box._replace(x=0, y=0), 0.0, look):
        x, y = scrap.x, scrap.y
        if y and abs(2 * x - box.width) > max(written[max(0, y - 1) : y + 2]) + 8:
            canvas.place(x, y, scrap.sprite)
    return canvas.sprite()
