"""Reasons about the reply: a square that both sides want, one handed over, a spare move spent."""

from collections.abc import Callable, Iterator
from functools import partial

from outflank.coach.facts import (
    corners,
    is_frontier,
    moves_of,
    outer_flips,
    placements,
    runs,
    with_turn,
)
from outflank.coach.motifs import Motif
from outflank.coach.reasons.causes import either, moves_denied, reply_denied
from outflank.coach.reasons.comparison import Candidate, Comparison, Line, claim
from outflank.coach.reasons.reason import Claim
from outflank.coach.reasons.worth import QUIET, Worth, worth_of, worths
from outflank.rules.move import Move

_SOON = 4  # moves
_MANY_FLIPS = 4  # more than the better move
_LATE = 0.38  # of the squares are empty


def wanted_square(lines: Comparison) -> Iterator[Candidate]:
    """The opponent takes the square that the better move would have had."""
    square = lines.better_move
    if lines.reply != square or square in corners(lines.size):
        return
    mine, theirs = lines.merit, worth_of(lines.after, square)
    fault = taken_first(lines)
    worth = theirs or mine
    motif, clarity = worth.motif if worth else Motif.ACCESS, 0.7 if theirs else 0.55
    test = either(moves_denied(), reply_denied(square))
    shared_by = partial(_allows, square, theirs)
    for merit in dict.fromkeys((mine, None)):
        yield Candidate(motif, square, fault, _takes_first(lines, merit), clarity, test, shared_by)


def square_left(lines: Comparison) -> Iterator[Candidate]:
    """The opponent takes the better move's square a move later."""
    square = lines.better_move
    gets_it = partial(Line.plays, side=lines.opponent, square=square, within=_SOON)
    if (
        lines.reply == square
        or square in corners(lines.size)
        or not gets_it(lines.played)
        or lines.can_wait
    ):
        return
    remedy = _takes_first(lines, lines.merit)
    fault = claim("missed.square_left", [square], (), _SOON)
    yield Candidate(Motif.ACCESS, square, fault, remedy, 0.5, moves_denied(), gets_it)


def _allows(reply: Move, worth: Worth | None, line: Line) -> bool:
    """Return whether a line's first move leaves the opponent a reply, and its good point."""
    board = line.after
    if reply not in board.legal_moves or not worth:
        return line.plays(board.turn, reply, within=_SOON)
    return line.reply == reply or worth.kind in (each.kind for each in worths(board, reply))


def taken_first(lines: Comparison) -> Claim:
    """Say that the reply is on the better move's square, and what it does there."""
    square = lines.better_move
    form = "fault.wanted" if square in lines.threats else "fault.handed"
    worth = worth_of(lines.after, square)
    if worth and worth.kind == "lone" and not is_frontier(lines.position, lines.move):
        worth = None  # The move fills one too.
    disc = None if square in lines.threats else lines.opener(square)
    if worth and disc and disc not in lines.better.flipped:
        return _reply(lines, "fault.square_opened", worth, disc=disc)
    if worth:
        return _reply(lines, f"{form}_worth", worth)
    return claim(form, [square], lines.played.arrows(1), 2, reply=square)


def strong_reply(lines: Comparison) -> Iterator[Candidate]:
    """The opponent has a good reply, which the better move rules out or spoils."""
    reply, position = lines.reply, lines.position
    if not reply or reply == lines.better_move:
        return
    worth, is_new = worth_of(lines.after, reply), reply not in lines.threats
    if worth and worth.kind in ("corner", "capture"):
        return  # These have finders of their own, which say more.
    disc = lines.opener(reply) if is_new else None
    if worth and disc:
        fault = _reply(lines, "fault.square_opened", worth, disc=disc)
    elif worth:
        fault = _reply(lines, "fault.handed_worth" if is_new else "fault.allows", worth)
    elif disc:
        arrows = lines.played.arrows(1, (disc,))
        fault = claim("fault.let_in", [disc, reply], arrows, 2, reply=reply, disc=disc)
    else:
        return
    if not (remedy := lines.denial(reply, disc) or (worth and _spoilt(lines, reply, worth))):
        return
    motif = worth.motif if worth else Motif.ACCESS
    is_sideways = disc and len(runs(position, lines.move)) > 1
    if remedy.form == "remedy.poison" or (is_sideways and motif is Motif.ACCESS):
        motif = Motif.POISONED_MOVE
    clarity, shared_by = 0.6 if worth else 0.5, partial(_allows, reply, worth)
    if len(lines.played.flipped) >= len(lines.better.flipped) + _MANY_FLIPS:
        clarity *= 0.65  # The flips are the habit to mend, and this reply only one result.
    yield Candidate(motif, reply, fault, remedy, clarity, reply_denied(reply), shared_by)


