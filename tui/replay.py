"""A record, stepped through on the felt."""

import asyncio
import os
from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine.hub import Clock, SystemClock
from engine.presentation.session.replay import Replay
from engine.presentation.words.language import Language, language, language_for
from engine.presentation.words.lines import KeyHint
from engine.record import Record
from tui.art.palette import Look
from tui.felt.felt import Felt
from tui.felt.widget import FeltWidget
from tui.internals.app import SafeApp
from tui.terminals import look_for

_RECALLED = 12
"""Moves whose sentences fill the log after a jump."""
_CONTROLS = {
    "right": "next", "enter": "next", "left": "back", "space": "play", "home": "first",
    "end": "last", "down": "skip", "pagedown": "skip", "up": "rewind", "pageup": "rewind",
    "q": "quit", "escape": "quit", "f": "check",
}  # fmt: skip


def replay(record: Record) -> None:
    """Show a record until the viewer quits. One that is not sound raises `Refused` first."""
    lang, clock = language(language_for(os.environ) or "en"), SystemClock()
    game = asyncio.run(Replay.of(record, lang, clock))
    ReplayApp(game, look_for(os.environ.get("TERM", ""), os.environ), lang, clock).run()


class ReplayApp(SafeApp):
    TITLE = "Tavolata"

    def __init__(self, game: Replay, look: Look, lang: Language, clock: Clock) -> None:
        super().__init__(look)
        self._screen = ReplayScreen(game, Felt(look, lang), clock, self.exit)

    def get_default_screen(self) -> Screen[None]:
        return self._screen


class ReplayScreen(Screen[None]):
    def __init__(
        self,
        game: Replay,
        felt: Felt,
        clock: Clock,
        leave: Callable[[], object],
        check: Callable[[], object] | None = None,
    ) -> None:
        """`check` shows how to check its shuffle."""
        super().__init__()
        self._game, self._widget = game, FeltWidget(felt, clock)
        self._leave, self._check = leave, check

    def compose(self) -> ComposeResult:
        yield self._widget

    def on_mount(self) -> None:
        self._game.changed = self._show
        self._show(None)

    def on_unmount(self) -> None:
        self._game.pause()

    async def press(self, event: events.Key) -> bool:
        self._do(_CONTROLS.get(event.key.lower()))
        return True

    def on_click(self, event: events.Click) -> None:
        clicked = self._widget.felt.clicked(event.screen_x, event.screen_y)
        self._do(clicked if isinstance(clicked, str) else "next")

    def on_mouse_scroll_down(self) -> None:
        self._do("next")

    def on_mouse_scroll_up(self) -> None:
        self._do("back")

    def _do(self, control: str | None) -> None:
        if control == "quit":
            self._leave()
        elif control == "check" and self._check:
            self._check()
        elif control:
            self._game.do(control)

    def _show(self, before: int | None) -> None:
        """The next move is played out. Any other is shown as it ended."""
        game, widget, old, move = self._game, self._widget, self._widget.felt, self._game.move
        if before == move - 1:
            updates = [game.update(move, tempo=1)]
        elif before != move:
            widget.felt = Felt(old.look, old.lang)
            widget.felt.size = old.size
            updates = [game.update(n, tempo=0) for n in range(max(0, move - _RECALLED), move + 1)]
        else:
            updates = []
        self._label(widget.felt)
        widget.receive(*updates)

    def _label(self, felt: Felt) -> None:
        tr = felt.lang.tr
        felt.status = f"{tr('Replay')} · {self._game.status(felt.lang)}"
        felt.keys = (
            KeyHint("←", tr("Back"), "back"),
            KeyHint("→", tr("Next"), "next"),
            KeyHint(tr("space"), tr("Pause") if self._game.is_playing else tr("Play"), "play", 1),
            KeyHint("home", tr("First"), "first", 4),
            KeyHint("end", tr("Last"), "last", 4),
            *([KeyHint("f", tr("Check the shuffle"), "check", 3)] if self._check else []),
            KeyHint("q", tr("Close"), "quit", 2),
        )
