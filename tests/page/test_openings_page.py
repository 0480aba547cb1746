"""The explorer, the repertoire and its drill, in Chromium at the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Color, Game, Position, Symmetry
from tests.page.pages import PHONE, assert_accessible, cells, expect_board, square
from tests.page.playing import drop, expect_moves, go, held, press, set_up

pytestmark = pytest.mark.slow

TIGER = "f5d6c3d3c4"
GAMES = b"""[Black "Ann <b>"]\n[White "Bo"]\n[Date "2001.??.??"]\n[Result "40-24"]\n
1. c4 e3 2. f6 e6 3. f5 c5 4. c3\n
[Black "Cy"]\n[White "Di"]\n[Date "2020.??.??"]\n[Result "20-44"]\n
1. f5 d6 2. c3 d3 3. c4 b3\n"""


def row(page, move):
    return page.locator(f'.explored[aria-busy=false] [data-name="{move}"]')


def drilled_turn(page):
    """The symmetry in which the drill shows its line."""
    expect(page.locator(".comment")).to_contain_text("What does your repertoire play here?")
    position, start = Game.from_transcript("f5d6").position, Position.start()
    turns = [turn for turn in Symmetry if start.transform(turn) == start]
    return next(turn for turn in turns if str(position.transform(turn))[:64] == cells(page))


def test_the_tiger_is_looked_up_prepared_drilled_and_played(server, open_page):
    page = open_page(f"{server.url}#/analysis", viewport=PHONE)
    page.get_by_role("radio", name="Openings").check()
    press(page, "Find an opening")
    page.get_by_role("searchbox").fill("tiger")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(page.locator(".facts")).to_contain_text("Tiger")
    expect(page.locator(".explored")).to_contain_text("Fédération Française")
    assert_accessible(page)
    row(page, "f4").click()
    expect(page.locator(".moves [aria-current]")).to_contain_text("f4")
    with held(page, "**/studies/*/moves"):  # So neither the move nor its comment is saved yet.
        row(page, "f6").click()
        expect(square(page, "f6")).to_have_attribute("data-disc", "black")
        page.get_by_label("Comment on this move").fill("<i>Quiet</i>")
        press(page, "Add as Black")
        expect(page.locator(".explorer")).to_contain_text("Added 7 moves")
    expect(page.locator(".moves [aria-current]")).to_contain_text("f6")
    expect(page.get_by_label("Comment on this move")).to_have_value("<i>Quiet</i>")

    go(page, "Practice")
    page.get_by_role("link", name="Opening drill 3 due").click()
    turn = drilled_turn(page)
    square(page, turn.move("c5")).click()
    expect(page.locator(".comment")).to_contain_text(f"your repertoire has {turn.move('c3')}")
    assert_accessible(page)
    line = Game.from_transcript(TIGER + "f4f6").transform(turn)
    for number in (2, 4, 6):
        expect_board(page, line.positions[number])
        page.locator(".legal").first.wait_for()
        square(page, line.moves[number]).click()
    expect(page.locator(".comment blockquote")).to_have_text("<i>Quiet</i>")
    expect(page.locator(".panel")).to_contain_text("0 positions are due")
    assert_accessible(page)
    press(page, "Play on from here")
    expect(page.get_by_role("radio", name="Black")).to_be_checked()
    press(page, "Start game")
    expect_moves(page, 8)
    expect(page.locator(".play .opening")).not_to_be_empty()
    assert_accessible(page)


def test_dropped_games_are_explored_filtered_and_opened(server, open_page):
    page = open_page(server.url, viewport=PHONE)
    drop(page, {"club.pgn": GAMES})
    press(page, "Add all to the archive")
    expect(page.locator(".report")).to_have_text("club.pgn: 2 games added.")
    drop(page, {"again.pgn": GAMES})
    press(page, "Add all to the archive")
    expect(page.locator(".report")).to_contain_text("0 added, and 2 were in the archive")
    page.goto(f"{server.url}#/analysis?moves={TIGER}&explore=archive")
    expect(page.locator(".explored .entries .tag")).to_have_text(["b3", "f4"])
    assert_accessible(page)
    page.get_by_label("Until").fill("2010")
    expect(page.locator(".explored .entries li")).to_have_count(1)
    page.locator(".explored .entries a").click()
    expect(page.locator("h1")).to_contain_text("Ann <b> – Bo")
    expect(page.locator(".moves button")).to_have_count(7)


def test_the_review_and_the_record_speak_of_openings(server, client, open_page):
    for _ in range(4):  # Results by opening wait for five games.
        set_up(server, TIGER + "f4c5", level="easy", color=Color.WHITE)
        client.post(f"games/{client.read('games/current')['id']}/resign").raise_for_status()
    set_up(server, TIGER + "f4c5", level="easy", color=Color.WHITE)
    page = open_page(f"{server.url}#/repertoire", viewport=PHONE)
    white = page.get_by_role("region", name="As White")
    white.get_by_role("button", name="Add a named opening").click()
    page.get_by_role("searchbox").fill("Diagonal Opening")
    page.keyboard.press("Enter")
    expect(white.get_by_role("link", name="Drill")).to_be_visible()
    assert_accessible(page)
    go(page, "Play")
    press(page, "Resign")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Resign")
    page.get_by_role("link", name=re.compile("^Review")).click()
    expect(page.locator(".opening-notes")).to_contain_text("You left your repertoire at move 2")
    assert_accessible(page)
    go(page, "Record")
    name = Game.from_transcript(TIGER + "f4c5").opening
    expect(page.locator(".by-opening tbody th")).to_have_text(f"{name} as White")
    expect(page.locator(".past")).to_contain_text(name)
    assert_accessible(page)


def test_an_opponent_is_found_prepared_for_and_drilled_against(server, client, open_page):
    client.post("archive?name=club.pgn", content=GAMES).raise_for_status()
    client.post("repertoire/black", json={"moves": TIGER}).raise_for_status()
    page = open_page(f"{server.url}#/repertoire", viewport=PHONE)
    page.get_by_role("link", name="Prepare for an opponent").click()
    page.get_by_label("Player", exact=True).fill("d")
    press(page, "Di 1 game")
    page.get_by_role("radio", name="As White").check()
    expect(page).to_have_url(re.compile("player=Di&color=white"))
    page.reload()
    unanswered = page.get_by_role("region", name="Where you have no answer")
    expect(unanswered).to_contain_text(
        re.compile("f5 d6 c3 d3 c4 b3 .*They won 1, drew 0 and lost 0")
    )
    assert_accessible(page)
    page.get_by_role("link", name="Drill against them").click()
    expect(page.get_by_role("heading", name="Against Di")).to_be_visible()
    drilled_turn(page)

    page.goto(f"{server.url}#/analysis?explore=archive")
    page.get_by_text("1 file").click()
    press(page, "Take club.pgn out")
    expect(page.locator(".archive")).to_contain_text("The archive is empty.")
