"""Reasons about corners: taking one, giving one away, and the fights that decide them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from outflank.coach.facts import (
    corners,
    diagonal,
    edges_through,
    is_hole,
    is_x_square,
    moves_of,
    risky_squares,
    row_from_corner,
    runs,
    with_turn,
)
from outflank.coach.reasons.causes import (
    Causes,
    Test,
    corner_denied,
    either,
    fault_avoided,
    reply_denied,
)
from outflank.coach.reasons.comparison import Candidate, Comparison, Line
from outflank.coach.reasons.corner_fights import Fight, fight_for, reaches_along
from outflank.coach.reasons.reason import arrows_of
from outflank.rules.color import Color
from outflank.rules.move import Move

_LOST = {
    "stoner": "stoner_trap.allowed",
    "wedge": "wedge.allowed",
    "attack": "attacked_edge.allowed",
    "cut": "diagonal.cut_allowed",
}
_WON = {
    "stoner": "stoner_trap.set",
    "wedge": "wedge.wins_corner",
    "attack": "attacked_edge.wins_corner",
    "cut": "diagonal.cut",
    "squeeze": "mobility.wins_corner",
}


def free_corner(lines: Comparison) -> Iterator[Candidate]:
    """The best move takes a corner."""
    corner = lines.best_move
    if corner not in corners(lines.size):
        return
    arrows, still_open = lines.best.arrows(0), corner in moves_of(lines.after, lines.mover)
    # A corner that the mover gets anyway is no part of the loss.
    test = either(corner_denied(corner, lines.opponent), Causes.without_moves)
    if lines.played.plays(lines.opponent, corner, within=6):
        yield Candidate(lines.merit("corners.take_first", [corner], arrows), 1.0, test)
    elif lines.reply and still_open and corner not in lines.played.positions[2].legal_moves:
        clarity = 0.7 if lines.played.plays(lines.mover, corner, within=7) else 1.0
        reason = lines.merit("corners.take_now", [corner], arrows, reply=lines.reply)
        yield Candidate(reason, clarity, either(test, reply_denied(lines.reply)))
    elif lines.move not in corners(lines.size):
        clarity = 0.7 if lines.played.wins(lines.mover, corner) is not None else 0.85
        if lines.played.plays(lines.mover, corner, within=3):  # Only the order was wrong.
            clarity = 0.5
        yield Candidate(lines.merit("corners.take", [corner], arrows), clarity, test)


def corner_opened(lines: Comparison) -> Iterator[Candidate]:
    """The move lets the opponent take a corner at once, which the best move does not."""
    move, after = lines.move, lines.after
    for corner in corners(lines.size):
        if corner not in after.legal_moves or corner in lines.after_best.legal_moves:
            continue
        if corner in lines.threats or corner == lines.best_move:
            continue
        taken = after.flips(corner)
        flipped = [disc for line in runs(after, corner) for disc in line[:-1] if disc != move]
        flipped = [disc for disc in flipped if disc in lines.position.flips(move)]
        named = {"corner": corner}
        if move in taken and risky_squares(lines.position).get(move) == corner:
            form, disc = f"risky_squares.{'x' if is_x_square(move, corner) else 'c'}_now", move
        elif flipped:
            form, disc = "corners.opened", flipped[0]
            named["disc"] = disc
        else:
            form, disc = "corners.opened_by_disc", move
        plies = 1 + (lines.played.plays(lines.opponent, corner) or 0)
        reason = lines.fault(
            form, [disc, corner], arrows_of(after, corner, (disc,)), plies, **named
        )
        # If the opponent is in no hurry to take it, more is going on than the corner.
        won = lines.played.wins(lines.opponent, corner) == 1
        telling = won or ("x_now" in form and lines.best.wins(lines.opponent, corner) is None)
        clarity = 1.0 if lines.reply == corner else 0.78 if telling else 0.55
        clarity *= _avoidable(lines.best, lines.opponent, corner, 1)
        yield Candidate(reason, clarity, _corner_settled(corner))


def corner_threat(lines: Comparison) -> Iterator[Candidate]:
    """The opponent already threatens a corner, and the best move stops it."""
    threat = with_turn(lines.position, lines.opponent)
    for corner in corners(lines.size):
        stopped = corner in lines.threats and corner not in lines.after_best.legal_moves
        if not stopped or corner == lines.best_move or corner not in lines.after.legal_moves:
            continue
        line = runs(threat, corner)[0]
        path = diagonal(corner, lines.size)
        if line[0] not in path:
            form = "attacked_edge.save_corner"
        elif lines.opponent not in map(lines.after_best.color_at, path):
            form = "diagonal.save_corner"
        else:
            form = "corners.save"
        arrows = arrows_of(threat, corner, line[:1]) + lines.best.arrows(0, line[-1:])
        reason = lines.merit(form, [corner, line[-1]], arrows, corner=corner, disc=line[-1])
        clarity = 0.95 * _avoidable(lines.best, lines.opponent, corner, 1)
        yield Candidate(reason, clarity, _corner_settled(corner))


def risky_square(lines: Comparison) -> Iterator[Candidate]:
    """The move plays or flips a disc beside an empty corner, which is in danger from then on."""
    risky, move = risky_squares(lines.position), lines.move
    if (corner := risky.get(move)) and not row_from_corner(lines.position, move):
        kind = "x" if is_x_square(move, corner) else "c"
        won = lines.played.wins(lines.opponent, corner)
        reason = lines.fault(f"risky_squares.{kind}", [move, corner], corner=corner)
        if won is not None and move in lines.played.positions[won].flips(corner):
            reason = replace(reason, plies=won + 1)
            clarity = 0.88 if kind == "x" else 0.7
            clarity *= _avoidable(lines.best, lines.opponent, corner, won)
        else:
            # Late in the game such squares must be played, and the line shows what comes of them.
            early = lines.position.empties > lines.size**2 / 3
            clarity = (0.8 if kind == "x" else 0.44) * (1 if early else 0.6)
        is_open = corner in lines.after.legal_moves  # `corner_opened` speaks of that.
        if not is_open and lines.played.player_of(corner) is not lines.mover:
            # The lesson is muddled if the better move is such a square too.
            if lines.best_move in risky:
                clarity *= 0.6 if is_x_square(lines.best_move, risky[lines.best_move]) else 0.85
            test = either(corner_denied(corner, lines.opponent), fault_avoided(risky.__contains__))
            yield Candidate(reason, clarity, test)
    for corner in corners(lines.size):
        disc = diagonal(corner, lines.size)[0]
        exposed = disc in lines.position.flips(move) and not lines.after.color_at(corner)
        if exposed and disc not in lines.position.flips(lines.best_move):
            won = lines.played.wins(lines.opponent, corner)
            if won is not None and corner not in lines.after.legal_moves:
                form = "risky_squares.x_flipped"
                reason = lines.fault(form, [disc, corner], (), won + 1, disc=disc, corner=corner)
                clarity = 0.8 * _avoidable(lines.best, lines.opponent, corner, won)
                yield Candidate(reason, clarity, corner_denied(corner, lines.opponent))


def corner_lost(lines: Comparison) -> Iterator[Candidate]:
    """The opponent goes on to win a corner."""
    for fight in _fights(lines.played, lines.opponent):
        corner, key = fight.corner, lines.played.moves[fight.key]
        if fight.won == 1:
            continue
        fault = partial(lines.fault, arrows=fight.arrows, plies=fight.won + 1, corner=corner)
        clarity = 0.85 if fight.key == 1 and fight.direct else 0.5 if fight.direct else 0.35
        if fight.method == "wedge" and _leaves_hole(lines, key):
            reason = fault("wedge.hole", [key, corner], hole=key)
            clarity = (0.99 if fight.direct else 0.7) * lines.best.unlike(lines.opponent, key)
        elif fight.method == "attack" and _offers_edge(lines, fight):
            form = "risky_squares.c_attacked"
            reason, clarity = fault(form, [lines.move, key, corner], reply=key), clarity + 0.1
        elif fight.method == "cut" and lines.move == diagonal(corner, lines.size)[0]:
            form = "risky_squares.x_cut"
            reason, clarity = fault(form, [lines.move, key, corner], reply=key), clarity + 0.12
        elif fight.method in _LOST:
            reason = fault(_LOST[fight.method], [key, corner], reply=key)
        elif fight.method == "squeeze":
            reason = fault("mobility.loses_corner", [corner])
            clarity = 0.7 if fight.key == 1 else 0.45
        else:
            reason, clarity = fault("corners.lost", [corner]), 0.3
        clarity *= _avoidable(lines.best, lines.opponent, corner, fight.won)
        test = corner_denied(corner, lines.opponent)
        named_reply = fight.key == 1 and fight.method in _LOST
        yield Candidate(reason, clarity, either(test, reply_denied(key)) if named_reply else test)


def corner_won(lines: Comparison) -> Iterator[Candidate]:
    """The best move goes on to win a corner."""
    for fight in _fights(lines.best, lines.mover):
        corner = fight.corner
        if fight.won == 0:
            continue
        test = corner_denied(corner, lines.mover)
        if fight.method and fight.key == 0:
            form, clarity = _WON[fight.method], 0.9 if fight.won == 2 else 0.75
            clarity -= 0.15 if fight.method == "squeeze" else 0.35 * (not fight.direct)
            clarity *= lines.played.unlike(lines.mover, lines.best_move)
            test = either(test, Causes.without_moves)
        elif fight.method == "squeeze":
            form, clarity = "mobility.wins_corner_later", 0.45
        else:
            form, clarity = "corners.won", 0.3
        # The disc from which the corner is taken is the thing to see.
        anchors = [start for start, end, _ in fight.arrows if end == corner]
        reason = lines.merit(form, [*anchors, corner], fight.arrows, corner=corner)
        clarity *= _avoidable(lines.played, lines.mover, corner, fight.won)
        yield Candidate(reason, clarity, test)


def diagonal_taken(lines: Comparison) -> Iterator[Candidate]:
    """An X-square is safe for the side that holds the whole diagonal behind it."""
    for line, at in ((lines.best, 0), (lines.played, 1)):
        if at >= len(line):
            continue
        move, before, after = line.moves[at], line.positions[at], line.positions[at + 1]
        corner = risky_squares(before).get(move)
        if not corner or not is_x_square(move, corner):
            continue
        path = diagonal(corner, lines.size)
        won = line.wins(after.turn, corner)
        if after.turn in map(after.color_at, path) or (won is not None and won <= at + 3):
            continue
        if corner in after.legal_moves:  # along an edge
            continue
        held = [square for square in path if after.color_at(square)]
        if at == 0:
            reason = lines.merit("diagonal.control", held, line.arrows(0, path), corner=corner)
            yield Candidate(reason, 0.56, Causes.without_moves)
        else:
            arrows = line.arrows(1, path)
            reason = lines.fault("diagonal.given", held, arrows, 2, reply=move, corner=corner)
            yield Candidate(reason, 0.6, reply_denied(move))


def _corner_settled(corner: Move) -> Test:
    """Return the test that forbids taking a corner at once, or gives it to either side."""
    return either(reply_denied(corner), *(corner_denied(corner, side) for side in Color))


def _fights(line: Line, side: Color) -> list[Fight]:
    fights = (fight_for(line, side, corner) for corner in corners(line.positions[0].size))
    return [fight for fight in fights if fight]


def _avoidable(other: Line, side: Color, corner: Move, won: int) -> float:
    """Return how much a corner says about a move, if the other line gives it away as well."""
    anyway = other.wins(side, corner)
    if anyway is None:
        return 1.0
    return 0.0 if anyway <= won else 0.5 if anyway <= won + 4 else 0.92


def _leaves_hole(lines: Comparison, square: Move) -> bool:
    mover = lines.mover
    return is_hole(lines.after, square, mover) and not is_hole(lines.position, square, mover)


def _offers_edge(lines: Comparison, fight: Fight) -> bool:
    """Return whether the move is the C-square over which the opponent reaches the corner."""
    board, move = lines.played.positions[fight.won], lines.move
    return risky_squares(lines.position).get(move) == fight.corner and any(
        move in reaches_along(board, lines.opponent, fight.corner, edge)
        for edge in edges_through(lines.played.moves[fight.key], lines.size)
    )
