"""Makes labelled positions, a repeatable chunk of games at a time."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

import numpy as np

from outflank.engine.engine import Engine
from outflank.engine.kernel_searcher import sides
from outflank.engine.searcher import Evaluation
from outflank.kernels.selfplay import SAMPLE, play_game
from outflank.native.searcher import NativeSearcher
from outflank.native.weights import Weights
from outflank.opponents.ladder import OPPONENTS, Imitating
from outflank.rules.position import Position

_SELECTIVITY = 4
_LOPSIDED_SHARE = 0.08  # of games, in which one side plays like a beginner
_HUMAN_MOVES = 4, 28  # the fewest and the most in a human-like opening
_IMITATORS = [opponent.name for opponent in OPPONENTS if isinstance(opponent.method, Imitating)]


@dataclass(frozen=True)
class Chunk:
    """Some games to play. Without weights, Hard's evaluation plays them.

    Attributes:
        human_share: Of the games, those that start as people's do. The rest start at random.
    """

    size: int
    weights: Path | None
    seed: str
    games: int
    depth: int
    exact_from: int
    td_lambda: int
    human_share: float = 0


@lru_cache(1)
def _searcher_with(size: int, weights: Path | None) -> NativeSearcher:
    """Return this process's searcher. Its table is small enough to stay in the cache."""
    searcher = NativeSearcher(1, 4, None if weights is None else Weights.load(weights))
    searcher.set_game(Position.start(size), Evaluation.LEARNED if weights else Evaluation.STRATEGIC)
    return searcher


@lru_cache(1)
def _opening_engine() -> Engine:
    return Engine(table_mb=1)


def _human_opening(random: Random) -> Position:
    """Return an early position, with a move to play, from a game between human-like opponents."""
    name = random.choice(_IMITATORS[len(_IMITATORS) // 2 :])
    position, seed = Position.start(), random.getrandbits(32)
    for _ in range(random.randint(*_HUMAN_MOVES)):
        after = position.play(_opening_engine().choose(position, name, seed=seed))
        if after.must_pass or after.is_over:
            break
        position = after
    return position


def play_chunk(chunk: Chunk) -> np.ndarray:
    """Play the games, and return their samples."""
    searcher, random = _searcher_with(chunk.size, chunk.weights), Random(chunk.seed)
    searcher.clear()
    samples = np.zeros(chunk.games * chunk.size**2, SAMPLE)
    count = 0
    for _ in range(chunk.games):
        searcher.begin()
        epsilons = [random.choice((0, 0, 3, 8))] * 2
        if random.random() < _LOPSIDED_SHARE:
            epsilons[random.randrange(2)] = random.randint(30, 100)
        seed, random_moves = random.getrandbits(64), random.randint(3, chunk.size + 4)
        start, leader_epsilon = Position.start(chunk.size), random.choice((0, 10, 20, 35))
        if chunk.human_share and random.random() < chunk.human_share:
            start, random_moves = _human_opening(random), 0
        mover, opponent, _ = sides(start)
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
