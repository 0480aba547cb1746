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
    launch_with_profile,
    processes_of,
    wait_until_kept,
)

_CYCLE_SECONDS = 0.02
_CHUNK_BYTES = 16384
_FIRST_TURNS = 8  # enough to outlast Python's start

# Plays as soon as it can and then every 3 s, and notes the times since the navigation began.
_PLAYER = """
window.turns = [];
let before = 0;
function look() {
  const [now, turn] = [performance.now(), turns.at(-1)];
  const moves = document.querySelectorAll(".move").length;
  if (turn && moves > before + 1) turn.replied ??= now;
  const squares = document.querySelectorAll(".legal");
  const isDue = !turn || (turn.replied && now >= turn.moved + 3000);
  if (!squares.length || !isDue || turns.length >= TURNS) return;
  before = moves;
  turns.push({ moved: now });
  squares[turns.length % squares.length].click();
}
new MutationObserver(look).observe(document, { childList: true, subtree: true, attributes: true });
setInterval(look, 100);
"""
_HASTY_PLAYER = """
const playing = setInterval(() => {
  if (document.querySelector(".result")) clearInterval(playing);
  else document.querySelector(".legal")?.click();
}, 200);
"""
# Reviews the open game.
_REVIEW = """async () => {
  const { call } = await import("./static/main.js");
  const { transcript: moves } = await call("GET /games/current");
  for (let known = 0; ; ) {
    const { summary, judgements } = await call("POST /review", { moves, known });
    if (summary) return;
    known += judgements.length;
  }
}"""
# The time from leaving a long search until the worker answers something else.
_STOP = """async (board) => {
  const { call } = await import("./static/main.js");
  const leaving = new AbortController();
  call("POST /study/values", { board, deep: true }, leaving.signal).catch(() => {});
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


def _player(turns: int) -> str:
    return "{" + _PLAYER.replace("TURNS", str(turns)) + "}"


def _visit(page: Page, url: str, profile: str, factor: int, count: int) -> dict[str, float]:
    page.add_init_script(_player(count))
    with _slowed(profile, factor):
        page.goto(url)
        while len(turns := page.evaluate("turns.filter((turn) => turn.replied)")) < count:
            time.sleep(0.5)
    return {
        "board": turns[0]["moved"] / 1000,
        "reply": turns[0]["replied"] / 1000,
        "wait": max(turn["replied"] - turn["moved"] for turn in turns) / 1000,
    }


def _waits(playwright: Playwright, site: Path, factor: int, megabits: float, runs: int) -> None:
    seconds = defaultdict(list)
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as profile, _host(site, megabits) as host:
            for visit, turns in (("first visit", _FIRST_TURNS), ("later visit, offline", 1)):
                with launch_with_profile(playwright.chromium, profile) as browser:
                    time.sleep(2)  # The browser's own start is not the site's.
                    page = browser.pages[0]
                    seconds[visit].append(_visit(page, host.url, profile, factor, turns))
                    wait_until_kept(page)
                    time.sleep(2)  # A player looks at the board before leaving.
                host.is_up = False
    print(f"Processor slowed {factor} times, {megabits:g} Mbit/s; median seconds of {runs}")
    for visit, all_times in seconds.items():
        medians = {name: statistics.median(t[name] for t in all_times) for name in all_times[0]}
        line = "takes a move at {board:.2f}, replies at {reply:.2f}; longest wait {wait:.2f}"
        print(f"  {visit}: {line.format(**medians)}", flush=True)


def _sizes(playwright: Playwright, site: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as profile,
        _host(site, 1e6) as host,
        # Without the service worker, only what the game needs is fetched.
        launch_with_profile(playwright.chromium, profile, service_workers="block") as browser,
    ):
        page = browser.pages[0]
        page.add_init_script(_HASTY_PLAYER)
        page.goto(host.url)
        page.locator(".result").wait_for()
        needed, whole = (
            sum(len(_gzipped(file)) for file in files if file.is_file()) / 1e6
            for files in (set(host.sent), site.rglob("*"))
        )
        print(f"Gzipped: {needed:.1f} MB for a game against Easy, {whole:.1f} MB all told")

        page.get_by_role("link", name="Review").first.click()
        page.evaluate(_REVIEW)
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
    parser.add_argument("--slowed-only", action="store_true")
    options = parser.parse_args()
    conditions = [(4, 10)] if options.slowed_only else [(1, 1000), (4, 10)]
    with sync_playwright() as playwright:
        _sizes(playwright, options.site)
        for factor, megabits in conditions if options.runs else ():
            _waits(playwright, options.site, factor, megabits, options.runs)


if __name__ == "__main__":
    main()
