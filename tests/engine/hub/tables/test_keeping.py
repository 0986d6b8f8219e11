"""How long a table lasts, what it costs asleep, and how it is found on another day."""

import pytest

from engine.hub import Door, Limits, Moderator, Phase, Said, Times
from engine.phrases import Refused
from engine.record import read_records
from engine.verify import verify
from server.config import Keep
from tests.support.hub import Evening, heard, seated

HOUR, DAY = 3600, 24 * 3600
PHONE = {"guest": True, "browser": "phone", "door": Door.WEB}


async def later(evening, seconds, *people):
    """Everyone goes, time passes with the server's hourly clearing up, and it restarts."""
    for person in people:
        person.close()
    await evening.wait(seconds)
    await evening.hub.expire()
    keep = {name: getattr(Keep(), name) for name in Keep.__struct_fields__}
    evening.journal.database.expire(evening.clock.now(), **keep)
    return await evening.restarted()


async def test_a_year_on_every_link_and_cookie_works_and_the_summary_is_whole(room):
    evening, (mamma,) = room.evening, await room.table("cucu speed=instant lives=1", "Mamma")
    code, hers = mamma.code, await mamma.visitor.as_host.keep_seat("Nonna")
    luca = await evening.arrive("Luca", user=code, **PHONE)
    await mamma.type("title Natale", "pin https://call.example.org")
    for _ in range(45):
        await mamma.type("again", "start")
        await evening.finish(mamma.visitor, luca)
    summary = await mamma.type("summary 1")
    assert summary.count("Its id is") == 45

    evening = room.evening = await later(evening, 370 * DAY, mamma.visitor, luca)
    assert len(evening.hub.tables) == 0
    nonna = await room.enter("", guest=True, user=hers.secret)
    assert "“Natale”" in await nonna.news()
    assert await nonna.type("summary 1") == summary
    luca = await evening.arrive("", **PHONE)
    assert (luca.current.place.name, luca.current.table.pin.name) == ("Luca", "Mamma")
    assert (await evening.arrive("Zio", user=code)).current.place.seats
    for chapter in await luca.chapters(1):
        verify(*read_records(await luca.record(chapter.id)))


async def alone(evening, how):
    anna = await evening.connect("Anna")
    if how == "a game against bots":
        await anna.play_now("cucu")
    else:
        await anna.open_table("cucu", {"public": "yes" if how == "public" else "no"})
    if how == "a family's":
        await anna.add("Sofia")
    return anna, anna.current.table.code


@pytest.mark.parametrize(
    ("how", "times", "lasts"),
    [
        ("nobody has come", Times(), 60 * DAY),
        ("a game against bots", Times(), 60 * DAY),
        ("public", Times(), 48 * HOUR),
        ("a family's", Times(empty_table=100), 100),
        ("nobody has come", Times(empty_table=90 * DAY), 90 * DAY),
    ],
)
async def test_time_empty_counts_from_the_last_visit_across_restarts(how, times, lasts):
    evening = Evening(times=times)
    anna, code = await alone(evening, how)
    assert anna.current.table.lasts_until == evening.clock.now() + lasts
    evening = await later(evening, lasts - 2, anna)
    evening = await later(evening, lasts / 2, await evening.arrive("Anna"))
    evening = await later(evening, lasts / 2 - 2)
    assert (await evening.hub.preview(code, "x")).refusal is None
    evening = await later(evening, 3)
    assert evening.journal.db.execute("SELECT count(*) FROM tables").fetchone() == (0,)
    with pytest.raises(Refused, match="has expired"):
        await evening.arrive("Anna", user=code)


async def test_a_persons_results_outlast_a_public_table(evening):
    anna, bruno = await evening.table("Anna", "Bruno", public="yes", start=True)
    await evening.finish(anna, bruno)
    anna = await (await later(evening, 370 * DAY, anna, bruno)).arrive("Anna")
    (past,) = await anna.past_games()
    assert (anna.current.table, bool(await anna.record(past.id))) == (None, True)


@pytest.mark.parametrize("closer", ["host", "moderator"])
async def test_a_closed_tables_links_say_so_and_only_its_host_erases_records(evening, closer):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    await evening.finish(anna, bruno)
    code, link = anna.current.table.code, (await anna.as_host.keep_seat("Nonna")).secret
    evening = await later(evening, DAY, anna, bruno)
    if closer == "host":
        await (await evening.connect("Anna")).close_table(code)
    else:
        await Moderator(evening.hub, "key", lambda _: "Zia").close(code)
    for word in (code, link):
        with pytest.raises(Refused, match="has been closed"):
            await evening.arrive("Nonna", user=word)
    bruno = await evening.connect("Bruno")
    assert (bruno.my_tables(), len(await bruno.past_games())) == ([], closer == "moderator")
    for name in ("tables", "words", "evenings", "chapters", "standings", "rivalries"):
        assert evening.journal.db.execute(f"SELECT * FROM {name}").fetchall() == []


async def test_a_sleeping_table_has_no_alarm_and_counts_against_no_limit():
    evening = Evening(Limits(tables=2, tables_per_player=2, tables_per_address=2))
    for _ in range(6):
        anna = await evening.connect("Anna", address="192.0.2.1")
        await anna.open_table("cucu", {})
        anna.close()
        await evening.wait(HOUR)
        assert (len(evening.hub.tables), evening.clock.pending) == (0, [])
    anna = await evening.connect("Anna")
    await evening.wait(HOUR)
    assert (len(evening.hub.tables), len(anna.my_tables())) == (0, 6)


