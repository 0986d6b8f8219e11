"""Reading a move back from a record, by what each kind of event `tells`."""

from collections.abc import Iterable, Iterator
from itertools import islice

from engine.games.match import AnyGame, Match
from engine.games.protocol import Aside, Event, Move, Prompt, RecordedEvent, TableTalk, Told

_Moves = list[tuple[int | None, Move]]
"""What one event tells of, each move with its seat."""


def recorded_kinds(game: AnyGame) -> dict[object, type[Event]]:
    """The events that a record may hold, by `type`."""
    kept = (kind for kind in game.events if not issubclass(kind, TableTalk))
    return {kind.__struct_config__.tag: kind for kind in kept}


def recover(
    match: Match, ahead: Iterable[tuple[type[Event], RecordedEvent]], players: int
) -> tuple[Prompt, Move] | None:
    """The legal move that a record's next events tell of. It is still to be checked against them.

    Where they tell of none, it is the nearest, so that the check can say which field is wrong.
    Nothing if no move comes near.
    """
    # Choices made together are recorded together, so a seat's may be any of the next few.
    told = list(islice(_moves_told(ahead), players))
    first = match.due[0]
    if not told or _went_unrecorded(match.game, first, told[0]):
        return first, first.moves[0]
    for place, moves in enumerate(told):
        for seat, move in moves:
            for prompt in match.due if place else match.prompts:
                if prompt.seat == seat and prompt.allows(move):
                    return prompt, move
        if not place and not _nearest(match, moves):
            return None
    return _nearest(match, told[0])


def _moves_told(ahead: Iterable[tuple[type[Event], RecordedEvent]]) -> Iterator[_Moves]:
    for kind, entry in ahead:
        if kind.tells:
            yield [(_number(entry, told.seat), _move(entry, told)) for told in kind.tells]
        elif not issubclass(kind, Aside):
            return


def _went_unrecorded(game: AnyGame, prompt: Prompt, told: _Moves) -> bool:
    """A default move that leaves only an aside was made if the next move told is another seat's."""
    if any(seat == prompt.seat for seat, _ in told):
        return False
    verb = prompt.moves[0].verb
    kinds = [kind for kind in game.events if any(each.verb == verb for each in kind.tells)]
    return bool(kinds) and all(issubclass(kind, Aside) for kind in kinds)


def _nearest(match: Match, told: _Moves) -> tuple[Prompt, Move] | None:
    """The first move due that has one of these verbs, unless its amount or card is at fault."""
    for seat, wanted in told:
        for prompt in match.due:
            by_amount = prompt.amounts and wanted.verb == prompt.moves[0].verb
            if prompt.seat == seat and (by_amount or wanted.cards):
                return None
            for move in prompt.moves:
                if move.verb == wanted.verb:
                    return prompt, move
    return None


def _move(entry: RecordedEvent, told: Told) -> Move:
    target = _number(entry, told.target)
    if told.target and entry.get(told.target) in told.among:
        target = told.among.index(entry[told.target])
    named = (entry.get(field) for field in told.cards)
    cards = (card for value in named for card in (value if isinstance(value, list) else [value]))
    return Move(told.verb, target, tuple(map(_card, cards)))


def _card(value: object) -> str:
    """A card that is a number may have been saved as 17.0. What is no card names none."""
    return str(value).removesuffix(".0") if isinstance(value, str | int | float) else ""


def _number(entry: RecordedEvent, field: str | None) -> int | None:
    value = entry.get(field) if field else None
    if isinstance(value, list):
        return len(value)
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    return None
