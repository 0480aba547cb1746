"""How the games went in which a move was played."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from outflank.rules.color import Color
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.result import Result
from outflank.rules.tally import Tally

# How a game ended for one side. These index a list of counts.
WIN, DRAW, LOSS, UNKNOWN = range(4)


@dataclass(frozen=True)
class MoveTally(Tally):
    """How a move did for the side that played it. `games` includes those with no result."""

    move: Move
    games: int


def tallies_of(counts: Mapping[Move, Sequence[int]]) -> list[MoveTally]:
    """Return a tally of each move's counts, which are listed by ending. The commonest is first."""
    tallies = (
        MoveTally(move, sum(each), wins=each[WIN], draws=each[DRAW], losses=each[LOSS])
        for move, each in counts.items()
    )
    return sorted(tallies, key=lambda tally: (-tally.games, tally.move))


def year_of(game: Game) -> int:
    """Return the year in a game's date, or 0."""
    return int(found[0]) if (found := re.search(r"(?<!\d)\d{4}(?!\d)", game.date)) else 0


def ending_for(side: Color, result: Result | None) -> int:
    """Return how a game ended for one side."""
    if result is None or result.winner is None:
        return UNKNOWN if result is None else DRAW
    return WIN if result.winner is side else LOSS


def endings(game: Game) -> dict[Color, int]:
    """Return how a game ended for each side: on the board, or else as its file says."""
    result = game.result or game.recorded_result
    return {side: ending_for(side, result) for side in Color}
