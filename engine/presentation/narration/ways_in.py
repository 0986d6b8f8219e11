"""The ways to a table, as messages to copy: its invitation, a personal one, and the way back."""

from engine.hub import Invitation, TableView, Update
from engine.presentation.links.venue import Venue
from engine.presentation.words.language import Language
from engine.presentation.words.lines import CopyLine


def invitation(table: TableView, venue: Venue | None, lang: Language) -> list[str]:
    """A message to copy."""
    if venue is None:
        return [lang.tr("This game is on this computer alone, so it has no invitation.")]
    game = table.game.title
    if link := venue.link(table.code):
        opening = [lang.tr("Come and play {game}! Open this link:", game=game), CopyLine(link)]
        opening.append(lang.tr("Or paste this line into a terminal:"))
    else:
        opening = [lang.tr("Come and play {game}! Paste this line into a terminal:", game=game)]
    return [*opening, *_by_ssh(table.code, venue, lang)]


def personal_invitation(
    table: TableView, kept: Invitation, venue: Venue, lang: Language
) -> list[str]:
    hello = lang.tr(
        "{name}, come and play {game}! A seat is kept for you.",
        name=kept.name,
        game=table.game.title,
    )
    if link := venue.link(kept.secret):
        opening = [hello, CopyLine(link), lang.tr("Or paste this line into a terminal:")]
    else:
        opening = [hello, lang.tr("Paste this line into a terminal:")]
    return [*opening, *_by_ssh(kept.secret, venue, lang)]


def _by_ssh(user: str, venue: Venue, lang: Language) -> list[str]:
    in_an_app = lang.tr(
        "In a phone app: host {host}, port {port}, user {code}",
        host=venue.host,
        port=venue.port,
        code=user,
    )
    return [
        CopyLine(venue.line(user)),
        *([] if venue.link() else [in_an_app]),
        lang.tr("If it asks whether to trust the server, answer yes; there is no password."),
        lang.tr("The server's fingerprint: {fingerprint}", fingerprint=venue.fingerprint),
    ]


def rejoin(update: Update, venue: Venue | None, lang: Language) -> list[str]:
    """How to get this seat back. Empty without a seat."""
    place = update.place
    if venue is None or update.table is None or not (place.seats or place.queued):
        return []
    if place.secret is None:
        return [lang.tr("Your seat is kept. To come back to it, connect again as you did now.")]
    link = venue.link(place.secret)
    return [
        lang.tr("This line brings you back to your seat. It is a secret: keep it to yourself."),
        CopyLine(venue.line(place.secret)),
        *([lang.tr("In a browser, this link does the same:"), CopyLine(link)] if link else []),
    ]


def coming_back(name: str, lang: Language) -> str:
    """For a guest who goes by the name of an empty seat."""
    return lang.tr(
        "Are you {name}, coming back? To get your seat back, type: seat {name}", name=name
    )
