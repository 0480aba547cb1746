"""How likely a reason is to be the real cause of a loss, and easy to follow.

The terms add up as log-odds. They were set by model-labelled reasons: first by a logistic fit,
and then by the failures of whole samples.
"""

from itertools import pairwise
from math import exp, log

from outflank.coach import facts
from outflank.coach.motifs import Motif
from outflank.coach.reasons.asides import is_bare
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Candidate, Comparison, Line
from outflank.coach.reasons.worth import worths
from outflank.rules.move import Move

_BASE = 2.0
_WEIGHTS = {
    "clarity": 2.9,
    "moves to follow": -0.7,
    "recurs in the better line": -1.3,
    "corner given unsaid": -1.0,
    "corner offered unsaid": -1.0,
    "corner at stake elsewhere": -1.4,
    "X-square unsaid": -1.0,
    "risky reply praised": -1.4,
    "no merit given": -0.7,
    "capture soon undone": -1.2,
    "count opens no moves": -0.7,
    "more replies": 0.15,
    "late in the game": -0.5,
    "loss left over": -0.85,
    "shared by a better move": -3.0,
    "avoiding it saves little": -1.0,
    "loss in doubt": -2.0,
    "loss small": -0.55,
    "loss too great for it": -0.9,
}
# What each sentence of reason.toml adds. Any other adds nothing.
_BY_WORDING = {
    1.0: "fault.swept missed.corner_taken remedy.attacker worth.quiet",
    0.6: """fault.c_now fault.edge_lost fault.hole_priced fault.opens fault.opens_total
        fault.outer_flips fault.threat_ignored fault.wedge fault.whole_wall fault.x_cut
        fault.x_now remedy.anchor remedy.corner remedy.corner_and_edge remedy.flips
        remedy.quiet worth.row worth.single""",
    0.3: """fault.even fault.growth fault.opened fault.opened_by_disc fault.replies_with
        fault.reserve_spent fault.reserve_spent_worth fault.square_opened fault.through_wall
        fault.wanted_worth remedy.corner_avoided remedy.first_same remedy.first_worth
        remedy.flips_fewer remedy.no_hole remedy.off_edge remedy.outer_flips aside.fewer
        aside.spare aside.worth worth.free worth.wedge""",
    -0.4: """fault.c_attacked fault.few_safe_moves fault.handed fault.handed_worth fault.outside
        fault.squeeze fault.swindle fault.wanted missed.corner_chance missed.hole
        missed.square_cut aside.can_wait aside.trade""",
    -0.8: """fault.allows fault.c_later fault.corner_spent fault.let_in fault.own_route
        fault.replies fault.reserve_answered fault.route_cut missed.corner_taken_later
        missed.growth missed.unbalanced remedy.capture remedy.denied remedy.edge_kept
        remedy.in_hand remedy.in_hand_worth remedy.now remedy.poison aside.corner
        aside.diagonal aside.last_move aside.last_move_offered aside.offered aside.safe
        worth.lone""",
    -1.8: "aside.declined aside.lost_anyway aside.no_choice aside.sacrifice aside.wedge",
}
_WORDING = {form: odds for odds, forms in _BY_WORDING.items() for form in forms.split()}
_SOON = 5  # moves
# A count of moves or flips seldom explains a greater loss than this, in discs.
_ORDINARY_LOSS = 12
# Below this loss, most moves that share a fault are about as good as any.
_SMALL_LOSS = 7
_ON_THE_EDGE = (Motif.ATTACKED_EDGE, Motif.GROWING)


def plainness(lines: Comparison, candidate: Candidate) -> float:
    """Return a reason's log-odds as far as the two lines show them, with no search."""
    forms = [*(each.form for each in candidate.claims), f"worth.{candidate.fault.worth}"]
    return _BASE + sum(_WORDING.get(form, 0) for form in forms) + _sum(_seen(lines, candidate))


def strength(candidate: Candidate, share: float, causes: Causes) -> float:
    """Return a rated reason's chance, given the share of the loss that its test accounts for."""
    return chance(candidate.odds + _sum(_searched(candidate, share, causes)))


def chance(odds: float) -> float:
    """Return the probability that has some log-odds."""
    return 1 / (1 + exp(-odds))


def _sum(signs: dict[str, float]) -> float:
    return sum(_WEIGHTS[name] * amount for name, amount in signs.items())


