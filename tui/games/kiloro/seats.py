"""What is shown at each seat: the card that counts, how it stands in the cut, and the score."""

from functools import lru_cache
from typing import NamedTuple

from engine.cards import FrenchCard
from engine.games.common import DealerDraw, DealerTie
from engine.games.kiloro import ROUNDS, Draw, Earn, Flip, Pass, Replace, Slot, Standing, View
from engine.games.protocol import Event
from engine.phrases import Phrase, phrase
from engine.presentation.words.language import Language
from tui.art.canvas import Canvas, Sprite, blank
from tui.art.palette import Colour, Look, Pen
from tui.art.text import fit, width_of
from tui.felt.plaques import Glow, Plaque, plaque_sprite
from tui.felt.scene import Sitter
from tui.games.kiloro.hands import TINY, face
from tui.games.kiloro.layout import WORDY_ROW, Size

_WORD = 10
"""The longest word for a status, in any language."""
_CARD = TINY[0] + 1
_GOOD = Pen(Colour.SKY, Colour.PANEL, bold=True)
_BAD = Pen(Colour.ROSE, Colour.PANEL)
_GILT = Pen(Colour.GOLD, Colour.PANEL, bold=True)
_QUIET = Pen(Colour.MUTED, Colour.PANEL)


class Status(NamedTuple):
    word: Phrase
    pen: Pen
    signs: str = ""
    """For a narrow row: one sign, and the same in ASCII. With none, the word is short enough."""

    def sign(self, look: Look) -> str:
        return self.signs[look.ascii] if self.signs else ""


_STANDINGS = {
    Standing.THROUGH: Status(phrase("through"), _GOOD, "✓+"),
    Standing.LAST_IN: Status(phrase("to beat"), _GILT, "✓+"),
    Standing.BEATEN: Status(phrase("too low"), _BAD, "✗x"),
    Standing.OUT: Status(phrase("out"), _QUIET),
}
_LEADS = Status(phrase("leads"), _GILT, "★*")
_WINS = Status(phrase("wins"), _GILT, "★*")
_CHOOSING = Status(phrase("choosing"), _GILT, "??")
_READY = Status(phrase("chosen"), _QUIET, "→>")


class Seat(NamedTuple):
    """All that is shown of one seat. It is the same for every viewer."""

    card: FrenchCard | None
    earlier: tuple[FrenchCard, ...]
    """The cards of the rounds before, which tell whether a kolòro is on its way."""
    status: Status | None
    glow: Glow
    dealer: bool
    score: int
    target: int


def seats_of(
    view: View, last: Event | None, coming: Event | None, due: tuple[int, ...]
) -> tuple[Seat, ...]:
    glows = dict.fromkeys(due or _lit(coming or last), Glow.DUE)
    if isinstance(last, Draw) and not (coming or due):
        glows = {last.seat: Glow.GAINS}
    if view.winner is not None:
        glows = dict.fromkeys(range(len(view.scores)), Glow.PLAIN) | {view.winner: Glow.WINS}
    return tuple(
        Seat(
            *_cards(view, seat),
            _status(view, seat),
            glows.get(seat, Glow.OUT if standing is Standing.OUT else Glow.PLAIN),
            seat == view.dealer,
            view.scores[seat],
            view.rules.target,
        )
        for seat, standing in enumerate(view.standings)
    )


def legend(seats: tuple[Seat, ...], size: Size, look: Look, lang: Language) -> str:
    """What the signs now in sight stand for, where the rows are too narrow for words."""
    if size[1] > 1 or size[0] >= WORDY_ROW:
        return ""
    shown = {seat.status for seat in seats}
    through, beaten = _STANDINGS[Standing.THROUGH], _STANDINGS[Standing.BEATEN]
    if _STANDINGS[Standing.LAST_IN] in shown:
        shown.add(through)
    told = (_CHOOSING, _READY, _LEADS, _WINS, through, beaten)
    return "  ".join(f"{each.sign(look)} {lang.say(each.word)}" for each in told if each in shown)


