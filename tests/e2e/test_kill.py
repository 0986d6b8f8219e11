"""SIGKILL at random moments, with every game in play at once, by both ways in.

KILLS=200 runs it for longer.
"""

import asyncio
import os
import random
import shutil
import signal
from collections import Counter
from contextlib import closing, suppress

import asyncssh
import pytest

from engine.games.protocol import TableTalk
from engine.hub import Phase
from engine.hub.tables.dealing import deal_match
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import language
from engine.record import as_json, read_records
from engine.verify import verify
from store.archive import SqliteArchive
from store.database import Database
from store.folder import DATABASE
from store.schema import open_database
from tests.support.games import WITH_AN_OBVIOUS_MOVE
from tests.support.ssh import CODE, server_process, until
from tests.support.web import fetch, open_tab, sentences_in

KILLS = int(os.environ.get("KILLS", "4"))
SEED = int(os.environ.get("KILLS_SEED", "1"))
NAMES = ("Anna", "Bruno", "Carla")
WITH_A_PHONE = "cucu"
SETTINGS = {"tombola": "caller=host"}
"""So that no game moves by itself while its players are coming back."""


# These two run in the page: one reports each line as it is drawn, and one taps in its turn.
WATCH = """() => {
  const report = (changes) =>
    told(changes.flatMap((change) => [...change.addedNodes].map((row) => row.textContent)));
  new MutationObserver(report).observe(document.getElementById("story"), { childList: true });
}"""
PLAY = """() => setInterval(() => document.querySelector(".my-turn #go")?.click(), 10)"""


def story(matches, seat):
    """What a seat is told of the moves that led to these matches."""
    english = language("en")
    return [
        line
        for match in matches
        for beat in match.beats(seat, 0)
        for line in words_of(match.game).narrate(beat.event, beat.view, NAMES, english)
    ]


def stored_tables(server, codes):
    """Read from a copy, so that the server itself has to recover from the kill."""
    copy = shutil.copytree(server.data_dir, server.folder / "copy")
    with closing(open_database(copy / DATABASE)) as db:
        archive = SqliteArchive(db, Database(db))
        states = [archive.table_at(code).state for code in codes]
        tables = {state.code: (state, archive.moves(state.id, state.deal.id)) for state in states}
    shutil.rmtree(copy)
    return tables


class Terminal:
    """A plain-mode client with a key. It keeps every line, and moves as soon as it may."""

    def __init__(self, server, name, key):
        self.server, self.name, self.key = server, name, key
        self.lines, self.moves = [], 0

    def wording(self, lines):
        return [line.spelled_out() for line in lines]

    async def sit_down(self, invitation, *commands):
        connection = await self.server.connect(invitation or self.name, key=self.key)
        self.process = await connection.create_process("plain", encoding=None)
        self.lines, self.moves = [], 0
        for line in (*commands, f"say {self.name} is ready"):
            self.type(line)
        while not (self.lines and self.lines[-1].endswith(f"{self.name} is ready")):
            line = await self.process.stdout.readline()
            assert line, self.lines
            self.lines.append(line.decode().rstrip())

    async def play(self, chance):
        """Until the server dies."""
        greeting, self.lines = self.lines, []
        if any(line.startswith("Your turn.") for line in greeting):
            self.type("go")
        with suppress(asyncssh.Error, OSError):
            async for line in self.process.stdout:
                self.lines.append(line.decode().rstrip())
                if self.lines[-1].startswith("Your turn."):
                    self.moves += 1
                    self.type("swap" if b"swap" in line and chance.random() < 0.5 else "go")

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())


class Browser:
    def wording(self, lines):
        """A page keeps talk apart from the story."""
        return [line.text for line in lines if not line.speaker]


class Socket(Browser):
    """A cookie and a socket. Whatever a frame held counts as shown."""

    def __init__(self, server, name):
        self.server, self.name, self.cookie = server, name, None
        self.lines, self.moves = [], 0

    async def sit_down(self, invitation):
        self.cookie = self.cookie or (await fetch(self.server)).cookie
        self.tab = await open_tab(self.server, f"/{invitation or ''}", cookie=self.cookie)
        if invitation:
            await self.tab.send(sit=self.name)
        await until(lambda: self.tab.parts.get("room") == "table", lambda: self.tab.text)
        self.lines, self.moves, self._welcomed = [], 0, len(self.tab.frames)

    async def play(self, chance):
        answered = None
        async for _ in self.tab.changes():
            controls = self.tab.parts.get("controls") or {}
            if controls.get("turn") and controls["turn"] != answered:
                answered, self.moves = controls["turn"], self.moves + 1
                button = chance.choice([controls["go"], *controls.get("moves", ())])
                with suppress(ConnectionError):
                    await self.tab.send(**button["send"])
        frames = self.tab.frames[self._welcomed :]
        self.lines = [line["text"] for frame in frames for line in sentences_in(frame)]


class Phone(Browser):
    """Real Chromium. What it drew counts as shown."""

    moves = 0

    def __init__(self, server, name, page):
        self.server, self.name, self.page = server, name, page
        self.lines = []

    @classmethod
    async def open(cls, server, name, chromium):
        phone = cls(server, name, await chromium.phone(reduced_motion="reduce"))
        await phone.page.expose_function("told", lambda rows: phone.lines.extend(rows))
        return phone

    async def sit_down(self, invitation):
        await self.page.goto(f"{self.server.url}/{invitation or ''}")
        if invitation:
            await self.page.get_by_label("Your name").fill(self.name)
            await self.page.get_by_role("button", name="Sit down").tap()
        await self.page.get_by_label("Say something").wait_for()
        self.lines = []
        await self.page.evaluate(WATCH)

    async def play(self, chance):
        await self.page.evaluate(PLAY)
        await self.page.wait_for_selector("body.offline", state="attached", timeout=0)
        await self.page.evaluate("told([])")
        await self.page.goto("about:blank")


