"""The refusals that somebody must tell apart. Any other is a plain `Refused`."""

from engine.phrases import Refused, phrase


class Banned(Refused):
    """A ban falls on the person, or on their address."""


class TooManyGuesses(Refused):
    """No code from that address is looked up for now."""


class NoSuchTable(Refused):
    """The code or the secret opens nothing."""


class SomebodyElse(Refused):
    """The secret is one member's, and this device is another. See `Visitor.answer_link`."""

    def __init__(self, mine: str, owner: str) -> None:
        super().__init__(
            phrase(
                "At that table this device is {mine}, and the link is for {name}.",
                mine=mine,
                name=owner,
            )
        )
        self.mine, self.owner = mine, owner
