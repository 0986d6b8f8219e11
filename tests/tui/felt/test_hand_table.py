"""The felt of the hand games: what can be read on it, and choosing a card."""

import random
import re
from functools import cache
from itertools import combinations, pairwise

import pytest
from hypothesis import Phase, given, settings, strategies as st
from msgspec.structs import replace

from engine.games import GAMES
from engine.games.hands import Score
from engine.games.tricks import Trick
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from tests.support.felt import NAMES, Staged, brings
from tests.support.games import ONE_HAND, VARIANTS, Sitting
from tests.support.hands import move, stacked
from tests.support.screens import window
from tests.support.terminal import DOWN, LEFT, RIGHT
from tui.art.palette import Depth, Look
from tui.felt.scene import scene_of
from tui.felt.stage import Box, Sitter, Stage

SCOPA = "7d 3c 10c | 1s 9b 2b | 3s 4s 2d 5b"
TEN = "1d 7d 10d 3c 9c 8s 10s 2b 9b 10b"
_SIZES = st.tuples(st.integers(30, 160), st.integers(3, 50)) | st.sampled_from(
    [(30, 4), (45, 8), (40, 13), (80, 17), (88, 29)]
)


@cache
def _matches(name, players):
    sitting = Sitting(name, players, FairShuffle(f"{players:064x}"), **VARIANTS[name][-1])
    return [each for each in sitting.play_at_random(random.Random(1), 45).matches if each.due]


@settings(max_examples=200, phases=[Phase.generate])
@given(st.sampled_from(list(ONE_HAND)), _SIZES, st.sampled_from(["en", "it"]), st.data())
def test_nothing_overlaps_or_leaves_the_felt_and_each_card_can_be_clicked(name, size, lang, data):
    game = GAMES[name]
    players = data.draw(st.sampled_from(game.player_counts))
    match = data.draw(st.sampled_from(_matches(name, players)))
    (prompt,) = match.due
    mine = data.draw(st.sampled_from([(prompt.seat,), ((prompt.seat + 1) % players,), ()]))
    me = mine[0] if mine else None
    beats = match.beats(me) if mine or data.draw(st.booleans()) else match.face_up(1)
    told = tuple(beat.event for beat in beats)
    moments = [Snapshot(beat.view, told[: n + 1]) for n, beat in enumerate(beats)]
    moments += [replace(a, coming=b.told[-1], after=b.view) for a, b in pairwise(moments)]
    asked = prompt if me == prompt.seat else None
    choice = asked and data.draw(st.sampled_from([None, *asked.moves]))
    moments.append(Snapshot(match.view(me), told, due=(prompt.seat,), prompt=asked, choice=choice))
    names = NAMES[:players]
    stage = Stage(*size, Look(), language(lang), tuple(map(Sitter, names)), mine, names)
    for now in moments:
        laid = scene_of(game)(game, stage, now)
        loose = (Box(p.x, p.y, p.sprite.width, p.sprite.height) for p in laid.pieces)
        boxes = [box for box in (*laid.boxes, *loose) if box.width]
        assert [b for b in boxes if min(b.x, b.y, size[0] - b.right, size[1] - b.bottom) < 0] == []
        assert [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])] == []
    clicked = {does.cards[0] for _, does in laid.targets}
    assert clicked == {each.cards[0] for each in (asked.moves if asked else ())}


def _dealt(game, players, pack, size=(80, 24), **how):
    staged = Staged(game, players, size, **how)
    staged.shuffle = stacked(players, pack)
    return staged.start().settle()


@pytest.mark.parametrize("look", [Look(), Look(Depth.NONE, ascii=True)])
def test_ten_cards_are_named_and_numbered_at_80_by_24(look):
    felt = _dealt("tressette", 4, TEN, look=look).on_felt
    words = [re.findall(r"[a-z0-9]+", row) for row in felt.splitlines()]
    assert [str(number) for number in range(1, 11)] in words
    assert "asso re 7 3 cavallo re fante 2 re cavallo" in map(" ".join, words)
    assert ["denari"] * 3 + ["coppe"] * 2 + ["spade"] * 2 + ["bastoni"] * 3 in words


