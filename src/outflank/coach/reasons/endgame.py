"""Reasons about the last moves. They are given only when both lines are proven to the end."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from outflank.coach.facts import Squares, corners, discs, regions
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import either, moves_denied, reply_denied
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.coach.reasons.reason import arrows_of
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import PASS

# A larger region breaks up before it is filled, so its last move is not one to plan for.
_LARGEST_REGION = 5
# With more empty squares than this, nobody counts to the end at the board.
_COUNTABLE, _NEARLY_COUNTABLE = 7, 10
_CLOSE = 2  # discs on the board
_FAR = 7  # moves, beyond which a line is hard to follow


def parity(lines: Comparison) -> Iterator[Candidate]:
    """The last move in a region changes hands."""
    played, better, found = lines.played, lines.better, regions(lines.position)
    size_at = {square: len(region) for region in found for square in region}
    odd_denied = moves_denied(lambda move: size_at[move] % 2 == 1)
    for region in (region for region in found if len(region) <= _LARGEST_REGION):
        loses_last = partial(Line.plays_last, side=lines.opponent, region=region)
        if not (loses_last(played) and better.plays_last(lines.mover, region)):
            continue
        entries = [at for at, move in enumerate(played.moves) if move in region]
        if {lines.move, lines.better_move}.isdisjoint(region) and entries[-1] > 3:
            continue  # Far from both moves, and long after them, it is a result and not a cause.
        if len(region) == 1 and (
            lines.better_move not in region or region[0] in corners(lines.size)
        ):
            continue
        count, motif, form, clarity = len(region), Motif.PARITY, "fault.last_move", 0.4
        remedy = claim("remedy.last_move", region)
        if lines.better_move in region and count % 2 and lines.move not in region:
            remedy = claim("remedy.odd", region, count=count)
            clarity = {1: 0.66, 3: 0.74}.get(count, 0.55) * (1 if entries[0] <= 3 else 0.8)
        if lines.move in region and count % 2 == 0 and lines.better_move not in region:
            form, clarity = "fault.even", 0.76 if count == 2 else 0.62
            if set(region).isdisjoint((*lines.threats, *better.after.legal_moves)):
                motif, form = Motif.CLOSED_REGION, "fault.closed_spent"
                remedy = claim("remedy.closed_saved", region)
            in_even = size_at[lines.better_move] % 2 == 0 or _opens_a_pair(better, found)
            clarity *= 0.75 if in_even else 1
        last = entries[-1]
        clarity *= 1 if last < _FAR else 0.7
        answered = max(at for at, move in enumerate(better.moves) if move in region)
        remedy = replace(remedy, plies=answered + 1) if answered < _FAR else remedy
        entered = next(move for move in better.moves if move in region)
        is_by_rule = form != "fault.last_move" and better.plays(lines.opponent, entered)
        if is_by_rule and answered > 2:
            remedy = claim("remedy.left_to_enter", region)
        # The rule of parity can be seen at once, so a long line need not be played for it.
        shown = 1 if is_by_rule and last > 3 else last + 1
        fault = claim(form, region, (), shown, reply=played.moves[last], count=count)
        test = either(odd_denied, reply_denied(*region))
        yield Candidate(motif, region[0], fault, remedy, clarity, test, loses_last)


def passes(lines: Comparison) -> Iterator[Candidate]:
    """The mover runs out of moves, so that the opponent plays twice running."""
    played, squares = lines.played, lines.position.empties
    many, few = (len(line.turns(lines.opponent, len(line))) for line in (played, lines.better))
    stuck = [at for at, move in enumerate(played.moves) if move is PASS]
    at = next((at for at in stuck if played.positions[at].turn is lines.mover), None)
    if at is None or at > _FAR or many <= few:
        return
    said = {"count": many, "squares": squares, **played.names(at - 1)}
    fault, remedy = claim("fault.passes", (), (), at, **said), claim("remedy.turns", count=few)
    taken = [disc for n in played.turns(lines.opponent, len(played)) for disc in _kept(played, n)]

    def as_many(line: Line) -> bool:
        return len(line.turns(lines.opponent, len(line))) >= many

    clarity, test = (0.74 - 0.03 * at) * _nearness(lines), lines.decided_by(taken)
    yield Candidate(Motif.PARITY, played.moves[at - 1], fault, remedy, clarity, test, as_many)


def swindle(lines: Comparison) -> Iterator[Candidate]:
    """One side gets both moves of a pair of squares, where each would expect one."""
    played, better, reply, motif = lines.played, lines.better, lines.reply, Motif.SWINDLE
    for pair in (region for region in regions(lines.position) if len(region) == 2):
        mine, theirs = (partial(_gets_both, side, pair) for side in (lines.mover, lines.opponent))
        shared = [square for square in pair if played.plays(lines.opponent, square)]
        if lines.better_move in pair and mine(better) and shared:
            [other] = set(pair) - {lines.better_move}
            if other not in better.after.legal_moves:
                at = played.moves.index(shared[0])
                fault = claim("missed.pair", pair, (), at + 1, **played.names(at))
                remedy, test = claim("remedy.swindle", pair, square=other), moves_denied()
                missed_by = partial(_misses, pair)
                yield Candidate(motif, other, fault, remedy, 0.8 - 0.04 * at, test, missed_by)
        if reply and reply in pair and theirs(played):
            [other] = set(pair) - {reply}
            kept = any(better.plays(lines.mover, square) for square in pair)
            if kept and other not in played.positions[2].legal_moves:
                fault = claim("fault.swindle", pair, (), 2, reply=reply, square=other)
                remedy, test = claim("remedy.pair_shared", pair), reply_denied(*pair)
                yield Candidate(motif, other, fault, remedy, 0.78, test, theirs)


def discs_swept(lines: Comparison) -> Iterator[Candidate]:
    """The reply flips many discs, most of them for good, and the better move does not allow it."""
    played, reply, board = lines.played, lines.reply, lines.after_better
    if not reply:
        return
    swept, remedy = lines.after.flips(reply), lines.denial(reply)
    lost = tuple(disc for disc in _kept(played, 1) if disc in lines.at_stake)
    if (
        not remedy
        and reply in board.legal_moves
        and len(few := board.flips(reply)) <= len(swept) - 3
    ):
        remedy = claim(
            "remedy.flips_fewer", few, arrows_of(board, reply), reply=reply, count=len(few)
        )
    if not remedy or len(lost) < 2 or len(swept) < 3:
        return
    fault = claim("fault.swept", swept, played.arrows(1, lost), 2, reply=reply, count=len(swept))
    clarity = (0.76 if len(lost) == len(swept) else 0.64) * _nearness(lines)

    def loses_them(line: Line) -> bool:
        return 3 * len(set(lost) & set(discs(line.positions[-1], lines.mover))) <= len(lost)

    test = lines.decided_by(lost)
    yield Candidate(Motif.COUNTING, reply, fault, remedy, clarity, test, loses_them)


def discs_won(lines: Comparison) -> Iterator[Candidate]:
    """The better move flips many discs for good, which the opponent otherwise keeps."""
    boards = lines.played.positions
    won = [
        disc
        for disc in _kept(lines.better, 0)
        if all(board.color_at(disc) is lines.opponent for board in boards)
    ]

    def misses_them(line: Line) -> bool:
        return 3 * len(set(won) & set(discs(line.positions[-1], lines.mover))) <= len(won)

    if len(won) >= 3:
        fault = claim("missed.discs", won, count=len(won))
        remedy, test = claim("remedy.discs", won, lines.better.arrows(0)), lines.decided_by(won)
        better, clarity = lines.better_move, 0.7 * _nearness(lines)
        yield Candidate(Motif.COUNTING, better, fault, remedy, clarity, test, misses_them)


def total(lines: Comparison) -> Iterator[Candidate]:
    """So few squares are left that both lines can be counted out, or they end very close."""
    both = lines.played, lines.better
    fewer, more = (len(discs(line.positions[-1], lines.mover)) for line in both)
    is_countable = lines.position.empties <= _COUNTABLE and min(map(len, both)) > 1
    if more <= fewer or not (lines.position.empties <= _NEARLY_COUNTABLE or more - fewer <= _CLOSE):
        return
    fault = claim("fault.close", (), (), len(both[0]), count=fewer)
    remedy = claim("remedy.close", (), (), len(both[1]), count=more)
    if is_countable:
        fault = claim("fault.total", (), (), len(both[0]), line=_rest_of(both[0]), count=fewer)
        remedy = claim("remedy.total", (), (), len(both[1]), line=_rest_of(both[1]), count=more)

    def as_few(line: Line) -> bool:
        return len(discs(line.positions[-1], lines.mover)) <= fewer

    clarity = 0.9 - 0.08 * lines.position.empties if is_countable else 0.4
    yield Candidate(Motif.COUNTING, lines.move, fault, remedy, clarity, lambda _: 1.0, as_few)


def _opens_a_pair(line: Line, found: list[Squares]) -> bool:
    """Return whether the mover's second move in a line goes first into a pair of squares."""
    pairs = (pair for pair in found if len(pair) == 2 and line.reply not in pair)
    return any(move in pair for pair in pairs for move in line.moves[2:3])


def _nearness(lines: Comparison) -> float:
    """Return how much a count at the end convinces: less, the further off the end is."""
    return min(1.0, 1.25 - lines.position.empties / 36)


def _kept(line: Line, at: int) -> Squares:
    """Return the discs that one of a line's moves flips, and that never flip again."""
    before, later = line.positions[at], line.positions[at + 1 :]
    flipped = before.flips(line.moves[at])
    return tuple(d for d in flipped if all(board.color_at(d) is before.turn for board in later))


def _gets_both(side: Color, pair: Squares, line: Line) -> bool:
    return all(line.plays(side, square) for square in pair)


def _misses(pair: Squares, line: Line) -> bool:
    return not _gets_both(line.positions[0].turn, pair, line)


def _rest_of(line: Line) -> Message:
    moves = [Message("reason.pass") if move is PASS else move for move in line.moves[1:]]
    return Message("reason.line", moves=moves)
