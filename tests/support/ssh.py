"""Servers on loopback, and real SSH clients that reach them and nothing else.

async with loopback_server(tmp_path) as server:    # or server_process(tmp_path, "--lang", "it")
    anna = await server.window("anna", key="anna")  # OpenSSH on a pseudo-terminal
    await anna.wait_for("anna")
    anna.type("\\r")
    done = await server.run(send="help\\n")          # OpenSSH on pipes, to its end
"""

import asyncio
import fcntl
import os
import re
import secrets
import shutil
import signal
import socket
import struct
import subprocess
import sys
import termios
import time
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from typing import NamedTuple

import asyncssh
import pyte
import pytest

from engine.hub import Hub, SystemClock
from engine.phrases import phrase
from server.gateway.gateway import Gateway
from server.gateway.limits import GatewayLimits
from server.ssh.keys import ModeratorKeys, fingerprint_of, load_host_key
from server.ssh.limits import SshLimits
from server.ssh.listener import Listener
from server.web.context import WebContext
from server.web.limits import WebLimits
from server.web.listener import WebListener
from tests.support.hub import FlakyJournal

HOST = "127.0.0.1"
ROOT = Path(__file__).parents[2]
PATIENCE = 40
CODE = re.compile(r"\b([a-z]+-(?=[a-z]*\d)[a-z0-9]{5,})@")
FIRST_QUESTION = "What is your name?"


