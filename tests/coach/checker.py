"""Checks the coach's reasons against the board, using `outflank.rules` and nothing of the coach.

Each form in reason.toml has a test of the facts that its words state. What a reason says will
happen is checked in the line of play that comes with it.
"""

import re

from tests.coach.geometry import (
    Case,
    around,
    between,
    edges_of,
    flipped_by,
    holding,
    long_diagonal,
    moves,
    never_flip,
    place,
    region_of,
    safe_moves,
    turned,
)

FORMS = {}


def form(*names):
    def register(test):
        FORMS.update(dict.fromkeys(names, test))
        return test

    return register


def check(position, line, best_line, exact, reason):
    """Raise AssertionError unless a reason is true, and short. Return the name of its form."""
    name, text = reason.text.id.removeprefix("reason."), str(reason.text)
    said = dict(reason.text.arguments)
    case = Case(position, line, best_line, exact, set(reason.squares), name)
    try:
        assert len(set(re.findall("[a-h][1-8]", text))) <= 3
        assert text.count(". ") <= 1
        assert str(said.pop("opponent")).lower() == case.you
        assert (said.pop("move", case.move), said.pop("best", case.best)) == (case.move, case.best)
        assert said.get("corner") in {None, *case.corners}
        for arrow in reason.arrows:
            assert any(_is_a_move(board, *arrow) for board in case.boards + case.best_boards)
        FORMS[name](case, **said)
    except AssertionError as error:
        raise AssertionError(f"false of {position} with {line}, {best_line}: {text}") from error
    return name


def _is_a_move(board, start, end, side):
    crossed = set(between(start, end))
    return board.color_at(start) is side and set() < crossed <= flipped_by(board, side, end)


def along_edge(board, side, square):
    """The discs that a side would flip along an edge by playing on one of its squares."""
    edge = set().union(*edges_of(square, board.size))
    return flipped_by(board, side, square) & edge


def beside_on_edge(square, size):
    [edge] = edges_of(square, size)
    return around(square, size) & set(edge)


def is_a_hole(board, square, owner):
    return not board.color_at(square) and beside_on_edge(square, board.size) <= holding(
        board, owner
    )


def wedges(case, square, side, best=False):
    """A side plays into a hole, and its neighbours stay, so that no move can flip it at once."""
    line, boards = case.followed(best)
    at = line.index(square)
    assert boards[at].turn is side
    assert is_a_hole(boards[at], square, side.opponent)
    assert beside_on_edge(square, case.size) <= holding(boards[at + 1], side.opponent)


def is_quiet(board, move):
    empty = holding(board.play(move), None)
    return not any(around(disc, board.size) & empty for disc in board.flips(move))


def opened(board, move):
    return moves(board.play(move)) - moves(turned(board, board.turn.opponent))


def is_beside(case, square, corner, diagonally):
    assert square in around(corner, case.size)
    assert not case.after.color_at(corner)
    assert diagonally == (square[0] != corner[0] and square[1] != corner[1])


@form("hard")
def hard(case):
    assert case.best != case.move


@form("corners.take", "corners.take_first", "corners.take_now")
def take_corner(case, reply=None):
    assert case.best in case.corners
    if case.form.endswith("first"):
        assert case.plays(case.you, case.best)
    if reply:
        assert case.reply == reply
        assert case.best in moves(turned(case.after, case.me))
        assert case.best not in moves(case.boards[2])


@form("corners.opened", "corners.opened_by_disc")
def corner_opened(case, corner, disc=None):
    assert corner not in moves(turned(case.position, case.you))
    assert (disc or case.move) in flipped_by(case.after, case.you, corner)
    assert disc is None or disc in case.position.flips(case.move)


@form("corners.save", "attacked_edge.save_corner", "diagonal.save_corner")
def corner_saved(case, corner, disc):
    assert case.position.color_at(disc) is case.you
    assert set() < set(between(corner, disc)) <= flipped_by(case.position, case.you, corner)
    assert disc in case.position.flips(case.best)
    assert corner not in moves(case.after_best)
    if case.form.startswith("attacked_edge"):
        assert any(disc in edge for edge in edges_of(corner, case.size))
    if case.form.startswith("diagonal"):
        assert disc in long_diagonal(corner, case.size)
        assert not long_diagonal(corner, case.size) & holding(case.after_best, case.you)


@form("corners.lost")
def corner_lost(case, corner):
    assert case.gets(case.you, corner)


@form("corners.won")
def corner_won(case, corner):
    assert case.gets(case.me, corner, best=True)


