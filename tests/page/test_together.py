import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.hosts.server.servers import Client, ProcessServer, ThreadServer
from tests.page.pages import PHONE, assert_accessible, square
from tests.page.playing import press

pytestmark = pytest.mark.slow


def says(page, text):
    expect(page.locator("main")).to_contain_text(text)


def invite(page, clock=None):
    press(page, "New game")
    if clock:
        page.get_by_text("More options").click()
        page.get_by_label("Clock").select_option(clock)
    press(page, "Invite a friend")


def join(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def play(page, move):
    says(page, "Your turn")
    square(page, move).click()


def pass_time(server, seconds):
    monotonic = server.application.monotonic
    server.application.monotonic = lambda: monotonic() + seconds


@pytest.mark.server_only
def test_an_invited_game_is_lost_on_time_through_a_dropped_connection(server, page, open_page):
    invite(page, "1+0")
    link = page.get_by_label("Invitation link").input_value()
    says(page, "outflank serve --host 0.0.0.0")
    page.get_by_role("img", name="QR code").wait_for()
    assert_accessible(page)
    friend = open_page(link, viewport=PHONE)
    join(friend, "<b>Bob</b>")
    play(page, "f5")
    play(friend, "d6")
    press(friend, "Ask to take back")
    says(page, "<b>Bob</b> asks to take back a move.")
    press(page, "Accept")
    play(friend, "f6")
    says(page, "Your turn")
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)

    press(page, "Offer a draw")
    press(page, "Never mind")
    says(friend, "Black has withdrawn the offer.")

    page.context.set_offline(True)
    square(page, "e6").click()
    says(page, "cannot be reached")
    page.context.set_offline(False)
    expect(page.locator(".comment")).not_to_contain_text("cannot be reached")
    friend.context.set_offline(True)
    server.drop_connections()
    says(page, "<b>Bob</b> is not connected")
    play(page, "e6")
    says(page, "<b>Bob</b> to move")
    pass_time(server, 57)
    friend.context.set_offline(False)
    expect(square(friend, "e6")).to_have_attribute("data-disc", "black")
    says(friend, "You ran out of time.")
    says(page, "You win")
    assert_accessible(friend)

    friend.reload()
    press(friend, "Rematch")
    press(page, "Accept")
    play(friend, "f5")
    says(page, "Your turn")
    page.get_by_role("link", name="Record").click()
    says(page, "Black – <b>Bob</b>")


def test_the_clock_runs_out_against_the_computer(page, client):
    client.begin(clock="0.03+0")
    page.reload()
    play(page, "f5")
    says(page, "You ran out of time.")
    expect(page.get_by_role("timer").first).to_have_text("0:00")


def test_a_reload_refunds_no_time_and_leaving_is_warned_of(page, client):
    client.begin(clock="5+0")
    page.reload()
    play(page, "f5")
    own = page.get_by_role("timer").first
    expect(own).to_have_text(re.compile("4:(5[0-7]|[0-4].)"))
    page.reload()
    assert own.inner_text() <= "4:57"
    press(page, "New game")
    expect(page.get_by_role("dialog")).to_contain_text("Your clock keeps running")


@pytest.mark.server_only
def test_a_five_player_swiss_runs_to_its_standings(engines, open_page):
    with ThreadServer(engines, owner_key="key", shared_as=["pc"]) as server, ExitStack() as stack:
        owner = open_page(f"{server.url}?key=key")
        press(owner, "New game")
        owner.get_by_text("More options").click()
        owner.get_by_role("link", name="Club rooms").click()
        press(owner, "Open a club room")
        link = owner.get_by_label("Room link").input_value()
        room = f"rooms/{link[-32:]}"
        phone = open_page(link, viewport=PHONE)
        join(phone, "<i>Ann</i>")
        says(owner, "<i>Ann</i>")
        others = [stack.enter_context(Client(server.url)) for _ in range(4)]
        for other, name in zip(others, "BCDE", strict=True):
            other.get(server.url)
            other.post(f"{room}/join", json={"name": name}).raise_for_status()
        phone.get_by_role("button", name="Challenge: E").wait_for()
        assert_accessible(phone)

        press(owner, "Run a tournament")
        owner.get_by_label("Rounds").select_option("3")
        press(owner, "Start")
        for number in (1, 2, 3):
            says(owner, f"Round {number} of 3")
            phone.locator(".comment .lead", has_text=re.compile("Your turn|to move")).wait_for()
            if number == 1:
                owner.get_by_role("link", name="All boards").click()
                play(phone, "f5")
                owner.locator('.wall [data-square="f5"][data-disc="black"]').wait_for()
                assert_accessible(owner)
                owner.go_back()
            for other in reversed(others):
                if game := other.read(room)["game"]:
                    other.post(f"games/{game}/resign").raise_for_status()
            says(phone, "You win")
            if number < 3:
                press(owner, "Next round")
        phone.get_by_role("link", name="Back to the room").click()
        for page in (owner, phone):
            rows = page.get_by_role("table", name="Final standings").locator("tbody tr")
            expect(rows).to_have_count(5)
            assert rows.first.locator("> *").all_inner_texts()[:3] == ["1", "<i>Ann</i>", "3"]
            assert_accessible(page)

        press(owner, "Send a puzzle")
        owner.get_by_label("Paste a position").fill("f5")
        press(owner, "Send to everybody")
        says(phone, "White to move. Find the best move.")
        square(phone, "d6").click()
        says(owner, "solved at once")


