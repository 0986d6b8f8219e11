"""A finished game, to step through with every card face up."""

import asyncio
from collections.abc import Callable, Iterator
from typing import Self

from msgspec.structs import replace

from engine import verify
from engine.games.match import Match
from engine.games.protocol import TABLE
from engine.hub import Alarm, Clock, Options, Phase, Presence, SeatView, TableView, Update
from engine.phrases import phrase
from engine.presentation.narration.events import narrate
from engine.presentation.narration.overview import names_at
from engine.presentation.session.dialog_kinds import Dialog
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Line
from engine.record import Record
from engine.text.cleaning import BOT_MARK, clean_line, shorten

_NAME_COLUMNS = 20
_MOVES_A_SLICE = 50
_STRIDE = 10
_BETWEEN_MOVES = 0.5


class Replay(Dialog):
    """A screen shows `update()`, and does so again whenever `changed` is called."""

    def __init__(self, record: Record, matches: list[Match], lang: Language, clock: Clock) -> None:
        super().__init__(phrase("Replay"))
        self.record, self._matches, self._clock = record, matches, clock
        self._table = _table_of(record, matches[0], lang)
        self.move = 0
        self.changed: Callable[[int], None] = lambda _: None
        """It is given the move that was on show before."""
        self._alarm: Alarm | None = None

    @classmethod
    async def of(cls, record: Record, lang: Language, clock: Clock) -> Self:
        """It plays a slice at a time, so that no table waits. A wrong record raises `Unsound`."""
        matches = []
        for match in verify.replay(record):
            matches.append(match)
            if len(matches) % _MOVES_A_SLICE == 0:
                await asyncio.sleep(0)
        return cls(record, matches, lang, clock)

    @property
    def moves(self) -> int:
        return len(self._matches) - 1

    @property
    def is_playing(self) -> bool:
        return self._alarm is not None

    def status(self, lang: Language) -> str:
        return lang.tr("Move {move} of {moves}", move=self.move, moves=self.moves)

    def update(self, move: int, tempo: float) -> Update:
        match = self._matches[move]
        due = tuple(prompt.seat for prompt in match.due if prompt.seat != TABLE)
        table = replace(self._table, due=due)
        if outcome := match.outcome:
            seed = self.record.fairness.seed
            table = replace(table, phase=Phase.FINISHED, outcome=outcome, seed=seed)
        beats = match.face_up(tempo)
        return Update(beats, table, view=beats[-1].view)

    def told(self, move: int, lang: Language) -> Iterator[Line]:
        """In sentences. After a deal they say what each player holds, as a screen would show."""
        update, match = self.update(move, 0), self._matches[move]
        names, words = names_at(self._table), words_of(match.game)
        for beat in update.events:
            yield from narrate(beat, update, lang, None)
        for seat, name in enumerate(names) if match.game.private_hands else ():
            if self._is_news(move, seat):
                for secret in words.secrets(match.view(seat), names, lang)[:1]:
                    yield Line(lang.tr("To {name} alone: {secret}", name=name, secret=secret))

    def _is_news(self, move: int, seat: int) -> bool:
        """Whether that move showed the seat a card that the others did not see."""
        match = self._matches[move]
        return any(match.game.witness(e, seat) != match.game.witness(e, None) for e in match.events)

    def do(self, control: str) -> None:
        """`play` runs it or pauses it. `next`, `back`, `skip`, `rewind`, `first`, `last` jump."""
        if control == "play" and not self.is_playing:
            self._play_on()
            return
        self.pause()
        here = self.move
        jumps = {"next": here + 1, "back": here - 1, "first": 0, "last": self.moves}
        jumps |= {"skip": here + _STRIDE, "rewind": here - _STRIDE}
        self._go_to(max(0, min(jumps.get(control, here), self.moves)))

    def pause(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None

    def _play_on(self) -> None:
        move, self._alarm = (self.move + 1) % len(self._matches), None
        if move < self.moves:
            seconds = sum(beat.seconds for beat in self._matches[move].beats(None))
            when = self._clock.now() + seconds + _BETWEEN_MOVES
            self._alarm = self._clock.call_at(when, self._play_on)
        self._go_to(move)

    def _go_to(self, move: int) -> None:
        before, self.move = self.move, move
        self.changed(before)


def _table_of(record: Record, match: Match, lang: Language) -> TableView:
    def seat(number: int, written: str) -> SeatView:
        name = shorten(clean_line(written).removesuffix(BOT_MARK), _NAME_COLUMNS)
        name = name or lang.tr("Seat {number}", number=number + 1)
        if number in record.bots or written.endswith(BOT_MARK):
            return SeatView(name + BOT_MARK, Presence.BOT)
        return SeatView(name, Presence.HERE)

    return TableView(
        code="",
        game=match.game,
        options=Options(timer=None),
        rules=match.view(None).rules,
        phase=Phase.PLAYING,
        seats=tuple(seat(number, name) for number, name in enumerate(record.players)),
        game_id=f"replay {record.id}",
        commitment=record.fairness.commitment,
        is_alone=True,
    )
