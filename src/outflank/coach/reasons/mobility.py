"""Reasons about who has moves: how many, walls, tempo, access, and moves kept in reserve."""

from collections.abc import Iterator
from statistics import fmean

from outflank.coach.facts import (
    Squares,
    corners,
    discs,
    edges_through,
    is_frontier,
    moves_of,
    neighbours,
    placements,
    runs,
    safe_moves,
    with_turn,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import (
    at_most,
    either,
    fault_avoided,
    flips_denied,
    moves_denied,
    reply_denied,
    unless_matched,
)
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.rules.move import Move
from outflank.rules.position import Position

_SOON = 6  # moves
# With fewer empty squares than this, having many moves says little about who will win.
_FEWEST_EMPTIES, _FEWEST_FOR_A_WALL = 12, 16
_DISCS_A_MOVE = 5  # the most that one move more or less is taken to be worth
_FEW = 5  # moves
# Reversi's first moves fill the centre, and none of them is safer than another.
_CENTRE = 4


def wipeout(lines: Comparison) -> Iterator[Candidate]:
    """One side soon loses every disc."""

    def is_wiped_out(line: Line) -> bool:
        return not discs(line.board(_SOON), lines.mover)

    def goes_on(line: Line) -> bool:
        return bool(discs(line.after, lines.opponent))

    motif, played = Motif.MOBILITY, lines.played
    if is_wiped_out(played):
        last = len(played) - 1
        fault = claim("fault.wiped_out", (), played.arrows(last), last + 1, **played.names(last))
        remedy = claim("remedy.survives")
        yield Candidate(motif, lines.move, fault, remedy, 1.0, lambda _: 1.0, is_wiped_out)
    if not goes_on(lines.better):
        fault, remedy = claim("missed.wipe_out"), claim("remedy.wipe_out", lines.better.flipped)
        yield Candidate(motif, lines.move, fault, remedy, 1.0, lambda _: 1.0, goes_on)


def replies(lines: Comparison) -> Iterator[Candidate]:
    """The opponent has more moves, or more safe ones, than after the better move."""
    position, move, motif = lines.position, lines.move, Motif.MOBILITY
    many, few = placements(lines.after), placements(lines.after_better)
    if not _has_discs_to_play(lines.after_better) or lines.after_better.is_over:
        return
    if many and not few:
        fault, remedy = claim("fault.replies", many, count=len(many)), claim("remedy.pass")
        test = moves_denied(lambda other: position.play(other).must_pass)
        yield Candidate(motif, move, fault, remedy, 0.7, test, lambda x: not x.after.must_pass)
    if not few or position.empties < _FEWEST_EMPTIES or sum(position.counts) < _CENTRE:
        return
    safe, fewer = safe_moves(lines.after), safe_moves(lines.after_better)
    if len(fewer) <= 2 and len(safe) >= max(1, 2 * len(fewer) + bool(fewer)):
        fault = claim("fault.safe_replies", safe, count=len(safe))
        form = "remedy.safe_replies" if fewer else "remedy.no_safe_reply"
        remedy = claim(form, fewer or few, count=len(fewer))
        test = either(
            moves_denied(lambda other: len(safe_moves(position.play(other))) <= len(fewer)),
            reply_denied(*(reply for reply in safe if reply not in fewer)),
        )
        clarity = (0.85 - 0.09 * len(fewer)) * (1 if lines.reply in safe else 0.5) * _lasts(lines)
        yield Candidate(
            motif,
            move,
            fault,
            remedy,
            clarity,
            test,
            lambda x: len(safe_moves(x.after)) >= len(safe),
        )
    if (gap := len(many) - len(few)) >= 2:
        flips, less = len(lines.played.flipped), len(lines.better.flipped)
        fault = claim("fault.replies", many, count=len(many))
        remedy = claim("remedy.replies", few, count=len(few))
        if flips >= less + 2:
            fault = claim("fault.greedy", many, count=len(many), flips=flips)
            remedy = claim("remedy.modest", few, count=less, replies=len(few))
        elif (
            len(few) <= _FEW
            and _is_free(position, lines.better_move)
            and len(lines.opened_by(move)) > 1
        ):
            motif, opened = Motif.TEMPO, lines.opened_by(move)
            fault = claim("fault.opens", opened, count=len(opened))
            remedy = claim("remedy.tempo", few, count=len(few))
        test = either(
            fault_avoided(lambda other: len(position.play(other).legal_moves) > len(few) + gap / 2),
            moves_denied(lambda other: len(position.play(other).legal_moves) <= len(few) + 1),
            reply_denied(*(reply for reply in many if reply not in few)),
        )
        clarity = min(0.85, 0.3 + 0.06 * gap + 0.6 * gap / len(many)) * _lasts(lines)

        def as_many(line: Line) -> bool:
            return len(placements(line.after)) >= len(many) - (gap > 2)

        test = at_most(_DISCS_A_MOVE * gap, test)
        test = unless_matched(
            lambda other: (
                other in safe_moves(position) and len(position.play(other).legal_moves) <= len(few)
            ),
            test,
        )
        yield Candidate(motif, lines.better_move, fault, remedy, clarity, test, as_many)


def short_of_moves(lines: Comparison) -> Iterator[Candidate]:
    """The reply leaves the mover few safe moves, where the better move keeps more."""
    reply, board = lines.reply, lines.played.board(2)
    if lines.position.empties < _FEWEST_EMPTIES or not reply or not lines.better.reply:
        return
    if not placements(board) or not _has_discs_to_play(board) or sum(board.counts) < _CENTRE:
        return
    left, kept = safe_moves(board), safe_moves(lines.better.board(2))
    if len(left) <= 3 and len(kept) >= max(len(left) + 2, 2 * len(left)):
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

        yield Candidate(Motif.MOBILITY, reply, fault, remedy, clarity * _lasts(lines), test, as_few)


def wall(lines: Comparison) -> Iterator[Candidate]:
    """The move flips more discs on the outside."""
    position, move = lines.position, lines.move
    outer, fewer = _outer_flips(position, move), _outer_flips(position, lines.better_move)
    flips, less = lines.played.flipped, lines.better.flipped
    gap = len(outer) - len(fewer)
    if position.empties < _FEWEST_FOR_A_WALL or gap < (1 if len(flips) >= len(less) + 2 else 2):
        return
    fault = claim("fault.wall", outer, flips=len(flips), count=len(outer))
    if len(outer) == len(flips):
        fault = claim(
            "fault.whole_wall" if gap > 2 else "fault.outer_flips", outer, count=len(outer)
        )
    elif len(outer) < 3:
        fault = claim("fault.through_wall", flips, flips=len(flips), count=len(outer))
    remedy = claim("remedy.outer_flips", fewer, count=len(fewer))
    if not fewer:
        remedy = claim("remedy.quiet", less, count=len(less))
    elif len(fewer) == len(less):
        remedy = claim("remedy.flips", less, count=len(less))
    as_loud = fault_avoided(lambda other: len(_outer_flips(position, other)) >= len(outer) - 1)
    worth = _DISCS_A_MOVE * (gap + max(0, len(flips) - len(less) - gap) / 2)
    test = at_most(worth, either(flips_denied(outer), as_loud, flips_denied(flips)))
    clarity = min(0.82, 0.34 + 0.08 * gap + 0.05 * (len(flips) - len(less)))

    def as_many(line: Line) -> bool:
        return len(_outer_flips(position, line.moves[0])) >= len(outer) - (gap > 2)

    yield Candidate(Motif.QUIET_MOVES, move, fault, remedy, clarity * _lasts(lines), test, as_many)


def outside(lines: Comparison) -> Iterator[Candidate]:
    """Early on, the move sticks out where the better one stays among the discs."""
    position, size = lines.position, lines.size

    def room(line: Line) -> Squares:
        return tuple(x for x in neighbours(line.moves[0], size) if not position.color_at(x))

    wide, snug = room(lines.played), room(lines.better)
    is_further_out = _ring(lines.move, size) < _ring(lines.better_move, size)
    if position.empties > 2 * size**2 / 3 and is_further_out and len(wide) >= len(snug) + 2:
        fault = claim("fault.outside", wide, count=len(wide))
        remedy = claim("remedy.inside", snug, count=len(snug))
        test = fault_avoided(lambda other: _ring(other, size) <= _ring(lines.move, size))
        yield Candidate(
            Motif.QUIET_MOVES,
            lines.better_move,
            fault,
            remedy,
            0.52,
            test,
            lambda line: len(room(line)) >= len(wide),
        )


def access(lines: Comparison) -> Iterator[Candidate]:
    """The move gives the opponent a square, or lets the opponent shut the mover out of one."""
    position, better, reply, played = lines.position, lines.better_move, lines.reply, lines.played
    if not reply or reply in corners(lines.size):
        return
    if remedy := lines.denial(reply):
        motif, test, clarity = Motif.ACCESS, reply_denied(reply), 0.42
        used = [disc for disc in lines.after.flips(reply) if disc in played.flipped]
        fault = None
        if not _outer_flips(lines.after, reply):
            flipped = lines.after.flips(reply)
            fault, clarity = (
                claim("fault.quiet_reply", flipped, played.arrows(1), 2, reply=reply),
                0.6,
            )
        elif reply not in lines.threats and used:
            arrows = played.arrows(1, tuple(used))
            fault = claim(
                "fault.square_opened", [used[0], reply], arrows, reply=reply, disc=used[0]
            )
            motif = Motif.POISONED_MOVE if len(runs(position, lines.move)) > 1 else motif
        if _is_free(lines.after, reply) and position.empties >= _FEWEST_EMPTIES:
            fault = claim("fault.tempo", [reply], played.arrows(1), 2, reply=reply)
            motif, clarity = Motif.TEMPO, 0.45 if _reply_captures(lines) else 0.6

        def allows(line: Line) -> bool:
            return line.plays(lines.opponent, reply, within=4)

        if fault:
            yield Candidate(motif, reply, fault, remedy, clarity, test, allows)
    mine = with_turn(lines.after, lines.mover)
    if reply != better and better in mine.legal_moves and better not in played.board(2).legal_moves:
        routes = [run[-1] for run in runs(mine, better) if run[-1] in lines.after.flips(reply)]
        if routes and len(runs(mine, better)) == 1:
            arrows = played.arrows(1, tuple(routes))
            fault = claim(
                "fault.route_cut", [*routes, better], arrows, 2, reply=reply, disc=routes[0]
            )
            form = _worth_of_better(lines)
            remedy = claim(f"remedy.{form}", [better], lines.better.arrows(0))
            clarity = 0.76 if played.plays(lines.opponent, better, within=4) else 0.62
            clarity *= 0.7 if form == "now" else 1

            def misses(line: Line) -> bool:
                return not line.plays(lines.mover, better, within=5)

            test = either(moves_denied(), reply_denied(reply))
            yield Candidate(Motif.ACCESS, better, fault, remedy, clarity, test, misses)


def poisoned_reply(lines: Comparison) -> Iterator[Candidate]:
    """The better move spoils the reply that the opponent wants: it would flip on the outside."""
    reply = lines.reply
    if lines.position.empties < _FEWEST_EMPTIES or reply in corners(lines.size):
        return
    if not reply or reply not in lines.after_better.legal_moves:
        return
    clean, spoilt = lines.after.flips(reply), lines.after_better.flips(reply)
    poison = [disc for disc in _outer_flips(lines.after_better, reply) if disc not in clean]
    if poison and len(spoilt) > len(clean):
        fault = claim("fault.clean_reply", clean, (), 2, reply=reply, count=len(clean))
        remedy = claim("remedy.poison", [reply, *spoilt], reply=reply, count=len(spoilt))
        test = reply_denied(reply)
        yield Candidate(
            Motif.POISONED_MOVE, reply, fault, remedy, 0.36, test, lambda x: x.reply == reply
        )


def reserved_move(lines: Comparison) -> Iterator[Candidate]:
    """The move could have waited, since the opponent cannot play there, and another could not."""
    move, better, played = lines.move, lines.better, lines.played
    if not better.plays(lines.mover, move) or move in lines.threats:
        return
    later, urgent = better.moves.index(move), lines.better_move
    if any(move in moves_of(board, lines.opponent) for board in better.positions[1:later]):
        return
    if not (lines.reply and played.plays(lines.opponent, urgent, within=4)):
        return
    at = played.moves.index(urgent)
    if at == 1 and urgent not in lines.threats:
        return
    form, clarity = ("fault.reserve_spent", 0.64) if at == 1 else ("fault.reserve_answered", 0.55)
    if at == 1 and not _outer_flips(lines.after, urgent):
        form, clarity = "fault.reserve_spent_quiet", 0.76
    fault = claim(form, [urgent], (), at + 1, reply=lines.reply)
    remedy, test = claim("remedy.reserve", [move]), either(moves_denied(), reply_denied(urgent))

    def leaves_it(line: Line) -> bool:
        return line.plays(lines.opponent, urgent, within=at + 1)

    clarity *= 1 if later <= _SOON else 0.85
    yield Candidate(Motif.RESERVED_MOVE, move, fault, remedy, clarity, test, leaves_it)


def _worth_of_better(lines: Comparison) -> str:
    """Return the form that says why the better move's square is worth having."""
    position, better = lines.position, lines.better_move
    if all(map(position.color_at, neighbours(better, lines.size))):
        return "now_lone"
    if not _outer_flips(position, better):
        return "now_quiet"
    return "now_free" if _is_free(position, better) else "now"


def _lasts(lines: Comparison) -> float:
    """Return how far a count of moves can be trusted: fully, if the gap stays as play goes on."""

    def lead(line: Line) -> float:
        boards = (line.board(plies) for plies in (2, 3, 4, 5))
        return fmean(
            len(safe_moves(with_turn(board, lines.mover)))
            - len(safe_moves(with_turn(board, lines.opponent)))
            for board in boards
        )

    trust = min(1.0, max(0.6, 0.7 + 0.1 * (lead(lines.better) - lead(lines.played))))
    # A square that both sides want, or a capture on an edge, is more to the point.
    return trust * (0.82 if _reply_captures(lines) or lines.reply == lines.better_move else 1)


def _reply_captures(lines: Comparison) -> bool:
    flipped = lines.after.flips(lines.reply) if lines.reply else ()
    edges = edges_through(lines.reply, lines.size) if lines.reply else []
    return any(disc in edge for edge in edges for disc in flipped)


def _ring(square: Move, size: int) -> int:
    """Return how far a square lies from the nearest edge."""
    row, column = divmod(square.square, 8)
    return min(row, column, size - 1 - row, size - 1 - column)


def _outer_flips(position: Position, move: Move) -> Squares:
    after = position.play(move)
    return tuple(disc for disc in position.flips(move) if is_frontier(after, disc))


def _is_free(position: Position, move: Move) -> bool:
    """Return whether a move gives the other side no move that it did not have."""
    answers = placements(position.play(move))
    return bool(answers) and set(answers) <= set(moves_of(position, position.turn.opponent))


def _has_discs_to_play(position: Position) -> bool:
    """Under the Reversi rules a pass may come from an empty hand, which is no one's mistake."""
    return position.supply is None or all(position.supply)
