"""What the status line says."""

from engine.hub.views import Update
from tui.felt.playback import Playback
from tui.language import Language
from tui.narration import status


def status_of(playback: Playback, shown: Update, lang: Language) -> str:
    table = shown.table
    if table and table.requests and shown.place.is_host:
        request = table.requests[0]
        return lang.tr("Is {name} really {seat}? y/n", name=request.name, seat=request.seat)
    if table is None or table.hold or playback.beat is None:
        return status(shown, lang)
    if playback.outcome:
        return lang.tr("The game is over.")
    if not playback.movers:
        return lang.tr("The game begins.")
    if len(playback.movers) > 1:
        return lang.tr("Everyone chooses at once.")
    return lang.tr("{name} is playing.", name=table.seats[playback.movers[0]].name)
