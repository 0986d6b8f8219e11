"""The last things that happened in a game, for a screen that has missed them. It is not stored."""

from collections import Counter, deque
from collections.abc import Iterable

from engine.games.match import Beat
from engine.hub.news import News, Notice, What

_EVENTS_KEPT = 40
_OF_THE_GAME = (What.STARTED, What.TIMED_OUT, What.AWAY, What.PLAYED_FOR, What.ENDED)


class Story:
    def __init__(self) -> None:
        self.events: deque[Beat | Notice] = deque(maxlen=_EVENTS_KEPT)
        """As a spectator saw them."""
        self.moves_missed: Counter[int] = Counter()
        """By seat: how many the table has made for it since its player's last."""

    def add(self, events: Iterable[News | Beat]) -> None:
        self.events.extend(
            event
            for event in events
            if isinstance(event, Beat) or (isinstance(event, Notice) and event.what in _OF_THE_GAME)
        )
