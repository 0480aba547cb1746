"""How likely a reason is to be the real cause of a loss, and easy to follow.

The terms add up as log-odds. They are a logistic fit to 2,500 model-labelled reasons from ladder
games and eOthello's, each judged alone. Its prior is a fit to 3,000 more, judged side by side,
which were marked more kindly. A phrase's term is rounded to a step of 0.3.
"""

from math import exp

from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Candidate, Comparison
from outflank.coach.reasons.signs import phrases, searched, seen

_BASE = 2.1
_WEIGHTS = {
    "clarity": 2.8,
    "moves to follow": -0.7,
    "recurs in the better line": -1.1,
    "corner given unsaid": -0.7,
    "corner taken unsaid": -0.9,
    "corner offered unsaid": -1.1,
    "better move captured": -1.2,
    "corner lost anyway": -0.5,
    "no route shown": -1.1,
    "corner left waiting": -0.23,
    "corner at stake elsewhere": -0.8,  # Twice the fit: a corner is the lesson to learn first.
    "gain unsaid": -0.6,
    "X-square unsaid": -1.0,
    "risky reply praised": -1.0,
    "reply captured": -0.5,
    "capture soon undone": -0.7,
    "own capture undone": -0.7,
    "squares swapped": -0.9,
    "late in the game": -0.5,
    "quiet at the end": -0.6,
    "more replies": 0.08,
    "more flips": 0.25,
    "count opens no moves": -0.6,
    "few safe moves opened": -0.5,
    "better move opens more": -0.21,
    "loss left over": -0.7,
    "shared by a better move": -1.5,
    "reply open after a better move": -0.9,
    "reply open after a close move": -0.7,
    "avoiding it saves little": -0.4,
    "others lose without it": -1.0,
    "loss in doubt": -0.16,
    "loss small": -0.4,
    "loss too small for a corner": -0.8,
    "loss too great for it": -1.2,
}
# What each sentence of reason.toml adds, and each good point of a move. Any other adds nothing.
_BY_WORDING = {
    1.2: "fault.opens fault.swept",
    0.9: """aside.fewer_flips fault.opened fault.square_opened missed.corner_taken
        remedy.attacker remedy.free remedy.opens_total remedy.quiet reply:free reply:quiet""",
    0.6: """aside.fewer aside.spare aside.worth better:free better:quiet fault.c_now
        fault.corner_spent_worth fault.even fault.opens_total fault.outer_flips
        fault.threat_ignored fault.wanted_worth missed.corner_cut remedy.corner
        remedy.corner_and_edge remedy.corner_avoided remedy.no_safe_reply remedy.off_edge
        remedy.reserve reply:row reply:wedge""",
    0.3: """aside.both aside.can_wait aside.safe_worth better:lone better:row better:single
        fault.edge_lost fault.edge_offered fault.greedy fault.handed_worth fault.hole_only
        fault.opened_by_disc fault.reserve_spent_worth fault.safe_replies fault.wall
        fault.whole_wall fault.x_now harm.also harm.reply remedy.anchor remedy.first_worth
        remedy.flips_fewer remedy.grow remedy.last_move remedy.modest remedy.no_hole
        remedy.now_worth remedy.odd remedy.replies remedy.wedge_in reply:single""",
    -0.3: """aside.offered aside.trade fault.allows fault.cut fault.fed fault.few_moves
        fault.few_safe_moves fault.no_safe_move fault.outside fault.reserve_spent
        fault.some_outer fault.wanted harm.x_square missed.corner_spoilt missed.edge_discs
        missed.hole missed.other_corner_lost missed.square_cut missed.square_left
        remedy.corner_put_off remedy.denied remedy.moves remedy.opens_none remedy.pass
        remedy.safe_moves remedy.safe_replies remedy.squeeze remedy.unbalanced remedy.unflipped
        remedy.wedge reply:diagonal""",
    -0.6: """aside.last_move better:capture better:diagonal fault.corner_spent fault.handed
        fault.replies fault.route_cut fault.squeeze fault.swindle fault.total
        missed.corner_chance missed.growth remedy.pair_shared""",
    -0.9: """aside.declined aside.lost_anyway fault.c_later fault.passes fault.reserve_answered
        missed.unbalanced remedy.edge_kept remedy.in_hand_worth remedy.now""",
    -1.2: """aside.diagonal aside.last_move_offered aside.no_choice fault.let_in fault.own_route
        missed.corner_taken_later remedy.capture remedy.in_hand remedy.poison""",
    -1.5: "aside.wedge fault.close",
    -2.1: "aside.sacrifice",
}
_WORDING = {form: odds for odds, forms in _BY_WORDING.items() for form in forms.split()}


def plainness(lines: Comparison, candidate: Candidate) -> float:
    """Return a reason's log-odds as far as the two lines show them, with no search."""
    wording = sum(_WORDING.get(each, 0) for each in phrases(candidate))
    return _BASE + wording + _sum(seen(lines, candidate))


def strength(candidate: Candidate, share: float, causes: Causes) -> float:
    """Return a rated reason's chance, given the share of the loss that its test accounts for."""
    return chance(candidate.odds + _sum(searched(candidate, share, causes)))


def chance(odds: float) -> float:
    """Return the probability that has some log-odds."""
    return 1 / (1 + exp(-odds))


def _sum(signs: dict[str, float]) -> float:
    return sum(_WEIGHTS[name] * amount for name, amount in signs.items())
