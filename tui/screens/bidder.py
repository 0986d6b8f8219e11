"""One keyboard at an auction: the bids that it is shown, and the one that Space makes."""

from engine.games.protocol import Prompt
from engine.hub import Update
from engine.presentation.narration.overview import names_at
from engine.presentation.session.bidding import BidButton, bidding_in, bids_for, expects_bids
from engine.presentation.session.playback import Playback
from engine.presentation.session.session import Session


class Bidder:
    def __init__(self, session: Session, playback: Playback) -> None:
        self._session, self._playback = session, playback
        self._selected = 0

    def look(self, now: float) -> tuple[tuple[str, bool], ...]:
        """The buttons to paint. One that has no bid just now has no label."""
        latest = self._playback.latest
        if not expects_bids(latest):
            self._session.prices.show((), now)
            self._selected = 0
            return ()
        prompts = latest.place.prompts if self._playback.has_told_all else ()
        self._session.prices.show(prompts, now)
        buttons = self._buttons(prompts, latest)
        if len(latest.place.seats) == 1 and not buttons[self._selected].answer:
            self._selected = 0  # A leap is chosen for one bid, and then Space is a step again.
        return tuple(
            (b.label if b.answer else "", n == self._selected) for n, b in enumerate(buttons)
        )

    def step(self, step: int) -> None:
        latest = self._playback.latest
        buttons = self._buttons(latest.place.prompts, latest)
        places = [n for n, each in enumerate(buttons) if each.answer]
        beyond = [n for n in places[::step] if (n - self._selected) * step > 0]
        self._selected = (beyond or places[::step] or [0])[0]

    async def bid(self, pressed_at: float, clicked: int | None = None) -> None:
        """At the price that was on the screen in time for that press."""
        session, latest = self._session, self._playback.latest
        buttons = self._buttons(session.prices.seen((), pressed_at), latest)
        if answer := buttons[self._selected if clicked is None else clicked].answer:
            await session.visitor.move(*answer)
        elif self._playback.has_told_all and len(latest.place.seats) == 1:
            # With no price seen, the verb brings the reason, or the price as it stands.
            verb = latest.table and bidding_in(latest.table.game)
            if verb and (answer := verb.answer("", (), latest, session.lang)):
                await session.visitor.move(*answer)

    def _buttons(self, prompts: tuple[Prompt, ...], latest: Update) -> list[BidButton]:
        assert latest.table
        seats, names = latest.place.seats, names_at(latest.table)
        return list(bids_for(prompts, seats, names, self._session.lang))
