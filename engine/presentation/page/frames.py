"""What one page is sent: each event once, and of everything else only what has changed.

A move is one frame. The page shows `now` at once, then each of `steps` for its seconds, and only
then `later`, which holds the result and the next prompt.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import msgspec
from msgspec.structs import replace

from engine.games.match import Beat
from engine.hub import DeckCut, News, Notice, Reacted, Said, Update, Welcome, What
from engine.presentation.narration.events import narrate, narrate_briefly
from engine.presentation.page.hand import hand_of
from engine.presentation.page.playing import Around, Playing
from engine.presentation.page.rooms import grid_parts, own_parts, table_parts
from engine.presentation.page.sharing import once_for_all
from engine.presentation.page.stack import DialogStack
from engine.presentation.page.steps import (
    BARE,
    Parts,
    Sentence,
    Step,
    beats_in,
    changes,
    encode,
    felt_at,
    sentences,
    steps_of,
)
from engine.presentation.page.words import page_words
from engine.presentation.session.playback import Heard, Playback
from engine.presentation.session.session import Session
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Part
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind

_Steps = msgspec.Raw | list[Step]


class Response(Part, frozen=True):
    """To a request, for whoever made it."""

    lines: tuple[str, ...]
    refused: bool = False
    draft: str = ""
    """What was typed, to have back."""


class _Frame(Part, frozen=True):
    is_whole: bool = False
    """The page forgets every part that it had."""
    clock: float | None = None
    """The hub's, to read a deadline by."""
    now: Parts | None = None
    talk: tuple[Sentence, ...] | None = None
    """All that has been said, for someone who has just come."""
    unread: int = 0
    """How much of it was said in their absence."""
    story: tuple[Sentence, ...] = ()
    """The last of the game, for someone who has just come. The page leaves out what it has."""
    lines: tuple[Sentence, ...] = ()
    steps: _Steps | None = None
    later: Parts | None = None
    last_lines: tuple[Sentence, ...] = ()
    replies: tuple[Response, ...] = ()


_NOTHING = _Frame()


