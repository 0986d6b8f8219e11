"""What only the host may ask. The right is checked when the table takes the request."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from engine.bots import Level
from engine.games import find_game
from engine.hub.news import Notice, What
from engine.hub.options import read_lang, table_settings, tidy_settings
from engine.hub.people import claims, invitations, membership, names, profiles
from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby
from engine.hub.people.requests.base import Requests
from engine.hub.state import Phase, Pin, TableState
from engine.hub.tables import dealing, patience, seating
from engine.hub.tables.change import Change
from engine.hub.views import Invitation
from engine.phrases import Refused, phrase
from engine.text.cleaning import clean_line, clean_name, clean_words

_TITLE_CHARACTERS = 40


class Hosting(Requests):
    def __init__(self, lobby: Lobby, me: Connection) -> None:
        super().__init__(lobby, me)
        self._table = me.at_table()

    async def configure(self, game: str | None, settings: Mapping[str, str]) -> None:
        """Change some settings, or the game, before the start. An empty value means the default.

        The speed, the timer and `public` can also change during a game.
        """
        await self._ask(lambda state: self._configuring(state, game, settings))
        await self._remember_settings()

    async def add_bots(self, count: int = 1, level: Level = Level.REGULAR) -> None:
        table = self._table
        await self._ask(lambda state: seating.add_bots(state, count, level, names.in_use(table)))

    async def arrange(self, order: Sequence[str]) -> None:
        """Seat these players first, in this order."""
        await self._ask(lambda state: seating.arrange(state, order))

    async def pair(self, one: str, other: str) -> None:
        """Seat these two as partners."""
        await self._ask(lambda state: seating.pair(state, one, other))

    async def shuffle_seats(self) -> None:
        def shuffled(state: TableState) -> Change:
            order = [player.name for player in state.seats]
            return seating.arrange(state, secrets.SystemRandom().sample(order, len(order)))

        await self._ask(shuffled)

    async def pick_dealer(self, name: str) -> None:
        """For rules that let the host pick. Until then the pick is the host."""
        await self._ask(lambda state: seating.pick_dealer(state, name))

    async def start(self) -> None:
        def starting(state: TableState) -> Change:
            self._check_may_start()
            return dealing.start(
                state, self._services.clock.now(), self._services.times.evening_gap
            )

        await self._ask(starting, limited=False)

    async def pause(self) -> None:
        """Stop the game, or the countdown."""

        def pausing(state: TableState) -> Change:
            if self._table.countdown is not None:
                return Change(replace(state, wait=None), then=self._table.stop_countdown)
            if state.phase is not Phase.PLAYING or state.paused:
                raise Refused(phrase("There is no game going on to pause."))
            return Change(replace(state, paused=True), (Notice(What.PAUSED),))

        await self._ask(pausing)

    async def resume(self) -> None:
        """After a pause or a wait; or after a restart, without waiting for the others."""
        table = self._table

        def resuming(state: TableState) -> Change:
            if not (state.paused or table.restarted):
                if state.waited_for:
                    return patience.going_on(table, Notice(What.RESUMED))
                raise Refused(phrase("The game is not paused."))
            return Change(
                replace(state, paused=False, wait=None), (Notice(What.RESUMED),), then=go_on
            )

        def go_on() -> None:
            table.restarted = False

        await self._ask(resuming)

    def check_may_stop(self) -> None:
        """So that nobody is asked to confirm what would then be refused."""
        self._check_host()
        dealing.check_stoppable(self._table.state)

    async def stop(self, game_id: str | None = None) -> None:
        """End the game with no result: that very game, if it is named."""

        def stopping(state: TableState) -> Change:
            if game_id not in (None, state.deal.id):
                raise Refused(phrase("That game is over already."))
            return dealing.stop(state, self._services.clock.now())

        await self._ask(stopping)

    async def be_patient(self, name: str, on: bool = True) -> None:
        """Free somebody from the timer."""
        await self._ask(lambda state: patience.untiming(state, name, on))

    async def play_for(self, name: str) -> None:
        await self._ask(lambda _: patience.playing_for(self._table, name), limited=False)

    async def pin(self, typed: str) -> None:
        """Keep a line in view; or, with no words, take it away."""

        def pinning(state: TableState) -> Change:
            if not clean_line(typed):
                if state.pin is None:
                    raise Refused(phrase("Nothing is pinned."))
                return Change(replace(state, pin=None), (Notice(What.UNPINNED),))
            text = clean_words(typed, self._services.limits.line_characters)
            self._check_voice(self._table)
            self._rate_limits.allow_talk(self._me)
            pin = Pin(self._table.name_of(self._me), text)
            # Told as talk is, so not to those who ignore me.
            notice = Notice(What.PINNED, pin.name, pin.text)
            return Change(replace(state, pin=pin), then=lambda: self._table.tell(self._me, notice))

        await self._ask(pinning)

    async def again(
        self, game: str | None = None, settings: Mapping[str, str] | None = None
    ) -> None:
        """Back to the waiting room, perhaps for another game, with a countdown."""
        table, me = self._table, self._me.member

        def rematch(state: TableState) -> Change:
            has_played = bool(state.last_game or state.evening.games) and table.countdown is None
            if state.phase is Phase.FINISHED:
                state = dealing.next_deal(state)
            elif state.phase is Phase.PLAYING or not has_played:
                raise Refused(phrase("A rematch comes after a game has ended."))
            self._check_may_start()
            if game or settings:
                state = self._configured(state, game, settings or {})
            reseated = seating.reseat(state, table.attendance.present())
            made_up = seating.make_up_the_number(reseated.state, names.in_use(table))
            news = (Notice(What.REMATCH), *reseated.news, *made_up.news)
            return Change(made_up.state, news, then=count_down)

        def count_down() -> None:
            # Alone, there is nobody to leave time for.
            seconds = self._services.times.countdown if table.attendance.people() - {me} else 0
            table.countdown = self._services.clock.now() + seconds

        await self._ask(rematch, limited=False)
        if game or settings:
            await self._remember_settings()

    async def hand_over(self, name: str) -> None:
        def handing_over(state: TableState) -> Change:
            if state.host != self._me.member:
                raise Refused(
                    phrase("A stand-in keeps the table for the host, and cannot give it.")
                )
            return seating.hand_host_to(state, name)

        await self._ask(handing_over)

    async def remove(self, name: str) -> None:
        """A bot, a player or a watcher. A person cannot come back to this table."""
        await self._ask(lambda _: membership.removing(self._table, self._me.member, name))

    async def mute(self, name: str, on: bool = True) -> None:
        def muting(state: TableState) -> Change:
            member, spelled = names.find_speaker(self._table, name)
            if on and member == self._me.member:
                raise Refused(phrase("You cannot mute yourself."))
            muted = (*(muted for muted in state.muted if muted != member), *[member] * on)
            notice = Notice(What.MUTED if on else What.UNMUTED, spelled)
            return Change(replace(state, muted=muted), (notice,))

        await self._ask(muting)

    async def lock(self, on: bool = True) -> None:
        """Let nobody new in. Members who have not left still come back."""
        notice = Notice(What.LOCKED if on else What.UNLOCKED)
        await self._ask(lambda state: Change(replace(state, locked=on), (notice,)))

    async def replace_code(self, *, watchers_stay: bool = False) -> None:
        """The old invitation lets nobody new in, and nobody is unseated."""
        code, table = await self._lobby.tables.unused_code(), self._table
        await self._ask(
            lambda _: membership.replacing_code(table, code, watchers_stay=watchers_stay)
        )

    async def set_title(self, typed: str) -> None:
        """Name the table; or, with no words, take its name away."""

        def naming(state: TableState) -> Change:
            if not clean_line(typed):
                return Change(replace(state, title=""), (Notice(What.UNTITLED),))
            self._check_voice(self._table)
            title = clean_words(typed, _TITLE_CHARACTERS)
            notice = Notice(What.TITLED, self._table.name_of(self._me), title)
            return Change(replace(state, title=title), (notice,))

        await self._ask(naming)

    async def new_evening(self) -> None:
        """A game that is in play becomes its first."""

        def beginning(state: TableState) -> Change:
            evening = replace(state.evening.following(), began=self._services.clock.now())
            return Change(replace(state, evening=evening), (Notice(What.NEW_EVENING),))

        await self._ask(beginning)

    async def answer_request(self, approve: bool, name: str | None = None) -> None:
        """Answer the oldest of `TableView.requests`, or that of the person named."""

        def answering(_: TableState) -> Change:
            asker = claims.find_asker(self._table, name)
            if not approve:
                return claims.denying(self._table, asker)
            claims.check_may_approve(self._table, self._me.member, asker)
            return claims.approving(self._table, asker)

        await self._ask(answering)

    def check_may_merge(self, first: str, second: str) -> tuple[str, str]:
        """Refuse as `merge` would, or give the names as the table spells them."""
        self._check_own_table()
        double, member = claims.check_merge(self._table, first, second)
        return double.name, member.name

    async def merge(self, first: str, second: str) -> None:
        """The first was really the second all along."""
        self._check_own_table()
        await self._ask(lambda _: claims.merging(self._table, first, second))

    def check_may_keep_seat(self, typed: str) -> str:
        """Refuse as `keep_seat` would, or give the name as it would be spelled."""
        self._check_own_table()
        self._check_voice(self._table)
        name = clean_name(typed, self._services.limits.name_columns)
        invitations.inviting(self._table, name, None, timed=True)
        return name

    async def keep_seat(self, typed: str, lang: str = "auto", *, timed: bool = True) -> Invitation:
        """Make a personal invitation."""
        name, code = self.check_may_keep_seat(typed), read_lang(lang)
        await self._ask(lambda _: invitations.inviting(self._table, name, code, timed=timed))
        return self.invitation_for(name)

    def invitation_for(self, name: str) -> Invitation:
        """Not for a stand-in: whoever holds it can see that player's cards."""
        self._check_own_table()
        member = invitations.find(self._table.state, name)
        return Invitation(member.name, member.secret, member.invited_lang)

    async def withdraw_invitation(self, name: str) -> None:
        self._check_own_table()
        await self._ask(lambda _: invitations.withdrawing(self._table, name))

    def _check_own_table(self) -> None:
        self._check_host()
        if self._table.state.host != self._me.member:
            raise Refused(phrase("That is for the host to do, not a stand-in."))

    def _check_may_start(self) -> None:
        self._lobby.sanctions.check_open_for_games()
        self._rate_limits.check_storage(self._me.address)
        self._table.charge = partial(self._rate_limits.stored, self._me.address)

    def _check_host(self) -> None:
        if self._table.attendance.host(self._table.state) != self._member_at(self._table):
            host = self._table.audience.table.host
            raise Refused(
                phrase("Only the host can do that: ask {host}.", host=host)
                if host
                else phrase("Only the host can do that: take a seat first.")
            )

    async def _ask(self, decide: Callable[[TableState], Change], *, limited: bool = True) -> None:
        """What can happen only once in each game needs no rate limit, any more than a move."""

        def as_host() -> Change:
            self._check_host()
            return decide(self._table.state)

        self._me.touch(self._services.clock.now())
        if limited:
            await self._request_limited(self._table, as_host)
        else:
            await self._table.request(as_host)

    def _configuring(self, state: TableState, game: str | None, typed: Mapping[str, str]) -> Change:
        changed = self._configured(state, game, typed)
        if state.phase is not Phase.WAITING and not dealing.same_game(state, changed):
            raise Refused(phrase("The rules can change only in the waiting room."))
        fitted = seating.fit(changed)
        return replace(
            fitted,
            news=(Notice(What.SETTINGS_CHANGED), *fitted.news),
            then=self._table.stop_countdown,
        )

    def _configured(
        self, state: TableState, game: str | None, typed: Mapping[str, str]
    ) -> TableState:
        chosen = find_game(game or state.game)
        kept = state.settings if chosen.name == state.game else table_settings(state.settings)
        typed = {name.strip().lower(): value for name, value in typed.items()}
        return dealing.with_settings(state, chosen, tidy_settings(chosen, {**kept, **typed}))

    async def _remember_settings(self) -> None:
        self._me.last_settings[self._table.state.game] = self._table.state.settings
        await profiles.save(self._lobby, self._me)
