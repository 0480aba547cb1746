"""Scripted beginners, against whom the bottom of the ladder is checked."""

from collections.abc import Callable
from random import Random

from outflank.coach.facts import risky_squares
from outflank.rules.move import Move
from outflank.rules.position import Position

_CORNERS = ("a1", "h1", "a8", "h8")


def at_random(position: Position, random: Random) -> Move:
    """Play any legal move."""
    return random.choice(position.legal_moves)


def minding_corners(position: Position, random: Random) -> Move:
    """Take a corner if there is one, and keep away from the squares beside an empty corner."""
    return random.choice(_good_squares(position))


def counting_replies(position: Position, random: Random) -> Move:
    """Mind the corners, and then leave the opponent the fewest moves."""
    return min(
        _good_squares(position),
        key=lambda move: (len(position.play(move).legal_moves), random.random()),
    )


BEGINNERS: dict[str, Callable[[Position, Random], Move]] = {
    "random": at_random,
    "corners": minding_corners,
    "replies": counting_replies,
}


def _good_squares(position: Position) -> list[Move]:
    moves, risky = list(position.legal_moves), risky_squares(position)
    if len(moves) == 1:
        return moves
    corners = [move for move in moves if move in _CORNERS]
    safe = [move for move in moves if move not in risky]
    return corners or safe or moves
