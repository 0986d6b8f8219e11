"""Who I am: my name, my preferences and my past games."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from engine.hub.journal import PastGame
from engine.hub.people import membership, names, profiles
from engine.hub.people.requests.base import Requests
from engine.hub.services import or_refuse
from engine.hub.state import Preferences
from engine.phrases import Refused
from engine.text.cleaning import clean_name

_PAST_GAMES = 50


class ProfileRequests(Requests):
    @property
    def name(self) -> str:
        return self._me.name

    @property
    def needs_name(self) -> bool:
        """Whether `name` is only a suggestion."""
        return self._me.needs_name

    @property
    def preferences(self) -> Preferences:
        return self._me.preferences

    @property
    def invited_lang(self) -> str | None:
        """The language of my personal invitation."""
        return self._me.invited_lang

    @property
    def table_lang(self) -> str | None:
        """The language of the table that I am at, or on my way to."""
        table = self._me.mailbox.latest.table
        return table.options.lang if table else self._me.table_lang

    @property
    def last_settings(self) -> Mapping[str, Mapping[str, str]]:
        """What I last chose as a host, by game, to offer again."""
        return self._me.last_settings

    async def rename(self, typed: str) -> None:
        self._me.check_may_act()
        name = clean_name(typed, self._services.limits.name_columns)
        if table := self._me.table:
            self._check_voice(table)
            self._rate_limits.allow_notice(self._me)
            await table.request(lambda: names.renaming(table, self._me, name))
        self._me.name, self._me.needs_name = name, False
        await profiles.save(self._lobby, self._me)

    async def prefer(self, **changes: Any) -> None:
        """Change some fields of `preferences`."""
        self._me.preferences = replace(self._me.preferences, **changes)
        if table := self._me.table:
            table.changed(table)
            if self._me.is_guest and table.holds(self._me.person):
                # As with a profile, a failing disk must not keep anyone from their language.
                with suppress(Refused):
                    await self._request_limited(
                        table, lambda: membership.keeping_preferences(table.state, self._me)
                    )
        await profiles.save(self._lobby, self._me)

    async def past_games(self) -> list[PastGame]:
        return await or_refuse(self._services.journal.past_games(self._me.person, _PAST_GAMES))

    async def forget_me(self) -> None:
        """Erase my name, preferences and list of games. Tables and records keep the name."""
        await profiles.erase(self._lobby, self._me)
