"""Lay the page's drawings on one sheet, to judge them side by side.

python -m scripts.card_sheet sheet.png --width 40 --only 'card-(8|9|10)[dcsb]'
"""

import argparse
import re
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

ART = Path(__file__).parent.parent / "web" / "art"
SHEETS = ("neapolitan", "french", "mercante", "table")
SYMBOL = re.compile(r'<symbol id="([^"]+)" viewBox="([^"]+)"')


def contact_sheet(only: str, width: int, columns: int) -> str:
    """A page with each symbol whose id matches `only`, drawn as the real page draws it."""
    sprites = "".join((ART / f"{name}.svg").read_text(encoding="utf-8") for name in SHEETS)
    drawings = "".join(
        f'<svg viewBox="{box}" width="{width}"><use href="#{name}"/></svg>'
        for name, box in SYMBOL.findall(sprites)
        if re.fullmatch(only, name)
    )
    return (
        f'<div hidden>{sprites}</div><main style="display:inline-grid;gap:8px;padding:8px;'
        f'grid-template-columns:repeat({columns},auto);background:#17573a">{drawings}</main>'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Lay the page's drawings on one sheet.")
    parser.add_argument("picture", type=Path, help="the PNG to write")
    parser.add_argument("--only", default=".*", help="a regular expression for the symbols' ids")
    parser.add_argument("--width", type=int, default=160, help="of each drawing, in pixels")
    parser.add_argument("--columns", type=int, default=10)
    options = parser.parse_args()
    chromium = shutil.which("chromium")
    if chromium is None:
        parser.error("chromium is not on the PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_content(contact_sheet(options.only, options.width, options.columns))
        page.locator("main").screenshot(path=options.picture)


if __name__ == "__main__":
    main()
