"""A game with no server remembers its player, from one run to the next."""

import asyncio
from contextlib import asynccontextmanager

from engine.hub import Phase
from tests.support.screens import prose
from tests.support.terminal import Terminal
from tui import local


@asynccontextmanager
async def playing(folder):
    app = await asyncio.to_thread(local.app, None, folder)
    async with Terminal().running(app) as terminal:
        yield app.session, terminal


async def move(visitor, terminal):
    def prompts():
        return visitor.current.place.prompts

    await terminal.until(lambda: prompts() or visitor.current.table.phase is Phase.FINISHED)
    for prompt in prompts()[:1]:
        await visitor.move(prompt, prompt.moves[0])


async def test_my_name_my_unfinished_game_and_my_results_are_there_next_time(tmp_path):
    async with playing(tmp_path) as (session, terminal):
        await terminal.type("Anna\r")
        await session.visitor.open_table("kiloro", {"speed": "instant", "target": "1"})
        await session.visitor.add("Bruno")
        await session.visitor.as_host.start()
        left = session.visitor.current
    async with playing(tmp_path) as (session, terminal):
        await terminal.wait_for("Bruno")
        visitor = session.visitor
        assert (visitor.current.table.game_id, visitor.current.view) == (
            left.table.game_id,
            left.view,
        )
        while visitor.current.table.phase is Phase.PLAYING:
            await move(visitor, terminal)
    async with playing(tmp_path) as (session, terminal):
        assert not session.visitor.needs_name
        assert [game.id for game in await session.visitor.past_games()] == [left.table.game_id]
    assert not (tmp_path / "tavolata.db").exists()


async def test_a_second_window_plays_and_says_that_it_will_not_remember(tmp_path):
    async with playing(tmp_path), playing(tmp_path) as (_, terminal):
        await terminal.type("Anna\r")
        assert "Another window is playing already." in prose(terminal)
