"""Choosing the reason to give."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from outflank.coach import facts
from outflank.coach.motifs import Habit
from outflank.coach.reasons import corners, edges, endgame, mobility
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Candidate, Comparison
from outflank.coach.reasons.reason import Reason
from outflank.rules.move import Move

_FINDERS: tuple[Callable[[Comparison], Iterator[Candidate]], ...] = (
    mobility.wipeout,
    corners.free_corner,
    corners.corner_opened,
    corners.corner_threat,
    corners.risky_square,
    corners.corner_lost,
    corners.corner_won,
    corners.diagonal_taken,
    edges.growing,
    edges.attacked_edge,
    edges.corner_threatened,
    edges.wedge,
    edges.unbalanced_edge,
    mobility.few_replies,
    mobility.short_of_moves,
    mobility.loud_move,
    mobility.quiet_move,
    mobility.tempo,
    mobility.access,
    mobility.poisoned_reply,
    mobility.reserved_move,
    endgame.parity,
    endgame.closed_region,
    endgame.swindle,
    endgame.counting,
)
# A motif is the cause if at least this share of the loss goes away without it.
_MOST = 0.5
_SHOWN_PLIES = 4
# A count of moves convinces less when a corner is at stake and goes unmentioned.
_BESIDE_THE_POINT = 0.75


def candidates(lines: Comparison) -> list[Candidate]:
    """Return every reason that is true of the lines, the plainest first."""
    found = (each for finder in _FINDERS for each in finder(lines) if each.clarity > 0)
    if any(_risks_a_corner(lines, move) for move in (lines.move, lines.best_move)):
        found = (
            each._replace(clarity=each.clarity * _BESIDE_THE_POINT)
            if each.reason.habit is Habit.MOBILITY and each.clarity < 1
            else each
            for each in found
        )
    return sorted(found, key=lambda each: -each.clarity)


def _risks_a_corner(lines: Comparison, move: Move) -> bool:
    corner = facts.risky_squares(lines.position).get(move)
    opens_one = not set(lines.opened_by(move)).isdisjoint(facts.corners(lines.size))
    return opens_one or bool(corner and facts.is_x_square(move, corner))


def strongest(proposed: list[Candidate], causes: Causes | None) -> Reason | None:
    """Return the candidate that is best for its share of the loss and its clarity together.

    With no `causes` nothing can be tested, and the plainest is taken on trust.
    """
    best, strength = None, 0.0
    for reason, clarity, test in proposed:
        if clarity <= strength:
            break
        share = test(causes) if causes else _MOST
        # A broad test, such as turning every flip back, passes best; so clarity counts for more.
        if share >= _MOST and (merit := clarity * (1 + share) / 2) > strength:
            best, strength = reason, merit
    return best and replace(best, strength=round(100 * strength))


def explain(lines: Comparison, causes: Causes | None) -> Reason:
    """Return why the move is worse than the best one, or say that it is a hard one."""
    if reason := strongest(candidates(lines), causes):
        return reason
    plies = min(_SHOWN_PLIES, len(lines.played))
    arrows = lines.played.arrows(1) if lines.reply else ()
    return lines.fault("hard", [lines.best_move], arrows, plies, best=lines.best_move)
