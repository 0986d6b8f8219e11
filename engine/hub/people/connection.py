"""The hub's own side of a `Visitor`: all that front ends have no business with."""

from collections.abc import Callable

from engine.hub import codes
from engine.hub.guards.sanctions import Contact
from engine.hub.news import Arrival, Welcome
from engine.hub.people import membership
from engine.hub.services import Services
from engine.hub.state import Preferences, Profile
from engine.hub.tables.mailbox import Mailbox
from engine.hub.tables.table import Table
from engine.hub.tables.viewer import Door, Viewer
from engine.hub.views import MyTable, Review
from engine.phrases import Phrase, Refused, phrase


class Connection(Viewer):
    def __init__(
        self,
        services: Services,
        person: str,
        name: str,
        address: str,
        *,
        invitation: str | None = None,
        profile: Profile | None = None,
        door: Door = Door.SSH,
    ) -> None:
        mailbox = Mailbox(services.limits.mailbox)
        super().__init__(person, name, address, mailbox, services.clock.now())
        self.id = codes.new_id(6)
        self.invitation = invitation
        """The code or the secret that they came with."""
        self.door = door
        self.invited_lang: str | None = None
        """That of their personal invitation."""
        self.table_lang: str | None = None
        """That of the table which they are on their way to."""
        self.sleeping_tables: dict[str, MyTable] = {}
        """Those of mine that have gone to sleep since I came, by id."""
        self.unconfirmed: str | None = None
        """Another member's secret, which has been opened and is waiting for a yes."""
        self.wrong_guess: str | None = None
        """An `invitation` that opens nothing, and has been counted as wrong already."""
        self.profile = profile
        self.profile_is_stored = profile is not None
        self.preferences = profile.preferences if profile else Preferences()
        self.last_settings = dict(profile.settings) if profile else {}
        self.last_practice = profile.practice if profile else None
        self.review: Review | None = None
        self.needs_name = not (profile and profile.name)
        self.has_entered = False
        """Whether it has ever asked to come to a table."""
        self.on_close: Callable[[Connection], None] = lambda _: None
        self._table: Table | None = None

    @property
    def table(self) -> Table | None:
        return self._table if self._table and self._table.has(self) else None

    @property
    def contact(self) -> Contact:
        name = self.mailbox.latest.place.name or self.name
        return Contact(self.id, name, self.person, self.address)

    def check_may_act(self) -> None:
        if self.door is Door.TV:
            raise Refused(phrase("A television only shows the table."))

    def at_table(self) -> Table:
        self.check_may_act()
        table = self.table
        if table is None or self.unseen:
            raise Refused(phrase("You are not at a table: open one or join one first."))
        return table

    def touch(self, now: float) -> None:
        self.last_active = now
        if table := self.table:
            table.wake(self)

    def attach(self, table: Table, member: str) -> None:
        """For when the table is about to welcome this connection."""
        if self.table is not table:
            self.detach()
        elif self.member != member:
            membership.detach(table, self)
        self._table, self.table_lang, self.member = table, None, member
        known = table.state.members[member]
        self.invited_lang = known.invited_lang
        self.take_preferences(known.preferences)

    def attach_unseen(self, table: Table) -> None:
        """For a moderator's console."""
        self.unseen, self._table = True, table
        table.welcome(self, self.name, Welcome(Arrival.WATCHING))
        table.post()

    def detach(self) -> None:
        """From its table, which keeps any place that the member holds."""
        if table := self.table:
            membership.detach(table, self)
        self._table = None

    def close(self) -> None:
        self.mailbox.close()
        self.detach()
        self.on_close(self)

    def dismiss(self, farewell: Phrase) -> None:
        super().dismiss(farewell)
        self.close()
