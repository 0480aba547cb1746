"""The time, memory and disk that indexing all of WTHOR takes, and the time to answer a position.

python -m benchmarks.archive --data ../shared/data [--copies 10]
"""

import argparse
import io
import resource
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from outflank import Position, read_games
from outflank.formats.bundles import File
from outflank.formats.reading import open_file
from outflank.store.archive import Archive, Filter
from outflank.store.archive_files import add_files

YEAR_BYTES = slice(10, 12)  # in a WTHOR header


def main() -> None:
    """Index the years, then look up every position of three games, with and without a filter."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--copies", type=int, default=1, help="each as if from a later century")
    parser.add_argument("--years", default="*", help="a pattern, such as 202?")
    options = parser.parse_args()
    years = sorted((options.data / "wthor").glob(f"WTH_{options.years}.wtb"))
    files = [partial(copy_of, path, copy) for copy in range(options.copies) for path in years]
    with tempfile.TemporaryDirectory() as folder:
        archive, started = Archive(Path(folder) / "outflank.sqlite"), time.perf_counter()
        add_files(archive, files, Position.start(), lambda said: said.is_error and print(said.text))
        seconds, usage = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_SELF)
        print(
            f"{archive.count():,} games in {seconds:.1f} s ({usage.ru_utime:.1f} s of "
            f"processor), {archive.path.stat().st_size / 1e6:.0f} MB of disk, "
            f"{usage.ru_maxrss / 1e3:.0f} MB of memory"
        )
        positions = [x for game in list(read_games(years[-1]))[:3] for x in game.positions]
        for only in (Filter(), Filter(player="ta"), Filter(event="championnat", since=1990)):
            times = [time_answer(archive, position, only) for position in positions]
            print(f"{only}: median {median(times):.1f} ms, slowest {max(times):.1f} ms")


def copy_of(path: Path, copy: int) -> File:
    """Return a year under another date, so that its games are new to the archive."""
    data = bytearray(path.read_bytes())
    year = int.from_bytes(data[YEAR_BYTES], "little") + 100 * copy
    data[YEAR_BYTES] = year.to_bytes(2, "little")
    return open_file(io.BytesIO(data), path.name)._replace(beside=open_file(path, "").beside)


def time_answer(archive: Archive, position: Position, only: Filter) -> float:
    """Return the milliseconds that the counts and the latest ten games take."""
    started = time.perf_counter()
    archive.explore(position, only, range(10))
    return 1000 * (time.perf_counter() - started)


if __name__ == "__main__":
    main()
