"""What the coach thinks of one move."""

from dataclasses import dataclass

from outflank.coach.chances import winning_chance
from outflank.coach.facts import Squares
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import Comparison, Line
from outflank.coach.reasons.explain import explain
from outflank.coach.reasons.reason import Reason
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import Move
from outflank.rules.position import Position

# An estimated loss below this is within the search's noise, so no reason is offered for it.
NOTICEABLE = 3
MISTAKE, BLUNDER = 8, 16
_COST_OF_THE_BOARD = 0.2
_WIDEST = 128  # From a loss by every square to a win by every square.


@dataclass(frozen=True)
class Judgement:
    """A move beside the best one.

    Attributes:
        position: The position before the move.
        line: The expected play from the move on, passes included.
        best_line: The same from the best move on; equal to `line` when nothing was lost.
        score: The mover's final margin after the move, in whole discs.
        loss: How many discs better the best move is.
        exact: Whether the score and the loss are both proven.
        reason: Why the move is worse than the best one; None if it is not noticeably worse.
    """

    position: Position
    line: tuple[Move, ...]
    best_line: tuple[Move, ...]
    score: int
    loss: int
    exact: bool
    reason: Reason | None = None

    @property
    def move(self) -> Move:
        """The move judged."""
        return self.line[0]

    @property
    def best(self) -> Move:
        """The best move: `move` itself if none is better."""
        return self.best_line[0]

    @property
    def black_score(self) -> int:
        """Black's final margin after the move."""
        return self.score if self.position.turn is Color.BLACK else -self.score

    @property
    def is_noticeable(self) -> bool:
        """Whether the loss is more than the search's noise."""
        return self.loss >= (1 if self.exact else NOTICEABLE)

    @property
    def is_decided(self) -> bool:
        """Whether one side's lead is too great to lose, after either move.

        That takes a quarter of the board and a disc for each empty square, up to three quarters.
        """
        squares = self.position.size**2
        lead = min(squares // 4 + self.position.empties, 3 * squares // 4)
        return self.score >= lead or self.score + self.loss <= -lead

    @property
    def grade(self) -> str:
        """One of "best", "good", "inaccuracy", "mistake" and "blunder"."""
        if not self.is_noticeable:
            return "good" if self.loss else "best"
        if self.is_decided:
            return "inaccuracy"
        if self.loss >= BLUNDER:
            return "blunder"
        changes_result = self.exact and self.turning_point
        return "mistake" if self.loss >= MISTAKE or changes_result else "inaccuracy"

    @property
    def turning_point(self) -> Message | None:
        """A sentence if the move changes who wins, or who seems to."""
        before, after = _result(self.score + self.loss), _result(self.score)
        if before == after or not self.is_noticeable:
            return None
        if self.exact:
            return Message(f"coach.{before}_to_{after}")
        return Message("coach.lead_given_up") if "draw" not in (before, after) else None

    @property
    def is_clear(self) -> bool:
        """Whether the move has a reason that is easy to see."""
        return self.reason is not None and self.reason.is_clear

    @property
    def motif(self) -> Motif | None:
        """The idea that the move missed."""
        return self.reason.motif if self.reason else None

    @property
    def explanation(self) -> Message | None:
        """The reason's words."""
        return self.reason.text if self.reason else None

    @property
    def squares(self) -> Squares:
        """The squares that the reason lights."""
        return self.reason.squares if self.reason else ()

    def chances(self, rating: int | None = None) -> tuple[float, float]:
        """Return the mover's chance to win after the best move, and after this one."""
        empties = self.position.empties - 1
        best, played = (self.score + self.loss, self.score)
        return winning_chance(best, empties, rating), winning_chance(played, empties, rating)

    def black_chance(self, rating: int | None = None) -> float:
        """Return Black's chance to win after the move, between players of a rating."""
        after = self.position.play(self.move)
        return winning_chance(self.black_score, 0 if after.is_over else after.empties, rating)

    def chances_lost(self, rating: int | None = None) -> float:
        """Return how much of its chance to win the mover gave up."""
        before, after = self.chances(rating)
        return before - after

    def cost(self, rating: int | None = None) -> float:
        """Return how much the move mattered: the chances that it lost, and a little for discs."""
        return self.chances_lost(rating) + _COST_OF_THE_BOARD * self.loss / self.position.size**2

    def to_text(self) -> str:
        """Return all but the position as one line, for storing."""
        parts = [str(self.score), str(self.loss), "exact" if self.exact else "estimate"]
        if not self.reason:  # Nothing shows the lines of such a move.
            return " ".join([*parts, self.move, self.best])
        lines = ",".join(self.line), ",".join(self.best_line)
        return " ".join([*parts, *lines, self.reason.to_text()])

    @classmethod
    def from_text(cls, position: Position, text: str) -> "Judgement":
        """Read what `to_text` wrote. Raise `ValueError` if it does not fit the position.

        The first release stored no reasons. Those are found again from the lines, untested.
        """
        score, loss, proof, played, better, *stored = text.split(" ")
        line, best_line = (Line(position, moves.split(",")).moves for moves in (played, better))
        fields = position, line, best_line, int(score), int(loss), proof == "exact"
        judgement = cls(*fields)
        if abs(judgement.score) > _WIDEST or not 0 <= judgement.loss <= _WIDEST:
            raise ValueError("the score is out of range")
        if not judgement.is_noticeable:
            return judgement
        if stored:
            return cls(*fields, Reason.from_text(stored[0], position.turn))
        return cls(*fields, explain(Comparison(position, line, best_line, judgement.exact), None))


def _result(score: int) -> str:
    return "win" if score > 0 else "loss" if score < 0 else "draw"
