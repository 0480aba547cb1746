"""Work for the tests to spread. Workers import it, so it is a module of its own."""

import os
import sys
import time
from pathlib import Path

from outflank import Limit, OutflankError
from outflank.jobs.progress import Progress
from outflank.jobs.run import run_batch
from outflank.jobs.worker import kept, worker_engine


def square(number):
    if number < 0:
        raise OutflankError(f"{number} is negative")
    time.sleep(0.02 if number % 50 == 0 else 0)  # So that results finish out of order.
    return str(number * number)


def analyse(position):
    found = worker_engine(table_mb=4).analyse(position, Limit(depth=5))
    return f"{found.move} {found.score} {found.nodes}"


def die(number):
    os._exit(1)


class Counter:
    def __init__(self, folder):
        self.path, self.uses = Path(folder) / str(os.getpid()), 0

    def stop(self):
        pass

    def close(self):
        self.path.write_text(str(self.uses))


def count_use(folder):
    kept("counter", lambda: Counter(folder)).uses += 1


def square_unless_held(number):
    while number >= 20 and os.environ.get("HOLD"):
        time.sleep(0.05)
    return square(number)


if __name__ == "__main__":
    from tests.jobs import jobs

    try:
        output, workers = Path(sys.argv[1]), int(sys.argv[2])
        bar = Progress("Squares", 40)
        run_batch(jobs.square_unless_held, range(40), bar, job="", output=output, workers=workers)
    except KeyboardInterrupt:
        sys.exit(130)
