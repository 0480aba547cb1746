"""The coach's screens, in Chromium."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from outflank import Position
from tests.hosts.server.coaching import careless_move, review_of
from tests.page.pages import DESKTOP, PHONE, assert_accessible, cells, comment, square
from tests.page.playing import wait_for_the_engine

pytestmark = pytest.mark.slow

START_4X4 = str(Position.start(4))


def address(server, view, **params):
    return f"{server.url}#/{view}?{urlencode(params)}"


class Pointer:
    def __init__(self, page):
        self.page = page

    def press(self, name, role="button"):
        self.use(self.page.get_by_role(role, name=name, exact=True))

    def use(self, control):
        control.click()

    def play(self, move):
        square(self.page, move).click()


class Keyboard(Pointer):
    def use(self, control):
        control.wait_for()
        for _ in range(40):
            if control.evaluate("(control) => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")

    def play(self, move):
        self.page.keyboard.type(move)


def solve(hands, client, position):
    """Play the server's answers until the puzzle on the board is finished."""
    answer = {"finished": False}
    while not answer["finished"]:
        expect(comment(hands.page)).to_contain_text(f"{position.turn.title()} to play")
        assert cells(hands.page) == str(position)[: position.size**2]
        answer = client.post("attempt", json={"board": str(position)}).json()
        hands.play(answer["frames"][1]["move"])
        expect(comment(hands.page)).to_contain_text(answer["text"])
        position = Position.parse((answer["frames"] + answer["defence"])[-1]["position"]["board"])


@pytest.mark.parametrize(("user", "viewport"), [(Pointer, PHONE), (Keyboard, DESKTOP)])
def test_play_review_retry_and_meet_the_mistake_again(server, client, open_page, user, viewport):
    client.begin(level="easy", size=4, seed=6)
    page = open_page(server.url, viewport=viewport)
    hands, review_link = user(page), page.get_by_role("link", name="Review")
    while True:
        expect(page.get_by_text("Your turn", exact=True).or_(review_link)).to_be_visible()
        if review_link.count():
            break
        before = client.read("games/current")
        move = careless_move(before["position"]["board"])
        hands.play(move)
        expect(page.get_by_role("button", name=f"{move}, black")).to_be_visible()
    hands.use(review_link)

    begin = page.get_by_role("button", name="that mattered")
    begin.wait_for()
    transcript = client.read("games/current")["transcript"]
    review = review_of(client, START_4X4, transcript)
    moments = [each for each in review["summary"]["moments"] if each["side"] == "black"]
    expect(comment(page)).to_contain_text(review["summary"]["stories"]["black"])
    assert_accessible(page)
    hands.use(begin)
    for moment in moments:
        mistake, position = review["judgements"][moment["index"]], moment["position"]["board"]
        expect(comment(page)).to_contain_text(moment["question"])
        assert cells(page) == position[:16]
        hands.play(mistake["move"])
        expect(comment(page)).to_contain_text("Not that one")
        hands.press("Try again")
        hands.play(mistake["better"])
        expect(comment(page)).to_contain_text(f"{mistake['better']} is better than")
        said = []
        for name in ("See why", f"And after {mistake['better']}?"):
            hands.press(name)
            onward = "Next" if said else re.compile("And after")
            main = page.locator(".comment .primary", has_text=onward)
            for part in (main, page.locator(".board"), page.locator(".detail")):
                expect(part).to_be_in_viewport(ratio=1)
            said.append(page.locator(".detail").inner_text())
        assert " ".join(said) == mistake["reason"]
        assert_accessible(page)
        hands.press("Next")
    expect(page.get_by_role("link", name="Take the lesson")).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(re.compile("at=end"))
    page.reload()
    expect(comment(page)).to_contain_text("From this game")

    mistake = review["judgements"][moments[0]["index"]]
    position = Position.parse(moments[0]["position"]["board"])
    hands.use(page.get_by_role("navigation").get_by_role("link", name="Today"))
    hands.use(page.get_by_role("link", name="More practice"))
    expect(comment(page)).to_contain_text(f"Black played {mistake['move']} here.")
    assert_accessible(page)
    solve(hands, client, position)
    expect(page.get_by_text("This one comes back in 1 day.")).to_be_visible()
    hands.press("Next puzzle")
    expect(comment(page)).to_contain_text("to play")
    assert cells(page) != str(position)[:16]


def test_the_coach_offers_to_take_a_blunder_back_and_that_counts_as_help(server, client, open_page):
    game = client.act(client.begin(level="easy", size=4, color="white", seed=1), "reply")
    client.post("settings", json={"coach": "on"})
    wait_for_the_engine(client)
    position = Position.parse(game["position"]["board"])
    blunder = next(move for move in position.legal_moves if move[0] in "bc" or move[1] in "23")
    page = open_page(server.url)
    square(page, blunder).click()
    expect(page.locator(".comment")).to_contain_text(re.compile(r"Are you sure\?.*[a-h][1-8]"))
    assert_accessible(page)
    page.get_by_role("button", name="Take it back").click()
    expect(page.get_by_text("Your turn", exact=True)).to_be_visible()
    assert cells(page) == str(position)[:16]
    square(page, blunder).click()
    page.get_by_role("button", name="Play on").click()
    expect(page.locator(".move")).to_have_count(3)
    assert "with help" in client.read("games")["games"][0]["notes"]
