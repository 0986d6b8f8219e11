"""No request may keep the disk busy."""

from contextlib import suppress

import pytest

from engine.hub import Advice
from engine.phrases import Refused
from tests.support.hub import heard


async def add_and_remove(anna, n):
    await anna.add("Gigi")
    await anna.as_host.remove("Gigi")


async def rename_in_the_lobby(anna, n):
    anna.step_away()
    await anna.rename(f"Anna {n}")


@pytest.mark.parametrize(
    "ask",
    [
        add_and_remove,
        rename_in_the_lobby,
        lambda anna, n: anna.prefer(bell=bool(n % 2)),
        lambda anna, n: anna.forget_me(),
        lambda anna, n: anna.as_host.lock(not n % 2),
        lambda anna, n: anna.as_host.replace_code(),
        lambda anna, n: anna.as_host.configure(None, {"timer": str(n + 1)}),
    ],
)
async def test_writes_are_limited_generously(evening, ask):
    (anna,) = await evening.table("Anna")
    for n in range(100):
        await ask(anna, n)
    for n in range(100, 400):
        with suppress(Refused):
            await ask(anna, n)
    assert 290 < evening.journal.writes < 310


async def test_a_preference_over_the_limit_holds_and_is_stored_later(evening):
    anna = await evening.connect("Anna")
    for n in range(300):
        await anna.prefer(bell=bool(n % 2))
    await anna.prefer(lang="it")
    assert anna.preferences.lang == "it"
    assert isinstance(heard(anna)[-1], Advice)
    await evening.wait(1)
    await anna.prefer(lang="it")
    assert (
        await evening.journal.read(lambda past: past.profile(anna.person))
    ).preferences.lang == "it"


async def test_play_goes_on_at_the_limit(evening):
    (anna,) = await evening.table("Anna", bots=1, speed="instant")
    for _ in range(300):
        with suppress(Refused):
            await anna.as_host.shuffle_seats()
    with pytest.raises(Refused, match="Too much"):
        await anna.as_host.lock()
    await anna.as_host.start()
    await evening.finish(anna)
    await anna.as_host.again()
    await anna.leave()
    assert anna.current.table is None


async def test_a_request_that_changes_nothing_writes_nothing(evening):
    (anna,) = await evening.table("Anna", timer=30)
    await evening.wait(5)
    before = evening.journal.writes
    await anna.rename("Anna")
    await anna.prefer(bell=True)
    await anna.invite()
    await anna.as_host.lock(False)
    await anna.as_host.arrange(["Anna"])
    await anna.as_host.configure(None, {"timer": "30"})
    assert evening.journal.writes == before


async def test_the_last_window_to_choose_is_the_one_remembered(evening):
    phone, laptop = await evening.connect("Anna"), await evening.connect("Anna")
    await phone.prefer(bell=False)
    await laptop.prefer(bell=True)
    assert (await evening.journal.read(lambda past: past.profile(phone.person))).preferences.bell
