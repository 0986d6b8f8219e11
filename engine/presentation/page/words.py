"""The few words that a page needs of its own, by the names that `web/` knows them by."""

from collections.abc import Mapping
from functools import cache

from engine.phrases import phrase
from engine.presentation.words.language import LANGUAGES, Language

_WORDS = {
    "motto": phrase("The Italian family card table"),
    "your_name": phrase("Your name"),
    "sit_down": phrase("Sit down"),
    "come_in": phrase("Come in"),
    "moderated": phrase("Moderators can read the chat."),
    "say": phrase("Say something"),
    "send": phrase("Send"),
    "react": phrase("React"),
    "rules": phrase("Rules"),
    "menu": phrase("Menu"),
    "close": phrase("Close"),
    "sound": phrase("Sound and vibration"),
    "sound_alone": phrase("Sound"),
    "timer": phrase("Seconds left"),
    "table": phrase("The table"),
    "log": phrase("What has happened"),
    "story": phrase("The game so far"),
    "talk": phrase("Table talk"),
    "open_log": phrase("Read it all"),
    "your_turn": phrase("Your turn."),
    "here": phrase("At the table"),
    "awaited": phrase("on the way"),
    "primer": phrase("How it is played"),
    "got_it": phrase("Got it"),
    "this_game": phrase("This game"),
    "evening": phrase("The whole evening, all games told"),
    "scan": phrase("Scan it, or send the link"),
    "qr": phrase("The link as a QR code"),
    "share": phrase("Share"),
    "copy": phrase("Copy"),
    "copied": phrase("Copied."),
    "not_copied": phrase("This browser will not copy it: hold your finger on the text."),
    "dealer": phrase("dealer"),
    "crown": phrase("winner"),
    "my_cards": phrase("My cards"),
    "show_cards": phrase("Show my cards"),
    "which": phrase("Tap what to take"),
    "cover": phrase("Cover"),
    "covered": phrase("covered"),
    "away": phrase("The connection dropped. Coming back…"),
    "not_sent": phrase("That was not sent: the connection dropped."),
    "no_cookie": phrase(
        "This browser keeps no cookies, so only this tab will know you. Keep it open."
    ),
    "come_back": phrase("Come back in"),
    "to_lobby": phrase("To the lobby"),
    "tap_for_sound": phrase("Tap for sound"),
}


@cache
def page_words(lang: Language) -> Mapping[str, str]:
    codes = list(LANGUAGES)
    other = codes[(codes.index(lang.code) + 1) % len(codes)]
    said = {name: lang.say(words) for name, words in _WORDS.items()}
    return said | {"lang": lang.code, "other_lang": other, "other_language": LANGUAGES[other]}
