"""Two games that differ only in cards that I have not seen send me the very same things.

So no hidden card reaches me, whether by its name, by its place in a hand or by the time it takes.
"""

import asyncio
import random
from unittest.mock import patch

import pytest
from hypothesis import Phase, assume, given, settings, strategies as st

from engine.cards import NEAPOLITAN_SUITS
from engine.games.common import DealerDraw
from engine.games.protocol import IllegalMove
from engine.hub import Door, codes
from engine.hub.state import Deal
from engine.presentation.session.playback import Animation
from engine.presentation.tableau.choosing import stepped
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from server.web.destination import Destination, Target
from tests.support.games import ONE_HAND, SameCommitment, Sitting, with_other_hidden_cards
from tests.support.hub import Evening
from tests.support.page import Page
from tests.support.plain import Room
from tui.art.palette import Look
from tui.felt.felt import Felt

NAMES = ("Anna", "Bruno", "Carla", "Dario")
RULES = {"count": "yes"}
QUESTIONS = ("look", "card", "last", "play 1d", "play 7c 3s", "")


class _Page:
    async def open(self, room, name, code):
        self.visitor = await room.evening.connect(name)
        self.page = await Page.of(self.visitor)

    async def look(self):
        await self.page.read()

    async def ask(self, question):
        await self.page.send(command=question)

    def sent(self):
        text = b"\n".join(self.page.raw).decode()
        assert '"centre"' in text
        return text


class _Television(_Page):
    async def open(self, room, name, code):
        self.visitor = await room.evening.hub.connect(
            key=None, address="192.0.2.9", user=code, door=Door.TV, browser="tv"
        )
        self.page = await Page.of(self.visitor, Destination(Target.TELEVISION, code))


class _Plain:
    async def open(self, room, name, code):
        self.listener = await room.enter(name)
        self.visitor, self.look, self.ask = (
            self.listener.visitor,
            self.listener.news,
            self.listener.type,
        )

    def sent(self):
        text = "\n".join(self.listener.lines)
        assert "deals." in text
        return text


class _Terminal:
    async def open(self, room, name, code):
        self.visitor = await room.evening.connect(name)
        self.felt, self.frames = Felt(Look(), language("en")), []

    async def look(self):
        """Each frame of the last move, and then one with a card chosen."""
        felt, now = self.felt, 1000.0 * (1 + self.felt.playback.updates)
        for update in self.visitor.mailbox.collect():
            felt.receive(update, now, Animation.FEWER)
        while felt.playback.beat:
            self.frames.append(felt.paint(now, Animation.FEWER).flat())
            now = felt.wakes_at(now, Animation.FEWER)
            felt.advance(now, Animation.FEWER)
        felt.choice = felt.prompt and stepped(felt.prompt, None, 1, is_down=False)
        self.frames.append(felt.paint(now, Animation.FEWER).flat())

    async def ask(self, question):
        """Its answers are plain mode's."""

    def sent(self):
        assert len(set(self.frames)) > 10
        return "\n".join(map(repr, self.frames))


async def _sent(sitting, screen, me):
    """When this game is played at a table. With no seat, the screen is a watcher's."""
    evening, names = Evening(), NAMES[: sitting.players]
    same_code = patch.object(codes, "new_code", lambda *_: "presepe-7k3qx")
    with patch.object(Deal, "shuffle", SameCommitment(sitting.shuffle)), same_code:
        async with Room(evening) as room:
            people = await evening.table(*names, game=sitting.game.name, timer="off", **RULES)
            table = people[1].current.table
            await screen.open(room, "Zio" if me is None else names[me], table.code)
            if not screen.visitor.current.table:
                await (screen.visitor.watch if me is None else screen.visitor.join)(table.code)
            if me is not None:
                people[me] = screen.visitor
            await screen.look()
            await people[0].as_host.start()
            for seat, move in sitting.moves:
                await screen.look()
                await people[seat].move(people[seat].current.place.prompts[0], move)
            await screen.look()
            for question in QUESTIONS[: 3 if me in sitting.due else None]:
                await screen.ask(question)
    return screen.sent().replace(table.game_id, "ID")


@pytest.mark.parametrize(
    ("me", "screens"),
    [(1, (_Page, _Plain, _Terminal)), (None, (_Page, _Television, _Plain, _Terminal))],
    ids=["a partner and opponent", "a watcher"],
)
@pytest.mark.parametrize("name", ONE_HAND)
@settings(max_examples=2, deadline=None, phases=[Phase.generate])
@given(seed=st.integers(1, 2**32))
def test_no_screen_is_sent_anything_that_depends_on_a_hidden_card(name, me, screens, seed):
    rng = random.Random(seed)
    players = 4 if name == "scopone" else rng.choice((2, 4))
    sitting = Sitting(name, players, FairShuffle(f"{seed:064x}"), **RULES)
    sitting.play_at_random(rng, rng.randint(5, 9))
    seen = repr([b.event for b in sitting.beats(me) if not isinstance(b.event, DealerDraw)])
    # With other suits in hand, a card played in Tressette may be one that could not have been.
    for suits in (NEAPOLITAN_SUITS, rng.choice(NEAPOLITAN_SUITS)):

        def is_hidden(deck, _, card, suits=suits):
            return deck == "game" and repr(card) not in seen and card[-1] in suits

        try:
            other = with_other_hidden_cards(sitting, is_hidden, rng, **RULES)
            break
        except IllegalMove:
            continue
    assume(other.events != sitting.events)
    for screen in screens:
        one, another = (asyncio.run(_sent(game, screen(), me)) for game in (sitting, other))
        assert one.splitlines() == another.splitlines(), screen
