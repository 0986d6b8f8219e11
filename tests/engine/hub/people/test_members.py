"""A member is who they are, whatever device they come on and whatever link it opens."""

import contextlib
import random
from collections import Counter

import pytest

from engine.hub import ALL_GAMES, Door, Moderator, Parting, Phase
from engine.phrases import Refused
from engine.presentation.narration.events import narrate
from engine.presentation.words.language import language
from engine.record import read_records
from engine.verify import verify
from tests.support.hub import Evening, heard, seated


def browser(cookie):
    return {"guest": True, "browser": cookie, "door": Door.WEB}


def balances(visitor):
    return {line.name: line.balances for line in visitor.current.table.ledger}


async def television(evening, code):
    how = {"key": None, "address": "x", "user": code, "browser": "tv", "door": Door.TV}
    tv = await evening.hub.connect(nameless=lambda _: "TV", **how)
    await tv.arrive()
    return tv


@pytest.mark.parametrize("answer", ["join yes", "join no", "quit"])
async def test_opening_a_relatives_link_asks_first_and_moves_no_money(room, answer):
    evening, (mamma,) = room.evening, await room.table("saltacavallo speed=instant", "Mamma")
    hers = await mamma.visitor.as_host.keep_seat("Nonna")
    nonna = await evening.arrive("", user=hers.secret, **browser("hers"))
    zio = await room.enter("Zio", user=mamma.code, **browser("his"))
    await mamma.type("start")
    await evening.finish(mamma.visitor, nonna, zio.visitor)
    before = balances(mamma.visitor)

    assert "this device is Zio, and the link is for Nonna" in await zio.type(f"join {hers.secret}")
    assert (zio.visitor.current.place.name, nonna.mailbox.closed) == ("Zio", False)
    await zio.type(answer)
    if answer == "join yes":
        assert zio.visitor.current.place.name == "Nonna"
        await zio.type("seat Zio")
    assert balances(mamma.visitor) == before
    back = await evening.arrive("", user=mamma.code, **browser("his"))
    assert (back.current.place.name, seated(back)) == ("Zio", ["Mamma", "Nonna", "Zio"])


async def stood_in_for(evening):
    mamma = await evening.connect("Mamma", **browser("hers"))
    await mamma.open_table("cucu", {})
    await mamma.as_host.keep_seat("Nonna")
    code = mamma.current.table.code
    zio = await evening.arrive("Zio", user=code, **browser("his"))
    mamma.close()
    await evening.wait(61)
    assert (zio.current.place.is_host, zio.current.table.stands_in) == (True, True)
    return zio, code


async def test_a_stand_in_gives_the_hosts_place_neither_to_himself_nor_to_another(evening):
    zio, code = await stood_in_for(evening)
    await zio.ask_for_seat("Mamma")
    with pytest.raises(Refused, match="their own request"):
        await zio.as_host.answer_request(True)
    await zio.as_host.answer_request(False)
    await (await evening.arrive("Mamma", user=code, **browser("his tablet"))).ask_for_seat("Mamma")
    with pytest.raises(Refused, match="cannot give away"):
        await zio.as_host.answer_request(True)
    for request in (
        zio.as_host.merge("Mamma", "Zio"),
        zio.as_host.withdraw_invitation("Nonna"),
        zio.close_table(),
    ):
        with pytest.raises(Refused, match=r"not a stand-in|Only Mamma"):
            await request


async def test_whoever_asks_for_the_hosts_seat_is_told_how_and_no_stand_in_is_asked(evening):
    zio, code = await stood_in_for(evening)
    mamma = await evening.arrive("Mamma", user=code, **browser("her new phone"))
    await mamma.ask_for_seat("Mamma")
    assert "How to rejoin has a link" in str(heard(mamma)[-1].reason)
    assert zio.current.table.requests == ()


async def test_an_idle_host_keeps_her_buttons_and_using_one_ends_the_stand_in(evening):
    mamma, zio = await evening.table("Mamma", "Zio")
    await evening.wait(121)
    assert (zio.current.table.host, mamma.current.place.is_host) == ("Zio", True)
    await mamma.as_host.set_title("Casa")
    assert (zio.current.table.host, zio.current.place.is_host) == ("Mamma", False)


@pytest.mark.parametrize("heir", ["Mamma", "Zio"])
async def test_a_moderator_can_give_the_hosts_place(evening, heir):
    zio, code = await stood_in_for(evening)
    mamma = await evening.arrive("Mamma", user=code, **browser("her new phone"))
    await mamma.ask_for_seat("Mamma")
    assert await Moderator(evening.hub, "key", lambda _: "Zia").make_host(code, heir) == heir
    assert (zio.current.table.host, zio.current.table.stands_in) == (heir, False)
    assert mamma.current.place.is_host == (heir == "Mamma")


