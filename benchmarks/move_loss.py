"""Discs lost a move at 28 to 32 empty squares, at equal time beside Ntest.

python -m benchmarks.move_loss --data ../shared/data --ntest PATH/TO/ntest
"""

import argparse
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.solved_set import HELD_OUT_YEAR, move_scores, positions
from outflank import Engine, Game, Limit, Move, Position
from outflank.match.external.nboard_host import NboardHost
from outflank.match.external.process import EngineProcess

NTEST_DEPTH = 14


def ntest_move(host: NboardHost, position: Position) -> tuple[Move, float]:
    """Return Ntest's move, and the seconds that it took."""
    host.begin(Game(position), None)
    started = time.perf_counter()
    return Move(host.think(Game(position), None)), time.perf_counter() - started


def main() -> None:
    """Give our engine, on each position, the time that Ntest has just had."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--ntest", type=Path, required=True, help="with book and contempt off")
    parser.add_argument("--year", type=int, default=HELD_OUT_YEAR)
    parser.add_argument("--positions", type=int, default=1000)
    options = parser.parse_args()
    program, rows = options.ntest.resolve(), []
    with (
        closing(EngineProcess([str(program), "x"], program.parent)) as process,
        Engine(threads=1) as engine,
        Engine() as judge,
    ):
        host = NboardHost(process, timeout=60, depth=NTEST_DEPTH)
        for name, position in islice(positions(options.data, options.year), options.positions):
            theirs, seconds = ntest_move(host, position)
            engine.clear()
            ours = engine.analyse(position, Limit(seconds=seconds))
            scores = move_scores(judge, name, position, theirs, ours.line[0])
            best = max(scores.values())
            losses = best - scores[theirs], best - scores[ours.line[0]]
            rows.append((*losses, seconds, ours.seconds, abs(ours.score - best)))
    their_loss, our_loss, their_time, our_time, error = np.mean(rows, axis=0)
    resampled = np.random.default_rng(0).choice(rows, (2000, len(rows))).mean(axis=1)
    low, high = np.quantile(resampled[:, 1] / resampled[:, 0], [0.025, 0.975])
    print(f"Ntest: {their_loss:.2f} discs in {their_time * 1e3:.1f} ms, over {len(rows)} positions")
    print(f"Ours: {our_loss:.2f} discs in {our_time * 1e3:.1f} ms; its score is {error:.2f} out")
    print(f"Share of its loss: {our_loss / their_loss:.2f} (95%: {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
