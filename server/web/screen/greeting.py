"""What a page says before anyone has sat down."""

from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from server.web.destination import Destination


def greeting(destination: Destination, lang: Language, *, by_name: bool = True) -> tuple[str, str]:
    """A heading, and a sentence to go under it."""
    preview = destination.preview
    if preview is None or preview.game is None:
        return lang.tr("Pull up a chair"), lang.tr("Card games for the whole family, near or far.")
    game, tagline = preview.game.title, lang.say(words_of(preview.game).tagline)
    if preview.name and by_name:
        heading = lang.tr(
            "{name}, we have kept you a seat for {game}", name=preview.name, game=game
        )
        return heading, tagline
    come = lang.tr("Come and play {game}!", game=game)
    return (preview.title, come) if preview.title and by_name else (come, tagline)