class Frames:
    """For one socket: it remembers what that socket has been sent."""

    def __init__(
        self,
        session: Session,
        dialogs: DialogStack,
        outside: Callable[[], Parts],
        *,
        is_television: bool = False,
    ) -> None:
        """`outside` gives the parts to show while there is no table."""
        self._session, self._dialogs, self._outside = session, dialogs, outside
        self._is_television = is_television
        self.playing = session.playback = Playing(session.visitor.clock)
        self._is_first = True
        self._felt = self._personal = self._own = self._grids = BARE
        self._around = Around(BARE, Update(), session.lang)
        self.over_table: Parts = {}
        """Parts to show in place of the table's own, for a replay."""
        self.spells_out = False
        """Whether to add what plain mode says and a page shows in other ways."""
        self.shows_talk = self._showed_talk = not is_television
        """A television is sent nobody's words until it is asked to show them."""
        self.last_line = 0
        """The number of the last line that has come from the page's talk field."""

    def next(self, updates: Sequence[Update], replies: Sequence[Response] = ()) -> bytes | None:
        """None if there is nothing new. Of several moves, only the last is played out."""
        visitor, lang = self._session.visitor, self._session.lang
        clock, latest = visitor.clock.now(), updates[-1] if updates else visitor.current
        moved, is_first = self.playing.add(updates or [latest], clock), self._is_first
        if is_first:
            self._is_first, self.playing.ends, moved = False, clock, None
        at_once, afterwards = _split(updates, moved)
        now, steps, later = self._table_changes(moved, latest, lang)
        now |= self._personal_changes(lang)
        (now if moved else later).update(self._own_changes(latest))
        later |= self._grid_changes(latest, latest.view)
        if clock >= self.playing.ends:
            now, later = now | later, {}
        self._session.prices.show(latest.place.prompts, clock)
        has_come = is_first or Welcome in [type(event) for event, _ in at_once]
        recalls_talk = self.shows_talk and (has_come or not self._showed_talk)
        self._showed_talk = self.shows_talk
        is_recounted = has_come and not (steps or self.over_table or self.spells_out)
        story = visitor.story() if is_recounted else ()
        if story:
            at_once = [(e, u) for e, u in at_once if not (isinstance(e, Beat) or e in story)]
            replies = (*replies, *_moves_missed(visitor.moves_missed(), lang))
        frame = _Frame(
            is_first,
            clock if now.get("deadline") or later.get("deadline") else None,
            now or None,
            self._talk() if recalls_talk else None,
            sum(len(event.unread) for event, _ in at_once if isinstance(event, Welcome)),
            self._sentences([(event, Update(table=latest.table)) for event in story]),
            self._sentences(at_once, with_talk=not recalls_talk) if at_once else (),
            steps,
            later or None,
            self._sentences(afterwards) if afterwards else (),
            tuple(replies),
        )
        return None if frame == _NOTHING else encode(frame)

    def _table_changes(
        self, moved: Update | None, latest: Update, lang: Language
    ) -> tuple[dict[str, object], _Steps | None, dict[str, object]]:
        """At once, step by step, and afterwards. Pages that see the same share the work."""
        had = self._around
        if latest.public and latest.public is had.update.public and lang is had.lang:
            return {}, None, {}
        self._around = Around(self._parts_around(latest, None, lang), latest, lang)
        if not moved:
            later = _shared_changes(had.parts, self._around.parts)
            return {}, None, later | self._felt_changes(latest, lang)
        around = partial(self._parts_around, lang=lang)
        meanwhile, at_last = self.playing.opening().changes(had, self._around, around)
        steps, felt = self._steps(moved, lang), self._felt_changes(latest, lang)
        return {**meanwhile}, steps, {**at_last, **felt, "meanwhile": None}

    def _steps(self, moved: Update, lang: Language) -> _Steps:
        assert moved.table
        steps, encoded, self._felt = steps_of(self._felt, moved.events, moved.table, lang)
        if not tableau_of(moved.table.game).has_grids:
            return encoded
        return [
            replace(step, parts=step.parts | self._grid_changes(moved, beat.view))
            for step, beat in zip(steps, beats_in(moved.events), strict=True)
        ]

    def _personal_changes(self, lang: Language) -> dict[str, object]:
        """What a person asked for, which waits for no step."""
        mine = self._session.visitor.preferences
        parts = {
            "words": page_words(lang),
            "preferences": {
                "sound": mine.bell,
                "animation": mine.animation,
                "one_tap": mine.one_tap,
            },
            "dialog": self._dialogs.form(),
            "last_line": self.last_line,
        }
        if parts == self._personal:
            return {}
        changed, self._personal = changes(self._personal, parts), parts
        return changed

    def _own_changes(self, update: Update) -> dict[str, object]:
        parts = own_parts(self._session, update, self._is_television) if update.table else {}
        if not self.shows_talk:
            parts.pop("pin", None)
        if update.place.prompts and (hand := hand_of(self._session, update)):
            parts["hand"] = hand
        if parts == self._own:
            return {}
        changed, self._own = changes(self._own, parts), parts
        return changed

    def _parts_around(self, update: Update, playing: Playback | None, lang: Language) -> Parts:
        parts = (
            table_parts(update, playing, lang, self._is_television)
            if update.table
            else self._outside()
        )
        return {**parts, **self.over_table} if self.over_table else parts

    def _felt_changes(self, update: Update, lang: Language) -> dict[str, object]:
        had, self._felt = self._felt, BARE
        if update.table and update.view is not None:
            self._felt = felt_at(update.table, update.view, lang)
        return changes(had, self._felt)

    def _grid_changes(self, update: Update, view: object) -> dict[str, object]:
        had = self._grids
        self._grids = BARE if view is None else grid_parts(self._session, update, view)
        return changes(had, self._grids) if had or self._grids else {}

    def _sentences(self, events: Heard, *, with_talk: bool = True) -> tuple[Sentence, ...]:
        lang, venue = self._session.lang, self._session.venue
        told: list[Sentence] = []
        for event, update in events:
            if self._is_television and _is_someones_words(event):
                continue
            if isinstance(event, Said | Reacted) and not self.shows_talk:
                continue
            tell = narrate if self.spells_out or isinstance(event, Beat) else narrate_briefly
            lines = tell(event, update, lang, venue)
            lines = lines if with_talk else tuple(x for x in lines if x.kind is not Kind.CHAT)
            game = update.table.game if update.table and self._is_of_now(event, update) else None
            told += sentences(lines, event, game, lang)
        return tuple(told)

    def _is_of_now(self, event: News | Beat, update: Update) -> bool:
        """A payment from an earlier hand is told, and not kept in sight over this one."""
        if not (isinstance(event, Beat) and update.table):
            return False
        then = felt_at(update.table, event.view, self._session.lang)
        return then["headline"] == self._felt.get("headline")

    def _talk(self) -> tuple[Sentence, ...]:
        history = self._session.visitor.chat_history()
        return tuple(Sentence(said.text, "chat", said.name) for said in history)


_shared_changes = once_for_all(changes)


def _moves_missed(count: int, lang: Language) -> Iterator[Response]:
    if count:
        said = lang.trn(
            "While you were away, the table made {n} move for you.",
            "While you were away, the table made {n} moves for you.",
            count,
        )
        yield Response((said,))


def _is_someones_words(event: object) -> bool:
    """A television shows talk only when asked to, so none may reach it as narration."""
    return isinstance(event, DeckCut) or (isinstance(event, Notice) and event.what is What.PINNED)


def _split(updates: Iterable[Update], moved: Update | None) -> tuple[Heard, Heard]:
    """What is told at once, and what only after the steps of the move that is played out."""
    at_once: Heard = []
    afterwards: Heard = []
    for update in updates:
        told = at_once
        for event in update.events:
            if update is moved and isinstance(event, Beat):
                told = afterwards
            else:
                told.append((event, update))
    return at_once, afterwards
