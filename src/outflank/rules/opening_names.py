"""The traditional names of openings, found by position."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from outflank.messages import Message
from outflank.rules.errors import IllegalMoveError
from outflank.rules.move import PASS, Move
from outflank.rules.orientation import is_standard, orient
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry
from outflank.rules.transcript import split_moves

LONGEST_NAMED = 18  # moves
_SHARED = 4  # So many first moves can go only 244 ways, so games share them.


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
    beginning = transcript[: 2 * _SHARED]
    return _follow(transcript[: 2 * LONGEST_NAMED], len(beginning), *_after_shared(beginning))[1]


@lru_cache(8192)
def _after_shared(transcript: str) -> tuple[int, Opening | None]:
    return _follow(transcript, 0, -1, None)


def _follow(line: str, at: int, possible: int, found: Opening | None) -> tuple[int, Opening | None]:
    """Go on along a line. Return the openings that are still possible, and the last one found."""
    using, of_length = _named_squares()
    for end in range(at + 2, len(line) + 1, 2):
        if not (possible := possible & using.get(line[end - 2 : end], 0)):
            break
        if possible & of_length[end // 2]:
            found = _named(line[:end]) or found
    return possible, found


@cache
def _named_squares() -> tuple[Counter[str], Counter[int]]:
    """Return the openings that fill each square, and those of each length.

    Each is a set of bits, with one for every opening in every orientation.
    """
    using, of_length = Counter[str](), Counter[int]()
    for bit, (opening, symmetry) in enumerate(product(named_openings(), Symmetry)):
        of_length[len(opening.moves)] |= 1 << bit
        for move in opening.moves:
            using[str(symmetry.move(move))] |= 1 << bit
    return using, of_length


@lru_cache(8192)
def _named(transcript: str) -> Opening | None:
    try:
        return opening_at(_after(transcript))
    except IllegalMoveError:  # Lists of games replay nothing, so a damaged one can come this far.
        return None


@lru_cache(8192)  # Lines share their beginnings.
def _after(transcript: str) -> Position:
    if not transcript:
        return Position.start()
    position = _after(transcript[:-2])
    return (position.play(PASS) if position.must_pass else position).play(transcript[-2:])
