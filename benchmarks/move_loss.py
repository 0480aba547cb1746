"""Discs lost a move at 28 to 32 empty squares, at equal time beside Ntest or an earlier Outflank.

python benchmarks/move_loss.py --data ../shared/data --ntest PATH/TO/ntest --positions 300
python benchmarks/move_loss.py --data ../shared/data --earlier PATH/TO/src
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
from solved_set import HELD_OUT_YEAR, move_scores, positions

from outflank import Engine, Game, Limit, Move, Position
from outflank.match.external.nboard_host import NboardHost
from outflank.match.external.process import EngineProcess

Rival = Callable[[Position], tuple[Move, float]]  # gives its move, and the seconds that it had

# Another checkout runs this, so it uses only names that every release has.
_ANSWER_POSITIONS = """
import sys
from outflank import Engine, Limit, Position
with Engine(threads=1) as engine:
    for line in sys.stdin:
        engine.clear()
        limit = Limit(seconds=float(sys.argv[1]))
        print(engine.analyse(Position.parse(line), limit).move, flush=True)
"""


@contextmanager
def ntest(program: Path) -> Iterator[Rival]:
    """Run Ntest at depth 14."""
    with closing(EngineProcess([str(program), "x"], program.parent)) as process:
        host = NboardHost(process, timeout=60, depth=14)

        def choose(position: Position) -> tuple[Move, float]:
            host.begin(Game(position), None)
            started = time.perf_counter()
            return Move(host.think(Game(position), None)), time.perf_counter() - started

        yield choose


@contextmanager
def earlier(source: Path, seconds: float) -> Iterator[Rival]:
    """Run another checkout's engine for a fixed time."""
    command = [sys.executable, "-c", _ANSWER_POSITIONS, str(seconds)]
    environment, pipe = os.environ | {"PYTHONPATH": str(source)}, subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as process:

        def choose(position: Position) -> tuple[Move, float]:
            assert process.stdin is not None
            assert process.stdout is not None
            print(position, file=process.stdin, flush=True)
            return Move(process.stdout.readline().strip()), seconds

        yield choose


def main() -> None:
    """Give our engine, on each position, the time that its rival has just had."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    rivals = parser.add_mutually_exclusive_group(required=True)
    rivals.add_argument("--ntest", type=Path, help="with book and contempt off")
    rivals.add_argument("--earlier", type=Path, help="the src folder of another version")
    parser.add_argument("--seconds", type=float, default=0.035, help="a move, with --earlier")
    parser.add_argument("--year", type=int, default=HELD_OUT_YEAR)
    parser.add_argument("--positions", type=int, default=1000)
    options = parser.parse_args()
    if options.ntest:
        rival = ntest(options.ntest.resolve())
    else:
        rival = earlier(options.earlier, options.seconds)
    rows = []
    with rival as choose, Engine(threads=1) as engine, Engine() as judge:
        for name, position in islice(positions(options.data, options.year), options.positions):
            theirs, seconds = choose(position)
            engine.clear()
            ours = engine.analyse(position, Limit(seconds=seconds))
            scores = move_scores(judge, name, position, theirs, ours.line[0])
            best = max(scores.values())
            losses = best - scores[theirs], best - scores[ours.line[0]]
            rows.append((*losses, seconds, ours.seconds, abs(ours.score - best)))
    their_loss, our_loss, their_time, our_time, error = np.mean(rows, axis=0)
    resampled = np.random.default_rng(0).choice(rows, (2000, len(rows))).mean(axis=1)
    low, high = np.quantile(resampled[:, 1] / resampled[:, 0], [0.025, 0.975])
    print(f"Rival: {their_loss:.2f} discs in {their_time * 1e3:.1f} ms, over {len(rows)} positions")
    print(f"Ours: {our_loss:.2f} discs in {our_time * 1e3:.1f} ms; its score is {error:.2f} out")
    print(f"Share of its loss: {our_loss / their_loss:.2f} (95%: {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
