"""Reasons about a corner that one line wins or loses, and the other does not."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from outflank.coach.facts import (
    corners,
    diagonal,
    edge_flips,
    edges_through,
    is_hole,
    is_x_square,
    moves_of,
    risky_squares,
    row_from_corner,
    runs,
    with_turn,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import (
    corner_denied,
    either,
    fault_avoided,
    moves_denied,
    reply_denied,
)
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.coach.reasons.corner_fights import MOTIFS, Fight, fight_for
from outflank.coach.reasons.reason import Claim, arrows_of
from outflank.messages import Message
from outflank.rules.color import Color
from outflank.rules.move import Move

# A corner that the other line gives up this many moves later is no part of the same story.
_MUCH_LATER = 10
_A_WHILE, _SOON = 3, 7  # moves
_ONLY_PUT_OFF, _BRIEFLY_PUT_OFF = 0.7, 0.6


def corner_lost(lines: Comparison) -> Iterator[Candidate]:
    """The opponent wins a corner."""
    side = lines.opponent
    for corner, won in lines.played.corners_won(side).items():
        if corner in (lines.better_move, *lines.after_better.legal_moves):
            continue
        fight = fight_for(lines.played, side, corner, won)
        motif, fault, clarity = _opened(lines, corner) if won == 1 else _fought(lines, fight)
        anyway = lines.better.corners_won(side).get(corner)
        if fault.form == "fault.corner_later" and won > _A_WHILE:
            continue  # A corner that falls so late, for no visible cause, is only a result.
        if anyway is not None and fault.form.endswith(("later", "squeeze")):
            continue
        if anyway is not None:
            clarity *= _ONLY_PUT_OFF if anyway > won + _MUCH_LATER else _BRIEFLY_PUT_OFF
        tests = [corner_denied(corner, side), lines.decided_by(_reach(corner, lines.size))]
        if won == 1 or (fight.key == 1 and fight.threat):
            tests.append(reply_denied(corner if won == 1 else lines.played.moves[1]))
        if motif is Motif.RISKY_SQUARES:
            tests.append(fault_avoided(risky_squares(lines.position).__contains__))
        shared_by = partial(_loses_as_much, lines.played, fight)
        remedy = _saved(lines, fight, fault)
        clarity *= 0.8 if won > 1 and remedy.form == "remedy.corner_kept" else 1  # It has no how.
        yield Candidate(motif, corner, fault, remedy, clarity, either(*tests), shared_by, True)


def corner_won(lines: Comparison) -> Iterator[Candidate]:
    """The better move takes a corner, or goes on to win one."""
    side, better = lines.mover, lines.better
    for corner, won in better.corners_won(side).items():
        if corner == lines.better_move and lines.is_corner_free:
            yield from _free_corner(lines, corner)
        fight = fight_for(better, side, corner, won)
        if won == 0 or corner == lines.move or not fight.method or fight.key:
            continue
        if corner in lines.played.board(2).legal_moves:
            continue  # The move played reaches it too.
        lit = [corner, *(arrow.start for arrow in fight.threat)]
        remedy = claim(f"remedy.{fight.method}", lit, fight.threat, corner=corner)
        fault = claim("missed.corner_chance", [corner], corner=corner)
        clarity = (0.92 if won == 2 else 0.5) - (0 if fight.is_plain else 0.3)
        if fight.method == "stoner":
            remedy = claim(
                "remedy.stoner", lit, arrows_of(better.positions[won], corner), won, corner=corner
            )
        if fight.method == "squeeze":
            arrows, answer = arrows_of(better.positions[2], corner), better.moves[1]
            remedy = claim("remedy.squeeze", lit, arrows, 2, corner=corner, answer=answer)
            clarity -= 0.15
        needed = (run[0] for run in runs(better.positions[won], corner))
        if disc := next((disc for disc in needed if disc in lines.played.flipped), None):
            fault = claim("missed.corner_spoilt", [disc, corner], corner=corner, disc=disc)
        if corner in lines.played.corners_won(side):
            clarity *= _ONLY_PUT_OFF
        if corner in lines.played.corners_won(lines.opponent, by=1):
            clarity *= _ONLY_PUT_OFF  # Giving it away is the plainer fault.
        test = either(corner_denied(corner, side), moves_denied())
        missed_by = partial(_wins_less, better, side, corner)
        yield Candidate(MOTIFS[fight.method], corner, fault, remedy, clarity, test, missed_by, True)


def risky_square(lines: Comparison) -> Iterator[Candidate]:
    """The move is beside an empty corner, and the reply goes for it, though no corner falls yet."""
    risky, move, reply = risky_squares(lines.position), lines.move, lines.reply
    corner = risky.get(move)
    if not (corner and reply) or lines.played.player_of(corner) or lines.better_move in risky:
        return
    board, is_x = lines.played.board(2), is_x_square(move, corner)
    if not (is_x or row_from_corner(lines.position, move)) and board.color_at(move) is lines.mover:
        [edge] = edges_through(move, lines.size)
        if reply in edge:
            fault = claim(
                "fault.c_square", [move, reply, corner], (), 2, reply=reply, corner=corner
            )
            remedy, test = claim("remedy.away", [corner]), fault_avoided(risky.__contains__)
            yield Candidate(
                Motif.RISKY_SQUARES, move, fault, remedy, 0.5, test, lambda x: x.moves[0] in risky
            )


def _free_corner(lines: Comparison, corner: Move) -> Iterator[Candidate]:
    played, reply = lines.played, lines.reply
    decided = lines.decided_by(_reach(corner, lines.size))
    test = either(corner_denied(corner, lines.opponent), moves_denied(), decided)
    needed = [disc for disc in lines.better.flipped if disc in played.flipped]
    still_open = corner in moves_of(lines.after, lines.mover)
    if corner in played.corners_won(lines.opponent, by=1):
        fault, clarity = claim("missed.corner_taken", [corner], arrows_of(lines.after, corner)), 1.0
    elif reply and still_open and corner not in played.board(2).legal_moves:
        routes = runs(with_turn(lines.after, lines.mover), corner)
        cut = tuple(disc for run in routes for disc in run if disc in lines.after.flips(reply))
        fault, clarity = (
            claim("missed.corner_cut", [*cut, corner], played.arrows(1, cut), 2, reply=reply),
            1.0,
        )
    elif not still_open and needed and lines.move not in corners(lines.size):
        fault, clarity = claim("missed.corner_shut", [needed[0], corner], disc=needed[0]), 0.95
    elif played.plays(lines.opponent, corner):
        fault, clarity = claim("missed.corner_taken_later", [corner]), 0.85
    else:
        fault, clarity = claim("missed.corner", [corner]), 0.8
    if lines.move in corners(lines.size):
        is_taken = fault.form == "missed.corner_taken"
        is_cut = fault.form == "missed.corner_cut"
        form = "other_corner" if is_taken else "other_corner_cut" if is_cut else "other_corner_lost"
        fault, clarity = replace(fault, form=f"missed.{form}"), clarity * (0.9 if is_taken else 0.8)
    if corner in played.corners_won(lines.mover):
        if fault.form == "missed.other_corner_lost":
            return
        clarity *= _ONLY_PUT_OFF

    def missed_by(line: Line) -> bool:
        is_left_open = corner in moves_of(line.board(2), lines.mover)
        is_left_open &= corner not in line.corners_won(lines.opponent, by=_SOON)
        return not is_left_open and corner not in line.corners_won(lines.mover, by=_MUCH_LATER)

    remedy = claim("remedy.corner", [corner], lines.better.arrows(0))
    if lines.move in corners(lines.size):
        remedy = claim("remedy.corner_first", [corner], lines.better.arrows(0))
    if len(won := edge_flips(lines.position, corner)) > 1:
        remedy = claim("remedy.corner_and_edge", won, lines.better.arrows(0, won), count=len(won))
    yield Candidate(Motif.CORNERS, corner, fault, remedy, clarity, test, missed_by, True)


def _opened(lines: Comparison, corner: Move) -> tuple[Motif, Claim, float]:
    """Say how the opponent can take a corner at once."""
    move, taken = lines.move, [disc for run in runs(lines.after, corner) for disc in run[:-1]]
    flipped = [disc for disc in taken if disc in lines.played.flipped]
    motif, disc, said = Motif.CORNERS, move, {"corner": corner}
    if corner in lines.threats:
        threat = with_turn(lines.position, lines.opponent)
        form, disc = "threat_ignored", runs(threat, corner)[0][0]
        if other := min(lines.corners_given.difference(lines.threats), default=None):
            arrows = (*arrows_of(lines.after, corner), *arrows_of(lines.after, other))
            fault = claim("fault.two_corners", [corner, other], arrows, other=other, **said)
            return motif, fault, 1.0
    elif move in taken and _is_to_blame(lines, corner):
        motif, form = Motif.RISKY_SQUARES, "x_now" if is_x_square(move, corner) else "c_now"
    elif flipped:
        form, disc = "opened", flipped[0]
        said["disc"] = disc
    else:
        form = "opened_by_disc"
    fault = claim(f"fault.{form}", [disc, corner], arrows_of(lines.after, corner, (disc,)), **said)
    # If the opponent is in no hurry to take it, more may be going on than the corner.
    return motif, fault, 1.0 if lines.reply == corner else 0.8


def _fought(lines: Comparison, fight: Fight) -> tuple[Motif, Claim, float]:
    """Say by which move the opponent goes on to win a corner."""
    move, corner, played = lines.move, fight.corner, lines.played
    key, x_square = played.moves[fight.key], diagonal(corner, lines.size)[0]
    is_beside = _is_to_blame(lines, corner)
    is_used = is_beside and move in played.positions[fight.won].flips(corner)
    motif, form = MOTIFS.get(fight.method or "", Motif.CORNERS), fight.method or "corner_later"
    clarity = {1: 0.86, 3: 0.6}.get(fight.key, 0.4) * (1 if fight.is_plain else 0.6)
    if form == "wedge" and is_hole(lines.after, key, lines.mover):
        is_new = not is_hole(lines.position, key, lines.mover)
        form, clarity = ("hole", clarity + 0.12) if is_new else (form, clarity)
    elif form == "attack" and is_used and move in edges_through(key, lines.size)[0]:
        motif, form, clarity = Motif.RISKY_SQUARES, "c_attacked", clarity + 0.12
    elif form == "cut" and is_beside and move == x_square:
        motif, form, clarity = (
            Motif.RISKY_SQUARES,
            "x_cut",
            max(0.78 - 0.02 * fight.key, clarity + 0.12),
        )
    elif form == "cut" and x_square in played.flipped:
        motif, form, clarity = Motif.RISKY_SQUARES, "x_flipped", clarity + 0.08
    elif is_beside and (is_used or not fight.method):
        motif, form = Motif.RISKY_SQUARES, "x_later" if move == x_square else "c_later"
        clarity = (0.66 if move == x_square else 0.5) * (1 if is_used else 0.75)
    elif not fight.method and x_square in played.flipped and x_square not in lines.better.flipped:
        fault = claim("fault.x_flipped_later", [x_square, corner], corner=corner, disc=x_square)
        return Motif.RISKY_SQUARES, fault, 0.6
    if form.endswith("later"):
        clarity *= 0.5 if form == "corner_later" else 1
        return motif, claim(f"fault.{form}", [move, corner], corner=corner), clarity
    if fight.won > fight.key + 2 or not played.plays(lines.opponent, corner, _MUCH_LATER):
        clarity *= 0.85 if played.plays(lines.opponent, corner) else 0.7
    when = "now" if played.plays(lines.opponent, corner, fight.key + 3) else "later"
    takes = Message(f"reason.takes.{when}", corner=corner)
    said = {"corner": corner, "takes": takes, **played.names(fight.key)}
    lit = [arrow.start for arrow in fight.threat] if fight.method == "cut" else [key]
    if fight.method == "cut":
        how = "placed" if key in lit else "flipped"
        said["gets"] = Message(f"reason.gets.{how}", disc=lit[0])
    if form == "x_flipped":
        said["disc"] = x_square
    fault = claim(f"fault.{form}", [*lit, corner], fight.threat, fight.key + 1, **said)
    return motif, fault, clarity


def _reach(corner: Move, size: int) -> list[Move]:
    """Return the squares that a corner commands: its two edges and its diagonal."""
    return [*diagonal(corner, size), *(x for edge in edges_through(corner, size) for x in edge)]


def _is_to_blame(lines: Comparison, corner: Move) -> bool:
    """Return whether the move is beside a corner, and the better move is not as near to one."""
    risky = risky_squares(lines.position)
    if risky.get(lines.move) != corner:
        return False
    other = risky.get(lines.better_move)
    return not other or is_x_square(lines.move, corner) > is_x_square(lines.better_move, other)


def _saved(lines: Comparison, fight: Fight, fault: Claim) -> Claim:
    """Say how the better move keeps the opponent out of a corner."""
    corner, better = fight.corner, lines.better
    said = partial(claim, corner=corner)
    if block := lines.block(corner):
        return block
    if fault.said.get("reply") == lines.better_move:
        return claim("remedy.first", [lines.better_move])
    is_put_off = corner in better.corners_won(lines.opponent)
    if lines.is_corner_free and not is_put_off:
        return said("remedy.other_corner", [lines.better_move, corner])
    is_answered = lines.reply and lines.reply == fault.said.get("reply") and fight.threat
    is_x = fault.form == "fault.x_cut"
    if is_answered and not is_x and (denial := lines.denial(lines.played.moves[1])):
        return denial
    blamed, is_shut = fault.said.get("disc"), corner not in better.after.legal_moves
    if isinstance(blamed, Move) and blamed not in better.flipped and is_shut:
        return claim("remedy.unflipped", [blamed, corner], reply=corner, disc=blamed)
    if is_put_off:
        return said("remedy.corner_put_off", [corner])
    if _is_to_blame(lines, corner) and lines.better_move not in risky_squares(lines.position):
        return said("remedy.corner_avoided", [corner])
    return said("remedy.corner_kept", [corner])


def _loses_as_much(played: Line, fight: Fight, line: Line) -> bool:
    """Return whether another move allows the same attack, or loses this corner or one as good."""
    side, corner, key = line.after.turn, fight.corner, played.moves[fight.key]
    if fight.won == 1:
        another = line.corners_won(side, by=1).keys() - played.corners_won(side, by=1).keys()
        is_won = corner in line.corners_won(side.opponent)
        can_take = (line.reply in another and not is_won) or corner in line.after.legal_moves
        later = _A_WHILE if played.reply == corner else _MUCH_LATER
        return bool(can_take) or corner in line.corners_won(side, by=later)
    is_allowed = fight.key == 1 and fight.threat and key in line.after.legal_moves
    if is_allowed and corner in moves_of(line.after.play(key), side):
        return True
    return _wins_as_much(played, side, corner, line)


def _wins_as_much(model: Line, side: Color, corner: Move, line: Line) -> bool:
    """Return whether a side wins a corner in a line much as in the model, or another instead."""
    won = model.corners_won(side)[corner]
    instead = line.corners_won(side, won + 2).keys() - model.corners_won(side).keys()
    return bool(instead) or corner in line.corners_won(side, won + _MUCH_LATER)


def _wins_less(model: Line, side: Color, corner: Move, line: Line) -> bool:
    return not _wins_as_much(model, side, corner, line)
