import pytest

from tests.page.pages import PHONE
from tests.page.playing import wait_for_the_engine
from tests.page.walk import PLACES, STEADY, Walk


@pytest.mark.slow
@pytest.mark.server_only
def test_a_random_walk_finds_no_error_no_loss_and_no_stale_text(server, client, open_page):
    client.begin(size=4, seed=1)
    client.post("settings", json={"show_outcome": "on"})
    wait_for_the_engine(client)
    page = open_page(server.url, viewport=PHONE)
    page.add_init_script(STEADY)
    page.reload()
    walk = Walk(page, client, seed=1)
    for place in PLACES:
        walk.step("visit", place)
        first = {"play": "sheet", "study": "comment"}.get(place, "job")
        for kind in (first, "job", "job", "control", "reload"):
            walk.step(kind)
    screens = {"play", "study", "review", "today", "daily", "club", "repertoire", "drill", "record"}
    assert screens | {"moves", "comments", "results", "mendings"} <= set(+walk.checks)
