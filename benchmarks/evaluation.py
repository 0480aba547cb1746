"""How far the evaluation, a move ahead, is from WTHOR's exact scores at 24 empty squares.

python -m benchmarks.evaluation --data ../shared/data
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.problems import at_24_empties
from outflank import Engine, Limit, read_games

YEARS = range(2012, 2023)  # Training went on from earlier games.
WIDEST_MARGIN = 30  # discs; few games are more lopsided, and their errors would dominate


def main() -> None:
    """Print the root mean squared error."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    folder = parser.parse_args().data / "wthor"
    games = (game for year in YEARS for game in read_games(folder / f"WTH_{year}.wtb"))
    problems = [each for each in at_24_empties(games) if abs(each.score) <= WIDEST_MARGIN]
    with Engine() as engine:
        found = engine.analyse_many([each.position for each in problems], Limit(depth=1))
    errors = found.scores - np.array([each.score for each in problems])
    print(f"{len(problems):,} positions: {np.sqrt(np.mean(errors**2)):.2f} discs")


if __name__ == "__main__":
    main()
