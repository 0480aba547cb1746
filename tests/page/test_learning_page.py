"""Lessons, puzzles and drills, in Chromium at the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Game, Position
from outflank.coach.lessons import lessons
from outflank.coach.puzzles import shipped_puzzles
from outflank.coach.retry import answer
from tests.hosts.server.servers import wait_until
from tests.page.pages import PHONE, assert_accessible, cells, comment, square
from tests.page.playing import solve_by_answers

pytestmark = pytest.mark.slow


def enter(page, name):
    """Press Enter on the control that has the focus, which must have this name."""
    expect(page.locator(":focus")).to_have_text(name)
    page.keyboard.press("Enter")


def shown_puzzle(page):
    expect(comment(page)).to_contain_text("to play")
    side = "X" if "Black to play" in comment(page).inner_text() else "O"
    return shipped_puzzles()[f"{cells(page)} {side}"]


def test_a_lesson_leads_to_its_puzzles_and_a_rating_by_keyboard(server, open_page):
    page = open_page(f"{server.url}#/learn?lesson=wedge", viewport=PHONE)
    *steps, last = lessons()["wedge"].steps
    page.keyboard.type("a1")
    expect(comment(page)).to_contain_text("a1 outflanks nothing")
    for step in steps:
        expect(page.locator(".teaching")).to_have_text(str(step.text))
        page.keyboard.type(step.play[0])
        expect(comment(page)).to_contain_text(str(step.right))
        enter(page, "Continue")
    expect(page).to_have_url(re.compile(f"at={len(steps)}"))
    page.reload()
    expect(page.locator(".teaching")).to_have_text(str(last.text))
    unmarked = next(move for move in last.position.legal_moves if move not in last.lit)
    page.keyboard.type(unmarked)
    expect(comment(page)).to_contain_text("choose between the marked squares")
    expect(page.locator(".mark.lit")).to_have_count(2)
    enter(page, "Try again")
    page.keyboard.type("b8")
    expect(comment(page)).to_contain_text(str(last.tempted))
    expect(square(page, "c8")).to_have_attribute("data-disc", "white")
    enter(page, "Try again")
    page.keyboard.type("c8")
    expect(comment(page)).to_contain_text(str(last.right))
    assert_accessible(page)
    enter(page, "Practise this")

    expect(page.get_by_label("Subject")).to_have_value("wedge")
    puzzle = shown_puzzle(page)
    while puzzle.is_endgame:
        page.get_by_role("button", name="Skip").click()
        wait_until(lambda before=puzzle.board: not before.startswith(cells(page)))
        puzzle = shown_puzzle(page)
    assert puzzle.motif == "wedge"
    page.keyboard.type(puzzle.answer)
    expect(page.locator("#announcer")).to_contain_text(str(answer(puzzle).text))
    expect(page.get_by_text("Your puzzle rating starts at")).to_be_visible()
    assert_accessible(page)
    comment(page).get_by_role("link", name="The wedge").click()
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_text("✓ Done")).to_have_count(1)
    assert_accessible(page)


def test_a_long_endgame_is_played_out_and_the_counting_drill_adds_up(server, open_page):
    page = open_page(f"{server.url}#/practice?endgames=1", viewport=PHONE)
    puzzle = shown_puzzle(page)
    assert puzzle.position.empties >= 11
    solve_by_answers(page)
    expect(comment(page)).to_contain_text(f"{puzzle.position.turn.title()} wins")
    expect(page.get_by_text("This one comes back in 10 minutes.")).to_be_visible()

    page.get_by_role("link", name="Counting drill").click()
    for length, error in ((2, 0), (2, 0), (3, 1)):
        expect(page.locator(".order li")).to_have_count(length)
        moves = [text.split() for text in page.locator(".order li").all_inner_texts()]
        black = moves[0][0] == "Black"
        game = Game(Position.parse(f"{cells(page)} {'X' if black else 'O'}"))
        game.extend("".join(move for _, move in moves))
        count = game.position.counts[not black]
        page.get_by_label("Your discs at the end").fill(str(abs(count - error)))
        page.keyboard.press("Enter")
        expect(comment(page)).to_contain_text("Not" if error else "Right")
        expect(page.locator(".sums button").last).to_contain_text(f"= {count}")
        enter(page, "Next")
    expect(page.locator(".order li")).to_have_count(2)
    assert_accessible(page)


def test_a_game_is_guessed_to_its_end_across_a_reload(server, open_page):
    page = open_page(f"{server.url}#/guess?moves=e6f4e3f6g5d6e7f5c5", viewport=PHONE)
    page.get_by_role("link", name="White’s").click()
    for number, guess in enumerate(("f4", "f6", "d6", "g6"), 1):
        expect(comment(page)).to_contain_text("What would you play?")
        if number == 2:
            page.reload()
            expect(page.locator(".score")).to_contain_text("on 1 of 1")
        page.keyboard.type(guess)
        expect(page.locator(".score")).to_contain_text(f"on {min(number, 3)} of {number}")
        if number == 4:
            expect(comment(page)).to_contain_text("Better than the player")
            assert_accessible(page)
        enter(page, "Continue")
    expect(comment(page)).to_contain_text("You chose better than the player")
    page.get_by_role("link", name="Another game").click()
    page.get_by_role("button", name="A strong computer’s game").click()
    expect(page.get_by_text("Whose moves will you guess?")).to_be_visible()
