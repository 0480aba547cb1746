"""Seconds from the command to a playable page and to a ready engine, with and without a cache.

python -m benchmarks.first_page
"""

import os
import shutil
import tempfile
import time

from playwright.sync_api import Browser, sync_playwright

from tests.hosts.server.servers import Client, ProcessServer


def _time_a_start(browser: Browser, label: str) -> None:
    page = browser.new_page()
    began = time.monotonic()
    with ProcessServer() as server, Client(server.url) as client:
        page.goto(server.url)
        page.wait_for_selector(".legal")
        playable = time.monotonic() - began
        while client.read("status")["engine"] == "starting":
            time.sleep(0.05)
        print(f"{label}: playable in {playable:.1f} s, engine in {time.monotonic() - began:.1f} s")
    page.close()


def main() -> None:
    """Time a first run and a second, in a browser that is already open."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ.update(OUTFLANK_HOME=folder, OUTFLANK_CACHE=folder)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for label in ("first run", "second run"):
            _time_a_start(browser, label)


if __name__ == "__main__":
    main()
