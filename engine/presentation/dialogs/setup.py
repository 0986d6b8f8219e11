"""The set-up form, made from whatever settings a game declares."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from engine.games import GAMES, AnyGame, counts
from engine.games.protocol import BadSetting, Setting
from engine.games.settings import read_choice, read_stake
from engine.hub import (
    LANG,
    PUBLIC,
    Phase,
    Presence,
    TableView,
    game_settings,
    options_for,
    read_options,
    table_settings,
)
from engine.money import Money
from engine.phrases import Refused, phrase
from engine.presentation.narration import choice, game_terms
from engine.presentation.session.dialog_kinds import Dialog
from engine.presentation.session.session import Session
from engine.presentation.words.game_words import words_of

GAME = "game"
"""The field that chooses the game, and with it the other fields."""
_STAKE = "stake"
_USUAL_COMPANY = 4


class Field(NamedTuple):
    name: str
    label: str
    help: str
    value: str
    choices: Mapping[str, str]
    """Labels by value. Empty where the value is typed."""


class Estimate(NamedTuple):
    """What follows from the form as it is filled in."""

    length: str
    placeholders: Mapping[str, str]
    """What each typed field stands for while it is empty."""


class SetUp(Dialog):
    """For a new table or, at one, for its next game. During a game the rules are left out."""

    def __init__(self, session: Session) -> None:
        table = session.visitor.current.table
        super().__init__(phrase("Set-up") if table else phrase("New table"))
        self._session = session
        self._phase = table.phase if table else None
        self._game = table.game if table else next(iter(GAMES.values()))
        self._drafts = {name: dict(last) for name, last in session.visitor.last_settings.items()}
        if table:
            self._drafts[table.game.name] = dict(table.settings)

    @property
    def tagline(self) -> str:
        game, say = self._game, self._session.lang.say
        fit = choice.fit(game, choice.people_at(self._session.visitor.current.table))
        return f"{say(words_of(game).tagline)} {say(choice.SEASONS[game.season])}, {say(fit)}."

    @property
    def button(self) -> str:
        tr = self._session.lang.tr
        if self._phase is None:
            return tr("Open the table")
        return tr("Play again") if self._phase is Phase.FINISHED else tr("Apply")

    def fields(self) -> list[Field]:
        fields = list(map(self._field, self._settings))
        if self._phase is not Phase.PLAYING:
            label, titles = self._session.lang.tr("Game"), {n: g.title for n, g in GAMES.items()}
            fields.insert(0, Field(GAME, label, self.tagline, self._game.name, titles))
        return fields

    def fill(self, name: str, value: str) -> None:
        """An empty value is the default, which also undoes what the table had before."""
        if name == GAME:
            ours, self._game = table_settings(self._typed), GAMES.get(value, self._game)
            self._typed.update(ours)
        elif setting := next((each for each in self._settings if each.name == name), None):
            self._typed[name] = "" if value == setting.default else value

    def estimate(self) -> Estimate | None:
        """None while the form cannot be read."""
        game, lang, table = self._game, self._session.lang, self._session.visitor.current.table
        seated = _next_company(table) if table else 0
        company = counts.filled(game, seated if seated >= game.min_players else _USUAL_COMPANY)
        typed = {name: value for name, value in self._completed().items() if value.strip()}
        try:
            tempo = read_options(game, typed).speed.tempo
            rules, players = _smallest_table(game, game_settings(typed), company)
        except Refused:
            return None
        return Estimate(
            game_terms.length(game.expected_seconds(rules, players) * tempo, players, lang),
            {
                setting.name: setting.default or game_terms.in_force(setting, rules, lang)
                for setting in self._settings
                if not setting.choices
            },
        )

    async def submit(self) -> None:
        """A `BadSetting` names the field at fault."""
        visitor, chosen = self._session.visitor, (self._game.name, self._completed())
        if (table := visitor.current.table) is None:
            await visitor.open_table(*chosen)
        elif self._phase is table.phase is Phase.FINISHED:
            await visitor.as_host.again(*chosen)
        else:
            await visitor.as_host.configure(*chosen)

    def _completed(self) -> dict[str, str]:
        """An empty amount that the stake has made impossible keeps its usual number of stakes."""
        game, typed = self._game, self._typed.copy()
        amounts = {setting.name: setting for setting in self._settings if setting.money}
        given = game_settings({name: value for name, value in typed.items() if value.strip()})
        try:
            game.rules(given, None)
        except BadSetting as refusal:
            name = refusal.setting or ""
            if name in amounts and name not in given and _STAKE in given:
                with suppress(Refused):
                    usual = game.rules({n: v for n, v in given.items() if n not in amounts}, None)
                    stake = read_stake(amounts[_STAKE], given[_STAKE], usual.currency)
                    amount = getattr(usual, name) // usual.stake * stake
                    typed[name] = self._session.lang.money(Money(amount, usual.currency))
        return typed

    @property
    def _typed(self) -> dict[str, str]:
        return self._drafts.setdefault(self._game.name, {})

    @property
    def _settings(self) -> list[Setting]:
        rules = () if self._phase is Phase.PLAYING else self._game.settings
        unused = () if self._session.venue else (LANG, PUBLIC)
        return [setting for setting in (*rules, *options_for(self._game)) if setting not in unused]

    def _field(self, setting: Setting) -> Field:
        say, value = self._session.lang.say, self._typed.get(setting.name) or setting.default
        if setting.choices:
            try:
                value = read_choice(setting, value)
            except BadSetting:  # Remembered from a release that had other choices.
                del self._typed[setting.name]
                value = setting.default
        choices = {each.value: say(each.label) for each in setting.choices}
        return Field(setting.name, say(setting.label), say(setting.help), value, choices)


async def set_up(session: Session) -> SetUp:
    if session.situation.counting_down:
        # Or the next game would start while the form is filled in.
        await session.visitor.as_host.pause()
    return SetUp(session)


def _next_company(table: TableView) -> int:
    """A rematch skips absentees, and gives each late arrival a bot's seat or else a new one."""
    if table.phase is not Phase.FINISHED:
        return len(table.seats)
    seated = [seat.presence for seat in table.seats]
    return seated.count(Presence.HERE) + max(seated.count(Presence.BOT), len(table.queue))


def _smallest_table(game: AnyGame, settings: Mapping[str, str], fewest: int) -> tuple[Any, int]:
    """The rules for the smallest company that these settings suit, and its size."""
    game.rules(settings, None)
    for players in (count for count in game.player_counts[:-1] if count >= fewest):
        with suppress(Refused):
            return game.rules(settings, players), players
    return game.rules(settings, game.max_players), game.max_players
