"""How often a screenshot is read exactly, and the processor time that takes.

python -m benchmarks.pictures --drawn 200 --seed 1000
python -m benchmarks.pictures --real ../shared/data/pictures [NAME ...]
"""

import argparse
import csv
import time
from collections import Counter
from pathlib import Path

from outflank import ParseError
from outflank.hosts.cli.pictures import open_picture
from tests.formats.screenshots import screenshot


def cases(options):
    """Yield each picture's name, its true cells and its file."""
    for seed in range(options.seed, options.seed + options.drawn):
        position, data = screenshot(seed)
        yield seed, str(position).split()[0], data
    if options.real:
        with (options.real / "expected.tsv").open(encoding="utf-8") as file:
            for name, cells, *_ in list(csv.reader(file, delimiter="\t"))[1:]:
                if not options.names or name.startswith(tuple(options.names)):
                    yield name, cells, (options.real / name).read_bytes()


def main():
    """Print each picture that was not read exactly and surely, then the totals."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--drawn", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--real", type=Path)
    parser.add_argument("names", nargs="*")
    outcomes, times = Counter(), []
    for name, cells, data in cases(parser.parse_args()):
        began = time.process_time()
        try:
            position, doubtful, _ = open_picture(data)
            outcome = "right" if str(position).split()[0] == cells else "wrong"
            outcome += ", doubtful" if doubtful else ", sure"
        except ParseError as error:
            outcome, doubtful = "refused", [str(error)[:30]]
        times.append(time.process_time() - began)
        outcomes[outcome] += 1
        if outcome != "right, sure":
            print(name, outcome, *doubtful)
    print(dict(outcomes), f"mean {sum(times) / len(times):.2f} s, longest {max(times):.2f} s")


if __name__ == "__main__":
    main()
