"""A page is sent nothing that is not for it, says only what is so, and asks before harm."""

import pytest

from engine.hub import Door, due_prompt
from engine.shuffle import FairShuffle
from server.web.destination import Destination, Target
from tests.support.games import Stacked
from tests.support.hub import Evening
from tests.support.page import Page


def text_of(page):
    return b"\n".join(page.raw).decode()


def labels(page):
    return {item["label"]: item.get("detail", "") for item in page.parts["dialog"]["items"]}


async def television_at(evening, code, browser="tv"):
    visitor = await evening.hub.connect(
        key=None, address="192.0.2.9", user=code, door=Door.TV, browser=browser
    )
    return await Page.of(visitor, Destination(Target.TELEVISION, code))


async def test_talk_reaches_no_later_watcher_and_a_television_only_while_it_shows_it():
    evening = Evening()
    anna, _ = await evening.table("Anna", "Bruno", start=True)
    code = anna.current.table.code
    anna.say("prima")
    watcher = await Page.of(await evening.arrive("Zio", user=code))
    television = await television_at(evening, code)
    anna.say("dopo")
    await anna.as_host.pin("fisso")
    for page in (watcher, television):
        await page.read()
    assert [word in text_of(watcher) for word in ("prima", "dopo")] == [False, True]
    assert not any(word in text_of(television) for word in ("prima", "dopo", "fisso"))

    await television.send(shows_talk=True)
    assert [word in text_of(television) for word in ("prima", "dopo", "fisso")] == [0, 1, 1]
    await television.send(shows_talk=False)
    anna.say("ancora")
    await television.read()
    assert ("ancora" in text_of(television), television.parts["pin"]) == (False, None)


async def test_a_television_comes_back_in_silence_and_invites_unless_the_table_is_locked():
    evening = Evening()
    anna, _ = await evening.table("Anna", "Bruno")
    host, code = await Page.of(anna), anna.current.table.code
    (await television_at(evening, code)).visitor.close()
    television = await television_at(evening, code)
    await anna.as_host.start()
    await host.read()
    await television.read()
    assert "stopped watching" not in text_of(host)
    assert text_of(host).count("is here to watch") == 1
    assert television.parts["invitation"]["link"].endswith(code)

    await anna.as_host.stop()
    await anna.as_host.lock(True)
    for page in (host, television):
        await page.read()
        assert page.parts["invitation"] is None


@pytest.mark.parametrize(
    ("name", "action"), [("Bruno", "Make host"), ("Bruno", "Remove"), ("Pino", "Remove")]
)
async def test_what_cannot_be_undone_asks_first(name, action):
    anna, _ = await Evening().table("Anna", "Bruno")
    await anna.add("Pino")
    host, before = await Page.of(anna), anna.current.table
    await host.send(action="who")
    await host.press(name)
    await host.press(action)
    assert (list(labels(host)), anna.current.table) == (["No, go back", "Yes"], before)
    await host.press("Yes")
    assert anna.current.table != before


async def test_a_bot_that_is_removed_in_a_game_is_said_to_finish_it():
    (anna,) = await Evening().table("Anna", bots=1, start=True)
    host, bot = await Page.of(anna), anna.current.table.seats[1].name
    await host.send(action="who")
    await host.press(bot)
    await host.press("Remove")
    assert "will play to the end of this game" in host.parts["dialog"]["blocks"][0]["text"]
    await host.press("Yes")
    await anna.as_host.stop()
    assert [seat.name for seat in anna.current.table.seats] == ["Anna"]


async def test_withdrawing_an_invitation_asks_first():
    anna, _ = await Evening().table("Anna", "Bruno")
    await anna.as_host.keep_seat("Nonna")
    host = await Page.of(anna)
    await host.send(action="invited")
    await host.press("Nonna")
    await host.press(next(label for label in labels(host) if label.startswith("Withdraw")))
    assert (list(labels(host)), anna.current.table.invited) == (["No, go back", "Yes"], ("Nonna",))


async def test_people_says_who_is_on_the_way_shares_a_device_and_has_no_timer():
    anna, bruno = await Evening().table("Anna", "Bruno")
    await bruno.add("Pino")
    await anna.as_host.keep_seat("Nonna", timed=False)
    page = await Page.of(bruno)
    await page.send(action="who")
    people = labels(page)
    assert list(people)[-2:] == ["On the way", "Nonna"]
    assert (people["Pino"], people["Nonna"]) == ("with Bruno", "no timer")


async def test_leaving_for_good_says_who_else_goes_and_that_i_have_left():
    _, bruno = await Evening().table("Anna", "Bruno")
    await bruno.add("Pino")
    page = await Page.of(bruno)
    await page.send(action="leave")
    assert "Pino will leave with you." in page.parts["dialog"]["blocks"][0]["text"]
    frame = await page.press("Yes")
    told = [line["text"] for line in frame["lines"]]
    assert told == ["You have left the table.", "Pino has left with you."]


async def played(monkeypatch, shuffle, moves, *names, **settings):
    """Everybody's page, after so many obvious moves."""
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
    visitors = await Evening().table(*names, start=True, speed="instant", **settings)
    pages = [await Page.of(each) for each in visitors]
    for _ in range(moves):
        visitor = next(each for each in visitors if due_prompt(each.current.place.prompts))
        await visitor.move(due_prompt(visitor.current.place.prompts))
    for page in pages:
        await page.read()
    return pages


async def test_kiloro_shows_why_a_tie_was_lost(monkeypatch):
    deck = Stacked(dealer="As 3s 4s 5s", game="7d 2c 2d Kc 3c 3d 7c 4d 4h 5h 6c 6d")
    names = "Anna", "Bruno", "Carla", "Dino"
    page, *_ = await played(monkeypatch, deck, 3, *names, game="kiloro", second_round=2)
    assert page.parts["seat-2"]["note"] == "lower suit"
    assert page.frames[-1]["lines"][-1]["text"].startswith("Carla loses the tie: suits rank")


async def test_the_banker_is_told_what_she_stands_to_pay(monkeypatch):
    deck = Stacked(dealer="10d 1d", game="5c 4c")
    banker, _ = await played(monkeypatch, deck, 2, "Anna", "Bruno", game="sette-e-mezzo")
    assert "A bust costs €0.20." in banker.parts["status"]


async def test_a_page_says_only_on_its_first_screen_that_moderators_can_read():
    evening = Evening()
    anna, _ = await evening.table("Anna", "Bruno")
    page = await Page.of(await evening.arrive("Zio", user=anna.current.table.code))
    assert text_of(page).count("can read the chat") == 1
