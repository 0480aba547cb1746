"""Reasons about the last moves. They are given only when both lines are proven to the end."""

from collections.abc import Iterator

from outflank.coach.facts import Squares, corners, discs, regions
from outflank.coach.reasons.causes import (
    Causes,
    Test,
    either,
    fault_avoided,
    moves_denied,
    reply_denied,
)
from outflank.coach.reasons.comparison import Candidate, Comparison, Line
from outflank.rules.color import Color
from outflank.rules.move import Move

# A larger region breaks up before it is filled, so its last move is not one to plan for.
_LARGEST_REGION = 6
# With more empty squares than this, nobody counts to the end at the board.
_COUNTABLE = 8
_SWEEP = 4  # discs


def parity(lines: Comparison) -> Iterator[Candidate]:
    """The last move in a region changes hands."""
    if not lines.is_proven:
        return
    found = regions(lines.position)
    size_at = {square: len(region) for region in found for square in region}
    odd_denied = moves_denied(lambda move: size_at[move] % 2 == 1)
    for region in found:
        if len(region) > _LARGEST_REGION or not _changes_hands(lines, region):
            continue
        last = max(lines.played.moves.index(s) for s in region if s in lines.played.moves)
        small = len(region) <= 3
        if lines.move in region and len(region) % 2 == 0 and lines.best_move not in region:
            reason = lines.fault("parity.even", region, (), last + 1, count=len(region))
            opener = next(filter(region.__contains__, lines.best.moves))
            anyway = lines.best.player_of(opener) is lines.mover
            yield Candidate(reason, 0.45 if anyway else 0.74 if small else 0.55, odd_denied)
        elif lines.best_move in region and len(region) % 2 and size_at[lines.move] % 2 == 0:
            reason = lines.merit("parity.odd", region, count=len(region))
            # A lone square is often on an edge, where a wedge or a corner's row says more.
            clarity = 0.7 if len(region) == 1 else 0.72 if small else 0.45
            yield Candidate(reason, clarity, either(odd_denied, reply_denied(*region)))
        elif lines.move in region or lines.best_move in region:
            reason = lines.fault("parity.last", region, (), last + 1, best=lines.best_move)
            yield Candidate(reason, 0.4, Causes.without_moves)


def closed_region(lines: Comparison) -> Iterator[Candidate]:
    """One side has no move in a small region, so the other can save it for the end."""
    if not lines.is_proven:
        return
    region = _with(regions(lines.position), lines.move)
    shut = set(region).isdisjoint((*lines.threats, *lines.after_best.legal_moves))
    corner_squares = set(corners(lines.size)) & set(region)  # Opening one is the plainer fault.
    first = next((move for move in lines.best.moves if move in region), None)
    saved = first and first != lines.best_move and lines.best.player_of(first) is lines.mover
    if shut and saved and len(region) <= 4 and not set(lines.after.legal_moves) & corner_squares:
        reason = lines.fault("closed_region.spent", region, best=lines.best_move)
        clarity = 0.76 if lines.reply == lines.best_move else 0.6
        yield Candidate(reason, clarity, fault_avoided(region.__contains__))
    for region in regions(lines.after):
        entered = [at for at, move in enumerate(lines.played.moves) if move in region]
        if len(region) > 3 or len(region) % 2 == 0 or not entered or entered[0] < 3:
            continue
        turns = lines.played.positions[2 : entered[0] + 1 : 2]
        shut = all(set(region).isdisjoint(board.legal_moves) for board in turns)
        if shut and _changes_hands(lines, region):
            form, plies = "closed_region.shut_out", entered[0] + 1
            reason = lines.fault(form, region, (), plies, square=region[0])
            yield Candidate(reason, 0.6, Causes.without_moves)


def swindle(lines: Comparison) -> Iterator[Candidate]:
    """One side gets both moves of a pair of squares, where each would expect one."""
    if not lines.is_proven:
        return
    for pair in (region for region in regions(lines.position) if len(region) == 2):
        played, best = ({line.player_of(s) for s in pair} for line in (lines.played, lines.best))
        if lines.best_move in pair and best == {lines.mover} != played:
            [other] = set(pair) - {lines.best_move}
            if other not in lines.after_best.legal_moves:
                reason = lines.merit("swindle.play", pair, lines.best.arrows(0), square=other)
                yield Candidate(reason, 0.82, Causes.without_moves)
        if lines.reply and lines.reply in pair and played == {lines.opponent} != best:
            [other] = set(pair) - {lines.reply}
            if other not in lines.played.positions[2].legal_moves:
                arrows, named = lines.played.arrows(1), {"reply": lines.reply, "square": other}
                reason = lines.fault("swindle.allowed", pair, arrows, 2, **named)
                yield Candidate(reason, 0.78, either(reply_denied(*pair), Causes.without_moves))


def counting(lines: Comparison) -> Iterator[Candidate]:
    """It comes down to discs: those that a move flips and keeps, or the final count."""
    if not lines.is_proven:
        return
    position, near = lines.position, lines.position.empties <= _COUNTABLE
    kept, fewer = _kept(lines.best, 0), _kept(lines.played, 0)
    gained = [disc for disc in kept if lines.played.positions[-1].color_at(disc) is not lines.mover]
    if len(kept) >= len(fewer) + 2 and len(gained) >= (2 if near else _SWEEP):
        reason = lines.merit("counting.keep", kept, lines.best.arrows(0, kept), count=len(kept))
        yield Candidate(reason, 0.72 if near else 0.5, _discs(len(gained), lines))
    if lines.reply:
        swept = _kept(lines.played, 1)
        lost = [d for d in swept if lines.best.positions[-1].color_at(d) is lines.mover]
        if len(lost) >= (2 if near else _SWEEP):
            arrows, named = lines.played.arrows(1, tuple(lost)), {"count": len(swept)}
            reason = lines.fault("counting.swept", swept, arrows, 2, reply=lines.reply, **named)
            yield Candidate(reason, 0.72 if near else 0.55, _discs(len(lost), lines))
    if near:
        mine, best = (len(discs(x.positions[-1], lines.mover)) for x in (lines.played, lines.best))
        if best > mine:
            named = {"count": position.empties, "discs": mine, "more": best}
            reason = lines.fault(
                "counting.total", (), (), len(lines.played), best=lines.best_move, **named
            )
            yield Candidate(reason, 0.5 if position.empties <= 4 else 0.3, lambda _: 1.0)


def _discs(count: int, lines: Comparison) -> Test:
    """Return the test for discs that change hands at the end: each is worth two of the margin."""
    ends = (line.positions[-1].official_score for line in (lines.played, lines.best))
    (played, _), (best, _) = ends
    return lambda _: min(1.0, count / max(1, abs(best - played)))


def _kept(line: Line, at: int) -> Squares:
    """Return the discs that one of a line's moves flips, and that never flip again."""
    before, later = line.positions[at], line.positions[at + 1 :]
    flipped = before.flips(line.moves[at])
    return tuple(d for d in flipped if all(board.color_at(d) is before.turn for board in later))


def _with(found: list[Squares], square: Move) -> Squares:
    return next(region for region in found if square in region)


def _changes_hands(lines: Comparison, region: Squares) -> bool:
    """Return whether the move gives the opponent a region's last move, which the best one keeps."""
    played, best = _last_mover(lines.played, region), _last_mover(lines.best, region)
    return played is lines.opponent and best is lines.mover


def _last_mover(line: Line, region: Squares) -> Color | None:
    played = [move for move in line.moves if move in region]
    return line.player_of(played[-1]) if played else None
