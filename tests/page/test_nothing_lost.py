"""The page never loses, gives away or misstates anything."""

import re

import pytest
from playwright.sync_api import expect

from outflank import Color, Game, Position, parse_games, write_games
from outflank.formats.writing import encode_games
from tests.hosts.server.servers import ThreadServer, wait_until
from tests.page.pages import PHONE, SMALL_PHONE, assert_accessible, cells, comment, square
from tests.page.playing import (
    begin,
    drop,
    expect_moves,
    go,
    paste,
    press,
    replayed,
    set_up,
    solve_by_answers,
    type_game,
    wait_for_the_engine,
)
from tests.play.games import BLACK_MUST_PASS, WIPEOUT, black_outcome

pytestmark = pytest.mark.slow

START = str(Position.start())


def set_event_time(page, milliseconds):
    """Have every event carry this time, so that a slow machine cannot part a double press."""
    script = "(ms) => { Object.defineProperty(Event.prototype, 'timeStamp', {get: () => ms}); }"
    page.evaluate(script, milliseconds)


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slow_double_click(page, control, between):
    """A double click, between whose halves the page has had time to change."""
    control.scroll_into_view_if_needed()
    page.mouse.move(*centre(control))
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        between.wait_for()


def ggf(result, moves, black="Ann", more=""):
    board = START[:64].replace("X", "*")
    played = "".join(f"{'BW'[n % 2]}[{move}]" for n, move in enumerate(re.findall("..", moves)))
    return f"(;GM[Othello]PC[GGS]PB[{black}]PW[Bob]{more}TY[8]RE[{result}]BO[8 {board} *]{played};)"


