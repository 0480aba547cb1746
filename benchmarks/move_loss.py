"""Discs lost a move at 28 to 32 empty squares, beside Ntest, in the time that it takes at depth 14.

python benchmarks/move_loss.py --data ../shared/data --ntest PATH/TO/ntest
"""

import argparse
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

import numpy as np
from solved_set import HELD_OUT_YEAR, move_scores, positions

from outflank import Engine, Game, Limit, Move
from outflank.match.external.nboard_host import NboardHost
from outflank.match.external.process import EngineProcess


def main() -> None:
    """Give our engine, on each position, the time that Ntest has just used on it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--ntest", type=Path, required=True, help="with book and contempt off")
    parser.add_argument("--year", type=int, default=HELD_OUT_YEAR)
    parser.add_argument("--positions", type=int, default=300)
    options = parser.parse_args()
    program = options.ntest.resolve()
    rows = []
    with closing(EngineProcess([str(program), "x"], program.parent)) as process, Engine() as engine:
        ntest = NboardHost(process, timeout=60, depth=14)
        for name, position in islice(positions(options.data, options.year), options.positions):
            ntest.begin(Game(position), None)
            started = time.perf_counter()
            theirs = Move(ntest.think(Game(position), None))
            seconds = time.perf_counter() - started
            engine.clear()
            ours = engine.analyse(position, Limit(seconds=seconds))
            scores = move_scores(engine, name, position, theirs, ours.line[0])
            best = max(scores.values())
            losses = best - scores[theirs], best - scores[ours.line[0]]
            rows.append((*losses, seconds, ours.seconds, abs(ours.score - best)))
    their_loss, our_loss, their_time, our_time, error = np.mean(rows, axis=0)
    resampled = np.random.default_rng(0).choice(rows, (2000, len(rows))).mean(axis=1)
    low, high = np.quantile(resampled[:, 1] / resampled[:, 0], [0.025, 0.975])
    print(f"Ntest: {their_loss:.2f} discs in {their_time * 1e3:.1f} ms, over {len(rows)} positions")
    print(f"Ours: {our_loss:.2f} discs in {our_time * 1e3:.1f} ms; its score is {error:.2f} out")
    print(f"Share of Ntest's loss: {our_loss / their_loss:.2f} (95%: {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
