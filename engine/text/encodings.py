"""Text files, however they were saved."""

import codecs
from collections.abc import Iterator
from itertools import chain

_READ = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decode(whole: bytes) -> str:
    return "".join(decode_pieces(iter([whole])))


def decode_pieces(pieces: Iterator[bytes]) -> Iterator[str]:
    """A file that is too long to hold. Plain ASCII at its start says nothing of the rest."""
    for piece in pieces:
        if piece.isascii() and b"\0" not in piece:
            yield piece.decode()
        else:
            import chardet  # It is slow to load, and most files are ASCII.

            sample = piece + next(pieces, b"")
            found = chardet.detect(sample, max_bytes=len(sample), include_encodings=_READ)
            # What is not text has no encoding, and is refused by whoever reads it.
            yield from codecs.iterdecode(
                chain([sample], pieces), found["encoding"] or "utf-8", "replace"
            )
