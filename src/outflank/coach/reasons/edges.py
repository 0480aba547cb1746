"""Reasons about edges: growing from a corner, attacks, wedges and the unbalanced edge."""

from collections.abc import Iterator

from outflank.coach.facts import (
    Squares,
    diagonal,
    edges,
    edges_through,
    is_hole,
    is_wedge,
    moves_of,
    row_from_corner,
    runs,
    unbalanced_edges,
    with_turn,
)
from outflank.coach.reasons.causes import (
    Causes,
    corner_denied,
    either,
    moves_denied,
    reply_denied,
)
from outflank.coach.reasons.comparison import Candidate, Comparison
from outflank.coach.reasons.corner_fights import reaches_along, threat_on
from outflank.coach.reasons.reason import arrows_of
from outflank.rules.move import Move


def growing(lines: Comparison) -> Iterator[Candidate]:
    """A side extends the row of discs that starts at its corner."""
    position = lines.position
    if (row := row_from_corner(position, lines.best_move)) and not row_from_corner(
        position, lines.move
    ):
        form = "growing.grow_first" if lines.reply == lines.best_move else "growing.grow"
        reason = lines.merit(form, row, lines.best.arrows(0, row), corner=row[0])
        test = moves_denied(lambda move: bool(row_from_corner(position, move)))
        # Among the last few squares, nearly every edge move joins a corner.
        clarity = 0.6 if position.empties <= 8 else 0.85 if "first" in form else 0.75
        # If the move played can wait for it, growing is not what was lost.
        if later := lines.played.plays(lines.mover, lines.best_move):
            clarity -= 0.3 if later < 5 else 0.2
        yield Candidate(reason, clarity, test)
    if lines.reply and (row := row_from_corner(lines.after, lines.reply)):
        taken = [disc for disc in lines.after.flips(lines.reply) if disc in row]
        if lines.reply in lines.best.moves[1:2]:
            return
        arrows, named = lines.played.arrows(1, row), {"reply": lines.reply, "corner": row[0]}
        if lines.reply == lines.best_move and lines.reply in lines.threats:
            reason = lines.merit("growing.block", row, lines.best.arrows(0), corner=row[0])
            yield Candidate(reason, 0.8, reply_denied(lines.reply))
        elif lines.move in taken:
            reason = lines.fault("growing.fed", row, arrows, 2, **named)
            yield Candidate(reason, 0.85, reply_denied(lines.reply))
        elif lines.reply not in lines.after_best.legal_moves:
            reason = lines.fault("growing.allowed", row, arrows, 2, **named)
            yield Candidate(reason, 0.75, reply_denied(lines.reply))


def attacked_edge(lines: Comparison) -> Iterator[Candidate]:
    """Discs on an edge can be taken along it."""
    position, best, reply = lines.position, lines.best_move, lines.reply
    for edge in edges(lines.size).values():
        captured = reaches_along(position, lines.mover, best, edge) if best in edge[1:-1] else ()
        threats = [
            square
            for square in edge[1:-1]
            if reaches_along(position, lines.opponent, square, edge)
            and reaches_along(lines.after, lines.opponent, square, edge)
            and not reaches_along(lines.after_best, lines.opponent, square, edge)
        ]
        threat = with_turn(position, lines.opponent)
        attacks = [run for square in threats for run in runs(threat, square) if run[-1] in captured]
        if attack := next((run for run in attacks if run[0] in edge), None):
            *mine, attacker = attack
            target = next(square for square in threats if attack in runs(threat, square))
            arrows = arrows_of(threat, target, attack) + lines.best.arrows(0, captured)
            form = "attacked_edge.take"
            reason = lines.merit(form, [*captured, *mine], arrows, disc=attacker, count=len(mine))
            carried_out = _falls(lines, threats, mine)
            test = either(Causes.without_moves, reply_denied(*threats))
            yield Candidate(reason, 0.92 if carried_out else 0.45, test)
        elif captured and not any(
            reaches_along(lines.after_best, lines.opponent, s, edge) for s in edge
        ):
            arrows = lines.best.arrows(0, captured)
            reason = lines.merit("attacked_edge.capture", captured, arrows, count=len(captured))
            yield Candidate(reason, 0.7, Causes.without_moves)
        if (
            reply
            and reply in edge[1:-1]
            and not reaches_along(lines.after_best, lines.opponent, reply, edge)
        ):
            lost = reaches_along(lines.after, lines.opponent, reply, edge)
            kept = all(lines.played.positions[:4][-1].color_at(d) is lines.opponent for d in lost)
            if lost and kept:
                arrows = lines.played.arrows(1, lost)
                form = "attacked_edge.lost"
                reason = lines.fault(form, lost, arrows, 2, reply=reply, count=len(lost))
                yield Candidate(reason, 0.8 if len(lost) > 1 else 0.72, reply_denied(reply))


