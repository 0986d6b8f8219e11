"""Saltacavallo on the felt: one big card in the middle, and coins going round."""

from collections.abc import Iterable
from functools import lru_cache

from engine.cards import ASSO, CAVALLO, FANTE, RE, NeapolitanCard, value_of
from engine.games.common import DealerDraw, DealerTie, Reshuffle
from engine.games.protocol import Event
from engine.games.saltacavallo import POT, TURN, Card, Comeback, Dealer, Fine, Out, Pay, View
from engine.money import Money
from engine.phrases import phrase
from engine.presentation.games.saltacavallo.words import WORDS
from engine.presentation.session.playback import Timing
from engine.presentation.words.language import Language
from tui.art import cards, coins
from tui.art.canvas import Canvas, Sprite
from tui.art.cards import CardSize
from tui.art.palette import Colour, Look
from tui.felt import motion
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, Run, paragraphs
from tui.felt.middle import Middle, middle_of, pot_and_deck
from tui.felt.plaques import Glow, Plaque, name_of
from tui.felt.ring import Seating, seated, seating
from tui.felt.scene import Glance, Piece, Point, Scene, Shot, Sitter, Spread, Stage, Target
from tui.games.saltacavallo.turn import my_turn

_TIMINGS: dict[type[Event], Timing] = {
    Card: Timing(lands=0.6),
    Pay: Timing(lands=0.75),
    Comeback: Timing(rests=0.5),
    Reshuffle: Timing(lands=0.8),
}
_FIGURES = {FANTE: phrase("fante"), CAVALLO: phrase("cavallo"), RE: phrase("re")}


class SaltacavalloScene(Scene[View]):
    def headline(self, view: View, lang: Language) -> str:
        return lang.tr("stake {stake}", stake=_money(view, view.rules.stake, lang))

    def timing(self, event: Event) -> Timing:
        return _TIMINGS.get(type(event), Timing())

    def spread(self, stage: Stage, shot: Shot[View]) -> Spread:
        view, look, lang = shot.view, stage.look, stage.lang
        ring = _ring(stage, shot)
        middle = middle_of(ring.centre)
        glows = () if view.winner is not None else _glows(shot.told[-3:], shot.coming, shot.due)
        plaques = _plaques(view, glows, look, lang)
        out = [seat for seat in stage.mine if not view.money[seat]]
        hint = _hope(stage, view, out[0]) if out else ""
        if shot.prompt:
            pieces, targets = my_turn(stage, middle, shot.prompt.seat, _last_card(stage, view))
            return seated(
                stage, ring, plaques, (*_pot(middle, view, look, lang), *pieces), targets, hint
            )
        told = shot.told[-4:]
        pieces = _centrepiece(middle, view, told, shot.coming, stage.sitters, look, lang)
        return seated(stage, ring, plaques, pieces, (Target(middle.card, TURN),), hint)

    def glance(self, stage: Stage, shot: Shot[View], size: CardSize) -> Glance:
        view, look, lang = shot.view, stage.look, stage.lang
        purses = [plaque.value for plaque in _plaques(view, (), look, lang)]
        pot = lang.tr("Pot {money}", money=Money(view.pot, view.rules.currency))
        if shot.prompt:
            caption = f"{_last_card(stage, view)}\n{pot}".strip()
            return Glance(purses, (cards.back(size, look, Colour.FELT),), caption)
        if view.card is None or view.fined:
            return Glance(purses)
        meaning = _meaning(view, view.card, shot.told, lang, roomy=False)
        # The caption names the card better than one row of it could.
        card = cards.neapolitan(view.card, size, look, Colour.FELT)
        return Glance(
            purses,
            () if size is CardSize.TINY else (card,),
            f"{_last_card(stage, view)}\n{meaning}\n{pot}",
        )

    def moving(
        self, stage: Stage, shot: Shot[View], event: Event, progress: float
    ) -> Iterable[Piece]:
        ring, look = _ring(stage, shot), stage.look
        middle = middle_of(ring.centre)
        if isinstance(event, Pay):
            return _payment(ring, middle, shot.view, event, progress, look)
        if isinstance(event, Comeback):
            return motion.sparks(ring.boxes[event.seat], progress)
        back = cards.back(middle.size, look, Colour.FELT)
        if isinstance(event, Card):
            face = cards.neapolitan(event.card, middle.size, look, Colour.FELT)
            card = cards.turning(back, face, progress, Colour.FELT)
        else:
            card = cards.turning(back, back, 2 * progress % 1, Colour.FELT)
        return (Piece(middle.card.x, middle.card.y, card),)


def _money(view: View, amount: int, lang: Language) -> str:
    return lang.money(Money(amount, view.rules.currency))


