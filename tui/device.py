"""What a terminal adds to a player's settings, and the folder that a local game saves in."""

import asyncio
from itertools import count
from pathlib import Path

from engine.phrases import Refused, phrase
from engine.presentation.dialogs.settings import cycle, switch
from engine.presentation.session.dialog_kinds import Item
from engine.presentation.session.session import Device, Session
from tui.art.palette import Look
from tui.terminals import preferred


class TerminalDevice(Device):
    def __init__(self, look: Look, *, is_local: bool) -> None:
        self._look, self._is_local = look, is_local

    def look(self, session: Session) -> Look:
        return preferred(self._look, session.visitor.preferences)

    def settings(self, session: Session) -> list[Item]:
        tr = session.lang.tr
        colours = {
            None: tr("Automatic"),
            "true": tr("Millions"),
            "256": "256",
            "16": "16",
            "none": tr("None"),
        }
        return [
            cycle(session, tr("Colours"), "colours", session.visitor.preferences.colours, colours),
            switch(session, tr("ASCII only"), "ascii", self.look(session).ascii),
        ]

    async def save_record(self, game: str, record: bytes) -> str:
        if not self._is_local:  # These are the server's files, not the player's.
            return await super().save_record(game, record)
        try:
            return (await asyncio.to_thread(_create, game, record)).name
        except OSError as error:
            raise Refused(
                phrase(
                    "The record cannot be written in this folder ({reason}): "
                    "make it writable or free some space, then try again.",
                    reason=error.strerror,
                )
            ) from None


def _create(game: str, record: bytes) -> Path:
    """A new file in the current folder. No file that is there is touched."""
    for number in count(1):
        path = Path(f"{game}-{number}.json")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        break
    try:
        path.write_bytes(record + b"\n")
    except OSError:
        path.unlink()
        raise
    return path
