"""What moderators have decided (bans, mutes, a lockdown, a drain), and what they decide on."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Coroutine, Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.hub.journal import REPORTS_SHOWN, AuditEntry, HouseRules, JournalError, Report, Sanction
from engine.hub.refusals import Banned
from engine.hub.services import Services, or_refuse
from engine.hub.tables.viewer import Viewer
from engine.hub.tasks import for_everybody
from engine.phrases import Phrase, Refused, phrase, plural

_log = logging.getLogger("tavolata.hub")
_DEPARTED_KEPT = 2000


class Contact(Struct, frozen=True):
    """Enough of a connection to ban it by."""

    id: str
    name: str
    person: str
    address: str


class Sanctions:
    def __init__(self, services: Services) -> None:
        self._clock, self._journal = services.clock, services.journal
        self.rules = HouseRules()
        self.draining = False
        self.reports: deque[Report] = deque(maxlen=REPORTS_SHOWN)
        self.departed: deque[Contact] = deque(maxlen=_DEPARTED_KEPT)
        """So that hanging up is no way to dodge a ban."""
        self._amending = asyncio.Lock()
        self._storing: set[asyncio.Task[None]] = set()

    def file(self, report: Report) -> None:
        """Moderators see it at once, even if the disk is failing."""
        self.reports.append(report)
        self._in_background(self._store(replace(report, chat=())))

    def pass_on_mute(self, person: str, heir: str) -> None:
        """To the member whom they have come as. It holds even if the disk is failing."""

        async def passing_on() -> None:
            async with self._amending:
                mutes = self.rules.mutes
                passed = (replace(m, heir=heir) if m.person == person else m for m in mutes)
                self.rules = replace(self.rules, mutes=tuple(passed))
                await self._store(self.rules)

        if any(mute.person == person and mute.heir != heir for mute in self.rules.mutes):
            self._in_background(passing_on())

    async def amend(
        self, entry: AuditEntry, edit: Callable[[HouseRules], HouseRules] | None
    ) -> None:
        """Record a moderator's action, and whatever it changes in the house rules."""
        _log.info("moderator acted action=%s by=%r", entry.action, entry.moderator)
        async with self._amending:
            rules = edit(self.rules) if edit else self.rules
            await or_refuse(self._journal.write([entry, rules] if edit else [entry]))
            self.rules = rules

    def check_ban(self, person: str | None, address: str) -> None:
        for ban in self.in_force(self.rules.bans):
            if self.falls_on(ban, person, address):
                raise Banned(self.banned(ban))

    def falls_on(self, sanction: Sanction, person: str | None, address: str) -> bool:
        return sanction.is_for(person) or sanction.address == address

    def banned(self, ban: Sanction) -> Phrase:
        if ban.until is None:
            return phrase(
                "You are banned from this server: if it is a mistake, tell whoever runs it."
            )
        return plural(
            "You are banned from this server for {n} more minute.",
            "You are banned from this server for {n} more minutes.",
            math.ceil((ban.until - self._clock.now()) / 60),
        )

    def is_muted(self, viewer: Viewer) -> bool:
        return any(m.is_for(viewer.person, viewer.member) for m in self.in_force(self.rules.mutes))

    def in_force(self, sanctions: Iterable[Sanction]) -> tuple[Sanction, ...]:
        now = self._clock.now()
        return tuple(each for each in sanctions if each.until is None or each.until > now)

    def check_open_for_games(self) -> None:
        if self.draining:
            raise Refused(phrase("The server is about to restart: no new games until it is back."))

    def is_stranger(self, viewer: Viewer) -> bool:
        """In a lockdown: a guest, or a key that was not known before it began."""
        since = self.rules.lockdown_since
        profile = None if viewer.is_guest else viewer.profile
        return since is not None and (profile is None or profile.since >= since)

    def by_invitation_only(self) -> Refused:
        return Refused(phrase("For now, newcomers need an invitation to a private table."))

    def check_voice(self, viewer: Viewer) -> None:
        if self.is_muted(viewer):
            raise Refused(phrase("A moderator has muted you."))

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = for_everybody(work)
        self._storing.add(task)
        task.add_done_callback(self._storing.discard)

    async def _store(self, entry: Report | HouseRules) -> None:
        try:
            await self._journal.write([entry])
        except JournalError:
            what = "a report" if isinstance(entry, Report) else "a mute"
            _log.warning("%s could not be stored, and will not outlast a restart", what)
