"""Reasons about who has moves: quiet moves, walls, access, tempo, and moves kept in reserve."""

from collections.abc import Iterator

from outflank.coach.facts import (
    Squares,
    corners,
    discs,
    is_frontier,
    moves_of,
    neighbours,
    placements,
    risky_squares,
    runs,
    safe_moves,
)
from outflank.coach.reasons.causes import (
    Causes,
    either,
    fault_avoided,
    flips_denied,
    moves_denied,
    reply_denied,
)
from outflank.coach.reasons.comparison import Candidate, Comparison
from outflank.rules.move import Move
from outflank.rules.position import Position

_WIPEOUT_PLIES = 6
# With fewer empty squares than this, having many moves says little about who will win.
_FEWEST_EMPTIES = 10
_FEW = 4  # moves


def wipeout(lines: Comparison) -> Iterator[Candidate]:
    """One side soon loses every disc."""
    played, best = lines.played, lines.best
    if len(played) <= _WIPEOUT_PLIES and not discs(played.positions[-1], lines.mover):
        last, form = len(played) - 1, "mobility.wiped_out" + ("" if len(played) == 2 else "_soon")
        reason = lines.fault(form, played.moves[-1:], played.arrows(last), len(played))
        yield Candidate(reason, 1.0, lambda _: 1.0)
    if len(best) == 1 and not discs(lines.after_best, lines.opponent):
        flipped = lines.position.flips(lines.best_move)
        yield Candidate(lines.merit("mobility.wipe_out", flipped), 1.0, lambda _: 1.0)


def few_replies(lines: Comparison) -> Iterator[Candidate]:
    """The best move leaves the opponent no move, no safe one, or far fewer."""
    position, after_best = lines.position, lines.after_best
    if not _has_discs_to_play(after_best) or after_best.is_over:
        return
    replies, others = placements(after_best), placements(lines.after)
    if others and not replies:
        test = moves_denied(lambda move: position.play(move).must_pass)
        yield Candidate(lines.merit("mobility.pass", (), lines.best.arrows(0)), 0.75, test)
    if not replies or position.empties < _FEWEST_EMPTIES:
        return
    safe, other_safe = safe_moves(after_best), safe_moves(lines.after)
    if other_safe and not safe:
        test = either(
            moves_denied(lambda m: not safe_moves(position.play(m))), reply_denied(*other_safe)
        )
        yield Candidate(lines.merit("mobility.no_safe_reply", replies), 0.82, test)
    elif len(others) >= max(len(replies) + 2, 1.4 * len(replies)):
        test = moves_denied(lambda move: len(position.play(move).legal_moves) <= len(replies) + 1)
        reason = lines.merit("mobility.few_replies", replies, count=len(replies))
        yield Candidate(reason, 0.65 if len(replies) <= _FEW else 0.45, test)


def short_of_moves(lines: Comparison) -> Iterator[Candidate]:
    """The reply leaves the mover few safe moves, where the best move keeps more."""
    if lines.position.empties < _FEWEST_EMPTIES or not lines.reply or len(lines.best) < 3:
        return
    board, better = lines.played.positions[2], lines.best.positions[2]
    # Reversi's first four moves fill the centre, and none of them is safer than another.
    if not placements(board) or not _has_discs_to_play(board) or sum(board.counts) < 4:
        return
    if lines.best_move in risky_squares(lines.position):  # It would be called unsafe itself.
        return
    left, kept = safe_moves(board), safe_moves(better)
    arrows = lines.played.arrows(1)
    test = either(lambda causes: causes.with_pass(board), reply_denied(lines.reply))
    if kept and not left:
        reason = lines.fault(
            "mobility.no_safe_move", placements(board), arrows, 2, reply=lines.reply
        )
        yield Candidate(reason, 0.78, test)
    elif len(kept) >= max(len(left) + 2, 1.5 * len(left)) and 0 < len(left) < _FEW:
        form = "mobility.few_safe_moves"
        reason = lines.fault(form, left, arrows, 2, reply=lines.reply, count=len(left))
        yield Candidate(reason, 0.55 if len(left) <= 2 else 0.35, test)


