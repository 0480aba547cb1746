"""A last word on the better move: why it may break a rule of the course, or what else it does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from outflank.coach import facts
from outflank.coach.motifs import Motif
from outflank.coach.reasons.comparison import FEWEST_EMPTIES, Candidate, Comparison, claim
from outflank.coach.reasons.harms import with_harms
from outflank.coach.reasons.reason import Claim
from outflank.coach.reasons.worth import TELLING
from outflank.rules.move import Move

_A_WHILE = 3  # moves
# For each aside, the remedies that have made its point already.
_SAID_BY = {
    "can_wait": "reserve in_hand in_hand_worth",
    "corner": "corner corner_and_edge corner_first other_corner in_hand_worth",
    "diagonal": "unbalanced",
    "last_move": "odd",
    "safe": "unbalanced swindle corner_put_off",
    "trade": "unbalanced",
    "wedge": "unbalanced",
    "worth": """attack attacker capture flips grow inside modest outer_flips quiet
        wedge wedge_in""",
}
_BARE = """anchor away corner_avoided corner_kept corner_put_off denied edge_kept first now
    off_edge unflipped"""
_COUNTS = (Motif.QUIET_MOVES, Motif.MOBILITY)


def with_third_sentence(lines: Comparison, candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Yield each candidate with the aside that it needs, or else bare and with each that fits."""
    needed = _excuse(lines)
    if not needed and lines.is_corner_free:
        needed = claim("aside.corner")
    offered = list(_merits(lines))
    for each in candidates:
        if needed and not _repeats(needed, each):
            yield _with(each, needed)
            merits = (x for x in offered if x.worth and not _repeats(x, each))
            if needed.form == "aside.safe" and (merit := next(merits, None)):
                said = {**needed.said, **merit.said}
                yield _with(each, replace(merit, form="aside.safe_worth", said=said))
            continue
        yield each
        yield from with_harms(lines, each)
        yield from (_with(each, aside) for aside in offered if not _repeats(aside, each))


def _with(candidate: Candidate, aside: Claim) -> Candidate:
    remedy = candidate.remedy
    if (aside.form, remedy.form) == ("aside.last_move_offered", "remedy.odd"):
        aside = replace(aside, form="aside.offered")
    lit = dict.fromkeys((*remedy.squares, *(aside.squares if _is_bare(remedy) else ())))
    return candidate._replace(remedy=replace(remedy, squares=tuple(lit)), aside=aside)


def _is_bare(remedy: Claim) -> bool:
    """Return whether a remedy says only what the better move prevents."""
    return _name(remedy) in _BARE.split()


def _repeats(aside: Claim, candidate: Candidate) -> bool:
    """Return whether a reason has made an aside's point already."""
    topic, remedy = _name(aside), candidate.remedy
    if topic == "worth" and aside.worth in TELLING and candidate.motif in _COUNTS:
        return bool(remedy.worth)
    if aside.worth == "free" and _name(remedy) in ("free", "opens_none"):
        return True
    if _name(remedy) in _SAID_BY.get(topic, "").split():
        return True
    if topic in ("spare", "both"):
        is_harmful = candidate.wins_corner or candidate.fault.worth in TELLING
        return is_harmful or candidate.motif in (Motif.RESERVED_MOVE, Motif.WEDGE)
    if topic == "fewer_flips":
        is_told = candidate.motif is Motif.QUIET_MOVES or candidate.fault.form == "fault.greedy"
        return is_told or candidate.wins_corner or bool(remedy.worth)
    if aside.worth == "pass" and candidate.motif is Motif.MOBILITY:
        return True
    if topic == "fewer":
        return candidate.motif is Motif.MOBILITY or "total" in candidate.fault.said
    if topic == "safe":
        return remedy.form == "remedy.corner_kept" and remedy.said == aside.said
    if aside.worth == "lone" and (candidate.fault.worth == "lone" or _name(remedy) == "odd"):
        return True
    if topic == "worth" and remedy.worth:
        return remedy.worth in (aside.worth, "row") or aside.worth not in TELLING
    return topic == remedy.worth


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
    gained = won - {*lines.played.corners_won(lines.mover), *lines.position.legal_moves}
    if gained and better.plays(opponent, corner):
        return said("aside.trade", other=min(gained))
    if better.plays(opponent, corner) and lines.played.plays(opponent, corner):
        return said("aside.lost_anyway")
    if corner not in better.corners_won(opponent):
        return said("aside.declined")
    return said("aside.sacrifice" if facts.safe_moves(lines.position) else "aside.no_choice")


def _merits(lines: Comparison) -> Iterator[Claim]:
    """Yield what else speaks for the better move."""
    position, reply, answer = lines.position, lines.reply, lines.better.reply
    if answer in facts.corners(lines.size) and answer in lines.after.legal_moves:
        yield claim("aside.either_way", corner=answer)
    is_taken = reply and lines.move in lines.after.flips(reply)
    is_plain = lines.move not in (*facts.corners(lines.size), *facts.risky_squares(position))
    if lines.can_wait and is_plain and not is_taken:
        yield claim("aside.spare", [lines.move])
    gets_both = reply == lines.better_move and lines.better.plays(lines.mover, lines.move, _A_WHILE)
    if gets_both and is_plain and lines.is_still_there:
        yield claim("aside.both", [lines.move])
    many, few = facts.placements(lines.after), facts.placements(lines.after_better)
    if few and len(many) >= len(few) + 2 and position.empties >= FEWEST_EMPTIES:
        yield claim("aside.fewer", count=len(few), many=len(many))
    flips, less = len(lines.played.flipped), len(lines.better.flipped)
    if flips >= max(less + 3, 2 * less) and position.empties >= FEWEST_EMPTIES:
        yield claim("aside.fewer_flips", lines.better.flipped, count=less, many=flips)
    for worth in lines.merits:
        if worth.kind != "corner":
            yield claim("aside.worth", worth.squares, worth=worth.text)


def _hole_beside(lines: Comparison, corner: Move) -> Move | None:
    """Return the hole that the mover gets on an edge, if the opponent takes an offered corner."""
    better = lines.better
    board, is_taken = better.after.play(corner), better.plays(lines.opponent, corner)
    beside = (x for x in facts.neighbours(corner, lines.size) if x in board.legal_moves)
    holes = (x for x in beside if facts.is_wedge(board, x))
    return next((x for x in holes if not is_taken or better.plays(lines.mover, x)), None)
