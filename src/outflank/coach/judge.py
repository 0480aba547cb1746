"""Judging a move with the engine.

Every judgement starts from an empty table and, by default, searches to a fixed depth. So a
review, a retry and a puzzle agree about a move, on any machine and whatever ran before.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from outflank.coach.facts import corners
from outflank.coach.judgement import Judgement
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Comparison, Line
from outflank.coach.reasons.explain import explain
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

# A proof that must count each side's supply takes longer.
EXACT_EMPTIES = {"othello": 20, "reversi": 18}
# The size of the table can sway an estimate, so all who judge use the same.
TABLE_MB = 32
# The node bounds are far above what games need. They end the search of a contrived set-up.
ESTIMATE = Limit(depth=12, nodes=20_000_000)
_PROOF_NODES = 100_000_000
# A lopsided position is often quick to prove, however many squares are empty.
_LOPSIDED = 0.5  # of the board's squares
_SHORT_PROOF = Limit(nodes=500_000)
# An estimated line is shown and compared to this length; beyond it the search saw little.
_LINE_PLIES = 10
_LINE_DEPTH = 6


class StoppedError(OutflankError):
    """A stop ended the search, so its values cannot be compared."""

    def __init__(self, message: Message | str | None = None) -> None:
        super().__init__(message or Message("coach.stopped"))


def judge(
    engine: "Engine",
    position: Position,
    move: Move,
    limit: Limit = ESTIMATE,
    stop: Stop | None = None,
) -> Judgement:
    """Compare a legal move with the engine's choice: exactly near the end, else within `limit`."""
    after, every_square = position.play(move), position.size**2
    if after.winner is position.turn and max(after.official_score) == every_square:
        return Judgement(position, (move,), (move,), every_square, loss=0, exact=True)
    stop = stop or Stop()
    engine.clear()
    exact = False
    if position.empties <= EXACT_EMPTIES[position.rules]:
        best, played = _search(engine, position, move, proof_limit(position), stop)
        exact = best.exact and played.exact
    if not exact:
        best, played = _search(engine, position, move, limit, stop)
        exact = best.exact and played.exact
    lopsided = played.score >= _LOPSIDED * every_square
    if not exact and lopsided and best.score > played.score:
        proof = engine.solve(after, _SHORT_PROOF, stop=stop)
        if proof.exact and -proof.score == every_square:
            return Judgement(position, (move,), (move,), every_square, loss=0, exact=True)
    loss = max(0, round(best.score - played.score))
    judgement = Judgement(
        position, (move,), best.line[:1] if loss else (move,), round(played.score), loss, exact
    )
    if judgement.is_noticeable:
        start = _corner_at_once(engine, after, played, 0 if exact else loss / 4, stop)
        line, best_line = (full_line(engine, position, x, exact, stop) for x in (start, best.line))
        causes = Causes(engine, position, move, judgement.best, loss, stop)
        reason = explain(Comparison(position, line, best_line, exact), causes)
        judgement = replace(judgement, line=line, best_line=best_line, reason=reason)
    if stop.is_set():
        raise StoppedError
    return judgement


def proof_limit(position: Position) -> Limit:
    """Return the limit that searches a position to the end of the game."""
    return Limit(depth=position.empties, nodes=_PROOF_NODES)


def full_line(
    engine: "Engine", position: Position, start: tuple[Move, ...], exact: bool, stop: Stop | None
) -> tuple[Move, ...]:
    """Continue an engine's line: to the end of the game if `exact`, else to a fixed length."""
    line = Line(position, start)
    while not line.is_complete and (exact or len(line) < _LINE_PLIES):
        end = line.positions[-1]
        limit = proof_limit(end) if exact else Limit(depth=_LINE_DEPTH)
        line = Line(position, line.moves + engine.analyse(end, limit, stop=stop).line)
    return line.moves if exact else line.moves[:_LINE_PLIES]


def _corner_at_once(
    engine: "Engine", after: Position, played: Analysis, slack: float, stop: Stop
) -> tuple[Move, ...]:
    """Return the line after a move, with a corner as the reply if that is within `slack` discs.

    The engine puts off taking a corner that cannot be saved, which hides the point of a line.
    """
    free = [corner for corner in corners(after.size) if corner in after.legal_moves]
    if not free or not set(free).isdisjoint(played.line[1:2]):
        return played.line
    limit = replace(proof_limit(after), depth=max(1, played.depth - 1))
    replies = engine.analyse_moves(after, limit, moves=free, stop=stop)
    as_good = replies and replies[0].score >= -played.score - slack
    return played.line[:1] + replies[0].line if as_good else played.line


def _search(
    engine: "Engine", position: Position, move: Move, limit: Limit, stop: Stop
) -> tuple[Analysis, Analysis]:
    """Return the analyses of the engine's choice and of the move, equally deep."""
    best = engine.analyse(position, limit, stop=stop)
    if stop.is_set():
        raise StoppedError
    if best.move == move:
        return best, best
    same_depth = replace(limit, depth=max(1, best.depth), seconds=None)
    [played] = engine.analyse_moves(position, same_depth, moves=[move], stop=stop)
    if stop.is_set():
        raise StoppedError
    return best, played