def _ring(stage: Stage, shot: Shot[View]) -> Seating:
    last = shot.coming or (shot.told[-1] if shot.told else None)
    if shot.due:
        return seating(stage, shot.due[0])
    if isinstance(last, Card | DealerDraw | Dealer | Comeback):
        return seating(stage, last.seat)
    return seating(stage, shot.view.holder)


@lru_cache(maxsize=1024)
def _glows(
    told: tuple[Event, ...], coming: Event | None, due: tuple[int, ...]
) -> tuple[tuple[int, Glow], ...]:
    """The few seats that stand out. Of two glows for one seat, the later wins."""
    glows: list[tuple[int, Glow]] = []
    events = (*told, coming) if coming else told
    last = events[-1] if events else None
    if isinstance(last, DealerTie):
        glows += [(seat, Glow.DUE) for seat in last.seats]
    elif isinstance(last, Card | DealerDraw | Dealer) and not due:
        glows.append((last.seat, Glow.DUE))
    elif isinstance(coming, Pay) and coming.seat != POT:
        glows.append((coming.seat, Glow.DUE))
    for event in told:
        if isinstance(event, Pay):
            ends = ((event.seat, Glow.LOSES), (event.to, Glow.GAINS))
            glows += [(seat, glow) for seat, glow in ends if seat != POT]
    return (*glows, *((seat, Glow.DUE) for seat in due))


