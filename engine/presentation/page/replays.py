"""A replay on the page: it takes the table's place, and the table waits behind it."""

from msgspec.structs import replace

from engine.hub import Advice, Announcement, Notice, Said, Update, What, due_prompt
from engine.presentation.page.buttons import Buttons
from engine.presentation.page.requests import Button, Request
from engine.presentation.page.steps import Parts
from engine.presentation.session.replay import Replay
from engine.presentation.session.session import Session

CHECK, CLOSE = "check", "close"
"""Controls of the page's own, beside those of `Replay.do`."""


class PageReplay:
    def __init__(self, session: Session, replay: Replay) -> None:
        self._session, self.replay = session, replay
        self._behind = session.visitor.current
        self._moves = [replay.update(replay.move, 0)]
        self._jumps = 0
        replay.changed = self._changed

    def in_place_of(self, updates: list[Update]) -> list[Update] | None:
        """What to show, with the table's talk. None once the table needs this person back."""
        if any(map(self._calls_back, updates)):
            return None
        heard = (
            e for u in updates for e in u.events if isinstance(e, Said | Advice | Announcement)
        )
        moves, self._moves = self._moves, []
        return [*moves, replace(self.replay.update(self.replay.move, 0), events=tuple(heard))]

    def parts(self) -> Parts:
        tr, replay, table = self._session.lang.tr, self.replay, self._behind.table

        def button(label: str, control: str) -> Button:
            return Button(label, Request(replay=control))

        is_over = replay.move == replay.moves
        step = button(tr("First"), "first") if is_over else button(tr("Next"), "next")
        play = button(tr("Pause") if replay.is_playing else tr("Play"), "play")
        ways_out = button(tr("Close"), CLOSE), button(tr("Check the shuffle"), CHECK)
        return {
            "path": f"/{table.code}" if table else "/",
            "is_replay": True,
            "jumps": self._jumps,
            "name": tr("Replay"),
            "status": replay.status(self._session.lang),
            "controls": Buttons(step, (button(tr("Back"), "back"), play), actions=ways_out),
        }

    def _changed(self, before: int) -> None:
        """The next move is played out. Any other is shown as it ended."""
        replay = self.replay
        if replay.move != before:
            is_next = replay.move == before + 1
            self._jumps += not is_next
            self._moves.append(replay.update(replay.move, tempo=is_next))
        self._session.visitor.tell([])

    def _calls_back(self, update: Update) -> bool:
        has_moved = (update.table is None) != (self._behind.table is None)
        due = due_prompt(update.place.prompts)
        is_asked = due is not None and due not in self._behind.place.prompts
        return has_moved or is_asked or Notice(What.STARTED) in update.events
