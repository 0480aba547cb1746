"""Thinking in turns: each takes the findings so far, and returns deeper ones.

An iteration that a turn's end cuts short is begun again in the next, where the transposition
table gives back the subtrees that were finished. So a host can keep turns short, and serve others
between them, at little cost.
"""

from dataclasses import dataclass
from functools import reduce

from outflank.engine.deepening import Iteration, Task
from outflank.engine.findings import Findings, Value
from outflank.engine.kernel_searcher import symmetries_of
from outflank.kernels.tuning import DISC
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

_GLANCE = Iteration(1, 0)
# All moves get this far before a proof takes every turn, so that none shows a wild value.
_FAIR_DEPTH = 6
_NEWS_SECONDS = 0.1


@dataclass(frozen=True)
class Goal:
    """What to think towards.

    Attributes:
        depth: How far to look; None for a proof.
        moves: The moves to value besides the best; None for all.
        proof_first: Whether to prove the best move before the others are deepened.
    """

    depth: int | None = None
    moves: tuple[Move, ...] | None = None
    proof_first: bool = False

    def is_met(self, findings: Findings) -> bool:
        """Whether nothing is left to think about."""
        return findings.position.is_over or (
            self.is_deep_enough(findings, findings.iteration) and not self.open_moves(findings)
        )

    def is_deep_enough(self, findings: Findings, iteration: Iteration) -> bool:
        """Whether an iteration is the goal's, or beyond it."""
        if self.depth is None or self.depth >= findings.position.empties:
            return iteration == findings.proof
        return iteration.depth >= self.depth

    def open_moves(self, findings: Findings) -> list[Move]:
        """Return the moves that need more thought, best first."""
        ranked = [value.move for value in findings.values]
        wanted = findings.position.legal_moves if self.moves is None else (*ranked[:1], *self.moves)
        return [
            move
            for move in dict.fromkeys([*ranked, *wanted])
            if move in wanted and not self._is_settled(findings, findings.value_of(move))
        ]

    def _is_settled(self, findings: Findings, value: Value | None) -> bool:
        if value is None or not self.is_deep_enough(findings, value.iteration):
            return False
        is_proven = value.iteration == findings.proof
        return not is_proven or reduce(Position.play, value.line, findings.position).is_over


class Pondering(Task):
    """One turn. It ends when its time is up, the goal is met, or the best move is proven."""

    def deepen(self, known: Findings, goal: Goal) -> Findings:
        """Return the findings at the turn's end."""
        self._findings, self._goal, was_proven = known, goal, known.is_proven
        for move in goal.open_moves(self._findings):
            if not self._findings.value_of(move):
                self._search_move(move, _GLANCE)  # too short to limit, and ensures an answer
        self._apply_limit()
        while not goal.is_met(self._findings) and self._take_step():
            # The proof is news, unless the rest comes at once as well.
            if self._findings.is_proven and not was_proven and self._seconds() > _NEWS_SECONDS:
                break
        return self._findings

    def _take_step(self) -> bool:
        """Make the most useful iteration, and return whether it finished."""
        findings, goal = self._findings, self._goal
        moves = goal.open_moves(findings)
        if goal.is_deep_enough(findings, findings.iteration):
            return self._search_move(moves[0], self._catching_up(findings.reached_by(moves[0])))
        # In the middle game all values keep pace. On the way to a proof, the best goes ahead.
        lead = 1 if findings.iteration.depth < self._position.empties else 2
        for move in moves if goal.moves is None else ():
            reached = findings.reached_by(move)
            waits = goal.proof_first and reached.depth >= _FAIR_DEPTH
            if not waits and self._after(reached, lead).rank <= findings.iteration.rank:
                return self._search_move(move, self._after(reached))
        return self._search_all(self._after(findings.iteration))

    def _catching_up(self, reached: Iteration) -> Iteration:
        """Return a move's next iteration, once the comparison of all moves is deep enough."""
        # A move that was asked for is one that was played, so the table already knows its reply.
        return self._after(reached) if self._goal.moves is None else self._findings.iteration

    def _after(self, iteration: Iteration, steps: int = 1) -> Iteration:
        """Return the iteration that many steps on, or the last."""
        empties, depth = self._position.empties, self._goal.depth
        plan = self._plan(self._goal.proof_first or self._findings.is_proven, depth or empties)
        later = [each for each in plan if each.rank > iteration.rank]
        return later[:steps][-1] if later else plan[-1]

    def _search_all(self, iteration: Iteration) -> bool:
        values = self._findings.values
        guess = round(DISC * values[0].score) if values else 0
        found = self._aspire(self._position, iteration, guess, ply=0)
        if found.finished:
            move = found.move or (values[0].move if values else self._position.legal_moves[0])
            best = self._value(move, found.score, iteration)
            self._findings = self._findings.with_best(best)
            self._note(best)
        return found.finished

    def _search_move(self, move: Move, iteration: Iteration) -> bool:
        known, after = self._findings.value_of(move), self._position.play(move)
        score = round(DISC * known.score) if known else 0
        if known and self._is_proof(known.iteration):  # Only the end of its line is missing.
            line = self._proven_line(known.line, score)
            self._note(known._replace(line=line))
            return len(line) > len(known.line)
        if after.is_over:
            iteration = self._findings.proof
        below = Iteration(iteration.depth - (move is not PASS), iteration.selectivity)
        found = self._aspire(after, below, -score, ply=1)
        if found.finished:
            self._note(self._value(move, -found.score, iteration))
        return found.finished

    def _note(self, value: Value) -> None:
        """Keep a value, also for the moves that are the same by the position's symmetry."""
        size = self._position.size
        for symmetry in reversed(symmetries_of(self._position)):
            self._findings = self._findings.with_value(value.transform(symmetry, size))

    def _value(self, move: Move, score: int, iteration: Iteration) -> Value:
        if self._is_proof(iteration):
            return Value(self._proven_line((move,), score), score // DISC, iteration)
        return Value(self._expected_line(move, iteration.depth), round(score / DISC, 2), iteration)
