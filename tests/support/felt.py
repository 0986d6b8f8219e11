"""One viewer's felt at a real hub's table, with a fixed seed and a clock turned by hand."""

import asyncio
import atexit
from contextlib import nullcontext
from math import ceil
from unittest.mock import patch

import pytest
from msgspec import convert
from msgspec.structs import replace

from engine.games import GAMES
from engine.games.match import Match
from engine.games.protocol import TABLE
from engine.hub import (
    Phase,
    Presence,
    SaveMove,
    SaveTable,
    TableState,
    read_options,
)
from engine.hub.codes import new_secret
from engine.hub.state import Deal, Member, Player, WayIn
from engine.phrases import Refused
from engine.presentation.actions.offers import offers
from engine.presentation.links.venue import Venue
from engine.presentation.session.playback import Animation
from engine.presentation.session.situation import situation_of
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from tests.support.games import ONE_HAND, seats_for
from tests.support.hub import Evening, FakeClock, FlakyJournal
from tui.art.canvas import WIDE_TAIL
from tui.art.clusters import spelled
from tui.art.palette import Look
from tui.art.text import to_ascii
from tui.felt.felt import Felt
from tui.felt.window import share_out

GAMES_SHOWN = tuple(name for name in GAMES if name != "scopone")
"""Scopone is drawn by the code of Scopa, with the hand of Tressette."""
VENUE = Venue("play.example.org", 22, "SHA256:test")
_NAMES = (
    "Anna,Bruno,Carla,Peppino (bot),Zio Pino,Elena,Franco,Nonna,Giulia,Ivo,Lucia,Marco,Nina,Oreste,"
    "Paola,Rita,Sandro,Teresa,Ugo,Vera,Assunta (bot),Beppe,Ciro,Dora,Enzo,Fabio,Gina,Ida,Lello,"
    "Mara,Nino,Olga,Piero,Rosa,Sara,Tina,Vito,Zita,Maria Concetta,Dario"
)
_FIRST = _NAMES.split(",")
_COUSINS = [name for name in _FIRST[7:] if " " not in name]
NAMES = (*_FIRST, *(f"{name} {family}" for family in ("Russo", "Greco") for name in _COUSINS))
PEOPLE = tuple(name.removesuffix(" (bot)") for name in NAMES)
"""For a test that makes every move itself: a bot chooses its own, and takes its time."""

_CODE = "presepe-7k3qx"
_LOOP = asyncio.new_event_loop()
"""Runs only during a request, so that the felt's tests are plain functions."""
atexit.register(_LOOP.close)


class _Clock(FakeClock):
    def skip(self, seconds):
        """Let time pass with no alarm ringing, so that a test can look for as long as it likes."""
        self._now += seconds


class _Journal(FlakyJournal):
    """Plays what it stores over again, so that a test knows what the screens do not."""

    match = None

    async def write(self, entries):
        await super().write(entries)
        for entry in entries:
            if isinstance(entry, SaveMove):
                self.match = self.match.play(entry.seat, entry.move)
            elif isinstance(entry, SaveTable) and entry.state.phase is Phase.WAITING:
                self.match = None
            elif isinstance(entry, SaveTable) and self.match is None:
                game, deal = GAMES[entry.state.game], entry.state.deal
                rules, seats = convert(deal.rules, game.rules_type), len(entry.state.seats)
                self.match = Match.start(
                    game, rules, seats, deal.shuffle, picked_dealer=deal.picked_dealer
                )


