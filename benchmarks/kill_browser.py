"""Kill Chromium at random moments of play on the site, and check that no confirmed move is lost.

python -m benchmarks.kill_browser site --kills 100

A tab plays flat out; every fifth time, two do, in one record. A tab reports each answer only after
it has it, so whatever we have heard of must be in the record at the next start.
"""

import argparse
import json
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import BrowserContext, Error, sync_playwright

from tests.hosts.browser.sites import (
    StaticHost,
    call,
    export,
    launch_with_profile,
    processes_of,
    wait_until_kept,
)

_PLAY = """async () => {
  const { call } = await import("./static/main.js");
  const step = (game) => {
    if (!game || game.result) return call("POST /games", { size: 6 });
    const seen = { game_id: game.id, revision: game.revision };
    if (game.computer_to_move) return call("POST /games/{game_id}/reply", seen);
    const moves = Object.keys(game.position.moves);
    const move = moves[Math.floor(Math.random() * moves.length)];
    return call("POST /games/{game_id}/move", { ...seen, move });
  };
  (async () => {
    for (let game = await step(); ; game = await step(game)) confirmed(game.id, game.transcript);
  })();
}"""


def _check(browser: BrowserContext, confirmed: dict[str, str]) -> None:
    page = browser.pages[0]
    _, *rows, _ = map(json.loads, export(page).splitlines())
    stored = {row["id"]: row["moves"] for table, row in rows if table == "games"}
    for game_id, moves in confirmed.items():
        kept = stored.get(game_id, "")  # A game without a move is not exported.
        assert kept.startswith(moves), f"{moves} was confirmed, {kept} kept"
    assert call(page, "GET /games/current")
    assert page.locator("#notices .notice:not(.loading)").all_inner_texts() == []


def _kill(profile: str) -> None:
    processes = processes_of(profile)
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def main() -> None:
    """Raise `AssertionError` at the first loss."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--kills", type=int, default=100)
    options = parser.parse_args()
    random, confirmed = Random(0), {}
    with (
        tempfile.TemporaryDirectory() as profile,
        StaticHost(options.site) as host,
        sync_playwright() as playwright,
    ):
        for done in range(options.kills + 1):
            browser = launch_with_profile(playwright.chromium, profile)
            browser.expose_function("confirmed", confirmed.__setitem__)
            tabs = [browser.pages[0]]
            tabs[0].goto(host.url)
            _check(browser, confirmed)
            moves = sum(map(len, confirmed.values())) // 2
            print(f"{done} kills, {moves} moves in {len(confirmed)} games: none lost", flush=True)
            if done == 0:
                wait_until_kept(tabs[0])
            if done % 5 == 4:
                tabs.append(browser.new_page())
                tabs[1].goto(host.url)
                call(tabs[1], "GET /settings")
            for tab in tabs:
                tab.evaluate(_PLAY)
            games = len(confirmed)
            while len(confirmed) == games:
                tabs[0].wait_for_timeout(20)
            tabs[0].wait_for_timeout(random.uniform(0, 1000))
            _kill(profile)
            with suppress(Error):
                browser.close()


if __name__ == "__main__":
    main()
