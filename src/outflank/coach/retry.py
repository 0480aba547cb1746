"""Trying to find the best move, in a review's mistake or in a puzzle."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from outflank.coach.advice import praise
from outflank.coach.facts import Squares, placements
from outflank.coach.judge import full_line, judge
from outflank.coach.judgement import Judgement
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import Puzzle
from outflank.coach.reasons.reason import Arrow
from outflank.engine.limit import Stop
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine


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
    move = move or _best(engine, position, stop)
    judgement = judge(engine, position, move, stop=stop)
    if judgement.loss > 0:
        return _refusal(judgement, motif)
    advice, judgement = praise(engine, position, move, stop, motif), _whole(engine, judgement, stop)
    return Attempt("right", advice.text, advice.squares, judgement, advice.motif, advice.arrows)


def attempt_to_win(
    engine: "Engine", position: Position, move: Move | None, stop: Stop | None = None
) -> Attempt:
    """Accept any move that is proven to keep a win, however narrow."""
    judgement = judge(engine, position, move or _best(engine, position, stop), stop=stop)
    if judgement.loss > 0 and not (judgement.exact and judgement.score > 0):
        return _refusal(judgement, None)
    if judgement.score <= 0 or not judgement.exact:  # There was no win to keep.
        return attempt(engine, position, move, stop)
    text = Message("trial.wins_by_less" if judgement.loss else "trial.wins", move=judgement.move)
    return Attempt("right", text, (), _whole(engine, judgement, stop))


def answer(puzzle: Puzzle) -> Attempt:
    """Return a shipped puzzle's answer as if it had been tried. It names the puzzle's motif."""
    line, reason, motif = puzzle.moves, puzzle.reason, puzzle.motif
    judgement = Judgement(puzzle.position, line, line, puzzle.score, 0, puzzle.is_endgame)
    said = {"move": puzzle.answer, "motif": motif.label}
    if reason is None:
        return Attempt("right", Message("coach.praise_motif", **said), (), judgement, motif)
    if reason.is_merit:
        text = Message("trial.explained", motif=motif.label, reason=reason.text)
        return Attempt("right", text, reason.squares, judgement, motif, reason.arrows)
    # The reason's own squares and arrows belong to the board after the rival.
    rival = Move(puzzle.rival[:2])
    text = Message("trial.explained_by_rival", rival=rival, reason=reason.text, **said)
    return Attempt("right", text, (rival,), judgement, motif)


def _best(engine: "Engine", position: Position, stop: Stop | None) -> Move:
    if not placements(position):
        raise OutflankError(Message("coach.nothing_to_find"))
    return judge(engine, position, placements(position)[0], stop=stop).best


def _whole(engine: "Engine", judgement: Judgement, stop: Stop | None) -> Judgement:
    """Return a judgement with the opponent's best defence in its line."""
    line = full_line(engine, judgement.position, (judgement.move,), judgement.exact, stop)
    return replace(judgement, line=line, best_line=judgement.best_line if judgement.loss else line)


def _refusal(judgement: Judgement, motif: Motif | None) -> Attempt:
    """Say what is wrong with a try. If that would give the best move away, give a clue instead."""
    move, reason = judgement.move, judgement.reason
    if reason is None:
        return Attempt("close", Message("coach.try_close", move=move), (), judgement)
    if reason.motif and not reason.mentions(judgement.best):
        return Attempt("wrong", reason.text, reason.squares, judgement, reason.motif, reason.arrows)
    if clue := motif or reason.motif:
        text = Message("coach.try_clue", move=move, motif=clue.label)
        return Attempt("wrong", text, (), judgement, clue)
    return Attempt("wrong", Message("coach.try_wrong", move=move), (), judgement)
