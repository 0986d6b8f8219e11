"""One connection: who has logged in on it, and the channels that it carries."""

import asyncio
import logging
import traceback
from dataclasses import replace

import asyncssh

from engine.phrases import Phrase, excerpt
from engine.presentation.words.language import language
from server.gateway.identity import Identity
from server.ssh.channel import Channel
from server.ssh.context import MODERATOR, SshContext
from server.ssh.keys import KeyOptions, fingerprint_of
from server.ssh.link import Link, LinkChannel
from server.ssh.routing import serve

_log = logging.getLogger("tavolata.ssh")

_CUT_SHORT = 1


class SshConnection(asyncssh.SSHServer):
    """A `Client` of the gateway."""

    def __init__(
        self, identity: Identity, context: SshContext, options: asyncssh.SSHServerConnectionOptions
    ) -> None:
        gateway = context.gateway
        self.link = Link(
            options, context.limits, gateway.limits.output_bytes, self, self._flow_changed
        )
        self.channels: dict[Channel, LinkChannel] = {}
        self._identity, self._context = identity, context
        self._admission, self._events = gateway.admission, gateway.events
        self._user = ""
        self._offered: str | None = None
        self._logged_in = self._dismissed = False

    def abort(self) -> None:
        self.link.abort()

    def dismiss(self, farewell: Phrase) -> None:
        """End every channel with a last word. The client then hangs up by itself."""
        self._dismissed = True
        if not self.channels:
            self._admission.drop(self, "shutdown")
        for channel in list(self.channels):
            if channel.is_sending and channel.parting is None:  # Half way through an answer.
                channel.end(_CUT_SHORT, language(channel.lang).say(farewell))
            else:
                channel.dismiss(farewell)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._admission.enter(self, self._identity.address)

    def connection_lost(self, exc: Exception | None) -> None:
        dropped_for = self._admission.leave(self)
        # asyncssh logs an exception in one of our callbacks at debug level only.
        if exc is not None and _is_our_fault(exc):
            self._events["errors"] += 1
            _log.error("connection failed conn=%d", self._identity.number, exc_info=exc)
        # Scanners never log in, and would fill the log.
        _log.log(
            logging.INFO if self._logged_in else logging.DEBUG,
            "disconnected conn=%d address=%s reason=%s",
            self._identity.number,
            self._identity.address,
            dropped_for or (type(exc).__name__ if exc else "closed"),
        )

    # Logging in

    def begin_auth(self, username: str) -> bool:
        """Always True, or no key would ever be seen."""
        self._user = username
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is merely offered, so this proves nothing yet."""
        self._offered = fingerprint_of(key)
        if username == MODERATOR and self._context.moderators.name_of(self._offered) is None:
            self._events["moderator_keys_refused"] += 1
            _log.debug("not a moderator conn=%d key=%s", self._identity.number, self._offered)
            return False
        self.link.key_options = (
            self._context.moderators.options_of(self._offered)
            if username == MODERATOR
            else KeyOptions()
        )
        return True

    def kbdint_auth_supported(self) -> bool:
        return self._user != MODERATOR

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A guest comes in with no question, and without any key that they had offered."""
        self._offered, self.link.key_options = None, KeyOptions()
        return username != MODERATOR

    def auth_completed(self) -> None:
        user = self.link.get_extra_info("username")
        self._identity = replace(self._identity, key=self._offered, user=user)
        self._logged_in = True
        self._events["logins"] += 1
        _log.info(
            "login conn=%d address=%s key=%s client=%r",
            self._identity.number,
            self._identity.address,
            self._offered or "none",
            excerpt(self.link.get_extra_info("client_version").removeprefix("SSH-2.0-")),
        )

    # Channels

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], Channel]:
        assert self._logged_in
        limits = self._context.limits
        if self._dismissed:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_CONNECT_FAILED, "The server is stopping.")
        if len(self.channels) >= limits.channels_per_connection:
            self._events["channels_refused"] += 1
            raise asyncssh.ChannelOpenError(
                asyncssh.OPEN_RESOURCE_SHORTAGE,
                f"At most {limits.channels_per_connection} windows share a connection: close one.",
            )
        channel = Channel(
            self._identity, self.link, self._context, self._run, self._forget, self._drop_stalled
        )
        self.channels[channel] = self.link.open_channel()
        return self.channels[channel], channel

    def _run(self, channel: Channel) -> None:
        self._admission.run(self, self._serve(channel))

    def _forget(self, channel: Channel) -> None:
        self.channels.pop(channel, None)

    async def _serve(self, channel: Channel) -> None:
        await serve(channel, self._context)
        if channel in self.channels:
            await self._let_read(self.channels[channel])

    async def _let_read(self, wire: LinkChannel) -> None:
        """A client closes its side once it has read it all, and until then it is not idle.

        It shows no progress meanwhile, so it gets the time that the slowest reader would need.
        """
        limits = self._context.gateway.limits
        seconds = limits.stalled_seconds * max(1, wire.unread / limits.output_bytes)
        try:
            async with asyncio.timeout(0 if wire.aborted else seconds):
                await wire.wait_closed()
        except TimeoutError:
            if len(self.channels) == 1:  # Or the other windows would go with it.
                self._drop_stalled()

    def _drop_stalled(self) -> None:
        self._admission.drop(self, "stalled")

    def _flow_changed(self) -> None:
        for channel in list(self.channels):
            channel.flow_changed()


def _is_our_fault(error: Exception) -> bool:
    """Whether it came through a callback of ours, and not from asyncssh meeting nonsense."""
    modules = {frame.f_globals["__name__"] for frame, _ in traceback.walk_tb(error.__traceback__)}
    return not modules.isdisjoint({SshConnection.__module__, Channel.__module__})
