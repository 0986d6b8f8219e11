import asyncio

import pytest

from engine.games.cucu import Keep
from engine.games.saltacavallo import Card
from engine.hub import Phase, Said
from engine.presentation.session.session import Session
from engine.presentation.words.language import language
from tests.support.hub import beats, heard
from tests.support.screens import VENUE, prose, window
from tests.support.terminal import ESCAPE, LEFT, RIGHT
from tui.app import TavolataApp
from tui.art.palette import Depth, Look
from tui.felt import load

_BELL = b"\x07"


async def _pass(evening, seconds):
    """Time passes, and the screens keep up."""

    async def settled():
        await evening.hub.settled()
        await asyncio.sleep(0)

    await evening.clock.advance(seconds, settled)


async def _anna_is_due(evening, **settings):
    """Bruno deals, so Anna turns the first card."""
    bruno, anna = await evening.table("Bruno", "Anna", dealer="host", start=True, **settings)
    await evening.wait(2)
    anna.mailbox.collect()
    anna.tell([])
    heard(bruno)
    return anna, bruno


def _turned(visitor):
    return [beat.event.seat for beat in beats(visitor) if isinstance(beat.event, Card)]


def _said(visitor):
    return [event.text for event in heard(visitor) if isinstance(event, Said)]


async def test_space_starts_plays_and_never_starts_a_rematch(evening):
    (anna,) = await evening.table("Anna", bots=2, speed="instant")
    async with TavolataApp(Session(anna, VENUE), Look()).run_test() as pilot:
        for _ in range(200):
            if anna.current.table.phase is not Phase.FINISHED:
                await pilot.press("space")
        await pilot.press("space", "enter", "escape")
        assert anna.current.table.phase is Phase.FINISHED
        await pilot.press("right", "space")
        assert anna.current.table.phase is Phase.PLAYING


async def test_space_out_of_turn_does_nothing(evening):
    anna, bruno = await _anna_is_due(evening)
    bruno.tell([])
    async with window(bruno) as terminal:
        await terminal.wait_for("Anna's turn")
        before = terminal.text
        await terminal.type(" ")
        assert terminal.text == before
        assert _turned(anna) == []


async def test_owning_up_counts_while_beats_are_still_playing(evening):
    people = await evening.table(*"ABCDEFGH", start=True, silence="yes")
    host = people[0]
    while all(host.current.view.money):
        await evening.step(*people)
    out = people[host.current.view.money.index(0)]
    (prompt,) = (each for each in out.current.place.prompts if each.optional)
    async with window(host) as terminal:
        await out.move(prompt, prompt.moves[-1])
        await terminal.wait_for("speak to")
        assert "/admit Own up" not in terminal.text
        await terminal.type("\tu")
    assert host.current.view.fined


async def test_the_bell_waits_for_the_beats_and_can_be_turned_off(evening):
    anna, bruno = await _anna_is_due(evening, budget="2")
    async with window(anna) as terminal:
        for bell, rung in ((True, 1), (False, 0)):
            await terminal.wait_for("Your turn")
            await anna.prefer(bell=bell)
            await terminal.type(" ")
            terminal.writes.clear()
            await evening.step(bruno)
            await _pass(evening, 0.2)
            assert _BELL not in terminal.output
            await _pass(evening, 6)
            assert terminal.output.count(_BELL) == rung


async def test_the_card_and_the_footer_can_be_clicked(evening):
    anna, bruno = await _anna_is_due(evening)
    async with window(anna) as terminal:
        await terminal.wait_for("Your turn")
        await terminal.type("\x1b[<0;40;10M\x1b[<0;40;10m")
        assert _turned(bruno) == [1]
        await terminal.click("a-z Talk")
        await terminal.type("ciao")
        await terminal.click("enter Send")
        assert _said(bruno) == ["ciao"]


async def test_arrows_and_enter_reach_the_buttons(evening):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.type(RIGHT * 2 + LEFT)
        assert "[space] Add bot" in terminal.text
        assert "space Add bot" in terminal.lines[-1]
        await terminal.type("\r")
        assert len(anna.current.table.seats) == 2


async def test_a_stray_space_ends_nobodys_pause(evening):
    anna, bruno = await _anna_is_due(evening)
    await anna.wait()
    bruno.tell([])
    async with window(bruno) as terminal:
        await terminal.wait_for("[→, space] Resume")
        await terminal.type(" ")
        assert bruno.current.table.hold
        await terminal.type(RIGHT + " ")
        assert not bruno.current.table.hold


