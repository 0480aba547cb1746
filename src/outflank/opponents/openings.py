"""How people of each strength open, counted in WTHOR.

The table is apart from the book, so that building the book again changes no opponent.
"""

import gzip
import json
import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from outflank.rules.move import Move
from outflank.rules.orientation import orient
from outflank.rules.position import Position

TABLE = Path(__file__).with_name("openings.json.gz")
FEWEST_EMPTIES = 40
# The mean skill of the weakest, middle and strongest third of players, in standard deviations.
BANDS = (-1.1, 0.0, 1.1)
_BAND_WIDTH = 0.7
# The model's own chances count as this many games, so they prevail where few people have been.
_MODEL_GAMES = 4

Table = dict[str, dict[str, list[int]]]  # by a position's key in hex and a move, games by band


def as_people_open(
    position: Position, chances: Mapping[Move, float], skill: float, share: float = 1
) -> dict[Move, float]:
    """Return a model's chances, drawn towards what people of this skill have played here.

    Args:
        position: Of 8x8 Othello.
        chances: The model's, for every legal move.
        skill: In standard deviations from WTHOR's average player.
        share: How far the player knows openings at all, from 0 for a beginner to 1.
    """
    if position.empties <= FEWEST_EMPTIES or not share:
        return dict(chances)
    orientation, weights = orient(position), _weights(skill)
    games = dict.fromkeys(chances, 0.0)
    for played, counts in _table().get(orientation.key.hex(), {}).items():
        alike = orientation.from_key(played)
        for move in alike:
            games[move] = sum(n * w for n, w in zip(counts, weights, strict=True)) / len(alike)
    total = sum(games.values()) + _MODEL_GAMES
    return {
        move: (1 - share) * chance + share * (games[move] + _MODEL_GAMES * chance) / total
        for move, chance in chances.items()
    }


def _weights(skill: float) -> list[float]:
    """Return what a game of each band counts for. The nearest band's counts in full."""
    distances = [((skill - band) / _BAND_WIDTH) ** 2 / 2 for band in BANDS]
    return [math.exp(min(distances) - distance) for distance in distances]


@cache
def _table() -> Table:
    table: Table = json.loads(gzip.decompress(TABLE.read_bytes()))
    return table
