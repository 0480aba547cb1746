"""The two lines that a reason compares, and the reason itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from outflank.coach.facts import Squares, corners
from outflank.coach.motifs import Habit as Habit
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position


@dataclass(frozen=True)
class Reason:
    """One sentence, the squares it speaks of, and the habit that it calls for.

    `plies` says how far into the line the sentence looks: its squares belong on that board.
    """

    text: str
    squares: Squares
    habit: Habit | None
    plies: int = 1


class Line:
    """Moves played out from a position, passes included. `positions[n]` follows n of them."""

    def __init__(self, start: Position, moves: Sequence[str]) -> None:
        self.moves = tuple(map(Move, moves))
        self.positions = tuple(accumulate(self.moves, Position.play, initial=start))

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def is_complete(self) -> bool:
        """Whether the line runs to the end of the game."""
        return self.positions[-1].is_over

    def player_of(self, square: Move) -> Color | None:
        """Return the side that plays on a square, if either does."""
        return self.positions[self.moves.index(square)].turn if square in self.moves else None

    def plies_to(self, square: Move) -> int:
        """Return the length of the line up to and including the move on a square."""
        return self.moves.index(square) + 1

    def turns_to(self, square: Move) -> int:
        """Return how many discs, after the line's first, its player places to reach a square."""
        end = self.plies_to(square)
        return sum(self.moves[ply] is not PASS for ply in range(end - 1, 0, -2))

    def corners_taken(self, color: Color) -> Squares:
        """Return the corners that one side takes, in order."""
        all_four = corners(self.positions[0].size)
        return tuple(m for m in self.moves if m in all_four and self.player_of(m) is color)


class Comparison:
    """The line after the move played, beside the line after the best move."""

    def __init__(
        self, position: Position, line: Sequence[str], best_line: Sequence[str], exact: bool
    ) -> None:
        self.position = position
        self.played, self.best = Line(position, line), Line(position, best_line)
        # What happens beyond the end of one line says nothing about the difference between them.
        if unfinished := [len(x) for x in (self.played, self.best) if not x.is_complete]:
            self.played = Line(position, line[: min(unfinished)])
            self.best = Line(position, best_line[: min(unfinished)])
        self.move, self.best_move = self.played.moves[0], self.best.moves[0]
        self.mover, self.opponent = position.turn, position.turn.opponent
        self.mover_name, self.opponent_name = self.mover.title(), self.opponent.title()
        self.is_proven = exact and self.played.is_complete and self.best.is_complete

    def after(self, plies: int) -> tuple[Position, Position] | None:
        """Return the played and the best line's boards so far in, while both games go on."""
        if plies > min(len(self.played), len(self.best)):
            return None
        boards = self.played.positions[plies], self.best.positions[plies]
        return None if any(board.is_over for board in boards) else boards

    def sequence(self, plies: int) -> str:
        """Return the start of the played line, to quote in a sentence."""
        return " ".join(self.played.moves[:plies])
