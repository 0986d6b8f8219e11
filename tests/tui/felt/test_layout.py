from itertools import combinations

import pytest
from hypothesis import given, settings, strategies as st
from rich.cells import cell_len

from engine.games import GAMES
from engine.hub import Reaction
from engine.presentation.links.venue import Venue
from engine.presentation.words.language import language
from engine.presentation.words.lines import Kind, Line
from tests.support.felt import GAMES_SHOWN, NAMES, Staged
from tui.art.canvas import WIDE_TAIL
from tui.art.palette import Depth, Look
from tui.felt.plaques import name_of
from tui.felt.ring import in_view, seating
from tui.felt.stage import Box, Sitter, Stage
from tui.felt.typing_line import TypingLine

_SIZES = st.tuples(st.integers(40, 130), st.integers(20, 45)) | st.sampled_from(
    [(40, 20), (80, 24), (160, 48), (500, 200), (40, 200), (500, 20)]
)
_SHORT = st.tuples(st.integers(30, 90), st.integers(8, 22))
_LOOKS = st.builds(Look, st.sampled_from(Depth), st.booleans())
_ODD_NAMES = (
    "漢字漢字漢字漢字漢字",
    "W" * 20,
    "🐴🐴 Zoë",
    "[b]x[/]",
    "é\u0301",
    "Mariangela (bot)",
)
_ODD_WATCHERS = ("日本語日本語日本語日", "M" * 20, "🐴🐴 Noë", "[i]y[/]", "à\u0301")


def _stage(width, height, seats, me=0):
    return Stage(width, height, Look(), language("en"), (Sitter("x"),) * seats, (me,))


def _assert_whole(frame, width, height):
    assert [len(row) for row in frame.glyphs + frame.pens] == [width] * 2 * height
    assert {cell_len(row.replace(WIDE_TAIL, "")) for row in frame.glyphs} == {width}


@given(_SIZES, st.integers(1, 40), st.booleans(), st.data())
def test_seats_overlap_nothing_and_keep_me_and_whoever_is_due_in_view(size, seats, panel, data):
    width, height = size[0], size[1] - 7
    me, due = (data.draw(st.integers(0, seats - 1)) for _ in range(2))
    ring = seating(_stage(width, height, seats, me), due, 8 * panel)
    boxes = [box for seat, box in enumerate(ring.boxes) if seat not in ring.hidden]
    assert not {me, due} & ring.hidden
    assert not any(one.overlaps(other) for one, other in combinations([*boxes, ring.centre], 2))
    whole = Box(0, 0, width, height)
    assert all(whole.holds(b.x, b.y) and whole.holds(b.right - 1, b.bottom - 1) for b in boxes)


@pytest.mark.parametrize("seats", range(3, 41))
def test_i_sit_at_the_bottom_and_seats_rise_counter_clockwise(seats):
    ring = seating(_stage(80, 18, seats, me=2))
    boxes = ring.boxes[2:] + ring.boxes[:2]
    assert not ring.listed
    assert boxes[0].bottom == 18
    assert boxes[-1].x < boxes[0].x < boxes[1].x
    # Seen from the middle, each step turns the same way.
    points = [(box.x + box.width / 2 - 40, 9 - box.y - box.height / 2) for box in boxes]
    steps = zip(points, points[1:] + points[:1], strict=True)
    assert all(x * y2 - y * x2 > 0 for (x, y), (x2, y2) in steps)


@pytest.mark.parametrize(("lang", "money"), [("en", "€0.40"), ("it", "0,40 €")])
@pytest.mark.parametrize("players", [2, 9, 14, 15, 24, 25, 40])
def test_every_seat_has_its_name_and_money_at_80_by_24(players, lang, money):
    staged = Staged(players=players, lang=lang, settings={"dealer": "host"}).start().settle()
    felt = "\n".join(staged.text.splitlines()[1:19])
    assert all(name[:5] in felt for name in NAMES[:players])
    assert felt.count(money) == players


