"""What a screen keeps in view apart from the game: the welcome, and the pinned line."""

import re
from typing import NamedTuple

from engine.hub import Presence, TableView, Update
from engine.presentation.narration import game_terms, overview
from engine.presentation.narration.summary import last_time
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language

# No user name before the host, and nothing but ASCII, so a link leads where it seems to.
_LINK = re.compile(
    r"(?<![^\s(<:])(?i:https)://[A-Za-z0-9.-]+(?::[0-9]+)?(?:[/?#][!#-;=?-\[\]-~]*)?"
)
_AFTER_A_LINK = ".,;:!?)>'"


class Greeting(NamedTuple):
    """The waiting room, in sentences."""

    hello: str
    game: str
    """Its name, and what it is played for."""
    tagline: str
    here: str
    awaited: str
    """Whom seats are kept for. Empty if nobody."""
    who_starts: str
    last_time: str
    """Empty unless the last game was on another day."""


class PinnedLine(NamedTuple):
    """`before + link + after` is the whole line."""

    name: str
    before: str
    link: str = ""
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.link + self.after


def greeting(update: Update, lang: Language) -> Greeting | None:
    table, place = update.table, update.place
    if table is None:
        return None
    here = tuple(seat.name for seat in table.seats if seat.presence is not Presence.DROPPED)
    return Greeting(
        lang.tr("Welcome, {name}!", name=place.namesake or place.name),
        game_terms.terms(table, lang).game,
        lang.say(words_of(table.game).tagline),
        lang.tr("At the table: {names}.", names=here) if here else lang.tr("Nobody is seated."),
        lang.tr("Seats are kept for {names}.", names=table.awaited) if table.awaited else "",
        _who_starts(table, place.is_host, lang),
        last_time(table, lang),
    )


def pinned(session: Session) -> PinnedLine | None:
    """None also for someone who ignores whoever pinned it."""
    table = session.visitor.current.table
    pin = table.pin if table else None
    if pin is None or pin.name in session.visitor.ignored.values():
        return None
    found = _LINK.search(pin.text)
    if found is None or pin.text[found.end() :].lstrip(_AFTER_A_LINK)[:1].strip():
        return PinnedLine(pin.name, pin.text)
    link = found[0].rstrip(_AFTER_A_LINK)
    start = found.start()
    return PinnedLine(pin.name, pin.text[:start], link, pin.text[start + len(link) :])


def _who_starts(table: TableView, is_host: bool, lang: Language) -> str:
    if table.deadline is not None:
        return lang.tr("The next game is about to start.")
    if is_host:
        return lang.tr("You start the game, when everyone is here.")
    return overview.awaiting_start(table, lang)
