"""How a table of players behaves, whichever door they came in by."""

import asyncio
import itertools
import random
import time
from typing import NamedTuple

from tests.bench.servers import PATIENCE

NAMES = "Anna Bruno Carla Dario Elena Franco Giulia Luca".split()
_QUIET = 0.1
_MOVES_A_CHAT = 20
_STALLED = 8
_MARKS = "αβγδεζηθικλμνξπρστυφχψω"
"""On no screen unless said. One cell each, since a terminal is sent only the cells that change."""


class Timing(NamedTuple):
    at: float
    seconds: float


class Player:
    """A subclass adds `start`, `again`, `move`, `say`, `come_back` and `hang_up`."""

    def __init__(self):
        self.updates = self.bytes = 0
        self.heard_at = self.ready_at = 0.0
        self.is_here = self.has_a_hand = False
        self.on_turn = None
        self._listeners = {}

    def hear(self, data, is_news=True):
        self.updates += 1
        self.bytes += len(data)
        self.heard_at = time.perf_counter()
        for mark in [m for m in self._listeners if (m in data if m else is_news)]:
            if not (listener := self._listeners.pop(mark)).done():
                listener.set_result(self.heard_at)

    def listen(self, mark=b""):
        """Resolves to the time at which the mark arrives or, without one, the next news."""
        listener = self._listeners[mark] = asyncio.get_running_loop().create_future()
        return listener

    async def wait_for(self, mark=b""):
        async with asyncio.timeout(PATIENCE):
            await self.listen(mark)


class Table:
    """Plays about a move a second, and times each from the key or tap to the last screen."""

    def __init__(self, players, chats):
        self.players = players
        self.moves, self.lines = [], []
        self._chats = chats
        self._tasks = []
        self._due = asyncio.Queue()
        for player in players:
            player.on_turn = self._due.put_nowait

    def start(self):
        self._tasks.append(asyncio.create_task(self._play(is_new=True)))

    def resume(self):
        """After a restart, when everyone will be asked afresh."""
        while not self._due.empty():
            self._due.get_nowait()
        self._tasks.append(asyncio.create_task(self._play(is_new=False)))

    def chatter(self):
        """A timed line a second, from each player in turn."""
        self._chats = False
        self._talking = asyncio.create_task(self._talk())
        self._tasks.append(self._talking)

    def hush(self):
        self._chats = True
        self._tasks.remove(self._talking)
        self._talking.cancel()

    def stop(self):
        tasks, self._tasks = self._tasks, []
        for task in tasks:
            if not task.cancel():
                task.result()

    async def _play(self, is_new):
        host, turn = self.players[0], time.perf_counter()
        if is_new:
            self.moves.append(await self._time(host.start))
        for move in itertools.count(random.randrange(_MOVES_A_CHAT)):
            try:
                async with asyncio.timeout(_STALLED):
                    player = await self._due.get()
            except TimeoutError:
                if host.is_here:
                    host.again()
                continue
            turn = max(turn + 1, time.perf_counter() - 3)
            await asyncio.sleep(max(turn, player.ready_at) - time.perf_counter())
            # So that the next bytes on each screen are this move's, and not the last one's.
            await quiet(self.players, _QUIET)
            if player.is_here and player.may_move:
                self.moves.append(await self._time(player.move))
                if self._chats and move % _MOVES_A_CHAT == 0:
                    player.say(f"che fortuna, {move}!")

    async def _talk(self):
        at = time.perf_counter() + random.random()
        for player, mark in zip(itertools.cycle(self.players), itertools.cycle(_MARKS)):
            await asyncio.sleep(at - time.perf_counter())
            at += 1
            line = f"che fortuna, {mark}!"
            self.lines.append(await self._time(player.say, line, mark=mark.encode()))

    async def _time(self, act, *arguments, mark=b""):
        screens = [player.listen(mark) for player in self.players if player.is_here]
        began = time.perf_counter()
        act(*arguments)
        try:
            async with asyncio.timeout(_STALLED):
                return Timing(began, max([await screen for screen in screens]) - began)
        except TimeoutError:
            return Timing(began, _STALLED)


async def quiet(players, seconds):
    while True:
        wait = max(player.heard_at for player in players) + seconds - time.perf_counter()
        if wait <= 0:
            return
        await asyncio.sleep(wait)


def name_of(seat):
    return f"{NAMES[seat % len(NAMES)]} {seat // len(NAMES) or ''}".strip()
