"""The signs for and against a reason. `strength.py` gives each its weight."""

from collections.abc import Iterator
from itertools import pairwise
from math import log

from outflank.coach import facts
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import Causes
from outflank.coach.reasons.comparison import Candidate, Comparison, Line
from outflank.coach.reasons.worth import QUIET, TELLING, worths
from outflank.rules.move import PASS, Move

_SOON = 5  # moves
# A count of moves or flips seldom explains a greater loss than this, in discs.
_ORDINARY_LOSS = 12
# Below this loss, most moves that share a fault are about as good as any.
_SMALL_LOSS = 5
_CLOSE = 3.5  # discs from the better move
_ON_THE_EDGE = (Motif.ATTACKED_EDGE, Motif.GROWING)


def phrases(candidate: Candidate) -> Iterator[str]:
    """Yield each sentence's form, and each good point with the side that it is given to."""
    for each in candidate.claims:
        yield each.form
        if each.worth:
            yield f"{'reply' if each.is_of_reply else 'better'}:{each.worth}"


def seen(lines: Comparison, candidate: Candidate) -> dict[str, float]:
    """Return the signs that the two lines show."""
    if candidate.ends_game:
        return {}
    claims, corner = candidate.claims, candidate.square
    named = {lines.move, lines.better_move, *(square for each in claims for square in each.named)}
    unnamed = set(facts.corners(lines.size)) - named
    signs: dict[str, float] = {
        "clarity": log(max(candidate.clarity, 0.01)),
        "moves to follow": min(4, max(0, max(each.plies for each in claims) - 2)),
        "recurs in the better line": _recurs(lines, candidate),
        "corner given unsaid": bool(unnamed & lines.corners_given),
        "corner taken unsaid": lines.reply in unnamed,
        "corner offered unsaid": lines.better.reply in unnamed,
        "better move captured": _is_captured(lines.better, 0),
    }
    if not candidate.wins_corner:
        return signs | _short_of_a_corner(lines, candidate, named) | _of_counts(lines, candidate)
    return signs | {
        "corner lost anyway": corner in lines.better.corners_won(lines.opponent),
        "no route shown": not any(arrow.end == corner for x in claims for arrow in x.arrows),
        "corner left waiting": corner in lines.after.legal_moves and lines.reply != corner,
    }


def _short_of_a_corner(
    lines: Comparison, candidate: Candidate, named: set[Move]
) -> dict[str, float]:
    """Return the further signs for a reason in which no corner changes hands."""
    move, reply, risky = lines.move, lines.reply, facts.risky_squares(lines.position)
    theirs = {each.worth for each in candidate.claims if each.is_of_reply} - {None}
    mine = {each.worth for each in candidate.claims if not each.is_of_reply}
    empty_share = lines.position.empties / lines.size**2
    is_x_square = move in risky and facts.is_x_square(move, risky[move])
    gains = {each.kind for each in worths(lines.position, lines.better_move)}.intersection(TELLING)
    is_told = candidate.motif in (*_ON_THE_EDGE, Motif.WEDGE) or gains & mine
    return {
        "corner at stake elsewhere": bool(_corners_at_stake(lines) - named),
        "gain unsaid": bool(gains) and not is_told,
        "X-square unsaid": is_x_square and risky[move] not in named,
        "risky reply praised": reply in risky and bool(theirs),
        "reply captured": reply in named and _is_captured(lines.played, 1),
        "capture soon undone": _is_retaken(lines, candidate),
        "own capture undone": "capture" in mine and _is_captured(lines.better, 0),
        "squares swapped": (reply, lines.better.reply) == (lines.better_move, move),
        "late in the game": empty_share <= 1 / 3,
        "quiet at the end": empty_share <= 1 / 4 and not (mine | theirs).isdisjoint(QUIET),
    }


def _of_counts(lines: Comparison, candidate: Candidate) -> dict[str, float]:
    """Return how far the counts of moves and flips bear a reason out."""
    opened, risky = lines.opened_by(lines.move), facts.risky_squares(lines.position)
    more_moves = len(lines.after.legal_moves) - len(lines.after_better.legal_moves)
    more_flips = len(lines.played.flipped) - len(lines.better.flipped)
    is_wall = candidate.motif is Motif.QUIET_MOVES
    is_a_count = is_wall or candidate.fault.form.startswith("fault.opens")
    return {
        "more replies": min(4, max(-2, more_moves)),
        "more flips": is_wall * min(5, more_flips),
        "count opens no moves": is_a_count * min(2, max(0, 2 - more_moves)),
        "few safe moves opened": is_a_count and sum(each not in risky for each in opened) < 2,
        "better move opens more": max(0, len(lines.opened_by(lines.better_move)) - len(opened)),
    }


def searched(candidate: Candidate, share: float, causes: Causes) -> dict[str, float]:
    """Return the signs against a reason that take a search. None may speak for it.

    The other moves bear it out if those with the fault lose as much, and some without it do not.
    Each is listed by the share of the loss that it saves.
    """
    alike, unlike, allowing = list[float](), list[float](), list[float]()
    reply, loss = candidate.fault.said.get("reply"), causes.judged_loss
    for moves, saved in causes.others.items():
        line = Line(causes.position, moves)
        (alike if candidate.shared_by(line) else unlike).append(saved)
        if reply in line.after.legal_moves and not candidate.wins_corner:
            allowing.append(saved)
    close, allowed = 1 - _CLOSE / loss, 0.5 if candidate.wins_corner else 0.25
    is_slight = not (
        candidate.wins_corner or candidate.ends_game or candidate.motif in _ON_THE_EDGE
    )
    return {
        "loss left over": 1 - share,
        "shared by a better move": max(0, max(alike, default=0) - allowed),
        "reply open after a better move": max(0, max(allowing, default=0) - 0.4),
        "reply open after a close move": any(saved > close for saved in allowing),
        "avoiding it saves little": max(unlike, default=1) < 0.6 and loss > _ORDINARY_LOSS,
        "others lose without it": sum(saved < 0.25 for saved in unlike) / (len(causes.others) or 1),
        "loss in doubt": max(0, 0.9 - causes.share_seen),
        "loss small": max(0, _SMALL_LOSS - causes.share_seen * loss),
        "loss too small for a corner": candidate.wins_corner * log(max(1, _ORDINARY_LOSS / loss)),
        "loss too great for it": is_slight * log(max(1, loss / _ORDINARY_LOSS)),
    }


def _is_captured(line: Line, at: int) -> bool:
    """Return whether one of a line's moves is taken straight back along its edge."""
    if PASS in line.moves[at : at + 2] or len(line) <= at + 1:
        return False
    return line.moves[at] in facts.edge_flips(line.positions[at + 1], line.moves[at + 1])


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
