"""A review's reasons, the record's trends and the report, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Game, Position, format_game
from tests.app.test_progress import FIRST_RELEASE, PERFECT, SLIP, WIPEOUT, games_4x4
from tests.page.pages import PHONE, assert_accessible, cells, square

pytestmark = pytest.mark.slow

ATTACKED = "d3c5e6d2c2f5d1f3e3f4g5f2c4c1"


def test_a_missed_idea_is_played_out_and_leads_to_its_lesson(server, open_page):
    page = open_page(f"{server.url}#/review?moves={ATTACKED}b6&at=15", viewport=PHONE)
    expect(square(page, "b6")).to_have_attribute("aria-label", re.compile("played in the game"))
    assert cells(page) == str(Game.from_transcript(ATTACKED).position)[:64]
    page.get_by_role("button", name="Show the answer").click()
    expect(page.locator(".detail")).to_contain_text("After b6, White plays e1 and takes")
    assert cells(page) == str(Game.from_transcript(ATTACKED + "b6e1").position)[:64]
    expect(page.locator(".arrows polygon")).to_have_count(1)
    assert_accessible(page)
    page.get_by_role("button", name="And after b1?").click()
    expect(page.locator(".detail")).to_contain_text("b1 first takes the attacker")
    page.get_by_role("button", name="Next").click()
    page.get_by_role("link", name="Take the lesson").click()
    expect(page).to_have_url(re.compile("lesson=attacked_edge"))


def test_a_report_leads_to_a_turning_point_and_to_a_record_that_improves(server, client, open_page):
    games = [Game.from_transcript(moves, size=4) for moves in (SLIP, PERFECT)]
    for game in games:
        game.black, game.white = "Ann", "<b>Bo"
    texts = [format_game(game, "ggf") for game in games]
    client.begin(level="easy", size=4)
    page = open_page(f"{server.url}#/report", viewport=PHONE)
    for contents, shown in ((["no game"], ".error p"), (texts, ".player")):
        file = {"name": "例会.ggf", "mimeType": "text/plain"}
        files = [file | {"buffer": text.encode()} for text in contents]
        page.locator("input[type=file]").set_input_files(files)
        expect(page.locator(shown).first).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("The report is ready.")
    expect(page.get_by_role("row", name="Ann")).to_contain_text("100%")
    assert_accessible(page)
    page.get_by_role("link", name="Game 1 against Ann, move 6").click()
    expect(page.locator(".detail")).to_contain_text("played a4 here")
    page.go_back()
    ann, bo = (
        page.locator(".player", has=page.get_by_role("heading", name=x)) for x in ("Ann", "Bo")
    )
    ann.get_by_role("button", name="This is me").click()
    bo.get_by_role("button", name="This is me instead").click()
    expect(bo.get_by_role("button", name="This is not me")).to_be_visible()
    page.get_by_role("link", name="See your record").click()
    expect(page.locator(".phases > div").first).to_have_text(re.compile(r"Overall100%was \d?\d%"))
    assert_accessible(page)
    page.get_by_role("link", name="after the game against Ann").first.click()
    expect(page.get_by_role("radio", name="<b>Bo")).to_be_checked()


def test_a_game_marked_as_ones_own_names_the_idea_to_work_on(server, client, open_page):
    [sent] = games_4x4(("Ann", "Bo", SLIP))
    client.post("files/open", json=sent).raise_for_status()
    start = str(Position.start(4))
    page = open_page(f"{server.url}#/review?moves={SLIP}&start={start}")
    question = page.get_by_role("group", name="Which side were you?")
    question.get_by_role("radio", name="Bo").click()
    expect(page.get_by_role("group", name="Whose moves")).to_have_count(0)
    page.get_by_role("button", name="that mattered").click()
    page.get_by_role("button", name="Skip").click()
    lesson = page.get_by_role("link", name="Take the lesson").get_attribute("href")
    page.get_by_role("link", name="Record").click()
    expect(page.get_by_role("link", name="Take the lesson")).to_have_attribute("href", lesson)


def test_an_old_review_can_be_made_again(server, client, open_page):
    client.post("data", content=FIRST_RELEASE.read_bytes()).raise_for_status()
    page = open_page(f"{server.url}#/review?moves={WIPEOUT}")
    page.get_by_role("button", name="Review again").click()
    expect(page.get_by_role("button", name="Review again")).to_have_count(0)
    expect(page.locator(".detail")).to_contain_text("Next game")
