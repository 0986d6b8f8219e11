import re
from itertools import islice

import pytest
from hypothesis import given, settings, strategies as st

from engine.games.kiloro import Draw, Flip, Pass
from engine.games.protocol import Move
from engine.hub import Reaction
from engine.presentation.session.playback import Animation
from engine.presentation.session.session import Session
from tests.support.felt import NAMES, PEOPLE, Staged, brings
from tests.support.games import Stacked
from tests.support.hub import beats
from tests.support.screens import VENUE
from tui.app import TavolataApp
from tui.art.palette import Depth, Look

_LIST = (56, 32)
_EACH_LAYOUT = pytest.mark.parametrize(
    ("players", "size"),
    [(3, (40, 20)), (17, (40, 20)), (3, (80, 24)), (6, (80, 24)), (17, (80, 24)), (9, (160, 48))],
)


def _dealt(game, players=3, size=(80, 24), kilori="", **how):
    """Anna deals, and so is first. The hands are hers, then those on her left: the last seats."""
    staged = Staged("kiloro", players, size, **how)
    staged.shuffle = Stacked(dealer="Ah", game=game, kilori=kilori)
    return staged.start().settle()


def _felts(staged):
    return [staged.on_felt for _ in staged.frames()]


def _row(staged, name):
    """In a list of one column."""
    return next(row for row in staged.on_felt.splitlines() if name in row[:22])


def _where(staged, text):
    """The cell of the window where this begins."""
    rows = staged.on_felt.splitlines()
    return next((row.index(text), y + 1) for y, row in enumerate(rows) if text in row)


@settings(max_examples=40)
@given(st.tuples(st.integers(40, 170), st.integers(20, 50)), st.integers(2, 17), st.data())
def test_every_player_is_in_sight_in_any_window(size, players, data):
    people = [seat for seat in range(players) if NAMES[seat] in PEOPLE]
    me = data.draw(st.none() | st.sampled_from(people))
    felt = Staged("kiloro", players, size, me=me).start().settle().move().settle().on_felt
    assert all(name[:3] in felt for name in NAMES[:players])


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("players", [2, 4, 5, 9, 10, 17])
def test_no_word_is_cut_short_at_80_by_24(players, lang):
    staged = Staged("kiloro", players, lang=lang, names=[f"N{n}" for n in range(players)])
    staged.animation = Animation.NONE
    staged.start().settle()
    while staged.match.view(None).manche < 3:
        assert not any("…" in felt for felt in _felts(staged.move()))


@pytest.mark.parametrize(("players", "size"), [(4, (80, 24)), (17, (80, 24)), (17, (160, 48))])
def test_i_sit_at_the_bottom_and_pass_to_whoever_is_on_my_right(players, size):
    staged = _dealt("2h", players, size, names=PEOPLE, me=2).move().settle()
    seats = [_where(staged, name) for name in PEOPLE[:players]]
    events = staged.play_until(brings(Pass)).match.events
    to = next(event.to for event in events if isinstance(event, Pass) and event.seat == 2)
    assert seats[2][1] == max(y for _, y in seats)
    assert seats[to][0] > seats[2][0] > seats[1][0]


@pytest.mark.parametrize("players", [3, 8, 17])
def test_a_phone_shows_the_cut_the_race_and_the_pot_and_no_backs_but_mine(players):
    rules = {"second_round": "2", "final": "2", "stake": "1"}
    staged = _dealt("Ks 3c 4c  9s 5c 6c", players, (40, 20), settings=rules, names=PEOPLE)
    felt = staged.move().move().settle().on_felt
    assert "Card to beat" in felt
    assert felt.count("9") >= 3, "at its seat, in the spotlight, and as the card to beat"
    assert "first to 50" in felt
    assert f"Pot €{players}.00" in felt
    assert felt.count("[▒▒]") <= 2
    assert "through" in _row(staged, "Anna") or "✓" in _row(staged, "Anna")
    assert "through" in staged.text


@pytest.mark.parametrize("size", [(40, 20), (80, 24)])
def test_the_pot_stays_in_sight_at_my_turn(size):
    assert "Your turn! · Pot €6.00" in _dealt("", 6, size, settings={"stake": "1"}).on_felt


@_EACH_LAYOUT
def test_at_my_turn_each_card_and_the_button_answer_a_click(players, size):
    staged = _dealt("", players, size)
    staged.felt.choice = Move("flip", 1)
    assert "Your turn!" in staged.on_felt
    button = "Card 2" if (players, size) == (17, (40, 20)) else "Turn card 2"
    assert staged.click(button) == Move("flip", 1)
    x, y = _where(staged, "▲ 2 ▲")
    clicks = (staged.felt.clicked(column, y - 1) for column in range(size[0]))
    assert [move.target for move in dict.fromkeys(clicks) if isinstance(move, Move)] == [0, 1, 2]
    assert staged.felt.clicked(x, y) == Move("flip", 1)


