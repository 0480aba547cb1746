"""Positions with known answers, from the third-party data."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from outflank import Color, Game, Move, Position, read_games
from outflank.formats.obf import position_in


class Problem(NamedTuple):
    """A position, its exact score and, where known, that of each move."""

    position: Position
    score: int
    moves: dict[Move, int]


def obf(path: Path) -> list[Problem]:
    """Read a file that scores every move."""
    return [
        Problem(position_in(game), max(game.move_scores.values()), game.move_scores)
        for game in read_games(path)
    ]


def ffo(data: Path) -> list[Problem]:
    """Return FFO problems 1 to 59."""
    names = ("fforum-1-19.obf", "fforum-20-39.obf", "fforum-40-59.obf")
    return [problem for name in names for problem in obf(data / "positions" / name)]


def at_24_empties(games: Iterable[Game]) -> Iterator[Problem]:
    """Yield WTHOR's games at the position that their theoretical score is for."""
    for game in games:
        for position in game.positions:
            if position.empties == 24 and not position.must_pass:
                margin = 2 * int(game.tags["TheoreticalScore"]) - 64
                yield Problem(position, margin if position.turn is Color.BLACK else -margin, {})


def wthor(data: Path, count: int) -> list[Problem]:
    """Return every tenth game of 2023 at 24 empty squares, with its theoretical score."""
    games = islice(read_games(data / "wthor" / "WTH_2023.wtb"), 0, None, 10)
    return list(islice(at_24_empties(games), count))
