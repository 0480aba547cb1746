"""Checks the coach's reasons against the board, using `outflank.rules` and nothing of the coach.

Each form in reason.toml has a test of what its words state, on the line that it speaks of. Then
the reason must be a difference: its fault, put to the better move's line, must fail there.
"""

import re
from inspect import signature

from tests.coach.geometry import (
    Play,
    around,
    between,
    corners,
    edges_of,
    flipped_by,
    holding,
    long_diagonal,
    moves,
    never_flip,
    region_of,
    safe_moves,
    turned,
)

FORMS = {}


def form(kind, names):
    def register(test):
        FORMS.update({f"{kind}.{name}": test for name in names.split()})
        return test

    return register


def check(position, line, better_line, exact, reason, peers=()):
    """Raise AssertionError unless a reason is true, short and a difference.

    `peers` are the lines of other moves as good as the better one. None may have the fault.
    """
    played, better = Play(position, line), Play(position, better_line)
    text = str(reason.text(position.turn))
    try:
        assert text.count(". ") <= 2
        assert played.move in text
        assert better.move in text
        assert not re.search(r"\byour?\b", str(reason.text(position.turn.opponent)), re.I)
        assert exact or reason.motif not in ("parity", "counting", "swindle", "closed_region")
        for own, claims in (
            (played, (reason.fault, reason.harm)),
            (better, (reason.remedy, reason.aside)),
        ):
            for claim in filter(None, claims):
                _check_claim(claim, own, played, better)
                _check_marks(claim, own)
        assert not reason.harm or not _holds(reason.harm, better, played, better)
        for good in (better, *(Play(position, peer) for peer in peers)) if reason.motif else ():
            assert not _has_fault(reason.fault, good, played, better)
    except (AssertionError, ValueError) as error:
        raise AssertionError(f"false of {position} with {line}, {better_line}: {text}") from error


def _check_claim(claim, own, played, better):
    test = FORMS[claim.form]
    known = {"name": claim.form.partition(".")[2], "lit": set(claim.squares)}
    known |= {"played": played, "better": better, **claim.said}
    test(own, **{key: known[key] for key in signature(test).parameters if key in known})
    if worth := claim.said.get("worth"):
        is_reply = claim.form.startswith(("fault", "harm"))
        assert WORTHS[worth.id.rpartition(".")[2]](
            Play(own.after, [own.reply]) if is_reply else own, worth.arguments["count"]
        )
    if plays := claim.said.get("plays"):
        assert own.plays(own.you, claim.said["reply"])
        assert plays.id.endswith("now") == (own.reply == claim.said["reply"])
    if (gets := claim.said.get("gets")) and gets.id.endswith("flipped"):
        assert gets.arguments["disc"] in own.around(claim.said["reply"])[0].flips(
            claim.said["reply"]
        )
    if takes := claim.said.get("takes"):
        assert own.plays(own.you, claim.said["corner"]) or takes.id.endswith("later")


def _has_fault(fault, good, played, better):
    if (
        fault.form.startswith("fault")
        and "corner" in fault.said
        and fault.form not in NO_CORNER_LOST
    ):
        taken = [*played.line, fault.said["corner"]].index(fault.said["corner"])
        # Losing it as soon is the same fault, by whatever means.
        if good.plays(good.you, fault.said["corner"], within=min(taken, 8) + 1):
            return True
    return _holds(fault, good, played, better)


def _holds(claim, own, played, better):
    try:
        _check_claim(claim, own, played, better)
    except (AssertionError, ValueError):
        return False
    return True


NO_CORNER_LOST = ("fault.growth", "fault.fed", "fault.c_square")


def _check_marks(claim, own):
    """An arrow shows the move just made on the board shown, or one that could be made there."""
    board, before = own.board(claim.plies), own.board(claim.plies - 1)
    for start, end, side in claim.arrows:
        source = before if end == own.line[claim.plies - 1] else board
        assert source.color_at(start) is side
        assert set() < set(between(start, end)) <= flipped_by(source, side, end)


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


@form("fault", "hard")
@form("remedy", "hard")
def hard(play):
    pass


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


@form("remedy", "anchor unflipped")
def square_shut(play, name, reply, disc):
    assert reply not in moves(play.after)
    assert (disc in play.flipped) == (name == "anchor")
    if name == "anchor":
        assert set() < set(between(reply, disc)) <= flipped_by(play.start, play.you, reply)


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


@form("harm", "x_square")
def x_square_costs(play, corner):
    is_beside(play, play.move, corner, diagonally=True)
    assert play.gets(play.you, corner)


@form("harm", "also reply")
def answered(play, reply):
    assert play.reply == reply


@form("harm", "few_moves")
def few_left(play, count):
    assert len(moves(play.board(2))) == count


@form("aside", "spare")
@form("remedy", "reserve in_hand in_hand_worth")
def kept_in_hand(play, played):
    assert play.plays(play.me, played.move)
    assert played.move in moves(turned(play.after, play.me))
    earlier = play.boards[: play.line.index(played.move)]
    assert not any(played.move in moves(turned(board, play.you)) for board in earlier)


@form("aside", "can_wait")
def corner_can_wait(play, played):
    assert played.move in corners(play.size)
    assert play.gets(play.me, played.move)


@form("aside", "last_move last_move_offered offered")
def hole_of_three(play, name, corner):
    region = region_of(play.start, play.move)
    assert (len(region), play.last_in(region)[0]) == (3, play.me)
    assert (corner in moves(play.after)) == name.endswith("offered")


@form("remedy", "first first_worth now now_worth")
def first(play, name, played):
    if name.startswith("now"):
        assert play.move not in moves(played.board(2))
    else:
        assert played.plays(play.you, play.move)


@form("remedy", "denied")
def denied(play, reply):
    assert reply not in moves(play.after)


@form("fault", "growth fed")
def growth_allowed(play, name, lit, reply, corner, count):
    assert (play.reply, len(lit)) == (reply, count)
    assert {corner, reply} <= lit <= never_flip(play.board(2)) & holding(play.board(2), play.you)
    assert name == "growth" or play.move in lit


@form("remedy", "grow")
def grow(play, lit, corner, count):
    assert len(lit) == count
    assert {corner, play.move} <= lit <= never_flip(play.after) & holding(play.after, play.me)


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
