"""What the lessons on the motifs claim, checked by the rules, the solver and the engine."""

import re
from collections import namedtuple
from itertools import pairwise

import pytest

from outflank import Game, Limit, Position
from outflank.coach.facts import frontier, regions, risky_squares
from outflank.coach.lessons import lessons
from outflank.rules.stability import stable_discs

CORNERS = {"a1", "h1", "a8", "h8"}
# Here the player is told to make a bad move, or to carry on a sequence that could also wait.
NOT_THE_BEST = {"risky_squares.1", "risky_squares.2", "poisoned_move.1"}
NOT_THE_ONLY = {"unbalanced_edge.2", "stoner_trap.2", "stoner_trap.3"}
MOVES = {
    step.id.removeprefix("lessons."): step
    for lesson in lessons().values()
    for step in lesson.steps
    if lesson.motif and step.play
}

# A step with its board at the start, after the answer, after what follows, and after the trap.
Shown = namedtuple("Shown", "step start after end trapped")


def play(position, moves):
    game = Game(position)
    game.extend(moves)
    return game.position


def shown(name):
    return [
        Shown(s, s.position, *(play(s.position, line) for line in (move, move + s.then, s.trap)))
        for s in lessons()[name].steps
        for move in ["".join(s.play)]
    ]


def moves(position, color):
    """The squares that a side could play if it were its turn."""
    return set(Position(*position.bitboards, color).legal_moves) - {"pass"}


def white_flips(position, square):
    return set(Position(*position.bitboards, "white").flips(square))


def flips(case):
    return set(case.start.flips(case.step.play[0]))


def colors(position, squares):
    return {position.color_at(square) for square in squares}


def edge(position, first):
    """The row or column as "X", "O" and "-": "1" is the top edge, and "a" the left."""
    squares = [c + r for r in "12345678" for c in "abcdefgh" if first in (c, r)]
    return "".join({"black": "X", "white": "O", None: "-"}[position.color_at(s)] for s in squares)


def lit_is_stable(case):
    return {stable_discs(case.end).get(square) for square in case.step.lit_after} == {"black"}


def is_quiet(position, move):
    return set(position.flips(move)).isdisjoint(frontier(position.play(move), position.turn))


def only_risky_moves(position):
    return moves(position, "white") <= set(risky_squares(position))


def margin(position):
    assert position.is_over
    black, white = position.official_score
    return black - white


@pytest.mark.parametrize("name", MOVES)
@pytest.mark.slow
def test_the_answer_is_clearly_better_than_the_other_moves_on_offer(engine, name):
    step = MOVES[name]
    position, [answer] = step.position, step.play
    two_marked = set(step.lit) == {answer, step.trap[:2]}
    limit = Limit(depth=position.empties if position.empties <= 16 else 9)
    engine.clear()
    values = engine.analyse_moves(position, limit, moves=step.lit if two_marked else None)
    others = {value.move: value.score for value in values}
    score, next_best = others.pop(answer), max(others.values())
    if name in NOT_THE_BEST:
        assert score < next_best - 10
    elif name in NOT_THE_ONLY:
        assert score > max(0, next_best - 6)
    elif values[0].exact:
        assert score > 0 > next_best
    else:
        assert score >= next_best + 2


def test_corners():
    along, far, fewer, threat, opening = shown("corners")
    assert moves(along.start, "black") & CORNERS == {"a8"}
    assert lit_is_stable(along)
    assert flips(far) == {"e5", "f6", "g7"}
    assert len(fewer.start.flips("e2")) > len(flips(fewer))
    assert moves(threat.start, "white") & CORNERS == set(threat.step.pick)
    assert white_flips(threat.start, "h1") == {"g2"}
    assert not moves(opening.end, "white") & CORNERS
    assert "g2" in set(opening.start.flips("h3")) & white_flips(opening.start.play("h3"), "h1")


def test_risky_squares():
    x_square, c_square, one_safe, own = shown("risky_squares")
    assert "g7" in x_square.after.flips("h8")
    assert set(c_square.after.flips("h1")) == {"f1", "g1"}
    assert len(one_safe.start.legal_moves) == 5
    assert set(one_safe.start.legal_moves) - set(risky_squares(one_safe.start)) == {"h3"}
    assert (own.start.color_at("h8"), own.trapped.color_at("a1")) == ("black", "white")


def test_growing():
    _, joining, both_ways, second_row = cases = shown("growing")
    assert all(map(lit_is_stable, cases))
    assert [len(case.step.lit_after) for case in cases] == [2, 6, 6, 2]
    assert edge(joining.start, "h") == "X-XXXX--"
    assert stable_discs(joining.start).keys().isdisjoint({"h3", "h4", "h5", "h6"})
    assert edge(both_ways.start, "a") == "XO-OOX--"
    assert flips(second_row) == {"c2"}


