"""The page's tests run against the server, or with `--host site` against the site."""

import random

import pytest

from tests.hosts.browser.twin import Twin
from tests.hosts.server.servers import Client
from tests.page.pages import DESKTOP

# The computer's pauses are for people; tests run them twenty times as fast. Their keys and taps
# are made to seem far apart, or the page would take two in a row for a double press.
HURRY = """{
const wait = window.setTimeout;
window.setTimeout = (work, ms, ...rest) => wait(work, ms < 2500 ? ms / 20 : ms, ...rest);
const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) * 1e6; } });
}"""


@pytest.fixture(autouse=True)
def same_games(monkeypatch):
    """A server in this process seeds its games, drills and puzzles alike on every run."""
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)
    monkeypatch.setattr("random.sample", random.Random(0).sample)
    monkeypatch.setattr("outflank.app.openings.drills.Random", lambda _: random.Random(0))


@pytest.fixture
def server(server, request):
    if request.config.getoption("host") == "server":
        yield server
    else:
        with Twin(request.getfixturevalue("site"), server) as twin:
            yield twin


@pytest.fixture
def client(server):
    with Client(f"http://127.0.0.1:{server.port}/") as opened:
        yield opened


@pytest.fixture
def open_page(browser):
    """Open a page in a browser of its own. Any error in its console fails the test."""
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_at(url, hurry=True, **options):
        usual = {"viewport": DESKTOP, "reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(**usual | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(error.error))
        if hurry:
            context.add_init_script(HURRY)
        page = context.new_page()
        page.goto(url)
        page.locator("main h1").first.wait_for(state="attached")
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(server, open_page):
    return open_page(server.url)
