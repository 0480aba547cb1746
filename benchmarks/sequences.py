"""`outflank dataset --sequences` beside a loop over `Boards` that gives the same arrays.

python -m benchmarks.sequences
"""

import resource
import tempfile
import time
from pathlib import Path

from outflank import Boards
from outflank.hosts.cli.dataset import dataset

BATCH, BATCHES = 4096, 25


def loop() -> None:
    """Play the games, and keep nothing."""
    for seed in range(BATCHES):
        boards = Boards(BATCH, seed=seed)
        while not boards.finished.all():
            boards.observe(), boards.legal_mask()
            boards.step(boards.random_actions())


def command() -> None:
    """Write as many games to a file."""
    with tempfile.TemporaryDirectory() as folder:
        dataset(Path(folder, "games.npz"), random=BATCH * BATCHES, sequences=True)


if __name__ == "__main__":
    Boards(1).step(Boards(1).random_actions())  # loads the kernels
    for work in (loop, command):
        started = time.process_time()
        work()
        rate = BATCH * BATCHES / (time.process_time() - started)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{work.__name__}: {rate:,.0f} games a processor-second; peak {peak} MB")
