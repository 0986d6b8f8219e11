"""Everything that one connection can ask of the hub. A request that fails raises `Refused`."""

from collections.abc import Iterable

from engine.hub.clock import Clock
from engine.hub.limits import Limits
from engine.hub.news import News
from engine.hub.people.requests.coaching import CoachingRequests
from engine.hub.people.requests.hosting import Hosting
from engine.hub.people.requests.past import PastRequests
from engine.hub.people.requests.places import PlaceRequests
from engine.hub.people.requests.play import PlayRequests
from engine.hub.people.requests.profile import ProfileRequests
from engine.hub.people.requests.talk import TalkRequests
from engine.hub.tables.mailbox import Mailbox
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door, is_remembered
from engine.hub.views import Update
from engine.phrases import Phrase


class Visitor(
    ProfileRequests, PlaceRequests, PlayRequests, CoachingRequests, PastRequests, TalkRequests
):
    """Made by `Hub.connect`. Read `mailbox`; when it closes, show `farewell` and hang up."""

    @property
    def id(self) -> str:
        """What moderators call this connection."""
        return self._me.id

    @property
    def person(self) -> str:
        """A key's fingerprint, or a guest's id."""
        return self._me.person

    @property
    def is_guest(self) -> bool:
        """Has no key. A browser is a guest too."""
        return self._me.is_guest

    @property
    def is_remembered(self) -> bool:
        """Has a key or a cookie, and so a profile and past games."""
        return is_remembered(self._me.person)

    @property
    def secret(self) -> str | None:
        """What lets another device in as me, at the table where I am."""
        table, member = self._me.table, self._me.member
        return table.state.members[member].secret if table and member else None

    @property
    def door(self) -> Door:
        return self._me.door

    @property
    def clock(self) -> Clock:
        return self._services.clock

    @property
    def limits(self) -> Limits:
        return self._services.limits

    @property
    def mailbox(self) -> Mailbox:
        return self._me.mailbox

    @property
    def current(self) -> Update:
        """How things stand now, whatever is still uncollected."""
        return self._me.mailbox.latest

    @property
    def farewell(self) -> Phrase | None:
        """Why the hub ended this connection, once the mailbox is closed."""
        return self._me.farewell

    @property
    def last_active(self) -> float:
        """When `touch` was last called."""
        return self._me.last_active

    @property
    def table(self) -> Table | None:
        """The live table, hidden cards and all: for tests and tools. Screens read `current`."""
        return self._me.table

    @property
    def as_host(self) -> Hosting:
        return Hosting(self._lobby, self._me)

    def touch(self) -> None:
        """Call on every key and command: it is how the table knows that someone is there."""
        self._me.touch(self.clock.now())

    def tell(self, news: Iterable[News]) -> None:
        """Put news in my own mailbox."""
        self._me.tell(news)

    async def settled(self) -> None:
        """Wait until the table has made the moves that take no time (at instant speed)."""
        if table := self._me.table:
            await self._lobby.tables.settled(table)

    def close(self) -> None:
        """The connection is over. The seat is kept."""
        self._me.close()

    def dismiss(self, farewell: Phrase) -> None:
        """`close`, with a last word for the screen to show."""
        self._me.dismiss(farewell)
