"""What the status line says, and what the header says of those who are not playing."""

from engine.hub import Phase, Update
from engine.presentation.narration.events import status, waiting
from engine.presentation.narration.overview import names_at
from engine.presentation.narration.ways_in import is_it_really
from engine.presentation.session.playback import Playback
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls


def status_of(
    playback: Playback, shown: Update, lang: Language, controls: Controls = Controls.KEYS
) -> str:
    table, place, says = shown.table, shown.place, _of_the_table(playback, shown, lang, controls)
    requests = table.requests if table else ()
    if requests and table and table.host and any(each.name == place.name for each in requests):
        return lang.tr("Waiting for {name} to agree that the seat is yours.", name=table.host)
    if place.seats or table is None or table.phase is not Phase.PLAYING:
        return says
    if place.queued and controls is Controls.TOUCH:
        return says  # A page has a place of its own for why.
    if place.queued:
        return f"{lang.tr('You watch, and play the next game.')} {says}"
    return f"{lang.tr('You are watching.')} {says}"


def onlookers(queue: tuple[str, ...], watchers: tuple[str, ...], lang: Language) -> tuple[str, ...]:
    """By name and then, for where names do not fit, by number. Empty if there are none."""
    if not (count := len(queue) + len(watchers)):
        return ()
    names = [lang.tr("Next game: {names}", names=queue)] if queue else []
    names += [lang.tr("Watching: {names}", names=watchers)] if watchers else []
    return " · ".join(names), lang.trn("{n} watching", "{n} watching", count)


def _of_the_table(playback: Playback, shown: Update, lang: Language, controls: Controls) -> str:
    table = shown.table
    if table and table.requests and shown.place.is_host:
        request = table.requests[0]
        question = is_it_really(request, lang)
        if controls is Controls.TOUCH:
            return question
        return f"{question} {lang.tr('Press Tab to answer.')}"
    if table is None or table.hold or playback.beat is None:
        return status(shown, lang, controls)
    if playback.outcome:
        return lang.tr("The game is over.")
    if playback.is_opening:
        return lang.tr("The game begins.")
    if aside := words_of(table.game).meanwhile(playback.beat.event, names_at(table), lang):
        return aside
    if not playback.movers:
        return waiting(shown, lang)
    if len(playback.movers) > 1:
        return lang.tr("Everyone chooses at once.")
    return lang.tr("{name} is playing.", name=table.seats[playback.movers[0]].name)
