"""Personal invitations, and guests' ways back to their own seats."""

import pytest

from engine.games import GAMES
from engine.hub import Moderator, What
from engine.hub.tables.patience import WAITS_EACH
from engine.phrases import Refused
from engine.presentation.session.session import Session
from tests.support.hub import notices, seated


async def test_it_seats_her_on_any_device_after_any_drop_or_restart(evening):
    (anna,) = await evening.table("Anna", bots=1)
    secret = (await anna.as_host.keep_seat("Nonna", "it", timed=False)).secret
    await anna.as_host.lock()
    await anna.as_host.replace_code()
    assert (len(seated(anna)), anna.current.table.awaited) == (2, ("Nonna",))
    for number, device in enumerate([{}, {"browser": "phone"}, {"key": "SHA256:hers"}, {}]):
        nonna = await evening.hub.connect(address="x", user=secret, **{"key": None, **device})
        assert (nonna.needs_name, Session(nonna, None).lang.code) == (False, "it")
        await nonna.arrive()
        assert (nonna.current.place.name, nonna.current.place.seats) == ("Nonna", (2,))
        assert nonna.current.table.untimed == ("Nonna",)
        if number == 0:
            await anna.as_host.start()
        evening = await evening.restarted()


async def test_a_kept_seat_is_not_dealt_in_and_not_given_away(evening):
    (anna,) = await evening.table("Anna", game="cucu", bots=GAMES["cucu"].max_players - 2)
    kept = await anna.as_host.keep_seat("Nonna")
    with pytest.raises(Refused, match="no seat left to keep"):
        await anna.as_host.keep_seat("Zio")
    assert (await evening.arrive("Bruno", user=anna.current.table.code)).current.place.queued
    await anna.as_host.start()
    assert "Nonna" not in seated(anna)
    assert (await evening.arrive("", guest=True, user=kept.secret)).current.place.queued


async def full_table_with_a_kept_seat(evening):
    """Bruno waits for a seat, and the game has begun."""
    names = [f"Zio {n}" for n in range(GAMES["sette-e-mezzo"].max_players - 1)]
    people = await evening.table(*names, game="sette-e-mezzo", hands=1, speed="instant")
    kept = await people[0].as_host.keep_seat("Nonna")
    await evening.arrive("Bruno", user=people[0].current.table.code)
    await people[0].as_host.start()
    return people, kept.secret


async def test_a_kept_seat_is_not_given_away_at_a_rematch(evening):
    people, secret = await full_table_with_a_kept_seat(evening)
    await evening.finish(*people)
    await people[0].as_host.again()
    assert "Bruno" in seated(people[0])
    assert (await evening.arrive("", guest=True, user=secret)).current.place.seats


async def test_a_kept_seat_is_still_hers_if_she_came_during_the_game(evening):
    (host, *_), secret = await full_table_with_a_kept_seat(evening)
    await evening.arrive("", guest=True, user=secret)
    await host.as_host.stop()
    await evening.hub.settled()
    assert (seated(host)[-1], host.current.table.queue) == ("Nonna", ("Bruno",))


async def test_it_opens_her_seat_at_that_table_and_at_no_other(evening):
    (anna,) = await evening.table("Anna")
    kept = await anna.as_host.keep_seat("Nonna")
    nonna = await evening.arrive("", guest=True, user=kept.secret)
    await nonna.open_table("cucu", {})
    nosy = await evening.arrive("", guest=True, user=kept.secret)
    await nosy.join(nonna.current.table.code)
    assert (nonna.mailbox.closed, nosy.current.place.seats) == (False, (1,))


async def test_whoever_once_opened_it_has_no_way_back_when_it_is_withdrawn(evening):
    (anna,) = await evening.table("Anna")
    kept = await anna.as_host.keep_seat("Nonna")
    thief = await evening.arrive("", guest=True, user=kept.secret)
    thief.step_away()
    nonna = await evening.arrive("", guest=True, user=kept.secret)
    await anna.as_host.withdraw_invitation("Nonna")
    await thief.join(anna.current.table.code)
    assert (nonna.mailbox.closed, thief.current.place.seats) == (False, (2,))


