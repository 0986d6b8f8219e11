"""What surrounds the felt on a page: the people, the status line and the buttons.

Most of it stands from one move to the next, and is made again only when the table has changed.
"""

from msgspec import Struct
from msgspec.structs import replace

from engine.hub import Hold, Phase, Place, Presence, SeatView, TableView, Update, due_prompt
from engine.phrases import phrase
from engine.presentation.actions.status import onlookers, status_of
from engine.presentation.narration.events import held, hint, primer, status
from engine.presentation.narration.levels import LEVELS
from engine.presentation.narration.summary import last_time, podium_of
from engine.presentation.page.buttons import Buttons, controls
from engine.presentation.page.links import Link, handed
from engine.presentation.page.podium import my_results, placings
from engine.presentation.page.steps import BARE, Parts, changes
from engine.presentation.session.bidding import expects_bids
from engine.presentation.session.playback import Playback
from engine.presentation.session.session import Session
from engine.presentation.session.situation import others_are_due, situation_of
from engine.presentation.sharing import once_for_all
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import BACK, Part
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Kind

_AT_REST = Playback()
_SEATED = Place("", seats=(0,))
_ABSENCES = {
    Presence.AWAY: phrase("away"),
    Presence.DROPPED: phrase("disconnected"),
    Presence.GONE: phrase("left"),
}


class _Table(Part, frozen=True):
    game_id: str
    phase: Phase
    title: str
    terms: str
    tagline: str
    pack: str
    hand: int
    emblem: tuple[str, ...]
    is_open: bool = False
    back: str = BACK


class _Person(Part, frozen=True):
    name: str
    mark: str = ""
    is_absent: bool = False
    is_bot: bool = False


class Around(Struct, frozen=True):
    standing: Parts = {}
    turn: Parts = {}
    """What a move can change."""

    @property
    def parts(self) -> Parts:
        return {**self.standing, **self.turn}

    def changes_from(self, had: "Around") -> dict[str, object]:
        if had.standing is self.standing:
            return changes(had.turn, self.turn)
        return changes(had.parts, self.parts)


class Surroundings:
    """For one page."""

    def __init__(self, session: Session, *, is_television: bool) -> None:
        self._session, self._is_television = session, is_television
        self._made_for: object = None
        self._standing = BARE
        self._idle: dict[tuple[bool, bool], Buttons] = {}

    def parts(self, update: Update, playing: Playback | None, lang: Language) -> Around:
        """With `playing`, while its beats are shown."""
        table, place = update.table, update.place
        assert table
        me = replace(place, prompts=(), deadline=None)
        stands = replace(table, due=(), deadline=None) if table.due else table
        if (made_for := (stands, me, lang)) != self._made_for:
            self._made_for, self._idle = made_for, {}
            self._standing = self._standing_parts(update, lang)
        turn: dict[str, object] = {"due": table.due, "deadline": _deadline(table, place)}
        if self._is_television:
            is_quiet = playing or table.hold or table.phase is Phase.FINISHED
            turn["status"] = "" if is_quiet else status(update, lang, Controls.TOUCH)
        else:
            turn["status"] = _status(update, playing, lang)
            turn["question"] = _question(update, lang) if place.prompts or table.requests else ""
            turn["primer"] = primer(update, lang) if place.is_novice else ()
            turn["controls"] = self._controls(update, lang)
        return Around(self._standing, turn)

    def _controls(self, update: Update, lang: Language) -> Buttons:
        if update.place.prompts:
            return controls(update, situation_of(update, online=True), lang)
        varies = expects_bids(update), others_are_due(update)
        if varies not in self._idle:
            self._idle[varies] = controls(update, situation_of(update, online=True), lang)
        return self._idle[varies]

    def _standing_parts(self, update: Update, lang: Language) -> Parts:
        table, place = update.table, update.place
        assert table
        is_inviting = self._is_television or (
            place.is_host and table.phase is Phase.WAITING and not table.deadline
        )
        parts = {
            **_everyones(table, lang),
            "mine": place.seats,
            "my_results": my_results(table, place, lang) if table.outcome else None,
            "invitation": _invitation(self._session, table) if is_inviting else None,
        }
        if self._is_television:
            return parts | {"path": f"/tv/{table.code}"}
        return parts | {
            "hold": status(update, lang, Controls.TOUCH) if table.hold else "",
            "small_print": _small_print(table, place, lang),
            "standing": _standing(table, place, lang),
        }