@form(*(f"risky_squares.{kind}{when}" for kind in "xc" for when in ("", "_now")))
def risky_square(case, corner):
    is_beside(case, case.move, corner, diagonally=".x" in case.form)
    if case.form.endswith("now"):
        assert case.move in flipped_by(case.after, case.you, corner)
    else:
        assert not flipped_by(case.after, case.you, corner)


@form("risky_squares.x_flipped")
def x_square_flipped(case, disc, corner):
    assert disc in case.position.flips(case.move)
    is_beside(case, disc, corner, diagonally=True)
    assert case.gets(case.you, corner)


@form("attacked_edge.allowed", "risky_squares.c_attacked")
def edge_attacked(case, reply, corner):
    assert case.plays(case.you, reply)
    assert any(reply in edge for edge in edges_of(corner, case.size))
    assert case.gets(case.you, corner)
    if case.form.startswith("risky"):
        is_beside(case, case.move, corner, diagonally=False)
        assert case.move in edges_of(reply, case.size)[0]


@form("growing.grow", "growing.grow_first")
def grow(case, corner):
    assert case.position.color_at(corner) is case.me
    assert {case.best} | case.lit <= never_flip(case.after_best) & holding(case.after_best, case.me)
    assert case.reply == case.best or not case.form.endswith("first")


@form("growing.block")
def growth_blocked(case, corner):
    assert (case.reply, case.position.color_at(corner)) == (case.best, case.you)
    assert case.best in never_flip(case.boards[2])


@form("growing.fed", "growing.allowed")
def growth_allowed(case, reply, corner):
    assert (case.reply, case.after.color_at(corner)) == (reply, case.you)
    for_good = never_flip(case.boards[2]) & holding(case.boards[2], case.you)
    assert {reply} | case.lit <= for_good
    assert (
        case.move in for_good if case.form.endswith("fed") else reply not in moves(case.after_best)
    )


@form("mobility.wiped_out", "mobility.wiped_out_soon")
def wiped_out(case):
    assert not holding(case.boards[-1], case.me)
    assert len(case.line) <= (6 if case.form.endswith("soon") else 2)


@form("mobility.wipe_out")
def wipe_out(case):
    assert not holding(case.after_best, case.you)


@form("mobility.pass")
def forced_pass(case):
    assert case.after_best.must_pass


@form("mobility.no_safe_reply")
def no_safe_reply(case):
    assert moves(case.after_best) == case.lit != set()
    assert not safe_moves(case.after_best)


@form("mobility.few_replies")
def few_replies(case, count):
    assert moves(case.after_best) == case.lit
    assert len(case.lit) == count < len(moves(case.after))


@form("mobility.no_safe_move", "mobility.few_safe_moves")
def short_of_moves(case, reply, count=0):
    assert case.reply == reply
    assert len(safe_moves(case.boards[2])) == count < len(safe_moves(case.best_boards[2]))


@form("mobility.greed")
def greed(case, count, flips, fewer):
    assert (
        len(case.position.flips(case.move)) == flips > fewer == len(case.position.flips(case.best))
    )
    assert opened(case.position, case.move) == case.lit
    assert len(case.lit) == count


@form("mobility.loses_corner")
def squeezed(case, corner):
    assert case.gets(case.you, corner)
    assert any(b.turn is case.me and moves(b) and not safe_moves(b) for b in case.boards[1:])


@form("mobility.wins_corner", "mobility.wins_corner_later")
def squeeze(case, corner):
    assert case.gets(case.me, corner, best=True)
    boards = case.best_boards[1:] if case.form.endswith("later") else [case.after_best]
    assert any(b.turn is case.you and moves(b) and not safe_moves(b) for b in boards)


@form("quiet_moves.quiet")
def quiet(case):
    assert is_quiet(case.position, case.best)


@form("quiet_moves.loud", "quiet_moves.loud_against_none")
def loud(case, count, fewer):
    assert not is_quiet(case.position, case.move)
    assert opened(case.position, case.move) == case.lit
    assert len(case.lit) == count > fewer == len(opened(case.position, case.best))
    assert case.form.endswith("none") == (fewer == 0)


@form("quiet_moves.wall")
def wall(case, count):
    outer, fewer = (
        {d for d in case.position.flips(move) if around(d, case.size) & holding(after, None)}
        for move, after in ((case.move, case.after), (case.best, case.after_best))
    )
    assert outer == case.lit
    assert len(outer) == count > len(fewer)


