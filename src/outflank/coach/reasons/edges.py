"""Reasons about edges: growing from a corner, attacks, wedges and the unbalanced edge."""

from collections.abc import Iterator
from functools import partial

from outflank.coach.facts import (
    Squares,
    diagonal,
    edge_flips,
    edges,
    edges_through,
    is_hole,
    is_wedge,
    moves_of,
    placements,
    row_from_corner,
    unbalanced_edges,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import at_most, corner_denied, either, moves_denied, reply_denied
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.coach.reasons.corner_fights import reaches_along
from outflank.coach.reasons.reason import Claim
from outflank.coach.reasons.replies import taken_first
from outflank.rules.color import Color
from outflank.rules.move import Move

_SOON = 8  # moves
_DISCS_A_STABLE_DISC = 5  # the most that one is taken to be worth


def growing(lines: Comparison) -> Iterator[Candidate]:
    """A side extends the row of discs that starts at its corner."""
    position, better, reply = lines.position, lines.better_move, lines.reply
    if (row := row_from_corner(position, better)) and not row_from_corner(position, lines.move):
        gained = [disc for disc in row if position.color_at(disc) is not lines.mover]
        remedy = claim("remedy.grow", row, corner=row[0], count=len(row))
        test = moves_denied(lambda move: bool(row_from_corner(position, move)))
        test = at_most(_DISCS_A_STABLE_DISC * (len(gained) + 1), test)
        fault, clarity = _missed(lines, "missed.growth", row[:1], corner=row[0])
        clarity *= 0.9 if len(gained) > 1 else 0.75
        missed_by = partial(_lacks, lines.mover, (better,))
        yield Candidate(Motif.GROWING, better, fault, remedy, clarity, test, missed_by)
    if reply and (row := row_from_corner(lines.after, reply)):
        gained = [disc for disc in row if lines.after.color_at(disc) is not lines.opponent]
        form = "fault.fed" if lines.move in row else "fault.growth"
        said = {"reply": reply, "corner": row[0]}
        fault = claim(form, row, (), 2, count=len(row), **said)
        if stopped := lines.denial(reply) or _edge_kept(lines, reply):
            shared_by = partial(_holds, lines.opponent, tuple(gained))
            clarity = 0.88 if len(gained) > 2 else 0.78 if len(gained) > 1 else 0.62
            test = at_most(_DISCS_A_STABLE_DISC * (len(gained) + 1), reply_denied(reply))
            yield Candidate(Motif.GROWING, reply, fault, stopped, clarity, test, shared_by)


def attacked_edge(lines: Comparison) -> Iterator[Candidate]:
    """Discs on an edge can be taken along it."""
    better, reply, motif = lines.better_move, lines.reply, Motif.ATTACKED_EDGE
    for edge in edges(lines.size).values():
        inner = edge[1:-1]
        taken = reaches_along(lines.position, lines.mover, better, edge) if better in inner else ()
        lost = reaches_along(lines.after, lines.opponent, reply, edge) if reply in inner else ()
        arrows = lines.better.arrows(0, taken)
        is_kept = all(lines.played.board(3).color_at(disc) is lines.opponent for disc in lost)
        must_pass = lost == (lines.move,) and not placements(lines.played.board(2))
        if reply and lost and is_kept and not must_pass:
            played = lines.played.arrows(1, lost)
            fault = claim("fault.edge_lost", lost, played, 2, reply=reply, count=len(lost))
            remedy = lines.denial(reply) or _edge_kept(lines, reply)
            if lines.move in lost:
                fault = claim("fault.edge_offered", lost, played, 2, reply=reply, count=len(lost))
                board = lines.after_better
                is_safe = not any(reaches_along(board, lines.opponent, x, edge) for x in edge)
                if remedy and is_safe and better not in edge:
                    remedy = claim("remedy.off_edge")
            if taken and played[0].start in taken:
                remedy = claim("remedy.attacker", taken, arrows, disc=played[0].start)
            if remedy:
                clarity = (0.85 if len(lost) > 1 else 0.76) + 0.12 * bool(taken)
                shared_by = partial(_takes, reply, lost)
                if lines.move in lost:
                    shared_by = partial(_is_taken, reply, lost)
                yield Candidate(
                    motif, reply, fault, remedy, clarity, reply_denied(reply), shared_by
                )
        if taken and _holds(lines.mover, taken, lines.better):
            fault, clarity = _missed(lines, "missed.edge_discs", taken)
            remedy = claim("remedy.capture", taken, arrows, count=len(taken))
            clarity *= 0.8 if len(taken) > 1 else 0.68
            missed_by = partial(_lacks, lines.mover, taken)
            yield Candidate(motif, better, fault, remedy, clarity, moves_denied(), missed_by)


def wedge(lines: Comparison) -> Iterator[Candidate]:
    """A disc goes into a hole between two of the other side's edge discs."""
    better, played = lines.better_move, lines.played
    if is_wedge(lines.position, better):
        fault, clarity = _missed(lines, "missed.hole", (better,))
        remedy = claim("remedy.wedge_in", _around(better, lines.size))
        test, missed_by = moves_denied(), partial(_lacks, lines.mover, (better,))
        yield Candidate(Motif.WEDGE, better, fault, remedy, 0.7 * clarity, test, missed_by)
    for at in played.turns(lines.opponent, within=4):
        hole = played.moves[at]
        if not (is_hole(lines.after, hole, lines.mover) and is_wedge(played.positions[at], hole)):
            continue
        squares, is_new = _around(hole, lines.size), not is_hole(lines.position, hole, lines.mover)
        fault = claim("fault.hole_only", squares, (), at + 1, reply=hole)
        stopped = (
            claim("remedy.no_hole", squares) if is_new and hole != better else lines.denial(hole)
        )
        if stopped and not (is_new and is_hole(lines.after_better, hole, lines.mover)):
            ends = edges_through(hole, lines.size)[0][:: lines.size - 1]
            lost = (x for x in ends if played.plays(lines.opponent, x))
            if price := next(
                (x for x in lost if x not in lines.better.corners_won(lines.opponent)), None
            ):
                fault = claim(
                    "fault.hole_priced", [*squares, price], (), at + 1, reply=hole, price=price
                )
            test = either(reply_denied(hole), *(corner_denied(x, lines.opponent) for x in ends))
            clarity, shared_by = 0.66 if at == 1 else 0.5, partial(_wedges, lines.opponent, hole)
            yield Candidate(Motif.WEDGE, hole, fault, stopped, clarity, test, shared_by)


def unbalanced_edge(lines: Comparison) -> Iterator[Candidate]:
    """An edge of five, which an X-square attacks: taking that corner allows a wedge."""
    motif, better = Motif.UNBALANCED_EDGE, lines.better_move
    for edge in unbalanced_edges(lines.position, lines.opponent):
        if better == diagonal(edge[0], lines.size)[0]:
            fault = claim("missed.unbalanced", edge[2:-1])
            said = {"corner": edge[0], "hole": edge[1], "other": edge[-1]}
            remedy = claim("remedy.unbalanced", edge[:2] + edge[-1:], **said)
            missed_by = partial(_lacks, lines.mover, (better,))
            yield Candidate(motif, better, fault, remedy, 0.5, moves_denied(), missed_by)
    for edge in unbalanced_edges(lines.after, lines.mover):
        x_square = diagonal(edge[0], lines.size)[0]
        if lines.move in edge and lines.played.plays(lines.opponent, x_square, within=6):
            at = lines.played.moves.index(x_square)
            fault = claim("fault.unbalanced", edge[2:-1], reply=x_square, hole=edge[1])
            remedy, test = claim("remedy.balanced"), corner_denied(edge[-1], lines.opponent)
            shared_by = partial(_is_unbalanced, edge)
            clarity = 0.5 if at == 1 else 0.42
            yield Candidate(motif, x_square, fault, remedy, clarity, test, shared_by)


def _missed(lines: Comparison, form: str, lit: Squares, **said: Move) -> tuple[Claim, float]:
    """Say that the better move is passed up, which is plainest if the reply takes it away."""
    better, reply = lines.better_move, lines.reply
    if reply == better:
        return taken_first(lines), 1.0
    was_open = better in moves_of(lines.after, lines.mover)
    if reply and was_open and better not in lines.played.positions[2].legal_moves:
        return claim("missed.square_cut", [better], lines.played.arrows(1), 2, reply=reply), 0.95
    if lines.played.plays(lines.opponent, better, within=4):
        return claim("missed.square_left", [better], (), 4), 0.85
    return claim(form, lit, **said), 0.75


def _edge_kept(lines: Comparison, reply: Move) -> Claim | None:
    """Say that after the better move a reply would take nothing along its edge, if that is so."""
    [edge] = edges_through(reply, lines.size)
    if reaches_along(lines.after_better, lines.opponent, reply, edge):
        return None
    if not reaches_along(lines.after, lines.opponent, reply, edge):
        return None
    return claim("remedy.edge_kept", [reply], reply=reply)


def _holds(side: Color, discs: Squares, line: Line) -> bool:
    """Return whether a side has all of some squares, a few moves into a line."""
    return all(line.board(_SOON).color_at(disc) is side for disc in discs)


def _takes(reply: Move, discs: Squares, line: Line) -> bool:
    """Return whether the opponent can take some discs by a move at once, or soon does."""
    boards = [line.after] if reply in line.after.legal_moves else []
    if line.plays(line.after.turn, reply, _SOON):
        boards.append(line.positions[line.moves.index(reply)])
    return any(set(discs) <= set(board.flips(reply)) for board in boards)


def _is_taken(reply: Move, discs: Squares, line: Line) -> bool:
    """Return whether a line's first disc is taken at once along any edge, or those discs are."""
    taken = edge_flips(line.after, line.reply) if line.reply else ()
    return line.moves[0] in taken or _takes(reply, discs, line)


def _lacks(side: Color, discs: Squares, line: Line) -> bool:
    return not _holds(side, discs, line)


def _wedges(side: Color, hole: Move, line: Line) -> bool:
    return line.plays(side, hole, _SOON) and is_wedge(line.positions[line.moves.index(hole)], hole)


def _is_unbalanced(edge: Squares, line: Line) -> bool:
    ways = (unbalanced_edges(line.board(plies), line.positions[0].turn) for plies in (1, 3, 5))
    return any(edge in found or edge[::-1] in found for found in ways)


def _around(hole: Move, size: int) -> Squares:
    [edge] = edges_through(hole, size)
    return edge[edge.index(hole) - 1 : edge.index(hole) + 2]
