"""Players over real SSH. They read no screen: the bell tells each when it is their turn."""

import asyncio
import re
import time

import asyncssh

from tests.bench import crowd
from tests.bench.servers import ADDRESSES, LOOPBACK

# As OpenSSH offers them.
CIPHERS = [
    "chacha20-poly1305@openssh.com",
    *("aes128-ctr", "aes192-ctr", "aes256-ctr"),
    *("aes128-gcm@openssh.com", "aes256-gcm@openssh.com"),
]
_FRAME = 200
"""More bytes than it takes to set a terminal's modes."""
_TO_READ, _TO_LET_GO = 0.25, 0.75
"""After the bell, and after their last move, a press that comes sooner may not count."""
_TO_RETYPE = 2


async def log_in(server, user, key):
    return await asyncssh.connect(
        LOOPBACK,
        server.port,
        username=user,
        client_keys=[key],
        local_addr=(next(ADDRESSES), 0),
        encryption_algs=CIPHERS,
        kex_algs=["curve25519-sha256"],
        known_hosts=None,
        agent_path=None,
        config=None,
        gss_host=None,
    )


def new_key():
    return asyncssh.generate_private_key("ssh-ed25519")


class Terminal(crowd.Player, asyncssh.SSHClientSession):
    may_move = True

    def __init__(self, server, user, key):
        super().__init__()
        self._server, self._user, self._key = server, user, key

    async def connect(self):
        began, before = time.perf_counter(), self.bytes
        self.connection = await log_in(self._server, self._user, self._key)
        try:
            self.channel, _ = await self.connection.create_session(
                lambda: self, term_type="xterm-256color", term_size=(80, 24), encoding=None
            )
            while self.bytes - before < _FRAME:
                await self.wait_for()
        except BaseException:
            # One who has given up must not stay, and be counted as the server's leak.
            self.hang_up()
            raise
        self.first_frame, self.is_here = self.heard_at - began, True
        return self

    async def come_back(self):
        """With the same line, and again if it fails."""
        while not self.is_here:
            try:
                await self.connect()
            except (OSError, asyncssh.Error):
                self.hang_up()
                await asyncio.sleep(_TO_RETYPE)

    def data_received(self, data, datatype):
        self.hear(data)
        if self.on_turn and b"\a" in data:
            self.ready_at = max(self.ready_at, self.heard_at + _TO_READ)
            self.on_turn(self)

    def connection_lost(self, error):
        self.is_here = False

    async def type(self, keys):
        self._press(keys)
        await self.wait_for()

    def start(self):
        self._press(" ")

    def again(self):
        self._press("/again\r ")

    def move(self):
        self._press("1\r" if self.has_a_hand else " ")
        self.ready_at = time.perf_counter() + _TO_LET_GO

    def say(self, text):
        self._press(f"/say {text}\r")

    def hang_up(self):
        self.connection.abort()

    def _press(self, keys):
        self.channel.write(keys.encode())


async def connect(server, word, key=None):
    return await Terminal(server, word, key or new_key()).connect()


async def open_table(server, settings, key=None):
    """Returns its code."""
    async with await log_in(server, "anna", key or new_key()) as connection:
        opened = await connection.run("plain", input=f"name Anna\nnew {settings}\n", check=True)
    return re.search(r"([a-z]+-[a-z0-9]+)@", opened.stdout)[1]


async def seat_friends(server, settings, seats):
    key = new_key()
    code = await open_table(server, settings, key)
    players = [await connect(server, code, key)]
    for seat in range(1, seats):
        players.append(await connect(server, code))
        await players[-1].type(f"{crowd.name_of(seat)}\r")
    # The host must not start before the last has sat down.
    await players[-1].type("/say ciao\r")
    await crowd.quiet(players, 0.3)
    return players


async def in_the_lobby(server):
    player = await connect(server, "anna")
    await player.type("\r")
    return player


async def pass_through(server, code):
    """Somebody new follows an invitation, gives a name, sits a moment, leaves and hangs up."""
    player = await connect(server, code)
    try:
        await player.type("Zio\r")
        await asyncio.sleep(1.5)
        await player.type("/leave\r")
        await asyncio.sleep(0.5)
    finally:
        player.hang_up()
