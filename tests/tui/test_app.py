import gc
import weakref

import pytest

from engine.hub import Announcement, Hold, Phase
from engine.phrases import phrase
from engine.presentation.session.session import Session
from tests.support.hub import seated
from tests.support.screens import VENUE, newcomer, prose, window
from tests.support.terminal import CTRL_C, ENTER, ESCAPE
from tui.app import TavolataApp
from tui.art.palette import Look
from tui.screens.lobby import Lobby
from tui.screens.table import TableScreen

MARKUP = "[b]Al[/ [@click=q]x"


async def test_typing_replaces_the_suggested_name(evening):
    visitor = await newcomer(evening, user="bruno")
    async with window(visitor) as terminal:
        assert "Bruno" in terminal.text
        await terminal.type("Anna\r")
        assert "Ciao, Anna!" in terminal.text


async def test_enter_accepts_the_suggestion_and_the_key_is_not_asked_again(evening):
    async with window(await newcomer(evening, user="bruno")) as terminal:
        await terminal.type(ENTER)
    async with window(await newcomer(evening, user="other")) as terminal:
        assert "Ciao, Bruno!" in terminal.text


async def test_a_refused_name_stays_to_be_mended(evening):
    async with window(await newcomer(evening)) as terminal:
        await terminal.type("Zio: Pino\r")
        assert "cannot contain a colon" in terminal.text
        assert "Zio: Pino" in terminal.text


async def test_the_first_screen_switches_language_by_key_and_by_click(evening):
    visitor = await newcomer(evening)
    async with window(visitor) as terminal:
        await terminal.type("An\t")
        assert visitor.preferences.lang == "it"
        await terminal.click("English")
        assert visitor.preferences.lang == "en"
        await terminal.type("na\r")
        assert visitor.name == "Anna"


async def test_keys_typed_before_the_first_frame_reach_each_screen_in_turn(evening):
    visitor = await newcomer(evening)
    async with window(visitor, typed="Anna\rn\r\tb\tb ") as terminal:
        await terminal.settled()
        assert len(seated(visitor)) == 3
        assert visitor.current.table.phase is Phase.PLAYING


async def test_pilot_plays_now_in_two_keys_and_the_lobby_is_dropped(evening):
    anna = await evening.connect("Anna")
    app = TavolataApp(Session(anna, VENUE), Look())
    async with app.run_test() as pilot:
        assert isinstance(app.screen, Lobby)
        await pilot.press("space", "enter")
        assert anna.current.table.phase is Phase.PLAYING
        assert [type(screen) for screen in app.screen_stack] == [TableScreen]
        assert not any(isinstance(child, Lobby) for child in app.children)


async def test_an_invitation_leads_from_the_name_to_the_table(evening):
    (host,) = await evening.table("Anna")
    async with window(await newcomer(evening, user=host.current.table.code)) as terminal:
        await terminal.type(f"{MARKUP}\r")
        assert seated(host) == ["Anna", MARKUP]
        await terminal.type("\te")
        assert MARKUP in terminal.text


async def test_a_wrong_code_gets_a_notice_and_the_lobby(evening):
    async with window(await newcomer(evening, user="presepe-7k3qx")) as terminal:
        await terminal.type("Anna\r")
        assert "No table has that code" in terminal.text
        assert "Play now" in terminal.text


async def test_a_seat_that_i_hold_comes_before_the_lobby(evening):
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    anna.close()
    async with window(await evening.connect("Anna")) as terminal:
        assert isinstance(terminal.app.screen, TableScreen)
        assert b"Play now" not in terminal.output


