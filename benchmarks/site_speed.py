"""The speed of the site's engine in Chromium: against the native one, or on several threads.

python -m benchmarks.site_speed site
python -m benchmarks.site_speed site --threads 2 --data ../shared/data

The first gives nodes a second on the bench, by processor time, without shared memory and with it.
The second times proofs of WTHOR at 24 empty squares by the clock, so it needs idle cores.
The engines take turns, and each counts at its best of the rounds.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.problems import wthor
from outflank import Engine, Limit, Position
from outflank.hosts.browser.host import TABLE_MB
from outflank.lab.bench import stages
from tests.hosts.browser.interpreter import Interpreter, site_python
from tests.hosts.browser.sites import chromium_path

# The bench is short, and a tab's processor time comes in hundredths of a second.
_BENCH_REPEATS = 5

Work = Callable[[list[Position], Limit], int]


@contextmanager
def site_pythons(site: Path, *threads: int) -> Iterator[list[Interpreter]]:
    """Yield the site's Python in Chromium, once for each count of threads."""
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(executable_path=chromium_path())
        yield [stack.enter_context(site_python(site, browser, count)) for count in threads]


def _search_each(engine: "Engine", positions: "list[Position]", limit: "Limit") -> int:
    nodes = 0
    for position in positions:
        engine.clear()
        nodes += engine.analyse(position, limit).nodes
    return nodes


def _processor_seconds() -> float:
    """Return the time of this process, and of Chromium's tabs."""
    tabs = [p for p in psutil.Process().children(True) if "renderer" in " ".join(p.cmdline())]
    return time.process_time() + sum(sum(tab.cpu_times()[:2]) for tab in tabs)


def _race(
    engines: list[Work],
    positions: list[Position],
    limit: Limit,
    rounds: int,
    clock: Callable[[], float],
) -> list[tuple[float, int]]:
    """Return each engine's least seconds for all the positions, with the nodes that it took."""

    def run(work: Work) -> tuple[float, int]:
        began, nodes = clock(), work(positions, limit)
        return clock() - began, nodes

    return [
        min(runs) for runs in zip(*(list(map(run, engines)) for _ in range(rounds)), strict=True)
    ]


def _against_native(site: Path, rounds: int) -> None:
    with site_pythons(site, 1, 2) as pythons, Engine(table_mb=TABLE_MB) as native:
        pythons[1].run("kernels.helpers = 0")  # It has shared memory, but searches alone.
        engines = [
            partial(_search_each, native),
            *(partial(p.apply, _search_each) for p in pythons),
        ]
        for stage, depth, positions in stages(native):
            limit = Limit(depth=depth)
            (least, nodes), *ours = _race(
                engines, positions * _BENCH_REPEATS, limit, rounds, _processor_seconds
            )
            assert {count for _, count in ours} == {nodes}
            plain, shared = (least / seconds for seconds, _ in ours)
            speed = f"{nodes / least / 1e6:.2f} M nodes/s natively"
            print(f"{stage}: {plain:.2f} of {speed}; {shared:.2f} with shared memory")


def _against_one_thread(site: Path, rounds: int, threads: int, positions: list[Position]) -> None:
    with site_pythons(site, 1, threads) as pythons:
        engines = [partial(python.apply, _search_each) for python in pythons]
        alone, team = _race(engines, positions, Limit(), rounds, time.perf_counter)
    print(f"{len(positions)} proofs: {alone[0]:.1f} s on one thread, {team[0]:.1f} s on {threads}")
    print(f"{alone[0] / team[0]:.2f} times as fast, with {team[1] / alone[1]:.2f} times the nodes")


def main() -> None:
    """Print the speeds, and their ratios."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--proofs", type=int, default=10)
    options = parser.parse_args()
    if options.threads == 1:
        _against_native(options.site, options.rounds)
    else:
        positions = [problem.position for problem in wthor(options.data, options.proofs)]
        _against_one_thread(options.site, options.rounds, options.threads, positions)


if __name__ == "__main__":
    main()
