"""What tables of experts cost the other tables. The workers share the server's one core."""

import asyncio
import itertools
import json

from tests.bench import servers, terminals
from tests.bench.hall import Hall

_TABLES, _OTHERS = 50, 104
_GAMES = ("briscola", "scopa", "scopone", "tressette")
_OUTCOMES = ("answered", "behind", "died")


async def experts(options):
    """The same terminals play on, before the experts come and beside them."""
    seconds = 3 * options.seconds
    async with servers.tavolata() as server:
        with Hall(server) as hall:
            await hall.fill(terminals, (options.players or [_OTHERS])[0])
            yield "without", await hall.measure(seconds, settle=options.seconds / 2)
            games = itertools.islice(itertools.cycle(_GAMES), _TABLES)
            playing = [asyncio.create_task(_play(await _sit(server, game))) for game in games]
            await asyncio.sleep(options.seconds)
            before, run = await _thoughts(server), await hall.measure(seconds)
            after = await _thoughts(server)
            for each in playing:
                if not each.cancel():
                    each.result()
            yield "with", run | {name: after[name] - before[name] for name in _OUTCOMES}


async def _sit(server, game):
    """One program and three experts, at normal speed."""
    connection = await terminals.log_in(server, "anna", terminals.new_key())
    program = await connection.create_process("json")
    program.stdin.write(f"new {game}\nbot 3 expert\nstart\n")
    return program


async def _play(program):
    async for text in program.stdout:
        line = json.loads(text)
        if "moves" in line:
            program.stdin.write(f"{line['moves'][0]}\n")
        elif line.get("event", {}).get("type") == "win":
            program.stdin.write("again\n")


async def _thoughts(server):
    figures = await server.metrics()
    return {name: figures[f'bot_thoughts_total{{event="{name}"}}'] for name in _OUTCOMES}
