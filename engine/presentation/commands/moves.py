"""Commands that play the game."""

from collections.abc import Callable

from engine.games.protocol import Move, Prompt
from engine.hub import Phase, due_prompt
from engine.phrases import Refused, phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.narration.events import my_turn
from engine.presentation.narration.overview import names_at
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.reminders import what_now
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import named
from engine.presentation.words.verbs import OutOfTurn
from engine.text.matching import find_name

_NOT_MY_TURN = {
    Phase.WAITING: phrase("It is not your turn: the game has not started."),
    Phase.PLAYING: phrase("It is not your turn."),
    Phase.FINISHED: phrase("It is not your turn: the game is over."),
}


async def go(call: Call) -> Reply | None:
    if call.session.situation.waited_for and not call.text:
        await call.visitor.ready()
        return None
    # A bare number picks a card or an amount, and must not stand for any other real decision.
    return await _answer(call, lambda ask, _: bool(ask.blind or ask.amounts or not call.text))


async def move(call: Call) -> Reply | None:
    """A move by its own name."""
    name = call.action.name
    meant = {name, *(verb.name for verb in words_of(call.table.game).verbs if name in verb.also)}
    return await _answer(call, lambda _, each: each.verb in meant)


async def out_of_turn(verb: OutOfTurn, call: Call) -> None:
    prompts = [prompt for prompt in call.prompts if prompt.moves[0].verb == verb.name]
    answer = verb.read(call.text, prompts, names_at(call.table), call.update.place, call.lang)
    if answer is None:
        raise call.misused()
    await call.visitor.move(*answer)


async def _answer(call: Call, is_meant: Callable[[Prompt, Move], bool]) -> Reply | None:
    why, lang = _NOT_MY_TURN[call.table.phase], call.lang
    prompt = due_prompt(call.prompts)
    if prompt is None:
        # A screen that is still showing earlier cards must not be told what comes after them.
        behind = call.prompts != call.update.place.prompts
        now = [] if behind else what_now(call.session, call.update)[:1]
        return Reply([" ".join([lang.say(why), *now])], refused=True)
    moves = [each for each in prompt.moves if is_meant(prompt, each)]
    if not moves:
        how = my_turn(call.update, prompt, lang, call.session.controls)
        return Reply([f"{lang.tr('That move is not possible now.')} {how}"], refused=True)
    await call.visitor.move(prompt, _chosen(call, prompt, moves))
    return None


def _chosen(call: Call, prompt: Prompt, moves: list[Move]) -> Move:
    if prompt.amounts and call.text and moves[0] == prompt.moves[0]:
        return Move(moves[0].verb, reading.amount(call, prompt.amounts))
    slots = {move.target + 1: move for move in moves if move.target is not None}
    if not (slots and call.text):
        return moves[0]
    if move := slots.get(reading.number(call)):
        return move
    raise Refused(
        phrase("Choose a card that is face down: {slots}.", slots=call.lang.one_of(slots))
    )


async def card(call: Call) -> Reply:
    table, lang, seats = call.table, call.lang, call.update.place.seats
    if not table.game.private_hands:
        raise Refused(phrase("In {game} nobody has a card to look at.", game=table.game.title))
    if not seats or table.phase is not Phase.PLAYING:
        raise Refused(phrase("You have no cards to look at."))
    names, due = names_at(table), due_prompt(call.prompts)
    if call.text:
        seat = names.index(find_name(call.text, names))
    elif due and due.seat in seats:
        seat = due.seat
    elif len(seats) == 1:
        seat = seats[0]
    else:
        mine = lang.one_of(named(seats, names))
        raise Refused(phrase("Add whose card it is: {names}.", names=mine))
    if seat not in seats:
        raise Refused(phrase("You can look only at the cards of this keyboard's players."))
    lines = words_of(table.game).secrets(call.visitor.peek(seat), names, lang)
    if not lines:
        raise Refused(phrase("You have no cards to look at."))
    if len(seats) > 1:
        lines.insert(0, lang.tr("For {name} alone:", name=names[seat]))
    return Reply(lines, secret=True)


async def wait(call: Call) -> None:
    await call.visitor.wait()


async def ready(call: Call) -> None:
    await call.visitor.ready()


async def cut(call: Call) -> None:
    await call.visitor.cut(call.needed)


async def auto(call: Call) -> Reply:
    on = reading.switch(call)
    await call.visitor.prefer(auto_turn=on)
    if on:
        return Reply([call.lang.tr("Your cards will turn themselves. Type auto off to stop.")])
    return Reply([call.lang.tr("You turn your own cards again.")])
