"""The claims about a reply that a move allows or denies, and about the order of moves."""

from tests.coach.checker.forms import form
from tests.coach.checker.shapes import opened, outer_flips
from tests.coach.geometry import Play, between, corners, flipped_by, holding, moves, turned


@form("remedy", "anchor unflipped")
def square_shut(play, name, reply, disc):
    assert reply not in moves(play.after)
    assert (disc in play.flipped) == (name == "anchor")
    if name == "anchor":
        assert set() < set(between(reply, disc)) <= flipped_by(play.start, play.you, reply)


@form("aside", "spare")
@form("remedy", "reserve in_hand in_hand_worth")
def kept_in_hand(play, played):
    assert play.plays(play.me, played.move)
    assert played.move in moves(turned(play.after, play.me))
    earlier = play.boards[: play.line.index(played.move)]
    assert not any(played.move in moves(turned(board, play.you)) for board in earlier)


@form("remedy", "first first_worth now now_worth")
def first(play, name, played):
    if name.startswith("now"):
        assert play.move not in moves(played.board(2))
    else:
        assert played.plays(play.you, play.move)


@form("remedy", "denied")
def denied(play, reply):
    assert reply not in moves(play.after)


@form("missed", "growth edge_discs hole unbalanced")
def passed_up(play, better):
    assert play.move != better.move
    assert not play.plays(play.me, better.move, within=3) or (
        holding(play.board(8), play.me) != holding(better.board(8), play.me)
    )


@form("fault", "wanted wanted_worth handed handed_worth allows")
def reply_made(play, name, better, reply):
    assert play.reply == reply
    assert (reply in opened(play.start, play.move)) == name.startswith("handed")
    assert reply == better.move or not name.startswith("wanted")


@form("missed", "square_left")
def square_left(play, better):
    assert play.plays(play.you, better.move, within=4)


@form("missed", "square_cut")
def square_cut(play, better, reply):
    assert play.reply == reply
    assert better.move in moves(turned(play.after, play.me)) - moves(play.board(2))


@form("fault", "route_cut")
def route_cut(play, better, reply, disc):
    square_cut(play, better, reply)
    assert disc in play.after.flips(reply)
    assert flipped_by(play.after, play.me, better.move) == set(between(better.move, disc))


@form("fault", "square_opened let_in")
def square_opened(play, reply, disc):
    assert play.reply == reply in opened(play.start, play.move)
    assert disc in play.flipped & set(play.after.flips(reply))


@form("remedy", "poison flips_fewer")
def reply_changed(play, name, played, reply, count):
    assert len(flipped_by(play.after, play.you, reply)) == count
    assert (count > len(played.after.flips(reply))) == (name == "poison")
    assert name != "poison" or outer_flips(Play(play.after, [reply]))


@form("fault", "reserve_spent reserve_spent_worth corner_spent corner_spent_worth reserve_answered")
def reserve_spent(play, name, better, reply):
    assert not name.startswith("corner") or play.move in corners(play.size)
    assert play.reply == reply
    if not name.endswith("worth"):
        assert play.plays(play.you, better.move, within=4 if name == "reserve_answered" else 2)
    kept_in_hand(better, play)


@form("fault", "spare spare_corner")
def spare_spent(play, name, better):
    assert name == "spare" or play.move in corners(play.size)
    assert play.move not in moves(turned(play.start, play.you))
    assert better.move in moves(turned(play.start, play.you)) or play.plays(play.you, better.move)
    assert play.move != better.move


@form("fault", "own_route")
@form("missed", "corner_shut")
def own_route(play, better, disc):
    assert disc in play.flipped & better.flipped
    assert better.move not in moves(turned(play.after, play.me)) | {play.move}
