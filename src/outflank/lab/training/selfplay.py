"""Makes labelled positions, a repeatable chunk of games at a time."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np

from outflank.engine.kernel_searcher import sides
from outflank.engine.searcher import Evaluation
from outflank.kernels.selfplay import SAMPLE, play_game
from outflank.native.searcher import NativeSearcher
from outflank.native.weights import Weights
from outflank.rules.position import Position

_SELECTIVITY = 4
_LOPSIDED_SHARE = 0.08  # of games, in which one side plays like a beginner


@dataclass(frozen=True)
class Chunk:
    """Some games to play. Without weights, Hard's evaluation plays them.

    Attributes:
        starts: The mover and opponent that the first games begin with. The rest open at random.
    """

    size: int
    weights: Path | None
    seed: str
    games: int
    depth: int
    exact_from: int
    td_lambda: int
    starts: tuple[tuple[int, int], ...] = ()


@lru_cache(1)
def _searcher_with(size: int, weights: Path | None) -> NativeSearcher:
    """Return this process's searcher. Its table is small enough to stay in the cache."""
    searcher = NativeSearcher(1, 4, None if weights is None else Weights.load(weights))
    searcher.set_game(Position.start(size), Evaluation.LEARNED if weights else Evaluation.STRATEGIC)
    return searcher


def play_chunk(chunk: Chunk) -> np.ndarray:
    """Play the games, and return their samples."""
    searcher, random = _searcher_with(chunk.size, chunk.weights), Random(chunk.seed)
    searcher.clear()
    samples = np.zeros(chunk.games * chunk.size**2, SAMPLE)
    count = 0
    for game in range(chunk.games):
        searcher.begin()
        epsilons = [random.choice((0, 1, 3, 6))] * 2
        if random.random() < _LOPSIDED_SHARE:
            epsilons[random.randrange(2)] = random.randint(30, 100)
        if game < len(chunk.starts):
            (mover, opponent), random_moves = chunk.starts[game], 0
        else:
            mover, opponent, _ = sides(Position.start(chunk.size))
            random_moves = random.randint(3, chunk.size + 4)
        seed, leader_epsilon = random.getrandbits(64), random.choice((0, 15, 25, 40))
        count += play_game(
            searcher.addresses[0],
            mover,
            opponent,
            seed,
            chunk.depth,
            _SELECTIVITY if searcher.can_select else 0,
            chunk.exact_from,
            random_moves,
            leader_epsilon,
            epsilons[0],
            epsilons[1],
            chunk.td_lambda,
            samples.ctypes.data + SAMPLE.itemsize * count,
        )
    return samples[:count].copy()
