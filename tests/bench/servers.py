"""A server in a process of its own, held to one core, and what it costs."""

import asyncio
import contextlib
import itertools
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

LOOPBACK = "127.0.0.1"
CORES = sorted(os.sched_getaffinity(0))
PATIENCE = 30
ADDRESSES = (f"127.0.{1 + n // 250}.{1 + n % 250}" for n in itertools.cycle(range(500)))
"""For clients, so that the limits on one address stay as they are."""
_COMPLAINT = re.compile(r"\S+ (WARNING|ERROR|CRITICAL) |(?!\S+ (INFO|DEBUG) )")


class Server:
    def __init__(self, process, port, metrics_port, web_port=None):
        self.process, self.port, self.web_port = process, port, web_port
        self._metrics_port = metrics_port
        self._command, self._log = (), None
        self.source, self.variables = None, {}

    @property
    def pid(self):
        return self.process.pid

    @property
    def is_yardstick(self):
        return self._metrics_port is None

    def cpu_seconds(self):
        """Of every thread, so the journal's counts too."""
        threads = Path(f"/proc/{self.pid}/task").iterdir()
        return sum(int((each / "schedstat").read_text().split()[0]) for each in threads) / 1e9

    def megabytes(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def complaints(self):
        """Each line of its log that is a warning or worse, or is not the logger's at all."""
        return [line for line in self._log.read_text().splitlines() if _COMPLAINT.match(line)]

    async def metrics(self):
        if self.is_yardstick:
            return {}
        reader, writer = await asyncio.open_connection(LOOPBACK, self._metrics_port)
        writer.write(b"GET /metrics HTTP/1.0\r\n\r\n")
        page = (await reader.read()).decode().splitlines()
        writer.close()
        pairs = (line.split() for line in page if line.startswith("tavolata_"))
        return {name.removeprefix("tavolata_"): float(value) for name, value in pairs}

    async def restart(self):
        """As a service manager does it. Returns when the new process is listening."""
        self.process.terminate()
        await asyncio.wait_for(self.process.wait(), PATIENCE)
        await self._start()

    @contextlib.asynccontextmanager
    async def running(self, module, *arguments):
        self._command = (sys.executable, "-m", module, *map(str, arguments))
        with tempfile.NamedTemporaryFile(prefix="tavolata-bench-") as log:
            self._log = Path(log.name)
            try:
                await self._start()
                yield self
            finally:
                if self.process.returncode is None:
                    self.process.kill()
                await self.process.wait()
                for line in self.complaints()[:5]:
                    print("server:", line, file=sys.stderr)

    async def _start(self):
        with self._log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self._command,
                stdout=asyncio.subprocess.PIPE,
                stderr=log,
                cwd=self.source,
                env=os.environ | self.variables,
                preexec_fn=lambda: os.sched_setaffinity(0, CORES[:1]),
            )
        if not await asyncio.wait_for(self.process.stdout.readline(), PATIENCE):
            raise RuntimeError("The server did not start.")
        print(f"{self._command[2]} pid={self.pid}", file=sys.stderr)


@contextlib.asynccontextmanager
async def tavolata(commit=None, *, can_be_full=False):
    """The real command, with its journal on: this checkout's, or that of an earlier commit."""
    port, metrics_port, web_port = _free_ports(3)
    with tempfile.TemporaryDirectory(prefix="tavolata-bench-") as folder:
        server = Server(None, port, metrics_port, web_port)
        # As variables, because a commit that lacks one of these settings ignores it.
        server.variables = {"TAVOLATA_WEB_PORT": str(web_port)}
        if not can_be_full:
            server.variables["TAVOLATA_LIMITS_CAPACITY"] = "100000"
        if commit:
            server.source = await asyncio.to_thread(_unpacked, commit, Path(folder, "source"))
        flags = ["--host", LOOPBACK, "--port", port, "--metrics-port", metrics_port]
        async with server.running("server", "serve", *flags, "--data-dir", Path(folder, "data")):
            yield server


@contextlib.contextmanager
def half_the_core(seconds):
    """Another process wants all of the server's core, for so long at most."""
    spin = f"import time\nend = time.time() + {seconds}\nwhile time.time() < end: pass"
    with subprocess.Popen([sys.executable, "-c", spin]) as rival:
        os.sched_setaffinity(rival.pid, CORES[:1])
        try:
            yield
        finally:
            rival.kill()


def _unpacked(commit, folder):
    archive = subprocess.run(["git", "archive", commit], check=True, stdout=subprocess.PIPE)
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


def yardstick(name, *arguments):
    [port] = _free_ports(1)
    return Server(None, port, None, port).running(f"tests.bench.{name}", port, *arguments)


def _free_ports(count):
    with contextlib.ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]
