"""What every SSH connection shares."""

from collections.abc import Callable
from dataclasses import dataclass, field

from server.gateway.gateway import Gateway
from server.ssh.keys import ModeratorKeys
from server.ssh.limits import SshLimits
from server.ssh.opening_queue import OpeningQueue
from tui.health import Health

MODERATOR = "mod"
"""The user name that asks for the console. It proves nothing: only a listed key does."""


@dataclass(frozen=True)
class SshContext:
    gateway: Gateway
    moderators: ModeratorKeys
    limits: SshLimits
    health: Callable[[], Health] | None
    """None where nothing watches the process."""
    openings: OpeningQueue = field(default_factory=OpeningQueue)