@once_for_all
def _everyones(table: TableView, lang: Language) -> Parts:
    is_over = table.phase is Phase.FINISHED
    return {
        "room": "table",
        "path": f"/{table.code}",
        "table": _table(table, lang),
        "people": _people(table, lang),
        "name": table.title,
        "last_time": last_time(table, lang),
        "is_alone": not table.has_company,
        "hold": held(table, lang),
        "awaited": table.awaited,
        "onlookers": onlookers(table.queue, table.watchers, lang)[1:],
        "podium": placings(podium_of(table.ledger, lang)) if is_over else None,
    }


def _table(table: TableView, lang: Language) -> _Table:
    words, tableau = words_of(table.game), tableau_of(table.game)
    return _Table(
        table.game_id,
        table.phase,
        table.game.title,
        words.terms(table.rules, lang),
        lang.say(words.tagline),
        tableau.pack,
        tableau.hand,
        tableau.emblem,
        tableau.is_open,
        tableau.back,
    )


def _people(table: TableView, lang: Language) -> tuple[_Person, ...]:
    role = phrase("stands in") if table.stands_in else phrase("host")

    def person(seat: SeatView) -> _Person:
        absence, level = _ABSENCES.get(seat.presence), LEVELS[seat.level] if seat.level else ""
        mark = absence or (role if seat.name == table.host else level)
        return _Person(seat.name, lang.say(mark), bool(absence), seat.presence is Presence.BOT)

    return tuple(map(person, table.seats))


def _deadline(table: TableView, place: Place) -> float | None:
    """My own when I am due, which may be longer than the others', or none."""
    if table.hold is Hold.WAIT:
        return table.wait_until
    return table.deadline if set(table.due).isdisjoint(place.seats) else place.deadline


def _status(update: Update, playing: Playback | None, lang: Language) -> str:
    """What has a place of its own on the page is left out."""
    table, place = update.table, update.place
    assert table
    if table.hold:
        return ""
    if place.prompts and due_prompt(place.prompts):
        return status(update, lang, Controls.TOUCH)
    if table.requests and place.is_host:
        return ""
    if said := hint(update, lang):
        return said
    if place.seats and table.phase is Phase.PLAYING and not table.requests:
        return _to_any_player(playing or _AT_REST, table, (update.public or update).view, lang)
    return status_of(playing or _AT_REST, update, lang, Controls.TOUCH)


@once_for_all
def _to_any_player(playing: Playback, table: TableView, view: object, lang: Language) -> str:
    return status_of(playing, Update((), table, _SEATED, view), lang, Controls.TOUCH)


def _small_print(table: TableView, place: Place, lang: Language) -> str:
    """For the waiting room, and under the primer."""
    if table.phase is not Phase.WAITING and not place.is_novice:
        return ""
    said = []
    if any(each.money and getattr(table.rules, each.name) for each in table.game.settings):
        said.append(lang.tr("It is all play money."))
    if place.is_novice and table.timer:
        said.append(lang.tr("Your first turn has extra time."))
    return " ".join(said)


def _standing(table: TableView, place: Place, lang: Language) -> str:
    """Why someone who came to play is only watching."""
    if place.seats or not place.queued or table.phase is not Phase.PLAYING:
        return ""
    return lang.tr("This game began before you came. Your seat is ready for the next one.")


def _question(update: Update, lang: Language) -> str:
    """What the urgent buttons answer."""
    table, place = update.table, update.place
    assert table
    if table.requests and place.is_host:
        return status_of(_AT_REST, update, lang, Controls.TOUCH)
    if update.view is None or not place.prompts:
        return ""
    line = words_of(table.game).unsettled(update.view, table, place, lang, Controls.TOUCH)
    return line.text if line and line.kind is Kind.ALERT else ""


def _invitation(session: Session, table: TableView) -> Link | None:
    link = session.venue.link(table.code) if session.venue else None
    if link is None or table.locked:
        return None
    return handed(link, session.lang.tr("Come and play {game}!", game=table.game.title))