@settings(max_examples=60)
@given(
    st.sampled_from(GAMES_SHOWN), _SIZES | _SHORT, _LOOKS, st.sampled_from(["en", "it"]), st.data()
)
def test_every_frame_fills_its_window_exactly(game, size, look, lang, data):
    players = data.draw(st.sampled_from(GAMES[game].player_counts))
    names = (*_ODD_NAMES, *NAMES)[:players]
    people = [name for name in names if not name.endswith("(bot)")]
    me = data.draw(st.none() | st.sampled_from(people).map(names.index))
    how = {"settings": {"speed": "fast"}, "novices": data.draw(st.booleans())}
    staged = Staged(game, players, size, names=names, look=look, lang=lang, me=me, **how)
    staged.felt.pin = data.draw(st.sampled_from(["", "語" * 90]))
    staged.say(names[0], "漢" * 300)
    for name in _ODD_WATCHERS:
        staged.watch(name)
    for _ in range(3):
        staged.do(names[0], lambda visitor: visitor.cut("字 " * 99))
    _assert_whole(staged.frame, *size)
    _assert_whole(staged.start().wait(0.5).frame, *size)
    staged.settle()
    for name in people:
        staged.react(name, Reaction.LUCK)
    staged.felt.typing = data.draw(st.sampled_from([None, TypingLine("日本語" * 40, "", 300)]))
    for _ in range(4):
        if not staged.match.outcome:
            for frame in staged.move().frames():
                _assert_whole(frame, *size)
    if not staged.match.outcome:
        _assert_whole(staged.do(names[0], lambda host: host.as_host.pause()).frame, *size)
    staged.felt.tell((Line("a long answer", Kind.TABLE),) * 300)
    _assert_whole(staged.frame, *size)


@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_resizing_leaves_no_trace(game):
    staged = Staged(game, 6).start().settle().move().settle()
    before = staged.frame
    for size in ((160, 48), (40, 20), (30, 8), (10, 3), (1, 1), (500, 200)):
        staged.felt.size = size
        _assert_whole(staged.frame, *size)
    staged.felt.size = (80, 24)
    assert staged.frame == before


def test_a_table_with_nobody_seated_can_be_shown():
    for size in ((30, 8), (40, 20), (80, 24)):
        staged = Staged(players=1, size=size, me=None).leave("Anna")
        assert not staged.table.seats
        assert "Welcome, Ospite!" in staged.text


@pytest.mark.parametrize("players", [1, 4, 14, 40])
def test_long_lines_to_copy_stay_in_one_piece(players):
    staged = Staged(players=players)
    venue = staged.felt.venue = Venue("the-family-server.somewhere.example.org", 2222, "")
    assert venue.line("presepe-7k3qx") in staged.text


def test_a_list_turns_pages_instead_of_scrolling():
    pages = {in_view(range(40), 13, 0, due) for due in range(1, 40)}
    assert len(pages) == 4
    assert {len(page) for page in pages} == {12}


@pytest.mark.parametrize("width", range(5, 20))
def test_a_bot_keeps_its_mark_however_short_its_name(width):
    name = name_of(Sitter("Mariangela", bot=True), width, Look())
    assert name.endswith(("(bot)", "(b)"))
    assert len(name) <= width


@pytest.mark.parametrize(
    ("go", "word"), [(Staged.doze, "away"), (Staged.drop, "offline"), (Staged.leave, "gone")]
)
@pytest.mark.parametrize("players", [4, 40])
def test_absence_is_put_in_words(players, go, word):
    staged = Staged(players=players).start().settle()
    assert word not in staged.text
    assert word in go(staged, "Bruno").settle().on_felt


def test_wrapped_chat_cannot_pass_for_narration():
    forged = "x" * 50 + " Bruno wins the game!"
    log = Staged(size=(60, 24)).say("Carla", forged).text.splitlines()[-6:-4]
    assert log == [" Carla: " + "x" * 50, "   Bruno wins the game!"]


def test_a_large_window_has_the_chat_at_the_side():
    lines = Staged(size=(160, 48)).say("Carla", "ciao").text.splitlines()
    assert [line.index("Carla: ciao") for line in lines if "Carla: ciao" in line] == [122]
