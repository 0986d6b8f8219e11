"""People start a sentence without pressing t. It must reach the talk line, and not the table.

A key that only shows something acts at once, and is taken back if a word follows. One that would
change the table waits for a lull, and if it only holds the table it too is taken back. Keys that
arrive together are judged together. A letter that does nothing begins talk, and the Enter after
letters is theirs.
"""

from collections import deque
from enum import Enum, auto
from statistics import median
from typing import Protocol

from textual import events

from engine.hub import Alarm
from tui.internals.gate import Received
from tui.internals.keyboard import Lull, text_of
from tui.screens.base import SessionApp
from tui.screens.words_or_keys import MENU_KEYS, TABLE_KEYS, TALK_KEYS, are_keys

_PATIENCE, _MOST_PATIENCE = 0.6, 1.5
"""Seconds that a key waits for the next: enough for twenty words a minute, or more if need be."""
_FLUENT = 0.3
_MEMORY = 1.6
"""A letter that comes later than this begins something new."""
_MOST_HELD = 4


class Effect(Enum):
    NONE = auto()
    SHOWS = auto()
    HOLDS = auto()
    """It stops the table, which can be undone."""
    CHANGES = auto()


class Table(Protocol):
    @property
    def takes_keys(self) -> bool:
        """Whether it is in front, with its talk line closed."""

    def effect_of(self, key: str) -> Effect: ...

    def ignores(self, key: str) -> bool:
        """Whether a dialog is in front that has no use for this key."""

    def point_at(self, key: str | None) -> None:
        """Show that a key has been heard, or that none is waiting."""

    async def talk(self, begun: str, since: float) -> None:
        """Take back what its letters have done `since` the first, and open the talk line."""


class Pace:
    """How slowly one person types, as their name and their talk have shown."""

    def __init__(self) -> None:
        self._gaps: deque[float] = deque(maxlen=15)
        self._last = 0.0

    def note(self, at: float) -> None:
        if 0 < at - self._last < _MEMORY:
            self._gaps.append(at - self._last)
        self._last = at

    @property
    def patience(self) -> float:
        usual = median(self._gaps) if len(self._gaps) >= 2 else 0.0
        return max(_PATIENCE, min(2 * usual, _MOST_PATIENCE))