def corner_threatened(lines: Comparison) -> Iterator[Candidate]:
    """The best move attacks an edge, and so threatens the corner at its end."""
    best, after = lines.best_move, lines.after_best
    for edge in (edge for edge in edges(lines.size).values() if best in edge[1:-1]):
        for corner in (edge[0], edge[-1]):
            attacked = reaches_along(after, lines.mover, corner, edge)
            is_new = corner not in (
                *lines.position.legal_moves,
                *moves_of(lines.after, lines.mover),
            )
            if attacked and is_new and lines.best.player_of(corner) is not lines.opponent:
                form, arrows = "attacked_edge.threatens", threat_on(after, lines.mover, corner)
                reason = lines.merit(form, [*attacked, corner], arrows, corner=corner)
                yield Candidate(reason, 0.72, corner_denied(corner, lines.mover))


def wedge(lines: Comparison) -> Iterator[Candidate]:
    """A disc goes into a hole between two of the other side's edge discs."""
    position, best = lines.position, lines.best_move
    if is_wedge(position, best):
        reason = lines.merit("wedge.play", _around(best, lines.size), lines.best.arrows(0))
        yield Candidate(reason, 0.75 * lines.played.unlike(lines.mover, best), Causes.without_moves)
    for at in lines.played.turns(lines.opponent, within=4):
        hole = lines.played.moves[at]
        if not (
            is_hole(lines.after, hole, lines.mover) and is_wedge(lines.played.positions[at], hole)
        ):
            continue
        squares, arrows = _around(hole, lines.size), lines.played.arrows(at)
        if hole == best and is_hole(position, hole, lines.mover):
            reason = lines.merit("wedge.fill", squares, lines.best.arrows(0))
            yield Candidate(reason, 0.8, either(Causes.without_moves, reply_denied(hole)))
        elif not is_hole(position, hole, lines.mover):
            [edge] = edges_through(hole, lines.size)
            ends = [end for end in (edge[0], edge[-1]) if not lines.after.color_at(end)]
            tests = (corner_denied(end, lines.opponent) for end in ends)
            reason = lines.fault("wedge.hole_only", squares, arrows, at + 1, hole=hole)
            clarity = (0.8 if at == 1 else 0.65) * lines.best.unlike(lines.opponent, hole)
            yield Candidate(reason, clarity, either(reply_denied(hole), *tests))


def unbalanced_edge(lines: Comparison) -> Iterator[Candidate]:
    """An edge of five, which an X-square attacks: taking that corner allows a wedge."""
    for edge in unbalanced_edges(lines.position, lines.opponent):
        if lines.best_move == diagonal(edge[0], lines.size)[0]:
            squares = [*edge[1:-1], edge[-1]]
            reason = lines.merit("unbalanced_edge.attack", squares, corner=edge[0], hole=edge[1])
            clarity = 0.8 * lines.played.unlike(lines.mover, lines.best_move)
            yield Candidate(reason, clarity, Causes.without_moves)
    for edge in unbalanced_edges(lines.after, lines.mover):
        if lines.played.player_of(edge[-1]) is lines.mover:  # The line would belie the warning.
            continue
        x_square = diagonal(edge[0], lines.size)[0]
        attack = lines.played.plays(lines.opponent, x_square, within=6)
        test = corner_denied(edge[-1], lines.opponent)
        if lines.move in edge:
            arrows = lines.played.arrows(attack) if attack else ()
            plies = attack + 1 if attack else 1
            form = "unbalanced_edge.made"
            reason = lines.fault(form, edge[1:], arrows, plies, hole=edge[1], corner=edge[-1])
            yield Candidate(reason, 0.7 if attack else 0.42, test)
        elif attack == 1 and x_square not in lines.after_best.legal_moves:
            arrows = lines.played.arrows(1)
            form = "unbalanced_edge.attacked"
            reason = lines.fault(form, edge[1:], arrows, 2, reply=x_square, hole=edge[1])
            yield Candidate(reason, 0.7, either(test, reply_denied(x_square)))


def _falls(lines: Comparison, threats: list[Move], discs: list[Move]) -> bool:
    """Return whether the opponent soon carries a threat out, and keeps the discs that it takes."""
    for at in lines.played.turns(lines.opponent, within=4):
        if lines.played.moves[at] in threats:
            later = lines.played.positions[: at + 3][-1]
            return all(later.color_at(disc) is lines.opponent for disc in discs)
    return False


def _around(hole: Move, size: int) -> Squares:
    [edge] = edges_through(hole, size)
    return edge[edge.index(hole) - 1 : edge.index(hole) + 2]
