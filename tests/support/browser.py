"""Real Chromium, as a touch phone, on the test's own event loop.

async def test_it(server, chromium):
    anna = await chromium.phone(server.url + "/" + code, locale="it-IT")   # a Playwright page
"""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tests.support.ssh import HOST, PATIENCE, ROOT, missing

LAN_HOST = "tavolata.test"
"""Loopback under a name that the browser trusts no more than it would 192.168.1.5."""

# The headless shell is the same engine with no windows to make, and so takes less CPU.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Each context would start three more renderers, for an address bar that nobody sees. This list
# replaces Playwright's own, so it repeats the entries that keep the browser off the network.
_UNWANTED = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI WebUIReloadButton
    PreloadTopChromeWebUI SpareRendererForSitePerProcess
    AimEnabled HttpsUpgrades HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter
    NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch Translate
"""
_FLAGS = [
    "--disable-features=" + ",".join(_UNWANTED.split()),
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} {HOST}",
]

expect.set_options(timeout=PATIENCE * 1000)


_SETTLING = re.search(r"SETTLING_MS = (\d+)", (ROOT / "web/js/taps.js").read_text())[1]
# It wraps a fake clock's timeouts too, and forgets where a finger came down.
_HURRY = """{
  const hurried = (wait) => (then, ms, ...rest) => ms === %s ? then() : wait(then, ms, ...rest);
  let wait = hurried(setTimeout);
  const set = (other) => { wait = hurried(other); };
  Object.defineProperty(window, "setTimeout", { get: () => wait, set });
  addEventListener("click", () => dispatchEvent(new Event("pointercancel")), true);
}""".replace("%s", _SETTLING)


class Chromium:
    def __init__(self, browser):
        self.browser = browser
        self.errors = []
        """Uncaught exceptions, and whatever the Content-Security-Policy blocked."""

    async def phone(self, url=None, size=(390, 844), **options):
        """A page with cookies of its own. For a second tab: `await page.context.new_page()`."""
        return await self.desktop(url, size, **{"is_mobile": True, "has_touch": True, **options})

    async def desktop(self, url=None, size=(1280, 800), *, hurried=True, **options):
        """A `hurried` page takes a tap on a control at once, without letting it settle."""
        viewport = {"width": size[0], "height": size[1]}
        context = await self.browser.new_context(viewport=viewport, **{"locale": "en-GB"} | options)
        context.set_default_timeout(PATIENCE * 1000)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        context.on("console", self._logged)
        if hurried:
            await context.add_init_script(_HURRY)
        page = await context.new_page()
        if url:
            await page.goto(url)
        return page

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


@asynccontextmanager
async def launch_chromium():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        missing("Chromium is not installed: put it on PATH, or name it in CHROMIUM")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=_FLAGS)
        try:
            yield Chromium(browser)
        finally:
            await browser.close()


@pytest.fixture
async def chromium():
    """No test may leave an error in a page."""
    async with launch_chromium() as running:
        yield running
    assert not running.errors
