"""Which puzzle comes next: what is due again, then new ones at the player's own rating."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from outflank.coach.motifs import Habit, Motif
from outflank.coach.puzzles import PLAY_OUT_EMPTIES, Grade, Puzzle, shipped_puzzles
from outflank.coach.schedule import reschedule

_MOTIFS = {str(motif): motif for motif in Motif}


@dataclass(frozen=True)
class Card:
    """A puzzle as one player stands with it.

    Attributes:
        board: The position's board string.
        motif: The name of the idea that it practises, if it is plainly one.
        played: The player's own move here, if the puzzle came from a game.
        streak: How many times running it has been solved.
        due: When it is to be posed again; None if it is new, or done with.
    """

    board: str
    motif: str | None = None
    played: str | None = None
    streak: int = 0
    due: float | None = None

    @property
    def puzzle(self) -> Puzzle | None:
        """The shipped puzzle, unless it is the player's own or came with an earlier release."""
        return shipped_puzzles().get(self.board)

    def after(self, solved: bool, now: float) -> tuple[int, float | None]:
        """Return the streak and the due time that follow a try."""
        if solved and self.due is None:
            return 1, None  # A shipped puzzle solved at first sight need not come back.
        if solved and self.due is not None and self.due > now:
            return self.streak, self.due  # Solving it again early, or in two tabs, earns nothing.
        return reschedule(self.streak, solved, now)


@dataclass(frozen=True)
class Wanted:
    """The puzzles that a player asks for. An endgame here is one too long to count at a glance."""

    motif: Motif | None = None
    habit: Habit | None = None
    grade: Grade | None = None
    endgames: bool = False

    def admits(self, card: Card) -> bool:
        """Return whether a puzzle is one of them. Only shipped puzzles have a grade."""
        puzzle, motif = card.puzzle, motif_named(card.motif)
        long = puzzle is not None and puzzle.is_endgame and card.board.count("-") > PLAY_OUT_EMPTIES
        return (
            self.motif in (None, motif)
            and self.habit in (None, motif and motif.habit)
            and self.grade in (None, puzzle and puzzle.grade)
            and (long or not self.endgames)
        )


def motif_named(name: str | None) -> Motif | None:
    """Return a stored motif, or None for a name that this release does not know."""
    return _MOTIFS.get(name or "")


def queue(met: Sequence[Card], now: float, rating: float, wanted: Wanted) -> Iterator[Card]:
    """Yield the player's due mistakes, then other due puzzles, then new ones nearest the rating."""
    due = [card for card in met if card.due is not None and card.due <= now]
    yield from filter(wanted.admits, sorted(due, key=lambda card: card.played is None))
    seen = {card.board for card in met}
    nearest = sorted(shipped_puzzles().values(), key=lambda puzzle: abs(puzzle.rating - rating))
    yield from filter(
        wanted.admits, (Card(x.board, x.motif) for x in nearest if x.board not in seen)
    )
