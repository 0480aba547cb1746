"""Playing games in the page, and handing it files."""

from contextlib import contextmanager
from random import Random

from playwright.sync_api import expect

from outflank import Game
from outflank.play.transitions import Setup
from outflank.store.players import OWNER
from tests.app.sessions import Session, play_out
from tests.hosts.server.servers import wait_until
from tests.page.pages import cells, square

_GIVE = """([text, files]) => {
    const data = new DataTransfer();
    if (text) data.setData("text", text);
    for (const [name, bytes] of files) data.items.add(new File([new Uint8Array(bytes)], name));
    const init = {clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true};
    const event = text ? new ClipboardEvent("paste", init) : new DragEvent("drop", init);
    document.body.dispatchEvent(event);
}"""
# One step, since a button found by a locator may have left the page before a script clicks it.
_SHOW_ANSWER = """() => {
    const buttons = [...document.querySelectorAll(".comment button")];
    const named = (name) => buttons.find((button) => button.textContent === name);
    named("Show the answer")?.click();
    return Boolean(named("Next puzzle"));
}"""


@contextmanager
def held(page, pattern):
    """Hold up the requests that match until the block ends, as a slow network would."""
    waiting = []
    page.route(pattern, lambda route, _request: waiting.append(route))
    yield
    for route in waiting:
        route.continue_()
    page.unroute(pattern)


def paste(page, text):
    page.evaluate(_GIVE, [text, []])


def drop(page, files):
    """Drop files, given as {name: bytes}."""
    page.evaluate(_GIVE, ["", [[name, list(content)] for name, content in files.items()]])


def go(page, screen):
    """Go to a screen, and wait until the one before has gone."""
    if screen == "Practice":
        go(page, "Learn")
        page.get_by_role("link", name=screen, exact=True).click()
        page.locator(".practice").wait_for()
        return
    link = page.get_by_role("navigation").get_by_role("link", name=screen)
    link.click()
    expect(link).to_have_attribute("aria-current", "page")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def show_more_options(page):
    if page.locator("dialog details").get_attribute("open") is None:
        page.get_by_text("More options").click()


def hush(page):
    """Blank what has been announced so far."""
    page.locator("#announcer p").evaluate_all("all => all.forEach((said) => said.textContent = '')")


def begin(page, *choices):
    press(page, "New game")
    if {"Balanced", "4×4", "6×6", "Reversi"} & set(choices):
        show_more_options(page)
    for name in choices:
        page.get_by_role("radio", name=name).check()
    hush(page)
    press(page, "Start game")
    expect(page.locator("#announcer")).to_contain_text("New game")


def expect_moves(page, count):
    expect(page.locator(".move:not(.pass)")).to_have_count(count)


def type_game(page, transcript):
    page.keyboard.type(transcript)
    expect_moves(page, len(transcript) // 2)


def play_turn(page, random):
    """Click a marked square once there is one. Return False when the game is over."""
    page.locator(".legal, .result").first.wait_for()
    legal = page.locator(".legal").evaluate_all("all => all.map((cell) => cell.dataset.square)")
    if legal:
        square(page, random.choice(legal)).dispatch_event("click")
    return bool(legal)


def play_to_the_end(page, seed=0):
    random = Random(seed)
    while play_turn(page, random):
        pass


def replayed(page, size=8, rules="othello"):
    """The game in the move list, checked by the rules against the discs on the screen."""
    moves = [text.split()[-1] for text in page.locator(".move").all_text_contents()]
    game = Game.from_transcript(" ".join(moves), size, rules)
    assert cells(page) == str(game.position)[: size * size]
    assert page.locator(".count").all_text_contents() == list(map(str, game.position.counts))
    return game


def set_up(server, transcript, **setup):
    return play_out(Session(server.database, OWNER, "page"), Setup(**setup), transcript)


def wait_for_the_engine(client):
    """The coach says nothing while the engine starts."""
    wait_until(lambda: client.read("status")["engine"] == "ready")


def solve_by_answers(page):
    wait_until(lambda: page.evaluate(_SHOW_ANSWER))
