"""The puzzles that ship with Outflank. `outflank build puzzles` writes them."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple

from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.reasons.explain import Idea
from outflank.opponents.ladder import OPPONENTS_BY_NAME
from outflank.rules.move import Move
from outflank.rules.position import Position

Grade = Literal["easy", "medium", "hard"]

# From here on a shipped puzzle is proven, and is played to the end against perfect defence.
ENDGAME_EMPTIES = 16
# A player's own mistake is played out from here on. Every move must then be the best.
PLAY_OUT_EMPTIES = 10


class Puzzle(NamedTuple):
    """A position with one clearly best move.

    Attributes:
        board: The position's board string.
        line: The answer and the play that follows, with spaces between. An endgame's is whole.
        rival: The same for a wrong move, against which the answer shows its motif.
        score: The mover's final margin: proven in an endgame, and estimated before it.
        motif: The idea that it is filed under.
        rating: The rating of a player who solves it half the time, on the ladder's scale.
    """

    board: str
    line: str
    rival: str
    score: int
    motif: Motif
    rating: int

    @property
    def position(self) -> Position:
        """The position."""
        return Position.parse(self.board)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The answer's line, passes included."""
        return tuple(map(Move, self.line.split()))

    @property
    def answer(self) -> Move:
        """The best move. In an endgame it is the only one that wins."""
        return self.moves[0]

    @property
    def is_endgame(self) -> bool:
        """Whether it is to be played out and won."""
        return self.board.count("-") <= ENDGAME_EMPTIES

    @property
    def grade(self) -> Grade:
        """Easy if the level Medium is rated above it, and hard if the level Hard is not."""
        if self.rating < OPPONENTS_BY_NAME["medium"].rating:
            return "easy"
        return "medium" if self.rating < OPPONENTS_BY_NAME["hard"].rating else "hard"

    @property
    def mistake(self) -> Judgement:
        """The rival beside the answer, for its reason. Its loss is not kept."""
        rival = tuple(map(Move, self.rival.split()))
        told = self.moves, Idea(self.motif)
        return Judgement(self.position, rival, self.answer, self.score, 0, self.is_endgame, *told)


def puzzles_text(puzzles: Iterable[Puzzle], made_by: str) -> str:
    """Return the file: a comment that says what made it, the columns' names, and the rows."""
    rows = ("\t".join(map(str, row)) for row in (Puzzle._fields, *puzzles))
    return "\n".join([f"# {made_by}", *rows, ""])


def read_puzzles(text: str) -> dict[str, Puzzle]:
    """Return the puzzles of a file by board string."""
    rows = (row.split("\t") for row in text.splitlines()[2:])
    return {
        board: Puzzle(board, line, rival, int(score), Motif(motif), int(rating))
        for board, line, rival, score, motif, rating in rows
    }


@cache
def shipped_puzzles() -> dict[str, Puzzle]:
    """Return the puzzles by board string, easiest first."""
    return read_puzzles(files("outflank.coach").joinpath("puzzles.tsv").read_text("utf-8"))
