"""A last word on the better move: why it may break a rule of the course, or what else it does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from outflank.coach import facts
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import FEWEST_EMPTIES, Candidate, Comparison, claim
from outflank.coach.reasons.reason import Claim
from outflank.coach.reasons.worth import advantage
from outflank.rules.move import Move

_A_WHILE = 3  # moves
# For each aside, the remedies that have made its point already.
_SAID_BY = {
    "can_wait": "reserve in_hand in_hand_worth",
    "corner": "corner corner_and_edge corner_first other_corner in_hand_worth",
    "diagonal": "first_same unbalanced",
    "last_move": "odd",
    "safe": "unbalanced swindle corner_put_off",
    "trade": "unbalanced",
    "wedge": "unbalanced",
    "worth": """attack attacker capture first_same flips grow inside modest outer_flips quiet
        wedge wedge_in""",
}
_BARE = """anchor away corner_avoided corner_kept corner_put_off denied edge_kept first now
    off_edge unflipped"""
# These say that a corner is saved, and not how.
_UNEXPLAINED = ("corner_kept", "corner_put_off")
# These good points are worth a sentence beside any reason.
_TELLING = ("row", "capture", "wedge")
_COUNTS = (Motif.QUIET_MOVES, Motif.MOBILITY)
_COUNTED_OUT = (Motif.COUNTING, Motif.PARITY, Motif.SWINDLE, Motif.CLOSED_REGION)


def with_asides(lines: Comparison, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yield each candidate with the aside that it needs, or that adds most to it."""
    needed = _excuse(lines)
    if not needed and lines.better_move in facts.corners(lines.size):
        needed = claim("aside.corner")
    offered = [needed, *_merits(lines)] if needed else _merits(lines)
    for each in candidates:
        remedy = each.remedy
        # A corner or a count is reason enough, if the remedy says how.
        is_enough = each.wins_corner or (each.motif in _COUNTED_OUT and not is_bare(remedy))
        aside = next((x for x in offered if not _repeats(x, each)), None)
        if aside and (aside.form, remedy.form) == ("aside.last_move_offered", "remedy.odd"):
            aside = replace(aside, form="aside.offered")
        is_telling = aside and aside.worth in _TELLING
        is_needed = needed and not _repeats(needed, each)
        if aside and (is_needed or is_telling or not is_enough or _name(remedy) in _UNEXPLAINED):
            lit = (*remedy.squares, *aside.squares) if is_bare(remedy) else remedy.squares
            yield each._replace(remedy=replace(remedy, squares=lit), aside=aside)
        else:
            yield each


def is_bare(remedy: Claim) -> bool:
    """Return whether a remedy says only what the better move prevents."""
    return _name(remedy) in _BARE.split()


def _repeats(aside: Claim, candidate: Candidate) -> bool:
    """Return whether a reason has made an aside's point already."""
    topic, remedy = _name(aside), candidate.remedy
    if topic == "worth" and aside.worth in _TELLING and candidate.motif in _COUNTS:
        return bool(remedy.worth)
    if aside.worth == "free" and _name(remedy) in ("free", "opens_none", "tempo"):
        return True
    if _name(remedy) in _SAID_BY.get(topic, "").split():
        return True
    if topic == "spare":
        return candidate.motif is Motif.RESERVED_MOVE
    if topic == "fewer":
        return candidate.motif is Motif.MOBILITY or candidate.fault.form == "fault.opens"
    if topic == "safe":
        return remedy.form == "remedy.corner_kept" and remedy.said == aside.said
    return bool(remedy.worth) and topic in ("worth", remedy.worth)


def _name(claim: Claim) -> str:
    return claim.form.partition(".")[2]


def _excuse(lines: Comparison) -> Claim | None:
    """Return why the better move is right although it offers a corner, or leaves one untaken."""
    move, better, opponent = lines.better_move, lines.better, lines.opponent
    opened = (x for x in lines.opened_by(move) if x in facts.corners(lines.size))
    is_row = facts.row_from_corner(lines.position, move)
    beside = None if is_row else facts.risky_squares(lines.position).get(move)
    offered = next(opened, None)
    if not offered and lines.move in better.corners_won(lines.mover):
        return claim("aside.can_wait", [lines.move])
    if not (corner := offered or beside):
        return None
    said, is_open = partial(claim, corner=corner), corner in better.after.legal_moves
    region = next(region for region in facts.regions(lines.position) if move in region)
    is_last = lines.is_proven and len(region) == 3 and better.plays_last(lines.mover, region)
    if not is_open and (held := facts.held_diagonal(lines.position, move)):
        return said("aside.diagonal", held)
    if corner == beside and is_last:
        return said("aside.last_move_offered" if is_open else "aside.last_move", region)
    if not is_open:
        return said("aside.safe")
    if hole := _hole_beside(lines, corner):
        return said("aside.wedge", [corner, hole], hole=hole)
    won = better.corners_won(lines.mover, _A_WHILE + 1).keys()
    gained = won - lines.played.corners_won(lines.mover)
    if gained and better.plays(opponent, corner):
        return said("aside.trade", other=min(gained))
    if better.plays(opponent, corner) and lines.played.plays(opponent, corner):
        return said("aside.lost_anyway")
    if corner not in better.corners_won(opponent):
        return said("aside.declined")
    return said("aside.sacrifice" if facts.safe_moves(lines.position) else "aside.no_choice")


def _merits(lines: Comparison) -> list[Claim]:
    """Return what else speaks for the better move, the most telling first."""
    position, reply, found = lines.position, lines.reply, []
    is_taken = reply and lines.move in lines.after.flips(reply)
    is_plain = lines.move not in (*facts.corners(lines.size), *facts.risky_squares(position))
    if lines.can_wait and is_plain and not is_taken:
        found.append(claim("aside.spare", [lines.move]))
    many, few = facts.placements(lines.after), facts.placements(lines.after_better)
    if few and len(many) >= len(few) + 2 and position.empties >= FEWEST_EMPTIES:
        found.append(claim("aside.fewer", count=len(few), many=len(many)))
    if worth := advantage(position, lines.better_move, lines.move):
        place = len(found) if worth.kind in ("single", "lone") else 0
        found.insert(place, claim("aside.worth", worth.squares, worth=worth.text))
    return found


def _hole_beside(lines: Comparison, corner: Move) -> Move | None:
    """Return the hole that the mover gets on an edge, if the opponent takes an offered corner."""
    better = lines.better
    board, is_taken = better.after.play(corner), better.plays(lines.opponent, corner)
    beside = (x for x in facts.neighbours(corner, lines.size) if x in board.legal_moves)
    holes = (x for x in beside if facts.is_wedge(board, x))
    return next((x for x in holes if not is_taken or better.plays(lines.mover, x)), None)
