"""What the coach's terms mean on the board, and what it says a move is worth."""

from tests.coach.geometry import (
    around,
    corners,
    edges_of,
    flipped_by,
    holding,
    long_diagonal,
    moves,
    region_of,
    safe_moves,
    turned,
)


def along_edge(board, side, square):
    """The discs that a side would flip along an edge by playing on one of its squares."""
    edge = set().union(*edges_of(square, board.size))
    return flipped_by(board, side, square) & edge


def is_a_hole(board, square, owner):
    [edge] = edges_of(square, board.size)
    beside = around(square, board.size) & set(edge)
    return not board.color_at(square) and beside <= holding(board, owner)


def opened(board, move):
    return moves(board.play(move)) - moves(turned(board, board.turn.opponent))


def outer_flips(play):
    return {disc for disc in play.flipped if around(disc, play.size) & holding(play.after, None)}


def is_beside(play, square, corner, diagonally):
    assert square in around(corner, play.size)
    assert not play.after.color_at(corner)
    assert diagonally == (square[0] != corner[0] and square[1] != corner[1])


def wedges(play, side, square):
    """A side plays into a hole, and its neighbours stay, so that no move can flip it at once."""
    before, _ = play.around(square)
    assert before.turn is side
    assert is_a_hole(before, square, side.opponent)
    assert not along_edge(before, side, square)


def cuts(play, side, square, corner):
    before, after = play.around(square)
    path = long_diagonal(corner, play.size)
    assert path & (holding(after, side) - holding(before, side))
    assert path & flipped_by(after, side, corner)


def attacks(play, side, square, corner):
    [edge] = edges_of(square, play.size)
    assert corner in edge
    assert set(edge) & holding(play.around(square)[0], side.opponent)


def squeezes(play, side, square, corner):
    assert moves(play.around(square)[1])
    assert not safe_moves(play.around(square)[1])


def traps(play, side, x_square, corner):
    near = around(x_square, play.size)
    edge = next(e for e in edges_of(corner, play.size) if near & {e[0], e[-1]} - {corner})
    for attack in play.line[play.line.index(x_square) + 1 :]:
        if attack in edge and play.plays(side, attack):
            board = play.around(attack)[1]
            taking = [f for f in map(board.flips, moves(board) & set(edge)) if attack in f]
            if taking and all(x_square in each for each in taking):
                return
    raise AssertionError


WAYS = {
    **dict.fromkeys(("cut", "x_cut", "x_flipped"), cuts),
    **dict.fromkeys(("attack", "c_attacked"), attacks),
    **dict.fromkeys(("wedge", "hole"), lambda play, side, square, _: wedges(play, side, square)),
    "squeeze": squeezes,
    "stoner": traps,
}


def holds_diagonal(play):
    [corner] = around(play.move, play.size) & corners(play.size)
    is_beside(play, play.move, corner, diagonally=True)
    theirs = long_diagonal(corner, play.size) & holding(play.after, play.you)
    return not theirs and corner not in moves(play.after)


def joins_corner(play, count):
    rows = (way[:count] for edge in edges_of(play.move, play.size) for way in (edge, edge[::-1]))
    return any(play.move in row and set(row) <= holding(play.after, play.me) for row in rows)


# What each phrase for a good move states, of the first move of a line.
WORTHS = {
    "corner": lambda play, _: play.move in corners(play.size),
    "row": joins_corner,
    "capture": lambda play, count: len(along_edge(play.start, play.me, play.move)) == count,
    "diagonal": lambda play, _: holds_diagonal(play),
    "wedge": lambda play, _: wedges(play, play.me, play.move) is None,
    "quiet": lambda play, _: play.flipped and not outer_flips(play),
    "lone": lambda play, _: region_of(play.start, play.move) == {play.move},
    "free": lambda play, _: not opened(play.start, play.move),
    "single": lambda play, _: len(play.flipped) == 1,
    "pass": lambda play, _: play.after.must_pass,
}