async def test_talk_is_text_and_escape_only_closes_it(evening):
    anna, bruno = await _anna_is_due(evening)
    async with window(anna) as terminal:
        await terminal.type("[bold]q 1[/\r")
        await terminal.wait_for("Anna: [bold]q 1[/")
        await terminal.type("never sent")
        assert "Your turn" in terminal.text
        for _ in range(3):
            await terminal.type(ESCAPE)
        assert "never sent" not in terminal.text
        assert _said(bruno) == ["[bold]q 1[/"]
        await terminal.type(" ")
        assert _turned(bruno) == [1]


async def test_a_refused_line_is_not_lost(evening):
    anna, bruno = await _anna_is_due(evening)
    await bruno.as_host.mute("Anna")
    async with window(anna) as terminal:
        await terminal.type("buon Natale\r")
        assert "The host has muted you at this table." in terminal.text
        await bruno.as_host.mute("Anna", on=False)
        await evening.wait(2)
        await terminal.type("\r")
        assert _said(bruno) == ["buon Natale"]


async def test_typing_replaces_an_unsent_line(evening):
    anna, bruno = await _anna_is_due(evening)
    async with window(anna) as terminal:
        await terminal.type("/nonsense\rciao\r")
        assert _said(bruno) == ["ciao"]


async def test_a_paste_is_never_run_as_keys(evening):
    anna, bruno = await _anna_is_due(evening)
    async with window(anna) as terminal:
        await terminal.type("\x1b[200~q y\n /leave\n\x1b[201~")
        assert heard(bruno) == []
        await terminal.type("!\r")
        assert _said(bruno) == ["q y /leave!"]


async def test_slash_runs_commands_and_shows_a_long_answer_whole(evening):
    (anna,) = await evening.table("Anna", dealer="host")
    async with window(anna) as terminal:
        await terminal.type("/bot 5\r ")
        assert anna.current.table.phase is Phase.PLAYING
        await terminal.type("/look\r")
        assert "Anna has €0.40." in terminal.text
        assert "40 cards are left" in terminal.text
        await terminal.type(ESCAPE)
        assert "Anna has €0.40." not in terminal.text


async def test_a_shared_keyboard_names_whoever_is_due(evening):
    (anna,) = await evening.table("Anna", dealer="host", speed="instant", budget="2")
    await anna.add("Nonna")
    async with window(anna) as terminal:
        await terminal.type(" ")
        assert "Nonna, your turn" in terminal.text
        await terminal.type(" ")
        assert "Anna, your turn" in terminal.text


async def test_the_host_gives_a_guest_their_seat_from_the_menu(evening):
    (anna,) = await evening.table("Anna")
    code = anna.current.table.code
    lost = await evening.arrive("Pino", user=code, guest=True)
    await anna.as_host.start()
    lost.close()
    back = await evening.arrive("Giuseppe", user=code, guest=True)
    await back.ask_for_seat("Pino")
    async with window(anna) as terminal:
        await terminal.wait_for("Is Giuseppe really Pino? Press Tab")
        await terminal.type("\ty")
        assert back.current.place.seats == (1,)


async def test_a_guest_sees_their_way_back_in_one_piece(evening):
    (anna,) = await evening.table("Anna", bots=1)
    code = anna.current.table.code
    for name in ("Early", "Late"):
        guest = await evening.arrive(name, user=code, guest=True)
        async with window(guest) as terminal:
            await terminal.type("\tj")
            await evening.wait(1)
            await terminal.wait_for(VENUE.line(guest.current.place.secret))
        if name == "Early":
            await anna.as_host.start()


async def test_a_practice_game_ends_by_offering_the_next_game(evening):
    anna = await evening.connect("Anna")
    await anna.play_now("saltacavallo")
    await evening.finish(anna)
    async with window(anna) as terminal:
        await _pass(evening, 10)
        assert "Or try another game: Kilòro. " in prose(terminal)
        await terminal.type("\tg")
        assert anna.current.table.game.name == "kiloro"


async def test_a_waiting_room_keeps_its_table_and_then_sends_nothing(evening):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.until(lambda: anna.table.state.invited)
        await terminal.settled()
        terminal.writes.clear()
        await _pass(evening, 30)
        assert terminal.writes == []