@form("quiet_moves.outside")
def outside(case):
    empty, middle = holding(case.position, None), (case.size - 1) / 2
    assert len(empty) > case.size**2 / 2
    assert len(around(case.move, case.size) & empty) > len(around(case.best, case.size) & empty)
    out, tucked = (max(abs(at - middle) for at in place(m)) for m in (case.move, case.best))
    assert out > tucked


@form("attacked_edge.take")
def attacker_taken(case, disc, count):
    assert disc in along_edge(case.position, case.me, case.best)
    [edge] = edges_of(case.best, case.size)
    threats = [square for square in edge if along_edge(case.position, case.you, square)]
    attacked = [set(between(square, disc)) for square in threats if square != disc]
    assert any(0 < len(discs & holding(case.position, case.me)) <= count for discs in attacked)


@form("attacked_edge.capture")
def edge_captured(case, count):
    assert along_edge(case.position, case.me, case.best) == case.lit
    assert len(case.lit) == count
    assert not any(case.lit & set(case.after_best.flips(m)) for m in moves(case.after_best))


@form("attacked_edge.lost")
def edge_lost(case, reply, count):
    assert case.reply == reply
    assert along_edge(case.after, case.you, reply) == case.lit
    assert len(case.lit) == count


@form("attacked_edge.wins_corner")
def edge_attack(case, corner):
    [edge] = edges_of(case.best, case.size)
    assert corner in edge
    assert set(edge) & holding(case.position, case.you)
    assert case.gets(case.me, corner, best=True)


@form("attacked_edge.threatens")
def corner_threatened(case, corner):
    [edge] = edges_of(case.best, case.size)
    assert corner not in moves(case.position)
    assert flipped_by(case.after_best, case.me, corner) & set(edge)


@form("wedge.hole", "wedge.hole_only")
def hole_left(case, hole, corner=None):
    assert is_a_hole(case.after, hole, case.me)
    assert not is_a_hole(case.position, hole, case.me)
    wedges(case, hole, case.you)
    assert corner is None or case.gets(case.you, corner)


@form("wedge.allowed")
def wedge_allowed(case, reply, corner):
    wedges(case, reply, case.you)
    assert case.gets(case.you, corner)


@form("wedge.play", "wedge.wins_corner")
def wedge(case, corner=None):
    wedges(case, case.best, case.me, best=True)
    assert corner is None or case.gets(case.me, corner, best=True)


@form("wedge.fill")
def hole_filled(case):
    assert is_a_hole(case.position, case.best, case.me)
    wedges(case, case.best, case.you)


@form("parity.even", "parity.odd", "parity.last")
def parity(case, count=None):
    assert case.is_proven
    assert case.lit == region_of(case.position, min(case.lit))
    assert (case.last_in(case.lit), case.last_in(case.lit, best=True)) == (case.you, case.me)
    if count:
        assert len(case.lit) == count
        assert case.form.endswith("odd") == (count % 2 == 1)
        assert (case.best if count % 2 else case.move) in case.lit


@form("counting.keep", "counting.swept")
def discs_kept(case, count, reply=None):
    assert case.is_proven
    assert reply in (None, case.reply)
    before, *later = case.boards[1:] if reply else case.best_boards
    flipped = before.flips(reply or case.best)
    kept = {disc for disc in flipped if all(b.color_at(disc) is before.turn for b in later)}
    assert (kept, len(kept)) == (case.lit, count)


@form("counting.total")
def total(case, count, discs, more):
    assert case.is_proven
    assert len(holding(case.position, None)) == count
    ends = [len(holding(boards[-1], case.me)) for boards in (case.boards, case.best_boards)]
    assert ends == [discs, more]
    assert discs < more


@form("diagonal.cut", "diagonal.cut_allowed", "risky_squares.x_cut")
def diagonal_cut(case, corner, reply=None):
    if case.form.startswith("risky"):
        is_beside(case, case.move, corner, diagonally=True)
    side, (line, boards) = case.you if reply else case.me, case.followed(best=not reply)
    at = line.index(reply or case.best)
    path = long_diagonal(corner, case.size)
    assert boards[at].turn is side
    assert path & (holding(boards[at + 1], side) - holding(boards[at], side))
    assert path & flipped_by(boards[at + 1], side, corner)
    assert case.gets(side, corner, best=not reply)


@form("diagonal.control", "diagonal.given")
def diagonal_held(case, corner, reply=None):
    board = case.boards[2] if reply else case.after_best
    assert reply in (None, case.reply)
    assert (reply or case.best) in around(corner, case.size) & long_diagonal(corner, case.size)
    assert not long_diagonal(corner, case.size) & holding(board, board.turn)
    assert corner not in moves(board)