def test_a_second_tap_click_or_enter_does_nothing(server, client, open_page):
    set_up(server, BLACK_MUST_PASS[:-2], level=None)
    page = open_page(server.url, has_touch=True)
    sent = []
    page.on("request", lambda request: sent.append(request.url.rpartition("/")[2]))
    set_event_time(page, 10_000)
    for _ in range(2):
        page.touchscreen.tap(*centre(square(page, BLACK_MUST_PASS[-2:])))
        expect(comment(page)).to_contain_text("must pass")
    slow_double_click(page, page.get_by_role("button", name="New game"), page.locator("dialog"))
    expect(comment(page)).to_contain_text("must pass")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Undo").dblclick()
    expect_moves(page, len(BLACK_MUST_PASS) // 2 - 2)
    assert sent.count("move") == 1

    paste(page, "f5d6c3\nf5f6e6")
    page.locator("dialog .entries button").last.dblclick()
    expect_moves(page, 3)
    assert [game["origin"] for game in client.read("games")["games"]] == ["file", "here"]

    go(page, "Practice")
    press(page, "Show the answer")
    again = page.get_by_role("button", name="Show the answer")
    solve_by_answers(page)
    sent.clear()
    slow_double_click(page, page.get_by_role("button", name="Next puzzle"), again)
    page.get_by_role("button", name="Skip").focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(again).to_be_visible()
    assert "attempt" not in sent


def test_a_double_click_keeps_the_explanation_of_a_wrong_try_and_the_answer_hidden(
    server, client, open_page
):
    position = Game.from_transcript("b1", 4).position
    slip = next(move for move in position.legal_moves if black_outcome(position.play(move)) == 1)
    client.post("practice/mistakes", json={"board": str(position), "move": slip}).raise_for_status()
    page = open_page(f"{server.url}#/practice")
    again = page.get_by_role("button", name="Try again")
    slow_double_click(page, square(page, slip), again)
    tries = []
    page.on("request", lambda request: request.url.endswith("attempt") and tries.append(request))
    slow_double_click(page, again, page.get_by_role("heading", name="White to play"))
    assert (cells(page), tries) == (str(position)[:16], [])


def test_a_blunder_that_makes_the_computer_pass_is_warned_of_and_a_habitual_enter_ignored(
    server, client, open_page
):
    moves = "b3d2e1a3d5e6b2d1e5e4b4a5c1b1d6f1f6e3a2c5a4a1e2f5f4f3c2"
    set_up(server, moves, size=6, seed=180)
    client.post("settings", json={"coach": "on"})
    wait_for_the_engine(client)
    page = open_page(server.url)
    expect(comment(page)).to_contain_text("Your turn")
    before = replayed(page, 6).transcript
    set_event_time(page, 10_000)
    page.keyboard.type("f2")
    expect(page.get_by_role("button", name="Take it back")).to_be_focused()
    set_event_time(page, 10_600)
    page.keyboard.press("Enter")
    press(page, "Play on")
    expect(comment(page)).to_contain_text("Easy has no move and must pass")
    assert replayed(page, 6).transcript == f"{before}f2"


def test_the_proof_and_the_download_are_of_the_position_shown(server, client, open_page):
    set_up(server, "b1", level="perfect", size=4, color=Color.WHITE)
    page = open_page(server.url)
    page.get_by_role("switch", name="Proven outcome").check()
    position = replayed(page, 4).position
    slip = next(move for move in position.legal_moves if black_outcome(position.play(move)) == 1)
    square(page, slip).click()
    expect_moves(page, 3)
    expect(page.locator(".proof")).to_have_text("Proven: Perfect wins with best play.")
    page.locator(".move").first.click()
    expect(page.locator(".proof")).to_have_text("Proven: you win with best play.")
    press(page, "Copy or download")
    expect(page.get_by_label("Text")).to_have_value(re.compile(";b1$"))
    page.get_by_role("radio", name="Board").check()
    expect(page.get_by_label("Text")).to_have_value(re.compile(f"^{position}"))
    page.keyboard.press("Escape")

    now = client.read("games/current")
    page.keyboard.type(move := next(iter(now["position"]["moves"])))
    expect(page.get_by_role("button", name=f"{move}, white")).to_be_visible()
    page.locator(".legal, .result").first.wait_for()
    assert client.read("games/current")["transcript"].startswith(now["transcript"] + move)

    set_up(server, "b1", size=4, color=Color.WHITE)
    page.reload()
    expect(page.locator(".proof")).to_contain_text("you win")
    wait_until(lambda: server.database.query("SELECT 1 FROM games WHERE level = 'easy' AND helped"))


@pytest.mark.server_only
def test_undo_while_the_computer_thinks_takes_back_a_loss_that_was_never_seen(
    server, client, open_page
):
    set_up(server, "b1a1a2a3a4c1d1b4c4d3", size=4, seed=3)
    page, held = open_page(server.url), []
    expect(comment(page)).to_contain_text("Your turn")
    before = replayed(page, 4).transcript
    page.route("**/reply", lambda route: held.append(route.fetch().json()))
    page.keyboard.type("d2")
    while not held:
        page.wait_for_timeout(10)
    assert held[0]["result"]["winner"] == "white"
    press(page, "Undo")
    expect(comment(page)).to_contain_text("Your turn")
    expect(page.locator("h1")).to_contain_text("against Easy")
    assert replayed(page, 4).transcript == before
    assert [game["result"] for game in client.read("games")["games"]] == [None]


def test_an_opened_game_keeps_its_details_ending_names_and_what_is_played_on(server, client, page):
    text = ggf("-64.00:t", "f5d6c3", more="RB[1720.5]TI[05:00//02:00]KM[2.5]")
    paste(page, text)
    expect(comment(page)).to_contain_text("Bob winsAnn ran out of time.")
    page.keyboard.type("u")
    expect_moves(page, 2)
    page.keyboard.type("r")
    expect(comment(page)).to_contain_text("Bob winsAnn ran out of time.")
    press(page, "Copy or download")
    page.get_by_role("radio", name="GGF").check()
    expect(page.get_by_label("Text")).to_have_value(
        encode_games(parse_games(text), "ggf").decode().strip()
    )
    page.keyboard.press("Escape")

    paste(page, ggf("+64.00:r", "f5d6c3", black="Cy"))
    expect(comment(page)).to_contain_text("Cy winsBob resigned.")
    paste(page, "f5f6")
    expect_moves(page, 2)
    page.keyboard.type("e6f4")
    expect_moves(page, 4)
    go(page, "Record")
    rows = page.locator(".past li")
    expect(rows.filter(has_text="Ann")).to_contain_text("Ann ran out of time")
    rows.filter(has_text="Ann").get_by_role("link", name="Review").click()
    expect(page.locator(".review .lead")).to_contain_text("Ann")
    go(page, "Record")
    page.get_by_role("button", name="Continue").first.click()
    expect_moves(page, 4)
    assert b"f5f6e6f4" in client.get("data").content


def test_games_are_paged_deleted_reset_and_imported_from_any_screen(server, client, open_page):
    for _ in range(22):
        set_up(server, WIPEOUT)
    page = open_page(f"{server.url}#/record", viewport=PHONE)
    rows, easy = page.locator(".past li"), page.locator("[data-level=easy] td").first
    expect(rows).to_have_count(20)
    set_up(server, "f5d6")
    press(page, "Show more")
    expect(rows).to_have_count(22)
    rows.first.get_by_role("button", name="Delete").click()
    assert_accessible(page)
    press(page, "Delete")
    expect(rows).to_have_count(21)
    expect(easy).to_have_text("21")
    expect(page.locator(".your-rating")).to_contain_text("21 games")
    rating = page.locator(".your-rating .figure").inner_text()
    expect(page.get_by_role("img", name=f"to {rating} over 21 games")).to_be_visible()

    exported = client.get("data").content
    press(page, "Reset record")
    expect(page.locator("dialog")).to_contain_text("the open game too")
    press(page, "Reset")
    expect(rows).to_have_count(0)
    go(page, "Learn")
    drop(page, {"outflank.jsonl": exported})
    expect(page.locator("dialog")).to_contain_text("Import this record?")
    press(page, "Import")
    expect(page.locator("#notices")).to_contain_text("Added 22 games.")
    go(page, "Record")
    expect(easy).to_have_text("21")


def test_files_dropped_together_are_all_read_and_wthor_has_its_names(server, open_page, tmp_path):
    game = Game.from_transcript(WIPEOUT)
    game.black, game.white, game.event = "Ann", "Bob", "Paris Open"
    write_games([game], tmp_path / "paris.wtb")
    files = {path.name: path.read_bytes() for path in tmp_path.glob("*.*")}
    assert len(files) == 3
    page = open_page(f"{server.url}#/record")
    drop(page, files | {"one.txt": b"f5d6c3", "bad.txt": b"f5f5"})
    expect(page.locator("dialog .entries button")).to_have_count(2)
    expect(page.get_by_role("alert").last).to_contain_text("bad.txt")
    page.get_by_role("button", name=re.compile("Ann – Bob.*Paris Open")).click()
    expect_moves(page, 9)


@pytest.mark.server_only
def test_a_write_made_while_the_server_is_away_is_saved_later(server, client, page):
    page.route("**/api/**", lambda route: route.abort())
    page.get_by_role("switch", name="Show moves").uncheck()
    expect(page.locator("#notices")).to_contain_text("not saved yet")
    page.reload()
    expect(page.locator("#notices")).to_contain_text("not saved yet")
    page.unroute("**/api/**")
    expect(page.get_by_role("switch", name="Show moves")).not_to_be_checked()
    expect(page.locator("#notices")).not_to_contain_text("not saved")
    assert client.read("settings")["show_moves"] == "off"


@pytest.mark.server_only
def test_a_guest_is_told_whose_record_it_is_and_can_carry_its_games_over(engines, open_page):
    with ThreadServer(engines, owner_key="key", shared_as=["pc"]) as server:
        set_up(server, WIPEOUT)
        damaged = set_up(server, "f5d6")
        server.database.write(("UPDATE games SET tags = '[' WHERE id = ?", (damaged.id,)))
        page = open_page(server.url, viewport=PHONE)
        expect(page.locator("#notices")).to_contain_text("open the link to your own record")
        square(page, "d3").click()
        expect_moves(page, 2)
        page.goto(f"{server.url}?key=key#/play")
        expect(page.locator("#notices")).to_contain_text("Add the 1 game")
        expect(comment(page)).to_contain_text("Your turn")
        assert_accessible(page)
        press(page, "Add to this record")
        expect(page.locator("#notices")).to_contain_text("is now in this record")
        expect(page.locator("#notices")).to_contain_text("damaged, and has been set aside")
        go(page, "Record")
        expect(page.locator(".past .verdict")).to_have_text(["Unfinished", "Won"])


def test_a_new_game_starts_in_view_with_the_focus_on_its_board(server, open_page):
    page = open_page(server.url, viewport=SMALL_PHONE)
    page.get_by_role("button", name="Copy or download").scroll_into_view_if_needed()
    begin(page, "Friend", "4×4", "Reversi")
    assert page.locator(".board").bounding_box()["y"] >= 0
    expect(page.locator(".square:focus")).to_have_count(1)
    type_game(page, "c3b2b3c2c1d2a1b4d4b1a3d1a4a2")
    expect(comment(page)).to_contain_text("has no discs left")

    set_up(server, "", size=6)
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".square")).to_have_count(36)
    expect(page.locator(".square:focus")).to_have_count(1)
    press(page, "Resign")
    press(page, "Resign")
    expect(page.locator(".proof")).to_contain_text("You never had a proven win or draw")


@pytest.mark.server_only
def test_an_older_browser_gets_one_clear_line(server, page):
    expect(page.get_by_text("too old")).to_be_hidden()

    def without_container_queries(route):
        route.fulfill(
            body=route.fetch().text().replace("container-type", "x"), content_type="text/css"
        )

    page.route("**/old-browsers.css", without_container_queries)
    page.reload()
    expect(page.get_by_text("needs Safari 16.4")).to_be_visible()
    expect(page.locator(".board")).to_have_count(0)
