from string import Formatter

import pytest

from engine.presentation.words.language import LANGUAGES
from scripts.translations import CATALOGUES, extract, is_translated, read, update

each_catalogue = pytest.mark.parametrize(
    "path", [CATALOGUES / code for code in LANGUAGES if code != "en"], ids=lambda p: p.name
)


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@each_catalogue
def test_every_sentence_is_translated(path):
    translated = {message.id for message in read(path) if is_translated(message)}
    missing = [each.id for each in extract() if each.id and each.id not in translated]
    assert not missing, "run `python -m scripts.translations`, then fill in the catalogue"


@each_catalogue
def test_translations_have_the_placeholders_of_their_sentences(path):
    wrong = [
        message.id
        for message in read(path)
        if message.id and is_translated(message)
        for source, translation in zip(forms(message.id), forms(message.string), strict=True)
        if fields(source) != fields(translation)
    ]
    assert not wrong


def test_an_update_keeps_translations_adds_new_sentences_and_drops_old_ones(tmp_path):
    (tmp_path / "tui").mkdir()
    (tmp_path / "tui" / "a.py").write_text(
        'phrase("Kept")\nf"{lang.tr(\'New\')}"\nplural("{n} cup", "{n} cups", 2)\ntr("Unsure")\n'
    )
    folder = tmp_path / "it"
    folder.mkdir()
    path = folder / "terminal.po"
    (folder / "hub.po").write_text(
        'msgid "Gone"\nmsgstr "Via"\n\nmsgid "Kept"\nmsgstr "Resta"\n\n'
        '#, fuzzy\nmsgid "Unsure"\nmsgstr "Forse"\n'
    )
    left = update(folder, extract(tmp_path))[path.name]
    first = path.read_text()
    update(folder, extract(tmp_path))

    assert [message.id for message in left] == ["New", ("{n} cup", "{n} cups"), "Unsure"]
    assert read(folder)["Kept"].string == "Resta"
    assert list(folder.iterdir()) == [path]
    assert "Gone" not in first
    assert "#: tui/a.py\n" in first
    assert path.read_text() == first


def test_a_template_that_is_not_a_literal_is_pointed_out(tmp_path):
    (tmp_path / "tui").mkdir()
    (tmp_path / "tui" / "a.py").write_text('\nlang.tr(f"Hello {name}")\n')
    with pytest.raises(ValueError, match=r"a\.py:2"):
        extract(tmp_path)
