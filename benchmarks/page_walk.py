"""Walk the page at random, while its server is killed and started again.

python -m benchmarks.page_walk --walks 20 --steps 500

It stops at the first console error, lost move, comment or result, or screen that disagrees with the
application.
"""

import argparse
import os
import shutil
import tempfile
from collections import Counter

from playwright.sync_api import Browser, sync_playwright

from outflank.native.warmup import warm_up
from tests.hosts.server.servers import Client, ProcessServer
from tests.page.conftest import HURRY
from tests.page.pages import DESKTOP, PHONE
from tests.page.playing import wait_for_the_engine
from tests.page.walk import STEADY, Walk


def walk_once(browser: Browser, seed: int, steps: int) -> Counter[str]:
    """Walk with a new record, and return how many checks of each kind were made."""
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as home:
        os.environ["OUTFLANK_HOME"] = home
        with ProcessServer() as server, Client(server.url) as client:
            client.begin(size=(4, 6, 8)[seed % 3], seed=seed)
            client.post("settings", json={"show_outcome": "on", "coach": ("on", "off")[seed % 2]})
            wait_for_the_engine(client)
            context = browser.new_context(viewport=PHONE if seed % 4 < 2 else DESKTOP)
            context.set_default_timeout(60_000)
            context.on("console", lambda line: line.type == "error" and faults.append(line.text))
            context.on("weberror", lambda error: faults.append(error.error.stack))
            context.add_init_script(HURRY + STEADY)
            page = context.new_page()
            page.goto(server.url)
            walk = Walk(page, client, seed, server)
            for _ in range(steps):
                walk.take(1)
                errors = [text for text in faults if "Failed to load resource" not in text]
                assert not errors, (errors, page.url, walk.steps[-12:])
            context.close()
    return +walk.checks


def main() -> None:
    """Take the walks, and print what each checked."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--walks", type=int, default=20)
    parser.add_argument("--steps", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="of the first walk")
    options = parser.parse_args()
    warm_up()  # Or each killed server would leave a compiler running behind it.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for seed in range(options.seed, options.seed + options.walks):
            print(f"Seed {seed}:", dict(walk_once(browser, seed, options.steps)), flush=True)
    print(f"No fault in {options.walks * options.steps:,} steps.")


if __name__ == "__main__":
    main()