async def until(condition, complaint=lambda: "Waited in vain"):
    """The condition's value, once it is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, complaint()
        await asyncio.sleep(0.01)
    return found


def limited(**limits):
    """Marks a test whose `server` fixture has other limits."""
    return pytest.mark.parametrize("server", [limits], indirect=True, ids=[""])


def needs(program):
    is_skipped = not (shutil.which(program) or os.environ.get("REQUIRE_TOOLS"))
    return pytest.mark.skipif(is_skipped, reason=f"{program} is not installed")


def missing(reason):
    """Skip for want of a program; but CI has installed them all, and fails."""
    (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(reason)


async def is_let_in(reader):
    try:
        return (await reader.readline()).startswith(b"SSH-2.0-")
    except ConnectionError:
        return False


def can_bind(address):
    try:
        with socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True


class Done(NamedTuple):
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def out(self):
        return self.stdout.decode()

    @property
    def err(self):
        return self.stderr.decode()


class Client:
    """A running client program, and all that it has printed."""

    def __init__(self, process, reading, writing):
        self.process = process
        self.output = b""
        self._reading, self._writing = reading, writing
        self._unsent = b""
        self._drained = self._stopped = False
        os.set_blocking(writing, False)
        asyncio.get_running_loop().add_reader(reading, self._read)

    @property
    def text(self):
        return self.output.decode(errors="replace")

    def type(self, data):
        self._unsent += data.encode() if isinstance(data, str) else data
        asyncio.get_running_loop().add_writer(self._writing, self._write)

    async def wait_for(self, wanted):
        """Wait for some text, or for a compiled pattern, whose match is returned."""
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted

        def found():
            match = pattern.search(self.text)
            assert match or not self._drained, f"It ended without {wanted!r}:\n{self.text}"
            return match

        return await until(found, lambda: f"{wanted!r} never appeared:\n{self.text}")

    async def exited(self):
        """Its exit status, once all of its output has been read."""
        await until(
            lambda: self._drained and self.process.poll() is not None,
            lambda: f"It is still running:\n{self.text}",
        )
        return self.process.returncode

    def kill(self):
        """As when the window is closed, or the battery dies."""
        if not self._stopped:
            self._stopped = True
            self.process.kill()
            self.process.wait()
            for fd in {self._reading, self._writing}:
                asyncio.get_running_loop().remove_reader(fd)
                asyncio.get_running_loop().remove_writer(fd)
                os.close(fd)

    def _received(self, data):
        self.output += data

    def _read(self):
        try:
            data = os.read(self._reading, 65536)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._received(data)
        else:
            self._drained = True
            asyncio.get_running_loop().remove_reader(self._reading)

    def _write(self):
        try:
            self._unsent = self._unsent[os.write(self._writing, self._unsent) :]
        except BlockingIOError:
            return
        except OSError:
            self._unsent = b""
        if not self._unsent:
            asyncio.get_running_loop().remove_writer(self._writing)


class Script(Client):
    """A client on pipes, in plain mode."""

    async def ask(self, line, wanted):
        """Send a line, and wait for an answer that was not there before."""
        start = len(self.text)
        pattern = re.compile(re.escape(wanted)) if isinstance(wanted, str) else wanted
        self.type(line + "\n")
        return await until(
            lambda: pattern.search(self.text, start),
            lambda: f"{line!r} was not answered with {wanted!r}:\n{self.text}",
        )

    async def open_table(self, game="saltacavallo speed=instant"):
        return (await self.ask(f"new {game}", CODE))[1]


class Session(asyncssh.SSHClientSession):
    """One channel of an asyncssh client."""

    def __init__(self):
        self.output = b""
        self.closed = False

    @classmethod
    async def open(cls, connection, command=None, **options):
        return (await connection.create_session(cls, command, **options))[1]

    async def wait_for(self, text):
        await until(lambda: text.encode() in self.output, lambda: f"No {text!r}: {self.output}")

    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.output += data

    def connection_lost(self, exc):
        self.closed = True


class Window(Client):
    """A client on a pseudo-terminal, read through a terminal emulator."""

    def __init__(self, process, master, width, height):
        super().__init__(process, master, master)
        self.screen = pyte.Screen(width or 80, height or 24)
        self._stream = pyte.ByteStream(self.screen)
        self._text = ""

    @property
    def text(self):
        if self.screen.dirty:
            self.screen.dirty.clear()
            rows, columns = range(self.screen.lines), range(self.screen.columns)
            cells = self.screen.buffer
            self._text = "\n".join("".join(cells[y][x].data for x in columns) for y in rows)
        return self._text

    @property
    def restored(self):
        """Whether every mode that was switched has been switched back."""
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        return bool(modes) and all(
            (state == b"h") == (mode in (b"7", b"25")) for mode, state in modes.items()
        )

    def resize(self, width, height):
        self.screen.resize(height, width)
        _set_size(self._reading, width, height)
        self.process.send_signal(signal.SIGWINCH)

    def _received(self, data):
        super()._received(data)
        self._stream.feed(data)


class Server:
    """A server under test. Its clients read no configuration, keys or agent but their own."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.home = self.folder / "home"
        self.home.mkdir(parents=True, exist_ok=True)
        self.moderator_keys = self.folder / "moderators"
        self.moderator_keys.touch()
        self.port = self.web_port = 0
        self.exits = AsyncExitStack()

    @property
    def url(self):
        return f"http://{HOST}:{self.web_port}"

    def key(self, name, kind="ssh-ed25519"):
        """The path of somebody's private key, made on first use."""
        path = self.home / name
        if not path.exists():
            key = asyncssh.generate_private_key(kind, name)
            path.touch(0o600)
            path.write_bytes(key.export_private_key())
            key.write_public_key(f"{path}.pub")
        return path

    def fingerprint(self, name):
        return fingerprint_of(asyncssh.read_private_key(self.key(name)))

    def appoint(self, *names):
        """List exactly these keys as the moderators'."""
        lines = [Path(f"{self.key(name)}.pub").read_text() for name in names]
        self.moderator_keys.write_text("".join(lines))

    def environment(self, **more):
        return {"PATH": os.environ["PATH"], "HOME": str(self.home), **more}

    def ssh_options(self, key=None, options=()):
        """Also good for scp and sftp. Of two values for one option, OpenSSH takes the first."""
        settings = {
            "Port": self.port,
            "UserKnownHostsFile": self.home / "known_hosts",
            "GlobalKnownHostsFile": "/dev/null",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentityFile": self.key(key) if key else "none",
            "SendEnv": "LANG LC_*",
            "LogLevel": "ERROR",
        }
        return ["-F", "/dev/null", *options, *(f"-o{k}={v}" for k, v in settings.items())]

    def ssh(self, user="guest", command="", *, key=None, options=()):
        return ["ssh", *self.ssh_options(key, options), "-l", user, HOST, *command.split()]

    async def window(
        self, user="guest", command="", *, key=None, options=(), size=(80, 24), **environment
    ):
        """`ssh` in a terminal. Keywords such as TERM and LANG are the client's environment."""
        argv = self.ssh(user, command, key=key, options=("-e", "none", *options))
        return self.on_terminal(argv, size, **environment)

    async def player(self, name, user=None, **how):
        """A window whose owner has just answered the first question."""
        window = await self.window(user or name, **how)
        await window.wait_for(FIRST_QUESTION)
        window.type(f"{name}\r")
        await until(lambda: FIRST_QUESTION not in window.text, lambda: window.text)
        return window

    async def script(self, user="guest", command="", *, key=None, options=(), **environment):
        """`ssh -T`, left running."""
        argv = self.ssh(user, command, key=key, options=("-T", *options))
        return self.on_pipes(argv, **environment)

    def on_pipes(self, argv, **environment):
        (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
        process = self._start(argv, their_in, their_out, environment)
        return self._keep(Script(process, our_in, our_out))

    async def run(self, user="guest", command="", *, key=None, options=(), send="", **environment):
        """`ssh` with its input piped in, to its end."""
        argv = self.ssh(user, command, key=key, options=("-T", *options))
        return await self.run_program(argv, send, **environment)

    def on_terminal(self, argv, size=(80, 24), **environment):
        master, slave = os.openpty()
        _set_size(master, *size)
        process = self._start(argv, slave, slave, {"TERM": "xterm-256color", **environment})
        return self._keep(Window(process, master, *size))

    async def run_program(self, argv, send="", **environment):
        process = await asyncio.create_subprocess_exec(
            *map(str, argv),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=self.environment(**environment),
            start_new_session=True,
        )
        try:
            data = send.encode() if isinstance(send, str) else send
            stdout, stderr = await asyncio.wait_for(process.communicate(data), PATIENCE)
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return Done(process.returncode, stdout, stderr)

    async def connect(self, user="guest", *, key=None, source=HOST, **options):
        """An asyncssh client, for what OpenSSH cannot be made to do."""
        usual = {
            "client_keys": [str(self.key(key))] if key else None,
            "client_factory": _Guest,
            "known_hosts": None,
            "config": None,
            "agent_path": None,
            "gss_host": None,
            "x509_trusted_certs": None,
            "encoding": None,
            "local_addr": (source, 0),
        }
        connection = await asyncssh.connect(HOST, self.port, username=user, **usual | options)
        self.exits.callback(connection.abort)
        return connection

    async def knock(self, source=HOST):
        """A bare socket's reader and writer."""
        reader, writer = await asyncio.open_connection(HOST, self.port, local_addr=(source, 0))
        self.exits.callback(writer.close)  # Also keeps it from being collected, and so closed.
        return reader, writer

    def _start(self, argv, stdin, stdout, environment):
        try:
            return subprocess.Popen(
                list(map(str, argv)),
                stdin=stdin,
                stdout=stdout,
                stderr=stdout,
                env=self.environment(**environment),
                start_new_session=True,
            )
        finally:
            for fd in {stdin, stdout}:
                os.close(fd)

    def _keep(self, client):
        self.exits.callback(client.kill)
        return client


class ServerProcess(Server):
    """The real `tavolata serve`. It can be stopped, and started again on the same port."""

    process = None

    @property
    def log(self):
        return (self.folder / "server.log").read_text()

    async def start(self, *flags, **environment):
        self.port = self.port or free_port()
        argv = [sys.executable, "-m", "server", "serve", "--host", HOST, "--port", self.port]
        argv += ["--data-dir", self.data_dir, "--moderator-keys", self.moderator_keys, *flags]
        self.web_port = self.web_port or free_port()
        environment.setdefault("TAVOLATA_WEB_PORT", str(self.web_port))
        log = os.open(self.folder / "server.log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        nothing = os.open(os.devnull, os.O_RDONLY)
        self.process = self._start(argv, nothing, log, {"PYTHONPATH": str(ROOT), **environment})
        await until(lambda: f"-p {self.port}" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    async def stop(self, how=signal.SIGTERM):
        """Its exit status."""
        self.process.send_signal(how)
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode


@asynccontextmanager
async def loopback_server(
    folder, *, hub=None, lang="en", port=0, web_port=0, web_url="", proxies=(), **limits
):
    """Both doors in the test's own process, with `hub`, `gateway`, `listener` and `web`."""
    server = Server(folder)
    server.hub = hub or Hub(SystemClock(), FlakyJournal())
    keys = load_host_key(server.data_dir), ModeratorKeys(server.moderator_keys)
    ssh_only = {name: limits.pop(name) for name in SshLimits.__struct_fields__ if name in limits}
    web_only = {name: limits.pop(name) for name in WebLimits.__struct_fields__ if name in limits}
    server.gateway = Gateway(server.hub, GatewayLimits(**limits), lang)
    server.listener = Listener(server.gateway, *keys, SshLimits(**ssh_only))
    await server.listener.start(HOST, port)
    networks = [ip_network(proxy) for proxy in proxies]
    server.web = WebListener(WebContext(server.gateway, WebLimits(**web_only), web_url, networks))
    await server.web.start(HOST, web_port)
    server.port, server.web_port = server.listener.port, server.web.port
    server.gateway.venue = replace(server.listener.venue, web=web_url or server.url)
    try:
        async with server.exits:
            yield server
    finally:
        await server.gateway.shutdown(phrase("The server is stopping."))


@asynccontextmanager
async def server_process(folder, *flags, **environment):
    server = ServerProcess(folder)
    try:
        await server.start(*flags, **environment)
        async with server.exits:
            yield server
    finally:
        with suppress(AttributeError):
            server.process.kill()
            server.process.wait()


class _Guest(asyncssh.SSHClient):
    def kbdint_auth_requested(self):
        return ""


def _set_size(fd, width, height):
    fcntl.ioctl(fd, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))


def free_port():
    """Below those that the kernel hands to clients, one of which could take it meanwhile."""
    while True:
        port = 20_000 + secrets.randbelow(12_000)
        with suppress(OSError), socket.create_server((HOST, port)):
            return port