def _seen(lines: Comparison, candidate: Candidate) -> dict[str, float]:
    """Return the signs for and against a reason that the two lines show."""
    claims, fault, move = candidate.claims, candidate.fault, lines.move
    named = {move, lines.better_move, *(square for each in claims for square in each.named)}
    unnamed = set(facts.corners(lines.size)) - named
    at_stake, risky = _corners_at_stake(lines), facts.risky_squares(lines.position)
    signs: dict[str, float] = {
        "clarity": log(max(candidate.clarity, 0.01)),
        "moves to follow": min(4, max(0, max(each.plies for each in claims) - 2)),
        "recurs in the better line": _recurs(lines, candidate),
        "corner given unsaid": bool(unnamed & lines.corners_given),
        "corner offered unsaid": lines.better.reply in unnamed,
        "corner at stake elsewhere": bool(at_stake) and candidate.square not in at_stake,
    }
    if candidate.wins_corner:
        return signs
    more_moves = len(lines.after.legal_moves) - len(lines.after_better.legal_moves)
    more_flips = len(lines.played.flipped) - len(lines.better.flipped)
    is_a_count = candidate.motif is Motif.QUIET_MOVES or fault.form == "fault.opens"
    return signs | {
        "X-square unsaid": move in risky and facts.is_x_square(move, risky[move]),
        "risky reply praised": fault.worth not in (None, "diagonal") and lines.reply in risky,
        "no merit given": is_bare(candidate.remedy) and not candidate.aside,
        "capture soon undone": _is_retaken(lines, candidate),
        "count opens no moves": is_a_count * min(1 + (more_flips < 4), max(0, 2 - more_moves)),
        "more replies": min(4, max(-2, more_moves)),
        "late in the game": lines.position.empties <= lines.size**2 / 3,
    }


def _searched(candidate: Candidate, share: float, causes: Causes) -> dict[str, float]:
    """Return the signs against a reason that take a search.

    The other moves bear it out if those with the fault lose as much, and some without it do not.
    """
    alike, unlike, loss = [0.0], list[float](), causes.judged_loss
    for line, saved in causes.others.items():
        (alike if candidate.shared_by(Line(causes.position, line)) else unlike).append(saved)
    is_slight = not candidate.wins_corner and candidate.motif not in _ON_THE_EDGE
    return {
        "loss left over": 1 - share,
        "shared by a better move": max(0, max(alike) - (0.5 if candidate.wins_corner else 0.25)),
        "avoiding it saves little": max(unlike, default=1) < 0.6 and loss > _ORDINARY_LOSS,
        "loss in doubt": max(0, 0.9 - causes.share_seen),
        "loss small": max(0, _SMALL_LOSS - loss),
        "loss too great for it": is_slight * log(max(1, loss / _ORDINARY_LOSS)),
    }


def _recurs(lines: Comparison, candidate: Candidate) -> bool:
    """Return whether the better line suffers much the same, a little later or elsewhere."""
    better, reply, opponent = lines.better, candidate.fault.said.get("reply"), lines.opponent
    if not isinstance(reply, Move) or candidate.wins_corner:
        return False
    if (lines.move, reply) in pairwise(better.moves[: 2 * _SOON]):
        return candidate.motif is not Motif.RESERVED_MOVE  # There the order is the point.
    answered = worths(lines.after_better, better.reply) if better.reply else []
    kinds = {each.kind for each in answered}
    if candidate.motif is Motif.WEDGE:
        return better.plays(opponent, reply)
    if candidate.fault.form.startswith("fault.edge_"):
        edges = facts.edges_through(reply, lines.size)
        moves = ((at, better.moves[at]) for at in better.turns(opponent, 2 * _SOON))
        return "capture" in kinds or any(
            move in edges[0] and set(edges[0]) & set(better.positions[at].flips(move))
            for at, move in moves
        )
    is_raced = reply == lines.better_move and reply in lines.threats
    if is_raced and candidate.fault.worth not in ("row", "capture"):
        return False
    if candidate.motif is Motif.MOBILITY:
        return False
    return candidate.fault.worth in kinds


def _is_retaken(lines: Comparison, candidate: Candidate) -> bool:
    """Return whether edge discs that the reply is said to take soon come back to the mover."""
    fault, board = candidate.fault, lines.played.board(2 * _SOON)
    is_capture = fault.form == "fault.edge_lost" or fault.worth == "capture"
    return is_capture and all(board.color_at(disc) is lines.mover for disc in fault.squares)


def _corners_at_stake(lines: Comparison) -> set[Move]:
    """Return the corners that the move soon loses, or fails to win, unlike the better one."""
    played, better = lines.played, lines.better
    lost_anyway = better.corners_won(lines.opponent, 2 * _SOON)
    lost = played.corners_won(lines.opponent, _SOON).keys() - lost_anyway
    missed = better.corners_won(lines.mover, _SOON).keys() - played.corners_won(lines.mover)
    beside = {facts.risky_squares(lines.position).get(lines.move), lines.reply}
    given = played.corners_won(lines.opponent).keys() & beside
    return lost | missed | (given - better.corners_won(lines.opponent, _SOON).keys())
