import pytest

from outflank import Game, IllegalMoveError, Result
from outflank.rules.tree import game_of, tree_of
from tests.rules.samples import BLACK_MUST_PASS


def study():
    game = Game.from_transcript("f5d6c3")
    game.black, game.recorded_result = "Ann", Result(None, 0)
    game.comments, game.move_times = {0: "Openings", 3: "The Tiger"}, {2: 1.5}
    game.variations = [Game.from_transcript("f5d6c5"), Game.from_transcript("f5f6")]
    game.variations[1].comments = {2: "Diagonal"}
    return game


def test_a_game_becomes_a_tree_and_comes_back():
    root = tree_of(study())
    assert {moves: node.comment for moves, node in root.walk()} == {
        **dict.fromkeys(["f5", "f5d6", "f5d6c5"], ""),
        "": "Openings",
        "f5d6c3": "The Tiger",
        "f5f6": "Diagonal",
    }
    back = game_of(root, study())
    assert (back, back.comments, back.move_times) == (study(), study().comments, {2: 1.5})


def test_a_new_main_line_keeps_the_names_but_not_the_result():
    root = tree_of(study())
    root.find("f5").promote("f6")
    root.find("f5f6").add("e6")
    game = game_of(root, study())
    assert [line.transcript for line in (game, *game.variations)] == ["f5f6e6", "f5d6c3", "f5d6c5"]
    assert (game.black, game.recorded_result, game.move_times) == ("Ann", None, {})
    assert game.variations[0].comments == {3: "The Tiger"}


def test_a_forced_pass_has_no_node_and_an_illegal_move_gets_none():
    root = tree_of(Game.from_transcript(BLACK_MUST_PASS))
    assert root.find(BLACK_MUST_PASS).add("e3").position.counts == (6, 7)
    with pytest.raises(IllegalMoveError):
        root.add("a1")
    assert root.find("a1") is None


def test_undo_takes_a_moves_comment_and_time_with_it():
    game = study()
    game.undo()
    assert (game.comments, game.move_times) == ({0: "Openings"}, {})