class Staged:
    """What the person in seat `me` sees, or with None a watcher. Seat 0 is the host.

    With a `secret`, I am a guest. Set `shuffle` before the start to stack the deck.
    Unless they are `novices`, all have played before.
    """

    def __init__(
        self,
        game="saltacavallo",
        players=4,
        size=(80, 24),
        *,
        names=NAMES,
        me=0,
        look=None,
        lang="en",
        seed=1,
        settings=None,
        secret=None,
        novices=False,
        animation=Animation.FULL,
    ):
        if game in ONE_HAND:
            players, settings = seats_for(game, players), settings or ONE_HAND[game]
        self.names, self.me, self.animation = names[:players], me, animation
        self.shuffle = None
        self.felt = Felt(look or Look(), language(lang), VENUE)
        self.felt.size, self.felt.has_buttons = size, True
        self._clock, self._journal = _Clock(1000.0), _Journal()
        self._evening = Evening(journal=self._journal, clock=self._clock)
        self._visitors = {}
        self._run(self._gather(game, settings or {}, f"{seed:02x}" * 32, secret, novices))
        self.seen_by("Ospite" if me is None else self.names[me])

    @property
    def now(self):
        return self._clock.now()

    @property
    def table(self):
        return self._viewer.current.table

    @property
    def match(self):
        """The game with nothing hidden. The felt is never given it."""
        return self._journal.match

    # What people do

    def do(self, name, request):
        """Somebody asks `request(visitor)` of the hub."""
        self._run(self._ask(name, request))
        return self._deliver()

    def start(self):
        return self.do(self.names[0], lambda host: host.as_host.start())

    def again(self):
        return self.do(self.names[0], lambda host: host.as_host.again())

    def say(self, name, text):
        return self.do(name, lambda visitor: visitor.say(text))

    def react(self, name, reaction):
        return self.do(name, lambda visitor: visitor.react(reaction))

    def join(self, name):
        return self.do(name, lambda visitor: visitor.join(_CODE))

    def watch(self, name):
        return self.do(name, lambda visitor: visitor.watch(_CODE))

    def leave(self, name):
        return self.do(name, lambda visitor: visitor.leave())

    def drop(self, name):
        return self.do(name, lambda visitor: visitor.close())

    def doze(self, *names):
        """Skip ahead, with these people missing their turns, until the table calls them away."""
        seats = [self.names.index(name) for name in names]

        def away(_):
            return all(self.table.seats[seat].presence is Presence.AWAY for seat in seats)

        return self.play_until(away, dozing=seats)

    def fill_the_disk(self):
        self._journal.broken = True
        with pytest.raises(Refused):
            self.do(self.names[0], lambda host: host.as_host.lock())
        return self._deliver()

    def move(self, move=None):
        """Whoever is due makes this move, or the one a bot would."""
        self._run(self._move(move))
        return self._deliver()

    def aside(self, seat, move):
        """A move out of turn."""
        self._run(self._answer(seat, move))
        return self._deliver()

    def play_until(self, condition, dozing=()):
        """Skip ahead to the first move after which `condition(match)` holds, and begin it."""

        async def play():
            while True:
                self._viewer.mailbox.collect()
                before = self._viewer.current
                await self._move(dozing=dozing)
                if condition(self.match):
                    return before
                assert not self.match.outcome, "the game ended first"

        self.settle()
        return self._catch_up(self._run(play()))._deliver()

    def finish(self):
        return self.play_until(lambda match: match.outcome)

    # What the felt shows

    def seen_by(self, name):
        """From now on the felt is this person's, with none of what they have been told so far."""
        self._viewer = self._visitors[name]
        self._viewer.mailbox.collect()
        return self._catch_up(self._viewer.current)

    def wait(self, seconds):
        self._clock.skip(seconds)
        self.felt.advance(self.now, self.animation)
        return self

    def frames(self):
        """The frame of this moment, then each that the felt asks for while beats are playing."""
        yield self.frame
        while self.felt.playback.beat:
            self.wait(self.felt.wakes_at(self.now, self.animation) - self.now)
            yield self.frame

    def settle(self):
        while self.felt.playback.beat:
            self.wait(1)
        return self

    @property
    def frame(self):
        self.felt.keys = offers(situation_of(self.felt.playback.shown, online=True), self.felt.lang)
        return self.felt.paint(self.now, self.animation).flat()

    @property
    def text(self):
        return text_of(self.frame, self.felt.look)

    @property
    def on_felt(self):
        """The text of the felt alone, which the log cannot stand in for."""
        shares = share_out(*self.felt.size, len(self.names))
        return "\n".join(self.text.split("\n")[1 : 1 + shares.felt_height])

    @property
    def in_footer(self):
        """What a click does, for each of the footer's keys from the left."""
        width, height = self.frame.width, self.felt.size[1]
        clicks = (self.felt.clicked(x, height - 1) for x in range(width))
        return list(dict.fromkeys(filter(None, clicks)))

    def click(self, text):
        """What a click on this text stands for."""
        rows = self.text.split("\n")
        y = next(y for y, row in enumerate(rows) if text in row)
        return self.felt.clicked(rows[y].index(text), y)

    def _deliver(self):
        for update in self._viewer.mailbox.collect():
            self.felt.receive(update, self.now, self.animation)
        return self

    def _catch_up(self, update):
        self.felt.receive(replace(update, events=()), self.now, self.animation)
        return self

    # The hub

    def _run(self, coroutine):
        stacked = self.shuffle and patch.object(FairShuffle, "__call__", staticmethod(self.shuffle))
        with stacked or nullcontext():
            return _LOOP.run_until_complete(coroutine)

    async def _gather(self, game, settings, seed, secret, novices):
        """A stored table, since nothing else can choose its code, its seed and its bots' names."""
        seats = [
            Player(name, name, None if name.endswith("(bot)") else name) for name in self.names
        ]
        people = [seat.name for seat in seats if seat.owner]
        guest, met = secret and self.names[self.me], () if novices else tuple(GAMES)
        secrets = {name: secret if name == guest else new_secret() for name in people}
        state = TableState(
            id="staged",
            code=_CODE,
            game=game,
            settings=settings,
            options=read_options(GAMES[game], settings),
            deal=Deal("4hq7c2m9xk", seed),
            members={n: Member(n, n, secrets[n], met=met, has_sat=True) for n in people},
            ways_in=tuple(WayIn(f"SHA256:{name}", name) for name in people if name != guest),
            host=seats[0].owner,
            seats=tuple(seats),
        )
        await self._journal.write([SaveTable(state)])
        await self._evening.hub.restore()
        for number, name in enumerate(people):
            visitor = self._visitors[name] = await self._evening.hub.connect(
                key=None if name == guest else f"SHA256:{name}", address=f"198.51.100.{number}"
            )
            await visitor.join(secret if name == guest else _CODE)
        if self.me is None:
            await self._ask("Ospite", lambda visitor: visitor.watch(_CODE))

    async def _ask(self, name, request):
        if name not in self._visitors:
            self._visitors[name] = await self._evening.connect(name)
        if (pending := request(self._visitors[name])) is not None:
            await pending
        await self._evening.hub.settled()

    async def _answer(self, seat, move):
        name = self.names[0 if seat == TABLE else seat]
        prompts = self._visitors[name].current.place.prompts
        prompt = next(p for p in prompts if p.seat == seat and p.allows(move))
        await self._ask(name, lambda visitor: visitor.move(prompt, move))

    async def _move(self, move=None, dozing=()):
        before, prompt = self.match, self.match.due[0]
        is_here = prompt.seat != TABLE and self.table.seats[prompt.seat].presence is Presence.HERE
        is_called = prompt.seat == TABLE and prompt.host_may_answer
        if (is_here or is_called) and prompt.seat not in dozing:
            await self._answer(prompt.seat, move or before.bot_move(prompt))
            return
        assert move is None, "the table chooses this seat's move"
        while self.match is before:
            # Whole seconds, so that every move begins at the same point of a frame.
            self._clock.skip(max(0, ceil(self._clock.pending[0] - self.now)))
            await self._evening.wait(0)


def text_of(frame, look=None):
    rows = map(to_ascii, frame.glyphs) if look and look.ascii else frame.glyphs
    return "\n".join(spelled(row).replace(WIDE_TAIL, "").rstrip() for row in rows)


def brings(kind):
    """A condition for `play_until`: the move brings about an event of this kind."""
    return lambda match: any(isinstance(event, kind) for event in match.events)
