import asyncio
import json

import pytest
from hypothesis import given, strategies as st

from engine.hub import Announcement, Door, NotAModerator
from tests.support.console import audited, context_at
from tests.support.hub import Evening, heard
from tests.support.text import is_printable
from tui.console.commands import COMMANDS, JSON, run_moderator_command
from tui.console.listings import PLAYERS


async def run(evening, line):
    return await run_moderator_command(context_at(evening), line)


async def data(evening, line):
    text, status = await run(evening, f"{line} --json")
    assert status == 0, text
    return json.loads(text)


@pytest.mark.parametrize(
    ("line", "name", "seconds", "by_address"),
    [
        ("ban Anna", "Anna", None, False),
        ("BAN anna forever", "Anna", None, False),
        ("\ufeff/ban  Anna   for 2 hours\r", "Anna", 7200, False),
        ("ban Anna 1h 30m --address", "Anna", 5400, True),
        ("ban —address Anna Maria 90s", "Anna Maria", 90, True),
        ("ban Anna Maria", "Anna Maria", None, False),
        ('ban "Anna Maria" "2 hours"', "Anna Maria", 7200, False),
        ("ban “Anna Maria” 1d", "Anna Maria", 86_400, False),
        ("ban Anna 2", "Anna 2", None, False),
        ("ban Anna 2 30m", "Anna 2", 1800, False),
        ("ban D'Amico 1d", "D'Amico", 86_400, False),
        ("ban 'D'Amico' 1d", "D'Amico", 86_400, False),
        ("ban niccolo", "Niccolò", None, False),
    ],
)
async def test_a_ban_is_read_as_people_type_it(evening, line, name, seconds, by_address):
    await evening.table("Anna", "Anna Maria", "Anna 2", "D'Amico", "Niccolò")
    text, status = await run(evening, line)
    (ban,) = evening.hub.sanctions.rules.bans
    assert (status, ban.name, bool(ban.address)) == (0, name, by_address)
    assert ban.until == (seconds and evening.clock.now() + seconds)
    assert text.startswith(f"{name} is banned")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("kik Anna", 2, "Did you mean kick?"),
        ("rm -rf /", 2, "try help"),
        ("kick", 2, "kick WHO"),
        ('kick ""', 2, "kick WHO"),
        ("kick Anna --json", 2, "kick WHO"),
        ("tables all", 2, "tables [--json]"),
        ("ban Anna --adress", 2, "ban WHO [DURATION] [--address]"),
        ("ban Anna 30", 2, "Give it a unit"),
        ("ban Anna 0m", 2, "not a length of time"),
        ("ban Anna a while", 2, "“a while” is not"),
        ("drain maybe", 2, "drain [off]"),
        ("audit 0", 2, "audit [N]"),
        ("announce", 2, "announce TEXT"),
        ("watch presepe-7k3qx", 2, "needs the console"),
        ("ban Zorro 2h", 1, "name or the id Zorro"),
        ("kick Zorro", 1, "name or the id Zorro"),
        ("unban Anna", 1, "Anna has no such ban or mute"),
        ("unmute Anna", 1, "Anna has no such ban or mute"),
        ("close presepe-7k3qx", 1, "No table"),
        ("announce " + "x" * 301, 1, "300 characters"),
    ],
)
async def test_a_line_that_fails_says_why_and_does_nothing(evening, line, status, words):
    await evening.connect("Anna")
    answer = await run(evening, line)
    assert (answer.status, await audited(evening)) == (status, [])
    assert words in answer.text


async def test_a_name_that_ends_like_a_duration_gets_nobody_else_banned(evening):
    await evening.table("Anna", "Anna 2h")
    assert (await run(evening, "ban Anna 2h")).status == 2
    await run(evening, 'ban "Anna 2h"')
    assert await audited(evening) == [("ban", "Anna 2h")]


async def test_taking_the_id_of_someone_who_has_gone_as_a_name_shields_nobody(evening):
    troll = await evening.connect("Troll")
    troll.close()
    await evening.connect(troll.id)
    await run(evening, f"ban {troll.id}")
    assert await audited(evening) == [("ban", "Troll")]


async def test_two_players_of_one_name_are_told_apart_by_id(evening):
    first, second = [await evening.connect("Anna", guest=True) for _ in range(2)]
    assert "use the id" in (await run(evening, "kick Anna")).text
    await run(evening, f"kick {second.id.upper()}")
    assert list(evening.hub.visitors) == [first]


async def test_an_announcement_is_the_rest_of_the_line(evening):
    anna = await evening.connect("Anna")
    words = """It's 5 o'clock: "back" --json {0} [b]soon"""
    assert (await run(evening, f"announce {words}")).text == f"Announced: {words}"
    assert heard(anna) == [Announcement(words)]


