import asyncio

from server.ssh.opening_queue import AT_ONCE, OpeningQueue


async def crowd(openings, size):
    """Returns how each who has been let in says that their screen is open, and all their tasks."""
    inside = []

    async def visit():
        async with openings.turn() as opened:
            inside.append(opened)
            await asyncio.Event().wait()

    tasks = [asyncio.create_task(visit()) for _ in range(size)]
    await turns()
    return inside, tasks


async def turns():
    for _ in range(20):
        await asyncio.sleep(0)


async def leave(tasks):
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def test_one_comes_in_for_each_who_has_opened_or_gone():
    inside, tasks = await crowd(OpeningQueue(patience=3600), 10)
    assert len(inside) == AT_ONCE
    inside[0]()
    await leave(tasks[:1])
    await turns()
    assert len(inside) == AT_ONCE + 1
    await leave(tasks[1:2])
    await turns()
    assert len(inside) == AT_ONCE + 2
    await leave(tasks)


async def test_a_screen_that_never_opens_keeps_nobody_out():
    inside, tasks = await crowd(OpeningQueue(patience=0), 10)
    assert len(inside) == 10
    await leave(tasks)
