import csv
import io

import pytest

from outflank import Color, Game, Position, Result, format_game
from tests.formats.helpers import complaint, only, read


@pytest.mark.parametrize(
    "text",
    [
        "black,white,moves\nAnn,Bob,f5d6c3",
        "Moves;White;Black\nF5D6C3;Bob;Ann",
        "Black Player\tGame moves\tWhite Player\nAnn\tf5 d6 c3\tBob",
        "sep=;\nClub night;;\n;;\nblack;white;moves\n;;\nAnn;Bob;f5d6c3\n\nTotal;;1",
        ',black,white,moves,\n,"Ann", Bob ,"f5,d6,\nc3",',
        "black,white,moves\nAnn,Bob,f5,d6,c3",
        "black,moves,white\nAnn,f5,d6,c3,Bob",
        "black,white,Züge\nAnn,Bob,f5d6c3",
        "black,white,move 1,move 2,move 3,move 4\nAnn,Bob,f5,d6,c3,",
        "black,white,moves,record\nAnn,Bob,3,f5d6c3",
        "black,white,moves,transcript\nAnn,Bob,3,f5d6c3",
        "black,opening,white,moves\nAnn,f5d6,Bob,f5d6c3",
        "| black | white | moves |\n|---|---|---|\n| Ann | Bob | f5d6c3 |",
        "black,white,moves\nblack,white,moves\nAnn,Bob,f5d6c3",
    ],
)
def test_one_game_however_the_table_is_laid_out(text):
    game = only(text)
    assert (game.black, game.white, game.transcript) == ("Ann", "Bob", "f5d6c3")


@pytest.mark.parametrize(
    ("winner", "color"),
    [
        ("1", Color.BLACK),
        ("-1", Color.WHITE),
        ("-1.0", Color.WHITE),
        ("1.0E+00", Color.BLACK),
        ("(1)", Color.WHITE),
        ("0", None),
        ("White", Color.WHITE),
        ("Ann", Color.BLACK),
    ],
)
def test_the_winner_column(winner, color):
    assert only(f"black,winner,moves\nAnn,{winner},f5").recorded_result.winner is color


def test_scores_sizes_starts_and_other_columns():
    game = only("id,size,black_score,white_score,moves\n7,6,16,20,c2")
    assert (game.start, game.recorded_result) == (Position.start(6), Result(Color.WHITE, -4))
    assert game.tags == {"id": "7"}
    assert only("board,side,moves\n-----OX--XO-----,O,c1").start.turn is Color.WHITE


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ("Cy,Di,f5f5", "move 2: f5 is occupied"),
        ("Cy,Di,lost", "'lost' is not a move"),
        ("Cy,Di,", "no moves"),
        ("Cy,f5d6", "3 cells and this row 2"),
        ('"Cy,Di,f5d6', "3 cells and this row 1"),
        ("Cy, Jr,Di,f5d6", "3 cells and this row 4"),
    ],
)
def test_a_bad_row_is_named_and_its_neighbours_go_through(bad, cause):
    games, [error] = read(f'black,white,moves\nAnn,Bob,f5\n{bad}\n"Ann",Bob,e6')
    assert [game.transcript for game in games] == ["f5", "e6"]
    assert error.startswith("game 2")
    assert cause in error


def test_a_start_that_is_not_a_board_is_never_taken_for_the_usual_one():
    assert "cannot stand in a board" in complaint("start,moves\nsee page 3,f5")
    assert only("start,moves\n20:15,f5").tags == {"start": "20:15"}


def test_a_score_sheet_is_one_game():
    assert only("move,Black,White\n1,f5,d6\n2,c3,d3").transcript == "f5d6c3d3"


def test_two_unnamed_columns_of_moves_are_not_guessed_at():
    assert 'Head the right column "moves"' in complaint("black,white,a,b\nAnn,Bob,f5d6c3,f5f6e6")


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1", "a;=1", '";"=1', "'=1"]
)
@pytest.mark.parametrize("delimiter", ",;")
def test_no_cell_is_a_formula_and_the_name_comes_back(name, delimiter):
    game = Game(Position.start(4), black=name, white=name, event=name, date=name)
    game.recorded_result = Result(Color.WHITE, -2)
    text = format_game(game, "csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert only(text).black == name.strip()


def test_a_start_under_an_unknown_heading_is_found_by_its_content():
    assert only("black,white,set-up\nAnn,Bob,-----OX--XO----- X;b1a1").transcript == "b1a1"
    game = only("black,white,set-up,line\nAnn,Bob,-----OX--XO----- X,b1a1")
    assert (game.start.size, game.transcript) == (4, "b1a1")
