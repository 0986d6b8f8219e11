"""The log, the hints and the footer: nothing that matters is hidden, cut unmarked or said twice."""

import re

import pytest

from engine.games.protocol import Move
from engine.games.saltacavallo import Out
from engine.hub import Hold, Reaction
from engine.presentation.words.lines import Kind, Line
from tests.support.felt import NAMES, PEOPLE, Staged

_PHONE = (40, 20)
_SIZES = pytest.mark.parametrize("size", [_PHONE, (80, 24)])
_SPEECH = "once upon a time " * 17


def _prose(staged):
    return " ".join(staged.text.split())


def _log(staged):
    return staged.text.splitlines()[len(staged.on_felt.split("\n")) + 1 : -2]


def _with_carla_out(me, size=_PHONE, lang="en"):
    silence = {"silence": "yes"}
    staged = Staged(players=6, size=size, names=PEOPLE, me=me, lang=lang, settings=silence).start()
    return staged.play_until(lambda match: Out(2) in match.events).settle()


@_SIZES
@pytest.mark.parametrize(
    ("me", "words"),
    [
        ("accused", "Did you speak to Carla? Type /admit to own up and pay €0.20."),
        (0, "Did {} speak to Carla? If so, type /admit: it costs them €0.20."),
        (2, "Waiting for {} or the host to own up."),
        (None, "Waiting for {} or the host to own up."),
    ],
)
def test_a_claim_stays_in_sight_until_it_is_settled(me, words, size):
    money = _with_carla_out(None).match.view(None).money
    accused = max((1, 4, 5), key=money.__getitem__)
    staged = _with_carla_out(accused if me == "accused" else me, size)
    words = words.format(NAMES[accused])
    staged.aside(2, Move("claim", accused)).settle()
    assert all(words in _prose(staged) for _ in staged.move().frames())
    assert words not in _prose(staged.aside(accused, Move("admit", 2)).settle())


@pytest.mark.parametrize(
    ("lang", "hope"),
    [("en", r"If .* turns a \w+, you are back in\."), ("it", r"Se .* gira un \w+, rientri\.")],
)
def test_someone_who_is_out_on_a_phone_keeps_their_hope_and_their_keys(lang, hope):
    staged = _with_carla_out(2, lang=lang)
    staged.felt.tell((Line("An answer.", Kind.TABLE),))
    assert re.search(hope, _prose(staged.move().settle()))
    assert staged.in_footer == ["claim", "talk", "menu", "rules"]


def test_someone_whose_neighbours_are_all_out_is_told_so():
    staged = Staged(players=12, size=_PHONE, names=PEOPLE, me=None).start()
    staged.play_until(lambda match: _hopeless(match.view(None))).settle()
    staged.seen_by(PEOPLE[_hopeless(staged.match.view(None))[0]])
    assert "Your neighbours are out too" in _prose(staged)


def _hopeless(view):
    return [seat for seat, money in enumerate(view.money) if not (money or view.rescues[seat])]


@_SIZES
def test_a_long_remark_keeps_its_speaker_and_shows_that_it_is_cut(size):
    staged = Staged(size=size).start().settle().say("Carla", _SPEECH + _SPEECH[:10])
    for _ in range(3):
        log = _log(staged)
        assert " Carla: once upon" in log[0]
        assert any(row.endswith("…") for row in log)
        staged.move().settle()


def test_the_log_never_starts_in_the_middle_of_a_sentence():
    staged = Staged(size=_PHONE).start().settle()
    for _ in range(12):
        assert not _log(staged.move().settle())[0].startswith("  ")


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("reaction", Reaction)
def test_a_reaction_in_a_list_leaves_its_row_whole(reaction, lang):
    staged = Staged(size=_PHONE, lang=lang).start().settle()
    before = staged.on_felt
    after = staged.react("Anna", reaction).on_felt
    assert after != before
    assert [row[:24].rstrip() for row in after.split("\n")] == [
        row[:24].rstrip() for row in before.split("\n")
    ]


def test_a_phones_waiting_room_shows_ten_people_and_always_the_host():
    felt = Staged(players=10, size=_PHONE, me=5).on_felt
    assert all(name in felt for name in NAMES[:10])
    assert re.search("Anna +host", Staged(players=40, size=_PHONE, me=5).on_felt)


@pytest.mark.parametrize(("me", "wakes"), [(0, True), (None, False)])
def test_a_sleeping_table_says_so_once_and_how_to_wake_it(me, wakes):
    staged = Staged(me=me).start().doze("Anna", "Bruno", "Carla").settle()
    assert staged.table.hold is Hold.NOBODY
    assert _prose(staged).count("Everyone is away") == 1
    assert ("Press any key" in _prose(staged)) is wakes