async def test_preference_and_load_each_stop_the_animation(evening, monkeypatch):
    anna, bruno = await _anna_is_due(evening, budget="4", timer="off")

    async def frames():
        terminal.writes.clear()
        await terminal.type(" ")
        await _pass(evening, 6)
        extra = len(terminal.writes) - len(beats(bruno))
        await evening.step(bruno)
        await _pass(evening, 6)
        heard(bruno)
        return extra

    async with window(anna) as terminal:
        await terminal.wait_for("Your turn")
        assert await frames() >= 3
        with monkeypatch.context() as patch:
            patch.setattr(load.gauge, "level", load.Animation.NONE)
            assert await frames() <= 0
        await anna.prefer(animation=False)
        await terminal.type(ESCAPE)
        assert await frames() <= 0


async def test_a_closed_window_leaves_no_alarm(evening):
    anna, _ = await _anna_is_due(evening, timer="off")
    async with window(anna) as terminal:
        await terminal.type(" ")
        during = evening.clock.pending
    assert len(evening.clock.pending) == len(during) - 1


async def test_a_card_is_chosen_by_number_or_by_arrows(evening):
    (anna,) = await evening.table("Anna", game="kiloro", speed="instant")
    await anna.add("Nonna")
    watcher = await evening.connect("Carla")
    await watcher.watch(anna.current.table.code)
    async with window(anna) as terminal:
        await terminal.type(" ")
        for keys, slot in (("2\r", 1), (LEFT + " ", 2)):
            heard(watcher)
            await terminal.type(keys)
            assert beats(watcher)[0].event.slot == slot


@pytest.mark.parametrize(
    ("key", "keeps"),
    [(" ", True), (RIGHT + " ", False), (RIGHT + LEFT + "\r", True), ("/swap\r", False)],
)
async def test_each_key_makes_its_own_decision(evening, key, keeps):
    (anna,) = await evening.table("Anna", game="cucu", speed="instant")
    await anna.add("Nonna")
    watcher = await evening.connect("Carla")
    await watcher.watch(anna.current.table.code)
    async with window(anna) as terminal:
        await terminal.type(" ")
        heard(watcher)
        await terminal.type(key)
        assert isinstance(beats(watcher)[0].event, Keep) is keeps


async def test_a_shared_keyboard_shows_a_card_only_while_it_is_asked_for(evening):
    (anna,) = await evening.table("Anna", game="cucu", speed="instant")
    for name in ("Nonna", "Pino"):
        await anna.add(name)

    def card(seat):
        return language("en").neapolitan(anna.peek(seat).card)

    def is_shown(seat):
        value, suit = anna.peek(seat).card[:-1], card(seat).split()[-1]
        return f"{value} {suit}" in terminal.text

    async with window(anna) as terminal:
        await terminal.type(" ")
        (due,) = anna.current.table.due
        for key, shown in (("\tv", True), ("\tv", False), ("\tv", True), (" ", False)):
            await terminal.type(key)
            assert is_shown(due) == shown
        await terminal.type(f"/card {anna.current.table.seats[due].name}\r")
        assert f"card is the {card(due)}" in terminal.text
        await terminal.type(ESCAPE)
        assert f"card is the {card(due)}" not in terminal.text


async def test_the_ledger_does_not_run_ahead_of_the_last_card(evening):
    anna, bruno = await _anna_is_due(evening)
    async with window(anna) as terminal:
        await evening.finish(anna, bruno)
        await terminal.type("\tl")
        assert "The ledger is empty" in prose(terminal)
        await terminal.type(ESCAPE)
        await _pass(evening, 10)
        await terminal.type("\tl")
        assert "owes" in prose(terminal)


async def test_the_records_command_is_two_keys_from_the_celebration(evening):
    (anna,) = await evening.table("Anna", bots=1, start=True, speed="instant")
    async with window(anna) as terminal:
        await terminal.type("/who\r")
        await evening.finish(anna)
        await terminal.wait_for(" wins!")
        await terminal.type("\tf")
        await terminal.wait_for(f"record {anna.current.table.game_id}")


async def test_with_no_colour_the_footer_has_space_only_on_my_turn(evening):
    anna, bruno = await _anna_is_due(evening, budget="4", speed="instant")
    async with window(bruno, look=Look(Depth.NONE)) as terminal:
        assert "space" not in terminal.lines[-1]
        await evening.step(anna)
        await terminal.wait_for("space Turn card")


async def test_an_alarm_that_outlives_its_window_rings_harmlessly(evening):
    anna, _ = await _anna_is_due(evening)
    for visitor in (anna, await evening.connect("Carla")):
        before = set(evening.clock._alarms)
        async with window(visitor):
            rings = [alarm.callback for *_, alarm in set(evening.clock._alarms) - before]
        assert any(rings)
        for ring in filter(None, rings):
            ring()
