"""What must not be in a frame, judged at the socket."""

import random
import re

import pytest

from engine.games import GAMES
from engine.hub import Phase
from engine.hub.tables import dealing
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.language import language
from tests.support.games import WITH_AN_OBVIOUS_MOVE
from tests.support.ssh import until
from tests.support.web import open_socket, open_tab

QUESTIONS = ("look", "card", "who", "fair", "ledger", "summary")


@pytest.fixture(autouse=True)
def _known_seeds(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr(dealing, "new_seed", lambda: chance.randbytes(32).hex())


async def dealt(server, game, others, **settings):
    """The host, a page in the next seat, and those who only look: a television and a script."""
    people = [await server.hub.connect(key=None, address="192.0.2.1") for _ in range(others)]
    host = people[0]
    await host.open_table(game, {"speed": "instant", "timer": "off", **settings})
    code = host.current.table.code
    page = await open_tab(server, f"/{code}")
    await page.send(sit="Bruno")
    await until(lambda: page.parts.get("mine"))
    for guest in people[1:]:
        await guest.join(code)
    television, script = await open_tab(server, f"/tv/{code}"), await open_socket(server)
    await television.send(shows_talk=True)
    await script.ask(f"watch {code}", "Bruno")
    await host.as_host.start()
    return host, page, television, script


async def ask_everything(host, page, television, script):
    """By command and by button. All the answers have come when it returns."""
    for socket in (page, television, script):
        for question in QUESTIONS:
            await socket.send(command=question)
            await socket.send(action=question)
            await socket.ask("say", re.compile(r"\S"))  # So that each dialog is drawn.
    await page.ask("say finito", "finito")
    await script.ask("say finito anche io", "finito anche io")
    await television.wait_for("finito anche io")


def cards_by_seat(game, view):
    laid = tableau_of(GAMES[game]).lay(view, tuple("ABCDEFGHIJ"), language("en"))
    return [set(seat.cards) for seat in laid.seats]


@pytest.mark.parametrize(
    "game", [name for name in WITH_AN_OBVIOUS_MOVE if GAMES[name].private_hands]
)
async def test_no_frame_holds_a_card_that_its_seat_has_not_seen(still, game):
    host, page, *onlookers = everyone = await dealt(still, game, others=9)
    await ask_everything(*everyone)
    match = host.table.match
    public = cards_by_seat(game, match.view(None))
    hands = [cards_by_seat(game, match.view(seat))[seat] - public[seat] for seat in range(10)]
    # The draw for dealer is face up, and its cards go back into the pack.
    shown = [cards for beat in match.beats(None, 0) for cards in cards_by_seat(game, beat.view)]
    drawn = {card.face for cards in shown for card in cards}
    hidden = {card for hand in hands for card in hand if card.face not in drawn}
    assert hands[1]
    assert hidden - hands[1]
    assert all(card.face in page.text.splitlines() for card in hands[1])
    for socket, unseen in [(page, hidden - hands[1]), *((each, hidden) for each in onlookers)]:
        for card in unseen:
            assert card.face not in socket.text.splitlines()
            assert not re.search(rf"(?i)\b{card.name}\b", socket.text)


async def test_no_frame_holds_the_seed_until_the_game_is_over(still):
    host, page, *onlookers = everyone = await dealt(still, "cucu", others=1, lives="1")
    seed = host.table.state.deal.seed
    while host.current.table.phase is Phase.PLAYING:
        await ask_everything(*everyone)
        assert not any(seed[:16] in each.text for each in (page, *onlookers))
        made = host.table.match.moves_made
        if prompts := host.current.place.prompts:
            await host.move(prompts[0], prompts[0].moves[0])
        else:
            await page.send(command="go")
        await until(lambda made=made: host.table.match.moves_made > made)
        await still.clock.advance(10, still.hub.settled)
    await page.ask("fair", seed)
