"""Climbing the ladder in a browser: choosing, the rating, handicaps, playing on, turning."""

import re

import pytest
from playwright.sync_api import expect

from outflank import OPPONENTS
from tests.page.pages import PHONE, assert_accessible, cells, square

pytestmark = pytest.mark.slow


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def radio(page, name):
    return page.get_by_role("radio", name=name)


def resign(page):
    press(page, "Resign")
    page.locator("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".status.result")).to_be_visible()


def test_a_player_picks_from_the_ladder_and_gets_a_rating(page):
    page.set_viewport_size(PHONE)
    chosen = str(OPPONENTS[-3].title)
    press(page, "New game")
    expect(page.locator(".opponents label")).to_have_text(["Easy", "Medium", "Hard", "Friend"])
    radio(page, "6×6").check()
    radio(page, "Perfect").check()
    radio(page, "Reversi").check()
    expect(radio(page, "Master")).to_be_checked()
    radio(page, "Othello").check()
    expect(radio(page, "Perfect")).to_be_checked()
    radio(page, "8×8").check()
    press(page, f"All {len(OPPONENTS)} opponents")
    expect(page.locator(".rung")).to_have_count(len(OPPONENTS))
    assert_accessible(page)
    press(page, chosen)
    expect(radio(page, chosen)).to_be_focused()
    assert_accessible(page)
    press(page, "Start game")
    expect(page.locator("h1")).to_contain_text(f"against {chosen}")
    resign(page)
    expect(page.locator(".rating-change")).to_contain_text("Your first rating is")

    press(page, re.compile("^Try "))
    expect(page.locator("h1")).not_to_contain_text(chosen)
    resign(page)
    expect(page.locator(".rating-change")).to_contain_text("down")
    rating = re.search(r"\d+", page.locator(".rating-change").inner_text())[0]
    press(page, "New game")
    expect(radio(page, "Suggested")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Record").click()
    expect(page.locator(".your-rating .figure")).to_have_text(rating)
    expect(page.get_by_role("img", name=f"to {rating} over 2 games")).to_be_visible()
    expect(page.locator(f"[data-level={OPPONENTS[-3].name}] td")).to_have_text(list("0100"))
    assert_accessible(page)


def test_a_handicap_a_turned_board_and_playing_on_from_the_analysis_board(page):
    press(page, "New game")
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="1", exact=True).check()
    press(page, "Start game")
    expect(square(page, "a1")).to_have_attribute("data-disc", "black")
    upright = cells(page)
    press(page, "Turn the board")
    assert cells(page) == upright[::-1]
    square(page, "d4").focus()
    page.keyboard.press("ArrowRight")
    expect(square(page, "c4")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".move")).to_have_count(2)
    resign(page)
    expect(page.locator(".rating-change")).to_contain_text("not rated")

    page.evaluate("location.hash = '#/analysis?moves=f5d6c3'")
    expect(page.locator("h1")).to_have_text("Analysis")
    press(page, "Play on from here")
    expect(radio(page, "White")).to_be_checked()
    radio(page, "Medium").check()
    press(page, "Start game")
    expect(page.locator("h1")).to_contain_text("against Medium, not rated")
    page.keyboard.type("d3")
    expect(page.locator(".move")).to_have_count(5)


def test_playing_on_from_a_review(page):
    page.set_viewport_size(PHONE)
    page.evaluate("location.hash = '#/review?moves=f5d6c3d3c4&at=2'")
    expect(page.locator("h1")).to_have_text("Review")
    shown = cells(page)
    press(page, "Play on from here")
    press(page, "Start game")
    expect(page.locator("h1")).to_contain_text("not rated")
    assert cells(page) == shown
