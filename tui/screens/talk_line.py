"""The table's line: something to say, a command after a slash, or a number for a move."""

from collections.abc import Callable

from textual import events

from engine.games.protocol import Prompt
from engine.hub import due_prompt
from engine.phrases import Refused, phrase
from engine.presentation.actions.typed import completion, is_a_move, run_command
from engine.presentation.commands.moves import number_means
from engine.presentation.session.attention import Attention
from engine.presentation.session.session import Session
from engine.presentation.words.lines import KeyHint, Kind
from tui.felt.felt import Felt
from tui.felt.typing_line import TypingLine
from tui.internals.keyboard import text_of
from tui.screens.base import SessionApp

TOO_SOON = phrase("That was too soon: have a look, then press again.")


class TalkLine:
    """It takes a row of the screen only while there is something in it."""

    def __init__(
        self, session: Session, felt: Felt, attention: Attention, tell: Callable[[str, Kind], None]
    ) -> None:
        self._session, self._felt, self._attention, self._tell = session, felt, attention, tell
        self._seen: tuple[Prompt, ...] = ()
        """What I was being asked when the line began. A number answers nothing later."""

    def open(self, text: str = "", *, selected: bool = False) -> TypingLine:
        hint = self._session.lang.tr("Say something, or type /help")
        most = self._session.visitor.limits.line_characters
        line = self._felt.typing = TypingLine(text, hint, most, selected=selected)
        self._seen = self._attention.seen.place.prompts
        self._suggest(line)
        return line

    async def takes(self, app: SessionApp, event: events.Key) -> bool:
        """Whether the key was the line's. If not, it is the table's."""
        line, key, character = self._felt.typing, event.key, text_of(event)
        if line is None or not line.text or (line.selected and character):
            if character in ("", " ", "?"):
                self.close()
                return False
            self._felt.dismiss()
            line = self.open()
        if key == "enter":
            await self.send(app)
        elif key == "tab" and not line.text.startswith("/"):
            return False
        elif key == "tab":
            self.complete()
        else:
            line.press(key, character)
            if not app.types_on:
                self._suggest(line)
            if key == "escape" or not line.text:
                self.close()
        return True

    def close(self) -> None:
        self._felt.typing = None
        self._felt.dismiss()

    def complete(self) -> None:
        if line := self._felt.typing:
            rest = self._completion(line)[0]
            line.press("end")
            line.insert(rest if " " in line.text else f"{rest} ")
            self._suggest(line)

    async def send(self, app: SessionApp) -> None:
        text = self._felt.typing.text.strip() if self._felt.typing else ""
        self.close()
        self._attention.send(app.arrived_at)
        prompts = self._attention.seen.place.prompts
        if text.startswith("/"):
            if refusal := await self._run(app, text[1:], prompts):
                self._give_back(text, refusal)
        elif is_a_move(text, self._session.situation):
            due = due_prompt(self._session.visitor.current.place.prompts)
            if due and due not in self._seen:
                self._tell(self._session.lang.say(TOO_SOON), Kind.ALERT)
            elif refusal := await self._run(app, text, self._seen):
                self._tell(refusal, Kind.ALERT)
        elif text:
            try:
                self._session.visitor.say(text)
            except Refused as refused:
                self._give_back(text, self._session.lang.say(refused.reason))

    def _give_back(self, text: str, why: str) -> None:
        """A refused line stays, selected: Enter sends it again, and typing replaces it."""
        self.open(text, selected=True)
        self._tell(why, Kind.ALERT)

    def _completion(self, line: TypingLine) -> tuple[str, str]:
        if not line.text.startswith("/"):
            return "", ""
        return completion(line.text[1:], self._session.situation, self._session.lang)

    def _suggest(self, line: TypingLine) -> None:
        line.suggestion = "".join(self._completion(line))

    async def _run(self, app: SessionApp, text: str, prompts: tuple[Prompt, ...]) -> str:
        """Gives the reason, if it is refused."""
        reply = await run_command(self._session, text, prompts=prompts)
        if reply.refused:
            return "\n".join(reply.lines)
        if reply.quit:
            app.exit()
        elif reply.secret:
            self._felt.whisper = " ".join(reply.lines)
        elif reply.on_screen:
            await app.attempt(reply.on_screen)
        elif reply.lines:
            self._tell("\n".join(reply.lines), Kind.TABLE)
        return ""


def keys_while_typing(text: str, session: Session) -> tuple[KeyHint, ...]:
    """The footer says beforehand what Enter will make of the line."""
    tr = session.lang.tr
    clear = KeyHint("esc", tr("Clear"), "cancel")
    if text.startswith("/"):
        complete = KeyHint("tab", tr("Complete"), "complete", 1)
        return KeyHint(tr("enter"), tr("Do it"), "send"), complete, clear
    does = tr("Send")
    if is_a_move(text.strip(), session.situation):
        does = number_means(text.strip(), session) or tr("Make the move")
    return KeyHint(tr("enter"), does, "send"), clear
