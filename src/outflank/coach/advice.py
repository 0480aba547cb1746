"""A word on one move: a hint with its reason, or a warning after a blunder."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from outflank.coach.chances import TYPICAL_RATING
from outflank.coach.facts import Squares, placements
from outflank.coach.judge import explained, judge, proof_limit
from outflank.coach.judgement import BLUNDER, Judgement
from outflank.coach.motifs import Motif
from outflank.coach.reasons.reason import Arrow
from outflank.engine.analysis import Analysis
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.opponents.levels import has_ladder
from outflank.rules.errors import OutflankError
from outflank.rules.move import Move
from outflank.rules.position import Position

if TYPE_CHECKING:
    from outflank.facade import Engine

# A hint values every move while the player waits, so it looks less far than a review does.
_HINT_LIMIT = Limit(depth=10, nodes=20_000_000)
_HINT_EXACT_EMPTIES = {"othello": 18, "reversi": 14}
_RIVALS = 3  # the likeliest mistakes, against which a good move is explained
# A mistake that gives up this much of the mover's chance to win is worth an interruption.
_WARNING_CHANCES = 0.3
_HOPELESS = -24


@dataclass(frozen=True)
class Advice:
    """A move, what the coach says of it, and what to show on the board as it stands."""

    move: Move
    text: Message
    squares: Squares = ()
    motif: Motif | None = None
    arrows: tuple[Arrow, ...] = ()
    rival: Move | None = None  # the tempting move that a hint warns against


def hint(engine: "Engine", position: Position, stop: Stop | None = None) -> Advice:
    """Return the best move, and what sets it apart."""
    moves = position.legal_moves
    if not moves:
        raise OutflankError(Message("coach.no_hint"))
    if not placements(position):
        return Advice(moves[0], Message("coach.must_pass"))
    if len(moves) == 1:
        return Advice(moves[0], Message("coach.only_move", move=moves[0]))
    analyses = _analyse(engine, position, stop)
    move = analyses[0].line[0]
    rival = _contrast(engine, position, analyses[0], analyses, stop)
    if rival and rival.reason:
        text = Message("coach.hint", move=move, rival=rival.move, reason=rival.explanation)
        return Advice(move, text, rival.reason.named, rival.motif, rival=rival.move)
    close = not _beside(position, analyses[1], analyses[0]).is_noticeable
    return Advice(move, Message("coach.hint_close" if close else "coach.hint_hard", move=move))


def contrast(
    engine: "Engine",
    position: Position,
    move: Move,
    stop: Stop | None = None,
    limit: Limit | None = None,
) -> Judgement | None:
    """Return the likely mistake that shows best why a move is good, if any has a reason."""
    analyses = _analyse(engine, position, stop, limit)
    good = next((each for each in analyses if each.move == move), None)
    return _contrast(engine, position, good, analyses, stop) if good else None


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
    if not reason.motif:
        text = Message("coach.warning_hard", move=judgement.move, better=reason.better)
        return Advice(judgement.move, text, (reason.better,))
    squares, arrows = reason.fault.marks(plies=1)
    return Advice(judgement.move, reason.text(position.turn), squares, reason.motif, arrows)


def _analyse(
    engine: "Engine", position: Position, stop: Stop | None, limit: Limit | None = None
) -> list[Analysis]:
    engine.clear()
    provable = position.empties <= _HINT_EXACT_EMPTIES[position.rules]
    limit = limit or (proof_limit(position) if provable else _HINT_LIMIT)
    return engine.analyse_moves(position, limit, stop=stop)


def _contrast(
    engine: "Engine", position: Position, good: Analysis, every: list[Analysis], stop: Stop | None
) -> Judgement | None:
    worse = [each for each in every if _beside(position, each, good).is_noticeable]
    peers = [each for each in every if each is not good and each not in worse]
    if worse and has_ladder(position.size, position.rules):
        chances = engine.human_choices(position, stop=stop).chances(TYPICAL_RATING)
        worse.sort(key=lambda each: -chances.get(each.line[0], 0))
    rivals = []
    for each in worse[:_RIVALS]:
        rivals.append(explained(engine, _beside(position, each, good), each, good, peers, stop))
        if rivals[-1].is_clear:
            break
    return max((each for each in rivals if each.idea), key=lambda each: each.strength, default=None)


def _beside(position: Position, move: Analysis, good: Analysis) -> Judgement:
    loss, exact = max(0, round(good.score - move.score)), good.exact and move.exact
    return Judgement(position, move.line[:1], good.line[0], round(move.score), loss, exact)
