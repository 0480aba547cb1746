"""Discs lost a move on hard-25.obf, beside Ntest, in the time that Ntest takes at depth 10.

python benchmarks/move_loss.py --data ../shared/data --ntest PATH/TO/ntest
"""

import argparse
import time
from contextlib import closing
from pathlib import Path
from statistics import mean

from problems import obf

from outflank import Engine, Game, Limit, Move
from outflank.lab.external.nboard_host import NboardHost
from outflank.lab.external.process import EngineProcess


def main() -> None:
    """Give our engine, on each position, the time that Ntest has just used on it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--ntest", type=Path, required=True, help="with book and contempt off")
    options = parser.parse_args()
    program = options.ntest.resolve()
    rows = []
    with closing(EngineProcess([str(program), "x"], program.parent)) as process, Engine() as engine:
        ntest = NboardHost(process, timeout=60, depth=10)
        for position, score, moves in obf(options.data / "positions" / "hard-25.obf"):
            ntest.begin(Game(position), None)
            started = time.perf_counter()
            theirs = Move(ntest.think(Game(position), None))
            seconds = time.perf_counter() - started
            engine.clear()
            ours = engine.analyse(position, Limit(seconds=seconds))
            rows.append((score - moves[theirs], seconds, score - moves[ours.line[0]], ours.seconds))
    their_loss, their_time, our_loss, our_time = map(mean, zip(*rows, strict=True))
    print(f"Ntest: {their_loss:.2f} discs in {their_time * 1e3:.1f} ms, over {len(rows)} positions")
    print(
        f"Ours: {our_loss:.2f} discs in {our_time * 1e3:.1f} ms ({our_loss / their_loss:.2f} of it)"
    )


if __name__ == "__main__":
    main()
