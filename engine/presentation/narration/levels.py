"""The levels of bot, as they are said and typed, and a person's record against them."""

from collections.abc import Iterator, Sequence

from engine.bots import Level, has_levels
from engine.games import GAMES, AnyGame
from engine.games.settings import fold
from engine.hub import Score
from engine.phrases import phrase
from engine.presentation.words.language import Language

LEVELS = {
    Level.BEGINNER: phrase("beginner"),
    Level.REGULAR: phrase("regular"),
    Level.EXPERT: phrase("expert"),
}
ABOUT = {
    Level.BEGINNER: phrase("remembers nothing"),
    Level.REGULAR: phrase("has sound habits"),
    Level.EXPERT: phrase("remembers every card"),
}
_TYPED = {
    Level.BEGINNER: "beginner beginners easy principiante principianti facile",
    Level.REGULAR: "regular regulars normal medium normale normali medio medi",
    Level.EXPERT: "expert experts hard esperto esperta esperti difficile",
}
_BY_WORD = {word: level for level, words in _TYPED.items() for word in words.split()}


def split_level(text: str) -> tuple[str, Level | None]:
    """The text without the level that it names, in either language; and that level."""
    words = text.replace(",", " ").split()
    for place, word in enumerate(words):
        if level := _BY_WORD.get(fold(word).rstrip(".")):
            return " ".join(words[:place] + words[place + 1 :]), level
    return text, None


def needless(game: AnyGame, level: Level | None, lang: Language) -> list[str]:
    """What to tell someone who names a level where there are none."""
    if level is None or has_levels(game):
        return []
    return [lang.tr("{game} has only one kind of bot, whatever the level.", game=game.title)]


def won(score: Score, lang: Language) -> str:
    return lang.tr("won {wins} of {games}", wins=score.wins, games=score.games)


def record(scores: Sequence[Score], lang: Language) -> Iterator[str]:
    """A sentence for each game that has been played against bots."""
    by_level = sorted(scores, key=lambda score: list(Level).index(score.level))
    for game in GAMES.values():
        mine = [each for each in by_level if each.game == game.name]
        if results := "; ".join(f"{lang.say(LEVELS[s.level])}, {won(s, lang)}" for s in mine):
            yield lang.tr("{game} against bots: {results}.", game=game.title, results=results)
