"""The claims that a third sentence adds, and those of a move with no clear reason."""

from tests.coach.checker.forms import form
from tests.coach.checker.shapes import holds_diagonal, wedges
from tests.coach.geometry import Play, around, corners, moves, region_of, safe_moves, turned


@form("fault", "hard")
@form("remedy", "hard")
def hard(play):
    pass


@form("aside", "safe safe_worth diagonal wedge lost_anyway trade declined no_choice sacrifice")
def rule_broken(play, name, played, corner, other=None, hole=None):
    assert play.move in around(corner, play.size) or corner in moves(play.after)
    assert (corner in moves(play.after)) == (name not in ("safe", "safe_worth", "diagonal"))
    assert play.plays(play.you, corner) or name not in ("lost_anyway", "trade")
    assert name != "lost_anyway" or played.plays(play.you, corner)
    assert name != "trade" or play.gets(play.me, other) > played.gets(play.me, other)
    assert other not in moves(play.start)
    assert name != "declined" or not play.plays(play.you, corner, within=2)
    assert name != "no_choice" or not safe_moves(play.start)
    assert name != "diagonal" or holds_diagonal(play)
    if hole:
        assert hole in around(corner, play.size)
        wedges(Play(play.after.play(corner), [hole]), play.me, hole)


@form("aside", "worth")
def has_worth(play, played):
    assert play.move != played.move


@form("aside", "fewer")
def fewer_replies(play, played, count, many):
    assert len(moves(play.after)) == count < many == len(moves(played.after))


@form("aside", "fewer_flips")
def fewer_flips(play, played, count, many):
    assert len(play.flipped) == count < many == len(played.flipped)


@form("aside", "both")
def gets_both(play, played):
    assert play.plays(play.me, played.move, within=3)
    assert played.move in moves(turned(play.after, play.me))
    assert not played.plays(play.me, play.move)


@form("aside", "either_way")
def open_either_way(play, played, corner):
    assert corner in corners(play.size) & moves(play.after) & moves(played.after)


@form("harm", "also reply")
def answered(play, reply):
    assert play.reply == reply


@form("harm", "few_moves")
def few_left(play, count):
    assert len(moves(play.board(2))) == count


@form("aside", "can_wait")
def corner_can_wait(play, played):
    assert played.move in corners(play.size)
    assert play.gets(play.me, played.move)


@form("aside", "last_move last_move_offered offered")
def hole_of_three(play, name, corner):
    region = region_of(play.start, play.move)
    assert (len(region), play.last_in(region)[0]) == (3, play.me)
    assert (corner in moves(play.after)) == name.endswith("offered")
