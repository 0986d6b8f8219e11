"""What the evening adds to any screen: keys, the summary, the pinned line, the host's menu."""

import asyncio
import re

import pytest

from engine.games import GAMES
from engine.hub import Phase, SystemClock
from engine.presentation.dialogs import hosts
from engine.presentation.dialogs.history import evening_at
from engine.presentation.narration.events import status
from engine.presentation.session.dialog_kinds import result_of
from engine.presentation.session.playback import Animation, Playback
from engine.presentation.session.session import Session
from engine.presentation.session.welcome import greeting, pinned
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import language
from engine.presentation.words.lines import Controls
from tests.support.hub import Evening
from tests.support.plain import VENUE
from tui.plain import run_plain

EN = language("en")


async def test_a_touch_screen_is_never_told_to_press_or_type(evening):
    people = await evening.table("Anna", "Bruno")
    host = people[0].as_host

    async def to_the_end():
        await evening.finish(*people)

    said = []
    for request in (host.start, people[1].wait, host.resume, to_the_end, host.again, host.pause):
        await request()
        said += [status(person.current, EN, Controls.TOUCH) for person in people]
    assert len(set(said)) > 6
    assert not re.search("[Pp]ress|[Tt]ype", " ".join(said))


async def test_the_waiting_room_says_who_is_here_what_is_played_and_who_starts(evening):
    anna, bruno = await evening.table("Anna", "Bruno", game="cucu")
    await anna.as_host.keep_seat("Nonna")
    welcome = greeting(bruno.current, EN)
    assert (welcome.here, welcome.awaited) == (
        "At the table: Anna and Bruno.",
        "Seats are kept for Nonna.",
    )
    assert (welcome.game[:4], "Anna" in welcome.who_starts) == ("Cucù", True)


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        ("Call: https://meet.example.org/a-b?c=1.", "https://meet.example.org/a-b?c=1"),
        ("(https://meet.example.org) \x1b[31mnow", "https://meet.example.org"),
        ("http://meet.example.org javascript:alert(1)", ""),
        ("https://bank.example@evil.example/", ""),
        ("https://b\u0430nk.example/", ""),
    ],
)
async def test_only_a_plain_https_link_in_a_pinned_line_is_a_link(evening, typed, link):
    anna, bruno = await evening.table("Anna", "Bruno")
    await anna.as_host.pin(typed)
    line = pinned(Session(bruno, VENUE))
    assert (line.link, line.text) == (link, typed.replace("\x1b[31m", ""))
    bruno.ignore("Anna")
    assert pinned(Session(bruno, VENUE)) is None


async def test_a_pinned_line_is_ignored_and_muted_as_talk_is(room):
    anna, bruno = await room.table("cucu", "Anna", "Bruno")
    await bruno.type("ignore Anna")
    assert "Pinned by Anna: ciao" in await anna.type("pin ciao")
    assert "ciao" not in await bruno.news()
    await anna.type("mute Bruno", "host Bruno")
    assert "muted you" in await bruno.type("pin insult")
    assert "taken away" in await bruno.type("pin")


async def test_the_menu_makes_a_personal_invitation(evening):
    (anna,) = await evening.table("Anna")
    question = await result_of(hosts.invitations(Session(anna, VENUE)).items()[0].act)
    in_italian = await result_of(question.answer("Nonna").items()[-1].act)
    sheet = await result_of(in_italian.items()[-1].act)
    kept = anna.as_host.invitation_for("Nonna")
    assert VENUE.line(kept.secret) in sheet.blocks()
    assert (kept.lang, anna.current.table.untimed) == ("it", ("Nonna",))


@pytest.mark.parametrize(
    "typed", ["invite Zia Lia lang=it timer=off", "INVITA «Zia Lia», Timer = no, lingua=italiano"]
)
async def test_an_invitation_is_read_as_people_type_it(room, typed):
    (anna,) = await room.table("cucu", "Anna")
    assert "Zia Lia, vieni a giocare" in await anna.type(typed)
    assert "Type it like this" in await anna.type("invite Zio timer=maybe")
    assert "Type it like this" in await anna.type("invite Zio colour=red")
    assert anna.visitor.current.table.invited == ("Zia Lia",)


async def summary_for(visitor):
    return (await evening_at(Session(visitor, VENUE))).summary()


