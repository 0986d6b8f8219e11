"""Databases as earlier releases left them. If this fails, write a migration: never remake one."""

import shutil
from pathlib import Path

import pytest

from engine.hub import ALL_GAMES, Phase
from engine.phrases import Refused
from engine.record import read_records
from engine.verify import verify
from store.folder import DATABASE
from store.schema import MIGRATIONS
from tests.support.hub import Evening
from tests.support.store import sqlite_journal

FIXTURES = Path(__file__).parents[1] / "fixtures" / "store"
FIRST_STORED = {"saltacavallo": 1, "kiloro": 1, "cucu": 1, "tombola": 2, "sette-e-mezzo": 2}
FIRST_STORED |= dict.fromkeys(("briscola", "scopa", "scopone", "tressette", "mercante-in-fiera"), 3)


@pytest.fixture(params=range(1, len(MIGRATIONS) + 1), ids="version-{}".format)
async def evening(request, tmp_path):
    shutil.copyfile(FIXTURES / f"version-{request.param}.db", tmp_path / DATABASE)
    async with sqlite_journal(tmp_path) as journal:
        evening = Evening(journal=journal)
        await evening.hub.restore()
        yield evening


@pytest.mark.parametrize(
    ("evening", "game"),
    [
        (version, game)
        for game, since in FIRST_STORED.items()
        for version in range(since, len(MIGRATIONS) + 1)
    ],
    indirect=["evening"],
)
async def test_a_game_that_was_in_play_is_finished_and_joins_the_ledger(evening, game):
    anna, nicolo = [await evening.arrive(f"{name} {game[:13]}") for name in ("Anna", "Nicolò")]
    table, commitment = anna.table, anna.current.table.commitment
    assert (table.state.game, table.state.phase) == (game, Phase.PLAYING)
    assert table.match.moves_made >= 3
    assert nicolo.preferences.lang == "it"
    (earlier,) = read_records(await anna.last_record())

    await evening.finish(anna, nicolo)
    (record,) = read_records(await anna.last_record())
    assert (record.fairness.commitment, record.fairness.cuts) == (
        commitment,
        ("buon natale, però",),
    )
    winners = [each.players[verify(each).winner] for each in (record, earlier)]
    assert [past.winner for past in await anna.past_games()] == winners
    assert [
        line.games for line in (await anna.all_time()).standings[ALL_GAMES] if not line.is_bot
    ] == [2, 2]


async def test_a_ban_and_its_audit_line_are_still_there(evening):
    with pytest.raises(Refused, match="banned"):
        await evening.connect("Troll")
    (entry,) = await evening.journal.read(lambda past: past.audit(10))
    assert (entry.moderator, entry.action, "Troll" in entry.target) == ("Nonna", "ban", True)


@pytest.mark.parametrize("evening", range(2, len(MIGRATIONS) + 1), indirect=True)
async def test_an_evenings_invitations_story_pin_wait_and_reports_are_still_there(evening):
    anna = await evening.arrive("Anna")
    table = anna.current.table
    assert (table.options.lang, table.waited_for) == ("it", "Anna")
    assert table.pin.text == "https://call.example.org/natale"
    assert [bool(chapter.stopped_seed) for chapter in await anna.chapters(1)] == [True]
    assert [report.reason for report in evening.hub.sanctions.reports] == ["rude"]
    secret = anna.as_host.invitation_for("Nonna").secret
    nonna = await evening.arrive("", guest=True, user=secret)
    assert (nonna.invited_lang, nonna.current.table.untimed) == ("it", ("Nonna Concetta",))


@pytest.mark.parametrize("evening", [1], indirect=True)
async def test_the_story_of_a_table_from_before_stories_counts_on_from_its_ledger(evening):
    anna, nicolo = [await evening.arrive(f"{name} cucu") for name in ("Anna", "Nicolò")]
    await evening.finish(anna, nicolo)
    assert [chapter.number for chapter in await anna.chapters(1)] == [1, 2]
