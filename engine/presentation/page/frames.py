"""What one page is sent: each event once, and of everything else only what has changed.

A move is one frame. The page shows `now` at once, then each of `steps` for its seconds, and only
then `later`, which holds the result and the next prompt.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from engine.games.match import Beat
from engine.hub import DeckCut, News, Notice, Reacted, Said, Update, Welcome, What
from engine.presentation.narration.events import narrate, narrate_briefly
from engine.presentation.page.own import grid_parts, own_parts
from engine.presentation.page.playing import Playing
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
from engine.presentation.page.surroundings import Around, Surroundings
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
        self._surroundings = Surroundings(session, is_television=is_television)
        self._around = Around()
        self._felt = self._personal = self._own = self._grids = BARE
        self._shown, self._lang = Update(), session.lang
        self._asked_for: object = None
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
        if (own := own_parts(self._session, latest, shows_talk=self.shows_talk)) != self._own:
            (now if moved else later).update(changes(self._own, own))
            self._own = own
        later |= self._grid_changes(latest, latest.view)
        if clock >= self.playing.ends:
            now, later = now | later, {}
        self._session.prices.show(latest.place.prompts, clock)
        frame = _Frame(
            is_first,
            clock if now.get("deadline") or later.get("deadline") else None,
            now or None,
            steps=steps,
            later=later or None,
            last_lines=self._sentences(afterwards) if afterwards else (),
            replies=tuple(replies),
        )
        if at_once or is_first or self.shows_talk != self._showed_talk:
            frame = self._with_news(frame, at_once, latest)
        return None if frame == _NOTHING else encode(frame)

    def _with_news(self, frame: _Frame, news: Heard, latest: Update) -> _Frame:
        """What is told at once. Someone who has just come hears what went before, too."""
        visitor, replies = self._session.visitor, frame.replies
        welcomes = [event for event, _ in news if type(event) is Welcome]
        has_come = frame.is_whole or bool(welcomes)
        recalls_talk = self.shows_talk and (has_come or not self._showed_talk)
        self._showed_talk = self.shows_talk
        is_recounted = has_come and not (frame.steps or self.over_table or self.spells_out)
        story = visitor.story() if is_recounted else ()
        if story:
            news = [(e, u) for e, u in news if not (isinstance(e, Beat) or e in story)]
            replies += tuple(_moves_missed(visitor.moves_missed(), self._lang))
        return replace(
            frame,
            talk=self._talk() if recalls_talk else None,
            unread=sum(len(welcome.unread) for welcome in welcomes),
            story=self._sentences([(event, Update(table=latest.table)) for event in story]),
            lines=self._sentences(news, with_talk=not recalls_talk),
            replies=replies,
        )

    def _table_changes(
        self, moved: Update | None, latest: Update, lang: Language
    ) -> tuple[dict[str, object], _Steps | None, dict[str, object]]:
        """At once, step by step, and afterwards."""
        before = self._shown
        if latest.public and latest.public is before.public and lang is self._lang:
            return {}, None, {}
        self._shown, self._lang = latest, lang
        if not moved:
            return {}, None, self._around_changes(latest, None) | self._felt_changes(latest)
        opening = self.playing.opening()
        now = self._around_changes(opening.meanwhile(before, latest), opening.playback)
        steps, later = self._steps(moved), self._around_changes(latest, None)
        if latest is not moved:
            later |= self._felt_changes(latest)
        later["meanwhile"] = None
        return now, steps, later

    def _steps(self, moved: Update) -> _Steps:
        table, public = moved.table, (moved.public or moved).events
        assert table
        steps, encoded, self._felt = steps_of(self._felt, moved.events, public, table, self._lang)
        if not tableau_of(table.game).has_grids:
            return encoded
        return [
            replace(step, parts=step.parts | self._grid_changes(moved, beat.view))
            for step, beat in zip(steps, beats_in(moved.events), strict=True)
        ]

    def _personal_changes(self, lang: Language) -> dict[str, object]:
        """What a person asked for, which waits for no step."""
        mine, dialog = self._session.visitor.preferences, self._dialogs.form()
        if (asked_for := (lang, mine, dialog, self.last_line)) == self._asked_for:
            return {}
        had, self._asked_for = self._personal, asked_for
        self._personal = {
            "words": page_words(lang),
            "preferences": {
                "sound": mine.bell,
                "animation": mine.animation,
                "one_tap": mine.one_tap,
            },
            "dialog": dialog,
            "last_line": self.last_line,
        }
        return changes(had, self._personal)

    def _around_changes(self, update: Update, playing: Playback | None) -> dict[str, object]:
        if update.table:
            around = self._surroundings.parts(update, playing, self._lang)
        else:
            around = Around(self._outside())
        if self.over_table:
            around = Around({**around.parts, **self.over_table})
        had, self._around = self._around, around
        return around.changes_from(had)

    def _felt_changes(self, update: Update) -> dict[str, object]:
        had, self._felt = self._felt, BARE
        if update.table and update.view is not None:
            self._felt = felt_at(update.table, update.view, self._lang)
        return changes(had, self._felt)

    def _grid_changes(self, update: Update, view: object) -> dict[str, object]:
        had = self._grids
        self._grids = BARE if view is None else grid_parts(self._session, update, view)
        return changes(had, self._grids) if had or self._grids else {}

    def _sentences(self, events: Heard, *, with_talk: bool = True) -> tuple[Sentence, ...]:
        lang, venue = self._lang, self._session.venue
        told: list[Sentence] = []
        for event, update in events:
            if self._is_television and _is_someones_words(event):
                continue
            if isinstance(event, Said | Reacted) and not self.shows_talk:
                continue
            tell = narrate if self.spells_out or isinstance(event, Beat) else narrate_briefly
            lines = tell(event, update, lang, venue)
            lines = lines if with_talk else tuple(x for x in lines if x.kind is not Kind.CHAT)
            told += sentences(lines, is_payment=self._is_payment_of_now(event, update))
        return tuple(told)

    def _is_payment_of_now(self, event: News | Beat, update: Update) -> bool:
        """A payment from an earlier hand is told, and not kept in sight over this one."""
        if not (isinstance(event, Beat) and update.table):
            return False
        tableau, lang = tableau_of(update.table.game), self._lang
        if not tableau.is_payment(event.event, tableau.motions(event.event, event.view, lang)):
            return False
        return felt_at(update.table, event.view, lang)["headline"] == self._felt.get("headline")

    def _talk(self) -> tuple[Sentence, ...]:
        history = self._session.visitor.chat_history()
        return tuple(Sentence(said.text, "chat", said.name) for said in history)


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
