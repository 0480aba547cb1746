"""What a visit can do before Python is up."""

import json
from datetime import datetime, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.hosts.browser.sites import call, wait_in_page
from tests.page.pages import PHONE, assert_accessible, square
from tests.page.playing import expect_moves, press, replayed

pytestmark = pytest.mark.slow


def play_on(page, count):
    expect_moves(page, count)
    page.locator(".legal").last.click()
    expect_moves(page, count + 2)


def wait_until_remembered(page, text):
    is_remembered = "(text) => Object.values(localStorage).some((kept) => kept.includes(text))"
    wait_in_page(page, is_remembered, text)


def unordered(view):
    """A mirrored view lists its squares in another order."""
    if isinstance(view, dict):
        return {name: unordered(value) for name, value in view.items()}
    return (
        sorted(map(unordered, view), key=partial(json.dumps, sort_keys=True))
        if isinstance(view, list)
        else view
    )


@pytest.mark.parametrize(("first", "locale"), [("d3", "en"), ("c4", "ja")])
def test_five_first_moves_need_no_python_outlast_a_reload_and_reach_the_record(
    host, open_page, first, locale
):
    host.sends_packs.clear()
    page = open_page(host.url, viewport=PHONE, locale=locale)
    square(page, first).click()
    play_on(page, 2)
    before = replayed(page)
    page.reload()
    expect_moves(page, 4)
    assert replayed(page) == before
    for count in (4, 6, 8):
        play_on(page, count)
    expect(page.locator("#notices")).to_be_empty()

    def answers():
        game = call(page, "GET /games/current")
        refuse = """async (move) => (await import("./static/main.js"))
            .call("POST /games/{game_id}/move", move).catch((error) => error.message)"""
        seen = {"game_id": game["id"], "revision": game["revision"]}
        unplayable = {"a1", "a8", "h1", "h8"} - set(game["position"]["moves"])
        refusals = [page.evaluate(refuse, seen | {"move": m}) for m in (first, min(unplayable))]
        return json.dumps(unordered(game), sort_keys=True), refusals

    prepared = answers()
    host.sends_packs.set()
    (listed,) = call(page, "GET /games")["games"]
    assert listed["transcript"] == replayed(page).transcript
    assert answers() == prepared
    play_on(page, 10)


def test_what_was_not_foreseen_waits_for_python_and_says_so(host, open_page):
    host.sends_packs.clear()
    page = open_page(host.url, viewport=PHONE)
    square(page, "f5").click()
    play_on(page, 2)
    press(page, "Undo")
    expect(page.locator("#notices")).to_contain_text("Loading")
    assert_accessible(page)
    host.sends_packs.set()
    expect_moves(page, 2)
    expect(page.locator("#notices")).to_be_empty()


def test_a_second_first_tab_does_not_overwrite_confirmed_moves(host, open_page):
    host.sends_packs.clear()
    first = open_page(host.url)
    second = first.context.new_page()
    second.goto(host.url)
    square(second, "d3").wait_for()
    square(first, "f5").click()
    expect_moves(first, 2)
    square(second, "d3").click()
    host.sends_packs.set()
    call(second, "GET /games")
    assert "f5" in [game["transcript"][:2] for game in call(first, "GET /games")["games"]]


def test_a_move_that_waits_for_python_is_not_charged_for_the_wait(host, open_page):
    page = open_page(host.url)
    call(page, "POST /games", clock="5+0")
    page.reload()
    square(page, "f5").click()
    expect_moves(page, 2)
    wait_until_remembered(page, replayed(page).transcript)

    host.cut = ["site.json"]
    page.reload()
    page.locator(".legal").first.click()
    expect(page.locator("#notices")).not_to_be_empty()
    page.evaluate("""() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 600e3;
    }""")
    host.cut = []
    game = call(page, "GET /games/current")
    assert (game["result"], len(game["transcript"]) >= 6) == (None, True)
    assert game["clock"]["left"]["black"] > 240


def test_a_later_visit_shows_its_game_or_a_new_day_without_python(host, open_page):
    page = open_page(host.url)
    call(page, "GET /games")
    square(page, "f5").click()
    expect_moves(page, 2)
    before = replayed(page)
    wait_until_remembered(page, before.transcript)
    wait_until_remembered(page, '"revision":4')

    host.cut = ["site.json"]
    page.reload()
    expect_moves(page, 2)
    assert replayed(page) == before
    page.locator(".legal").first.click()
    expect_moves(page, 4)
    played = replayed(page)
    host.cut = []
    page.reload()
    assert call(page, "GET /games")["games"][0]["transcript"] == played.transcript

    press(page, "Resign")
    press(page, "Resign")
    later = datetime.now() + timedelta(days=2)
    wait_until_remembered(page, f"/today?day={later.date()}")
    host.cut = ["site.json"]
    page.clock.set_fixed_time(later)
    page.goto(host.url)
    expect(page.locator(".today header")).to_contain_text(f"{later:%A}")
