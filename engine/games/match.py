"""One game being played: the loop behind a live table, a restart, a replay and a simulation."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.games.counts import in_words
from engine.games.protocol import (
    TABLE,
    Amounts,
    Event,
    Game,
    IllegalMove,
    Moment,
    Move,
    Outcome,
    Prompt,
    StalePrompt,
    WrongPlayerCount,
)
from engine.money import Money
from engine.phrases import Phrase, phrase
from engine.shuffle import Shuffle

AnyGame = Game[Any, Any, Any]


class Beat(Struct, frozen=True, gc=False, cache_hash=True):
    """An event as one viewer may see it, the view it leads to, and how long to dwell on it."""

    event: Event
    view: Any
    seconds: float


class Match(Struct, frozen=True, gc=False):
    game: AnyGame
    moments: tuple[Moment[Any], ...]
    """What the last move, or the start, brought about."""
    prompts: tuple[Prompt, ...]
    moves_made: int
    label: str
    """Keeps one match's tickets from answering another's prompts."""

    @classmethod
    def start(
        cls,
        game: AnyGame,
        rules: Struct,
        players: int,
        shuffle: Shuffle,
        *,
        picked_dealer: int = 0,
        label: str = "",
    ) -> Self:
        check_player_count(game, players)
        moments = tuple(game.start(rules, players, shuffle, picked_dealer))
        return cls(game, moments, (), 0, label)._asking()

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last move brought about, with nothing hidden: for the record alone."""
        return tuple([moment.event for moment in self.moments])

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self._state)

    @property
    def due(self) -> tuple[Prompt, ...]:
        """The prompts that the game is waiting for."""
        return tuple(prompt for prompt in self.prompts if not prompt.optional)

    def answer(self, prompt: Prompt, move: Move) -> "Match":
        """Raises `StalePrompt` or `IllegalMove`."""
        if prompt in self.prompts:
            return self._first_to_allow([prompt], move, prompt)
        if not any(p.topic and prompt.ticket == self._ticket(p.topic) for p in self.prompts):
            raise StalePrompt(phrase("Too late: that move has been made already."))
        # Others have moved since, but the topic is open: judge the move by how things stand now.
        asked = [p for p in self.prompts if (p.seat, p.ticket) == (prompt.seat, prompt.ticket)]
        return self._first_to_allow(asked, move, prompt)

    def play(self, seat: int, move: Move) -> "Match":
        """Answer whichever of the seat's prompts offers this move."""
        asked = [prompt for prompt in self.prompts if prompt.seat == seat]
        return self._first_to_allow(asked, move, asked[0] if asked else Prompt(seat, ()))

    def resumed(self) -> "Match":
        """The match after a restart or a pause: a count begins again. There is nothing to store."""
        *earlier, last = self.moments
        state = self.game.resume(last.state)
        if state is last.state:
            return self
        return replace(self, moments=(*earlier, Moment(last.event, state)))._asking(self.prompts)

    def bot_move(self, prompt: Prompt) -> Move | None:
        """None only for an optional prompt."""
        if prompt.seat == TABLE:
            return prompt.moves[0]
        return self.game.bot(self.view(prompt.seat), prompt)

    def move_on_behalf(self, prompt: Prompt) -> Move:
        return self.game.on_behalf(self.view(prompt.seat), prompt)

    def in_play(self, seat: int) -> bool:
        return seat != TABLE and self.game.in_play(self._state, seat)

    def out_of_play(self, seats: Iterable[int]) -> set[int]:
        in_play, state = self.game.in_play, self._state
        return {seat for seat in seats if not in_play(state, seat)}

    def view(self, seat: int | None) -> Any:
        return self.game.view(self._state, _viewer(seat))

    def beats(self, seat: int | None, tempo: float = 1.0) -> tuple[Beat, ...]:
        """The last move as a seat, or a spectator, sees it. No card reaches a viewer otherwise."""
        game, seat = self.game, _viewer(seat)
        return tuple(
            Beat(
                game.witness(moment.event, seat),
                game.view(moment.state, seat),
                # Timed by what a spectator sees, or a pause could give a card away.
                game.seconds(game.witness(moment.event, None)) * tempo,
            )
            for moment in self.moments
        )

    def face_up(self, tempo: float) -> tuple[Beat, ...]:
        """The last move as a spectator hears it, with every card in sight. For a past game."""
        return tuple(
            replace(beat, view=self.game.face_up(moment.state))
            for beat, moment in zip(self.beats(None, tempo), self.moments, strict=True)
        )

    @property
    def _state(self) -> Any:
        return self.moments[-1].state

    def _first_to_allow(self, asked: Sequence[Prompt], move: Move, answered: Prompt) -> "Match":
        for prompt in asked:
            if meant := prompt.meant(move):
                moments = tuple(self.game.play(self._state, prompt.seat, meant))
                after = Match(self.game, moments, (), self.moves_made + 1, self.label)
                return after._asking(p for p in self.prompts if p != prompt)
        raise self.game.refusal(self.view(answered.seat), answered, move) or _illegal(move, asked)

    def _asking(self, unanswered: Iterable[Prompt] = ()) -> Self:
        """A seat's question that still stands keeps its ticket, so moves at once don't collide."""
        standing = {replace(p, ticket=""): p for p in unanswered if p.seat != TABLE}
        prompts = [
            (standing and standing.get(p))
            or replace(p, ticket=self._ticket((p.optional and p.topic) or self.moves_made))
            for p in self.game.prompts(self._state)
        ]
        return replace(self, prompts=tuple(prompts))

    def _ticket(self, key: str | int) -> str:
        return f"{self.label}:{key}"


def check_player_count(game: AnyGame, players: int) -> None:
    if players not in game.player_counts:
        told = {"game": game.title, "counts": in_words(game), "players": players}
        raise WrongPlayerCount(phrase("{game} is for {counts}, not {players}.", **told))


def _viewer(seat: int | None) -> int | None:
    """The table sees what a spectator does. As an index, it would see the last seat's cards."""
    return None if seat == TABLE else seat


def _illegal(move: Move, asked: Iterable[Prompt]) -> IllegalMove:
    for prompt in asked:
        if prompt.amounts and move.verb == prompt.moves[0].verb:
            return IllegalMove(_choose_from(prompt.amounts))
    return IllegalMove(phrase("You cannot make that move now."))


def _choose_from(amounts: Amounts) -> Phrase:
    least, most, step = (
        Money(amount, amounts.currency) if amounts.currency else amount
        for amount in (amounts.least, amounts.most, amounts.step)
    )
    if least == most:
        return phrase("The only choice is {amount}.", amount=least)
    if amounts.step == 1:
        return phrase("Choose from {least} to {most}.", least=least, most=most)
    return phrase(
        "Choose from {least} to {most}, in steps of {step}.", least=least, most=most, step=step
    )