async def test_the_summary_follows_a_new_name_and_says_what_each_won_or_lost(evening):
    anna, bruno = await evening.table("Anna", "Bruno", bots=2, speed="instant", start=True)
    await evening.finish(anna, bruno)
    await anna.as_host.again("kiloro", {"target": "1"})
    await evening.finish(anna, bruno)
    await bruno.rename("Zio")
    summary = await summary_for(await (await evening.restarted()).arrive("Anna"))
    assert "Bruno" not in " ".join(summary.as_text())
    nets = re.findall(r"(Anna|Zio|the house) ([+-])€(\d\.\d\d)", summary.story[0])
    assert (len(nets), sum(round(float(sign + net) * 100) for _, sign, net in nets)) == (3, 0)
    assert re.fullmatch(r"Game 2, Kilòro: [\w ()]+ won\.", summary.story[1])
    assert "was out" not in summary.comeback or "game 1" in summary.comeback
    assert {rank.name for rank in (*summary.podium, *summary.others)} == {"Anna", "Zio"}
    assert "(bot)" not in " ".join(summary.payments)


async def test_an_open_sheet_tells_a_result_when_the_screen_does_and_no_sooner(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    session = Session(anna, VENUE, playback=Playback())
    session.playback.add(anna.current, 0, Animation.FULL)
    sheet = await evening_at(session)
    await evening.finish(anna, bruno)
    session.playback.add(anna.current, 0, Animation.FULL)
    assert sheet.summary().story == sheet.summary().podium == ()
    session.playback.skip()
    assert len(sheet.summary().story) == len(sheet.summary().podium) == 1


async def test_a_winner_who_was_out_is_the_best_comeback(evening):
    people = await evening.table("Anna", "Bruno", "Carla", "Dario", speed="instant")
    host = people[0]
    for _ in range(30):
        await host.as_host.start()
        was_out = set()
        while host.current.table.phase is Phase.PLAYING:
            was_out |= {seat for seat in range(4) if not host.table.match.in_play(seat)}
            await evening.step(*people)
        table = host.current.table
        is_comeback = table.outcome.winner in was_out
        assert ("went on to win" in (await summary_for(host)).comeback) == is_comeback
        if is_comeback:
            return
        await host.as_host.again()
    pytest.fail("nobody ever came back")


@pytest.mark.parametrize(("speed", "times"), [("normal", 1), ("instant", 0)])
async def test_plain_mode_explains_a_game_at_its_first_deal(room, speed, times):
    (anna,) = await room.table(f"cucu speed={speed}", "Anna", novice=True)
    said = await anna.type("bot", "start", "stop yes", "start")
    primer = words_of(GAMES["cucu"]).primer(anna.visitor.current.table.rules, EN)
    assert [said.count(sentence) for sentence in primer] == [times] * 3


async def test_plain_mode_warns_whoever_is_due_before_the_timer_runs_out(room):
    anna, bruno = await room.table("saltacavallo dealer=host speed=instant", "Anna", "Bruno")
    await anna.type("start")
    await room.evening.wait(9)
    assert "seconds left" not in await bruno.news()
    await room.evening.wait(1)
    assert await bruno.news() == "10 seconds left. For more time, type wait."
    await bruno.type("wait")
    await room.evening.wait(30)
    assert "seconds left" not in await anna.news() + await bruno.news()


@pytest.mark.parametrize(
    ("line", "late", "answer"),
    [
        ("pause", True, "The host has paused the game."),
        ("stop yes", True, "The host has stopped the game."),
        ("pause", False, "There is no game going on to pause."),
    ],
)
async def test_only_a_line_that_comes_late_overtakes_an_instant_game(line, late, answer):
    evening, said = Evening(clock=SystemClock()), []
    anna, journal = await evening.connect("Anna"), evening.journal

    async def typed():
        for each in ("auto", "new kiloro target=5 speed=instant", "bot 3", "start", "who"):
            yield each
        if late:
            await asyncio.sleep(0.3)
        asyncio.get_running_loop().call_later(0.05, journal.gate.set)
        yield line

    async def write(sentence):
        said.append(sentence)
        if sentence == "The game begins.":
            journal.gate.clear()  # The game cannot end before the line has come.

    async with asyncio.timeout(20):
        await run_plain(Session(anna, VENUE), typed(), write)
    text = "\n".join(said)
    assert (text.index(answer) < text.index("The host is Anna.")) == late
