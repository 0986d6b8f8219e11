"""Where friends reach this server, and the lines and links that lead there."""

from dataclasses import dataclass

_SSH_PORT = 22


@dataclass(frozen=True)
class Venue:
    """Where friends reach this server."""

    host: str
    port: int
    fingerprint: str
    web: str = ""
    """What links begin with, such as `https://play.example.org`. Empty if there is no page."""

    def line(self, user: str = "", command: str = "") -> str:
        """The `ssh` line for a table's code, a guest's secret, or the lobby."""
        port = "" if self.port == _SSH_PORT else f" -p {self.port}"
        target = f"{user}@{self.host}" if user else self.host
        return f"ssh{port} {target} {command}".rstrip()

    def record(self, game_id: str) -> str:
        """What fetches a game's record."""
        return self.line(command=f"record {game_id}")

    def link(self, word: str = "") -> str | None:
        """The link for a table's code, a secret, or the lobby. None if there is no page."""
        return f"{self.web}/{word}" if self.web else None

    def television_link(self, code: str) -> str | None:
        return self.link(f"tv/{code}")

    def record_link(self, game_id: str) -> str | None:
        return self.link(f"record/{game_id}")
