"""Choosing the reason to give."""

from collections.abc import Sequence
from typing import NamedTuple

from outflank.coach import facts
from outflank.coach.motifs import Motif
from outflank.coach.reasons import corners, edges, endgame, mobility
from outflank.coach.reasons.causes import LITTLE, Causes
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.coach.reasons.reason import Reason
from outflank.rules.move import Move

_FINDERS = (
    mobility.wipeout,
    corners.corner_lost,
    corners.corner_won,
    corners.risky_square,
    edges.growing,
    edges.attacked_edge,
    edges.wedge,
    edges.unbalanced_edge,
    mobility.replies,
    mobility.short_of_moves,
    mobility.wall,
    mobility.outside,
    mobility.access,
    mobility.poisoned_reply,
    mobility.reserved_move,
)
_FINDERS_IF_PROVEN = (
    endgame.parity,
    endgame.passes,
    endgame.swindle,
    endgame.discs_kept,
    endgame.discs_swept,
    endgame.total,
)
# A motif is the cause if most of the loss goes away without it. A part is better than no reason.
_MOST, _PART = 0.5, 0.33
_DOUBTFUL = 0.66
_SHOWN_PLIES = 4
# Any other idea convinces less when a corner soon changes hands and goes unmentioned.
_SOON, _BESIDE_THE_POINT = 5, 0.62
# A better move that breaks a rule muddles the lesson, and more so if it gives up a corner.
_EXCUSES = {"aside.safe": 0.95, "aside.diagonal": 0.85, "aside.can_wait": 0.95}
_WEAK_EXCUSE = 0.65
# These lose nothing by it: two are about breaking the rule, and one claims no idea.
_UNMUDDLED = ("remedy.stoner", "remedy.unbalanced", "remedy.close")
_SAID_ALREADY = {
    "aside.corner": ("remedy.corner", "remedy.other_corner"),
    "aside.last_move": ("remedy.odd",),
    "aside.safe": ("remedy.swindle",),
    "aside.trade": ("remedy.unbalanced",),
}


class Idea(NamedTuple):
    """Which reason was chosen. This and the two lines are all that it takes to word it.

    Attributes:
        square: What the reason is about.
        strength: From 0 to 100: how much of the loss it accounts for, and how plain it is.
    """

    motif: Motif | None
    square: Move | None = None
    strength: int = 0


def candidates(lines: Comparison) -> list[Candidate]:
    """Return each fault that the move has and the better one has not, the plainest first."""
    finders = (*_FINDERS, *(_FINDERS_IF_PROVEN if lines.is_proven else ()))
    found = [each for finder in finders for each in finder(lines)]
    at_stake = _corners_at_stake(lines)
    aside = corners.aside(lines)
    took_corner = lines.move in facts.corners(lines.size)
    excuse = _EXCUSES.get(aside.form, _WEAK_EXCUSE) if aside else _WEAK_EXCUSE if took_corner else 1
    plainest: dict[tuple[Motif, Move], Candidate] = {}
    for each in sorted(found, key=lambda each: -each.clarity):
        if each.shared_by(lines.played) and not each.shared_by(lines.better):
            clarity = each.clarity
            if each.remedy.form not in _UNMUDDLED:
                clarity *= excuse
                is_beside = at_stake and each.square not in at_stake and each.clarity < 1
                clarity *= _BESIDE_THE_POINT if is_beside else 1
            plainest.setdefault((each.motif, each.square), each._replace(clarity=clarity))
    return sorted(plainest.values(), key=lambda each: -each.clarity)


def strongest(
    proposed: Sequence[Candidate], causes: Causes, peers: Sequence[Line] = ()
) -> Idea | None:
    """Return the candidate that is best for its share of the loss and its clarity together.

    `peers` are the lines of the other good moves. A fault that one of them shares is no fault.
    """
    best, strength = None, 0.0
    for each in proposed:
        if each.clarity <= strength:
            break
        share = 0 if any(map(each.shared_by, peers)) else each.test(causes)
        # A broad test, such as turning every flip back, passes best; so clarity counts for more.
        merit = each.clarity * ((1 + share) / 2 if share >= _MOST else share * (share >= _PART))
        if merit > strength and _is_doubtful(each, causes):
            merit *= _DOUBTFUL
        if merit > strength:
            best, strength = each, merit
    return best and Idea(best.motif, best.square, round(100 * strength))


def _is_doubtful(candidate: Candidate, causes: Causes) -> bool:
    """Return whether a move with the fault does far better, or none without it does."""
    others = [
        (candidate.shared_by(Line(causes.position, line)), saved)
        for line, saved in causes.others.items()
    ]
    best_without = max((saved for has_it, saved in others if not has_it), default=1)
    return best_without < LITTLE or any(has_it and saved > _MOST for has_it, saved in others)


def worded(lines: Comparison, idea: Idea | None) -> Reason:
    """Return an idea's reason, or with no idea call the move a hard one.

    An idea that an earlier release chose may not be found again. Then the plainest stands in.
    """
    if idea and (found := candidates(lines)):
        same = (x for x in found if x.motif is idea.motif and idea.square in (None, x.square))
        return _reason(lines, next(same, found[0]))
    fault = claim("fault.hard", (), (), min(_SHOWN_PLIES, len(lines.played)))
    remedy = claim("remedy.hard", (), (), min(_SHOWN_PLIES, len(lines.better)))
    return Reason(lines.mover, lines.move, lines.better_move, None, fault, remedy)


def _reason(lines: Comparison, candidate: Candidate) -> Reason:
    """Return a candidate as a reason, with any word that its better move calls for."""
    motif, square, fault, remedy, *_ = candidate
    aside = corners.aside(lines)
    if not aside and lines.better_move in facts.corners(lines.size):
        aside = claim("aside.corner")
    if aside and remedy.form in _SAID_ALREADY.get(aside.form, ()):
        aside = None
    corner = square if candidate.wins_corner else None
    return Reason(lines.mover, lines.move, lines.better_move, motif, fault, remedy, corner, aside)


def _corners_at_stake(lines: Comparison) -> set[Move]:
    """Return the corners that the move soon loses, or fails to win, unlike the better one."""
    played, better = lines.played, lines.better
    lost = played.corners_won(lines.opponent, _SOON).keys() - better.corners_won(lines.opponent)
    missed = better.corners_won(lines.mover, _SOON).keys() - played.corners_won(lines.mover)
    beside = {facts.risky_squares(lines.position).get(lines.move), lines.reply}
    given = played.corners_won(lines.opponent).keys() & beside
    return lost | missed | (given - better.corners_won(lines.opponent, _SOON).keys())