@lru_cache(maxsize=4096)
def seat_sprite(
    sitter: Sitter, seat: Seat, mine: bool, size: Size, look: Look, lang: Language
) -> Sprite:
    width, height = size
    if height == 1:
        return _row(sitter, seat, mine, width, look, lang)
    word = lang.say(seat.status.word) if seat.status else ""
    plaque = Plaque(glow=seat.glow, dealer=seat.dealer, note=word)
    canvas = Canvas(plaque_sprite(sitter, plaque, mine, size, look, lang))
    # A plaque paints its whole foot as bad news when it has a note.
    if seat.status and (x := canvas.glyphs[-1].rfind(word)) > 0:
        if (dealer := canvas.glyphs[-1].find(tag := f"{lang.tr('dealer')} ·")) > 0:
            canvas.write(dealer, height - 1, tag, _QUIET)
        canvas.write(x, height - 1, word, seat.status.pen)
    y, x = height - 2, width - 1 - _CARD
    end = canvas.write(2, y, f"{seat.score}/{seat.target}", _score_pen(seat))
    if seat.card:
        canvas.place(x, y, face(seat.card, TINY, look))
    earlier = "".join(face(card, TINY, look).glyphs[0] for card in seat.earlier)
    if end + (ROUNDS - 1) * TINY[0] < x:
        canvas.write(x - 1 - len(earlier), y, earlier, _QUIET)
    return canvas.sprite()


def _row(sitter: Sitter, seat: Seat, mine: bool, width: int, look: Look, lang: Language) -> Sprite:
    wordy, status = width >= WORDY_ROW, seat.status
    goal = f"/{seat.target}" if width > WORDY_ROW + 6 else ""
    score = f"{seat.score:>{len(str(seat.target))}}{goal} "
    room = _WORD + 1 if wordy else 1
    x = width - len(score) - 1 - room - _CARD + (not wordy)
    canvas = Canvas(blank(width, 1, _QUIET))
    plaque = Plaque(glow=seat.glow, dealer=seat.dealer)
    # Until there is a status or a card, the plaque has their room to say who deals or is away.
    across = x if status or seat.card else width - len(score) - 1
    canvas.place(0, 0, plaque_sprite(sitter, plaque, mine, (across, 1), look, lang))
    if seat.card:
        canvas.place(x, 0, face(seat.card, TINY, look))
    if status and wordy:
        canvas.write(x + _CARD, 0, fit(lang.say(status.word), _WORD, look), status.pen)
    elif status:
        text = status.sign(look) or fit(lang.say(status.word), _CARD, look)
        canvas.write(x + _CARD - width_of(text), 0, text, status.pen)
    canvas.write(width - len(score), 0, score, _score_pen(seat))
    return canvas.sprite()


def _score_pen(seat: Seat) -> Pen:
    return _GOOD if seat.glow is Glow.GAINS else _GILT if seat.score else _QUIET


def _lit(event: Event | None) -> tuple[int, ...]:
    if isinstance(event, DealerTie):
        return event.seats
    return (
        (event.seat,) if isinstance(event, DealerDraw | Flip | Replace | Pass | Earn | Draw) else ()
    )


def _cards(view: View, seat: int) -> tuple[FrenchCard | None, tuple[FrenchCard, ...]]:
    if view.manche == 0:
        return view.draw[seat] if view.draw else None, ()
    if view.standings[seat] is Standing.OUT or view.winner is not None:
        return None, ()
    return _turned(view.slots[seat], view.round)


@lru_cache(maxsize=2048)
def _turned(slots: tuple[Slot, ...], now: int) -> tuple[FrenchCard | None, tuple[FrenchCard, ...]]:
    # A joker or a mezzokilòro belongs to no round.
    turned = {slot.round or now: slot.card for slot in slots if slot.card}
    return turned.pop(now, None), tuple(turned[number] for number in sorted(turned))


def _status(view: View, seat: int) -> Status | None:
    standing = view.standings[seat]
    if view.winner is not None:
        return None
    if seat in view.choosing:
        return _CHOOSING
    if view.chosen[seat] is not None:
        return _READY
    everyone_has_turned = Standing.WAITING not in view.standings
    if standing is Standing.LAST_IN and view.round == ROUNDS:
        return _WINS if everyone_has_turned else _LEADS
    if standing is Standing.LAST_IN and (everyone_has_turned or view.places >= len(view.playing)):
        return _STANDINGS[Standing.THROUGH]
    return _STANDINGS.get(standing)
