"""The one table of what a person can do: for the footer, menus, buttons, commands and help.

A game's own moves come from its `verbs`, and are actions only at its table.
"""

from collections.abc import Iterable, Mapping
from functools import cache, partial

from engine.games import GAMES, AnyGame
from engine.hub import LANG, Hosting, Phase
from engine.phrases import Phrase, phrase
from engine.presentation.actions import manual, when
from engine.presentation.actions.action import Action, Depends, Group, InMenu, Topic
from engine.presentation.commands import (
    asking,
    coaching,
    company,
    hosting,
    inviting,
    moves,
    myself,
    past,
    places,
)
from engine.presentation.commands.call import Call
from engine.presentation.commands.hosting import asks, asks_about
from engine.presentation.dialogs import (
    games,
    history,
    hosts,
    lobby,
    people,
    records,
    settings,
    setup,
    sheets,
    table,
)
from engine.presentation.session.dialog_kinds import Reply
from engine.presentation.session.situation import Situation
from engine.presentation.words.game_words import words_of
from engine.presentation.words.verbs import Label, OutOfTurn, Verb

_NAME, _SOMEONE, _CODE, _OFF = phrase("NAME"), phrase("[NAME]"), phrase("CODE"), phrase("[off]")
_BEFORE, _DURING, _AFTER = map(when.host, (Phase.WAITING, Phase.PLAYING, Phase.FINISHED))
_HOST = when.host()
_LOBBY, _NOW, _TABLE, _HOSTS, _MINE = (partial(InMenu, group) for group in Group)


def _as_action(verb: Verb) -> Action:
    row = Action(
        verb.name, verb.alias, Topic.MOVES, when.offered(verb.name), verb.label, verb.help,
        partial(moves.move, verb), verb.takes, verb=verb,
    )  # fmt: skip
    if not isinstance(verb, OutOfTurn):
        return row
    opens = partial(people.choose_seat, verb) if verb.seat_choice else None
    run, listed = partial(moves.out_of_turn, verb), (_NOW(30, verb.key),)
    return row._replace(run=run, opens=opens, urgent=verb.urgent, menus=listed)


def _obvious_move(now: Situation) -> Label:
    """Between turns, what it will most likely be."""
    verbs = words_of(now.game or next(iter(GAMES.values()))).verbs
    return next((verb for verb in verbs if verb.name in now.due[:1]), verbs[0]).label


def _my_secrets(now: Situation) -> Phrase:
    return (words_of(now.game).secrets_label if now.game else None) or phrase("My card")


def _looking_back(now: Situation) -> Phrase:
    label = words_of(now.game).last_label if now.game else None
    return label if label and now.phase is Phase.PLAYING else phrase("The last count")


async def _help(call: Call) -> Reply:
    return manual.explain(call, commands_at(call.session.situation.game), COMMANDS)


def _if_seated(detail: Phrase) -> Depends[Phrase | None]:
    """What tells the ways out apart, for someone who has a seat."""
    return lambda now: detail if now.seated else None