async def test_being_removed_closes_dialogs_and_says_what_i_owe(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(anna, bruno)
    (debt,) = anna.current.table.debts
    async with window(bruno) as terminal:
        await terminal.type("\te")
        await anna.as_host.remove("Bruno")
        await terminal.wait_for("The host has removed you")
        assert f"{debt.payer} owes {debt.payee} {debt.money}" in prose(terminal)
        assert len(terminal.app.screen_stack) == 1


async def test_a_new_code_keeps_the_screen_and_another_table_does_not(evening):
    (anna,), (bruno,) = await evening.table("Anna"), await evening.table("Bruno")
    async with window(anna) as terminal:
        first = terminal.app.screen
        await anna.as_host.replace_code()
        await terminal.wait_for(anna.current.table.code)
        assert terminal.app.screen is first
        await anna.join(bruno.current.table.code)
        await terminal.wait_for(bruno.current.table.code)
        assert terminal.app.screen is not first


@pytest.mark.parametrize("keys", ["", "s", "n\r", "n\r?"])
async def test_an_announcement_shows_wherever_i_am(evening, keys):
    anna = await evening.connect("Anna")
    async with window(anna) as terminal:
        await terminal.type(keys)
        anna.tell([Announcement("[b]Closing[/] soon")])
        await terminal.wait_for("[b]Closing[/] soon")


async def test_the_app_ends_with_the_hubs_farewell(evening):
    async with window(await evening.connect("Anna")) as terminal:
        words = terminal.app.last_words
        evening.hub.shut_down(phrase("Back in a minute."))
        await terminal.until(terminal.task.done)
    assert words == ["Back in a minute."]


async def test_a_guest_leaves_with_their_way_back(evening):
    (host,) = await evening.table("Anna")
    guest = await evening.connect("Nonna", user=host.current.table.code, guest=True)
    async with window(guest) as terminal:
        words = terminal.app.last_words
        await terminal.type(CTRL_C)
        await terminal.until(terminal.task.done)
    assert VENUE.line(guest.current.place.secret) in words


async def test_any_key_says_that_i_am_here(evening):
    anna = await evening.connect("Anna")
    async with window(anna) as terminal:
        await evening.wait(50)
        await terminal.type("z")
        assert anna.last_active == evening.clock.now()


async def test_a_long_paste_is_cut_with_a_notice(evening):
    async with window(await evening.connect("Anna")) as terminal:
        await terminal.type("j\x1b[200~" + "q\n" * 400 + "\x1b[201~")
        assert "paste was too long" in terminal.text


async def test_a_tiny_window_suggests_plain_mode_until_it_grows(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    async with window(bruno, (36, 7)) as terminal:
        assert "plain mode" in prose(terminal)
        await terminal.resize(80, 24)
        await terminal.type("\tl")
        await terminal.resize(29, 24)
        await terminal.type(ESCAPE)
        await anna.as_host.remove("Bruno")
        await terminal.until(lambda: isinstance(terminal.app.screen_stack[0], Lobby))
        await terminal.wait_for("30×8")
        await terminal.resize(30, 8)
        assert "Play now" in terminal.text


async def test_debts_too_long_for_a_phone_get_a_page_of_their_own(evening):
    people = await evening.table(*"ABCDEF", start=True, speed="instant")
    await evening.finish(*people)
    table = people[0].current.table
    winner = people[table.outcome.winner]
    async with window(winner, (40, 20)) as terminal:
        await winner.leave()
        await terminal.wait_for("play money")
        assert all(f"{debt.payer} owes {debt.payee}" in terminal.text for debt in table.debts)
        await terminal.type(ENTER)
        assert "Quit" in terminal.text


async def test_being_dismissed_beneath_a_dialog_ends_the_app_cleanly(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    async with window(anna) as terminal:
        await terminal.type("\te")
        bruno.say("ciao")
        anna.dismiss(phrase("Goodbye."))
        await terminal.until(terminal.task.done)


@pytest.mark.parametrize("keys", ["n", "j", "s", "?\r", *(f"n\r\t{key}" for key in ("", *"eilo"))])
async def test_a_closed_dialog_is_freed_without_the_collector(evening, keys):
    async with window(await evening.connect("Anna")) as terminal:
        gc.disable()
        try:
            await terminal.type(keys)
            dialog = weakref.ref(terminal.app.screen)
            await terminal.type(ESCAPE)
            await terminal.until(lambda: dialog() is None, seconds=3)
        finally:
            gc.enable()


@pytest.mark.parametrize(("typed", "suggested"), [("", "Ospite"), ("Ugo", "Ugo")])
async def test_the_suggested_name_follows_the_language(evening, typed, suggested):
    async with window(await newcomer(evening)) as terminal:
        await terminal.type(typed + "\t")
        assert f"› {suggested}" in terminal.text


async def test_an_open_screen_follows_the_tables_language(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    async with window(bruno) as terminal:
        await anna.as_host.configure(None, {"lang": "it"})
        await terminal.wait_for("Aspettiamo che Anna")


async def test_a_key_overtakes_a_game_that_plays_itself(evening):
    (anna,) = await evening.table("Anna", game="kiloro", bots=9, target=1000, speed="instant")
    await anna.prefer(auto_turn=True)
    async with window(anna) as terminal:
        await terminal.type(" ")
        await terminal.type("\tp")
        assert (anna.current.table.phase, anna.current.table.hold) == (Phase.PLAYING, Hold.HOST)
