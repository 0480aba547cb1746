"""Counts openings by the strength of their players, for the human-like opponents."""

import gzip
import json
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from outflank.book.tally import DRAW, LOSS, WIN, endings
from outflank.lab.ladder.samples import human_games
from outflank.messages import Message
from outflank.opponents.openings import BANDS, FEWEST_EMPTIES, Table
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.orientation import orient

_FEWEST_GAMES = 10  # of a position that is kept
_POINTS = {WIN: 1.0, DRAW: 0.5, LOSS: 0.0}
_PRIOR_DRAWS = 4  # Everybody starts with these, against an average player.
_ITERATIONS = 200


def count_by_strength(files: Sequence[Path]) -> bytes:
    """Return the file of `opponents/openings.py` for some of WTHOR's files."""
    players, results = dict[str, int](), list[tuple[int, int, float]]()
    movers = defaultdict[bytes, list[tuple[str, int]]](list)
    for game in chain.from_iterable(map(human_games, files)):
        if (points := _POINTS.get(endings(game)[Color.BLACK])) is None:
            continue
        black, white = (players.setdefault(name, len(players)) for name in (game.black, game.white))
        results.append((black, white, points))
        for position, move in zip(game.positions, game.moves, strict=False):
            if position.empties <= FEWEST_EMPTIES:
                break
            orientation, mover = orient(position), black if position.turn is Color.BLACK else white
            movers[orientation.key].append((orientation.to_key(move), mover))
    if not results:
        raise OutflankError(Message("book.no_named_games"))
    bands = _bands(results, len(players))
    table: Table = {}
    for key, played in movers.items():
        if len(played) >= _FEWEST_GAMES:
            moves = table[key.hex()] = {}
            for name, mover in played:
                moves.setdefault(name, [0] * len(BANDS))[bands[mover]] += 1
    return gzip.compress(json.dumps(table, sort_keys=True, separators=(",", ":")).encode(), mtime=0)


def _bands(results: Sequence[tuple[int, int, float]], players: int) -> list[int]:
    """Rate the players by Bradley-Terry, and part them so that each band has as many games."""
    black, white, points = map(np.array, zip(*results, strict=True))
    seats, rivals = np.concatenate([black, white]), np.concatenate([white, black])
    scored = np.bincount(seats, np.concatenate([points, 1 - points])) + _PRIOR_DRAWS / 2
    strength = np.ones(players)
    for _ in range(_ITERATIONS):
        met = np.bincount(seats, 1 / (strength[seats] + strength[rivals]))
        strength = scored / (met + _PRIOR_DRAWS / (strength + 1))
    borders = np.quantile(strength[seats], np.arange(1, len(BANDS)) / len(BANDS))
    return [int(band) for band in np.searchsorted(borders, strength)]
