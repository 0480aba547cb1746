"""The traditional names of openings, found by position."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from outflank.messages import Message
from outflank.rules.errors import IllegalMoveError
from outflank.rules.move import MOVES, PASS, Move
from outflank.rules.orientation import is_standard, orient
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.rules.transcript import split_moves

LONGEST_NAMED = 18  # moves
_BITS = {str(move): 1 << move.square for move in MOVES}
_SQUARE = re.compile("[a-h][1-8]")


class Opening(NamedTuple):
    """A named position, with one way to reach it."""

    moves: tuple[Move, ...]
    english: str
    japanese: str

    @property
    def transcript(self) -> str:
        """The moves as one word."""
        return "".join(self.moves)

    @property
    def label(self) -> Message:
        """The name as a message. Each language's catalogue picks the name that it shows."""
        return Message("book.name", english=self.english, japanese=self.japanese)


@cache
def _by_key() -> dict[bytes, Opening]:
    openings = {}
    for row in Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines():
        if not row.startswith("#"):
            transcript, english, japanese = row.split("\t")
            opening = Opening(tuple(map(Move, split_moves(transcript))), english, japanese)
            openings[orient(_after(transcript)).key] = opening
    return openings


def named_openings() -> list[Opening]:
    """Return every opening that has a name."""
    return list(_by_key().values())


def opening_at(position: Position) -> Opening | None:
    """Return the opening that is exactly this position, in any orientation.

    >>> opening_at(Position.start().play("d3").play("c3")).english
    'Diagonal Opening'
    """
    if position.empties < 60 - LONGEST_NAMED or not is_standard(position):
        return None
    return _by_key().get(orient(position).key)


def last_opening(positions: Sequence[Position]) -> Opening | None:
    """Return the last named position among those of a game."""
    return next(filter(None, map(opening_at, reversed(positions))), None)


@lru_cache(16_384)  # The record asks for each of its games at every visit.
def opening_of(transcript: str) -> Opening | None:
    """Return the last named position of a game from the usual start, for long lists of games.

    A line is replayed only where it has filled the same squares as some named opening.

    >>> opening_of("c4e3f6e6f5c5").english
    'Tiger'
    """
    filled = list(squares_filled(transcript[: 2 * LONGEST_NAMED]))
    for squares in filter(_named_squares().__contains__, reversed(filled)):
        if opening := _named(transcript[: 2 * squares.bit_count()]):
            return opening
    return None


def squares_filled(transcript: str) -> Iterator[int]:
    """Yield the bitboard of the squares that have been played on, after each move."""
    return accumulate(map(_BITS.__getitem__, _SQUARE.findall(transcript)))


@cache
def _named_squares() -> set[int]:
    return {
        sum(1 << symmetry.move(move).square for move in opening.moves)
        for opening in named_openings()
        for symmetry in Symmetry
    }


@lru_cache(8192)
def _named(transcript: str) -> Opening | None:
    try:
        return opening_at(_after(transcript))
    except IllegalMoveError:  # Lists of games replay nothing, so a damaged one can come this far.
        return None


def _after(transcript: str) -> Position:
    position = Position.start()
    for move in _SQUARE.findall(transcript):
        position = (position.play(PASS) if position.must_pass else position).play(move)
    return position
