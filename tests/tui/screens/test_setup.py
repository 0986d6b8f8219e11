import pytest

from engine.games import GAMES
from engine.hub import Phase, Speed, options_for
from tests.support.screens import prose, window
from tests.support.terminal import DOWN, ENTER, LEFT, RIGHT, UP


@pytest.mark.parametrize("place", range(len(GAMES)))
async def test_every_setting_of_every_game_has_a_line_and_its_help(evening, place):
    game, anna = list(GAMES.values())[place], await evening.connect("Anna")
    async with window(anna, (40, 20)) as terminal:
        await terminal.type("n" + RIGHT * place)
        for setting in (*game.settings, *options_for(game)):
            await terminal.type(DOWN)
            await terminal.wait_for(str(setting.label))
            assert str(setting.help) in prose(terminal)
        await terminal.type(ENTER)
    assert anna.current.table.game is game
    assert anna.current.table.settings == {}


async def test_an_error_keeps_what_was_typed_and_points_at_its_field(evening):
    anna = await evening.connect("Anna")
    async with window(anna) as terminal:
        await terminal.type(f"n{DOWN}2{DOWN}[b]lots{DOWN}{DOWN}\r")
        assert "“[b]lots” is not an amount" in prose(terminal)
        assert anna.current.table is None
        await terminal.type("0,50\r")
    assert (anna.current.table.rules.budget, anna.current.table.rules.stake) == (200, 50)


async def test_the_length_follows_the_settings(evening):
    async with window(await evening.connect("Anna")) as terminal:
        await terminal.type("n")
        usual = terminal.lines[terminal.find("A game for 4 lasts")[1]]
        await terminal.type(f"{DOWN}4")
        assert terminal.lines[terminal.find("A game for 4 lasts")[1]] != usual


async def test_my_last_settings_are_offered_again_however_they_were_typed(evening):
    (anna,) = await evening.table("Anna", stake="10c", currency="EUR", speed="FAST")
    await anna.leave()
    async with window(anna) as terminal:
        await terminal.type("n")
        assert "10c" in terminal.text
        assert "‹ fast ›" in terminal.text
        await terminal.type(ENTER)
    assert anna.current.table.rules.stake == 10


async def test_a_setting_can_go_back_to_its_default_at_the_table(evening):
    (anna,) = await evening.table("Anna", public="yes")
    async with window(anna) as terminal:
        await terminal.type("\to" + UP + UP + RIGHT + ENTER)
    assert not anna.current.table.options.public


async def test_during_a_game_only_the_tables_own_settings_show(evening):
    anna, _ = await evening.table("Anna", "Bruno", start=True, stake="10c")
    async with window(anna) as terminal:
        await terminal.type("\to")
        assert "Budget" not in terminal.text
        await terminal.type(LEFT + ENTER)
    assert anna.current.table.options.speed is Speed.SLOW
    assert anna.current.table.rules.stake == 10


async def test_after_a_game_the_form_starts_another_by_mouse(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(anna, bruno)
    async with window(anna) as terminal:
        await terminal.type("\to")
        await terminal.click("Saltacavallo ›")
        await terminal.click("  Play again")
    table = bruno.current.table
    assert (table.game.name, table.phase) == ("kiloro", Phase.WAITING)
    assert table.options.speed is Speed.INSTANT


async def test_the_form_counts_those_who_wait_for_the_next_game(evening):
    people = await evening.table("Anna", "Bruno", "Carla", start=True, speed="instant")
    for name in ("Dario", "Eva"):
        await (await evening.connect(name)).join(people[0].current.table.code)
    await evening.finish(*people)
    async with window(people[0]) as terminal:
        await terminal.type("\to")
        assert "A game for 5 lasts" in prose(terminal)
        await terminal.type(ENTER)
    assert len(people[0].current.table.seats) == 5


async def test_opening_the_form_stops_a_rematchs_countdown(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(anna, bruno)
    async with window(anna) as terminal:
        await terminal.type("\ta")
        await terminal.type("\to")
        await evening.wait(15)
        assert anna.current.table.phase is Phase.WAITING


async def test_an_empty_field_shows_what_it_stands_for(evening):
    async with window(await evening.connect("Anna")) as terminal:
        await terminal.type("n")
        assert "Budget €0.40 Stake €0.20" in prose(terminal)
        await terminal.click("Euros")
        assert "Budget 2 tokens Stake 1 token" in prose(terminal)
