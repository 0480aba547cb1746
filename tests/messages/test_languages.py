import re
from pathlib import Path

import pytest
from babel import Locale

from outflank import messages
from outflank.messages import Message, catalogue, languages, plural_category, spoken

OTHERS = languages()[1:]


def own_templates(language):
    """Without the English that fills any gap."""
    areas = [file.stem for file in Path(messages.__file__).with_name(language).glob("*.toml")]
    return {id: said for area in areas for id, said in messages._read(language, area).items()}


# Every reason is given these, and a language may do without a pronoun.
PERSONS = {"{you}", "{your}"}


def arguments(template):
    """English may say "one" in words, so its plural form is the one with every argument."""
    text = template if isinstance(template, str) else template["other"]
    return set(re.findall(r"\{[^}]*\}", text)) - PERSONS


@pytest.mark.parametrize("language", OTHERS)
def test_a_language_has_every_message_and_no_other(language):
    assert own_templates(language).keys() ^ catalogue().keys() == set()


@pytest.mark.parametrize("language", OTHERS)
def test_a_translation_has_the_same_arguments(language):
    english, own = catalogue(), own_templates(language)
    assert arguments(own["book.name"]) <= {"{english}", "{japanese}"}
    assert {id for id in own if arguments(own[id]) != arguments(english[id])} <= {"book.name"}


def test_japanese_leaves_no_sentence_in_english():
    words = {id: re.sub(r"\{[^}]*\}", "", text) for id, text in own_templates("ja").items()}
    assert [id for id, text in words.items() if text.isascii() and re.search("[a-z]", text)] == []


def test_japanese_joins_lists_and_sentences_its_own_way():
    fault = Message("illegal.outflanks_nothing", move="e3")
    said = Message(
        "illegal.can_play", fault=fault, side=Message("common.black"), moves=["c2", "f3", "g5"]
    )
    assert said.render("ja") == "e3では石をはさめません。黒が打てるのはc2、f3かg5です。"


@pytest.mark.parametrize(
    ("tag", "language"),
    [("ja-JP,en;q=0.8", "ja"), ("ja_JP", "ja"), ("en-GB,ja", "en"), ("xx", "en"), ("", "en")],
)
def test_a_tag_gives_its_first_language_or_english(tag, language):
    assert spoken(tag) == language


@pytest.mark.parametrize("language", "en ja fr ru pl cs ar cy lv lt sl ro he ga br pt is".split())  # noqa: SIM905
def test_plural_categories_are_those_of_cldr(language):
    counts, cldr = [*range(230), 1000, 1011, 10**6], Locale(language).plural_form
    assert [plural_category(language, count) for count in counts] == list(map(cldr, counts))


def test_a_language_has_its_own_plural_forms_and_english_fills_in_with_its_own(
    tmp_path, monkeypatch
):
    (tmp_path / "fr").mkdir()
    (tmp_path / "fr" / "dataset.toml").write_text('rows = { one = "1", many = "M", other = "N" }')
    for name in ("en", "plurals.json"):
        (tmp_path / name).symlink_to(messages._FOLDER / name)
    monkeypatch.setattr(messages, "_FOLDER", tmp_path)
    monkeypatch.setattr(messages, "languages", lambda: ("en", "fr"))
    said = [Message("dataset.rows", count=count).render("fr") for count in (0, 1, 2, 10**6)]
    assert said == ["1", "1", "N", "M"]
    assert Message("archive.holds", count=0).render("fr") == "The archive holds 0 games."
