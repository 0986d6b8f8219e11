"""What a page is sent, and what comes of its taps."""

import json
from unittest.mock import patch

import pytest

from engine.hub import Phase
from engine.hub.tables import dealing
from engine.phrases import Refused
from engine.presentation.actions.table import ACTIONS, actions_at
from engine.presentation.page.steps import Step
from tests.support.games import WITH_AN_OBVIOUS_MOVE
from tests.support.hub import Evening
from tests.support.page import Page


async def pages(evening, *names, **how):
    return [await Page.of(person) for person in await evening.table(*names, **how)]


async def due_page(evening, everyone):
    await evening.wait(0)
    for page in everyone:
        await page.read()
    return next(page for page in everyone if page.parts["controls"].get("turn"))


async def test_a_double_tap_is_one_move_even_when_the_next_turn_is_mine():
    evening = Evening()
    (anna,) = await pages(evening, "Anna", speed="instant", budget="4")
    await anna.send(command="add Bruno")
    await anna.press("Start")
    tap = anna.parts["controls"]["go"]["send"]
    await anna.send(**tap)
    frame = await anna.send(**tap)
    assert anna.visitor.table.match.moves_made == 1
    assert frame == {"replies": []}
    assert anna.parts["controls"]["go"]["send"] != tap


@pytest.mark.parametrize("unseen", [{"action": "go"}, {"talk": "/go", "seen": "earlier"}])
async def test_nothing_answers_a_prompt_that_it_does_not_name(unseen):
    evening = Evening()
    page = await due_page(evening, await pages(evening, "Anna", "Bruno", start=True))
    await page.send(**unseen)
    assert page.visitor.table.match.moves_made == 0
    await page.send(talk="/go", seen=page.parts["controls"]["turn"])
    assert page.visitor.table.match.moves_made == 1


async def test_the_result_comes_last_and_a_dialog_holds_it_back_too():
    evening = Evening()
    everyone = await pages(evening, "Anna", "Bruno", game="cucu", lives=1, start=True)
    while everyone[0].visitor.current.table.phase is Phase.PLAYING:
        page = await due_page(evening, everyone)
        frame = await page.press("Keep")
    assert [bool(each["parts"].get("verdict")) for each in frame["steps"]][-2:] == [False, True]
    assert frame["later"]["table"]["phase"] == "finished"
    assert not {"table", "podium", "verdict"} & set(frame["now"])
    await page.send(action="ledger")
    assert "owes" not in json.dumps(page.parts["dialog"])
    await evening.wait(30)
    await page.read()
    assert "owes" in json.dumps(page.parts["dialog"])


async def test_a_move_at_a_full_table_is_small_and_is_made_once_for_all():
    evening = Evening()
    everyone = await pages(evening, *(f"Cousin {n}" for n in range(40)), start=True)
    mover = await due_page(evening, everyone)
    with patch("engine.presentation.page.steps.Step", wraps=Step) as made:
        steps = (await mover.press("Turn card"))["steps"]
        for page in everyone:
            if page is not mover:
                assert (await page.read())["steps"] == steps
            assert len(page.raw[-1]) < 3000
    assert made.call_count == len(steps)


async def test_a_page_that_is_behind_hears_every_move_and_plays_only_the_last():
    evening = Evening()
    anna, bruno = await evening.table("Anna", "Bruno", start=True, budget="4")
    page = await Page.of(anna)
    for _ in range(3):
        await evening.step(anna, bruno)
    frame = await page.read()
    played = [line for each in frame["steps"] for line in each["lines"]]
    assert [sum(" turns " in x["text"] for x in told) for told in (frame["lines"], played)] == [
        2,
        1,
    ]


async def test_a_dialog_follows_the_table_and_a_tap_finds_what_it_named():
    evening = Evening()
    anna, bruno, _ = await pages(evening, "Anna", "Bruno", "Carla")
    await anna.send(action="who")
    carla = anna.buttons["Carla"]
    await bruno.send(command="leave")
    await anna.read()
    assert "Bruno" not in anna.buttons
    await anna.send(**carla)
    assert anna.parts["dialog"]["heading"] == "Carla"
    await anna.send(dialog=anna.parts["dialog"]["id"])
    assert anna.parts["dialog"]["heading"] == "People"


async def test_a_refused_form_keeps_what_was_typed_and_points_at_the_field():
    anna = await Page.of(await Evening().connect("Anna"))
    await anna.press("New table")
    number = anna.parts["dialog"]["id"]
    await anna.send(dialog=number, field="stake", text="lots")
    await anna.send(dialog=number, submit=True)
    form = anna.parts["dialog"]
    assert (form["at_fault"], "“lots”" in form["error"]) == ("stake", True)
    assert {field["name"]: field["value"] for field in form["fields"]}["stake"] == "lots"
    await anna.send(dialog=number, field="stake", text="0,10")
    await anna.send(dialog=number, submit=True)
    assert anna.parts["dialog"] is None
    assert anna.parts["invitation"]["link"] == "https://example.org" + anna.parts["path"]