async def test_one_address_can_store_only_so_much_in_a_day():
    evening = Evening(Limits(megabytes_per_day=1))
    (anna,) = await evening.table("Anna", bots=15, speed="instant", start=True)

    async def play_on():
        for _ in range(500):
            await evening.finish(anna)
            await anna.as_host.again()
            await evening.hub.settled()

    with pytest.raises(Refused, match="too much for one day"):
        await play_on()
    await evening.table("Bruno", bots=1, start=True)
    await evening.wait(DAY)
    await anna.as_host.again()


async def test_next_week_there_is_a_waiting_room_a_word_on_last_time_and_a_new_evening(room):
    anna, bruno, carla = await room.table("saltacavallo speed=instant", "Anna", "Bruno", "Carla")
    people = [each.visitor for each in (anna, bruno, carla)]
    await anna.type("start")
    await room.evening.finish(*people)
    winner = seated(people[0])[people[0].current.table.outcome.winner]
    people[1].close()
    await anna.type("say a domenica!")
    room.evening = await later(room.evening, 7 * DAY, *people)

    bruno = await room.enter("Bruno")
    welcome, table = await bruno.news(), bruno.visitor.current.table
    assert f"{winner} won 1 game." in welcome.partition("Last time")[2]
    assert "[chat] Anna: a domenica!" in welcome
    assert (table.phase, seated(bruno.visitor), table.host) == (Phase.WAITING, ["Bruno"], "Bruno")
    carla = await room.enter("Carla")
    assert "a domenica" not in await carla.news()
    await room.evening.hub.settled()
    await bruno.type("start")
    await room.evening.finish(bruno.visitor, carla.visitor)
    assert [line.games for line in bruno.visitor.current.table.ledger] == [1, 1]
    history = await bruno.type("history")
    assert history.count(": 1 game.") == 2
    assert "Bruno has won" in (standings := await bruno.type("standings"))
    assert "of 2 games" in standings
    assert f"{winner} against" in standings or f"against {winner}" in standings


async def test_the_host_can_begin_an_evening_and_an_empty_one_is_not_counted(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    await evening.finish(anna, bruno)
    for _ in range(2):
        await anna.as_host.new_evening()
    assert anna.current.table.ledger == ()
    await anna.as_host.again()
    await evening.finish(anna, bruno)
    assert [(each.number, each.games) for each in await anna.evenings()] == [(1, 1), (2, 1)]


async def test_talk_from_before_somebody_came_is_not_theirs_to_read(evening):
    (anna,) = await evening.table("Anna")
    anna.say("il codice del cancello è 1234")
    walter = await evening.connect("Walter")
    await walter.watch(anna.current.table.code)
    anna.say("ciao")
    assert walter.chat_history() == [Said("Anna", "ciao")]
    assert "1234" not in repr(heard(walter))


async def test_at_leisure_nothing_is_decided_for_the_absent_and_a_restart_pauses_nothing(evening):
    people = await evening.table("Papà", "Sofia", game="cucu", timer="off", start=True)
    code = people[0].current.table.code
    for _ in range(4):
        evening = await later(evening, DAY, *people)
        people = [await evening.connect(name) for name in ("Papà", "Sofia")]
        (mover,) = (each for each in people if each.my_tables()[0].is_my_turn)
        other = people[1 - people.index(mover)]
        await other.join(code)
        made = other.table.match.moves_made
        await evening.wait(HOUR)
        assert (other.current.table.hold, other.table.match.moves_made) == (None, made)
        other.close()
        await mover.join(code)
        assert await evening.step(mover) is mover


async def test_at_leisure_a_rematch_waits_for_the_one_opponent_who_is_away(evening):
    papa, sofia = await evening.table("Papà", "Sofia", game="cucu", timer="off", start=True)
    await evening.finish(papa, sofia)
    sofia.close()
    await papa.as_host.again()
    await evening.hub.settled()
    assert (papa.current.table.phase, seated(papa)) == (Phase.PLAYING, ["Papà", "Sofia"])


async def test_one_person_has_no_timer_and_no_countdown_until_another_comes(evening):
    (anna,) = await evening.table("Anna", game="cucu", bots=2, start=True)
    await evening.wait(HOUR)
    assert (bool(anna.current.place.prompts), anna.current.place.deadline) == (True, None)
    with pytest.raises(Refused, match="no hurry"):
        await anna.wait()
    bruno = await evening.arrive("Bruno", user=anna.current.table.code)
    assert anna.current.place.deadline == evening.clock.now() + 20
    await bruno.leave()
    await evening.finish(anna)
    await anna.as_host.again()
    await evening.hub.settled()
    assert anna.current.table.phase is Phase.PLAYING


async def test_forgetting_takes_a_name_out_of_all_that_is_stored(evening):
    for _ in range(2):
        people = await evening.table("Anna", "Ermenegilda", start=True, speed="instant")
        await evening.finish(*people)
        people[1].say("ciao")
    await Moderator(evening.hub, "key", lambda _: "Zia").close(people[0].current.table.code)
    evening = await later(evening, DAY, *evening.hub.visitors)
    await (await evening.connect("Ermenegilda")).forget_me()
    await evening.wait(10)

    anna = await evening.arrive("Anna")
    assert [line.name for line in anna.current.table.ledger] == ["Anna", "Anon"]
    assert anna.chat_history() == []
    for past in await anna.past_games():
        (record,) = read_records(await anna.record(past.id))
        assert past.winner == record.players[verify(record).winner]
        assert record.players == ("Anna", "Anon 2")
    stored = evening.journal.db.execute("SELECT state FROM tables").fetchall()
    assert "Ermenegilda" not in repr(stored).replace("SHA256:Ermenegilda", "")