@pytest.mark.parametrize("novices", [False, True])
@pytest.mark.parametrize("size", [(30, 8), (45, 14)])
def test_ten_cards_and_the_trick_can_be_read_in_a_small_window(size, novices):
    staged = _dealt(
        "tressette", 4, f"2d 3d 4d 5d 6d 8d 9d 1c 2c 4c {TEN}", size, me=1, novices=novices
    )
    felt = staged.move(move("2d")).settle().text
    assert all(card.upper() in felt for card in ("2d", *TEN.split()))


def test_a_trick_stays_in_sight_with_the_reason_until_it_is_gathered():
    staged = _dealt("briscola", 2, "1d 2d 4d | 2s 5c 6c | 7s").move(move("1d")).settle()
    staged.move(move("2s"))
    while not any(isinstance(event, Trick) for event in staged.felt.playback.told):
        staged.wait(0.1)
    for felt in (staged.on_felt, staged.wait(1.2).on_felt):
        assert all(words in felt for words in ("A trump beats any denari", "asso", "Trumps: spade"))
    assert "asso" not in staged.settle().on_felt


def test_partners_sit_opposite_and_the_count_names_the_sides():
    staged = Staged("scopone", 4, (100, 30), settings={"target": "21"}).start().settle()
    assert "Carla" in staged.on_felt.splitlines()[0]
    assert "partner" in staged.on_felt.splitlines()[2]
    staged.play_until(brings(Score))
    while not any(isinstance(event, Score) for event in staged.felt.playback.told):
        staged.wait(0.5)
    rows = ("Anna + Carla", "Most cards", "Most denari", "Settebello", "Primiera", "This hand")
    assert all(row in staged.on_felt for row in rows)


async def _at_scopa(evening, monkeypatch, *, is_shared=False):
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(stacked(2, SCOPA)))
    names = ("Anna",) if is_shared else ("Anna", "Luca")
    anna, *_ = await evening.table(*names, game="scopa", timer="off", speed="fast")
    if is_shared:
        await anna.add("Luca")
    await anna.as_host.start()
    await evening.wait(20)
    anna.mailbox.collect()
    anna.tell([])
    return anna


async def _slowly(evening, terminal, *steps):
    for step in steps:
        await evening.wait(4)
        await terminal.settled()
        await (terminal.click(step[1:]) if step.startswith("@") else terminal.type(step))
        await evening.hub.settled()
    await evening.wait(4)
    await terminal.settled()


@pytest.mark.parametrize(
    ("steps", "taken"),
    [
        ((" ", "\r"), None),
        (("@10 re",), None),
        ((RIGHT, " "), ("3s",)),
        ((RIGHT, RIGHT, " "), ("3s", "4s")),
        ((LEFT, LEFT, DOWN, "\r"), ("2d", "5b")),
        ((RIGHT, RIGHT, "@bastoni", "@Take with"), ("2d", "5b")),
        (("@10 re", "@10 re"), ("3s", "2d", "5b")),
        (("1\r",), ("3s",)),
    ],
)
async def test_a_card_is_chosen_before_it_is_played(evening, monkeypatch, steps, taken):
    anna = await _at_scopa(evening, monkeypatch)
    async with window(anna) as terminal:
        await _slowly(evening, terminal, *steps)
    last = anna.current.view.last
    assert (last and last.takes) == taken


async def test_a_shared_keyboard_shows_a_hand_only_to_whoever_asks_on_their_turn(
    evening, monkeypatch
):
    anna = await _at_scopa(evening, monkeypatch, is_shared=True)
    async with window(anna) as terminal:

        async def after(*steps):
            await _slowly(evening, terminal, *steps)
            signs = ("Pass it to Anna", "10 re", "Pass it to Luca", "9 caval")
            return [sign for sign in signs if sign in terminal.text]

        assert await after(RIGHT) == ["Pass it to Anna"]
        assert await after(" ") == ["10 re"]
        await after(RIGHT)
        await terminal.type("  ")
        assert await after() == ["Pass it to Luca"]
        assert await after(" ") == ["9 caval"]
