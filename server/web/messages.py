"""What a socket may be sent, and the few frames that are about the socket itself."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from engine.phrases import Refused, phrase

Message = dict[str, Any]

_DEEPEST = 4
MALFORMED = phrase(
    "That message was not understood. Send one JSON object, with a line of text as its “command”."
)
_decode = msgspec.json.Decoder(Message).decode
# A sentence may be of a subclass of `str`, which msgspec does not know.
_encode = msgspec.json.Encoder(enc_hook=str.__str__).encode


class Hello(Struct, frozen=True):
    """A page's first message, under `open`. Some tunnels drop a socket's query string."""

    path: str
    tab: Annotated[str, Meta(min_length=16, max_length=64)]
    """Random, and the same for each socket that one page opens."""
    version: str
    again: bool = False
    hidden: bool = False
    token: Annotated[str, Meta(pattern=r"\A([\w-]{43})?\Z")] = ""
    """What a page that keeps no cookie was given in its place."""


class Signal(StrEnum):
    """What web/js/socket.js is told, under `socket`."""

    READY = "ready"
    """With a token for its `text`, if the page sent no cookie."""
    PONG = "pong"
    RELOAD = "reload"
    RESTARTING = "restarting"
    ENDED = "ended"


def decode(data: bytes) -> Message:
    """A shallow JSON object whose `command`, if it has one, is text. Or `Refused`."""
    try:
        message = _decode(data)
    except (ValueError, RecursionError):
        raise Refused(MALFORMED) from None
    if _is_deeper(message, _DEEPEST) or not isinstance(message.get("command", ""), str):
        raise Refused(MALFORMED)
    return message


def hello_in(message: Message) -> Hello | None:
    if "open" not in message:
        return None
    try:
        return msgspec.convert(message["open"], Hello)
    except msgspec.ValidationError:
        raise Refused(MALFORMED) from None


def encode(frame: object) -> bytes:
    return frame if isinstance(frame, bytes) else _encode(frame)


def signal(kind: Signal, text: str = "") -> bytes:
    return _encode({"socket": kind, "text": text} if text else {"socket": kind})


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(each, levels - 1) for each in inside)
