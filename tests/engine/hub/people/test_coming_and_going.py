from collections import Counter

import pytest
from hypothesis import given, strategies as st

from engine.hub import (
    Advice,
    Arrival,
    Parting,
    Phase,
    Presence,
    Reaction,
    Said,
    Welcome,
    What,
    ledger,
)
from engine.money import Money
from engine.phrases import Refused
from tests.support.hub import heard, notices, seated

HOURS = 3600


def code(visitor):
    return visitor.current.table.code


async def test_an_invitation_seats_and_a_late_one_queues(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    assert heard(bruno) == [Welcome(Arrival.SEATED)]
    assert notices(anna) == [(What.SAT_DOWN, "Bruno")]
    await anna.as_host.start()
    carla = await evening.arrive("Carla", user=code(anna).upper())
    assert heard(carla) == [Welcome(Arrival.LATE)]
    assert carla.current.view is not None
    assert carla.current.table.queue == ("Carla",)


async def test_a_pasted_invitation_is_a_code(evening):
    (anna,) = await evening.table("Anna")
    bruno = await evening.connect("Bruno")
    await bruno.join(f" ssh -p 2222 {code(anna)}@play.example.org ")
    assert seated(bruno) == ["Anna", "Bruno"]


async def test_a_full_table_says_so(evening):
    (anna,) = await evening.table("Anna", game="kiloro", bots=16)
    for request in (anna.as_host.add_bots(), anna.add("Nonna")):
        with pytest.raises(Refused, match="17 players"):
            await request
    bruno = await evening.arrive("Bruno", user=code(anna))
    assert heard(bruno) == [Welcome(Arrival.FULL)]
    await anna.as_host.remove("gino")
    await evening.hub.settled()
    assert seated(anna)[-1] == "Bruno"


async def test_names_stay_apart_at_a_table(evening):
    (anna,) = await evening.table("Anna")
    twin = await evening.arrive("Аnnа", user=code(anna))  # with Cyrillic letters
    assert twin.current.place.name == "Аnnа 2"
    for request in (twin.rename("ANNA"), twin.add("anna")):
        with pytest.raises(Refused, match="already"):
            await request
    await twin.rename("Bruno")
    assert seated(anna) == ["Anna", "Bruno"]


async def test_only_the_host_hosts(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    host = bruno.as_host
    for request in (
        *(host.start(), host.add_bots(), host.lock(), host.remove("Anna"), host.mute("Anna")),
        *(host.hand_over("Bruno"), host.replace_code(), host.shuffle_seats(), host.pause()),
        *(host.configure("cucu", {}), host.again(), host.resume(), host.answer_request(True)),
    ):
        with pytest.raises(Refused, match="ask Anna"):
            await request
    await anna.as_host.hand_over("Bruno")
    await bruno.as_host.start()
    assert not anna.current.place.is_host


async def test_a_key_comes_back_and_takes_over_its_old_window(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    elsewhere = await evening.connect("Bruno")
    await elsewhere.open_table("cucu", {})
    assert not bruno.mailbox.closed

    again = await evening.arrive("Bruno")
    assert again.current.place.seats == (1,)
    assert code(again) == code(anna)
    assert "taken over" in str(bruno.farewell)
    assert not elsewhere.mailbox.closed
    assert anna.current.table.seats[1].presence is Presence.HERE


async def test_a_guest_comes_back_by_their_secret_even_to_a_locked_table(evening):
    (anna,) = await evening.table("Anna")
    guest = await evening.arrive("Gigi", user=code(anna), guest=True)
    secret = guest.current.place.secret
    assert secret not in repr(anna.mailbox.collect())
    await anna.as_host.start()
    await anna.as_host.lock()
    await anna.as_host.replace_code()
    guest.close()
    for as_guest in (True, False):
        back = await evening.arrive("Whoever", user=secret, guest=as_guest)
        assert (back.current.place.name, back.current.place.seats) == ("Gigi", (1,))
    assert back.current.place.secret is None


async def test_a_guest_comes_back_with_the_hosts_approval(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    guest = await evening.arrive("Gigi", user=code(anna), guest=True)
    await anna.as_host.start()
    guest.close()
    bruno.close()
    back = await evening.arrive("Gigi", user=code(anna), guest=True)
    with pytest.raises(Refused, match="guest"):
        await back.ask_for_seat("Bruno")

    await back.ask_for_seat("Gigi")
    await anna.as_host.answer_request(False)
    assert back.current.place.seats == ()
    await back.ask_for_seat("Gigi")
    await anna.as_host.answer_request(True)
    assert (back.current.place.name, back.current.place.seats) == ("Gigi", (2,))
    assert anna.current.table.queue == anna.current.table.requests == ()
    assert back.current.place.secret == guest.current.place.secret


async def test_a_seat_that_is_left_plays_itself_and_stays_in_the_ledger(evening):
    anna, bruno, carla = await evening.table("Anna", "Bruno", "Carla", start=True, timer="off")
    await anna.leave()
    assert anna.current.table is None
    assert heard(anna)[-1].still_playing
    assert bruno.current.place.is_host
    await evening.finish(bruno, carla)
    await bruno.as_host.again()
    assert seated(bruno) == ["Bruno", "Carla"]
    assert [line.name for line in bruno.current.table.ledger] == ["Anna", "Bruno", "Carla"]


async def test_whoever_leaves_is_told_what_they_owe(evening):
    people = await evening.table("Anna", "Bruno", start=True)
    await evening.finish(*people)
    loser = people[1 - people[0].current.table.outcome.winner]
    await loser.leave()
    (debt,) = heard(loser)[-1].debts
    assert (debt.payer, debt.money) == (loser.name, Money(40))


async def test_removal_lock_and_a_new_code(evening):
    anna, bruno, carla = await evening.table("Anna", "Bruno", "Carla")
    old = code(anna)
    await anna.as_host.remove("Bruno")
    assert heard(bruno)[-1].parting is Parting.REMOVED
    with pytest.raises(Refused, match="removed"):
        await bruno.join(old)
    await anna.as_host.replace_code()
    with pytest.raises(Refused, match="No table"):
        await evening.arrive("Dario", user=old)
    await anna.as_host.lock()
    with pytest.raises(Refused, match="locked"):
        await evening.arrive("Dario", user=code(anna))
    assert seated(carla) == ["Anna", "Carla"]


async def test_muting_for_the_table_and_for_myself(evening):
    anna, bruno, carla = await evening.table("Anna", "Bruno", "Carla")
    carla.ignore("Bruno")
    heard(anna), heard(carla)
    bruno.say("[bold]ciao\x1b[31m")
    bruno.react(Reaction.WOW)
    assert heard(anna)[0] == Said("Bruno", "[bold]ciao")
    assert heard(carla) == carla.chat_history() == []

    await anna.as_host.mute("Bruno")
    with pytest.raises(Refused, match="muted"):
        bruno.say("ciao")
    for loophole in (bruno.cut("ciao"), bruno.rename("Ciao"), bruno.add("Ciao")):
        with pytest.raises(Refused, match="muted"):
            await loophole
    await anna.as_host.mute("Bruno", on=False)
    bruno.say("ancora")
    assert [said.text for said in anna.chat_history()] == ["[bold]ciao", "ancora"]


async def test_the_longest_seated_stands_in_for_a_dropped_host(evening):
    (anna,) = await evening.table("Anna")
    bruno = await evening.arrive("Bruno", user=code(anna))
    await evening.wait(1)
    carla = await evening.arrive("Carla", user=code(anna))
    anna.close()
    await evening.wait(59)
    assert carla.current.table.host == "Anna"
    await evening.wait(2)
    assert notices(carla)[-1] == (What.STAND_IN, "Bruno")
    with pytest.raises(Refused, match="stand-in"):
        await bruno.as_host.remove("Anna")
    anna = await evening.arrive("Anna")
    assert anna.current.place.is_host
    assert not bruno.current.place.is_host


async def test_an_idle_host_is_stood_in_for_only_while_others_wait(evening):
    (anna,) = await evening.table("Anna")
    await evening.wait(HOURS)
    bruno = await evening.arrive("Bruno", user=code(anna))
    await evening.wait(100)
    anna.touch()
    await evening.wait(119)
    assert not bruno.current.place.is_host
    await evening.wait(2)
    assert bruno.current.place.is_host
    anna.touch()
    assert notices(bruno)[-1] == (What.HOST_BACK, "Anna")


async def test_a_rematch_reseats_commits_anew_and_counts_down(evening):
    anna, bruno, elena = await evening.table("Anna", "Bruno", "Elena", bots=2, start=True)
    late = await evening.arrive("Carla", user=code(anna))
    watcher = await evening.connect("Walter")
    await watcher.watch(code(anna))
    await evening.finish(anna, bruno, elena)
    commitment = anna.current.table.commitment
    bruno.close()

    await anna.as_host.again()
    assert seated(anna) == ["Anna", "Elena", "Gino (bot)", "Carla"]
    assert anna.current.table.commitment != commitment
    await evening.wait(9)
    await elena.sit_out()
    await late.cut("auguri")
    assert anna.current.table.phase is Phase.WAITING
    await evening.wait(1.1)
    assert anna.current.table.phase is Phase.PLAYING
    assert seated(anna) == ["Anna", "Gino (bot)", "Carla"]
    assert set(anna.current.table.watchers) == {"Elena", "Walter"}
    assert (await evening.arrive("Bruno")).current.place.queued


async def test_whoever_does_not_fit_is_first_next_time(evening):
    people = await evening.table(*(f"Zio {n}" for n in range(19)), speed="instant")
    host = people[0]
    await host.as_host.configure("kiloro", {"target": "1"})
    assert host.current.table.queue == ("Zio 17", "Zio 18")
    assert host.current.table.options.speed == "instant"
    await host.as_host.start()
    await evening.finish(*people)
    await host.as_host.again()
    assert host.current.table.queue == ("Zio 15", "Zio 16")
    assert {"Zio 0", "Zio 17", "Zio 18"} <= set(seated(host))
    assert host.last_settings["kiloro"] == {"speed": "instant", "target": "1"}


async def test_a_countdown_that_cannot_start_says_why(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    await evening.finish(anna, bruno)
    await anna.as_host.again("cucu")
    await bruno.sit_out()
    await evening.wait(11)
    (advice,) = (event for event in heard(anna) if isinstance(event, Advice))
    assert "at least 2" in str(advice.reason)
    assert anna.current.table.deadline is None


async def test_only_open_public_tables_are_listed(evening):
    await evening.table("Anna")
    (bruno,) = await evening.table("Bruno", public="sì")
    listings = evening.hub.public_tables()
    assert [(each.host, each.code) for each in listings] == [("Bruno", code(bruno))]
    bruno.say("ciao")
    assert evening.hub.public_tables() is listings
    await bruno.as_host.lock()
    assert evening.hub.public_tables() == ()


@given(st.lists(st.tuples(st.integers(0, 20), st.integers(1, 500)), max_size=12))
def test_the_ledger_sums_to_nothing_and_its_payments_square_everyone(games):
    lines = (
        ledger.Standing(f"P{n}" + " (bot)" * (n % 3 == 0), 1, 0, (Money(sign * amount),))
        for loser, amount in games
        for n, sign in ((loser, -1), (loser + 1, 1))
    )
    standings = ledger.regrouped(lines, str)
    owed = Counter()
    for line in standings:
        owed[None if line.is_bot else line.name] += line.balances[0].amount
    debts = ledger.settle(standings)
    for debt in debts:
        owed[debt.payer] += debt.money.amount
        owed[debt.payee] -= debt.money.amount
    assert not any(owed.values())
    assert len(debts) <= max(0, len(owed) - 1)


async def test_a_login_that_is_shaped_like_a_code_only_suggests_a_name(evening):
    mario = await evening.hub.connect(key=None, address="192.0.2.1", user="mario_rossi85")
    await mario.arrive()
    assert mario.name == "Mario_rossi85"


async def test_a_replaced_code_still_brings_back_whoever_has_a_seat(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    old = code(anna)
    bruno.close()
    await anna.as_host.replace_code()
    evening = await evening.restarted()
    bruno = await evening.arrive("Bruno", user=old)
    assert heard(bruno) == [Welcome(Arrival.RETURNED)]
    await bruno.leave()
    with pytest.raises(Refused, match="No table"):
        await bruno.join(old)


async def test_a_stand_in_cannot_make_the_table_their_own(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    anna.close()
    await evening.wait(61)
    with pytest.raises(Refused, match="stand-in"):
        await bruno.as_host.hand_over("Bruno")
    assert (await evening.arrive("Anna")).current.place.is_host


async def test_bots_that_are_only_in_the_ledger_can_sit_down_again(evening):
    how = {"game": "cucu", "bots": 19, "start": True, "speed": "instant", "lives": 1}
    (anna,) = await evening.table("Anna", **how)
    await evening.finish(anna)
    await (await evening.connect("Walter")).watch(code(anna))
    await anna.as_host.again("saltacavallo")
    for name in seated(anna)[1:]:
        await anna.as_host.remove(name)
    await anna.as_host.add_bots(39)
    assert len(set(seated(anna))) == 40


async def test_a_public_table_stays_listed_while_its_host_reconnects(evening):
    (anna,) = await evening.table("Anna", public="yes")
    (bruno,) = await evening.table("Bruno", public="yes")
    anna.close()
    await bruno.leave()
    await evening.wait(299)
    assert [each.host for each in evening.hub.public_tables()] == ["Anna"]
    await evening.wait(2)
    assert evening.hub.public_tables() == ()
    await evening.arrive("Anna")
    await evening.wait(HOURS)
    assert [each.host for each in evening.hub.public_tables()] == ["Anna"]


async def test_a_refused_rejoin_line_leaves_me_in_my_own_seat(evening):
    (anna,) = await evening.table("Anna")
    guest = await evening.arrive("Zia", guest=True, user=code(anna))
    await anna.as_host.start()
    with pytest.raises(Refused, match="seat in this game"):
        await anna.join(guest.current.place.secret)
    assert anna.current.place.seats == (0,)


async def test_bots_do_not_start_a_rematch_that_everyone_has_left(evening):
    (anna,) = await evening.table("Anna", bots=2, start=True, speed="instant")
    await evening.finish(anna)
    table, record = code(anna), await anna.last_record()
    watcher = await evening.connect("Walter")
    await watcher.watch(table)
    await anna.as_host.again()
    await anna.leave()
    watcher.close()
    await evening.wait(60)
    assert await evening.hub.record(table, "::1") == record
