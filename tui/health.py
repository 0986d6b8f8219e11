"""How the server is doing, for the moderator console. The server fills it in."""

from msgspec import Struct


class Health(Struct, frozen=True):
    lag: float
    """Seconds by which the event loop runs late: the median of the last minute."""
    worst_lag: float
    """The most in the last minute."""
    memory: int
    """Resident, in bytes."""
    uptime: float
    storage_failing: bool
