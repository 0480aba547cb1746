"""Judging a move with the engine.

Every judgement starts from an empty table and, by default, searches to a fixed depth. So a
review, a retry and a puzzle agree about a move, on any machine and whatever ran before.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from outflank.coach.facts import corners, moves_of, safe_moves
from outflank.coach.judgement import Judgement
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Comparison, Line
from outflank.coach.reasons.explain import candidates, strongest
from outflank.coach.reasons.replies import telling_replies
from outflank.engine.analysis import Analysis, outcome_of
from outflank.engine.limit import Limit, Stop
from outflank.messages import Message
from outflank.opponents.ladder import OPPONENTS, Imitating
from outflank.opponents.levels import has_ladder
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
# An estimated line is played out to this length, to see who gets the corners.
_LINE_PLIES = 16
_LINE_DEPTH = 6
_DEEPEST_USUAL = 14
AS_GOOD = 2  # discs from the best move
# A quick search picks the few moves that are worth a full one, to see if they are as good.
_QUICK, _QUICK_ERROR, _MOST_RIVALS = Limit(depth=6), 4, 3
_RATINGS = [each.rating for each in OPPONENTS if isinstance(each.method, Imitating)]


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
    found: tuple[Analysis, Analysis] | None = None,
) -> Judgement:
    """Compare a legal move with the engine's choice: exactly near the end, else within `limit`.

    `found` holds equally deep analyses of the best move and of this one, if they are at hand.
    """
    after, every_square = position.play(move), position.size**2
    if after.winner is position.turn and max(after.official_score) == every_square:
        return Judgement(position, (move,), move, every_square, loss=0, exact=True)
    stop = stop or Stop()
    if not found:
        engine.clear()
    if not found and position.empties <= EXACT_EMPTIES[position.rules]:
        proven = _search(engine, position, move, proof_limit(position), stop)
        found = proven if all(each.exact for each in proven) else None
    best, played = found or _search(engine, position, move, limit, stop)
    exact = best.exact and played.exact
    lopsided = played.score >= _LOPSIDED * every_square
    if not exact and lopsided and best.score > played.score:
        proof = engine.solve(after, _SHORT_PROOF, stop=stop)
        if proof.exact and -proof.score == every_square:
            return Judgement(position, (move,), move, every_square, loss=0, exact=True)
    loss = max(0, round(best.score - played.score))
    judgement = Judgement(
        position, (move,), best.line[0] if loss else move, round(played.score), loss, exact
    )
    if judgement.is_noticeable:
        good = _good_moves(engine, position, best, played, stop)
        better = _likeliest(engine, position, good, move, stop)
        peers = [each for each in good if each is not better]
        judgement = explained(engine, judgement, played, better, peers, stop)
    if stop.is_set():
        raise StoppedError
    return judgement


def explained(
    engine: "Engine",
    judgement: Judgement,
    played: Analysis,
    better: Analysis,
    peers: list[Analysis],
    stop: Stop | None,
) -> Judgement:
    """Return a judgement with its two lines, and the idea that tells them apart."""
    position, exact, gap = judgement.position, judgement.exact, better.score - played.score
    start = _most_direct(engine, position, played, 0 if exact else min(gap / 3, 8), stop)
    line, better_line, *others = (
        full_line(engine, position, each, exact, stop)
        for each in (start, better.line, *(peer.line for peer in peers))
    )
    causes = Causes(engine, position, line[0], better_line[0], gap, stop)
    rivals = [Line(position, each) for each in others]

    def along(moves: tuple[Move, ...]) -> Judgement:
        proposed = candidates(Comparison(position, moves, better_line, exact))
        idea = strongest(proposed, causes, rivals)
        return replace(judgement, line=moves, better_line=better_line, idea=idea)

    found = [along(line)]
    if not found[0].is_clear and (not exact or causes.is_exact):
        # The engine's reply may hide a point that another, about as good, makes plain.
        replies = telling_replies(Comparison(position, line, better_line, exact))
        starts = causes.lines_within(0 if exact else min(AS_GOOD, gap / 4), replies)
        found += (along(full_line(engine, position, x, exact, stop)) for x in starts[:_MOST_RIVALS])
    return max(found, key=lambda each: each.strength)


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


def _good_moves(
    engine: "Engine", position: Position, best: Analysis, played: Analysis, stop: Stop
) -> list[Analysis]:
    """Return the moves that are about as good as the best, and would mend most of the mistake."""
    if not _is_usual(position, best):
        return [best]
    least = best.score - min(AS_GOOD, (best.score - played.score) / 4)
    quick = engine.analyse_moves(position, _QUICK, stop=stop)
    near = [
        each.line[0]
        for each in quick
        if each.move not in (best.move, played.move)
        and each.score >= quick[0].score - AS_GOOD - _QUICK_ERROR
    ]
    limit = replace(proof_limit(position), depth=max(1, best.depth))
    others = engine.analyse_moves(position, limit, moves=near[:_MOST_RIVALS], stop=stop)
    return [best] + [
        each
        for each in others
        if each.score >= least
        and (not best.exact or (each.exact and outcome_of(each.score) == outcome_of(best.score)))
    ]


def _likeliest(
    engine: "Engine", position: Position, good: list[Analysis], played: Move, stop: Stop
) -> Analysis:
    """Return the good move that is likeliest to be found by those who would make the mistake.

    Their strength is read from the mistake itself, so that it has the same answer wherever and
    whenever it is met. A move that risks a corner is the last resort.
    """
    if len(good) == 1 or not has_ladder(position.size, position.rules):
        return good[0]
    safe = safe_moves(position)
    good = [each for each in good if each.move in safe] or good
    choices = engine.human_choices(position, stop=stop)
    if stop.is_set():
        raise StoppedError
    by_rating = [choices.chances(rating) for rating in _RATINGS]
    return max(good, key=lambda each: sum(x[played] * x[each.line[0]] for x in by_rating))


def _most_direct(
    engine: "Engine", position: Position, played: Analysis, slack: float, stop: Stop | None
) -> tuple[Move, ...]:
    """Return a move's line, with replies that go straight for a corner if within `slack` discs.

    The engine puts off taking a corner that cannot be saved, which hides the point of a line.
    """
    moves, every = played.line, set(corners(position.size))
    for at in (1, 3):
        board = Line(position, moves[:at]).board(at)
        if len(moves) <= at or board.turn is position.turn or moves[at] in every:
            break
        direct = [move for move in board.legal_moves if move in every]
        if not direct and at == 1:
            direct = [
                m for m in board.legal_moves if every & {*moves_of(board.play(m), board.turn)}
            ]
        if not direct or moves[at] in direct or not _is_usual(position, played):
            continue
        depth = board.empties if played.exact else max(1, played.depth - at)
        limit = replace(proof_limit(board), depth=depth)
        replies = engine.analyse_moves(board, limit, moves=direct, stop=stop)
        if replies and replies[0].score >= -played.score - slack:
            moves = moves[:at] + replies[0].line
    return moves


def _is_usual(position: Position, analysis: Analysis) -> bool:
    """Return whether a search was no deeper than a review's own, so that more like it are cheap."""
    return position.empties <= EXACT_EMPTIES["othello"] or analysis.depth <= _DEEPEST_USUAL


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
