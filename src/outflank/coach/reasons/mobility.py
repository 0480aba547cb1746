"""Reasons about who has moves: how many, how many are safe, and how many are new."""

from collections.abc import Iterator
from statistics import fmean

from outflank.coach.facts import (
    Squares,
    corners,
    discs,
    edge_flips,
    placements,
    risky_squares,
    safe_moves,
    with_turn,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import (
    at_most,
    either,
    fault_avoided,
    moves_denied,
    reply_denied,
    unless_matched,
)
from outflank.coach.reasons.comparison import FEWEST_EMPTIES, Candidate, Comparison, Line, claim
from outflank.coach.reasons.reason import Claim
from outflank.rules.move import Move
from outflank.rules.position import Position

_SOON = 6  # moves
_FEWEST_TO_COUNT = 7  # empty squares
DISCS_A_MOVE = 5  # the most that one move more or less is taken to be worth
_FEW = 5  # moves
# Reversi's first moves fill the centre, and none of them is safer than another.
_CENTRE = 4


def wipeout(lines: Comparison) -> Iterator[Candidate]:
    """One side soon loses every disc, or every move."""

    def is_wiped_out(line: Line) -> bool:
        end = line.board(_SOON)
        is_lost_early = end.winner is lines.opponent and end.empties >= _FEWEST_TO_COUNT
        return is_lost_early or not discs(end, lines.mover)

    def goes_on(line: Line) -> bool:
        return bool(discs(line.after, lines.opponent))

    motif, played = Motif.MOBILITY, lines.played
    if is_wiped_out(played) and played.plays(lines.opponent, played.moves[-1]):
        last = len(played) - 1
        form = "fault.ended" if discs(played.board(_SOON), lines.mover) else "fault.wiped_out"
        fault = claim(form, (), played.arrows(last), last + 1, **played.names(last))
        remedy = claim("remedy.survives")
        yield Candidate(motif, lines.move, fault, remedy, 1.0, lambda _: 1.0, is_wiped_out)
    if not goes_on(lines.better):
        fault, remedy = claim("missed.wipe_out"), claim("remedy.wipe_out", lines.better.flipped)
        yield Candidate(motif, lines.move, fault, remedy, 1.0, lambda _: 1.0, goes_on)


def safe_replies(lines: Comparison) -> Iterator[Candidate]:
    """The opponent has more safe moves than after the better move, or a move at all."""
    position, move, motif = lines.position, lines.move, Motif.MOBILITY
    many, few = placements(lines.after), placements(lines.after_better)
    if many and lines.after_better.must_pass and _has_discs_to_play(lines.after_better):
        fault, remedy = claim("fault.replies", many, count=len(many)), claim("remedy.pass")
        test = moves_denied(lambda other: position.play(other).must_pass)
        yield Candidate(motif, move, fault, remedy, 0.7, test, lambda x: not x.after.must_pass)
    if not _are_comparable(lines):
        return
    safe, fewer = safe_moves(lines.after), safe_moves(lines.after_better)
    is_marked = len(fewer) <= 2 and len(safe) > 2 * len(fewer)
    is_opening = position.empties > 3 * lines.size**2 / 4
    if is_marked and not is_opening and set(corners(lines.size)).isdisjoint(safe):
        fault = claim("fault.safe_replies", safe, count=len(safe))
        form = "remedy.safe_replies" if fewer else "remedy.no_safe_reply"
        remedy = claim(form, fewer or few, count=len(fewer))
        test = either(
            moves_denied(lambda other: len(safe_moves(position.play(other))) <= len(fewer)),
            reply_denied(*(reply for reply in safe if reply not in fewer)),
        )
        clarity = (0.85 - 0.09 * len(fewer)) * (1 if lines.reply in safe else 0.5) * lasts(lines)

        def as_many(line: Line) -> bool:
            return len(safe_moves(line.after)) >= len(safe)

        yield Candidate(motif, move, fault, remedy, clarity, test, as_many)


def replies(lines: Comparison) -> Iterator[Candidate]:
    """The opponent has more moves than after the better move."""
    position = lines.position
    many, few = placements(lines.after), placements(lines.after_better)
    gap = len(many) - len(few)
    if not _are_comparable(lines) or gap < (2 if len(few) <= _FEW else 3):
        return

    def left_by(move: Move) -> int:
        return len(position.play(move).legal_moves)

    def as_many(line: Line) -> bool:
        return len(placements(line.after)) >= len(many) - (gap > 2)

    test = either(
        fault_avoided(lambda other: left_by(other) > len(few) + gap / 2),
        moves_denied(lambda other: left_by(other) <= len(few) + 1),
        reply_denied(*(reply for reply in many if reply not in few)),
    )
    test = unless_matched(
        lambda other: other in safe_moves(position) and left_by(other) <= len(few),
        at_most(DISCS_A_MOVE * gap, test),
    )
    clarity = min(0.85, 0.3 + 0.06 * gap + 0.6 * gap / len(many)) * lasts(lines)
    for motif, fault, remedy in _counts(lines, many, few):
        yield Candidate(motif, lines.better_move, fault, remedy, clarity, test, as_many)


def _counts(lines: Comparison, many: Squares, few: Squares) -> Iterator[tuple[Motif, Claim, Claim]]:
    """Yield each way to say why the move leaves more replies."""
    motif, counted = Motif.MOBILITY, claim("fault.replies", many, count=len(many))
    yield motif, counted, claim("remedy.replies", few, count=len(few))
    flips, less = len(lines.played.flipped), len(lines.better.flipped)
    if flips >= less + 2:
        fault = claim("fault.greedy", many, count=len(many), flips=flips)
        yield motif, fault, claim("remedy.modest", few, count=less, replies=len(few))
    opened, fewer = lines.opened_by(lines.move), lines.opened_by(lines.better_move)
    if len(opened) >= len(fewer) + 2:
        fault = claim("fault.opens_total", opened, count=len(opened), total=len(many))
        form = "remedy.opens_total" if fewer else "remedy.opens_none"
        remedy = claim(form, fewer or lines.better.flipped, count=len(fewer), total=len(few))
        yield motif if fewer else Motif.TEMPO, fault, remedy


def short_of_moves(lines: Comparison) -> Iterator[Candidate]:
    """The reply leaves the mover few safe moves, where the better move keeps more."""
    reply, board = lines.reply, lines.played.board(2)
    if lines.position.empties < FEWEST_EMPTIES or not reply or not lines.better.reply:
        return
    if not placements(board) or not _has_discs_to_play(board) or sum(board.counts) < _CENTRE:
        return
    left, kept = safe_moves(board), safe_moves(lines.better.board(2))
    most = 3 if reply == lines.better.reply else 1
    if len(left) <= most and len(kept) >= max(len(left) + 2, 2 * len(left)):
        form = "fault.few_safe_moves" if left else "fault.no_safe_move"
        fault = claim(form, left or placements(board), (), 2, reply=reply, count=len(left))
        remedy = claim("remedy.safe_moves", kept, (), 2, answer=lines.better.reply, count=len(kept))
        if left == placements(board):
            kept = placements(lines.better.board(2))
            fault = claim("fault.few_moves", left, (), 2, reply=reply, count=len(left))
            remedy = claim("remedy.moves", kept, (), 2, answer=lines.better.reply, count=len(kept))
        test = either(lambda causes: causes.with_pass(board), reply_denied(reply))
        clarity = min(0.85, 0.62 - 0.07 * len(left) + 0.05 * (len(kept) - len(left)))
        if (
            left
            and lines.played.board(3).empties < board.empties
            and lines.played.moves[2] not in left
        ):
            clarity *= 0.7  # The best move there is one that it would call a risk.

        def as_few(line: Line) -> bool:
            return len(safe_moves(line.board(2))) <= len(left)

        yield Candidate(Motif.MOBILITY, reply, fault, remedy, clarity * lasts(lines), test, as_few)


def opens_up(lines: Comparison) -> Iterator[Candidate]:
    """The move opens new squares to the opponent, where the better one has a point of its own."""
    position, move, better = lines.position, lines.move, lines.better_move
    many, few = lines.opened_by(move), lines.opened_by(better)
    worth, risky = lines.merit, risky_squares(position)
    if position.empties < FEWEST_EMPTIES or not worth or len(many) <= 2 * len(few):
        return
    if set(corners(lines.size)) & {*many, *few} or sum(x not in risky for x in many) < 2:
        return
    fault = claim("fault.opens", many, count=len(many))
    remedy = claim("remedy.worth_opens", few or worth.squares, count=len(few), worth=worth.text)
    if not few:
        remedy = claim("remedy.worth_opens_none", worth.squares, worth=worth.text)
    if worth.kind == "free":
        remedy = claim("remedy.free", worth.squares)
    as_closed = moves_denied(lambda other: len(lines.opened_by(other)) <= len(few))
    clarity = (0.58 if lines.reply in many else 0.48) * lasts(lines)

    def as_many(line: Line) -> bool:
        return len(lines.opened_by(line.moves[0])) >= len(many)

    test = either(reply_denied(*many), as_closed)
    yield Candidate(Motif.TEMPO, move, fault, remedy, clarity, test, as_many)


def _are_comparable(lines: Comparison) -> bool:
    """Return whether the replies to the two moves are worth counting. A corner is not one more."""
    few, position = placements(lines.after_better), lines.position
    is_midway = position.empties >= _FEWEST_TO_COUNT and sum(position.counts) >= _CENTRE
    has_replies = bool(few) and _has_discs_to_play(lines.after_better)
    return has_replies and is_midway and not lines.corners_given


def lasts(lines: Comparison) -> float:
    """Return how far a count of moves can be trusted: fully, if the gap stays as play goes on."""

    def lead(line: Line) -> float:
        boards = (line.board(plies) for plies in (2, 3, 4, 5))
        return fmean(
            len(safe_moves(with_turn(board, lines.mover)))
            - len(safe_moves(with_turn(board, lines.opponent)))
            for board in boards
        )

    trust = min(1.0, max(0.66, 0.7 + 0.1 * (lead(lines.better) - lead(lines.played))))
    # A square that both sides want, or a capture on an edge, is more to the point.
    captures = lines.reply and edge_flips(lines.after, lines.reply)
    return trust * (0.82 if captures or lines.reply == lines.better_move else 1)


def _has_discs_to_play(position: Position) -> bool:
    """Under the Reversi rules a pass may come from an empty hand, which is no one's mistake."""
    return position.supply is None or all(position.supply)
