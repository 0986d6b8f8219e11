"""What the console's screens may ask of its app, which they never import."""

from typing import Protocol

from engine.presentation.session.dialog_kinds import Act, Dialog
from tui.console.context import ConsoleContext
from tui.console.parsing import CommandCall


class Controller(Protocol):
    context: ConsoleContext

    async def attempt(self, act: Act) -> bool:
        """Do something, or show why not."""

    def attempt_later(self, act: Act) -> None:
        """The same, once the dialog that asks has closed."""

    async def propose(self, call: CommandCall) -> None:
        """Show what a call asks to see; or perform it, after asking if it hurts."""

    async def perform(self, call: CommandCall) -> None:
        """Run a command with no question asked, and show its result."""

    def tell(self, text: str, *, good: bool = False) -> None: ...

    def open(self, dialog: Dialog) -> None: ...

    async def show_players_at(self, code: str) -> None: ...

    def back_to_main(self) -> None: ...
