"""A move that takes an amount, as it is typed, and made for someone who is not there."""

import pytest

from engine.presentation.actions.typed import run_command
from engine.presentation.session.session import Session
from engine.shuffle import FairShuffle
from tests.support.games import Stacked
from tests.support.plain import VENUE


@pytest.fixture(autouse=True)
def _bruno_banks_and_anna_has_a_half(monkeypatch):
    shuffle = Stacked(dealer="1d 10b", game="8c 4d 5s 2c")
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))


async def betting(evening, **settings):
    return await evening.table("Anna", "Bruno", game="sette-e-mezzo", start=True, **settings)


async def typed(person, line):
    return await run_command(Session(person, VENUE), line)


@pytest.mark.parametrize(
    ("line", "amount"),
    [
        *((line, 20) for line in ("", "go", "bet", "punta", "1", "bet 0.20")),
        *((line, 40) for line in ("bet 2", "2", "go 2", "Punta 0,40", "0,40", "€0.40", "bet 40c")),
        *((line, 60) for line in ("bet 3 stakes", "punta 3 poste", "bet x3", " BET  3. ")),
        *((line, 200) for line in ("10", "bet 2 euro", "2€", "bet 2.00")),
    ],
)
async def test_a_whole_number_counts_stakes_and_all_else_is_money(evening, line, amount):
    anna, _ = await betting(evening, limit=10)
    assert not (await typed(anna, line)).refused
    assert anna.current.view.held[0].bet == amount


@pytest.mark.parametrize(("line", "amount"), [("bet 2", 10), ("bet 15 tokens", 15)])
async def test_tokens_are_named_to_be_counted(evening, line, amount):
    anna, _ = await betting(evening, currency="tokens", stake=5)
    await typed(anna, line)
    assert anna.current.view.held[0].bet == amount


@pytest.mark.parametrize(
    ("line", "why"),
    [
        *(
            (line, "Choose from €0.20 to €1.00, in steps of €0.20.")
            for line in ("bet 6", "bet 0", "0,30", "bet 2 euro", "999999")
        ),
        ("bet lots", "“lots” is not an amount of money"),
        ("bet -1", "“-1” is not an amount of money"),
        ("hit", "That move is not possible now."),
    ],
)
async def test_a_bad_bet_says_why_and_changes_nothing(evening, line, why):
    anna, _ = await betting(evening)
    before, reply = anna.current.place.prompts, await typed(anna, line)
    assert reply.refused
    assert reply.lines[0].startswith(why)
    assert anna.current.place.prompts == before


async def test_a_number_typed_twice_does_not_stand(evening):
    anna, _ = await betting(evening)
    await typed(anna, "2")
    assert (await typed(anna, "2")).refused
    assert anna.current.view.turn == 0


async def test_the_timer_bets_the_least_and_stands(evening):
    anna, _ = await betting(evening)
    while anna.current.view.turn == 0:
        await evening.wait(1)
    held = anna.current.view.held[0]
    assert (held.bet, held.cards) == (20, ("8c",))


@pytest.mark.parametrize("for_good", [False, True])
async def test_someone_absent_bets_the_least_and_plays_by_the_odds(evening, monkeypatch, for_good):
    async def played(first):
        shuffle = Stacked(dealer="1d 10b", game=f"{first} 4d 5s 2c")
        monkeypatch.setattr(FairShuffle, "__call__", staticmethod(shuffle))
        anna, bruno = await evening.table(
            f"Anna {first}", f"Bruno {first}", game="sette-e-mezzo", start=True, timer=900
        )
        await anna.leave() if for_good else anna.close()
        await evening.wait(120)
        held = bruno.current.view.held[0]
        return held.bet, held.cards

    # A bot would bet the limit on a 7.
    assert await played("7c") == (20, (None,))
    assert await played("8c") == (20, (None, "5s"))


async def test_a_pasted_message_with_only_a_link_is_an_invitation(evening):
    anna, _ = await betting(evening)
    carla, code = await evening.connect("Carla"), anna.current.table.code
    await typed(carla, f"Vieni a giocare! https://play.example.org/{code}")
    assert carla.current.table.code == code


async def test_no_stake_is_listed_as_none(evening):
    (anna,) = await evening.table("Anna", game="kiloro")
    assert any(line.startswith("stake=none.") for line in (await typed(anna, "set")).lines)