def test_the_cut_is_told_in_words_with_no_colour():
    hands = "Ks 3c 4c  9s 5c 6c  3s 7c 8c"
    rules = {"second_round": "2", "final": "2"}
    staged = _dealt(hands, 10, _LIST, settings=rules, look=Look(Depth.NONE, ascii=True))
    for _ in range(3):
        staged.move().settle()
    assert "through" in _row(staged, "Anna")
    assert "to beat" in _row(staged, "Ivo")
    assert "too low" in _row(staged, "Giulia")
    assert _row(staged, "Nonna").lstrip("| ").startswith(">")
    assert "Card to beat" in staged.on_felt
    staged.play_until(lambda match: match.view(None).round == 2).settle()
    assert "out" in _row(staged, "Giulia")
    assert "3s" not in _row(staged, "Giulia")


@pytest.mark.parametrize(("lang", "words"), [("en", "Card to beat"), ("it", "battere")])
def test_a_small_table_shows_the_card_to_beat(lang, words):
    staged = _dealt("Ks 3c 4c  9s 5c 6c  3s 7c 8c", 4, settings={"second_round": "2"}, lang=lang)
    left = "\n".join(row[17:33] for row in staged.move().move().settle().on_felt.splitlines()[3:12])
    assert words in left
    assert "9" in left
    assert "♠" in left


@_EACH_LAYOUT
def test_every_card_turns_alike_until_its_face_shows(players, size):
    films = [_dealt(card, players, size).move() for card in ("7c", "Ah", "2h", "joker")]
    backs = {tuple(islice(staged.frames(), 2)) for staged in films}
    assert len(backs) == 1
    assert len({staged.wait(1 / 6).frame for staged in films}) == len(films)


@_EACH_LAYOUT
def test_cards_never_turned_leave_no_trace(players, size):
    def film(hands):
        staged = _dealt(hands, players, size)
        return [frame for _ in range(2) for frame in staged.move().frames()]

    assert film("7c Ah 2h 8c Kd Qd") == film("7c Kd Qd 8c Ah 2h")


def test_a_prize_card_is_seen_before_it_is_counted():
    staged = _dealt("Ah", 10, _LIST, kilori="Qs").move()
    seen = [("Q♠" in staged.on_felt, "10" in _row(staged, "Anna")) for _ in staged.frames()]
    assert list(dict.fromkeys(seen)) == [(False, False), (True, False), (True, True)]


@_EACH_LAYOUT
@pytest.mark.parametrize(
    ("card", "shout"), [("Ah", " KILÒRO!"), ("joker", "JOKER!"), ("2h", "MEZZOKILÒRO!")]
)
def test_each_special_gets_its_moment_even_without_animation(card, shout, players, size):
    staged = _dealt(card, players, size, animation=Animation.NONE)
    assert any(shout in felt for felt in _felts(staged.move()))


def test_the_prize_card_is_large_even_in_the_smallest_window():
    felts = _felts(_dealt("Ah", 17, (40, 20), kilori="7s").move())
    assert any(felt.count("♠") >= 7 for felt in felts)


def test_someone_who_is_out_is_told_so_and_has_no_hand():
    staged = _dealt("2s 3c 4c 9c 9d 9s", 10, settings={"second_round": "2", "final": "2"})
    assert "Your cards" in staged.move().settle().move().settle().on_felt
    staged.play_until(lambda match: match.view(None).round == 2).settle()
    assert "Your cards" not in staged.on_felt
    assert "You are out of this manche" in staged.text


def test_a_new_round_does_not_show_the_last_rounds_card():
    staged = Staged("kiloro", 8, me=None).start()
    staged.play_until(lambda match: match.view(None).round == 2).settle()
    middle = "".join(row[18:62] for row in staged.on_felt.splitlines()[3:12])
    assert "Round 2" in middle
    assert not set(middle) & set("♥♦♣♠")


@pytest.mark.parametrize("players", [3, 8, 12])
def test_on_a_phone_my_hand_says_that_it_is_mine(players):
    assert "Your cards" in _dealt("9c", players, (40, 20)).move().settle().on_felt


def test_a_koloro_and_then_the_manche_get_theirs():
    staged = _dealt("Kh Qh Jh 3c 4c 5c 3s 4s 5s", kilori="2c 3c")
    felts = _felts(staged.play_until(brings(Draw)))
    koloro = next(felt for felt in felts if "KOLÒRO!" in felt)
    assert all(card in koloro for card in ("K♥", "Q♥", "J♥"))
    felts = _felts(staged.move())
    assert any("MANCHE!" in felt for felt in felts)
    assert any("+3 kilòri" in felt for felt in felts)


