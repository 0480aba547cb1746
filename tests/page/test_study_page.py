"""Study, a whole job at a time."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from outflank import Game, Position, read_games
from tests.engine.minimax import minimax
from tests.hosts.server.servers import wait_until
from tests.page.pages import SMALL_PHONE, assert_accessible, cells, square
from tests.page.playing import drop, go, press

pytestmark = pytest.mark.slow

MOVES = (
    "d3c3b3e3f3e2f5a3b2g6e1g3g2c5c4c2e6h1b5a5h7f1a2a1b1f7c6b7e7c1"
    "g7e8h3g4d7h5a4c8g5g8d1f6h4c7g1h2a7f4b6d8b4a6b8d6h6a8d2f2f8h8"
)
PGN = f'[Black "Ann"]\n[White "Bob"]\n[Site "Paris"]\n\n{MOVES}\n'.encode()


def listed(page):
    return page.locator(".moves button")


def begin_and_hold_once_proven(page):
    """The answer that ends the proofs never comes, so the review runs on however quick it is."""
    held = []

    def pass_on_proofs(route):
        answer = route.fetch()
        if answer.json()["text"].startswith("Proving"):
            route.fulfill(response=answer)
        else:
            held.append(route)

    page.route("**/deepen", pass_on_proofs)
    press(page, "Begin")
    wait_until(lambda: page.wait_for_timeout(50) or held, seconds=180)


def test_a_game_is_proven_annotated_and_found_again(server, open_page, tmp_path):
    page = open_page(f"{server.url}#/analysis", viewport=SMALL_PHONE)
    drop(page, {"game.pgn": PGN})
    expect(page.locator("h1")).to_have_text("Ann – Bob")
    expect(page.locator(".totals")).to_contain_text("discs lost")
    for _ in range(22):
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".lead")).to_contain_text("38. c8")
    expect(square(page, "g5")).to_have_attribute("aria-label", re.compile("played next"))
    for part in (".board", ".graph", ".stepper", ".lead"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    press(page, "Practise this mistake later")
    expect(page.get_by_role("button", name="Added to your practice")).to_be_visible()
    press(page, "Deep review")
    page.get_by_label("Prove every move from").select_option("22")
    begin_and_hold_once_proven(page)
    press(page, "Stop the review")
    expect(page.get_by_role("button", name="Stop the review")).to_have_count(0)
    expect(page.locator(".outlook")).to_contain_text("Proven")
    assert page.evaluate("scrollY") > 0  # New values on the board do not pull the page back to it.
    page.get_by_role("button", name=re.compile("^39 g5")).click()
    page.get_by_role("slider").press("ArrowDown")
    expect(page.locator(".outlook")).to_contain_text("Proven")
    expect(page.locator(".lines li").first.get_by_role("button")).to_have_count(22)
    expect(page.locator(".graph .proven")).to_have_attribute("style", re.compile("left: 65%"))

    page.get_by_role("button", name="Edit").click()
    page.get_by_role("radio", name="?!").check()
    page.get_by_label("Event").press_sequentially("Club night")
    assert_accessible(page)
    page.keyboard.press("Escape")
    page.route("**/text", lambda route: route.abort())  # The last letters never leave the browser.
    page.get_by_label("Comment on this move").press_sequentially("虎 or not")
    press(page, "Share")
    page.get_by_role("radio", name="Link").check()
    expect(page.get_by_label("A link with")).to_have_value(re.compile(r"%E8%99%8E\+or\+not"))
    again = page.context.new_page()
    page.close()
    again.goto(f"{server.url}#/study")
    again.get_by_role("button", name=re.compile(r"^38 c8.*\?!")).click()
    expect(again.get_by_label("Comment on this move")).to_have_value("虎 or not")
    again.get_by_role("link", name="Review with the coach").click()
    expect(again.locator(".review .lead")).to_contain_text("Ann – Bob · You as", timeout=60_000)
    again.get_by_role("link", name="Graph and figures").click()
    press(again, "Share")
    with again.expect_download() as saved:
        press(again, "Download")
    saved.value.save_as(path := tmp_path / "study.pgn")
    [game] = read_games(path)
    assert (game.transcript, game.event, game.tags["Site"]) == (MOVES, "Club night", "Paris")
    assert game.comments == {38: "虎 or not"}
    assert game.nodes[38].mark == "?!"


def test_an_old_address_opens_and_its_changes_outlast_leaving(server, open_page):
    link = {"moves": "f5d6c3", "line": 1, "comments": '{"f5f6":"<i>Fine</i>"}'}
    page = open_page(f"{server.url}#/analysis?{urlencode(link)}&also=f5f6e6.f5a1.f5f4e3f")
    tree = ["1 f5", "2 d6", "2 f6", "3 e6", "2 f4", "3 e3", "3 c3"]
    expect(listed(page)).to_have_text(tree)
    expect(page.locator("#notices")).to_contain_text("cut off")
    expect(page.locator(".moves [aria-current]")).to_have_text("3 e6")
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_label("Comment on this move")).to_have_value("<i>Fine</i>")
    press(page, "Edit")
    press(page, "Delete from here")
    expect(listed(page)).to_have_count(5)
    go(page, "Play")
    go(page, "Study")
    press(page, "Undo")
    expect(listed(page)).to_have_text(tree)

    listed(page).last.click()
    page.keyboard.type("a1d3c4f4")
    expect(listed(page).last).to_have_text("6 f4")
    expect(page.locator("#notices")).to_contain_text("a1 outflanks nothing")
    press(page, "Previous move")
    press(page, "Edit")
    press(page, "Replace this move")
    square(page, "c2").click()
    expect(page.locator(".moves [aria-current]")).to_have_text("5 c2")
    expect(listed(page).last).to_have_text("6 f4")
    press(page, "Go deeper")
    expect(page.locator(".outlook")).to_contain_text(re.compile(r"Depth \d+, \d+% sure, (?!0:00)"))
    press(page, "Stop")
    page.locator(".lines li").first.get_by_role("button").nth(2).click()
    expect(page.locator(".lead")).to_contain_text("8. ")

    press(page, "Share")
    page.get_by_role("radio", name="Link").check()
    shared = page.get_by_label("A link with").input_value()
    other = open_page(shared)
    expect(listed(other)).to_have_count(listed(page).count())
    assert cells(other) == cells(page)
    page.keyboard.press("Escape")
    press(page, "Open")
    page.get_by_role("button", name=re.compile("^Delete ")).click()
    page.get_by_role("button", name=re.compile("^Restore ")).click()
    expect(page.locator("dialog .entries a")).to_have_count(1)
    assert_accessible(page)


def test_a_second_tab_takes_up_what_the_first_has_typed_whether_sent_or_not(server, open_page):
    first = open_page(f"{server.url}#/analysis?moves=f5d6")
    second = first.context.new_page()
    second.goto(f"{server.url}#/analysis?moves=f5d6")
    here, there = (page.locator(".own-comment") for page in (first, second))
    expect(here).to_be_empty()
    there.fill("Sent.")
    expect(here).to_have_value("Sent.")
    second.route("**/text", lambda _: None)
    there.fill("Sent. Unsent.")
    second.close()
    first.evaluate("dispatchEvent(new Event('focus'))")
    expect(here).to_have_value("Sent. Unsent.")
    wait_until(lambda: first.evaluate("localStorage['outflank.typed']") == "{}")


def test_a_position_is_set_up_and_its_overlays_shown(server, open_page):
    page = open_page(f"{server.url}#/analysis?moves=f5", color_scheme="dark")
    page.get_by_label("Show on the board").select_option("people")
    expect(page.locator(".mark.figure")).to_have_text([re.compile(r"^\d+%$")] * 3)
    press(page, "Open")
    press(page, "Set up a position")
    page.get_by_role("radio", name="4×4").check()
    page.get_by_role("radio", name="Reversi").check()
    page.get_by_label("Discs in Black").fill("-1")
    press(page, "Analyse it")
    expect(page.locator("#notices")).to_contain_text("from 0 to 12")
    page.get_by_role("radio", name="Othello").check()
    for name in ("a1", "b1"):
        square(page, name).click()
    assert_accessible(page)
    press(page, "Analyse it")

    position = Position.parse("XX---OX--XO----- X")
    expect(page.locator(".outlook")).to_contain_text("Proven")
    for move in position.legal_moves:
        value = str(-minimax(position.play(move))).replace("-", "−")
        label = re.compile(rf"proven \+?{value}$")
        expect(square(page, move)).to_have_attribute("aria-label", label)
    replies = len(Game(position.play("a2")).position.legal_moves)
    for overlay, name, label in [
        ("stable", "b1", "b1, black, stable"),
        ("risky", "d2", "C-square"),
        ("mobility", "a2", f"leaves {replies} move"),
        ("regions", "d4", "even region of 10"),
    ]:
        page.get_by_label("Show on the board").select_option(overlay)
        expect(square(page, name)).to_have_attribute("aria-label", re.compile(label))
