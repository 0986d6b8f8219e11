import pytest

from engine.hub import Phase, Reacted, Reaction
from tests.support.hub import heard, seated
from tests.support.screens import VENUE, prose, window
from tests.support.terminal import DOWN, ENTER, ESCAPE

MOUSE_OFF, MOUSE_ON = b"\x1b[?1000l", b"\x1b[?1000h"


async def choose(terminal, *labels):
    """Walk down a menu to each label in turn."""
    for label in labels:
        for _ in range(40):
            lit = "".join(
                cell.data
                for row in terminal.screen.buffer.values()
                for _, cell in sorted(row.items())
                if cell.bg == "ffd75f"
            )
            if label in lit:
                break
            await terminal.type(DOWN)
        else:
            raise AssertionError(f"No item is called {label!r}:\n{terminal.text}")
        await terminal.type(ENTER)


async def test_the_rules_are_those_of_this_table(evening):
    (anna,) = await evening.table("Anna", budget="3", stake="0.50")
    async with window(anna) as terminal:
        await terminal.type("?")
        assert "Everyone starts with €3.00" in prose(terminal)
        assert "denari 1" in terminal.text


async def test_the_ledger_says_who_pays_whom(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(anna, bruno)
    (debt,) = anna.current.table.debts
    async with window(anna) as terminal:
        await terminal.type("\tl")
        assert "+€0.40" in terminal.text
        assert f"{debt.payer} owes {debt.payee} €0.40" in terminal.text
        assert "play money" in terminal.text


async def test_the_invitation_can_be_selected_with_the_mouse(evening):
    (anna,) = await evening.table("Anna")
    line = VENUE.line(anna.current.table.code)
    async with window(anna) as terminal:
        await terminal.type("\ti")
        assert line in [row.strip() for row in terminal.lines]
        assert terminal.output.rfind(MOUSE_OFF) > terminal.output.rfind(MOUSE_ON)
        assert anna.table.state.invited
        await terminal.type("\t")
        assert "tab English" in terminal.text
        assert anna.preferences.lang is None
        await terminal.type(ESCAPE)
        assert terminal.output.rfind(MOUSE_OFF) < terminal.output.rfind(MOUSE_ON)


async def test_a_reaction_takes_three_keys(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    async with window(anna) as terminal:
        await terminal.type("\tr3")
        assert Reacted("Anna", Reaction.OUCH) in heard(bruno)
        assert len(terminal.app.screen_stack) == 1


async def test_chat_history_opens_at_its_end_keeps_up_and_is_never_markup(evening):
    anna, bruno = await evening.table("Anna", "Bruno", timer="off")
    for number in range(40):
        bruno.say(f"line {number}.")
        await evening.wait(1)
    async with window(anna) as terminal:
        await terminal.type("\th")
        assert "│ Bruno: line 39." in terminal.text
        bruno.say("[@click=app.quit]hello[/] [/")
        await terminal.wait_for("│ Bruno: [@click=app.quit]hello[/] [/")


async def test_a_cut_shows_with_the_whole_commitment_and_then_the_seed(evening):
    anna, bruno = await evening.table("Anna", "Bruno", speed="instant")
    async with window(anna) as terminal:
        await terminal.type("\tc")
        await terminal.type("buon [b]natale\r")
        await anna.as_host.start()
        await terminal.type("\t")
        await choose(terminal, "Fair shuffle")
        assert anna.current.table.commitment in terminal.text
        assert "Cut 1, by Anna: “buon [b]natale”" in terminal.text
        await evening.finish(anna, bruno)
        await terminal.wait_for(anna.current.table.seed)


@pytest.mark.parametrize("answer", ["\r", "y", "q"])
async def test_leaving_a_game_asks_and_keeps_the_seat(evening, answer):
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    async with window(anna) as terminal:
        await terminal.type("\tq")
        assert "keep my seat" in terminal.text
        await terminal.type(answer)
        await terminal.until(terminal.task.done)
    assert anna.my_tables()


async def test_i_can_stay_or_give_up_my_seat(evening):
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    async with window(anna) as terminal:
        await terminal.type("\tqn\tq" + ESCAPE)
        assert anna.current.table
        await terminal.type("\tqg")
        assert "You have left the table" in terminal.text
    assert not anna.my_tables()


async def test_outside_a_game_leaving_asks_and_keeps_the_seat(evening):
    (anna,) = await evening.table("Anna")
    async with window(anna) as terminal:
        await terminal.type("\tq")
        await terminal.type("y")
        await terminal.until(terminal.task.done)
    assert anna.my_tables()


async def test_a_dialog_says_when_it_is_my_turn(evening):
    anna, bruno = await evening.table("Anna", "Bruno", dealer="host", speed="instant")
    async with window(bruno) as terminal:
        await terminal.type("?")
        assert "or Esc" not in terminal.text
        await anna.as_host.start()
        await terminal.wait_for("Your turn: click, or Esc")


async def test_the_host_orders_the_table(evening):
    anna, bruno, carla = await evening.table("Anna", "Bruno", "Carla", dealer="host")
    async with window(anna) as terminal:
        await terminal.type("\te")
        await terminal.type("b")
        await choose(terminal, "Carla", "Move up", "Make dealer")
        assert seated(anna)[:3] == ["Anna", "Carla", "Bruno"]
        assert anna.current.table.dealer == "Carla"
        await choose(terminal, "(bot)", "Remove", "Bruno", "Mute for everyone")
        assert anna.current.table.muted == ("Bruno",)
        await choose(terminal, "Bruno", "Remove", "Yes", "Carla", "Make host", "Yes")
        assert seated(anna) == ["Anna", "Carla"]
        assert carla.current.place.is_host
        await terminal.wait_for("host, dealer")
        assert "Add a bot" not in terminal.text
    assert bruno.current.table is None


async def test_the_host_locks_the_table_and_replaces_its_code(evening):
    (anna,) = await evening.table("Anna")
    code = anna.current.table.code
    async with window(anna) as terminal:
        await terminal.type("\t")
        await choose(terminal, "Lock the table")
        assert anna.current.table.locked
        await terminal.type("\t")
        await choose(terminal, "New code", "Yes")
    assert anna.current.table.code != code


async def test_anyone_can_mute_for_themselves_and_report(evening):
    _, bruno = await evening.table("Anna", "Bruno")
    async with window(bruno) as terminal:
        await terminal.type("\te")
        await choose(terminal, "Anna", "Mute for myself", "Anna", "Report")
        await terminal.type("rude\r")
        assert "The moderators have been told" in terminal.text
    assert list(bruno.ignored.values()) == ["Anna"]
    assert [report.reason for report in evening.hub.sanctions.reports] == ["rude"]


async def test_i_add_a_person_sit_out_and_sit_again(evening):
    _, bruno = await evening.table("Anna", "Bruno")
    async with window(bruno) as terminal:
        await terminal.type("\t")
        await choose(terminal, "Sit out")
        assert seated(bruno) == ["Anna"]
        await terminal.type("\t")
        await choose(terminal, "Take a seat")
        await terminal.type("\t")
        await choose(terminal, "Add a person")
        await terminal.type("Nonna\r")
    assert seated(bruno) == ["Anna", "Bruno", "Nonna"]


async def test_a_guest_can_talk_and_ask_for_their_empty_seat(evening):
    (anna,) = await evening.table("Anna", timer="off")
    code = anna.current.table.code
    nonna = await evening.arrive("Nonna", user=code, guest=True)
    await anna.as_host.start()
    nonna.close()
    back = await evening.connect("Nonna B", user=code, guest=True)
    async with window(back) as terminal:
        await terminal.type("ciao\r")
        assert [said.text for said in anna.chat_history()] == ["ciao"]
        await terminal.type("\t")
        await choose(terminal, "Ask for my seat", "Nonna")
        await anna.as_host.answer_request(True)
    assert back.current.place.seats == (1,)


async def test_a_player_who_is_out_names_who_spoke(evening):
    people = await evening.table(*"ABCDE", start=True, speed="instant", silence="yes", budget="0.4")
    claimant = None
    while claimant is None:
        if people[0].current.table.phase is Phase.FINISHED:
            await people[0].as_host.again()
            await people[0].as_host.start()
        await evening.step(*people)
        claimant = next(
            (p for p in people if any(q.optional for q in p.current.place.prompts)), None
        )
    async with window(claimant) as terminal:
        await terminal.type("\tk")
        await terminal.type("\r")
    verbs = {move.verb for p in people for q in p.current.place.prompts for move in q.moves}
    assert "admit" in verbs


@pytest.mark.parametrize(("key", "asks"), [("y", True), ("s", True), ("n", False)])
async def test_a_guest_with_an_empty_seats_name_is_asked_outright(evening, key, asks):
    (anna,) = await evening.table("Anna")
    code = anna.current.table.code
    luca = await evening.arrive("Luca", user=code, guest=True)
    await anna.as_host.start()
    luca.close()
    async with window(await evening.connect("luca", user=code, guest=True)) as terminal:
        await terminal.wait_for("Are you Luca, coming back?")
        await terminal.type(key)
        assert "coming back?" not in terminal.text
        assert [request.seat for request in anna.current.table.requests] == ["Luca"] * asks
        assert ("Waiting for Anna to agree" in terminal.text) == asks


async def test_a_guest_who_has_a_seat_is_offered_nobody_elses(evening):
    (anna,) = await evening.table("Anna")
    code = anna.current.table.code
    (await evening.arrive("Luca", user=code, guest=True)).close()
    async with window(await evening.connect("Nonna", user=code, guest=True)) as terminal:
        await terminal.wait_for("Welcome, Nonna")
        assert [seat.name for seat in anna.current.table.seats if seat.claimable] == ["Luca"]
        assert "coming back?" not in terminal.text


async def test_o_opens_the_speed_during_a_game_and_the_menu_tells_the_ways_out_apart(evening):
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    async with window(anna, (80, 48)) as terminal:
        await terminal.type("\to")
        assert "Speed" in terminal.text.partition("Set-up")[2]
        await terminal.type(ESCAPE)
        await terminal.type("\t")
        assert "To the lobby seat kept" in prose(terminal)
        assert "Leave for good seat given up" in prose(terminal)


async def test_a_dialog_calls_my_turn_only_once_the_table_does(evening):
    anna, bruno = await evening.table("Anna", "Bruno", dealer="host", start=True, timer="off")
    async with window(anna) as terminal:
        await terminal.type("\tl")
        await bruno.move(bruno.current.place.prompts[0], bruno.current.place.prompts[0].moves[0])
        await terminal.wait_for("Bruno is playing.")
        assert "Your turn" not in terminal.text
        await evening.wait(10)
        await terminal.wait_for("Your turn: click, or Esc")
        assert "is playing" not in terminal.text


async def test_starting_without_someone_who_is_expected_asks_first(evening):
    (anna,) = await evening.table("Anna", bots=1)
    async with window(anna) as terminal:
        await terminal.type("/invite Nonna\r")
        await terminal.type(ESCAPE)
        await terminal.type(" ")
        assert "Start anyway?" in terminal.text
        assert anna.current.table.phase is Phase.WAITING
        await terminal.type("y")
        assert anna.current.table.phase is Phase.PLAYING