async def test_on_a_shared_device_a_card_shows_only_when_asked_for():
    (anna,) = await pages(Evening(), "Anna", game="cucu", speed="instant")
    await anna.send(command="add Bruno")
    await anna.press("Start")
    assert [anna.parts[f"seat-{n}"]["cards"][0]["face"] for n in (0, 1)] == ["back", "back"]
    await anna.press("My card")
    due = anna.visitor.peek(anna.parts["due"][0])
    assert [card["face"] for card in anna.parts["dialog"]["blocks"][0]["cards"]] == [due.card]


async def test_a_message_of_no_known_shape_is_refused():
    (anna,) = await pages(Evening(), "Anna")
    with pytest.raises(Refused, match="not understood"):
        await anna.send(move="keep")


async def reachable(page):
    """The labels of all that a few taps can reach from here, and the verbs of the moves offered."""
    await page.read()
    found = set(page.buttons)
    found |= {
        send.get("action") or send["move"][2]
        for send in page.buttons.values()
        if "dialog" not in send
    }
    if page.parts["room"] == "table":
        await page.send(action="menu")
        found |= set(page.buttons)
        await page.press("More…")
        found |= set(page.buttons)
    await page.press("All commands")
    found |= {item.get("detail") for item in page.parts["dialog"]["items"]}
    await page.send(dialog=page.parts["dialog"]["id"])
    situation, say = page.session.situation, page.session.lang.say
    found |= {"go"} if page.parts.get("controls") and page.parts["controls"].get("turn") else set()
    return {
        name
        for name, action in actions_at(situation.game).items()
        if name in found or (not action.alias and say(action.label_in(situation).full) in found)
    }


async def test_every_action_can_be_reached(monkeypatch):
    # With this seed every verb of every game comes up.
    monkeypatch.setattr(dealing, "new_seed", lambda: f"{1:064x}")
    evening, found = Evening(), set()
    found |= await reachable(await Page.of(await evening.connect("Lone")))
    for number, game in enumerate(WITH_AN_OBVIOUS_MOVE):
        how = {"saltacavallo": {"silence": "yes"}, "tombola": {"caller": "host"}}.get(game, {})
        names = [f"{name}{number}" for name in ("Anna", "Bruno", "Carla")]
        everyone = await pages(evening, *names, game=game, speed="instant", **how)
        found |= await _through_a_game(evening, everyone)
    names = ("Dario", "Elena", "Fabio", "Gigi", "Ines")
    five = await pages(evening, *names, game="scopa", target=1, speed="instant")
    found |= await reachable(five[0])
    await five[0].press("Start")
    found |= await reachable(five[0])
    await evening.finish(*(page.visitor for page in five))
    found |= await reachable(five[0])
    found |= await _odd_corners(evening)
    in_the_markup = {"menu", "talk"}
    only_in_a_local_game = {"save"}
    out_of_turn = {"admit", "claim"}
    assert {*ACTIONS, *out_of_turn} - found == in_the_markup | only_in_a_local_game


async def _through_a_game(evening, everyone):
    host, found, met = everyone[0], set(), set()
    found |= await reachable(host)
    await host.press("Start")
    while True:
        for page in everyone:
            if (situation := page.session.situation) not in met:
                met.add(situation)
                found |= await reachable(page)
            # An accusation, for someone to own up to.
            prompts = page.visitor.current.place.prompts
            if (aside := next((p for p in prompts if p.optional), None)) and "admit" not in found:
                await page.visitor.move(aside, aside.moves[0])
                found |= await reachable(host)
        if host.visitor.current.table.phase is Phase.FINISHED:
            return found
        await evening.step(*(page.visitor for page in everyone))


async def _odd_corners(evening):
    (host,) = await pages(evening, "Host", bots=1)
    code = host.visitor.current.table.code
    guest = await Page.of(await evening.arrive("Gina", user=code, guest=True))
    await host.press("Start")
    await guest.read()
    await guest.press("Wait for me")
    found = await reachable(guest) | await reachable(host)
    guest.visitor.close()
    again = await Page.of(await evening.arrive("Gina", user=code, guest=True))
    found |= await reachable(again)
    await again.send(command="seat Gina")
    found |= await reachable(host)
    await again.send(command="sitout")
    found |= await reachable(again)
    alone = await evening.connect("Solo")
    await alone.play_now("saltacavallo")
    await evening.finish(alone)
    return found | await reachable(await Page.of(alone))
