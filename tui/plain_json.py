"""Plain mode for programs: the same commands in, and one JSON object a line out."""

from collections.abc import Iterator

from engine.games.match import Beat
from engine.games.protocol import GO, TABLE, Prompt
from engine.hub import News, Notice, Phase, Update, Welcome, What
from engine.json_lines import commands_for, event_lines, moves_line, start_line, text_line
from engine.presentation.actions.typed import run_command
from engine.presentation.narration.events import narrate
from engine.presentation.narration.overview import names_at
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.session import Session
from tui.plain import Voice, Write
from tui.plain_input import Lines


class JsonVoice(Voice):
    def __init__(self, session: Session, typed: Lines, write: Write) -> None:
        super().__init__(session, typed, write)
        self._following: tuple[str, int | None] | None = None
        """The game and the seat of the last `start`, while every event since has been sent."""
        self._asked: tuple[Prompt, ...] = ()

    async def _run(self, line: str) -> Reply:
        if line.strip() == GO and self._asked and all(each.optional for each in self._asked):
            self._written += 1  # Letting it pass needs no answer.
            return Reply()
        return await run_command(self._session, line)

    async def _recount(self, updates: list[Update], *, has_gap: bool) -> None:
        if has_gap:
            self._following = None
        # All are made before any is sent, since the table does not wait for a slow reader.
        lines = [
            line for update in updates for each in update.events for line in self._of(each, update)
        ]
        for line in (*lines, *self._from_the_start(self._visitor.current)):
            await self._send(line)

    async def _remind(self, latest: Update, reminders: dict[object, str]) -> None:
        not_my_turn = {key: text for key, text in reminders.items() if not isinstance(key, Prompt)}
        await super()._remind(latest, not_my_turn)
        table, place = latest.table, latest.place
        # A host may answer for others too, but a program is asked only what is its own to answer.
        mine = tuple(each for each in place.prompts if each.seat in (*place.seats, TABLE))
        asked, self._asked = self._asked, mine
        if table and mine and mine != asked:
            own = [each for each in mine if each.seat in (mine[0].seat, TABLE)]
            await self._send(moves_line(commands_for(table.game, own, names_at(table))))

    def _spelled(self, text: str) -> str:
        return text_line(text)

    def _of(self, event: News | Beat, update: Update) -> Iterator[str]:
        if isinstance(event, Welcome):
            self._following = None
        elif isinstance(event, Beat):
            if self._following != _game_and_seat(update):
                return
            if recorded := event_lines([event.event]):
                yield from recorded
                return
        told = narrate(event, update, self._session.lang, self._session.venue)
        yield from (text_line(line.spelled_out()) for line in told)
        if event == Notice(What.STARTED):
            yield self._start(update)

    def _from_the_start(self, latest: Update) -> list[str]:
        """For someone who has come in the middle, or has missed some of it."""
        table = latest.table
        if table is None or latest.view is None or self._following == _game_and_seat(latest):
            return []
        if table.phase is Phase.FINISHED and not latest.place.seats:
            return []
        return [self._start(latest), *event_lines(self._visitor.witnessed())]

    def _start(self, update: Update) -> str:
        table = update.table
        assert table
        self._following, self._asked = _game_and_seat(update), ()
        return start_line(table.game, table.rules, names_at(table), self._following[1])


def _game_and_seat(update: Update) -> tuple[str, int | None]:
    """A keyboard that several share sees what a watcher does."""
    assert update.table
    seats = update.place.seats
    return update.table.game_id, seats[0] if len(seats) == 1 else None
