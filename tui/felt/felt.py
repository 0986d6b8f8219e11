"""One viewer's table, laid out as a whole window of cells."""

from typing import Any

from msgspec.structs import replace

from engine.hub import Hold, TableView
from engine.presentation.actions.offers import buttons
from engine.presentation.actions.status import status_of
from engine.presentation.links.venue import Venue
from engine.presentation.narration.events import primer
from engine.presentation.narration.overview import names_at
from engine.presentation.session.playback import FRAMES_A_SECOND, Animation
from engine.presentation.session.situation import Situation, situation_of
from engine.presentation.tableau.choosing import obvious
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint, Kind, Line
from tui.art.canvas import Sprite
from tui.art.collage import Collage
from tui.art.footer import footer
from tui.art.palette import Look
from tui.felt import motion, result, window
from tui.felt.clicks import Clicked, on_the_felt, on_the_status_line
from tui.felt.compositor import Compositor, Layers
from tui.felt.header import Header, header
from tui.felt.hold import held
from tui.felt.log import Notices, Strip, rows_of
from tui.felt.scene import scene_of
from tui.felt.sitters import bubbles, sitters_of
from tui.felt.stage import Arrangement, Piece, Stage
from tui.felt.state import FeltState
from tui.felt.waiting import waiting_room

_PAGE_SECONDS = 6
"""For which each part of the primer stays, where it does not fit whole."""
_NOTHING = Sprite((), ())


