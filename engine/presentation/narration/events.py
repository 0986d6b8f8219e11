"""Events become words here, for the log, plain mode and replay alike."""

from collections.abc import Hashable
from functools import lru_cache, partial

from engine.games import AnyGame, counts
from engine.games.match import Beat
from engine.games.protocol import TABLE, Prompt
from engine.hub import (
    Advice,
    Announcement,
    Arrival,
    DeckCut,
    Hold,
    NewPrice,
    News,
    Notice,
    Parted,
    Parting,
    Phase,
    Reacted,
    Reaction,
    Said,
    SeatView,
    Stopped,
    TableView,
    Update,
    Welcome,
    What,
    due_prompt,
)
from engine.phrases import phrase
from engine.presentation.links.venue import Venue
from engine.presentation.narration import game_terms, overview, results, shuffles, ways_in
from engine.presentation.narration.overview import names_at
from engine.presentation.narration.summary import last_time
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls, Kind, Line, Names, named

REACTIONS = {
    Reaction.BRAVO: phrase("Bravo!"),
    Reaction.LAUGH: phrase("Ha ha!"),
    Reaction.OUCH: phrase("Ouch!"),
    Reaction.WOW: phrase("Wow!"),
    Reaction.LUCK: phrase("Good luck!"),
    Reaction.THANKS: phrase("Thanks!"),
}

HOLDS = {
    Hold.HOST: phrase("The host has paused the game."),
    Hold.NOBODY: phrase("Everyone is away, so the table is waiting."),
    Hold.RESTART: phrase("The server restarted. The game goes on when half of you are back."),
    Hold.WAIT: phrase("The table has been asked to wait a moment."),
    Hold.STORAGE: phrase("The server cannot save just now, so the table waits. Nothing is lost."),
}

_NOTICES = {
    What.SAT_DOWN: phrase("{name} sits down."),
    What.QUEUED: phrase("{name} is here, and waits for the next game."),
    What.WATCHING: phrase("{name} is here to watch."),
    What.STOPPED_WATCHING: phrase("{name} has stopped watching."),
    What.CAME_BACK: phrase("{name} is back."),
    What.DROPPED: phrase("{name} is no longer connected. The seat is kept."),
    What.LEFT: phrase("{name} has left the table."),
    What.REMOVED: phrase("{name} has been removed from the table."),
    What.SAT_OUT: phrase("{name} sits this game out."),
    What.RENAMED: phrase("{name} is now called {other}."),
    What.TIMED_OUT: phrase("Time is up: the table plays for {name}."),
    What.AWAY: phrase("{name} is away, so the table plays for them."),
    What.AWAKE: phrase("{name} is playing again."),
    What.SEAT_ASKED: phrase("{name} asks the host for the empty seat of {other}."),
    What.SEAT_GIVEN: phrase("The host agrees: {other} has their seat back."),
    What.SEAT_DENIED: phrase("The host does not give {name} that seat."),
    What.NEW_HOST: phrase("{name} is now the host."),
    What.STAND_IN: phrase("{name} stands in until the host is back."),
    What.HOST_BACK: phrase("{name} is the host again."),
    What.MUTED: phrase("The host has muted {name}."),
    What.UNMUTED: phrase("{name} may talk again."),
    What.DEALER_PICKED: phrase("The host picks {name} to deal."),
    What.SEAT_KEPT: phrase("A seat is kept for {name}."),
    What.UNINVITED: phrase("The personal invitation for {name} no longer works."),
    What.WAIT: phrase("{name} says: wait for me! The table waits, for a minute at most."),
    What.READY: phrase("{name} is ready."),
    What.UNTIMED: phrase("{name} can take their time: no timer."),
    What.TIMED: phrase("{name} has the timer again."),
    What.PLAYED_FOR: phrase("The host moves for {name}."),
    What.HINTED: phrase("{name} has asked for a hint."),
    What.PINNED: overview.PINNED,
    What.TITLED: phrase("The table is now called “{other}”."),
    What.UNTITLED: phrase("The table has no title now."),
    What.MERGED: phrase("{name} was {other} all along: their games and money are now together."),
    What.NEW_EVENING: phrase("A new evening begins, with a clean ledger."),
    What.UNPINNED: phrase("The pinned line has been taken away."),
    What.PAUSED: HOLDS[Hold.HOST],
    What.RESUMED: phrase("The game goes on."),
    What.NOBODY_HERE: HOLDS[Hold.NOBODY],
    What.STORAGE_FAILED: HOLDS[Hold.STORAGE],
    What.STORAGE_BACK: phrase("The server can save again."),
    What.LOCKED: phrase("The table is locked: nobody new can come in."),
    What.UNLOCKED: phrase("The table is open again."),
    What.NEW_CODE: phrase("The table has a new code: the old invitation no longer works."),
    What.SETTINGS_CHANGED: phrase("The host has changed the settings."),
    What.SEATS_CHANGED: phrase("The seats have changed."),
    What.CHANGED_AFTER_CUT: phrase("That change came after a cut. You may cut the deck again."),
    What.REMATCH: phrase("Another game! It starts in a moment: cut the deck, or sit out."),
    What.COUNTDOWN_STOPPED: phrase("The countdown has stopped. The host will start the game."),
    What.STARTED: phrase("The game begins."),
    What.REVIEWING: phrase("The expert is going through your game…"),
    What.ENDED: phrase("The game is over."),
}
_KINDS = {
    **dict.fromkeys((What.STORAGE_FAILED, What.CHANGED_AFTER_CUT, What.SEAT_ASKED), Kind.ALERT),
    What.NOBODY_HERE: Kind.DETAIL,
}

