"""The felt from the welcome to the celebration."""

import re

import pytest
from msgspec.structs import replace

from engine.games.saltacavallo import TURN
from engine.presentation.words.game_words import words_of
from tests.support.felt import GAMES_SHOWN, NAMES, PEOPLE, VENUE, Staged
from tui.art.capitals import capitals
from tui.art.palette import Colour, Look

_WINDOWS = [(30, 8), (45, 14), (40, 20), (80, 24), (160, 48)]
_SIZES = pytest.mark.parametrize("size", _WINDOWS, ids=str)
_SECRET = "torna.7k3qx7k3qx"


def _prose(text):
    return " ".join(text.split())


def _my_turn(staged):
    staged.start().settle().move()
    return staged.play_until(lambda match: match.due[0].seat == staged.me).settle()


def _has_capitals(staged, word):
    rows = capitals(word, 99, 3, Look(), Colour.FELT).glyphs
    return all(row.strip() in staged.on_felt for row in rows)


@_SIZES
def test_a_guest_is_welcomed_with_no_command_hash_or_secret(size):
    staged = Staged(size=size, me=1, secret=_SECRET)
    text = _prose(staged.text)
    assert all(words in text for words in ("Welcome, Bruno!", "Saltacavallo", "Anna"))
    assert not any(each in text for each in ("ssh", _SECRET, staged.table.commitment[:8]))


def test_the_host_has_the_link_and_then_the_ssh_line():
    staged = Staged()
    staged.felt.venue = type(VENUE)(VENUE.host, 22, "", "https://play.example.org")
    link, line = "https://play.example.org/presepe-7k3qx", "ssh presepe-7k3qx@play.example.org"
    assert re.search(f"{link}.*{line}", staged.on_felt, re.S)
    assert staged.click(link) == "invite"


@pytest.mark.parametrize("size", _WINDOWS[1:], ids=str)
def test_a_kept_seat_shows_until_its_person_comes(size):
    staged = Staged(players=2, size=size)
    staged.do("Anna", lambda host: host.as_host.keep_seat("Pina", "it", timed=True))
    assert re.search("Pina.*expected", staged.on_felt, re.S)
    assert staged.click("Pina") == "invited"
    staged.do("Anna", lambda host: host.as_host.withdraw_invitation("Pina"))
    assert "Pina" not in staged.on_felt


@pytest.mark.parametrize("size", _WINDOWS[2:], ids=str)
def test_at_my_turn_the_last_card_gives_way_to_a_button(size):
    staged = _my_turn(Staged(size=size))
    assert staged.click("Turn card") == staged.click("[space]") == TURN
    assert staged.click("Your turn. ") == "go"
    assert "Turn card" not in staged.move().settle().on_felt


@_SIZES
def test_a_seat_answers_a_click_except_for_one_who_only_looks_on(size):
    staged = Staged(size=size, me=1).start().settle()
    assert staged.click("Bruno") == staged.table.seats[1]
    staged.felt.has_buttons = False
    assert staged.click("Bruno") is None


@_SIZES
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_a_pause_shows_on_the_felt_until_the_host_ends_it(game, size):
    staged = Staged(game, size=size).start().settle().do("Anna", lambda host: host.as_host.pause())
    assert "Paused" in staged.on_felt
    assert staged.click("Resume") == "resume"
    assert "Paused" not in staged.do("Anna", lambda host: host.as_host.resume()).on_felt


@_SIZES
def test_a_wait_names_who_asked_and_counts_down(size):
    staged = Staged(size=size, me=1).start().settle().do("Bruno", lambda bruno: bruno.wait())
    assert "Waiting for Bruno" in staged.on_felt
    assert staged.click("I am ready") == "ready"
    assert "50 s" in staged.wait(10).text
    assert "I am ready" not in staged.seen_by("Carla").text


def test_someone_with_no_timer_sees_no_seconds_and_is_sent_nothing():
    staged = Staged(me=1).do("Anna", lambda host: host.as_host.be_patient("Bruno", True))
    assert not re.search(r"\d s$", _my_turn(staged).text, re.M)
    assert staged.felt.wakes_at(staged.now, staged.animation) is None


