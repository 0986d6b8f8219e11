import re

import pytest

from tests.support.screens import window


@pytest.mark.parametrize("size", [(80, 24), (45, 20)])
async def test_the_standings_have_all_their_columns(evening, size):
    people = await evening.table("Anna", "Bruno", game="cucu", lives=1, speed="instant", start=True)
    await evening.finish(*people)
    async with window(people[0], size) as terminal:
        await terminal.type("/standings\r")
        assert re.search(r"Player +Played +Won +Euros", terminal.text)
        assert re.search(r" 1 +1 +\+€0.20", terminal.text)
