"""Every screen on a phone: in Japanese, and in a pseudo-language of long words."""

import re

import pytest
from playwright.sync_api import expect

from outflank import messages
from tests.page.pages import PHONE, assert_accessible
from tests.page.playing import go, press
from tests.page.tour import Tour

pytestmark = pytest.mark.slow

# What is the same in every language: the product, formats, commands, addresses and moves.
# The browser words the dates.
UNTRANSLATED = re.compile(
    r"Outflank|English|Enter|GGF|SGF|PGN|WTHOR|CSV|HTML|outflank serve --host|http\S+|"
    r"(?:[a-h][1-8])+"
    r"|\w{3} \d+, \d{4}|\w+day, \w+ \d+"
)
_WORDS_SHOWN = """() => [
  document.title,
  document.body.innerText,
  ...["aria-label", "title", "placeholder", "alt"].flatMap((name) =>
    [...document.querySelectorAll(`[${name}]`)].map((each) => each.getAttribute(name))),
].join("\\n")"""
_SPILLING = """() => [...document.querySelectorAll("button, a, dialog, label")]
  .filter((each) => each.clientWidth > 1)
  .filter((each) => each.scrollWidth > each.clientWidth + 1)
  .filter((each) => getComputedStyle(each).textOverflow !== "ellipsis")
  .map((each) => each.textContent.slice(0, 40))"""


def lengthen(template):
    """Turn each word into one a third longer, with no English letter left."""
    if isinstance(template, dict):
        return {form: lengthen(text) for form, text in template.items()}

    def disguise(found):
        word = found[0]
        cyrillic = "".join(chr(ord(letter.lower()) - ord("a") + 0x430) for letter in word)
        return word if word[0] == "{" else cyrillic + cyrillic[: len(word) // 3]

    return re.sub(r"\{[^}]*\}|[A-Za-z]+", disguise, template)


def faults_of(tour, page):
    faults = {}
    for screen in tour:
        english = re.findall("[A-Za-z]{3,}", UNTRANSLATED.sub("", page.evaluate(_WORDS_SHOWN)))
        too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        if found := sorted(set(english)) + page.evaluate(_SPILLING) + ["too wide"] * too_wide:
            faults[screen] = found
        if tour.language == "ja":
            assert_accessible(page)
    return faults


def test_every_screen_is_japanese_and_accessible(server, open_page, pytestconfig):
    page = open_page(server.url, viewport=PHONE, locale="ja-JP", color_scheme="dark")
    assert faults_of(Tour(page, "ja", pytestconfig.getoption("host") == "server"), page) == {}


@pytest.mark.server_only
def test_no_text_bypasses_the_catalogue_and_long_words_fit(server, open_page, monkeypatch):
    english = messages.catalogue() | {"book.name": "{japanese}"}
    pseudo = {id: lengthen(template) for id, template in english.items()}
    monkeypatch.setattr(messages, "_area", lambda language, area: pseudo)
    page = open_page(server.url, viewport=PHONE)
    assert faults_of(Tour(page, "en", has_server=True), page) == {}


def test_the_language_can_be_chosen_and_is_kept(server, open_page):
    page = open_page(server.url, locale="en-GB")
    press(page, "Settings")
    page.get_by_role("radio", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    page.get_by_text("あなたの番").first.wait_for()
    page.keyboard.type("a1")
    expect(page.locator("main")).to_contain_text("a1では石をはさめません。")
    page.keyboard.type("f5")
    page.locator(".move").nth(1).wait_for()
    page.reload()
    go(page, "戦績")
    expect(page.locator(".past li")).to_contain_text(re.compile(r"20\d\d/\d\d?/\d\d?"))
