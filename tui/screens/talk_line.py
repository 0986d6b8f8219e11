"""The table's talk line: something to say, or a command after a slash."""

from collections.abc import Callable

from textual import events

from engine.phrases import Refused
from engine.presentation.actions.typed import run_command
from engine.presentation.session.attention import Attention
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Kind
from tui.felt.felt import Felt
from tui.felt.typing_line import TypingLine
from tui.screens.base import SessionApp
from tui.screens.words_or_keys import began_with_t

_IN_ONE_GO = 0.3


class TalkLine:
    def __init__(
        self, session: Session, felt: Felt, attention: Attention, tell: Callable[[str, Kind], None]
    ) -> None:
        self._session, self._felt, self._attention, self._tell = session, felt, attention, tell
        self._draft = ""
        self._opener = ""
        """The letter that opened the line, until the first word shows whether it belongs to it."""
        self._opened_at = 0.0
        self._in_one_go = False

    def open(self, begun: str = "", opener: str = "", at: float = 0.0) -> TypingLine:
        """An unsent line comes back selected: Enter sends it, and typing replaces it."""
        hint = self._session.lang.tr("Say something, or type /help")
        most = self._session.visitor.limits.line_characters
        line = self._felt.typing = TypingLine(begun or self._draft, hint, most, selected=not begun)
        self._opener, self._opened_at, self._in_one_go = opener, at, False
        return line

    async def press(self, app: SessionApp, line: TypingLine, event: events.Key) -> None:
        character = event.character if event.is_printable else None
        if character and character.isalpha():
            self._in_one_go |= app.arrived_at - self._opened_at < _IN_ONE_GO
        elif self._opener and (character != "'" or line.text):
            self._give_back_opener(line)
        if event.key == "enter":
            await self.send(app)
        elif event.key == "escape":
            self.close()
        else:
            line.press(event.key, character)

    def close(self) -> None:
        if line := self._felt.typing:
            self._draft = "" if line.text == "/" else line.text.strip()
            self._felt.typing = None
            self._felt.dismiss()

    async def send(self, app: SessionApp) -> None:
        self.close()
        text, self._draft = self._draft, ""
        if text.startswith("/"):
            await self._command(app, text[1:])
        elif text:
            try:
                self._session.visitor.say(text)
            except Refused as refusal:
                self._draft, lang = text, self._session.lang
                way_back = lang.tr("Press t to get your line back.")
                self._tell(f"{lang.say(refusal.reason)} {way_back}", Kind.ALERT)

    def _give_back_opener(self, line: TypingLine) -> None:
        word, self._opener = self._opener + line.text, ""
        if line.text != self._draft and began_with_t(word, in_one_go=self._in_one_go):
            line.press("ctrl+u")
            line.insert(word)

    async def _command(self, app: SessionApp, text: str) -> None:
        reply = await run_command(self._session, text, prompts=self._attention.seen.place.prompts)
        if reply.quit:
            app.exit()
        elif reply.refused:
            self._draft = f"/{text}"
            self._tell("\n".join(reply.lines), Kind.ALERT)
        elif reply.secret:
            self._felt.whisper = " ".join(reply.lines)
        elif reply.on_screen:
            await app.attempt(reply.on_screen)
        else:
            self._tell("\n".join(reply.lines), Kind.TABLE)
