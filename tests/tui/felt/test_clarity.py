"""What a newcomer must be able to tell from the felt alone."""

import re

import pytest

from engine.games import cucu, kiloro
from tests.support.felt import GAMES_SHOWN, NAMES, Staged, brings
from tests.support.games import WITH_AN_OBVIOUS_MOVE, Stacked, seats_for
from tui.art.palette import Depth, Look

_PHONE = (40, 20)


def _status(staged):
    return staged.text.splitlines()[-2].strip()


def _during(staged, kind):
    """The table at each frame of a beat of this kind."""
    playback = staged.felt.playback
    return (staged for _ in staged.frames() if playback.beat and type(playback.beat.event) is kind)


def _my_turn(staged):
    if len(staged.match.due) > 1:
        return staged
    return staged.play_until(lambda match: match.due[0].seat == staged.me).settle()


@pytest.mark.parametrize("look", [Look(), Look(Depth.NONE)])
@pytest.mark.parametrize("size", [_PHONE, (80, 24)])
@pytest.mark.parametrize("players", [3, 9, 17])
@pytest.mark.parametrize("game", WITH_AN_OBVIOUS_MOVE)
def test_a_sign_on_a_seat_stands_apart_and_has_a_legend(game, players, size, look):
    players = seats_for(game, players)
    names = [f"Giuseppina {letter}" for letter in "abcdefghijklmnopq"[:players]]
    staged = Staged(game, players, size, names=names, look=look).start().move().settle()
    felt = staged.drop(names[1]).on_felt.replace("Your turn!", "")
    assert not {"*", "@"} & set(felt)
    assert "host" not in felt
    for sign, word in (("D(?![a-z])", "dealer"), ("!", "offline")):
        assert not re.search(rf"\S{sign}", felt)
        assert not re.search(sign, felt) or re.search(f"{sign} {word}", felt)


def test_the_waiting_room_marks_the_host():
    assert "host" in Staged().on_felt


def test_the_status_names_whoever_draws_the_prize():
    staged = Staged("kiloro", 3)
    staged.shuffle = Stacked(dealer="Ah", game="Ks Qs Js 3c 4c 5c 3s 4s 5s")
    staged.start().play_until(brings(kiloro.Draw))
    assert {_status(s) for s in _during(staged, kiloro.Draw)} == {"Anna draws a prize card."}


@pytest.mark.parametrize("kind", [cucu.Showdown, cucu.Lose])
def test_nobody_is_said_to_play_during_a_showdown(kind):
    staged = Staged("cucu").start().play_until(brings(kind))
    assert {_status(s) for s in _during(staged, kind)} == {"Lowest card loses a life."}


def _from_name(staged, name, rows, width):
    """The blocks of the felt that have this name at their top left."""
    lines = staged.on_felt.splitlines()
    corners = [(row.index(name), y) for y, row in enumerate(lines) if name in row]
    return "\n".join(row[x - 1 : x + width] for x, y in corners for row in lines[y : y + rows])


@pytest.mark.parametrize(("size", "players"), [(_PHONE, 3), (_PHONE, 17), ((80, 24), 8)])
def test_kiloro_ends_with_standings(size, players):
    staged = Staged("kiloro", players, size).start().finish().settle()
    scores = staged.match.view(None).scores
    for seat in (0, *sorted(range(players), key=lambda seat: -scores[seat])[:3]):
        assert re.search(
            rf" {scores[seat]}\b", _from_name(staged, NAMES[seat][:5], rows=2, width=40)
        )


@pytest.mark.parametrize("players", range(5, 10))
def test_a_kiloro_standing_is_on_its_players_own_plaque(players):
    staged = Staged("kiloro", players).start().settle().move().settle()
    name = NAMES[staged.match.view(None).last.seat]
    assert "through" in _from_name(staged, name, rows=3, width=15)
    assert re.search(r"the best \d go", staged.on_felt)


def test_on_a_phone_kiloros_signs_have_a_legend():
    staged = Staged("kiloro", 10, _PHONE, me=None).start()
    staged.play_until(lambda match: kiloro.Standing.BEATEN in match.view(None).standings).settle()
    assert "✓ through  ✗ too low" in staged.text


def test_the_mezzokiloro_stays_in_sight_and_my_card_to_pass_is_marked():
    staged = Staged("kiloro", 6, (160, 48))
    staged.shuffle = Stacked(dealer="Ah", game="2h")
    felt = staged.start().settle().move().settle().move().settle().on_felt
    assert all(text in felt for text in ("MEZZOKILÒRO!", "2♥", "pass "))


@pytest.mark.parametrize("size", [_PHONE, (80, 24)])
def test_a_cucu_turn_says_the_goal(size):
    text = _my_turn(Staged("cucu", 4, size).start()).text
    assert "Lowest card loses a life. Use arrows, then Space. 20 s" in " ".join(text.split())


def test_a_large_window_has_pictures_at_a_showdown():
    staged = Staged("cucu", 10, (160, 48)).start().play_until(brings(cucu.Showdown))
    felt = [s.on_felt for s in _during(staged, cucu.Showdown)][-1]
    assert len(re.findall("denari|coppe|spade|bastoni", felt)) == 10


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_a_phones_footer_keeps_talk_and_the_menu(game, lang):
    staged = Staged(game, 4, _PHONE, lang=lang, settings={"timer": "off"}).start().settle()
    for mine in (False, True):
        assert (_my_turn(staged) if mine else staged).frame
        assert {"talk", "menu"} <= set(staged.in_footer)
    assert "space" in staged.in_footer


def test_players_and_latecomers_both_see_who_waits():
    staged = Staged().start().settle().join("Dario").watch("Eva")
    for _ in range(3):
        assert "Next game: Dario · Watching: Eva" in staged.move().settle().text.splitlines()[0]
    assert _status(staged.seen_by("Dario")).startswith("You watch, and play the next game.")
    assert _status(Staged(me=None).start().settle()).startswith("You are watching.")


@pytest.mark.parametrize("rematch", [False, True])
def test_a_change_of_game_is_told_with_its_terms(rematch):
    staged = Staged(me=1)
    if rematch:
        staged.start().finish().settle().do("Anna", lambda host: host.as_host.again("kiloro"))
    else:
        staged.do("Anna", lambda host: host.as_host.configure("kiloro", {}))
    assert " Kilòro: first to 50 kilòri. Speed" in "\n".join(staged.text.splitlines()[-6:])


def test_the_crown_keeps_clear_of_the_seat_above_it():
    rows = Staged(players=2).start().finish().settle().on_felt.splitlines()
    assert not rows[3][20:60].strip()
    assert "█" in rows[4][20:60]
