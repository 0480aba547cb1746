"""The page in Chromium, against real servers."""

from random import Random

import pytest
from playwright.sync_api import expect

from outflank import Position, parse_games
from outflank.hosts.server.thinking import EngineQueue
from tests.hosts.server.servers import Client, ProcessServer, ThreadServer
from tests.page.pages import PHONE, SMALL_PHONE, assert_accessible, cells, square
from tests.page.playing import (
    begin,
    drop,
    expect_moves,
    paste,
    play_to_the_end,
    play_turn,
    press,
    replayed,
    set_up,
    show_more_options,
    type_game,
)
from tests.play.games import (
    BLACK_MUST_PASS,
    EARLY_DRAW,
    PERFECT_6X6,
    WIPEOUT,
    black_outcome,
    game_that_runs_out_of_discs,
)

pytestmark = pytest.mark.slow


def test_a_whole_game_goes_through_an_undo_a_reload_and_a_restart(open_page):
    random = Random(1)
    with ProcessServer() as server:
        with Client(server.url) as client:
            client.begin(seed=1)
        page = open_page(server.url)
        expect(page.locator(".seat .name")).to_have_text(["You", "Easy"])
        place = page.locator(".board").bounding_box()
        square(page, "f5").click()
        play_turn(page, random)
        expect_moves(page, 4)
        press(page, "Undo")
        expect_moves(page, 2)
        page.reload()
        press(page, "Redo")
        expect_moves(page, 4)
        before = replayed(page)

        server.kill()
        play_turn(page, random)
        expect(page.locator("#notices")).to_contain_text("not running")
        assert page.locator(".board").bounding_box() == place
        server.start()
        expect(page.locator("#notices")).not_to_contain_text("not running")
        assert replayed(page) == before

        play_to_the_end(page)
        winner = replayed(page).position.winner
        headline = {"black": "You win", "white": "You lost to Easy", None: "A draw"}[winner]
        expect(page.locator(".result .lead")).to_have_text(headline)
        assert page.locator(".board").bounding_box() == place
        press(page, "Rematch")
        expect_moves(page, 0)
        page.get_by_role("link", name="Record").click()
        won, lost, drawn = (str(int(winner == side)) for side in ("black", "white", None))
        expect(page.locator("[data-level=easy] td")).to_have_text(
            [won, lost, drawn, *won.strip("0")]
        )


