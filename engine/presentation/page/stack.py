"""The dialogs that one page has open, and what comes of pressing things in them."""

from dataclasses import dataclass, replace as copy
from functools import partial

from msgspec.structs import replace

from engine.games.protocol import BadSetting
from engine.phrases import Phrase, Refused
from engine.presentation.dialogs.records import checking
from engine.presentation.dialogs.setup import SetUp
from engine.presentation.page.forms import ANSWER, Form, form_of
from engine.presentation.page.menus import in_lobby
from engine.presentation.page.replays import CHECK, CLOSE, PageReplay
from engine.presentation.page.requests import Request
from engine.presentation.session.dialog_kinds import (
    Act,
    Dialog,
    Item,
    Menu,
    Question,
    Reply,
    Sheet,
    result_of,
)
from engine.presentation.session.replay import Replay
from engine.presentation.session.session import Session

LOBBY = 0
"""The number of the lobby's own menu, which lies under all dialogs."""

_DEEPEST = 8
_LONGEST_NOTE = 140


@dataclass
class _Open:
    number: int
    dialog: Dialog
    error: str = ""
    at_fault: str = ""


class DialogStack:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._open: list[_Open] = []
        self._opened = LOBBY
        self.replay: PageReplay | None = None
        """It lies under any dialog, in place of the table."""

    def __bool__(self) -> bool:
        return bool(self._open)

    def clear(self) -> None:
        self._open.clear()

    def close_replay(self) -> None:
        if self.replay:
            self.replay.replay.pause()
        self.replay = None

    async def control_replay(self, control: str) -> Reply | None:
        if self.replay and control == CHECK:
            return await self.attempt(partial(checking, self._session, self.replay.replay.record))
        if self.replay and control != CLOSE:
            self.replay.replay.do(control)
        else:
            self.close_replay()
        return None

    def form(self) -> Form | None:
        """The top one, as things stand now."""
        if not self._open:
            return None
        top = self._open[-1]
        form = form_of(top.number, top.dialog, self._session.lang)
        return replace(form, error=top.error, at_fault=top.at_fault)

    async def attempt(self, act: Act, heading: Phrase | str = "") -> Reply | None:
        """Open whatever it leads to. Gives what is left to say in passing."""
        return self._present(await self._result(act), heading)

    async def handle(self, request: Request) -> Reply | None:
        """What was pressed in a dialog that has since gone does nothing."""
        if request.dialog == LOBBY and not (self._open or self._session.visitor.current.table):
            item = _find(in_lobby(self._session), request)
            return await self.attempt(item.act, item.label) if item and item.act else None
        if not self._open or self._open[-1].number != request.dialog:
            return None
        top = self._open[-1]
        if request.field is not None:
            self._fill(top, request.field, request.text)
        elif request.submit:
            return await self._submit(top)
        elif request.to_table:
            self.clear()
        elif request.item is None:
            self._open.pop()
        elif (item := _find(top.dialog, request)) and item.act:
            return await self._act(top, item.act, item.label, stays=item.stays)
        return None

    def _fill(self, top: _Open, field: str, value: str) -> None:
        top.error = top.at_fault = ""
        if isinstance(top.dialog, SetUp):
            top.dialog.fill(field, value)
        elif isinstance(top.dialog, Question):
            top.dialog = copy(top.dialog, value=value)

    async def _submit(self, top: _Open) -> Reply | None:
        dialog = top.dialog
        if isinstance(dialog, Question):
            top.at_fault = ANSWER
            return await self._act(top, partial(dialog.answer, dialog.value), dialog.heading)
        return await self._act(top, dialog.submit, "") if isinstance(dialog, SetUp) else None

    async def _act(
        self, top: _Open, act: Act, heading: Phrase | str, *, stays: bool = False
    ) -> Reply | None:
        """A refusal leaves the dialog open, with what was typed."""
        result = await self._result(act, top)
        if isinstance(result, Reply) and result.refused:
            top.error = " ".join(result.lines)
            return None
        top.error = top.at_fault = ""
        if not stays and top in self._open:
            self._open.remove(top)
        return self._present(result, heading)

    async def _result(self, act: Act, top: _Open | None = None) -> Dialog | Reply | None:
        try:
            return await result_of(act)
        except Refused as refusal:
            if top and isinstance(refusal, BadSetting):
                top.at_fault = refusal.setting or ""
            return Reply([self._session.lang.say(refusal.reason)], refused=True)

    def _present(self, result: Dialog | Reply | None, heading: Phrase | str) -> Reply | None:
        if isinstance(result, Reply):
            lines = result.lines
            is_short = len(lines) <= 1 and sum(map(len, lines)) <= _LONGEST_NOTE
            if result.refused or result.quit or is_short:
                return result
            result = Sheet(heading or "Tavolata", lambda: lines)
        if isinstance(result, Replay):
            self.close_replay()
            self._open, self.replay = [], PageReplay(self._session, result)
        elif result:
            self._opened += 1
            self._open = [*self._open[1 - _DEEPEST :], _Open(self._opened, result)]
        return None


def _find(dialog: Dialog, request: Request) -> Item | None:
    """By its label. Its position only tells namesakes apart."""
    items = dialog.items() if isinstance(dialog, Menu | Sheet) else ()
    found = {n: item for n, item in enumerate(items) if item.act and item.label == request.text}
    return found.get(request.item or 0) or next(iter(found.values()), None)
