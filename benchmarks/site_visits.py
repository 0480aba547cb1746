"""What a visit to the site costs: the download, the waits and the memory.

python -m benchmarks.site_visits site

Chromium's own throttling spares workers, where Python runs. So to slow the processor, all the
browser's processes are suspended for three quarters of every 20 ms, and the host paces its bytes.
"""

import argparse
import gzip
import itertools
import os
import signal
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

from outflank import Game
from tests.hosts.browser.sites import (
    SUB_PATH,
    FileHandler,
    StaticHost,
    call,
    launch_with_profile,
    processes_of,
    wait_until_kept,
)
from tests.page.playing import play_to_the_end

_CYCLE_SECONDS = 0.02
_CHUNK_BYTES = 16384

# Plays as soon as it can, and notes the times since the navigation began.
_PLAYER = """
window.times = {};
new MutationObserver(() => {
  const moves = document.querySelectorAll(".move").length;
  const square = document.querySelector(".legal");
  if (square && !times.board) {
    times.board = performance.now();
    times.moves = moves;
    square.click();
  } else if (times.board && moves > times.moves) {
    times.stored ??= performance.now();
    if (moves > times.moves + 1) times.reply ??= performance.now();
  }
}).observe(document, { childList: true, subtree: true, attributes: true });
"""
# The time from leaving a long search until the worker answers something else.
_STOP = """async (board) => {
  const { call } = await import("./static/api.js");
  const leaving = new AbortController();
  call("POST /values", { board, effort: 5 }, leaving.signal).catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, 300 + 500 * Math.random()));
  const began = performance.now();
  leaving.abort();
  await call("GET /settings");
  return performance.now() - began;
}"""


@cache
def _gzipped(file: Path) -> bytes:
    return file.read_bytes() if file.suffix == ".pack" else gzip.compress(file.read_bytes(), 6)


class _Handler(FileHandler):
    """Compresses text as hosts do, and sends all through one line of the host's `rate`."""

    def do_GET(self) -> None:
        host = self.server
        file = Path(self.directory, self.path.removeprefix(SUB_PATH) or "index.html")
        if not host.is_up or not file.is_file():
            return super().do_GET()
        headers = {"Content-Type": self.guess_type(file), "ETag": '"same"'}
        if "If-None-Match" in self.headers:
            return self.answer(304)
        content = _gzipped(file)
        host.sent.append(file)
        headers |= {} if file.suffix == ".pack" else {"Content-Encoding": "gzip"}
        self.answer(200, b"", headers | {"Content-Length": len(content)})
        for start in range(0, len(content), _CHUNK_BYTES):
            chunk = content[start : start + _CHUNK_BYTES]
            with host.line:
                host.free_at = due = max(host.free_at, time.monotonic()) + len(chunk) / host.rate
            time.sleep(max(0, due - time.monotonic() - 0.002))
            self.wfile.write(chunk)
        return None


def _host(site: Path, megabits: float) -> StaticHost:
    host = StaticHost(site, _Handler)
    host.rate, host.free_at, host.line = megabits * 1e6 / 8, 0, threading.Lock()
    return host


def _signal(processes: list[psutil.Process], number: int) -> None:
    for process in processes:
        with suppress(ProcessLookupError):
            os.kill(process.pid, number)


@contextmanager
def _slowed(profile: str, factor: int) -> Iterator[None]:
    done = threading.Event()

    def throttle() -> None:
        processes: list[psutil.Process] = []
        for cycle in itertools.takewhile(lambda _: not done.is_set(), itertools.count()):
            began = time.monotonic()
            _signal(processes, signal.SIGSTOP)
            if cycle % 10 == 0:  # Looking for new ones is slow, so it is done while they wait.
                processes = processes_of(profile)
            time.sleep(max(0, began + _CYCLE_SECONDS * (1 - 1 / factor) - time.monotonic()))
            stopped = time.monotonic() - began
            _signal(processes, signal.SIGCONT)
            time.sleep(stopped / (factor - 1))

    thread = threading.Thread(target=throttle if factor > 1 else done.wait)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _visit(page: Page, url: str, profile: str, factor: int) -> dict[str, float]:
    page.add_init_script(_PLAYER)
    with _slowed(profile, factor):
        page.goto(url)
        while "reply" not in (times := page.evaluate("times")):
            time.sleep(0.25)
    return {name: times[name] / 1000 for name in ("board", "stored", "reply")}


def _waits(playwright: Playwright, site: Path, factor: int, megabits: float, runs: int) -> None:
    seconds = defaultdict(list)
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as profile, _host(site, megabits) as host:
            for visit in ("first visit", "later visit, offline"):
                with launch_with_profile(playwright.chromium, profile) as browser:
                    time.sleep(2)  # The browser's own start is not the site's.
                    seconds[visit].append(_visit(browser.pages[0], host.url, profile, factor))
                    wait_until_kept(browser.pages[0])
                host.is_up = False
    print(f"Processor slowed {factor} times, {megabits:g} Mbit/s; median seconds of {runs}")
    for visit, all_times in seconds.items():
        medians = {name: statistics.median(t[name] for t in all_times) for name in all_times[0]}
        line = "takes a move at {board:.2f}, has stored it at {stored:.2f}, replies at {reply:.2f}"
        print(f"  {visit}: {line.format(**medians)}", flush=True)


def _sizes(playwright: Playwright, site: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as profile,
        _host(site, 1e6) as host,
        # Without the service worker, only what the game needs is fetched.
        launch_with_profile(playwright.chromium, profile, service_workers="block") as browser,
    ):
        page = browser.pages[0]
        page.goto(host.url)
        play_to_the_end(page)
        needed, whole = (
            sum(len(_gzipped(file)) for file in files if file.is_file()) / 1e6
            for files in (set(host.sent), site.rglob("*"))
        )
        print(f"Gzipped: {needed:.1f} MB for a game against Easy, {whole:.1f} MB all told")

        moves = call(page, "GET /games/current")["transcript"]
        page.get_by_role("link", name="Review").first.click()
        known = 0
        while not (review := call(page, "POST /review", moves=moves, known=known))["summary"]:
            known += len(review["judgements"])
        memory = {process: process.memory_full_info() for process in processes_of(profile)}
        tab = max(memory.values(), key=lambda each: each.uss)
        print(
            f"After a game and its review: the tab has {tab.uss / 1e6:.0f} MB of its own; "
            f"all of Chromium {sum(each.pss for each in memory.values()) / 1e6:.0f} MB"
        )
        board = str(Game.from_transcript("f5d6c3d3c4").position)
        waits = [page.evaluate(_STOP, board) for _ in range(20)]
        print(f"A search ends in {statistics.median(waits):.0f} ms, and {max(waits):.0f} at worst")


def main() -> None:
    """Measure the sizes, and then the waits at full speed and slowed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="0 leaves out the waits")
    options = parser.parse_args()
    with sync_playwright() as playwright:
        _sizes(playwright, options.site)
        for factor, megabits in ((1, 1000), (4, 10)) if options.runs else ():
            _waits(playwright, options.site, factor, megabits, options.runs)


if __name__ == "__main__":
    main()
