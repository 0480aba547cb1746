import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.hosts.server.servers import ProcessServer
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
    expect(square(page, "f6")).to_have_attribute("data-disc", "white")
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
    client.begin("f5")
    client.begin(clock="5+0")
    page.reload()
    play(page, "f5")
    own = page.get_by_role("timer").first
    expect(own).to_have_text(re.compile("4:(5[0-7]|[0-4].)"))
    page.add_init_script("const now = Date.now; Date.now = () => now() + 24 * 3600e3")
    page.reload()
    assert "4:00" < own.inner_text() <= "4:57"
    second = page.context.new_page()
    second.goto(page.url)
    assert "4:00" < second.get_by_role("timer").first.inner_text() <= "4:57"
    second.close()
    press(page, "New game")
    expect(page.get_by_role("dialog")).to_contain_text("Your clock keeps running")
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Record").click()
    page.locator(".past li").nth(1).get_by_role("button").first.click()
    page.get_by_text("Your clock keeps running").first.wait_for()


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
        expect(inviter.get_by_label("Your name")).to_have_value(link[:40])
        assert link.startswith(f"http://10.64.0.1:{server.port}/#")
        friend.goto(link)
        join(friend, "Bob")
        play(inviter, "f5")
        says(friend, "Your turn")
