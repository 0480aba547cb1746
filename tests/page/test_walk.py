import pytest

from tests.page.pages import PHONE
from tests.page.walk import COUNT_CALLS, Walk


@pytest.mark.slow
@pytest.mark.server_only
def test_a_random_walk_finds_no_error_no_lost_move_and_no_stale_text(server, client, open_page):
    client.begin(size=4, seed=1)
    client.post("settings", json={"show_outcome": "on"})
    page = open_page(server.url, viewport=PHONE)
    page.add_init_script(COUNT_CALLS)
    page.reload()
    stop, start = (lambda away=away: page.context.set_offline(away) for away in (True, False))
    walk = Walk(page, client, stop, start, seed=1)
    walk.take(50)
    assert {"moves stored", "outages"} <= walk.checks.keys()
