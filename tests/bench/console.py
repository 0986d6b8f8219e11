"""What one refresh of the console costs on a full server: `python -m tests.bench.console`."""

import asyncio
import time

from tests.support.console import console
from tests.support.hub import Evening

TABLES, REFRESHES = 500, 30


async def main():
    evening = Evening()
    for number in range(TABLES):
        await evening.table(*(f"P{number}{seat}" for seat in "abcd"))
    print(f"{len(evening.hub.visitors)} players at {len(evening.hub.tables)} tables")
    async with console(evening) as terminal:
        for shown, keys in (("tables", "1"), ("players", "2"), ("players, filtered", "fp12\r")):
            await terminal.type(keys)
            began = time.process_time()
            for _ in range(REFRESHES):
                await evening.clock.advance(1)
                await terminal.settled()
            print(f"{shown}: {(time.process_time() - began) / REFRESHES * 1000:.1f} ms of CPU")


if __name__ == "__main__":
    asyncio.run(main())
