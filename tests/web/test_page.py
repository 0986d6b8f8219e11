"""The page in a real browser, as the smallest phone."""

from playwright.async_api import expect

from engine.hub import Phase
from tests.support.page import play_to_the_end, sit_down
from tests.support.phones import request
from tests.support.ssh import loopback_server, until

SMALLEST = (320, 568)
BOXES = """selector => [...document.querySelectorAll(selector)]
    .map(each => each.getBoundingClientRect().toJSON())"""
PLAY = """async frame => {
    const main = document.querySelector("script[type=module]").src;
    (await import(new URL("playback.js", main))).play(frame);
}"""

IS_HEADLINE_CLEAR = """() => {
    const headline = document.querySelector("#headline:not(.unseen)")?.getBoundingClientRect();
    return !headline || [...document.querySelectorAll(".plate")].every(plate => {
        const { left, right, top, bottom } = plate.getBoundingClientRect();
        const isBeside = right <= headline.left || left >= headline.right;
        return isBeside || bottom <= headline.top || top >= headline.bottom;
    });
}"""


async def hosted(server, game, **settings):
    """A table whose host only watches."""
    host = await server.hub.connect(key=f"SHA256:{game}", address="192.0.2.1", user="")
    await host.rename("Marco")
    await host.open_table(game, {"speed": "instant", **settings})
    await host.sit_out()
    return host


async def seated(server, chromium, host):
    phone = await chromium.phone(f"{server.url}/{host.current.table.code}", size=SMALLEST)
    await sit_down(phone, "Nonna Pina")
    return phone