async def test_two_invitations_opened_on_one_tablet_keep_their_own_money_and_timers(evening):
    (anna,) = await evening.table("Anna", speed="instant")
    hers = await anna.as_host.keep_seat("Nonna", timed=False)
    his = await anna.as_host.keep_seat("Nonno")
    nonna = await evening.arrive("", guest=True, browser="tablet", user=hers.secret)
    await anna.as_host.start()
    await evening.finish(anna, nonna)
    await anna.as_host.again()
    standing = anna.current.table.ledger[1]
    nonno = await evening.connect("", guest=True, browser="tablet")
    await nonno.join(his.secret, confirmed=True)
    nonna = await evening.arrive("", guest=True, browser="phone", user=hers.secret)
    assert anna.current.table.untimed == ("Nonna",)
    await nonna.leave()
    assert nonna.current.events[0].standings == (standing,)


async def test_the_table_does_not_move_for_her_as_she_changes_device(evening):
    (anna,) = await evening.table("Anna", dealer="host", timer="off")
    kept = await anna.as_host.keep_seat("Nonna")
    await evening.arrive("", guest=True, browser="phone", user=kept.secret)
    await anna.as_host.start()
    await evening.wait(100)
    nonna = await evening.arrive("", guest=True, browser="tablet", user=kept.secret)
    await evening.hub.settled()
    assert (nonna.table.match.moves_made, nonna.current.table.due) == (0, (1,))


async def test_a_host_who_changes_device_gets_no_stand_in(evening):
    anna = await evening.connect("Anna", guest=True, browser="phone")
    await anna.open_table("cucu", {})
    bruno = await evening.arrive("Bruno", user=anna.current.table.code)
    await evening.wait(100)
    await evening.arrive("", guest=True, browser="tablet", user=anna.current.place.secret)
    assert (What.STAND_IN, "Bruno") not in notices(bruno)


