"""Sentences that are not yet in any language, and the refusal that carries one."""

from collections.abc import Mapping

from msgspec import Struct


class Phrase(Struct, frozen=True):
    """An English template and its values. Each viewer's screen translates it.

    A value is text, a number, `Money`, another phrase, or a tuple of those (a list).
    """

    template: str
    values: tuple[tuple[str, object], ...] = ()
    many: str | None = None
    """The plural template, chosen by the value called `n`."""

    def __str__(self) -> str:
        values = {name: _in_english(value) for name, value in self.values}
        singular = self.many is None or dict(self.values)["n"] == 1
        return (self.template if singular else str(self.many)).format_map(values)


def phrase(template: str, /, **values: object) -> Phrase:
    """Mark a sentence for translation. The template must be a literal."""
    return Phrase(template, _pairs(values))


def plural(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """Mark a sentence whose form depends on the number `{n}`."""
    return Phrase(one, _pairs({"n": n, **values}), many)


class Refused(Exception):
    """A request that changed nothing, with one sentence that says how to mend it."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


def refusal(sentence: str) -> Refused:
    """For whoever runs the server. These are in English only."""
    return Refused(Phrase("{sentence}", (("sentence", sentence),)))


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in text)


def excerpt(text: str, longest: int = 30) -> str:
    """Untrusted text made fit to quote in a sentence: short, and with no control characters."""
    shown = printable(text.strip()[: longest + 1])
    return shown if len(shown) <= longest else f"{shown[: longest - 1]}…"


def _pairs(values: Mapping[str, object]) -> tuple[tuple[str, object], ...]:
    return tuple(values.items())


def _in_english(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
