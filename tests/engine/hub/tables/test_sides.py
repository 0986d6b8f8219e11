"""Games for some numbers of players only, and who partners whom."""

import pytest

from engine.bots import Level
from engine.hub import Phase
from engine.phrases import Refused
from tests.support.hub import seated

FAMILY = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio")


def sides(visitor):
    return [[seated(visitor)[seat] for seat in side] for side in visitor.current.table.sides]


@pytest.mark.parametrize(
    ("game", "players", "advice"),
    [
        ("briscola", 5, "Briscola is for 2, 3, 4 or 6 players, not 5: add a bot, or let one"),
        ("tressette", 3, "Tressette is for 2 or 4 players, not 3"),
        ("scopone", 2, "Scopone needs at least 4 players: invite friends or add 2 bots."),
        ("scopone", 3, "Scopone needs at least 4 players: invite a friend or add a bot."),
    ],
)
async def test_a_number_that_cannot_play_is_told_what_would_do(evening, game, players, advice):
    host, *_ = await evening.table(*FAMILY[:players], game=game)
    with pytest.raises(Refused, match=advice):
        await host.as_host.start()
    assert host.current.table.phase is Phase.WAITING


@pytest.mark.parametrize(
    ("game", "players"), [("scopa", 2), ("scopone", 4), ("mercante", 4), ("cucu", 4)]
)
async def test_playing_now_seats_a_number_that_works(evening, game, players):
    anna = await evening.connect("Anna")
    await anna.play_now(game)
    assert (anna.current.table.phase, len(seated(anna))) == (Phase.PLAYING, players)


async def test_the_timer_is_the_games_own_until_the_host_sets_one(evening):
    host, _ = await evening.table("Anna", "Bruno", game="cucu")
    timers = [host.current.table.timer]
    for game, settings in [("scopa", {}), ("cucu", {}), ("cucu", {"timer": "20"}), ("scopa", {})]:
        await host.as_host.configure(game, settings)
        timers.append(host.current.table.timer)
    assert timers == [20, 45, 20, 20, 20]


async def test_the_host_chooses_partners(evening):
    host, *_ = await evening.table(*FAMILY[:4], game="briscola")
    assert sides(host) == [["Anna", "Carla"], ["Bruno", "Dario"]]
    await host.as_host.pair("anna", "bruno")
    assert sides(host) == [["Anna", "Bruno"], ["Carla", "Dario"]]


async def test_a_side_of_three_is_made_by_naming_two_partners_in_turn(evening):
    host, *_ = await evening.table(*FAMILY, game="briscola")
    await host.as_host.pair("Anna", "Bruno")
    await host.as_host.pair("Anna", "Fabio")
    assert sorted(sides(host)[0]) == ["Anna", "Bruno", "Fabio"]


async def test_three_have_no_partners(evening):
    host, *_ = await evening.table(*FAMILY[:3], game="scopa")
    assert sides(host) == []
    with pytest.raises(Refused, match="there are no partners"):
        await host.as_host.pair("Anna", "Bruno")


async def test_the_host_picks_who_plays_out_of_five(evening):
    host, *_ = await evening.table(*FAMILY[:5], game="briscola")
    await host.as_host.arrange(["Elena", "Dario", "Carla", "Anna"])
    await evening.wait(1)
    assert (seated(host), host.current.table.queue) == (
        ["Elena", "Dario", "Carla", "Anna"],
        ("Bruno",),
    )
    await host.as_host.arrange(["Bruno", "Anna", "Carla", "Dario"])
    assert (seated(host)[0], host.current.table.queue) == ("Bruno", ("Elena",))


async def test_those_who_have_waited_longest_take_the_losers_seats(evening):
    people = await evening.table(
        *FAMILY, "Gigi", game="scopa", target=1, speed="instant", start=True
    )
    host = people[0]
    await evening.finish(*people)
    winners = {seat: seated(host)[seat] for seat in host.current.table.outcome.winners}
    losers = set(FAMILY[:4]) - set(winners.values())
    await host.as_host.again()
    await evening.wait(10)
    table = host.current.table
    assert table.phase is Phase.PLAYING
    assert {seat: seated(host)[seat] for seat in winners} == winners
    assert set(seated(host)) == {*winners.values(), "Elena", "Fabio"}
    assert (table.queue[0], set(table.queue[1:])) == ("Gigi", losers)


async def test_a_third_at_tressette_plays_the_winner(evening):
    people = await evening.table(
        "Anna", "Bruno", game="tressette", target=1, speed="instant", start=True
    )
    host = people[0]
    await evening.arrive("Carla", user=host.current.table.code)
    await evening.finish(*people)
    winner = seated(host)[host.current.table.outcome.winner]
    await host.as_host.again()
    await evening.wait(10)
    assert (host.current.table.phase, set(seated(host))) == (Phase.PLAYING, {winner, "Carla"})


async def test_the_next_game_gets_the_bots_that_it_lacks(evening):
    anna = await evening.connect("Anna")
    await anna.play_now("briscola", Level.BEGINNER)
    await anna.as_host.stop()
    await anna.as_host.again("scopone")
    await evening.wait(1)
    table = anna.current.table
    assert table.phase is Phase.PLAYING
    assert [seat.level for seat in table.seats] == [None, *[Level.BEGINNER] * 3]
