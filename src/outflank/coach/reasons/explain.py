"""Choosing the reason to give."""

from collections.abc import Sequence
from typing import NamedTuple

from outflank.coach.motifs import Motif
from outflank.coach.reasons import corners, edges, endgame, mobility, replies, walls
from outflank.coach.reasons.asides import with_third_sentence
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.coach.reasons.reason import Reason
from outflank.coach.reasons.strength import chance, plainness, strength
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
    mobility.safe_replies,
    mobility.replies,
    mobility.opens_up,
    mobility.short_of_moves,
    walls.wall,
    walls.outside,
    replies.wanted_square,
    replies.square_left,
    replies.strong_reply,
    replies.route_cut,
    replies.spare_move,
)
_FINDERS_IF_PROVEN = (
    endgame.parity,
    endgame.passes,
    endgame.swindle,
    endgame.discs_swept,
    endgame.discs_won,
    endgame.total,
)
# A motif is no cause unless this share of the loss goes away without it.
_PART = 0.33
_SHOWN_PLIES = 4


class Idea(NamedTuple):
    """Which reason was chosen. This and the two lines are all that it takes to word it.

    Attributes:
        square: What the reason is about.
        strength: The chance, from 0 to 100, that it is the real cause and easy to follow.
    """

    motif: Motif | None
    square: Move | None = None
    strength: int = 0


def candidates(lines: Comparison, idea: Idea | None = None) -> list[Candidate]:
    """Return each fault that the move has and the better one has not, the plainest first.

    Given an idea, return only its own. That spares a stored review the rating of all the others.
    """
    finders = (*_FINDERS, *(_FINDERS_IF_PROVEN if lines.is_proven else ()))
    found = (each for finder in finders for each in finder(lines))
    if idea:
        found = (x for x in found if x.motif is idea.motif and idea.square in (None, x.square))
    differences = [x for x in found if x.shared_by(lines.played) and not x.shared_by(lines.better)]
    wordings = with_third_sentence(lines, differences)
    rated = (each._replace(odds=plainness(lines, each)) for each in wordings)
    plainest: dict[tuple[Motif, Move], Candidate] = {}
    for each in sorted(rated, key=lambda each: -each.odds):
        plainest.setdefault((each.motif, each.square), each)
    return list(plainest.values())


def strongest(
    proposed: Sequence[Candidate], causes: Causes, peers: Sequence[Line] = ()
) -> Idea | None:
    """Return the strongest of the candidates that pass their test of cause.

    `peers` are the lines of the other good moves. A fault that one of them shares is no fault.
    """
    best, highest = None, 0.0
    for each in proposed:
        if chance(each.odds) <= highest:
            break
        share = 0 if any(map(each.shared_by, peers)) else each.test(causes)
        if share >= _PART and (merit := strength(each, share, causes)) > highest:
            best, highest = each, merit
    return best and Idea(best.motif, best.square, round(100 * highest))


def worded(lines: Comparison, idea: Idea | None) -> Reason:
    """Return an idea's reason, or with no idea call the move a hard one.

    An idea that an earlier release chose may not be found again. Then the plainest stands in.
    """
    about = lines.mover, lines.move, lines.better_move
    if idea and (found := candidates(lines, idea) or candidates(lines)):
        chosen = found[0]
        corner = chosen.square if chosen.wins_corner else None
        return Reason(
            *about, chosen.motif, chosen.fault, chosen.remedy, corner, chosen.aside, chosen.harm
        )
    fault = claim("fault.hard", (), (), min(_SHOWN_PLIES, len(lines.played)))
    remedy = claim("remedy.hard", (), (), min(_SHOWN_PLIES, len(lines.better)))
    return Reason(*about, None, fault, remedy)
