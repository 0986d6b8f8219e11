"""The table: waiting room, game and result on one felt, and the keys that act there."""

from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from engine.games.protocol import Move, Prompt
from engine.hub import Phase, SeatView, Update, due_prompt
from engine.phrases import Refused
from engine.presentation.actions import menus
from engine.presentation.actions.offers import awaited
from engine.presentation.actions.table import ACTIONS, actions_at
from engine.presentation.dialogs import people
from engine.presentation.narration.overview import names_at
from engine.presentation.session.session import Session
from engine.presentation.session.situation import situation_of
from engine.presentation.tableau.choosing import is_for_a_card, obvious, stepped
from engine.presentation.words.game_words import words_of
from engine.presentation.words.lines import Kind, Line
from tui.felt.open_hands import BID
from tui.internals.app import PasteCut
from tui.screens.base import SessionApp, key_of
from tui.screens.table_felt import TableFelt
from tui.screens.talk_line import TOO_SOON, TalkLine

_T = TypeVar("_T")

_STEPS = {"left": -1, "up": -1, "less": -1, "right": 1, "down": 1, "more": 1}
_KEYS = {"enter": "space", "space": "space", "tab": "menu", "?": "rules"}


class TableScreen(Screen[None]):
    app: SessionApp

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

    def compose(self) -> ComposeResult:
        yield self._widget

    def on_mount(self) -> None:
        self.restyle()

    def on_screen_resume(self) -> None:
        if self.app.last_key == "enter":
            self._attention.send(self.app.arrived_at)
        self._widget.redraw()

    def on_screen_suspend(self) -> None:
        self._widget.redraw()  # It hands the seconds to the dialog in front.

    def receive(self, *updates: Update) -> None:
        update, before = updates[-1], self._felt.playback.latest.table
        table = update.table
        if table and before and (table.phase, table.hold) != (before.phase, before.hold):
            self._felt.cursor = None
        self._widget.receive(*updates)
        if update.place.secret and not self._told_of_way_back:
            self._tell_of_way_back()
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

    @property
    def is_typing(self) -> bool:
        return self._felt.typing is not None

    async def press(self, event: events.Key) -> bool:
        felt, key = self._felt, key_of(event)
        self._session.visitor.touch()
        self._attention.press(key, self.app.arrived_at)
        has_new_line = felt.typing and felt.typing.text and not felt.typing.selected
        if self._attention.is_enter_again and not has_new_line:
            return True
        if not await self._talk.takes(self.app, event):
            if key in _STEPS:
                self._step(_STEPS[key], is_down=key in ("up", "down"))
            elif key == "escape":
                felt.cursor = felt.choice = felt.peek = None
            else:
                await self._do(_KEYS.get(key))
        self._widget.redraw()
        return True

    async def on_click(self, event: events.Click) -> None:
        self._session.visitor.touch()
        self._attention.press("click", self.app.arrived_at)
        at = event.screen_x, event.screen_y
        clicked = None if self._felt.cover_at(*at) else self._felt.clicked(*at)
        self._felt.dismiss()
        prompt = self._felt.prompt
        if isinstance(clicked, Move):
            if prompt and is_for_a_card(prompt) and clicked != self._felt.choice:
                self._felt.choice = clicked  # A second click plays it.
            else:
                await self._move(clicked)
        elif isinstance(clicked, str) and clicked.startswith(BID):
            await self._bid(int(clicked.removeprefix(BID)))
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

    async def _do(self, name: str | None) -> None:
        match name:
            case None:
                pass
            case "space":
                await self._press_space()
            case "go":
                await self._play()
            case "less" | "more":
                self._step(_STEPS[name])
            case "talk" | "command":
                self._talk.open("/" if name == "command" else "")
            case "send":
                await self._talk.send(self.app)
            case "complete":
                self._talk.complete()
            case "cancel":
                self._talk.close()
            case "request":
                self.app.present(people.seat_request(self._session))
            case "card":
                self._peek()
            case "menu":
                actions = dict(actions_at(self._session.situation.game))
                actions["card"] = ACTIONS["card"]._replace(opens=lambda _: self._peek())
                self.app.open(menus.at_table(self._session, list(actions.values())))
            case _:
                action = actions_at(self._session.situation.game)[name]
                await self.app.attempt(menus.chosen(self._session, action))

    async def _press_space(self) -> None:
        """A move is made in the game as it stands. All else waits for the beats to play."""
        felt, online = self._felt, self._session.venue is not None
        chosen, felt.cursor = felt.cursor, None
        if chosen in felt.buttons:
            await self._do(chosen)
        elif awaited(self._session.situation) == "go":
            await self._play()
        elif self._session.situation.bidding:
            await self._bid()
        else:
            await self._do(awaited(situation_of(felt.playback.shown, online=online)))

    def _step(self, step: int, *, is_down: bool = False) -> None:
        """The arrows choose an amount or a move on my turn, and otherwise a button."""
        felt, name = self._felt, awaited(self._session.situation)
        prompt = felt.prompt if name == "go" else None
        if prompt and (amounts := prompt.amounts):
            move = felt.choice or prompt.moves[0]
            amount = (move.target or 0) + step * amounts.step
            felt.choice = Move(move.verb, amount) if amount in amounts else move
        elif prompt and is_for_a_card(prompt):
            if not self._is_covered:
                felt.choice = stepped(prompt, felt.choice, step, is_down=is_down)
        elif prompt:
            moves = sorted(prompt.moves, key=lambda move: move.target or 0)
            felt.choice = _beside(felt.choice or prompt.moves[0], moves, step)
        elif self._session.situation.bidding:
            self._widget.bidder.step(step)
        elif names := felt.buttons:
            felt.cursor = _beside(felt.cursor or name, names, step)

    # Moves

    @property
    def _prompt(self) -> Prompt | None:
        return due_prompt(self._felt.playback.latest.place.prompts)

    @property
    def _is_covered(self) -> bool:
        return len(self._session.shown.place.seats) > 1 and self._felt.peek is None

    async def _play(self) -> None:
        if (prompt := self._prompt) and (move := self._felt.choice or obvious(prompt)):
            await self._move(move)
        elif self._is_covered:
            # A Space too many must not show one player's cards to the last.
            attention = self._attention
            if self._felt.prompt in attention.seen.place.prompts and not attention.is_held:
                self._peek()
        elif self._felt.prompt:
            self.tell(self._session.lang.tr("Choose a card first: use ←→, or type its number."))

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
            self.tell(self._session.lang.say(TOO_SOON))

    async def _bid(self, clicked: int | None = None) -> None:
        """A key that is held down bids once."""
        if not self._attention.is_held:
            await self.app.attempt(partial(self._widget.bidder.bid, self.app.arrived_at, clicked))

    def _peek(self) -> None:
        """At a shared keyboard: show the hand of whoever is due, or hide it again.

        One player's own is in view already, so they are told what it means.
        """
        felt, prompt, shown = self._felt, self._felt.prompt, self._session.shown
        if shown.table and len(shown.place.seats) == 1:
            words, names = words_of(shown.table.game), names_at(shown.table)
            self.tell("\n".join(words.secrets(shown.view, names, self._session.lang)), Kind.TABLE)
        elif felt.peek is not None:
            felt.peek = felt.choice = None
        elif prompt:
            felt.peek = self._session.visitor.peek(prompt.seat)
        else:
            self.tell(self._session.lang.tr("Each of you can look on your own turn."))

    # Arriving

    def _tell_of_way_back(self) -> None:
        """Never the secret itself: this screen may be shared in a video call."""
        self._told_of_way_back = True
        how = self._session.lang.tr("To see how to rejoin if you are cut off: Tab, then j.")
        self._felt.note(Line(how, Kind.TABLE))
        self._widget.redraw()

    async def _keep_table_for_friends(self) -> None:
        if self._session.venue:
            with suppress(Refused):
                await self._session.visitor.invite()


def _beside(one: _T | None, among: list[_T], step: int) -> _T:
    at = among.index(one) + step if one is not None and one in among else min(step, 0)
    return among[at % len(among)]


def _shows_invitation(update: Update) -> bool:
    table = update.table
    return table is not None and table.phase is Phase.WAITING and not table.practice
