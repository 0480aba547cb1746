"""Climbing the ladder in a browser: choosing, the rating, handicaps, playing on, turning."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from outflank import OPPONENTS
from tests.page.pages import PHONE, SMALL_PHONE, assert_accessible, cells, square
from tests.page.playing import expect_moves, play_turn, press, set_up
from tests.play.games import WIPEOUT

pytestmark = pytest.mark.slow

# The whole count is shown for only a moment, which a test that polls could miss.
_NOTE_THE_COUNT = """() => new MutationObserver(() => {
    window.counted = Math.max(window.counted ?? 0, document.querySelectorAll(".counted").length);
}).observe(document.body, {subtree: true, attributes: true})"""


def radio(page, name):
    return page.get_by_role("radio", name=name)


def resign(page):
    press(page, "Resign")
    press(page, "Resign")
    expect(page.locator(".result")).to_be_visible()


def test_a_win_ticks_its_rung_and_leads_up_the_ladder_and_a_loss_to_the_review(server, open_page):
    set_up(server, WIPEOUT[:-2])
    page = open_page(server.url, hurry=False, viewport=SMALL_PHONE, reduced_motion="no-preference")
    main = page.locator(".comment .primary")
    page.evaluate(_NOTE_THE_COUNT)
    square(page, WIPEOUT[-2:]).click()
    page.wait_for_function("() => window.counted === 13")
    expect(page.locator(".mark.counted")).to_have_count(0)
    expect(page.locator(".count")).to_have_text(["13", "0"])
    expect(page.locator(".climb .won .beaten")).to_be_in_viewport(ratio=1)
    expect(page.locator(".tool")).to_have_text(["Undo"])
    for part in (page.locator(".board"), main):
        expect(part).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    name = main.inner_text().removeprefix("Try ")
    main.click()
    expect(page.locator(".seat .name")).to_have_text(["You", name])
    assert page.locator(".seat img").evaluate("(img) => img.decode().then(() => img.width)") > 0
    expect(page.locator(".quote")).to_be_visible()
    page.emulate_media(reduced_motion="reduce")
    play_turn(page, Random(0))
    expect_moves(page, 2)
    resign(page)
    expect(main).to_have_text("Review")
    expect(main).to_be_in_viewport(ratio=1)
    press(page, "New game")
    expect(radio(page, "Easy Beaten")).to_be_in_viewport()
    expect(radio(page, "Suggested")).to_be_checked()
    expect(page.get_by_role("button", name="Start game")).to_be_in_viewport(ratio=1)


def test_a_player_picks_from_the_ladder_and_gets_a_rating(page):
    page.set_viewport_size(PHONE)
    chosen = str(OPPONENTS[-3].title)
    press(page, "New game")
    expect(page.locator(".rung .landmark")).to_have_text(["Easy", "Medium", "Hard"])
    expect(radio(page, "Reversi")).to_be_hidden()
    page.get_by_text("More options").click()
    radio(page, "6×6").check()
    radio(page, "Perfect").check()
    radio(page, "Reversi").check()
    expect(radio(page, "Master")).to_be_checked()
    radio(page, "Othello").check()
    expect(radio(page, "Perfect")).to_be_checked()
    radio(page, "8×8").check()
    expect(page.locator(".ladder .rung")).to_have_count(len(OPPONENTS))
    assert_accessible(page)
    radio(page, chosen).check()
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
    expect(page.locator(".your-rating")).not_to_contain_text("between")
    expect(page.locator(f"[data-level={OPPONENTS[-3].name}] td")).to_have_text(list("010"))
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
    expect(page.locator(".study-screen")).to_be_visible()
    press(page, "Play on from here")
    expect(radio(page, "White")).to_be_checked()
    radio(page, "Medium").check()
    press(page, "Start game")
    expect(page.locator("h1")).to_contain_text("against Medium, not rated")
    page.keyboard.type("d3")
    expect(page.locator(".move")).to_have_count(5)


def test_playing_on_from_the_analysis_board(page):
    page.set_viewport_size(PHONE)
    page.evaluate("location.hash = '#/analysis?moves=f5d6c3d3c4&at=2'")
    expect(page.locator(".mark.figure").first).to_be_visible()
    shown = cells(page)
    press(page, "Play on from here")
    press(page, "Start game")
    expect(page.locator("h1")).to_contain_text("not rated")
    assert cells(page) == shown
