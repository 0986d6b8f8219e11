"""The large card, the few words beside it, and what everyone is playing for."""

from typing import NamedTuple

from engine.cards import JOKER, FrenchCard
from engine.games.common import DealerDraw, DealerTie, Reshuffle
from engine.games.kiloro import (
    MEZZOKILORO,
    ROUNDS,
    Chosen,
    Deal,
    Draw,
    Earn,
    Flip,
    Manche,
    Pass,
    Passing,
    Replace,
    Round,
    Standing,
    View,
)
from engine.games.protocol import Event
from engine.phrases import phrase
from engine.presentation.words.language import Language
from tui.art.cards import CardSize
from tui.art.palette import Look
from tui.art.text import fit, width_of
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, Run, line, ribbon
from tui.felt.panel import PanelRow, panel
from tui.felt.plaques import name_of
from tui.felt.scene import Piece, Sitter
from tui.games.kiloro.hands import TINY, Hand, back, face, hand_of, hand_sprite, labelled
from tui.games.kiloro.layout import Middle

_EARNED = {
    "kiloro": (phrase("KILÒRO!"), phrase("the best card")),
    "koloro": (phrase("KOLÒRO!"), phrase("three hearts")),
    "manche": (phrase("MANCHE!"), phrase("wins the final")),
}


class Sight(NamedTuple):
    """What the table is looking at."""

    seat: int | None = None
    card: FrenchCard | None = None
    """Nothing while it is face down."""
    prize: bool = False
    """It comes from the kilòri deck."""
    shout: Run = ("", PLAIN)
    gloss: str = ""
    hand: Hand = ()
    """The three hearts of a kolòro."""


def sight_of(view: View, last: Event | None, coming: Event | None, lang: Language) -> Sight:
    match coming:
        case Flip(seat):
            return Sight(seat, shout=(lang.tr("turns a card"), PLAIN))
        case Draw(seat):
            return Sight(seat, None, True, (lang.tr("draws a prize card"), GILT))
    match last:
        case DealerDraw(seat, card):
            drawn = FrenchCard(card)
            return Sight(seat, drawn, False, (lang.french(card), GILT), lang.tr("Who will deal?"))
        case DealerTie():
            return Sight(shout=(lang.tr("A tie: draw again"), STRONG))
        case Manche() | Deal():
            manche = lang.tr("Manche {number}", number=view.manche)
            return Sight(view.dealer, None, False, (lang.tr("deals"), GILT), manche)
        case Earn(seat, reason):
            shout, gloss = map(lang.say, _EARNED[reason])
            shown = next(slot.card for slot in view.slots[seat] if slot.round == view.round)
            hearts = hand_of(view, seat) if reason == "koloro" else ()
            return Sight(seat, shown, False, (shout, LIT), gloss, hearts)
        case Reshuffle():
            return Sight(prize=True, shout=(lang.tr("Shuffling"), STRONG))
        case Draw(seat, card, points):
            gain = lang.trn("+{n} kilòro", "+{n} kilòri", points)
            return Sight(seat, card, True, (gain, LIT))
    return _in_play(view, last, lang)


def spotlight(
    middle: Middle,
    view: View,
    sight: Sight,
    sitters: tuple[Sitter, ...],
    look: Look,
    lang: Language,
) -> tuple[Piece, ...]:
    box, size = middle.caption, middle.card[2:]
    card = face(sight.card, size, look) if sight.card else back(size, look, sight.prize)
    name = "" if sight.seat is None else name_of(sitters[sight.seat], box.width, look)
    text, pen = sight.shout
    shout = ribbon(text, box.width, look) if pen == LIT and middle.aims else text
    rows = [PanelRow(0, name, STRONG), PanelRow(0, shout, pen)]
    if name and box.height < 6:
        name = fit(name, box.width - width_of(text) - 1, look)
        rows = [PanelRow(0, line((f"{name} ", STRONG), (text, pen)))]
    if sight.hand:
        rows.append(PanelRow(0, hand_sprite(sight.hand, TINY, look, lang)))
    rows = [row for row in (*rows, PanelRow(4, sight.gloss)) if row.content]
    aims = cut(view, box.width, box.height if middle.aims else 1, look, lang)
    if any(row.content == sight.gloss for row in aims):
        rows = [row for row in rows if row.content != sight.gloss]
    aims += [PanelRow(6)] * bool(aims and middle.aims) + _stakes(view, lang)
    if middle.aims:
        words = *panel(middle.aims, aims), *panel(box, rows)
    else:
        words = panel(box, [*rows, PanelRow(5), *aims])
    return Piece(middle.card.x, middle.card.y, card), *words


def cut(view: View, width: int, height: int, look: Look, lang: Language) -> list[PanelRow]:
    """The card to beat or, until there is one, how many go through."""
    if not view.manche or Standing.WAITING not in view.standings:
        return []
    if not view.to_beat:
        return [PanelRow(1, _going_on(view, lang))]
    words = lang.tr("Card to beat")
    if height > CardSize.SMALL.height:
        card = face(view.to_beat, CardSize.SMALL.value, look)
        return [PanelRow(1, words, STRONG), PanelRow(1, card)]
    card = face(view.to_beat, TINY, look)
    words = words if width_of(words) + card.width < width else lang.tr("to beat")
    return [PanelRow(1, labelled(line((words, STRONG)), card))]


def _stakes(view: View, lang: Language) -> list[PanelRow]:
    """The target, and the pot if there is one."""
    pot = [PanelRow(3, lang.tr("Pot {money}", money=view.pot), GILT)] if view.pot else []
    return [PanelRow(2, goal(view, lang), QUIET), *pot]


def goal(view: View, lang: Language) -> str:
    return lang.trn("first to {n} kilòro", "first to {n} kilòri", view.rules.target)


def _in_play(view: View, last: Event | None, lang: Language) -> Sight:
    flip = view.last
    if isinstance(last, Round) or flip is None:
        final = view.round == ROUNDS
        title = lang.tr("The final") if final else lang.tr("Round {number}", number=view.round)
        return Sight(shout=(title, GILT), gloss=_going_on(view, lang))
    if flip.card == JOKER:
        return Sight(flip.seat, JOKER, False, (lang.tr("JOKER!"), LIT), lang.tr("a new card"))
    if flip.card == MEZZOKILORO:
        passing = isinstance(last, Passing | Chosen | Pass) and last != Passing(())
        gloss = lang.tr("cards are passed") if passing else ""
        gloss = lang.tr("a new card") if isinstance(last, Replace) else gloss
        return Sight(flip.seat, flip.card, False, (lang.tr("MEZZOKILÒRO!"), LIT), gloss)
    return Sight(flip.seat, flip.card, False, (lang.french(flip.card), GILT))


def _going_on(view: View, lang: Language) -> str:
    if view.round == ROUNDS:
        return lang.tr("the highest wins")
    if view.places >= len(view.playing):
        return lang.tr("all go through")
    return lang.tr("the best {count} go through", count=view.places)
