import pytest

from engine.games.protocol import Move
from engine.games.sette_e_mezzo import HIT, STAND
from engine.shuffle import FairShuffle
from tests.support.felt import PEOPLE, Staged, text_of
from tests.support.games import Stacked
from tests.support.screens import window
from tui.art.palette import Depth, Look

SIZES = [(40, 20), (80, 24), (160, 48)]
every_size = pytest.mark.parametrize("size", SIZES)


def dealt(cards, *moves, size=(80, 24), me=0, look=None, **settings):
    """Carla banks. A number is a bet in stakes."""
    staged = Staged("sette-e-mezzo", 3, size, names=PEOPLE, me=me, look=look, settings=settings)
    staged.shuffle = Stacked(dealer="1d 2d 10b", game=cards)
    staged.start().settle()
    for move in moves:
        staged.settle().move(Move("bet", 20 * move) if isinstance(move, int) else move)
    return staged


def clickable(staged):
    assert staged.frame
    width, height = staged.felt.size
    hits = {staged.felt.clicked(x, y) for x in range(width) for y in range(height)}
    return {hit for hit in hits if isinstance(hit, Move)}


@every_size
def test_each_bet_and_each_choice_is_a_click(size):
    assert clickable(dealt("5c", size=size)) == {Move("bet", 20 * n) for n in range(1, 6)}
    assert clickable(dealt("5c", 1, size=size).settle()) == {HIT, STAND}


@every_size
def test_the_buttons_follow_the_arrows_to_the_highest_bet(size):
    staged = dealt("5c", size=size, limit="50")
    staged.felt.choice = Move("bet", 1000)
    assert staged.felt.choice in clickable(staged)
    assert "Bet €10.00?" in staged.on_felt


@every_size
def test_the_banker_sees_what_shows_of_each_hand_and_what_rides_on_it(size):
    felt = dealt("1c 6s 4d 3b 8s", 2, HIT, HIT, STAND, 5, STAND, size=size, me=2).settle().on_felt
    for part in ("?+3½", "€0.40", "€1.00", "a bust costs"):
        assert part in felt


@every_size
@pytest.mark.parametrize("me", [1, None])
def test_no_frame_depends_on_a_card_that_is_hidden_from_me(size, me):
    def frames(hidden):
        staged = dealt(f"{hidden} 6s 4d 8b", size=size, me=me)
        moves = (Move("bet", 40), HIT, STAND)
        return [frame for move in moves for frame in staged.move(move).frames()]

    assert frames("1c") == frames("5b")


@every_size
@pytest.mark.parametrize(
    ("cards", "moves", "shout"),
    [
        ("7c 6s 4d 3b", (1, HIT), "BUST!"),
        ("7c 6s 4d 8b", (1, HIT), "REALE!"),
        ("6c 6s 4d 1b 8b", (1, HIT, HIT), "SETTE E MEZZO!"),
        ("7c 6s 4d 8b", (1, HIT, 1, STAND, STAND), "TAKES THE BANK"),
        ("10d 6s 4d 3b", (1, HIT), "matta = 4"),
    ],
)
def test_a_moment_is_shouted_on_the_felt(size, cards, moves, shout):
    staged = dealt(cards, *moves, size=size)
    assert any(shout in staged.on_felt for _ in staged.frames())


def test_a_phone_lists_a_full_table():
    felt = Staged("sette-e-mezzo", 12, (40, 20), names=PEOPLE).start().settle().on_felt
    assert all(name[:3] in felt for name in PEOPLE[:12])


async def test_keys_bet_draw_and_tell_the_odds(evening, monkeypatch):
    shuffle = Stacked(dealer="1d 10b", game="5c 6s 8b")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    anna, _ = await evening.table("Anna", "Bruno", game="sette", speed="instant", start=True)
    async with window(anna) as terminal:
        await terminal.type("9\r")
        assert "Choose from €0.20 to €1.00" in terminal.text
        for key in ("3\r", "\x1b[C ", "\tv"):
            await terminal.type(key)
        assert "chance of going bust is 50%" in terminal.text
        held = anna.current.view.held[0]
        assert (held.bet, held.cards) == (60, ("5c", "8b"))


def test_the_smallest_window_shows_what_each_card_counts():
    felt = dealt("10c 6s 4d 3b", 1, HIT, size=(30, 8)).settle().text
    assert "Your hand: 3½" in felt
    assert "1½" not in felt


def test_a_terminal_without_a_half_sign_is_never_shown_a_wrong_total():
    look = Look(Depth.NONE, ascii=True)
    staged = dealt("6c 6s 4d 8b", 1, HIT, look=look)
    assert not any("½" in text_of(frame) for frame in staged.frames())
    assert "6.5" in staged.on_felt


@pytest.mark.parametrize("size", [(30, 8), (45, 14)], ids=str)
def test_a_phone_keeps_my_hand_in_sight_while_others_play(size):
    staged, others = Staged("sette-e-mezzo", 4, size).start().settle(), 0
    for _ in range(10):
        if staged.match.view(0).held[0].cards:
            others += staged.match.due[0].seat != 0
            assert staged.on_felt.count("Your hand:") == 1
        staged.move().settle()
    assert others


def test_nobody_is_said_to_be_playing_once_they_are_bust():
    staged = dealt("7c 6s 4d 5b", 1, HIT, me=1)
    shouted = [staged.text for _ in staged.frames() if "BUST!" in staged.on_felt]
    assert shouted
    assert not any("is playing" in text for text in shouted)