@lru_cache(maxsize=1024)
def _plaques(
    view: View, glows: tuple[tuple[int, Glow], ...], look: Look, lang: Language
) -> tuple[Plaque, ...]:
    glow_of, stake = dict(glows), view.rules.stake
    purses = {
        money: Plaque(_money(view, money, lang), money // stake)
        if money
        else Plaque(lang.tr("out"), glow=Glow.OUT)
        for money in set(view.money)
    }
    plaques = [purses[money] for money in view.money]
    for seat, glow in glow_of.items():
        plaques[seat] = plaques[seat]._replace(glow=glow)
    for seat, card in enumerate(view.draw):
        if card and view.dealer in (None, seat):
            drawn = cards.neapolitan(card, CardSize.TINY, look, Colour.PANEL)
            plaques[seat] = plaques[seat]._replace(card=drawn)
    if view.dealer is not None:
        plaques[view.dealer] = plaques[view.dealer]._replace(dealer=True)
    if view.winner is not None:
        plaques[view.winner] = Plaque(_money(view, view.prize, lang), glow=Glow.WINS)
    return tuple(plaques)


def _hope(stage: Stage, view: View, seat: int) -> str:
    """The next card that could bring a seat back."""
    lang, alone = stage.lang, len(stage.mine) == 1
    if not view.rescues[seat]:
        return WORDS.hint(view, seat, (), lang) if alone else ""
    after = (view.holder or 0) + 1
    soonest = min(view.rescues[seat], key=lambda rescue: (rescue.seat - after) % len(view.money))
    card, name = _FIGURES[soonest.value], name_of(stage.sitters[soonest.seat], 26, stage.look)
    if alone:
        return lang.tr("If {name} turns a {card}, you are back in.", card=card, name=name)
    out = stage.sitters[seat].name
    return lang.tr("If {name} turns a {card}, {out} is back in.", card=card, name=name, out=out)


@lru_cache(maxsize=1024)
def _centrepiece(
    middle: Middle,
    view: View,
    told: tuple[Event, ...],
    coming: Event | None,
    sitters: tuple[Sitter, ...],
    look: Look,
    lang: Language,
) -> tuple[Piece, ...]:
    """The card, what it means, and the pot: the same for everyone with a window of this size."""
    last = told[-1] if told else None
    card = NeapolitanCard(last.card) if isinstance(last, DealerDraw) else view.card
    pieces = list(_pot(middle, view, look, lang))
    fined = _fined(view, told)
    if fined is not None:
        # A fine is no card's doing.
        card = None
    if not isinstance(coming, Card | Reshuffle):
        pieces.append(Piece(middle.card.x, middle.card.y, _face(card, last, middle.size, look)))
    if box := middle.caption:

        def name(seat: int) -> str:
            return name_of(sitters[seat], box.width, look)

        if isinstance(coming, Card):
            runs: list[Run] = [(name(coming.seat), STRONG)]
        elif isinstance(coming or last, Reshuffle):
            runs = [(lang.tr("Shuffling"), STRONG)]
        elif fined is not None:
            runs = [(name(fined), STRONG), (lang.tr("pays a fine"), GILT)]
            runs += _consequence(told, sitters, box.width - 2, look, lang)
        elif view.card is None or view.holder is None:
            runs = _opening(last, card, [name(seat) for seat in range(len(sitters))], lang)
        else:
            runs = [(name(view.holder), STRONG), (lang.neapolitan(view.card), GILT)]
            meaning = _meaning(view, view.card, told, lang, roomy=box.height > 6)
            airy = box.height > 6 and paragraphs(box.width, (meaning, PLAIN)).height < 3
            runs += [("", PLAIN)] * airy + [(meaning, PLAIN)]
            runs += _consequence(told, sitters, box.width - 2, look, lang)
        text = paragraphs(box.width, *runs)
        rows = slice(-box.height, None)
        y = box.y + max(0, min(box.height // 2 - 3, box.height - text.height))
        pieces.append(Piece(box.x, y, Sprite(text.glyphs[rows], text.pens[rows])))
    return tuple(pieces)


@lru_cache(maxsize=512)
def _pot(middle: Middle, view: View, look: Look, lang: Language) -> tuple[Piece, ...]:
    pot, deck = Money(view.pot, view.rules.currency), lang.tr("Deck {cards}", cards=view.cards_left)
    return tuple(pot_and_deck(middle.pot, pot, view.pot // view.rules.stake, deck, look, lang))


def _last_card(stage: Stage, view: View) -> str:
    if view.card is None or view.holder is None:
        return ""
    name = name_of(stage.sitters[view.holder], 14, stage.look)
    return f"{name}: {stage.lang.neapolitan(view.card)}"


def _fined(view: View, told: tuple[Event, ...]) -> int | None:
    """Who pays, if what has just been told is a fine."""
    payers = (event.seat for event in told if view.fined and isinstance(event, Fine | Pay))
    return next((seat for seat in payers if seat != POT), None)


def _face(card: NeapolitanCard | None, last: Event | None, size: CardSize, look: Look) -> Sprite:
    if card is None or isinstance(last, Reshuffle):
        return cards.back(size, look, Colour.FELT)
    return cards.neapolitan(card, size, look, Colour.FELT)


def _opening(
    last: Event | None, card: NeapolitanCard | None, names: list[str], lang: Language
) -> list[Run]:
    if isinstance(last, DealerDraw) and card:
        drawn = [(names[last.seat], STRONG), (lang.neapolitan(card), GILT), ("", PLAIN)]
        return [*drawn, (lang.tr("Who will deal?"), PLAIN)]
    if isinstance(last, DealerTie):
        return [(lang.tr("A tie: draw again"), STRONG)]
    if isinstance(last, Dealer):
        return [(names[last.seat], STRONG), (lang.tr("deals"), GILT)]
    return []


def _meaning(
    view: View, card: NeapolitanCard, told: tuple[Event, ...], lang: Language, *, roomy: bool
) -> str:
    """What the card does, so that nobody needs the rules."""
    value = value_of(card)
    if value == ASSO:
        return lang.tr("pays the pot")
    if value == FANTE:
        return lang.tr("pays the player on the left") if roomy else lang.tr("pays left")
    if value == CAVALLO:
        return lang.tr("jumps a seat") if len(view.money) > 2 else lang.tr("jumps home")
    if value == RE and view.rules.king == POT:
        took = view.pot or any(isinstance(event, Pay) for event in told)
        if took:
            return lang.tr("takes from the pot")
        return lang.tr("the pot is empty")
    if value == RE:
        return lang.tr("pays the player on the right") if roomy else lang.tr("pays right")
    return lang.tr("safe")


def _consequence(
    told: tuple[Event, ...], sitters: tuple[Sitter, ...], width: int, look: Look, lang: Language
) -> list[Run]:
    def name(seat: int) -> str:
        return name_of(sitters[seat], width, look)

    runs: list[Run] = []
    for event in told:
        if isinstance(event, Pay) and event.to != POT:
            runs = [(f"→ {name(event.to)}", STRONG)]
        elif isinstance(event, Comeback):
            runs.append((lang.tr("is back!"), LIT))
        elif isinstance(event, Out) and not runs[1:]:
            runs.append((lang.tr("{name} is out", name=name(event.seat)), QUIET))
    return runs


def _payment(
    ring: Seating, middle: Middle, view: View, pay: Pay, progress: float, look: Look
) -> list[Piece]:
    def spot(end: int | str) -> Point:
        if isinstance(end, int):
            return ring.before(end)
        return middle.pot.middle[0], middle.pot.y + 1

    start, end = spot(pay.seat), spot(pay.to)
    if view.jumped is None:
        return [motion.coin(motion.along(start, end, progress), progress, look)]
    over = ring.before(view.jumped, reach=2)
    horse = _laden_horse(look, leftwards=end[0] < start[0])
    return [motion.carried(horse, motion.along(start, end, progress, over))]


@lru_cache(maxsize=16)
def _laden_horse(look: Look, leftwards: bool) -> Sprite:
    canvas = Canvas(coins.horse(look, Colour.FELT, leftwards))
    canvas.place(5 if leftwards else 3, 0, coins.coin(look, Colour.FELT))
    return canvas.sprite()


SCENE = SaltacavalloScene()
