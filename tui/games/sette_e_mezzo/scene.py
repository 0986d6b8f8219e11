"""Sette e mezzo on the felt: the hand that is being played, large, and mine below it."""

from collections.abc import Iterable

from engine.cards import NeapolitanCard
from engine.games.common import DealerDraw, DealerTie
from engine.games.protocol import Event
from engine.games.sette_e_mezzo import (
    BankPasses,
    Bet,
    Bust,
    Deal,
    Hand,
    Hit,
    PackEmpty,
    Pay,
    Settled,
    SevenAndAHalf,
    Show,
    Stand,
    Standing,
    View,
)
from engine.presentation.games.sette_e_mezzo.totals import in_sight, money, signed, written
from engine.presentation.games.sette_e_mezzo.words import percent
from engine.presentation.session.playback import Timing
from engine.presentation.words.language import Language
from tui.art import cards, coins
from tui.art.canvas import Sprite
from tui.art.cards import CardSize
from tui.art.palette import Colour, Pen
from tui.felt import motion
from tui.felt.compact import CompactScene
from tui.felt.lettering import GILT, LIT, PLAIN, QUIET, STRONG, Run, plate
from tui.felt.panel import targets_on
from tui.felt.plaques import name_of
from tui.felt.ring import Seating, seated, seating
from tui.felt.scene import Box, Glance, Piece, Shot, Spread, Stage, Target
from tui.games.sette_e_mezzo import seats
from tui.games.sette_e_mezzo.buttons import buttons
from tui.games.sette_e_mezzo.hands import Sight, captioned, card_sprite, displayed, worth

_TIMINGS: dict[type[Event], Timing] = {
    Bet: Timing(lands=0.5),
    Hit: Timing(lands=0.4),
    Pay: Timing(lands=0.6),
    SevenAndAHalf: Timing(rests=0.6),
    BankPasses: Timing(rests=0.6),
}
_BUST = Pen(Colour.ROSE, Colour.FELT, bold=True)
_ALARM = Pen(Colour.CREAM, Colour.RED, bold=True, standout=True)
_LARGEST = (84, 32)
_ROOM_FOR_TALL_BUTTONS = 15
_MOST_ADDED = 4
_LEAST_ROWS = 7
"""It leaves room to list twelve in the smallest scene."""
_NAME = 16


