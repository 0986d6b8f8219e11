"""What a table plays, in sentences: its terms, its settings and its rules."""

from typing import Any, NamedTuple

from engine.games import AnyGame, counts
from engine.games.protocol import Setting
from engine.games.settings import read_choice
from engine.hub import SPEED, Phase, TableView, options_for
from engine.money import Money
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Section


class Terms(NamedTuple):
    game: str
    """Its name and what it is played for, as a heading."""
    pace: str

    def __str__(self) -> str:
        return f"{self.game}. {self.pace}"


def terms(table: TableView, lang: Language) -> Terms:
    speed = next(c for c in SPEED.choices if c.value == table.options.speed).label
    game = f"{table.game.title}: {words_of(table.game).terms(table.rules, lang)}"
    if table.timer is None:
        return Terms(game, lang.tr("Speed: {speed}, with no timer.", speed=speed))
    pace = lang.trn(
        "Speed: {speed}, with {n} second to move.",
        "Speed: {speed}, with {n} seconds to move.",
        table.timer,
        speed=speed,
    )
    return Terms(game, pace)


def settings(table: TableView, lang: Language) -> list[str]:
    """Every setting as it would be typed, with what it means and what else it can be."""
    lines = []
    for setting in (*table.game.settings, *options_for(table.game)):
        line = f"{setting.name}={_value(setting, table, lang)}. {lang.say(setting.help)}"
        if choices := [choice.value for choice in setting.choices]:
            line += " " + lang.tr("It can be {choices}.", choices=lang.one_of(choices))
        lines.append(line)
    if table.phase is Phase.WAITING:
        players = counts.filled(table.game, len(table.seats))
        seconds = table.game.expected_seconds(table.rules, players) * table.options.speed.tempo
        lines.append(length(seconds, players, lang))
    return lines


def length(seconds: float, players: int, lang: Language) -> str:
    """About how long a game will last, and for how many players that is reckoned."""
    minutes = round(seconds / 60)
    if minutes < 1:
        return lang.tr("A game for {players} lasts less than a minute.", players=players)
    if minutes >= 120:
        hours = round(minutes / 60)
        return lang.tr(
            "A game for {players} lasts about {hours} hours.", players=players, hours=hours
        )
    rounded = minutes if minutes < 15 else 5 * round(minutes / 5)
    return lang.trn(
        "A game for {players} lasts about {n} minute.",
        "A game for {players} lasts about {n} minutes.",
        rounded,
        players=players,
    )


def rules(game: AnyGame, chosen: Any, lang: Language) -> list[Section]:
    """As a table plays them; or, with None, as a table of ten with the usual settings would."""
    return words_of(game).rules(chosen or game.rules({}, counts.filled(game, 10)), lang)


def in_force(setting: Setting, rules: Any, lang: Language) -> str:
    """The amount or the number that some rules hold for a setting."""
    value = getattr(rules, setting.name)
    if not setting.money:
        return str(value)
    return lang.money(Money(value, rules.currency)) if value else lang.tr("none")


def _value(setting: Setting, table: TableView, lang: Language) -> str:
    typed = "" if setting.money else table.settings.get(setting.name) or setting.default
    if setting.choices:
        return read_choice(setting, typed)
    return typed or in_force(setting, table.rules, lang)
