"""Bring every catalogue up to date, and list what is left to translate."""

import sys

from tui.language import CATALOGUES, LANGUAGES
from tui.locale import extract, update


def main() -> int:
    sentences, missing = extract(), 0
    for code in LANGUAGES.keys() - {"en"}:
        path = CATALOGUES / f"{code}.po"
        untranslated = update(path, sentences)
        for message in untranslated:
            print(f"{path.name}: {message.id!r}")
        print(f"{path.name}: {len(sentences)} sentences, {len(untranslated)} to translate.")
        missing += len(untranslated)
    return int(missing > 0)


if __name__ == "__main__":
    sys.exit(main())
