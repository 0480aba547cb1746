import pytest
from playwright.sync_api import expect

from outflank.hosts.server.sharing import PublicUrl
from tests.hosts.server.nginx import FROM_THE_MANUAL, free_port, nginx
from tests.hosts.server.servers import ThreadServer
from tests.page.pages import PHONE, square
from tests.page.test_together import invite, join, play

pytestmark = [pytest.mark.slow, pytest.mark.server_only]


def test_a_live_game_goes_on_through_nginx_in_more_tabs_than_a_browser_has_connections(
    engines, open_page, tmp_path
):
    port = free_port()
    url = f"https://club.localhost:{port}/othello/"
    location = FROM_THE_MANUAL.replace("location /", "location /othello/")
    options = {"ignore_https_errors": True, "hurry": False}
    with (
        ThreadServer(engines, owner_key="key", public_url=PublicUrl.parse(url)) as server,
        nginx(tmp_path, port, location, server, https=True),
    ):
        owner = open_page(f"{url}?key=key", **options)
        invite(owner)
        link = owner.get_by_label("Invitation link").input_value()
        assert link.startswith(f"{url}#/")
        friend = open_page(link, viewport=PHONE, **options)
        join(friend, "Bob")
        tabs = [owner.context.new_page() for _ in range(6)]
        for tab in tabs:
            tab.goto(link)
        play(owner, "f5")
        play(friend, "d6")
        for tab in (owner, *tabs):
            expect(square(tab, "d6")).to_have_attribute("data-disc", "white")
        owner.context.close()
        friend.context.close()