async def test_her_seat_is_hers_on_the_tablet_and_on_the_phone(evening):
    (mamma,) = await evening.table("Mamma")
    link, code = (await mamma.as_host.keep_seat("Nonna")).secret, mamma.current.table.code
    for cookie, word in (("phone", link), ("tablet", link), ("phone", code), ("tablet", code)):
        nonna = await evening.arrive("", user=word, **browser(cookie))
        assert (nonna.current.place.seats, seated(mamma)) == ((1,), ["Mamma", "Nonna"])


@pytest.mark.parametrize("then", ["asks the host", "opens his own link", "is another Aldo"])
async def test_whoever_has_the_name_of_a_kept_seat_is_asked(room, then):
    (mamma,) = await room.table("cucu", "Mamma")
    link = (await mamma.visitor.as_host.keep_seat("Aldo")).secret
    aldo = await room.enter("Aldo", user=mamma.code, **browser("his"))
    assert "Are you Aldo" in await aldo.news()
    assert "Aldo 2" not in await mamma.news()
    if then == "is another Aldo":
        await aldo.type("sit")
        assert seated(mamma.visitor) == ["Mamma", "Aldo 2"]
        return
    if then == "asks the host":
        await aldo.type("seat Aldo")
        await mamma.type("approve")
    await aldo.type(f"join {link}")
    table = mamma.visitor.current.table
    assert (seated(aldo.visitor), table.awaited, table.watchers) == (["Mamma", "Aldo"], (), ())


async def test_a_guests_secret_outlasts_sitting_out(evening):
    (mamma,) = await evening.table("Mamma", speed="instant")
    zio = await evening.arrive("Zio", guest=True, user=mamma.current.table.code)
    await mamma.as_host.start()
    await evening.finish(mamma, zio)
    await zio.sit_out()
    secret, before = zio.current.place.secret, balances(mamma)
    zio.close()
    zio = await (await evening.restarted()).arrive("", guest=True, user=secret)
    assert (zio.current.place.name, balances(zio)) == ("Zio", before)


async def test_somebody_who_is_removed_while_away_stays_out_until_invited(evening):
    (mamma,) = await evening.table("Mamma")
    code = mamma.current.table.code
    zio = await evening.arrive("Zio", user=code, **browser("his"))
    secret = zio.current.place.secret
    zio.close()
    await mamma.as_host.remove("Zio")
    for word, cookie in ((code, "his"), (secret, "another")):
        with pytest.raises(Refused, match=r"removed you|no longer works"):
            await evening.arrive("Zio", user=word, **browser(cookie))
    link = (await mamma.as_host.keep_seat("Zio")).secret
    assert (await evening.arrive("", user=link, **browser("his"))).current.place.seats


async def test_a_locked_table_lets_its_own_television_back_in(evening):
    (mamma,) = await evening.table("Mamma")
    code = mamma.current.table.code
    tv = await television(evening, code)
    await mamma.as_host.lock()
    heard(mamma)
    tv.close()
    assert (await television(evening, code)).current.table
    assert heard(mamma) == []
    assert (await television(await evening.restarted(), code)).current.table


@pytest.mark.parametrize("stay", [False, True])
async def test_the_host_chooses_whether_watchers_get_the_new_code(evening, stay):
    (mamma,) = await evening.table("Mamma")
    old, walter = mamma.current.table.code, await evening.connect("Walter")
    await walter.watch(old)
    secret = walter.secret
    await mamma.as_host.replace_code(watchers_stay=stay)
    sent = walter.mailbox.collect()
    assert (mamma.current.table.code in repr(sent)) == stay
    if not stay:
        assert sent[-1].events[0].parting is Parting.NEW_CODE
        for word in (old, secret):
            with pytest.raises(Refused):
                await walter.watch(word)


async def test_a_merge_asks_first_tells_the_table_and_adds_up(room):
    mamma, nonna = await room.table("saltacavallo speed=instant", "Mamma", "Nonna")
    double = await room.evening.arrive("Nonna", user=mamma.code, **browser("tablet"))
    secret, people = double.current.place.secret, (mamma.visitor, nonna.visitor, double)
    await mamma.type("start")
    await room.evening.finish(*people)
    before = balances(mamma.visitor)
    assert "merge Nonna 2, Nonna yes" in await mamma.type("merge Nonna 2, Nonna")
    assert balances(mamma.visitor) == before
    await mamma.type("merge nonna 2, nonna yes")
    assert "Nonna 2 was Nonna all along" in await nonna.news()
    assert [(name, each[0].amount) for name, each in balances(mamma.visitor).items()] == [
        ("Mamma", before["Mamma"][0].amount),
        ("Nonna", -before["Mamma"][0].amount),
    ]
    assert "Nonna 2" not in await mamma.type("standings", "summary")
    for word, cookie in ((mamma.code, "tablet"), (secret, "another")):
        back = await room.evening.arrive("", user=word, **browser(cookie))
        assert back.current.place.name == "Nonna"
    assert "themselves" in await mamma.type("merge Mamma, Nonna yes")


