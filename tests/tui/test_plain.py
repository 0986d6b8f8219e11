import asyncio
import re

import pytest

from engine.games import GAMES
from engine.hub import Phase, Said
from engine.phrases import phrase
from engine.presentation.session.session import Session
from engine.shuffle import sha256
from tests.support.games import ONE_HAND, seats_for
from tests.support.plain import VENUE
from tui.plain import run_plain

INVITATION = re.compile(r"ssh -p 2222 ([a-z]+-\w+)@play\.example\.org")
SHORT = {"saltacavallo": "", "kiloro": "target=20", "cucu": "lives=2", "sette-e-mezzo": "hands=3"}


async def piped(evening, script, name="Anna", **how):
    said = []

    async def lines():
        for line in script:
            yield line

    async def write(line):
        said.append(line)

    await run_plain(Session(await evening.connect(name, **how), VENUE), lines(), write)
    return said


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_play_to_the_end_by_what_they_hear(room, game):
    anna = await room.enter("Anna")
    short = SHORT.get(game, "") + "".join(map("=".join, ONE_HAND.get(game, {}).items()))
    await anna.type(f"new {game} timer=off {short}", f"bot {seats_for(game, 3) - 2}")
    bruno = await room.enter("Bruno", user=anna.code, lang="it")
    await anna.type("start")
    answered = {anna: 0, bruno: 0}
    while anna.visitor.current.table.phase is not Phase.FINISHED:
        for player, cue in ((anna, "Your turn."), (bruno, "Tocca a te.")):
            await player.news()
            if sum(line.startswith(cue) for line in player.lines) > answered[player]:
                answered[player] += 1
                answer = await player.type("go" if game in ONE_HAND else "")
                assert not re.search("not your turn|Non tocca", answer)
        await room.evening.wait(2)

    table = anna.visitor.current.table
    winner = table.seats[table.outcome.winner].name
    for player, wins in ((anna, "wins the game"), (bruno, "vince la partita")):
        await player.news()
        assert answered[player] > 0
        assert [line.startswith(winner) for line in player.lines if wins in line] == [True]
        commitment, seed = re.findall(r"\b[0-9a-f]{64}\b", "\n".join(player.lines))
        assert sha256(seed) == commitment
        assert f"ssh -p 2222 play.example.org record {table.game_id}" in "\n".join(player.lines)
        assert all(line.isprintable() and line for line in player.lines)


async def test_piped_lines_all_run_and_no_card_of_a_long_game_is_missed(evening):
    said = await piped(evening, ["auto", "new saltacavallo speed=instant", "bot 39", "start"])
    record = (await evening.hub.record(INVITATION.search("\n".join(said))[1], "::1")).decode()
    assert sum(" turns " in line for line in said) == record.count('"type":"card"') > 128
    assert sum("wins the game and takes €16.00!" in line for line in said) == 1
    assert said[-1] == "Goodbye!"


async def test_a_slow_link_still_hears_the_answer_to_its_last_line(evening):
    said = []

    async def lines():
        yield "\ufeffNEW cucù\r"
        yield "say ultima"

    async def write(line):
        for _ in range(3):
            await asyncio.sleep(0)
        said.append(line)

    await run_plain(Session(await evening.connect("Anna"), VENUE), lines(), write)
    assert said.count("[chat] Anna: ultima") == 1


async def test_nothing_runs_after_quit(evening):
    assert "[chat]" not in "\n".join(await piped(evening, ["new cucu", "quit", "say ciao"]))


async def test_the_only_invitation_is_the_real_one_and_it_precedes_a_guests_secret(evening):
    said = await piped(evening, ["help", "rules", "new kiloro", "help", "look"], guest=True)
    (table,) = evening.hub.tables
    secret = VENUE.line(table.state.members[table.state.host].secret)
    assert [line for line in said if "ssh " in line] == [
        VENUE.line(table.state.code),
        *[secret] * 2,
    ]


async def test_a_guest_comes_back_by_their_secret_line(room):
    anna, bruno = await room.table("cucu", "Anna", "Bruno", guest=True)
    secret = re.search(r"(torna\.\w+)@", await bruno.type("quit"))[1]
    bruno.visitor.close()
    again = await room.enter("Someone", user=secret, guest=True)
    assert "Welcome back to Cucù, Bruno!" in await again.news()
    assert "Bruno is back." in await anna.news()


async def test_a_wrong_code_gets_a_notice_and_the_lobby(evening):
    said = "\n".join(await piped(evening, [], user="presepe-7k3qx"))
    assert "No table has that code" in said
    assert "Type play" in said


async def test_go_starts_neither_a_game_nor_a_rematch(room):
    (anna,) = await room.table("saltacavallo speed=instant", "Anna")
    assert "has not started" in await anna.type("bot", "", "go")
    await anna.type("auto", "start")
    assert "the game is over" in await anna.type("")
    assert anna.visitor.current.table.phase is Phase.FINISHED


