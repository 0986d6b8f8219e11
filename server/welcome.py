"""What `serve` prints when it is ready: the lines that whoever runs it needs to pass on."""

import shlex
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from engine.presentation.links.qr import qr_code
from engine.presentation.links.venue import Venue
from server.gateway.addresses import Reach, is_behind_windows

_MANUAL = '"From far away" in docs/running-a-server.md.'
_BLACK_ON_WHITE, _PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
_FOR_A_DARK_SCREEN = str.maketrans(" ▀▄█", "█▄▀ ")


class Page(NamedTuple):
    url: str
    reach: Reach
    port: int
    """The one we listen on."""
    is_proxied: bool = False
    has_moved: bool = False
    """The usual port was taken."""
    at_home: str = ""
    """The same page from this machine's own network, if `url` is a public address."""


def welcome(venue: Venue, reach: Reach, port: int) -> Iterator[str]:
    """`port` is the one we listen on."""
    yield f"Tavolata is listening on port {port}. Play, or send this line to friends:"
    yield f"\n    {venue.line()}\n"
    if reach is Reach.MACHINE and is_behind_windows():
        yield "That works only on this machine: WSL 2 keeps its ports from the network."
        yield 'For friends, see "Windows" in docs/running-a-server.md, or use a tunnel.'
    elif reach is Reach.MACHINE:
        yield "That works only on this machine. For friends, leave out --host and join a network."
    elif reach is Reach.NETWORK:
        yield "That works only on this network. For friends elsewhere, have your router"
        yield f"forward TCP port {port} to this machine, and give --public-address."
    elif venue.port == port:
        yield f"If there is a firewall, open TCP port {port} in it."
    else:
        yield f"TCP port {venue.port} at that address must lead to port {port} on this machine."
    yield f"\nHost key: {venue.fingerprint}"


def welcome_to_page(page: Page, *, in_colour: bool) -> Iterator[str]:
    moved = ", since the usual one was taken" if page.has_moved else ""
    if page.reach is Reach.WORLD and not page.is_proxied:
        yield from _not_for_the_internet(page, moved)
        return
    yield f"\nThe page is on port {page.port}{moved}. For phones, send this link or show the code:"
    yield f"\n    {page.url}/\n"
    if sys.getfilesystemencoding() == "utf-8":
        for row in qr_code(f"{page.url}/").half_blocks():
            shown = (
                f"{_BLACK_ON_WHITE}{row}{_PLAIN}"
                if in_colour
                else row.translate(_FOR_A_DARK_SCREEN)
            )
            yield f"    {shown}"
        yield ""
    if page.is_proxied and page.url.startswith("http://") and page.reach is Reach.WORLD:
        yield "Over plain HTTP, whoever is on the way can read cards, talk and cookies."
        yield "The internet is served it only if --web-url begins with http://."
    if page.is_proxied:
        yield f"Your proxy or tunnel must lead to port {page.port}, and --web-url be its address."
    else:
        place = "machine" if page.reach is Reach.MACHINE else "network"
        yield f"It works only on this {place}. To play from abroad, see\n{_MANUAL}"


def _not_for_the_internet(page: Page, moved: str) -> Iterator[str]:
    yield f"\nThe page is on port {page.port}{moved}, and opens only from private networks:"
    yield f"\n    {page.url}/\n"
    if page.at_home:
        yield f"On this network it is also at {page.at_home}/"
    yield "On the internet, plain HTTP would show cards, talk and cookies to others."
    yield f"For phones there, put HTTPS in front: see {_MANUAL}"
    yield f"To serve it unencrypted all the same, add --web-url {page.url}"


def moderating(here: Venue, operator_key: Path | None, listed: int, file: Path) -> str:
    if operator_key:
        key = f"ssh -i {shlex.quote(str(operator_key))}"
        return f"Moderate: {here.line('mod').replace('ssh', key, 1)}"
    if listed:
        return f"Moderate: {here.line('mod')}"
    return f"Nobody can moderate until you add a public key to {file}"
