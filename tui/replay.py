"""A record, stepped through on the felt."""

import os
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine import verify
from engine.games.match import Match
from engine.games.protocol import TABLE
from engine.hub import (
    Alarm,
    Clock,
    Options,
    Phase,
    Presence,
    SeatView,
    SystemClock,
    TableView,
    Update,
)
from engine.presentation.words.language import Language, language, language_for
from engine.presentation.words.lines import KeyHint
from engine.record import Record
from engine.text.cleaning import BOT_MARK, clean_line, shorten
from tui.art.palette import Look
from tui.felt.felt import Felt
from tui.felt.widget import FeltWidget
from tui.internals.app import SafeApp
from tui.terminals import look_for

_NAME_COLUMNS = 20
_RECALLED = 12
"""Moves whose sentences fill the log after a jump."""
_STRIDE = 10
_BETWEEN_MOVES = 0.5
_ACTIONS = {
    "right": "next", "enter": "next", "left": "back", "space": "play", "home": "first",
    "end": "last", "down": "skip", "pagedown": "skip", "up": "rewind", "pageup": "rewind",
    "q": "quit",
}  # fmt: skip


def replay(record: Record) -> None:
    """Show a record until the viewer quits. One that is not sound raises `Refused` first."""
    lang = language(language_for(os.environ) or "en")
    ReplayApp(record, look_for(os.environ.get("TERM", ""), os.environ), lang, SystemClock()).run()


class ReplayApp(SafeApp):
    TITLE = "Tavolata"

    def __init__(self, record: Record, look: Look, lang: Language, clock: Clock) -> None:
        super().__init__(look)
        self._replay = _Replay(record, Felt(look, lang), clock)

    def get_default_screen(self) -> Screen[None]:
        return self._replay


class _Replay(Screen[None]):
    AUTO_FOCUS: ClassVar[str] = ""

    def __init__(self, record: Record, felt: Felt, clock: Clock) -> None:
        super().__init__()
        self._matches = list(verify.replay(record))
        self._table = _table_of(record, self._matches[0], felt.lang)
        self._seed = record.fairness.seed
        self._widget, self._clock = FeltWidget(felt, clock), clock
        self._move = 0
        self._playing: Alarm | None = None

    def compose(self) -> ComposeResult:
        yield self._widget

    def on_mount(self) -> None:
        self._go_to(0)

    def on_unmount(self) -> None:
        self._pause()

    async def press(self, event: events.Key) -> bool:
        self._do(_ACTIONS.get(event.key.lower()))
        return True

    def on_click(self, event: events.Click) -> None:
        clicked = self._widget.felt.clicked(event.screen_x, event.screen_y)
        self._do(clicked if isinstance(clicked, str) else "next")

    def on_mouse_scroll_down(self) -> None:
        self._do("next")

    def on_mouse_scroll_up(self) -> None:
        self._do("back")

    def _do(self, action: str | None) -> None:
        last, here = len(self._matches) - 1, self._move
        jumps = {"next": here + 1, "back": here - 1, "first": 0, "last": last}
        jumps |= {"skip": here + _STRIDE, "rewind": here - _STRIDE}
        if action == "quit":
            self.app.exit()
        elif action == "play" and not self._playing:
            self._play_on()
        elif action:
            self._pause()
            self._go_to(max(0, min(jumps.get(action, here), last)))

    def _play_on(self) -> None:
        move = (self._move + 1) % len(self._matches)
        self._playing = None
        if move < len(self._matches) - 1:
            seconds = sum(beat.seconds for beat in self._matches[move].beats(None))
            when = self._clock.now() + seconds + _BETWEEN_MOVES
            self._playing = self._clock.call_at(when, self._play_on)
        self._go_to(move)

    def _pause(self) -> None:
        if self._playing:
            self._playing.cancel()
            self._playing = None

    def _go_to(self, move: int) -> None:
        """The next move is played out. Any other is shown as it ended."""
        widget, old = self._widget, self._widget.felt
        if move == self._move + 1:
            updates = [self._update(move, tempo=1)]
        elif move != self._move or old.playback.latest.table is None:
            widget.felt = Felt(old.look, old.lang)
            widget.felt.size = old.size
            updates = [self._update(n, tempo=0) for n in range(max(0, move - _RECALLED), move + 1)]
        else:
            updates = []
        self._move = move
        self._label(widget.felt)
        widget.receive(*updates)

    def _label(self, felt: Felt) -> None:
        tr = felt.lang.tr
        felt.status = tr("Move {move} of {moves}", move=self._move, moves=len(self._matches) - 1)
        felt.keys = (
            KeyHint("←", tr("Back"), "back"),
            KeyHint("→", tr("Next"), "next"),
            KeyHint(tr("space"), tr("Pause") if self._playing else tr("Play"), "play", 1),
            KeyHint("home", tr("First"), "first", 3),
            KeyHint("end", tr("Last"), "last", 3),
            KeyHint("q", tr("Leave"), "quit", 2),
        )

    def _update(self, move: int, tempo: float) -> Update:
        match = self._matches[move]
        table = replace(
            self._table, due=tuple(prompt.seat for prompt in match.due if prompt.seat != TABLE)
        )
        if outcome := match.outcome:
            table = replace(table, phase=Phase.FINISHED, outcome=outcome, seed=self._seed)
        return Update(match.beats(None, tempo), table, view=match.view(None))


def _table_of(record: Record, match: Match, lang: Language) -> TableView:
    def seat(number: int, written: str) -> SeatView:
        name = shorten(clean_line(written).removesuffix(BOT_MARK), _NAME_COLUMNS)
        name = name or lang.tr("Seat {number}", number=number + 1)
        if number in record.bots or written.endswith(BOT_MARK):
            return SeatView(name + BOT_MARK, Presence.BOT)
        return SeatView(name, Presence.HERE)

    return TableView(
        code="",
        game=match.game,
        settings={},
        options=Options(timer=None),
        rules=None,
        phase=Phase.PLAYING,
        seats=tuple(seat(number, name) for number, name in enumerate(record.players)),
        queue=(),
        watchers=(),
        host=None,
        dealer=None,
        locked=False,
        practice=False,
        muted=(),
        requests=(),
        game_id="",
        commitment=record.fairness.commitment,
        cuts=(),
        seed=None,
        outcome=None,
        ledger=(),
        debts=(),
    )
