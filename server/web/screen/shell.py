"""The one HTML document, for every address and every refusal. Chat apps read it too, for their
previews, so it holds no player's name."""

import json
import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape

from engine.presentation.links.venue import Venue
from engine.presentation.page.words import page_words
from engine.presentation.tableau.game_tableau import tableau_of
from engine.presentation.words.language import Language
from server.web.assets import Assets
from server.web.destination import Destination, Target
from server.web.screen.greeting import greeting

_TEMPLATE = "page.html"
_HOLE = re.compile(r"\{\{(\w+)\}\}")
_EMBLEM = ("card-1d", "card-9c", "card-10b")


def render(destination: Destination, lang: Language, assets: Assets, venue: Venue | None) -> str:
    words, preview = page_words(lang), destination.preview
    heading, text = greeting(destination, lang, by_name=False)
    tableau = tableau_of(preview.game) if preview and preview.game else None
    # Never a secret, which this page may be a picture of.
    word = destination.word if destination.target is Target.INVITATION else ""
    line = venue.line(word) if venue else "ssh"
    texts = {
        **words,
        "heading": heading,
        "text": text,
        "room": _room(destination),
        "target": destination.target.value,
        "refusal": lang.say(destination.refusal or ""),
        "enter": "come_in" if destination.target is Target.LOBBY else "sit_down",
        "enter_label": words["come_in" if destination.target is Target.LOBBY else "sit_down"],
        "pack": tableau.pack if tableau else "neapolitan",
        "static": assets.url(_TEMPLATE).removesuffix(_TEMPLATE).rstrip("/"),
        "origin": venue.web if venue else "",
        "too_old": lang.tr(
            "This page needs JavaScript and a newer browser: open the link in another one, "
            "or play from a terminal with {line}",
            line=line,
        ),
    }
    markup = {
        "modules": _modules(assets),
        "emblem": "".join(map(_drawing, tableau.emblem if tableau else _EMBLEM)),
        "words": json.dumps(words).replace("<", "\\u003c"),
    }
    filled: Mapping[str, str] = {name: escape(value) for name, value in texts.items()} | markup
    return _HOLE.sub(lambda hole: filled[hole[1]], assets.files[_TEMPLATE].plain.decode())


def _room(destination: Destination) -> str:
    """What to paint before the socket has said where this browser belongs."""
    if destination.refusal:
        return "refused"
    is_invited = destination.target in (Target.INVITATION, Target.SECRET)
    return (
        "welcome"
        if is_invited and not (destination.preview and destination.preview.is_mine)
        else ""
    )


def _drawing(symbol: str) -> str:
    kind = "face" if symbol.startswith("card-") else "icon"
    return f'<svg class="{kind}" aria-hidden="true"><use href="#{symbol}"/></svg>'


@lru_cache(maxsize=4)
def _modules(assets: Assets) -> str:
    """All at once, or each import would cost a round trip."""
    skipped = ("js/main.js", "js/types.js", "js/too-old.js")
    names = (name for name in assets.files if name.endswith(".js") and name not in skipped)
    return "".join(f'<link rel="modulepreload" href="{assets.url(name)}">' for name in names)
