"""Company: talking, reacting, ignoring and reporting."""

from collections.abc import Mapping

from engine.hub.journal import Report
from engine.hub.news import Advice, Reacted, Reaction, Said
from engine.hub.people import names
from engine.hub.people.requests.base import Requests
from engine.hub.tables import members
from engine.hub.tables.table import Table
from engine.phrases import Refused, phrase
from engine.text.cleaning import clean_line, clean_words

_MOST_IGNORED = 200
_LINES_QUOTED = 5


class TalkRequests(Requests):
    @property
    def ignored(self) -> Mapping[str, str]:
        """The members whom I have muted for myself, and their names."""
        return self._me.ignored

    def say(self, typed: str) -> None:
        table, text, most = (
            self._speaking(),
            clean_words(typed),
            self._services.limits.line_characters,
        )
        if len(text) > most:
            self._me.tell([Advice(phrase("Your line was cut to {most} characters.", most=most))])
        table.tell(self._me, Said(table.name_of(self._me), text[:most]))

    def react(self, reaction: Reaction) -> None:
        table = self._speaking()
        table.tell(self._me, Reacted(table.name_of(self._me), reaction))

    def chat_history(self) -> list[Said]:
        """What has been said since I first came."""
        table, me = self._me.table, self._me
        return table.talk.since_coming(table.state, me.member, me.ignored) if table else []

    def ignore(self, name: str, on: bool = True) -> str:
        """Mute somebody for myself alone. Returns their name as the table spells it."""
        member, name = names.find_speaker(self._me.at_table(), name)
        if member == self._me.member:
            raise Refused(phrase("You cannot mute yourself."))
        self._me.ignored.pop(member, None)
        if on and len(self._me.ignored) < _MOST_IGNORED:
            self._me.ignored[member] = name
        return name

    def report(self, name: str, reason: str) -> None:
        """Tell the moderators about somebody at my table."""
        table = self._me.at_table()
        member, name = names.find_speaker(table, name)
        self._rate_limits.allow_notice(self._me)
        reason = clean_line(reason)[: self._services.limits.line_characters]
        chat = tuple(line.text for line in table.talk.lines if line.member == member)
        window = table.attendance.window(member)
        devices = [window.person] if window else members.ways_to(table.state, member)
        about_id = next(
            (each.id for each in self._lobby.contacts() if each.person in devices), None
        )
        by, now = table.name_of(self._me), self._services.clock.now()
        report = Report(now, table.state.code, by, name, about_id, reason, chat[-_LINES_QUOTED:])
        self._lobby.sanctions.file(report)

    def _speaking(self) -> Table:
        table = self._me.at_table()
        self._check_voice(table)
        self._rate_limits.allow_talk(self._me)
        return table