def loud_move(lines: Comparison) -> Iterator[Candidate]:
    """The move flips discs on the outside, and so opens new moves for the opponent."""
    position, move, best = lines.position, lines.move, lines.best_move
    if position.empties < _FEWEST_EMPTIES or move in corners(lines.size):
        return
    outer, best_outer = _outer_flips(position, move), _outer_flips(position, best)
    opened, best_opened = lines.opened_by(move), lines.opened_by(best)
    gap = len(placements(lines.after)) - len(placements(lines.after_best))
    flipped, fewer = position.flips(move), position.flips(best)
    if len(opened) > len(best_opened) and gap > 0:
        more = min(gap, len(opened) - len(best_opened))
        # New moves explain less when the opponent's best reply is not one of them.
        clarity = min(0.8, 0.36 + 0.11 * more) * (1 if lines.reply in opened else 0.8)
        as_loud = fault_avoided(lambda other: len(lines.opened_by(other)) >= len(opened))
        if len(flipped) >= max(4, len(fewer) + 3):
            counts = {"count": len(opened), "flips": len(flipped), "fewer": len(fewer)}
            reason = lines.fault("mobility.greed", opened, (), 1, best=best, **counts)
            yield Candidate(reason, clarity + 0.04, either(as_loud, flips_denied(flipped)))
        if len(outer) > len(best_outer):
            form = "quiet_moves.loud" if best_opened else "quiet_moves.loud_against_none"
            counts = {"count": len(opened), "fewer": len(best_opened)}
            reason = lines.fault(form, opened, (), 1, best=best, **counts)
            test = either(as_loud, flips_denied(outer), reply_denied(*opened))
            yield Candidate(reason, clarity, test)
    elif len(outer) > max(1, len(best_outer)):
        reason = lines.fault("quiet_moves.wall", outer, best=best, count=len(outer))
        clarity = min(0.6, 0.2 + 0.08 * (len(outer) - len(best_outer)))
        yield Candidate(reason, clarity, flips_denied(outer))


def quiet_move(lines: Comparison) -> Iterator[Candidate]:
    """The best move flips only inner discs, or keeps to the centre."""
    position, move, best = lines.position, lines.move, lines.best_move
    flipped = position.flips(best)
    if position.empties < _FEWEST_EMPTIES or not flipped:
        return
    opens_less = len(lines.opened_by(best)) <= len(lines.opened_by(move))
    if opens_less and _outer_flips(position, move) and not _outer_flips(position, best):
        test = moves_denied(lambda other: not _outer_flips(position, other))
        reason = lines.merit("quiet_moves.quiet", flipped, lines.best.arrows(0))
        yield Candidate(reason, 0.64, test)
    exposed, snug = (_empty_neighbours(position, square) for square in (move, best))
    early = position.empties > 0.6 * lines.size**2
    if early and _ring(best, lines.size) >= 2 > _ring(move, lines.size) and snug < exposed:
        test = moves_denied(lambda other: _ring(other, lines.size) >= 2)
        yield Candidate(lines.fault("quiet_moves.outside", [move, best], best=best), 0.53, test)


def tempo(lines: Comparison) -> Iterator[Candidate]:
    """A move that opens nothing hands the turn over for free."""
    position, best, reply = lines.position, lines.best_move, lines.reply
    if position.empties < _FEWEST_EMPTIES:
        return
    if _is_free(position, best) and not _is_free(position, lines.move):
        test = moves_denied(lambda move: _is_free(position, move))
        replies = placements(lines.after_best)
        # A tempo matters most to a side that is about to run out of safe moves.
        safe = len(safe_moves(lines.after_best))
        clarity = 0.6 if safe <= 2 else 0.52 if safe <= _FEW else 0.42
        yield Candidate(lines.merit("tempo.gain", replies, lines.best.arrows(0)), clarity, test)
    if not reply or reply in (*corners(lines.size), *lines.after_best.legal_moves, best):
        return
    if _is_free(lines.after, reply):
        form = "tempo.left" if reply in lines.threats else "tempo.given"
        reason = lines.fault(form, [reply], lines.played.arrows(1), 2, reply=reply)
        yield Candidate(reason, 0.58, reply_denied(reply))


