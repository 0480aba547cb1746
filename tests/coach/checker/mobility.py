"""The claims about each side's moves, and about walls."""

from tests.coach.checker.forms import form
from tests.coach.checker.shapes import opened, outer_flips
from tests.coach.geometry import around, holding, moves, safe_moves


@form("fault", "replies greedy")
@form("remedy", "replies pass")
def replies(play, lit, count=0, flips=None):
    assert moves(play.after) == lit
    assert len(lit) == count
    assert flips in (None, len(play.flipped))


@form("remedy", "modest")
def modest(play, lit, count, replies):
    assert (len(play.flipped), len(lit), moves(play.after)) == (count, replies, lit)


@form("fault", "opens opens_total")
@form("remedy", "free opens_total opens_none worth_opens worth_opens_none")
def opens(play, lit, count=0, total=None):
    assert total in (None, len(moves(play.after)))
    assert len(opened(play.start, play.move)) == count
    assert not count or lit == opened(play.start, play.move)


@form("fault", "safe_replies")
@form("remedy", "safe_replies no_safe_reply")
def safe_replies(play, lit, count):
    assert len(safe_moves(play.after)) == count
    assert lit == (safe_moves(play.after) or moves(play.after))


@form("fault", "few_safe_moves no_safe_move few_moves")
@form("remedy", "safe_moves moves")
def moves_left(play, name, lit, count, reply=None, answer=None):
    left = (safe_moves if "safe" in name else moves)(play.board(2))
    assert (play.reply, len(left)) == (reply or answer, count)
    assert lit == (left or moves(play.board(2)))


@form("fault", "wall whole_wall through_wall some_outer outer_flips")
@form("remedy", "outer_flips")
def wall(play, name, lit, count, flips=None):
    assert len(outer_flips(play)) == count
    if name in ("wall", "whole_wall"):
        assert all(around(disc, play.size) & {play.move, *lit} for disc in lit)
    assert lit == (play.flipped if name == "through_wall" else outer_flips(play))
    assert flips in (None, len(play.flipped))


@form("remedy", "flips quiet")
def few_flips(play, name, played, lit, count):
    assert (play.flipped, len(lit)) == (lit, count)
    assert not outer_flips(play) if name == "quiet" else count < len(played.flipped)


@form("fault", "outside")
@form("remedy", "inside")
def room(play, lit, count):
    assert (around(play.move, play.size) & holding(play.after, None), len(lit)) == (lit, count)
