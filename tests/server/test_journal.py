"""What the hub may expect of any journal."""

import asyncio

import pytest
from msgspec.structs import replace

from engine.games.protocol import Move
from engine.hub import (
    AuditEntry,
    Ending,
    HouseRules,
    Preferences,
    Profile,
    Sanction,
    Stored,
    StoredTable,
    journal as entries,
)
from engine.hub.state import Deal
from tests.support.store import a_move, a_record, a_table, sqlite_journal


@pytest.fixture
async def journal(tmp_path):
    async with sqlite_journal(tmp_path) as journal:
        yield journal


async def moves(journal, table, game=None):
    return await journal.read(lambda past: past.moves(table, game or f"game-{table}"))


async def test_a_new_journal_holds_nothing(journal):
    await journal.write([])
    assert await journal.read(lambda past: past.load()) == Stored()
    assert await journal.read(lambda past: past.table_at("presepe-t1")) is None
    assert await journal.read(lambda past: past.profile("anna")) is None
    assert await journal.read(lambda past: past.record("presepe-t1")) is None
    assert await journal.read(lambda past: past.past_games("anna", 5)) == []
    assert await journal.read(lambda past: past.audit(5)) == []


async def test_tables_come_back_whole_with_their_own_moves_in_order(journal):
    one, two, capture = a_table("t1"), a_table("t2"), Move("play", 2, ("7d", "3c", "4s"))
    await journal.write([entries.SaveTable(one), entries.SaveTable(two)])
    for number in range(1, 13):
        await journal.write([a_move("t1", number)])
    await journal.write([entries.SaveMove("t2", "game-t2", 1, 3, capture)])
    assert await journal.read(lambda past: past.table_at("torna.t2")) == StoredTable(two)
    assert await moves(journal, "t1") == [(number, Move("turn")) for number in range(1, 13)]
    assert await moves(journal, "t2") == [(3, capture)]


async def test_a_move_written_again_replaces_the_first(journal):
    again = replace(a_move("t1", 1), move=Move("swap"))
    await journal.write([entries.SaveTable(a_table("t1")), a_move("t1", 1)])
    await journal.write([again])
    assert await moves(journal, "t1") == [(1, Move("swap"))]


async def test_moves_last_as_long_as_their_game(journal):
    table = a_table("t1")
    await journal.write([entries.SaveTable(table), a_move("t1", 1), a_move("t1", 2)])
    await journal.write([entries.SaveTable(replace(table, paused=True))])
    assert len(await moves(journal, "t1")) == 2
    rematch = replace(table, deal=Deal("next", "1" * 64))
    await journal.write([entries.SaveTable(rematch), replace(a_move("t1", 1), game_id="next")])
    assert await moves(journal, "t1", "next") == [(1, Move("turn"))]
    assert await moves(journal, "t1") == []


async def test_writes_made_at_once_are_kept_in_the_order_of_the_calls(journal):
    await asyncio.gather(*(journal.write([AuditEntry(n, "mod", "kick")]) for n in range(300)))
    assert [entry.at for entry in await journal.read(lambda past: past.audit(300))] == list(
        range(300)
    )
    assert [entry.at for entry in await journal.read(lambda past: past.audit(2))] == [298, 299]


async def test_a_table_that_goes_leaves_its_records_under_its_last_code(journal):
    table = a_table("t1")
    await journal.write([entries.SaveTable(table), a_record("g1"), a_record("g2")])
    table = replace(table, code="neve-new1x3")
    await journal.write([entries.SaveTable(table), entries.DropTable(table, Ending.EXPIRED, 1)])
    assert await journal.read(lambda past: past.load()) == Stored()
    assert await journal.read(lambda past: past.table_at(table.code)) is Ending.EXPIRED
    assert await journal.read(lambda past: past.record("presepe-t1")) is None
    assert await journal.read(lambda past: past.record(table.code)) == a_record("g2").record
    assert await journal.read(lambda past: past.record("g1")) == a_record("g1").record


async def test_past_games_are_a_persons_own_newest_first(journal):
    await journal.write([a_record("g1"), a_record("g2", people=("bruno", "bruno")), a_record("g3")])
    assert [game.id for game in await journal.read(lambda past: past.past_games("bruno", 2))] == [
        "g3",
        "g2",
    ]
    assert await journal.read(lambda past: past.past_games("anna", 9)) == [
        a_record("g3").summary,
        a_record("g1").summary,
    ]


async def test_erasing_a_profile_leaves_other_people_theirs(journal):
    profile = Profile("Nicolò", Preferences(lang="it"), {"cucu": {"lives": "2"}}, since=1, seen=2)
    await journal.write([entries.SaveProfile(who, profile) for who in ("anna", "bruno")])
    await journal.write([a_record("g1"), entries.EraseProfile("anna")])
    assert (
        await journal.read(lambda past: past.profile("anna")),
        await journal.read(lambda past: past.past_games("anna", 9)),
    ) == (None, [])
    assert await journal.read(lambda past: past.profile("bruno")) == profile
    assert len(await journal.read(lambda past: past.past_games("bruno", 9))) == 1


async def test_the_last_house_rules_stand(journal):
    rules = HouseRules(bans=(Sanction("p1", "Troll", "key", None, None, "mod"),))
    await journal.write([HouseRules(lockdown_since=1)])
    await journal.write([rules])
    assert (await journal.read(lambda past: past.load())).house_rules == rules