def test_mobility():
    few, behind, forced, passing = shown("mobility")
    assert (len(flips(few)), len(few.start.flips("a3"))) == (1, 4)
    assert moves(few.end, "white") == set(few.step.lit_after)
    assert (len(few.end.legal_moves), len(few.trapped.legal_moves)) == (4, 6)
    assert behind.start.counts == (9, 23)
    assert moves(behind.start, "white") - set(risky_squares(behind.start)) == {"d1"}
    assert [m for m in behind.start.legal_moves if only_risky_moves(behind.start.play(m))] == ["d1"]
    assert moves(behind.end, "white") == set(behind.step.lit_after)
    assert moves(forced.after, "white") == set(forced.step.lit)
    assert only_risky_moves(forced.after)
    for move in set(forced.start.legal_moves) - {"f2"}:
        assert moves(forced.start.play(move), "white") - moves(forced.start, "white")
    assert moves(passing.start, "white") == {"d1"}
    assert [m for m in passing.start.legal_moves if passing.start.play(m).must_pass] == ["d1"]


def test_quiet_moves():
    hole, tucked, wall, long_wall = shown("quiet_moves")
    for case in (hole, tucked):
        assert [m for m in case.start.legal_moves if is_quiet(case.start, m)] == case.step.play
        assert flips(case) == set(case.step.lit_after)
    assert len(tucked.trapped.legal_moves) == 13
    assert colors(wall.end, wall.step.lit_after) == {"white"}
    assert colors(wall.trapped, wall.step.lit_after) == {"black"}
    below = {column + "7" for column in "bcdefg"}
    assert not below & moves(wall.end, "white")
    assert len(below & moves(wall.trapped, "white")) >= 4
    assert not any(move[0] in "ab" for move in moves(long_wall.end, "white"))
    for move in set(long_wall.start.legal_moves) - {"d7", *risky_squares(long_wall.start)}:
        assert set(long_wall.start.flips(move)) & set(long_wall.step.lit)


def test_attacked_edge():
    *defences, attack = shown("attacked_edge")
    edges = [
        [edge(board, row) for board in (case.start, case.end, case.trapped)]
        for case, row in zip(defences, "188", strict=True)
    ]
    assert edges == [
        ["---OX---", "--XXX---", "---OOO--"],
        ["--XOO---", "--XXXX--", "-OOOO---"],
        ["---OXXX-", "--XXXXX-", "---OOOOO"],
    ]
    assert not moves(defences[2].end, "white") & CORNERS
    assert all("h1" in attack.after.play(move).legal_moves for move in attack.after.legal_moves)
    assert edge(attack.end, "1") == "--XXXXXX"


def test_wedge():
    top, right, beside_corner, own = shown("wedge")
    assert (edge(top.after, "1"), edge(top.end, "1")) == ("--OXOOO-", "--OXXXXX")
    assert (edge(right.after, "h"), edge(right.end, "h")) == ("-OOXO---", "XXXXO---")
    assert edge(beside_corner.end, "8") == "OXXXXXXX"
    assert (edge(own.end, "8"), edge(own.trapped, "8")) == ("--XXXX--", "-XOXXX--")
    assert all("a8" in own.trapped.play(move).legal_moves for move in own.trapped.legal_moves)


def test_parity():
    single, corner, three, four = cases = shown("parity")
    sizes = [[len(region) for region in regions(case.start)] for case in cases]
    assert sizes == [[1, 2], [1, 2, 2], [2, 3], [3, 4]]
    for case in cases:
        odd = {square for region in regions(case.start) if len(region) % 2 for square in region}
        assert set(case.start.legal_moves) & odd == set(case.step.play)
    results = [(margin(case.end), margin(case.trapped)) for case in (single, corner, three)]
    assert results == [(4, -20), (12, -2), (2, -16)]
    assert len(single.start.flips("a7")) > len(flips(single))
    assert (regions(four.end), four.end.turn) == ([tuple(four.step.lit_after)], "white")


def test_counting():
    for case in shown("counting"):
        step, before = case.step, case.start.counts[0]
        assert f"have {before}" in str(step.text)
        for line, words in ((step.play[0] + step.then, step.right), (step.trap, step.tempted)):
            counts = [play(case.start, line[:n]).counts[0] for n in range(2, len(line) + 1, 2)]
            changes = [abs(b - a) for a, b in pairwise(counts)]
            sums = [before, counts[0] - before, counts[0], *changes, counts[-1]]
            assert list(map(int, re.findall(r"\d+", str(words)))) == sums
        assert len(case.start.flips(step.trap[:2])) > len(flips(case))


def test_diagonal():
    taken, cut, retaken, late = shown("diagonal")
    diagonal = ["a1", "b2", "c3", "d4", "e5", "f6", "g7", "h8"]
    for case in (taken, retaken, late):
        assert "white" in colors(case.start, diagonal)
        assert "white" not in colors(case.end, diagonal)
        assert not moves(case.end, "white") & CORNERS
    assert colors(cut.start, cut.step.lit) == {"white"}
    assert all(moves(cut.after.play(move), "black") & CORNERS for move in cut.after.legal_moves)
    for move in set(retaken.start.legal_moves) - {"a4"}:
        assert "d4" not in retaken.start.flips(move)
        assert "a1" in retaken.start.play(move).legal_moves