@form("access.first")
def contested(case):
    assert case.reply == case.best


@form("access.deny")
def access_denied(case, reply):
    assert case.reply == reply
    assert reply in moves(turned(case.position, case.you)) - moves(case.after_best)


@form("access.given", "access.quiet_given")
def access_given(case, reply):
    assert case.reply == reply
    assert reply in opened(case.position, case.move)
    assert "quiet" not in case.form or is_quiet(case.after, reply)


@form("access.now")
def access_lost(case, reply):
    assert case.reply == reply
    assert case.best in moves(turned(case.after, case.me)) - moves(case.boards[2])


@form("poisoned_move.set")
def reply_poisoned(case, reply, disc):
    assert case.reply == reply
    assert disc in set(case.after_best.flips(reply)) - set(case.after.flips(reply))
    assert around(disc, case.size) & holding(case.after_best.play(reply), None)


@form("tempo.gain")
def tempo_gained(case):
    assert moves(case.after_best) == case.lit != set()
    assert not opened(case.position, case.best)


@form("tempo.given", "tempo.left")
def tempo_lost(case, reply):
    assert case.reply == reply
    assert not opened(case.after, reply)
    assert (reply in opened(case.position, case.move)) == case.form.endswith("given")


@form("poisoned_move.played")
def poisoned(case, disc, reply):
    x, y = place(case.move)
    flipped = case.position.flips(case.move)
    directions = {((c > x) - (c < x), (r > y) - (r < y)) for c, r in map(place, flipped)}
    assert len(directions) > 1
    assert disc in set(flipped) & set(case.after.flips(reply))
    assert reply in opened(case.position, case.move)


@form("reserved_move.spent")
def reserve_spent(case):
    assert case.move not in moves(turned(case.position, case.you)) | moves(case.after_best)
    assert case.plays(case.me, case.move, best=True)


def is_unbalanced(board, hole, owner):
    [edge] = edges_of(hole, board.size)
    corner, gap, *row, far = edge if hole == edge[1] else edge[::-1]
    assert gap == hole
    assert {corner, gap, far} <= holding(board, None)
    assert set(row) <= holding(board, owner)
    return corner, far


@form("unbalanced_edge.made")
def unbalanced_made(case, hole, corner):
    assert is_unbalanced(case.after, hole, case.me)[1] == corner
    assert case.move in edges_of(hole, case.size)[0]


@form("unbalanced_edge.attack")
def unbalanced_attack(case, hole, corner):
    assert is_unbalanced(case.after_best, hole, case.you)[0] == corner
    assert case.best in around(corner, case.size) & long_diagonal(corner, case.size)


@form("unbalanced_edge.attacked")
def unbalanced_attacked(case, hole, reply):
    corner, _ = is_unbalanced(case.after, hole, case.me)
    assert case.reply == reply
    is_beside(case, reply, corner, diagonally=True)


@form("closed_region.spent")
def closed_region_spent(case):
    assert case.lit == region_of(case.position, case.move)
    assert not case.lit & moves(turned(case.position, case.you))
    assert case.best not in case.lit


@form("closed_region.shut_out")
def shut_out(case, square):
    assert case.is_proven
    assert case.lit == region_of(case.after, square)
    assert not case.lit & moves(case.boards[2])
    assert case.last_in(case.lit) is case.you


@form("swindle.play", "swindle.allowed")
def swindle(case, square, reply=None):
    side, board = (case.you, case.boards[2]) if reply else (case.me, case.after_best)
    assert reply in (None, case.reply)
    assert region_of(case.position, square) == {square, reply or case.best}
    assert square not in moves(board)
    assert case.plays(side, square, best=not reply)


@form("stoner_trap.set", "stoner_trap.allowed")
def stoner_trap(case, corner, reply=None):
    side, (line, boards) = case.you if reply else case.me, case.followed(best=not reply)
    x_square = reply or case.best
    [edge] = [
        e for e in edges_of(corner, case.size) if around(x_square, case.size) & {e[0], e[-1]}
    ][:1]
    assert case.gets(side, corner, best=not reply)
    for at in range(line.index(x_square) + 1, len(line)):
        if boards[at].turn is side and line[at] in edge:
            flips = [boards[at + 1].flips(move) for move in moves(boards[at + 1])]
            taking = [each for each in flips if line[at] in each]
            if taking and all(x_square in each for each in taking):
                return
    raise AssertionError