def route_cut(lines: Comparison) -> Iterator[Candidate]:
    """The reply shuts the mover out of the better move's square."""
    better, reply, played = lines.better_move, lines.reply, lines.played
    mine = with_turn(lines.after, lines.mover)
    if not reply or reply == better or {reply, better} & set(corners(lines.size)):
        return
    if better not in mine.legal_moves or better in played.board(2).legal_moves:
        return
    [(*_, disc), *other_routes] = runs(mine, better)
    if other_routes or disc == lines.move or disc not in lines.after.flips(reply):
        return
    if played.plays(lines.mover, better, 9):
        return
    fault = claim(
        "fault.route_cut", [disc, better], played.arrows(1, (disc,)), 2, reply=reply, disc=disc
    )
    remedy = claim("remedy.now", [better], lines.better.arrows(0))
    if worth := lines.merit:
        remedy = claim("remedy.now_worth", worth.squares, lines.better.arrows(0), worth=worth.text)
    clarity = 0.76 if played.plays(lines.opponent, better, _SOON) else 0.62
    test = either(moves_denied(), reply_denied(reply))
    yield Candidate(Motif.ACCESS, better, fault, remedy, clarity, test, partial(_misses, better))


def spare_move(lines: Comparison) -> Iterator[Candidate]:
    """The move could have waited, since the opponent cannot play there."""
    move, played, reply, urgent = lines.move, lines.played, lines.reply, lines.better_move
    if not (reply and lines.can_wait) or reply in corners(lines.size):
        return
    remedy = claim("remedy.reserve", [move, urgent])
    test = either(moves_denied(), reply_denied(reply, urgent))
    gets_it = partial(Line.plays, side=lines.opponent, square=urgent)
    both_flip = (disc for disc in lines.better.flipped if disc in played.flipped)
    is_late = lines.position.empties <= _LATE * lines.size**2
    spent = "fault.corner_spent" if move in corners(lines.size) else "fault.reserve_spent"
    is_contested = urgent in lines.threats or gets_it(played)
    shared_by: Callable[[Line], bool]
    if reply == urgent:
        if urgent not in lines.threats and move not in corners(lines.size):
            return  # The move makes that reply, so it is no good move played too soon.
        fault = claim(spent, [urgent], played.arrows(1), 2, reply=reply)
        if worth := worth_of(lines.after, reply):
            fault = _reply(lines, f"{spent}_worth", worth)
        clarity, shared_by = 0.76, partial(_allows, reply, worth)
    elif gets_it(played, within=_SOON):
        fault = claim("fault.reserve_answered", [urgent], (), _SOON, reply=reply)
        clarity, shared_by = 0.55, partial(gets_it, within=_SOON)
    elif urgent not in moves_of(lines.after, lines.mover) and (disc := next(both_flip, None)):
        fault = claim("fault.own_route", [disc, urgent], disc=disc)
        clarity, shared_by = 0.7, partial(_misses, urgent)
    elif reply not in lines.threats and (worth := worth_of(lines.after, reply)):
        fault, remedy = _reply(lines, f"{spent}_worth", worth), _in_hand(lines)
        clarity, shared_by = 0.52, partial(_allows, reply, worth)
    elif is_late and is_contested:
        form = "fault.spare_corner" if move in corners(lines.size) else "fault.spare"
        fault, remedy = claim(form, [move]), _in_hand(lines)
        test = either(test, lambda causes: causes.with_pass(played.board(2)))
        clarity, shared_by = 0.5, partial(Line.plays, side=lines.mover, square=move, within=3)
    else:
        return
    yield Candidate(Motif.RESERVED_MOVE, move, fault, remedy, clarity, test, shared_by)


def telling_replies(lines: Comparison) -> list[Move]:
    """Return the opponent's other replies that have a good point only after the move played."""
    allowed, usual = placements(lines.after), placements(lines.after_better)
    return [
        reply
        for reply in allowed
        if reply != lines.reply
        and (worth := worth_of(lines.after, reply))
        and not (reply in usual and worth in worths(lines.after_better, reply))
    ]


def _takes_first(lines: Comparison, worth: Worth | None) -> Claim:
    """Say that the better move gets to its square first, and what it is worth there."""
    if worth:
        return claim("remedy.first_worth", worth.squares, lines.better.arrows(0), worth=worth.text)
    return claim("remedy.first", [lines.better_move])


def _in_hand(lines: Comparison) -> Claim:
    """Say that the better move keeps the move for later."""
    if worth := lines.merit:
        return claim("remedy.in_hand_worth", [lines.move, *worth.squares], worth=worth.text)
    return claim("remedy.in_hand", [lines.move])


def _misses(square: Move, line: Line) -> bool:
    """Return whether the side that begins a line does not soon play on a square."""
    return not line.plays(line.positions[0].turn, square, within=_SOON + 1)


def _reply(lines: Comparison, form: str, worth: Worth, **said: Move) -> Claim:
    """Show the reply being played, with what is good about it."""
    played, lit = lines.played, (*said.values(), *worth.squares)
    arrows = played.arrows(1, lit[:1])
    return claim(form, lit, arrows, 2, reply=played.moves[1], worth=worth.text, **said)


def _spoilt(lines: Comparison, reply: Move, worth: Worth) -> Claim | None:
    """Say that after the better move a quiet reply would flip more discs, and on the outside."""
    board, clean = lines.after_better, lines.after.flips(reply)
    if reply not in board.legal_moves or lines.better.plays(lines.opponent, reply, _SOON):
        return None
    spoilt, poison = board.flips(reply), set(outer_flips(board, reply)) - set(clean)
    is_spoilt = poison and worth.kind not in (each.kind for each in worths(board, reply))
    if worth.kind not in QUIET or not is_spoilt or len(spoilt) < len(clean) + 2:
        return None
    return claim("remedy.poison", [reply, *spoilt], reply=reply, count=len(spoilt))
