"""What only the host may ask. The right is checked when the table takes the request."""

import secrets
from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from engine.games import find_game
from engine.hub.news import Notice, What
from engine.hub.options import read_lang, table_settings, tidy_settings
from engine.hub.people import guests, invitations, membership, names, profiles
from engine.hub.people.connection import Connection
from engine.hub.people.lobby import Lobby
from engine.hub.people.requests.base import Requests
from engine.hub.state import Invitation, Phase, Pin, TableState
from engine.hub.tables import dealing, patience, seating
from engine.hub.tables.change import Change
from engine.phrases import Refused, phrase
from engine.text.cleaning import clean_line, clean_name, clean_words

_FORMER_CODES = 10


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

    async def add_bots(self, count: int = 1) -> None:
        await self._ask(lambda state: seating.add_bots(state, count, names.in_use(self._table)))

    async def arrange(self, order: Sequence[str]) -> None:
        """Seat these players first, in this order."""
        await self._ask(lambda state: seating.arrange(state, order))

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
            self._lobby.sanctions.check_open_for_games()
            return dealing.start(state)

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
            return dealing.stop(state)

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
            return Change(replace(state, pin=pin), then=lambda: self._table.talk(self._me, notice))

        await self._ask(pinning)

    async def again(
        self, game: str | None = None, settings: Mapping[str, str] | None = None
    ) -> None:
        """Back to the waiting room, perhaps for another game, with a countdown."""
        table = self._table

        def rematch(state: TableState) -> Change:
            stopped = dealing.was_just_stopped(state) and table.countdown is None
            if state.phase is not Phase.FINISHED and not stopped:
                raise Refused(phrase("A rematch comes after a game has ended."))
            self._lobby.sanctions.check_open_for_games()
            state = state if stopped else dealing.next_deal(state)
            if game or settings:
                state = self._configured(state, game, settings or {})
            reseated = seating.reseat(state, table.attendance.present())
            return Change(reseated.state, (Notice(What.REMATCH), *reseated.news), then=count_down)

        def count_down() -> None:
            table.countdown = self._services.clock.now() + self._services.times.countdown

        await self._ask(rematch, limited=False)
        if game or settings:
            await self._remember_settings()

    async def hand_over(self, name: str) -> None:
        def handing_over(state: TableState) -> Change:
            if state.host != self._me.person:
                raise Refused(
                    phrase("A stand-in keeps the table for the host, and cannot give it.")
                )
            return seating.hand_host_to(state, name)

        await self._ask(handing_over)

    async def remove(self, name: str) -> None:
        """A bot, a player or a watcher. A person cannot come back to this table."""
        await self._ask(lambda _: membership.removing(self._table, self._me, name))

    async def mute(self, name: str, on: bool = True) -> None:
        def muting(state: TableState) -> Change:
            person, spelled = names.find_person(self._table, name)
            if on and person == self._me.person:
                raise Refused(phrase("You cannot mute yourself."))
            others = tuple(muted for muted in state.muted if muted != person)
            muted = seating.remembered(others, person) if on else others
            notice = Notice(What.MUTED if on else What.UNMUTED, spelled)
            return Change(replace(state, muted=muted), (notice,))

        await self._ask(muting)

    async def lock(self, on: bool = True) -> None:
        """Let nobody new in. Those who hold a place still come back to it."""
        notice = Notice(What.LOCKED if on else What.UNLOCKED)
        await self._ask(lambda state: Change(replace(state, locked=on), (notice,)))

    async def replace_code(self) -> None:
        """The old invitation lets nobody new in, and nobody is unseated."""

        def replacing(state: TableState) -> Change:
            code = self._lobby.tables.unused_code()
            former = (*state.former_codes, state.code)[-_FORMER_CODES:]
            return Change(replace(state, code=code, former_codes=former), (Notice(What.NEW_CODE),))

        await self._ask(replacing)

    async def answer_request(self, approve: bool, name: str | None = None) -> None:
        """Answer the oldest of `TableView.requests`, or that of the person named."""
        await self._ask(lambda _: guests.answering(self._table, approve, name))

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
        return invitations.find(self._table.state, name)

    async def withdraw_invitation(self, name: str) -> None:
        await self._ask(lambda state: invitations.withdrawing(state, name))

    def _check_own_table(self) -> None:
        self._check_host()
        if self._table.state.host != self._me.person:
            raise Refused(phrase("Personal invitations are for the host to give, not a stand-in."))

    def _check_host(self) -> None:
        if self._table.attendance.host(self._table.state) != self._me.person:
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
