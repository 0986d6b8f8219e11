"""What can be seen of each seat's hand and what rides on it: on its plaque, and in a list."""

from engine.cards import value_of
from engine.games.protocol import Event
from engine.games.sette_e_mezzo import Pay, Standing, View
from engine.presentation.games.sette_e_mezzo.totals import brief, in_sight, signed
from engine.presentation.games.sette_e_mezzo.words import still_in
from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Look
from tui.art.text import width_of
from tui.felt.lettering import GILT, PLAIN, QUIET, STRONG, line
from tui.felt.plaques import Glow, Plaque, name_of
from tui.felt.scene import Box, Piece, Stage
from tui.games.sette_e_mezzo.hands import HIDDEN, INDEX, chips

_ROOM_FOR_BOTH = 32
"""A one-line plaque this wide shows the balance as well as the bet."""
_WIDEST_ROW, _LEAST_ROW = 52, 30


def plaques(
    stage: Stage, view: View, box: Box, lit: tuple[int, ...], event: Event | None
) -> tuple[Plaque, ...]:
    glows = dict.fromkeys(lit, Glow.DUE)
    if isinstance(event, Pay):
        glows = {event.seat: Glow.LOSES, event.to: Glow.GAINS}
    return tuple(
        _plaque(seat, view, glows.get(seat, Glow.PLAIN), box, stage.look, stage.lang)
        for seat in range(len(view.held))
    )


def in_brief(seat: int, view: View, lang: Language) -> str:
    """What rides on a hand while it is in play, and otherwise the balance."""
    held = view.held[seat]
    if held.riding:
        return lang.tr("bet {money}", money=brief(held.bet, view, lang))
    if seat == view.banker and not view.winners:
        return lang.tr("BANK")
    return signed(view.balances[seat], view, lang)


def riding(stage: Stage, view: View, box: Box) -> list[Piece]:
    """Every hand that is still in, in playing order. Nothing if they do not all fit."""
    # The first row is left clear, as cards lie just above it.
    hands, box = still_in(view), box._replace(y=box.y + 1, height=box.height - 1)
    columns = 1 if len(hands) <= box.height else 2
    rows, width = -(-len(hands) // columns), min(_WIDEST_ROW, (box.width + 3) // columns - 3)
    if not hands or rows > box.height or width < _LEAST_ROW:
        return []
    step = 2 if 2 * rows <= box.height else 1
    at = box.centred(columns * (width + 3) - 3, step * (rows - 1) + 1)
    return [
        Piece(
            at.x + n // rows * (width + 3), at.y + n % rows * step, _row(stage, view, seat, width)
        )
        for n, (seat, _) in enumerate(hands)
    ]


def _row(stage: Stage, view: View, seat: int, width: int) -> Sprite:
    """A name, its cards, their total and the bet."""
    held, look, lang = view.held[seat], stage.look, stage.lang
    named, is_mine = width // 4 + 1, seat in stage.you
    name = lang.tr("You") if is_mine else name_of(stage.sitters[seat], named, look)
    bet = brief(held.bet, view, lang) if held.bet else ""
    total = in_sight(held, seven_bit=look.ascii)
    if held.standing is Standing.REALE:
        total = lang.tr("reale")
    figures = line((total, STRONG), (f"{bet:>{max(8, width_of(bet) + 1)}}", GILT))
    canvas = Canvas(blank(width, 1, PLAIN))
    canvas.write(0, 0, name, STRONG if is_mine else QUIET)
    canvas.place(named + 1, 0, chips(held.cards, width - named - 2 - figures.width, look))
    canvas.place(width - figures.width, 0, figures)
    return canvas.sprite()


def _plaque(seat: int, view: View, glow: Glow, box: Box, look: Look, lang: Language) -> Plaque:
    held, balance = view.held[seat], signed(view.balances[seat], view, lang)
    if view.winners:
        return Plaque(balance, glow=Glow.WINS if seat in view.winners else Glow.PLAIN)
    if glow is Glow.PLAIN and held.standing is Standing.BUST:
        glow = Glow.OUT
    seen = in_sight(held, seven_bit=look.ascii)
    if view.draw and (drawn := view.draw[seat]):
        seen = str(value_of(drawn))
    card = line((f"{seen:^4}", HIDDEN if seen.startswith("?") else INDEX)) if seen else None
    note = _note(seat, view, box.height == 1, lang)
    if box.height > 1:
        return Plaque(balance, glow=glow, card=card, note=note)
    if box.width >= _ROOM_FOR_BOTH:
        return Plaque(f"{note} {balance:>7}", glow=glow, card=card)
    is_paying = glow in (Glow.GAINS, Glow.LOSES) or (held.bet and not held.riding)
    return Plaque(balance if is_paying else note or balance, glow=glow, card=card)


def _note(seat: int, view: View, is_tight: bool, lang: Language) -> str:
    held = view.held[seat]
    if seat == view.banker:
        return lang.tr("BANK")
    if held.standing is Standing.BUST:
        return lang.tr("bust")
    if not held.bet:
        return ""
    if held.gain is not None:
        amount = brief(abs(held.gain), view, lang)
        if held.gain > 0:
            return lang.tr("won {money}", money=amount)
        return lang.tr("lost {money}", money=amount)
    bet = brief(held.bet, view, lang)
    return f"●{bet}" if is_tight else lang.tr("bet {money}", money=bet)