class SetteEMezzoScene(CompactScene[View]):
    def headline(self, view: View, lang: Language) -> str:
        if not view.hand:
            return ""
        return lang.tr("hand {number} of {hands}", number=view.hand, hands=view.rules.hands)

    def timing(self, event: Event) -> Timing:
        return _TIMINGS.get(type(event), Timing())

    def spread(self, stage: Stage, shot: Shot[View]) -> Spread:
        view, event, focus = shot.view, _event(shot), _focus(shot)
        ring, box = _felt(stage, shot)
        lit = event.seats if isinstance(event, DealerTie) else () if focus is None else (focus,)
        plaques = seats.plaques(stage, view, ring.boxes[0], lit, None if shot.coming else event)
        pieces: list[Piece] = []
        targets: tuple[Target, ...] = ()
        if shot.prompt:
            box, row = _split(box, 3 if box.height >= _ROOM_FOR_TALL_BUTTONS else 1)
            laid, targets = buttons(shot.prompt, shot.choice, row, stage.look, stage.lang)
            pieces += laid
        box, below = _split(box, _rows_below(box, shot))
        pieces += _titled(_in_focus(stage, shot, focus), box, stage)
        pieces += _below(stage, shot, focus, below)
        for offer in (stage.lang.tr("v to look"), stage.lang.tr("v for the odds")):
            targets += tuple(targets_on(pieces, offer, "card"))
        return seated(stage, ring, plaques, pieces, targets)

    def glance(self, stage: Stage, shot: Shot[View], size: CardSize) -> Glance:
        view, lang, look = shot.view, stage.lang, stage.look
        holdings = [seats.in_brief(seat, view, lang) for seat in range(len(view.held))]
        if (seat := _focus(shot)) is None or not view.held[seat].cards:
            return Glance(holdings)
        held, caption = view.held[seat], ""
        if shot.due:
            total = in_sight(held, seven_bit=look.ascii).replace("?", lang.tr("a hidden card"))
            owner = f"{_owner(stage, seat)}: {total.replace('+', ' + ')}"
            words = [text for text, _ in _in_focus(stage, shot, seat).words]
            caption = "\n".join([owner, *words[:1]])
        return Glance(holdings, [card_sprite(c, size, True, look) for c in held.cards], caption)

    def instead_of_buttons(self, stage: Stage, shot: Shot[View], rows: int) -> Sprite | None:
        """My own hand, unless the glance has it."""
        mine, look = shot.view.seat, stage.look
        if mine is None or mine == _focus(shot) or not (held := shot.view.held[mine]).cards:
            return None
        caption = f"{_owner(stage, mine)}: {in_sight(held, seven_bit=look.ascii)}"
        return captioned(held.cards, caption, stage.width, rows, look)

    def moving(
        self, stage: Stage, shot: Shot[View], event: Event, progress: float
    ) -> Iterable[Piece]:
        (ring, box), look = _felt(stage, shot), stage.look
        hand = _split(box, _rows_below(box, shot))[0]
        match event:
            case Bet(seat):
                at = motion.along(ring.before(seat), hand.middle, progress)
                return [motion.coin(at, progress, look)]
            case Pay(payer, payee):
                at = motion.along(ring.before(payer), ring.before(payee), progress, box.middle)
                return [motion.coin(at, progress, look)]
            case Hit():
                at = motion.along(ring.before(shot.view.banker or 0), hand.middle, progress)
                return [motion.carried(cards.back(CardSize.SMALL, look, Colour.FELT), at)]
            case BankPasses(seat, heir):
                at = motion.along(ring.before(seat, 2), ring.before(heir, 2), progress)
                return [motion.carried(coins.pile(9, look, Colour.FELT), at)]
        return motion.sparks(hand.centred(hand.width // 2, hand.height // 2), progress)


def _event(shot: Shot[View]) -> Event | None:
    """The one being told. Once the game waits for somebody, it is old news."""
    return None if shot.due else shot.coming or (shot.told[-1] if shot.told else None)


def _focus(shot: Shot[View]) -> int | None:
    """Whose hand everyone is looking at. During the deal, each looks at their own."""
    view = shot.view
    match event := _event(shot):
        case Pay(payer, payee):
            return payee if payer == view.banker else payer
        case Hand() | Deal():
            return view.banker if view.seat is None else view.seat
        case Settled(banker) | BankPasses(_, banker):
            return banker
        case (
            DealerDraw() | Bet() | Hit() | Stand() | Show() | Bust() | SevenAndAHalf() | PackEmpty()
        ):
            return event.seat
    return view.turn


def _felt(stage: Stage, shot: Shot[View]) -> tuple[Seating, Box]:
    # The winner's banner needs one more, or it would cover the balances.
    rows = _LEAST_ROWS + bool(shot.view.winners)
    ring = seating(stage, _focus(shot), panel=True, rows=rows)
    clear = ring.centre
    return ring, clear.centred(min(clear.width, _LARGEST[0]), min(clear.height, _LARGEST[1]))


def _split(box: Box, rows: int) -> tuple[Box, Box]:
    """What is above the last so many rows, and those."""
    return box._replace(height=box.height - rows), box._replace(y=box.bottom - rows, height=rows)


def _rows_below(box: Box, shot: Shot[View]) -> int:
    """What the hand in focus can spare, with its cards as large as they can be."""
    large, medium = CardSize.LARGE.height + 1, CardSize.MEDIUM.height + 1
    if box.height >= large + medium:
        return box.height - large - 1
    if box.height >= medium:
        return min(box.height - medium, box.height // 2)
    return 0 if shot.prompt else 1


def _titled(sight: Sight, box: Box, stage: Stage) -> list[Piece]:
    under = Box(box.x, box.y + 1, box.width, box.height - 1)
    return [plate(sight.title, box, stage.look), *displayed(sight, under, stage.look)]


def _below(stage: Stage, shot: Shot[View], focus: int | None, box: Box) -> list[Piece]:
    """My own hand while another player's is in focus, and otherwise what the bank has to beat."""
    view, mine = shot.view, shot.view.seat
    if mine == focus or (mine is not None and not view.held[mine].cards):
        mine = None
    is_banks_turn = focus is not None and focus == view.banker and view.held[focus].shown
    if (mine is None or is_banks_turn) and (listed := seats.riding(stage, view, box)):
        return listed
    if mine is None or not box.height:
        return []
    if box.height > CardSize.MEDIUM.height:
        return _titled(_hand(stage, view, mine), box, stage)
    held, look = view.held[mine], stage.look
    parts = [worth(card, look) for card in held.cards if card]
    total = in_sight(held, seven_bit=look.ascii)
    added = f"{' + '.join(parts)} = {total}" if 1 < len(parts) <= _MOST_ADDED else total
    return [plate(f"{_owner(stage, mine)}: {added}", box.centred(box.width, 1), look)]


def _in_focus(stage: Stage, shot: Shot[View], seat: int | None) -> Sight:
    view, event, lang = shot.view, _event(shot), stage.lang
    if not view.hand:
        return _draw(stage, event)
    if seat is None:
        seat = view.banker or 0
    sight, held = _hand(stage, view, seat), view.held[seat]
    words: list[Run] = []
    match event:
        case Bust():
            sight = sight._replace(shout=(lang.tr("BUST!"), _ALARM))
        case SevenAndAHalf(reale=reale):
            shout = lang.tr("REALE!") if reale else lang.tr("SETTE E MEZZO!")
            sight = sight._replace(shout=(shout, LIT))
        case BankPasses():
            return sight._replace(shout=(lang.tr("TAKES THE BANK"), LIT))
        case Pay() | Settled() if held.gain is not None:
            gain = signed(held.gain, view, lang)
            sight = sight._replace(shout=(gain, _ALARM if held.gain < 0 else LIT))
    bank = view.held[view.banker or 0]
    if seat == view.banker and bank.shown and view.at_stake:
        words.append((lang.tr("against {money}", money=money(view.at_stake, view)), GILT))
    elif seat != view.banker and bank.shown:
        total = written(bank.showing, seven_bit=stage.look.ascii)
        is_bust = bank.standing is Standing.BUST
        against = lang.tr("the bank is bust") if is_bust else lang.tr("bank: {total}", total=total)
        words.append((against, STRONG))
    if shot.prompt:
        words += _asked(stage, shot)
    return sight._replace(words=(*words, *sight.words))


def _asked(stage: Stage, shot: Shot[View]) -> list[Run]:
    view, lang, words = shot.view, stage.lang, []
    if view.betting and shot.choice and shot.choice.target:
        words.append((lang.tr("Bet {money}?", money=money(shot.choice.target, view)), STRONG))
    if view.held[view.turn or 0].total is None:
        words.insert(0, (lang.tr("v to look"), LIT))
    elif view.risk and len(stage.mine) > 1:
        # At a shared keyboard, this view was asked for.
        words.append((lang.tr("{percent}% to bust", percent=percent(view.risk)), PLAIN))
    elif not view.betting:
        words.append((lang.tr("v for the odds"), QUIET))
    return words


def _hand(stage: Stage, view: View, seat: int) -> Sight:
    held, lang = view.held[seat], stage.lang
    title = [_owner(stage, seat)]
    if seat == view.banker:
        title.append(lang.tr("the bank"))
    elif held.bet:
        title.append(lang.tr("{money} at stake", money=money(held.bet, view)))
    words: tuple[Run, ...] = ()
    if held.matta is not None:
        matta = written(held.matta, seven_bit=stage.look.ascii)
        words = ((lang.tr("matta = {total}", total=matta), PLAIN),)
    pen = _BUST if held.standing is Standing.BUST else GILT
    return Sight(
        " · ".join(title), held.cards, in_sight(held), words, pen=pen, label=lang.tr("Total")
    )


def _owner(stage: Stage, seat: int) -> str:
    if seat in stage.you:
        return stage.lang.tr("Your hand")
    return name_of(stage.sitters[seat], _NAME, stage.look)


def _draw(stage: Stage, event: Event | None) -> Sight:
    lang = stage.lang
    title = lang.tr("Who takes the bank?")
    if not isinstance(event, DealerDraw):
        return Sight(title, (None,), words=((lang.tr("A tie: draw again"), STRONG),))
    name = name_of(stage.sitters[event.seat], _NAME, stage.look)
    words = ((name, STRONG), (lang.neapolitan(event.card), GILT))
    return Sight(title, (NeapolitanCard(event.card),), words=words, counted=False)


SCENE = SetteEMezzoScene()
