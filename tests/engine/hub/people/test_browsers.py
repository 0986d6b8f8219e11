"""Browsers, previews of a link, and televisions."""

import pytest

from engine.hub import Door, Moderator, Opens, Phase
from engine.phrases import Refused
from tests.support.hub import notices, seated

HOME = "198.51.100.7"


async def browser(evening, name, cookie=None, user=""):
    how = {"browser": cookie or name, "door": Door.WEB, "address": HOME}
    return await evening.arrive(name, guest=True, user=user, **how)


async def television(evening, code, cookie="cookie"):
    tv = await evening.hub.connect(
        key=None, address=HOME, user=code, nameless=lambda _: "TV", browser=cookie, door=Door.TV
    )
    await tv.arrive()
    return tv


def moderator(evening):
    return Moderator(evening.hub, "key", lambda _: "Zia")


async def test_a_cookie_keeps_a_profile_a_seat_and_past_games(evening):
    (anna,) = await evening.table("Anna", speed="instant")
    luca = await browser(evening, "Luca", user=anna.current.table.code)
    await luca.prefer(lang="it")
    await anna.as_host.start()
    await evening.finish(anna, luca)
    luca = await browser(await evening.restarted(), "Somebody", "Luca")
    assert (luca.name, luca.preferences.lang, luca.current.place.seats) == ("Luca", "it", (1,))
    assert len(await luca.past_games()) == 1


async def test_looking_stores_nothing_and_takes_no_seat(evening):
    (anna,) = await evening.table("Anna", game="cucu", lang="it")
    kept = await anna.as_host.keep_seat("Nonna", "en")
    writes, code = evening.journal.writes, anna.current.table.code
    table, hers = [
        (await evening.hub.preview(word, HOME, "new")) for word in (code.upper(), kept.secret)
    ]
    await evening.hub.connect(key=None, address=HOME, user=kept.secret, browser="new")
    assert (table.opens, table.game.name, table.table_lang) == (Opens.TABLE, "cucu", "it")
    assert (table.name, hers.name) == (None, "Nonna")
    assert (hers.opens, hers.invited_lang) == (Opens.KEPT_SEAT, "en")
    assert (evening.journal.writes, seated(anna)) == (writes, ["Anna"])
    await anna.as_host.lock()
    assert "locked" in str((await evening.hub.preview(code, HOME)).refusal)
    assert (await evening.hub.preview(kept.secret, HOME)).refusal is None


async def test_only_shaped_words_use_up_guesses_and_a_seat_is_reached_without_any(evening):
    (anna,) = await evening.table("Anna")
    code, hub = anna.current.table.code, evening.hub
    luca = await browser(evening, "Luca", user=code)
    for _ in range(hub.limits.wrong_codes_per_minute):
        assert (await hub.preview("favicon.ico", HOME)).opens is Opens.NOTHING
        with pytest.raises(Refused, match="No table or game"):
            await hub.record("favicon.ico", HOME)
    for _ in range(hub.limits.wrong_codes_per_minute):
        assert (await hub.preview(code, HOME)).opens is Opens.TABLE
        (await hub.preview("stella-aaaaa3", HOME))
    assert "Too many wrong codes" in str((await hub.preview(code, HOME)).refusal)
    assert (await hub.preview(code, HOME, "Luca")).is_mine
    assert (await browser(evening, "", "tablet", luca.current.place.secret)).current.place.seats


async def test_connecting_with_a_wrong_code_counts_once_whether_or_not_it_is_followed(evening):
    for follows in [True, False] * (evening.hub.limits.wrong_codes_per_minute // 2):
        assert "No table" in str((await evening.hub.preview("junk", HOME)).refusal)
        visitor = await evening.hub.connect(key=None, address=HOME, user="stella-aaaaa3")
        if follows:
            with pytest.raises(Refused, match="No table has that code"):
                await visitor.arrive()
    assert "Too many" in str((await evening.hub.preview("stella-aaaaa3", HOME)).refusal)


async def test_one_secret_carries_a_seat_from_device_to_device_and_nothing_else(evening):
    (anna,) = await evening.table("Anna")
    last = await browser(evening, "Luca", user=anna.current.table.code)
    secret, phone = last.current.place.secret, last.person
    await last.prefer(lang="it")
    await anna.as_host.start()
    for cookie in ("tablet", None, "Luca"):
        device = await evening.arrive("", guest=True, user=secret, browser=cookie)
        assert (device.current.place.seats, device.current.place.secret) == ((1,), secret)
        assert (device.preferences.lang, last.mailbox.closed) == ("it", True)
        assert (device.person == phone) == (cookie == "Luca")
        last = device


async def test_to_a_moderator_a_browser_is_a_guest(evening):
    await evening.connect("Anna")
    await browser(evening, "Luca")
    await evening.wait(1)
    mod = moderator(evening)
    assert [(row.key, row.door) for row in mod.players()] == [("SHA256:Anna", "ssh"), (None, "web")]
    await mod.lockdown()
    with pytest.raises(Refused, match="newcomers need an invitation"):
        await browser(evening, "Luca")
    assert (await mod.ban("Luca")).address == HOME


async def test_a_new_window_replaces_one_whose_link_is_down_in_silence(evening):
    (anna,) = await evening.table("Anna")
    await browser(evening, "Luca", user=anna.current.table.code)
    anna.mailbox.collect()
    assert (await browser(evening, "Luca")).current.place.seats
    assert notices(anna) == []


async def test_a_television_watches_and_does_nothing_else(evening):
    host = await browser(evening, "Anna", "cookie")
    await host.open_table("cucu", {})
    code = host.current.table.code
    tv = await television(evening, code)
    assert (host.current.table.watchers, tv.current.place.seats) == (("TV",), ())
    assert not host.mailbox.closed
    for request in (
        tv.sit,
        tv.wait,
        lambda: tv.say("ciao"),
        lambda: tv.join(code),
        lambda: tv.rename("Bruno"),
        lambda: tv.play_now("cucu"),
    ):
        with pytest.raises(Refused, match="only shows the table"):
            await request()
    assert tv.current.table.phase is Phase.WAITING


async def test_a_television_is_kept_out_like_any_watcher(evening):
    (anna,) = await evening.table("Anna")
    code, kept = anna.current.table.code, await anna.as_host.keep_seat("Nonna")
    await television(evening, code)
    await anna.as_host.remove("TV")
    with pytest.raises(Refused, match="removed you"):
        await television(evening, code)
    with pytest.raises(Refused, match="no longer works"):
        await television(evening, kept.secret, "another")
    await anna.as_host.lock()
    with pytest.raises(Refused, match="locked"):
        await television(evening, code, "another")
    await anna.as_host.replace_code()
    with pytest.raises(Refused, match="No table"):
        await television(evening, code, "another")
