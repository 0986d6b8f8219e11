import asyncio

import pytest

from engine.hub import Announcement, Moderator, NotAModerator, Parting
from engine.phrases import Refused
from tests.support.hub import heard, seated

HOME = "198.51.100.7"


@pytest.fixture
def keys():
    return {"SHA256:mod": "marta"}


@pytest.fixture
def mod(evening, keys):
    return Moderator(evening.hub, "SHA256:mod", keys.get)


@pytest.mark.parametrize("key", [None, "SHA256:stranger"])
def test_only_a_listed_key_moderates(evening, keys, key):
    with pytest.raises(NotAModerator):
        Moderator(evening.hub, key, keys.get)


async def test_a_removed_key_can_do_nothing_more(evening, mod, keys):
    (anna,) = await evening.table("Anna")
    code = anna.current.table.code
    keys.clear()
    for look in (mod.tables, mod.players, mod.bans, mod.reports, mod.overview):
        with pytest.raises(NotAModerator):
            look()
    for act in (
        *(
            mod.kick("Anna"),
            mod.mute("Anna"),
            mod.unmute("Anna"),
            mod.ban("Anna"),
            mod.unban("Anna"),
        ),
        *(
            mod.close(code),
            mod.watch(code),
            mod.announce("x"),
            mod.drain(),
            mod.lockdown(),
            mod.audit(),
        ),
    ):
        with pytest.raises(NotAModerator):
            await act


async def test_a_ban_cuts_at_once_survives_a_restart_and_expires(evening, mod):
    anna, bruno = await evening.table("Anna", "Bruno")
    address = mod.contact("bruno").address
    await mod.ban("bruno", 600)
    assert "banned" in str(bruno.farewell)
    assert seated(anna) == ["Anna"]
    evening = await evening.restarted()
    with pytest.raises(Refused, match="10 more minutes"):
        await evening.connect("Bruno")
    await evening.connect("Neighbour", address=address)
    await evening.wait(601)
    await evening.connect("Bruno")


async def test_a_guest_is_banned_by_address_even_after_hanging_up(evening, mod):
    (anna,) = await evening.table("Anna")
    troll = await evening.arrive("Troll", user=anna.current.table.code, guest=True, address=HOME)
    troll.say("booo")
    troll.close()
    anna.report("troll", "rude")
    (report,) = mod.reports()
    assert (report.by, report.about, report.chat) == ("Anna", "Troll", ("booo",))

    await mod.ban(report.about_id)
    with pytest.raises(Refused, match="banned"):
        await evening.connect("Other", guest=True, address=HOME)
    await mod.unban("Troll")
    await evening.connect("Other", guest=True, address=HOME)
    assert [(e.moderator, e.action, e.target) for e in await mod.audit()] == [
        ("marta", "ban", "Troll"),
        ("marta", "unban", "Troll"),
    ]


async def test_a_ban_falls_on_a_connection_that_was_on_its_way_in(evening, mod, monkeypatch):
    await evening.connect("Bruno")
    answered = asyncio.Event()

    async def slow(query):
        monkeypatch.undo()
        await answered.wait()
        return await evening.journal.read(query)

    monkeypatch.setattr(evening.journal, "read", slow)
    second = asyncio.create_task(evening.connect("Bruno"))
    await asyncio.sleep(0)
    await mod.ban("Bruno")
    answered.set()
    with pytest.raises(Refused, match="banned"):
        await second


async def test_a_shared_name_needs_the_id(evening, mod):
    first, second = [await evening.connect("Anna", guest=True) for _ in range(2)]
    with pytest.raises(Refused, match="use the id"):
        await mod.kick("Anna")
    await mod.kick(mod.players()[1].id)
    assert (first.mailbox.closed, second.mailbox.closed) == (False, True)


async def test_a_mute_outlasts_the_connection(evening, mod):
    await evening.table("Anna")
    await mod.mute("Anna")
    anna = await evening.arrive("Anna")
    with pytest.raises(Refused, match="moderator"):
        anna.say("ciao")
    await mod.unmute("Anna")
    anna.say("ciao")
    assert not mod.players()[0].muted


async def test_watching_is_unseen_silent_and_shows_no_hand(evening, mod):
    anna, bruno = await evening.table("Anna", "Bruno", game="cucu", start=True)
    spectator = await evening.connect("Walter")
    await spectator.watch(anna.current.table.code)
    watcher = await mod.watch(anna.current.table.code)
    bruno.say("ciao")
    assert heard(watcher)[-1].text == "ciao"
    assert watcher.current.view == spectator.current.view != anna.current.view
    assert anna.current.table.watchers == ("Walter",)
    with pytest.raises(Refused):
        watcher.say("boo")


async def test_draining_lets_games_finish_and_starts_none(evening, mod):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    (carla,) = await evening.table("Carla", bots=1)
    await mod.drain()
    await evening.finish(anna, bruno)
    for request in (anna.as_host.again(), carla.as_host.start(), bruno.open_table("cucu", {})):
        with pytest.raises(Refused, match="no new games"):
            await request
    assert mod.overview().games == 0
    await mod.drain(False)
    await carla.as_host.start()


async def test_in_a_lockdown_newcomers_need_a_private_invitation(evening, mod):
    (anna,) = await evening.table("Anna")
    (bruno,) = await evening.table("Bruno", public="yes")
    await evening.wait(1)
    await mod.lockdown()
    for how in ({}, {"guest": True}, {"user": bruno.current.table.code}):
        with pytest.raises(Refused, match="invitation"):
            await evening.connect("Troll", **how)
    cousin = await evening.arrive("Cugino", user=anna.current.table.code)
    for request in (cousin.join(bruno.current.table.code), cousin.open_table("cucu", {})):
        with pytest.raises(Refused, match="invitation"):
            await request
    await (await evening.connect("Anna")).join(bruno.current.table.code)


async def test_closing_and_announcing(evening, mod):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    await evening.finish(anna, bruno)
    code = anna.current.table.code
    await mod.close(code)
    await mod.announce("A dopo\x07!")
    parted, announcement = heard(anna)[-2:]
    assert (parted.parting, announcement) == (Parting.CLOSED, Announcement("A dopo!"))
    assert anna.current.table is None
    assert b"Bruno" in await evening.hub.record(code, HOME)