_ARRIVALS = {
    Arrival.OPENED: phrase("Your table for {game} is ready, {name}. You are the host."),
    Arrival.SEATED: phrase("Welcome, {name}! You have a seat for {game}."),
    Arrival.RETURNED: phrase("Welcome back to {game}, {name}!"),
    Arrival.LATE: phrase("Welcome, {name}! {game} has begun: you watch, and play the next game."),
    Arrival.FULL: phrase("Welcome, {name}! {game} is full: you watch until a seat is free."),
    Arrival.WATCHING: phrase("Welcome, {name}! You are watching {game}."),
    Arrival.NAMESAKE: phrase("Welcome! There is an empty seat in the name of {name}."),
}
_BETWEEN_GAMES = phrase("Welcome, {name}! {game} is over: you play the next game.")
_NAME_TAKEN = phrase(
    "{name} is here already. If that is you, How to rejoin on that device has a link for this one."
)

_PARTINGS = {
    Parting.LEFT: phrase("You have left the table."),
    Parting.REMOVED: phrase("The host has removed you from the table."),
    Parting.CLOSED: phrase("The table has been closed."),
    Parting.NEW_CODE: phrase("The table has a new code. To watch again, ask the host for it."),
}


def narrate(
    event: News | Beat, update: Update, lang: Language, venue: Venue | None
) -> tuple[Line, ...]:
    """What to say of one of an update's events. Some, such as dealing face down, need no words."""
    match event:
        case Beat():
            assert update.table
            game = update.table.game
            mine = partial(words_of(game).narrate_mine, event.event, event.view)
            shared = _beat(game, event, names_at(update.table), lang)
            own = overview.for_my_seats(update, mine, lang)
            return (*shared, *_details(own)) if own else shared
        case Said(name, text):
            return (Line(text, Kind.CHAT, name),)
        case Reacted(name, reaction):
            return (Line(lang.say(REACTIONS[reaction]), Kind.REACTION, name),)
        case Notice():
            more = _more_about(event.what, update, lang, venue)
            return (*_notice(event, update, lang), *_details(more))
        case DeckCut(name, words, number):
            return (Line(shuffles.cut(number, name, words, lang), Kind.TABLE),)
        case Stopped(seed):
            return _stopped(seed, update, lang)
        case Welcome():
            return (*_welcome(event, update, lang, venue), *_unread(event.unread, lang))
        case Parted():
            return _parted(event, lang)
        case NewPrice(price):
            return (Line(lang.tr("The bid already stands at {price}.", price=price), Kind.TABLE),)
        case Announcement(text):
            return (Line(lang.tr("[moderator] {text}", text=text), Kind.ALERT),)
        case Advice(reason):
            return (Line(lang.say(reason), Kind.ALERT),)


def narrate_briefly(
    event: News | Beat, update: Update, lang: Language, venue: Venue | None
) -> tuple[Line, ...]:
    """For a screen, which shows the details in other ways. The usual ones are not even worded."""
    if isinstance(event, Beat) and update.table:
        lines = _beat(update.table.game, event, names_at(update.table), lang)
    elif isinstance(event, Notice):
        lines = _notice(event, update, lang)
    else:
        lines = narrate(event, update, lang, venue)
    return tuple([line for line in lines if line.kind is not Kind.DETAIL])


