"""A new player's first two days, and the rest of Today, on a small phone."""

import re
from datetime import UTC, date, datetime

import pytest
from playwright.sync_api import expect

from outflank import Color, Engine, Limit, Position
from outflank.coach.daily import puzzle_of
from outflank.messages import Message
from outflank.store.players import OWNER
from tests.app.sessions import Session
from tests.hosts.browser.sites import StaticHost, call, wait_until_kept
from tests.page.pages import SMALL_PHONE, assert_accessible, cells, square
from tests.page.playing import hush, set_up
from tests.play.games import WIPEOUT

pytestmark = pytest.mark.slow

_SAYS_OTHER_THAN = "(said) => document.querySelector('.comment')?.textContent !== said"


def zones_a_day_apart():
    """Two time zones, in which midnight is at least an hour away."""
    behind = 10 if datetime.now(UTC).hour in (11, 12) else 12
    return f"Etc/GMT+{behind}", f"Etc/GMT-{24 - behind}"


class Player:
    """Somebody who presses only what is in view."""

    def __init__(self, page, language="en"):
        self.page, self.language = page, language
        self.main = page.locator("main .primary")
        self._device = page.context.new_cdp_session(page)

    def travel(self, zone):
        self._device.send("Emulation.setTimezoneOverride", {"timezoneId": zone})

    def say(self, id, **arguments):
        return Message(id, **arguments).render(self.language)

    def named(self, id, **arguments):
        name = re.compile(f"^{re.escape(self.say(id, **arguments))}$")
        return self.page.locator("main .button", has_text=name)

    def look(self, screen):
        assert self.page.evaluate("scrollY") == 0, screen

    def press(self, button, screen=None):
        expect(button).to_be_in_viewport(ratio=1)
        if screen:
            self.look(screen)
        button.click()

    def play(self, engine, rank):
        """Play Black to the end, with the engine's best moves (rank 0) or its worst (-1)."""
        page = self.page
        self._seed_the_game()
        while True:
            page.locator(".legal, .result").first.wait_for()
            if not page.locator(".legal").count():
                return
            position = Position.parse(f"{cells(page)} X")
            square(page, engine.analyse_moves(position, Limit(depth=4))[rank].move).click()

    def _seed_the_game(self):
        """Begin the open game again, so that the computer plays alike on every run and host."""
        hush(self.page)
        call(self.page, "POST /games", level=call(self.page, "GET /games/current")["level"], seed=1)
        self.page.evaluate("dispatchEvent(new Event('focus'))")
        expect(self.page.locator("#announcer")).not_to_have_text("")

    def give_up_until(self, end, screen):
        """Ask for each answer, and press the main button after it, until something appears."""
        give_up = self.named("trial.show_answer")
        # The screen that led here has a main button too, until this one has loaded.
        expect(self.page.locator("main .play, main .today")).to_have_count(0)
        for step in range(100):
            expect(end.or_(give_up).or_(self.main).first).to_be_visible()
            if end.count():
                return
            said = self.page.locator(".comment").text_content()
            self.press(self.main.or_(give_up).first, f"{screen} {step}")
            self.page.wait_for_function(_SAYS_OTHER_THAN, arg=said)


def first_two_days(player, url, go_offline):
    page, main = player.page, player.main
    navigation = page.get_by_role("navigation")
    mark = navigation.locator(".due")
    west, east = zones_a_day_apart()
    player.travel(west)
    expect(page.locator(".legal")).to_have_count(4)
    expect(navigation.get_by_role("link")).to_have_count(5)
    expect(mark).to_have_count(0)
    player.look("first board")

    with Engine(table_mb=16) as engine:
        player.play(engine, rank=0)
        expect(page.locator(".climb .won .beaten")).to_be_in_viewport(ratio=1)
        beaten = page.locator(".seat .name").last.inner_text()
        player.press(main, "win")
        expect(page.locator(".seat .name").last).not_to_have_text(beaten)
        player.look("next rung")
        player.play(engine, rank=-1)
    expect(main).to_have_text(player.say("play.review"))
    player.press(main, "loss")
    player.give_up_until(player.named("review.next_game"), "review")
    expect(main).to_be_in_viewport(ratio=1)

    expect(player.named("today.set.title")).to_be_in_viewport(ratio=1)
    player.press(mark, "end of the review")
    expect(main).to_have_text(player.say("today.set.start"))
    expect(page.locator(".streak")).to_have_count(0)
    first_puzzle = page.locator("a[href*='puzzle?day=']").get_attribute("href")
    assert_accessible(page)
    player.press(main, "today")
    player.give_up_until(page.locator(".finished"), "set")
    expect(page.locator(".steps [data-solved]")).to_have_count(5)
    expect(mark).to_have_count(0)
    assert_accessible(page)
    player.press(main, "end of the set")
    expect(main).to_have_text(player.say("today.puzzle.start"))
    player.look("today, with the set done")

    go_offline()
    page.goto("about:blank")
    player.travel(east)
    page.goto(url)
    expect(main).to_have_text(player.say("today.set.start"))
    expect(mark).to_be_visible()
    expect(page.locator("a[href*='puzzle?day=']")).not_to_have_attribute("href", first_puzzle)
    player.press(main, "the next day")
    player.press(player.named("trial.show_answer"))
    expect(page.locator(".steps [data-solved]")).to_have_count(1)
    player.press(mark)
    expect(page.locator(".streak")).to_have_text(player.say("today.streak", count=2))
    expect(main).to_have_text(player.say("today.set.go_on"))
    player.look("two days in a row")


def test_a_new_player_wins_loses_learns_and_comes_back(server, open_page, request):
    if request.config.getoption("host") == "server":
        page = open_page(server.url, viewport=SMALL_PHONE)
        first_two_days(Player(page), server.url, go_offline=lambda: None)
        return
    with StaticHost(request.getfixturevalue("site")) as host:
        page = open_page(host.url, viewport=SMALL_PHONE, service_workers="allow")

        def go_offline():
            wait_until_kept(page)
            host.is_up = False
            page.context.set_offline(True)

        first_two_days(Player(page), host.url, go_offline)


def test_the_set_asks_for_a_prepared_move_and_the_days_puzzle_has_a_link(server, open_page):
    set_up(server, WIPEOUT)
    lines = dict.fromkeys(["f5", "f5d6", "f5d6c3"])
    Session(server.database, OWNER).visit.repertoires.add(Color.BLACK, lines, 0)
    page = open_page(server.url, viewport=SMALL_PHONE)
    expect(page.get_by_text("1 to see again, and 4 new puzzles")).to_be_visible()
    page.get_by_role("link", name="Start the set").click()
    square(page, "c5").click()
    expect(page.locator(".comment")).to_contain_text("Your repertoire has c3 here, not c5.")
    expect(page.locator(".steps [data-solved=false]")).to_have_count(1)
    page.reload()
    expect(page.get_by_role("button", name="Show the answer")).to_be_visible()

    page.goto(f"{server.url}#/puzzle")
    page.get_by_role("button", name="Send it to a friend").click()
    link = page.get_by_label("Link to this puzzle").input_value()
    friend = open_page(link, viewport=SMALL_PHONE, timezone_id="Etc/GMT+12")
    assert cells(friend) == cells(page) == puzzle_of(date.fromisoformat(link[-10:])).board[:64]
    assert_accessible(friend)
    friend.goto(f"{server.url}#/puzzle?day=soon")
    expect(friend.locator("main")).to_contain_text("is not a date")
