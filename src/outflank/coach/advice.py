"""A word on one move: a hint with its reason, praise, or a warning after a blunder."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from outflank.coach.facts import Squares, placements
from outflank.coach.judge import full_line, judge, proof_limit
from outflank.coach.judgement import BLUNDER, NOTICEABLE
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Comparison
from outflank.coach.reasons.explain import candidates, strongest
from outflank.coach.reasons.reason import Arrow, Reason
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

# A hint values every move while the player waits, so it looks less far than a review does.
_HINT_LIMIT = Limit(depth=10, nodes=20_000_000)
_HINT_EXACT_EMPTIES = {"othello": 18, "reversi": 14}
# A good move is explained against this many of the next best.
_RIVALS = 2
_MOST_NAMED = 3  # squares, with the move itself
# What a move achieves says more about it than what is wrong with another.
_FAULT_DISCOUNT = 0.6
# A mistake that gives up this much of the mover's chance to win is worth an interruption.
_WARNING_CHANCES = 0.3
_HOPELESS = -24


@dataclass(frozen=True)
class Advice:
    """A move, what the coach says of it, and what to show on the board."""

    move: Move
    text: Message
    squares: Squares = ()
    motif: Motif | None = None
    arrows: tuple[Arrow, ...] = ()


def hint(engine: "Engine", position: Position, stop: Stop | None = None) -> Advice:
    """Return the best move, and what sets it apart."""
    moves = position.legal_moves
    if not moves:
        raise OutflankError(Message("coach.no_hint"))
    if not placements(position):
        return Advice(moves[0], Message("coach.must_pass"))
    if len(moves) == 1:
        return Advice(moves[0], Message("coach.only_move", move=moves[0]))
    best, *others = _analyse(engine, position, stop)
    move = best.line[0]
    if reason := _merit(engine, position, best, others, None, stop):
        return _advice(move, reason, "hint")
    close = not _worse(best, others[:1])
    return Advice(move, Message("coach.hint_close" if close else "coach.hint_hard", move=move))


def praise(
    engine: "Engine",
    position: Position,
    move: Move,
    stop: Stop | None = None,
    motif: Motif | None = None,
) -> Advice:
    """Return what is good about a move that loses nothing, in terms of a motif if one is given."""
    if len(position.legal_moves) == 1:
        return Advice(move, Message("coach.only_move", move=move))
    if reason := merit(engine, position, move, stop, motif):
        return _advice(move, reason, "praise_as" if motif else "praise")
    if motif:
        return Advice(move, Message("coach.praise_motif", move=move, motif=motif.label), (), motif)
    return Advice(move, Message("coach.praise_plain", move=move))


def merit(
    engine: "Engine",
    position: Position,
    move: Move,
    stop: Stop | None = None,
    motif: Motif | None = None,
    limit: Limit | None = None,
) -> Reason | None:
    """Return the idea that sets a good move apart from the next best, if one passes its test.

    It is what the move achieves (`is_merit`), or else what is wrong with the rival.
    """
    analyses = _analyse(engine, position, stop, limit)
    best = next(each for each in analyses if each.move == move)
    return _merit(engine, position, best, analyses, motif, stop)


def warning(
    engine: "Engine", position: Position, move: Move, stop: Stop | None = None
) -> Advice | None:
    """Return why a move just played is a blunder, or None if it is not one worth stopping for."""
    judgement = judge(engine, position, Move(move), stop=stop)
    costly = judgement.loss >= BLUNDER and judgement.score + judgement.loss > _HOPELESS
    decisive = judgement.grade == "mistake" and judgement.chances_lost() >= _WARNING_CHANCES
    reason = judgement.reason
    if reason is None or judgement.is_decided or not (costly or decisive):
        return None
    if reason.is_merit:  # Its arrows belong to the board before the move.
        text = Message("coach.missed", move=judgement.move, reason=reason.text)
        return Advice(judgement.move, text, (judgement.best, *reason.squares), reason.motif)
    return Advice(judgement.move, reason.text, reason.squares, reason.motif, reason.arrows)


def _analyse(
    engine: "Engine", position: Position, stop: Stop | None, limit: Limit | None = None
) -> list[Analysis]:
    engine.clear()
    provable = position.empties <= _HINT_EXACT_EMPTIES[position.rules]
    limit = limit or (proof_limit(position) if provable else _HINT_LIMIT)
    return engine.analyse_moves(position, limit, stop=stop)


def _worse(best: Analysis, others: list[Analysis]) -> list[Analysis]:
    return [each for each in others if best.score - each.score >= (1 if each.exact else NOTICEABLE)]


def _merit(
    engine: "Engine",
    position: Position,
    best: Analysis,
    others: list[Analysis],
    motif: Motif | None,
    stop: Stop | None,
) -> Reason | None:
    best_line = full_line(engine, position, best.line, best.exact, stop)
    found = []
    for rival in _worse(best, others)[:_RIVALS]:
        line = full_line(engine, position, rival.line, rival.exact, stop)
        lines = Comparison(position, line, best_line, best.exact and rival.exact)
        causes = Causes(engine, position, line[0], best_line[0], best.score - rival.score, stop)
        proposed = [
            each
            for each in candidates(lines)
            if motif in (None, each.reason.motif)
            and len(each.reason.named | {best_line[0]}) <= _MOST_NAMED
        ]
        found += [
            strongest([each for each in proposed if each.reason.is_merit is kind], causes)
            for kind in (True, False)
        ]
    return max(
        filter(None, found),
        key=lambda reason: reason.strength * (1 if reason.is_merit else _FAULT_DISCOUNT),
        default=None,
    )


def _advice(move: Move, reason: Reason, kind: str) -> Advice:
    said = {"move": move, "reason": reason.text, "motif": reason.motif and reason.motif.label}
    if reason.is_merit:
        text = Message(f"coach.{kind}", **said)
        return Advice(move, text, reason.squares, reason.motif, reason.arrows)
    # The reason's own squares and arrows belong to the board after the rival.
    rival = reason.text.arguments["move"]
    text = Message(f"coach.{kind}_not", rival=rival, **said)
    return Advice(move, text, (rival,), reason.motif)