def test_access():
    cases = shown("access")
    for case, color in zip(cases, ("black", "black", "white", "white"), strict=True):
        [square] = case.step.lit
        changed = [
            move
            for move in case.start.legal_moves
            if square in moves(case.start, color) ^ moves(case.start.play(move), color)
        ]
        assert set(changed) - {case.step.trap[:2]} == set(case.step.play)
        assert square not in moves(case.after, "white")
    assert (edge(cases[0].start, "1"), edge(cases[1].start, "h")) == ("--O-O---", "-OO-O---")


def test_tempo():
    *gains, shared = shown("tempo")
    for case in gains:
        before = moves(case.start, "white")
        silent = [m for m in case.start.legal_moves if moves(case.start.play(m), "white") <= before]
        assert silent == case.step.play
    short = gains[2]
    assert moves(short.end, "white") == set(short.step.lit_after)
    assert moves(short.end, "white") - set(risky_squares(short.end)) == {"d7"}
    assert is_quiet(shared.start, "a5")
    assert is_quiet(shared.start.play("f4"), "a5")


def test_poisoned_move():
    corner, two_lines, row, column = shown("poisoned_move")
    assert flips(corner) >= {"b2", "c2"}
    assert "b2" in corner.after.flips("a1")
    assert flips(two_lines) == {"d3"}
    assert is_quiet(two_lines.start, "d2")
    assert set(two_lines.start.flips("h4")) == {"e4", "f4", "g4", "f2", "g3"}
    assert len(white_flips(row.start, "g3")) == 1
    for case in (row, column):
        [square] = case.step.lit
        added = white_flips(case.after, square) - white_flips(case.start, square)
        assert added == set(case.step.lit_after)


def test_reserved_move():
    picking, *keeping, spending = shown("reserved_move")
    assert set(picking.step.lit) - moves(picking.start, "white") == set(picking.step.pick)
    assert all(is_quiet(picking.start, square) for square in picking.step.lit)
    for case in keeping:
        [reserve], [shared] = case.step.lit_after, case.step.play
        assert reserve in moves(case.end, "black") - moves(case.end, "white")
        assert is_quiet(case.start, shared)
        assert case.trapped.color_at(shared) == "white"
    assert "f7" not in moves(spending.start, "white")
    assert is_quiet(spending.start, "f7")
    assert moves(spending.end, "white") == set(spending.step.lit_after)
    assert only_risky_moves(spending.end)


def test_unbalanced_edge():
    offer, wedge, left, bait, balanced = shown("unbalanced_edge")
    assert offer.end == wedge.start
    top = [edge(board, "1") for board in (offer.start, offer.end, wedge.end)]
    assert top == ["--OOOOO-", "O-OOOOO-", "OXXXXXXX"]
    assert (edge(left.start, "a"), edge(left.end, "a")) == ("-OOOOO--", "-OOOOOXO")
    assert all("a1" in left.end.play(move).legal_moves for move in left.end.legal_moves)
    assert (edge(bait.start, "8"), edge(bait.trapped, "8")) == ("-XXXXX--", "-XXXXXOX")
    assert "a8" in moves(bait.trapped, "white")
    assert edge(balanced.end, "1") == "-XXXXXX-"


def test_closed_region():
    cases = shown("closed_region")
    for case in cases:
        closed = tuple(case.step.lit_after)
        shut = [x for x in regions(case.start) if moves(case.start, "white").isdisjoint(x)]
        assert closed in shut
        assert len(shut) == 1 or len(closed) == 3
        assert moves(case.after, "white").isdisjoint(closed)
        assert case.step.trap[:2] in closed
    assert [margin(case.end) for case in cases] == [4, 6, 4, 6]
    assert margin(cases[1].trapped) == -16
    assert len(regions(cases[3].start)) == 3


def test_swindle():
    cases = shown("swindle")
    for case in cases:
        first, second = case.step.lit_after
        assert {first, second} in map(set, regions(case.start))
        assert second in moves(case.after, "black") - moves(case.after, "white")
        assert case.step.trap == second + first
    assert [margin(case.end) for case in cases[:3]] == [4, 14, 32]
    assert margin(cases[0].trapped) == -8


def test_stoner_trap():
    setting, attack, reward, again, late = shown("stoner_trap")
    assert (setting.end, attack.end) == (attack.start, reward.start)
    assert not (moves(setting.after, "white") | moves(again.after, "white")) & CORNERS
    assert "g7" in attack.after.flips("g8")
    assert edge(reward.end, "8") == "XXXXXXXX"
    assert "b7" in again.end.flips("a7")
    assert "a8" in again.end.play("a7").legal_moves
    assert "a8" in moves(late.start, "white")
    assert edge(late.end, "8") == "O-XXXXXX"
    for attacked in (attack.after, again.end, late.after):
        assert all(moves(attacked.play(move), "black") & CORNERS for move in attacked.legal_moves)
