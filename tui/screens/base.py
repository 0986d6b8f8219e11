"""What any screen may ask of its app, which is the players' or the console."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from textual import events
from textual.dom import DOMNode

from engine.hub import Alarm
from engine.phrases import Refused
from engine.presentation.session.dialog_kinds import Act, Dialog, Reply, result_of
from engine.presentation.session.session import Session
from tui.art.palette import Look
from tui.internals.app import SafeApp

NARROW = 72
"""Below this many columns, nothing stands side by side."""
SHORT, LOW = 20, 12
"""Below this many rows pictures go, and then explanations."""


@runtime_checkable
class Listener(Protocol):
    """A screen with somewhere to show a notice."""

    def tell(self, text: str) -> None: ...


class SessionApp(SafeApp):
    TITLE = "Tavolata"
    AUTO_FOCUS = ""

    def __init__(self, session: Session, look: Look) -> None:
        super().__init__(look)
        self.session = session
        self.is_clicking = False
        """Whether the last thing done was done with the mouse."""
        self._key_is_a_click = False
        self.last_key = ""

    def notice(self, event: events.Event) -> None:
        self.last_key = event.key if isinstance(event, events.Key) else ""
        if isinstance(event, events.MouseDown):
            self.is_clicking = True
        elif isinstance(event, events.Key):
            self.is_clicking, self._key_is_a_click = self._key_is_a_click, False

    def simulate_key(self, key: str) -> None:
        self._key_is_a_click = True
        super().simulate_key(key)

    def now(self) -> float:
        return self.session.visitor.clock.now()

    def after(self, seconds: float, node: DOMNode, handler: Callable[[], object]) -> Alarm:
        """Have the node run a handler, by the hub's clock. Cancel it when the node goes."""

        def ring() -> None:
            if node.is_running:
                node.call_later(handler)

        return self.session.visitor.clock.call_at(self.now() + seconds, ring)

    def open(self, dialog: Dialog) -> None:
        raise NotImplementedError

    async def attempt(self, act: Act, done: Callable[[], None] | None = None) -> bool:
        """Do something and show what comes of it, or show why not. `done` runs in between."""
        try:
            result = await result_of(act)
        except Refused as refusal:
            self.refuse(refusal)
            return False
        if done:
            done()
        self.present(result)
        return True

    def present(self, result: Dialog | Reply | None) -> None:
        if isinstance(result, Dialog):
            self.open(result)
        elif result and result.quit:
            self.exit()
        elif result and result.lines:
            self.tell("\n".join(result.lines))

    def refuse(self, refusal: Refused) -> None:
        self.tell(self.session.lang.say(refusal.reason))

    def tell(self, text: str) -> None:
        if isinstance(self.screen, Listener):
            self.screen.tell(text)

    def on_paste_cut(self) -> None:
        self.tell(self.session.lang.tr("That paste was too long, and has lost its end."))


def key_of(event: events.Key) -> str:
    """As actions and items name it: its character in lower case, or else its name."""
    is_shown = event.is_printable and event.key != "space"
    return (event.character or "" if is_shown else event.key).lower()