async def test_every_list_is_json_on_request(evening):
    anna, troll = await evening.table("Niccolò", "Troll", game="cucu")
    code = anna.current.table.code
    troll.say("goats")
    anna.report("Troll", "rude")
    await run(evening, "mute Troll")
    assert [(p["name"], p["table"], p["muted"]) for p in await data(evening, "players")] == [
        ("Niccolò", code, False),
        ("Troll", code, True),
    ]
    (table,), (report,) = await data(evening, "tables"), await data(evening, "reports")
    assert (table["code"], table["game"], table["phase"]) == (code, "cucu", "waiting")
    assert (report["about_id"], report["reason"], report["chat"]) == (troll.id, "rude", ["goats"])
    assert await data(evening, f"chat {code}") == [{"name": "Troll", "text": "goats"}]
    assert [mute["name"] for mute in await data(evening, "mutes")] == ["Troll"]
    await run(evening, "ban Troll 1h --address")
    (ban,) = await data(evening, "bans")
    assert (ban["key"], ban["until"]) == ("SHA256:Troll", "2027-01-15T09:00:00Z")
    assert await data(evening, "audit 1") == [
        {
            "at": "2027-01-15T08:00:00Z",
            "moderator": "Marta",
            "action": "ban",
            "target": "Troll",
            "detail": "1h --address",
        }
    ]
    assert (await data(evening, "health"))["memory_bytes"] == 91 * 2**20


@pytest.mark.parametrize("name", ["tables", "players", "reports", "bans", "mutes", "audit"])
async def test_an_empty_list_is_a_sentence_or_an_empty_array(evening, name):
    text, status = await run(evening, name)
    assert (status, text[:2], await data(evening, name)) == (0, "No", [])


async def test_a_players_text_cannot_pass_for_a_row_or_a_column(evening):
    anna, context = await evening.connect("Anna"), context_at(evening)
    evening.hub.lobby.connections_of(anna.person)[0].name = "A\x1b[2J\n\u202eb  c"
    heading, row = PLAYERS.lines(context.moderator.players(), context)
    assert row.startswith(f"{anna.id}  A b c  -  ")
    assert heading.index("Table") == row.index("-")


async def test_help_names_every_command_and_explains_one(evening):
    text = (await run(evening, "help")).text
    assert all(command.usage in text for command in COMMANDS.values())
    assert await run(evening, "ban --help") == await run(evening, "help ban")
    assert "kick" not in (await run(evening, "help ban")).text


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
async def test_no_command_outlives_the_right_to_it(evening, command):
    listed = {"key": "Marta"}
    context = context_at(evening, listed)
    listed.clear()
    needs_more = command.takes.value[:1].isupper()
    with pytest.raises(NotAModerator):
        await run_moderator_command(context, command.name + " x y" * needs_more)


PIECES = ["Anna", "Anna 2", '"', "'", "“", "--json", "--address", "--", "2h", "30", "off", "{0}"]


@given(st.sampled_from([*COMMANDS, ""]), st.lists(st.sampled_from(PIECES) | st.text(), max_size=5))
def test_any_line_gets_a_printable_answer_and_only_success_leaves_a_trace(name, pieces):
    async def attempt():
        evening = Evening()
        await evening.connect("Anna")
        return await run(evening, " ".join([name, *pieces])), await audited(evening)

    (text, status), trace = asyncio.run(attempt())
    assert text
    assert is_printable(text.replace("\n", ""))
    assert status == 0 or (status in (1, 2) and not trace)
    if status == 0 and "--json" in pieces and name and JSON in COMMANDS[name].flags:
        json.loads(text)


async def test_players_says_which_door_each_came_by(evening):
    await evening.connect("Anna")
    await evening.hub.connect(key=None, browser="hash", door=Door.WEB, address="192.0.2.9")
    assert [row["door"] for row in await data(evening, "players")] == ["ssh", "web"]
    _, by_key, in_browser = (await run(evening, "players")).text.splitlines()
    assert (by_key.endswith("-"), in_browser.endswith("browser")) == (True, True)


async def test_a_moderator_names_a_tables_host_and_it_is_audited(evening):
    anna, _ = await evening.table("Anna", "Zio Totò")
    code = anna.current.table.code
    assert (await run(evening, f"host {code} Ugo"))[1] == 1
    assert (await run(evening, f"host {code}"))[1] == 2
    assert (await run(evening, f"host {code} zio toto"))[1] == 0
    assert [table["host"] for table in await data(evening, "tables")] == ["Zio Totò"]
    assert [entry["action"] for entry in await data(evening, "audit")] == ["host"]