def status(update: Update, lang: Language, controls: Controls = Controls.KEYS) -> str:
    """A screen's one line: whose turn it is, what to press, or why the table waits."""
    table, place, taps = update.table, update.place, controls is Controls.TOUCH
    if table is None:
        return ""
    if table.hold is Hold.NOBODY and place.seats:
        how = lang.tr("Tap the table to go on.") if taps else lang.tr("Press any key to go on.")
        return f"{lang.say(HOLDS[table.hold])} {how}"
    if table.hold is Hold.WAIT and place.is_waited_for:
        if taps:
            return lang.tr("The table is waiting for you.")
        return lang.tr("The table is waiting for you. Press Space when you are ready.")
    if table.hold:
        return held(table, lang)
    if table.phase is Phase.WAITING:
        # A terminal has room for the sides on its felt.
        sides = overview.sides(table, lang) if taps else []
        return " ".join([*sides, _before_the_game(table, place.is_host, lang, taps)])
    if table.phase is Phase.FINISHED:
        return _after_the_game(place.is_host, lang, taps)
    if prompt := due_prompt(place.prompts):
        return my_turn(update, prompt, lang, controls)
    return waiting(update, lang)


def held(table: TableView, lang: Language) -> str:
    """Why the table stands still. Empty if it does not."""
    if table.hold is Hold.WAIT and table.waited_for:
        return lang.tr("{name} has asked for a minute.", name=table.waited_for)
    return lang.say(HOLDS[table.hold]) if table.hold else ""


def primer(update: Update, lang: Language) -> list[str]:
    """Three sentences for someone new to the game, from the deal until their first move."""
    table = update.table
    if table is None or not update.place.is_novice:
        return []
    words = words_of(table.game)
    is_past = update.view is not None and words.is_past_the_primer(update.view)
    return [] if is_past else words.primer(table.rules, lang)


def waiting(update: Update, lang: Language) -> str:
    """Whom the game is waiting for or, before the table's own move, how it stands."""
    table = update.table
    assert table
    return _waiting(table.game, update.view, table.due, table.seats, lang)


@lru_cache(maxsize=1024)
def _waiting(
    game: AnyGame, view: Hashable, due: tuple[int, ...], seats: tuple[SeatView, ...], lang: Language
) -> str:
    return words_of(game).waiting(view, named(due, tuple([seat.name for seat in seats])), lang)


def my_turn(update: Update, prompt: Prompt, lang: Language, controls: Controls) -> str:
    """That it is this keyboard's turn, whose if it is shared, and how to move."""
    assert update.table
    names = names_at(update.table)
    shared = len(update.place.seats) > 1 and prompt.seat != TABLE
    whose = (
        lang.tr("{name}, your turn.", name=names[prompt.seat]) if shared else lang.tr("Your turn.")
    )
    how = words_of(update.table.game).ask(update.view, prompt, names, lang, controls)
    return f"{whose} {how}"


def hint(update: Update, lang: Language) -> str:
    """For a player who is out, what would bring them back. Otherwise empty."""
    table, seats = update.table, update.place.seats
    if table is None or table.phase is not Phase.PLAYING or update.view is None or len(seats) != 1:
        return ""
    return words_of(table.game).hint(update.view, seats[0], names_at(table), lang)


@lru_cache(maxsize=1024)
def _beat(game: AnyGame, beat: Beat, names: Names, lang: Language) -> tuple[Line, ...]:
    return tuple(words_of(game).narrate(beat.event, beat.view, names, lang))


def _notice(notice: Notice, update: Update, lang: Language) -> tuple[Line, ...]:
    text = lang.say(_NOTICES[notice.what], name=notice.name, other=notice.other)
    line = Line(text, _KINDS.get(notice.what, Kind.TABLE))
    if update.table and notice.what in (What.SETTINGS_CHANGED, What.REMATCH):
        return line, Line(str(game_terms.terms(update.table, lang)), Kind.TABLE)
    return (line,)


def _stopped(seed: str, update: Update, lang: Language) -> tuple[Line, ...]:
    said = Line(lang.tr("The host has stopped the game. It counts for nothing."), Kind.TABLE)
    small_print = shuffles.stopped(seed, lang)
    if update.table:
        following = update.table.commitment
        small_print.append(lang.tr("The next game's commitment: {hash}", hash=following))
    return (said, *_details(small_print))


