"""Which port the page gets, and what `serve` says of it."""

import re
import socket

import pytest
import segno

from engine.phrases import phrase
from engine.presentation.links.qr import qr_code
from server.gateway.addresses import Reach
from server.gateway.gateway import Gateway
from server.web import listener
from server.web.context import WebContext
from server.welcome import Page, welcome_to_page
from tests.support.ssh import HOST

LINK = "http://play.example.org"


async def test_a_taken_port_gives_way_to_a_free_one_which_is_remembered(server, monkeypatch):
    memory = server.folder / "web_port"

    async def start():
        gateway = Gateway(server.hub, server.gateway.limits)
        web = listener.WebListener(WebContext(gateway, server.web.context.limits))
        await web.start_anywhere(HOST, memory)
        await gateway.shutdown(phrase("The server is stopping."))
        return web.port

    with socket.create_server((HOST, 0)) as taken:
        usual = taken.getsockname()[1]
        monkeypatch.setattr(listener, "USUAL_PORT", usual)
        moved = await start()
    assert await start() == moved != usual
    memory.write_text("spoilt")
    assert await start() == usual


@pytest.mark.parametrize(
    ("page", "told"),
    [
        (Page(LINK, Reach.NETWORK, 8222), "only on this network. To play from abroad"),
        (Page(LINK, Reach.WORLD, 8222), f"all the same, add --web-url {LINK}"),
        (Page(LINK, Reach.WORLD, 8222, at_home="http://10.0.0.2"), "also at http://10.0.0.2/"),
        (Page(LINK, Reach.WORLD, 8222, is_proxied=True), "can read cards, talk and cookies"),
        (Page(LINK, Reach.MACHINE, 8222, is_proxied=True), "must lead to port 8222"),
        (Page(LINK, Reach.WORLD, 4711, has_moved=True), "4711, since the usual one was taken"),
    ],
)
def test_the_welcome_says_how_far_the_link_works(page, told):
    text = "\n".join(welcome_to_page(page, in_colour=False))
    assert (f"{LINK}/" in text, told in text, "\x1b" in text) == (True, True, False)


def test_both_drawings_of_a_qr_code_are_its_dark_modules():
    rows = segno.make_qr(LINK, error="L", mask=2).matrix
    dark = {(x + 2, y + 2) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell}
    code = qr_code(LINK)
    assert dark == {
        (x, 2 * y + half)
        for y, line in enumerate(code.half_blocks())
        for x, block in enumerate(line)
        for half, blocks in enumerate(("▀█", "▄█"))
        if block in blocks
    }
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)v1h-\3z", code.svg_path())]
    assert dark == {(x + step, y) for x, y, width in runs for step in range(width)}
