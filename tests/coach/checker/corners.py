"""The claims about corners won, lost and missed."""

from tests.coach.checker.forms import form
from tests.coach.checker.replies import square_cut
from tests.coach.checker.shapes import WAYS, along_edge, is_a_hole, is_beside, opened
from tests.coach.geometry import around, corners, edges_of, holding, moves, never_flip, turned


@form("fault", "x_now c_now opened opened_by_disc threat_ignored")
def corner_opened(play, name, corner, disc=None):
    assert corner in moves(play.after)
    assert (corner in moves(turned(play.start, play.you))) == (name == "threat_ignored")
    assert name == "threat_ignored" or (disc or play.move) in play.after.flips(corner)
    assert disc is None or disc in play.flipped
    if name.endswith("now"):
        is_beside(play, play.move, corner, diagonally=name == "x_now")


@form("fault", "two_corners")
def two_corners(play, corner, other):
    corner_opened(play, "threat_ignored", corner)
    assert other in corners(play.size) & opened(play.start, play.move)


@form("fault", " ".join([*WAYS, "x_later x_flipped_later c_later corner_later"]))
def corner_lost(play, name, corner, reply=None, disc=None):
    assert play.gets(play.you, corner)
    if reply:
        WAYS[name](play, play.you, reply, corner)
    if name[:2] in ("x_", "c_"):
        is_beside(play, disc or play.move, corner, diagonally=name[0] == "x")
    assert disc is None or disc in play.flipped
    if name == "hole":
        assert is_a_hole(play.after, reply, play.me) > is_a_hole(play.start, reply, play.me)


@form("fault", "c_square")
def c_square(play, corner, reply):
    is_beside(play, play.move, corner, diagonally=False)
    assert play.reply == reply in edges_of(play.move, play.size)[0]


@form("remedy", "away")
def away(play):
    assert not around(play.move, play.size) & corners(play.size) & holding(play.start, None)


@form("remedy", "cut wedge attack stoner squeeze")
def corner_won(play, name, corner, answer=None):
    assert answer is None or (play.reply == answer and corner in moves(play.board(2)))
    WAYS[name](play, play.me, play.move, corner)
    assert play.gets(play.me, corner)


@form("missed", "corner corner_taken corner_taken_later corner_cut")
@form("missed", "other_corner other_corner_cut other_corner_lost")
def free_corner_missed(play, name, better, reply=None):
    assert better.move in corners(play.size)
    assert not play.plays(play.me, better.move, within=8)
    assert not name.startswith("other") or play.move in corners(play.size)
    assert name != "other_corner_lost" or not play.plays(play.me, better.move)
    assert name not in ("corner_taken", "other_corner") or better.move in moves(play.after)
    assert "taken" not in name or play.gets(play.you, better.move)
    if reply:
        square_cut(play, better, reply)


@form("missed", "corner_chance corner_spoilt")
def corner_missed(play, better, corner, disc=None):
    assert not play.plays(play.me, corner, within=8)
    assert corner not in moves(play.board(2))
    assert play.move != better.move
    assert disc is None or disc in play.flipped & around(corner, play.size)


@form("remedy", "corner corner_and_edge corner_first")
@form("aside", "corner")
def corner_taken(play, count=None):
    assert play.move in corners(play.size)
    assert count in (None, len(along_edge(play.start, play.me, play.move)))


@form("remedy", "other_corner corner_kept corner_put_off corner_avoided")
def corner_kept(play, name, corner):
    assert not play.plays(play.you, corner, within=4 if name == "corner_put_off" else 200)
    assert corner not in moves(play.after)
    assert name != "corner_avoided" or play.move not in around(corner, play.size)
    assert name != "other_corner" or play.move in corners(play.size)


@form("fault", "growth fed")
def growth_allowed(play, name, lit, reply, corner, count):
    assert (play.reply, len(lit)) == (reply, count)
    assert {corner, reply} <= lit <= never_flip(play.board(2)) & holding(play.board(2), play.you)
    assert name == "growth" or play.move in lit


@form("remedy", "grow")
def grow(play, lit, corner, count):
    assert len(lit) == count
    assert {corner, play.move} <= lit <= never_flip(play.after) & holding(play.after, play.me)


@form("harm", "x_square")
def x_square_costs(play, corner):
    is_beside(play, play.move, corner, diagonally=True)
    assert play.gets(play.you, corner)
