import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given, settings

from outflank import Color, Game, IllegalMoveError, OutflankError, ParseError, Position, Result
from tests.rules import samples


def test_a_game_makes_a_forced_pass_by_itself():
    game = Game.from_transcript(samples.BLACK_MUST_PASS)
    assert (game.moves[-1], game.position.turn) == ("pass", Color.WHITE)
    assert game.transcript == samples.BLACK_MUST_PASS


@pytest.mark.parametrize("written", ["", "pass", "PA", " -- ", ",,"])
def test_a_pass_may_be_written_or_left_out(written):
    assert Game.from_transcript(f"{samples.BLACK_MUST_PASS}{written}e3").position.counts == (6, 7)


def test_a_pass_may_not_be_written_twice():
    with pytest.raises(IllegalMoveError, match="move 9: A pass is allowed only when forced"):
        Game.from_transcript(f"{samples.BLACK_MUST_PASS} pass pass")


def test_a_game_may_begin_with_a_pass():
    stuck = Game.from_transcript(samples.BLACK_MUST_PASS).positions[8]
    game = Game(stuck)
    assert (game.start, game.moves, game.transcript) == (stuck, ("pass",), "")
    with pytest.raises(OutflankError, match="no move to take back"):
        game.undo()


def test_undo_goes_back_across_a_pass():
    game = Game.from_transcript(samples.BLACK_MUST_PASS + "e3")
    assert [game.undo() for _ in range(3)] == ["e3", "c1", "a1"]
    assert game == Game.from_transcript("d3c3b3b2f5a3")
    game.extend("a1c1e3")
    assert game.position.counts == (6, 7)


def test_a_move_after_undo_starts_a_new_line():
    game = Game.from_transcript("f5d6c3")
    game.undo()
    game.play("c5")
    assert game.transcript == "f5d6c5"


def test_an_illegal_move_list_names_the_move_and_changes_nothing():
    with pytest.raises(IllegalMoveError, match=r"^move 2: f5 is occupied"):
        Game.from_transcript("f5f5")
    game = Game.from_transcript("f5d6")
    with pytest.raises(ParseError, match=r"^move 4: 'zz' is not a move"):
        game.extend("c3 zz")
    assert game == Game.from_transcript("f5d6")


@pytest.mark.parametrize(
    "typed",
    [
        "F5D6C3",
        "F5d6C3",
        " f5 d6\r\n\tc3 ",
        "f5, d6, c3.",
        "f5;d6;c3;",
        "f5-d6-c3",
        "f5 – d6 – c3",
        "f5→d6→c3",
        "1. f5 d6 2. c3",
        "1.f5 2.d6 3.c3",
        "1) f5 d6 2) c3",
        "1 f5 d6 2 c3",
        "1. f5 1... d6 2. c3!?",
        "１．Ｆ５　ｄ６、ｃ３",
        "f5\u200bd6\u00a0c3",
    ],
)
def test_a_move_list_as_people_type_it(typed):
    assert Game.from_transcript(typed).transcript == "f5d6c3"


@pytest.mark.parametrize(
    "typed", ["f5d6c", "f5d6c33", "f5 d6 3", "f5d6??c3", "f5 d6 x c3", "f5d6c10"]
)
def test_a_damaged_move_is_not_passed_over(typed):
    with pytest.raises(OutflankError, match=r"^move [34]"):
        Game.from_transcript(typed)


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        ("f5", None),
        (samples.BOTH_BLOCKED, Result(Color.BLACK, 62)),
        (samples.EARLY_DRAW, Result(None, 0)),
    ],
)
def test_the_result_comes_from_the_board_whatever_was_recorded(moves, result):
    game = Game(recorded_result=Result(Color.WHITE, -2))
    game.extend(moves)
    assert game.result == result


@settings(max_examples=50)
@given(samples.games)
def test_copies_are_equal_and_independent(game):
    game.black, game.tags["Site"], game.recorded_result = "Ann", "Paris", Result(Color.BLACK)
    game.variations.append(Game(game.start))
    for twin in (
        game.copy(),
        copy.copy(game),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
    ):
        assert (twin, twin.positions) == (game, game.positions)
        if not twin.position.is_over:
            twin.play(twin.position.legal_moves[0])
            assert twin != game


def test_games_differ_by_their_details_and_their_start():
    assert Game(black="Ann") != Game(black="Bob")
    assert Game(Position.start(6)) != Game()
    assert repr(Game(Position.start(6))) != repr(Game())


def test_the_rules_and_formats_load_without_the_heavy_libraries():
    code = "import sys; from outflank import read_games, write_games; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "numpy", "starlette", "typer"} & set(loaded)
