"""The ways to a table, as messages to copy: its invitation, a personal one, and the way back."""

from engine.hub import Invitation, SeatRequest, TableView, Update
from engine.presentation.links.venue import Venue
from engine.presentation.words.language import Language
from engine.presentation.words.lines import CopyLine, SmallPrint
from engine.text.matching import answers_to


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
    lines = [*opening, *_by_ssh(table.code, venue, lang)]
    if table.lasts_until is None or table.options.public:
        return lines
    until = lang.day(table.lasts_until)
    return [*lines, SmallPrint(lang.tr("If nobody comes, it lasts until {date}.", date=until))]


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


def rejoin(update: Update, venue: Venue | None, lang: Language, secret: str = "") -> list[str]:
    """How to come back. Empty for one who is only watching, unless they ask and give `secret`."""
    place = update.place
    if venue is None or update.table is None:
        return []
    if place.secret is None:
        is_placed = place.seats or place.queued
        as_now = lang.tr("Your seat is kept. To come back to it, connect again as you did now.")
        return [*[as_now] * bool(is_placed), *(_by_secret(secret, venue, lang) if secret else ())]
    return _by_secret(place.secret, venue, lang)


def _by_secret(secret: str, venue: Venue, lang: Language) -> list[str]:
    link = venue.link(secret)
    return [
        lang.tr("This line brings you back to your seat. It is a secret: keep it to yourself."),
        CopyLine(venue.line(secret)),
        *([lang.tr("In a browser, this link does the same:"), CopyLine(link)] if link else []),
    ]


def coming_back(name: str, lang: Language) -> str:
    """For a newcomer who goes by the name of a member who is not here."""
    return lang.tr(
        "Are you {name}, coming back? To get your seat back, type: seat {name}", name=name
    )


def is_it_really(request: SeatRequest, lang: Language) -> str:
    """What the host is asked."""
    if answers_to(request.seat, request.name):
        return lang.tr("Somebody says that they are {seat}. Is it so?", seat=request.seat)
    return lang.tr("Is {name} really {seat}?", name=request.name, seat=request.seat)
