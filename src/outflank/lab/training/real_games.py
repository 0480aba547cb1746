"""Positions from real games, for self-play to go on from.

People reach tenser positions than a shallow search does, and so does the engine at full depth.
"""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from outflank.engine.kernel_searcher import sides
from outflank.formats.reading import read_games
from outflank.messages import Message
from outflank.rules.errors import OutflankError


def real_positions(files: Sequence[Path], size: int) -> np.ndarray:
    """Return the mover and opponent of each different middle-game position that has a move."""
    fewest, most = size**2 * 5 // 16, size**2 * 13 // 16  # empty squares
    found = np.fromiter(
        (
            sides(position)[:2]
            for file in files
            for game in read_games(file, size=size)
            if (game.position.size, game.position.rules) == (size, "othello")
            for position in game.positions
            if fewest <= position.empties <= most and not (position.must_pass or position.is_over)
        ),
        "u8,u8",
    )
    if files and not len(found):
        raise OutflankError(Message("training.no_real_games", size=size))
    return np.unique(found)


def draw(positions: np.ndarray, count: int, seed: str) -> tuple[tuple[int, int], ...]:
    """Return some of the positions at random, or all if there are too few."""
    chosen = Random(seed).sample(range(len(positions)), min(count, len(positions)))
    return tuple(positions[chosen].tolist())
