"""Fixed work for the engine: counts that show whether a change altered it, and its speed."""

import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from outflank.engine.kernel_searcher import sides
from outflank.engine.limit import Limit
from outflank.facade import Engine
from outflank.kernels.perft import count_leaves
from outflank.rules.bitboard import BOARD
from outflank.rules.position import Position

_GAMES = 8
# A name, the empty squares at which each game is searched, and how deep.
_STAGES = (("midgame", 40, 16), ("endgame", 20, 20))


class Measurement(NamedTuple):
    """The work done in one stage."""

    stage: str
    nodes: int
    seconds: float


def measure(threads: int) -> Iterator[Measurement]:
    """Search the same positions from an empty table. On one thread the counts repeat."""
    with Engine(threads) as engine:
        for stage, depth, positions in stages(engine):
            nodes, seconds = 0, 0.0
            for position in positions:
                engine.clear()
                result = engine.analyse(position, Limit(depth=depth))
                nodes, seconds = nodes + result.nodes, seconds + result.seconds
            yield Measurement(stage, nodes, seconds)


def stages(engine: Engine) -> Iterator[tuple[str, int, list[Position]]]:
    """Yield each stage's name, its depth and its positions."""
    for stage, empties, depth in _STAGES:
        yield stage, depth, [_position(engine, seed, empties) for seed in range(_GAMES)]


def _position(engine: Engine, seed: int, empties: int) -> Position:
    """Let Medium play on from a random opening: its moves do not depend on the weights."""
    random, position = Random(seed), Position.start()
    while position.empties > empties and not position.is_over:
        if position.empties > 54:
            position = position.play(random.choice(position.legal_moves))
        else:
            position = position.play(engine.choose(position, "medium", seed=seed))
    return position


def perft(position: Position, depth: int) -> tuple[int, float]:
    """Return the leaves of the game tree at a depth, and the seconds that counting took."""
    started = time.perf_counter()
    return _leaves(position, depth), time.perf_counter() - started


def _leaves(position: Position, depth: int) -> int:
    # The top of a large tree stays in Python, where Ctrl-C is heard. So does Reversi's supply.
    if position.rules == "othello" and depth <= 10:
        return count_leaves(*sides(position)[:2], BOARD[position.size], depth)
    if depth == 0 or position.is_over:
        return 1
    return sum(_leaves(position.play(move), depth - 1) for move in position.legal_moves)
