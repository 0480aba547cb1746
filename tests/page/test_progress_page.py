"""A review's reasons, the record's trends and the report, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Game, Position, format_game
from tests.app.test_progress import FIRST_RELEASE, PERFECT, SLIP, WIPEOUT, games_4x4
from tests.page.pages import PHONE, assert_accessible, cells, square

pytestmark = pytest.mark.slow

ATTACKED = "d3c5e6d2c2f5d1f3e3f4g5f2c4c1"


def test_a_missed_idea_is_drawn_before_the_move_and_leads_to_its_lesson(server, open_page):
    page = open_page(f"{server.url}#/review?moves={ATTACKED}b6&at=15", viewport=PHONE)
    expect(page.locator(".seat").first).to_contain_text(re.compile(r"skill \d+"))
    expect(page.locator(".comment")).to_contain_text("Take the attacker first, with b1.")
    assert cells(page) == str(Game.from_transcript(ATTACKED).position)[:64]
    expect(square(page, "b6")).to_have_attribute("aria-label", "b6, empty, played in the game")
    expect(page.locator(".arrows polygon")).to_have_count(2)
    assert_accessible(page)
    page.get_by_role("button", name="To the end").click()
    assert cells(page) == str(Game.from_transcript(ATTACKED + "b6").position)[:64]
    page.get_by_role("link", name="An attacked edge").click()
    expect(page).to_have_url(re.compile("lesson=attacked_edge"))


def test_a_report_leads_to_a_turning_point_and_to_a_record_that_improves(server, client, open_page):
    games = [Game.from_transcript(moves, size=4) for moves in (SLIP, PERFECT)]
    for game in games:
        game.black, game.white = "Ann", "<b>Bo"
    text = "\n".join(format_game(game, "ggf") for game in games)
    client.begin(level="easy", size=4)
    page = open_page(f"{server.url}#/report", viewport=PHONE)
    for content in ("no game", text):
        file = {"name": "club.ggf", "mimeType": "text/plain", "buffer": content.encode()}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator(".error p" if content != text else ".player").first).to_be_visible()
    expect(page.locator("#announcer")).to_contain_text("The report is ready.")
    expect(page.get_by_role("row", name="Ann")).to_contain_text("100%")
    assert_accessible(page)
    page.get_by_role("link", name="Game 1 against Ann, move 6").click()
    expect(page.locator('.seat[data-color="white"] .name')).to_have_text("<b>Bo")
    page.go_back()
    page.get_by_role("button", name="add the games of <b>Bo").click()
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
    page.get_by_role("radio", name="Bo", exact=True).check()
    expect(page.locator(".comment")).to_contain_text("You will meet it again")
    lesson = page.locator(".comment .study a").first.get_attribute("href")
    page.get_by_role("link", name="Record").click()
    expect(page.get_by_role("link", name="Take the lesson")).to_have_attribute("href", lesson)


def test_an_old_review_can_be_made_again(server, client, open_page):
    client.post("data", content=FIRST_RELEASE.read_bytes()).raise_for_status()
    page = open_page(f"{server.url}#/review?moves={WIPEOUT}")
    page.get_by_role("button", name="Review again").click()
    page.get_by_text("Every move").click()
    expect(page.get_by_text(re.compile(r"Judged by version \d"))).to_be_visible()
    expect(page.get_by_role("button", name="Review again")).to_have_count(0)
