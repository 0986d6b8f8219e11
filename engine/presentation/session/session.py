"""One person at one screen: what every front end starts from."""

from dataclasses import dataclass, field
from typing import Protocol

from engine.hub import Update, Visitor
from engine.phrases import Refused, phrase
from engine.presentation.links.venue import Venue
from engine.presentation.session.bidding import Prices
from engine.presentation.session.dialog_kinds import Item
from engine.presentation.session.situation import Situation, situation_of
from engine.presentation.words.language import Language, language
from engine.presentation.words.lines import Controls


class PlayingOut(Protocol):
    @property
    def shown(self) -> Update: ...


class Device:
    """What only a front end knows about the thing that a person plays on."""

    def settings(self, session: "Session") -> list[Item]:
        """The preferences that mean something here alone."""
        return []

    async def save_record(self, game: str, record: bytes) -> str:
        """Write it to a new file, and give the file's name."""
        raise Refused(phrase("Only a local game can be saved to a file."))


@dataclass
class Session:
    visitor: Visitor
    venue: Venue | None
    """None in a local game, which has no invitations."""
    default_lang: str = "en"
    """The server's."""
    device: Device = field(default_factory=Device)
    playback: PlayingOut | None = None
    """Set by a screen that plays moves out, for as long as it shows a table."""
    client_lang: str | None = None
    """What the terminal or the browser asks for, if it is one of ours."""
    controls: Controls = Controls.KEYS
    prices: Prices = field(default_factory=Prices)
    """Each front end tells it what it shows. A bid is judged by that."""

    @property
    def lang(self) -> Language:
        visitor = self.visitor
        mine = visitor.preferences.lang or visitor.invited_lang or self.client_lang
        return language(mine or visitor.table_lang or self.default_lang)

    @property
    def shown(self) -> Update:
        """How things stand, less whatever the screen has yet to play out."""
        return self.playback.shown if self.playback else self.visitor.current

    @property
    def situation(self) -> Situation:
        return situation_of(self.visitor.current, online=self.venue is not None)
