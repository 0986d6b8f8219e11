import re
from itertools import islice

import pytest

from engine.games.cucu import KEEP, SWAP, Did
from engine.presentation.session.playback import Animation
from engine.presentation.session.session import Session
from tests.support.felt import NAMES, PEOPLE, Staged
from tests.support.games import Stacked
from tests.support.screens import VENUE, window
from tests.support.terminal import RIGHT
from tui.app import TavolataApp
from tui.art.palette import Depth, Look

_EACH_LAYOUT = pytest.mark.parametrize(
    ("players", "size"), [(4, (40, 20)), (4, (80, 24)), (20, (80, 24)), (6, (160, 48))]
)


def _dealt(game, players=4, size=(80, 24), names=PEOPLE, **how):
    """Anna deals. The cards go to Bruno, who is first, then to Carla, and so on."""
    staged = Staged("cucu", players, size, names=names, **how)
    staged.shuffle = Stacked(
        dealer="10d 1d 2d 3d 4d 5d 6d 7d 8d 9d 1c 2c 3c 4c 5c 6c 7c 8c 9c 1s", game=game
    )
    return staged.start().settle()


def _felts(staged):
    return [staged.on_felt for _ in staged.frames()]


def _to_the_showdown(staged):
    for _ in staged.names[1:]:
        staged.move(KEEP).settle()
    return staged.move(KEEP)


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("players", range(2, 21))
def test_everyone_has_a_name_lives_and_a_card_at_80_by_24(players, lang):
    felt = _dealt("5s", players, names=NAMES, me=1, lang=lang).on_felt
    assert all(name[:3] in felt for name in NAMES[:players])
    assert felt.count("●●●") == players
    assert felt.count("[▒▒]") == players - 1
    assert "5 spade" in felt
    assert {"en": "Your card", "it": "La tua carta"}[lang] in felt


def test_many_lives_are_counted_not_drawn():
    assert _dealt("", 20, settings={"lives": "20"}).on_felt.count("●20") == 20


@_EACH_LAYOUT
@pytest.mark.parametrize("me", [None, 3])
def test_cards_i_have_not_seen_leave_no_trace(me, players, size):
    def film(cards):
        staged = _dealt(cards, players, size, me=me)
        return [frame for move in (SWAP, KEEP) for frame in staged.move(move).frames()]

    assert film("2b 7s 5b") == film("7s 2b 5b")
    assert (film("2b 7s 5b") == film("2b 5b 7s")) == (me is None)


@_EACH_LAYOUT
def test_a_swap_slides_face_down_and_then_shows_my_new_card(players, size):
    staged = _dealt("2b 7s", players, size, me=1).move(SWAP)
    in_the_air = [staged.on_felt for _ in staged.frames() if not staged.felt.playback.told]
    assert len(set(in_the_air)) > 2
    assert not any("7 spade" in felt or " 7 " in felt for felt in in_the_air)
    assert "7 spade" in staged.on_felt
    assert re.search(r" 2( |$)", staged.on_felt, re.M)


@_EACH_LAYOUT
@pytest.mark.parametrize(
    ("cards", "shout", "shown"), [("2b 10s", "CUCÙ!", "spade 10"), ("2b 9s", "JUMP!", "spade 9")]
)
def test_a_re_and_a_cavallo_are_turned_and_then_shouted(cards, shout, shown, players, size):
    felts = _felts(_dealt(cards, players, size, me=1).move(SWAP))
    assert shout not in felts[0]
    assert shown not in felts[0]
    assert any(shout in felt and shown in felt for felt in felts)
    assert "Your card" in felts[-1]


@_EACH_LAYOUT
def test_a_showdown_tells_nothing_until_the_cards_have_turned(players, size):
    films = [_to_the_showdown(_dealt(c, players, size, me=None)) for c in ("1b 7s", "7s 1b")]
    for staged in films:
        staged.wait(0.5)
    assert len({tuple(islice(staged.frames(), 2)) for staged in films}) == 1
    assert len({staged.wait(1).frame for staged in films}) == 2


@pytest.mark.parametrize("animation", Animation)
def test_the_showdown_shows_all_marks_the_lowest_and_then_takes_a_life(animation):
    staged = _dealt("7s 2b 5c 8d", me=None, animation=animation, look=Look(Depth.NONE, ascii=True))
    felts = _felts(_to_the_showdown(staged))
    marked = next(felt for felt in felts if "vCarla" in felt)
    assert all(card in marked for card in (" 7 ", " 2 ", " 5 ", "fante"))
    assert marked.count("ooo") == 4
    assert all((felt.count("ooo") == 3) == ("Pot  0.20" in felt) for felt in felts)
    assert "Pot  0.20" in felts[-1]


def test_nobody_is_said_to_lose_when_all_tie_on_their_last_life():
    felts = _felts(_to_the_showdown(_dealt("5s 5c", 2, settings={"lives": "1"})))
    assert any("Nobody pays" in felt for felt in felts)
    assert not any("lose" in felt for felt in felts)


@_EACH_LAYOUT
def test_keep_and_swap_can_be_clicked_by_whoever_is_asked(players, size):
    staged = _dealt("", players, size, me=1)
    rows = staged.on_felt.splitlines()
    for label, move in (("[space] Keep", KEEP), ("Swap", SWAP)):
        y = next(y for y, row in enumerate(rows) if label in row)
        assert staged.felt.clicked(rows[y].index(label), y + 1) == move
    assert "] Keep" not in _dealt("", players, size, me=2).on_felt


@pytest.mark.parametrize(
    ("keys", "keeps"),
    [(["space"], True), (["right", "space"], False), ([], False)],
)
async def test_keep_and_swap_by_key_and_by_click(evening, keys, keeps):
    people = await evening.table(*NAMES[:3], game="cucu", speed="instant", start=True)
    me = next(person for person in people if person.current.place.prompts)
    async with TavolataApp(Session(me, VENUE), Look()).run_test() as pilot:
        await pilot.pause()
        await (pilot.press(*keys) if keys else pilot.click(offset=(54, 11)))
        await evening.hub.settled()
    did = me.current.view.did[me.current.place.seats[0]]
    assert did is not None
    assert (did is Did.KEPT) == keeps


async def test_the_arrows_light_the_button_that_enter_presses(evening):
    people = await evening.table("Anna", "Bruno", game="cucu", speed="instant", start=True)
    me = next(person for person in people if person.current.place.prompts)
    async with window(me) as terminal:
        await terminal.wait_for("▶[space] Keep")
        await terminal.type(RIGHT)
        assert "▶[space] Swap" in terminal.text
        await terminal.type("\r")
        assert me.current.view.did[me.current.place.seats[0]] in (Did.SWAPPED, Did.BLOCKED)


async def test_at_a_shared_keyboard_a_card_shows_only_while_its_owner_asks(evening):
    (anna,) = await evening.table("Anna", game="cucu", speed="instant")
    await anna.add("Nonna")

    def faces(terminal):
        felt = "\n".join(terminal.lines[1:18])
        return sum(suit in felt for suit in ("denari", "coppe", "spade", "bastoni"))

    async with window(anna) as terminal:
        await terminal.type(" ")
        await terminal.wait_for("Look: Tab,")
        assert terminal.text.count("[▒▒]") == 2
        assert "First look: Tab, then v." in terminal.text
        assert " you " not in terminal.text
        seen = [faces(terminal)]
        for key in ("\tv", "\tv", "\tv", " "):
            await terminal.type(key)
            seen.append(faces(terminal))
        assert seen == [0, 1, 0, 1, 0]