def _more_about(what: What, update: Update, lang: Language, venue: Venue | None) -> list[str]:
    if (table := update.table) is None:
        return []
    match what:
        case What.SEATS_CHANGED:
            return overview.line_up(table, lang, briefly=True)
        case What.STARTED:
            return overview.line_up(table, lang, briefly=True) + primer(update, lang)
        case What.REMATCH:
            return [shuffles.commitment(table, lang)]
        case What.ENDED if table.outcome:
            totals = overview.for_my_seats(update, partial(results.own_total, table.outcome), lang)
            return totals + shuffles.revealed(table, venue, lang)
    return []


def _welcome(
    welcome: Welcome, update: Update, lang: Language, venue: Venue | None
) -> tuple[Line, ...]:
    table, arrival = update.table, welcome.arrival
    assert table
    name = update.place.namesake or update.place.name
    is_between = arrival is Arrival.LATE and table.phase is Phase.FINISHED
    greets = _BETWEEN_GAMES if is_between else _ARRIVALS[arrival]
    greeting = lang.say(greets, name=name, game=table.game.title)
    about = (table.title and f"“{table.title}”", greeting, last_time(table, lang))
    lines = [Line(text, Kind.TABLE) for text in about if text]
    if welcome.taken_name:
        lines.append(Line(lang.say(_NAME_TAKEN, name=welcome.taken_name), Kind.ALERT))
    if table.follows_a_loss and table.phase is Phase.WAITING:
        lost = lang.tr("The last game was damaged on the server's disk, and counts for nothing.")
        lines.append(Line(lost, Kind.ALERT))
    if table.is_restored and table.phase is Phase.PLAYING:
        lines.append(Line(lang.say(shuffles.RESTORED), Kind.ALERT))
    if arrival is not Arrival.OPENED:
        lines += _details(overview.look(update, lang))
    else:
        invitation = [] if table.practice else ways_in.invitation(table, venue, lang)
        lines += _details([str(game_terms.terms(table, lang)), *(invitation if venue else [])])
    cuts = [shuffles.cut(n, cut.name, cut.words, lang) for n, cut in enumerate(table.cuts, 1)]
    lines += _details([shuffles.commitment(table, lang), *cuts])
    lines += _details(shuffles.revealed(table, venue, lang))
    if table.hold:
        lines.append(Line(held(table, lang), Kind.DETAIL))
    elif table.due and not due_prompt(update.place.prompts):
        lines.append(Line(waiting(update, lang), Kind.DETAIL))
    if venue and arrival is not Arrival.RETURNED and not table.practice:
        lines.append(Line(lang.tr("This server's moderators can read the chat."), Kind.DETAIL))
    return tuple(lines)


def _unread(talk: tuple[Said, ...], lang: Language) -> list[Line]:
    heading = [Line(lang.tr("Said while you were away:"), Kind.DETAIL)] if talk else []
    return heading + [Line(said.text, Kind.CHAT, said.name) for said in talk]


def _parted(parted: Parted, lang: Language) -> tuple[Line, ...]:
    lines = [lang.say(_PARTINGS[parted.parting])]
    if parted.with_me:
        lines.append(
            lang.trn(
                "{names} has left with you.",
                "{names} have left with you.",
                len(parted.with_me),
                names=parted.with_me,
            )
        )
    if parted.standings:
        lines += results.ledger(parted.standings, parted.debts, lang)
    if parted.still_playing:
        lines.append(lang.tr("Your seat plays on to the end of this game, and that counts too."))
    return tuple(Line(text, Kind.TABLE) for text in lines)


def _details(texts: list[str]) -> list[Line]:
    return [Line(text, Kind.DETAIL) for text in texts]


def _before_the_game(table: TableView, is_host: bool, lang: Language, taps: bool) -> str:
    if table.deadline is not None:
        if taps:
            return lang.tr("The next game is about to start.")
        return lang.tr("The next game is about to start. To cut the deck: Tab, then c.")
    if not is_host:
        return overview.awaiting_start(table, lang)
    if len(table.seats) < table.game.min_players == 2:
        return lang.tr("It takes two to play: invite a friend, or add a bot.")
    if advice := counts.advice(table.game, len(table.seats)):
        return lang.say(advice)
    if taps:
        return lang.tr("Tap Start when everyone is here.")
    return lang.tr("Press Space to start, when everyone is here.")


def _after_the_game(is_host: bool, lang: Language, taps: bool) -> str:
    if not is_host:
        return lang.tr("The host can start another game.")
    return lang.tr("Another game?") if taps else lang.tr("To play again: →, then Space.")
