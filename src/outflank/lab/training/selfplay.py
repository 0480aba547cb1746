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
    """Some games to play. Without weights, Hard's evaluation plays them."""

    size: int
    weights: Path | None
    seed: str
    games: int
    depth: int
    exact_from: int
    carry: int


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
    mover, opponent, _ = sides(Position.start(chunk.size))
    samples = np.zeros(chunk.games * chunk.size**2, SAMPLE)
    count = 0
    for _ in range(chunk.games):
        searcher.begin()
        slips = [random.choice((0, 0, 3, 8))] * 2
        if random.random() < _LOPSIDED_SHARE:
            slips[random.randrange(2)] = random.randint(30, 100)
        count += play_game(
            searcher.addresses[0],
            mover,
            opponent,
            random.getrandbits(64),
            chunk.depth,
            _SELECTIVITY if searcher.can_select else 0,
            chunk.exact_from,
            random.randint(3, chunk.size + 4),
            random.choice((0, 10, 20, 35)),
            slips[0],
            slips[1],
            chunk.carry,
            samples.ctypes.data + SAMPLE.itemsize * count,
        )
    return samples[:count].copy()
