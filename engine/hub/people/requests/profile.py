"""Who I am: my name and my preferences."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from engine.hub.people import names, profiles
from engine.hub.people.requests.base import Requests
from engine.hub.state import Practice, Preferences
from engine.hub.tables import members
from engine.hub.tables.change import Change
from engine.hub.tables.table import Table
from engine.phrases import Refused
from engine.text.cleaning import clean_name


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

    @property
    def last_practice(self) -> Practice | None:
        """What I last chose to play against bots, to offer again."""
        return self._me.last_practice

    async def rename(self, typed: str) -> None:
        self._me.check_may_act()
        name = clean_name(typed, self._services.limits.name_columns)
        if table := self._me.table:
            self._check_voice(table)
            self._rate_limits.allow_notice(self._me)
            await table.request(lambda: self._renaming(table, name))
        self._me.name, self._me.needs_name = name, False
        await profiles.save(self._lobby, self._me)

    async def prefer(self, **changes: Any) -> None:
        """Change some fields of `preferences`."""
        self._me.preferences = replace(self._me.preferences, **changes)
        if table := self._me.table:
            table.changed(table)
            if self._me.is_guest:
                # As with a profile, a failing disk must not keep anyone from their language.
                with suppress(Refused):
                    await self._request_limited(table, lambda: self._keeping_preferences(table))
        await profiles.save(self._lobby, self._me)

    async def forget_me(self) -> None:
        """Erase my profile, and take my name out of my tables and their records."""
        await profiles.erase(self._lobby, self._me)

    def _renaming(self, table: Table, name: str) -> Change:
        return names.renaming(table, self._member_at(table), name)

    def _keeping_preferences(self, table: Table) -> Change:
        mine = self._me.preferences
        return Change(members.changed(table.state, self._member_at(table), preferences=mine))
