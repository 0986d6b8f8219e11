"""A server in a process of its own, held to one core, and what it costs."""

import asyncio
import contextlib
import os
import socket
import sys
import tempfile
from pathlib import Path

LOOPBACK = "127.0.0.1"
CORES = sorted(os.sched_getaffinity(0))


class Server:
    def __init__(self, process, port, metrics_port):
        self.pid, self.port, self._metrics_port = process.pid, port, metrics_port

    def cpu_seconds(self):
        """Of every thread, so the journal's counts too."""
        threads = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9

    def megabytes(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    async def metrics(self):
        if self._metrics_port is None:
            return {}
        reader, writer = await asyncio.open_connection(LOOPBACK, self._metrics_port)
        writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
        page = (await reader.read()).decode().splitlines()
        writer.close()
        pairs = (line.split() for line in page if line.startswith("tavolata_"))
        return {name.removeprefix("tavolata_"): float(value) for name, value in pairs}


@contextlib.asynccontextmanager
async def tavolata():
    """The real command, with its journal on and its default limits."""
    port, metrics_port = _free_port(), _free_port()
    with tempfile.TemporaryDirectory(prefix="tavolata-bench-") as folder:
        flags = ["--host", LOOPBACK, "--port", port, "--metrics-port", metrics_port]
        async with _running("server", "serve", *flags, "--data-dir", folder) as process:
            yield Server(process, port, metrics_port)


@contextlib.asynccontextmanager
async def yardstick(name, *arguments):
    port = _free_port()
    async with _running(f"tests.bench.{name}", port, *arguments) as process:
        yield Server(process, port, None)


@contextlib.asynccontextmanager
async def _running(module, *arguments):
    with tempfile.TemporaryFile() as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *map(str, arguments)),
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
            preexec_fn=lambda: os.sched_setaffinity(0, CORES[:1]),
        )
        try:
            await asyncio.wait_for(process.stdout.readline(), 60)
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()
            log.seek(0)
            for line in [line for line in log if b"Traceback" in line or b"ERROR" in line][:5]:
                print("server:", line.decode().rstrip(), file=sys.stderr)


def _free_port():
    with socket.create_server((LOOPBACK, 0)) as listener:
        return listener.getsockname()[1]
