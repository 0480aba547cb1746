"""Rates a puzzle by how often the model of human moves solves it."""

from bisect import bisect
from collections.abc import Iterator

from outflank.coach.judge import TABLE_MB, proof_limit
from outflank.coach.puzzles import Puzzle
from outflank.coach.reasons.comparison import Line
from outflank.facade import Engine
from outflank.jobs.worker import worker_engine
from outflank.lab.puzzles.mining import MANNERS
from outflank.play.puzzle_rating import HIGHEST
from outflank.play.rating import expected_score
from outflank.rules.move import Move
from outflank.rules.position import Position


def rate(puzzle: Puzzle) -> str:
    """Return a puzzle's rating, as text."""
    return str(rating_from(solving_chances(worker_engine(table_mb=TABLE_MB), puzzle)))


def solving_chances(engine: Engine, puzzle: Puzzle) -> dict[int, float]:
    """Return the chance that each human-like opponent makes no slip, by the opponent's rating."""
    solving = dict.fromkeys(MANNERS, 1.0)
    for position, accepted in _questions(engine, puzzle):
        choices = engine.human_choices(position)
        for rating, manner in MANNERS.items():
            chances = choices.chances_for(manner)
            solving[rating] *= sum(chances[move] for move in accepted)
    return solving


def rating_from(solving: dict[int, float]) -> int:
    """Return the rating against which these players, by Elo's odds, would score what they do."""

    def surplus(rating: int) -> float:
        return sum(chance - expected_score(player, rating) for player, chance in solving.items())

    return bisect(range(HIGHEST), 0.0, key=surplus)


def _questions(engine: Engine, puzzle: Puzzle) -> Iterator[tuple[Position, list[Move]]]:
    """Yield each position in which the solver must choose, with the moves that are right."""
    start = puzzle.position
    yield start, [puzzle.answer]
    for position in Line(start, puzzle.moves).positions[1:] if puzzle.is_endgame else ():
        if position.turn is start.turn and len(position.legal_moves) > 1:
            values = engine.analyse_moves(position, proof_limit(position))
            yield position, [each.line[0] for each in values if each.score > 0]