def test_the_computer_moves_unprompted_after_a_pass_and_undo_crosses_it(server, open_page):
    set_up(server, BLACK_MUST_PASS)
    page = open_page(server.url, hurry=False, reduced_motion="no-preference")
    expect(page.locator(".move.pass")).to_have_count(1)
    expect(page.locator(".legal").first).to_be_visible()
    after = replayed(page)
    assert len(after.transcript) > len(BLACK_MUST_PASS)
    page.keyboard.press("u")
    expect_moves(page, 6)
    page.keyboard.press("r")
    expect_moves(page, len(after.transcript) // 2)
    assert replayed(page) == after


def test_two_people_play_by_keyboard_and_hear_what_happens(page):
    begin(page, "Friend")
    square(page, "d4").focus()
    page.keyboard.press("ArrowUp")
    expect(square(page, "d3")).to_have_accessible_name("d3, empty, legal, flips 1")
    page.keyboard.press("Enter")
    heard = page.locator("#announcer")
    expect(heard).to_contain_text("Black played d3, flipping 1 disc: d4. Black 4, White 1.")
    expect(square(page, "d3")).to_have_accessible_name("d3, black, last move")
    page.keyboard.type(BLACK_MUST_PASS[2:])
    for place in (heard, page.locator(".comment")):
        expect(place).to_contain_text("Black has no move and must pass.")
    assert_accessible(page)
    page.locator(".move").first.click()
    assert cells(page).count("-") == 59
    page.keyboard.press("ArrowRight")
    assert cells(page).count("-") == 58
    press(page, "Back to the game")
    assert replayed(page).transcript == BLACK_MUST_PASS


def test_discs_flip_in_a_wave_unless_motion_is_reduced(server, open_page):
    set_up(server, WIPEOUT[:-2], level=None)
    page = open_page(server.url, reduced_motion="no-preference")
    page.evaluate("""() => {
        window.delays = {};
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, timing) {
            delays[this.parentElement.dataset.square] = timing.delay ?? 0;
            return animate.call(this, frames, timing);
        };
    }""")
    square(page, "c5").click()
    delays = page.evaluate("delays")
    assert delays["c5"] < delays["d5"] == delays["d6"] < delays["e5"] < delays["f5"]
    expect_moves(page, 9)
    page.emulate_media(reduced_motion="reduce")
    page.keyboard.type("u")
    expect_moves(page, 8)
    page.evaluate("delays = {}")
    page.keyboard.type("c5")
    expect(page.locator(".result")).to_contain_text("Black wins")
    assert page.evaluate("delays") == {}


def test_with_show_moves_off_nothing_gives_them_away_and_settings_are_remembered(page):
    with page.expect_response("**/api/settings"):
        page.get_by_role("switch", name="Show moves").uncheck()
    press(page, "Settings")
    for role, name in (("switch", "Sound"), ("radio", "Dark")):
        with page.expect_response("**/api/settings"):
            page.get_by_role(role, name=name).click()
    assert_accessible(page)
    page.reload()
    square(page, "a1").click()
    why = "a1 outflanks nothing. A move must trap a line of the other colour."
    expect(page.locator(".comment .detail")).to_have_text(why)
    legal, illegal = (square(page, n).evaluate("cell => cell.outerHTML") for n in ("f5", "f6"))
    assert legal.replace("f5", "f6") == illegal
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.evaluate("window.AudioContext = () => console.error('a sound was made'); 0")
    square(page, "f5").click()
    expect_moves(page, 2)


@pytest.mark.parametrize("interruption", ["undo", "new game"])
def test_a_late_reply_is_dropped(page, client, interruption):
    held = []
    page.route("**/reply", lambda route: held.append((route, route.fetch())))
    square(page, "f5").click()
    while not held:
        page.wait_for_timeout(10)
    press(page, "Undo") if interruption == "undo" else begin(page)
    expect_moves(page, 0)
    route, response = held[0]
    route.fulfill(response=response)
    page.keyboard.type("a1")
    expect(page.locator(".comment")).to_contain_text("a1 outflanks nothing")
    assert replayed(page).transcript == client.read("games/current")["transcript"] == ""


def test_a_game_finished_in_two_tabs_counts_once_and_the_record_can_be_reset(server, open_page):
    for transcript in (WIPEOUT, WIPEOUT, EARLY_DRAW, WIPEOUT[:-2]):
        set_up(server, transcript)
    first, second = open_page(server.url), open_page(server.url, viewport=PHONE)
    square(first, "c5").click()
    expect(first.get_by_role("button", name="Try ")).to_be_visible()
    square(second, "c5").click()
    expect(second.locator(".result .lead")).to_have_text("You win")
    second.get_by_role("link", name="Record").click()
    easy = second.locator("[data-level=easy] td")
    expect(easy).to_have_text(["3", "0", "1"])
    expect(second.locator(".your-rating")).to_contain_text("4 games")
    assert_accessible(second)

    with second.expect_download() as exported:
        press(second, "Export")
    press(second, "Reset record")
    press(second, "Cancel")
    expect(second.locator(".past li")).to_have_count(4)
    press(second, "Reset record")
    press(second, "Reset")
    expect(easy).to_have_count(0)
    second.locator("input[type=file]").set_input_files(exported.value.path())
    expect(easy).to_have_text(["3", "0", "1"])
    second.get_by_role("button", name="Open", exact=True).nth(1).click()
    expect(second.locator(".result .lead")).to_have_text("A draw")


def test_a_second_window_catches_up_by_itself(page):
    second = page.context.new_page()
    second.goto(page.url)
    expect(second.locator(".legal")).to_have_count(4)
    begin(page, "Friend")
    type_game(page, "f5d6")
    expect_moves(second, 2)
    second.keyboard.type("c3")
    expect_moves(page, 3)


def test_a_phone_plays_by_touch_in_the_dark_with_a_hint_and_a_resignation(server, open_page):
    page = open_page(server.url, viewport=PHONE, has_touch=True, color_scheme="dark")
    assert page.locator(".board").bounding_box()["width"] > 340
    begin(page, "Hard", "White", "Balanced")
    expect_moves(page, 9)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    press(page, "Hint")
    page.locator(".square:has(.ring)").tap()
    expect_moves(page, 11)
    assert_accessible(page)
    press(page, "Resign")
    expect(page.locator("dialog")).to_contain_text("count as a loss")
    press(page, "Resign")
    expect(page.locator(".result")).to_contain_text("You lost to Hard")


def test_perfect_wins_4x4_as_it_warned_and_names_the_move_that_let_it_go(page):
    page.set_viewport_size(SMALL_PHONE)
    press(page, "New game")
    expect(page.get_by_role("radio", name="Easy")).to_be_checked()
    expect(page.get_by_role("radio", name="Perfect")).to_have_count(0)
    show_more_options(page)
    page.get_by_role("radio", name="4×4").check()
    page.get_by_role("radio", name="Perfect").check()
    expect(page.locator("dialog")).to_contain_text("Black cannot win")
    assert_accessible(page)
    press(page, "Take White")
    press(page, "Start game")
    page.get_by_role("switch", name="Proven outcome").check()
    expect(page.locator(".proof")).to_have_text("Proven: you win with best play.")
    expect(page.locator(".legal").first).to_be_visible()
    position = replayed(page, 4).position
    slip = next(move for move in position.legal_moves if black_outcome(position.play(move)) == 1)
    square(page, slip).click()
    expect(page.locator(".proof")).to_have_text("Proven: Perfect wins with best play.")
    play_to_the_end(page)
    assert replayed(page, 4).position.winner == "black"
    expect(page.locator(".proof")).to_contain_text(f"You let the win go at move 2, {slip}.")
    page.get_by_role("button", name="Copy or download").scroll_into_view_if_needed()
    press(page, "Show me")
    expect(page.locator(".ring")).to_have_count(1)
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)


