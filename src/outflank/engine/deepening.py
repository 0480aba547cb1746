"""One task for the engine: ever deeper iterations over a position, until a limit or a proof."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from outflank.engine.analysis import Analysis, outcome_of
from outflank.engine.limit import Limit, Stop
from outflank.engine.searcher import UNLIMITED, Searcher, SearchResult
from outflank.engine.timing import budget_for
from outflank.kernels.tuning import CUT_CONFIDENCE, DISC, INFINITE
from outflank.rules.color import Color
from outflank.rules.move import PASS, Move
from outflank.rules.position import Position

_INSTANT_EMPTIES = 10  # solved in about the time that it takes to set up a search
MIDGAME_SELECTIVITY = 5
_ASPIRATION = DISC
# Under a limit, an iteration that stops this near the end is followed by one that reaches it.
_LEAP_EMPTIES = 11
# The selective iterations before a proof, each with the fewest empty squares at which it pays.
_ITERATIONS_UNDER_A_LIMIT = ((5, 11), (4, 15), (3, 21), (2, 17), (1, 19))
_ITERATIONS_FOR_A_PROOF = ((5, 17), (3, 20), (2, 24))


class Iteration(NamedTuple):
    """One search of the root."""

    depth: int
    selectivity: int

    @property
    def rank(self) -> tuple[int, int]:
        """Greater for a deeper search, and then for one that prunes less."""
        return self.depth, -self.selectivity

    @property
    def certainty(self) -> float:
        """How sure the search had to be of a cut-off, before it skipped a line."""
        if not self.selectivity:
            return 1
        return (1 + math.erf(CUT_CONFIDENCE[self.selectivity] / 16 / math.sqrt(2))) / 2


class Task:
    """A search of one position under one limit."""

    def __init__(
        self,
        searcher: Searcher,
        position: Position,
        limit: Limit,
        stop: Stop,
        halt: Stop,
        carry_on: bool = False,
    ) -> None:
        self._started = time.perf_counter_ns()
        self._searcher, self._position, self._limit = searcher, position, limit
        self._signals = stop, halt
        self._budget = budget_for(limit, position.empties, len(position.legal_moves))
        searcher.begin(carry_on)

    def best_move(
        self, on_progress: Callable[[Analysis], object] | None, outcome_only: bool = False
    ) -> Analysis:
        """Find the best move; with `outcome_only`, prove no more than who wins."""
        position = self._position
        if position.is_over:
            return self._report((), DISC * final_margin(position), position.empties, exact=True)
        move, score, depth, proven = position.legal_moves[0], 0, 0, False
        for iteration in self._iterations():
            if outcome_only and iteration.depth == position.empties:
                found = self._searcher.search(position, -DISC, DISC, *iteration)
                found = found if found.move else found._replace(move_score=score)
            else:
                found = self._aspire(position, iteration, score, ply=0)
            move, score = found.move or move, found.move_score
            if not found.finished:
                break
            score, depth, proven = found.score, iteration.depth, self._is_proof(iteration)
            if on_progress and not proven:
                on_progress(self._report(self._expected_line(move, depth), score, depth))
        exact = proven and (not outcome_only or score == 0)
        line = self._proven_line((move,), score) if exact else self._expected_line(move, depth)
        result = self._report(line, score, depth, exact)
        return replace(result, outcome=outcome_of(score)) if proven else result

    def each_move(
        self, moves: Sequence[Move], on_progress: Callable[[list[Analysis]], object] | None
    ) -> list[Analysis]:
        """Score each move, best first. All scores come from one iteration, to compare fairly."""
        results: list[Analysis] = []
        for iteration in self._iterations():
            guesses = {result.move: round(DISC * result.score) for result in results}
            deeper = []
            for move in moves:
                after = self._position.play(move)
                below = Iteration(iteration.depth - (move is not PASS), iteration.selectivity)
                found = self._aspire(after, below, -guesses.get(move, 0), ply=1)
                if not found.finished:
                    return self._stamped(results)
                score, exact = -found.score, self._is_proof(iteration) or after.is_over
                line = (
                    self._proven_line((move,), score)
                    if exact
                    else self._expected_line(move, iteration.depth)
                )
                deeper.append(self._report(line, score, iteration.depth, exact))
            results = sorted(deeper, key=lambda result: -result.score)
            if on_progress and not self._is_proof(iteration):
                on_progress(results)
        return self._stamped(results)

    def contenders(self, margin: float) -> dict[Move, float]:
        """Return the scores of the moves that are less than a margin, in discs, from the best.

        The others need only be refuted, so this is several times quicker than `each_move`.
        """
        position = self._position
        move, score, last = position.legal_moves[0], 0, None
        for iteration in self._iterations():
            found = self._aspire(position, iteration, score, ply=0)
            if not found.finished:
                return {move: score / DISC}
            move, score, last = found.move or move, found.score, iteration
        assert last is not None
        scores, floor = {move: score / DISC}, max(score - round(DISC * margin), -INFINITE)
        for rival in position.legal_moves:
            if rival != move:
                after, below = position.play(rival), Iteration(last.depth - 1, last.selectivity)
                found = self._searcher.search(after, -score, -floor, *below, ply=1)
                if found.finished and -found.score > floor:
                    scores[rival] = min(score, -found.score) / DISC
        return scores

    def at_least(self, margin: int) -> tuple[Move | None, int] | None:
        """Prove a margin in discs, or that it is out of reach; None if the limit comes first.

        Returns a move that keeps it with a lower bound, or no move with an upper bound.
        """
        position = self._position
        for iteration in self._iterations(for_proof=True):
            found = self._searcher.search(position, DISC * margin - 1, DISC * margin, *iteration)
            if not found.finished:
                break
            if self._is_proof(iteration):
                return found.move, found.score // DISC
        return None

    def _iterations(self, for_proof: bool = False) -> Iterator[Iteration]:
        """Yield the iterations to make. The first is too short to limit, and ensures an answer."""
        limit = self._limit
        is_hurried = bool(limit.seconds or limit.nodes or limit.clock)
        first, *rest = self._plan(for_proof or not is_hurried, limit.depth)
        yield first
        self._apply_limit()
        for iteration in rest:
            if self._seconds() >= self._budget.soft:
                return
            yield iteration

    def _apply_limit(self) -> None:
        hard, nodes = self._budget.hard, min(self._limit.nodes or UNLIMITED, UNLIMITED)
        self._searcher.limit(int(min(self._started + 1e9 * hard, UNLIMITED)), nodes, *self._signals)

    def _plan(self, for_proof: bool, deepest: int | None) -> list[Iteration]:
        empties = self._position.empties
        if empties <= _INSTANT_EMPTIES and (deepest or empties) >= empties:
            return [Iteration(empties, 0)]
        selective = self._searcher.can_select
        middle = MIDGAME_SELECTIVITY if selective else 0
        if deepest is not None and deepest < empties:
            return [Iteration(depth, middle) for depth in range(1, deepest + 1)]
        # With no hurry the early iterations only prepare the proof, and fewer do that best.
        if not for_proof:
            depths = range(2, empties - _LEAP_EMPTIES + 1)
            levels = [level for level, least in _ITERATIONS_UNDER_A_LIMIT if empties >= least]
        else:
            depths = range(2, empties // 2 if empties > 14 else 0, 2)
            levels = [level for level, least in _ITERATIONS_FOR_A_PROOF if empties >= least]
        return [
            Iteration(1, 0),
            *(Iteration(depth, middle) for depth in depths),
            *(Iteration(empties, level) for level in levels if selective),
            Iteration(empties, 0),
        ]

    def _is_proof(self, iteration: Iteration) -> bool:
        return iteration == (self._position.empties, 0)

    def _aspire(
        self, position: Position, iteration: Iteration, guess: int, ply: int
    ) -> SearchResult:
        """Search a narrow window around a guess, and move it until the score lies inside.

        If the limit comes first, `move_score` is the last bound found, on either side.
        """
        best = SearchResult(False, 0, None, guess)
        if iteration.depth >= position.empties:
            guess, width, grain = round(guess / (2 * DISC)) * 2 * DISC, DISC, DISC
        else:
            width, grain = _ASPIRATION if iteration.depth > 3 else 2 * INFINITE, DISC // 2
        alpha, beta = guess - width, guess + width
        rose = fell = 0
        while True:
            found = self._searcher.search(
                position, max(alpha, -INFINITE), min(beta, INFINITE), *iteration, ply
            )
            best = (
                found if found.move else best._replace(finished=found.finished, score=found.score)
            )
            if not found.finished or alpha < found.score < beta:
                return best
            # After failing both ways the window only widens, since a selective search may waver.
            reach = width * (1 + 2 * ((rose + fell) // 2))
            if found.score >= beta:
                alpha = alpha if fell else found.score - grain
                beta, rose = found.score + reach, rose + 1
            else:
                beta = beta if rose else found.score + grain
                alpha, fell = found.score - reach, fell + 1
                best = best._replace(move_score=found.score)

    def _expected_line(self, move: Move, depth: int) -> tuple[Move, ...]:
        line, position = [move], self._position.play(move)
        while len(line) < depth:
            following = PASS if position.must_pass else self._searcher.table_move(position)
            if following is None:
                break
            line.append(following)
            position = position.play(following)
        return tuple(line)

    def _proven_line(self, start: tuple[Move, ...], score: int) -> tuple[Move, ...]:
        """Follow moves that are proven to keep the score, to the end or until the limit."""
        line, position = list(start), reduce(Position.play, start, self._position)
        score *= (-1) ** (len(start) - 1)
        while moves := position.legal_moves:
            score = -score
            following: Move | None = moves[0]
            if len(moves) > 1:
                following = self._searcher.search(
                    position, score - 1, score, position.empties, 0
                ).move
            if following is None:
                break
            line.append(following)
            position = position.play(following)
        return tuple(line)

    def _seconds(self) -> float:
        return (time.perf_counter_ns() - self._started) / 1e9

    def _stamped(self, results: list[Analysis]) -> list[Analysis]:
        nodes, seconds = self._searcher.nodes, self._seconds()
        return [replace(result, nodes=nodes, seconds=seconds) for result in results]

    def _report(
        self, line: tuple[Move, ...], score: int, depth: int, exact: bool = False
    ) -> Analysis:
        return Analysis(
            move=line[0] if line else None,
            score=score // DISC if exact else round(score / DISC, 2),
            exact=exact,
            line=line,
            nodes=self._searcher.nodes,
            seconds=self._seconds(),
            depth=depth,
            outcome=outcome_of(score) if exact else None,
        )


def final_margin(position: Position) -> int:
    """Return the official margin of a finished game, for the side that would move."""
    black, white = position.official_score
    return black - white if position.turn is Color.BLACK else white - black