class Felt(FeltState):
    """Change it, then `paint`; and paint again when `wakes_at` says."""

    def __init__(self, look: Look, lang: Language, venue: Venue | None = None) -> None:
        super().__init__(look, lang, venue)
        self._compositor = Compositor()
        self._footer = footer(0, ())
        self._drawn: object = None
        self._written: object = None
        self._keyed: object = None
        self._setting: object = None
        self._shown = self.playback.latest
        self._window = window.share_out(*self.size, 0)
        self._stage = Stage(0, 0, look, lang, ())
        self._laid: Arrangement | None = None
        self._header, self._log, self._side = Header(_NOTHING), Strip(_NOTHING), _NOTHING
        self._says, self._status = ("", window.CALM), _NOTHING
        self._rows_for_status = 1
        self._primed_at: float | None = None
        self._primer: tuple[str, ...] = ()

    def wakes_at(self, now: float, animation: Animation) -> float | None:
        """When the picture will next change by itself."""
        frames = [until for _, until in self._bubbles.values()] if self._bubbles else []
        if self.playback.beat:
            frame = self.playback.next_frame(self._frame(now), animation)
            frames += () if frame is None else (frame,)
        # A hair late, so that rounding cannot wake us in the frame before.
        times = [(min(frames) + self.luck + 0.01) / FRAMES_A_SECOND] if frames else []
        timer = None if self.playback.beat else self._timer
        if timer and (tick := timer.changes_at(now, sparing=self._bare)):
            times.append(tick)
        if self._log.pages > 1 and self._primed_at is not None:
            times.append(self._primed_at + (self._page(now) + 1) * _PAGE_SECONDS + 0.001)
        return min(times, default=None)

    def clicked(self, x: int, y: int) -> Clicked:
        """The move, the seat or the action that a cell stands for."""
        width, height = self.size
        if y == height - 1:
            return self._footer.action_at(x)
        foot = height - 1 - (self.typing is not None)
        log = foot - self._status.height - self._log.sprite.height
        if self._laid is None or y >= foot:
            return None
        if 0 < y < log and x < self._stage.width:
            return on_the_felt(self._laid, x, y - 1, self._shown if self.has_buttons else None)
        if not self.has_buttons:
            return None
        if y == 0:
            return "chat" if x >= width - self._header.badge else None
        if y >= foot - self._status.height:
            return on_the_status_line(self._situation)
        return "chat" if x >= self._stage.width or self._log.talk.holds(x, y - log) else None

    def cover_at(self, x: int, y: int) -> bool:
        """Cover the number in this cell, if it is waiting for that."""
        for box, mark in self._laid.marks if self._laid else ():
            if box.holds(x, y - 1) and mark in self._unmarked:
                self._unmarked, self._stale = self._unmarked - {mark}, True
                return True
        return False

    @property
    def buttons(self) -> list[str]:
        """The actions that have a button on the felt, in order."""
        offered = {hint.action for hint in self._offered()}
        targets = self._laid.targets if self._laid else ()
        # Text that stands for the same as a button lies above it.
        backwards = (does for _, does in reversed(targets) if isinstance(does, str))
        return [name for name in dict.fromkeys(backwards) if name in offered][::-1]

    def paint(self, now: float, animation: Animation) -> Collage:
        width, height = self.size
        self._bare = animation is Animation.BARE
        if window.too_small(width, height):
            return Collage.of(window.note(width, height, self.lang.tr("This window is too small.")))
        if self.playback.latest.table is None:
            return Collage.of(window.note(width, height, ""))
        self._bring_up_to_date(now)
        moving: tuple[Piece, ...] = ()
        if self.playback.beat or self._bubbles:
            moving = self._in_motion(self.playback.progress(self._frame(now), animation))
        status = self._status
        typing = self.typing.sprite(width) if self.typing else _NOTHING
        rows = len(self._log.sprite.glyphs), len(status.glyphs), len(typing.glyphs)
        room = height - 2 - sum(rows)
        if room == self._window.felt_height:
            ground, boxes, tiles = self._compositor.layers(moving)
        else:
            # The log has grown over the felt.
            ground, boxes, tiles = Layers(self._compositor.flat(moving).rows(0, room))
        strips = (
            self._header.sprite,
            self._side,
            self._log.sprite,
            status,
            typing,
            self._footer.sprite,
        )
        areas = window.areas(self._window, boxes, *rows)
        return Collage(width, height, areas, (ground, *tiles, *strips))

    def _bring_up_to_date(self, now: float) -> None:
        """All that stays the same from frame to frame, each part only if it has changed."""
        setting = self.size, self.look, self.lang, self.covers_by_hand, self.bids
        drawn = setting, self.status, self.choice, self.cursor, self.peek, self.answer, self.pin
        if self._stale or drawn != self._drawn:
            self._drawn, self._words_stale, self._stale = drawn, True, False
            self._lay_out(now)
        room, (text, pen) = (self.size[0], self._rows_for_status), self._says
        self._status = window.status_line(*room, text, self.seconds(now), pen, self.look)
        page = self._log.pages > 1 and self._page(now)
        written = self.whisper, self.typing is None, self.log.unread, page
        if self._words_stale or written != self._written:
            self._written, self._words_stale = written, False
            self._lay_out_words(now)
        if (keyed := (self.size[0], self.keys)) != self._keyed:
            self._keyed, self._footer = keyed, footer(*keyed)

    def _lay_out(self, now: float) -> None:
        shown = self._shown = self.playback.shown
        table, lang = shown.table, self.lang
        assert table
        host = table.host if shown.view is None or table.stands_in else None
        sentences = self._primer = tuple(primer(shown, lang))
        if not sentences or self._primed_at is None:
            self._primed_at = now if sentences else None
        notices = bool(sentences) + bool(self.pin)
        people = table.seats, host, table.stands_in
        setting = (self.size, self.look, lang, people, shown.place.seats, notices)
        if setting != self._setting:
            self._setting = setting
            shares = self._window = window.share_out(*self.size, len(table.seats), notices)
            self._rows_for_status = window.share_out(*self.size, len(table.seats)).log_height
            room, sitters = shares[2:4], sitters_of(*people, lang)
            self._stage = Stage(*room, self.look, lang, sitters, shown.place.seats, names_at(table))
        self._laid = self._arrange(table)
        self._compositor.lay(self._laid)
        says, place = self.status or status_of(self.playback, shown, lang), shown.place
        is_due = (self.prompt and not table.hold) or place.is_waited_for
        is_urgent = is_due or (table.requests and place.is_host)
        self._says = says, window.URGENT if is_urgent else window.CALM

    def _lay_out_words(self, now: float) -> None:
        """The header and the log: all that talk can change."""
        shown, table = self._shown, self._shown.table
        assert table
        assert self._laid
        hint = self._hint(table, self._laid)
        self._lay_out_log(Notices(hint, self.pin, self._primer, self._page(now)))
        about = table, shown.view, self._ways_in(table), self.log.out_of_sight
        self._header = header(self.size[0], *about, self.look, self.lang)

    def _arrange(self, table: TableView) -> Arrangement:
        stage, shown = self._stage, self._shown
        if shown.view is None:
            self._unmarked, self._recap = frozenset(), ""
            laid = waiting_room(stage, shown, self.venue, self._offered())
        else:
            laid = scene_of(table.game)(table.game, stage, self._snapshot(table))
        if outcome := self.playback.outcome:
            return result.crowned(stage, laid, shown, outcome, self._offered())
        if table.hold and (shown.view is not None or table.hold is Hold.WAIT):
            return held(stage, laid, table, self._offered())
        return laid

    @property
    def _situation(self) -> Situation:
        return situation_of(self._shown, online=self.venue is not None)

    def _offered(self) -> tuple[KeyHint, ...]:
        return buttons(self._situation, self.lang, self.cursor) if self.has_buttons else ()

    def _ways_in(self, table: TableView) -> tuple[str, ...]:
        """The host has the invitation at hand during a game. The others have only its code."""
        if self.venue is None:
            return ()
        if self._shown.place.is_host and self._shown.view is not None:
            return self.venue.link(table.code) or self.venue.line(table.code), table.code
        return (table.code,)

    def _hint(self, table: TableView, laid: Arrangement) -> Line:
        """What stays at the foot of the log."""
        hint, view = self.whisper or laid.hint, self._shown.view
        if self.playback.outcome or view is None:
            return Line(hint, Kind.DETAIL)
        if not (self.whisper or self.prompt):
            hint = f"{self._recap}\n{hint}".strip()
        if asked := words_of(table.game).unsettled(view, table, self._shown.place, self.lang):
            return asked if asked.kind is Kind.ALERT else Line(f"{asked.text}\n{hint}", asked.kind)
        return Line(hint, Kind.DETAIL)

    def _lay_out_log(self, notices: Notices) -> None:
        width, _, felt_width, felt_height, rows = self._window
        rows -= (self.typing is not None) + self._status.height - 1
        most, talk = felt_height + rows, felt_width == width
        rows = max(rows, 1)
        if self.answer:
            is_fresh = self.log.latest is self.answer[-1] and not self.log.talk_is_latest
            notices = Notices() if is_fresh else Notices(notices.hint, notices.pin)
            talk = talk and not is_fresh
            needs = sum(rows_of(told, felt_width).height for told in self.answer)
            rows = min(most, max(rows, needs))
        form = felt_width, rows, notices, self.look
        self._log = self.log.strip(*form, talk=talk)
        self._side = _NOTHING
        if felt_width < width:
            self._side = self.log.side(width - felt_width, most, self.lang.tr("Chat"), self.look)

    def _snapshot(self, table: TableView) -> Snapshot[Any]:
        playback, prompt, is_shared = self.playback, self.prompt, len(self._stage.mine) > 1
        if not self.covers_by_hand or playback.outcome:
            self._unmarked = frozenset()
        unmarked = self._unmarked if self.covers_by_hand else None
        now = Snapshot(
            playback.view, playback.told, is_shared=is_shared, unmarked=unmarked, bids=self.bids
        )
        if (beat := playback.beat) and not playback.landed:
            return replace(now, coming=beat.event, after=beat.view)
        view = self.peek if self.peek and not playback.beat else playback.view
        choice = self.choice or (obvious(prompt) if prompt else None)
        return replace(now, view=view, due=table.due, prompt=prompt, choice=choice)

    def _in_motion(self, progress: float | None) -> tuple[Piece, ...]:
        beat, table, laid = self.playback.beat, self._shown.table, self._laid
        if table is None or laid is None or (progress is None and not self._bubbles):
            return ()
        pieces, stage = [], self._stage
        if beat and progress is not None:
            if self.playback.outcome:
                pieces += motion.confetti(laid.centre, progress, self.look)
            elif laid.moving and not table.hold:
                pieces += laid.moving(progress)
        if self._bubbles and laid.seats and not stage.is_cramped:
            names = stage.names
            said = [(names.index(n), each[0]) for n, each in self._bubbles.items() if n in names]
            targets = tuple(box for box, _ in laid.targets) if self.prompt else ()
            pieces += bubbles(tuple(said), tuple(laid.seats), targets, stage)
        return tuple(pieces)

    def _page(self, now: float) -> int:
        return 0 if self._primed_at is None else int((now - self._primed_at) // _PAGE_SECONDS)
