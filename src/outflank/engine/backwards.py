"""Thinking about a whole game, last move first, so that each search finds the next in the table."""

from collections.abc import Iterator
from itertools import pairwise

from outflank.engine.analysis import Analysis
from outflank.engine.findings import Findings
from outflank.engine.pondering import Goal
from outflank.rules.game import Game
from outflank.rules.move import Move
from outflank.rules.position import Position

DEEP = 20  # A search this deep may stand in a review for the coach's own.


def goals_of(game: Game, exact_from: int, depth: int | None) -> Iterator[tuple[Position, Goal]]:
    """Yield each position in which a move was played, the last first, with what to find out.

    From `exact_from` empty squares that is a proof. Earlier moves get a `depth`, if there is one.
    """
    for before, node in reversed(list(pairwise(game.nodes))):
        assert node.move
        if before.position.empties <= exact_from:
            yield before.position, Goal(moves=(node.move,), proof_first=True)
        elif depth:
            yield before.position, Goal(depth, moves=(node.move,))


def compared(findings: Findings, move: Move) -> tuple[Analysis, Analysis] | None:
    """Return the analyses of the best move and of another, if both are proven or `DEEP`."""
    played, least = findings.value_of(move), min(DEEP, findings.position.empties)
    if played is None or min(played.iteration.depth, findings.iteration.depth) < least:
        return None
    best = played if played.score == findings.values[0].score else findings.values[0]
    return findings.analysis_of(best), findings.analysis_of(played)
