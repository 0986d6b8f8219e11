"""The felt as a player has it: with their keys and their bell, and knowing what they have seen."""

from engine.games.protocol import Prompt
from engine.presentation.actions.offers import offers
from engine.presentation.session.attention import Attention
from engine.presentation.session.session import Session
from engine.presentation.session.situation import situation_of
from engine.presentation.session.welcome import pinned
from tui.art.palette import Depth, Look
from tui.felt.felt import Felt
from tui.felt.widget import FeltWidget
from tui.screens.bidder import Bidder
from tui.screens.box import DialogScreen
from tui.screens.talk_line import keys_while_typing


class TableFelt(FeltWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(Felt(Look(), session.lang, session.venue), session.visitor.clock)
        self.felt.has_buttons = True
        self.attention = Attention(self.felt.playback)
        self.bidder = Bidder(session, self.felt.playback)
        self._session = session
        self._keys_for: tuple[object, ...] = ()
        self._rung_for: Prompt | None = None

    def before_painting(self) -> None:
        felt, playback = self.felt, self.felt.playback
        now = self._session.visitor.clock.now()
        top = self.app.screen
        if top is self.parent:
            self.attention.look(now)
            felt.bids = self.bidder.look(now)
        elif isinstance(top, DialogScreen):
            top.count(felt.seconds(now) or "")
        pin = pinned(self._session)
        felt.pin = f"◆ {pin.name}: {pin.text}" if pin else ""
        line = felt.typing.text if felt.typing else None
        chosen = felt.cursor or (felt.choice.verb if felt.choice and felt.prompt else None)
        keys_for = playback.updates, playback.beat is None, felt.lang, felt.look, line, chosen
        if keys_for == self._keys_for:
            return
        self._keys_for = keys_for
        if line is None:
            felt.keys = offers(
                situation_of(playback.shown, online=bool(felt.venue)), felt.lang, chosen
            )
            if felt.look.depth is Depth.NONE:
                # A key that is waiting for my turn cannot be dimmed here.
                felt.keys = tuple(key for key in felt.keys if key.action)
        else:
            felt.keys = keys_while_typing(line, self._session)
        if playback.beat is None and isinstance(top, DialogScreen):
            top.call_later(top.restyle)
        if (prompt := felt.prompt) and prompt != self._rung_for:
            self._rung_for, preferences = prompt, self._session.visitor.preferences
            if preferences.bell and not (preferences.auto_turn and prompt.blind):
                self.rings = True