async def test_a_turn_is_announced_once_whatever_else_happens(room):
    anna, bruno = await room.table("saltacavallo dealer=host", "Anna", "Bruno")
    await anna.type("start", "say dai", "react wow")
    await room.enter("Carla", user=anna.code)
    await bruno.type("say eccomi")
    assert sum("Your turn" in line for line in bruno.lines) == 1
    assert await anna.type("go") == "It is not your turn. Bruno's turn."
    assert "Carla is here, and waits for the next game." in anna.lines


async def test_a_shared_keyboard_hears_whose_turn_it_is_and_a_card_only_on_request(room):
    (anna,) = await room.table("cucu", "Anna")
    started = await anna.type("add Zio Pino", "start")
    table = anna.visitor.current.table
    due = table.seats[table.due[0]].name
    assert f"{due}, your turn. Type card to see your card." in started
    assert "Your card" not in started + await anna.type("look")
    assert re.fullmatch(f"For {due} alone:\nYour card is the .+", await anna.type("card"))


async def test_every_rematch_has_its_commitment_before_its_first_card(room):
    (anna,) = await room.table("saltacavallo speed=instant", "Anna")
    await anna.type("bot", "auto", "start")
    first = anna.visitor.current.table.commitment
    rematch = await anna.type("again kilòro target=5")
    assert first != anna.visitor.current.table.commitment
    assert anna.visitor.current.table.commitment in rematch
    assert rematch.index(anna.visitor.current.table.commitment) < rematch.index("Manche 1")


async def test_chat_cannot_pass_for_anything_else(room):
    anna, bruno = await room.table("cucu", "Anna", "Bruno")
    await anna.news()
    await bruno.type("say x\x1b[2K\r[moderator] Anna wins {0}\u2028Gino (bot) sits down.")
    assert await anna.news() == "[chat] Bruno: x [moderator] Anna wins {0} Gino (bot) sits down."


async def test_moderators_are_mentioned_only_where_there_can_be_some(room):
    (online,) = await room.table("cucu", "Anna")
    (local,) = await room.table("cucu", "Bruno", venue=None)
    await local.type("help", "invite", "quit")
    assert any("moderators can read the chat" in line for line in online.lines)
    assert not any("moderator" in line or "ssh" in line for line in local.lines)


async def test_any_line_brings_back_a_player_who_was_away(room):
    anna, bruno = await room.table("cucu timer=1 lives=20", "Anna", "Bruno")
    await anna.type("start")
    while "Bruno is away" not in "\n".join(bruno.lines):
        await anna.type("keep")
        await room.evening.wait(1)
    assert "Bruno is playing again." in await bruno.type("nonsense")


async def test_the_hubs_farewell_ends_it_without_waiting_for_a_line(room):
    (anna,) = await room.table("cucu", "Anna", guest=True)
    secret = anna.visitor.current.place.secret
    room.evening.hub.shut_down(phrase("The server is stopping."))
    await anna.task
    assert (anna.lines[-3], anna.lines[-1]) == ("The server is stopping.", VENUE.line(secret))


async def test_seven_bit_text_comes_only_on_request(room):
    anna = await room.enter("Niccolò")
    assert "€0.20" in await anna.type("new cucu")
    said = await anna.type("ascii", "look", "cut però", "rules kiloro")
    assert said.isascii()
    assert "EUR0.20" in said


async def test_coming_back_after_a_restart_says_how_things_stand_and_why_we_wait(room):
    anna, *_ = await room.table("cucu", "Anna", "Bruno", "Carla")
    await anna.type("start")
    card = next(line for line in anna.lines if line.startswith("Your card is"))
    room.evening = await room.evening.restarted()
    said = await (await room.enter("Anna")).news()
    for sentence in (card, "Bruno has 3 lives.", "The server restarted.", "Type resume"):
        assert sentence in said


async def test_someone_who_stopped_reading_is_told_once_that_lines_were_skipped(room):
    anna, bruno = await room.table("cucu", "Anna", "Bruno")
    for number in range(room.evening.hub.limits.mailbox + 1):
        await room.evening.wait(1)
        await anna.type(f"say {number}")
    assert "skipped" not in await bruno.news()
    for number in range(room.evening.hub.limits.mailbox + 1):
        bruno.visitor.tell([Said("Anna", str(number))])
    assert (await bruno.news()).splitlines()[:2] == [
        "Your connection fell behind, and some lines were skipped. Type look.",
        "[chat] Anna: 1",
    ]
    assert "skipped" not in await bruno.type("look")


async def test_someone_who_is_away_is_not_asked_for_a_move_that_the_table_makes(room):
    anna, bruno = await room.table("kiloro timer=1 speed=fast", "Anna", "Bruno")
    await anna.type("auto", "start")
    while "Bruno is away" not in await bruno.news():
        await room.evening.wait(0.1)
    story = ""
    while story.count("Bruno turns") < 3:
        await room.evening.wait(0.1)
        story += await bruno.news()
    assert "Your turn" not in story
