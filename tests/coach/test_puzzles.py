"""The shipped file. benchmarks/puzzles.py checks every row; these tests check a sample."""

from importlib.resources import files

import pytest

from outflank import Limit
from outflank.coach.judge import judge
from outflank.coach.puzzles import shipped_puzzles
from outflank.coach.reasons.comparison import Line
from outflank.coach.retry import answer
from tests.coach import checker
from tests.coach.boards import minimax

PUZZLES = list(shipped_puzzles().values())
ENDGAMES = [puzzle for puzzle in PUZZLES if puzzle.is_endgame]


def test_the_file_names_the_engine_that_checked_it():
    heading = files("outflank.coach").joinpath("puzzles.tsv").read_text("utf-8").split("\n")[0]
    assert heading.startswith("# engine ")


@pytest.mark.slow
def test_an_answer_gives_a_true_reason_of_its_motif():
    for puzzle in PUZZLES[::15]:
        mistake = puzzle.mistake
        assert answer(puzzle).motif is puzzle.motif, puzzle
        checker.check(puzzle.position, mistake.line, puzzle.moves, mistake.exact, mistake.reason)


@pytest.mark.slow
def test_an_endgame_is_won_by_its_answer_alone(engine):
    for puzzle in ENDGAMES[::40]:
        position = puzzle.position
        best, second, *_ = engine.analyse_moves(position, Limit(depth=position.empties))
        assert (best.move, best.score, best.exact) == (puzzle.answer, puzzle.score, True)
        assert best.score > 0 >= second.score
        black, white = Line(position, puzzle.moves).positions[-1].official_score
        assert abs(black - white) == puzzle.score
        assert position.empties > 6 or minimax(position) == puzzle.score


@pytest.mark.slow
def test_the_coach_agrees_with_the_answers_before_the_endgame(engine):
    for puzzle in [puzzle for puzzle in PUZZLES if not puzzle.is_endgame][::150]:
        judged = judge(engine, puzzle.position, puzzle.rival[:2])
        assert (judged.best, judged.is_noticeable) == (puzzle.answer, True), puzzle
