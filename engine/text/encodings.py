"""Text files, however they were saved."""

import codecs
import json
import re
from collections.abc import Callable

_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def decode(whole: bytes) -> str:
    read = decoder_for(whole)
    return read(whole) + read(b"")


def decoder_for(start: bytes) -> Callable[[bytes], str]:
    """Reads, piece by piece, a file whose first four bytes are these. No bytes mean its end."""
    # It knows a byte order mark, and UTF-16 without one.
    encoding = json.detect_encoding(start)
    narrow = encoding.startswith("utf-8")
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if narrow else "replace")
    return lambda data: _NOT_UTF8.sub(_as_windows_meant_it, decoder.decode(data, not data))


def _as_windows_meant_it(byte: re.Match[str]) -> str:
    """Bytes that are not UTF-8 were saved as "ANSI"."""
    return byte[0].encode(errors="surrogateescape").decode("cp1252", "replace")
