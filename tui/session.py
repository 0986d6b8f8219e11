"""One person at one terminal: what both the full screen and plain mode start from."""

from dataclasses import dataclass

from engine.hub.visitor import Visitor
from tui.art.palette import Depth, Look
from tui.language import Language, language

_SSH_PORT = 22
_DEPTHS = {"true": Depth.TRUE, "256": Depth.XTERM, "16": Depth.ANSI, "none": Depth.NONE}


@dataclass(frozen=True)
class Venue:
    """Where friends reach this server."""

    host: str
    port: int
    fingerprint: str

    def line(self, user: str = "", command: str = "") -> str:
        """The `ssh` line for a table's code, a guest's secret, or the lobby."""
        port = "" if self.port == _SSH_PORT else f" -p {self.port}"
        target = f"{user}@{self.host}" if user else self.host
        return f"ssh{port} {target} {command}".rstrip()


@dataclass(frozen=True)
class Session:
    visitor: Visitor
    venue: Venue | None
    """None in a local game, which has no invitations."""
    default_lang: str = "en"
    default_look: Look = Look()  # noqa: RUF009 (a named tuple is immutable)

    @property
    def lang(self) -> Language:
        return language(self.visitor.preferences.lang or self.default_lang)

    @property
    def look(self) -> Look:
        chosen = self.visitor.preferences
        return Look(
            _DEPTHS[chosen.colours] if chosen.colours else self.default_look.depth,
            self.default_look.ascii if chosen.ascii is None else chosen.ascii,
        )
