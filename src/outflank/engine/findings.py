"""What is known of a position so far. It is plain data, so thinking can stop and carry on."""

from dataclasses import dataclass
from typing import NamedTuple

from outflank.engine.analysis import Analysis, outcome_of
from outflank.engine.deepening import Iteration
from outflank.rules.move import Move
from outflank.rules.position import Position
from outflank.rules.symmetry import Symmetry

NOT_SEARCHED = Iteration(0, 0)


class Value(NamedTuple):
    """A move's expected line and final margin for the mover, and the iteration that gave them."""

    line: tuple[Move, ...]
    score: float
    iteration: Iteration

    @property
    def move(self) -> Move:
        """The move valued."""
        return self.line[0]

    def transform(self, symmetry: Symmetry, size: int) -> "Value":
        """Return the value of the move on a board that is turned or mirrored."""
        return self._replace(line=tuple(symmetry.move(move, size) for move in self.line))


@dataclass(frozen=True)
class Findings:
    """The values of a position's moves, best first.

    `iteration` is the last that compared all the moves. It gives a value only to the best, so the
    values of the others may come from earlier iterations, or be missing.
    """

    position: Position
    iteration: Iteration = NOT_SEARCHED
    values: tuple[Value, ...] = ()

    @property
    def proof(self) -> Iteration:
        """The iteration that leaves no doubt."""
        return Iteration(self.position.empties, 0)

    @property
    def is_proven(self) -> bool:
        """Whether the best move and its score are proven."""
        return self.iteration == self.proof

    def value_of(self, move: Move) -> Value | None:
        """Return a move's value, if it has one."""
        return next((value for value in self.values if value.move == move), None)

    def reached_by(self, move: Move) -> Iteration:
        """Return the iteration that a move's value comes from."""
        value = self.value_of(move)
        return value.iteration if value else NOT_SEARCHED

    def with_value(self, new: Value) -> "Findings":
        """Return the findings with a move's value replaced, unless the old one is surer."""
        if new.iteration.rank < self.reached_by(new.move).rank:
            return self
        values = [value for value in self.values if value.move != new.move]
        if new.iteration.rank < self.iteration.rank:
            new = new._replace(score=min(new.score, self.values[0].score))
        values = sorted([*values, new], key=lambda x: (x.score, x.iteration.rank), reverse=True)
        return Findings(self.position, self.iteration, tuple(values))

    def with_best(self, best: Value) -> "Findings":
        """Return the findings after an iteration over all moves, which caps the older scores."""
        if best.iteration.rank < self.iteration.rank:
            return self
        capped = tuple(
            value._replace(score=min(value.score, best.score))
            if value.iteration.rank < best.iteration.rank
            else value
            for value in self.values
        )
        return Findings(self.position, best.iteration, capped).with_value(best)

    def joined(self, other: "Findings") -> "Findings":
        """Return the surer of all that two findings of one position say."""
        surer, rest = sorted((self, other), key=lambda each: each.iteration.rank, reverse=True)
        for value in rest.values:
            if value.iteration.rank > surer.reached_by(value.move).rank:
                surer = surer.with_value(value)
        return surer

    def analysis_of(self, value: Value) -> Analysis:
        """Return a value as the result of a search."""
        exact = value.iteration == self.proof
        outcome = outcome_of(value.score) if exact else None
        line, score, (depth, _) = value
        return Analysis(value.move, score, exact, line, 0, 0, depth, outcome)

    def transform(self, symmetry: Symmetry) -> "Findings":
        """Return the findings of the position turned or mirrored."""
        values = tuple(value.transform(symmetry, self.position.size) for value in self.values)
        return Findings(self.position.transform(symmetry), self.iteration, values)
