"""The course as a whole, and the claims of the lessons on the rules."""

import pytest

from outflank import Color, Game, IllegalMoveError, Position
from outflank.coach.lessons import lessons
from outflank.coach.motifs import Motif
from outflank.messages import catalogue
from tests.coach import test_motif_lessons
from tests.coach.test_motif_lessons import play

STEPS = [step for lesson in lessons().values() for step in lesson.steps]


def steps(name):
    return [
        (step, step.position, play(step.position, "".join(step.play)))
        for step in lessons()[name].steps
    ]


def flipped(step):
    return set(step.position.flips(step.play[0]))


def test_every_lesson_has_its_test():
    assert {f"test_{name}" for name in lessons()} <= {*globals(), *vars(test_motif_lessons)}


def test_every_motif_has_four_full_boards_to_play_on():
    assert [lesson.motif for lesson in lessons().values() if lesson.motif] == list(Motif)
    for motif in Motif:
        boards = {step.position for step in lessons()[motif].steps if step.play}
        assert len(boards) >= 4, motif
        assert {(board.size, board.turn) for board in boards} == {(8, Color.BLACK)}


def test_the_released_lessons_keep_their_names():
    rules = {"outflanking", "several_lines", "no_skipping", "passing", "the_end", "square_names"}
    others = {"corners", "risky_squares", "mobility", "parity", "reversi", "solved"}
    assert rules | others <= set(lessons())


def test_the_catalogue_has_a_word_for_whatever_the_player_does_and_none_to_spare():
    said = {x.id for s in STEPS for x in (s.text, s.right, s.tempted, s.wrong) if x}
    written = {id for id in catalogue() if id.rpartition(".")[0] in {step.id for step in STEPS}}
    assert said - {"lessons.try_marked"} == written
    assert all(str(x.title) and str(x.part) and str(x.about) for x in lessons().values())


def test_outflanking():
    for step, position, _ in steps("outflanking"):
        assert position.legal_moves == tuple(step.play)
        assert flipped(step) == set(step.lit_after)


def test_several_lines():
    (three, position, _), (chain, _, after) = steps("several_lines")
    assert flipped(three) == set(three.lit_after) == {"b2", "c2", "b3"}
    assert {len(position.flips(move)) for move in position.legal_moves if move != "c3"} == {1}
    assert "d4" in flipped(chain)
    assert [after.color_at(square) for square in ("d2", "d3", "d4")] == ["black", "white", "black"]


def test_no_skipping():
    (own, _, after), (_, gap, _) = steps("no_skipping")
    assert flipped(own) == {"d3", "e3"}
    assert after.color_at("b3") is Color.WHITE
    assert gap.legal_moves == ("c2",)


def test_passing():
    (_, first, after), (_, second, _) = steps("passing")
    assert first.play("c1").must_pass
    assert after == second
    with pytest.raises(IllegalMoveError):
        second.play("pass")


def test_the_end():
    (_, before, full), (_, _, early) = steps("the_end")
    assert (before.counts, full.counts, full.winner) == ((7, 8), (11, 5), "black")
    assert (early.counts, early.official_score, early.winner) == ((11, 1), (15, 1), "black")


def test_square_names():
    (picking, position, _), (playing, start, _) = steps("square_names")
    assert (picking.pick, playing.play) == (["b7"], ["f5"])
    assert position == start == Position.start()
    assert Game.from_transcript("f5 d6 c3").transcript == "f5d6c3"


def test_reversi():
    [(_, position, _)] = steps("reversi")
    assert Position.start(rules="reversi").supply == (32, 32)
    assert Game.from_transcript("d5d4e5e4", rules="reversi").position == position


def test_solved(engine):
    (_, small, _), (_, large, _) = steps("solved")
    assert engine.solve(Position.start(4)).score == -10
    assert (small.counts, small.official_score, small.is_over) == ((3, 11), (3, 13), True)
    perfect = "c2b4c5d2e4e3d1c1b1d5d6f4b3b2f3f2e2b6a4c6a6a2b5a5e6e5a3a1f5f6e1f1"
    assert Game.from_transcript(perfect, size=6).position.counts == (16, 20)
    assert (large.counts, large.is_over) == ((32, 32), True)
