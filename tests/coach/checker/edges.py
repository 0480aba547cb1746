"""The claims about edges, holes and wedges."""

from tests.coach.checker.forms import form
from tests.coach.checker.shapes import along_edge, is_a_hole, is_beside, wedges
from tests.coach.geometry import edges_of, flipped_by, holding, moves


@form("fault", "edge_lost edge_offered")
def edge_lost(play, name, lit, reply, count):
    assert play.reply == reply
    assert along_edge(play.after, play.you, reply) == lit
    assert len(lit) == count
    assert (play.move in lit) == (name == "edge_offered")
    assert lit != {play.move} or moves(play.board(2))


@form("remedy", "edge_kept off_edge")
def edge_kept(play, name, played):
    assert not along_edge(play.after, play.you, played.reply)
    if name == "off_edge":
        [edge] = edges_of(played.reply, play.size)
        assert play.move not in edge
        assert not any(flipped_by(play.after, play.you, square) & set(edge) for square in edge)


@form("remedy", "attacker capture")
def edge_captured(play, lit, disc=None, count=None):
    assert along_edge(play.start, play.me, play.move) == lit
    assert disc in lit if disc else len(lit) == count


@form("fault", "hole_only hole_priced")
def hole_left(play, reply, price=None):
    assert not price or (price in edges_of(reply, play.size)[0] and play.plays(play.you, price))
    assert is_a_hole(play.after, reply, play.me)
    wedges(play, play.you, reply)


@form("remedy", "no_hole")
def no_hole(play, lit):
    assert not is_a_hole(play.after, sorted(lit)[1], play.me)


@form("remedy", "wedge_in")
def wedge_in(play):
    wedges(play, play.me, play.move)


def unbalanced(board, hole, owner):
    """The corners of an unbalanced edge, the one beside the gap first."""
    [edge] = edges_of(hole, board.size)
    corner, gap, *row, far = edge if hole == edge[1] else edge[::-1]
    is_so = gap == hole and {corner, gap, far} <= holding(board, None)
    return (corner, far) if is_so and set(row) <= holding(board, owner) else None


@form("fault", "unbalanced")
def unbalanced_made(play, reply, hole):
    assert unbalanced(play.after, hole, play.me)
    is_beside(play, reply, unbalanced(play.after, hole, play.me)[0], diagonally=True)
    assert play.plays(play.you, reply)


@form("remedy", "balanced")
def balanced(play, played):
    [edge] = edges_of(played.move, play.size)
    assert not any(unbalanced(play.after, hole, play.me) for hole in (edge[1], edge[-2]))


@form("remedy", "unbalanced")
def unbalanced_attacked(play, corner, hole, other):
    assert unbalanced(play.after, hole, play.you) == (corner, other)
    is_beside(play, play.move, corner, diagonally=True)
