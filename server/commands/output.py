"""Printing to whatever standard output is: a pipe that closes early, or a narrow encoding."""

import os
import sys


def show(line: str) -> bool:
    """Print a line, and say whether anyone is still reading."""
    encoding = sys.stdout.encoding
    try:
        print(line.encode(encoding, "replace").decode(encoding), flush=True)
    except BrokenPipeError:
        # The reader, `head` perhaps, has all it wants. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True
