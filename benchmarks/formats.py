"""Converting: a whole archive, ten times the usual size, and files past the limits.

python -m benchmarks.formats FOLDER_OF_WTB_FILES

Needs a Unix system, for the memory cap and the measure of peak memory.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from outflank import read_games, write_games

CAP = 2 << 30
USUAL_GAMES = 2000
# What each file begins with, and what it then repeats to this many bytes.
OVERSIZED = {
    "a 100 MB line of moves": (b"", b"f5", 10**8),
    "a 100 MB line of CSV": (b"id,moves\n", b"a,", 10**8),
    "a 100 MB line of JSON": (b'{"a":', b"{", 10**8),
    "a million nested SGF brackets": (b"(;GM[2]", b"(;", 2 * 10**6),
}


def convert(*arguments: object) -> str:
    """Run `outflank convert` under the cap, and describe what it took."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "outflank", "convert", *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),  # noqa: PLW1509
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    seconds = time.perf_counter() - started
    return f"{seconds:.1f} s, {megabytes:.0f} MB, exit status {process.returncode}"


def main() -> None:
    """Print a line for each measurement."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("archive", type=Path)
    files = sorted(parser.parse_args().archive.glob("*.[wW][tT][bB]"))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games")
        print("The whole archive to PGN:", convert(*files, "-o", path, "--to", "pgn"), flush=True)
        for format in ("transcript", "ggf", "sgf", "pgn", "csv"):
            games = (game for file in files for game in read_games(file))
            write_games(islice(games, USUAL_GAMES), path, format)
            usual = path.read_bytes()
            for copies in (1, 10):
                with path.open("wb") as file:
                    file.writelines([usual] * copies)
                figures = convert(path, "--to", "transcript")
                print(f"{USUAL_GAMES * copies:,} games of {format}:", figures, flush=True)
        for name, (head, body, size) in OVERSIZED.items():
            with path.open("wb") as file:
                file.writelines([head, *[body * (10**6 // len(body))] * (size // 10**6)])
            print(f"Refusing {name}:", convert(path, "--to", "pgn"), flush=True)


if __name__ == "__main__":
    main()
