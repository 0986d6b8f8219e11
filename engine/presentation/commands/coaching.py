"""Commands that ask the expert: `hint` and `review`."""

from functools import partial

from engine.games import GAMES
from engine.hub import Review, Slip, due_prompt
from engine.phrases import Refused, phrase
from engine.presentation.commands import reading
from engine.presentation.commands.call import Call
from engine.presentation.narration import coaching
from engine.presentation.session.dialog_kinds import Item, Menu, Reply, Sheet, nothing, yes
from engine.presentation.session.replay import Replay
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of


async def hint(call: Call) -> Reply:
    game, prompt, lang = call.table.game, due_prompt(call.prompts), call.lang
    advice = await call.visitor.hint(prompt)
    assert prompt
    text = coaching.hint(game, advice, lang)
    # Closing comes first, so that an Enter too many plays nothing.
    items = [
        Item(lang.tr("I will choose"), nothing, key="n"),
        yes(lang.tr("Play it"), partial(call.visitor.move, prompt, advice.move), lang),
    ]
    return Reply([text], on_screen=partial(Menu, phrase("Hint"), lambda: items, text))


async def review(call: Call) -> Reply:
    """With a number, how things stood before that one of the moves."""
    number = reading.number(call) if call.text else None
    found, lang = await call.visitor.review(), call.lang
    game, slips = GAMES[found.record.game], dict(enumerate(found.slips, 1))
    replays = {n: partial(_replay, call.session, found, slip) for n, slip in slips.items()}
    if not slips:
        return Reply([lang.tr("The expert finds nothing to mend in your play. Well done!")])
    if number is not None:
        if number not in slips:
            raise Refused(phrase("Choose from {least} to {most}.", least=1, most=len(slips)))
        then = words_of(game).look(slips[number].view, found.record.players, lang)
        return Reply([*then, coaching.slip(game, slips[number], lang)], on_screen=replays[number])
    lines = [
        lang.tr("Your costliest moves, as the expert reckons from what you could see then:"),
        *(f"{n}. {coaching.slip(game, slip, lang)}" for n, slip in slips.items()),
    ]
    items = [Item(lang.tr("Replay number {n}", n=n), replays[n], key=str(n)) for n in slips]
    spaced = [part for line in lines for part in ("", line)][1:]
    sheet = partial(Sheet, phrase("Review my game"), lambda: spaced, lambda: items)
    more = lang.tr("To see one again, type review and its number.")
    return Reply([*lines, more], on_screen=sheet)


async def _replay(session: Session, review: Review, slip: Slip) -> Replay:
    """It stands just before the move, with the better card still in the hand."""
    replay = await Replay.of(review.record, session.lang, session.visitor.clock)
    replay.move = slip.moves_before
    return replay
