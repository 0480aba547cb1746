"""Fits Multi-ProbCut to a network: how far its probes stray from deeper searches."""

from collections import defaultdict

import numpy as np

from outflank.kernels.tuning import DISC, INFINITE
from outflank.native.searcher import NativeSearcher
from outflank.native.weights import ERROR_TERMS, Weights, error_terms
from outflank.rules.position import Position

FIRST_GUESS = np.array([np.log(4), *[0] * (ERROR_TERMS - 1)])  # four discs everywhere
_DEEPEST, _SOLVED_FROM = 8, 17
_FEWEST = 8  # pairs of scores that make an estimate of their spread
_DECIDED = 40 * DISC  # a cut so far from even seldom changes a game


def fit_errors(weights: Weights, samples: np.ndarray) -> np.ndarray:
    """Search each sample at every depth, without cuts, and fit the scores' differences."""
    size, searcher = weights.size, NativeSearcher(1, 4, weights)
    searcher.set_game(Position.start(size))
    differences = defaultdict(list)
    for mover, opponent, label in samples.tolist():
        position = Position(mover, opponent, size=size)
        empties = position.empties
        if abs(label) > _DECIDED or empties < 10:
            continue
        searcher.clear()
        searcher.begin()
        depths = [*range(_DEEPEST + 1), *[empties] * (empties <= _SOLVED_FROM)]
        scores = {
            d: searcher.search(position, -INFINITE, INFINITE, d, 0, ply=1).score for d in depths
        }
        for depth in depths:
            for probe in range(min(depth, _DEEPEST + 1)):
                differences[empties, depth, probe].append((scores[depth] - scores[probe]) / DISC)
    cells = {key: found for key, found in differences.items() if len(found) >= _FEWEST}
    if not cells:
        return FIRST_GUESS
    spreads = [np.log(np.mean(np.square(found)) + 0.01) / 2 for found in cells.values()]
    fit: np.ndarray = np.linalg.lstsq(error_terms(*np.array(list(cells)).T), spreads)[0]
    return fit
