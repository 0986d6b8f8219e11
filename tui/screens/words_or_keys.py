"""Telling a sentence from a run of the table's keys, by its letters alone."""

import re

from engine.presentation.actions.table import ACTIONS, COMMANDS

TALK_KEYS, MENU_KEYS = ACTIONS["talk"].keys, ACTIONS["menu"].keys
_EVERY = (*ACTIONS.values(), *COMMANDS.actions)
TABLE_KEYS = frozenset(key for action in _EVERY for key in action.keys if len(key) == 1)
_DIALOG_KEYS = {key for action in _EVERY if action.opens for key in action.keys}
_VOWELS = frozenset("aeiouàèéìòù")
_T_WORD = re.compile(
    r"t(?:occ\w+|utt\w+|ant[aeio]\w*|ropp\w|ien\w+|eng\w+|ene\w+|orn\w+|ranquill\w+|agli\w+|avol\w+"
    r"|ardi|emp[oi]|esoro|ira\w*|ogli\w*|ombola|rov\w+|urno|u|u[ao]|uoi|re|erz\w|ipo"
    r"|hank\w*|hat|hey|hem|hen|hink\w*|hose|hese|hree|ime|oo|oday|onight|urn|ry|ake|ell|wo|rue"
    r"|ard\w+|ast\w+|accio|aci|al[ei]|elefon\w+|ema|ent[aio]\w*|erribil\w+|est[ae]|imer|izi\w+|ord\w+"
    r"|ort[ae]|osto|otal\w+|ranne|red\w+|rent\w+|ris|rist\w+|rucc\w+|able\w*|ak\w+|alk\w*|ea|eam"
    r"|en|errible|est\w*|han|heir\w*|hing\w*|hird|hough\w*|hrough|hx|ie|ied|imes|ired|old|omorrow"
    r"|ook|ough|rust|rying|urn\w+|wice|y|yp\w+|bh)",
    re.IGNORECASE,
)
_T_WORD_OR_NOT = re.compile(r"t(?:[ieo]|he|here|his|ra|'\w+)", re.IGNORECASE)
"""These are words without their t as well."""


def are_keys(text: str) -> bool:
    """Such as `bbb ` for three bots and the start, or `ms` for a line of the menu."""
    rest = text.lower().lstrip(" ")
    while rest:
        key, after = rest[0], rest[1:]
        if key in TALK_KEYS:  # After other keys, a t begins a word, as in “k thanks”.
            return not key.isalpha() or rest == text.lower().lstrip(" ")
        if key not in TABLE_KEYS:
            return False
        if key in _VOWELS:  # It may be a word by itself.
            return not after.strip(" ")
        if key in _DIALOG_KEYS and after:
            return len(after) == 1 and after != key and after not in _VOWELS
        rest = after.lstrip(key)
        stands_apart = rest[:1] in ("", " ", "/") or (key + rest[0]).isdigit()
        if not stands_apart and rest == after:
            return False
        rest = rest.lstrip(" ")
    return True


def began_with_t(word: str, *, in_one_go: bool) -> bool:
    """Whether the key that opened the talk line also began this word, as in “tocca”."""
    return bool(_T_WORD.fullmatch(word) or (in_one_go and _T_WORD_OR_NOT.fullmatch(word)))
