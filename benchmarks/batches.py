"""How a batch scales: with a second worker, with ten times the input, and to 100 Dask threads.

python -m benchmarks.batches WTH_2024.wtb

Needs the `cluster` extra, which brings psutil.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil
from distributed import LocalCluster

from outflank import read_games, write_games
from outflank.jobs.ordered import spread


def run(*arguments: object) -> tuple[float, float]:
    """Run a command. Return its seconds, and the peak megabytes of it and its workers."""
    command = [sys.executable, "-m", "outflank", *map(str, arguments)]
    started, peak = time.perf_counter(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        while True:
            with suppress(psutil.TimeoutExpired):
                if status := process.wait(0.25):
                    sys.exit(status)
                return time.perf_counter() - started, peak / 1e6
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))


def throughput(archive: Path, folder: Path, count: int) -> None:
    """Review the same games on one worker and on two, start-up included."""
    games = folder / "games.txt"
    count = write_games(islice(read_games(archive), count), games, "transcript")
    one, two = (run("review", games, "--json", "--workers", workers)[0] for workers in (1, 2))
    print(f"Review of {count} games: {one:.1f} s on one worker, {one / count:.2f} s a game")
    print(f"Review of {count} games: {two:.1f} s on two workers, {one / two:.2f} times as fast")


def quick_items(archive: Path, folder: Path, count: int) -> None:
    """Solve easy positions on two workers, then ten times as many, and those on one worker."""
    late = (at for game in read_games(archive) for at in game.positions if 0 < at.empties <= 12)
    lines = [f"{position}\n" for position in islice(late, count)]
    for copies in (1, 10):
        positions, results = folder / f"{copies}.obf", folder / f"{copies}.jsonl"
        positions.write_text("".join(lines * copies))
        seconds, peak = run("solve", positions, "--json", "--workers", 2, "-o", results)
        print(f"Solve of {len(lines) * copies:,} positions: {seconds:.1f} s, {peak:.0f} MB")
    alone = run("solve", positions, "--json", "--workers", 1, "-o", folder / "alone.jsonl")[0]
    print(f"The same on one worker: {alone:.1f} s, so two are {alone / seconds:.2f} times as fast")


def hundred_threads(count: int) -> None:
    """See whether one command keeps a cluster busy. Sleeping stands in for the missing cores."""
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=50, **loopback) as cluster:
        started = time.perf_counter()
        for _ in spread(time.sleep, [1] * count, scheduler=cluster.scheduler_address):
            pass
        rate = count / (time.perf_counter() - started)
    print(f"{count:,} sleeps of a second on 100 Dask threads: {rate:.0f} a second")


def main() -> None:
    """Measure each part."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("archive", type=Path, help="a file of whole games")
    parser.add_argument("--games", type=int, default=40, help="to review; 0 skips that part")
    parser.add_argument("--positions", type=int, default=5000, help="to solve; 0 skips that part")
    parser.add_argument("--sleeps", type=int, default=6000, help="on Dask; 0 skips that part")
    options = parser.parse_args()
    run("solve", "--size", 4)  # Compiles the kernels if need be.
    with tempfile.TemporaryDirectory() as folder:
        if options.games:
            throughput(options.archive, Path(folder), options.games)
        if options.positions:
            quick_items(options.archive, Path(folder), options.positions)
    if options.sleeps:
        hundred_threads(options.sleeps)


if __name__ == "__main__":
    main()
