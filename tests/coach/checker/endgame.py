"""The claims about how a game ends: wipe-outs, last moves and counts."""

import re

from tests.coach.checker.forms import form
from tests.coach.geometry import holding, moves, region_of, turned


@form("fault", "wiped_out")
def wiped_out(play, reply):
    assert (holding(play.end, play.me), play.line[-1]) == (set(), reply)


@form("fault", "ended")
def ended_early(play, reply):
    assert (play.end.winner, play.line[-1]) == (play.you, reply)
    assert len(holding(play.end, None)) > 6 >= len(play.line)


@form("remedy", "survives")
def survives(play):
    assert holding(play.board(6), play.me)


@form("missed", "wipe_out")
def goes_on(play):
    assert holding(play.after, play.you)


@form("remedy", "wipe_out")
def wipe_out(play):
    assert play.after.is_over
    assert not holding(play.after, play.you)


@form("fault", "even closed_spent last_move")
def last_move_lost(play, name, lit, reply, count):
    assert lit == region_of(play.start, reply)
    assert (len(lit), play.last_in(lit)) == (count, (play.you, reply))
    assert name == "last_move" or (play.move in lit and count % 2 == 0)
    assert name != "closed_spent" or not lit & moves(turned(play.start, play.you))


@form("remedy", "last_move odd left_to_enter closed_saved")
def last_move_won(play, name, lit, count=None):
    assert play.last_in(lit)[0] is play.me
    assert name != "odd" or (play.move in lit and len(lit) == count and count % 2)
    assert name != "left_to_enter" or play.plays(play.you, next(x for x in play.line if x in lit))
    assert name != "closed_saved" or play.move not in lit


@form("fault", "passes")
@form("remedy", "turns")
def turns(play, count, squares=None, reply=None):
    assert sum(play.plays(play.you, move) for move in play.line if move != "pass") == count
    assert squares in (None, len(holding(play.start, None)))
    assert reply is None or play.around(reply)[1].must_pass


@form("fault", "swindle")
@form("remedy", "swindle")
def swindle(play, square, reply=None):
    side, board = (play.you, play.board(2)) if reply else (play.me, play.after)
    assert reply in (None, play.reply)
    assert region_of(play.start, square) == {square, reply or play.move}
    assert square not in moves(board)
    assert play.plays(side, square)


@form("missed", "pair")
@form("remedy", "pair_shared")
def pair_shared(play, lit, reply=None):
    assert len(lit) == 2
    assert lit == region_of(play.start, min(lit))
    assert play.plays(play.you, reply) if reply else any(play.plays(play.me, x) for x in lit)


@form("fault", "swept")
def swept(play, lit, reply, count):
    assert play.reply == reply
    assert (set(play.after.flips(reply)), len(lit)) == (lit, count)
    assert len(play.kept(reply)) >= 2


@form("missed", "discs")
def discs_missed(play, lit, count):
    assert len(lit) == count
    assert all(lit <= holding(board, play.you) for board in play.boards)


@form("remedy", "discs")
def discs_won(play, lit):
    assert play.end.is_over
    assert lit <= play.kept(play.move)


@form("fault", "total close")
@form("remedy", "total close")
def total(play, count, line=None):
    assert play.end.is_over
    assert not line or re.findall("[a-h][1-8]|pass", str(line)) == play.line[1:]
    assert len(holding(play.end, play.me)) == count