class StrayTyping:
    def __init__(self, app: SessionApp, table: Table, pace: Pace) -> None:
        self._app, self._table, self._pace = app, table, pace
        self._typed = ""
        """All that may yet turn out to be the start of a sentence, held or not."""
        self._earlier = ""
        """Letters before those, typed so slowly that they were taken for keys."""
        self._held: list[Received] = []
        self._last = self._until = self._since = 0.0
        self._is_harmless = False
        """Whether the last key did nothing, or nothing that cannot be taken back."""
        self._key = ""
        """The last letter that was taken for a key, until input of another kind comes."""
        self._passing = 0
        self._alarm: Alarm | None = None

    async def takes(self, event: events.Event) -> bool:
        """Every input comes here first. False lets it go on to the screen in front."""
        if isinstance(event, Lull):
            self._rest(event.until)
            return True
        if not (character := text_of(event)):
            return await self._interrupt(event)
        if self._passing:
            self._passing -= 1
            return False
        may_matter = self._typed or self._held or self._table.takes_keys
        at, ahead = self._app.arrived_at, self._app.text_ahead() if may_matter else ""
        gap = at - self._last
        is_burst = gap >= _FLUENT and len(ahead) > 1
        if is_burst and self._typed and gap <= _MEMORY and self._is_rest_of_word(character, ahead):
            return await self._talk(self._earlier + self._typed + character)
        if self._held and (at >= self._until or is_burst):
            self._release(Received(event, at))
            return True
        self._last = at
        if gap > _MEMORY or character.lower() != self._key:
            self._key = ""
        if gap > _MEMORY or is_burst:
            self._typed = ""
        if self._typed and (self._held or gap < self._pace.patience):
            return await self._go_on(event, character, ahead, gap)
        return await self._begin(event, character, ahead)

    def stop(self) -> None:
        self._held = []
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _is_rest_of_word(self, character: str, ahead: str) -> bool:
        """Whether what comes in one go, as it does over a slow line, goes on from a lone letter."""
        if not self._table.takes_keys:
            return character.isalpha() and self._table.ignores(character)
        if self._is_harmless and character != "/":
            return not are_keys(self._typed + character + ahead)
        return bool(self._held) and not are_keys(character + ahead)

    async def _begin(self, event: events.Event, character: str, ahead: str) -> bool:
        """After a pause. For a slow typist, it may still be the middle of a word."""
        table, key = self._table, character.lower()
        before = self._typed and self._earlier + self._typed
        self._typed, self._earlier = "", before
        if not before:
            self._since = self._last
        if not table.takes_keys:
            is_lost = before and key.isalpha() and table.ignores(key)
            return bool(is_lost) and await self._talk(before + character)
        if before and self._is_harmless and not are_keys(before + character):
            return await self._talk(before + character)
        if key in TALK_KEYS or key == " ":
            return False
        if key in MENU_KEYS and len(ahead) == 1:  # A line of the menu, unless more follows.
            self._typed, self._passing = character + ahead, 1
            return False
        effect = table.effect_of(key)
        if effect is Effect.NONE and key.isalpha():
            is_repeat = key == self._key and not ahead.strip(character)  # It has done its work.
            return is_repeat or await self._talk(before + character)
        self._key = key if key.isalpha() else ""
        if key not in TABLE_KEYS or not are_keys(character + ahead):
            is_slip = key.isdigit() and not (before or ahead)  # There is no card 4.
            if not is_slip:
                return await self._talk(before + character)
        elif ahead and not (character + ahead).isalpha():  # Letters may yet be ended by Enter.
            self._passing = len(ahead)
            return False
        if effect is Effect.NONE and before and not are_keys(before + character):
            return await self._talk(before + character)
        self._typed, self._is_harmless = character, effect in (Effect.NONE, Effect.HOLDS)
        if effect is Effect.SHOWS:
            return False
        table.point_at(key)
        return self._hold(event, _MEMORY if effect is Effect.NONE else self._pace.patience)

    async def _go_on(self, event: events.Event, character: str, ahead: str, gap: float) -> bool:
        self._typed += character
        # An unhurried second key may be a choice in the dialog that the first one opened.
        may_choose = len(self._typed) == 2 and gap >= _FLUENT and not ahead
        is_choice = may_choose and not (self._table.takes_keys or self._table.ignores(character))
        if not (is_choice or are_keys(self._typed + ahead)):
            return await self._talk(self._earlier + self._typed)
        is_word = self._is_harmless and character == " " and self._typed[0].isalpha()
        self._hold(event, _MOST_PATIENCE if is_word else self._pace.patience)
        if character == "/" or len(self._held) >= _MOST_HELD:
            self._release()
            self._typed = ""
        return True

    async def _interrupt(self, event: events.Event) -> bool:
        typed, self._typed = self._typed, ""
        key = event.key if isinstance(event, events.Key) else ""
        letter, self._key = self._key, ""
        if key == "enter" and self._app.arrived_at - self._last <= _MEMORY:
            can_be_said = self._held or (self._is_harmless and self._table.takes_keys)
            if typed[:1].isalpha() and can_be_said:
                await self._talk(self._earlier + typed)
                return False
            if letter and self._table.takes_keys:
                return True
        if not self._held:
            return False
        if key == "backspace":
            await self._talk(typed)
        elif key == "escape":
            self.stop()
        else:
            self._release(Received(event, self._app.arrived_at))
            return True
        return False

    def _hold(self, event: events.Event, seconds: float) -> bool:
        held = [*self._held, Received(event, self._last)]
        self.stop()
        self._held, self._until = held, self._last + seconds
        self._alarm = self._app.session.visitor.clock.call_at(self._until, self._ring)
        return True

    def _ring(self) -> None:
        if self._alarm:
            self._app.note_lull(self._until)

    def _rest(self, until: float) -> None:
        if until - self._last > _MEMORY:
            self._typed = ""
        if self._held and until >= self._until:
            self._release()

    def _release(self, *next_: Received) -> None:
        """They were keys after all."""
        self._passing = len(self._held)
        self._app.put_back([*self._held, *next_])
        self._table.point_at(None)
        self.stop()

    async def _talk(self, begun: str) -> bool:
        self.stop()
        self._typed = self._key = ""
        await self._table.talk(begun, self._since)
        return True