@_SIZES
@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_all_of_a_primer_can_be_read_with_no_key(game, lang, size):
    staged = Staged(game, size=size, lang=lang, novices=True).start().settle()
    sentences = words_of(staged.table.game).primer(staged.table.rules, staged.felt.lang)
    read, until = set(staged.text.split()), staged.now + 36
    while (when := staged.felt.wakes_at(staged.now, staged.animation)) and when < until:
        read.update(staged.wait(when - staged.now).text.split())
    assert set(" ".join(sentences).split()) <= read


def test_the_primer_goes_after_my_first_move():
    staged = Staged(novices=True, names=PEOPLE, me=1, settings={"dealer": "host"}).start().settle()
    assert "from 2 to 7 you are safe" in staged.text
    assert "from 2 to 7 you are safe" not in staged.move().settle().text


@pytest.mark.parametrize("size", _WINDOWS[1:], ids=str)
def test_no_narration_scrolls_talk_away(size):
    staged = Staged(players=12, size=size).start().settle().say("Carla", "buon Natale")
    for _ in range(20):
        assert "Carla: buon Natale" in staged.move().settle().text


def test_talk_pops_up_at_the_speakers_seat_for_a_while():
    staged = Staged(me=1).start().settle().say("Carla", "auguri")
    y, row = next(each for each in enumerate(staged.text.splitlines()) if "auguri" in each[1])
    assert staged.click("auguri") is None
    assert staged.felt.clicked(row.index("auguri"), y - 1) == staged.table.seats[2]
    assert "auguri" not in staged.wait(6).on_felt


def test_only_talk_that_has_left_the_screen_is_counted_as_unread():
    staged = Staged().say("Carla", "uno").say("Bruno", "due")
    assert "unread" not in staged.text
    staged.felt.dismiss()
    for name in ("Bruno", "Carla") * 3:
        staged.wait(5).say(name, "e poi")
    assert staged.click("2 unread") == "chat"
    staged.felt.dismiss()
    assert "2 unread" in staged.text
    staged.felt.size = 120, 36
    assert "unread" not in staged.text
    staged.felt.size = 80, 24
    assert "unread" not in staged.say("Anna", "eccomi").text


@pytest.mark.parametrize(("winners", "words", "large"), [
    ((1,), "Bruno wins!", "Bruno"),
    ((0, 2), "Anna and Carla win together!", "Hooray!"),
    ((0, 1, 2, 3), "4 players win together!", "Hooray!"),
])  # fmt: skip
def test_every_winner_is_celebrated(winners, words, large):
    staged = Staged().start().finish().settle()
    latest = staged.felt.playback.latest
    table = replace(latest.table, outcome=replace(latest.table.outcome, winners=winners))
    staged.felt.receive(replace(latest, events=(), table=table), staged.now, staged.animation)
    assert words in staged.on_felt
    assert _has_capitals(staged, large)
    assert staged.table.seed[:8] not in staged.text
    assert staged.felt.wakes_at(staged.now, staged.animation) is None


@pytest.mark.parametrize("name", ["Nicolò", "漢字", "Mariangela Concetta"])
def test_a_name_that_large_letters_cannot_spell_is_cheered_instead(name):
    names = (name, f"{name}2"[1:])
    staged = Staged(players=2, names=names).start().finish().settle()
    assert f"{names[staged.table.outcome.winner]} wins!" in staged.on_felt
    assert _has_capitals(staged, "Hooray!")


def test_a_stopped_game_is_said_to_be_so_and_crowns_nobody():
    staged = Staged(me=1).start().settle().move().do(NAMES[0], lambda host: host.as_host.stop())
    assert "The last game was stopped." in staged.settle().on_felt
    assert "wins" not in staged.text
    assert "01" * 32 not in staged.text
    assert staged.click("The evening so far") == "summary"
