"""What one page is sent: each event once, and of everything else only what has changed.

A move is one frame. The page shows `now` at once, then each of `steps` for its seconds, and only
then `later`, which holds the result and the next prompt.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from engine.games.match import Beat
from engine.hub import (
    DeckCut,
    News,
    Notice,
    Reacted,
    Said,
    TableView,
    Update,
    Welcome,
    What,
    due_prompt,
)
from engine.presentation.narration.events import narrate
from engine.presentation.narration.overview import names_at
from engine.presentation.page.hand import hand_of
from engine.presentation.page.rooms import grid_parts, own_parts, table_parts
from engine.presentation.page.sharing import once_for_all
from engine.presentation.page.stack import DialogStack
from engine.presentation.page.steps import (
    BARE,
    Parts,
    Sentence,
    TableauParts,
    changes,
    encode,
    felt_of,
    sentences,
    step,
)
from engine.presentation.page.words import page_words
from engine.presentation.session.bidding import bids_among
from engine.presentation.session.playback import FRAMES_A_SECOND, Animation, Heard, Playback
from engine.presentation.session.session import Session
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import Part
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Kind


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
    steps: tuple[msgspec.Raw, ...] = ()
    later: Parts | None = None
    last_lines: tuple[Sentence, ...] = ()
    replies: tuple[Response, ...] = ()


_NOTHING = _Frame()
_Events = tuple[News | Beat, ...]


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
        self._playback = session.playback = Playback()
        self._is_first = True
        self._felt = BARE
        self._personal: Parts = {}
        self._own: Parts = {}
        self._around: Parts = {}
        self._grids: Parts = {}
        self._before = Update()
        self.busy_until = 0.0
        """When the page will have shown every step."""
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
        moved = self._follow(updates or [latest], clock)
        is_first, self._is_first = self._is_first, False
        at_once, afterwards = _split(updates, None if is_first else moved)
        now = self._personal_changes(lang)
        own = self._own_changes(latest)
        steps: tuple[msgspec.Raw, ...] = ()
        if moved and not is_first:
            now |= self._around_changes(self._meanwhile(latest), self._playback, lang) | own
            own = {}
            steps = self._steps(moved, lang)
            self.busy_until = clock + _seconds(moved.events)
        later = self._around_changes(latest, None, lang) | self._felt_changes(latest, lang) | own
        if steps:
            later["meanwhile"] = None
        elif not self._playback.beat or is_first:
            now, later = now | later, {}
        self._before = latest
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

    def _follow(self, updates: Iterable[Update], clock: float) -> Update | None:
        """Gives the move that the page is to play out."""
        frame, moved, playback = int(clock * FRAMES_A_SECOND), None, self._playback
        for update in updates:
            seconds = _seconds(update.events)
            if not seconds:
                playback.advance(frame, Animation.FULL)
            if moved and (Beat in map(type, update.events) or _game_of(update) != _game_of(moved)):
                moved = None
            playback.add(update, frame, Animation.FULL)
            if seconds:
                moved = update
        return moved

    def _meanwhile(self, latest: Update) -> Update:
        """Questions that stood before the move still stand while it is shown."""
        table, place, before = latest.table, latest.place, self._before
        assert table
        is_due = False
        if place.prompts:
            standing = tuple(p for p in place.prompts if p in before.place.prompts)
            if len(_beats(latest.events)) == 1:
                # The one event shows the new price at once, and a bid cannot wait for it to end.
                standing = tuple(dict.fromkeys((*standing, *bids_among(place.prompts))))
            place, is_due = replace(place, prompts=standing), bool(due_prompt(standing))
        tables = _tables_meanwhile(table, before.table)
        if is_due not in tables:
            held = self._playback.shown.table or table
            tables[is_due] = (
                replace(held, due=table.due, deadline=table.deadline) if is_due else held
            )
        view = before.view if _game_of(before) == table.game_id else None
        return Update((), tables[is_due], place, view or self._playback.shown.view)

    def _steps(self, update: Update, lang: Language) -> tuple[msgspec.Raw, ...]:
        table = update.table
        assert table
        felts, steps = _played_out(self._felt, update.events, table, lang)
        self._felt = felts[-1]
        if not tableau_of(table.game).has_grids:
            return steps
        mine = []
        for beat, (before, after) in zip(_beats(update.events), pairwise(felts), strict=True):
            grids = grid_parts(self._session, update, beat.view)
            changed, self._grids = tuple(changes(self._grids, grids).items()), grids
            mine.append(_step(before, after, changed, beat, table, lang))
        return tuple(mine)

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

    def _around_changes(
        self, update: Update, playing: Playback | None, lang: Language
    ) -> dict[str, object]:
        parts = (
            table_parts(update, playing, lang, self._is_television)
            if update.table
            else self._outside()
        )
        parts = {**parts, **self.over_table} if self.over_table else parts
        changed, self._around = _shared_changes(self._around, parts), parts
        return changed

    def _felt_changes(self, update: Update, lang: Language) -> dict[str, object]:
        table = update.table
        felt: TableauParts = BARE
        grids: Parts = {}
        if table and update.view is not None:
            felt = _felt_at(table, update.view, lang)
            grids = grid_parts(self._session, update, update.view)
        changed = changes(self._grids, grids) if grids or self._grids else {}
        if felt is not self._felt:
            changed |= changes(self._felt.parts, felt.parts)
        self._felt, self._grids = felt, grids
        return changed

    def _sentences(self, events: Heard, *, with_talk: bool = True) -> tuple[Sentence, ...]:
        lang, venue = self._session.lang, self._session.venue
        told: list[Sentence] = []
        for event, update in events:
            if self._is_television and _is_someones_words(event):
                continue
            if isinstance(event, Said | Reacted) and not self.shows_talk:
                continue
            lines = (
                line
                for line in narrate(event, update, lang, venue)
                if line.kind is not Kind.DETAIL or self.spells_out or isinstance(event, Beat)
                if line.kind is not Kind.CHAT or with_talk
            )
            game = update.table.game if update.table and self._is_of_now(event, update) else None
            told += sentences(lines, event, game, lang)
        return tuple(told)

    def _is_of_now(self, event: News | Beat, update: Update) -> bool:
        """A payment from an earlier hand is told, and not kept in sight over this one."""
        if not (isinstance(event, Beat) and update.table):
            return False
        then = _felt_at(update.table, event.view, self._session.lang)
        return then.parts["headline"] == self._felt.parts.get("headline")

    def _talk(self) -> tuple[Sentence, ...]:
        history = self._session.visitor.chat_history()
        return tuple(Sentence(said.text, "chat", said.name) for said in history)


def keep_abreast(session: Session) -> None:
    """Bring `session.shown` to where the page has got by now. No timer does."""
    if session.playback:
        session.playback.advance(int(session.visitor.clock.now() * FRAMES_A_SECOND), Animation.FULL)


_shared_changes = once_for_all(changes)


def _moves_missed(count: int, lang: Language) -> Iterator[Response]:
    if count:
        said = lang.trn(
            "While you were away, the table made {n} move for you.",
            "While you were away, the table made {n} moves for you.",
            count,
        )
        yield Response((said,))


def _beats(events: _Events) -> list[Beat]:
    return [event for event in events if isinstance(event, Beat)]


@once_for_all
def _seconds(events: _Events) -> float:
    return sum(beat.seconds for beat in _beats(events))


@once_for_all
def _felt_at(table: TableView, view: object, lang: Language) -> TableauParts:
    return felt_of(table.game, view, names_at(table), lang)


@once_for_all
def _played_out(
    felt: TableauParts, events: _Events, table: TableView, lang: Language
) -> tuple[list[TableauParts], tuple[msgspec.Raw, ...]]:
    """The felt before and after each beat, and the steps between, without anyone's own grids."""
    felts, steps = [felt], []
    for beat in _beats(events):
        felts.append(_felt_at(table, beat.view, lang))
        steps.append(_step(felts[-2], felts[-1], (), beat, table, lang))
    return felts, tuple(steps)


def _step(
    before: TableauParts,
    after: TableauParts,
    mine: tuple[tuple[str, object], ...],
    beat: Beat,
    table: TableView,
    lang: Language,
) -> msgspec.Raw:
    lines = narrate(beat, Update(table=table), lang, None)
    return step(before, after, mine, table.game, beat, names_at(table), lines, lang)


@once_for_all
def _tables_meanwhile(after: TableView, before: TableView | None) -> dict[bool, TableView]:
    """Room for the table as it is shown during a move: to those who are still due, and the rest."""
    return {}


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


def _game_of(update: Update) -> str | None:
    return update.table.game_id if update.table else None
