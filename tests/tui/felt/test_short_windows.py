"""Any game can be followed and played on a phone whose keyboard is open."""

import re

import pytest

from engine.games import GAMES
from engine.games.protocol import Move
from engine.presentation.tableau.choosing import is_for_a_card, ways_by_card
from tests.support.felt import GAMES_SHOWN, NAMES, PEOPLE, Staged
from tui.felt.typing_line import TypingLine

_SIZES = pytest.mark.parametrize("size", [(30, 8), (45, 14), (34, 30)], ids=str)


def _my_turn(staged):
    def is_mine(match):
        return match.due and match.due[0].seat == 0

    all_at_once = len(staged.start().match.due) > 1
    return (staged if all_at_once else staged.play_until(is_mine)).settle()


def _clicks(staged):
    width, height = staged.frame.width, staged.frame.height
    return {staged.felt.clicked(x, y) for x in range(width) for y in range(height - 1)}


@_SIZES
@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_every_move_has_a_button_and_the_seconds_show(game, lang, size):
    staged = _my_turn(Staged(game, 5, size, lang=lang))
    prompt = staged.felt.prompt
    moves = prompt.moves[: 1 if prompt.amounts else None]
    if is_for_a_card(prompt):  # Its other ways have theirs once a card is chosen.
        moves = [ways[0] for ways in ways_by_card(prompt).values()]
    assert set(moves) <= _clicks(staged)
    assert re.search(r" \d\d s$", staged.text.splitlines()[-2])
    assert {"space", "menu"} <= set(staged.in_footer)


@_SIZES
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_a_full_table_shows_me_and_whoever_is_due(game, size):
    staged = Staged(game, GAMES[game].max_players, size, names=PEOPLE, me=1).start().settle()
    for _ in range(6):
        felt = staged.move().settle().on_felt
        assert "Bru" in felt
        assert all(PEOPLE[seat][:3] in staged.text for seat in staged.table.due[:1])


@_SIZES
def test_my_holdings_and_the_last_card_are_in_sight(size):
    staged = Staged(size=size).start().settle().move().settle()
    view = staged.match.view(None)
    assert f"€{view.money[0] / 100:.2f}" in staged.on_felt
    assert staged.felt.lang.neapolitan(view.card) in staged.on_felt


@_SIZES
def test_my_secret_card_is_named_at_my_turn_and_to_nobody_else(size):
    staged = _my_turn(Staged("cucu", 4, size, seed=2))
    assert staged.match.view(0).card == "3d"
    assert re.search("3 (di )?denari", staged.on_felt)
    assert "denari" not in _my_turn(Staged("cucu", 4, size, seed=2, me=None)).on_felt


@_SIZES
def test_my_hand_and_what_rides_on_it_are_in_sight(size):
    staged = _my_turn(Staged("sette-e-mezzo", 4, size))
    assert "Your hand" in staged.on_felt
    assert re.search(r"▶Anna.* (BANK|[+-]?€\d\.\d\d)", staged.on_felt)


@_SIZES
def test_what_i_type_and_what_was_said_are_both_in_sight(size):
    staged = Staged(size=size).start().settle().say("Carla", "ci sei?")
    staged.felt.typing = TypingLine("eccomi", "", 300)
    assert "Carla: ci sei?" in staged.text
    assert "eccomi" in staged.text


def test_an_amount_has_buttons_for_less_and_more():
    staged = Staged("sette-e-mezzo", 4, (30, 8), names=PEOPLE).start()
    staged.play_until(lambda match: match.due[0].seat == 0 and match.due[0].amounts).settle()
    staged.felt.choice = Move("bet", 40)
    row = next(row for row in staged.on_felt.splitlines() if "▶Bet €0.40◀" in row)
    y = staged.text.splitlines().index(row)
    clicks = [staged.felt.clicked(row.index(text), y) for text in ("-", "Bet", "+")]
    assert clicks == ["less", Move("bet", 40), "more"]


@_SIZES
def test_the_host_can_start_and_play_again_by_a_tap(size):
    staged = Staged(size=size)
    assert staged.click("Start") == "start"
    staged.start().finish().settle()
    assert f"{NAMES[staged.table.outcome.winner]} wins!" in staged.on_felt
    assert staged.click("Play again") == "again"


def test_a_novice_sees_their_own_talk_above_the_primer():
    staged = Staged(size=(45, 14), novices=True, names=PEOPLE, settings={"dealer": "host"})
    text = staged.start().settle().say("Anna", "eccomi").text
    assert re.search("Anna: eccomi.*1. On your turn", text, re.S)


@pytest.mark.parametrize("game", ["saltacavallo", "kiloro", "cucu", "sette-e-mezzo"])
def test_at_45_by_14_nothing_is_cut_from_the_log_and_no_sign_is_unexplained(game):
    staged = Staged(game, 5, (45, 14), names=PEOPLE).start().settle()
    for _ in range(12):
        rows = staged.move().settle().text.splitlines()
        assert not re.search(r"[✓▲★✗]|●€|[-+][A-Z]", "".join(rows[1:3]))
        assert not any("…" in row for row in rows[9:12])
        assert {"talk", "menu", "quit"} <= set(staged.in_footer)


def test_saltacavallos_card_keeps_still_beside_its_caption():
    staged, places = Staged(size=(45, 14), players=5, names=PEOPLE).start().settle(), set()
    for _ in range(12):
        row = staged.move().settle().text.splitlines()[3]
        places.add(re.search(r"[A-Z][a-z]", row).start())
    assert len(places) == 1


def test_the_narrowest_window_keeps_whoever_is_due_beside_my_bet():
    staged = Staged("sette-e-mezzo", 4, (30, 8), names=PEOPLE).start()
    staged.play_until(lambda match: match.view(0).held[0].riding and match.due[0].seat).settle()
    assert re.search("Ann.*€.*▶", staged.text.splitlines()[1])
