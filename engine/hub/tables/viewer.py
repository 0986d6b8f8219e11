"""One connection, as a table knows it."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec.structs import replace

from engine.hub.news import News
from engine.hub.state import Preferences, Profile
from engine.hub.tables.mailbox import Mailbox
from engine.phrases import Phrase

GUEST = "guest:"
"""How the id of anyone who has no key begins."""
BROWSER = GUEST + "browser:"
"""A guest who is known from one visit to the next, by the hash of a cookie."""


class Door(StrEnum):
    SSH = "ssh"
    WEB = "web"
    TV = "tv"
    """A television, which shows one table and can ask for nothing."""


def is_remembered(person: str) -> bool:
    """Whether they will be known when they come again, and so have a profile and past games."""
    return person.startswith(BROWSER) or not person.startswith(GUEST)


class Viewer:
    def __init__(self, person: str, name: str, address: str, mailbox: Mailbox, now: float) -> None:
        self.person = person
        """The way in: a key's fingerprint, a browser, or a guest's id."""
        self.member = ""
        """Who they are at the table where they are."""
        self.door = Door.SSH
        self.name = name
        self.address = address
        self.mailbox = mailbox
        self.profile: Profile | None = None
        """None for someone who is not remembered, or has left nothing here yet."""
        self.preferences = Preferences()
        self.needs_name = False
        """Whether `name` is only a suggestion."""
        self.met: set[str] = set()
        """The games that they are known to have played."""
        self.last_active = now
        self.ignored: dict[str, str] = {}
        """The members whose talk this one has muted for themselves, and their names."""
        self.unseen = False
        """A moderator looking on: neither listed nor announced."""
        self.farewell: Phrase | None = None
        """Why the hub ended this connection, once the mailbox is closed."""

    @property
    def is_guest(self) -> bool:
        return self.person.startswith(GUEST)

    def take_preferences(self, preferences: Preferences | None) -> None:
        """Those that were kept with a member, unless this person has chosen their own."""
        if preferences and self.preferences == Preferences():
            self.preferences = preferences

    def tell(self, news: Iterable[News]) -> None:
        """News for this viewer alone, wherever they are."""
        self.mailbox.post(replace(self.mailbox.latest, events=tuple(news)))

    def dismiss(self, farewell: Phrase) -> None:
        """End the connection, with a last word."""
        self.farewell = self.farewell or farewell
        self.mailbox.close()
