"""No prize and no unsold card reaches any screen early."""

import asyncio
import random
from unittest.mock import patch

from hypothesis import example, given, settings, strategies as st

from engine.games.protocol import TABLE
from engine.hub import Door
from engine.hub.state import Deal
from engine.presentation.session.playback import Animation
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from server.web.destination import Destination, Target
from tests.support.games import SameCommitment, Sitting, with_other_hidden_cards
from tests.support.hub import Evening
from tests.support.page import Page
from tests.support.plain import Room
from tui.art.palette import Look
from tui.felt.felt import Felt

GAME, CODE = "mercante-in-fiera", "presepe-7k3qx"


async def all_that_is_sent(sitting):
    """To a page, a television, plain mode and a terminal, when this game is played at a table."""
    evening, felt, updates, cells = Evening(), Felt(Look(), language("en")), [], []
    async with Room(evening) as room:
        anna, bruno = await evening.table("Anna", "Bruno", game=GAME, purse=1)
        carla = await room.enter("Carla", user=CODE)
        screen = await evening.hub.connect(key=None, address="192.0.2.99", user=CODE, door=Door.TV)
        pages = await Page.of(anna), await Page.of(screen, Destination(Target.TELEVISION, CODE))
        bruno.mailbox.collect()

        async def look():
            for page in pages:
                await page.read()
            for update in bruno.mailbox.collect():
                updates.append((update.events, update.view, update.place.prompts))
                felt.receive(update, evening.clock.now(), Animation.FULL)
                cells.append(felt.paint(evening.clock.now() + 1, Animation.FULL).flat())

        await anna.as_host.start()
        await look()
        for (seat, move), after in zip(sitting.moves, sitting.matches[1:], strict=True):
            if seat != TABLE:
                mover = (anna, bruno, carla.visitor)[seat]
                await mover.move(mover.current.place.prompts[0], move)
            while anna.current.view != after.view(None):
                await evening.wait(evening.clock.pending[0] - evening.clock.now())
            await look()
        await carla.type("look", "fair", "summary")
        await pages[0].send(command="look")
    return [page.raw for page in pages], carla.lines, updates, cells


def sent(sitting):
    ids = (f"id{number}" for number in range(100))
    with (
        patch.object(Deal, "shuffle", SameCommitment(sitting.shuffle)),
        patch("engine.hub.codes.new_code", lambda: CODE),
        patch("engine.hub.codes.new_id", lambda *_: next(ids)),
    ):
        return asyncio.run(all_that_is_sent(sitting))


@settings(max_examples=2)
@given(seed=st.integers(0, 2**32), share=st.floats(0.05, 0.9))
@example(seed=1, share=0.02)
@example(seed=3, share=0.96)
def test_games_that_differ_only_in_face_down_cards_send_the_same(seed, share):
    rng = random.Random(seed)
    whole = Sitting(GAME, 3, FairShuffle(f"{seed:064x}", ()), purse=1)
    while whole.match.due:
        bids = [prompt for prompt in whole.match.prompts if prompt.optional]
        prompt = rng.choice(bids if bids and rng.random() < 0.3 else whole.match.due)
        whole.play(
            prompt.seat, prompt.moves[0] if prompt.seat == TABLE else rng.choice(prompt.moves)
        )
    sitting = Sitting(GAME, 3, whole.shuffle, purse=1)
    for seat, move in whole.moves[: int(share * len(whole.moves))]:
        sitting.play(seat, move)
    view = sitting.view()
    turned = {each.card for each in (*view.called, *view.paid)}
    face_up = {"prizes": turned, "game": turned.union(*view.hands)}
    other = with_other_hidden_cards(
        sitting, lambda deck, _, card: int(card) not in face_up[deck], rng, purse=1
    )
    hidden = [each.match.face_up(1)[-1].view for each in (sitting, other)]
    assert hidden[0] != hidden[1]
    assert sent(sitting) == sent(other)