def access(lines: Comparison) -> Iterator[Candidate]:
    """A square matters, and the move opens it to the opponent or lets the opponent close it."""
    position, move, best, reply = lines.position, lines.move, lines.best_move, lines.reply
    if not reply or reply in corners(lines.size):
        return
    arrows = lines.played.arrows(1)
    if reply == best:
        reason = lines.merit("access.first", [best], lines.best.arrows(0))
        yield Candidate(reason, 0.52, reply_denied(best))
    elif reply in lines.threats and reply not in lines.after_best.legal_moves:
        reason = lines.merit("access.deny", [reply], lines.best.arrows(0), reply=reply)
        yield Candidate(reason, 0.5, reply_denied(reply))
    elif reply not in lines.after_best.legal_moves:
        used = [disc for disc in lines.after.flips(reply) if disc in position.flips(move)]
        own_lines = runs(position, move)
        poison = [line[:-1] for line in own_lines if not set(used).isdisjoint(line)]
        named = {"reply": reply, "disc": used[0]} if used else {"reply": reply}
        arrows = lines.played.arrows(1, tuple(used))
        if len(poison) == 1 < len(own_lines) and move not in lines.after.flips(reply):
            reason = lines.fault("poisoned_move.played", [*poison[0], reply], arrows, 2, **named)
            yield Candidate(reason, 0.52, flips_denied(poison[0]))
        quiet = len(_outer_flips(lines.after, reply)) == 0
        form = "access.quiet_given" if quiet else "access.given"
        reason = lines.fault(form, [reply], arrows, 2, reply=reply)
        yield Candidate(
            reason, 0.55 if quiet else 0.42, either(reply_denied(reply), flips_denied(used))
        )
    still_open = best in moves_of(lines.after, lines.mover)
    if reply != best and still_open and best not in lines.played.positions[2].legal_moves:
        reason = lines.merit("access.now", [best], lines.best.arrows(0), reply=reply)
        yield Candidate(reason, 0.42, Causes.without_moves)


def poisoned_reply(lines: Comparison) -> Iterator[Candidate]:
    """The best move spoils the reply that the opponent wants: it would flip on the outside too."""
    reply = lines.reply
    if lines.position.empties < _FEWEST_EMPTIES or reply in corners(lines.size):
        return
    if not reply or reply not in lines.after_best.legal_moves or reply in lines.best.moves[1:2]:
        return
    outer, fewer = _outer_flips(lines.after_best, reply), _outer_flips(lines.after, reply)
    poison = [disc for disc in outer if disc not in lines.after.flips(reply)]
    if poison and len(outer) > len(fewer):
        reason = lines.merit("poisoned_move.set", [reply, *poison], reply=reply, disc=poison[0])
        yield Candidate(reason, 0.45, reply_denied(reply))


def reserved_move(lines: Comparison) -> Iterator[Candidate]:
    """The move could have waited, since the opponent cannot play there."""
    move, best = lines.move, lines.best_move
    later = lines.best.plays(lines.mover, move)
    if not later or move in lines.threats:
        return
    if any(move in moves_of(board, lines.opponent) for board in lines.best.positions[1:later]):
        return
    if all(move in moves_of(board, lines.mover) for board in lines.best.positions[2:later:2]):
        reason = lines.fault("reserved_move.spent", [move, best], best=best)
        urgent, late = lines.reply == best, lines.position.empties <= lines.size**2 / 3
        clarity = 0.75 if move in corners(lines.size) else 0.44 + 0.16 * urgent + 0.1 * late
        yield Candidate(reason, clarity, either(Causes.without_moves, reply_denied(best)))


def _outer_flips(position: Position, move: Move) -> Squares:
    after = position.play(move)
    return tuple(disc for disc in position.flips(move) if is_frontier(after, disc))


def _empty_neighbours(position: Position, square: Move) -> int:
    return sum(position.color_at(each) is None for each in neighbours(square, position.size))


def _ring(square: Move, size: int) -> int:
    """Return how far a square lies from the nearest edge."""
    row, column = divmod(square.square, 8)
    return min(row, column, size - 1 - row, size - 1 - column)


def _is_free(position: Position, move: Move) -> bool:
    """Return whether a move gives the other side no move that it did not have."""
    replies = placements(position.play(move))
    return bool(replies) and set(replies) <= set(moves_of(position, position.turn.opponent))


def _has_discs_to_play(position: Position) -> bool:
    """Under the Reversi rules a pass may come from an empty hand, which is no one's mistake."""
    return position.supply is None or all(position.supply)
