"""Reasons about the discs on the outside, which give the opponent moves."""

from collections.abc import Iterator

from outflank.coach.facts import Squares, edges_through, neighbours, outer_flips
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import at_most, either, fault_avoided, flips_denied
from outflank.coach.reasons.comparison import FEWEST_EMPTIES, Candidate, Comparison, Line, claim
from outflank.coach.reasons.mobility import DISCS_A_MOVE, lasts
from outflank.rules.move import Move


def wall(lines: Comparison) -> Iterator[Candidate]:
    """The move flips more discs on the outside."""
    position, move = lines.position, lines.move
    outer, fewer = outer_flips(position, move), outer_flips(position, lines.better_move)
    flips, less = lines.played.flipped, lines.better.flipped
    gap = len(outer) - len(fewer)
    if position.empties <= FEWEST_EMPTIES or gap < (1 if len(flips) >= len(less) + 2 else 2):
        return
    is_wall = all(set(neighbours(disc, lines.size)) & {move, *outer} for disc in outer)
    fault = claim("fault.wall", outer, flips=len(flips), count=len(outer))
    if len(outer) == len(flips):
        form = "fault.whole_wall" if gap > 2 and is_wall else "fault.outer_flips"
        fault = claim(form, outer, count=len(outer))
    elif len(outer) >= 3 and not is_wall:
        fault = claim("fault.some_outer", outer, flips=len(flips), count=len(outer))
    elif len(outer) < 3:
        fault = claim("fault.through_wall", flips, flips=len(flips), count=len(outer))
    remedy = claim("remedy.outer_flips", fewer, count=len(fewer))
    # One disc must not be called outside after one move, and inside after the other.
    if set(less) & set(outer) and len(less) < min(3, len(flips)):
        remedy = claim("remedy.flips", less, count=len(less))
    elif not fewer:
        if any(edges_through(disc, lines.size) for disc in less):
            return  # Nobody calls an edge disc an inner one, and taking it says more.
        remedy = claim("remedy.quiet", less, count=len(less))
    elif len(fewer) == len(less) < 3:
        remedy = claim("remedy.flips", less, count=len(less))
    as_loud = fault_avoided(lambda other: len(outer_flips(position, other)) >= len(outer) - 1)
    worth = DISCS_A_MOVE * (gap + max(0, len(flips) - len(less) - gap) / 2)
    test = at_most(worth, either(flips_denied(outer), as_loud, flips_denied(flips)))
    clarity = min(0.82, 0.3 + 0.08 * gap + 0.08 * (len(flips) - len(less)))
    clarity *= 0.7 if len(fewer) > 2 else 1

    def as_many(line: Line) -> bool:
        if fault.form == "fault.through_wall" and len(line.flipped) < len(flips) - 1:
            return False
        return len(outer_flips(position, line.moves[0])) >= len(outer) - (gap > 2)

    yield Candidate(Motif.QUIET_MOVES, move, fault, remedy, clarity * lasts(lines), test, as_many)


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
            0.52 if len(snug) <= 3 else 0.42,
            test,
            lambda line: len(room(line)) >= len(wide),
        )


def _ring(square: Move, size: int) -> int:
    """Return how far a square lies from the nearest edge."""
    row, column = divmod(square.square, 8)
    return min(row, column, size - 1 - row, size - 1 - column)
