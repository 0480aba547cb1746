"""Score sheets and screenshots into the page, and diagrams and annotated games out of it."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from outflank import Game, Position, parse_games
from outflank.hosts.cli.pictures import open_picture, to_png
from tests.formats.screenshots import save
from tests.hosts.server.servers import ThreadServer
from tests.page.pages import SMALL_PHONE, assert_accessible, cells, expect_board, square
from tests.page.playing import go, paste, press
from tests.rules.samples import random_game

pytestmark = pytest.mark.slow

CLIPBOARD = ["clipboard-read", "clipboard-write"]
GAME = Game.from_transcript("f5d6c3d3c4f4f6f3e6e7")
SHEET = GAME.transcript.replace("f4", "a4")
MIDGAME = random_game(3, Position.start(), 21).position


def expect_opened(page, position):
    expect(page.locator("dialog")).to_have_count(0)
    expect_board(page, position)


def choose(page, name):
    page.get_by_role("radio", name=name, exact=True).first.check()


def choose_file(page, content):
    file = {"name": "screen.png", "mimeType": "image/png", "buffer": content}
    page.locator("dialog input[type=file]").set_input_files(file)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return Path(download.value.path()).read_bytes()


def screenshot(hidden=False):
    """Our own diagram on a whole screen, perhaps with something over g3."""
    board = Image.open(io.BytesIO(to_png(MIDGAME.svg(), zoom=2))).convert("RGB")
    if hidden:
        ImageDraw.Draw(board).rectangle((528, 208, 600, 280), "#c040c0")
    screen = Image.new("RGB", (1920, 1080), "#dfe8f5")
    screen.paste(board, (700, 150))
    return save(screen)


def test_a_score_sheet_is_mended_when_asked_or_by_hand(server, open_page):
    page = open_page(server.url, viewport=SMALL_PHONE)
    paste(page, SHEET)
    mending = page.get_by_role("button", name="Move 6: a4 should be f4.")
    mending.wait_for()
    assert cells(page) == str(Position.start())[:64]
    assert_accessible(page)
    mending.click()
    expect_opened(page, GAME.position)
    expect(page.get_by_text("Mended. Move 6: a4 should be f4.").first).to_be_visible()

    # With b3 for move 6 the sheet goes wrong only later, so the slip is among the legal moves.
    go(page, "Study")
    page.locator(".study-screen").wait_for()
    expect(page.locator("#notices")).not_to_contain_text("Mended")
    paste(page, GAME.transcript.replace("f4", "b3"))
    page.get_by_role("button", name="Open the 6 legal moves").click()
    page.wait_for_url("**id=**")
    expect(page.locator("#notices")).to_contain_text("Only the first 6")
    page.locator(".moves").get_by_role("button", name="b3").click()
    expect(page.locator("#notices")).not_to_contain_text("Only the first 6")
    press(page, "Edit")
    page.get_by_role("button", name="Replace").click()
    square(page, "f4").click()
    page.locator(".moves").get_by_role("button", name="e7").first.click()
    expect_opened(page, GAME.position)


def test_a_screenshot_opens_in_set_up(server, open_page):
    page = open_page(f"{server.url}#/study?list=1", viewport=SMALL_PHONE)
    choose_file(page, b"no picture")
    expect(page.get_by_text("This picture is damaged")).to_be_visible()
    choose_file(page, save(Image.new("1", (8000, 5001))))
    expect(page.get_by_text("limit of 40,000,000 pixels")).to_be_visible()
    choose_file(page, save(Image.new("RGB", (400, 300), "green")))
    page.get_by_text("No whole Othello board").wait_for()

    choose_file(page, screenshot(hidden=True))
    page.get_by_role("heading", name="Check the 2 doubtful squares").wait_for()
    expect(square(page, "g3")).to_contain_text("?")
    for part in (".picture", ".pictured .choice >> nth=1", "text=Analyse it"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.set_viewport_size({"width": 1280, "height": 800})
    color = MIDGAME.color_at("g3")
    page.get_by_role("group", name="Place").get_by_label(color.title()).check()
    for _ in range(1 + (square(page, "g3").get_attribute("data-disc") == color)):
        square(page, "g3").click()
    expect(square(page, "g3")).not_to_contain_text("?")
    guess = page.get_by_role("group", name="To move (a guess)")
    expect(guess.get_by_label(MIDGAME.turn.title())).to_be_checked()
    press(page, "Analyse it")
    page.locator(".study-screen").wait_for()
    expect_opened(page, MIDGAME)


def test_a_guests_picture_stays_on_their_device_until_they_send_it(engines, open_page):
    with ThreadServer(engines, owner_key="key", shared_as=["pc"]) as server:
        page, sent = open_page(f"{server.url}#/study?list=1", viewport=SMALL_PHONE), []
        page.on("request", lambda request: sent.append(request.url))
        choose_file(page, screenshot())
        page.get_by_role("button", name="Set it up by hand").wait_for()
        assert not [url for url in sent if "pictures/board" in url]
        press(page, "Send it to be read")
        expect_opened(page, MIDGAME)


def test_a_review_leaves_as_a_page_as_pgn_and_as_a_diagram(server, open_page):
    game, name = Game.from_transcript("f5f6e6f4g5g6g7"), "<b>Ann</b>"
    address = f"{server.url}#/review?moves={game.transcript}&black={name}"
    page = open_page(address, viewport=SMALL_PHONE, permissions=CLIPBOARD)
    page.get_by_role("link", name="Save or share").click()
    html = downloaded(page, "Download").decode()
    assert "&lt;b&gt;Ann&lt;/b&gt; against White" in html
    assert "it loses" in html
    choose(page, "PGN")
    [annotated] = parse_games(downloaded(page, "Download"))
    assert (annotated.black, annotated.transcript) == (name, game.transcript)
    assert "?" in annotated.last.mark
    page.get_by_label("With the coach’s review").uncheck()
    assert b"%eval" not in downloaded(page, "Download")

    choose(page, "Diagram")
    page.locator('.preview[aria-busy="false"] img').wait_for()
    assert open_picture(downloaded(page, "Download PNG")).position == game.position
    choose(page, "Numbered game")
    page.get_by_label("Black and white").check()
    page.get_by_label("Marks").fill("h8 a1=A")
    page.locator('.preview[aria-busy="false"] img').wait_for()
    wanted = game.svg(None, [("h8", "h8")], marks={"a1": "A"}, monochrome=True, numbers=True)
    assert downloaded(page, "Download SVG").decode() == wanted
    press(page, "Copy picture")
    expect(page.get_by_text("Copied.")).to_be_in_viewport()
    assert page.evaluate("navigator.clipboard.read().then(([it]) => it.types)") == ["image/png"]
    assert_accessible(page)