@_EACH_LAYOUT
def test_the_card_that_replaces_a_joker_is_pointed_out(players, size):
    staged = _dealt("3c joker 4c", players, size)
    assert "new" not in staged.on_felt
    felt = staged.move(Move("flip", 1)).settle().on_felt
    rows = felt.replace("a new card", " " * 10).splitlines()
    y = max(y for y, row in enumerate(rows) if "new" in row)
    assert staged.felt.clicked(rows[y].rindex("new") + 1, y + 1) == Move("flip", 1)


def test_a_mezzokiloro_shows_who_has_yet_to_choose_and_the_cards_slide():
    staged = _dealt("2h", 10, _LIST, names=PEOPLE).move().settle()
    assert staged.on_felt.count("choosing") == 10
    staged.move().settle()
    assert staged.on_felt.count("choosing") == 9
    assert "chosen" in _row(staged, "Anna")
    felts = _felts(staged.play_until(brings(Pass)))
    assert len(set(felts)) > 3 * 10
    assert "chosen" not in felts[-1]


def test_the_draw_for_dealer_is_shown():
    staged = Staged("kiloro", 10, _LIST)
    staged.shuffle = Stacked(dealer="3c Kd")
    felts = _felts(staged.start())
    assert any("Who will deal?" in felt and "3♣" in felt and "K♦" in felt for felt in felts)
    assert "dealer" in _row(staged, "Bruno")


@pytest.mark.parametrize("players", [4, 6, 17])
def test_bots_absences_and_reactions_are_at_the_seat(players):
    staged = Staged("kiloro", players).start().doze("Bruno")
    manche = staged.match.view(None).manche
    staged.play_until(lambda match: match.view(None).manche > manche).settle()
    felt = staged.react("Carla", Reaction.LUCK).on_felt
    assert "away" in felt
    assert "(b" in felt
    assert all(name[:3] in felt for name in NAMES[:players])
    assert felt != staged.wait(5).on_felt


def test_the_race_ends_as_a_ranking():
    staged = Staged("kiloro", 6, _LIST).start().finish().settle()
    scores = [int(score) for score in re.findall(r"(\d+)/50", staged.on_felt)]
    assert scores == sorted(staged.match.view(None).scores, reverse=True)


@pytest.mark.parametrize(
    ("keys", "slot"),
    [
        (["space"], 0),
        (["right", "space"], 1),
        (["left", "enter"], 2),
        (["right", "3", "enter"], 2),
        ([], 1),
    ],
)
async def test_a_card_is_chosen_by_arrows_number_or_click(evening, keys, slot):
    people = await evening.table("Anna", "Bruno", game="kiloro", speed="instant", start=True)
    me, other = sorted(people, key=lambda person: not person.current.place.prompts)
    beats(other)
    async with TavolataApp(Session(me, VENUE), Look()).run_test() as pilot:
        await pilot.pause()
        await (pilot.press(*keys) if keys else pilot.click(offset=(40, 7)))
        await evening.hub.settled()
    assert [beat.event.slot for beat in beats(other) if isinstance(beat.event, Flip)] == [slot]


@_EACH_LAYOUT
def test_the_selection_is_seen_and_only_by_whoever_is_asked(players, size):
    staged = _dealt("", players, size, look=Look(Depth.NONE, ascii=True))
    assert "^ 1 ^" in staged.on_felt
    staged.felt.choice = Move("flip", 2)
    assert "^ 3 ^" in staged.on_felt
    assert "^ 1 ^" not in staged.on_felt
    assert "^ 1 ^" not in _dealt("", players, size, me=1, look=staged.felt.look).on_felt


@pytest.mark.parametrize(("size", "earlier"), [((80, 24), ""), ((160, 48), "K♠")])
def test_the_score_keeps_its_place_and_old_cards_show_only_where_they_have_room(size, earlier):
    staged = _dealt("Ks Qs Js 3c 4c 5c 3s 4s 5s", size=size)
    before = staged.on_felt.splitlines()[-2].index("0/50")
    staged.play_until(lambda match: match.view(None).round == 2).settle().move().settle()
    mine = staged.on_felt.splitlines()[-2]
    assert mine.index("0/50") == before
    assert re.search(rf"0/50 +{earlier} *Q♠", mine)


def test_with_one_card_left_only_space_is_named():
    staged = _dealt("Ks Qs Js 3c 4c 5c 3s 4s 5s")
    staged.play_until(lambda match: match.view(None).round == 3).settle()
    assert "Press Space to turn your last card." in staged.text
    assert "Enter" not in staged.text
