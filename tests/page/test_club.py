import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.app.together.plain_standings import plain_standings
from tests.hosts.browser.sites import StaticHost, wait_until_kept
from tests.hosts.server.servers import Client, ThreadServer
from tests.page.desk import enter, figures, pairings, run_a_swiss_of_eleven
from tests.page.pages import SMALL_PHONE, assert_accessible, square
from tests.page.playing import go, held, press
from tests.page.test_together import join, play, says

pytestmark = pytest.mark.slow


@pytest.mark.server_only
def test_a_swiss_on_real_boards(server, open_page):
    run_a_swiss_of_eleven(open_page(server.url, viewport=SMALL_PHONE))


def test_a_swiss_on_real_boards_on_the_site_with_no_network(site, open_page):
    with StaticHost(site) as host:
        page = open_page(host.url, viewport=SMALL_PHONE, service_workers="allow")
        wait_until_kept(page)
        host.is_up = False
        page.context.set_offline(True)
        page.reload()
        run_a_swiss_of_eleven(page)
        go(page, "Record")
        says(page, "It stays in this browser")


@pytest.mark.server_only
def test_a_typed_score_is_that_players_discs_even_if_they_lost(server, client, open_page):
    event = client.post(
        "tournaments", json={"name": "A", "day": "2026-03-14", "players": "A\nB\nC\nD"}
    )
    path = f"tournaments/{event.json()['id']}"
    client.post(f"{path}/round", json={"number": 1})
    page = open_page(f"{server.url}#/events?id={event.json()['id']}")
    for typed, discs in (("40", 40), ("32", 32), ("28-36", 28), ("70 5", 5)):
        page.locator(".pairings button").first.click()
        page.get_by_role("button", name="A 33–31 B").focus()
        for part in typed.split():
            page.keyboard.type(part)
            page.keyboard.press("Enter")
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert client.read(path)["rounds"][0][0]["discs"] == discs


def notice(page, text):
    return page.locator(".notice", has_text=text)


@pytest.mark.server_only
def test_a_class_follows_its_event_and_puzzles_from_any_screen(engines, open_page):
    with ThreadServer(engines, owner_key="key", shared_as=["pc"]) as server, ExitStack() as stack:
        owner = open_page(f"{server.url}?key=key#/together")
        press(owner, "Open a club room")
        link = owner.get_by_label("Room link").input_value()
        room, ann = f"rooms/{link[-32:]}", "<i>Ann</i>"
        phone = open_page(link, viewport=SMALL_PHONE)
        join(phone, ann)
        says(owner, ann)
        others = {name: stack.enter_context(Client(server.url)) for name in "BCDE"}
        for name, other in others.items():
            other.get(server.url)
            other.post(f"{room}/join", json={"name": name}).raise_for_status()
        phone.get_by_role("button", name=re.compile("Challenge.*E")).wait_for()
        assert_accessible(phone)
        go(phone, "Learn")
        others["B"].post(f"{room}/challenge", json={"member": 1}).raise_for_status()
        notice(phone, "B challenges you").get_by_role("button", name="Decline").click()

        press(owner, "Run a tournament")
        owner.get_by_label("Rounds").select_option("3")
        press(owner, "Create")
        games = []
        for number in (1, 2, 3):
            with held(owner, "**/round"):
                press(owner, f"Pair round {number}")
                says(owner, "Pairing…")
            tables = pairings(owner, number)
            games += [
                (b, w, 0 if w == ann or (b != ann and w and b > w) else 64) for b, w in tables
            ]
            phone.locator(".comment .lead", has_text=re.compile("Your turn|to move")).wait_for()
            if number == 1:  # A flat battery.
                flat, phone = phone, open_page(link, viewport=SMALL_PHONE)
                join(phone, ann)
                says(phone, "show the owner the code")
                notice(owner, ann).get_by_role("button", name="Hand it over").click()
                notice(flat, "handed your seat").wait_for()
                owner.get_by_role("link", name="All boards").click()
                play(phone, "f5")
                owner.locator('.wall [data-square="f5"][data-disc="black"]').wait_for()
                assert_accessible(owner)
                owner.go_back()
            if number == 3:  # One game is played on a real board.
                black, white = next(pair for pair in tables if ann in pair)
                owner.get_by_role("button", name=f"{black} against {white}").click()
                press(owner, "Move to a real board")
                notice(phone, "on the board at table").wait_for()
                enter(owner, black, white, 64 * (black == ann))
            for other in reversed(others.values()):
                if game := other.read(room)["game"]:
                    other.post(f"games/{game}/resign").raise_for_status()
            if number < 3:
                says(phone, "You win")
        phone.goto(link)
        for page in (owner, phone):
            assert figures(page, "Final standings") == plain_standings([ann, *others], games)
            assert_accessible(page)

        go(phone, "Record")
        press(owner, "Send puzzles")
        owner.get_by_label("Idea").select_option("corners")
        press(owner, "Send to everybody")
        press(owner, "Show the answer")
        answer = owner.locator(".square:has(.ring)").get_attribute("data-square")
        press(owner, "Hide the answer")
        square(owner, answer).click()
        says(owner, "Right")
        notice(phone, "6 puzzles").get_by_role("link", name="Solve").click()
        square(phone, answer).click()
        says(phone, "Right")
        owner.get_by_role("img", name="solved at once").wait_for()
        for page in (owner, phone):
            assert_accessible(page)
        owner.get_by_role("link", name="Worksheet").click()
        expect(owner.locator(".answers li").first).to_contain_text(answer)
        expect(owner.locator(".diagrams img")).to_have_count(6)
        assert owner.pdf().count(b"/Type /Page\n") == 2

        owner.goto(link)
        for _ in range(2):
            owner.get_by_role("button", name="Close the room").last.click()
        notice(phone, "The owner has closed the room").wait_for()
