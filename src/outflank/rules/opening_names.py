"""The traditional names of openings, found by position."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from outflank.messages import Message
from outflank.rules.move import Move
from outflank.rules.orientation import is_standard, orient
from outflank.rules.position import Position
from outflank.rules.transcript import split_moves

_FEWEST_EMPTIES = 42  # the longest named line has 18 moves


class Opening(NamedTuple):
    """A named position, with one way to reach it."""

    moves: tuple[Move, ...]
    english: str
    japanese: str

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
            position = Position.start()
            for move in opening.moves:
                position = position.play(move)
            openings[orient(position).key] = opening
    return openings


def named_openings() -> list[Opening]:
    """Return every opening that has a name."""
    return list(_by_key().values())


def opening_at(position: Position) -> Opening | None:
    """Return the opening that is exactly this position, in any orientation.

    >>> opening_at(Position.start().play("d3").play("c3")).english
    'Diagonal Opening'
    """
    if position.empties < _FEWEST_EMPTIES or not is_standard(position):
        return None
    return _by_key().get(orient(position).key)


def last_opening(positions: Sequence[Position]) -> Opening | None:
    """Return the last named position among those of a game."""
    return next(filter(None, map(opening_at, reversed(positions))), None)
