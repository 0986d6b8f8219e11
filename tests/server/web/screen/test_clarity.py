"""What a page says so that nobody is left wondering."""

import pytest

from engine.hub import Phase
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.hub import Evening
from tests.support.page import Page


@pytest.fixture
async def host():
    anna, _ = await Evening().table("Anna", "Bruno")
    return await Page.of(anna)


async def test_the_host_is_asked_before_starting_without_someone_whose_seat_is_kept(host):
    await host.visitor.as_host.keep_seat("Nonna", "it", timed=True)
    await host.read()
    await host.press("Start")
    dialog = host.parts["dialog"]
    assert "Nonna has not come yet" in dialog["blocks"][0]["text"]
    assert [item["label"] for item in dialog["items"] if item.get("is_main")] == ["Yes"]
    assert host.visitor.current.table.phase is Phase.WAITING
    await host.press("Yes")
    assert host.visitor.current.table.phase is Phase.PLAYING


async def test_a_latecomer_is_told_why_she_watches_even_during_a_pause():
    evening = Evening()
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    await anna.as_host.pause()
    late = await Page.of(await evening.arrive("Nonna", user=anna.current.table.code))
    assert late.parts["standing"].startswith("This game began before you came.")
    assert not (await Page.of(anna)).parts["standing"]


async def test_my_card_waits_face_down_and_only_a_payment_is_marked_as_one(monkeypatch):
    shuffle = Stacked(dealer="1d 10b", game="1c 5c 6c")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    anna, bruno = [await Page.of(each) for each in await Evening().table("Anna", "Bruno")]
    await anna.press("Start")
    await bruno.read()
    offered = anna.parts["controls"]["pile"]
    assert (offered["card"]["face"], offered["is_main"]) == ("back", True)
    assert offered["name"] in [pile["name"] for pile in anna.parts["piles"]]
    assert "pile" not in bruno.parts["controls"]

    frame = await anna.send(**anna.parts["controls"]["go"]["send"])
    lines = [line for part in (frame, *frame.get("steps", ())) for line in part.get("lines", ())]
    assert [("€0.20" in line["text"], "is_payment" in line) for line in lines] == [
        (False, False),
        (True, True),
    ]


async def test_an_invitation_folds_away_what_is_for_terminals(host):
    await host.send(action="invite")
    *shown, folded = host.parts["dialog"]["blocks"]
    assert shown[-1]["type"] == "link"
    assert "ssh" not in str([block.get("text") for block in shown])
    assert folded["fold"]
    assert "SHA256:server" in folded["lines"][-1]["text"]


async def test_the_menu_is_short_and_has_one_way_out(host):
    await host.press("Start")
    await host.send(action="menu")
    items = [item for item in host.parts["dialog"]["items"] if "send" in item]
    assert [item["label"] for item in items[:2]] == ["Pause", "Show it on a television"]
    assert [item["label"] for item in items if "icon" not in item] == ["More…", "Leave…"]
    await host.press("Leave…")
    assert {"Sit out", "To the lobby", "Leave for good"} <= set(host.buttons)


async def test_the_summary_is_copied_from_the_sheet_that_shows_it():
    evening = Evening()
    people = await evening.table("Anna", "Bruno", start=True, speed="instant")
    await evening.finish(*people)
    page = await Page.of(people[0])
    await page.send(action="summary")
    dialog = page.parts["dialog"]
    winner = dialog["blocks"][0]["placings"][0]
    assert winner == page.parts["podium"][0]
    assert f"1. {winner['name']}: 1 win" in dialog["to_copy"]
    assert f"owes {winner['name']}" in dialog["to_copy"]
    assert list(page.buttons) == ["Replay a game"]


async def test_play_money_and_a_bare_link_are_explained(host):
    assert host.parts["small_print"] == "It is all play money."
    await host.send(talk="/pin https://example.org/call")
    assert host.parts["pin"]["before"] == "From Anna, open: "


async def fill_in(page, **fields):
    for field, text in fields.items():
        await page.send(dialog=page.parts["dialog"]["id"], field=field, text=text)


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize(
    ("typed", "budget"),
    [
        ({"stake": "0.50"}, 100),
        ({"stake": "0.10"}, 40),
        ({"stake": "0.50", "budget": "1.50"}, 150),
        ({"currency": "tokens", "stake": "5"}, 10),
    ],
)
async def test_an_untouched_budget_follows_a_stake_that_it_would_not_suit(typed, budget, lang):
    page = await Page.of(await Evening().connect("Anna"))
    await page.send(lang=lang)
    await page.send(action="new")
    await fill_in(page, **typed)
    await page.send(dialog=page.parts["dialog"]["id"], submit=True)
    assert page.visitor.current.table.rules.budget == budget


async def test_a_budget_that_was_typed_is_never_changed():
    page = await Page.of(await Evening().connect("Anna"))
    await page.send(action="new")
    await fill_in(page, budget="0.40", stake="0.50")
    await page.send(dialog=page.parts["dialog"]["id"], submit=True)
    assert page.parts["dialog"]["at_fault"] == "budget"


async def test_keeping_a_seat_asks_one_thing_at_a_time():
    evening = Evening()
    host = await Page.of((await evening.table("Anna", "Bruno"))[0])
    await host.send(action="invited")
    await host.press("Keep a seat for someone")
    await fill_in(host, answer="Nonna")
    await host.send(dialog=host.parts["dialog"]["id"], submit=True)
    await host.press("Italiano")
    await host.press("With no timer")
    assert host.parts["dialog"]["blocks"][0]["text"].startswith("Nonna, vieni")
    secret = host.visitor.as_host.invitation_for("Nonna").secret
    nonna = await evening.arrive(None, user=secret, guest=True)
    assert nonna.current.table.untimed == ("Nonna",)