class Party:
    """A host at a terminal, two guests, and the game that they must never lose."""

    def __init__(self, server, game, number, phone=None):
        self.server, self.game, self.chance = server, game, random.Random(number)
        self.code, self.phone = None, phone
        self.matches = []
        """The game so far, as storage had it after the last kill."""
        anna, bruno, carla = NAMES
        self.host = Terminal(server, anna, f"{game}-{number}-{anna}")
        last = phone or Terminal(server, carla, f"{game}-{number}-{carla}")
        self.players = [self.host, Socket(server, bruno), last]
        self._playing = []

    @property
    def finished(self):
        return bool(self.matches and self.matches[-1].outcome)

    @property
    def saw_the_end(self):
        return "The game is over." in self.host.lines

    async def sit_down(self):
        """Only the first time by the invitation: after that a key or a cookie finds the seat."""
        if self.code:
            for player in self.players:
                await player.sit_down(None)
            return
        new = f"new {self.game} speed=instant timer=off {SETTINGS.get(self.game, '')}"
        await self.host.sit_down(None, f"name {self.host.name}", new)
        self.code = CODE.search("\n".join(self.host.lines))[1]
        for guest in self.players[1:]:
            naming = [f"name {guest.name}"] if isinstance(guest, Terminal) else []
            await guest.sit_down(self.code, *naming)

    def play(self):
        """Nobody moves until all have been welcomed, so what follows is all of the game."""
        self._playing = [asyncio.create_task(each.play(self.chance)) for each in self.players]
        if not self.matches:
            self.host.type("start")

    async def check(self, tables):
        """What each player was told is what was stored, with nothing skipped or told twice."""
        await asyncio.gather(*self._playing)
        (state, moves), before = tables[self.code], self.matches
        match = deal_match(state)
        # A lost move would be one of those that can follow the stored ones.
        lost = [match]
        if state.phase is not Phase.WAITING:
            self.matches = [match, *(match := match.play(*move) for move in moves)]
            lost = [match.answer(prompt, move) for prompt in match.due for move in prompt.moves]
        told = Counter()
        for seat, player in enumerate(self.players):
            assert story(self.matches[: len(before)], seat) == story(before, seat)
            new = player.wording(story(self.matches[len(before) :], seat))
            of_the_game = set(player.wording(story([*self.matches, *lost], seat)))
            seen = [line for line in player.lines if line in of_the_game]
            assert seen == new[: len(seen)], player.lines
            told[type(player).__name__] += len(seen)
        return told

    async def check_record(self):
        fetched = await self.server.run(command=f"record {self.code}")
        (record,) = read_records(fetched.stdout)
        assert verify(record) == self.matches[-1].outcome
        events = [e for match in self.matches for e in match.events if not isinstance(e, TableTalk)]
        assert list(record.events) == as_json(events)


async def play_until_killed(server, parties, moves, delay):
    """The kill comes after so many moves, or when every game has ended."""
    await asyncio.gather(*(party.sit_down() for party in parties))
    for party in parties:
        party.play()
    await asyncio.sleep(0)  # Each player puts its welcome aside.
    players = [player for party in parties for player in party.players]
    await until(
        lambda: sum(each.moves for each in players) >= moves or all(p.saw_the_end for p in parties),
        lambda: "\n\n".join("\n".join(party.host.lines[-5:]) for party in parties),
    )
    await asyncio.sleep(delay)
    assert await server.stop(signal.SIGKILL) == -signal.SIGKILL
    assert " ERROR " not in server.log
    tables = stored_tables(server, [party.code for party in parties])
    told = sum([await party.check(tables) for party in parties], Counter())
    await server.start()
    return told


@pytest.mark.timeout(120 + 30 * KILLS)
async def test_nothing_that_a_player_saw_is_lost(tmp_path, chromium):
    chance = random.Random(SEED)
    told, interrupted, verified = Counter(), Counter(), Counter()
    async with server_process(tmp_path) as server:
        parties = []
        for kill in range(KILLS + 1):
            last = kill == KILLS
            for game in WITH_AN_OBVIOUS_MOVE:
                if all(party.game != game for party in parties):
                    has_phone = game == WITH_A_PHONE
                    phone = await Phone.open(server, NAMES[-1], chromium) if has_phone else None
                    parties.append(Party(server, game, kill, phone))
            moves = float("inf") if last else chance.randrange(12)
            told += await play_until_killed(server, parties, moves, chance.random() / 200)
            for party in parties:
                if party.finished:
                    await party.check_record()
                    if party.phone:
                        await party.phone.page.context.close()
                (verified if party.finished else interrupted)[party.game] += 1
            parties = [party for party in parties if not party.finished]
    print(
        f"{KILLS} kills, lines checked {dict(told)}; interrupted {interrupted}; verified {verified}"
    )
    assert not parties
    assert set(told) == {"Terminal", "Socket", "Phone"}
    assert sum(interrupted.values()) > 0
