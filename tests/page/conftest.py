import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.pages import DESKTOP

# The computer's pauses are for people; tests run them twenty times as fast. Their keys and taps
# are made to seem far apart, or the page would take two in a row for a double press.
HURRY = """
const wait = window.setTimeout;
window.setTimeout = (work, ms, ...rest) => wait(work, ms < 2500 ? ms / 20 : ms, ...rest);
const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) * 1e6; } });
"""


# Playwright holds this thread's event loop while it runs, so it must not outlive a module.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def open_page(browser):
    """Open a page in a browser of its own. Any error in its console fails the test."""
    contexts, faults = [], []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_at(url, hurry=True, **options):
        context = browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce"} | options)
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