# Each topic of the help follows this order.
# fmt: off
_ALL: tuple[Action, ...] = (
    Action("go", "vai", Topic.MOVES, when.due, _obvious_move,
           phrase("Make the obvious move. An empty line does the same."),
           moves.go),
    Action("card", "carta", Topic.MOVES, when.holding_cards, _my_secrets,
           phrase("Look at your own card. At a shared keyboard it shows only when asked for."),
           moves.card, _SOMEONE, menus=(_NOW(40, "v"),)),
    Action("last", "ultima", Topic.MOVES, when.may_look_back, _looking_back,
           phrase("See the last trick or capture again, and the last count."),
           moves.last, menus=(_NOW(45, "t"),)),
    Action("hint", "consiglio", Topic.MOVES, when.may_ask_hint, phrase("Hint"),
           phrase("What an expert would play, and why. The other players are told that you asked."),
           coaching.hint, menus=(_NOW(42, "x"),)),
    Action("review", "analisi", Topic.ASKING, when.may_review, phrase("Review my game"),
           phrase("Your three costliest moves of the last game. With a number, that one again."),
           coaching.review, phrase("[N]"), menus=(_NOW(44, "x"),)),
    Action("approve", "approva", Topic.HOSTING, when.may_answer_request, phrase("Give the seat"),
           phrase("Give a newcomer the empty seat that they say is theirs."),
           hosting.approve, _SOMEONE, urgent=True, menus=(_NOW(20, "y"),), online=True),
    Action("deny", "rifiuta", Topic.HOSTING, when.may_answer_request, phrase("Say no"),
           phrase("Turn down a request for an empty seat."),
           hosting.deny, _SOMEONE, urgent=True, menus=(_NOW(10, "n"),), online=True),
    Action("auto", "automatico", Topic.MOVES, when.always, phrase("Turn my cards for me"),
           phrase("Let your cards turn themselves."),
           moves.auto, _OFF),
    Action("ready", "eccomi", Topic.MOVES, lambda now: now.waited_for, phrase("I am ready"),
           phrase("Let the table go on, after you asked it to wait."),
           moves.ready, urgent=True, menus=(_TABLE(5),)),
    Action("start", "inizia", Topic.HOSTING, when.may_start, phrase("Start"),
           phrase("Start the game."),
           asks(Hosting.start), opens=hosts.start, menus=(_HOSTS(10),)),
    Action("next", "", Topic.HOSTING, lambda now: bool(now.next_game),
           lambda now: Label(now.next_game.title if now.next_game else ""),
           phrase("After a game against bots, try the next game."),
           hosting.next_game, urgent=True, menus=(_NOW(50, "g"),)),
    Action("again", "ancora", Topic.HOSTING, _AFTER, phrase("Play again"),
           phrase("Play again after a win, perhaps at another game."),
           hosting.again, phrase("[GAME] [NAME=VALUE ...]"), urgent=True,
           menus=(_HOSTS(20, "a"),)),
    Action("resume", "riprendi", Topic.HOSTING, when.may_resume, phrase("Resume"),
           phrase("Go on after a pause."),
           asks(Hosting.resume), urgent=True, menus=(_HOSTS(30, "p"),)),
    Action("invite", "invita", Topic.PLACES, when.at_table, phrase("Invite"),
           phrase("Show the message to send to friends. With a name, keep a seat for them."),
           inviting.invite, phrase("[NAME] [lang=it] [timer=off]"),
           opens=sheets.invitation, menus=(_TABLE(40, "i"),), online=True),
    Action("bot", "robot", Topic.HOSTING, _BEFORE, phrase("Add bot"),
           phrase("Seat a bot, or several. A level is beginner, regular or expert."),
           hosting.bot, phrase("[N] [LEVEL]"), opens=games.add_bot, menus=(_HOSTS(40, "b"),)),
    Action("talk", "", Topic.COMPANY, when.in_company, phrase("Talk"),
           phrase("Type a message. A line that starts with / is a command.")),
    Action("set", "imposta", Topic.HOSTING, _BEFORE, phrase("Set-up"),
           phrase("Change settings. Alone, it lists them and their values."),
           hosting.configure, phrase("[NAME=VALUE ...]"), opens=setup.set_up,
           menus=(_HOSTS(50, "o"),)),
    Action("cut", "taglia", Topic.MOVES, when.may_cut, Label(phrase("Cut the deck"), phrase("Cut")),
           phrase("Cut the deck with a few words, before the start."),
           moves.cut, phrase("WORDS"), opens=table.cut, menus=(_TABLE(100, "c"),)),
    Action("react", "reagisci", Topic.COMPANY, when.in_company, phrase("React"),
           phrase("Cheer or groan in one word. Alone, it lists the words."),
           company.react, phrase("[WORD]"), opens=table.react, menus=(_TABLE(60, "r"),)),
    Action("wait", "aspettate", Topic.MOVES, when.may_wait,
           Label(phrase("Wait for me"), phrase("Wait")),
           phrase("Hold the table for a minute, or until you are ready."),
           moves.wait, menus=(_TABLE(5, "w"),)),
    Action("ledger", "conti", Topic.ASKING, when.at_table, phrase("Ledger"),
           phrase("The evening's account: who is up, and who pays whom."),
           past.ledger, opens=history.evening_sheet),
    Action("pause", "pausa", Topic.HOSTING, when.may_pause, phrase("Pause"),
           phrase("Stop the game, or the countdown."),
           asks(Hosting.pause), menus=(_HOSTS(30, "p"),)),
    Action("chat", "messaggi", Topic.COMPANY, when.in_company, phrase("Chat history"),
           phrase("Read again what has been said."),
           company.chat, opens=sheets.chat, menus=(_TABLE(70, "h"),)),
    Action("pace", "", Topic.HOSTING, _DURING, phrase("Speed and timer"),
           phrase("Change the speed or the timer during a game."),
           opens=setup.set_up, menus=(_HOSTS(50, "o"),)),
    Action("switch", "", Topic.HOSTING, _AFTER, phrase("Play another game"),
           phrase("Play again, at another game or with other settings."),
           opens=setup.set_up, menus=(_HOSTS(50, "o"),)),
    Action("menu", "", Topic.ASKING, when.at_table, phrase("Menu"),
           phrase("Everything else that you can do.")),
    Action("rules", "regole", Topic.ASKING, when.always, phrase("Rules"),
           phrase("The rules, as this table plays them."),
           asking.rules, phrase("[GAME]"), opens=sheets.rules,
           menus=(_LOBBY(40, "?"), _TABLE(90, "?"))),
    Action("quit", "esci", Topic.PLACES, when.always,
           lambda now: phrase("Leave") if now.phase else phrase("Quit"),
           phrase("Disconnect. Your seat is kept."),
           places.disconnect, opens=table.leave_game, menus=(_LOBBY(70, "q"), _MINE(70, "q")),
           detail=lambda now: phrase("disconnect, seat kept") if now.seated and now.online
           else None),

    Action("look", "osserva", Topic.ASKING, when.always, phrase("Describe the table"),
           phrase("Describe the table as it stands."),
           asking.look),
    Action("who", "chi", Topic.ASKING, when.at_table, phrase("People"),
           phrase("Who is seated, waiting, watching or away."),
           asking.who, opens=people.everyone, menus=(_TABLE(50, "e"),)),
    Action("summary", "riepilogo", Topic.ASKING, when.at_table, phrase("The evening so far"),
           phrase("The podium, each game and who pays whom. With a number, that evening's."),
           past.evening, phrase("[N]"), opens=history.evening_sheet, menus=(_TABLE(80, "l"),)),
    Action("history", "storia", Topic.ASKING, when.at_table, phrase("Past evenings"),
           phrase("List the evenings at this table."),
           past.evenings, opens=history.evenings, menus=(_TABLE(82),)),
    Action("standings", "classifica", Topic.ASKING, when.at_table, phrase("Standings"),
           phrase("All time: games played and won, and the score between any two."),
           past.all_time, phrase("[GAME]"), opens=history.standings_sheet, menus=(_TABLE(84),)),
    Action("replay", "rivedi", Topic.ASKING, lambda now: now.has_record,
           phrase("Replay the last game"),
           phrase("See a finished game again, with every card face up. Alone, the last."),
           past.replay, phrase("[ID]"), opens=history.replay, menus=(_TABLE(86),)),
    Action("fair", "garanzia", Topic.ASKING, when.at_table, phrase("Fair shuffle"),
           phrase("The shuffle's commitment, its cuts and, after the game, its seed."),
           asking.fair, opens=sheets.fairness, menus=(_TABLE(110, "f"),)),
    Action("help", "aiuto", Topic.ASKING, when.always, phrase("Help"),
           phrase("List the commands, or explain one."),
           _help, phrase("[COMMAND]")),

    Action("play", "gioca", Topic.PLACES, when.always, phrase("Play now"),
           phrase("Play at once, against bots. Alone, as last time."),
           places.play, phrase("[GAME] [LEVEL]"), opens=games.play_now, menus=(_LOBBY(10, "p"),),
           detail=phrase("against bots")),
    Action("new", "nuovo", Topic.PLACES, when.always, phrase("New table"),
           phrase("Open a table as its host."),
           places.new, phrase("GAME [NAME=VALUE ...]"), opens=setup.set_up,
           menus=(_LOBBY(20, "n"),),
           detail=lambda now: phrase("with friends") if now.online else phrase("at this keyboard")),
    Action("tables", "tavoli", Topic.PLACES, when.always, phrase("Public tables"),
           phrase("List the public tables."),
           places.tables, online=True),
    Action("mytables", "mieitavoli", Topic.PLACES, when.always, phrase("My tables"),
           phrase("List your tables, who is there, and where it is your turn."),
           places.my_tables),
    Action("join", "entra", Topic.PLACES, lambda now: now.online, phrase("Join by code"),
           phrase("Sit at the table that has this code."),
           places.join, _CODE, opens=lobby.ask_code, menus=(_LOBBY(30, "j"),)),
    Action("watch", "guarda", Topic.PLACES, when.always, phrase("Watch"),
           phrase("Watch the table that has this code."),
           places.watch, _CODE, online=True),
    Action("add", "aggiungi", Topic.PLACES, when.placed, phrase("Add a person here"),
           phrase("Seat another person at your keyboard."),
           places.add, _NAME, opens=table.add, menus=(_TABLE(30),)),
    Action("sit", "siedi", Topic.PLACES, when.watching, phrase("Take a seat"),
           phrase("Stop watching: sit down now, or for the next game."),
           places.sit, menus=(_TABLE(20),)),
    Action("sitout", "riposa", Topic.PLACES, when.placed, phrase("Sit out"),
           phrase("Watch instead. With a name: someone you added or, as host, who is not here."),
           places.sit_out, _SOMEONE, menus=(_MINE(40),), detail=_if_seated(phrase("just watch"))),
    Action("seat", "posto", Topic.PLACES, lambda now: now.seat_is_empty, phrase("Ask for my seat"),
           phrase("Ask the host for the empty seat that was yours."),
           places.seat, _NAME, menus=(_TABLE(10, items=people.seats_to_ask_for),), online=True),
    Action("rejoin", "rientro", Topic.PLACES, when.at_table, phrase("How to rejoin"),
           phrase("Show your own link, for another device or if you are cut off."),
           places.rejoin, opens=sheets.way_back, menus=(_MINE(30, "j"),), online=True),
    Action("lobby", "atrio", Topic.PLACES, when.at_table, phrase("To the lobby"),
           phrase("Go to the lobby. Your seat is kept."),
           places.lobby, menus=(_MINE(50),), detail=_if_seated(phrase("seat kept"))),
    Action("leave", "lascia", Topic.PLACES, when.at_table, phrase("Leave for good"),
           phrase("Give up your seat for good."),
           places.leave, confirms=True, menus=(_MINE(60),),
           detail=_if_seated(phrase("seat given up"))),

    Action("say", "di", Topic.COMPANY, when.at_table, phrase("Talk"),
           phrase("Say something to the table."),
           company.say, phrase("TEXT")),
    Action("ignore", "ignora", Topic.COMPANY, when.at_table, phrase("Ignore someone"),
           phrase("Stop hearing someone. Nobody else is affected."),
           company.ignore, _NAME, online=True),
    Action("unignore", "ascolta", Topic.COMPANY, when.at_table, phrase("Stop ignoring"),
           phrase("Hear them again."),
           company.unignore, _NAME, online=True),
    Action("report", "segnala", Topic.COMPANY, when.at_table, phrase("Report someone"),
           phrase("Tell the moderators about someone."),
           company.report, phrase("NAME [REASON]"), online=True),

    Action("stop", "interrompi", Topic.HOSTING, _DURING, phrase("Stop the game"),
           phrase("End the game with no result. It asks first, unless you add yes."),
           hosting.stop, phrase("[yes]"), opens=hosts.stop, menus=(_HOSTS(80),)),
    Action("playfor", "giocaper", Topic.HOSTING, when.may_play_for, phrase("Move for someone"),
           phrase("Make the timer's move for someone, now."),
           asks_about(Hosting.play_for), _NAME, opens=hosts.play_for, menus=(_HOSTS(35),)),
    Action("patience", "pazienza", Topic.HOSTING, _HOST, phrase("No timer for someone"),
           phrase("Let someone take all the time that they need."),
           hosting.patience, phrase("NAME [off]"), opens=hosts.patience, menus=(_HOSTS(54),)),
    Action("invited", "invitati", Topic.HOSTING, when.own_table, phrase("Personal invitations"),
           phrase("List the personal invitations, or show one again."),
           inviting.invited, _SOMEONE, opens=hosts.invitations, menus=(_HOSTS(52),), online=True),
    Action("uninvite", "ritira", Topic.HOSTING, when.own_table, phrase("Withdraw the invitation"),
           phrase("Withdraw a personal invitation."),
           inviting.uninvite, _NAME, online=True),
    Action("language", "", Topic.HOSTING, _HOST, phrase("The table's language"), LANG.help,
           opens=hosts.table_language, menus=(_HOSTS(58),), online=True),
    Action("pin", "fissa", Topic.HOSTING, _HOST, phrase("Pin a line"),
           phrase("Keep a line in view, such as a video call's link. Alone, it takes it away."),
           hosting.pin, phrase("[TEXT]"), opens=hosts.pin, menus=(_HOSTS(56),), online=True),
    Action("game", "gioco", Topic.HOSTING, _BEFORE, phrase("Change game"),
           phrase("Change the game at this table. Alone, it says which games suit you all."),
           hosting.game, phrase("[GAME] [NAME=VALUE ...]"), opens=games.change_game,
           menus=(_HOSTS(45, "g"),)),
    Action("partner", "compagno", Topic.HOSTING, when.may_pair, phrase("Choose partners"),
           phrase("Seat this player as your partner, or these two as each other's."),
           hosting.partner, phrase("NAME[, NAME]"), opens=games.partners, menus=(_HOSTS(46),)),
    Action("players", "", Topic.HOSTING, when.may_pick_players, phrase("Choose who plays"),
           phrase("Seat somebody who is waiting in another's place."),
           opens=games.who_plays, menus=(_HOSTS(47),)),
    Action("seats", "posti", Topic.HOSTING, _BEFORE, phrase("Arrange seats"),
           phrase("Seat these players first, each to the right of the last, even from the queue."),
           hosting.seats, phrase("NAME, NAME ...")),
    Action("shuffle", "mescola", Topic.HOSTING, _BEFORE, phrase("Shuffle seats"),
           phrase("Seat everyone at random."),
           asks(Hosting.shuffle_seats)),
    Action("dealer", "mazziere", Topic.HOSTING, _BEFORE, phrase("Pick the dealer"),
           phrase("Pick the dealer, when the setting is dealer=host."),
           asks_about(Hosting.pick_dealer), _NAME),
    Action("host", "capotavola", Topic.HOSTING, _HOST, phrase("Hand over"),
           phrase("Make someone else the host."),
           asks_about(Hosting.hand_over), _NAME, online=True),
    Action("remove", "togli", Topic.HOSTING, _HOST, phrase("Remove someone"),
           phrase("Send away a player, a watcher or a bot."),
           asks_about(Hosting.remove), _NAME),
    Action("mute", "zittisci", Topic.HOSTING, _HOST, phrase("Mute someone"),
           phrase("Keep someone from talking at this table."),
           asks_about(Hosting.mute), _NAME, online=True),
    Action("unmute", "riattiva", Topic.HOSTING, _HOST, phrase("Unmute someone"),
           phrase("Let them talk again."),
           hosting.unmute, _NAME, online=True),
    Action("lock", "blocca", Topic.HOSTING, _HOST,
           lambda now: phrase("Unlock the table") if now.locked else phrase("Lock the table"),
           phrase("Let nobody new in."),
           hosting.lock, _OFF, opens=hosting.toggle_lock, menus=(_HOSTS(60),), online=True),
    Action("newcode", "nuovocodice", Topic.HOSTING, _HOST, phrase("New code"),
           phrase("Replace the invitation. Watchers go, unless you add stay."),
           hosting.new_code, phrase("[stay]"), opens=hosts.new_code, menus=(_HOSTS(70),),
           online=True),
    Action("title", "titolo", Topic.HOSTING, _HOST, phrase("Name the table"),
           phrase("Give the table a name. Alone, it takes it away."),
           hosting.title, phrase("[TEXT]"), opens=hosts.title, menus=(_HOSTS(55),)),
    Action("newevening", "serata", Topic.HOSTING, _HOST, phrase("New evening"),
           phrase("Begin a new evening now, with a clean ledger. The last stays in the history."),
           asks(Hosting.new_evening), confirms=True, menus=(_HOSTS(72),)),
    Action("merge", "unisci", Topic.HOSTING, when.own_table, phrase("Merge two people"),
           phrase("Say that the first was really the second all along. It asks first."),
           hosting.merge, phrase("NAME, NAME [yes]"), opens=hosts.merge, menus=(_HOSTS(74),)),
    Action("close", "chiudi", Topic.HOSTING, when.own_table, phrase("Close the table"),
           phrase("Delete the table and its history. It asks first."),
           hosting.close, phrase("[yes]"), opens=lobby.close, menus=(_HOSTS(90),)),

    Action("settings", "", Topic.MYSELF, when.always, phrase("Settings"),
           phrase("Your name, your language, and how the table looks and sounds."),
           opens=settings.settings, menus=(_LOBBY(60, "s"), _MINE(10, "s"))),
    Action("name", "nome", Topic.MYSELF, when.always, phrase("Change name"),
           phrase("Change your name."),
           myself.name, _NAME),
    Action("lang", "lingua", Topic.MYSELF, when.always, phrase("Language"),
           phrase("Choose English (en) or Italian (it)."),
           myself.lang, phrase("en|it")),
    Action("ascii", "semplice", Topic.MYSELF, when.always, phrase("ASCII only"),
           phrase("Write without accents and signs, for a terminal that garbles them."),
           myself.ascii_only, _OFF),
    Action("games", "partite", Topic.MYSELF, when.always, phrase("My past games"),
           phrase("List your past games."),
           myself.games, opens=records.past_games, menus=(_LOBBY(50, "g"),)),
    Action("save", "", Topic.MYSELF, lambda now: now.has_record and not now.online,
           phrase("Save the last game's record"),
           phrase("Save the last game's record in this folder."),
           opens=records.save_last, menus=(_MINE(20),)),
    Action("forget", "dimentica", Topic.MYSELF, when.always, phrase("Forget me"),
           phrase("Erase your name, also from past games, and your preferences. It asks first."),
           myself.forget),
)
# fmt: on


def _with_verbs(verbs: Iterable[Verb]) -> tuple[Action, ...]:
    """They come straight after the obvious move."""
    return _ALL[0], *map(_as_action, verbs), *_ALL[1:]


@cache
def actions_at(game: AnyGame | None) -> Mapping[str, Action]:
    """By name, at a table of this game. One of its verbs hides a general action of that name."""
    verbs = words_of(game).verbs if game else ()
    hidden = {verb.name for verb in verbs}
    return {each.name: each for each in _with_verbs(verbs) if each.verb or each.name not in hidden}


@cache
def commands_at(game: AnyGame | None) -> manual.Commands:
    return manual.Commands(actions_at(game).values())


ACTIONS = actions_at(None)
"""Those that belong to no game."""
COMMANDS = manual.Commands(
    _with_verbs(dict.fromkeys(verb for game in GAMES.values() for verb in words_of(game).verbs))
)
"""Those of every game too, for the manual."""
