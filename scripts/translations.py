"""Brings the catalogues up to date, and lists what is left: python -m scripts.translations"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from engine.presentation.words.language import LANGUAGES

_ROOT = Path(__file__).parents[1]
CATALOGUES = _ROOT / "engine" / "presentation" / "words" / "locale"
_PACKAGES = ("engine", "store", "tui", "server")
_TEMPLATES = {"phrase": 1, "tr": 1, "plural": 2, "trn": 2}
"""The calls that mark a sentence, and how many templates each begins with."""
_PARTS = {
    "engine/hub/": "hub",
    "engine/presentation/page/": "page",
    "server/web/": "page",
    "engine/presentation/": "presentation",
    "tui/": "terminal",
    "": "general",
}
"""Which catalogue holds the sentences of a folder. Each game has one of its own too."""
# Fixed, so that an update changes only what the source has changed.
_HEADER = """msgid ""
msgstr ""
"Language: {code}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""


def extract(root: Path = _ROOT) -> Catalog:
    """Every sentence in the source, file by file."""
    found = Catalog()
    for package in _PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            for sentence in _sentences(path):
                found.add(sentence, locations=[(path.relative_to(root).as_posix(), 0)])
    return found


def read(folder: Path) -> Catalog:
    """All of one language's catalogues."""
    sources = b"\n".join(path.read_bytes() for path in sorted(folder.glob("*.po")))
    return read_po(io.BytesIO(sources), locale=folder.name)


def update(folder: Path, sentences: Catalog) -> dict[str, list[Message]]:
    """Rewrite a language to hold just these sentences. Gives those to translate, by file."""
    old, catalogues = read(folder), dict[str, Catalog]()
    for sentence in sentences:
        if sentence.id:
            known = old.get(sentence.id)
            kept = known if known and known.id == sentence.id else Message(sentence.id)
            # A sentence stays where it is for as long as that file says it.
            places = [place for place, _ in (*kept.locations, *sentence.locations)]
            place = next(each for each in places if (each, 0) in sentence.locations)
            new = catalogues.setdefault(f"{_part_of(place)}.po", Catalog(locale=folder.name))
            new.mime_headers = old.mime_headers
            added = new.add(sentence.id, kept.string, [(place, 0)])
            added.flags = {"fuzzy"} & kept.flags
    for name, new in catalogues.items():
        written = io.BytesIO()
        write_po(written, new, width=0, omit_header=True, include_lineno=False)
        header = _HEADER.format(code=folder.name, plurals=new.plural_forms)
        (folder / name).write_bytes(header.encode() + written.getvalue().rstrip() + b"\n")
    for path in folder.glob("*.po"):
        if path.name not in catalogues:
            path.unlink()
    return {
        name: [message for message in new if message.id and not is_translated(message)]
        for name, new in catalogues.items()
    }


def is_translated(message: Message) -> bool:
    forms = [message.string] if isinstance(message.string, str) else message.string
    return bool(forms) and all(forms or ()) and not message.fuzzy


def _part_of(source: str) -> str:
    if game := re.search(r"/games/(\w+)/", source):
        return game[1]
    return next(part for folder, part in _PARTS.items() if source.startswith(folder))


def _sentences(path: Path) -> Iterator[str | tuple[str, ...]]:
    # Before Python 3.12, Babel's own extractor does not look inside f-strings.
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        if count := _TEMPLATES.get(name):
            literals = [
                str(arg.value) for arg in call.args[:count] if isinstance(arg, ast.Constant)
            ]
            if len(literals) < count:
                raise ValueError(
                    f"{path}:{call.lineno}: the template of {name}() must be a literal"
                )
            yield literals[0] if count == 1 else tuple(literals)


def main() -> int:
    sentences, missing = extract(), 0
    for code in LANGUAGES.keys() - {"en"}:
        for name, untranslated in update(CATALOGUES / code, sentences).items():
            for message in untranslated:
                print(f"{code}/{name}: {message.id!r}")
            missing += len(untranslated)
    print(f"{len(sentences)} sentences, {missing} to translate.")
    return int(missing > 0)


if __name__ == "__main__":
    sys.exit(main())
