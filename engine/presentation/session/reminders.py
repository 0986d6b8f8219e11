"""What to type now. Plain mode says each reminder once, when it first applies."""

from collections.abc import Iterator

from engine.bots import has_levels
from engine.games import counts
from engine.games.protocol import TABLE, Prompt
from engine.hub import Hold, Phase, Presence, TableView, Update, due_prompt
from engine.presentation.narration import choice, overview, ways_in
from engine.presentation.narration.events import held, hint, my_turn, status, waiting
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls


def reminders(session: Session, update: Update) -> dict[object, str]:
    """By what makes each the same as before: the same words are said again for another turn."""
    lang, table = session.lang, update.table
    if table is None:
        return {"lobby": _in_the_lobby(session)}
    found: dict[object, str] = {text: text for text in _standing(session, update, table)}
    prompt = due_prompt(update.place.prompts)
    if prompt and not _is_played_for(session, table, prompt):
        found[prompt] = my_turn(update, prompt, lang, Controls.TYPED)
    return found


def what_now(session: Session, update: Update) -> list[str]:
    """For someone who asks: every reminder, and whom or what the table is waiting for."""
    if session.controls is Controls.TOUCH:
        return [status(update, session.lang, session.controls)] if update.table else []
    table, lines = update.table, list(reminders(session, update).values())
    if table and table.hold:
        return [held(table, session.lang), *lines]
    if table and table.due and not due_prompt(update.place.prompts):
        return [waiting(update, session.lang), *lines]
    return lines


def _is_played_for(session: Session, table: TableView, prompt: Prompt) -> bool:
    if prompt.seat == TABLE:
        return False
    is_away = table.seats[prompt.seat].presence is Presence.AWAY and not table.hold
    return is_away or (prompt.blind and session.visitor.preferences.auto_turn)


def _in_the_lobby(session: Session) -> str:
    lang = session.lang
    how = lang.tr(
        "Type play for a game against bots, join and a code to sit with friends, or new and a "
        "game to open a table."
    )
    return f"{how} {choice.to_type(lang)}"


def _standing(session: Session, update: Update, table: TableView) -> Iterator[str]:
    lang, place = session.lang, update.place
    if table.phase is Phase.WAITING and not place.namesake:
        yield _before_the_game(update, table, lang)
    elif table.phase is Phase.FINISHED:
        yield _after_the_game(session, update, table)
    elif table.phase is Phase.PLAYING:
        yield from _during_the_game(update, table, lang)
    yield from _of_the_expert(update, table, lang)
    if table.phase is Phase.FINISHED and table.evening.games > 1:
        yield lang.tr("Type summary for the evening's podium.")
    if table.hold is Hold.WAIT and place.is_waited_for:
        yield lang.tr("Type ready when you are.")
    elif table.hold is Hold.WAIT and place.is_host:
        yield lang.tr("Type resume to go on.")
    for request in table.requests if place.is_host else ():
        how = lang.tr("If so, type approve. If not, type deny.")
        yield f"{ways_in.is_it_really(request, lang)} {how}"
    if any(request.name == place.name for request in table.requests):
        yield lang.tr("Waiting for the host to agree. To play as somebody else, type sit.")
    elif place.namesake:
        otherwise = lang.tr("If you are somebody else, type sit.")
        yield f"{ways_in.coming_back(place.namesake, lang)} {otherwise}"
    elif not place.seats and place.name not in table.invited:
        for seat in (seat for seat in table.seats if seat.claimable):
            yield lang.tr("If you are {name}, type: seat {name}", name=seat.name)


def _of_the_expert(update: Update, table: TableView, lang: Language) -> Iterator[str]:
    if not (update.place.seats and has_levels(table.game)):
        return
    if table.phase is Phase.FINISHED:
        yield lang.tr("Type review for your costliest moves.")
    elif table.phase is Phase.PLAYING and table.options.hints and table.practice:
        yield lang.tr("On your turn, type hint for what an expert would play.")


def _before_the_game(update: Update, table: TableView, lang: Language) -> str:
    place = update.place
    if not (place.seats or place.queued or place.is_host):
        return lang.tr("You are watching. To play, type sit.")
    if table.deadline is not None:
        return lang.tr("To cut the deck, type cut and a few words. To watch, type sitout.")
    if not place.is_host:
        how = lang.tr("Meanwhile you can type cut and a few words, to cut the deck.")
        return f"{overview.awaiting_start(table, lang)} {how}"
    if len(table.seats) < table.game.min_players == 2:
        return lang.tr("It takes two to play: wait for a friend, or type bot to add a bot.")
    if advice := counts.advice(table.game, len(table.seats)):
        missing = counts.filled(table.game, len(table.seats)) - len(table.seats)
        return f"{lang.say(advice)} {lang.tr('For the bots, type: bot {count}', count=missing)}"
    return lang.tr("Type start when everyone is here.")


def _during_the_game(update: Update, table: TableView, lang: Language) -> Iterator[str]:
    place = update.place
    if place.is_host and table.hold in (Hold.HOST, Hold.RESTART):
        yield lang.tr("Type resume to go on.")
    if place.seats and table.seats[place.seats[0]].presence is Presence.AWAY:
        yield lang.tr("Type anything to play for yourself again.")
    if hope := hint(update, lang):
        yield hope
    for prompt in place.prompts:
        for verb in words_of(table.game).out_of_turn:
            if verb.name == prompt.moves[0].verb:
                yield verb.reminder(prompt, overview.names_at(table), lang)


def _after_the_game(session: Session, update: Update, table: TableView) -> str:
    lang = session.lang
    if not update.place.is_host:
        return lang.tr("The host can start another game. Type ledger for the evening's account.")
    again = lang.tr("Type again for another game, or game to hear what else you could play.")
    if table.practice and session.venue:
        return f"{again} {lang.tr('Type invite to bring friends.')}"
    return f"{again} {lang.tr('Type ledger to hear who is up.')}"