async def test_a_child_at_any_keyboard_is_the_same_member_each_time(evening):
    mamma, papa = await evening.table("Mamma", "Papà", speed="instant")
    for parent in (mamma, papa):
        await parent.add("Sofia")
        await mamma.as_host.start()
        await evening.finish(mamma, papa)
        await mamma.as_host.again()
        await parent.sit_out("Sofia")
    assert [(s.name, s.games) for s in mamma.current.table.ledger][2:] == [("Sofia", 2)]


class Family:
    """Relatives with several devices each, who do anything in any order."""

    NAMES = ("Mamma", "Nonna", "Zio", "Aldo", "Luca")
    DEVICES = ({}, {"guest": True}, browser("phone"), browser("tablet"), browser("laptop"))

    def __init__(self, seed):
        self.luck, self.evening = random.Random(seed), Evening()
        self.windows, self.secrets, self.records = [], [], {}

    async def open_table(self):
        (host,) = await self.evening.table("Mamma", bots=1, speed="instant")
        self.code, self.windows = host.current.table.code, [host]

    async def come(self, word):
        name, device = self.luck.choice(self.NAMES), self.luck.choice(self.DEVICES)
        self.windows.append(await self.evening.connect(name, user=word, **device))
        await self.windows[-1].arrive()

    async def invite(self, host):
        self.secrets.append((await host.as_host.keep_seat(self.luck.choice(self.NAMES))).secret)

    async def play(self, host):
        for request in (host.as_host.again, host.as_host.start):
            with contextlib.suppress(Refused):
                await request()
        for _ in range(self.luck.choice([3, 300])):
            is_playing = host.table and host.table.state.phase is Phase.PLAYING
            if is_playing and not await self.evening.step(*self.windows):
                await self.evening.wait(30)

    async def drop(self, window):
        window.close()

    async def restart(self):
        self.evening, self.windows = await self.evening.restarted(), []

    async def act(self):
        self.windows = [each for each in self.windows if not each.mailbox.closed]
        secret = self.luck.choice([self.code, *dict.fromkeys(self.secrets)])
        if len(self.windows) < 3:
            return await self.come(self.luck.choice([self.code, secret]))
        me, name = self.luck.choice(self.windows), self.luck.choice(self.NAMES)
        host = next((each for each in self.windows if each.current.place.is_host), me)
        deeds = [
            *[lambda: self.play(host)] * 3,
            *[lambda: self.come(secret), lambda: me.join(secret), me.sit, me.sit_out],
            lambda: me.answer_link(is_mine=self.luck.random() < 0.7),
            lambda: me.ask_for_seat(name),
            lambda: host.as_host.answer_request(True),
            lambda: self.invite(host),
            lambda: host.as_host.remove(name if self.luck.random() < 0.3 else "Nobody"),
            lambda: self.restart() if self.luck.random() < 0.2 else self.evening.wait(70),
            lambda: self.drop(me),
        ]
        return await self.luck.choice(deeds)() if host.table else await self.come(self.code)

    async def check(self):
        table = await self.evening.hub.tables.at(self.code)
        state, archive = table.state, self.evening.journal.archive
        if state.last_game and state.last_game not in self.records:
            (record,) = read_records(archive.record(state.last_game))
            chapter = archive.chapters(state.id, state.evening.number)[-1]
            self.records[record.id] = [
                (result.name, net.amount)
                for result, net in zip(chapter.results, verify(record).balances, strict=True)
            ]
            assert record.players == tuple(state.name_of(each.name) for each in chapter.results)
        owed = Counter()
        for member, net in (each for nets in self.records.values() for each in nets):
            owed[state.name_of(member)] += net
        all_time = archive.all_time(state.id).named(state.name_of).standings.get(ALL_GAMES, ())
        for ledger in (table.audience.table.ledger, all_time):
            assert {s.name: sum(m.amount for m in s.balances) for s in ledger} == dict(owed)
        for window in self.windows:
            sent = repr(window.mailbox.collect()[-1:])
            shown = [each for each in state.members.values() if each.secret in sent]
            if window.table:
                assert [each.id for each in shown] in ([], [window._me.member])
            self.secrets.extend(each.secret for each in shown)


@pytest.mark.parametrize("seed", range(8))
async def test_balances_are_the_sum_of_the_records_and_nobody_sees_anothers_secret(seed, caplog):
    family = Family(seed)
    await family.open_table()
    for _ in range(250):
        with contextlib.suppress(Refused):
            await family.act()
        await family.check()
    assert len(family.records) > 1
    assert caplog.records == []


async def test_somebody_who_has_the_name_of_one_who_is_here_is_told_why_they_have_a_number(room):
    (mamma,) = await room.table("cucu", "Mamma")
    visitor = await room.evening.connect("Mamma", **browser("her tablet"))
    await visitor.join(mamma.code)
    (update,) = (each for each in visitor.mailbox.collect() if each.table)
    told = [line.text for line in narrate(update.events[0], update, language("en"), None)]
    assert told[0].startswith("Welcome, Mamma 2!")
    assert told[1].startswith("Mamma is here already. If that is you")
