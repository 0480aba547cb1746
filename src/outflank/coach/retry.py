"""Trying to find the best move, in a review's mistake or in a puzzle."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from outflank.coach.advice import praise
from outflank.coach.facts import Squares, placements
from outflank.coach.judge import full_line, judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.reasons.reason import Arrow
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.engine.engine import Engine


@dataclass(frozen=True)
class Attempt:
    """The coach's answer to a try. Unless the try is right, `text` keeps the best move secret.

    `verdict` is "right", "wrong", or "close" for a try that seems worse by too little to be sure.
    The arrows of a right try belong on the board before it, and those of a wrong one after it.
    """

    verdict: str
    text: Message
    squares: Squares
    judgement: Judgement
    motif: Motif | None = None
    arrows: tuple[Arrow, ...] = ()


def attempt(
    engine: "Engine",
    position: Position,
    move: Move | None,
    stop: Stop | None = None,
    motif: Motif | None = None,
) -> Attempt:
    """Accept any move as good as the best, and say what is wrong with any other.

    With no move, return the answer as if it had been tried. A right answer is explained by
    `motif`, if one is given.
    """
    if move is None:
        if not placements(position):
            raise OutflankError(Message("coach.nothing_to_find"))
        move = judge(engine, position, placements(position)[0], stop=stop).best
    judgement = judge(engine, position, move, stop=stop)
    if judgement.loss == 0:
        line = full_line(engine, position, (move,), judgement.exact, stop)
        judgement = replace(judgement, line=line, best_line=line)
        advice = praise(engine, position, move, stop, motif)
        return Attempt("right", advice.text, advice.squares, judgement, advice.motif, advice.arrows)
    reason = judgement.reason
    if reason is None:
        return Attempt("close", Message("coach.try_close", move=move), (), judgement)
    if reason.motif is None:
        return Attempt("wrong", Message("coach.try_wrong", move=move), (), judgement)
    if reason.mentions(judgement.best):
        clue = Message("coach.try_clue", move=move, motif=reason.motif.label)
        return Attempt("wrong", clue, (), judgement, reason.motif)
    return Attempt("wrong", reason.text, reason.squares, judgement, reason.motif, reason.arrows)
