"""What the two yardsticks share: a bare asyncssh server whose user name is the table."""

import asyncio

import asyncssh

SEATS = 8


def serve(port, cipher, session):
    """`session(table)` makes each channel's session. A table is a plain list, for it to use."""
    tables = {}

    class Door(asyncssh.SSHServer):
        def public_key_auth_supported(self):
            return True

        def validate_public_key(self, username, key):
            self.table = tables.setdefault(username, [])
            return True

        def session_requested(self):
            return session(self.table)

    async def listen():
        await asyncssh.listen(
            "127.0.0.1",
            port,
            server_factory=Door,
            server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
            encryption_algs=[cipher],
            compression_algs=None,
            line_editor=False,
            encoding=None,
            gss_host=None,
            backlog=1024,
        )
        print("ready", flush=True)
        await asyncio.sleep(3600)

    asyncio.run(listen())


class Seat(asyncssh.SSHServerSession):
    def __init__(self, table):
        self.table = table
        table.append(self)

    def connection_made(self, channel):
        self.channel = channel

    def shell_requested(self):
        return True

    def connection_lost(self, error):
        self.table.remove(self)

    def neighbour(self):
        return self.table[(self.table.index(self) + 1) % len(self.table)]
