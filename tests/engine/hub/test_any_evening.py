"""Whatever people do, in whatever order, the table stays sound. EVENINGS=200 tries more."""

import asyncio
import contextlib
import inspect
import itertools
import os
import random

import pytest

from engine.games import GAMES
from engine.hub import Door, Phase, Place
from engine.hub.tables.patience import WAITS_IN_ALL
from engine.phrases import Refused
from engine.text.matching import look_alike
from tests.support.hub import Evening

NAMES = ["Anna", "anna", "Bruno", "Carla", "Dario", "Gino"]
INVITED = ["Nonna", "Nonno", "Gino"]


class Party:
    def __init__(self, seed):
        self.luck = random.Random(seed)
        self.evening = Evening()
        self.people = []
        self.secrets = [""]

    def name(self):
        tables = list(self.evening.hub.tables)
        here = [each.name for t in tables for each in (*t.state.seats, *t.state.members.values())]
        return self.luck.choice(NAMES + here)

    def code(self):
        return self.luck.choice([table.state.code for table in self.evening.hub.tables] or ["x"])

    async def newcomer(self):
        user = self.luck.choice(["", self.code(), self.code(), self.luck.choice(self.secrets)])
        cookie = self.luck.choice(["phone", "tablet", "laptop"])
        how = self.luck.choice(
            [{}, {"guest": True}, {"guest": True, "browser": cookie, "door": Door.WEB}] * 4
            + [{"guest": True, "browser": cookie, "door": Door.TV}]
        )
        person = await self.evening.connect(self.luck.choice(NAMES), user=user, **how)
        self.people.append(person)
        await person.arrive()

    async def move(self, person):
        for prompt in person.current.place.prompts[-1:]:
            await person.move(prompt, self.luck.choice(prompt.moves))

    async def keep_seat(self, host, timed):
        kept = await host.as_host.keep_seat(self.luck.choice(INVITED), timed=timed)
        self.secrets += [kept.secret] * 20

    async def act(self):
        self.people = [person for person in self.people if not person.mailbox.closed]
        if len(self.people) < 5:
            return await self.newcomer()
        me, coin = self.luck.choice(self.people), self.luck.random() < 0.5
        game = self.luck.choice(list(GAMES))
        self.secrets.append(me.current.place.secret or "")
        speed = {"speed": self.luck.choice(["instant", "fast"])}
        speed["timer"] = self.luck.choice(["20", "off"])
        deeds = [
            *[lambda: self.move(me), lambda: me.as_host.start(), lambda: me.as_host.again()] * 4,
            *[lambda: me.join(self.code()), me.sit, me.touch, lambda: me.prefer(auto_turn=True)]
            * 2,
            *[me.close, me.leave, me.step_away, me.sit_out, self.newcomer],
            lambda: len(self.evening.hub.tables) < 2 and me.open_table(game, speed),
            lambda: me.watch(self.code()),
            lambda: me.add(self.luck.choice(NAMES)),
            lambda: me.rename(self.luck.choice(NAMES)),
            lambda: me.ask_for_seat(self.name()),
            lambda: me.cut("taglio"),
            lambda: me.as_host.answer_request(True),
            lambda: me.as_host.add_bots(self.luck.choice([1, 1, 15])),
            lambda: me.as_host.remove(self.name()),
            lambda: me.as_host.hand_over(self.name()),
            lambda: me.as_host.configure(game, speed),
            lambda: me.as_host.pause() if coin else me.as_host.resume(),
            lambda: me.as_host.shuffle_seats(),
            *[me.wait, me.ready, lambda: me.join(self.luck.choice(self.secrets))],
            lambda: self.keep_seat(me, coin),
            lambda: coin and me.as_host.withdraw_invitation(self.luck.choice(INVITED)),
            lambda: me.as_host.be_patient(self.name(), coin),
            lambda: me.as_host.play_for(self.name()),
            lambda: me.as_host.pin("a tavola" if coin else ""),
            lambda: coin and me.as_host.stop(),
            lambda: me.answer_link(is_mine=coin),
            lambda: me.sit_out(self.name()),
            lambda: me.as_host.merge(self.name(), self.name()),
            lambda: me.as_host.replace_code(watchers_stay=coin),
            lambda: me.as_host.new_evening(),
            lambda: me.say("ciao"),
            lambda: self.luck.random() < 0.3 and me.forget_me(),
            lambda: self.luck.random() < 0.1 and me.close_table(),
        ]
        done = self.luck.choice(deeds)()
        return await done if inspect.isawaitable(done) else None

    async def try_to_act(self):
        with contextlib.suppress(Refused):
            await self.act()

    async def check(self):
        for table in self.evening.hub.tables:
            state, view = table.state, table.audience.table
            assert self.evening.journal.archive.table_at(state.code).state == state
            assert len(state.seats) <= view.game.max_players
            assert (table.match is None) == (state.phase is Phase.WAITING or table.dormant)
            assert not (table.dormant and table.attendance.viewers)
            ids = [player.id for player in (*state.seats, *state.queue)]
            assert len(set(ids)) == len(ids)
            names = [each.name for each in state.members.values() if each.is_known]
            assert not any(look_alike(*pair) for pair in itertools.combinations(names, 2)), names
            assert sum(money.amount for line in view.ledger for money in line.balances) == 0
            assert len(state.deal.waits) <= WAITS_IN_ALL
            for viewer in table.attendance.viewers:
                place = viewer.mailbox.latest.place
                assert all(state.seats[seat].owner == viewer.member for seat in place.seats)
                assert place.secret in (None, state.members[viewer.member].secret)
                if viewer.door is Door.TV:
                    assert place == Place(place.name)
            assert not any(viewer.mailbox.closed for viewer in table.attendance.viewers)
            seats = [
                seat
                for viewer in table.attendance.viewers
                for seat in viewer.mailbox.latest.place.seats
            ]
            assert len(set(seats)) == len(seats), "two windows on one seat"
        for person in self.people:
            if not person.mailbox.closed:
                shown = person.current.table
                assert (shown and shown.code) == (person.table and person.table.state.code)


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENINGS", 12))))
async def test_any_evening(seed, caplog):
    party = Party(seed)
    for _ in range(300):
        await asyncio.gather(party.try_to_act(), party.try_to_act())
        await party.evening.wait(party.luck.choice([0, 0, 0, 1, 1, 25, 70] * 5 + [30_000]))
        await party.check()
        party.evening.journal.broken = party.luck.random() < 0.03
        if party.luck.random() < 0.01:
            party.evening, party.people = await party.evening.restarted(), []
    assert caplog.records == []