async def test_another_device_brings_no_more_waits_and_escapes_no_mute(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    kept = await anna.as_host.keep_seat("Luca")
    luca = await evening.arrive("", guest=True, browser="phone", user=kept.secret)
    await anna.as_host.start()
    for _ in range(WAITS_EACH):
        await luca.wait()
        await luca.ready()
    bruno.ignore("Luca")
    await Moderator(evening.hub, "key", lambda _: "Zia").mute("Luca")
    for cookie in ("tablet", None, "phone", None):
        luca = await evening.arrive("", guest=True, browser=cookie, user=kept.secret)
        with pytest.raises(Refused, match="waited enough"):
            await luca.wait()
        with pytest.raises(Refused, match="muted you"):
            luca.say("ciao")
        assert list(bruno.ignored) == [luca._me.member]
    evening = await evening.restarted()
    luca = await evening.arrive("", guest=True, user=kept.secret)
    moderator = Moderator(evening.hub, "key", lambda _: "Zia")
    assert [row.muted for row in moderator.players()] == [True]
    await moderator.unmute(luca.id)
    luca.say("ciao")
    assert moderator.mutes() == ()


async def test_only_the_host_invites_and_never_by_a_name_that_is_taken(evening):
    anna, bruno = await evening.table("Anna", "Bruno")
    await anna.as_host.keep_seat("Nonna")
    for name in ("bruno", "NONNA"):
        with pytest.raises(Refused, match="already someone called"):
            await anna.as_host.keep_seat(name)
    with pytest.raises(Refused, match="Only the host"):
        await bruno.as_host.keep_seat("Zio")
    anna.close()
    await evening.wait(61)
    with pytest.raises(Refused, match="not a stand-in"):
        bruno.as_host.invitation_for("Nonna")


async def test_a_host_who_tries_it_is_told_whose_it_is(evening):
    (anna,) = await evening.table("Anna")
    kept = await anna.as_host.keep_seat("Nonna", "it")
    before, trying = anna.table.state, await evening.connect("Anna", user=kept.secret)
    with pytest.raises(Refused, match="This invitation is for Nonna"):
        await trying.arrive()
    assert (anna.table.state, trying.name, trying.invited_lang) == (before, "Anna", None)


@pytest.mark.parametrize("end", ["withdraw_invitation", "remove"])
async def test_it_works_until_it_is_withdrawn_or_she_is_removed(evening, end):
    (anna,) = await evening.table("Anna")
    kept = await anna.as_host.keep_seat("Nonna")
    nonna = await evening.arrive("", guest=True, user=kept.secret)
    await getattr(anna.as_host, end)("nonna")
    with pytest.raises(Refused, match="no longer works"):
        await evening.arrive("Thief", guest=True, user=kept.secret)
    assert bool(nonna.current.place.seats) == (end != "remove")
    assert nonna.current.place.secret != kept.secret


async def test_a_language_is_mine_then_my_invitations_my_clients_the_tables_the_servers(evening):
    (anna,) = await evening.table("Anna")

    def spoken(visitor, client=None):
        return Session(visitor, None, "en", client_lang=client).lang.code

    assert spoken(anna) == "en"
    await anna.as_host.configure(None, {"lang": "IT"})
    at_the_door = await evening.connect("Bruno", user=anna.current.table.code)
    assert (spoken(anna), spoken(at_the_door), spoken(anna, "en")) == ("it", "it", "en")
    kept = await anna.as_host.keep_seat("Joe", "en")
    joe = await evening.arrive("", guest=True, user=kept.secret)
    assert spoken(joe, "it") == "en"
    await joe.prefer(lang="it", bell=False)
    joe = await (await evening.restarted()).connect("", guest=True, user=kept.secret)
    assert (spoken(joe, "en"), joe.preferences.bell) == ("it", False)


async def test_part_of_her_name_finds_her_seat(room):
    anna = (await room.table("cucu", "Anna"))[0]
    lost = await room.enter("Nonna Concetta", guest=True, user=anna.code)
    await anna.type("start")
    lost.visitor.close()
    nonna = await room.enter("Nonna", guest=True, user=anna.code)
    assert "Are you Nonna Concetta, coming back?" in await nonna.news()
    await nonna.type("seat nonna")
    assert "Nonna Concetta has their seat back" in await anna.type("approve")
    assert nonna.visitor.current.place.seats == (1,)


async def test_the_second_child_gets_her_own_seat_and_money_and_leaves_her_brothers(evening):
    (anna,) = await evening.table("Anna", speed="instant")
    code = anna.current.table.code
    luca = await evening.arrive("Luca", guest=True, user=code)
    await luca.add("Sofia")
    await anna.as_host.start()
    await evening.finish(anna, luca)
    secret, ledger = luca.current.place.secret, anna.current.table.ledger
    luca.close()
    sofia = await evening.arrive("Sofia", guest=True, user=code)
    await sofia.ask_for_seat("Sofia")
    await anna.as_host.answer_request(True)
    luca = await evening.arrive("", guest=True, user=secret)
    assert (luca.current.place.seats, sofia.current.place.seats) == ((1,), (2,))
    assert anna.current.table.ledger == ledger
    await sofia.leave()
    assert sofia.current.events[0].standings == ledger[2:]


async def test_removing_someone_who_is_not_connected_withdraws_their_invitation_too(evening):
    (anna,) = await evening.table("Anna")
    kept = await anna.as_host.keep_seat("Joe")
    (await evening.arrive("", guest=True, user=kept.secret)).close()
    await anna.as_host.remove("Joe")
    with pytest.raises(Refused, match="no longer works"):
        await evening.arrive("Joe", guest=True, user=kept.secret)