def test_friends_play_by_link(server, page):
    sent = "#/link?game=0123456789abcdef&to=white&size=8&rules=othello&black=Ann&played={}&moves={}"
    page.goto(server.url + sent.format(1, "f5"))
    join(page, "Bob")
    play(page, "d6")
    link = page.get_by_label("Link to send")
    expect(link).to_have_value(re.compile("played=2&moves=f5d6$"))
    page.get_by_role("img", name="QR code").wait_for()
    assert_accessible(page)
    page.get_by_label("paste it here").fill(server.url + sent.format(3, "f5d6c"))
    page.get_by_text("This link is cut short").first.wait_for()
    page.get_by_label("paste it here").fill(server.url + sent.format(3, "f5d6c3") + ".")
    play(page, "d3")
    expect(link).to_have_value(re.compile("f5d6c3d3$"))

    second = page.context.new_page()
    second.goto(server.url + sent.format(5, "f5d6c3d3c4") + ".")
    says(second, "Your turn")
    says(page, "Your turn")
    press(page, "Resign")
    press(page, "Resign")
    says(second, "You resigned.")
    page.get_by_role("link", name="Record").click()
    expect(page.locator(".past li")).to_have_count(1)
    press(page, "Open")
    expect(link).to_have_value(re.compile("resigned=white&played=5"))


def test_a_name_typed_just_before_the_first_move_goes_in_its_link(server, page, client):
    page.goto(f"{server.url}#/link?game={client.begin(origin='link')['id']}")
    page.get_by_label("Your name").fill("Ann")
    play(page, "f5")
    expect(page.get_by_label("Invitation link")).to_have_value(re.compile("black=Ann.*moves=f5$"))


@pytest.fixture
def two_hosts():
    """Two network namespaces, joined to each other and to nothing else."""
    host, guest = names = [f"outflank-{os.getpid()}-{side}" for side in ("host", "guest")]
    commands = [
        *(f"netns add {name}" for name in names),
        f"-n {host} link add wire type veth peer name wire netns {guest}",
        *(f"-n {name} address add 10.64.0.{n}/24 dev wire" for n, name in enumerate(names, 1)),
        # An IPv6 address comes up a moment later, and Chromium drops its requests at any change.
        *(f"-n {name} link set wire addrgenmode none" for name in names),
        *(f"-n {name} link set {device} up" for name in names for device in ("wire", "lo")),
    ]
    if not shutil.which("ip"):
        pytest.skip("iproute2 is not installed")
    try:
        if any(subprocess.run(["ip", *each.split()], check=False).returncode for each in commands):
            pytest.skip("network namespaces may not be made here")
        yield names
    finally:
        for name in names:
            subprocess.run(["ip", "netns", "delete", name], check=False, capture_output=True)


@pytest.mark.server_only
@pytest.mark.may_skip
def test_copy_and_play_work_over_plain_http_from_another_host(two_hosts, browser, tmp_path):
    host, guest = two_hosts
    chromium = tmp_path / "chromium"
    chromium.write_text(f'#!/bin/sh\nexec ip netns exec {guest} {shutil.which("chromium")} "$@"\n')
    chromium.chmod(0o755)

    class Elsewhere(ProcessServer):
        python = ("ip", "netns", "exec", host, sys.executable)

    with (
        Elsewhere("--host", "0.0.0.0") as server,
        browser.browser_type.launch(executable_path=chromium, args=["--no-proxy-server"]) as far,
    ):
        inviter, friend = (far.new_context(reduced_motion="reduce").new_page() for _ in range(2))
        inviter.goto(f"http://10.64.0.1:{server.port}/")
        assert not inviter.evaluate("isSecureContext")
        invite(inviter)
        press(inviter, "Copy")
        says(inviter, "Copied")
        inviter.get_by_label("Your name").press("Control+v")
        link = inviter.get_by_label("Invitation link").input_value()
        assert inviter.get_by_label("Your name").input_value() == link[:40]
        assert link.startswith(f"http://10.64.0.1:{server.port}/#")
        friend.goto(link)
        join(friend, "Bob")
        play(inviter, "f5")
        says(friend, "Your turn")
