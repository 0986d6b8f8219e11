"""The shuffle in sentences: its commitment, its cuts and its seed."""

from engine.hub import TableView
from engine.phrases import phrase
from engine.presentation.links.venue import Venue
from engine.presentation.words.language import Language
from engine.shuffle import sha256

RESTORED = phrase(
    "This game comes from a backup, so somebody may have seen its cards. The host can stop it."
)


def fairness(table: TableView, venue: Venue | None, lang: Language) -> list[str]:
    lines = [
        lang.tr("The deck is shuffled by a secret seed, fixed before anyone cuts."),
        commitment(table, lang),
        *(cut(number, each.name, each.words, lang) for number, each in enumerate(table.cuts, 1)),
    ]
    if not table.cuts:
        lines.append(lang.tr("Nobody has cut the deck."))
    lines += revealed(table, venue, lang) or [
        lang.tr("The seed is shown when the game ends. Its SHA-256 must be the commitment.")
    ]
    if table.is_restored:
        lines.append(lang.say(RESTORED))
    if table.evening.latest and (seed := table.evening.latest.stopped_seed):
        lines += stopped(seed, lang)
    return lines


def stopped(seed: str, lang: Language) -> list[str]:
    return [
        lang.tr("The seed of the game that was stopped: {seed}", seed=seed),
        lang.tr("Its SHA-256, to compare with that game's commitment: {hash}", hash=sha256(seed)),
    ]


def commitment(table: TableView, lang: Language) -> str:
    return lang.tr("The shuffle's commitment: {commitment}", commitment=table.commitment)


def cut(number: int, name: str, words: str, lang: Language) -> str:
    return lang.tr("Cut {number}, by {name}: “{words}”", number=number, name=name, words=words)


def revealed(table: TableView, venue: Venue | None, lang: Language) -> list[str]:
    """The seed and the way to the record, once the game is over."""
    if table.seed is None:
        return []
    lines = [lang.tr("The shuffle's seed: {seed}", seed=table.seed)]
    if venue:
        line = venue.record(table.game_id)
        lines.append(lang.tr("To fetch the record of this game: {line}", line=line))
    return lines
