"""Which puzzle comes next: those that are due again first, then new ones from the shipped set."""

from collections.abc import Sequence
from dataclasses import dataclass

from outflank.coach.puzzles import shipped_puzzles
from outflank.coach.schedule import reschedule


@dataclass(frozen=True)
class Card:
    """A puzzle as one player stands with it.

    Attributes:
        board: The position's board string.
        habit: The habit that it practises, if it is plainly one.
        played: The player's own move here, if the puzzle came from a game.
        streak: How many times running it has been solved.
        due: When it is to be posed again; None if it is new, or done with.
    """

    board: str
    habit: str | None = None
    played: str | None = None
    streak: int = 0
    due: float | None = None

    @property
    def grade(self) -> str | None:
        """The grade of a shipped puzzle."""
        puzzle = shipped_puzzles().get(self.board)
        return puzzle.grade if puzzle else None

    def after(self, solved: bool, now: float) -> tuple[int, float | None]:
        """Return the streak and the due time that follow a try."""
        if solved and self.due is None:
            return 1, None  # A shipped puzzle solved at first sight need not come back.
        if solved and self.due is not None and self.due > now:
            return self.streak, self.due  # Solving it again early, or in two tabs, earns nothing.
        return reschedule(self.streak, solved, now)


def queue(
    met: Sequence[Card], now: float, habit: str | None = None, grade: str | None = None
) -> list[Card]:
    """Return the puzzles on offer, in order. Choosing a grade leaves out one's own mistakes."""
    due = [card for card in met if card.due is not None and card.due <= now]
    seen = {card.board for card in met}
    new = [Card(board, p.habit) for board, p in shipped_puzzles().items() if board not in seen]
    return [c for c in (*due, *new) if habit in (None, c.habit) and grade in (None, c.grade)]
