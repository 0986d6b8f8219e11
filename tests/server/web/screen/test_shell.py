"""The first HTML, and the weight of a first visit."""

import json
import re

from engine.presentation.page.words import page_words
from engine.presentation.words.language import language
from server.web.assets import Assets
from tests.support.web import fetch, open_socket

ASSETS = Assets()


async def test_an_invitation_has_a_preview_and_a_form_and_nobodys_name(server):
    host = await open_socket(server)
    await host.ask("name Evaristo", "Evaristo")
    code = await host.open_table("cucu")
    html = (await fetch(server, f"/{code}")).text
    assert '<meta property="og:title" content="Come and play Cucù!">' in html
    picture = re.search(r'og:image" content="([^"]+)"', html)[1]
    assert (await fetch(server, picture.removeprefix(server.url))).status == 200
    assert 'data-room="welcome"' in html
    assert re.search(rf"<noscript>.*ssh -p \d+ {code}@", html)
    assert "Evaristo" not in html


async def test_a_wrong_code_is_explained_in_the_visitors_language(server):
    html = (await fetch(server, "/arancia-kmjd93", headers={"Accept-Language": "it"})).text
    reason = language("it").tr("No table has that code. Check it, or ask for a new invitation.")
    assert 'data-room="refused"' in html
    assert reason.split(".")[0] in html


def test_a_home_screen_icon_opens_the_browser_which_has_the_cookie():
    assert json.loads(Assets().files["app.webmanifest"].plain)["display"] == "browser"


def test_a_first_visit_is_light():
    kinds = (".html", "/page.css", ".js", ".svg")
    fetched = [name for name in ASSETS.files if name.endswith(kinds)]
    assert sum(len(ASSETS.files[name].gzipped) for name in fetched) < 150_000


async def test_every_style_comes_in_one_request(server):
    head = re.sub("<noscript>.*?</noscript>", "", (await fetch(server)).text)
    [url] = re.findall(r'<link rel="stylesheet" href="([^"]+)"', head)
    sheet = (await fetch(server, url)).body
    assert b"@import" not in sheet
    sheets = {name: asset.plain for name, asset in ASSETS.files.items() if name.endswith(".css")}
    assert [name for name, text in sheets.items() if text not in sheet] == ["css/no-script.css"]


def test_every_word_that_the_page_asks_for_exists():
    sources = (
        asset.plain.decode() for n, asset in ASSETS.files.items() if n.endswith((".html", ".js"))
    )
    asked = re.findall(r'(?:data-word="|data-label="|word\(")(\w+)"', "".join(sources))
    assert len(asked) > 20
    assert set(asked) <= set(page_words(language("it")))
