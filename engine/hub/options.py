"""The settings that any table has, whatever its game."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from engine.bots import has_levels
from engine.games.match import AnyGame
from engine.games.protocol import BadSetting, Choice, Setting
from engine.games.settings import YES_NO, check_names, read_choice, read_whole, read_yes
from engine.phrases import phrase
from engine.text.durations import read_duration

_LONGEST_TIMER = 3600


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def tempo(self) -> float:
        """What every pause is multiplied by."""
        return _TEMPOS[self]


_TEMPOS = {Speed.SLOW: 1.6, Speed.NORMAL: 1.0, Speed.FAST: 0.5, Speed.INSTANT: 0.0}


class Options(Struct, frozen=True):
    speed: Speed = Speed.NORMAL
    timer: int | None = 20
    public: bool = False
    lang: str | None = None
    hints: bool = True


SPEED = Setting(
    "speed",
    phrase("Speed"),
    phrase("How long the table dwells on each card or number."),
    "normal",
    (
        Choice("slow", phrase("slow")),
        Choice("normal", phrase("normal")),
        Choice("fast", phrase("fast")),
        Choice("instant", phrase("instant")),
    ),
)
TIMER = Setting(
    "timer", phrase("Timer"), phrase("Seconds before a move is made for you, or off."), ""
)
PUBLIC = Setting(
    "public", phrase("Public"), phrase("Listed in the lobby, for anyone to join."), "no", YES_NO
)
LANG = Setting(
    "lang",
    phrase("Language"),
    phrase("For those who have not chosen one of their own."),
    "auto",
    (
        Choice("auto", phrase("the server's")),
        Choice("en", phrase("English")),
        Choice("it", phrase("Italian")),
    ),
)
HINTS = Setting(
    "hints",
    phrase("Hints"),
    phrase("Whether a player may ask what an expert would do."),
    "yes",
    YES_NO,
)
TABLE_SETTINGS = (SPEED, TIMER, HINTS, LANG, PUBLIC)


def options_for(game: AnyGame) -> tuple[Setting, ...]:
    """Those of `TABLE_SETTINGS` that mean something at this game, with its own defaults."""
    timer = replace(TIMER, default=str(game.timer))
    return (SPEED, timer, *[HINTS] * has_levels(game), LANG, PUBLIC)


def tidy_settings(game: AnyGame, typed: Mapping[str, str]) -> dict[str, str]:
    """Check the table's and the game's settings together, and drop those left empty."""
    named = {name.strip().lower(): value.strip() for name, value in typed.items()}
    check_names(named, (*game.settings, *TABLE_SETTINGS))
    settings = {name: value for name, value in named.items() if value}
    read_options(game, settings)
    game.rules(game_settings(settings), None)
    return settings


def read_options(game: AnyGame, settings: Mapping[str, str]) -> Options:
    speed, timer, hints, lang, public = (settings.get(s.name, s.default) for s in TABLE_SETTINGS)
    return Options(
        Speed(read_choice(SPEED, speed)),
        _read_timer(timer) if timer else game.timer,
        read_yes(PUBLIC, public),
        read_lang(lang),
        read_yes(HINTS, hints),
    )


def read_lang(typed: str) -> str | None:
    code = read_choice(LANG, typed)
    return None if code == LANG.default else code


def game_settings(settings: Mapping[str, str]) -> dict[str, str]:
    ours = {setting.name for setting in TABLE_SETTINGS}
    return {name: value for name, value in settings.items() if name not in ours}


def table_settings(settings: Mapping[str, str]) -> dict[str, str]:
    return {each.name: settings[each.name] for each in TABLE_SETTINGS if each.name in settings}


def _read_timer(text: str) -> int | None:
    if text.lower() in {"off", "no", "spento"}:
        return None
    seconds = read_duration(text)
    try:
        return read_whole(TIMER, text if seconds is None else str(seconds), 1, _LONGEST_TIMER)
    except BadSetting:
        reason = phrase("The timer is off, or from 1 to {most} seconds.", most=_LONGEST_TIMER)
        raise BadSetting(reason, TIMER.name) from None
