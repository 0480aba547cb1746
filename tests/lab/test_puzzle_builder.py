import pytest
from typer.testing import CliRunner

from outflank import Engine
from outflank.coach.lessons import lessons
from outflank.coach.motifs import Motif
from outflank.coach.puzzles import read_puzzles, shipped_puzzles
from outflank.hosts.cli.main import app
from outflank.lab.puzzles import builder, shapes
from outflank.lab.puzzles.rating import rating_from, solving_chances
from outflank.play.rating import expected_score
from outflank.rules.position import Position


@pytest.mark.slow
def test_a_build_explains_its_puzzles_and_can_be_tagged_again_without_mining(tmp_path, monkeypatch):
    counts = ["--games", "3", "--easy", "2", "--rare", "1"]
    command = ["build", "puzzles", str(tmp_path), *counts, "--workers", "1"]
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    text = (tmp_path / "puzzles.tsv").read_text()
    puzzles = read_puzzles(text).values()
    assert puzzles
    assert all(puzzle.mistake.motif is puzzle.motif for puzzle in puzzles)

    monkeypatch.setattr(builder, "mine", None)
    for name in ("tags.jsonl", "ratings.txt", "puzzles.tsv"):
        (tmp_path / name).unlink()
    assert CliRunner().invoke(app, command, catch_exceptions=False).exit_code == 0
    assert (tmp_path / "puzzles.tsv").read_text() == text


@pytest.mark.slow
def test_retagging_keeps_each_answer_and_rating(tmp_path):
    some = dict(list(shipped_puzzles().items())[::800])
    again = read_puzzles(builder.Builder(tmp_path, workers=1).retag(some).read_text())
    assert len(again) >= len(some) - 1
    for board, puzzle in again.items():
        assert (puzzle.answer, puzzle.rating) == (some[board].answer, some[board].rating)
        assert puzzle.mistake.motif is puzzle.motif


def test_a_puzzle_that_is_solved_at_elos_odds_gets_that_rating():
    for rating in (300, 1500, 2900):
        solving = {player: expected_score(player, rating) for player in range(200, 3000, 150)}
        assert rating_from(solving) == pytest.approx(rating, abs=1)


@pytest.mark.slow
def test_the_model_solves_low_rated_puzzles_more_often():
    puzzles = list(shipped_puzzles().values())
    with Engine(table_mb=4) as engine:
        easy, hard = (
            sum(sum(solving_chances(engine, puzzle).values()) for puzzle in some)
            for some in (puzzles[:5], puzzles[-5:])
        )
    assert easy > 2 * hard


def test_the_rare_shapes_are_seen_on_the_boards_of_their_lessons():
    for motif, shape in (
        (Motif.STONER_TRAP, shapes.stoner_traps),
        (Motif.UNBALANCED_EDGE, shapes.unbalanced_attacks),
        (Motif.SWINDLE, shapes.swindles),
    ):
        step = lessons()[motif].steps[3 if motif is Motif.STONER_TRAP else 0]
        assert shape(step.position) == step.play
        assert shape(Position.start()) == []
