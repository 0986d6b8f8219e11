"""Nothing is lost without a word, and a page that cannot connect says why."""

import re

import pytest
from playwright.async_api import expect

from tests.support.phones import guest, host, say, sit_down
from tests.support.ssh import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

WAKE = "dispatchEvent(new Event('online'))"


def without(pattern, put=b""):
    return lambda data: re.sub(pattern, put, data)


async def test_talk_on_a_dead_connection_is_said_once_and_a_command_comes_back(
    house, network, devices
):
    anna, code = await host(house)
    bruno = await guest(devices, f"{network.url}/{code}", "Bruno")
    await bruno.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            if (text.includes("arrivato")) this.onmessage = null;
            send.call(this, text);
        };
    }""")
    await say(bruno, "arrivato")
    await anna.wait_for("Bruno: arrivato")
    network.fall_silent()
    await say(bruno, "perso")
    await say(bruno, "/sitout")
    await bruno.evaluate(WAKE)
    await anna.wait_for("Bruno: perso")
    await expect(bruno.locator("#talk p")).to_have_text(["Bruno: arrivato", "Bruno: perso"])
    await expect(bruno.locator("#toast")).to_contain_text("That was not sent")
    assert (anna.text.count("arrivato"), "sits this game out" in anna.text) == (1, False)

    network.cut()
    await bruno.reload()
    await expect(bruno.locator("#say")).to_have_value("/sitout")


async def test_a_proxy_that_spoils_the_socket_is_named_on_the_page_and_in_the_log(
    house, network, devices, caplog
):
    network.rewrite = without(rb"Upgrade: websocket\r\n")
    page = await devices.phone(network.url, locale="it-IT")
    await expect(page.locator("#banner")).to_contain_text("WebSocket")
    assert caplog.text.count("Upgrade and Connection") == 1

    network.rewrite = without(rb"(Host: [\d.]+):\d+", rb"\1")
    await page.evaluate(WAKE)
    await expect(page.locator("#banner")).to_contain_text("non riconosce questo indirizzo")
    assert caplog.text.count("pass Host on with its port") == 1

    network.rewrite = bytes
    await page.evaluate(WAKE)
    await expect(page.locator("#welcome")).to_be_visible()
    await expect(page.locator("#banner")).to_be_empty()


async def test_with_no_cookies_a_reload_keeps_my_seat_even_at_a_locked_table(
    house, network, devices
):
    network.rewrite = without(rb"Cookie: .*\r\n")
    anna, code = await host(house)
    nonna = await devices.phone(f"{network.url}/{code}")
    await expect(nonna.locator("#toast")).to_contain_text("keeps no cookies")
    await sit_down(nonna, "Nonna")
    await anna.ask("lock", "locked")
    await nonna.get_by_role("button", name="Menu").tap()
    await expect(nonna.get_by_role("dialog")).to_be_visible()
    await nonna.reload()
    await expect(nonna.locator(".guest.me")).to_contain_text("Nonna")
    await until(lambda: house.web.sockets == 1)
    await expect(nonna.locator(".guest")).to_have_count(2)
