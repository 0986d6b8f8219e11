from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.games import GAMES
from engine.phrases import Refused
from engine.presentation.session.replay import Replay
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.language import language
from engine.record import read_records
from engine.simulate import simulate
from engine.verify import replay, verify
from tests.support.felt import GAMES_SHOWN
from tests.support.games import ONE_HAND, seats_for
from tests.support.hub import FakeClock
from tests.support.screens import window
from tests.support.terminal import ESCAPE, LEFT, RIGHT, Terminal
from tui.art.palette import Look
from tui.replay import ReplayApp

EN = language("en")
HOME, END = "\x1b[H", "\x1b[F"

FIXTURES = Path(__file__).parents[1] / "fixtures" / "records"


def _record(name="saltacavallo", players=("Anna", "Bruno", "Carla")):
    game = GAMES[name]
    played = next(
        simulate(game, game.rules(ONE_HAND.get(name, {}), len(players)), len(players), 1, "7")
    )
    return replace(played.record(), players=players, bots=())


@asynccontextmanager
async def _replaying(record, clock, size=(80, 24)):
    game = await Replay.of(record, EN, clock)
    async with Terminal(*size).running(ReplayApp(game, Look(), EN, clock)) as terminal:
        yield terminal


@pytest.mark.parametrize("game", GAMES_SHOWN)
async def test_stepping_back_shows_what_stepping_forwards_showed(game):
    names = ("Anna", "Bruno", "Carla", "Dario")[: seats_for(game, 3)]
    record, clock = _record(game, names), FakeClock()
    async with _replaying(record, clock) as terminal:
        await terminal.wait_for("Move 0 of")
        first = terminal.text
        await terminal.type(RIGHT * 3)
        await clock.advance(30)
        third = terminal.text
        assert "Move 3 of" in third
        await terminal.type(RIGHT + LEFT)
        assert terminal.text == third
        await terminal.type(END + RIGHT)
        assert f"{record.players[verify(record).winners[-1]]} win" in terminal.text
        await terminal.type(HOME + LEFT)
        assert terminal.text == first
        await terminal.click("Next")
        assert "Move 1 of" in terminal.text


@pytest.mark.parametrize("size", [(80, 24), (45, 14)], ids=str)
@pytest.mark.parametrize("game", ["tombola", "sette-e-mezzo"])
async def test_a_whole_record_can_be_stepped_through_and_back(game, size):
    (record,) = read_records((FIXTURES / f"{game}.json").read_bytes())
    moves, clock = len(list(replay(record))) - 1, FakeClock()
    async with _replaying(record, clock, size) as terminal:
        await terminal.wait_for("Move 0 of")
        first = terminal.text
        for move in range(1, moves + 1):
            await terminal.type(RIGHT)
            assert f"Move {move} of {moves}" in terminal.text
        await clock.advance(60)
        await terminal.wait_for(" wins!")
        for move in reversed(range(moves)):
            await terminal.type(LEFT)
            assert f"Move {move} of {moves}" in terminal.text
        assert terminal.text == first


async def test_space_plays_and_pauses_and_the_game_ends_by_itself():
    clock = FakeClock()
    async with _replaying(_record(), clock) as terminal:
        await terminal.type(" ")
        await clock.advance(5)
        await terminal.type(" ")
        paused = terminal.lines[-2]
        await clock.advance(60)
        assert terminal.lines[-2] == paused
        await terminal.type(" ")
        await clock.advance(600)
        assert " wins!" in terminal.text
        assert clock.pending == []
        await terminal.type("q")
        await terminal.until(terminal.task.done)


async def test_names_in_a_record_are_only_text():
    names = ("\x1b]0;title\x07\x1b[31mAnna", "\u202e\n", "x" * 5000)
    async with _replaying(_record(players=names), FakeClock()) as terminal:
        await terminal.wait_for("Seat 2")
        assert b"\x1b]0;" not in terminal.output
        assert "x" * 21 not in terminal.text


async def test_an_unsound_record_is_refused_before_the_screen_opens():
    record = _record()
    with pytest.raises(Refused):
        await Replay.of(replace(record, events=record.events[:-3]), EN, FakeClock())


@pytest.mark.parametrize("game", GAMES)
async def test_no_player_has_a_card_face_down(game):
    record = _record(game, ("Anna", "Bruno", "Carla", "Dario"))
    game = await Replay.of(record, EN, FakeClock())
    for move in range(game.moves + 1):
        update = game.update(move, tempo=0)
        laid = tableau_of(update.table.game).lay(update.view, record.players, EN)
        assert all(card.identity for seat in laid.seats for card in seat.cards)


async def test_a_past_game_is_replayed_at_its_table_until_the_next_one_begins(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(anna, bruno)
    async with window(bruno) as terminal:
        await terminal.type("/replay\r")
        await terminal.wait_for("Move 0 of")
        await terminal.type(RIGHT + "f")
        assert anna.current.table.seed in terminal.text.replace(" ", "")
        await terminal.type(ESCAPE)
        assert "Move 1 of" in terminal.text
        await anna.as_host.again()
        await anna.as_host.start()
        await terminal.until(lambda: "Move 1 of" not in terminal.text)
