"""Who is who at a table, and who said what."""

import re

import pytest

from engine.games.cucu import Lose
from tests.support.felt import GAMES_SHOWN, PEOPLE, Staged, brings
from tests.support.games import Stacked
from tests.support.screens import window
from tui.art.palette import code_of
from tui.felt.sitters import BUBBLE

_STEPS = {"◀": (-1, 0), "▶": (1, 0), "▲": (0, -1), "▼": (0, 1)}


def _bubbles(staged):
    """Each run of a bubble's colour on the felt, and the cells that it takes."""
    frame = staged.frame
    for y, row in enumerate(staged.on_felt.split("\n"), 1):
        marks = "".join("#" if pen == code_of(BUBBLE) else " " for pen in frame.pens[y])
        for run in re.finditer("#+", marks):
            yield row[run.start() : run.end()], range(*run.span()), y


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=str)
@pytest.mark.parametrize("players", [4, 8, 12, 20, 36])
def test_every_bubble_points_at_its_speaker_and_hides_no_name(players, size):
    staged = Staged(players=players, size=size, names=PEOPLE).start().settle()
    named = [name for name in staged.names if name in staged.on_felt]
    for seat, name in enumerate(staged.names):
        staged.say(name, f"{seat} e che fortuna, ragazzi, questa sera")
    assert all(name in staged.on_felt for name in named)
    found = list(_bubbles(staged))
    assert len(found) >= players // 2
    for text, columns, y in found:
        (seat,), (pointer,) = re.findall(r"\d+", text), re.findall("[◀▶▲▼]", text)
        dx, dy = _STEPS[pointer]
        x = columns[text.index(pointer)]
        assert staged.felt.clicked(x + dx, y + dy) == staged.table.seats[int(seat)]


@pytest.mark.parametrize("players", [4, 20])
def test_someone_who_is_cut_off_does_not_look_like_me(players):
    staged = Staged(players=players, names=PEOPLE).start().settle().drop("Carla")
    frame, rows = staged.frame, staged.on_felt.split("\n")

    def pen(word):
        y, found = next((y, m) for y, row in enumerate(rows) if (m := re.search(word, row)))
        return frame.pens[y + 1][found.start()]

    assert pen("Carla") != pen("Anna")
    assert pen("offline|!") not in (pen("Anna"), pen("you"))


async def test_a_stand_in_is_marked_at_their_seat(evening):
    anna, _, carla = await evening.table("Anna", "Bruno", "Carla", start=True, timer="off")
    async with window(carla) as terminal:
        assert "stands in" not in terminal.text
        anna.close()
        await evening.wait(70)
        await terminal.until(lambda: "stands in" in "".join(terminal.lines[:18]))


def test_the_title_is_in_the_header_and_the_waiting_room():
    staged = Staged(me=1).do("Anna", lambda host: host.as_host.set_title("Natale dai Rossi"))
    assert "Natale dai Rossi" in staged.on_felt
    assert staged.start().settle().text.startswith(" Natale dai Rossi · Saltacavallo · stake")
    staged.felt.size = 30, 8
    assert staged.text.startswith(" Saltacavallo · stake")


@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_the_italian_footer_is_never_cut(game):
    staged = Staged(game, size=(120, 36), lang="it").start().settle()
    whole = [f"{key.key} {key.label}" for key in staged.frame and staged.felt.keys]
    assert re.split("  +", staged.text.splitlines()[-1].strip()) == whole


def test_cucu_leaves_the_last_hand_out_of_my_next_choice():
    staged = Staged("cucu", names=PEOPLE).start().play_until(brings(Lose)).settle()
    if not staged.felt.prompt:
        staged.play_until(lambda match: match.due[0].seat == 0).settle()
    assert "Your turn" in staged.text
    assert not re.search("lowest|LOWEST|Last hand", staged.on_felt)
    assert "Last hand" not in staged.text


@pytest.mark.parametrize("size", [(45, 14), (80, 24), (120, 36)], ids=str)
def test_kiloro_shows_why_a_tie_was_lost(size):
    staged = Staged("kiloro", 4, size, names=PEOPLE, settings={"second_round": "2"})
    staged.shuffle = Stacked(dealer="As 3s 4s 5s", game="7d 2c 2d Kc 3c 3d 7c 4d 4h 5h 6c 6d")
    staged.start().settle().move().settle().move().settle().move()
    assert any("♥>♦>♣>♠" in staged.on_felt for _ in staged.frames())
