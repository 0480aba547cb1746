"""What the coach thinks of one move."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from outflank.coach.chances import winning_chance
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import Comparison, Line
from outflank.coach.reasons.explain import Idea, worded
from outflank.coach.reasons.reason import Reason
from outflank.engine.analysis import outcome_of
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

# An estimated loss below this is within the search's noise, so no reason is offered for it.
NOTICEABLE = 3
MISTAKE, BLUNDER = 8, 16
_CLEAR = 78
_COST_OF_THE_BOARD = 0.2
_WIDEST = 128  # From a loss by every square to a win by every square.


@dataclass(frozen=True)
class Judgement:
    """A move beside the best one.

    Attributes:
        position: The position before the move.
        line: The expected play from the move on, passes included.
        best: The best move: the move itself if none is better.
        score: The mover's final margin after the move, in whole discs.
        loss: How many discs better the best move is.
        exact: Whether the score and the loss are both proven.
        better_line: The play from the move to recommend; empty unless the loss is noticeable.
        idea: What tells the two lines apart, if anything was found to.
    """

    position: Position
    line: tuple[Move, ...]
    best: Move
    score: int
    loss: int
    exact: bool
    better_line: tuple[Move, ...] = ()
    idea: Idea | None = None

    @property
    def move(self) -> Move:
        """The move judged."""
        return self.line[0]

    @property
    def better(self) -> Move:
        """The move to recommend: about as good as `best`, and the likeliest to be found."""
        return self.better_line[0] if self.better_line else self.best

    @cached_property
    def reason(self) -> Reason | None:
        """Why the move is worse than `better`; None if it is not noticeably worse."""
        if not self.better_line:
            return None
        return worded(Comparison(self.position, self.line, self.better_line, self.exact), self.idea)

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
        before, after = outcome_of(self.score + self.loss), outcome_of(self.score)
        if before == after or not self.is_noticeable:
            return None
        if self.exact:
            return Message(f"coach.{before}_to_{after}", move=self.move)
        return None if "draw" in (before, after) else Message("coach.lead_given_up", move=self.move)

    @property
    def strength(self) -> int:
        """The chance, from 0 to 100, that the reason is the real cause and easy to follow."""
        return self.idea.strength if self.idea else 0

    @property
    def is_clear(self) -> bool:
        """Whether the reason is strong enough to teach by."""
        return self.strength >= _CLEAR

    @property
    def motif(self) -> Motif | None:
        """The idea that the move missed."""
        return self.reason.motif if self.reason else None

    @property
    def explanation(self) -> Message | None:
        """The reason's words, spoken to the mover."""
        return self.reason.text(self.position.turn) if self.reason else None

    def chances(self, rating: int | None = None) -> tuple[float, float]:
        """Return the mover's chance to win after the best move, and after this one."""
        best = winning_chance(self.score + self.loss, self.position.empties - 1, rating)
        played = winning_chance(self.score, self._moves_left(), rating)
        return best if self.loss else played, played

    def black_chance(self, rating: int | None = None) -> float:
        """Return Black's chance to win after the move, between players of a rating."""
        after = self.position.play(self.move)
        return winning_chance(self.black_score, 0 if after.is_over else self._moves_left(), rating)

    def _moves_left(self) -> int:
        """Return in how many moves the score could still change. A wipe-out leaves few."""
        empties = self.position.empties - 1
        is_wipe_out = abs(self.score) == self.position.size**2
        return min(empties, len(self.line) - 1) if is_wipe_out else empties

    def chances_lost(self, rating: int | None = None) -> float:
        """Return how much of its chance to win the mover gave up."""
        before, after = self.chances(rating)
        return before - after

    def cost(self, rating: int | None = None) -> float:
        """Return how much the move mattered: the chances that it lost, and a little for discs."""
        return self.chances_lost(rating) + _COST_OF_THE_BOARD * self.loss / self.position.size**2

    def to_data(self) -> dict[str, Any]:
        """Return all but the position, for storing. It holds no words, and names no message."""
        data = {"line": " ".join(self.line), "best": self.best, "score": self.score}
        data |= {"loss": self.loss, "exact": self.exact}
        if self.better_line:
            data["better"] = " ".join(self.better_line)
        return data | (self.idea._asdict() if self.idea else {})

    @classmethod
    def from_data(cls, position: Position, data: object) -> "Judgement":
        """Read what `to_data` gave. Raise `ValueError` if it does not fit the position."""
        match data:
            case {
                "line": str(played),
                "best": str(best),
                "score": int(score),
                "loss": int(loss),
                "exact": bool(exact),
                **more,
            } if abs(score) <= _WIDEST and 0 <= loss <= _WIDEST and played.split():
                texts = played, best, str(more.get("better", ""))
                line, (move,), better = (Line(position, text.split()).moves for text in texts)
                if better[:1] != line[:1] and PASS not in better[:1]:
                    return cls(position, line, move, score, loss, exact, better, _idea(more))
        raise ValueError("not a judgement")


def _idea(data: object) -> Idea | None:
    match data:
        case {"motif": motif, "square": str() | None as square, "strength": int(strength)}:
            known = next((each for each in Motif if each == motif), None)
            return Idea(known, Move(square) if square else None, min(100, max(0, strength)))
    return None
