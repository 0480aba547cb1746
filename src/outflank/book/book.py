"""The opening book: what each move is worth, and how often tournament players chose it."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from outflank.book.file import SHIPPED, TENTHS, BookFile, Origin
from outflank.book.tally import MoveTally
from outflank.rules.move import MOVES, Move
from outflank.rules.orientation import is_standard, orient
from outflank.rules.position import Position

# Master picks among the moves within this many discs of the best, so that its games vary.
_VARIETY = 1.5
# Where the book has looked less far ahead than this, Master's own search is the better guide.
_TRUSTED_DEPTH = 18


@dataclass(frozen=True)
class BookMove(MoveTally):
    """A move in the book.

    Attributes:
        move: The move.
        games: How many tournament games played it here; 0 for a move that the engine added.
        wins: How many of them the side that played it won. Likewise `draws` and `losses`.
        score: An estimate, never a proof, of the final disc margin for the side to move.
        depth: How many moves lie between here and the evaluation that gave the score.
    """

    score: float
    depth: int


class Book:
    """Values and counts for the openings of 8x8 Othello, in any orientation.

    >>> Book().moves(Position.start().play("f5"))[-1].move
    'f4'
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        """Open the shipped book, or one that `outflank build book` has made."""
        self._file = _shipped() if path is None else BookFile(Path(path))

    def __len__(self) -> int:
        """Return the number of positions that have moves, symmetric ones counted once."""
        return len(self._file)

    @property
    def origin(self) -> Origin:
        """The version of the `engine` that gave the values, and the `games` and `years` counted."""
        return self._file.origin

    def moves(self, position: Position, *, distinct: bool = False) -> list[BookMove]:
        """Return the book's moves, best first; none out of the book.

        In a symmetric position, such as the start, moves that come to the same thing each show
        the games of them all. With `distinct`, only the customary one of them is listed.
        """
        if not is_standard(position):
            return []
        orientation = orient(position)
        return [
            BookMove(
                move, won + drawn + lost, tenths / TENTHS, depth, wins=won, draws=drawn, losses=lost
            )
            for square, tenths, depth, won, drawn, lost in self._file.rows(orientation.key)
            for move in orientation.from_key(MOVES[square])[: 1 if distinct else None]
        ]

    def choose(self, position: Position, random: Random) -> Move | None:
        """Return one of the best moves, or None where a search would do better."""
        moves = self.moves(position)
        if not moves or moves[0].depth < _TRUSTED_DEPTH:
            return None
        trusted = [move for move in moves if move.depth >= _TRUSTED_DEPTH]
        return max(trusted, key=lambda move: move.score + _VARIETY * random.random()).move


@cache
def _shipped() -> BookFile:
    return BookFile(SHIPPED)
