"""The small questions asked at a table."""

from functools import partial

from engine.hub import Phase
from engine.phrases import phrase
from engine.presentation.narration import shuffles
from engine.presentation.narration.events import REACTIONS
from engine.presentation.session.dialog_kinds import Item, Menu, Question, Reply, hang_up, nothing
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls


def react(session: Session) -> Menu:
    items = [
        Item(session.lang.say(words), partial(session.visitor.react, reaction), key=str(number))
        for number, (reaction, words) in enumerate(REACTIONS.items(), 1)
    ]
    return Menu(phrase("React"), lambda: items, slim=True)


def cut(session: Session) -> Question | None:
    table, lang = session.visitor.current.table, session.lang
    if table is None:
        return None
    why = lang.tr("Type any few words: they change the shuffle, so nobody can stack the deck.")
    intro = f"{why}\n\n{shuffles.commitment(table, lang)}"
    return Question(phrase("Cut the deck"), intro, session.visitor.cut)


def add(session: Session) -> Question:
    if session.controls is Controls.TOUCH:
        intro = session.lang.tr(
            "Who else plays on this device? The buttons act for whoever is due."
        )
    else:
        intro = session.lang.tr("Who else is at this keyboard? The keys act for whoever is due.")
    return Question(phrase("Add a person here"), intro, session.visitor.add)


def leave_game(session: Session) -> Menu | Reply:
    now, tr = session.situation, session.lang.tr
    if now.phase is None:
        return hang_up()
    is_playing = now.phase is Phase.PLAYING
    if not (now.online or is_playing):
        out, back = tr("Quit"), tr("To the lobby")
    elif not now.online:
        out, back = tr("Quit, and keep this game"), tr("Give up this game")
    elif now.seated:
        out, back = tr("Leave, and keep my seat"), tr("Give up my seat for good")
    else:
        out, back = tr("Leave"), tr("To the lobby")
    items = [
        Item(out, hang_up, key="y", other_key="q"),
        Item(back, session.visitor.leave, key="g"),
        Item(tr("Stay"), nothing, key="n"),
    ]
    return Menu(
        phrase("Leave the game?") if is_playing else phrase("Leave the table?"), lambda: items
    )
