"""Commands that play the game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from engine.games.protocol import GO, Move, Prompt
from engine.hub import Phase, due_prompt
from engine.phrases import Refused, phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.narration.events import my_turn
from engine.presentation.narration.overview import names_at
from engine.presentation.session.bidding import bidding_in
from engine.presentation.session.dialog_kinds import Reply, Sheet
from engine.presentation.session.reminders import what_now
from engine.presentation.session.session import Session
from engine.presentation.tableau.choosing import is_for_a_card
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import named
from engine.presentation.words.verbs import OutOfTurn, Turn, Verb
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
    prompt = due_prompt(call.prompts)
    bid = bidding_in(call.table.game)
    if prompt is None and bid and call.text:
        await out_of_turn(bid, call)
        return None
    if prompt is None:
        return _not_my_turn(call)
    for verb in words_of(call.table.game).verbs if call.text else ():
        if verb.takes and _offers(prompt, verb):
            return await _answer(call, prompt, verb.read_bare)
    # A number must not stand for a real decision that it does not name.
    if call.text and not (prompt.blind and call.text.isdigit()):
        return _not_possible(call, prompt)
    await call.visitor.move(prompt)
    return None


def number_means(number: str, session: Session) -> str:
    """The card that a number would play, in words. Empty if it is for anything else."""
    shown, lang = session.shown, session.lang
    prompt = due_prompt(shown.place.prompts)
    # At a shared keyboard the hand may still be hidden.
    if not (shown.table and prompt and is_for_a_card(prompt) and len(shown.place.seats) == 1):
        return ""
    game = shown.table.game
    verb = next(verb for verb in words_of(game).verbs if _offers(prompt, verb))
    with suppress(Refused):
        if meant := verb.read_bare(number, Turn(prompt, shown.view, lang)):
            return tableau_of(game).label(shown.view, meant, names_at(shown.table), lang)
    return ""


async def empty_line(call: Call) -> Reply | None:
    """The obvious move. A hand of cards has none, so the question is asked again."""
    prompt = due_prompt(call.prompts)
    if prompt and is_for_a_card(prompt):
        return Reply([my_turn(call.update, prompt, call.lang, call.session.controls)], refused=True)
    return await go(call)


async def move(verb: Verb, call: Call) -> Reply | None:
    """A move by its own name."""
    prompt = due_prompt(call.prompts)
    if prompt is None:
        return _not_my_turn(call)
    if not _offers(prompt, verb):
        return _not_possible(call, prompt)
    return await _answer(call, prompt, verb.read)


async def out_of_turn(verb: OutOfTurn, call: Call) -> None:
    prompts = [prompt for prompt in call.prompts if prompt.moves[0].verb == verb.name]
    answer = verb.answer(call.text, prompts, call.update, call.lang)
    if answer is None:
        raise call.misused()
    await call.visitor.move(*answer)


async def _answer(
    call: Call, prompt: Prompt, read: Callable[[str, Turn], Move | None]
) -> Reply | None:
    is_mine = prompt.seat in call.update.place.seats
    view = call.visitor.peek(prompt.seat) if is_mine else call.update.view
    meant = read(call.text, Turn(prompt, view, call.lang))
    if meant is None and call.action.name == GO:
        return _not_possible(call, prompt)
    if meant is None:
        raise call.misused()
    await call.visitor.move(prompt, meant)
    return None


def _offers(prompt: Prompt, verb: Verb) -> bool:
    return any(each.verb == verb.name for each in prompt.moves)


def _not_my_turn(call: Call) -> Reply:
    why = _NOT_MY_TURN[call.table.phase]
    # A screen that is still showing earlier cards must not be told what comes after them.
    behind = call.prompts != call.update.place.prompts
    now = [] if behind else what_now(call.session, call.update)[:1]
    return Reply([" ".join([call.lang.say(why), *now])], refused=True)


def _not_possible(call: Call, prompt: Prompt) -> Reply:
    how = my_turn(call.update, prompt, call.lang, call.session.controls)
    return Reply([f"{call.lang.tr('That move is not possible now.')} {how}"], refused=True)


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


async def last(call: Call) -> Reply:
    table, view, words = call.table, call.session.shown.view, words_of(call.table.game)
    if not words.last_label:
        raise Refused(phrase("In {game} nobody takes cards.", game=table.game.title))
    sections = words.last(view, names_at(table), call.lang) if view is not None else []
    if not sections:
        raise Refused(phrase("Nobody has taken anything yet."))
    lines = [each if isinstance(each, str) else f"{each.title}: {each.text}" for each in sections]
    return Reply(lines, on_screen=partial(Sheet, table.game.title, lambda: sections))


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