async def test_a_game_is_played_to_its_end_from_only_the_link(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        host = await hosted(server, "cucu", lives="1")
        phone = await seated(server, chromium, host)
        await host.as_host.add_bots(1)
        await host.as_host.start()
        verdict = await play_to_the_end(phone)
        table = host.current.table
        assert table.phase is Phase.FINISHED
        assert table.seats[table.outcome.winner].name in verdict
        await expect(phone.get_by_role("log")).to_contain_text(verdict)
        await expect(phone.locator("#my-results")).to_contain_text("Nonna Pina: ")
        await expect(phone.locator("#go")).to_be_disabled()


async def test_a_full_table_fits_and_talk_stays_text(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        host = await hosted(server, "saltacavallo", budget="4")
        phone = await seated(server, chromium, host)
        await host.as_host.add_bots(39)
        await host.as_host.start()
        await expect(phone.locator("#go")).to_be_enabled()
        await expect(phone.locator(".seat")).to_have_count(40)

        me, right, *others = await phone.evaluate(BOXES, ".seat")
        assert len(others) == 38
        assert others[-1]["right"] <= me["left"] < me["right"] <= right["left"]
        assert all(0 <= box["left"] < box["right"] <= 320 for box in (me, right, *others))
        targets = [box for box in await phone.evaluate(BOXES, "#table button") if box["width"]]
        assert min(min(box["width"], box["height"]) for box in targets) >= 44
        assert max(box["bottom"] for box in targets) <= 568

        made = host.table.match.moves_made
        await phone.keyboard.type("<b>ma quando tocca</b>\n")
        await expect(phone.get_by_role("log")).to_contain_text("Nonna Pina: <b>ma quando tocca</b>")
        assert host.table.match.moves_made == made
        await phone.keyboard.press("Escape")
        await phone.keyboard.press("Space")
        await until(lambda: host.table.match.moves_made > made)

        await phone.reload()
        await expect(phone.locator(".seat.me")).to_contain_text("Nonna Pina")
        await expect(phone.locator("#talk")).to_contain_text("ma quando tocca")


async def test_no_seat_covers_the_headline(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        for bots in (3, 6, 7):
            host = await hosted(server, "kiloro", timer="off")
            phone = await seated(server, chromium, host)
            await host.as_host.add_bots(bots)
            await host.as_host.start()
            await expect(phone.locator("#go")).to_be_enabled()
            await expect(phone.locator("#headline")).to_contain_text("Round 1")
            await phone.wait_for_function(IS_HEADLINE_CLEAR)
            await phone.set_viewport_size({"width": 375, "height": 553})
            await phone.wait_for_function(IS_HEADLINE_CLEAR)
            await phone.set_viewport_size({"width": 390, "height": 844})
            await expect(phone.locator("#headline")).not_to_have_class("unseen")
            await phone.wait_for_function(IS_HEADLINE_CLEAR)
            await phone.context.close()


async def test_a_host_who_has_only_a_phone_keeps_a_seat_for_someone(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        host = await chromium.phone(server.url, size=SMALLEST)
        await host.get_by_label("Your name").fill("Luca")
        for label in ("Come in", "New table", "Open the table"):
            await host.get_by_role("button", name=label).tap()
        await expect(host).not_to_have_url(f"{server.url}/")
        await expect(host.locator("#invitation .address")).to_contain_text(host.url.split("/")[-1])
        await request(host, talk="/invite Nonna lang=it")
        link = await host.locator("#dialog .link-card .address").inner_text()

        nonna = await chromium.phone(f"{server.url}/{link.split('/')[-1]}", size=SMALLEST)
        await expect(nonna.locator("#name")).to_be_hidden()
        await nonna.get_by_role("button", name="Siediti").tap()
        await expect(nonna.locator(".guest.me")).to_contain_text("Nonna")
        await expect(nonna).to_have_url(host.url)

        television = await chromium.desktop(f"{server.url}/tv/{host.url.split('/')[-1]}")
        await expect(television.locator("#invitation .qr")).to_be_visible()
        await nonna.locator("#say").fill("ciao a tutti")
        await nonna.locator("#send").tap()
        await expect(host.locator("#talk")).to_contain_text("ciao a tutti")
        await expect(television.locator("#talk")).to_be_empty()
        await television.get_by_role("button", name="Table talk").click()
        await expect(television.locator("#talk:visible")).to_contain_text("ciao a tutti")


async def test_a_number_is_covered_by_hand_and_only_after_its_step(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        host = await hosted(server, "saltacavallo")
        phone = await seated(server, chromium, host)
        await host.as_host.add_bots(1)
        await host.as_host.start()
        await phone.locator(".seat.me").wait_for()
        await phone.clock.install()
        card = {"caption": "Mine", "columns": 3, "cells": [4, 0, 27], "by_hand": True}
        board = {"caption": "Board", "columns": 10, "cells": list(range(1, 91))}
        await phone.evaluate(PLAY, {"now": {"board": board, "grid-0": card}})
        pause = {"seconds": 600, "motions": [], "lines": [], "parts": {}}
        await phone.evaluate(
            PLAY, {"steps": [pause], "later": {"grid-0": card | {"covered": [27]}}}
        )
        cover = phone.get_by_role("button", name="Cover 27")
        await expect(cover).to_have_count(0)
        await phone.clock.fast_forward(600_000)
        await cover.tap()
        await expect(phone.locator("#grids .covered")).to_have_text("27")


async def test_my_cards_can_be_tapped_after_a_reload(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        host = await hosted(server, "kiloro", target="200")
        phone = await seated(server, chromium, host)
        await host.as_host.add_bots(1)
        await host.as_host.start()
        await expect(phone.locator("#go")).to_be_enabled()
        await phone.reload()
        made = host.table.match.moves_made
        await phone.locator(".seat.me .tap").last.tap()
        await until(lambda: host.table.match.moves_made > made)


async def test_drawing_keeps_its_order_across_pauses_and_a_job_that_fails(tmp_path, chromium):
    async with loopback_server(tmp_path) as server:
        page = await chromium.phone(server.url)
        done = await page.evaluate("""async () => {
            const main = document.querySelector("script[type=module]").src;
            const { queue } = await import(new URL("jobs.js", main));
            const done = [];
            let now = 0;
            performance.now = () => now;
            queue(function* () {
                done.push("begun");
                now += 1000;
                Promise.resolve().then(() => done.push("paused"));
                yield;
                done.push("ended");
            });
            queue(() => { throw new Error("on purpose"); });
            return new Promise((resolve) => queue(() => resolve(done)));
        }""")
        assert done == ["begun", "paused", "ended"]
        await until(lambda: chromium.errors)
        assert "on purpose" in chromium.errors.pop()
