"""Freeing an app without the garbage collector, whose full passes stall every player."""

from textual.dom import DOMNode


def dismantle(node: DOMNode) -> None:
    """Break the cycles of an app or widget that will never be used again."""
    vars(node).clear()
