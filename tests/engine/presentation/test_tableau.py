"""What each game lays on the table, and what of it a page is sent."""

import asyncio
import random
import re
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import assume, given, settings, strategies as st
from msgspec.structs import replace

from engine.games import GAMES
from engine.games.protocol import Amounts, Move, Prompt
from engine.hub import Update
from engine.hub.state import Deal
from engine.money import Currency
from engine.presentation.page.buttons import controls
from engine.presentation.session.situation import situation_of
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.tableau.model import LOOSE, Fly, Shout, Tone, seat_spot
from engine.presentation.words.language import LANGUAGES, language
from engine.shuffle import FairShuffle
from tests.support.games import SameCommitment, Sitting, Stacked, sittings, with_other_hidden_cards
from tests.support.hub import Evening
from tests.support.page import Page

EN = language("en")
NAMES = ("Anna", "Bruno", "Carla", "Dario")
ART = Path(__file__).parents[3] / "web" / "art"
DRAWINGS = {
    name
    for sheet in ART.glob("*.svg")
    for name in re.findall(r'<symbol id="([^"]+)"', sheet.read_text(encoding="utf-8"))
}


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=6, deadline=None)
@given(data=st.data())
def test_all_that_a_game_lays_out_or_moves_has_a_drawing_and_a_place(name, data):
    sitting = data.draw(sittings(name, most_players=5))
    lang = language(data.draw(st.sampled_from(list(LANGUAGES))))
    tableau, names = tableau_of(sitting.game), tuple(f"P{n}" for n in range(sitting.players))
    beats = sitting.beats(0)
    for beat in beats:
        laid = tableau.lay(beat.view, names, lang)
        places = {"", *(pile.name for pile in laid.piles), *map(seat_spot, range(len(names)))}
        places |= {LOOSE} if laid.centre else set()
        holders = (*laid.seats, *laid.piles)
        cards = [
            *(card for seat in laid.seats for card in seat.cards),
            *(p.card for p in laid.piles),
        ]
        drawn = {f"card-{card.face}" for card in cards if card} | set(tableau.emblem)
        drawn |= {each.amount.icon for each in holders if each.amount and each.amount.icon}
        for motion in tableau.motions(beat.event, beat.view, lang):
            if isinstance(motion, Fly):
                drawn.add(motion.thing)
                spots = motion.origin, motion.target, motion.over
                assert {spot.split("/")[0] for spot in spots} <= places
        assert drawn <= DRAWINGS
        assert bool(laid.verdict) == (beat is beats[-1])
    winners = tuple(number for number, seat in enumerate(laid.seats) if seat.has_won)
    assert winners == sitting.match.outcome.winners
    assert names[winners[0]] in laid.verdict


def test_a_cavallo_leaps_the_next_seat_and_says_what_it_cost():
    sitting = Sitting("saltacavallo", 4, Stacked(game="9c"), 3, dealer="host")
    sitting.go()
    paid = sitting.beats()[-1]
    assert tableau_of(sitting.game).motions(paid.event, paid.view, EN) == [
        Fly("horse", "seat-0", "seat-2", "seat-1"),
        Fly("coin", "seat-0", "seat-2", "seat-1"),
        Shout("-€0.20", "seat-0", Tone.BAD),
        Shout("+€0.20", "seat-2", Tone.GOOD),
    ]


async def frames_of(sitting):
    """What the first seat's page is sent, when this game is played at a real table."""
    with patch.object(Deal, "shuffle", SameCommitment(sitting.shuffle)):
        people = await Evening().table(*NAMES, game=sitting.game.name)
        page = await Page.of(people[0])
        await people[0].as_host.start()
        await page.read()
        for seat, move in sitting.moves:
            await people[seat].move(people[seat].current.place.prompts[0], move)
            await page.read()
        await page.send(action="card")
        await page.send(action="fair")
    table = people[0].current.table
    after_the_invitation = b"\n".join(page.raw[1:]).decode()
    return after_the_invitation.replace(table.game_id, "ID")


@pytest.mark.parametrize(("name", "most"), [("saltacavallo", 4), ("kiloro", 7), ("cucu", 3)])
@settings(max_examples=12, deadline=None)
@given(seed=st.integers(0, 2**32), data=st.data())
def test_games_that_differ_only_in_hidden_cards_send_the_same_frames(name, most, seed, data):
    rng = random.Random(seed)
    sitting = Sitting(name, len(NAMES), FairShuffle(f"{seed:064x}", ()))
    sitting.play_at_random(rng, data.draw(st.integers(0, most)))
    seen = repr([beat.event for beat in sitting.beats(0)])

    def is_hidden(deck, _, card):
        would_show_itself = name == "cucu" and card.startswith(("9", "10"))
        return deck != "dealer" and repr(card) not in seen and not would_show_itself

    other = with_other_hidden_cards(sitting, is_hidden, rng)
    assume(sitting.match.outcome is None)
    sent = asyncio.run(frames_of(sitting))
    assert '"steps"' in sent
    assert sent == asyncio.run(frames_of(other))


@pytest.mark.parametrize(
    ("most", "labels"),
    [
        (60, ["€0.20", "€0.40", "€0.60"]),
        (1000, ["€0.20", "€0.40", "€0.60", "€0.80", "More…"]),
    ],
)
async def test_amounts_have_a_button_each(most, labels):
    anna, _ = await Evening().table("Anna", "Bruno", game="cucu", start=True)
    amounts = Amounts(20, most, 20, Currency.EURO)
    prompt = Prompt(0, (Move("keep", 20),), amounts=amounts, ticket="t")
    now = anna.current
    update = Update((), now.table, replace(now.place, prompts=(prompt,)), now.view)
    offered = controls(update, situation_of(update, online=True), EN)
    assert offered.go.label == "Keep €0.20"
    assert [button.label for button in offered.amounts] == labels
    assert offered.amounts[2].send.move.target == 60
