"""What one viewer's table has to show: updates, the time and their own doings go in."""

from math import floor
from typing import Any
from zlib import crc32

from engine.games.match import Beat
from engine.games.protocol import Move, Prompt
from engine.hub import Notice, Reacted, Said, TableView, Update, What, due_prompt
from engine.presentation.links.venue import Venue
from engine.presentation.narration.events import REACTIONS, narrate_briefly
from engine.presentation.narration.overview import names_at
from engine.presentation.session.playback import FRAMES_A_SECOND, Animation, Heard, Playback
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.spotlight import Mark
from engine.presentation.words.language import Language
from engine.presentation.words.lines import KeyHint, Line
from tui.art.palette import Look
from tui.art.text import fit
from tui.felt.countdown import Countdown, countdown_of
from tui.felt.log import Log
from tui.felt.typing_line import TypingLine

_REACTION_FRAMES, _TALK_FRAMES = 3 * FRAMES_A_SECOND, 5 * FRAMES_A_SECOND
_LONGEST_BUBBLE = 30
_TALK = Said, Reacted


class FeltState:
    """It draws nothing. `Felt` does, and lays out again what is marked stale here."""

    def __init__(self, look: Look, lang: Language, venue: Venue | None = None) -> None:
        self.look, self.lang, self.venue = look, lang, venue
        self.size = (80, 24)
        self.keys: tuple[KeyHint, ...] = ()
        self.cursor: str | None = None
        """The action whose button the arrows have reached."""
        self.choice: Move | None = None
        self.bids: tuple[tuple[str, bool], ...] = ()
        """As a `Snapshot` has them."""
        self.peek: Any = None
        """A private view to show in place of the shared one."""
        self.whisper = ""
        """A private sentence. Like a peek, it is gone by the next move."""
        self.typing: TypingLine | None = None
        self.status: str | None = None
        """Replaces the table's own status line."""
        self.answer: tuple[Line, ...] = ()
        """Lines that the log grows to show whole."""
        self.pin = ""
        self.has_buttons = False
        """Whether this viewer can act at the table, as one who sees a replay cannot."""
        self.covers_by_hand = False
        self._unmarked: frozenset[Mark] = frozenset()
        self.playback = Playback(animates=True)
        self.log = Log()
        self.luck = 0.0
        """A number from 0 up to 1 that is this table's own."""
        self._bubbles: dict[str, tuple[str, int]] = {}
        self._recap = ""
        self._due: Prompt | None = None
        self._timer: Countdown | None = None
        self._stale = self._words_stale = True
        self._bare = False

    def receive(self, update: Update, now: float, animation: Animation) -> None:
        if update.table and not self.playback.latest.table:
            # Tables keep time apart, or a whole server would paint in the same instant.
            self.luck = crc32(update.table.code.encode()) % 1000 / 1000
        playback, frame = self.playback, self._frame(now)
        if (due := due_prompt(update.place.prompts)) != self._due:
            self._due, self.choice = due, None
        is_private = self.peek is not None or self.whisper
        if is_private and update.view is not playback.latest.view and update.view != playback.view:
            self.peek, self.whisper = None, ""
        is_talk, moment = _is_only_talk(update, playback.latest), (playback.beat, playback.landed)
        self._hear(playback.add(update, frame, animation), frame)
        self._timer = countdown_of(update)
        self._stale |= not is_talk or playback.beat is not moment[0] or playback.landed != moment[1]
        self._words_stale = True

    def advance(self, now: float, animation: Animation) -> None:
        """Let time pass."""
        playback, beat = self.playback, self.playback.beat
        if not (beat or self._bubbles):
            return
        frame = self._frame(now)
        if beat and ((heard := playback.advance(frame, animation)) or playback.beat is not beat):
            self._hear(heard, frame)
            self._stale = True
        if self._bubbles:
            self._bubbles = {name: each for name, each in self._bubbles.items() if each[1] > frame}

    def tell(self, lines: tuple[Line, ...]) -> None:
        """Lines for this viewer alone."""
        self.log.add(lines)
        self.answer, self._stale = lines, True

    def note(self, told: Line) -> None:
        """A line for this viewer alone, which takes its turn in the log."""
        self.log.add((told,))
        self._stale = True

    def dismiss(self) -> None:
        """The viewer has read whatever was meant for them alone."""
        self.answer, self.whisper = (), ""
        self.log.glance()

    @property
    def prompt(self) -> Prompt | None:
        """What this keyboard is being asked, once the beats have played."""
        return None if self.playback.beat else self._due

    @property
    def is_only_moving(self) -> bool:
        """Whether a beat is where it was when it was last laid out, but for what is in the air."""
        return self.playback.beat is not None and not self._stale

    def seconds(self, now: float) -> str | None:
        """As the status line counts them. None if no timer runs."""
        timer = None if self.playback.beat else self._timer
        return timer.text(now, sparing=self._bare) if timer else None

    def _hear(self, heard: Heard, frame: int) -> None:
        for event, update in heard:
            self.log.add(narrate_briefly(event, update, self.lang, self.venue))
            if isinstance(event, Beat) and update.table:
                self._remember(event, update.table, update.place.seats)
            elif isinstance(event, Reacted):
                words = self.lang.say(REACTIONS[event.reaction])
                self._bubbles[event.name] = (words, frame + _REACTION_FRAMES)
            elif isinstance(event, Said):
                self.log.unread = 0 if event.name == update.place.name else self.log.unread + 1
                if not self._bare:
                    words = fit(event.text, min(_LONGEST_BUBBLE, self.size[0] // 4 + 2), self.look)
                    self._bubbles[event.name] = (words, frame + _TALK_FRAMES)
            elif isinstance(event, Notice) and event.what is What.ENDED:
                self.answer = ()  # It might cover the celebration.

    def _remember(self, beat: Beat, table: TableView, seats: tuple[int, ...]) -> None:
        tableau = tableau_of(table.game)
        if self.covers_by_hand:
            self._unmarked = self._unmarked.union(tableau.to_mark(beat.event, beat.view, seats))
        recap = tableau.recap(beat.event, beat.view, names_at(table), self.lang)
        self._recap = self._recap if recap is None else recap

    def _frame(self, now: float) -> int:
        return floor(now * FRAMES_A_SECOND - self.luck)


def _is_only_talk(update: Update, before: Update) -> bool:
    for event in update.events:
        if not isinstance(event, _TALK):
            return False
    return (update.table, update.place, update.view) == (before.table, before.place, before.view)
