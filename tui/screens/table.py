"""The table: waiting room, game and result on one felt, and the keys that act there."""

from contextlib import suppress
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Input

from engine.games.protocol import Move, Prompt
from engine.hub import Phase, SeatView, Update, due_prompt
from engine.phrases import Refused
from engine.presentation.actions.action import Action
from engine.presentation.actions.menus import chosen
from engine.presentation.actions.offers import action_for, move_for
from engine.presentation.actions.table import ACTIONS, actions_at
from engine.presentation.dialogs import people
from engine.presentation.narration.overview import names_at
from engine.presentation.session.dialog_kinds import result_of
from engine.presentation.session.session import Session
from engine.presentation.session.situation import situation_of
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import Kind, Line
from tui.internals.app import PasteCut
from tui.screens.base import SessionApp, key_of
from tui.screens.box import DialogScreen
from tui.screens.stray_typing import Effect
from tui.screens.table_felt import TableFelt
from tui.screens.talk_line import TalkLine

_STEPS = {"left": -1, "up": -1, "shift+tab": -1, "right": 1, "down": 1, "tab": 1}
_AMOUNT_STEPS = {"less": -1, "more": 1}
_UNDONE_BY = {"wait": "ready", "pause": "resume"}


class TableScreen(Screen[None]):
    app: SessionApp
    AUTO_FOCUS = ""
    DEFAULT_CSS = "TableScreen { overflow: hidden; }"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._widget = TableFelt(session)
        self._felt = self._widget.felt
        session.playback = self._felt.playback
        self._attention = self._widget.attention
        self._talk = TalkLine(session, self._felt, self._attention, self.tell)
        self._told_to_wait: Prompt | None = None
        self._told_of_way_back = False
        self._invited = False
        self._undo: tuple[Action, float] | None = None
        """What ends the hold that a key has asked for, and when it asked."""

    def compose(self) -> ComposeResult:
        yield self._widget

    def on_mount(self) -> None:
        self.restyle()

    def on_screen_resume(self) -> None:
        self._widget.redraw()

    def on_screen_suspend(self) -> None:
        self._widget.redraw()  # It hands the seconds to the dialog in front.

    def receive(self, *updates: Update) -> None:
        self._widget.receive(*updates)
        update = updates[-1]
        if update.place.secret and not self._told_of_way_back:
            self._tell_of_way_back(update)
        if not self._invited and update.place.is_host and _shows_invitation(update):
            self._invited = True
            self.call_later(self._keep_table_for_friends)

    def tell(self, text: str, kind: Kind = Kind.ALERT) -> None:
        """A refusal, or any other line that is for this viewer alone."""
        self._felt.tell(tuple(Line(row, kind) for row in text.splitlines()))
        self._widget.redraw()

    def mark_talk_read(self) -> None:
        self._felt.log.unread = 0
        self._widget.redraw()

    def restyle(self) -> None:
        self._felt.look, self._felt.lang = self.app.look, self._session.lang
        self._widget.animated = self._session.visitor.preferences.animation
        self._felt.covers_by_hand = self._session.visitor.preferences.cover_by_hand
        self._widget.redraw()

    # Keys and clicks

    async def press(self, event: events.Key) -> bool:
        felt, key = self._felt, key_of(event)
        self._session.visitor.touch()
        self._attention.press(key, self.app.arrived_at)
        if felt.typing:
            await self._talk.press(self.app, felt.typing, event)
            self._widget.redraw()
            return True
        felt.dismiss()
        if key in _STEPS:
            self._step(_STEPS[key])
        elif key == "escape":
            felt.cursor = felt.peek = None
        elif key == "enter":
            await self._do(felt.cursor if felt.cursor in felt.footer_actions else "go")
        elif action := self._action_for(key):
            if action.name in _UNDONE_BY:
                self._undo = ACTIONS[_UNDONE_BY[action.name]], self.app.arrived_at
            await self._do(action.name, event.character or key)
        self._widget.redraw()
        return True

    async def on_click(self, event: events.Click) -> None:
        self._session.visitor.touch()
        self._attention.press("click", self.app.arrived_at)
        at = event.screen_x, event.screen_y
        clicked = None if self._felt.cover_at(*at) else self._felt.clicked(*at)
        self._felt.dismiss()
        if isinstance(clicked, Move):
            await self._move(clicked)
        elif isinstance(clicked, SeatView):
            self.app.open(people.one_person(self._session, clicked.name))
        else:
            await self._do(clicked)
        self._widget.redraw()

    def on_paste(self, event: events.Paste) -> None:
        """A paste is something to say, and never keys."""
        if not (self._felt.typing or self._talk.open()).insert(event.text):
            self.post_message(PasteCut())
        self._widget.redraw()

    def _action_for(self, key: str) -> Action | None:
        """A move is looked up in the game as it stands. All else waits for the beats to play."""
        playback, online = self._felt.playback, self._session.venue is not None
        action = action_for(key, situation_of(playback.latest, online=online))
        if action is None or not (action.verb or action.answers_turn):
            action = action_for(key, situation_of(playback.shown, online=online))
        return action

    def _is_unseen(self, action: Action) -> bool:
        """Whether it answers a claim or a request that came too late for this press."""
        latest, online = self._felt.playback.latest, self._session.venue is not None
        now, seen = (situation_of(each, online=online) for each in (latest, self._attention.seen))
        return action.is_offered(now) and not action.is_offered(seen)

    async def _do(self, name: str | None, key: str = "") -> None:
        if name is None:
            return
        self._felt.cursor = None
        if name == "talk":
            begun, opener = ("/", "") if key == "/" else ("", key)
            self._talk.open(begun, opener, self.app.arrived_at)
        elif name == "send":
            await self._talk.send(self.app)
        elif name == "cancel":
            self._talk.close()
        elif name in _AMOUNT_STEPS:
            self._step(_AMOUNT_STEPS[name])
        elif name == "request":
            self.app.present(people.seat_request(self._session))
        elif name == "card":
            self._peek()
        elif not (action := actions_at(self._session.situation.game)[name]).answers_turn:
            if not self._is_unseen(action):
                await self.app.attempt(chosen(self._session, action))
        elif prompt := self._prompt:
            await self._move(move_for(action, key.lower(), prompt, self._felt.choice))

    def _step(self, step: int) -> None:
        """The arrows choose an amount or a card if there is a choice, and otherwise a key."""
        felt, prompt = self._felt, self._felt.prompt
        if prompt and (amounts := prompt.amounts):
            move = felt.choice or prompt.moves[0]
            amount = (move.target or 0) + step * amounts.step
            felt.choice, felt.cursor = Move(move.verb, amount) if amount in amounts else move, None
        elif prompt and prompt.moves[0].target is not None:
            moves = sorted(prompt.moves, key=lambda move: move.target or 0)
            at = moves.index(felt.choice or prompt.moves[0]) + step
            felt.choice, felt.cursor = moves[at % len(moves)], None
        elif names := felt.footer_actions:
            at = names.index(felt.cursor) + step if felt.cursor in names else min(step, 0)
            felt.cursor = names[at % len(names)]

    # Moves

    @property
    def _prompt(self) -> Prompt | None:
        return due_prompt(self._felt.playback.latest.place.prompts)

    async def _move(self, move: Move) -> None:
        prompt = self._prompt
        if prompt is None or move.verb not in {each.verb for each in prompt.moves}:
            return
        if prompt in self._attention.seen.place.prompts:
            self._felt.peek = None
            self._attention.answer()
            await self.app.attempt(partial(self._session.visitor.move, prompt, move))
        elif self._felt.prompt and prompt != self._told_to_wait:
            self._told_to_wait = prompt
            self.tell(self._session.lang.tr("That was too soon: have a look, then press again."))

    def _peek(self) -> None:
        """At a shared keyboard: show the hand of whoever is due, or hide it again.

        One player's own is in view already, so they are told what it means.
        """
        felt, prompt, shown = self._felt, self._felt.prompt, self._session.shown
        if shown.table and len(shown.place.seats) == 1:
            words, names = words_of(shown.table.game), names_at(shown.table)
            self.tell("\n".join(words.secrets(shown.view, names, self._session.lang)), Kind.TABLE)
        elif felt.peek is not None:
            felt.peek = None
        elif prompt:
            felt.peek = self._session.visitor.peek(prompt.seat)
        else:
            self.tell(self._session.lang.tr("Each of you can look on your own turn."))

    # What `StrayTyping` asks

    @property
    def takes_keys(self) -> bool:
        return self.is_active and not self._felt.typing

    def effect_of(self, key: str) -> Effect:
        action = self._action_for(key)
        if action is None:
            return Effect.NONE
        if action.name in _UNDONE_BY:
            return Effect.HOLDS
        if action.name == "rejoin":  # A word that begins with its key must not flash the secret.
            shows = False
        else:
            shows = action.name == "card" or (action.opens is not None and action.verb is None)
        return Effect.SHOWS if shows else Effect.CHANGES

    def ignores(self, key: str) -> bool:
        dialog = self.app.screen
        if not isinstance(dialog, DialogScreen) or isinstance(dialog.focused, Input):
            return False
        keys = {each for item in dialog.items() for each in (item.key, item.other_key)}
        return key.lower() not in {"q", *keys}

    def point_at(self, key: str | None) -> None:
        action = self._action_for(key) if key else None
        self._felt.cursor = action.name if action else None
        self._widget.redraw()

    async def talk(self, begun: str, since: float) -> None:
        while isinstance(self.app.screen, DialogScreen):
            await self.app.pop_screen()
        self._felt.dismiss()
        self._felt.cursor = self._felt.peek = None
        self._talk.open(begun)
        undo, self._undo = self._undo, None
        if undo and undo[1] >= since:
            with suppress(Refused):  # The hold was refused, or somebody has ended it.
                await result_of(chosen(self._session, undo[0]))
        self._widget.redraw()

    # Arriving

    def _tell_of_way_back(self, update: Update) -> None:
        """Never the secret itself: this screen may be shared in a video call."""
        self._told_of_way_back, lang = True, self._session.lang
        if keys := ACTIONS["rejoin"].keys_in(situation_of(update, online=True)):
            how = lang.tr("Press {key} to see how to rejoin, if cut off.", key=lang.key(keys[0]))
            self._felt.note(Line(how, Kind.TABLE))
            self._widget.redraw()

    async def _keep_table_for_friends(self) -> None:
        if self._session.venue:
            with suppress(Refused):
                await self._session.visitor.invite()


def _shows_invitation(update: Update) -> bool:
    table = update.table
    return table is not None and table.phase is Phase.WAITING and not table.practice
