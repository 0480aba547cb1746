"""`solve` and `analyse` as jobs: one position in, its report out."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit, Stop
from outflank.jobs.worker import worker_engine
from outflank.messages import Message
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

Listener = Callable[[list[Analysis]], object]


@dataclass(frozen=True)
class Search:
    """What to find out about each position, and how to report it."""

    limit: Limit
    threads: int
    table_mb: int
    as_json: bool
    all_moves: bool = False
    outcome_only: bool = False

    def __call__(self, position: Position) -> str:
        """Search on this worker's engine, and return the report."""
        engine = worker_engine(threads=self.threads, table_mb=self.table_mb)
        return self.report(position, self.run(engine, position))

    def run(
        self,
        engine: "Engine",
        position: Position,
        on_progress: Listener = lambda results: None,
        stop: Stop | None = None,
    ) -> list[Analysis]:
        """Return the best move's result, followed by the others' if all moves are wanted."""
        if self.all_moves and not position.is_over:
            return engine.analyse_moves(position, self.limit, on_progress=on_progress, stop=stop)
        result = engine.solve(
            position,
            self.limit,
            outcome_only=self.outcome_only,
            on_progress=lambda result: on_progress([result]),
            stop=stop,
        )
        return [result]

    def report(self, position: Position, results: list[Analysis]) -> str:
        """Return one line of JSON, or a few lines for a person."""
        best = results[0]
        if self.as_json:
            fields = {"position": str(position), **_fields(best), "outcome": best.outcome}
            fields |= {"depth": best.depth, "nodes": best.nodes, "seconds": round(best.seconds, 6)}
            if self.all_moves:
                fields["moves"] = [_fields(result) for result in results if result.move]
            return json.dumps(fields)
        verdict, seconds = _verdict(position, best), f"{best.seconds:.2f}"
        summary = Message("engine.effort", verdict=verdict, nodes=best.nodes, seconds=seconds)
        lines = [str(position), str(summary)]
        return "\n".join(lines + [f"  {describe(result)}" for result in results if result.move])


def describe(result: Analysis) -> str:
    """Return a move's score and line, to stand in a column."""
    score = f"{result.score:+d}" if result.exact else f"{result.score:+z.2f}"
    return f"{result.move:<4} {score:>6}  {' '.join(result.line)}"


def _fields(result: Analysis) -> dict[str, object]:
    return {"move": result.move, "score": result.score, "exact": result.exact, "line": result.line}


def _verdict(position: Position, result: Analysis) -> Message:
    if result.outcome is None:
        score = f"{result.score:+z.1f}"
        return Message(f"engine.verdict.estimate.{position.turn}", score=score, depth=result.depth)
    stage = "over" if position.is_over else "exact" if result.exact else "at_least"
    winner = position.turn if result.score > 0 else position.turn.opponent
    end = "draw" if result.outcome == "draw" else winner
    return Message(f"engine.verdict.{stage}.{end}", margin=f"{abs(result.score):.0f}")