def test_a_whole_6x6_game(page):
    begin(page, "Friend", "6×6")
    type_game(page, PERFECT_6X6)
    assert replayed(page, 6).position.counts == (16, 20)
    expect(page.locator(".result")).to_contain_text("White wins")


def test_a_whole_game_of_reversi_against_the_computer(page):
    begin(page, "Medium", "4×4", "Reversi")
    expect(page.locator(".supply")).to_have_text(["8 in hand"] * 2)
    play_to_the_end(page)
    assert replayed(page, 4, "reversi").position.is_over


def test_a_side_runs_out_of_discs_in_reversi(page):
    game = game_that_runs_out_of_discs(8)
    begin(page, "Friend", "Reversi")
    type_game(page, game.transcript[:-2])
    page.reload()
    expect(page.locator(".comment")).to_contain_text("has no discs left and must pass")
    expect(page.get_by_text("0 in hand", exact=True)).to_be_visible()
    page.keyboard.type(game.transcript[-2:])
    expect(page.locator(".result")).to_be_visible()
    assert replayed(page, 8, "reversi").position == game.position


def test_games_are_pasted_dropped_copied_and_downloaded(server, open_page):
    page = open_page(server.url, permissions=["clipboard-read", "clipboard-write"])
    paste(page, "1. F5 d6 2. c3")
    expect_moves(page, 3)
    paste(page, "f5f5")
    expect(page.get_by_role("alert")).to_contain_text("move 2: f5 is occupied")
    page.keyboard.press("Escape")
    assert replayed(page).transcript == "f5d6c3"

    page.keyboard.type("uc5")
    expect(square(page, "c5")).to_have_attribute("data-disc", "black")
    assert page.locator(".files").evaluate("(row) => row.scrollWidth <= row.clientWidth")
    press(page, "Copy or download")
    press(page, "Copy")
    expect(page.locator("dialog")).to_contain_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "f5d6c5"
    page.get_by_role("radio", name="SGF").check()
    with page.expect_download() as saved:
        press(page, "Download")
    assert saved.value.suggested_filename.endswith(".sgf")
    assert next(parse_games(saved.value.path().read_bytes())).transcript == "f5d6c5"

    name = "<img src=x onerror=alert(1)>"
    pgn = f'[Black "Ann"]\n\n1. d3 *\n\n[Black "{name}"]\n[White "Bob"]\n\n1. c4 e3 *\n'
    drop(page, {"games.txt": pgn.encode()})
    page.get_by_role("searchbox").fill("bob")
    assert_accessible(page)
    page.locator("dialog .entries button").click()
    expect(page.locator(".seat .name")).to_have_text([name, "Bob"])
    assert replayed(page).transcript == "c4e3"
    page.get_by_role("link", name="Record").click()
    expect(page.locator(".past strong").first).to_have_text(f"{name} – Bob")


def test_easy_plays_while_the_engine_compiles_and_a_note_says_so(open_page):
    with ThreadServer(EngineQueue()) as server:
        page = open_page(server.url)
        square(page, "f5").click()
        expect_moves(page, 2)
        expect(page.locator("#notices")).to_contain_text("The engine is getting ready")
        assert_accessible(page)


def test_browsers_that_share_a_server_have_their_own_games(engines, open_page):
    with ThreadServer(engines, owner_key="key", shared_as=["pc"]) as server:
        set_up(server, "f5d6")
        owner, guest = open_page(f"{server.url}?key=key"), open_page(server.url)
        assert "key" not in owner.url
        assert replayed(guest).position == Position.start()
        square(guest, "d3").click()
        expect_moves(guest, 2)
        owner.reload()
        expect_moves(owner, 2)
        assert replayed(owner).transcript == "f5d6"
