"""The games of one simulation: which bot has which seat, and playing them on several cores."""

import multiprocessing
import shlex
import signal
import sys
from collections.abc import Generator
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from multiprocessing.connection import Connection
from os.path import expanduser

from msgspec import Struct

from engine.bots import Level
from engine.games import AnyGame
from engine.phrases import Phrase, Refused, excerpt, phrase
from engine.simulate import Bot, HouseBot, Played, play_out, shuffle_for
from server.commands.programs import Program

_RUN = "run:"
_LEVELS = tuple(level.value for level in Level)


class Entrant(Struct, frozen=True):
    """One `--bot`: a level, or a program."""

    name: str
    command: tuple[str, ...] = ()


REGULAR = Entrant(Level.REGULAR.value)


def read_entrant(text: str) -> Entrant:
    text = text.strip()
    if text.lower() in _LEVELS:
        return Entrant(text.lower())
    if not text.lower().startswith(_RUN):
        reason = phrase(
            "--bot takes {levels} or run:COMMAND, not “{text}”.", levels=_LEVELS, text=excerpt(text)
        )
        raise Refused(reason)
    try:
        program, *arguments = map(expanduser, shlex.split(text[len(_RUN) :]))
    except ValueError:
        reason = phrase(
            "Cannot read the command in “{text}”: "
            "write run:PROGRAM and its arguments, with quotes closed.",
            text=excerpt(text, 200),
        )
        raise Refused(reason) from None
    return Entrant(text, (program, *arguments))


class Contest(Struct, frozen=True):
    game: AnyGame
    rules: Struct
    players: int
    deals: int
    seed: int
    entrants: tuple[Entrant, ...]
    both_sides: bool
    timeout: float

    @property
    def games(self) -> int:
        return self.deals * self._games_a_deal

    def entrant_in(self, seat: int, number: int) -> int:
        """Which of `entrants` has the seat in the game of this number."""
        return (seat + number % self._games_a_deal) % len(self.entrants)

    def play(self, jobs: int) -> Generator[Played, None, None]:
        """Every game, in the same order however many cores play them."""
        jobs = min(jobs, self.games)
        return self.play_share(0, 1, nullcontext()) if jobs == 1 else _on_several_cores(self, jobs)

    def play_share(
        self, job: int, jobs: int, stoppable: AbstractContextManager[None]
    ) -> Generator[Played, None, None]:
        bots: dict[tuple[int, int], Bot] = {}
        with ExitStack() as programs:

            def bot_in(seat: int, place: int) -> Bot:
                if (seat, place) not in bots:
                    bots[seat, place] = self._start(self.entrants[place], seat, programs)
                return bots[seat, place]

            for number in range(job, self.games, jobs):
                seated = [bot_in(s, self.entrant_in(s, number)) for s in range(self.players)]
                shuffle = shuffle_for(self.seed, number // self._games_a_deal)
                with stoppable:
                    played = play_out(self.game, self.rules, self.players, shuffle, seated)
                yield played

    @property
    def _games_a_deal(self) -> int:
        return len(self.entrants) if self.both_sides else 1

    def _start(self, entrant: Entrant, seat: int, programs: ExitStack) -> Bot:
        if not entrant.command:
            return HouseBot(Level(entrant.name))
        program = Program(entrant.name, entrant.command, seat, self.timeout)
        return programs.enter_context(closing(program))


def _on_several_cores(contest: Contest, jobs: int) -> Generator[Played, None, None]:
    """Each job has every Nth game and a pipe, so it starts its programs once and keeps in step."""
    context = multiprocessing.get_context("spawn")
    pipes, workers = [], []
    try:
        for job in range(jobs):
            ours, theirs = context.Pipe(duplex=False)
            with theirs:
                worker = context.Process(target=_work, args=(contest, job, jobs, theirs))
                worker.start()
            pipes.append(ours)
            workers.append(worker)
        for number in range(contest.games):
            played = pipes[number % jobs].recv()
            if isinstance(played, Phrase):
                raise Refused(played)
            yield played
        for worker in workers:
            worker.join()
    except EOFError:
        raise Refused(phrase("One of the --jobs ended before its games did.")) from None
    finally:
        for pipe in pipes:
            pipe.close()
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()


class _Stoppable:
    """Where a job obeys SIGTERM. An exit while a program starts or ends would leave it running."""

    def __init__(self) -> None:
        self._told = self._inside = False

    def __enter__(self) -> None:
        self._inside = True
        self._obey()

    def __exit__(self, *_: object) -> None:
        self._inside = False

    def stop(self, *_: object) -> None:
        self._told = True
        self._obey()

    def _obey(self) -> None:
        if self._told and self._inside:
            self._inside = False
            sys.exit()


def _work(contest: Contest, job: int, jobs: int, pipe: Connection) -> None:
    # The parent decides when to stop. Leaving by an exception also ends this job's programs.
    stoppable = _Stoppable()
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, stoppable.stop)
    with closing(contest.play_share(job, jobs, stoppable)) as games, suppress(BrokenPipeError):
        try:
            for played in games:
                pipe.send(played)
        except Refused as refusal:
            pipe.send(refusal.reason)
