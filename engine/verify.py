"""Checking a record by playing it again: every card from the seed, every payment from the rules."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from msgspec import Struct

from engine.games import AnyGame, find_game
from engine.games.match import Match, check_player_count
from engine.games.protocol import Aside, Event, Outcome, RecordedEvent
from engine.games.recovery import recorded_kinds, recover
from engine.games.settings import CURRENCY
from engine.money import Currency
from engine.phrases import Phrase, Refused, excerpt, phrase
from engine.record import Fairness, Record, as_json
from engine.shuffle import FairShuffle

__all__ = ["Unsound", "replay", "verify"]


class Unsound(Refused):
    """The record is not what its seed, its cuts and its rules bring about."""

    def __init__(self, reason: Phrase, event: int | None = None) -> None:
        super().__init__(reason)
        self.event = event
        """The index in `events` of the first wrong one, unless the fault lies elsewhere."""


def verify(record: Record) -> Outcome:
    """How the game ended. Raises `Unsound` at the first thing that is wrong."""
    outcome = deque(replay(record), maxlen=1)[0].outcome
    assert outcome
    return outcome


def replay(record: Record) -> Iterator[Match]:
    """The match after its start and after each move, each one checked. Raises `Unsound`."""
    game, players = find_game(record.game), len(record.players)
    shuffle = _shuffle(record.fairness)
    entries = _Entries(game, record.events)
    known = [entry for _, entry in entries.ahead()]
    rules, dealer = game.recover_start(_rules(game, record), record.rules, known)
    match = Match.start(game, rules, players, shuffle, picked_dealer=dealer)
    while True:
        entries.take(match.events)
        yield match
        if match.outcome:
            break
        match = _next_move(match, entries, players)
    if entries:
        raise entries.wrong(phrase("the game was already over"))


class _Entries:
    """A record's events that are still to be checked, less those of unknown types."""

    def __init__(self, game: AnyGame, events: Sequence[RecordedEvent]) -> None:
        self._kinds = recorded_kinds(game)
        self._total = len(events)
        self._left = deque(
            (index, entry)
            for index, entry in enumerate(events)
            if isinstance(tag := entry.get("type"), str) and tag in self._kinds
        )

    def __bool__(self) -> bool:
        return bool(self._left)

    def ahead(self) -> Iterator[tuple[type[Event], RecordedEvent]]:
        return ((self._kinds[entry["type"]], entry) for _, entry in self._left)

    def take(self, events: Sequence[Event]) -> None:
        """Check that these come next."""
        due = deque(zip(events, as_json(events), strict=True))
        while due:
            found = self._left[0][1] if self._left else {}
            event, expected = due[0]
            if event.any_order:
                together = (pair for pair in due if type(pair[0]) is type(event))
                event, expected = next(
                    (pair for pair in together if pair[1]["seat"] == found.get("seat")), due[0]
                )
            due.remove((event, expected))
            if found.get("type") == expected["type"]:
                # A field that the event leaves out must not be there either.
                absent = dict.fromkeys(event.__struct_encode_fields__)
                self._compare(found, absent | expected, event.unordered)
                self._left.popleft()
            elif not isinstance(event, Aside):
                raise self.wrong(
                    phrase("{expected} should come here", expected=json.dumps(expected))
                )

    def wrong(self, why: Phrase) -> Unsound:
        """The refusal that names the next event."""
        if not self._left:
            reason = phrase(
                "The record stops before the game ends: event {number} is missing.",
                number=self._total + 1,
            )
            return Unsound(reason, self._total)
        index, entry = self._left[0]
        reason = phrase(
            "Event {number} (events[{index}], “{type}”) is wrong: {why}.",
            number=index + 1,
            index=index,
            type=entry["type"],
            why=why,
        )
        return Unsound(reason, index)

    def _compare(
        self, found: RecordedEvent, expected: RecordedEvent, unordered: Sequence[str]
    ) -> None:
        for name, value in expected.items():
            if not _same(found.get(name), value, any_order=name in unordered):
                field, stated, due = _wrong_part(name, found.get(name), value)
                raise self.wrong(
                    phrase(
                        "its {field} is {found}, but should be {expected}",
                        field=field,
                        found=_quoted(stated),
                        expected=json.dumps(due),
                    )
                )


def _shuffle(fairness: Fairness) -> FairShuffle:
    shuffle = FairShuffle(fairness.seed, fairness.cuts)
    if not re.fullmatch("[0-9a-fA-F]{64}", shuffle.seed):
        raise Unsound(phrase("The seed is not 64 hex digits."))
    if shuffle.commitment != fairness.commitment.lower():
        raise Unsound(phrase("The seed does not match the commitment."))
    return shuffle


def _rules(game: AnyGame, record: Record) -> Struct:
    """Read as if a host had typed them, so that a record can claim no rules that a table cannot."""
    unit = "" if record.rules.get(CURRENCY.name) == Currency.TOKENS else "c"
    typed = {
        setting.name: _quoted(value).strip('"').removesuffix(".0") + (unit if setting.money else "")
        for setting in game.settings
        if (value := record.rules.get(setting.name)) is not None
    }
    try:
        check_player_count(game, len(record.players))
        rules: Struct = game.rules(typed, len(record.players))
    except Refused as refusal:
        raise Unsound(phrase("No table plays by these rules. {why}", why=refusal.reason)) from None
    return rules


def _next_move(match: Match, entries: _Entries, players: int) -> Match:
    if entries and (answer := recover(match, entries.ahead(), players)):
        return match.answer(*answer)
    raise entries.wrong(phrase("the rules do not allow it here"))


def _same(found: object, expected: object, *, any_order: bool = False) -> bool:
    if not (isinstance(found, list) and isinstance(expected, list)):
        return found == expected and isinstance(found, bool) == isinstance(expected, bool)
    if any_order and any(all(isinstance(i, kind) for i in found) for kind in (int | float, str)):
        found, expected = sorted(found), sorted(expected)
    return len(found) == len(expected) and all(map(_same, found, expected))


def _wrong_part(name: str, found: object, expected: object) -> tuple[str, object, object]:
    """In lists of lists, the first innermost one that differs: `cards[1][2]` is a card's row."""
    if isinstance(found, list) and isinstance(expected, list):
        for index, (stated, due) in enumerate(zip_longest(found, expected)):
            if isinstance(due, list) and not _same(stated, due):
                return _wrong_part(f"{name}[{index}]", stated, due)
    return name, found, expected


def _quoted(value: object) -> str:
    """A value from a record, safe to print however long or deep it is."""
    items = value if isinstance(value, list) else [value]
    if any(isinstance(item, list | dict) for item in items):
        return "{…}"
    return excerpt(json.dumps(value), 120)
