"""Which of the table's questions a person has had time to see, so that a press answers no other."""

from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from engine.games.protocol import Prompt
from engine.hub import Update, due_prompt
from engine.presentation.session.playback import Playback

_TO_READ = 0.2
"""Seconds. Nobody sees a card and decides sooner. A blind move has nothing to read."""
_BOUNCE, _FIRST_REPEAT = 0.25, 0.7
"""After an answer: how late a double press comes, and a held key's first repeat."""
_REPEATS = 0.1
"""Presses that are closer than this come from a key that is held down."""
_AFTER_A_LINE = 1.5
"""An Enter this soon after a sent line was pressed twice: a second, and some for a slow link."""
_NEVER = float("inf")


class Attention:
    """At `speed=instant` there is nothing to watch, and moves may be typed ahead."""

    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._shown_at: dict[Hashable, float] = {}
        self._key = ""
        self._pressed_at = self._down_since = self._answered_at = self._sent_at = -_NEVER

    def look(self, now: float) -> None:
        """The table has been painted, with nothing in front of it."""
        playback, before = self._playback, self._shown_at
        self._shown_at = {
            question: before.get(question, now)
            for question, is_shown in _questions(playback)
            if is_shown or question in before
        }

    def press(self, key: str, at: float) -> None:
        """Every press or click, with the time at which it arrived."""
        if key != self._key or at - self._pressed_at >= _REPEATS:
            self._down_since = at
        self._key, self._pressed_at = key, at

    def answer(self) -> None:
        """The last press has made a move."""
        self._answered_at = self._pressed_at

    def send(self, at: float) -> None:
        """Enter has sent a line, or closed a dialog."""
        self._sent_at = at

    @property
    def is_held(self) -> bool:
        return self._pressed_at > self._down_since

    @property
    def is_enter_again(self) -> bool:
        return self._key == "enter" and self._down_since - self._sent_at <= _AFTER_A_LINE

    @property
    def seen(self) -> Update:
        """How things stand, less the questions that the last press cannot have been meant for."""
        latest = self._playback.latest
        table = latest.table
        if table is None or not table.options.speed.tempo:
            return latest
        due = due_prompt(latest.place.prompts)
        prompts = tuple(
            prompt
            for prompt in latest.place.prompts
            if (self._was_shown(_offer(prompt)) if prompt.optional else self._was_read(due))
        )
        return replace(latest, place=replace(latest.place, prompts=prompts))

    def _was_shown(self, question: Hashable) -> bool:
        return self._shown_at.get(question, _NEVER) <= self._down_since

    def _was_read(self, prompt: Prompt | None) -> bool:
        if prompt is None or not self._was_shown(prompt):
            return False
        to_read, to_let_go = (0.0, _BOUNCE) if prompt.blind else (_TO_READ, _FIRST_REPEAT)
        return self._down_since >= max(
            self._shown_at[prompt] + to_read, self._answered_at + to_let_go
        )


def _questions(playback: Playback) -> Iterator[tuple[Hashable, bool]]:
    """Each that is open, and whether the screen has come to it."""
    latest = playback.latest
    if due := due_prompt(latest.place.prompts):
        yield due, playback.beat is None
    for prompt in latest.place.prompts:
        if prompt.optional:
            yield _offer(prompt), playback.has_told_all


def _offer(prompt: Prompt) -> Hashable:
    """What stays the same about an optional prompt while the game goes on."""
    return prompt.seat, prompt.moves[0].verb
