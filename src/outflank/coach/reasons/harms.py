"""A second word on the move: what else it lets happen, that the better move does not."""

from collections.abc import Iterator
from dataclasses import replace

from outflank.coach import facts
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import Candidate, Comparison, claim
from outflank.coach.reasons.reason import Claim
from outflank.coach.reasons.worth import TELLING, worths
from outflank.rules.move import Move

_FEW, _MANY_MORE = 5, 3  # moves
_FEWEST_TO_COUNT = 8  # empty squares
# For each fault or good point, the reply's good points that it has stated already.
_SAID_BY = {
    "row": "capture",
    "fault.edge_lost": "capture",
    "fault.edge_offered": "capture",
    "fault.fed": "row capture",
    "fault.growth": "row capture",
    "fault.hole_only": "wedge",
    "fault.hole_priced": "wedge",
    "fault.passes": "pass",
}


def with_harms(lines: Comparison, candidate: Candidate) -> Iterator[Candidate]:
    """Yield a candidate with each harm that its fault leaves unsaid."""
    fault, harms = candidate.fault, list(_x_square(lines, candidate))
    if lines.reply and fault.plies <= 2 and not (candidate.wins_corner or candidate.ends_game):
        harms += [*_gain(lines, fault, lines.reply), *_few_moves(lines, candidate)]
    for harm in harms:
        arrows = tuple(dict.fromkeys((*fault.arrows, *harm.arrows)))
        yield candidate._replace(fault=replace(fault, arrows=arrows), harm=harm)


def _x_square(lines: Comparison, candidate: Candidate) -> Iterator[Claim]:
    """Yield that the move is an X-square, if that costs its corner."""
    risky = facts.risky_squares(lines.position)
    corner = risky.get(lines.move)
    if not corner or lines.better_move in risky or corner in candidate.fault.named:
        return
    lost, anyway = (line.corners_won(lines.opponent) for line in (lines.played, lines.better))
    is_blamed = candidate.motif is not Motif.RESERVED_MOVE and corner in lost.keys() - anyway
    if is_blamed and facts.is_x_square(lines.move, corner):
        yield claim("harm.x_square", corner=corner)


def _gain(lines: Comparison, fault: Claim, reply: Move) -> Iterator[Claim]:
    """Yield a good point of the reply, if the better move allows none like it."""
    board = lines.after_better
    answers = {lines.better.reply, reply}.intersection(facts.placements(board))
    usual = {each.kind for answer in answers if answer for each in worths(board, answer)}
    said = {"corner", fault.worth, *_SAID_BY.get(fault.worth or fault.form, "").split()}
    gains = (each for each in worths(lines.after, reply) if each.kind not in {*usual, *said})
    if fault.said.get("reply") == reply:
        telling = TELLING if fault.worth else (*TELLING, "free")
        if gain := next((each for each in gains if each.kind in telling), None):
            yield claim("harm.also", reply=reply, worth=gain.text)
    elif fault.plies == 1 and lines.denial(reply) and (gain := next(gains, None)):
        yield claim("harm.reply", (), lines.played.arrows(1), reply=reply, worth=gain.text)


def _few_moves(lines: Comparison, candidate: Candidate) -> Iterator[Claim]:
    """Yield how few moves the reply leaves, if the fault has named it."""
    left, kept = (len(facts.placements(line.board(2))) for line in (lines.played, lines.better))
    is_short = 0 < left <= _FEW and kept >= left + _MANY_MORE
    is_named = candidate.fault.said.get("reply") == lines.reply
    is_apart = candidate.motif not in (Motif.MOBILITY, Motif.RESERVED_MOVE)
    if is_short and is_named and is_apart and lines.position.empties >= _FEWEST_TO_COUNT:
        yield claim("harm.few_moves", count=left)
