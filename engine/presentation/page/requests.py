"""All that a page can send. A button carries its own request, which the page only hands back."""

from msgspec import Struct

from engine.games.protocol import Move, Prompt
from engine.presentation.tableau.model import Part


class Answer(Struct, frozen=True, array_like=True):
    """A move, and the prompt that was on the page when it was tapped."""

    ticket: str
    seat: int
    verb: str
    target: int | None
    cards: tuple[str, ...] = ()

    @classmethod
    def to(cls, prompt: Prompt, move: Move) -> "Answer":
        return cls(prompt.ticket, prompt.seat, move.verb, move.target, move.cards)


class Request(Part, frozen=True, forbid_unknown_fields=True):
    """One thing to do. Only `command` is public."""

    command: str | None = None
    """Any line of plain mode."""
    sit: str | None = None
    """Come in, under this name if one was asked for."""
    move: Answer | None = None
    action: str | None = None
    """One from the table of actions, with `text` for what would be typed after it."""
    talk: str | None = None
    """From the talk field, where a line that starts with / is a command."""
    seen: str = ""
    """With `talk`: the ticket of the turn that the page was showing."""
    number: int = 0
    """With `talk`: from 1, so that a line which is sent again is said only once."""
    shows_talk: bool | None = None
    """A television's switch."""
    replay: str | None = None
    """A control of the replay that is showing."""
    sound: bool | None = None
    lang: str | None = None
    dialog: int | None = None
    """The dialog that was on the page. With nothing else, it is closed."""
    item: int | None = None
    """With its label for `text`, since a list may have changed under the finger."""
    field: str | None = None
    """Of a form, with its value for `text`."""
    submit: bool = False
    to_table: bool = False
    """Close those beneath it too."""
    text: str = ""


class Button(Part, frozen=True):
    label: str
    send: Request | None = None
    """None while it cannot be pressed; in a menu, for a heading."""
    detail: str = ""
    icon: str = ""
    """Over the label: in a menu always, and at the table where there is little room."""
    is_main: bool = False
    """Among the answers to a question, the yes."""
    confirm: str = ""
    """An amount only chooses. This is what the large button then says, and it makes the move."""
