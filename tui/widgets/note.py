"""A few words that take no room while there are none."""

from textual.content import Content
from textual.widgets import Static


class Note(Static):
    def __init__(self, text: str = "", classes: str | None = None) -> None:
        super().__init__(Content(text), classes=classes, markup=False)
        self.text = text
        if not text:
            self.display = False

    def show(self, text: str) -> None:
        if text != self.text:
            self.text, self.display = text, bool(text)
            self.update(Content(text))
