"""Trying to find a better move, in a mistake or in a puzzle.

Each question has one idea and one answer: those of the mistake that it is about.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from outflank.coach.advice import contrast
from outflank.coach.facts import placements
from outflank.coach.judge import AS_GOOD, full_line, judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import Puzzle
from outflank.coach.reasons.reason import Claim
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine


@dataclass(frozen=True)
class Attempt:
    """The coach's answer to a try. Unless the try is right, it keeps the answer secret.

    Attributes:
        verdict: "right", "wrong", or "close" for a try that seems worse by too little to be sure.
        line: The try, and the play that follows it.
        exact: Whether that line is proven.
        claim: The part of a reason that is about that line, with its marks.
        mistake: For a right try, the move that it is better than.
    """

    verdict: str
    text: Message
    line: tuple[Move, ...]
    exact: bool
    motif: Motif | None = None
    claim: Claim | None = None
    mistake: Judgement | None = None


def retry(
    engine: "Engine",
    mistake: Judgement,
    move: Move | None,
    reader: Color | None,
    stop: Stop | None = None,
) -> Attempt:
    """Accept a mistake's better move, or any as good. With no move, give the answer."""
    position, better, reason = mistake.position, mistake.better, mistake.reason
    if reason is None:
        return attempt(engine, position, move, stop)
    if move in (None, better):
        line = mistake.better_line, mistake.exact
        return Attempt("right", reason.text(reader), *line, reason.motif, reason.remedy, mistake)
    tried = mistake if move == mistake.move else judge(engine, position, move, stop=stop)
    keeps_result = not (tried.exact and tried.turning_point)
    if move != mistake.best and not (tried.loss <= min(AS_GOOD, mistake.loss - 1) and keeps_result):
        return _refusal(tried, better, reason.motif, reader)
    text = Message("coach.as_good", move=move, better=better, reason=reason.text(reader))
    line = full_line(engine, position, tried.line, tried.exact, stop), tried.exact
    return Attempt("right", text, *line, reason.motif, None, mistake)


def attempt(
    engine: "Engine",
    position: Position,
    move: Move | None,
    stop: Stop | None = None,
    motif: Motif | None = None,
) -> Attempt:
    """Accept any move as good as the best, and say what is wrong with any other.

    With no move, return the answer as if it had been tried. `motif` is the clue to give.
    """
    tried = judge(engine, position, move or _best(engine, position, stop), stop=stop)
    if tried.loss > 0:
        return _refusal(tried, tried.best, motif, position.turn)
    line = full_line(engine, position, tried.line, tried.exact, stop)
    if len(position.legal_moves) == 1:
        return Attempt("right", Message("coach.only_move", move=tried.move), line, tried.exact)
    if rival := contrast(engine, position, tried.move, stop):
        return _praise(rival, line, tried.exact)
    return Attempt("right", Message("coach.praise_plain", move=tried.move), line, tried.exact)


def attempt_to_win(
    engine: "Engine", position: Position, move: Move | None, stop: Stop | None = None
) -> Attempt:
    """Accept any move that is proven to keep a win, however narrow."""
    tried = judge(engine, position, move or _best(engine, position, stop), stop=stop)
    if tried.loss > 0 and not (tried.exact and tried.score > 0):
        return _refusal(tried, tried.best, None, position.turn)
    if tried.score <= 0 or not tried.exact:  # There was no win to keep.
        return attempt(engine, position, move, stop)
    text = Message("trial.wins_by_less" if tried.loss else "trial.wins", move=tried.move)
    return Attempt("right", text, full_line(engine, position, tried.line, True, stop), True)


def answer(puzzle: Puzzle) -> Attempt:
    """Return a shipped puzzle's answer as if it had been tried. It needs no search."""
    return _praise(puzzle.mistake, puzzle.moves, puzzle.is_endgame)


def _praise(rival: Judgement, line: tuple[Move, ...], exact: bool) -> Attempt:
    text = Message("coach.praise", move=line[0], rival=rival.move, reason=rival.explanation)
    remedy = rival.reason.remedy if rival.reason else None
    # Marks further down the line hold only if it is the line that the reason was found on.
    is_same = remedy and line[: remedy.plies] == rival.better_line[: remedy.plies]
    return Attempt("right", text, line, exact, rival.motif, remedy if is_same else None, rival)


def _best(engine: "Engine", position: Position, stop: Stop | None) -> Move:
    if not placements(position):
        raise OutflankError(Message("coach.nothing_to_find"))
    return judge(engine, position, placements(position)[0], stop=stop).best


def _refusal(tried: Judgement, secret: Move, motif: Motif | None, reader: Color | None) -> Attempt:
    """Say what is wrong with a try. If that would give the answer away, give a clue instead."""
    move, reason, line = tried.move, tried.reason, (tried.line, tried.exact)
    if reason is None:
        return Attempt("close", Message("coach.try_close", move=move), *line, motif)
    text, motif = reason.fault_text(reader), motif or reason.motif
    answers = {secret, tried.best, tried.better}
    if reason.motif and not any(each in str(text) for each in answers):
        marks = reason.fault if answers.isdisjoint(reason.fault.squares) else None
        return Attempt("wrong", text, *line, motif, marks)
    if motif:
        return Attempt(
            "wrong", Message("coach.try_clue", move=move, motif=motif.label), *line, motif
        )
    return Attempt("wrong", Message("coach.try_wrong", move=move), *line)
