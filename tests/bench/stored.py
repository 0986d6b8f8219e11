"""Databases with much in them, made by copying what one real game leaves."""

import contextlib
import re
import time
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from engine.hub import (
    Company,
    Evening,
    Phase,
    SaveCompany,
    SaveGame,
    SaveMove,
    SaveRecord,
    SaveTable,
    TableState,
    codes,
)
from store.database import Database
from store.folder import DATABASE
from store.schema import open_database
from tests.support import hub

_GAMES_AN_EVENING = 5
_A_WEEK = 7 * 24 * 3600


class Played(NamedTuple):
    state: TableState
    moves: list[SaveMove]
    record: SaveRecord


class _Recorder(hub.FlakyJournal):
    def __init__(self):
        super().__init__()
        self.entries = []

    async def write(self, entries):
        self.entries += entries
        await super().write(entries)


async def played(people, **settings):
    journal = _Recorder()
    evening = hub.Evening(journal=journal, clock=hub.FakeClock(time.time()))
    names = (f"Player {n}" for n in range(people))
    host, *_ = seated = await evening.table(*names, speed="instant", start=True, **settings)
    await evening.finish(*seated)
    [record] = (each for each in journal.entries if isinstance(each, SaveRecord))
    moves = [each for each in journal.entries if isinstance(each, SaveMove)]
    return Played(host.table.state, moves, record)


def store(folder, tables):
    """Each of `tables` is a list of entries."""
    db = open_database(folder / DATABASE)
    # Half a gigabyte in one transaction would crawl through a log. The server brings it back.
    db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000")
    database = Database(db)
    with contextlib.closing(database), database.transaction():
        for entries in tables:
            for entry in entries:
                database.keep(entry)


def asleep(game):
    """Another family's table, with the game in its history."""
    state = replace(_for_others(game.state), phase=Phase.WAITING)
    return [*_at_rest(state), *_game(state, game, Evening(), time.time())[1]]


def in_play(game):
    """Another family's table, as a crash left it one move from the end."""
    state = replace(_for_others(game.state), phase=Phase.PLAYING)
    moves = (replace(each, table_id=state.id, game_id=state.deal.id) for each in game.moves[:-1])
    return [SaveTable(state), *moves]


def with_history(game, games):
    """The same table, after an evening a week for so many games."""
    evening, entries = Evening(), []
    for number in range(games):
        weeks_ago, place = divmod(games - number - 1, _GAMES_AN_EVENING)
        evening, saved = _game(game.state, game, evening, time.time() - weeks_ago * _A_WEEK)
        entries += saved
        evening = evening if place or not weeks_ago else evening.following()
    return [*_at_rest(replace(game.state, phase=Phase.WAITING, evening=evening)), *entries]


def _at_rest(state):
    return SaveTable(state), SaveCompany(state.id, Company(empty_since=time.time()))


def _game(state, game, evening, at):
    chapter = replace(game.state.evening.latest, id=codes.new_id())
    evening = evening.with_game(chapter, at, state.holder_of)
    summary = replace(game.record.summary, id=chapter.id, ended=at)
    people = {way.person: seat for seat, way in enumerate(state.ways_in)}
    record = SaveRecord(state.id, summary, game.record.record, people)
    return evening, [record, SaveGame(state.id, evening)]


def _for_others(state):
    """With its own code and secrets, and keys of their real length."""
    mark = codes.new_id()
    text = re.sub(
        "SHA256:Player ", f"SHA256:{mark:0>42}", msgspec.json.encode(state).decode()
    ).replace('"secret":"', f'"secret":"{mark}')
    copy = msgspec.json.decode(text, type=TableState)
    deal = replace(copy.deal, id=codes.new_id())
    return replace(copy, id=mark, code=codes.new_code(), deal=deal)
