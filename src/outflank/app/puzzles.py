"""Puzzles as they are posed, in practice and in the day's set."""

from typing import TypedDict

from outflank.app.ladder import rating_of
from outflank.app.positions import PositionView, position_view
from outflank.app.visit import Visit
from outflank.coach.puzzles import PLAY_OUT_EMPTIES, shipped_puzzles
from outflank.coach.schedule import Card
from outflank.play import puzzle_rating
from outflank.play.rating import Rating
from outflank.rules.position import Position


class PuzzleView(TypedDict):
    """A puzzle. `played` is the move of a game that it came from.

    An `endgame` is played to its end. With `to_win`, any move that keeps the win is right.
    """

    position: PositionView
    rating: int | None
    played: str | None
    endgame: bool
    to_win: bool


def puzzle_view(card: Card) -> PuzzleView:
    """Return a card's view. A mistake stays the player's own, even if it is also a puzzle."""
    position = Position.parse(card.position)
    puzzle = None if card.played else shipped_puzzles().get(card.position)
    to_win = puzzle is not None and puzzle.is_endgame
    return {
        "position": position_view(position),
        "rating": puzzle.rating if puzzle else None,
        "played": card.played,
        "endgame": to_win or position.empties <= PLAY_OUT_EMPTIES,
        "to_win": to_win,
    }


def solving_rating(visit: Visit) -> Rating:
    """Return the player's puzzle rating, or the one that they would start from."""
    return visit.progress.rating() or puzzle_rating.first(rating_of(visit))
