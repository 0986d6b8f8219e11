"""Table codes, guests' secrets and game ids: easy to say on the phone, hard to guess."""

import re
import secrets
from urllib.parse import unquote

from engine.text.pasted import WRAPPING, as_meant

# No two of these look alike in print: no 0/o, 1/l/i, 2/z, 5/s, 8/b, 9/g or u/v.
_ALPHABET = "34679acdefhjkmnpqrtwxy"
_WORDS = """
    abete agrumi amaretto arancia befana braciere brindisi camino campana candela cannolo
    cantucci cassata castagna cometa confetto cotechino dattero falo fiocco focaccia ghirlanda
    lanterna lasagna lenticchia limone mandarino mandorla marzapane miele moka neve nocciola
    pandoro panettone panforte pastiera pigna polenta presepe ravioli regalo renna slitta stella
    struffoli tombola torrone tortellini vigilia vischio zampogna zampone zeppola
""".split()
_CODE = re.compile(r"[a-z]{1,20}-(?=[a-z]*[0-9])[a-z0-9]{5,20}")
_SECRET_PREFIX = "torna."
_LONGEST_MESSAGE = 4096
_AROUND = f"{WRAPPING}.,;:!?-/\\|"
_USER = re.compile(r"(?<![\w.-])([\w.-]+)[*`~]*@")
_LINK = re.compile(r"(?<![\w.:-])(?:https?://[^\s/]+|[\w-]+[.:][\w.:-]+)/([^\s?#]*)")
_OURS = re.compile(
    rf"(?<![a-z0-9])(?:({'|'.join(_WORDS)})[ _-]+((?=[a-z]*[0-9])[{_ALPHABET}]{{6}})"
    rf"|torna\. ?([{_ALPHABET}]{{14}}))(?![a-z0-9])"
)
_RECORD = re.compile(r"\brecord ([a-z0-9]+)")


def new_code() -> str:
    while True:
        code = f"{secrets.choice(_WORDS)}-{_random(6)}"
        if is_code(code):
            return code


def new_secret() -> str:
    """Shaped unlike a code, so that nobody passes it on as the invitation."""
    return _SECRET_PREFIX + _random(14)


def new_id(length: int = 12) -> str:
    return _random(length)


def is_code(text: str) -> bool:
    return _CODE.fullmatch(text) is not None


def is_secret(text: str) -> bool:
    return text.startswith(_SECRET_PREFIX)


def opens_a_table(text: str) -> bool:
    return is_code(text) or is_secret(text)


def invitation_in(user: str) -> str | None:
    """The code or the secret that an SSH user name is. `mario_rossi85` is only a login."""
    tidied = tidy_code(user)
    is_login = "_" in user.strip("_") and not _OURS.fullmatch(tidied)
    return tidied if opens_a_table(tidied) and not is_login else None


def tidy_code(typed: str) -> str:
    """A code, a secret or a game's id: however it was typed, or out of a link or a whole message.

    Where it stands counts for more than its shape, since a host's name can have a code's shape.
    """
    # A phone puts the accent back on falò.
    text = as_meant(unquote(typed[:_LONGEST_MESSAGE])).replace("falò", "falo")
    users = _USER.findall(text)
    pages = [path.rstrip(_AROUND).rpartition("/")[2] for path in _LINK.findall(text)]
    placed = [_hyphenated(word) for word in (*users, *pages)]
    ours = [
        f"{word}-{tail}" if word else _SECRET_PREFIX + secret
        for word, tail, secret in _OURS.findall(text)
    ]
    likeliest_first = (
        *(word for word in placed if word in ours),
        *ours,
        *filter(opens_a_table, placed),
        *_RECORD.findall(text),
        *filter(None, placed),
    )
    return next(iter(likeliest_first), _hyphenated(text))


def _hyphenated(text: str) -> str:
    return re.sub(r"[ _-]+", "-", text.strip(_AROUND))


def _random(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))
